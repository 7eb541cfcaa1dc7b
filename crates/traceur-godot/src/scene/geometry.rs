//! Turns a Godot shape, stretched by its node's scale, into Traceur's.

use godot::classes::physics_server_3d::ShapeType;
use godot::classes::{
    BoxShape3D, CapsuleShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D, CylinderShape3D,
    HeightMapShape3D, PhysicsServer3D, Shape3D, SphereShape3D, WorldBoundaryShape3D,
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

const UNKNOWN: &str = "Traceur has no such shape";

/// A shape as Godot describes it.
pub enum Form {
    Cuboid { size: Vector3 },
    Capsule { radius: f32, height: f32 },
    Cylinder { radius: f32, height: f32 },
    Hull(PackedVector3Array),
    Faces(PackedVector3Array),
    Heights { columns: usize, heights: PackedFloat32Array },
    Boundary(Plane),
}

impl Form {
    pub fn of_resource(shape: &Gd<Shape3D>) -> Result<Self, String> {
        Ok(match_class! { shape.clone(),
            it @ BoxShape3D => Self::Cuboid { size: it.get_size() },
            it @ SphereShape3D => Self::Capsule { radius: it.get_radius(), height: 2.0 * it.get_radius() },
            it @ CapsuleShape3D => Self::Capsule { radius: it.get_radius(), height: it.get_height() },
            it @ CylinderShape3D => Self::Cylinder { radius: it.get_radius(), height: it.get_height() },
            it @ ConvexPolygonShape3D => Self::Hull(it.get_points()),
            it @ ConcavePolygonShape3D => Self::Faces(it.get_faces()),
            it @ HeightMapShape3D => Self::Heights { columns: it.get_map_width().max(1) as usize, heights: it.get_map_data() },
            it @ WorldBoundaryShape3D => Self::Boundary(it.get_plane()),
            _ => return Err(UNKNOWN.into()),
        })
    }

    /// `data` is what the physics server keeps of the shape.
    pub fn of_server(shape: Rid, data: &Variant) -> Result<Self, String> {
        fn read<T: FromGodot>(value: &Variant) -> Result<T, String> {
            value.try_to_relaxed().map_err(|_| "it has not been given its data".into())
        }
        let field = |name: &str| read::<VarDictionary>(data).map(|all| all.get_or_nil(name));
        let round = || Ok::<_, String>((read(&field("radius")?)?, read(&field("height")?)?));
        Ok(match PhysicsServer3D::singleton().shape_get_type(shape) {
            ShapeType::BOX => Self::Cuboid { size: read::<Vector3>(data)? * 2.0 },
            ShapeType::SPHERE => {
                read(data).map(|radius: f32| Self::Capsule { radius, height: 2.0 * radius })?
            }
            ShapeType::CAPSULE => {
                round().map(|(radius, height)| Self::Capsule { radius, height })?
            }
            ShapeType::CYLINDER => {
                round().map(|(radius, height)| Self::Cylinder { radius, height })?
            }
            ShapeType::CONVEX_POLYGON => Self::Hull(read(data)?),
            ShapeType::CONCAVE_POLYGON => Self::Faces(read(&field("faces")?)?),
            ShapeType::HEIGHTMAP => Self::Heights {
                columns: read::<u32>(&field("width")?)?.max(1) as usize,
                heights: read(&field("heights")?)?,
            },
            ShapeType::WORLD_BOUNDARY => Self::Boundary(read(data)?),
            _ => return Err(UNKNOWN.into()),
        })
    }

    /// How many points or heights it has.
    pub fn size(&self) -> usize {
        match self {
            Self::Hull(points) | Self::Faces(points) => points.len(),
            Self::Heights { heights, .. } => heights.len(),
            _ => 1,
        }
    }

    /// A point in it or on it, and there a normal or else zero.
    pub fn witness(&self) -> Option<[Vector3; 2]> {
        match self {
            Self::Hull(points) => Some([points.get(0)?, Vector3::ZERO]),
            Self::Faces(corners) => corners.as_slice().chunks_exact(3).find_map(|it| {
                Some([
                    (it[0] + it[1] + it[2]) / 3.0,
                    (it[1] - it[0]).cross(it[2] - it[0]).try_normalized()?,
                ])
            }),
            Self::Heights { columns, heights } => {
                let heights = heights.as_slice();
                let is_whole = |at: usize| {
                    [at, at + 1, at + columns, at + columns + 1]
                        .iter()
                        .all(|&it| heights.get(it).is_some_and(|it| it.is_finite()))
                };
                let at = (0..heights.len()).find(|&at| (at + 1) % columns != 0 && is_whole(at))?;
                let rows = heights.len() / columns;
                let [x, z] = [(at % columns, *columns), (at / columns, rows)]
                    .map(|(it, of)| it as f32 - 0.5 * (of - 1) as f32);
                Some([Vector3::new(x, heights[at], z), Vector3::UP])
            }
            // The two physics engines put one on opposite sides of its origin.
            Self::Boundary(_) => None,
            _ => Some([Vector3::ZERO; 2]),
        }
    }

    /// `None` for a shape with nothing in it.
    pub fn convert(&self, stretch: DMat3) -> Result<Option<Shape>, String> {
        let stretched = |points: &PackedVector3Array| -> Vec<DVec3> {
            points.as_slice().iter().map(|&point| stretch * to_traceur(point)).collect()
        };
        let converted = match *self {
            Self::Cuboid { size } => cuboid(to_traceur(size), stretch).map(Some),
            Self::Capsule { radius, height } => {
                capsule(radius.into(), height.into(), stretch).map(Some)
            }
            Self::Cylinder { radius, height } => {
                cylinder(radius.into(), height.into(), stretch).map(Some)
            }
            Self::Hull(ref points) => {
                (!points.is_empty()).then(|| Shape::thickened_hull(stretched(points))).transpose()
            }
            Self::Faces(ref corners) => triangle_soup(stretched(corners)),
            Self::Heights { columns, ref heights } => terrain(columns, heights.as_slice(), stretch),
            Self::Boundary(plane) => half_space(plane, stretch).map(Some),
        };
        converted.map_err(|error| error.to_string())
    }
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

fn terrain(columns: usize, heights: &[f32], stretch: DMat3) -> Result<Option<Shape>, Error> {
    if heights.is_empty() {
        return Ok(None);
    }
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
