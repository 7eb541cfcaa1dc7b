//! Collision shapes, and their reduction to the triangles and segments that sweeps run against.

pub(crate) mod cluster;
mod convex;
mod heightfield;
mod hull;
mod mesh;
mod thickened;

use std::sync::Arc;

use glam::DVec3;

pub(crate) use self::heightfield::Heightfield;
use self::hull::Hull;
pub(crate) use self::mesh::Mesh;
use super::Aabb;
use crate::error::{Error, MAX_COORDINATE, check};

/// The least size of a shape, in metres. Anything thinner is a mesh, or is thickened.
const MIN_SIZE: f64 = 1e-6;

/// A collision shape in its own space. Clones share their data.
///
/// Boxes, spheres, capsules, cylinders and hulls are solid. Meshes and heightfields are two-sided
/// sheets with no inside.
#[derive(Clone, Debug)]
pub struct Shape(Geometry);

#[derive(Clone, Debug)]
enum Geometry {
    Cuboid { half: DVec3 },
    Round { radius: f64, half_axis: f64 },
    Cylinder { radius: f64, height: f64, prism: Arc<Hull> },
    Hull(Arc<Hull>),
    Mesh(Arc<Mesh>),
    Heightfield(Arc<Heightfield>),
}

/// A read-only view of a [`Shape`], for drawing and checking. Each field is as its constructor took it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum ShapeKind<'a> {
    /// A box.
    #[non_exhaustive]
    Cuboid {
        /// Its full extent along each axis.
        size: DVec3,
    },
    /// A ball.
    #[non_exhaustive]
    Sphere {
        /// Its radius.
        radius: f64,
    },
    /// A capsule along Y.
    #[non_exhaustive]
    Capsule {
        /// Its radius.
        radius: f64,
        /// From tip to tip.
        height: f64,
    },
    /// A cylinder along Y.
    #[non_exhaustive]
    Cylinder {
        /// Its radius.
        radius: f64,
        /// Its full height.
        height: f64,
    },
    /// A convex hull.
    #[non_exhaustive]
    Hull {
        /// Its corners.
        vertices: &'a [DVec3],
        /// Its faces, which wind anticlockwise seen from outside.
        triangles: &'a [[u32; 3]],
    },
    /// A triangle mesh.
    #[non_exhaustive]
    Mesh {
        /// Its corners.
        vertices: &'a [DVec3],
        /// Its triangles, which are not in the order given.
        triangles: &'a [[u32; 3]],
    },
    /// A grid of heights. See [`Shape::heightfield`].
    #[non_exhaustive]
    Heightfield {
        /// The samples in a row.
        columns: usize,
        /// The spacing in X and in Z.
        cell: [f64; 2],
        /// Row after row.
        heights: &'a [f64],
    },
}

