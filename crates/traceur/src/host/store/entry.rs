//! One body of the store.

use traceur_kernel::{Aabb, Body, BodyId, Gather, Shape};

use super::Compound;

#[derive(Clone, Debug)]
pub(super) enum Form {
    One(Shape),
    Many(Compound),
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub id: BodyId,
    /// The slot's own id, which is the body's too unless the game chose a key.
    pub slot_id: BodyId,
    pub form: Form,
    pub body: Body,
    /// Set for a body that has a key, or has been moved or changed.
    pub stamp: Option<u64>,
    /// Whether it is in the tree of movers, which it is from its first motion on.
    pub is_mover: bool,
    /// All that it passed through during the tick in which it last changed.
    pub swept: Aabb,
    pub enabled: bool,
    /// Whether it is among the world's `displaced`.
    pub is_displaced: bool,
}

impl Entry {
    /// In its own space, or `None` if it has no shape.
    pub(super) fn bounds(&self) -> Option<Aabb> {
        match &self.form {
            Form::One(shape) => Some(shape.bounds()),
            Form::Many(compound) => compound.bounds(),
        }
    }

    pub(super) fn hand_over(&self, near: &mut Gather<'_>) {
        let Self { id, form, body, enabled, .. } = self;
        match form {
            _ if !enabled => {}
            Form::One(shape) => near.add(*id, body, shape),
            Form::Many(parts) => parts.visit(body, &near.bounds(), |_, part| {
                if part.enabled {
                    near.add_part(*id, body, part.index, &part.offset, &part.shape);
                }
            }),
        }
    }

    pub(super) fn sweep(&self) -> Option<Aabb> {
        let (bounds, body) = (self.bounds()?, &self.body);
        let now = bounds.transformed(&body.pose);
        Some(if body.moved() { now.union(bounds.transformed(&body.previous_pose)) } else { now })
    }
}
