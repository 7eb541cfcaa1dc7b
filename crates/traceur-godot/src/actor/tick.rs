//! A character's part in a tick.

use godot::prelude::*;
use traceur::{BodyId, Characters, Event, World};

use super::Actor;
use super::input::Stick;
use super::outcome::{Outcome, signal};
use super::watch::WATCHED;
use crate::convert::accept;
use crate::scene::Scene;

/// A contact whose normal rises by more than this (the sine of 17°) is under the body.
const UNDERFOOT: f64 = 0.3;

impl Actor {
    /// Brings the character up to date with its node, without starting a tick.
    pub fn catch_up(&mut self) {
        self.follow_makeup(true);
        self.follow_node();
        self.set_input(self.held_stick());
    }

    /// Sets the input for a tick.
    pub fn prepare(&mut self, stick: Stick, scene: &mut Scene, frame: u64, dt: f64) {
        self.ticked_on = Some(frame);
        let was_held = std::mem::replace(&mut self.controls.given, stick.buttons());
        self.age += 1;
        self.core.input.buttons = stick.buttons();
        self.start_watch(was_held);
        self.follow_makeup(self.watch.looks_round || self.watch.is_asked);
        self.follow_node();
        self.set_input(stick);
        if self.watch.looks_round {
            self.disable_other_shapes();
        }
        let state = &self.core.state;
        // A teleport ends the wait.
        self.waits &=
            self.previous.as_ref().is_some_and(|before| before.position() == state.position());
        match &mut self.previous {
            Some(previous) => previous.copy_from(state),
            none => *none = Some(*state),
        }
        self.feel_gravity(scene, dt);
        let kept = self.keep_written_velocity();
        accept(&self.node, kept);
    }

    /// In place of a tick, while its physics processing is off. No press waits for that to end.
    pub fn hold_still(&mut self) {
        self.controls.latch.forget_taps();
    }

    /// Hands the character to the host.
    pub fn lend(&mut self, host: &mut Characters) {
        let id = self.core.id;
        let lent = host.lend(&mut self.core).and_then(|()| host.set_waiting(id, self.waits));
        self.is_lent = accept(&self.node, lent).is_some();
    }

    pub fn take_back(&mut self, host: &mut Characters) {
        host.take_back(&mut self.core);
        self.is_lent = false;
    }

    /// Says what the tick means for the node.
    pub fn finish_tick(
        &mut self,
        scene: &mut Scene,
        node_of: &dyn Fn(&Scene, BodyId) -> Option<Gd<Node3D>>,
    ) -> Outcome {
        self.waits =
            self.waits && scene.host().characters.waiting().any(|(id, _)| id == self.core.id);
        (self.controls.root_motion, self.watch.is_asked) = (None, false);
        let fault = self.core.fault().map(|fault| format!("it is held still, since {fault}"));
        self.tick_errors.accept(&self.node, fault.map_or(Ok(()), Err));
        let (report, up) = (self.core.report(), self.core.state.up());
        let is_dynamic = |body| scene.world().body(body).is_some_and(|body| body.mass.is_some());
        let is_over_dynamic = scene.has_movers()
            && report
                .contacts()
                .iter()
                .any(|it| !it.is_character && it.normal.dot(up) > UNDERFOOT && is_dynamic(it.body));
        let signals = report
            .events()
            .iter()
            .filter_map(|&event| signal(event, &|id| node_of(scene, id)))
            .collect();
        self.fit_hitbox(is_over_dynamic);
        Outcome {
            transform: Some(self.transform()),
            jumped: std::mem::take(&mut self.jumped),
            signals,
        }
    }

    /// In place of a tick: shows what another machine has said of it.
    pub fn mirror(&mut self, scene: &mut Scene, frame: u64, dt: f64) -> Outcome {
        let (stick, mode) =
            (self.take_stick(), self.previous.as_ref().map(|_| self.core.state.mode()));
        let shown = self.core.state;
        self.prepare(stick, scene, frame, dt);
        self.previous = Some(shown);
        self.watch.is_asked = false;
        let mirrored = self.puppet.tick(&mut self.core, scene.world(), dt);
        self.tick_errors.accept(&self.node, mirrored);
        let is_dynamic = self
            .core
            .state
            .base()
            .and_then(|it| scene.world().body(it))
            .is_some_and(|it| it.mass.is_some());
        self.fit_hitbox(is_dynamic);
        let now = self.core.state.mode();
        let changed = mode
            .filter(|&mode| mode != now)
            .and_then(|from| signal(Event::mode_changed(from, now), &|_| None));
        let leap = self.core.state.position().distance(shown.position());
        let jumped = std::mem::take(&mut self.jumped) || leap > WATCHED;
        Outcome {
            transform: self.puppet.has_states().then(|| self.transform()),
            jumped,
            signals: Vec::from_iter(changed),
        }
    }
}
