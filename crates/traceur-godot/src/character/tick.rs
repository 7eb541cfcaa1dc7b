//! A character node's part in a tick.

use godot::prelude::*;
use traceur::glam::DVec3;
use traceur::{Aabb, Characters, State};

use super::node::TraceurCharacter;
use super::outcome::{Outcome, signal};
use crate::convert::{accept, frame, to_godot, to_traceur};
use crate::stage::Stage;

/// Changes to the scene are seen at once this far round a character, in metres: further than a
/// vault lands.
const WATCHED: f64 = 2.5;

/// A node that is set down within this many metres of its character has only been turned.
const SAME_PLACE: f32 = 1e-4;

/// Godot works out a body's gravity during its step, so a new one has none for this many ticks.
const WEIGHTLESS_TICKS: u64 = 2;

impl TraceurCharacter {
    /// Follows the node, if the game has moved or turned it.
    pub fn follow_node(&mut self) {
        let transform = self.base().get_transform();
        if self.placed == Some(transform) || !self.base().is_inside_tree() {
            return;
        }
        let before = self.placed.replace(transform);
        let Transform3D { basis, origin } = self.base().get_global_transform();
        let moved = before.is_none_or(|before| before.origin != transform.origin)
            && (origin.distance_to(to_godot(self.core.state.position())) > SAME_PLACE
                || !origin.is_finite());
        if moved {
            let placed = self.put(to_traceur(origin));
            accept(&self.base(), placed);
        }
        if before.is_none_or(|before| before.basis != transform.basis) {
            let faced = self.core.state.face(-to_traceur(basis.col_c()));
            accept(&self.base(), faced);
        }
    }

    /// Teleports the character. Before its first tick, that only says where it starts.
    pub(super) fn put(&mut self, position: DVec3) -> Result<(), traceur::Error> {
        let mut state = self.core.state;
        state.teleport(position)?;
        if self.previous.is_none() {
            state = State::new(position);
            state.face(self.core.state.facing())?;
        }
        (self.core.state, self.jumped) = (state, true);
        Ok(())
    }

    /// Brings the character up to date with its node, without starting a tick.
    pub(super) fn catch_up(&mut self) {
        self.follow_tuning();
        self.follow_node();
        (self.core.input.movement, self.core.input.look) =
            (to_traceur(self.movement), to_traceur(self.look));
    }

    /// Sets the input for a tick, and gives the bounds within which the scene must be up to date.
    pub fn prepare(&mut self, dt: f64) -> Aabb {
        self.catch_up();
        self.core.input.buttons = self.latch.next_tick();
        let (state, body) = (self.core.state, self.core.body());
        // A teleport ends the wait.
        self.waits &= self.previous.is_some_and(|before| before.position() == state.position());
        self.previous = Some(state);
        let (feet, ahead) = (state.position(), state.velocity() * dt);
        Aabb::around([feet, feet + ahead, feet + state.up() * body.height])
            .grown(body.radius + WATCHED)
    }

    /// Hands the character to the host for a tick. `gravity` is that outside any area.
    pub fn lend(&mut self, host: &mut Characters, gravity: DVec3) {
        self.read_gravity(gravity);
        let lent = host.lend(&mut self.core).and(host.set_waiting(self.core.id, self.waits));
        accept(&self.base(), lent);
    }

    pub fn take_back(&mut self, host: &mut Characters) {
        host.take_back(&mut self.core);
        self.waits = self.waits && host.waiting().any(|(id, _)| id == self.core.id);
        let fault = self.core.fault().map(|fault| format!("it is held still, since {fault}"));
        let node = self.to_gd();
        self.tick_errors.accept(&node, fault.map_or(Ok(()), Err));
    }

    /// Follows the host's shift of the origin. Its node must be placed next.
    pub fn shift_origin(&mut self, by: DVec3) {
        // A state that is out of range is reported by its tick.
        for state in self.previous.iter_mut().chain([&mut self.core.state]) {
            state.shift_origin(by).ok();
        }
    }

    fn read_gravity(&mut self, usual: DVec3) {
        self.age += 1;
        let felt =
            if self.age > WEIGHTLESS_TICKS { to_traceur(self.base().get_gravity()) } else { usual };
        let (node, mut input) = (self.to_gd(), self.core.input);
        input.gravity = Some(felt * self.gravity_scale);
        if self.gravity_errors.accept(&node, input.validate()).is_some() {
            self.core.input = input;
        }
        self.core.input.gravity.get_or_insert_default();
    }

    /// Says what the tick means for the node.
    pub fn finish_tick(&mut self, stage: &Stage) -> Outcome {
        self.core.input.root_motion = None;
        self.fit_hitbox();
        let events = self.core.report().events().iter();
        let signals = events.filter_map(|&event| signal(event, stage)).collect();
        Outcome { transform: self.transform(), jumped: std::mem::take(&mut self.jumped), signals }
    }

    /// Where the node belongs.
    pub(super) fn transform(&self) -> Transform3D {
        let state = &self.core.state;
        let own = || -to_traceur(self.base().get_global_basis().col_c());
        frame(state.position(), state.up(), if self.turns { state.facing() } else { own() })
    }
}
