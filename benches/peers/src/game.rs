//! The scene `game`: groups of characters among moving bodies, sensors and water.

use std::f64::consts::TAU;

use anyhow::{Result, ensure};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur::glam::DVec3;

use crate::level::{Block, Level};
use crate::movers::RADIUS;

pub const GROUPS: usize = 20;
pub const GROUP_SIZE: usize = 10;

/// What each group has among it.
const PROPS: usize = 5;
const SENSORS: usize = 10;

/// A character further than this from its group's home, in metres, turns back.
pub const RANGE: f64 = 5.0;

/// A box that goes to and fro, and turns.
#[derive(Clone, Copy)]
pub struct Prop {
    middle: Block,
    swing: DVec3,
    /// In radians a second.
    frequency: f64,
    spin: f64,
}

impl Prop {
    pub fn at(&self, time: f64) -> Block {
        let center = self.middle.center + self.swing * (self.frequency * time).sin();
        Block { center, yaw: self.middle.yaw + self.spin * time, ..self.middle }
    }
}

#[derive(Clone, Default)]
pub struct Game {
    pub props: Vec<Prop>,
    pub sensors: Vec<Block>,
    pub water: Vec<Block>,
    /// For each character, where it starts and the middle of its group.
    pub starts: Vec<DVec3>,
    pub homes: Vec<DVec3>,
}

impl Game {
    /// Sets it all on the level's walkable ground.
    pub fn on(level: &Level, seed: u64) -> Result<Self> {
        const NEEDED: usize = GROUP_SIZE + PROPS + SENSORS + 1;
        let (ground, mut random) = (level.places(20_000, seed)?, Pcg64::seed_from_u64(seed));
        let (mut game, mut homes) = (Self::default(), ground.iter());
        while game.starts.len() < GROUPS * GROUP_SIZE {
            let home = homes.next().copied();
            ensure!(home.is_some(), "`{}` has no room for the groups", level.name);
            let home = home.unwrap_or_default();
            let is_near = |at: &&DVec3| at.distance(home) < RANGE && (at.y - home.y).abs() < 1.0;
            let mut places: Vec<DVec3> = Vec::new();
            for &at in ground.iter().filter(is_near) {
                if places.len() < NEEDED
                    && places.iter().chain(&game.starts).all(|it| it.distance(at) > 3.0 * RADIUS)
                {
                    places.push(at);
                }
            }
            if places.len() == NEEDED {
                game.add_group(home, &places, &mut random);
            }
        }
        Ok(game)
    }

    fn add_group(&mut self, home: DVec3, places: &[DVec3], random: &mut Pcg64) {
        let (starts, others) = places.split_at(GROUP_SIZE);
        self.starts.extend(starts);
        self.homes.extend([home; GROUP_SIZE]);
        let mut between = |from: f64, to: f64| random.random_range(from..to);
        for (index, foot) in others.iter().enumerate() {
            let yaw = between(0.0, TAU);
            let standing =
                |size: DVec3| Block { center: foot + DVec3::Y * (0.5 * size.y), size, yaw };
            if index < PROPS {
                // Platforms that are stepped onto, and crates that push.
                let size = match index % 2 {
                    0 => DVec3::new(between(1.0, 2.0), 0.2, between(1.0, 2.0)),
                    _ => DVec3::splat(between(0.6, 1.2)),
                };
                let (sin, cos) = between(0.0, TAU).sin_cos();
                let (swing, frequency) =
                    (DVec3::new(cos, 0.0, sin) * between(0.5, 1.5), between(0.5, 1.0));
                self.props.push(Prop {
                    middle: standing(size),
                    swing,
                    frequency,
                    spin: between(-1.0, 1.0),
                });
            } else if index < PROPS + SENSORS {
                self.sensors.push(standing(DVec3::new(between(0.5, 2.0), 2.0, between(0.5, 2.0))));
            } else {
                self.water.push(standing(DVec3::new(
                    between(2.0, 4.0),
                    between(0.3, 1.6),
                    between(2.0, 4.0),
                )));
            }
        }
    }

    #[cfg(any(feature = "jolt", feature = "physx", feature = "rapier"))]
    pub fn volumes(&self) -> impl Iterator<Item = &Block> {
        self.sensors.iter().chain(&self.water)
    }

    pub fn props_at(&self, time: f64) -> impl Iterator<Item = Block> {
        self.props.iter().map(move |prop| prop.at(time))
    }

    /// Whether there is one. Characters then collide with each other.
    pub fn is_on(&self) -> bool {
        !self.starts.is_empty()
    }
}
