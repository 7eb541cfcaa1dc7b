//! What each of Rapier's shapes becomes.

use std::collections::HashMap;

use rapier3d::math::{Real, Vector};
use rapier3d::parry::shape::{self, ShapeType, SupportMap, TypedShape};
use traceur::glam::{DQuat, DVec3};
use traceur::math::rotation_between;
use traceur::{Error, Pose, Shape};

use super::in_place::{self, Target};
use crate::convert::{narrow, narrow_bounds, wide, wide_pose};

/// A half-space is a cube with sides this long, in metres. At its rim an `f32` is 4 mm coarse.
const HALF_SPACE: f64 = 1e5;

/// How many curved shapes are remembered by their sizes, so that a row of cones is converted once.
const REMEMBERED: usize = 256;

pub(super) enum Form {
    /// One of Traceur's shapes, at an offset.
    Converted(Pose, Shape),
    /// Read from Rapier's own data, only as far as each gather needs.
    InPlace,
    Compound(Vec<Form>),
    Refused(ShapeType, String),
}

impl Form {
    pub(crate) fn first_refusal(&self) -> Option<(ShapeType, &str)> {
        match self {
            Self::Refused(shape, reason) => Some((*shape, reason)),
            Self::Compound(parts) => parts.iter().find_map(Self::first_refusal),
            _ => None,
        }
    }

    /// `source` is the shape that this was made from.
    pub(crate) fn hand_over(&self, to: &mut Target<'_, '_>, source: &dyn shape::Shape) {
        match self {
            Self::Converted(offset, shape) => {
                to.near.add_part(to.id, to.body, to.part, &to.offset.then(offset), shape);
            }
            Self::InPlace => in_place::hand_over(to, source),
            Self::Compound(forms) => {
                let Some(compound) = source.as_compound() else { return };
                let bounds = to.near.local_bounds(&to.body.pose);
                for part in compound.bvh().intersect_aabb(&narrow_bounds(&bounds)) {
                    let (offset, source) = &compound.shapes()[part as usize];
                    (to.part, to.offset) = (part, wide_pose(offset));
                    forms[part as usize].hand_over(to, source.as_ref());
                }
                // Even with no part here now, it may have passed through.
                if to.body.moved() {
                    to.near.add_triangles(to.id, to.body, forms.len() as u32, []);
                }
            }
            Self::Refused(..) => {}
        }
    }
}

#[derive(Default)]
pub(super) struct Converter {
    curved: HashMap<(u8, [u32; 4]), Shape>,
}

impl Converter {
    /// With `grips`, a triangle mesh is copied, since only a whole shape has a grip field.
    pub(crate) fn form_of(&mut self, source: &dyn shape::Shape, grips: bool) -> Form {
        let centered = |shape: Result<Shape, Error>| shape.map(|shape| (Pose::IDENTITY, shape));
        let converted = match source.as_typed_shape() {
            TypedShape::Ball(ball) => {
                centered(Shape::thickened_capsule(ball.radius.into(), 2.0 * f64::from(ball.radius)))
            }
            TypedShape::Cuboid(cuboid) => {
                centered(Shape::thickened_cuboid(wide(cuboid.half_extents) * 2.0))
            }
            TypedShape::Capsule(it) => capsule(wide(it.segment.a), wide(it.segment.b), it.radius),
            TypedShape::Cylinder(it) => centered(Shape::thickened_cylinder(
                it.radius.into(),
                2.0 * f64::from(it.half_height),
            )),
            TypedShape::HalfSpace(it) => half_space(wide(it.normal)),
            TypedShape::ConvexPolyhedron(it) => {
                centered(Shape::thickened_hull(it.points().iter().copied().map(wide)))
            }
            TypedShape::Segment(it) => centered(sheet(&[it.a, it.b], &[[0, 1, 1]])),
            TypedShape::Triangle(it) => centered(sheet(&[it.a, it.b, it.c], &[[0, 1, 2]])),
            TypedShape::TriMesh(it) if grips => centered(sheet(it.vertices(), it.indices())),
            TypedShape::TriMesh(_)
            | TypedShape::HeightField(_)
            | TypedShape::Polyline(_)
            | TypedShape::Voxels(_) => return Form::InPlace,
            TypedShape::Compound(it) => {
                let parts = it.shapes().iter().map(|(_, part)| self.form_of(part.as_ref(), grips));
                return Form::Compound(parts.collect());
            }
            _ => match source.as_support_map() {
                Some(support) => centered(self.curved(source, support)),
                None => {
                    let reason = "a custom shape must be convex and have a support map";
                    return Form::Refused(source.shape_type(), reason.into());
                }
            },
        };
        match converted {
            Ok((offset, shape)) => Form::Converted(offset, shape),
            Err(error) => Form::Refused(source.shape_type(), error.to_string()),
        }
    }

    fn curved(
        &mut self,
        source: &dyn shape::Shape,
        support: &dyn SupportMap,
    ) -> Result<Shape, Error> {
        let key = sizes(source).map(|sizes| (source.shape_type() as u8, sizes.map(f32::to_bits)));
        if let Some(known) = key.and_then(|key| self.curved.get(&key)) {
            return Ok(known.clone());
        }
        let shape = Shape::thickened_convex(|way| {
            wide(support.local_support_point(narrow(way.into()))).to_array()
        })?;
        if self.curved.len() == REMEMBERED {
            self.curved.clear();
        }
        self.curved.extend(key.map(|key| (key, shape.clone())));
        Ok(shape)
    }
}

/// The numbers that say all there is to say of a curved shape of its kind.
fn sizes(source: &dyn shape::Shape) -> Option<[Real; 4]> {
    Some(match source.as_typed_shape() {
        TypedShape::Cone(it) => [it.half_height, it.radius, 0.0, 0.0],
        TypedShape::RoundCone(it) => {
            [it.inner_shape.half_height, it.inner_shape.radius, 0.0, it.border_radius]
        }
        TypedShape::RoundCylinder(it) => {
            [it.inner_shape.half_height, it.inner_shape.radius, 0.0, it.border_radius]
        }
        TypedShape::RoundCuboid(it) => it.inner_shape.half_extents.extend(it.border_radius).into(),
        _ => return None,
    })
}

/// The turn that takes +Y to a direction.
fn upright(along: DVec3) -> DQuat {
    rotation_between(DVec3::Y, along.normalize_or(DVec3::Y), DVec3::X)
}

fn capsule(a: DVec3, b: DVec3, radius: Real) -> Result<(Pose, Shape), Error> {
    let radius = f64::from(radius);
    let shape = Shape::thickened_capsule(radius, a.distance(b) + 2.0 * radius)?;
    Ok((Pose { position: a.midpoint(b), rotation: upright(b - a) }, shape))
}

fn half_space(normal: DVec3) -> Result<(Pose, Shape), Error> {
    let rotation = upright(normal);
    let position = rotation * DVec3::Y * (-0.5 * HALF_SPACE);
    Ok((Pose { position, rotation }, Shape::cuboid([HALF_SPACE; 3])?))
}

fn sheet(vertices: &[Vector], triangles: &[[u32; 3]]) -> Result<Shape, Error> {
    Shape::mesh(vertices.iter().copied().map(wide), triangles.iter().copied())
}
