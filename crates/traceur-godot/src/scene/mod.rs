//! Reads a Godot scene into a [`Host`].
//!
//! Godot signals that a node has come or gone, or that a shape resource has changed. It does not
//! signal that a body has moved or changed its layers, so those are read: on every tick for what
//! travels or is near a character, and in turn for the rest.

mod changes;
pub mod exceptions;
mod geometry;
mod hinges;
pub mod identity;
mod kind;
mod membership;
mod parts;
mod placement;
mod pushes;
mod reading;
pub mod region;
mod search;
mod shapes;
mod source;
mod tracked;
mod unlisted;
mod writing;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Bound;

use godot::classes::physics_server_3d::AreaParameter;
use godot::classes::{Area3D, PhysicsServer3D};
use godot::prelude::*;
use traceur::glam::DVec3;
use traceur::{Aabb, BodyId, Error, Gravity, Host, SimpleWorld, Track};

use self::changes::{ChangeQueue, Pending};
use self::exceptions::Departed;
use self::hinges::Hinges;
use self::kind::Kind;
use self::reading::Reading;
use self::search::{Search, Space};
use self::shapes::Shapes;
use self::source::Key;
pub use self::tracked::Need;
use self::tracked::Tracked;
use self::unlisted::Feeler;
use crate::convert::{alive, to_traceur};

/// How many bodies have their transform read in turn on each tick, and how many everything: of all, and of those
/// that have shapes which only the server knows of.
const TRANSFORM_READS: usize = 128;
const FULL_READS: usize = 1;
const UNLISTED_READS: usize = 2;

/// The world's gravity is read once in this many ticks, and whenever a character feels another.
const GRAVITY_EVERY: u64 = 16;

/// What is kept of resources and bodies that are gone is dropped once in this many ticks.
const PRUNE_EVERY: u64 = 600;

/// How the bodies near a character that is ticked by hand have moved, as that one has seen it.
pub type Tracks = BTreeMap<BodyId, Track>;

pub struct Scene {
    changes: Pending,
    reading: Reading,
    bodies: BTreeMap<BodyId, Tracked>,
    ids: HashMap<InstanceId, BodyId>,
    on_server: HashMap<Rid, BodyId>,
    /// The bodies that are read on every tick, wherever they are.
    movers: BTreeSet<BodyId>,
    grids: BTreeSet<BodyId>,
    areas: BTreeMap<InstanceId, Gd<Area3D>>,
    /// Those that the last tick or this one took in. CSG has no mesh until the end of its first frame.
    added: [BTreeSet<BodyId>; 2],
    /// The last bodies to have been read in each of the three turns.
    cursors: [BodyId; 3],
    hinges: Hinges,
    search: Search,
    has_news: bool,
    near: Vec<(BodyId, Key, Need)>,
    keys: Vec<Key>,
}

impl Scene {
    /// Starts to follow the nodes of a tree that are in one physics space.
    pub fn new(mut tree: Gd<SceneTree>, space: Rid) -> Self {
        let queue = ChangeQueue::new_gd();
        for signal in ["node_added", "node_removed"] {
            tree.connect(signal, &queue.callable("note_node"));
        }
        let mut unvisited: Vec<Gd<Node>> = tree.get_root().map(Gd::upcast).into_iter().collect();
        while let Some(node) = unvisited.pop() {
            unvisited.extend(node.get_children_ex().include_internal(true).done().iter_shared());
            queue.bind().note_node(node);
        }
        let changes = queue.bind().pending.clone();
        let reading = Reading {
            host: Host::for_engine(),
            shapes: Shapes::new(queue),
            feeler: Feeler::new(Space::new(space)),
            departed: Departed::default(),
            tick: 0,
            excepting: BTreeSet::new(),
            unlisted: BTreeSet::new(),
            lost: Vec::new(),
        };
        let mut scene = Self {
            changes,
            reading,
            bodies: BTreeMap::new(),
            ids: HashMap::new(),
            on_server: HashMap::new(),
            movers: BTreeSet::new(),
            grids: BTreeSet::new(),
            areas: BTreeMap::new(),
            added: Default::default(),
            cursors: Default::default(),
            hinges: Hinges::default(),
            search: Search::new(),
            has_news: false,
            near: Vec::new(),
            keys: Vec::new(),
        };
        scene.read_gravity();
        scene
    }

