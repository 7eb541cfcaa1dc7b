//! A body as it is sent and recorded.

use serde::{Deserialize, Serialize};
use traceur::{Body, Error, Modifier, MoveSet, Pose, Role, Shape, ShapeKind, SurfaceModifiers};

/// How a body is tied to the level's own of the same id.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Tie {
    None,
    /// It appears and goes with that.
    Presence,
    /// It also goes where that goes: a door always, and a load until it has been carried.
    Pose,
}

// Recordings hold these two, so a change needs a new version of their format.

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Geometry {
    Cuboid([f64; 3]),
    Sphere(f64),
    Capsule(f64, f64),
    Cylinder(f64, f64),
    Hull(Vec<[f64; 3]>),
    Mesh(Vec<[f64; 3]>, Vec<[u32; 3]>),
    Heightfield(usize, [f64; 2], Vec<f64>),
}

/// All of a body but its motion. Every side builds its body from this, so that they have the same bits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Form {
    geometry: Geometry,
    pub pose: Pose,
    pub tie: Tie,
    layers: u32,
    role: Role,
    mass: Option<f64>,
    spin: [f32; 3],
    friction: f64,
    conveyor: [f64; 3],
    one_way: bool,
    grips: bool,
    forbid: MoveSet,
    tag: u64,
    modifiers: Vec<Modifier>,
}

impl Form {
    pub(crate) fn of(shape: &Shape, body: &Body, tie: Tie) -> Self {
        let arrays = |points: &[_]| points.iter().copied().map(<[f64; 3]>::from).collect();
        let geometry = match shape.kind() {
            ShapeKind::Cuboid { size, .. } => Geometry::Cuboid(size.into()),
            ShapeKind::Sphere { radius, .. } => Geometry::Sphere(radius),
            ShapeKind::Capsule { radius, height, .. } => Geometry::Capsule(radius, height),
            ShapeKind::Cylinder { radius, height, .. } => Geometry::Cylinder(radius, height),
            ShapeKind::Hull { vertices, .. } => Geometry::Hull(arrays(vertices)),
            ShapeKind::Mesh { vertices, triangles, .. } => {
                Geometry::Mesh(arrays(vertices), triangles.into())
            }
            ShapeKind::Heightfield { columns, cell, heights, .. } => {
                Geometry::Heightfield(columns, cell, heights.into())
            }
            other => unreachable!("the crates are released together, so {other:?} is known"),
        };
        let surface = &body.surface;
        Self {
            geometry,
            pose: body.pose,
            tie,
            layers: body.layers,
            role: body.role,
            mass: body.mass,
            spin: body.spin.into(),
            friction: surface.friction,
            conveyor: surface.conveyor.into(),
            one_way: surface.one_way,
            grips: surface.grips,
            forbid: surface.forbid,
            tag: surface.tag,
            modifiers: surface.modifiers.list().into(),
        }
    }

    /// This form with all but its shape from another body.
    pub(crate) fn with_body(&self, shape: &Shape, body: &Body) -> Self {
        Self { geometry: self.geometry.clone(), ..Self::of(shape, body, self.tie) }
    }

    pub(crate) fn build(&self) -> Result<(Shape, Body), Error> {
        let shape = match self.geometry.clone() {
            Geometry::Cuboid(size) => Shape::cuboid(size),
            Geometry::Sphere(radius) => Shape::sphere(radius),
            Geometry::Capsule(radius, height) => Shape::capsule(radius, height),
            Geometry::Cylinder(radius, height) => Shape::cylinder(radius, height),
            Geometry::Hull(points) => Shape::hull(points),
            Geometry::Mesh(vertices, triangles) => Shape::mesh(vertices, triangles),
            Geometry::Heightfield(columns, cell, heights) => {
                Shape::heightfield(columns, cell, heights)
            }
        };
        let mut body = Body::new(self.pose);
        (body.layers, body.role, body.mass, body.spin) =
            (self.layers, self.role, self.mass, self.spin.into());
        let surface = &mut body.surface;
        (surface.friction, surface.conveyor) = (self.friction, self.conveyor.into());
        (surface.one_way, surface.grips) = (self.one_way, self.grips);
        (surface.forbid, surface.tag) = (self.forbid, self.tag);
        surface.modifiers = SurfaceModifiers::new(self.modifiers.iter().copied())?;
        body.validate()?;
        Ok((shape?, body))
    }
}
