use std::f64::consts::TAU;

use rand::{Rng, SeedableRng};
use traceur::glam::{DVec3, dvec3};
use traceur::{Body, Button, Character, Input, Pose, Shape, SimpleWorld};
use traceur_pose::{Cycle, Figure, FootPlanter, Legs, Limb, Mannequin, Stride};

use crate::course::{Terrain, walker};
use crate::record::{judge, walks};

const DT: f64 = 1.0 / 60.0;

/// Plays one input for some ticks.
fn play(
    hero: &mut Character,
    mannequin: &mut Mannequin,
    world: &SimpleWorld,
    input: Input,
    ticks: usize,
) -> Vec<Figure> {
    hero.input = input;
    let tick = |_| {
        hero.tick(world, DT).unwrap();
        mannequin.update(&*hero, world, DT).unwrap()
    };
    (0..ticks).map(tick).collect()
}

fn dressed(speed: f64, at: DVec3) -> (Character, Mannequin) {
    let hero = walker(1.8, speed, at);
    let mannequin = Mannequin::new(hero.controller.tuning()).unwrap();
    (hero, mannequin)
}

#[test]
fn the_built_in_gait_plants_on_every_terrain() {
    let results = walks([1.8, 1.3, 1.5, 1.7, 2.0, 2.3]).map(|walk| {
        let mut mannequin = None;
        let worst = walk.measure(|hero, world, dt| {
            let mannequin =
                mannequin.get_or_insert_with(|| Mannequin::new(hero.controller.tuning()).unwrap());
            mannequin.update(hero, world, dt).unwrap().legs
        });
        (walk, worst)
    });
    judge("built-in", results);
}

#[test]
fn a_foot_over_the_side_of_a_ramp_hangs_and_the_pelvis_recovers() {
    let tilt = Pose::IDENTITY.rotated([0.0, 0.0, 20.0]);
    let slope = 20f64.to_radians().tan();
    let mut world = SimpleWorld::new();
    // The ramp's side runs along z = 0, and a second slope lies 1 m below it. Its first part is wide.
    for (size, centre) in
        [([60.0, 1.0, 4.0], [0.0, -0.5, -2.0]), ([4.0, 1.0, 4.0], [0.0, -0.5, 2.0])]
    {
        world.add(Shape::cuboid(size).unwrap(), Body::new(tilt.then(&Pose::at(centre)))).unwrap();
    }
    let below = Pose::at([0.0, -1.0, 0.0]).then(&tilt).then(&Pose::at([0.0, -0.5, 0.0]));
    world.add(Shape::cuboid([60.0, 1.0, 9.0]).unwrap(), Body::new(below)).unwrap();
    for speed in [0.5, 1.5, 4.0, 6.0] {
        let ticks = (60.0 * (3.0 / speed + 2.0)) as usize;
        let [edge, inside] = [-0.02, -1.0].map(|z| {
            let (mut hero, mut mannequin) = dressed(speed, dvec3(0.0, 0.03, z));
            play(&mut hero, &mut mannequin, &world, Input::toward(DVec3::X), ticks)
        });
        assert!(edge.iter().any(|figure| figure.legs[1].planted));
        let over = edge.iter().position(|figure| figure.legs[1].sole.x > 2.0).unwrap();
        let later = || edge.iter().zip(&inside).skip(over + 18);
        assert!(later().any(|(figure, _)| figure.legs[0].planted));
        for (figure, usual) in later() {
            let sole = figure.legs[1].sole;
            assert!(!figure.legs[1].planted && sole.y > sole.x * slope - 0.2, "{speed}: {sole}");
            // No lower than on the whole ramp, and no higher than standing.
            let allowed = usual.pelvis.y - 0.03..figure.pelvis.x * slope + 0.95;
            assert!(allowed.contains(&figure.pelvis.y), "{speed}: {} {allowed:?}", figure.pelvis);
        }
    }
}

#[test]
fn turning_on_the_spot_steps_with_one_foot_at_a_time() {
    let (world, _) = Terrain::Flat.build();
    let (mut hero, mut mannequin) = dressed(4.0, DVec3::ZERO);
    let mut figures = Vec::new();
    for tick in 0..240 {
        let angle = f64::from(tick.min(180)).to_radians();
        hero.state.face([angle.cos(), 0.0, angle.sin()]).unwrap();
        figures.extend(play(&mut hero, &mut mannequin, &world, Input::default(), 1));
    }
    for pair in figures.windows(2) {
        let still =
            [0, 1].map(|side| pair[0].legs[side].toe.distance(pair[1].legs[side].toe) < 1e-9);
        assert!(still[0] || still[1] || pair[1].legs.iter().any(|leg| leg.planted));
        assert!(
            (0..2).all(
                |side| still[side] || pair.iter().any(|figure| figure.legs[side].sole.y > 1e-4)
            )
        );
    }
    assert!(figures[239].legs.iter().all(|leg| leg.planted && leg.toe.x < leg.heel.x - 0.19));
}

