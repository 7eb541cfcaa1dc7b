//! The shapes of a body that has several.

use std::collections::BTreeMap;
use std::sync::Arc;

use traceur_kernel::{Aabb, Body, Error, Pose, Shape};

use super::tree::Tree;

/// Widens a search, in metres, so that rounding in the change of space loses no part.
const ROUNDING_MARGIN: f64 = 1e-5;

/// One shape of a [`Compound`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Part {
    /// Tells it from the body's other parts. A saved state may name it.
    pub index: u32,
    /// Its pose in the body's space.
    pub offset: Pose,
    /// Its shape.
    pub shape: Shape,
    /// Whether characters meet it.
    pub enabled: bool,
}

impl Part {
    /// A part that characters meet.
    pub fn new(index: u32, offset: Pose, shape: Shape) -> Self {
        Self { index, offset, shape, enabled: true }
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        Body::new(self.offset).validate()
    }
}

/// Any number of shapes, each at an offset in their body's space. Clones share them, and a body of
/// many costs no more to move than a body of one.
#[derive(Clone, Debug, Default)]
pub struct Compound(Arc<Parts>);

#[derive(Clone, Debug, Default)]
struct Parts {
    /// Each with its group. Its place here is its leaf in the tree.
    slots: Vec<Option<(u64, Part)>>,
    vacant: Vec<u32>,
    groups: BTreeMap<u64, Vec<u32>>,
    tree: Tree,
}

impl Compound {
    /// Replaces a group of parts that change together, such as a grid's cell. With none, removes it.
    pub fn set(&mut self, group: u64, parts: impl IntoIterator<Item = Part>) -> Result<(), Error> {
        let parts: Vec<Part> = parts.into_iter().collect();
        parts.iter().try_for_each(Part::validate).map(|()| self.replace(group, parts))
    }

    pub(super) fn replace(&mut self, group: u64, parts: Vec<Part>) {
        let Parts { slots, vacant, groups, tree } = Arc::make_mut(&mut self.0);
        for slot in groups.remove(&group).unwrap_or_default() {
            tree.remove(slot);
            slots[slot as usize] = None;
            vacant.push(slot);
        }
        for part in parts {
            let slot = vacant.pop().unwrap_or_else(|| {
                slots.push(None);
                slots.len() as u32 - 1
            });
            tree.insert(part.shape.bounds().transformed(&part.offset), slot);
            slots[slot as usize] = Some((group, part));
            groups.entry(group).or_default().push(slot);
        }
    }

    /// Every part.
    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.0.slots.iter().flatten().map(|(_, part)| part)
    }

    /// The bounds in the body's space, or `None` with no part.
    pub fn bounds(&self) -> Option<Aabb> {
        self.0.tree.bounds()
    }

    pub(super) fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Visits each part of `body` that touches bounds in the world, or passed through them.
    pub(super) fn visit(&self, body: &Body, bounds: &Aabb, mut visit: impl FnMut(u64, &Part)) {
        let [now, before] =
            [body.pose, body.previous_pose].map(|at| bounds.transformed(&at.inverse()));
        self.0.tree.visit(&now.union(before).grown(ROUNDING_MARGIN), |slot| {
            self.0.slots[slot as usize].iter().for_each(|(group, part)| visit(*group, part));
        });
    }
}
