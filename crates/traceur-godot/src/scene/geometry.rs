//! Turns a Godot shape, stretched by its node's scale, into Traceur's.

use godot::classes::{
    BoxShape3D, CapsuleShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D, CylinderShape3D,
    HeightMapShape3D, Shape3D, SphereShape3D, WorldBoundaryShape3D,
};
use godot::prelude::*;
use traceur::glam::{DMat3, DVec3};
use traceur::{Error, Shape};

use crate::convert::{same_scale, to_traceur};

/// A world boundary is a slab that reaches this far to each side, in metres: as far as Godot's
/// `f32` positions keep a millimetre.
const BOUNDARY_REACH: f64 = 1e4;
/// The depth of that slab, in metres.
const BOUNDARY_DEPTH: f64 = 100.0;

/// `None` for a shape with nothing in it.
pub fn convert(shape: &Gd<Shape3D>, stretch: DMat3) -> Result<Option<Shape>, String> {
    let stretched = |points: PackedVector3Array| -> Vec<DVec3> {
        points.as_slice().iter().map(|&point| stretch * to_traceur(point)).collect()
    };
    let converted = match_class! { shape.clone(),
        block @ BoxShape3D => cuboid(to_traceur(block.get_size()), stretch).map(Some),
        ball @ SphereShape3D => {
            let radius = f64::from(ball.get_radius());
            capsule(radius, 2.0 * radius, stretch).map(Some)
        },
        pill @ CapsuleShape3D => {
            capsule(pill.get_radius().into(), pill.get_height().into(), stretch).map(Some)
        },
        drum @ CylinderShape3D => {
            cylinder(drum.get_radius().into(), drum.get_height().into(), stretch).map(Some)
        },
        hull @ ConvexPolygonShape3D => {
            let points = stretched(hull.get_points());
            (!points.is_empty()).then(|| Shape::thickened_hull(points)).transpose()
        },
        faces @ ConcavePolygonShape3D => triangle_soup(stretched(faces.get_faces())),
        map @ HeightMapShape3D => terrain(&map, stretch),
        boundary @ WorldBoundaryShape3D => half_space(boundary.get_plane(), stretch).map(Some),
        _ => return Err("Traceur has no such shape".into()),
    };
    converted.map_err(|error| error.to_string())
}

/// The scale along each axis, if that is all that the stretch does.
fn scale_of(stretch: DMat3) -> Option<DVec3> {
    let scale = DVec3::new(stretch.x_axis.x, stretch.y_axis.y, stretch.z_axis.z);
    (DMat3::from_diagonal(scale) == stretch).then_some(scale)
}

fn corners() -> impl Iterator<Item = DVec3> {
    let sign = |corner: u32, bit: u32| if corner & bit == 0 { -1.0 } else { 1.0 };
    (0..8).map(move |corner| DVec3::new(sign(corner, 1), sign(corner, 2), sign(corner, 4)))
}

fn cuboid(size: DVec3, stretch: DMat3) -> Result<Shape, Error> {
    match scale_of(stretch) {
        Some(scale) => Shape::thickened_cuboid(size * scale.abs()),
        None => Shape::thickened_hull(corners().map(|corner| stretch * (corner * size * 0.5))),
    }
}

fn capsule(radius: f64, height: f64, stretch: DMat3) -> Result<Shape, Error> {
    let half_axis = (0.5 * height - radius).max(0.0);
    match scale_of(stretch).map(DVec3::abs) {
        Some(DVec3 { x, y, z }) if same_scale(x, y) && same_scale(x, z) => {
            Shape::thickened_capsule(radius * x, 2.0 * (half_axis + radius) * x)
        }
        _ => curved(stretch, |way| way * radius + DVec3::Y * half_axis.copysign(way.y)),
    }
}

fn cylinder(radius: f64, height: f64, stretch: DMat3) -> Result<Shape, Error> {
    match scale_of(stretch).map(DVec3::abs) {
        Some(DVec3 { x, y, z }) if same_scale(x, z) => {
            Shape::thickened_cylinder(radius * x, height * y)
        }
        _ => curved(stretch, |way| {
            way.with_y(0.0).normalize_or_zero() * radius + DVec3::Y * (0.5 * height).copysign(way.y)
        }),
    }
}

/// `furthest` gives the unstretched shape's furthest point along a unit direction.
fn curved(stretch: DMat3, furthest: impl Fn(DVec3) -> DVec3) -> Result<Shape, Error> {
    Shape::thickened_convex(|way| {
        (stretch * furthest((stretch.transpose() * DVec3::from(way)).normalize_or(DVec3::Y)))
            .to_array()
    })
}

/// A mesh from three corners for each triangle.
fn triangle_soup(corners: Vec<DVec3>) -> Result<Option<Shape>, Error> {
    let triangles = (0..corners.len() as u32 / 3).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]);
    (corners.len() >= 3).then(|| Shape::mesh(corners, triangles)).transpose()
}

fn terrain(map: &HeightMapShape3D, stretch: DMat3) -> Result<Option<Shape>, Error> {
    let (data, columns) = (map.get_map_data(), map.get_map_width().max(1) as usize);
    let heights = data.as_slice();
    // Godot marks a hole with a height that is not a number.
    let is_whole = !heights.iter().any(|height| height.is_nan());
    if let Some(scale) =
        scale_of(stretch).filter(|scale| is_whole && scale.x.min(scale.z) >= Shape::THINNEST)
    {
        let heights = heights.iter().map(|&height| f64::from(height) * scale.y);
        return Shape::heightfield(columns, [scale.x, scale.z], heights).map(Some);
    }
    let rows = heights.len() / columns;
    let middle = DVec3::new(columns as f64 - 1.0, 0.0, rows as f64 - 1.0) * 0.5;
    let sample = |(column, row): (usize, usize)| {
        let height = heights[row * columns + column].into();
        stretch * (DVec3::new(column as f64, height, row as f64) - middle)
    };
    let cells = (1..rows).flat_map(|row| (1..columns).map(move |column| (column, row)));
    let triangles = cells.flat_map(|(x, z)| {
        let [a, b, c, d] = [(x - 1, z - 1), (x, z - 1), (x - 1, z), (x, z)].map(sample);
        [[a, c, b], [b, c, d]]
    });
    triangle_soup(
        triangles.filter(|corners| !corners.iter().any(|at| at.is_nan())).flatten().collect(),
    )
}

fn half_space(plane: Plane, stretch: DMat3) -> Result<Shape, Error> {
    let normal = to_traceur(plane.normal);
    let top = stretch * normal * (f64::from(plane.d) / normal.length_squared());
    // Found from two lines in the plane, since a stretch that flattens has no inverse.
    let (u, v) = normal.try_normalize().ok_or(Error::FlatHull)?.any_orthonormal_pair();
    let up = (stretch * u).cross(stretch * v).try_normalize().ok_or(Error::FlatHull)?;
    let up = if stretch.determinant() < 0.0 { -up } else { up };
    let (across, along) = up.any_orthonormal_pair();
    Shape::hull(corners().map(|DVec3 { x, y, z }| {
        top + (across * x + along * z) * BOUNDARY_REACH + up * (y.min(0.0) * BOUNDARY_DEPTH)
    }))
}
