use glam::{DMat3, DVec3};

use super::Pose;

/// A box whose faces lie along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::exhaustive_structs, reason = "these fields are all that a box is")]
pub struct Aabb {
    /// The corner with the least coordinates.
    pub min: DVec3,
    /// The corner with the greatest coordinates.
    pub max: DVec3,
}

impl Aabb {
    /// A box that holds nothing and touches nothing.
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    /// The box with these two opposite corners, given in either order.
    #[inline(always)]
    pub fn new(a: impl Into<DVec3>, b: impl Into<DVec3>) -> Self {
        let (a, b) = (a.into(), b.into());
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The smallest box that holds all the points.
    #[inline(always)]
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        points
            .into_iter()
            .fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    /// The smallest box that holds both.
    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// This box with every face moved out by `margin`.
    #[inline(always)]
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether the boxes share a point.
    #[inline(always)]
    pub fn intersects(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// Whether `other` lies wholly inside.
    #[inline(always)]
    pub fn contains(&self, other: &Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    /// The middle of the box.
    #[inline(always)]
    pub fn center(&self) -> DVec3 {
        (self.min + self.max) * 0.5
    }

    /// The smallest box that holds this one once it is placed at `pose`.
    pub fn transformed(&self, pose: &Pose) -> Self {
        self.placed(&pose.axes().unwrap_or_default(), pose.position)
    }

    #[inline(always)]
    pub(crate) fn placed(&self, axes: &DMat3, position: DVec3) -> Self {
        let (center, half) =
            (*axes * self.center() + position, axes.abs() * ((self.max - self.min) * 0.5));
        Self { min: center - half, max: center + half }
    }

    /// The part of this box that is in the other.
    #[inline]
    pub(crate) fn within(&self, other: &Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[inline(always)]
    pub(crate) fn holds(&self, point: DVec3) -> bool {
        let Self { min, max } = self;
        min.x <= point.x
            && point.x <= max.x
            && min.z <= point.z
            && point.z <= max.z
            && min.y <= point.y
            && point.y <= max.y
    }

    /// The box covered while this one travels by `motion`.
    #[inline(always)]
    pub(crate) fn swept(self, motion: DVec3) -> Self {
        Self { min: self.min + motion.min(DVec3::ZERO), max: self.max + motion.max(DVec3::ZERO) }
    }
}
