//! Ticks that a game asks for, as often in a frame as it likes.

use godot::classes::Engine;
use godot::prelude::*;
use traceur::{Error, State};

use super::Stage;
use super::clock::TICKS;
use super::play::refresh;
use crate::actor::input::Stick;
use crate::actor::watch::WATCHED;
use crate::actor::{SharedActor, TickMode};

/// Whether a tick is played for the first time, or again after a rollback.
#[derive(Clone, Copy, PartialEq)]
pub enum Run {
    First,
    Again,
}

impl Stage {
    pub fn tick_by_hand(
        &self,
        shared: &SharedActor,
        stick: Option<Stick>,
        run: Run,
        dt: f64,
    ) -> Result<(), String> {
        Error::check("delta", dt, TICKS[0], TICKS[1]).map_err(|error| error.to_string())?;
        let (mut scene, frame) = (self.scene_mut()?, Engine::singleton().get_physics_frames());
        let mut actor = shared.borrow_mut();
        if actor.tick_mode != TickMode::ByHand {
            return Err("its `tick_mode` must be `TICK_BY_HAND`".into());
        }
        scene.catch_up();
        if self.located_on.replace(Some(frame)) != Some(frame) {
            scene.locate_movers();
        }
        let stick = stick.unwrap_or_else(|| actor.take_stick());
        actor.prepare(stick, &mut scene, frame, dt);
        let (is_on_time, around) =
            (actor.last_frame.replace(frame) != Some(frame), actor.surroundings(WATCHED, dt));
        scene.follow_near(around, &mut actor.tracks, is_on_time, dt);
        drop(actor);

        let cast = std::slice::from_ref(shared);
        let watched = self.look(&mut scene, cast, dt);
        let outcome = self.play(&mut scene, cast, &watched, run == Run::First, dt).pop().flatten();
        drop(scene);
        if let Some(outcome) = outcome {
            outcome.place(shared);
            if run == Run::First {
                outcome.emit_signals(shared, &StringName::from("ticked"), dt);
            }
        }
        Ok(())
    }

    /// Gives a character a saved state, and takes the bodies round it to have been put back too.
    pub fn restore(&self, shared: &SharedActor, state: State) -> Result<(), String> {
        let (mut scene, mut actor) = (self.scene_mut()?, shared.borrow_mut());
        actor.check_move(&state)?;
        scene.catch_up();
        actor.restore(state);
        if actor.tick_mode == TickMode::ByHand {
            actor.tracks.clear();
            actor.last_frame = Some(Engine::singleton().get_physics_frames());
            scene.locate_movers();
            scene.follow_near(actor.surroundings(WATCHED, 0.0), &mut actor.tracks, false, TICKS[0]);
        } else {
            state.base().into_iter().chain(state.rope()).for_each(|held| scene.settle(held));
        }
        refresh(&mut actor, &mut scene);
        Ok(())
    }
}
