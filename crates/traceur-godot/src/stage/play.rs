//! One tick of some characters, while the rest stand in their way.

use traceur::{Aabb, BodyId, Cache, World};

use super::Stage;
use crate::actor::outcome::Outcome;
use crate::actor::{Actor, SharedActor};
use crate::scene::{Need, Scene};

/// When a body may have been made on the server, so many characters search for it at once. The rest do in their turn.
const SEARCHERS: usize = 4;

/// A character that has had this many ticks did not come with a body that is new.
const BYSTANDER: u64 = 2;

pub(super) fn refresh(actor: &mut Actor, scene: &mut Scene) {
    actor.lend(&mut scene.host().characters);
    actor.take_back(&mut scene.host().characters);
}

impl Stage {
    /// Reads all that the cast could meet, and gives the bounds round each.
    pub(super) fn look(
        &self,
        scene: &mut Scene,
        cast: &[SharedActor],
        dt: f64,
    ) -> Vec<(Aabb, Need)> {
        let (has_news, first) = (scene.has_news(), scene.tick() as usize * SEARCHERS);
        let (mut watched, mut lines) = (Vec::with_capacity(cast.len()), Vec::new());
        let mut touched = Vec::with_capacity(2 * cast.len());
        for (actor, place) in cast.iter().zip(first..) {
            let mut actor = actor.borrow_mut();
            let line = actor.line(scene.world());
            let around = actor.search_region(has_news && place % cast.len() < SEARCHERS);
            around.iter().chain(&line).for_each(|region| scene.search(region));
            watched.push(actor.watched(dt));
            touched.extend(actor.touched());
            lines.extend(
                line.into_iter().flat_map(|line| line.boxes()).map(|bounds| (bounds, Need::All)),
            );
        }
        touched.sort_unstable();
        scene.read_as_needed(watched.iter().copied().chain(lines), &touched);
        if scene.host().needs_resurfacing() {
            let mut present = self.actors();
            present.retain(|actor| scene.host().characters.get(actor.borrow().core.id).is_some());
            present.iter().for_each(|actor| actor.borrow_mut().lend(&mut scene.host().characters));
            scene.host().resurface();
            present
                .iter()
                .for_each(|actor| actor.borrow_mut().take_back(&mut scene.host().characters));
        }
        watched
    }

    /// Ticks a cast that has been prepared. Unless it `acts`, nothing but the cast is moved.
    pub(super) fn play(
        &self,
        scene: &mut Scene,
        cast: &[SharedActor],
        watched: &[(Aabb, Need)],
        acts: bool,
        dt: f64,
    ) -> Vec<Option<Outcome>> {
        let (mut hidden, mut ids) = (misplaced(scene, cast), Vec::with_capacity(cast.len()));
        for (actor, (watched, _)) in cast.iter().zip(watched) {
            let mut actor = actor.borrow_mut();
            actor.follow_exceptions(scene, watched, |node| self.character_of(node), &mut hidden);
            actor.lend(&mut scene.host().characters);
            ids.push(actor.core.id);
        }
        let host = scene.host();
        hidden.retain(|&id| {
            host.world.body(id).is_some() && host.world.set_enabled(id, false).is_ok()
        });
        // Each character keeps its own fault.
        match ids.len() == host.characters.as_slice().len() {
            true => host.characters.tick(&host.world, dt).ok(),
            false => host.characters.tick_only(ids, &host.world, dt).ok(),
        };
        hidden.into_iter().for_each(|id| _ = host.world.set_enabled(id, true));
        if acts {
            host.place_things().ok();
        }
        let mut pushes = Vec::new();
        for actor in cast {
            let mut actor = actor.borrow_mut();
            actor.take_back(&mut host.characters);
            pushes.extend(actor.core.report().impulses().iter().filter(|_| acts));
        }
        scene.push(&pushes);
        scene.show_things();
        let finish = |actor: &SharedActor| {
            let mut actor = actor.borrow_mut();
            // A move may have taken its node out of the tree.
            actor.is_staged.then(|| actor.finish_tick(scene, &|scene, id| self.node(scene, id)))
        };
        cast.iter().map(finish).collect()
    }
}

/// The new bodies that are inside a bystander, and may only be on their way from the origin to their place.
fn misplaced(scene: &Scene, cast: &[SharedActor]) -> Vec<BodyId> {
    let mut unplaced = Vec::from_iter(scene.unplaced());
    unplaced.retain(|&id| {
        let mut cache = Cache::new();
        cast.iter().map(|actor| actor.borrow()).filter(|actor| actor.age > BYSTANDER).any(|actor| {
            let mut space = cache.space(scene.world(), actor.core.body().collides_with);
            space.overlap(actor.core.volume()).is_some_and(|overlap| overlap.body == id)
        })
    });
    unplaced
}
