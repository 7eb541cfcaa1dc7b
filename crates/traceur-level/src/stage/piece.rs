use std::collections::HashMap;
use std::sync::Arc;

use traceur::{Body, BodyId, Error, Gravity, MoveId, Pose, Role, Shape, SimpleWorld};

use crate::scene::Part;
use crate::shelf::kept;
use crate::{Mesh, Primitive, Rope, Solid, Water};

/// One body of a scene. Stairs and maps have many; any other solid, and a box of water, has one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Piece {
    /// The index of its solid in the scene; `None` for a `[[water]]` or a `[[rope]]`.
    pub solid: Option<usize>,
    /// Its shape as plain data.
    pub primitive: Primitive,
    /// Its shape as the world has it.
    pub shape: Shape,
    /// Its role, its surface, and the pose that the scene gives it on this tick and the last. Where characters have moved it, the world has the true one.
    pub body: Body,
    /// Its id. The world has no such body before it appears and after it is removed.
    pub id: BodyId,
    /// Its pose within its solid.
    pub(super) offset: Pose,
}

impl Piece {
    /// Whether it is a door, a load or a rope.
    pub fn is_moved_by_characters(&self) -> bool {
        matches!(self.body.role, Role::Door { .. } | Role::Load | Role::Rope { .. })
    }

    /// A piece of no solid, which gets its id when it is added to the world.
    fn new(primitive: Primitive, shape: Shape, body: Body) -> Self {
        Self { solid: None, primitive, shape, body, id: BodyId::default(), offset: Pose::IDENTITY }
    }

    pub(super) fn of_solid(
        index: usize,
        solid: &Solid,
        part: Part,
        shapes: &mut Shapes,
    ) -> Result<Self, Error> {
        let mut body = Body::new(solid.pose(0.0).then(&part.offset));
        body.role = match part.role {
            Role::Solid if solid.sensor => Role::Sensor,
            Role::Solid => solid.role,
            role => role,
        };
        body.layers = solid.layers.unwrap_or(body.layers);
        body.mass = solid.mass;
        let surface = &mut body.surface;
        surface.friction = solid.friction.or(part.friction).unwrap_or(surface.friction);
        surface.conveyor = solid.conveyor;
        surface.one_way = solid.one_way;
        surface.forbid =
            if solid.climbable { solid.forbid } else { solid.forbid.with(MoveId::CLIMB) };
        surface.grips = solid.grips;
        surface.tag = solid.tag;
        surface.modifiers = solid.modifiers;
        let shape = shapes.build(&part.primitive)?;
        Ok(Self {
            solid: Some(index),
            offset: part.offset,
            ..Self::new(part.primitive, shape, body)
        })
    }

    pub(super) fn of_water(&Water { center, size }: &Water) -> Result<Self, Error> {
        let mut body = Body::at(center);
        body.role = Role::Water;
        Ok(Self::new(Primitive::Box { size }, Shape::cuboid(size)?, body))
    }

    /// A rope as the library hangs it under this gravity.
    pub(super) fn of_rope(rope: &Rope, gravity: Gravity) -> Result<Self, Error> {
        let mut world = SimpleWorld::new();
        world.set_gravity(gravity)?;
        let (shape, body) = world.rope(rope.anchor, rope.length, rope.capacity)?;
        let size = shape.bounds().max - shape.bounds().min;
        Ok(Self::new(Primitive::Capsule { radius: 0.5 * size.x, height: size.y }, shape, body))
    }
}

/// Builds shapes, and a mesh or a cylinder that is placed many times only once.
#[derive(Default)]
pub(super) struct Shapes {
    meshes: HashMap<*const Mesh, Shape>,
    /// By the bits of the radius and the height.
    cylinders: HashMap<[u64; 2], Shape>,
}

impl Shapes {
    fn build(&mut self, primitive: &Primitive) -> Result<Shape, Error> {
        match primitive {
            &Primitive::Box { size } => Shape::cuboid(size),
            &Primitive::Sphere { radius } => Shape::sphere(radius),
            &Primitive::Capsule { radius, height } => Shape::capsule(radius, height),
            &Primitive::Cylinder { radius, height } => {
                let build = || Shape::cylinder(radius, height);
                kept(&mut self.cylinders, [radius, height].map(f64::to_bits), build).cloned()
            }
            Primitive::Hull { points } => Shape::hull(points.iter().copied()),
            Primitive::Mesh(mesh) => {
                let build =
                    || Shape::mesh(mesh.vertices.iter().copied(), mesh.triangles.iter().copied());
                kept(&mut self.meshes, Arc::as_ptr(mesh), build).cloned()
            }
            &Primitive::Heightfield { size, columns, ref heights } => {
                let rows = heights.len().checked_div(columns).unwrap_or(0);
                let cell = [size.x / (columns as f64 - 1.0), size.y / (rows as f64 - 1.0)];
                Shape::heightfield(columns, cell, heights.iter().copied())
            }
        }
    }
}
