//! What a game reads from a character.

use godot::classes::Engine;
use godot::prelude::*;
use traceur::glam::DVec3;
use traceur::{BodyId, Cache, Capsule, Controller, Error, Input, QueryFilter, State, World};

use super::node::TraceurCharacter;
use crate::convert::{
    FURTHEST, accept, each_in_range, frame, in_range, move_named, to_godot, to_traceur,
};
use crate::stage::Shared;
use crate::verdict::TraceurVerdict;

#[godot_api(secondary)]
impl TraceurCharacter {
    /// What it is doing: `ground`, `air`, `slide`, `vault`, `mantle`, `hang`, `climb`, `grips`,
    /// `ladder`, `wall_run`, `swing` or `swim`.
    #[func]
    fn get_mode(&self) -> StringName {
        self.core.state.mode().name().into()
    }

    /// Whether it stands or slides on the ground.
    #[func]
    fn is_on_floor(&self) -> bool {
        self.core.state.is_grounded()
    }

    /// The normal of the ground, or zero if it stands on none.
    #[func]
    fn get_floor_normal(&self) -> Vector3 {
        to_godot(self.core.state.ground_normal().unwrap_or_default())
    }

    /// Its velocity in the world, with that of any platform or conveyor.
    #[func]
    fn get_velocity(&self) -> Vector3 {
        to_godot(self.core.state.velocity())
    }

    /// Its velocity relative to what it rides, which is what its legs show.
    #[func]
    fn get_relative_velocity(&self) -> Vector3 {
        to_godot(self.core.state.relative_velocity())
    }

    /// Its height, which is less when it crouches.
    #[func]
    fn get_height(&self) -> f64 {
        self.hitbox.height
    }

    /// The body that it stands on or holds, if any.
    #[func]
    fn get_support(&self) -> Option<Gd<Node3D>> {
        self.node(self.core.state.rope().or(self.core.state.base())?)
    }

    /// How far a platform turned it during the last tick, in radians about up. A camera that should
    /// turn with it adds this to its yaw.
    #[func]
    fn get_platform_turn(&self) -> f64 {
        self.core.report().turn().to_radians()
    }

    /// What it touched during the last tick. Each has a `position`, a `normal`, a `collider` and
    /// the `tag` of its surface.
    #[func]
    fn get_contacts(&self) -> Array<VarDictionary> {
        let contacts = self.core.report().contacts().iter();
        contacts.map(|it| self.touch(it.point, it.normal, it.tag, it.body)).collect()
    }

    /// The first solid or other character in its `collision_mask` that a ball meets on its way from
    /// `from` to `to`; with a `radius` of 0, a ray. It has the keys of a contact and the `fraction`
    /// of the way that was free, or is empty.
    #[func]
    fn cast_sphere(&mut self, from: Vector3, to: Vector3, radius: f64) -> VarDictionary {
        let checked = each_in_range("from", from, -FURTHEST, FURTHEST)
            .and(each_in_range("to", to, -FURTHEST, FURTHEST))
            .and(in_range("radius", radius, 0.0, FURTHEST));
        let stage = accept(&self.base(), checked).and_then(|()| self.current_stage());
        let (from, to, mask) = (to_traceur(from), to_traceur(to), self.base().get_collision_mask());
        let (ball, filter) =
            (Capsule::sphere(from, radius), QueryFilter::layers(mask, mask).except(self.core.id));
        let hit =
            stage.and_then(|stage| stage.borrow_mut().scene.host().sweep(ball, to - from, filter));
        let Some(hit) = hit else { return VarDictionary::new() };
        let mut entry = self.touch(hit.point, hit.normal, hit.surface.tag, hit.body);
        entry.set("fraction", hit.fraction);
        entry
    }

    /// Whether it still waits for a body after `load_state_and_wait`.
    #[func]
    fn is_waiting(&self) -> bool {
        self.waits
    }

    /// Where to draw it in this frame: eased over steps, and blended between ticks.
    #[func]
    fn get_drawn_transform(&mut self) -> Transform3D {
        self.follow_node();
        // The engine's fraction goes on cycling during a pause.
        let is_playing = self.base().is_inside_tree() && self.base().can_process();
        let (state, previous) = (self.core.state, self.previous.filter(|_| is_playing));
        let alpha = Engine::singleton().get_physics_interpolation_fraction();
        let drawn = state.drawn(&previous.unwrap_or(state), alpha);
        frame(drawn.position, drawn.up, drawn.facing)
    }

    /// The nearest place to `near`, no further than `within`, where it could stand. With none, the
    /// result is not finite.
    #[func]
    fn find_free_place(&mut self, near: Vector3, within: f64) -> Vector3 {
        let found = self.ask(|rules, _, _, world, cache| {
            rules.free_place(to_traceur(near), within, world, cache)
        });
        found.flatten().map_or(Vector3::INF, to_godot)
    }

    /// Whether what lies ahead would be stepped onto, and if not, why. Null after an error.
    #[func]
    fn probe_step(&mut self) -> Option<Gd<TraceurVerdict>> {
        self.ask(Controller::probe_step).map(TraceurVerdict::of_step)
    }

    /// What a jump would do about the obstacle ahead. Null after an error.
    #[func]
    fn probe_vault(&mut self) -> Option<Gd<TraceurVerdict>> {
        self.ask(Controller::probe_vault).map(TraceurVerdict::of_vault)
    }

    /// Whether a move, such as `wall_run`, could start now. Null after an error.
    #[func]
    fn probe_move(&mut self, move_name: StringName) -> Option<Gd<TraceurVerdict>> {
        let id = accept(&self.base(), move_named(&move_name.to_string()))?;
        self.ask(|rules, state, input, world, cache| {
            rules.probe_move(id, state, input, world, cache)
        })
        .map(TraceurVerdict::of_move)
    }
}

impl TraceurCharacter {
    fn node(&self, id: BodyId) -> Option<Gd<Node3D>> {
        self.stage.as_ref()?.borrow().node(id)
    }

    fn touch(&self, point: DVec3, normal: DVec3, tag: u64, body: BodyId) -> VarDictionary {
        let mut entry = VarDictionary::new();
        entry.set("position", to_godot(point));
        entry.set("normal", to_godot(normal));
        entry.set("tag", tag.cast_signed());
        entry.set("collider", &self.node(body).to_variant());
        entry
    }

    /// Its stage, with the nodes that have come and gone taken in.
    fn current_stage(&self) -> Option<Shared> {
        let stage = self.stage.clone().ok_or("it can only probe inside the tree of a running game");
        accept(&self.base(), stage).inspect(|stage| stage.borrow_mut().scene.catch_up())
    }

    fn ask<T>(
        &mut self,
        probe: impl FnOnce(&Controller, &State, &Input, &dyn World, &mut Cache) -> Result<T, Error>,
    ) -> Option<T> {
        let stage = self.current_stage()?;
        self.catch_up();
        let core = &mut self.core;
        let mut input = core.input;
        input.buttons = self.latch.held();
        let answer = probe(
            &core.controller,
            &core.state,
            &input,
            stage.borrow().scene.world(),
            &mut core.cache,
        );
        accept(&self.base(), answer)
    }
}
