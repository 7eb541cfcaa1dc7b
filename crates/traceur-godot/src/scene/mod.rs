//! Reads a Godot scene into a [`Host`].
//!
//! Godot signals that a node has come or gone, or that a shape resource has changed. It does not
//! signal that a body has moved or changed its layers, so those are read: on every tick for what
//! travels or is near a character, and in turn for the rest.

mod changes;
mod geometry;
mod hinges;
pub mod identity;
mod kind;
mod pushes;
mod shapes;
mod source;
mod tracked;
mod unsupported;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Bound;

use godot::classes::PhysicsServer3D;
use godot::classes::physics_server_3d::AreaParameter;
use godot::prelude::*;
use traceur::glam::DVec3;
use traceur::{Aabb, Body, BodyId, Compound, Error, Gravity, Host, Impulse, SimpleWorld};

use self::changes::{ChangeQueue, Changes};
use self::hinges::Hinges;
use self::identity::{chosen_key, id_for, is_leaving};
use self::kind::Kind;
use self::shapes::Shapes;
use self::source::{Key, Source};
use self::tracked::{Reading, Tracked};
use self::unsupported::UnsupportedBodies;
use crate::convert::{name_of, to_traceur};

/// How many bodies have their transform read in turn on each tick, and how many everything.
const TRANSFORM_READS: usize = 128;
const FULL_READS: usize = 1;

/// What is kept of resources and bodies that are gone is dropped once in this many ticks.
const PRUNE_EVERY: u64 = 600;

pub struct Scene {
    space: Rid,
    changes: Gd<ChangeQueue>,
    reading: Reading,
    bodies: BTreeMap<BodyId, Tracked>,
    ids: HashMap<InstanceId, BodyId>,
    /// The bodies that are read on every tick, wherever they are.
    movers: BTreeSet<BodyId>,
    grids: BTreeSet<BodyId>,
    /// Those that the last tick or this one took in. CSG has no mesh until the end of its first frame.
    added: [BTreeSet<BodyId>; 2],
    /// The last bodies to have had their transform read in turn, and everything.
    cursors: [BodyId; 2],
    hinges: Hinges,
    unsupported: UnsupportedBodies,
    near: Vec<(BodyId, Key)>,
    keys: Vec<Key>,
}

impl Scene {
    /// Starts to follow the nodes of a tree that are in one physics space.
    pub fn new(mut tree: Gd<SceneTree>, space: Rid) -> Self {
        let changes = ChangeQueue::new_gd();
        for signal in ["node_added", "node_removed"] {
            tree.connect(signal, &changes.callable("note_node"));
        }
        let mut unvisited: Vec<Gd<Node>> = tree.get_root().map(Gd::upcast).into_iter().collect();
        while let Some(node) = unvisited.pop() {
            unvisited.extend(node.get_children_ex().include_internal(true).done().iter_shared());
            changes.bind().note_node(node);
        }
        Self {
            space,
            reading: Reading { host: Host::new(), shapes: Shapes::new(changes.clone()), tick: 0 },
            changes,
            bodies: BTreeMap::new(),
            ids: HashMap::new(),
            movers: BTreeSet::new(),
            grids: BTreeSet::new(),
            added: Default::default(),
            cursors: Default::default(),
            hinges: Hinges::default(),
            unsupported: UnsupportedBodies::new(),
            near: Vec::new(),
            keys: Vec::new(),
        }
    }

    pub fn world(&self) -> &SimpleWorld {
        &self.reading.host.world
    }

    pub fn host(&mut self) -> &mut Host {
        &mut self.reading.host
    }

    /// Shifts all that has been read. The nodes must be moved before anything is read again.
    pub fn shift_origin(&mut self, by: Vector3) -> Result<(), Error> {
        self.reading.host.shift_origin(to_traceur(by))?;
        self.bodies.values_mut().for_each(|body| body.shift_origin(by, self.reading.tick));
        Ok(())
    }

    pub fn id_of(&self, node: InstanceId) -> Option<BodyId> {
        self.ids.get(&node).copied()
    }

    pub fn node(&self, id: BodyId) -> Option<Gd<Node3D>> {
        self.bodies.get(&id).map(|body| &body.node).filter(|node| node.is_instance_valid()).cloned()
    }

