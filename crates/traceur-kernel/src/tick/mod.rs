//! One tick: the checks on what comes in and goes out.

mod cache;
mod entry;
mod ignoring;
mod neighbours;
mod rest;
mod stages;

use std::sync::Arc;

use glam::DVec3;

pub use self::cache::Cache;
pub use self::ignoring::Ignoring;
pub(crate) use self::neighbours::{Nearby, Neighbours};
use self::rest::Rest;
use crate::error::{Error, check, check_vector};
use crate::input::Input;
use crate::motor::{Motor, Ropes};
use crate::moves::Rules;
use crate::state::{Brief, Saved, State};
use crate::sweep::{Filter, GRAZE, Space, widest};
use crate::world::{MAX_GRAVITY, World};

/// How long a tick may be, in seconds.
pub const TICK_LENGTHS: std::ops::RangeInclusive<f64> = 1e-4..=1.0;

#[derive(Clone, Copy)]
pub(crate) struct Tick<'a> {
    pub rules: &'a Rules,
    pub input: &'a Input,
    pub world: &'a dyn World,
    pub dt: f64,
}

/// A tick's rules, input and world as a state's modifiers, size, stun and layers make them.
pub(crate) struct InForce<'a> {
    asked: Tick<'a>,
    variant: Option<Arc<Rules>>,
    input: Input,
    world: Ignoring<'a>,
}

impl InForce<'_> {
    pub(crate) fn tick(&self) -> Tick<'_> {
        let rules = self.variant.as_deref().unwrap_or(self.asked.rules);
        Tick { rules, input: &self.input, world: &self.world, dt: self.asked.dt }
    }
}

impl<'a> Tick<'a> {
    /// Checks all that comes in, and gives the gravity.
    #[inline(always)]
    pub(crate) fn validate(&self, state: &State) -> Result<DVec3, Error> {
        self.check(state)?;
        self.checked_gravity(self.pull_at(state))
    }

    /// The same, with the gravity left in the cache.
    #[inline(always)]
    fn prepare(&self, state: &State, cache: &mut Cache) -> Result<(), Error> {
        self.check(state)?;
        let pull = self.pull_at(state);
        let is_known = self.rules.limits.plane.is_none() && cache.memo.has_gravity(&pull);
        if is_known { Ok(()) } else { self.take_gravity(pull, cache) }
    }

    #[inline(never)]
    fn take_gravity(&self, pull: DVec3, cache: &mut Cache) -> Result<(), Error> {
        self.checked_gravity(pull).map(|gravity| cache.memo.set_gravity(gravity))
    }

    #[inline(always)]
    fn check(&self, state: &State) -> Result<(), Error> {
        check("dt", self.dt, *TICK_LENGTHS.start(), *TICK_LENGTHS.end())?;
        self.input.validate()?;
        // Only a starting place is taken unchecked. All else that changes a state checks what it leaves.
        if state.placed { state.validate() } else { Ok(()) }
    }

    #[inline]
    fn checked_gravity(&self, pull: DVec3) -> Result<DVec3, Error> {
        let gravity = self.rules.limits.gravity_in_plane(pull);
        check_vector("gravity", gravity, MAX_GRAVITY).map(|()| gravity)
    }

    /// The gravity, before the body's plane has had its say.
    #[inline(always)]
    fn pull_at(&self, state: &State) -> DVec3 {
        // At the centre of the round bottom, which stays put when up changes.
        let radius =
            if state.size.radius > 0.0 { state.size.radius } else { self.rules.size.radius };
        let lift = if state.placed { 0.0 } else { radius };
        self.input.gravity.unwrap_or_else(
            #[inline(always)]
            || self.world.gravity(state.position + state.up * lift),
        )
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
            && neighbours.carried == DVec3::ZERO;
        if cache.is_resting {
            if alone && cache.rest.as_ref().is_some_and(|rest| rest.goes_on(self, state)) {
                return Ok(());
            }
            cache.is_resting = false;
        }
        // A crowd has seen to that.
        if neighbours.ropes.is_none() {
            cache.near.fetch_lists();
            cache.report.fetch();
        }
        if self.rules.is_plain_for(state) {
            return self.play(self, state, cache, neighbours, alone);
        }
        // A stun must not hide a bad input.
        self.input.validate()?;
        let force = self.in_force(state, cache);
        force.tick().play(self, state, cache, neighbours, alone)
    }

