//! What a game does to a character.

use godot::global::Error as Status;
use godot::prelude::*;
use traceur::{Button, State};

use super::node::TraceurCharacter;
use super::outcome::Outcome;
use crate::convert::{moves_named, snake_name, status, to_godot, to_traceur};
use crate::stage::Stage;

#[godot_api(secondary)]
impl TraceurCharacter {
    /// Presses a button for one tick: `jump`, `sprint`, `crouch`, `climb`, `grab`, `drop`, `spin`
    /// or `grapple`.
    #[func]
    fn tap(&mut self, button: StringName) -> Status {
        let found = Button::BUILT_IN.iter().find(|known| snake_name(known) == button);
        let tapped = found.map(|&button| self.latch.tap(button));
        status(&self.base(), tapped.ok_or_else(|| format!("there is no button `{button}`")))
    }

    /// Moves it by an animation's displacement, in the world, in place of `movement` on the next
    /// tick. It collides and steps as walking does.
    #[func]
    fn add_root_motion(&mut self, displacement: Vector3) -> Status {
        let mut input = self.core.input;
        *input.root_motion.get_or_insert_default() += to_traceur(displacement);
        let added = input.validate().map(|()| self.core.input = input);
        status(&self.base(), added)
    }

    /// Puts its feet at a place in the world, at rest, and ends any move.
    #[func(gd_self)]
    fn teleport(mut this: Gd<Self>, to: Vector3) -> Status {
        this.bind_mut().follow_node();
        let put = this.bind_mut().put(to_traceur(to));
        Self::show(&this, put.map_err(|error| error.to_string()))
    }

    /// Adds to its velocity, and ends any move.
    #[func]
    fn knock_back(&mut self, velocity: Vector3) -> Status {
        self.act(|state| state.knock_back(to_traceur(velocity)))
    }

    /// Sets its velocity outright, and ends any move.
    #[func]
    fn launch(&mut self, velocity: Vector3) -> Status {
        self.act(|state| state.launch(to_traceur(velocity)))
    }

    /// Turns moves off for a while, ending one that is under way.
    #[func]
    fn disable_for(&mut self, moves: PackedStringArray, seconds: f64) -> Status {
        match moves_named(&moves) {
            Ok(moves) => self.act(|state| state.disable(moves, seconds)),
            Err(fault) => status(&self.base(), Err(fault)),
        }
    }

    /// Its whole state, for a saved game, in the middle of a move too.
    #[func]
    fn save_state(&mut self) -> PackedByteArray {
        self.follow_node();
        self.core.state.to_bytes().into()
    }

    /// Restores what `save_state` gave. What it stood on or held is found by its `traceur_key` or
    /// its path, and should first be put back where it was. After an error nothing has changed.
    #[func(gd_self)]
    fn load_state(mut this: Gd<Self>, bytes: PackedByteArray) -> Status {
        let state = State::from_bytes(bytes.as_slice()).map_err(|error| error.to_string());
        let loaded = state.and_then(|state| this.bind_mut().restore(state));
        Self::show(&this, loaded)
    }

    /// Like `load_state`, for a level that is still streaming in: it stays as it is until the body
    /// that it stood on or held is in the tree, or it is teleported.
    #[func(gd_self)]
    fn load_state_and_wait(mut this: Gd<Self>, bytes: PackedByteArray) -> Status {
        let status = Self::load_state(this.clone(), bytes);
        this.bind_mut().waits |= status == Status::OK;
        status
    }

    /// Says that a moving body is being put somewhere else, so that it carries and pushes no
    /// character for the next two ticks.
    #[func]
    fn notify_teleported(body: Option<Gd<Node3D>>) {
        let Some(body) = body else {
            return godot_error!("TraceurCharacter.notify_teleported: `body` is null");
        };
        if let Some(stage) = Stage::existing(&body) {
            stage.borrow_mut().scene.expect_jump(body.instance_id());
        }
    }
}

impl TraceurCharacter {
    fn act(&mut self, action: impl FnOnce(&mut State) -> Result<(), traceur::Error>) -> Status {
        self.follow_node();
        let done = action(&mut self.core.state);
        status(&self.base(), done)
    }

    fn restore(&mut self, state: State) -> Result<(), String> {
        let stage = self.stage.as_ref().ok_or("a state can only be loaded inside the tree")?;
        let scene = &mut stage.borrow_mut().scene;
        scene.catch_up();
        state.base().into_iter().chain(state.rope()).for_each(|held| scene.settle(held));
        (self.core.state, self.previous, self.jumped) = (state, Some(state), true);
        self.waits = false;
        Ok(())
    }

    /// Moves the node to its character at once, if the change that moved that one was made.
    pub fn show(this: &Gd<Self>, change: Result<(), String>) -> Status {
        if change.is_ok() && this.is_inside_tree() {
            let transform = this.bind().transform();
            Outcome { transform, jumped: true, signals: Vec::new() }.place(this);
        } else if change.is_ok() {
            let feet = to_godot(this.bind().core.state.position());
            this.clone().set_position(feet);
        }
        status(this, change)
    }
}
