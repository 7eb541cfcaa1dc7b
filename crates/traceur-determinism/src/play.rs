//! The scenes, and the ways of playing them that must make no difference.

use traceur::glam::DVec3;
use traceur::tuning::BodyShape;
use traceur::{
    Body, BodyId, Button, Cache, Character, Controller, Error, Gather, Gravity, Host, Input, Pose,
    Shape, SimpleWorld, State, Tuning, World,
};

use crate::tape::{Call, Form};
use crate::yard::Yard;

pub(crate) struct Scene {
    pub name: &'static str,
    /// Where the level is, and how it is turned.
    pub frame: [[f64; 3]; 2],
    pub hertz: u32,
    pub ticks: u32,
    /// How many of the stations are played.
    pub characters: usize,
    /// Whether each character plays at random after 1.5 s, and goes back to its station every 5 s.
    pub wanders: bool,
    /// The shape and length of the characters, in turn.
    pub bodies: &'static [(BodyShape, f64)],
    /// The hash of every state of every tick.
    pub pinned: u64,
}

/// How a scene is played. The default is the usual way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Way {
    pub cold_cache: bool,
    pub baseline_instructions: bool,
    pub shuffled: bool,
}

/// A small generator that is the same everywhere.
fn next(seed: &mut u64) -> u64 {
    *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
    *seed >> 33
}

/// Hands over every shape there is, near or not, in an order that depends on a seed.
struct Shuffled<'a>(&'a SimpleWorld, u64);

impl World for Shuffled<'_> {
    fn gather(&self, near: &mut Gather<'_>) {
        let (mut bodies, mut seed): (Vec<_>, _) = (self.0.bodies().collect(), self.1);
        while !bodies.is_empty() {
            let (id, shape, body) = bodies.swap_remove(next(&mut seed) as usize % bodies.len());
            near.add(id, body, shape);
        }
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        self.0.body(id)
    }

    fn gravity(&self, at: DVec3) -> DVec3 {
        self.0.gravity(at)
    }

    fn moves_things(&self) -> bool {
        self.0.moves_things()
    }
}

impl Scene {
    pub(crate) fn calls(&self) -> Vec<Call> {
        let yard = Yard::new(Pose::at(self.frame[0]).rotated(self.frame[1]));
        let (mut calls, mut seed, dt) = (yard.calls.clone(), 1, 1.0 / f64::from(self.hertz));
        for tick in 0..self.ticks {
            let lap = if self.wanders { tick % (5 * self.hertz) } else { tick };
            let cast = yard.stations.iter().zip(self.bodies.iter().cycle()).take(self.characters);
            for (key, (station, &(shape, length))) in (0..).map(BodyId).zip(cast) {
                if lap == 0 {
                    let (position, velocity) = (station.position, station.velocity);
                    calls.push(Call::Character { key, shape, length, position, velocity });
                    calls.push(Call::Input(key, station.input));
                } else if 2 * lap > 3 * self.hertz
                    && next(&mut seed).is_multiple_of(u64::from(self.hertz / 4))
                {
                    let mut part = || (next(&mut seed) % 2001) as f64 / 1000.0 - 1.0;
                    let mut input = Input::toward([part(), part(), part()]);
                    let held =
                        Button::BUILT_IN.iter().filter(|_| next(&mut seed).is_multiple_of(4));
                    input.buttons =
                        if self.wanders { held.copied().collect() } else { station.input.buttons };
                    calls.extend((self.wanders || key.0 == 0).then_some(Call::Input(key, input)));
                }
            }
            calls.extend([yard.at_time(f64::from(tick + 1) * dt), Call::Step(dt)]);
        }
        calls
    }

    /// The states of each character, tick by tick.
    pub(crate) fn play(&self, way: Way) -> Result<Vec<Vec<State>>, Error> {
        let (mut host, mut runs) = (Host::new(), vec![Vec::new(); self.characters]);
        let cache = || {
            if way.baseline_instructions {
                Cache::with_baseline_instructions()
            } else {
                Cache::new()
            }
        };
        for call in self.calls() {
            match call {
                Call::Gravity(gravity) => host.world.set_gravity(Gravity::Uniform(gravity))?,
                Call::Body { key, form, role, grips, pose } => {
                    let mut body = Body::new(pose);
                    (body.role, body.surface.grips) = (role, grips);
                    host.world.insert(key, shape_of(form)?, body)?;
                }
                Call::Rope { key, anchor, length } => {
                    let (shape, body) = host.world.rope(anchor, length, 1)?;
                    host.world.insert(key, shape, body)?;
                }
                Call::Character { key, shape, length, position, velocity } => {
                    let mut tuning = Tuning::default();
                    (tuning.body.shape, tuning.body.length) = (shape, length);
                    let mut character = Character::new(&Controller::new(tuning)?, position);
                    character.state.launch(velocity)?;
                    character.cache = cache();
                    host.characters.remove(key);
                    host.characters.insert(key, character)?;
                }
                Call::Input(key, input) => host.characters[key].input = input,
                Call::Move(key, pose) => host.world.move_to(key, pose)?,
                Call::Step(dt) => {
                    host.characters
                        .iter_mut()
                        .filter(|_| way.cold_cache)
                        .for_each(|it| it.cache = cache());
                    match way.shuffled {
                        true => step_shuffled(&mut host, runs[0].len() as u64, dt)?,
                        false => host.step(dt)?,
                    }
                    (0..)
                        .zip(&mut runs)
                        .for_each(|(key, run)| run.push(host.characters[BodyId(key)].state));
                }
            }
        }
        Ok(runs)
    }
}

fn shape_of(form: Form) -> Result<Shape, Error> {
    match form {
        Form::Box(size) => Shape::cuboid(size),
        Form::Cylinder(radius, height) => Shape::cylinder(radius, height),
        Form::Capsule(radius, height) => Shape::capsule(radius, height),
        Form::Heightfield(columns, cell, heights) => {
            Shape::heightfield(columns.into(), [cell; 2], heights)
        }
    }
}

fn step_shuffled(host: &mut Host, seed: u64, dt: f64) -> Result<(), Error> {
    host.move_things(dt)?;
    host.characters.tick(&Shuffled(&host.world, seed), dt)?;
    host.place_things()?;
    host.world.end_tick();
    Ok(())
}
