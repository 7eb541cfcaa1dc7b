//! Dropping through one-way platforms.

use traceur_names::Reason;

use super::Motor;
use crate::sweep::{Filter, SKIN};

/// A platform is dropped through once the body's lowest point is this far under its top, in metres.
const THROUGH: f64 = 4.0 * SKIN;

impl Motor<'_> {
    /// Starts to fall through the platform underfoot, if it is one-way.
    pub fn drop_through(&mut self) -> Result<(), Reason> {
        let base = self.state.base.and_then(|id| self.space.body(id));
        if base.is_some_and(|base| base.surface.one_way) {
            self.state.dropping = true;
            self.let_go();
            self.state.jump.coyote = None;
            self.space.blocking = Filter::TwoWay;
            Ok(())
        } else {
            Err(if self.state.ground.is_some() { Reason::Blocked } else { Reason::Airborne })
        }
    }

    /// Ends a drop once no platform is level with the feet, so that the next one down holds.
    #[inline(always)]
    pub(crate) fn watch_drop(&mut self) {
        if !self.state.dropping {
            return;
        }
        let (up, reach) = (self.state.up, self.limits.reach);
        let raised = self.state.position + up * (self.tuning.body.radius + THROUGH);
        let depth = THROUGH + reach;
        let under = self.space.cast(self.end_at(raised), up * -depth, 0.0, Filter::Blocking);
        self.state.dropping = self.state.ground.is_none()
            && under.is_some_and(|hit| hit.surface.one_way && self.height_of(hit.point) > -THROUGH);
        if !self.state.dropping {
            self.space.blocking = Filter::Blocking;
        }
    }
}
