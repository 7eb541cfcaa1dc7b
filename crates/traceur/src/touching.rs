//! What a character is up against, as engines' own controllers tell it.

use glam::DVec3;
use traceur_kernel::math::cos_degrees;
use traceur_kernel::{Contact, Mode, World};

use crate::character::Character;

/// A surface that leans by less than this (the sine of 6°) is a wall however low it is touched.
const SHEER: f64 = 0.1;
/// Any other that is touched within this of the feet, in metres, is the lip or the bump that is stood on.
const UNDERFOOT: f64 = 0.03;

impl Character {
    /// The normal of the wall that it pressed against in its last tick, or that it holds or runs on. A wall is
    /// whatever is too steep to be a floor or a ceiling, another character too; a step that it takes is none.
    pub fn wall_normal(&mut self, world: &dyn World) -> Option<DVec3> {
        if matches!(self.state.mode(), Mode::WallRun | Mode::Climb | Mode::Grips | Mode::Hang) {
            return Some(self.activity(world).ok()??.target?.normal);
        }
        let (state, level) = (&self.state, self.cos_slope());
        let is_wall = |contact: &&Contact| {
            let rise = contact.normal.dot(state.up());
            let is_low = (contact.point - state.position()).dot(state.up()) < UNDERFOOT;
            rise.abs() < level && !(state.is_grounded() && is_low && rise > SHEER)
        };
        self.report().contacts().iter().find(is_wall).map(|contact| contact.normal)
    }

    /// Whether it met a ceiling in its last tick.
    pub fn is_on_ceiling(&self) -> bool {
        let (up, level) = (self.state.up(), self.cos_slope());
        self.report().contacts().iter().any(|contact| -contact.normal.dot(up) >= level)
    }

    /// How many more jumps it can make before it lands.
    pub fn air_jumps_left(&self) -> u8 {
        let most = self.state.modified(&self.controller.tuning().jump).air_jumps;
        most.saturating_sub(self.state.jump().air_jumps_used)
    }

    fn cos_slope(&self) -> f64 {
        let walk = &self.controller.tuning().walk;
        cos_degrees(
            if self.state.is_modified() { self.state.modified(walk) } else { *walk }.max_slope,
        )
    }
}