    /// Starts a tick. All that touches the `watched` bounds is then up to date.
    pub fn advance(&mut self, watched: &[Aabb]) {
        self.reading.tick += 1;
        self.catch_up();
        let Self { bodies, reading, keys, near, .. } = self;
        for node in self.hinges.read(reading.tick) {
            if let Some(body) = self.ids.get(&node).and_then(|id| bodies.get_mut(id)) {
                body.is_hinged = self.hinges.hold(node);
                body.read_all(keys, reading);
            }
        }
        for id in std::mem::take(&mut self.added[0]) {
            bodies.entry(id).and_modify(|body| body.read_all(keys, reading));
        }
        self.added.swap(0, 1);
        for id in &self.movers {
            bodies.entry(*id).and_modify(|body| body.read_transform(reading));
        }
        in_turn(bodies, &mut self.cursors[0], TRANSFORM_READS, |body| {
            // A body with no parts is near nobody, and CSG may have grown toward somebody.
            let bounds = reading.host.world.compound(body.id).and_then(Compound::bounds);
            match bounds.is_some() && !matches!(body.kind, Kind::Csg(_)) {
                true => body.read_transform(reading),
                false => body.read_all(keys, reading),
            }
        });
        in_turn(bodies, &mut self.cursors[1], FULL_READS, |body| body.read_all(keys, reading));

        near.clear();
        for bounds in watched {
            reading.host.world.groups_near(bounds, |id, key| near.push((id, key)));
        }
        for grid in self.grids.iter().filter_map(|id| bodies.get(id)) {
            watched.iter().for_each(|bounds| grid.list_cells(bounds, keys));
            near.extend(keys.drain(..).map(|key| (grid.id, key)));
        }
        near.sort_unstable();
        for parts in near.chunk_by(|a, b| a.0 == b.0) {
            keys.clear();
            keys.extend(parts.iter().map(|&(_, key)| key));
            bodies.entry(parts[0].0).and_modify(|body| body.read_all(keys, reading));
        }
        if reading.tick.is_multiple_of(PRUNE_EVERY) {
            reading.shapes.prune();
            self.unsupported.prune();
        }
    }

    /// Takes in the nodes and shapes that have come, gone or changed. No time passes.
    pub fn catch_up(&mut self) {
        let gravity = Gravity::Uniform(self.read_gravity());
        // Each character reports a gravity that is out of range.
        self.reading.host.world.set_gravity(gravity).ok();
        let Changes { nodes, resources } = self.changes.bind().take();
        nodes.iter().for_each(|&node| self.hinges.note(node));
        // Those that have gone come first, since a scene that is loaded again takes over their ids.
        let (present, gone): (Vec<_>, Vec<_>) = nodes
            .into_iter()
            .map(|id| (id, self.present(id)))
            .partition(|(_, node)| node.is_some());
        gone.into_iter().for_each(|(id, _)| self.untrack(id));
        let mut unread: BTreeSet<BodyId> = BTreeSet::new();
        for node in present.into_iter().filter_map(|(_, node)| node) {
            if let Some(id) = self.track(&node) {
                // One that has left and come back did not travel here.
                self.settle(id);
                self.added[1].insert(id);
            }
            // It may be a shape or a surface.
            if let Some(parent) = node.get_parent().and_then(|parent| self.track(&parent)) {
                unread.insert(parent);
                if let (Some(body), Ok(surface)) = (self.bodies.get_mut(&parent), node.try_cast()) {
                    body.surface = Some(surface);
                }
            }
        }
        if !resources.is_empty() {
            resources.iter().for_each(|&resource| self.reading.shapes.expire(resource));
            for body in self.bodies.values_mut() {
                if resources.iter().any(|resource| body.resources.contains(resource)) {
                    body.stale = true;
                    unread.insert(body.id);
                }
            }
        }
        for id in unread {
            self.bodies
                .entry(id)
                .and_modify(|body| body.read_all(&mut Vec::new(), &mut self.reading));
        }
    }

    /// Takes a body to have been where it is now all along.
    pub fn settle(&mut self, id: BodyId) {
        self.bodies.entry(id).and_modify(|body| body.settle(&mut self.reading));
    }

