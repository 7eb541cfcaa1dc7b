//! The collector that a host hands its shapes to.

use glam::{DMat3, DQuat, DVec3};
use traceur_names::BodyId;

use super::{Aabb, Body, Pose, Role, Shape, Surface};
use crate::error::Error;

/// Widens the bounds that shapes are asked for, in metres, so that rounding in the change of space
/// never loses a triangle that just touches them.
const ROUNDING_MARGIN: f64 = 1e-5;

/// What the sweeps need to know of a body. It is under half the size, and every cache holds several.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Traits {
    pub role: Role,
    pub surface: Surface,
    pub mass: Option<f64>,
    moved: bool,
}

impl Traits {
    pub(crate) fn of(body: &Body) -> Self {
        Self { role: body.role, surface: body.surface, mass: body.mass, moved: body.moved() }
    }

    #[inline]
    pub(crate) fn moved(&self) -> bool {
        self.moved
    }
}

/// One shape of one body.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub id: BodyId,
    pub index: u32,
    pub body: Traits,
    /// How far the surface lies outside the part's primitives.
    pub rounding: f64,
    /// A polyhedron with its pose and bounds in the world: its triangles do not show its inside.
    pub polyhedron: Option<(Shape, Pose, Aabb)>,
    pub is_character: bool,
}

/// A triangle in the world. One with two equal corners is a segment, and with three, a point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Primitive {
    pub corners: [DVec3; 3],
    /// Its part's place among the gathered parts.
    pub part: u32,
    /// Its stable index within the part.
    pub index: u32,
}

/// What one gather found.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gathered {
    pub parts: Vec<Part>,
    pub primitives: Vec<Primitive>,
    /// The body, part and bounds in the body's own space of each shape that has grips.
    pub gripped: Vec<(BodyId, u32, Aabb)>,
    /// The same for each shape of a dynamic body.
    pub dynamic: Vec<(BodyId, u32, Aabb)>,
    /// The first bad value that the host handed over.
    pub fault: Option<Error>,
}

/// Collects the shapes near a character. See [`World::gather`](super::World::gather).
///
/// A body with a value out of range makes the tick return an error that names the field.
#[derive(Debug)]
pub struct Gather<'a> {
    pub(crate) bounds: Aabb,
    pub(crate) layers: u32,
    /// The bodies that the character passes through.
    pub(crate) ignored: &'a [BodyId],
    pub(crate) found: &'a mut Gathered,
}

impl Gather<'_> {
    /// The region wanted, in the world.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// The region wanted, in the space of something at `pose`.
    pub fn local_bounds(&self, pose: &Pose) -> Aabb {
        self.bounds.transformed(&pose.inverse()).grown(ROUNDING_MARGIN)
    }

    /// Adds a body that has one shape.
    pub fn add(&mut self, id: BodyId, body: &Body, shape: &Shape) {
        self.add_posed(id, body, 0, &Pose::IDENTITY, &body.pose, shape);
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
        let Some(part) = self.open(id, body, part, &body.pose, None) else { return };
        for (index, corners) in triangles {
            let corners = corners.map(|corner| body.pose.to_world(corner.into()));
            match corners.iter().try_for_each(|&at| {
                crate::error::check_vector("vertex", at, crate::error::MAX_COORDINATE)
            }) {
                Ok(()) => self.found.primitives.push(Primitive { corners, part, index }),
                Err(error) => self.found.fault = Some(error),
            }
        }
    }

    fn add_posed(
        &mut self,
        id: BodyId,
        body: &Body,
        part: u32,
        offset: &Pose,
        pose: &Pose,
        shape: &Shape,
    ) {
        let index = part;
        let Some(part) = self.open(id, body, index, pose, Some(shape)) else { return };
        if body.surface.grips {
            self.found.gripped.push((id, index, shape.bounds().transformed(offset)));
        }
        if body.mass.is_some() {
            self.found.dynamic.push((id, index, shape.bounds().transformed(offset)));
        }
        let near = self.local_bounds(pose);
        let (primitives, origin) = (&mut self.found.primitives, pose.position);
        let turn = (pose.rotation != DQuat::IDENTITY).then(|| DMat3::from_quat(pose.rotation));
        shape.triangles_near(&near, |index, [a, b, c]| {
            let corners = match &turn {
                Some(turn) => [*turn * a + origin, *turn * b + origin, *turn * c + origin],
                None => [a + origin, b + origin, c + origin],
            };
            primitives.push(Primitive { corners, part, index });
        });
    }

    fn open(
        &mut self,
        id: BodyId,
        body: &Body,
        index: u32,
        pose: &Pose,
        shape: Option<&Shape>,
    ) -> Option<u32> {
        if body.layers & self.layers == 0 || self.ignored.contains(&id) {
            return None;
        }
        if let Err(error) = body.validate().and_then(|()| pose.validate()) {
            self.found.fault = Some(error);
            return None;
        }
        let polyhedron = shape.filter(|shape| shape.is_polyhedron());
        self.found.parts.push(Part {
            id,
            index,
            body: Traits::of(body),
            rounding: shape.map_or(0.0, Shape::rounding),
            polyhedron: polyhedron
                .map(|shape| (shape.clone(), *pose, shape.bounds().transformed(pose))),
            is_character: false,
        });
        Some(self.found.parts.len() as u32 - 1)
    }
}
