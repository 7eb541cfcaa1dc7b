//! A copy of the scene's collision, which characters read without calling the engine.

use std::collections::BTreeMap;

use parry3d_f64::bounding_volume::Aabb as TreeBounds;
use parry3d_f64::partitioning::Bvh;
use traceur::glam::DVec3;
use traceur::{Aabb, Body, BodyId, Gather, Pose, Shape, World, fresh_revision};

/// Names the parts of a body that change together: a shape owner's, or a grid cell's.
pub type Key = u64;

/// One shape of a body.
#[derive(Clone)]
pub struct Part {
    pub offset: Pose,
    pub shape: Shape,
    /// A disabled part keeps its place, so that it is watched while a character is near.
    pub enabled: bool,
}

#[derive(Clone)]
struct Leaf {
    id: BodyId,
    key: Key,
    index: u32,
    part: Part,
    stamp: u64,
}

#[derive(Clone, Default)]
struct Entry {
    /// `None` while it is out of play.
    body: Option<Body>,
    /// The poses that its leaves are filed under.
    sweep: [Pose; 2],
    slots: BTreeMap<Key, Vec<u32>>,
}

/// The parts of all bodies, in a tree.
#[derive(Clone, Default)]
struct Leaves {
    slots: Vec<Option<Leaf>>,
    vacant: Vec<u32>,
    tree: Bvh,
}

#[derive(Clone, Default)]
pub struct Mirror {
    entries: BTreeMap<BodyId, Entry>,
    leaves: Leaves,
    pub gravity: DVec3,
}

fn tree_bounds(bounds: &Aabb) -> TreeBounds {
    TreeBounds::new(bounds.min.to_array().into(), bounds.max.to_array().into())
}

impl Leaves {
    fn add(&mut self, leaf: Leaf, sweep: &[Pose; 2]) -> u32 {
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.slots[slot as usize] = Some(leaf);
        self.file(slot, sweep);
        slot
    }

    fn file(&mut self, slot: u32, sweep: &[Pose; 2]) {
        let Some(Leaf { part, stamp, .. }) = &mut self.slots[slot as usize] else { return };
        *stamp = fresh_revision();
        let [from, to] =
            sweep.map(|pose| part.shape.bounds().transformed(&pose.then(&part.offset)));
        self.tree.insert(tree_bounds(&from.union(to)), slot);
    }

    fn remove(&mut self, slot: u32) {
        self.tree.remove(slot);
        self.slots[slot as usize] = None;
        self.vacant.push(slot);
    }

    fn visit(&self, bounds: &Aabb, visit: impl FnMut(&Leaf)) {
        if !self.tree.is_empty() {
            let bounds = tree_bounds(bounds);
            let slots = self.tree.intersect_aabb(&bounds);
            slots.filter_map(|slot| self.slots[slot as usize].as_ref()).for_each(visit);
        }
    }
}

impl Mirror {
    /// Adds or changes a body, or with `None` takes it out of play and leaves it where it was.
    pub fn set_body(&mut self, id: BodyId, body: Option<Body>) {
        let entry = self.entries.entry(id).or_default();
        if entry.body == body {
            return;
        }
        entry.body = body;
        entry.sweep = body.map_or(entry.sweep, |body| [body.previous_pose, body.pose]);
        for &slot in entry.slots.values().flatten() {
            // Refitting in place would let the tree decay as bodies travel.
            self.leaves.tree.remove(slot);
            self.leaves.file(slot, &entry.sweep);
        }
    }

    /// Replaces the parts that a body has under one key.
    pub fn set_parts(&mut self, id: BodyId, key: Key, parts: Vec<Part>) {
        /// Spreads keys over the indices, leaving room after each for its parts.
        const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;
        let entry = self.entries.entry(id).or_default();
        entry.slots.remove(&key).into_iter().flatten().for_each(|slot| self.leaves.remove(slot));
        if !parts.is_empty() {
            let first = (key.wrapping_mul(SPREAD) >> 32) as u32;
            let slots = parts.into_iter().zip(0..).map(|(part, number)| {
                let leaf = Leaf { id, key, index: first.wrapping_add(number), part, stamp: 0 };
                self.leaves.add(leaf, &entry.sweep)
            });
            entry.slots.insert(key, slots.collect());
        }
    }

    pub fn remove(&mut self, id: BodyId) {
        let slots = self.entries.remove(&id).unwrap_or_default().slots;
        slots.into_values().flatten().for_each(|slot| self.leaves.remove(slot));
    }

    pub fn has_parts(&self, id: BodyId) -> bool {
        self.entries.get(&id).is_some_and(|entry| !entry.slots.is_empty())
    }

    /// Adds the parts that touch the bounds, whether or not they are in play.
    pub fn list_near(&self, bounds: &Aabb, found: &mut Vec<(BodyId, Key)>) {
        self.leaves.visit(bounds, |leaf| found.push((leaf.id, leaf.key)));
    }
}

impl World for Mirror {
    fn gather(&self, near: &mut Gather<'_>) {
        self.leaves.visit(&near.bounds(), |Leaf { id, index, part, .. }| {
            if let Some(body) = self.body(*id).filter(|_| part.enabled) {
                near.add_part(*id, &body, *index, &part.offset, &part.shape);
            }
        });
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        self.entries.get(&id)?.body
    }

    fn revision(&self, bounds: &Aabb) -> Option<u64> {
        let mut revision = 0u64;
        self.leaves.visit(bounds, |leaf| revision = revision.wrapping_add(leaf.stamp));
        Some(revision)
    }

    fn gravity(&self, _at: DVec3) -> DVec3 {
        self.gravity
    }
}
