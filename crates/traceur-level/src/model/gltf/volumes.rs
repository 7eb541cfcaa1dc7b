//! The convex shapes of nodes that are proxies, zones, water or ladders.

use glam::{DAffine3, DVec3};
use traceur::{Aabb, Role, Shape};

use crate::model::fixture::corners;
use crate::{Brush, Fixture, Model};

/// The thickness that a flat volume is given, as a share of its width.
const THIN: f64 = 1e-3;

/// The points with no repeats, if they enclose a volume.
pub(super) fn hull(points: impl Iterator<Item = DVec3>) -> Option<Vec<DVec3>> {
    let mut points = Vec::from_iter(points);
    points.sort_by_key(|point| point.to_array().map(f64::to_bits));
    points.dedup();
    Shape::hull(points.iter().copied()).is_ok().then_some(points)
}

/// A node's volume, in the file's units.
pub(super) struct Volume<'a> {
    pub name: &'a str,
    pub role: Role,
    pub transform: DAffine3,
    /// In the node's own space.
    pub points: Vec<DVec3>,
}

impl Volume<'_> {
    /// Water that is only a surface goes down to the height `bottom` along `up`.
    pub(super) fn add_to(self, model: &mut Model, up: DVec3, bottom: f64) {
        let placed = || self.points.iter().map(|&point| self.transform.transform_point3(point));
        let bounds = Aabb::around(placed());
        let thin = THIN * bounds.min.distance(bounds.max);
        let points = match self.role {
            Role::Ladder => self.ladder(up, thin),
            Role::Water if (bounds.max - bounds.min).dot(up) <= thin => {
                hull(placed().flat_map(|it| [it, it - up * (it.dot(up) - bottom).max(thin)]))
            }
            _ => hull(placed()).or_else(|| {
                hull(placed().flat_map(|it| {
                    [DVec3::ZERO, DVec3::X, DVec3::Y, DVec3::Z].map(|way| it + way * thin)
                }))
            }),
        };
        match points {
            None => model.summary.skip("zones, water and ladders", 1, "they have no size"),
            Some(points) if self.role == Role::Water => {
                model.liquids.push(Brush { points, friction: None })
            }
            Some(points) if self.role == Role::Ladder => {
                // Its name cannot say which side is the front, so both are.
                let back = (0..8).map(|corner| points[corner ^ 0b101]).collect();
                model
                    .fixtures
                    .extend([points, back].map(|it| Fixture::new(self.name, it, Role::Ladder)));
            }
            Some(points) => model.fixtures.push(Fixture::new(self.name, points, self.role)),
        }
    }

    /// The corners of its box in the node's axes, as [`corners`] orders those of a box whose Y is
    /// its height and whose Z is its thinnest level side.
    fn ladder(&self, up: DVec3, thin: f64) -> Option<Vec<DVec3>> {
        let own = Aabb::around(self.points.iter().copied());
        let mut sides =
            DVec3::AXES.map(|axis| self.transform.transform_vector3(axis * (own.max - own.min)));
        sides.sort_by(|a, b| b.dot(up).abs().total_cmp(&a.dot(up).abs()));
        sides[1..].sort_by(|a, b| b.length().total_cmp(&a.length()));
        let y = (sides[0] * sides[0].dot(up).signum()).try_normalize()?;
        let x = sides[1].reject_from_normalized(y).try_normalize()?;
        let half = DVec3::new(sides[1].length(), sides[0].length(), sides[2].length())
            .max(DVec3::splat(thin))
            / 2.0;
        let frame =
            DAffine3::from_cols(x, y, x.cross(y), self.transform.transform_point3(own.center()));
        Some(
            corners(Aabb::new(-half, half))
                .into_iter()
                .map(|it| frame.transform_point3(it))
                .collect(),
        )
    }
}
