//! Shapes. One is built once, and any number of bodies and hosts share it.

use traceur::glam::DVec3;
use traceur::{Compound, Error, Part, Shape, ShapeKind};

use crate::call::{Result, TraceurStatus, call};
use crate::handle::{self, Object};
use crate::math::{TraceurBounds, TraceurPose, TraceurVec3};
use crate::raw::{self, List, Out, Struct};

/// A shape. A body keeps its own share of it, so it may be freed as soon as its bodies have been added.
#[derive(Clone)]
pub struct TraceurShape(pub(crate) Form);

#[derive(Clone)]
pub(crate) enum Form {
    One(Shape),
    Many(Compound),
}

impl Object for TraceurShape {
    const NAME: &'static str = "shape";
}

/// What a shape is.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceurShapeKind {
    /// A box.
    Box = 0,
    /// A ball.
    Sphere = 1,
    /// A capsule along Y.
    Capsule = 2,
    /// A cylinder along Y.
    Cylinder = 3,
    /// A convex hull.
    Hull = 4,
    /// Two-sided triangles.
    Mesh = 5,
    /// A grid of heights.
    Heightfield = 6,
    /// Several shapes.
    Compound = 7,
}

/// One shape of a compound.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TraceurPart {
    /// The size of this struct.
    pub size: u32,
    /// Where it is in the compound's space.
    pub pose: TraceurPose,
    /// Any shape but a compound.
    pub shape: *mut TraceurShape,
}

impl Struct for TraceurPart {}

/// What a shape is made of, for drawing it. Its arrays last until the shape is freed.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TraceurShapeInfo {
    /// The size of this struct.
    pub size: u32,
    /// A `TraceurShapeKind`.
    pub kind: u32,
    /// Its bounds in its own space.
    pub bounds: TraceurBounds,
    /// A box's full size.
    pub extent: TraceurVec3,
    /// The radius of a sphere, a capsule or a cylinder.
    pub radius: f64,
    /// The full height of a capsule or a cylinder.
    pub height: f64,
    /// A heightfield's spacing in X.
    pub cell_x: f64,
    /// Its spacing in Z.
    pub cell_z: f64,
    /// The corners of a hull or a mesh.
    pub vertices: *const TraceurVec3,
    /// How many there are.
    pub vertex_count: usize,
    /// Three indices for each of its triangles.
    pub indices: *const u32,
    /// How many indices there are.
    pub index_count: usize,
    /// A heightfield's samples, row after row.
    pub heights: *const f64,
    /// How many are in a row.
    pub columns: usize,
    /// How many rows there are.
    pub rows: usize,
}

impl Struct for TraceurShapeInfo {}

unsafe fn make(shape: *mut *mut TraceurShape, build: &dyn Fn() -> Result<Shape>) -> TraceurStatus {
    call(|| Out::value(shape, "shape")?.put(handle::new(TraceurShape(Form::One(build()?)))))
}

/// Makes a box of this full size, centred on its origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_shape_box(
    extent: TraceurVec3,
    shape: *mut *mut TraceurShape,
) -> TraceurStatus {
    make(shape, &|| Ok(Shape::cuboid(extent)?))
}

/// Makes a ball.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_shape_sphere(
    radius: f64,
    shape: *mut *mut TraceurShape,
) -> TraceurStatus {
    make(shape, &|| Ok(Shape::sphere(radius)?))
}

/// Makes a capsule along Y, centred on its origin. `height` is from tip to tip.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_shape_capsule(
    radius: f64,
    height: f64,
    shape: *mut *mut TraceurShape,
) -> TraceurStatus {
    make(shape, &|| Ok(Shape::capsule(radius, height)?))
}

/// Makes a cylinder along Y, centred on its origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_shape_cylinder(
    radius: f64,
    height: f64,
    shape: *mut *mut TraceurShape,
) -> TraceurStatus {
    make(shape, &|| Ok(Shape::cylinder(radius, height)?))
}

/// Makes the convex hull of some points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_shape_hull(
    points: *const TraceurVec3,
    count: usize,
    shape: *mut *mut TraceurShape,
) -> TraceurStatus {
    make(shape, &|| Ok(Shape::hull(raw::values(points, count, "points")?.iter().copied())?))
}

/// Makes a mesh, with three indices for each triangle. Winding does not matter. The arrays are copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_shape_mesh(
    vertices: *const TraceurVec3,
    vertex_count: usize,
    indices: *const u32,
    index_count: usize,
    shape: *mut *mut TraceurShape,
) -> TraceurStatus {
    make(shape, &|| {
        let (triangles, []) = raw::values(indices, index_count, "indices")?.as_chunks() else {
            let cause =
                format_args!("there are {index_count} indices, but each triangle has three");
            return Err(TraceurStatus::Invalid.because(cause));
        };
        let vertices = raw::values(vertices, vertex_count, "vertices")?;
        Ok(Shape::mesh(vertices.iter().copied(), triangles.iter().copied())?)
    })
}