    #[inline(never)]
    pub(crate) fn in_force(&self, state: &State, cache: &mut Cache) -> InForce<'a> {
        InForce {
            asked: *self,
            variant: self.rules.in_force(state, &mut cache.variant),
            input: self.rules.input_for(state, self.input),
            world: Ignoring::new(self.world, state),
        }
    }

    /// `asked` is this tick as the game asked for it, before any modifier.
    #[inline(never)]
    fn play(
        &self,
        asked: &Tick<'_>,
        state: &mut State,
        cache: &mut Cache,
        neighbours: &Neighbours<'_>,
        alone: bool,
    ) -> Result<(), Error> {
        widest!(cache.near.level, _simd => self.play_in_line(asked, state, cache, neighbours, alone))
    }

    #[inline(always)]
    fn play_in_line(
        &self,
        asked: &Tick<'_>,
        state: &mut State,
        cache: &mut Cache,
        neighbours: &Neighbours<'_>,
        alone: bool,
    ) -> Result<(), Error> {
        self.prepare(state, cache)?;
        let brief = Brief::of(state);
        let mut busy = None;
        let mut extras = None;
        let (saved, gathers) =
            (Saved::of(state, &brief, &mut busy, &mut extras), cache.near.gathers);
        let claim = neighbours.ropes.and_then(|_| state.claim());
        let mut motor = self.motor(state, &brief, cache);
        (motor.ropes, motor.others) =
            (neighbours.ropes.unwrap_or(Ropes::Held(&[])), neighbours.met);
        self.advance(
            &mut motor,
            (!alone || neighbours.lift > 0.0).then_some(neighbours),
            asked.input.buttons,
            &brief,
        );
        let strayed = motor.space.strayed.get();
        if let Err(error) = fault_of(&motor).and_then(
            #[inline(always)]
            |()| state.validate_motion(),
        ) {
            saved.put(state);
            cache.report.restart(state.position);
            return Err(error);
        }
        if state.position.x == brief.position.x && saved.is(state) {
            let is_still = alone
                && !strayed
                && cache.near.gathers == gathers
                && !state.waiting
                && cache.report.impulses.is_empty()
                && cache.report.handling.is_empty();
            cache.is_resting = is_still
                && Rest::begin(
                    &mut cache.rest,
                    asked,
                    state,
                    cache.memo.gravity,
                    cache.near.region,
                );
        } else if neighbours.ropes.is_some()
            && state.claim().is_some_and(|body| claim != Some(body))
        {
            let mut before = *state;
            saved.put(&mut before);
            cache.before_claim.set(&before);
            cache.has_claimed = true;
        }
        Ok(())
    }

    pub(crate) fn probe<T>(
        &self,
        state: &State,
        cache: &mut Cache,
        probe: impl FnOnce(&mut Motor<'_>) -> T,
    ) -> Result<T, Error> {
        self.prepare(state, cache)?;
        let (force, before) = (self.in_force(state, cache), Brief::copied(state));
        let (mut copy, report, tick) = (*state, std::mem::take(&mut cache.report), force.tick());
        let mut motor = tick.motor(&mut copy, &before, cache);
        tick.prepare_probe(&mut motor);
        let answer = probe(&mut motor);
        let outcome = fault_of(&motor);
        cache.report = report;
        outcome.map(|()| answer)
    }

    /// Shows a body at a place and a velocity that another machine has worked out.
    pub(crate) fn mirror(
        &self,
        state: &mut State,
        cache: &mut Cache,
        position: DVec3,
        velocity: DVec3,
    ) -> Result<(), Error> {
        let mut next = State {
            up: state.up,
            facing: state.facing,
            heading: state.facing,
            ..State::new(position)
        };
        next.launch(velocity)?;
        self.prepare(&next, cache)?;
        let before = Brief::copied(&next);
        let mut motor = self.motor(&mut next, &before, cache);
        self.find_mirrored_ground(&mut motor, state.is_grounded());
        fault_of(&motor)?;
        *state = State { position, placed: false, teleports: state.teleports, ..next };
        Ok(())
    }

    #[inline(always)]
    fn motor<'m>(
        &'m self,
        state: &'m mut State,
        before: &'m Brief,
        cache: &'m mut Cache,
    ) -> Motor<'m> {
        cache.report.restart(state.position);
        state.drift = DVec3::ZERO;
        state.size = self.rules.size;
        let blocking = if state.dropping { Filter::TwoWay } else { Filter::Blocking };
        Motor {
            space: Space::new(self.world, &mut cache.near, state.up, blocking),
            pressed: self.input.buttons.not_in(state.held),
            before,
            last_ramp: 0.0,
            is_stunned: state.extras.is_some() && is_stunned(state),
            is_confined: self.rules.limits.plane.is_some(),
            has_wriggled: false,
            is_vetting: Default::default(),
            failure: None,
            state,
            rules: self.rules,
            caller: Default::default(),
            misuse: Default::default(),
            tuning: &self.rules.tuning,
            limits: &self.rules.limits,
            input: self.input,
            report: &mut cache.report,
            bodies: &mut cache.bodies,
            dt: self.dt,
            gravity: cache.memo.strength,
            memo: &mut cache.memo,
            graze: GRAZE,
            others: &[],
            pace: 1.0,
            ropes: Ropes::Held(&[]),
        }
    }
}

/// Out of line, or every tick would read a part of the state that few have.
#[cold]
fn is_stunned(state: &State) -> bool {
    state.is_stunned()
}

/// What the world, a move or a rule did wrong.
#[inline(always)]
fn fault_of(motor: &Motor<'_>) -> Result<(), Error> {
    let is_sound =
        motor.space.near.fault().is_none() & motor.misuse.get().is_none() & motor.failure.is_none();
    if is_sound { Ok(()) } else { first_fault(motor) }
}

#[cold]
fn first_fault(motor: &Motor<'_>) -> Result<(), Error> {
    match (motor.space.near.fault(), motor.misuse.get()) {
        (Some(fault), _) => Err(fault.clone()),
        (None, Some((id, kind))) => Err(Error::Undeclared(id, kind)),
        (None, None) => motor.failure.as_deref().cloned().map_or(Ok(()), Err),
    }
}
