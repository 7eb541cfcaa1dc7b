//! Walks a character over a terrain, and measures its legs from their joints.

use traceur::glam::{DVec3, dvec3};
use traceur::{Character, Input, SimpleWorld};
use traceur_pose::Leg;

use crate::course::{RUN, TERRAINS, Terrain, walker};

/// A sole nearer the ground than this is down, in metres.
const DOWN: f64 = 1e-4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Walk {
    pub terrain: Terrain,
    pub height: f64,
    pub speed: f64,
    /// The heading from +X, in degrees.
    pub angle: f64,
    pub rate: f64,
}

/// Six characters, each with its own heading and tick rate, at five speeds on every terrain.
pub(crate) fn walks(heights: [f64; 6]) -> impl Iterator<Item = Walk> {
    let ways = [(0.0, 60.0), (10.0, 120.0), (-20.0, 60.0), (0.0, 30.0), (35.0, 60.0), (0.0, 240.0)];
    TERRAINS.into_iter().flat_map(move |terrain| {
        [0.5, 1.4, 2.5, 4.0, 6.0].into_iter().flat_map(move |speed| {
            let cast = heights.into_iter().zip(ways);
            cast.map(move |(height, (angle, rate))| Walk { terrain, height, speed, angle, rate })
        })
    })
}

/// The worst of each measure. Lengths are in metres.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Worst {
    /// How far a sole that was down moved, or the heel or toe that it rested on.
    pub slide: f64,
    pub sunk: f64,
    /// How far the middle third of a planted foot was off the ground. If its heel is raised, of where that lay.
    pub afloat: f64,
    /// How far a bone, or the foot's distance from its ankle, changed in length.
    pub stretch: f64,
    /// Speeds in the tick of a plant or lift, and in any tick, as shares of their bounds.
    pub foot_pop: f64,
    pub knee_pop: f64,
    pub foot_speed: f64,
    /// How often one foot came down twice in a row.
    pub repeats: f64,
    /// The longest way travelled between plants, in leg lengths.
    pub step: f64,
    /// How many feet are still up two seconds after it stopped.
    pub restless: f64,
}

fn raise(worst: &mut f64, value: f64) {
    assert!(value.is_finite());
    *worst = worst.max(value);
}