#[test]
fn feet_ride_a_belt_stand_on_one_way_floors_and_leave_a_floor_that_goes() {
    let (mut world, mut belt) = (SimpleWorld::new(), Body::at([0.0, -0.1, 0.0]));
    (belt.surface.conveyor, belt.surface.one_way) = (DVec3::Z, true);
    let id = world.add(Shape::cuboid([9.0, 0.2, 9.0]).unwrap(), belt).unwrap();
    let (mut hero, mut mannequin) = dressed(4.0, DVec3::ZERO);
    let figures = play(&mut hero, &mut mannequin, &world, Input::default(), 121);
    assert!(figures[60..].iter().all(|figure| figure.legs.iter().all(|leg| leg.planted)));
    assert!((figures[120].legs[0].sole - figures[60].legs[0].sole).distance(DVec3::Z) < 1e-6);
    world.remove(id).unwrap();
    let falling = play(&mut hero, &mut mannequin, &world, Input::default(), 30);
    assert!(falling.iter().all(|figure| figure.legs.iter().all(|leg| !leg.planted)));
}

#[test]
fn random_play_on_stairs_never_slides_or_sinks_a_foot() {
    let terrain = Terrain::Stairs(0.18, 0.28);
    let (world, _) = terrain.build();
    for seed in 0..30 {
        let mut random = rand_pcg::Pcg32::seed_from_u64(seed);
        let (mut hero, mut mannequin) = dressed(5.0, dvec3(4.1, 2.9, 0.0));
        let mut figures = Vec::new();
        for _ in 0..30 {
            let mut input = Input::toward([
                random.random_range(-0.7..0.7),
                0.0,
                random.random_range(-0.7..0.7),
            ]);
            input.buttons.set(Button::Jump, random.random_bool(0.15));
            input.buttons.set(Button::Crouch, random.random_bool(0.15));
            figures.extend(play(
                &mut hero,
                &mut mannequin,
                &world,
                input,
                random.random_range(3..45),
            ));
        }
        for (tick, pair) in figures.windows(2).enumerate() {
            for (before, now) in pair[0].legs.into_iter().zip(pair[1].legs) {
                let above = |point: DVec3| point.y - terrain.height(point.x);
                assert!(
                    [now.heel, now.sole, now.toe].into_iter().all(|point| above(point) > -1e-3),
                    "{seed} {tick}: {now:?}"
                );
                assert!(!now.planted || above(now.sole) < 1e-3, "{seed} {tick}: {now:?}");
                assert!(!(before.planted && now.planted) || before.sole.distance(now.sole) < 1e-6);
                assert!(
                    before.sole.distance(now.sole) < 0.35,
                    "{seed} {tick}: {} {}",
                    before.sole,
                    now.sole
                );
            }
        }
    }
}

#[test]
fn bad_input_is_named() {
    let (world, _) = Terrain::Flat.build();
    let hero = walker(1.8, 4.0, DVec3::ZERO);
    assert!(Legs::new(0.4, -1.0, 0.1, 0.2).unwrap_err().to_string().contains("`shin` is -1"));
    let mut planter = FootPlanter::new(Legs::new(0.4, 0.4, 0.1, 0.2).unwrap());
    let (fine, broken) = (Limb::default(), Limb { end: DVec3::NAN, ..Limb::default() });
    let stopped = Some(Stride::new([0.0, 0.5], 0.0, 0.5));
    for (leg, stride, dt, name) in
        [(broken, None, DT, "animated"), (fine, stopped, DT, "period"), (fine, None, 0.0, "dt")]
    {
        assert!(
            planter
                .update(&hero, &[leg; 2], stride, &world, dt)
                .unwrap_err()
                .to_string()
                .contains(name)
        );
    }
    assert!(
        planter.update(&hero, &[fine; 2], None, &world, DT).unwrap().legs[0]
            .joints
            .middle
            .is_finite()
    );
}

#[test]
fn a_clip_that_has_slowed_to_a_stop_still_has_a_stride() {
    let ankles: Vec<[DVec3; 2]> = (0..16)
        .map(|sample| {
            [0.0, 0.5].map(|start| {
                let (rise, ahead) = (TAU * (start + f64::from(sample) / 16.0)).sin_cos();
                dvec3(0.0, (-0.1 * rise).max(0.0), 0.3 * ahead)
            })
        })
        .collect();
    let cycle = Cycle::measure(&ankles, 1.0, DVec3::Y, DVec3::Z).unwrap();
    assert!((cycle.speed() - 1.2).abs() < 1e-9, "{cycle:?}");
    let ((world, _), hero) = (Terrain::Flat.build(), walker(1.8, 4.0, DVec3::ZERO));
    let mut planter = FootPlanter::new(Legs::new(0.4, 0.4, 0.1, 0.2).unwrap());
    for (rate, is_taken) in
        [(0.0, true), (1e-9, true), (1e9, true), (-1.0, false), (f64::NAN, false)]
    {
        let stride = Some(cycle.stride(0.3, rate));
        let planted = planter.update(&hero, &[Limb::default(); 2], stride, &world, DT);
        assert_eq!(planted.is_ok(), is_taken, "{rate}");
    }
}
