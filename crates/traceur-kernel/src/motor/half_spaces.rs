//! The shortest shift that clears several surfaces at once.

use glam::DVec3;

/// The most surfaces that a shift is planned round.
pub(super) const MAX_SURFACES: usize = 12;

/// The most rounds of relaxing between them: enough for a wedge of 10°.
const MAX_ROUNDS: usize = 600;

/// A surface that asks for less than this, in metres, is cleared.
pub(super) const CLEARED: f64 = 1e-6;

#[derive(Default)]
pub(super) struct HalfSpaces {
    /// Each unit normal, and how far along it the shift must go.
    surfaces: [(DVec3, f64); MAX_SURFACES],
    count: usize,
}

impl HalfSpaces {
    /// With no room left, it takes the place of the last one.
    pub(crate) fn add(&mut self, normal: DVec3, needed: f64) {
        self.count = (self.count + 1).min(MAX_SURFACES);
        self.surfaces[self.count - 1] = (normal, needed);
    }

    /// The shift, unless the surfaces leave no room. By Hildreth's method: each surface pushes, and
    /// may take back what it pushed before.
    pub(crate) fn solve(&self) -> Option<DVec3> {
        let (mut way, mut pushed) = (DVec3::ZERO, [0.0_f64; MAX_SURFACES]);
        for _ in 0..MAX_ROUNDS {
            let mut largest: f64 = 0.0;
            for ((normal, needed), pushed) in self.surfaces[..self.count].iter().zip(&mut pushed) {
                let push = (needed - way.dot(*normal)).max(-*pushed);
                *pushed += push;
                way += *normal * push;
                largest = largest.max(push.abs());
            }
            if largest < 0.5 * CLEARED {
                return Some(way);
            }
        }
        None
    }
}
