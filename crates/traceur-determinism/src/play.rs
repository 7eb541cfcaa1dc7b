//! The scenes, and the ways of playing them that must make no difference.

use traceur::glam::DVec3;
use traceur::tuning::BodyShape;
use traceur::{
    Body, BodyId, Button, Cache, Character, Controller, Crowd, Error, Gather, Pose, SimpleWorld,
    State, Tuning, World,
};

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
}

impl Scene {
    /// The states of each character, tick by tick.
    pub(crate) fn play(&self, way: Way) -> Result<Vec<Vec<State>>, Error> {
        let mut yard = Yard::new(Pose::at(self.frame[0]).rotated(self.frame[1]))?;
        let cache = || {
            if way.baseline_instructions {
                Cache::with_baseline_instructions()
            } else {
                Cache::new()
            }
        };
        let dt = 1.0 / f64::from(self.hertz);
        let characters = self.bodies.iter().cycle().take(self.characters).map(|&body| {
            let mut tuning = Tuning::default();
            (tuning.body.shape, tuning.body.length) = body;
            Ok(Character::new(&Controller::new(tuning)?, DVec3::ZERO))
        });
        let mut characters: Vec<Character> = characters.collect::<Result<_, Error>>()?;
        let (mut crowd, mut seed, mut runs) = (Crowd::new(), 1, vec![Vec::new(); self.characters]);
        for tick in 0..self.ticks {
            let lap = if self.wanders { tick % (5 * self.hertz) } else { tick };
            for (id, (character, station)) in (0..).zip(characters.iter_mut().zip(&yard.stations)) {
                if lap == 0 {
                    (character.id, character.input) = (BodyId(id), station.input);
                    character.state = State::new(station.position);
                    character.state.launch(station.velocity)?;
                } else if 2 * lap > 3 * self.hertz
                    && next(&mut seed).is_multiple_of(u64::from(self.hertz / 4))
                {
                    let mut part = || (next(&mut seed) % 2001) as f64 / 1000.0 - 1.0;
                    let movement = DVec3::new(part(), part(), part());
                    if self.wanders {
                        let held =
                            Button::BUILT_IN.iter().filter(|_| next(&mut seed).is_multiple_of(4));
                        (character.input.movement, character.input.buttons) =
                            (movement, held.copied().collect());
                    } else if id == 0 {
                        character.input.movement = movement;
                    }
                }
                if tick == 0 || way.cold_cache {
                    character.cache = cache();
                }
            }
            yard.set_time(f64::from(tick + 1) * dt)?;
            match way.shuffled {
                true => crowd.tick(&mut characters, &Shuffled(&yard.world, tick.into()), dt)?,
                false => crowd.tick(&mut characters, &yard.world, dt)?,
            }
            runs.iter_mut().zip(&characters).for_each(|(run, character)| run.push(character.state));
        }
        Ok(runs)
    }
}
