//! What the characters are asked to do.

use std::f64::consts::TAU;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur::glam::DVec3;

use crate::game::RANGE;

/// In a game: the share that stands idle, and the ticks between jumps.
const IDLE: f64 = 1.0 / 3.0;
const JUMP_GAP: std::ops::RangeInclusive<u32> = 120..=300;

#[derive(Clone, Copy, Default)]
pub struct Order {
    /// A level one.
    pub velocity: DVec3,
    pub jump: bool,
}

/// Gives each character a new heading and speed every 30 to 120 ticks.
pub struct Wander {
    random: Pcg64,
    /// Until its next heading, and its next jump.
    ticks_left: Vec<[u32; 2]>,
    orders: Vec<Order>,
    /// The middle of each one's group, if they are in a game.
    homes: Vec<DVec3>,
}

impl Wander {
    pub fn new(characters: usize, homes: &[DVec3], seed: u64) -> Self {
        Self {
            random: Pcg64::seed_from_u64(!seed),
            ticks_left: (0..characters as u32)
                .map(|index| [0, 1 + index % JUMP_GAP.end()])
                .collect(),
            orders: vec![Order::default(); characters],
            homes: homes.to_vec(),
        }
    }

    /// Takes where each character is. Every mover draws the same random numbers.
    pub fn tick(&mut self, feet: impl Iterator<Item = DVec3>) -> &[Order] {
        let each = self.ticks_left.iter_mut().zip(&mut self.orders).zip(feet);
        for (index, (([left, to_jump], order), feet)) in each.enumerate() {
            let home = self.homes.get(index);
            if *left == 0 {
                *left = self.random.random_range(30..=120);
                let (sin, cos) = self.random.random_range(0.0..TAU).sin_cos();
                order.velocity = DVec3::new(cos, 0.0, sin) * self.random.random_range(1.4..6.0);
                if home.is_some() && self.random.random_bool(IDLE) {
                    order.velocity = DVec3::ZERO;
                }
            }
            *left -= 1;
            let Some(home) = home else { continue };
            let back = (home - feet).with_y(0.0);
            if back.length() > RANGE && order.velocity.dot(back) < 0.0 {
                order.velocity = back.normalize() * order.velocity.length();
            }
            *to_jump -= 1;
            order.jump = *to_jump == 0 && order.velocity != DVec3::ZERO;
            if *to_jump == 0 {
                *to_jump = self.random.random_range(JUMP_GAP);
            }
        }
        &self.orders
    }
}
