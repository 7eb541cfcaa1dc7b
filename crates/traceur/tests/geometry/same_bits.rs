//! A result depends on the world and the query, and on nothing else.

use rand::seq::SliceRandom;
use traceur::glam::DVec3;
use traceur::tuning::BodyShape;
use traceur::{
    Body, BodyId, Button, Cache, Controller, Gather, Input, Shape, SimpleWorld, State, Tuning,
    World,
};

use crate::prisms::Sample;
use crate::samples::{Dice, FAR, seeds};

/// Hands over every body, near or not, in an order of its own.
struct Shuffled(Vec<(BodyId, Shape, Body)>);

impl Shuffled {
    fn new(world: &SimpleWorld, dice: &mut Dice) -> Self {
        let mut bodies: Vec<_> =
            world.bodies().map(|(id, shape, body)| (id, shape.clone(), *body)).collect();
        bodies.shuffle(&mut dice.random);
        Self(bodies)
    }
}

impl World for Shuffled {
    fn gather(&self, near: &mut Gather<'_>) {
        self.0.iter().for_each(|(id, shape, body)| near.add(*id, body, shape));
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        self.0.iter().find(|entry| entry.0 == id).map(|entry| entry.2)
    }
}

/// Shapes of every kind, some of them twice in one place so that there are ties to break.
fn jumble(dice: &mut Dice, around: DVec3) -> SimpleWorld {
    let mut world = SimpleWorld::new();
    for kind in 0..8 {
        let shape = if kind < 7 { dice.shape(kind) } else { Shape::cylinder(0.5, 1.0).unwrap() };
        let body = Body::new(dice.pose(around, 3.0));
        for _ in 0..1 + dice.below(2) {
            world.add(shape.clone(), body).unwrap();
        }
    }
    world
}

/// Asks with a warm cache, a cold one, a shuffled world and baseline instructions. `Debug` prints
/// every bit of a number, and the sign of a zero.
fn ask_each_way(
    worlds: (&SimpleWorld, &Shuffled),
    [warm, shuffled, baseline]: &mut [Cache; 3],
    ask: impl Fn(&dyn World, &mut Cache) -> String,
) {
    let cold = ask(worlds.0, &mut Cache::new());
    assert_eq!(ask(worlds.0, warm), cold, "warm");
    assert_eq!(ask(worlds.1, shuffled), cold, "shuffled");
    assert_eq!(ask(worlds.0, baseline), cold, "baseline");
}

fn caches() -> [Cache; 3] {
    [Cache::new(), Cache::new(), Cache::with_baseline_instructions()]
}

#[test]
fn queries_give_the_same_bits() {
    for seed in 0..seeds(60) {
        let around = if seed % 4 < 2 { DVec3::ZERO } else { FAR };
        let (mut dice, mut caches) = (Dice::new(seed, seed % 2 == 1), caches());
        let world = jumble(&mut dice, around);
        let shuffled = Shuffled::new(&world, &mut dice);
        for round in 0..200 {
            let capsule = if round % 2 == 0 {
                dice.capsule(around).into()
            } else {
                Sample::new(&mut dice, around, round % 4 == 1).volume
            };
            let motion = dice.motion(capsule.start, around);
            ask_each_way((&world, &shuffled), &mut caches, |world, cache| {
                let mut space = cache.space(world, 1);
                let answers = (space.sweep(capsule, motion), space.overlap(capsule));
                format!("seed {seed}: {capsule:?} by {motion}: {answers:?}")
            });
        }
    }
}

#[test]
fn ticks_give_the_same_bits() {
    for seed in 0..seeds(60) {
        let mut tuning = Tuning::default();
        let bodies = [
            (BodyShape::Capsule, 0.0),
            (BodyShape::Box, 0.0),
            (BodyShape::Cylinder, 0.0),
            (BodyShape::Capsule, 1.5),
            (BodyShape::Box, 1.5),
        ];
        (tuning.body.shape, tuning.body.length) = bodies[seed as usize % bodies.len()];
        let controller = Controller::new(tuning).unwrap();
        let around = if seed % 4 < 2 { DVec3::ZERO } else { FAR };
        let (mut dice, mut caches) = (Dice::new(seed, seed % 2 == 1), caches());
        let mut world = jumble(&mut dice, around);
        world.add(Shape::cuboid([30.0, 1.0, 30.0]).unwrap(), Body::at(around - DVec3::Y)).unwrap();
        let shuffled = Shuffled::new(&world, &mut dice);
        let (mut state, mut input) = (State::new(around + dice.vector(2.0)), Input::default());
        for tick in 0..300 {
            if tick % 20 == 0 {
                input = Input::toward(around + dice.vector(3.0) - state.position());
                input.buttons.set(Button::Jump, dice.below(3) == 0);
            }
            ask_each_way((&world, &shuffled), &mut caches, |world, cache| {
                let mut next = state;
                let report = controller.tick(&mut next, &input, world, cache, 1.0 / 60.0).unwrap();
                format!("seed {seed}, tick {tick}: {next:?} {report:?}")
            });
            controller.tick(&mut state, &input, &world, &mut Cache::new(), 1.0 / 60.0).unwrap();
        }
    }
}
