//! The character node, and how it enters and leaves the tree.

mod actions;
mod by_hand;
mod effects;
mod members;
pub mod node;
mod probes;
mod readings;
mod warnings;

use std::cell::RefMut;
use std::fmt::Display;

use godot::classes::Engine;
use godot::global::Error as Status;
use godot::prelude::*;

use self::node::TraceurCharacter;
use crate::actor::Actor;
use crate::convert::status;
use crate::stage::{BUSY, Shared, Stage};

#[godot_api(secondary)]
impl TraceurCharacter {
    #[func(rename = _traceur_enter)]
    fn enter(&self) {
        // The character places the node itself, and wants no tick's delay.
        self.to_gd().set_sync_to_physics(false);
        self.actor.borrow_mut().follow_makeup(true);
        if Engine::singleton().is_editor_hint() {
            return;
        }
        let stage = Stage::of(&self.base());
        stage.iter().for_each(|stage| stage.join(&self.actor));
        let mut actor = self.actor.borrow_mut();
        (actor.placed, actor.age, actor.is_staged) = (None, 0, stage.is_some());
        self.stage.replace(stage);
    }

    #[func(rename = _traceur_exit)]
    fn exit(&self) {
        if let Some(stage) = self.stage.take() {
            let mut actor = self.actor.borrow_mut();
            actor.is_staged = false;
            stage.leave(actor.core.id);
        }
    }
}

/// A game may have blocked the signal that it leaves by.
impl Drop for TraceurCharacter {
    fn drop(&mut self) {
        self.exit();
    }
}

impl TraceurCharacter {
    pub fn staged(&self) -> Result<Shared, String> {
        self.stage
            .borrow()
            .clone()
            .ok_or("that can only be done inside the tree of a running game".into())
    }

    /// Its actor, up to date with the node, to be changed.
    fn acting(&self) -> Result<RefMut<'_, Actor>, String> {
        let mut actor = self.actor.borrow_mut();
        actor.follow_node();
        if actor.is_lent { Err(BUSY.into()) } else { Ok(actor) }
    }

    fn act<E: Display>(&self, action: impl FnOnce(&mut Actor) -> Result<(), E>) -> Status {
        let done = self
            .acting()
            .and_then(|mut actor| action(&mut actor).map_err(|fault| fault.to_string()));
        status(&self.base(), done)
    }
}
