//! Skipping the tick of a character at rest.
//!
//! A tick is a pure function, so one that changed nothing will change nothing again for as long as
//! all that went into it stays the same.

use glam::DVec3;

use super::Tick;
use crate::input::Input;
use crate::state::{Kept, State};
use crate::world::Aabb;

/// All that went into a tick that changed nothing.
#[derive(Clone, Debug)]
pub(crate) struct Rest {
    rules: u64,
    dt: f64,
    gravity: DVec3,
    region: Aabb,
    revision: u64,
    input: Input,
    state: Kept,
}

impl Rest {
    /// Notes a rest, and says whether it can go on. `region` holds all of the world that the tick looked at.
    pub(crate) fn begin(
        rest: &mut Option<Box<Self>>,
        tick: &Tick<'_>,
        state: &State,
        gravity: DVec3,
        region: Aabb,
    ) -> bool {
        let Some(revision) = tick.world.revision(&region) else { return false };
        let mut kept =
            rest.as_mut().map(|rest| std::mem::take(&mut rest.state)).unwrap_or_default();
        kept.set(state);
        let new = Self {
            rules: tick.rules.stamp,
            dt: tick.dt,
            gravity,
            region,
            revision,
            input: *tick.input,
            state: kept,
        };
        match rest {
            Some(rest) => **rest = new,
            None => *rest = Some(Box::new(new)),
        }
        true
    }

    #[inline]
    pub(crate) fn goes_on(&self, tick: &Tick<'_>, state: &State) -> bool {
        *tick.input == self.input
            && tick.rules.stamp == self.rules
            && tick.dt == self.dt
            && self.state.is(state)
            && tick.world.revision(&self.region) == Some(self.revision)
            && tick.rules.limits.gravity_in_plane(tick.pull_at(state)) == self.gravity
            && tick.world.is_loaded(&self.region)
    }
}