impl Walk {
    /// Starts, crosses the terrain and stops.
    pub(crate) fn measure(
        &self,
        mut pose: impl FnMut(&Character, &SimpleWorld, f64) -> [Leg; 2],
    ) -> Worst {
        let (mut world, deck) = self.terrain.build();
        let mut hero = walker(self.height, self.speed, dvec3(-1.5, 0.0, 0.0));
        let way = dvec3(self.angle.to_radians().cos(), 0.0, self.angle.to_radians().sin());
        let (dt, walking) = (1.0 / self.rate, ((RUN + 3.0) / way.x / self.speed).min(12.0));
        let (mut worst, mut last) = (Worst::default(), None::<[[DVec3; 6]; 2]>);
        let (mut landed, mut last_plant, mut bones) = ([None::<[DVec3; 6]>; 2], None, None);
        let (mut travelled, mut toes) = (0.0, [None::<DVec3>; 2]);
        for tick in 1..((walking + 2.2) * self.rate) as u32 {
            let (time, ground) =
                (f64::from(tick) * dt, |point: DVec3| point.y - self.terrain.height(point.x));
            let frame = self.terrain.pose(time);
            world.end_tick();
            if self.terrain == Terrain::Platform {
                world.move_to(deck, frame).unwrap();
            }
            let goes = (0.2..walking + 0.2).contains(&time);
            hero.input = Input::toward(if goes { frame.rotation * way } else { DVec3::ZERO });
            hero.tick(&world, dt).unwrap();
            let legs = pose(&hero, &world, dt);
            let joints = legs.map(|Leg { joints, sole, heel, toe, .. }| {
                [sole, heel, toe, joints.end, joints.middle, joints.root]
                    .map(|point| frame.to_local(point))
            });
            for side in 0..2 {
                let now @ [sole, heel, toe, ankle, knee, hip] = joints[side];
                let along = |share: f64| ground(heel.lerp(toe, share));
                (0..=8).for_each(|point| raise(&mut worst.sunk, -along(f64::from(point) / 8.0)));
                let length = heel.distance(toe);
                if legs[side].planted {
                    let flat = |share: f64| ground(sole.lerp(toe, 2.0 * share - 1.0));
                    [0.34, 0.5, 0.66]
                        .into_iter()
                        .for_each(|share| raise(&mut worst.afloat, flat(share)));
                }
                let lengths = dvec3(
                    hip.distance(knee),
                    knee.distance(ankle),
                    ankle.distance(heel.midpoint(toe)),
                );
                raise(
                    &mut worst.stretch,
                    (lengths - *bones.get_or_insert(lengths)).abs().max_element(),
                );

                let (is_down, was_down) = (ground(sole) < DOWN, landed[side].is_some());
                landed[side] = is_down.then(|| landed[side].unwrap_or(now));
                if let Some(first) = landed[side] {
                    raise(&mut worst.slide, first[0].distance(sole));
                    // The end that it rolls about is where it would be if the foot lay flat.
                    let [at_heel, at_toe] =
                        [heel, toe].map(|end| (end.distance(sole) - 0.5 * length).abs());
                    raise(&mut worst.slide, at_heel.min(at_toe));
                }
                toes[side] = legs[side].planted.then(|| toes[side].unwrap_or(toe));
                raise(&mut worst.slide, toes[side].map_or(0.0, |first| first.distance(toe)));
                let Some(before) = last.map(|last| last[side]) else { continue };
                let speed = |joint: usize| before[joint].distance(now[joint]) / dt;
                raise(&mut worst.foot_speed, speed(0) / (3.0 + 3.0 * self.speed));
                if is_down != was_down {
                    raise(&mut worst.foot_pop, speed(0) / (2.0 + 1.5 * self.speed));
                    raise(&mut worst.knee_pop, speed(4) / (4.0 + 2.5 * self.speed));
                }
                if is_down
                    && !was_down
                    && goes
                    && time > 0.6
                    && let Some((last_side, last_time)) = last_plant.replace((side, time))
                {
                    worst.repeats += f64::from(last_side == side);
                    raise(
                        &mut worst.step,
                        (time - last_time) * self.speed / (lengths.x + lengths.y),
                    );
                }
            }
            last = Some(joints);
            travelled = frame.to_local(hero.state.position()).x + 1.5;
        }
        assert!(travelled > 4.0, "{self:?} never got going");
        worst.restless = landed.iter().filter(|first| first.is_none()).count() as f64;
        worst.step = if worst.step > 0.0 { worst.step } else { f64::INFINITY };
        worst
    }
}

/// Prints the worst of each measure, and fails if any walk is out of bounds.
pub(crate) fn judge(name: &str, results: impl Iterator<Item = (Walk, Worst)>) {
    type Measure = (&'static str, fn(&Worst) -> f64, f64);
    let measures: [Measure; 10] = [
        ("restless", |worst| worst.restless, 0.0),
        ("slide", |worst| worst.slide, 1e-3),
        ("sunk", |worst| worst.sunk, 1e-3),
        ("afloat", |worst| worst.afloat, 1e-3),
        ("stretch", |worst| worst.stretch, 1e-3),
        ("foot pop", |worst| worst.foot_pop, 1.0),
        ("knee pop", |worst| worst.knee_pop, 1.0),
        ("foot speed", |worst| worst.foot_speed, 1.0),
        ("repeats", |worst| worst.repeats, 0.0),
        ("step", |worst| worst.step, 4.5),
    ];
    let (mut results, mut failures): (Vec<_>, usize) = (results.collect(), 0);
    for (measure, of, bound) in measures {
        results.sort_by(|a, b| of(&b.1).total_cmp(&of(&a.1)));
        let over = results.iter().filter(|result| of(&result.1) > bound).count();
        println!(
            "{name}: {measure} {:.2e}, over {bound} in {over} of {}",
            of(&results[0].1),
            results.len()
        );
        results[..over.min(4)]
            .iter()
            .for_each(|(walk, worst)| println!("    {:.4} {walk:?}", of(worst)));
        failures += over;
    }
    assert_eq!(failures, 0, "{name}");
}
