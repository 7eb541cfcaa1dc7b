//! What is swept: the body in its shape, and the balls and rods that probes feel with.

use glam::DVec3;

use super::Capsule;
use super::prism::Prism;
use crate::math::NO_LENGTH;
use crate::tuning::BodyShape;
use crate::world::cluster::TINY;
use crate::world::{Aabb, Body};

/// What a query sweeps or tests: a capsule, or a body of another shape built round one. Above the queries, one comes
/// from an [`Outline`](super::Outline), a ball or a rod.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Volume {
    /// One end of its axis.
    pub start: DVec3,
    /// From that end to the other.
    pub axis: DVec3,
    /// How far it reaches beyond each end, and to each side.
    pub radius: f64,
    pub(super) form: Option<Form>,
}

/// All that tells a volume from the capsule inside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Form {
    pub shape: BodyShape,
    pub up: DVec3,
    pub front: DVec3,
    /// How far the capsule is drawn out to each side, and ahead and behind.
    pub spread: [f64; 2],
}

impl From<Capsule> for Volume {
    #[inline]
    fn from(Capsule { start, axis, radius }: Capsule) -> Self {
        Self { start, axis, radius, form: None }
    }
}

/// A ball. With no radius, sweeping it is a ray.
#[inline]
pub fn ball(center: DVec3, radius: f64) -> Volume {
    Capsule::sphere(center, radius).into()
}

/// A rod with round ends, from `start` along `axis`.
#[inline]
pub fn rod(start: DVec3, axis: DVec3, radius: f64) -> Volume {
    Capsule { start, axis, radius }.into()
}

impl Volume {
    /// The capsule that it is built round.
    #[inline]
    pub fn capsule(&self) -> Capsule {
        Capsule { start: self.start, axis: self.axis, radius: self.radius }
    }

    /// Its bounds.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn bounds(&self) -> Aabb {
        match &self.form {
            None => self.capsule().bounds(),
            Some(form) => Prism::new(&self.capsule(), form).bounds(),
        }
    }

    /// The same, somewhere else.
    #[inline]
    #[must_use]
    pub fn moved(self, by: DVec3) -> Self {
        Self { start: self.start + by, ..self }
    }

    /// The same, with its surface moved out. Sharp edges stay sharp.
    #[inline]
    #[must_use]
    pub fn grown(self, by: f64) -> Self {
        Self { radius: self.radius + by, ..self }
    }

    /// From the other's axis to this one's, where they are nearest, if they are all but parallel. For other shapes it is
    /// what capsules of their radii would give, with the same room between them.
    #[inline]
    pub(crate) fn apart_from(&self, other: &Self) -> DVec3 {
        let per_length = |axis: DVec3| axis * (axis.length_squared() + TINY).recip();
        let (own, theirs) = (per_length(self.axis), per_length(other.axis));
        // From the other's start, so that no digits are lost far from the origin.
        let start = self.start - other.start;
        let on_theirs = |to: DVec3| other.axis * to.dot(theirs).clamp(0.0, 1.0);
        let on_own = start
            + self.axis * (on_theirs(start + self.axis * 0.5) - start).dot(own).clamp(0.0, 1.0);
        let apart = on_own - on_theirs(on_own);
        if self.form.is_none() && other.form.is_none() || apart.length() <= NO_LENGTH {
            return apart;
        }
        let (normal, gap) = self.parting(other);
        normal * (gap + self.radius + other.radius).max(2.0 * NO_LENGTH)
    }

    /// The room between two bodies, which is negative if they overlap. If both are capsules, they are taken to be parallel.
    #[inline]
    pub fn gap_to(&self, other: &Self) -> f64 {
        match (&self.form, &other.form) {
            (None, None) => self.apart_from(other).length() - self.radius - other.radius,
            _ => self.parting(other).1,
        }
    }

    /// Where it would be now, had it been fixed to the body during the tick.
    pub(crate) fn carried_by(self, body: &Body) -> Self {
        let (start, end) = (body.carry(self.start), body.carry(self.start + self.axis));
        let turned = |way| body.pose.rotation * body.previous_pose.direction_to_local(way);
        let form = self.form.map(|it| Form { up: turned(it.up), front: turned(it.front), ..it });
        Self { start, axis: end - start, form, ..self }
    }
}
