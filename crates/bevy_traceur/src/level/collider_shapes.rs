//! Avian's shapes as Traceur's.

use avian3d::parry::math::Vector;
use avian3d::parry::shape::{HeightField, SharedShape, Triangle, TypedShape, Voxels};
use traceur::glam::{DQuat, DVec3};
use traceur::{Error, Pose, Shape};

use super::parts::Parts;

/// The side of the cube that stands for a half-space, in metres.
const HALF_SPACE: f64 = 20_000.0;

pub(super) fn fill(parts: &mut Parts, shape: &SharedShape) {
    parts.source = Some(shape.clone());
    add(parts, Pose::IDENTITY, shape);
}

fn to_dvec3(vector: Vector) -> DVec3 {
    vector.to_array().map(f64::from).into()
}

fn add(parts: &mut Parts, at: Pose, shape: &SharedShape) {
    let along = |position, axis: DVec3| {
        let rotation = DQuat::from_rotation_arc(DVec3::Y, axis.normalize_or(DVec3::Y));
        at.then(&Pose { position, rotation })
    };
    let points = |points: &[Vector]| points.iter().copied().map(to_dvec3).collect::<Vec<_>>();
    match shape.as_typed_shape() {
        TypedShape::Ball(ball) => {
            let radius = f64::from(ball.radius);
            parts.add(at, Shape::thickened_capsule(radius, 2.0 * radius));
        }
        TypedShape::Cuboid(cuboid) => {
            parts.add(at, Shape::thickened_cuboid(to_dvec3(cuboid.half_extents) * 2.0))
        }
        TypedShape::Capsule(capsule) => {
            let (a, b) = (to_dvec3(capsule.segment.a), to_dvec3(capsule.segment.b));
            let radius = f64::from(capsule.radius);
            let shape = Shape::thickened_capsule(radius, a.distance(b) + 2.0 * radius);
            // Either way along its axis will do, and upward is no turn at all for most.
            parts.add(along(a.midpoint(b), if b.y < a.y { a - b } else { b - a }), shape);
        }
        TypedShape::Cylinder(cylinder) => {
            let height = 2.0 * f64::from(cylinder.half_height);
            parts.add(at, Shape::thickened_cylinder(cylinder.radius.into(), height));
        }
        TypedShape::ConvexPolyhedron(hull) => {
            parts.add(at, Shape::thickened_hull(points(hull.points())))
        }
        TypedShape::Triangle(triangle) => parts.add(at, sheet([*triangle])),
        TypedShape::Segment(line) => parts.add(at, sheet([Triangle::new(line.a, line.b, line.b)])),
        TypedShape::Polyline(line) => {
            let segments = line.indices().iter().map(|&[a, b]| [a, b, b]);
            parts.add(at, Shape::mesh(points(line.vertices()), segments));
        }
        TypedShape::TriMesh(mesh) => {
            parts.add(at, Shape::mesh(points(mesh.vertices()), mesh.indices().iter().copied()));
        }
        TypedShape::HeightField(field) => parts.add(at, heightfield(field)),
        TypedShape::HalfSpace(half) => {
            let normal = to_dvec3(half.normal).normalize_or(DVec3::Y);
            let cube = Shape::cuboid(DVec3::splat(HALF_SPACE));
            parts.add(along(normal * (-0.5 * HALF_SPACE), normal), cube);
        }
        TypedShape::Voxels(voxels) => add_voxels(parts, at, voxels),
        TypedShape::Compound(compound) => {
            for (offset, shape) in compound.shapes() {
                let rotation = offset.rotation.to_array().map(f64::from);
                add(parts, at.then(&Pose::new(to_dvec3(offset.translation), rotation)), shape);
            }
        }
        // Cones, rounded shapes, and a game's own convex ones.
        _ => match shape.as_support_map() {
            Some(convex) => {
                let furthest = |way: [f64; 3]| {
                    let way = Vector::from_array(way.map(|part| part as f32));
                    to_dvec3(convex.local_support_point(way)).to_array()
                };
                parts.add(at, Shape::thickened_convex(furthest));
            }
            None => parts.add(at, Err("its collider is a custom shape that is not convex")),
        },
    }
}

fn sheet(triangles: impl IntoIterator<Item = Triangle>) -> Result<Shape, Error> {
    let corners = triangles.into_iter().flat_map(|it| [it.a, it.b, it.c].map(to_dvec3));
    let corners: Vec<DVec3> = corners.collect();
    let count = corners.len() as u32;
    Shape::mesh(corners, (0..count).step_by(3).map(|first| [first, first + 1, first + 2]))
}

fn heightfield(field: &HeightField) -> Result<Shape, Error> {
    let (rows, columns, scale) = (field.nrows(), field.ncols(), to_dvec3(field.scale()));
    let cell = [scale.x / columns as f64, scale.z / rows as f64];
    // Holes, and cells that have no width or are split the other way, need a mesh.
    if cell.iter().any(|&side| side < Shape::THINNEST)
        || field.cells_statuses().data().iter().any(|status| !status.is_empty())
    {
        return sheet(field.triangles());
    }
    let samples = (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column)));
    let heights = samples.map(|sample| f64::from(field.heights()[sample]) * scale.y);
    Shape::heightfield(columns + 1, cell, heights)
}

/// Each unbroken column of voxels is one box.
fn add_voxels(parts: &mut Parts, at: Pose, voxels: &Voxels) {
    let filled = voxels.voxels().filter(|voxel| !voxel.state.is_empty());
    let mut cells: Vec<[i32; 3]> = filled.map(|voxel| voxel.grid_coords.to_array()).collect();
    cells.sort_unstable_by_key(|&[x, y, z]| (x, z, y));
    let size = to_dvec3(voxels.voxel_size());
    for column in cells.chunk_by(|&[x, y, z], above| *above == [x, y + 1, z]) {
        let corner = DVec3::from(column[0].map(f64::from)) * size;
        let size = size * DVec3::new(1.0, column.len() as f64, 1.0);
        parts.add(at.then(&Pose::at(corner + 0.5 * size)), Shape::thickened_cuboid(size));
    }
}
