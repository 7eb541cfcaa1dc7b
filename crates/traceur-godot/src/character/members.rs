//! The character's constants, signals, getters and setters, which the bindings want in one block.

use godot::classes::Engine;
use godot::prelude::*;
use traceur::{Button, Input, Puppet};

use super::node::{__godot_TraceurCharacter_Funcs, MOST_GRAVITY_SCALE, TraceurCharacter};
use crate::actor::TickMode;
use crate::convert::{FURTHEST, accept, each_in_range, in_range, to_godot, to_traceur};
use crate::rules::{List, TraceurMeter, TraceurMove, TraceurScriptMove};
use crate::tuning::TraceurTuning;
use crate::verdict::TraceurVerdict;

#[godot_api(no_typed_signals)]
impl TraceurCharacter {
    /// The `tick_mode` in which it moves on each physics tick.
    #[constant]
    const TICK_AUTOMATIC: i32 = TickMode::Automatic as i32;
    /// The one in which only `simulate` and `resimulate` move it.
    #[constant]
    const TICK_BY_HAND: i32 = TickMode::ByHand as i32;
    /// The one in which it shows a character that another peer moves.
    #[constant]
    const TICK_PUPPET: i32 = TickMode::Puppet as i32;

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

    /// A `TraceurScriptMove` has called `send_signal`.
    #[signal]
    fn move_signalled(move_name: StringName, code: i64, value: f64);

    #[func]
    pub(super) fn get_tuning(&self) -> Option<Gd<TraceurTuning>> {
        self.actor.borrow().makeup.tuning()
    }

    #[func]
    pub(super) fn set_tuning(&self, tuning: Option<Gd<TraceurTuning>>) {
        if Engine::singleton().is_editor_hint() {
            // The shape follows the dials as they are edited.
            let refit = self.to_gd().callable("_traceur_refit");
            self.get_tuning().iter_mut().for_each(|old| old.disconnect("changed", &refit));
            tuning.clone().iter_mut().for_each(|new| _ = new.connect("changed", &refit));
        }
        self.actor.borrow_mut().makeup.set_tuning(tuning);
        self.refit();
    }

    #[func(rename = _traceur_refit)]
    fn refit(&self) {
        self.actor.borrow_mut().follow_makeup(true);
        if Engine::singleton().is_editor_hint() {
            self.to_gd().update_gizmos();
            self.to_gd().update_configuration_warnings();
        }
    }

    #[func]
    pub(super) fn get_gravity_scale(&self) -> f64 {
        self.actor.borrow().weight.scale
    }

    #[func]
    pub(super) fn set_gravity_scale(&self, scale: f64) {
        let checked = in_range("gravity_scale", scale, -MOST_GRAVITY_SCALE, MOST_GRAVITY_SCALE);
        if accept(&self.base(), checked).is_some() {
            self.actor.borrow_mut().weight.scale = scale;
        }
    }

    #[func]
    pub(super) fn get_up_direction(&self) -> Vector3 {
        self.actor.borrow().weight.up
    }

    #[func]
    pub(super) fn set_up_direction(&self, up: Vector3) {
        if accept(&self.base(), each_in_range("up_direction", up, -FURTHEST, FURTHEST)).is_some() {
            self.actor.borrow_mut().weight.up = up;
        }
    }

    #[func]
    pub(super) fn get_turns(&self) -> bool {
        self.actor.borrow().turns
    }

    #[func]
    pub(super) fn set_turns(&self, turns: bool) {
        self.actor.borrow_mut().turns = turns;
    }

    #[func]
    pub(super) fn get_tick_mode(&self) -> TickMode {
        self.actor.borrow().tick_mode
    }

    #[func]
    pub(super) fn set_tick_mode(&self, mode: TickMode) {
        let mut actor = self.actor.borrow_mut();
        if std::mem::replace(&mut actor.tick_mode, mode) != mode {
            actor.puppet = Puppet::default();
            actor.tracks.clear();
        }
    }

    #[func]
    pub(super) fn get_disabled_moves(&self) -> PackedStringArray {
        self.actor.borrow().controls.disabled.names()
    }

    #[func]
    pub(super) fn set_disabled_moves(&self, names: PackedStringArray) {
        let assigned = self.actor.borrow_mut().controls.disabled.assign(names, &self.base());
        accept(&self.base(), assigned);
    }

    #[func]
    pub(super) fn get_data_moves(&self) -> List<TraceurMove> {
        self.actor.borrow().makeup.own.data_moves.clone()
    }

    #[func]
    pub(super) fn set_data_moves(&self, moves: List<TraceurMove>) {
        self.actor.borrow_mut().makeup.own.data_moves = moves;
        self.relist();
    }

    #[func]
    pub(super) fn get_script_moves(&self) -> List<TraceurScriptMove> {
        self.actor.borrow().makeup.own.script_moves.clone()
    }

