//! What a move can read and do, besides walking and flying.

use std::fmt;

use glam::DVec3;

use super::Motor;
use crate::math::{LEFTOVER, flatten, heading};
use crate::state::{Airtime, MEMORY_WORDS};
use crate::{
    Button, Event, Hit, Input, Memory, MoveId, MoveSet, Reason, Refusal, Space, State, Tuning,
};

impl<'a> Motor<'a> {
    /// The character, as far as the tick has got.
    #[inline]
    pub fn state(&self) -> &State {
        self.state
    }

    /// Its dials.
    #[inline]
    pub fn tuning(&self) -> &'a Tuning {
        self.tuning
    }

    /// This tick's input.
    #[inline]
    pub fn input(&self) -> &'a Input {
        self.input
    }

    /// The length of the tick, in seconds.
    #[inline]
    pub fn dt(&self) -> f64 {
        self.dt
    }

    /// The strength of gravity (m/s²). It pulls against the body's up.
    #[inline]
    pub fn gravity(&self) -> f64 {
        self.gravity
    }

    /// The world, for a move's own sweeps, rays and overlaps.
    #[inline]
    pub fn space(&mut self) -> &mut Space<'a> {
        &mut self.space
    }

    /// The held direction as seen from above, no longer than 1.
    #[inline]
    pub fn wish(&self) -> DVec3 {
        flatten(self.input.movement, self.state.up).clamp_length_max(1.0)
    }

    /// The unit direction held, or else the one faced.
    pub fn forward(&self) -> DVec3 {
        heading(self.input.movement, self.state.up).unwrap_or(self.state.facing)
    }

    /// Whether the button went down on this tick.
    #[inline]
    pub fn pressed(&self, button: Button) -> bool {
        self.pressed.contains(button)
    }

    /// Whether the button is down.
    #[inline]
    pub fn holds(&self, button: Button) -> bool {
        self.input.buttons.contains(button)
    }

    /// Whether a jump press, from this tick or buffered, is waiting to be spent.
    #[inline]
    pub fn wants_jump(&self) -> bool {
        self.state.jump.buffer.is_some()
    }

    /// Spends the waiting jump press, and gives whether there was one.
    pub fn spend_jump(&mut self) -> bool {
        self.state.jump.buffer.take().is_some()
    }

    /// Whether a surface with this normal is level enough to stand on.
    #[inline]
    pub fn is_walkable(&self, normal: DVec3) -> bool {
        normal.dot(self.state.up) >= self.limits.cos_slope
    }

    /// Sets the velocity, relative to what the character rides. One on the ground stays there: to
    /// leave it, use [`Self::launch`].
    #[inline]
    pub fn set_velocity(&mut self, velocity: impl Into<DVec3>) {
        self.state.velocity = velocity.into();
    }

    /// Sets that velocity, and leaves the ground if this lifts the character.
    pub fn launch(&mut self, velocity: impl Into<DVec3>) {
        self.set_velocity(velocity);
        self.lift_off();
    }

    pub(crate) fn lift_off(&mut self) {
        if self.is_lifting_off() {
            self.let_go();
            self.state.jump.coyote = None;
        }
    }

    /// Whether the velocity leads up, and away from any ground.
    pub(crate) fn is_lifting_off(&self) -> bool {
        /// Slower than this (m/s), a body is not leaving the ground.
        const RESTING: f64 = 1e-3;
        let (velocity, up) = (self.state.velocity, self.state.up);
        velocity.dot(up) > RESTING
            && velocity.dot(self.state.ground_normal().unwrap_or(up)) > RESTING
    }

    /// Turns the character to face a direction, as seen from above.
    #[inline]
    pub fn face(&mut self, direction: DVec3) {
        self.state.facing = heading(direction, self.state.up).unwrap_or(self.state.facing);
    }

    /// What the body would meet if it went by `motion` with its lowest point starting at `from`.
    /// Nothing moves.
    pub fn sweep(&mut self, from: DVec3, motion: DVec3) -> Option<Hit> {
        self.cast_body(from, motion, self.space.blocking)
    }

    /// Whether the body fits with its lowest point at `feet`.
    pub fn fits(&mut self, feet: DVec3) -> bool {
        self.overlap_at(feet, 0.0).is_none()
    }

    /// Moves the body in a straight line, and stops at the first thing that it meets.
    pub fn travel(&mut self, motion: DVec3) -> Option<Hit> {
        self.advance(motion, self.space.blocking).inspect(|hit| {
            self.touch(hit);
        })
    }

    /// Moves the body, sliding along all that it meets and losing the velocity that goes into it.
    pub fn slide(&mut self, motion: DVec3) {
        self.state.velocity =
            self.slide_along(motion, self.space.blocking).clip(self.state.velocity);
    }

    /// Whether a move may start: it is on, and not cooling down.
    #[inline]
    pub fn available(&self, id: MoveId) -> Result<(), Refusal> {
        if !self.is_on(id) {
            return Err(Reason::Disabled.into());
        }
        self.state
            .cooldowns
            .left(id)
            .map_or(Ok(()), |left| Err(Refusal::new(Reason::Cooldown, f64::from(left), 0.0)))
    }

    #[inline]
    pub(crate) fn is_on(&self, id: MoveId) -> bool {
        (self.tuning.moves.contains(id) || id == MoveId::MANTLE && self.state.topping_out)
            && !self.input.disabled.contains(id)
            && self.state.disabled.left(id).is_none()
    }

    /// Starts a move, in place of any that is under way, if it is [available](Self::available).
    /// Its [`Memory`] is at most 112 bytes.
    pub fn begin<T: Memory>(&mut self, id: MoveId, memory: &T) -> Result<(), Refusal> {
        self.available(id)?;
        let topping_out = self.state.topping_out && id == MoveId::MANTLE;
        self.end();
        self.emit(Event::MoveStarted { id, speed: self.state.velocity().length() });
        (self.state.active, self.state.topping_out) = (Some(id), topping_out);
        self.state.jump.cuttable = false;
        self.state.jump.coyote = None;
        self.remember(memory);
        Ok(())
    }

    /// Ends the move that is under way, and lets go of any body held. If the move has not moved the
    /// body in this tick, the character walks or falls for it.
    pub fn end(&mut self) {
        if let Some(id) = self.state.active.take() {
            self.emit(Event::MoveEnded { id });
        }
        (self.state.elapsed, self.state.rope, self.state.topping_out) = (0.0, None, false);
        self.state.memory = [0; MEMORY_WORDS];
        if self.state.ground.is_none() {
            self.let_go();
        }
    }

    /// Ends the move that is under way with an `interrupted` event.
    pub fn interrupt(&mut self, reason: Reason) {
        if let Some(id) = self.state.active {
            self.emit(Event::Interrupted { id, reason });
            self.end();
        }
    }

    /// How long the move under way had lasted when this tick began, in seconds.
    pub fn elapsed(&self) -> f64 {
        self.state.elapsed
    }

    /// Whether this tick completes that many seconds of the move under way.
    pub fn completes(&self, seconds: f64) -> bool {
        self.state.elapsed + self.dt * (1.0 + LEFTOVER) >= seconds
    }

    /// Gives back the air jumps that have been spent.
    pub fn refresh_air_jumps(&mut self) {
        if std::mem::take(&mut self.state.jump.air_jumps_used) > 0 {
            self.emit(Event::AirJumpsRefreshed);
        }
    }

    /// What has been used up in this airtime.
    pub(crate) fn airtime(&mut self) -> &mut Airtime {
        self.state.airtime.get_or_insert_default()
    }

    /// The memory of the move that is under way.
    pub fn memory<T: Memory>(&self) -> T {
        const { assert!(T::SIZE <= 8 * MEMORY_WORDS, "a move's memory is at most 112 bytes") };
        T::read(&self.state.memory.map(u64::to_le_bytes).as_flattened()[..T::SIZE])
    }

    /// Replaces that memory. It rides in the state, so it is saved and rolled back with it.
    pub fn remember<T: Memory>(&mut self, memory: &T) {
        const { assert!(T::SIZE <= 8 * MEMORY_WORDS, "a move's memory is at most 112 bytes") };
        let mut words = [[0; 8]; MEMORY_WORDS];
        memory.write(&mut words.as_flattened_mut()[..T::SIZE]);
        self.state.memory = words.map(u64::from_le_bytes);
    }

    /// Keeps moves from starting for a time.
    pub fn cool_down(&mut self, moves: impl Into<MoveSet>, seconds: f64) {
        self.state.cooldowns.start(moves.into(), seconds as f32);
    }

    /// Reports that a move was asked for and refused.
    pub fn refuse(&mut self, id: MoveId, refusal: Refusal) {
        self.emit(Event::Refused { id, refusal });
    }

    /// Reports an [`Event::Custom`] from a game's own move.
    pub fn signal(&mut self, id: MoveId, code: u32, value: f64) {
        self.emit(Event::Custom { id, code, value });
    }

    #[inline]
    pub(crate) fn emit(&mut self, event: Event) {
        self.report.events.push(event);
    }
}

impl fmt::Debug for Motor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Motor").field("state", self.state).finish_non_exhaustive()
    }
}
