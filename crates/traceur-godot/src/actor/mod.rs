//! All that a character node keeps.
//!
//! It lies outside the node's own cell, since each borrow of that is a system call, and a tick has many.

mod controller;
mod exceptions;
mod gravity;
mod hitbox;
pub mod input;
pub mod outcome;
mod tick;
pub mod watch;

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::PhysicsBody3D;
use godot::prelude::*;
use traceur::glam::DVec3;
use traceur::{Character, Controller, Error, Puppet, State};

pub use self::controller::Makeup;
use self::gravity::Weight;
use self::hitbox::Hitbox;
use self::input::Controls;
use self::watch::Watch;
use crate::convert::{ErrorLatch, accept, frame, to_godot, to_traceur};
use crate::scene::Tracks;
use crate::scene::exceptions::Exceptions;

pub type SharedActor = Rc<RefCell<Actor>>;

/// A node that is set down within this many metres of its character has only been turned.
const SAME_PLACE: f32 = 1e-4;

/// What moves a character.
#[derive(GodotConvert, Var, Export, Clone, Copy, Debug, Default, PartialEq)]
#[godot(via = i64)]
pub enum TickMode {
    #[default]
    Automatic,
    ByHand,
    Puppet,
}

pub struct Actor {
    pub node: Gd<PhysicsBody3D>,
    pub core: Character,
    pub makeup: Makeup,
    pub controls: Controls,
    pub weight: Weight,
    pub hitbox: Hitbox,
    pub watch: Watch,
    pub turns: bool,
    pub tick_mode: TickMode,
    pub puppet: Puppet,
    /// The state a tick ago, once there has been a tick.
    pub previous: Option<State>,
    /// Whether it is in the tree of a running game, and whether `core` is only a stand-in while the host has it.
    pub is_staged: bool,
    pub is_lent: bool,
    /// Whether it sits out until what it stands on or holds is in the tree.
    pub waits: bool,
    /// How many ticks it has had since it entered the tree.
    pub age: u64,
    /// The physics frame of its last tick.
    pub ticked_on: Option<u64>,
    /// For ticks by hand: the movers as it last saw them, and the frame on which it last ticked or loaded.
    pub tracks: Tracks,
    pub last_frame: Option<u64>,
    /// The node's own transform as the character left it. Any other is the game's doing.
    pub placed: Option<Transform3D>,
    /// Whether it has been put somewhere else since the last tick.
    jumped: bool,
    exceptions: Exceptions,
    exception_errors: ErrorLatch,
    tick_errors: ErrorLatch,
}

impl Actor {
    pub fn new(node: Gd<PhysicsBody3D>) -> Self {
        Self {
            node,
            core: Character::new(&Controller::default(), [0.0; 3]),
            makeup: Makeup::default(),
            controls: Controls::default(),
            weight: Weight::default(),
            hitbox: Hitbox::default(),
            watch: Watch::default(),
            turns: true,
            tick_mode: TickMode::default(),
            puppet: Puppet::default(),
            previous: None,
            is_staged: false,
            is_lent: false,
            waits: false,
            age: 0,
            ticked_on: None,
            tracks: Tracks::new(),
            last_frame: None,
            placed: None,
            jumped: false,
            exceptions: Exceptions::default(),
            exception_errors: ErrorLatch::default(),
            tick_errors: ErrorLatch::default(),
        }
    }

    /// Follows the node, if the game has moved or turned it.
    pub fn follow_node(&mut self) {
        if !self.is_staged || self.is_lent {
            return;
        }
        let transform = self.node.get_transform();
        if self.placed == Some(transform) {
            return;
        }
        let before = self.placed.replace(transform);
        let Transform3D { basis, origin } = self.node.get_global_transform();
        let moved = before.is_none_or(|before| before.origin != transform.origin)
            && (origin.distance_to(to_godot(self.core.state.position())) > SAME_PLACE
                || !origin.is_finite());
        if moved {
            let to = to_traceur(origin);
            let placed = match (before.and(self.previous.as_ref()), self.tick_mode) {
                (None, _) => self.put(to),
                (_, TickMode::Puppet) => self.core.state.nudge_to(to),
                _ => self.core.state.place(to).map(|is_teleport| self.jumped |= is_teleport),
            };
            accept(&self.node, placed);
        }
        if before.is_none_or(|before| before.basis != transform.basis) {
            let faced = self.core.state.face(-to_traceur(basis.col_c()));
            accept(&self.node, faced);
        }
    }

    /// Teleports the character. Before its first tick, that only says where it starts.
    pub fn put(&mut self, position: DVec3) -> Result<(), Error> {
        let mut state = self.core.state;
        state.teleport(position)?;
        match self.previous {
            Some(_) => self.core.state = state,
            None => self.core.state.move_start(position, state.facing()),
        }
        self.jumped = true;
        Ok(())
    }

    /// Takes a saved state.
    pub fn restore(&mut self, state: State) {
        (self.core.state, self.previous, self.jumped, self.waits) =
            (state, Some(state), true, false);
    }

    /// Follows the host's shift of the origin. Its node must be placed next.
    pub fn shift_origin(&mut self, by: DVec3) {
        // A state that is out of range is reported by its tick.
        for state in self.previous.iter_mut().chain([&mut self.core.state]) {
            state.shift_origin(by).ok();
        }
        self.puppet.shift_origin(by).ok();
        for track in self.tracks.values_mut() {
            let mut pose = track.pose();
            pose.position -= by;
            track.put(pose);
        }
    }

    /// Where the node belongs.
    pub fn transform(&self) -> Transform3D {
        let state = &self.core.state;
        let own = || -to_traceur(self.node.get_global_basis().col_c());
        frame(state.position(), state.up(), if self.turns { state.facing() } else { own() })
    }
}