    pub fn world(&self) -> &SimpleWorld {
        &self.reading.host.world
    }

    pub fn host(&mut self) -> &mut Host {
        &mut self.reading.host
    }

    /// How many ticks the clock has played.
    pub fn tick(&self) -> u64 {
        self.reading.tick
    }

    pub fn has_movers(&self) -> bool {
        !self.movers.is_empty()
    }

    pub fn departed(&self) -> &Departed {
        &self.reading.departed
    }

    pub fn areas(&self) -> impl Iterator<Item = &Gd<Area3D>> {
        self.areas.values().filter(|area| area.is_instance_valid())
    }

    /// Shifts all that has been read. The nodes must be moved before anything is read again.
    pub fn shift_origin(&mut self, by: Vector3) -> Result<(), Error> {
        self.reading.host.shift_origin(to_traceur(by))?;
        self.bodies.values_mut().for_each(|body| body.shift_origin(by, &self.reading));
        Ok(())
    }

    pub fn id_of(&self, node: InstanceId) -> Option<BodyId> {
        self.ids.get(&node).copied()
    }

    pub fn node(&self, id: BodyId) -> Option<Gd<Node3D>> {
        alive(&self.bodies.get(&id)?.node)
    }

    /// Each body that has a collision exception, with the node that it is for.
    pub fn exceptions(&self) -> impl Iterator<Item = (BodyId, InstanceId)> {
        let holders = self.reading.excepting.iter().filter_map(|id| self.bodies.get(id));
        holders.flat_map(|body| body.exceptions.nodes().map(|node| (body.id, node)))
    }

    /// The bodies that have just been added, and may have been given a place that they have yet to reach.
    pub fn unplaced(&self) -> impl Iterator<Item = BodyId> {
        self.added[0].iter().copied().filter(|id| self.bodies.get(id).is_some_and(Tracked::lags))
    }

    /// Whether a body may have been made on the server since the last call.
    pub fn has_news(&mut self) -> bool {
        self.search.has_news() | std::mem::take(&mut self.has_news)
    }

    /// Starts a tick of the clock's: follows all that travels, and reads some of the rest.
    pub fn advance(&mut self, dt: f64) {
        self.reading.tick += 1;
        if self.reading.tick.is_multiple_of(GRAVITY_EVERY) {
            self.read_gravity();
        }
        self.catch_up();
        let Self { bodies, reading, cursors, .. } = self;
        for node in self.hinges.read(reading.tick) {
            if let Some(body) = self.ids.get(&node).and_then(|id| bodies.get_mut(id)) {
                body.is_hinged = self.hinges.hold(node);
                body.read_all(&[], reading);
            }
        }
        for id in std::mem::take(&mut self.added[0]) {
            bodies.entry(id).and_modify(|body| body.read_all(&[], reading));
        }
        self.added.swap(0, 1);
        for id in &self.movers {
            bodies.entry(*id).and_modify(|body| body.follow(None, dt, reading));
        }
        in_turn(bodies, &mut cursors[0], TRANSFORM_READS, |body| match body.kind {
            // A body with no parts is near nobody, and CSG may have grown toward somebody.
            Kind::Csg(_) => body.read_all(&[], reading),
            _ if body.parts.is_empty() => body.read_all(&[], reading),
            _ if !body.kind.travels() => body.read_transform(reading),
            _ => {}
        });
        in_turn(bodies, &mut cursors[1], FULL_READS, |body| body.read_in_turn(reading));
        for _ in 0..UNLISTED_READS.min(reading.unlisted.len()) {
            let after = reading.unlisted.range((Bound::Excluded(cursors[2]), Bound::Unbounded));
            cursors[2] = after.chain(&reading.unlisted).next().copied().unwrap_or_default();
            bodies.entry(cursors[2]).and_modify(|body| body.read_all(&[], reading));
        }
        if reading.tick.is_multiple_of(PRUNE_EVERY) {
            reading.shapes.prune();
            reading
                .excepting
                .retain(|id| bodies.get(id).is_some_and(|body| !body.exceptions.is_empty()));
            self.search.forget();
        }
    }

