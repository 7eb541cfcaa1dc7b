//! What a game reads from a character.

use godot::classes::Engine;
use godot::prelude::*;
use traceur::glam::DVec3;
use traceur::{BodyId, Character, State, World};

use super::node::TraceurCharacter;
use crate::convert::{accept, frame, to_godot, touch};

#[godot_api(secondary)]
impl TraceurCharacter {
    /// What it is doing: `ground`, `air`, `slide`, `vault`, `mantle`, `hang`, `climb`, `grips`,
    /// `ladder`, `wall_run`, `swing`, `swim`, `sit`, or the name of one of the game's own moves.
    #[func]
    fn get_mode(&self) -> StringName {
        self.read(|state| state.mode().name().into())
    }

    /// Whether it stands or slides on the ground.
    #[func]
    fn is_on_floor(&self) -> bool {
        self.read(State::is_grounded)
    }

    /// Whether it pressed against a wall or another character during the last tick, or holds or runs on a wall.
    #[func]
    fn is_on_wall(&self) -> bool {
        self.get_wall_normal() != Vector3::ZERO
    }

    /// Whether it met a ceiling during the last tick.
    #[func]
    fn is_on_ceiling(&self) -> bool {
        self.actor.borrow().core.is_on_ceiling()
    }

    /// The normal of the ground, or zero if it stands on none.
    #[func]
    fn get_floor_normal(&self) -> Vector3 {
        to_godot(self.read(State::ground_normal).unwrap_or_default())
    }

    /// The normal of the wall that it is on, or zero.
    #[func]
    fn get_wall_normal(&self) -> Vector3 {
        let Ok(stage) = self.staged() else { return Vector3::ZERO };
        let normal =
            stage.scene().map(|scene| self.actor.borrow_mut().core.wall_normal(scene.world()));
        to_godot(accept(&self.base(), normal).flatten().unwrap_or_default())
    }

    /// How many more jumps it can make before it lands.
    #[func]
    fn get_air_jumps_left(&self) -> i64 {
        let mut actor = self.actor.borrow_mut();
        actor.follow_makeup(false);
        actor.core.air_jumps_left().into()
    }

    /// Its velocity in the world, with that of any platform, conveyor or layer.
    #[func]
    fn get_velocity(&self) -> Vector3 {
        to_godot(self.read(State::velocity))
    }

    /// Its velocity relative to what it rides, which is what its legs show.
    #[func]
    fn get_relative_velocity(&self) -> Vector3 {
        to_godot(self.read(State::relative_velocity))
    }

    /// Its height, which is less when it crouches.
    #[func]
    fn get_height(&self) -> f64 {
        self.actor.borrow().hitbox.height
    }

    /// The body that it stands on or holds, if any.
    #[func]
    fn get_support(&self) -> Option<Gd<Node3D>> {
        self.node(self.read(|state| state.rope().or(state.base()))?)
    }

    /// The load that it carries or drags, if any.
    #[func]
    fn get_load(&self) -> Option<Gd<Node3D>> {
        self.node(self.read(State::in_hands)?)
    }

    /// How far a platform turned it during the last tick, in radians about up. A camera that should
    /// turn with it adds this to its yaw.
    #[func]
    fn get_platform_turn(&self) -> f64 {
        self.actor.borrow().core.report().turn().to_radians()
    }

    /// What it touched during the last tick. Each has a `position`, a `normal`, a `collider` and
    /// the `tag` of its surface.
    #[func]
    fn get_contacts(&self) -> Array<VarDictionary> {
        let actor = self.actor.borrow();
        actor
            .core
            .report()
            .contacts()
            .iter()
            .map(|it| self.contact(it.point, it.normal, it.tag, it.body))
            .collect()
    }

    /// Whether it still waits for a body after `load_state_and_wait`.
    #[func]
    fn is_waiting(&self) -> bool {
        self.actor.borrow().waits
    }

    /// Where to draw it in this frame: eased over steps, and blended between ticks.
    #[func]
    fn get_drawn_transform(&self) -> Transform3D {
        let (alpha, mut actor) = (self.blend(), self.actor.borrow_mut());
        actor.follow_node();
        let state = &actor.core.state;
        let drawn = state.drawn(actor.previous.as_ref().unwrap_or(state), alpha);
        frame(drawn.position, drawn.up, drawn.facing)
    }
}

impl TraceurCharacter {
    /// Reads a character together with its level, if it is in one.
    pub fn with_world<T>(
        node: &Gd<Self>,
        read: impl FnOnce(&Character, &dyn World) -> T,
    ) -> Option<T> {
        let (actor, stage) = (node.bind().actor.clone(), node.bind().staged().ok()?);
        let scene = stage.scene().ok()?;
        Some(read(&actor.borrow().core, scene.world()))
    }

    /// How far this frame is through its last tick.
    pub fn blend(&self) -> f64 {
        // The engine's fraction goes on cycling while it has no ticks.
        let engine = Engine::singleton();
        let is_playing = self.actor.borrow().ticked_on.is_some_and(|frame| {
            frame + u64::from(engine.is_in_physics_frame()) >= engine.get_physics_frames()
        });
        if is_playing { engine.get_physics_interpolation_fraction() } else { 1.0 }
    }

    fn read<T>(&self, read: impl FnOnce(&State) -> T) -> T {
        read(&self.actor.borrow().core.state)
    }

    fn node(&self, id: BodyId) -> Option<Gd<Node3D>> {
        let stage = self.staged().ok()?;
        accept(&self.base(), stage.scene().map(|scene| stage.node(&scene, id)))?
    }

    pub(super) fn contact(
        &self,
        point: DVec3,
        normal: DVec3,
        tag: u64,
        body: BodyId,
    ) -> VarDictionary {
        let mut entry = touch(point, normal, tag);
        entry.set("collider", &self.node(body).to_variant());
        entry
    }
}