/// Makes a grid of heights along Y, centred on its origin in X and Z. The rows go from -Z to +Z, and each from -X to +X.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_shape_heightfield(
    heights: *const f64,
    columns: usize,
    rows: usize,
    cell_x: f64,
    cell_z: f64,
    shape: *mut *mut TraceurShape,
) -> TraceurStatus {
    make(shape, &|| {
        let heights = raw::values(heights, columns.saturating_mul(rows), "heights")?;
        Ok(Shape::heightfield(columns, [cell_x, cell_z], heights.iter().copied())?)
    })
}

/// Makes one shape of many, which then move as one body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_shape_compound(
    parts: *const TraceurPart,
    count: usize,
    shape: *mut *mut TraceurShape,
) -> TraceurStatus {
    call(|| {
        let shape = Out::value(shape, "shape")?;
        Error::check("count", count as f64, 1.0, u32::MAX.into())?;
        let parts = raw::each(parts, count, "parts", |part| match handle::copy(part.shape)?.0 {
            Form::One(shape) => Ok((part.pose.checked()?, shape)),
            Form::Many(_) => Err(TraceurStatus::Invalid.because("a part cannot be a compound")),
        })?;
        let mut compound = Compound::default();
        compound
            .set(0, (0..).zip(parts).map(|(index, (pose, shape))| Part::new(index, pose, shape)))?;
        shape.put(handle::new(TraceurShape(Form::Many(compound))))
    })
}

/// Lists a compound's parts, each with a new shape for the caller to free. Any other shape has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_shape_parts(
    shape: *const TraceurShape,
    parts: *mut TraceurPart,
    capacity: usize,
    count: *mut usize,
) -> TraceurStatus {
    call(|| {
        let all: Vec<Part> = match handle::copy(shape)?.0 {
            Form::Many(compound) => compound.parts().cloned().collect(),
            Form::One(_) => Vec::new(),
        };
        // Lazily, so that no handle is made unless it is handed over.
        let all = all.into_iter().map(|part| TraceurPart {
            size: TraceurPart::SIZE,
            pose: part.offset.into(),
            shape: handle::new(TraceurShape(Form::One(part.shape))),
        });
        List::of_structs(parts, capacity, "parts")?.put(all, count)
    })
}

/// Says what a shape is made of.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_shape_info(
    shape: *const TraceurShape,
    info: *mut TraceurShapeInfo,
) -> TraceurStatus {
    call(|| handle::with(shape, |shape| Out::sized(info, "info")?.put(describe(&shape.0))))
}

fn describe(form: &Form) -> TraceurShapeInfo {
    const _: () = assert!(size_of::<DVec3>() == size_of::<TraceurVec3>());
    let mut info = TraceurShapeInfo { kind: TraceurShapeKind::Compound as u32, ..raw::blank() };
    let bounds = match form {
        Form::One(shape) => Some(shape.bounds()),
        Form::Many(compound) => compound.bounds(),
    };
    if let Some(bounds) = bounds {
        info.bounds = TraceurBounds { min: bounds.min.into(), max: bounds.max.into() };
    }
    let Form::One(shape) = form else { return info };
    let of = |kind: TraceurShapeKind| TraceurShapeInfo { kind: kind as u32, ..info };
    let faceted = |kind, vertices: &[DVec3], triangles: &[[u32; 3]]| TraceurShapeInfo {
        vertices: vertices.as_ptr().cast(),
        vertex_count: vertices.len(),
        indices: triangles.as_ptr().cast(),
        index_count: 3 * triangles.len(),
        ..of(kind)
    };
    match shape.kind() {
        ShapeKind::Cuboid { size, .. } => {
            TraceurShapeInfo { extent: size.into(), ..of(TraceurShapeKind::Box) }
        }
        ShapeKind::Sphere { radius, .. } => {
            TraceurShapeInfo { radius, ..of(TraceurShapeKind::Sphere) }
        }
        ShapeKind::Capsule { radius, height, .. } => {
            TraceurShapeInfo { radius, height, ..of(TraceurShapeKind::Capsule) }
        }
        ShapeKind::Cylinder { radius, height, .. } => {
            TraceurShapeInfo { radius, height, ..of(TraceurShapeKind::Cylinder) }
        }
        ShapeKind::Hull { vertices, triangles, .. } => {
            faceted(TraceurShapeKind::Hull, vertices, triangles)
        }
        ShapeKind::Mesh { vertices, triangles, .. } => {
            faceted(TraceurShapeKind::Mesh, vertices, triangles)
        }
        ShapeKind::Heightfield { columns, cell: [cell_x, cell_z], heights, .. } => {
            TraceurShapeInfo {
                cell_x,
                cell_z,
                heights: heights.as_ptr(),
                columns,
                rows: heights.len() / columns,
                ..of(TraceurShapeKind::Heightfield)
            }
        }
        _ => unreachable!("a kind of shape has no number"),
    }
}

/// Frees a shape. Bodies that have it keep it.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_shape_free(shape: *mut TraceurShape) -> TraceurStatus {
    call(|| handle::free(shape))
}
