//! Two volumes, of which one at least is no plain capsule: the room between them, and one swept against the other.

use glam::{DMat3, DVec3};

use super::prism::Prism;
use super::{PARALLEL, Volume};
use crate::math::{direction, flatten};
use crate::tuning::BodyShape;

/// Two axes whose dot product is above this are parallel, so that the two are nearest where their outlines are.
const UPRIGHT: f64 = 1.0 - 1e-12;

/// The most times that two nearest points are improved. Too few would only understate a gap.
const REFINEMENTS: usize = 256;

/// A sweep has arrived within this many metres, or else after so many strides, of which most need three.
const ARRIVED: f64 = 1e-7;
const MAX_STRIDES: usize = 24;

/// The nearest point of a body to one this many metres off is its furthest that way.
const FAR: f64 = 1e4;

impl Volume {
    /// A ball is taken to stand as `other` does.
    fn prism(&self, other: &Self) -> Prism {
        let capsule = self.capsule();
        let Some(form) = &self.form else {
            let up = direction(self.axis).or(other.form.map(|it| it.up)).unwrap_or(DVec3::Y);
            let front = up.any_orthonormal_vector();
            let (axes, half) = (
                DMat3::from_cols(up.cross(front), up, front),
                DVec3::Y * (0.5 * self.axis.length()),
            );
            return Prism {
                center: self.start + self.axis * 0.5,
                axes,
                half,
                radius: self.radius,
                shape: BodyShape::Capsule,
            };
        };
        Prism::new(&capsule, form)
    }

    /// The unit direction from the other in which this one is furthest clear of it, and how far. That is negative if they overlap.
    #[inline(never)]
    pub(crate) fn parting(&self, other: &Self) -> (DVec3, f64) {
        parting(&self.prism(other), &other.prism(self))
    }

    /// When a `motion` takes it to the other, the normal there and the point touched. The time is negative if they touch already.
    pub(super) fn meet(&self, motion: DVec3, other: &Self) -> Option<(f64, DVec3, DVec3)> {
        let (start, other, mut time) = (self.prism(other), other.prism(self), 0.0);
        for stride in 1..=MAX_STRIDES {
            let own = Prism { center: start.center + motion * time, ..start };
            let (normal, gap) = parting(&own, &other);
            let closing =
                Some(-normal.dot(motion)).filter(|&it| it > PARALLEL * motion.length())?;
            time = Some(time + gap / closing).filter(|&it| it <= 1.0)?;
            if gap <= ARRIVED || stride == MAX_STRIDES {
                // It is on the side of each that faces the other, and a corner or a curve says where.
                let starts =
                    [own.center - normal * FAR, other.nearest(other.center + normal * FAR)];
                let [first, second] = starts
                    .map(|start| nearest(&own, &other, start))
                    .map(|it| (it, other.nearest(it)));
                let is_first = first.0.distance(first.1) <= second.0.distance(second.1) + ARRIVED;
                let point = if is_first { first.1 } else { second.1 };
                return Some((time, normal, point + normal * other.rounding()));
            }
        }
        None
    }
}

/// Seen from above, from the outline of one's core to each corner of the other's.
fn to_corners(from: &Prism, of: &Prism) -> impl Iterator<Item = DVec3> {
    let (own, core) = (from.core(), of.core());
    let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].into_iter();
    corners.take(if core.x > 0.0 { 4 } else { 1 + usize::from(core.z > 0.0) }).map(move |(x, z)| {
        let corner =
            from.own(of.center - from.center + of.axes * DVec3::new(x * core.x, 0.0, z * core.z));
        from.axes * (corner - corner.min(own).max(-own)).with_y(0.0)
    })
}

/// About the point of one's core that is nearest to the other's.
fn nearest(own: &Prism, other: &Prism, start: DVec3) -> DVec3 {
    let better = |&near: &DVec3| {
        Some(own.nearest(other.nearest(near))).filter(|it| it.distance(near) > ARRIVED)
    };
    std::iter::successors(Some(own.nearest(start)), better)
        .take(REFINEMENTS)
        .last()
        .unwrap_or(own.center)
}

fn parting(own: &Prism, other: &Prism) -> (DVec3, f64) {
    let apart = own.center - other.center;
    let along = |axis: DVec3| {
        let normal = if axis.dot(apart) < 0.0 { -axis } else { axis };
        (normal + 0.0, normal.dot(apart) - own.reach(normal) - other.reach(normal))
    };
    let wider = |best: (DVec3, f64), axis: DVec3| {
        direction(axis).map(along).filter(|it| it.1 > best.1).unwrap_or(best)
    };
    let [own_axes, other_axes] =
        [own, other].map(|it| [it.axes.x_axis, it.axes.y_axis, it.axes.z_axis]);

    let sides = [own_axes[0], own_axes[2], other_axes[0], flatten(apart, other_axes[1])];
    let level = sides
        .into_iter()
        .chain(to_corners(own, other))
        .chain(to_corners(other, own))
        .fold(along(other_axes[2]), wider);
    let (upright, rounding) = (along(other_axes[1]), own.rounding() + other.rounding());
    let slant =
        level.0 * (level.1 + rounding).max(0.0) + upright.0 * (upright.1 + rounding).max(0.0);
    let best = [upright.0, slant].into_iter().fold(level, wider);
    if own_axes[1].dot(other_axes[1]).abs() > UPRIGHT {
        return best;
    }
    let near = nearest(own, other, own.center);
    let gap = near - other.nearest(near);
    let crossings = own_axes.into_iter().flat_map(|own| other_axes.map(|other| own.cross(other)));
    let lines = [own_axes[1], gap, flatten(gap, own_axes[1]), flatten(gap, other_axes[1])];
    crossings.chain(lines).fold(best, wider)
}