    /// Brings all that touches these bounds up to date, but for how it has travelled.
    pub fn read_near(&mut self, watched: impl IntoIterator<Item = Aabb>) {
        self.read_as_needed(watched.into_iter().map(|bounds| (bounds, Need::All)), &[]);
    }

    /// The same, as far as each needs. The `touched` bodies, which are in order, need their presence at least.
    pub fn read_as_needed(
        &mut self,
        watched: impl IntoIterator<Item = (Aabb, Need)>,
        touched: &[BodyId],
    ) {
        self.list_near(watched);
        let Self { bodies, reading, keys, near, .. } = self;
        for parts in near.chunk_by(|a, b| a.0 == b.0) {
            keys.clear();
            keys.extend(parts.iter().map(|part| part.1));
            keys.dedup();
            let least = if touched.binary_search(&parts[0].0).is_ok() {
                Need::Presence
            } else {
                Need::Place
            };
            if let Some(body) = bodies.get_mut(&parts[0].0) {
                body.read_near(
                    keys,
                    parts.iter().fold(least, |need, part| need.max(part.2)),
                    reading,
                );
            }
        }
        self.drop_lost();
    }

    /// Reads where all that travels is, for one who is about to be ticked by hand.
    pub fn locate_movers(&mut self) {
        for id in &self.movers {
            self.bodies.entry(*id).and_modify(|body| body.read_transform(&mut self.reading));
        }
    }

    /// Has the movers within bounds travel from where a character last saw them, which it then has in its `tracks`.
    /// One that it has not seen goes by the clock if it `is_on_time`, and otherwise has not moved.
    pub fn follow_near(&mut self, bounds: Aabb, tracks: &mut Tracks, is_on_time: bool, dt: f64) {
        self.list_near([(bounds, Need::Place)]);
        let mut near = Vec::from_iter(
            self.near.iter().map(|part| part.0).filter(|id| self.movers.contains(id)),
        );
        near.dedup();
        tracks.retain(|id, _| near.contains(id));
        for id in near {
            let Some(body) = self.bodies.get_mut(&id) else { continue };
            body.read_transform(&mut self.reading);
            let (Ok(pose), own) = (&body.placement.pose, body.placement.track) else { continue };
            let mut unseen = own.unwrap_or(Track::new(*pose));
            if !is_on_time {
                unseen.put(*pose);
            }
            body.follow(Some(tracks.entry(id).or_insert(unseen)), dt, &mut self.reading);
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
            self.bodies
                .entry(id)
                .and_modify(|body| body.placement.jumps_until = self.reading.tick + 2);
        }
    }

    fn list_near(&mut self, watched: impl IntoIterator<Item = (Aabb, Need)>) {
        let Self { bodies, reading, keys, near, .. } = self;
        near.clear();
        for (bounds, need) in watched {
            reading.host.world.groups_near(&bounds, |id, key| near.push((id, key, need)));
            for grid in self.grids.iter().filter_map(|id| bodies.get(id)) {
                keys.clear();
                grid.list_cells(&bounds, keys);
                near.extend(keys.iter().map(|&key| (grid.id, key, need)));
            }
        }
        near.sort_unstable();
    }

    pub fn read_gravity(&mut self) {
        let space = self.reading.feeler.space.rid;
        let read = |parameter| PhysicsServer3D::singleton().area_get_param(space, parameter);
        let way = read(AreaParameter::GRAVITY_VECTOR).try_to().unwrap_or(Vector3::DOWN);
        let gravity: DVec3 =
            to_traceur(way) * read(AreaParameter::GRAVITY).try_to::<f64>().unwrap_or_default();
        // Each character reports a gravity that is out of range.
        self.reading.host.world.set_gravity(Gravity::Uniform(gravity)).ok();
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
