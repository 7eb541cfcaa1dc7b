//! Skipping the tick of a character at rest.
//!
//! A tick is a pure function, so one that changed nothing will change nothing again for as long as
//! all that went into it stays the same.

use glam::DVec3;

use super::Tick;
use crate::input::Input;
use crate::state::{Brief, State};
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
    /// The state, if it is idle. Any other is in the cache's `resting`, so that a cache stays small.
    idle: Option<Brief>,
}

impl Rest {
    /// `region` holds all of the world that the tick looked at.
    pub(crate) fn new(
        tick: &Tick<'_>,
        state: &State,
        gravity: DVec3,
        region: Aabb,
    ) -> Option<Self> {
        let (rules, revision) = (tick.rules.stamp, tick.world.revision(&region)?);
        Some(Self {
            rules,
            dt: tick.dt,
            gravity,
            region,
            revision,
            input: *tick.input,
            idle: state.is_idle().then(|| Brief::of(state)),
        })
    }

    #[inline]
    pub(crate) fn goes_on(&self, tick: &Tick<'_>, state: &State, resting: &[State]) -> bool {
        *tick.input == self.input
            && tick.rules.stamp == self.rules
            && tick.dt == self.dt
            && match &self.idle {
                Some(idle) => state.is_idle() && Brief::of(state) == *idle,
                None => resting.first() == Some(state),
            }
            && tick.world.revision(&self.region) == Some(self.revision)
            && tick.gravity_at(state) == self.gravity
            && tick.world.is_loaded(&self.region)
    }
}
