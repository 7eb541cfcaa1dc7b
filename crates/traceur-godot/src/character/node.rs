//! The character node: its properties and signals.

use godot::classes::AnimatableBody3D;
use godot::prelude::*;
use traceur::{Button, ButtonLatch, Character, Controller, Input, State};

use super::hitbox::Hitbox;
use crate::convert::{ErrorLatch, accept, in_range, move_list_hint, moves_named, to_traceur};
use crate::stage::Shared;
use crate::tuning::TraceurTuning;
use crate::verdict::TraceurVerdict;

const MOST_GRAVITY_SCALE: f64 = 100.0;

/// All that a controller is made from.
#[derive(PartialEq)]
struct Rules {
    tuning: Option<(InstanceId, u64)>,
    layer: u32,
    mask: u32,
}

/// A character that walks, steps, vaults, climbs, swings and swims on the scene's own collision.
///
/// Its origin is at its feet, and it faces its own -Z. It needs no collision shape. Set its input
/// properties at any time, and it moves on each physics tick. Setting its position teleports it.
#[derive(GodotClass)]
#[class(init, tool, base = AnimatableBody3D)]
pub struct TraceurCharacter {
    /// Its size and how it moves. With none, every dial has its default.
    #[export]
    #[var(set)]
    tuning: Option<Gd<TraceurTuning>>,
    /// Multiplies the gravity that it feels from the project and from areas.
    #[export(range = (-MOST_GRAVITY_SCALE, MOST_GRAVITY_SCALE, 0.001))]
    #[var(set)]
    #[init(val = 1.0)]
    pub(super) gravity_scale: f64,
    /// Whether the node turns to where the character faces. Turn it off to turn the node yourself.
    #[export]
    #[init(val = true)]
    pub(super) turns: bool,
    /// The moves that may not start or go on.
    #[export]
    #[var(set, hint = TYPE_STRING, hint_string = &move_list_hint())]
    disabled_moves: PackedStringArray,
    /// Where to go, in the world. Its length scales the speed; more than 1 counts as 1.
    #[var(set)]
    pub(super) movement: Vector3,
    /// Where to look, in the world. Zero looks along `movement`.
    #[var(set)]
    pub(super) look: Vector3,
    /// Jumps, or vaults or mantles what is ahead.
    #[var(set)]
    hold_jump: bool,
    /// Runs, or swims faster.
    #[var(set)]
    hold_sprint: bool,
    /// Crouches, slides at speed, dives, or drops from a hang.
    #[var(set)]
    hold_crouch: bool,
    /// Holds walls and grips, goes up a rope, and reels the grapple in.
    #[var(set)]
    hold_climb: bool,
    /// Holds a rope or bar, or lowers the body over an edge into a hang.
    #[var(set)]
    hold_grab: bool,
    /// Falls through the one-way platform underfoot.
    #[var(set)]
    hold_drop: bool,
    /// Spins in the air.
    #[var(set)]
    hold_spin: bool,
    /// Shoots the grapple along `look`, and holds on to it.
    #[var(set)]
    hold_grapple: bool,

    #[init(val = Character::new(&Controller::default(), [0.0; 3]))]
    pub core: Character,
    pub stage: Option<Shared>,
    /// The state a tick ago, once there has been a tick.
    pub(super) previous: Option<State>,
    pub(super) latch: ButtonLatch,
    rules: Option<Rules>,
    /// The node's own transform as the character left it. Any other is the game's doing.
    pub(super) placed: Option<Transform3D>,
    /// Whether it has been put somewhere else since the last tick.
    pub(super) jumped: bool,
    /// How many ticks it has had since it entered the tree.
    pub(super) age: u64,
    /// Whether it sits out until what it stands on or holds is in the tree.
    pub(super) waits: bool,
    pub(super) tick_errors: ErrorLatch,
    pub(super) hitbox: Hitbox,
    pub(super) gravity_errors: ErrorLatch,
    base: Base<AnimatableBody3D>,
}

