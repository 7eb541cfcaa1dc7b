//! The ways into a tick.

use glam::DVec3;

use super::{Cache, Neighbours, Tick};
use crate::error::Error;
use crate::input::Input;
use crate::motor::Motor;
use crate::moves::Rules;
use crate::report::Report;
use crate::state::State;
use crate::sweep::Sweep;
use crate::world::World;

/// The tick length that probes are run with, in seconds.
const PROBE_TICK: f64 = 1.0 / 60.0;

impl Rules {
    /// See `Controller::tick`.
    #[inline]
    pub fn tick<'c>(
        &self,
        state: &mut State,
        input: &Input,
        world: &dyn World,
        cache: &'c mut Cache,
        dt: f64,
    ) -> Result<&'c Report, Error> {
        Tick { rules: self, input, world, dt }.run(state, cache, &Neighbours::NONE)?;
        Ok(&cache.report)
    }

    /// See `Controller::sweeps`.
    pub fn sweeps(
        &self,
        state: &State,
        input: &Input,
        world: &dyn World,
        dt: f64,
    ) -> Result<Vec<Sweep>, Error> {
        let mut cache = Cache::new();
        cache.near.log = Some(Vec::new());
        self.tick(&mut { *state }, input, world, &mut cache, dt)?;
        Ok(cache.near.log.unwrap_or_default())
    }

    /// Makes `state` that of a body at `position` that goes at `velocity`, on the ground if that is under it.
    /// Of the old state only the facing stays. See `Puppet`.
    pub fn mirror(
        &self,
        state: &mut State,
        [position, velocity]: [DVec3; 2],
        input: &Input,
        world: &dyn World,
        cache: &mut Cache,
        dt: f64,
    ) -> Result<(), Error> {
        Tick { rules: self, input, world, dt }.mirror(state, cache, position, velocity)
    }

    /// See `Controller::probe`.
    pub fn probe<T>(
        &self,
        state: &State,
        input: &Input,
        world: &dyn World,
        cache: &mut Cache,
        probe: impl FnOnce(&mut Motor<'_>) -> T,
    ) -> Result<T, Error> {
        Tick { rules: self, input, world, dt: PROBE_TICK }.probe(state, cache, probe)
    }
}