    /// Takes a body's changes of place as jumps for two ticks: with `sync_to_physics`, a node gets
    /// to where it was put one tick late.
    pub fn expect_jump(&mut self, node: InstanceId) {
        // It may only just have been added.
        self.catch_up();
        if let Some(id) = self.id_of(node) {
            self.bodies.entry(id).and_modify(|body| body.jumps_until = self.reading.tick + 2);
        }
    }

    /// Gives rigid bodies all the pushes of one tick.
    pub fn push(&self, pushes: &[Impulse]) {
        let taken = pushes.iter().filter_map(|push| match &self.bodies.get(&push.body)?.kind {
            Kind::Rigid(body) if !pushes::awaits_step(body) => Some((body.clone(), push)),
            _ => None,
        });
        // Collected first, since one push leaves a body awaiting a step.
        for (mut body, push) in taken.collect::<Vec<_>>() {
            pushes::apply(&mut body, push);
        }
    }

    /// Reports the bodies round a point that cannot be read. Only for use during a physics tick.
    pub fn report_unsupported(&mut self, around: DVec3, mask: u32) {
        self.unsupported.search(self.space, around, mask);
    }

    fn read_gravity(&self) -> DVec3 {
        let read = |parameter| PhysicsServer3D::singleton().area_get_param(self.space, parameter);
        let way = read(AreaParameter::GRAVITY_VECTOR).try_to().unwrap_or(Vector3::DOWN);
        to_traceur(way) * read(AreaParameter::GRAVITY).try_to::<f64>().unwrap_or_default()
    }

    /// The node, if it is in the tree and not in another world.
    fn present(&self, id: InstanceId) -> Option<Gd<Node>> {
        let node =
            Gd::<Node>::try_from_instance_id(id).ok().filter(|node| node.is_inside_tree())?;
        let world = node.get_viewport()?.find_world_3d()?;
        (world.get_space() == self.space).then_some(node)
    }

    /// The id of a node that is a body, which is followed from now on.
    fn track(&mut self, node: &Gd<Node>) -> Option<BodyId> {
        if let Some(id) = self.id_of(node.instance_id()) {
            return Some(id);
        }
        let spatial = node.clone().try_cast::<Node3D>().ok()?;
        let (kind, source) = (Kind::of(spatial.clone())?, Source::of(spatial.clone())?);
        let id = self.free_id(node);
        self.reading.host.world.insert_compound(id, Compound::default(), Body::default()).ok()?;
        if kind.travels() {
            self.movers.insert(id);
        } else if let Kind::Grid(_) = kind {
            self.grids.insert(id);
        }
        self.ids.insert(node.instance_id(), id);
        let mut body = Tracked::new(id, spatial, kind, source);
        body.is_hinged = self.hinges.hold(node.instance_id());
        self.bodies.insert(id, body);
        Some(id)
    }

    /// The id of the node's key, or else of its path.
    fn free_id(&mut self, node: &Gd<Node>) -> BodyId {
        if let Some(key) = chosen_key(node) {
            let id = traceur::key(&key);
            let Some(holder) = self.bodies.get(&id).map(|body| body.node.clone()) else {
                return id;
            };
            if is_leaving(&holder) {
                self.untrack(holder.instance_id_unchecked());
                return id;
            }
            let (name, other) = (name_of(node), name_of(&holder));
            godot_error!("{name}: its key `{key}` is ignored, since {other} has the same");
        }
        id_for(node, |id| self.bodies.contains_key(&id))
    }

    fn untrack(&mut self, node: InstanceId) {
        if let Some(id) = self.ids.remove(&node) {
            self.bodies.remove(&id);
            self.movers.remove(&id);
            self.grids.remove(&id);
            self.reading.host.world.remove(id).ok();
        }
    }
}

/// Visits up to `count` bodies after the `last`, and starts again once it has reached the end.
fn in_turn(
    bodies: &mut BTreeMap<BodyId, Tracked>,
    last: &mut BodyId,
    count: usize,
    mut visit: impl FnMut(&mut Tracked),
) {
    let at_end = bodies.last_key_value().is_none_or(|(id, _)| id <= last);
    let from =
        if at_end || bodies.len() <= count { Bound::Unbounded } else { Bound::Excluded(*last) };
    for (&id, body) in bodies.range_mut((from, Bound::Unbounded)).take(count) {
        visit(body);
        *last = id;
    }
}