#[godot_api(no_typed_signals)]
impl TraceurCharacter {
    /// A tick is over, and its other signals have been sent.
    #[signal]
    fn ticked(delta: f64);
    /// It jumped from a mode: `ground`, `air` or that of a move.
    #[signal]
    fn jumped(from: StringName);
    /// It met the ground at `speed`, after a fall of `height`.
    #[signal]
    fn landed(speed: f64, height: f64);
    /// It stepped up.
    #[signal]
    fn stepped(height: f64);
    /// A `vault`, `climb_1m` or `climb_2m` started, over or onto an obstacle of this height.
    #[signal]
    fn traversed(kind: StringName, height: f64);
    /// A move started, which it came into at `speed`.
    #[signal]
    fn move_started(move_name: StringName, speed: f64);
    /// A move ended, for whatever reason.
    #[signal]
    fn move_ended(move_name: StringName);
    /// A wall, a rope or the grapple gave back air jumps that had been spent.
    #[signal]
    fn air_jumps_refreshed();
    /// Its mode changed.
    #[signal]
    fn mode_changed(from: StringName, to: StringName);
    /// A move was asked for and refused.
    #[signal]
    fn refused(move_name: StringName, verdict: Gd<TraceurVerdict>);
    /// A move was cut short.
    #[signal]
    fn interrupted(move_name: StringName, reason: StringName);
    /// A press did nothing.
    #[signal]
    fn input_dropped(button: StringName, reason: StringName);
    /// It has become stuck.
    #[signal]
    fn stuck(reason: StringName);
    /// A moving body presses it and it has nowhere to go. Sent on every tick that this lasts.
    #[signal]
    fn crushed(body: Option<Gd<Node3D>>);
    /// The game put it somewhere else.
    #[signal]
    fn teleported();
    /// The game knocked it back or launched it.
    #[signal]
    fn knocked();
    /// It entered a `TraceurSensor` or a `TraceurWater`.
    #[signal]
    fn sensor_entered(area: Option<Gd<Node3D>>);
    /// It left one. `area` is null if it was removed.
    #[signal]
    fn sensor_left(area: Option<Gd<Node3D>>);

    #[func]
    fn set_tuning(&mut self, tuning: Option<Gd<TraceurTuning>>) {
        self.tuning = tuning;
        self.follow_tuning();
    }

    #[func]
    fn set_gravity_scale(&mut self, scale: f64) {
        let checked = in_range("gravity_scale", scale, -MOST_GRAVITY_SCALE, MOST_GRAVITY_SCALE);
        if accept(&self.base(), checked).is_some() {
            self.gravity_scale = scale;
        }
    }

    #[func]
    fn set_disabled_moves(&mut self, names: PackedStringArray) {
        let moves = accept(&self.base(), moves_named(&names));
        if let Some(moves) = moves {
            (self.disabled_moves, self.core.input.disabled) = (names, moves);
        }
    }

    #[func]
    fn set_movement(&mut self, movement: Vector3) {
        let checked = Input::toward(to_traceur(movement)).validate();
        if accept(&self.base(), checked).is_some() {
            self.movement = movement;
        }
    }

    #[func]
    fn set_look(&mut self, look: Vector3) {
        if accept(&self.base(), Input::default().looking(to_traceur(look)).validate()).is_some() {
            self.look = look;
        }
    }

    #[func]
    fn set_hold_jump(&mut self, down: bool) {
        self.hold_jump = down;
        self.latch.set(Button::Jump, down);
    }

    #[func]
    fn set_hold_sprint(&mut self, down: bool) {
        self.hold_sprint = down;
        self.latch.set(Button::Sprint, down);
    }

    #[func]
    fn set_hold_crouch(&mut self, down: bool) {
        self.hold_crouch = down;
        self.latch.set(Button::Crouch, down);
    }

    #[func]
    fn set_hold_climb(&mut self, down: bool) {
        self.hold_climb = down;
        self.latch.set(Button::Climb, down);
    }

    #[func]
    fn set_hold_grab(&mut self, down: bool) {
        self.hold_grab = down;
        self.latch.set(Button::Grab, down);
    }

    #[func]
    fn set_hold_drop(&mut self, down: bool) {
        self.hold_drop = down;
        self.latch.set(Button::Drop, down);
    }

    #[func]
    fn set_hold_spin(&mut self, down: bool) {
        self.hold_spin = down;
        self.latch.set(Button::Spin, down);
    }

    #[func]
    fn set_hold_grapple(&mut self, down: bool) {
        self.hold_grapple = down;
        self.latch.set(Button::Grapple, down);
    }
}

impl TraceurCharacter {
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

    pub(super) fn fit_hitbox(&mut self) {
        let (body, state) = (self.core.body(), &self.core.state);
        let (outline, height) =
            (traceur::Outline::of(&body), Some(state.height()).filter(|&height| height > 0.0));
        // The node may face another way than the shape does.
        let front = (outline.turns() && height.is_some() && self.base().is_inside_tree())
            .then(|| self.transform().basis.transposed() * crate::convert::to_godot(state.front()));
        let turn = front.map_or(0.0, |front| front.x.atan2(front.z));
        let top = height.unwrap_or(body.height);
        if !self.hitbox.fits(outline, top, turn) {
            self.hitbox.fit(self.to_gd().upcast(), outline, top, turn);
        }
    }
}
