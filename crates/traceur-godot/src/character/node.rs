//! The character node and its properties.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::{AnimatableBody3D, IAnimatableBody3D};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use crate::actor::{Actor, SharedActor, TickMode};
use crate::names::move_list_hint;
use crate::rules::{List, TraceurMeter, TraceurMove, TraceurScriptMove};
use crate::stage::Shared;
use crate::tuning::TraceurTuning;

pub(super) const MOST_GRAVITY_SCALE: f64 = 100.0;

/// A character that walks, steps, vaults, climbs, swings and swims on the scene's own collision.
///
/// Its origin is at its feet, and it faces its own -Z. It needs no collision shape. Set its input
/// properties at any time, and it moves on each physics tick. Setting its position by over 0.5 m teleports it.
// No method borrows it mutably, so a script that one of them runs may call any other.
#[derive(GodotClass)]
#[class(tool, base = AnimatableBody3D)]
pub struct TraceurCharacter {
    /// Its size and how it moves. With none, every dial has its default.
    #[export]
    #[var(get, set)]
    tuning: PhantomVar<Option<Gd<TraceurTuning>>>,
    /// Multiplies the gravity that it feels from the project and from areas.
    #[export(range = (-MOST_GRAVITY_SCALE, MOST_GRAVITY_SCALE, 0.001))]
    #[var(get, set)]
    gravity_scale: PhantomVar<f64>,
    /// Which way is up to it. With zero, that is against gravity, but an updraft or a wind does not turn it.
    #[export]
    #[var(get, set)]
    up_direction: PhantomVar<Vector3>,
    /// Whether the node turns to where the character faces. Turn it off to turn the node yourself.
    #[export]
    #[var(get, set)]
    turns: PhantomVar<bool>,
    /// What moves it: each physics tick, `simulate`, or another peer, through its `position` or its `synced_state`.
    #[export]
    #[var(get, set)]
    tick_mode: PhantomVar<TickMode>,
    /// The moves that may not start or go on.
    #[export]
    #[var(get, set, hint = TYPE_STRING, hint_string = &move_list_hint())]
    disabled_moves: PhantomVar<PackedStringArray>,
    /// The game's own moves that are data. The first is asked to start first.
    #[export]
    #[var(get, set)]
    data_moves: PhantomVar<List<TraceurMove>>,
    /// Those that are scripts, which are asked next, and before the built-in ones.
    #[export]
    #[var(get, set)]
    script_moves: PhantomVar<List<TraceurScriptMove>>,
    /// Up to four amounts that moves spend, such as stamina.
    #[export]
    #[var(get, set)]
    meters: PhantomVar<List<TraceurMeter>>,
    /// Where to go, in the world. Its length scales the speed; more than 1 counts as 1.
    #[var(get, set)]
    movement: PhantomVar<Vector3>,
    /// Where to look, in the world. Zero looks along `movement`.
    #[var(get, set)]
    look: PhantomVar<Vector3>,
    /// Its own velocity, without that of a platform or a layer. A rise that is written leaves the ground. While
    /// `movement` is zero, it goes at what is written for one tick, unbraked. During a move, a write does nothing.
    #[var(get = get_own_velocity, set)]
    velocity: PhantomVar<Vector3>,
    /// What `save_state` gives and `load_state` takes, for a `MultiplayerSynchronizer`.
    #[var(get, set)]
    synced_state: PhantomVar<PackedByteArray>,
    /// Jumps, or vaults or mantles what is ahead.
    #[var(get, set)]
    hold_jump: PhantomVar<bool>,
    /// Runs, or swims faster.
    #[var(get, set)]
    hold_sprint: PhantomVar<bool>,
    /// Crouches, slides at speed, dives, or drops from a hang.
    #[var(get, set)]
    hold_crouch: PhantomVar<bool>,
    /// Holds walls and grips, goes up a rope, and reels the grapple in.
    #[var(get, set)]
    hold_climb: PhantomVar<bool>,
    /// Holds a rope or bar, lowers the body over an edge into a hang, or throws a load.
    #[var(get, set)]
    hold_grab: PhantomVar<bool>,
    /// Falls through the one-way platform underfoot.
    #[var(get, set)]
    hold_drop: PhantomVar<bool>,
    /// Spins in the air.
    #[var(get, set)]
    hold_spin: PhantomVar<bool>,
    /// Shoots the grapple along `look`, and holds on to it.
    #[var(get, set)]
    hold_grapple: PhantomVar<bool>,
    /// Opens a door, picks up or puts down a load, sits or stands up.
    #[var(get, set)]
    hold_use: PhantomVar<bool>,

    pub actor: SharedActor,
    pub stage: RefCell<Option<Shared>>,
    base: Base<AnimatableBody3D>,
}

#[godot_api]
impl IAnimatableBody3D for TraceurCharacter {
    // A script's `_enter_tree` would hide this class's, and a notification handler is called several times in each tick.
    fn init(base: Base<AnimatableBody3D>) -> Self {
        let mut node = base.to_init_gd();
        for (signal, method) in
            [("tree_entered", "_traceur_enter"), ("tree_exiting", "_traceur_exit")]
        {
            let callable = node.callable(method);
            node.connect(signal, &callable);
        }
        // So that a game can turn it off.
        node.set_physics_process(true);
        Self {
            tuning: PhantomVar::default(),
            gravity_scale: PhantomVar::default(),
            up_direction: PhantomVar::default(),
            turns: PhantomVar::default(),
            tick_mode: PhantomVar::default(),
            disabled_moves: PhantomVar::default(),
            data_moves: PhantomVar::default(),
            script_moves: PhantomVar::default(),
            meters: PhantomVar::default(),
            movement: PhantomVar::default(),
            look: PhantomVar::default(),
            velocity: PhantomVar::default(),
            synced_state: PhantomVar::default(),
            hold_jump: PhantomVar::default(),
            hold_sprint: PhantomVar::default(),
            hold_crouch: PhantomVar::default(),
            hold_climb: PhantomVar::default(),
            hold_grab: PhantomVar::default(),
            hold_drop: PhantomVar::default(),
            hold_spin: PhantomVar::default(),
            hold_grapple: PhantomVar::default(),
            hold_use: PhantomVar::default(),

            actor: Rc::new(RefCell::new(Actor::new(base.to_init_gd().upcast()))),
            stage: RefCell::new(None),
            base,
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let unused = ["sync_to_physics", "constant_linear_velocity", "constant_angular_velocity"];
        if unused.into_iter().any(|name| property.property_name == name) {
            property.usage = PropertyUsageFlags::NONE;
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}
