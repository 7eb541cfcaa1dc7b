//! One tick: the checks on what comes in and goes out, and the choice of a way through it.

mod cache;
mod cruise;
mod neighbours;
mod rest;
mod stages;

use glam::DVec3;

pub use self::cache::Cache;
use self::cruise::cruise;
pub(crate) use self::neighbours::{Company, Neighbours};
use self::rest::Rest;
use crate::error::{Error, check, check_vector};
use crate::math::NO_LENGTH;
use crate::motor::Ropes;
use crate::rules::Rules;
use crate::sweep::{Filter, GRAZE};
use crate::world::MAX_GRAVITY;
use crate::{Button, Input, Motor, Space, State, World};

/// In seconds.
const TICK_LENGTHS: std::ops::RangeInclusive<f64> = 1e-4..=1.0;

pub(crate) struct Tick<'a> {
    pub rules: &'a Rules,
    pub input: &'a Input,
    pub world: &'a dyn World,
    pub dt: f64,
}

impl Tick<'_> {
    /// Checks all that comes in, and gives the gravity.
    #[inline]
    pub(crate) fn validate(&self, state: &State) -> Result<DVec3, Error> {
        check("dt", self.dt, *TICK_LENGTHS.start(), *TICK_LENGTHS.end())?;
        self.input.validate()?;
        state.validate()?;
        if let Some(id) =
            state.active.filter(|&id| !self.rules.moves.iter().any(|known| known.id() == id))
        {
            return Err(Error::UnknownMove(id));
        }
        let gravity = self.gravity_at(state);
        check_vector("gravity", gravity, MAX_GRAVITY)?;
        Ok(gravity)
    }

    #[inline]
    pub(crate) fn is_valid(&self) -> bool {
        TICK_LENGTHS.contains(&self.dt) && self.input.validate().is_ok()
    }

    #[inline]
    pub(crate) fn gravity_at(&self, state: &State) -> DVec3 {
        // At the centre of the round bottom, which stays put when up changes.
        let lift = if state.placed { 0.0 } else { self.rules.tuning.body.radius };
        self.input.gravity.unwrap_or_else(|| self.world.gravity(state.position + state.up * lift))
    }

    #[inline]
    pub(crate) fn run(
        &self,
        state: &mut State,
        cache: &mut Cache,
        neighbours: &Neighbours<'_>,
    ) -> Result<(), Error> {
        let alone = neighbours.met.is_empty()
            && neighbours.shove == DVec3::ZERO
            && neighbours.carried == DVec3::ZERO
            && !self.input.buttons.contains(Button::Grab);
        // A character that cruises was not at rest.
        if alone && cruise(self, state, cache) {
            return Ok(());
        }
        if alone && cache.rest.as_ref().is_some_and(|rest| rest.goes_on(self, state)) {
            return Ok(());
        }
        if cache.rest.is_some() {
            cache.rest = None;
        }
        cache.cruise.stop();
        self.play(state, cache, neighbours, alone)
    }

    #[inline(never)]
    fn play(
        &self,
        state: &mut State,
        cache: &mut Cache,
        neighbours: &Neighbours<'_>,
        alone: bool,
    ) -> Result<(), Error> {
        cache.near.warm_up();
        let gravity = self.validate(state)?;
        let (saved, gathers) = (*state, cache.near.gathers);
        let mut motor = self.motor(state, cache, gravity);
        (motor.ropes, motor.others) = (neighbours.ropes, neighbours.met);
        self.advance(&mut motor, gravity, neighbours);
        // The built-in moves can only ever take a state out of range by going too far or too fast.
        let outcome = match (cache.near.fault(), self.rules.stamp) {
            (Some(fault), _) => Err(fault.clone()),
            (None, Some(_)) => state.validate_motion(),
            (None, None) => state.validate(),
        };
        if outcome.is_err() {
            *state = saved;
            cache.report.restart(saved.position);
        } else if state.position == saved.position
            && *state == saved
            && alone
            && cache.near.gathers == gathers
            && !state.waiting
            && cache.report.impulses.is_empty()
        {
            cache.rest = Rest::new(self, state, gravity, cache.near.region);
        } else if alone && cache.report.path.len() == 2 && cache.report.contacts.len() == 1 {
            cache.cruise.look(self, state, &cache.near, gravity);
        }
        outcome
    }

    pub(crate) fn probe<T>(
        &self,
        state: &State,
        cache: &mut Cache,
        probe: impl FnOnce(&mut Motor<'_>) -> T,
    ) -> Result<T, Error> {
        let gravity = self.validate(state)?;
        let (mut copy, report) = (*state, std::mem::take(&mut cache.report));
        let mut motor = self.motor(&mut copy, cache, gravity);
        self.prepare_probe(&mut motor);
        let answer = probe(&mut motor);
        cache.report = report;
        cache.near.fault().cloned().map_or(Ok(answer), Err)
    }

    #[inline]
    fn motor<'m>(
        &'m self,
        state: &'m mut State,
        cache: &'m mut Cache,
        gravity: DVec3,
    ) -> Motor<'m> {
        cache.report.restart(state.position);
        let blocking = if state.dropping { Filter::TwoWay } else { Filter::Blocking };
        let strength = gravity.length();
        let mut motor = Motor {
            space: Space { world: self.world, near: &mut cache.near, up: state.up, blocking },
            pressed: self.input.buttons.not_in(state.held),
            last_velocity: state.velocity(),
            last_carry: state.carry,
            last_load: state.load,
            state,
            tuning: &self.rules.tuning,
            limits: &self.rules.limits,
            input: self.input,
            report: &mut cache.report,
            bodies: &mut cache.bodies,
            dt: self.dt,
            gravity: if strength > NO_LENGTH { strength } else { 0.0 },
            graze: GRAZE,
            others: &[],
            wading: 1.0,
            ropes: Ropes::Held(&[]),
        };
        if motor.state.placed {
            motor.take_shape(gravity);
        }
        motor
    }
}
