//! What a game does to a character.

use godot::global::Error as Status;
use godot::prelude::*;
use traceur::{Button, Input, State};

use super::node::TraceurCharacter;
use crate::actor::outcome::Outcome;
use crate::actor::{Actor, TickMode};
use crate::convert::{accept, status, to_godot, to_traceur};
use crate::names::{button_named, moves_named};
use crate::stage::Stage;

/// A button of the game's own has its name once the character has read its moves.
fn button(actor: &mut Actor, name: &StringName) -> Result<Button, String> {
    button_named(name).or_else(|_| {
        actor.follow_makeup(true);
        button_named(name)
    })
}

#[godot_api(secondary)]
impl TraceurCharacter {
    /// Presses a button for one tick: `jump`, `sprint`, `crouch`, `climb`, `grab`, `drop`, `spin`,
    /// `grapple`, `use`, or that of one of the game's own moves.
    #[func]
    fn tap(&self, button: StringName) -> Status {
        self.act(|actor| {
            self::button(actor, &button).map(|button| actor.controls.latch.tap(button))
        })
    }

    /// Says whether a button is down, as the `hold_` properties do.
    #[func]
    fn set_button(&self, button: StringName, down: bool) -> Status {
        self.act(|actor| {
            self::button(actor, &button).map(|button| actor.controls.latch.set(button, down))
        })
    }

    /// Moves it by an animation's displacement, in the world, in place of `movement` on the next
    /// tick. It collides and steps as walking does. What is faster than a run does not coast on.
    #[func]
    fn add_root_motion(&self, displacement: Vector3) -> Status {
        self.act(|actor| {
            let mut input = Input::default();
            input.root_motion =
                Some(actor.controls.root_motion.unwrap_or_default() + to_traceur(displacement));
            input.validate().map(|()| actor.controls.root_motion = input.root_motion)
        })
    }

    /// Puts its feet at a place in the world, at rest, and ends any move.
    #[func]
    fn teleport(&self, to: Vector3) -> Status {
        self.show(self.act(|actor| actor.put(to_traceur(to))))
    }

    /// Adds to its velocity, and ends any move.
    #[func]
    fn knock_back(&self, velocity: Vector3) -> Status {
        self.act(|actor| actor.core.state.knock_back(to_traceur(velocity)))
    }

    /// Sets its velocity outright, and ends any move.
    #[func]
    fn launch(&self, velocity: Vector3) -> Status {
        self.act(|actor| actor.core.state.launch(to_traceur(velocity)))
    }

    /// Turns moves off for a while, ending one that is under way.
    #[func]
    fn disable_for(&self, moves: PackedStringArray, seconds: f64) -> Status {
        self.act(|actor| {
            actor
                .core
                .state
                .disable(moves_named(&moves)?, seconds)
                .map_err(|error| error.to_string())
        })
    }

    /// Its whole state, for a saved game or a rollback, in the middle of a move too.
    #[func]
    pub fn save_state(&self) -> PackedByteArray {
        let mut actor = self.actor.borrow_mut();
        actor.follow_node();
        actor.core.state.to_bytes().into()
    }

    /// Restores what `save_state` gave. What it stood on or held is found by its `traceur_key` or
    /// its path, and should first be put back where it was. A puppet glides to the state. After an error nothing has changed.
    #[func]
    pub fn load_state(&self, bytes: PackedByteArray) -> Status {
        let Some(state) = accept(&self.base(), State::from_bytes(bytes.as_slice())) else {
            return Status::ERR_INVALID_PARAMETER;
        };
        let is_puppet = self.actor.borrow().tick_mode == TickMode::Puppet;
        let loaded = self.act(|actor| {
            if is_puppet {
                actor.puppet.set_state(state);
            }
            Ok::<(), String>(())
        });
        if is_puppet || loaded != Status::OK {
            return loaded;
        }
        self.show(status(
            &self.base(),
            self.staged().and_then(|stage| stage.restore(&self.actor, state)),
        ))
    }

    /// Like `load_state`, for a level that is still streaming in: it stays as it is until the body
    /// that it stood on or held is in the tree, or it is teleported.
    #[func]
    fn load_state_and_wait(&self, bytes: PackedByteArray) -> Status {
        let status = self.load_state(bytes);
        self.actor.borrow_mut().waits |= status == Status::OK;
        status
    }

    /// Says that a moving body is being put somewhere else, so that it carries and pushes no character for
    /// the next two ticks. A jump of more than a metre or so needs no such call.
    #[func]
    fn notify_teleported(body: Option<Gd<Node3D>>) {
        let Some(body) = body else {
            return godot_error!("TraceurCharacter.notify_teleported: `body` is null");
        };
        if let Some(stage) = Stage::existing(&body) {
            accept(&body, stage.scene_mut().map(|mut scene| scene.expect_jump(body.instance_id())));
        }
    }
}

impl TraceurCharacter {
    /// Moves the node to its character at once, if the change that moved that one was made.
    pub fn show(&self, change: Status) -> Status {
        match self.staged() {
            _ if change != Status::OK => {}
            Ok(stage) => {
                let transform = Some(self.actor.borrow().transform());
                Outcome { transform, jumped: true, signals: Vec::new() }.place(&self.actor);
                stage.refresh(&self.actor);
            }
            Err(_) => {
                let (mut node, feet) =
                    (self.to_gd(), to_godot(self.actor.borrow().core.state.position()));
                if node.is_inside_tree() {
                    node.set_global_position(feet)
                } else {
                    node.set_position(feet)
                }
            }
        }
        change
    }
}