    #[func]
    pub(super) fn set_script_moves(&self, moves: List<TraceurScriptMove>) {
        self.actor.borrow_mut().makeup.own.script_moves = moves;
        self.relist();
    }

    #[func]
    pub(super) fn get_meters(&self) -> List<TraceurMeter> {
        self.actor.borrow().makeup.own.meters.clone()
    }

    #[func]
    pub(super) fn set_meters(&self, meters: List<TraceurMeter>) {
        self.actor.borrow_mut().makeup.own.meters = meters;
        self.relist();
    }

    #[func]
    pub(super) fn get_movement(&self) -> Vector3 {
        self.actor.borrow().controls.movement
    }

    #[func]
    pub(super) fn set_movement(&self, movement: Vector3) {
        match Input::toward(to_traceur(movement)).validate() {
            Ok(()) => self.actor.borrow_mut().controls.movement = movement,
            fault => drop(accept(&self.base(), fault)),
        }
    }

    #[func]
    pub(super) fn get_look(&self) -> Vector3 {
        self.actor.borrow().controls.look
    }

    #[func]
    pub(super) fn set_look(&self, look: Vector3) {
        match Input::default().looking(to_traceur(look)).validate() {
            Ok(()) => self.actor.borrow_mut().controls.look = look,
            fault => drop(accept(&self.base(), fault)),
        }
    }

    #[func]
    pub(super) fn get_own_velocity(&self) -> Vector3 {
        let mut actor = self.actor.borrow_mut();
        actor.follow_node();
        to_godot(actor.core.state.own_velocity())
    }

    #[func]
    pub(super) fn set_velocity(&self, velocity: Vector3) {
        self.act(|actor| {
            actor
                .core
                .state
                .set_velocity(to_traceur(velocity))
                .map(|()| actor.controls.has_velocity = true)
        });
    }

    #[func]
    pub(super) fn get_hold_jump(&self) -> bool {
        self.holds(Button::Jump)
    }

    #[func]
    pub(super) fn set_hold_jump(&self, down: bool) {
        self.hold(Button::Jump, down);
    }

    #[func]
    pub(super) fn get_hold_sprint(&self) -> bool {
        self.holds(Button::Sprint)
    }

    #[func]
    pub(super) fn set_hold_sprint(&self, down: bool) {
        self.hold(Button::Sprint, down);
    }

    #[func]
    pub(super) fn get_hold_crouch(&self) -> bool {
        self.holds(Button::Crouch)
    }

    #[func]
    pub(super) fn set_hold_crouch(&self, down: bool) {
        self.hold(Button::Crouch, down);
    }

    #[func]
    pub(super) fn get_hold_climb(&self) -> bool {
        self.holds(Button::Climb)
    }

    #[func]
    pub(super) fn set_hold_climb(&self, down: bool) {
        self.hold(Button::Climb, down);
    }

    #[func]
    pub(super) fn get_hold_grab(&self) -> bool {
        self.holds(Button::Grab)
    }

    #[func]
    pub(super) fn set_hold_grab(&self, down: bool) {
        self.hold(Button::Grab, down);
    }

    #[func]
    pub(super) fn get_hold_drop(&self) -> bool {
        self.holds(Button::Drop)
    }

    #[func]
    pub(super) fn set_hold_drop(&self, down: bool) {
        self.hold(Button::Drop, down);
    }

    #[func]
    pub(super) fn get_hold_spin(&self) -> bool {
        self.holds(Button::Spin)
    }

    #[func]
    pub(super) fn set_hold_spin(&self, down: bool) {
        self.hold(Button::Spin, down);
    }

    #[func]
    pub(super) fn get_hold_grapple(&self) -> bool {
        self.holds(Button::Grapple)
    }

    #[func]
    pub(super) fn set_hold_grapple(&self, down: bool) {
        self.hold(Button::Grapple, down);
    }

    #[func]
    pub(super) fn get_hold_use(&self) -> bool {
        self.holds(Button::Use)
    }

    #[func]
    pub(super) fn set_hold_use(&self, down: bool) {
        self.hold(Button::Use, down);
    }

    #[func]
    pub(super) fn get_synced_state(&self) -> PackedByteArray {
        self.save_state()
    }

    #[func]
    pub(super) fn set_synced_state(&self, bytes: PackedByteArray) {
        self.load_state(bytes);
    }
}

impl TraceurCharacter {
    fn holds(&self, button: Button) -> bool {
        self.actor.borrow().controls.latch.held().contains(button)
    }

    fn hold(&self, button: Button, down: bool) {
        self.actor.borrow_mut().controls.latch.set(button, down);
    }

    /// The lists name each other's entries, so they are read once all have been set.
    fn relist(&self) {
        self.actor.borrow_mut().watch.is_asked = true;
        self.to_gd().update_configuration_warnings();
    }
}
