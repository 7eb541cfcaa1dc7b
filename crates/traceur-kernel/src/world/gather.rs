//! The collector that a host hands its shapes to.

use std::fmt;

use glam::DVec3;
use traceur_names::BodyId;

use super::part::ROUNDING_MARGIN;
use super::{
    Aabb, Body, Gathered, Mover, Part, Pieces, Pose, Role, Shape, Traits, World, scrambled,
};
use crate::error::{MAX_COORDINATE, check_vector};

/// Collects the shapes near a character. See [`World::gather`](super::World::gather).
///
/// A body with a value out of range makes the tick return an error that names the field.
#[derive(Debug)]
pub struct Gather<'a> {
    pub(crate) bounds: Aabb,
    pub(crate) layers: u32,
    /// The bodies that the character passes through.
    pub(crate) ignored: &'a [BodyId],
    pub(crate) cover: Option<Cover<'a>>,
    pub(crate) found: &'a mut Gathered,
}

/// The bodies that another world stands in for, and a number that changes when they do.
#[derive(Clone, Copy)]
pub(crate) struct Cover<'a> {
    hides: &'a dyn Fn(BodyId) -> bool,
    revision: u64,
}

impl fmt::Debug for Cover<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cover").field(&self.revision).finish()
    }
}

impl Gather<'_> {
    /// The region wanted, in the world.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// The region wanted, in the space of something at `pose`.
    pub fn local_bounds(&self, pose: &Pose) -> Aabb {
        let near =
            Aabb { min: self.bounds.min - pose.position, max: self.bounds.max - pose.position };
        near.transformed(&Pose { position: DVec3::ZERO, rotation: pose.rotation.conjugate() })
            .grown(ROUNDING_MARGIN)
    }

    /// Has `add` hand over the bodies that seldom change, unless the character has them already. `revision` changes whenever
    /// any of those does, as [`World::revision`](super::World::revision) would for them alone. Call it first, and once: a
    /// body that moves nearby then costs no second look at the rest.
    pub fn add_lasting(&mut self, revision: u64, add: impl FnOnce(&mut Self)) {
        let revision =
            self.cover.map_or(revision, |it| scrambled(revision).wrapping_add(it.revision));
        let revision =
            self.ignored.iter().fold(revision, |all, body| scrambled(scrambled(all) ^ !body.0));
        if self.found.keep_lasting(revision) {
            return;
        }
        let is_first = self.found.is_at_start();
        add(self);
        self.found.set_lasting(is_first.then_some(revision));
    }

    /// Adds the bodies of a world that lies beneath this one, but for those that `hides` names. Its doors and loads count as
    /// plain solids, since nobody moves them. `revision` changes whenever `hides` does. Call it first.
    pub fn add_beneath(
        &mut self,
        world: &dyn World,
        revision: u64,
        hides: &dyn Fn(BodyId) -> bool,
    ) {
        let Self { bounds, layers, ignored, cover: above, .. } = *self;
        let cover = Cover {
            hides: &|id| hides(id) || above.is_some_and(|it| (it.hides)(id)),
            revision: above.map_or(revision, |it| scrambled(it.revision).wrapping_add(revision)),
        };
        world.gather(&mut Gather {
            bounds,
            layers,
            ignored,
            cover: Some(cover),
            found: self.found,
        });
    }

    /// Adds a body that has one shape.
    pub fn add(&mut self, id: BodyId, body: &Body, shape: &Shape) {
        self.add_posed(id, body, 0, &Pose::IDENTITY, &body.pose, shape);
    }

    /// The same, for less work.
    #[inline]
    pub fn add_mover(&mut self, Mover { part, layers }: &Mover) {
        if self.is_wanted(part.id, *layers) {
            self.found.push(part.clone());
        }
    }

    /// Adds one of a body's several shapes, at `offset` in the body's space. `part` tells it from
    /// the others and must not change.
    pub fn add_part(&mut self, id: BodyId, body: &Body, part: u32, offset: &Pose, shape: &Shape) {
        self.add_posed(id, body, part, offset, &body.pose.then(offset), shape);
    }

    /// Adds triangles of a mesh that the host keeps, in the body's space. Each comes with an index
    /// that must not change. Only those that touch [`Self::local_bounds`] are needed.
    pub fn add_triangles(
        &mut self,
        id: BodyId,
        body: &Body,
        part: u32,
        triangles: impl IntoIterator<Item = (u32, [[f64; 3]; 3])>,
    ) {
        if !self.is_wanted(id, body.layers) || !self.open(id, body, part, &body.pose, None) {
            return;
        }
        let mut fault = None;
        self.found.copy(|copied| {
            for (index, corners) in triangles {
                let corners = corners.map(|corner| body.pose.to_world(corner.into()));
                match corners.iter().try_for_each(|&at| check_vector("vertex", at, MAX_COORDINATE))
                {
                    Ok(()) => copied.push((index, corners)),
                    Err(error) => fault = Some(error),
                }
            }
        });
        if fault.is_some() {
            self.found.rare().fault = fault;
        }
    }

    #[inline]
    fn is_wanted(&self, id: BodyId, layers: u32) -> bool {
        layers & self.layers != 0
            && !self.ignored.contains(&id)
            && self.cover.is_none_or(|it| !(it.hides)(id))
    }

    fn add_posed(
        &mut self,
        id: BodyId,
        body: &Body,
        index: u32,
        offset: &Pose,
        pose: &Pose,
        shape: &Shape,
    ) {
        if !self.is_wanted(id, body.layers) {
            return;
        }
        if self.cover.is_some() && body.role.is_movable() {
            return self.add_posed(
                id,
                &Body { role: Role::Solid, ..*body },
                index,
                offset,
                pose,
                shape,
            );
        }
        // One that is as it was has been checked.
        let has_run = self.found.keep_next(|part| {
            (part.id, part.index) == (id, index)
                && !body.moved()
                && part.shape.as_ref().is_some_and(|known| known.is_same(shape))
                && part.body == Traits::of(body)
                && body.mass != Some(0.0)
                && part.pose == *pose
        });
        if has_run.is_none() && !self.open(id, body, index, pose, Some(shape)) {
            return;
        }
        if body.surface.grips {
            self.found.rare().gripped.push((id, index, shape.bounds().transformed(offset)));
        }
        if body.mass.is_some() {
            self.found.rare().dynamic.push((id, index, shape.bounds().transformed(offset)));
        }
        if has_run != Some(true) {
            self.find_run(pose, shape);
        }
    }

    /// Gives the last part those of its triangles that are near.
    #[inline]
    fn find_run(&mut self, pose: &Pose, shape: &Shape) {
        match shape.pieces() {
            Pieces::Cuboid(_) | Pieces::Round(_) => {}
            Pieces::Mesh(mesh) => {
                let first = self.found.leaves.len();
                mesh.list_leaves(&self.local_bounds(pose), &mut self.found.leaves);
                self.found.last().run = [first as u32, self.found.leaves.len() as u32];
            }
            Pieces::Heightfield(field) => {
                let (near, axes) = (self.local_bounds(pose), pose.axes());
                let placed =
                    |corner: DVec3| axes.map_or(corner, |axes| axes * corner) + pose.position;
                self.found.copy(|copied| {
                    field.triangles_near(&near, |index, corners| {
                        copied.push((index, corners.map(placed)))
                    })
                });
            }
        }
    }

    /// Adds a part, unless it has a value out of range.
    #[inline(never)]
    fn open(
        &mut self,
        id: BodyId,
        body: &Body,
        index: u32,
        pose: &Pose,
        shape: Option<&Shape>,
    ) -> bool {
        if let Err(error) = body.validate().and_then(|()| pose.validate()) {
            self.found.rare().fault = Some(error);
            return false;
        }
        self.found.push(Part::new(id, body, index, pose, shape));
        true
    }
}
