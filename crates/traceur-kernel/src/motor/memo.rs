//! What a tick works out from values that seldom change, kept for the next.

use glam::DVec3;

use crate::math::NO_LENGTH;

#[derive(Clone, Debug)]
pub(crate) struct Memo {
    pub gravity: DVec3,
    /// Its strength, or zero if it has no direction; and the unit direction against it.
    pub strength: f64,
    pub up: DVec3,
    /// An angle in degrees, with its sine and cosine.
    turn: (f64, (f64, f64)),
}

impl Default for Memo {
    fn default() -> Self {
        Self { gravity: DVec3::ZERO, strength: 0.0, up: DVec3::ZERO, turn: (0.0, (0.0, 1.0)) }
    }
}

impl Memo {
    /// By its bits, since the sign of a zero shows in up.
    #[inline(always)]
    pub(crate) fn has_gravity(&self, gravity: &DVec3) -> bool {
        (0..3).all(|axis| gravity[axis].to_bits() == self.gravity[axis].to_bits())
    }

    pub(crate) fn set_gravity(&mut self, gravity: DVec3) {
        if !self.has_gravity(&gravity) {
            let strength = gravity.length();
            (self.gravity, self.up) = (gravity, -gravity / strength);
            self.strength = if strength > NO_LENGTH { strength } else { 0.0 };
        }
    }

    #[inline]
    pub(crate) fn sin_cos(&mut self, degrees: f64) -> (f64, f64) {
        if degrees != self.turn.0 {
            self.turn = (degrees, libm::sincos(degrees.to_radians()));
        }
        self.turn.1
    }
}
