//! Random play in a sealed room full of moving bodies.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur::glam::DVec3;
use traceur::{
    Body, BodyId, Button, Cache, Capsule, Event, Input, Pose, Role, Shape, SimpleWorld, State,
    Tuning,
};

use crate::stage::*;

/// Half the room's width, and half its height.
const HALF: f64 = 4.0;

struct Mover {
    id: BodyId,
    home: Pose,
    swing: DVec3,
    rate: f64,
    spin: DVec3,
}

impl Mover {
    fn pose(&self, time: f64) -> Pose {
        let position = self.home.position + self.swing * libm::sin(self.rate * time);
        Pose { position, ..self.home }.rotated(self.spin * time)
    }
}

fn vector(random: &mut Pcg64, most: f64) -> DVec3 {
    DVec3::from([(); 3].map(|()| random.random_range(-most..most)))
}

/// Walls with no thickness, and some furniture.
fn room(random: &mut Pcg64, build: Build) -> SimpleWorld {
    let mut level = Level::default();
    for side in [-HALF, HALF] {
        let across = |share: f64| (2.0 * share - 1.0) * HALF;
        level = level.sheet(2, 2, |a, b| v(side, across(a), across(b)));
        level = level.sheet(2, 2, |a, b| v(across(a), side, across(b)));
        level = level.sheet(2, 2, |a, b| v(across(a), across(b), side));
    }
    for _ in 0..4 {
        let corner = vector(random, HALF).with_y(-HALF);
        level = level.block(corner.into(), (corner + vector(random, 2.0).abs() + 0.05).into());
    }
    level.world(build)
}

fn mover(random: &mut Pcg64, build: Build, world: &mut SimpleWorld) -> Mover {
    let shape = match random.random_range(0..5) {
        0 => Shape::sphere(random.random_range(0.2..1.5)).unwrap(),
        1 => sheet(3.0),
        _ => cuboid(build, (vector(random, 4.0).abs() + 0.02).into()),
    };
    let home = Pose::at(vector(random, 3.0) - DVec3::Y * 1.5);
    let mut body = Body::new(home);
    match random.random_range(0..8) {
        0 => body.role = Role::Sensor,
        1 => body.surface.one_way = true,
        2 => body.surface.conveyor = vector(random, 3.0).with_y(0.0),
        3 => body.mass = Some(50.0),
        _ => {}
    }
    let spin =
        vector(random, 150.0) * [DVec3::ZERO, DVec3::Y, DVec3::ONE][random.random_range(0..3)];
    let rate = [0.3, 1.5, 8.0][random.random_range(0..3)];
    Mover { id: world.add(shape, body).unwrap(), home, swing: vector(random, 3.0), rate, spin }
}

fn next_input(random: &mut Pcg64, turns: bool) -> Input {
    let mut input = Input::toward(vector(random, 1.5));
    for button in [Button::Jump, Button::Sprint, Button::Crouch, Button::Drop] {
        input.buttons.set(button, random.random_bool(0.25));
    }
    input.gravity = (turns && random.random_bool(0.5)).then(|| vector(random, 12.0));
    input
}

fn soak(seed: u64) -> usize {
    let mut random = Pcg64::seed_from_u64(seed);
    let (build, hertz) = (BUILDS[seed as usize % 2], RATES[seed as usize / 2 % 4]);
    let still = room(&mut random, build);
    let mut run = Run::new(&still, Tuning::default(), hertz, DVec3::ZERO);
    let movers: Vec<_> = (0..7).map(|_| mover(&mut random, build, &mut run.world)).collect();
    let (mut input, mut checker, mut inside) = (idle(), Cache::new(), Vec::new());
    let mut history: Vec<(State, Input)> = Vec::new();
    let set_stage = |world: &mut SimpleWorld, tick: usize| {
        for mover in &movers {
            world.teleport(mover.id, mover.pose(tick as f64 / hertz)).unwrap();
            world.move_to(mover.id, mover.pose((tick + 1) as f64 / hertz)).unwrap();
        }
    };
    run.checked = false;
    for tick in 0..TICKS {
        let _case = Case(|| format!("tick = {tick}"));
        if random.random_bool(3.0 / hertz) {
            input = next_input(&mut random, seed.is_multiple_of(5));
        }
        history.push((run.hero.state, input));
        set_stage(&mut run.world, tick);
        let (mut cold, mut cache) = (run.hero.state, Cache::with_baseline_instructions());
        run.hero.controller.tick(&mut cold, &input, &run.world, &mut cache, run.dt).unwrap();
        run.tick(input);
        assert_eq!((&cold, cache.report()), (&run.hero.state, run.hero.report()));

        let state = &run.hero.state;
        let body = Capsule::standing(state.position(), state.up(), 0.29, state.height() - 0.02);
        let body = Capsule { start: body.start + state.up() * 0.01, ..body };
        let overlap = checker.space(&still, 1).overlap(body);
        assert!(
            overlap.is_none() && body.start.abs().max_element() < HALF,
            "{overlap:?} {:?} {state:?}",
            run.hero.report()
        );
        assert!(state.velocity().length() < 200.0, "flung at {}", state.velocity());
        for event in run.hero.report().events() {
            match *event {
                Event::SensorEntered { body, .. } => {
                    assert!(!inside.contains(&body));
                    inside.push(body);
                }
                Event::SensorLeft { body, .. } => {
                    inside.swap_remove(inside.iter().position(|&id| id == body).unwrap());
                }
                _ => {}
            }
        }
    }
    // The cache is left as the last tick had it, as after a rollback.
    let (end, from) = (run.hero.state, random.random_range(0..TICKS));
    run.hero.state = history[from].0;
    let crushes = run.crushes();
    for (tick, (state, input)) in history.iter().enumerate().skip(from) {
        assert_eq!(&run.hero.state, state, "replaying tick {tick}");
        set_stage(&mut run.world, tick);
        run.tick(*input);
    }
    assert_eq!(run.hero.state, end);
    crushes
}

const TICKS: usize = 600;

#[test]
fn nothing_passes_through_still_geometry_and_every_replay_is_exact() {
    let seeds = std::env::var("TRACEUR_SOAK").map_or(120, |seeds| seeds.parse().unwrap());
    let mut crushes = 0;
    matrix!(seed in 0..seeds => { crushes += soak(seed); });
    assert!(crushes > 0, "the soak is too gentle");
}
