//! Shapes for an engine's colliders, which may be flat.

use std::sync::Arc;

use glam::DVec3;

use super::hull::Hull;
use super::{Geometry, Shape, convex};
use crate::error::{Error, MAX_COORDINATE, check_vector};

/// Engines allow a collider with no thickness, by its size or by its scale, where the plain
/// constructors refuse one. These make it [`Shape::THINNEST`] thick, about its middle. They still refuse
/// a size that is negative or not finite.
impl Shape {
    /// What a smaller size is thickened to, in metres: far inside the skin, and far above rounding.
    pub const THINNEST: f64 = 1e-5;

    /// A [`cuboid`](Self::cuboid) whose sides may be zero.
    pub fn thickened_cuboid(size: impl Into<DVec3>) -> Result<Self, Error> {
        Self::cuboid(size.into().map(thickened))
    }

    /// A [`capsule`](Self::capsule) whose radius may be zero. With a height of twice that, it is a ball.
    pub fn thickened_capsule(radius: f64, height: f64) -> Result<Self, Error> {
        let thick = thickened(radius);
        if thick == radius {
            return Self::capsule(radius, height);
        }
        Self::capsule(thick, (height - 2.0 * radius) + 2.0 * thick)
    }

    /// A [`cylinder`](Self::cylinder) whose radius or height may be zero.
    pub fn thickened_cylinder(radius: f64, height: f64) -> Result<Self, Error> {
        Self::cylinder(thickened(radius), thickened(height))
    }

    /// A [`hull`](Self::hull) of one or more points, which may lie in any plane or on a line.
    pub fn thickened_hull(
        points: impl IntoIterator<Item = impl Into<DVec3>>,
    ) -> Result<Self, Error> {
        let points: Vec<DVec3> = points.into_iter().map(Into::into).collect();
        Ok(Self(Geometry::Hull(Arc::new(hull_around(&points)?))))
    }

    /// A [`convex`](Self::convex) shape that may be flat, such as a disc.
    pub fn thickened_convex(support: impl Fn([f64; 3]) -> [f64; 3]) -> Result<Self, Error> {
        let hull = convex::hull_of(&|way| support(way.to_array()).into(), hull_around)?;
        Ok(Self(Geometry::Hull(Arc::new(hull))))
    }
}

fn thickened(size: f64) -> f64 {
    if (0.0..Shape::THINNEST).contains(&size) { Shape::THINNEST } else { size }
}

fn hull_around(points: &[DVec3]) -> Result<Hull, Error> {
    points.iter().try_for_each(|&point| check_vector("point", point, MAX_COORDINATE))?;
    let mut points = points.to_vec();
    for way in thin_ways(&points) {
        let half = way * (0.5 * Shape::THINNEST);
        points = points.iter().flat_map(|&point| [point - half, point + half]).collect();
    }
    Hull::around(&points)
}

/// The directions, square to each other, in which the points have no extent: one for a polygon, two
/// for a line and three for a point.
fn thin_ways(points: &[DVec3]) -> Vec<DVec3> {
    let mut points = points.to_vec();
    // So that ties fall the same way in whatever order the points came.
    points.sort_by(super::hull::by_place);
    let Some(&first) = points.first() else { return Vec::new() };
    let longest = |part: &dyn Fn(DVec3) -> DVec3| {
        let arms = points.iter().map(|&point| part(point - first));
        let arm = arms.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
        (arm.length() >= Shape::THINNEST).then(|| arm.normalize())
    };
    let Some(along) = longest(&|arm| arm) else { return DVec3::AXES.to_vec() };
    let Some(normal) = longest(&|arm| arm.cross(along)) else {
        return <[DVec3; 2]>::from(along.any_orthonormal_pair()).to_vec();
    };
    if longest(&|arm| normal * arm.dot(normal)).is_some() { Vec::new() } else { vec![normal] }
}
