//! Which bodies the scene has: nodes come and go with the tree, and the server's own are searched for.

use std::collections::BTreeSet;

use godot::classes::{Area3D, PhysicsServer3D};
use godot::prelude::*;
use traceur::{Body, BodyId, Compound};

use super::Scene;
use super::changes::Changes;
use super::identity::{chosen_key, id_for, is_leaving};
use super::kind::Kind;
use super::region::Region;
use super::source::Source;
use super::tracked::Tracked;
use super::unlisted::{Unlisted, body_transform};
use crate::convert::name_of;

impl Scene {
    /// Takes in the nodes and shapes that have come, gone or changed. No time passes.
    pub fn catch_up(&mut self) {
        let Changes { nodes, resources } = self.changes.take();
        nodes.iter().for_each(|&node| self.hinges.note(node));
        // Those that have gone come first, since a scene that is loaded again takes over their ids.
        let (present, gone): (Vec<_>, Vec<_>) = nodes
            .into_iter()
            .map(|id| (id, self.present(id)))
            .partition(|(_, node)| node.is_some());
        gone.into_iter().for_each(|(id, _)| self.untrack_node(id));
        let mut unread: BTreeSet<BodyId> = BTreeSet::new();
        for node in present.into_iter().filter_map(|(_, node)| node) {
            if let Some(body) = self.track_node(&node).and_then(|id| self.bodies.get_mut(&id)) {
                // One that has left and come back did not travel here.
                body.settle(&mut self.reading);
                body.placement.track = body.placement.pose.clone().ok().map(traceur::Track::new);
                self.added[1].insert(body.id);
            }
            self.areas
                .extend(node.clone().try_cast::<Area3D>().map(|area| (area.instance_id(), area)));
            // It may be a shape or a surface.
            if let Some(parent) = node.get_parent().and_then(|parent| self.track_node(&parent)) {
                unread.insert(parent);
                if let (Some(body), Ok(surface)) = (self.bodies.get_mut(&parent), node.try_cast()) {
                    body.surface = Some(surface);
                }
            }
        }
        if !resources.is_empty() {
            resources.iter().for_each(|&resource| self.reading.shapes.expire(resource));
            for body in self.bodies.values_mut() {
                if resources.iter().any(|resource| body.parts.resources.contains(resource)) {
                    body.parts.stale = true;
                    unread.insert(body.id);
                }
            }
        }
        for id in unread {
            self.bodies.entry(id).and_modify(|body| body.read_all(&[], &mut self.reading));
        }
    }

    /// Takes in the bodies in a region that have no node.
    pub fn search(&mut self, region: &Region) {
        for (rid, owner) in self.search.find(self.reading.feeler.space, region) {
            if self.on_server.contains_key(&rid) {
                continue;
            }
            let mode = PhysicsServer3D::singleton().body_get_mode(rid);
            // By its owner and its place, so that a saved state finds it again.
            let owner_id = owner.as_ref().map_or(BodyId(0), |owner| id_for(owner, |_| false));
            let mut id = traceur::key(&format!("{owner_id}/{}", body_transform(rid).origin));
            while self.bodies.contains_key(&id) {
                id.0 = id.0.wrapping_add(1);
            }
            let (owner, source) =
                (owner.and_then(|it| it.try_cast().ok()), Source::Server(Unlisted::new(rid)));
            let mut body = Tracked::new(id, owner, Kind::Server(rid, mode), source);
            if self.admit(&body) {
                body.read_all(&[], &mut self.reading);
                self.on_server.insert(rid, id);
                self.reading.unlisted.insert(id);
                self.bodies.insert(id, body);
            }
        }
    }

    /// Lets go of the server's bodies that have turned out to be gone.
    pub(super) fn drop_lost(&mut self) {
        for id in std::mem::take(&mut self.reading.lost) {
            if let Some(rid) = self.untrack(id).and_then(|body| body.body) {
                self.on_server.remove(&rid);
                // It may only have left the space, or changed its mode.
                self.search.forget();
                self.has_news = true;
            }
        }
    }

    /// The node, if it is in the tree and not in another world.
    fn present(&self, id: InstanceId) -> Option<Gd<Node>> {
        let node =
            Gd::<Node>::try_from_instance_id(id).ok().filter(|node| node.is_inside_tree())?;
        let world = node.get_viewport()?.find_world_3d()?;
        (world.get_space() == self.reading.feeler.space.rid).then_some(node)
    }

    /// The id of a node that is a body, which is followed from now on.
    fn track_node(&mut self, node: &Gd<Node>) -> Option<BodyId> {
        if let Some(id) = self.id_of(node.instance_id()) {
            return Some(id);
        }
        let spatial = node.clone().try_cast::<Node3D>().ok()?;
        let (kind, source) = (Kind::of(spatial.clone())?, Source::of(spatial.clone())?);
        let id = self.free_id(node);
        let mut body = Tracked::new(id, Some(spatial), kind, source);
        self.admit(&body).then_some(())?;
        body.is_hinged = self.hinges.hold(node.instance_id());
        self.ids.insert(node.instance_id(), id);
        self.bodies.insert(id, body);
        Some(id)
    }

    fn admit(&mut self, body: &Tracked) -> bool {
        if body.kind.travels() {
            self.movers.insert(body.id);
        } else if let Kind::Grid(_) = body.kind {
            self.grids.insert(body.id);
        }
        self.reading
            .host
            .world
            .insert_compound(body.id, Compound::default(), Body::default())
            .is_ok()
    }

    /// The id of the node's key, or else of its path.
    fn free_id(&mut self, node: &Gd<Node>) -> BodyId {
        if let Some(key) = chosen_key(node) {
            let id = traceur::key(&key);
            let Some(holder) = self.bodies.get(&id).and_then(|body| body.node.as_ref()) else {
                return id;
            };
            if is_leaving(holder) {
                self.untrack_node(holder.instance_id_unchecked());
                return id;
            }
            let (name, other) = (name_of(node), name_of(holder));
            godot_error!("{name}: its key `{key}` is ignored, since {other} has the same");
        }
        id_for(node, |id| self.bodies.contains_key(&id))
    }

    fn untrack_node(&mut self, node: InstanceId) {
        self.areas.remove(&node);
        if let Some(body) = self.ids.remove(&node).and_then(|id| self.untrack(id)?.body) {
            self.reading.departed.note(node, body);
        }
    }

    fn untrack(&mut self, id: BodyId) -> Option<Tracked> {
        let Self { movers, grids, reading, .. } = self;
        for set in [movers, grids, &mut reading.excepting, &mut reading.unlisted] {
            set.remove(&id);
        }
        reading.host.world.remove(id).ok();
        self.bodies.remove(&id)
    }
}
