//! A long body that only one end holds over a drop slips off.

use glam::DVec3;

use super::Motor;
use crate::sweep::{SKIN, ball};

/// How fast it slips, in m/s.
const SLIP: f64 = 1.5;

/// The steepest ground on which a far end is taken to have its feet: the tangent of 45°.
const STEEPEST: f64 = 1.0;

impl Motor<'_> {
    /// One that is making for the ground that holds it is left to get there.
    #[inline(never)]
    pub(crate) fn keep_balance(&mut self) {
        let Some(away) = self.overhang() else { return };
        let slip = SLIP - self.state.velocity.dot(away);
        if slip > 0.0 && self.wish().dot(away) >= 0.0 {
            self.walk(away * (slip.min(SLIP) * self.dt));
        }
    }

    /// The way along the body to its end that is over nothing, if its middle is too.
    fn overhang(&mut self) -> Option<DVec3> {
        self.state.ground.filter(|ground| !ground.mounting && self.state.active.is_none())?;
        let (feet, up, facing) = (self.state.position, self.state.up, self.state.facing);
        let (radius, stretch) = (self.tuning.body.radius, self.limits.outline.stretch);
        let depth = self.tuning.step.max_height
            + (2.0 * stretch + radius) * self.limits.tan_slope.min(STEEPEST);
        let has_ground = |motor: &mut Self, ahead: f64| {
            let foot = ball(feet + facing * ahead + up * radius, radius);
            motor.space.cast(foot, up * -depth, 0.0, motor.space.blocking).is_some()
        };
        if has_ground(self, 0.0) {
            return None;
        }

        let held = self.drop_bottom(feet, radius + SKIN)?.point;
        let side = if (held - feet).dot(facing) < 0.0 { 1.0 } else { -1.0 };
        (!has_ground(self, side * stretch)).then_some(facing * side)
    }
}
