//! What a game asks about the level round a character.

use godot::prelude::*;
use traceur::{Cache, Capsule, Controller, Error, Input, MoveId, QueryFilter, State, World};

use super::node::TraceurCharacter;
use crate::actor::Actor;
use crate::actor::watch::WATCHED;
use crate::convert::{FURTHEST, accept, each_in_range, in_range, to_godot, to_traceur};
use crate::names::move_named;
use crate::scene::Scene;
use crate::scene::region::Region;
use crate::verdict::TraceurVerdict;

/// The furthest that a free place is looked for, in metres.
const FURTHEST_PLACE: f64 = 50.0;
/// What a cast could meet is read this far beside it too, and no further from its start than the second, in metres.
const BESIDE: f64 = 0.01;
const FURTHEST_READ: f64 = 1e4;

fn refresh(scene: &mut Scene, region: Region) {
    scene.search(&region);
    scene.read_near(region.boxes());
}

#[godot_api(secondary)]
impl TraceurCharacter {
    /// The first solid or other character in its `collision_mask` that a ball meets on its way from
    /// `from` to `to`; with a `radius` of 0, a ray. It has the keys of a contact and the `fraction`
    /// of the way that was free, or is empty.
    #[func]
    fn cast_sphere(&self, from: Vector3, to: Vector3, radius: f64) -> VarDictionary {
        let cast = || -> Result<_, String> {
            each_in_range("from", from, -FURTHEST, FURTHEST)?;
            each_in_range("to", to, -FURTHEST, FURTHEST)?;
            in_range("radius", radius, 0.0, FURTHEST)?;
            let (from, way, mask) = (
                to_traceur(from),
                to_traceur(to) - to_traceur(from),
                self.base().get_collision_mask(),
            );
            let (stage, filter) = (
                self.staged()?,
                QueryFilter::layers(mask, mask).except(self.actor.borrow().core.id),
            );
            let mut scene = stage.scene_mut()?;
            scene.catch_up();
            refresh(
                &mut scene,
                Region {
                    from,
                    to: from + way.clamp_length_max(FURTHEST_READ),
                    radius: (radius + BESIDE).min(FURTHEST_READ),
                },
            );
            Ok(scene.host().sweep(Capsule::sphere(from, radius), way, filter))
        };
        let Some(hit) = accept(&self.base(), cast()).flatten() else { return VarDictionary::new() };
        let mut entry = self.contact(hit.point, hit.normal, hit.surface.tag, hit.body);
        entry.set("fraction", hit.fraction);
        entry
    }

    /// The nearest place to `near`, no further than `within`, where it could stand. With none, the
    /// result is not finite.
    #[func]
    fn find_free_place(&self, near: Vector3, within: f64) -> Vector3 {
        let (from, is_sound) =
            (to_traceur(near), near.is_finite() && (0.0..=FURTHEST_PLACE).contains(&within));
        let region =
            |_: &Actor| is_sound.then_some(Region { from, to: from, radius: within + WATCHED });
        let found = self
            .ask(region, |rules, _, _, world, cache| rules.free_place(from, within, world, cache));
        found.flatten().map_or(Vector3::INF, to_godot)
    }

    /// Whether what lies ahead would be stepped onto, and if not, why. Null after an error.
    #[func]
    fn probe_step(&self) -> Option<Gd<TraceurVerdict>> {
        self.ask(|_| None, Controller::probe_step).map(TraceurVerdict::of_step)
    }

    /// What a jump would do about the obstacle ahead. Null after an error.
    #[func]
    fn probe_vault(&self) -> Option<Gd<TraceurVerdict>> {
        self.ask(|_| None, Controller::probe_vault).map(TraceurVerdict::of_vault)
    }

    /// Whether a move, such as `wall_run`, could start now. Null after an error.
    #[func]
    fn probe_move(&self, move_name: StringName) -> Option<Gd<TraceurVerdict>> {
        let id = accept(&self.base(), move_named(&move_name.to_string()))?;
        let aim = |actor: &Actor| (id == MoveId::GRAPPLE).then(|| actor.aim());
        self.ask(aim, |rules, state, input, world, cache| {
            rules.probe_move(id, state, input, world, cache)
        })
        .map(TraceurVerdict::of_move)
    }
}

impl TraceurCharacter {
    /// Runs a probe, once all that is near the character or in a `far` region has been read.
    fn ask<T>(
        &self,
        far: impl FnOnce(&Actor) -> Option<Region>,
        probe: impl FnOnce(&Controller, &State, &Input, &dyn World, &mut Cache) -> Result<T, Error>,
    ) -> Option<T> {
        let answer = self.staged().and_then(|stage| {
            let (mut scene, mut actor) = (stage.scene_mut()?, self.acting()?);
            scene.catch_up();
            actor.catch_up();
            scene.read_near([actor.surroundings(WATCHED.max(actor.makeup.reach), 0.0)]);
            far(&actor).into_iter().for_each(|region| refresh(&mut scene, region));
            let core = &mut actor.core;
            probe(&core.controller, &core.state, &core.input, scene.world(), &mut core.cache)
                .map_err(|error| error.to_string())
        });
        accept(&self.base(), answer)
    }
}
