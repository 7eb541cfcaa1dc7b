//! What a move can read and do, besides walking and flying.

use std::fmt;

use glam::DVec3;
use traceur_names::{BodyId, Button, Event, MoveId, Refusal};

use super::{Limits, Motor};
use crate::input::Input;
use crate::math::{flatten, heading};
use crate::report::Contact;
use crate::state::State;
use crate::sweep::{Hit, SKIN, Space};
use crate::tuning::BasicTuning;

impl<'a> Motor<'a> {
    /// The character, as far as the tick has got.
    #[inline]
    pub fn state(&self) -> &State {
        self.state
    }

    /// The body's lowest point.
    #[inline]
    pub fn position(&self) -> DVec3 {
        self.state.position
    }

    /// The velocity relative to what the character rides, as [`Self::set_velocity`] sets it.
    #[inline]
    pub fn velocity(&self) -> DVec3 {
        self.state.velocity
    }

    /// The velocity of what it rides, or what it has kept of that in the air.
    #[inline]
    pub fn carry(&self) -> DVec3 {
        self.state.carry
    }

    /// Sets that, for a move whose frame is not a body that it [holds](Self::hold).
    pub fn set_carry(&mut self, carry: DVec3) {
        self.state.carry = carry;
    }

    /// The unit direction of the body's axis.
    #[inline]
    pub fn up(&self) -> DVec3 {
        self.state.up
    }

    /// The body's height.
    #[inline]
    pub fn height(&self) -> f64 {
        self.state.height
    }

    /// Whether it stands on the ground.
    #[inline]
    pub fn is_grounded(&self) -> bool {
        self.state.ground.is_some()
    }

    /// The dials that every character has. For a move's, see [`Self::dials`].
    #[inline]
    pub fn tuning(&self) -> &'a BasicTuning {
        self.tuning
    }

    /// What follows from them.
    #[inline]
    pub fn limits(&self) -> &'a Limits {
        self.limits
    }

    /// The share of its speed that the character has on foot in this tick.
    #[inline]
    pub fn pace(&self) -> f64 {
        self.pace
    }

    /// Scales that. A move that has not started can slow a walk so, as shallow water does.
    pub fn scale_pace(&mut self, share: f64) {
        self.pace *= share;
    }

    /// What has happened so far in this tick.
    pub fn events(&self) -> &[Event] {
        &self.report.events
    }

    /// What it has touched so far in this tick.
    #[inline]
    pub fn contacts(&self) -> &[Contact] {
        &self.report.contacts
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
        self.gravity * self.tuning.body.gravity_scale
    }

    /// The world, for a move's own sweeps, rays and overlaps.
    #[inline]
    pub fn space(&mut self) -> &mut Space<'a> {
        &mut self.space
    }

    /// The held direction as seen from above, no longer than 1.
    #[inline(always)]
    pub fn wish(&self) -> DVec3 {
        let level = flatten(self.movement(), self.state.up);
        if level.length_squared() <= 1.0 { level } else { shortened(level) }
    }

    /// The unit direction held, or else the one that it is turning to face.
    pub fn forward(&self) -> DVec3 {
        heading(self.movement(), self.state.up).unwrap_or(self.state.heading)
    }

    /// A hold may face out of the body's plane, and then goes by the whole of the stick.
    #[inline(always)]
    fn movement(&self) -> DVec3 {
        let is_cut = self.is_confined && self.state.active.is_none();
        if is_cut { self.in_plane(self.input.movement) } else { self.input.movement }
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

    /// Takes this off the character's own velocity, so that it does not go on at that. It still shows in
    /// [`State::velocity`] until the next tick.
    pub fn shed(&mut self, velocity: DVec3) {
        self.state.velocity -= velocity;
        self.state.drift += self.in_plane(velocity);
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

    /// What the body would meet if it went by `motion` with its lowest point starting at `from`.
    /// Nothing moves.
    pub fn sweep(&mut self, from: DVec3, motion: DVec3) -> Option<Hit> {
        self.cast_body(from, motion, self.space.blocking)
    }

    /// The first surface on the way from `from` to `from + motion`.
    pub fn ray(&mut self, from: DVec3, motion: DVec3) -> Option<Hit> {
        self.space.ray(from, motion)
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

    /// Gives way to something that the character holds. Only free ground is taken, and the velocity stays.
    pub fn give_ground(&mut self, by: DVec3) {
        if self.state.ground.is_some() {
            self.walk_pushed(by);
        } else {
            self.slide_along(by, self.space.blocking);
        }
    }

    /// Makes queries that meet the skin of every blocking character near the body's load or seat. Others meet only those near the body.
    pub fn among_neighbours<T>(&mut self, queries: impl FnOnce(&mut Self) -> T) -> T {
        let others = self.others;
        if others.is_empty() {
            return queries(self);
        }
        self.space
            .near
            .set_characters(others.iter().filter_map(|(id, it)| Some((*id, it.body?.grown(SKIN)))));
        let answer = queries(self);
        self.space
            .near
            .set_characters(others.iter().filter_map(|(id, it)| Some((*id, it.obstacle()?))));
        answer
    }

    /// Where the body's lowest point was when the tick began.
    pub fn last_position(&self) -> DVec3 {
        self.report.path.first().copied().unwrap_or(self.state.position)
    }

    /// Takes a place on a rope, bar or seat until the move ends. If others of a crowd take its last in the
    /// same tick, this one's tick is played again with no room there.
    pub fn occupy(&mut self, line: BodyId) {
        self.state.rope = self.state.active.and(Some(line));
    }

    /// Adds one to [`State::traversals`], and gives that.
    pub fn count_traversal(&mut self) -> u32 {
        self.state.traversals = self.state.traversals.wrapping_add(1);
        self.state.traversals
    }

    /// Reports that a move was asked for and refused.
    pub fn refuse(&mut self, id: MoveId, refusal: Refusal) {
        self.emit(Event::refused(id, refusal));
    }

    /// Reports an [`Event::Custom`] from a game's own move.
    pub fn signal(&mut self, id: MoveId, code: u32, value: f64) {
        self.emit(Event::custom(id, code, value));
    }

    /// Reports an event.
    #[inline]
    pub fn emit(&mut self, event: Event) {
        self.report.events.push(event);
    }
}

impl fmt::Debug for Motor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Motor").field("state", self.state).finish_non_exhaustive()
    }
}

/// Out of line, or every walk would wait for the root and the division.
#[inline(never)]
fn shortened(wish: DVec3) -> DVec3 {
    wish / wish.length()
}
