//! A character node's part in a tick.

use godot::classes::Engine;
use godot::prelude::*;
use traceur::glam::DVec3;
use traceur::{Aabb, Controller, State};

use super::{Outcome, TraceurCharacter};
use crate::convert::{accept, frame, narrow, wide};
use crate::stage::Stage;

/// Changes to the scene are seen at once this far round a character, in metres: further than a
/// vault lands.
const WATCHED: f64 = 2.5;

/// A node that is set down within this many metres of its character has only been turned.
const SAME_PLACE: f32 = 1e-4;

/// Godot works out a body's gravity during its step, so a new one has none for this many ticks.
const WEIGHTLESS_TICKS: u64 = 2;

/// All that a controller is made from.
#[derive(PartialEq)]
pub struct Rules {
    tuning: Option<(InstanceId, u64)>,
    layer: u32,
    mask: u32,
}

impl TraceurCharacter {
    pub(super) fn enter(&mut self) {
        // The character places the node itself, and wants no tick's delay.
        self.base_mut().set_sync_to_physics(false);
        self.follow_tuning();
        if Engine::singleton().is_editor_hint() {
            // The capsule follows the dials as they are edited.
            return self.base_mut().set_process_internal(true);
        }
        (self.placed, self.age) = (None, 0);
        self.stage = Stage::of(&self.to_gd().upcast::<Node3D>());
        if let Some(stage) = &self.stage {
            self.core.id = stage.borrow_mut().join(self.to_gd());
        }
    }

    pub(super) fn exit(&mut self) {
        if let Some(stage) = self.stage.take() {
            stage.borrow_mut().leave(self.core.id);
        }
    }

    /// Makes a new controller if the dials or the node's layers have changed.
    pub(super) fn follow_tuning(&mut self) {
        if !self.base().is_inside_tree() {
            return;
        }
        let resource = self.tuning.as_ref();
        let (layer, mask) = (self.base().get_collision_layer(), self.base().get_collision_mask());
        let tuning = resource.map(|tuning| (tuning.instance_id_unchecked(), tuning.bind().edits));
        let rules = Some(Rules { tuning, layer, mask });
        if rules == self.rules {
            return;
        }
        self.rules = rules;
        let mut dials = resource.map(|tuning| tuning.bind().dials).unwrap_or_default();
        if accept(&self.base(), dials.validate()).is_none() {
            // The sizes contradict each other, so the body keeps those that it has.
            dials.body = self.core.controller.tuning().body;
        }
        (dials.body.collides_with, dials.crowd.layers) = (mask, layer);
        dials.crowd.blocked_by &= mask;
        dials.crowd.pushed_by &= mask;
        let controller = accept(&self.base(), Controller::new(dials));
        if let Some(controller) = controller {
            self.core.controller = controller;
            self.fit_hitbox();
        }
    }

    /// Follows the node, if the game has moved or turned it.
    pub(super) fn follow_node(&mut self) {
        let transform = self.base().get_transform();
        if self.placed == Some(transform) || !self.base().is_inside_tree() {
            return;
        }
        let before = self.placed.replace(transform);
        let Transform3D { basis, origin } = self.base().get_global_transform();
        let moved = before.is_none_or(|before| before.origin != transform.origin)
            && (origin.distance_to(narrow(self.core.state.position())) > SAME_PLACE
                || !origin.is_finite());
        if moved {
            let placed = self.put(wide(origin));
            accept(&self.base(), placed);
        }
        if before.is_none_or(|before| before.basis != transform.basis) {
            let faced = self.core.state.face(-wide(basis.col_c()));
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
        (self.core.input.movement, self.core.input.look) = (wide(self.movement), wide(self.look));
    }

    /// Sets the input for a tick, and gives the bounds within which the scene must be up to date.
    pub fn prepare(&mut self, dt: f64) -> Aabb {
        self.catch_up();
        self.core.input.buttons = self.latch.next_tick();
        let (state, body) = (self.core.state, self.core.controller.tuning().body);
        self.previous = Some(state);
        let (feet, ahead) = (state.position(), state.velocity() * dt);
        Aabb::around([feet, feet + ahead, feet + state.up() * body.height])
            .grown(body.radius + WATCHED)
    }

    /// `usual` is the gravity outside any area.
    pub fn feel_gravity(&mut self, usual: DVec3) {
        self.age += 1;
        let felt =
            if self.age > WEIGHTLESS_TICKS { wide(self.base().get_gravity()) } else { usual };
        let (node, mut input) = (self.to_gd(), self.core.input);
        input.gravity = Some(felt * self.gravity_scale);
        if self.gravity_alarm.accept(&node, input.validate()).is_some() {
            self.core.input = input;
        }
        self.core.input.gravity.get_or_insert_default();
    }

    /// Says what the tick means for the node.
    pub fn conclude(&mut self, stage: &Stage) -> Outcome {
        self.core.input.root_motion = None;
        self.fit_hitbox();
        let events = self.core.report().events().iter();
        let signals = events.filter_map(|&event| super::outcome::signal(event, stage)).collect();
        Outcome { transform: self.transform(), jumped: std::mem::take(&mut self.jumped), signals }
    }

    /// Where the node belongs.
    pub(super) fn transform(&self) -> Transform3D {
        let state = &self.core.state;
        let own = || -wide(self.base().get_global_basis().col_c());
        frame(state.position(), state.up(), if self.turns { state.facing() } else { own() })
    }

    fn fit_hitbox(&mut self) {
        let body = self.core.controller.tuning().body;
        let height = Some(self.core.state.height()).filter(|&height| height > 0.0);
        let size = [body.radius, height.unwrap_or(body.height)];
        if self.hitbox.size != size {
            self.hitbox.fit(self.to_gd().upcast(), size);
        }
    }
}