/// What the sweeps take a shape as.
#[derive(Clone, Copy)]
pub(crate) enum Pieces<'a> {
    /// Half of its size.
    Cuboid(DVec3),
    /// Half of the length of its axis, along Y.
    Round(f64),
    Mesh(&'a Mesh),
    Heightfield(&'a Heightfield),
}

fn check_size(field: &'static str, size: f64) -> Result<(), Error> {
    check(field, size, MIN_SIZE, MAX_COORDINATE)
}

impl Shape {
    /// A box of this full size, centred on its origin.
    pub fn cuboid(size: impl Into<DVec3>) -> Result<Self, Error> {
        let size = size.into();
        size.to_array().into_iter().try_for_each(|side| check_size("size", side))?;
        Ok(Self(Geometry::Cuboid { half: size * 0.5 }))
    }

    /// A ball centred on its origin.
    pub fn sphere(radius: f64) -> Result<Self, Error> {
        check_size("radius", radius)?;
        Ok(Self(Geometry::Round { radius, half_axis: 0.0 }))
    }

    /// A capsule along Y, centred on its origin. `height` is from tip to tip.
    pub fn capsule(radius: f64, height: f64) -> Result<Self, Error> {
        check_size("radius", radius)?;
        check("height", height, 2.0 * radius, 2.0 * MAX_COORDINATE)?;
        Ok(Self(Geometry::Round { radius, half_axis: height * 0.5 - radius }))
    }

    /// A cylinder along Y, centred on its origin. It collides as a prism at most 1 mm larger (for
    /// radii up to 10 km).
    pub fn cylinder(radius: f64, height: f64) -> Result<Self, Error> {
        check_size("radius", radius)?;
        check_size("height", height)?;
        Ok(Self(Geometry::Cylinder {
            radius,
            height,
            prism: Arc::new(Hull::prism(radius, height)),
        }))
    }

    /// The convex hull of the points.
    pub fn hull(points: impl IntoIterator<Item = impl Into<DVec3>>) -> Result<Self, Error> {
        let points: Vec<DVec3> = points.into_iter().map(Into::into).collect();
        Ok(Self(Geometry::Hull(Arc::new(Hull::around(&points)?))))
    }

    /// Any convex shape, such as a cone, an ellipsoid or a rounded box, from the function that gives
    /// its furthest point along a unit direction. It collides as a hull at most 1 mm smaller, or as
    /// near as 4,096 points come. That takes milliseconds to find, so keep the shape.
    pub fn convex(support: impl Fn([f64; 3]) -> [f64; 3]) -> Result<Self, Error> {
        let hull = convex::hull_of(&|way| support(way.to_array()).into(), Hull::around)?;
        Ok(Self(Geometry::Hull(Arc::new(hull))))
    }

    /// A triangle mesh. Winding does not matter, and degenerate triangles are harmless.
    pub fn mesh(
        vertices: impl IntoIterator<Item = impl Into<DVec3>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Result<Self, Error> {
        let vertices: Vec<DVec3> = vertices.into_iter().map(Into::into).collect();
        let triangles: Vec<[u32; 3]> = triangles.into_iter().collect();
        Ok(Self(Geometry::Mesh(Arc::new(Mesh::checked(vertices, &triangles)?))))
    }

    /// A grid of heights along Y, centred on its origin in X and Z.
    ///
    /// `heights` holds rows of `columns` samples. A row runs along +X, rows follow each other along
    /// +Z, and `cell` is the spacing in X and in Z. Each cell is split from its (+X, -Z) corner to its
    /// (-X, +Z) corner.
    pub fn heightfield(
        columns: usize,
        cell: [f64; 2],
        heights: impl IntoIterator<Item = f64>,
    ) -> Result<Self, Error> {
        let field = Heightfield::new(columns, cell, heights.into_iter().collect())?;
        Ok(Self(Geometry::Heightfield(Arc::new(field))))
    }

    /// What the shape is.
    pub fn kind(&self) -> ShapeKind<'_> {
        match &self.0 {
            &Geometry::Cuboid { half } => ShapeKind::Cuboid { size: half * 2.0 },
            &Geometry::Round { radius, half_axis: 0.0 } => ShapeKind::Sphere { radius },
            &Geometry::Round { radius, half_axis } => {
                ShapeKind::Capsule { radius, height: 2.0 * (half_axis + radius) }
            }
            &Geometry::Cylinder { radius, height, .. } => ShapeKind::Cylinder { radius, height },
            Geometry::Hull(hull) => {
                ShapeKind::Hull { vertices: &hull.mesh.vertices, triangles: &hull.mesh.triangles }
            }
            Geometry::Mesh(mesh) => {
                ShapeKind::Mesh { vertices: &mesh.vertices, triangles: &mesh.triangles }
            }
            Geometry::Heightfield(field) => ShapeKind::Heightfield {
                columns: field.columns,
                cell: field.cell,
                heights: &field.heights,
            },
        }
    }

    /// The shape's bounds in its own space.
    pub fn bounds(&self) -> Aabb {
        match &self.0 {
            &Geometry::Cuboid { half } => Aabb { min: -half, max: half },
            &Geometry::Round { radius, half_axis } => {
                Aabb::new(DVec3::Y * -half_axis, DVec3::Y * half_axis).grown(radius)
            }
            Geometry::Cylinder { prism: hull, .. } | Geometry::Hull(hull) => hull.mesh.bounds,
            Geometry::Mesh(mesh) => mesh.bounds,
            Geometry::Heightfield(field) => field.bounds,
        }
    }

    /// How far the surface lies outside its [`Pieces`].
    pub(crate) fn rounding(&self) -> f64 {
        if let Geometry::Round { radius, .. } = self.0 { radius } else { 0.0 }
    }

    /// Whether the shape has an inside that its triangles alone do not show.
    pub(crate) fn is_polyhedron(&self) -> bool {
        matches!(self.0, Geometry::Cuboid { .. } | Geometry::Cylinder { .. } | Geometry::Hull(_))
    }

    /// Visits each face of a polyhedron as its outward normal and its distance from the origin.
    pub(crate) fn planes(&self, mut visit: impl FnMut(DVec3, f64)) {
        match &self.0 {
            Geometry::Cuboid { half } => {
                for axis in [DVec3::Y, DVec3::X, DVec3::Z] {
                    visit(axis, half.dot(axis));
                    visit(-axis, half.dot(axis));
                }
            }
            Geometry::Cylinder { prism: hull, .. } | Geometry::Hull(hull) => {
                hull.planes.iter().for_each(|&(normal, distance)| visit(normal, distance));
            }
            _ => {}
        }
    }

    #[inline(always)]
    pub(crate) fn pieces(&self) -> Pieces<'_> {
        match &self.0 {
            &Geometry::Cuboid { half } => Pieces::Cuboid(half),
            &Geometry::Round { half_axis, .. } => Pieces::Round(half_axis),
            Geometry::Cylinder { prism: hull, .. } | Geometry::Hull(hull) => {
                Pieces::Mesh(&hull.mesh)
            }
            Geometry::Mesh(mesh) => Pieces::Mesh(mesh),
            Geometry::Heightfield(field) => Pieces::Heightfield(field),
        }
    }

    /// Whether it has no triangles to be listed.
    #[inline(always)]
    pub(crate) fn is_plain(&self) -> bool {
        matches!(self.0, Geometry::Cuboid { .. } | Geometry::Round { .. })
    }

    /// Whether it is a clone of the other, or as good as one.
    #[inline]
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        match (self.pieces(), other.pieces()) {
            (Pieces::Cuboid(own), Pieces::Cuboid(theirs)) => own == theirs,
            (Pieces::Round(own), Pieces::Round(theirs)) => {
                own == theirs && self.rounding() == other.rounding()
            }
            (Pieces::Mesh(own), Pieces::Mesh(theirs)) => std::ptr::eq(own, theirs),
            (Pieces::Heightfield(own), Pieces::Heightfield(theirs)) => std::ptr::eq(own, theirs),
            _ => false,
        }
    }
}
