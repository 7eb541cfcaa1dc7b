//! One tick, from the checks on what comes in to the last event.

use glam::DVec3;

use crate::controller::Rules;
use crate::cruise::cruise;
use crate::error::{Error, check, check_vector};
use crate::math::{NO_LENGTH, direction, flatten};
use crate::motor::Ropes;
use crate::moves::{act, expire_jump, note_jump};
use crate::rest::Rest;
use crate::sweep::{Filter, GRAZE};
use crate::world::MAX_GRAVITY;
use crate::{
    Aabb, BodyId, Button, Cache, Capsule, Event, Input, Motor, Reason, SKIN, Space, State, World,
};

/// A body placed up to this far above a floor, in metres, stands on it.
const PLACED_ON_FLOOR: f64 = 4.0 * SKIN;

/// The gather reaches ahead by this many seconds of travel, but no further than `MAX_LEAD` metres.
const LEAD_TIME: f64 = 0.15;
const MAX_LEAD: f64 = 0.6;

/// In seconds.
const TICK_LENGTHS: std::ops::RangeInclusive<f64> = 1e-4..=1.0;

/// What one character has to do about another.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Meeting {
    pub obstacle: Option<Capsule>,
    pub shove: DVec3,
    /// The velocity of the other one's legs.
    pub velocity: DVec3,
}

/// The other characters that one has to reckon with during a tick.
pub(crate) struct Neighbours<'a> {
    pub met: &'a [(BodyId, Meeting)],
    /// How far they shove it.
    pub shove: DVec3,
    /// How far the one that it stands on is carried.
    pub carried: DVec3,
    pub ropes: Ropes<'a>,
}

impl Neighbours<'_> {
    pub(crate) const NONE: Self =
        Self { met: &[], shove: DVec3::ZERO, carried: DVec3::ZERO, ropes: Ropes::Held(&[]) };
}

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
        motor.ropes = neighbours.ropes;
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
        self.gather(&mut motor);
        if motor.state.placed
            && motor.overlap_at(motor.state.position, -SKIN).is_none()
            && motor.push_out()
        {
            motor.stand(PLACED_ON_FLOOR);
        }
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
            state,
            tuning: &self.rules.tuning,
            limits: &self.rules.limits,
            input: self.input,
            report: &mut cache.report,
            bodies: &mut cache.bodies,
            dt: self.dt,
            gravity: if strength > NO_LENGTH { strength } else { 0.0 },
            graze: GRAZE,
            effort: DVec3::ZERO,
            wading: 1.0,
            ropes: Ropes::Held(&[]),
        };
        if motor.state.placed {
            motor.take_shape(gravity);
        }
        motor
    }

    /// The body, and the ground that it may step down to.
    #[inline]
    fn surroundings(&self, motor: &Motor<'_>) -> Aabb {
        let below = self.rules.limits.below;
        motor
            .body_at(motor.state.position)
            .bounds()
            .swept(motor.state.up * -below)
            .grown(2.0 * SKIN)
    }

    #[inline]
    fn gather(&self, motor: &mut Motor<'_>) {
        let lead = (motor.state.velocity * LEAD_TIME)
            .clamp(DVec3::splat(-MAX_LEAD), DVec3::splat(MAX_LEAD));
        let focus = self.surroundings(motor);
        motor.space.near.begin(self.world, self.rules.tuning.body.collides_with, focus, lead);
    }

    #[inline]
    fn advance(&self, motor: &mut Motor<'_>, gravity: DVec3, neighbours: &Neighbours<'_>) {
        motor.state.held = self.input.buttons;
        self.gather(motor);
        if self.waits(motor) {
            return;
        }
        if !neighbours.met.is_empty() {
            motor.space.near.set_characters(
                neighbours.met.iter().filter_map(|(id, meeting)| Some((*id, meeting.obstacle?))),
            );
        }
        let (start, before) = (motor.state.position, motor.body_at(motor.state.position));
        motor.state.fade_offset(motor.tuning, self.dt);
        take_game_actions(motor);
        let placed = std::mem::take(&mut motor.state.placed);
        let free = if placed {
            arrive(motor)
        } else {
            motor.ride();
            if neighbours.carried != DVec3::ZERO {
                motor.be_carried(neighbours.carried);
            }
            motor.yield_to_movers(start);
            motor.watch_drop();
            motor.turn_up_to(direction(-gravity).unwrap_or(motor.state.up));
            motor.push_out()
        };
        note_jump(motor);
        if free {
            if neighbours.shove != DVec3::ZERO {
                motor.be_shoved(neighbours.shove);
            }
            let velocity = motor.state.velocity;
            act(motor, &self.rules.moves);
            for (id, meeting) in neighbours.met {
                motor.keep_pace(*id, meeting.velocity, velocity);
            }
        }
        expire_jump(motor);
        motor.state.cooldowns.tick(self.dt);
        motor.state.disabled.tick(self.dt);
        motor.sense(before);
        let to = motor.state.mode();
        if let Some(from) = motor.state.reported_mode.replace(to).filter(|&from| from != to) {
            motor.emit(Event::ModeChanged { from, to });
        }
    }

    /// Whether the level is not loaded where the tick could take the body.
    #[inline]
    fn waits(&self, motor: &mut Motor<'_>) -> bool {
        let travel = (motor.state.velocity + motor.state.carry) * self.dt
            + self.input.root_motion.unwrap_or(DVec3::ZERO);
        let waits = !self.world.is_loaded(&self.surroundings(motor).swept(travel));
        if waits && !motor.state.waiting {
            motor.emit(Event::Waiting);
        }
        if waits && motor.pressed(Button::Jump) {
            motor.emit(Event::InputDropped { button: Button::Jump, reason: Reason::NotLoaded });
        }
        motor.state.waiting = waits;
        waits
    }
}

#[inline]
fn take_game_actions(motor: &mut Motor<'_>) {
    if std::mem::take(&mut motor.state.teleported) {
        motor.emit(Event::Teleported);
        motor.interrupt(Reason::Teleported);
    }
    if std::mem::take(&mut motor.state.knocked) {
        motor.emit(Event::Knocked);
        // The game has set the whole velocity, so the platform dials have no say.
        let carry = motor.state.carry;
        motor.interrupt(Reason::Knocked);
        motor.lift_off();
        motor.state.velocity += carry - motor.state.carry;
        motor.state.jump.cuttable = false;
    }
}

/// Frees a body that has just been placed, and stands it on the floor if it is on one.
#[cold]
fn arrive(motor: &mut Motor<'_>) -> bool {
    let (start, velocity) = (motor.state.position, motor.state.velocity);
    // The place was chosen in the world as it stood before this tick moved it.
    let floor = motor.floor_before_the_tick(PLACED_ON_FLOOR).filter(|_| !motor.is_lifting_off());
    if let Some(floor) = floor {
        motor.state.base = Some(floor);
        motor.ride();
    }
    let lifting_off = motor.is_lifting_off();
    if let Some(floor) = motor.rise_out_of_floor(floor).filter(|_| !lifting_off) {
        motor.set_ground(&floor, floor.normal, 0.0);
    }
    motor.yield_to_movers(start);
    let free = motor.push_out();
    let carry = motor.state.carry;
    if free && !motor.is_lifting_off() && motor.stand(PLACED_ON_FLOOR) {
        // Placed on a platform or a conveyor, it is at rest on that.
        motor.state.velocity = motor.along_ground(flatten(velocity, motor.state.up));
        motor.state.carry = carry;
    } else if motor.state.ground.is_none() {
        motor.let_go();
    }
    motor.state.visual_offset = 0.0;
    free
}
