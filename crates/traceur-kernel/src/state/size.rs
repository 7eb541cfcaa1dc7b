//! The size that a body has, which follows its dials only as far as there is room.

use glam::DVec3;

use super::State;
use crate::tuning::{BodyShape, BodyTuning};

/// The values of the `body` dials for size and shape that a character goes by.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Size {
    /// In metres.
    pub radius: f64,
    /// When it stands.
    pub height: f64,
    /// When it crouches, before that is held to its range.
    pub crouch_height: f64,
    /// From front to back, or 0 for twice the radius.
    pub length: f64,
    /// Its shape.
    pub shape: BodyShape,
}

impl Size {
    pub(crate) fn of(body: &BodyTuning) -> Self {
        let BodyTuning { radius, height, crouch_height, length, shape, .. } = *body;
        Self { radius, height: height.max(2.0 * radius), crouch_height, length, shape }
    }

    /// These dials, with this size in place of their own.
    pub fn over(self, body: &BodyTuning) -> BodyTuning {
        let Self { radius, height, crouch_height, length, shape } = self;
        BodyTuning { radius, height, crouch_height, length, shape, ..*body }
    }

    pub(super) fn dial(self, name: &str) -> Option<f64> {
        match name {
            "body.radius" => Some(self.radius),
            "body.height" => Some(self.height),
            "body.crouch_height" => Some(self.crouch_height),
            "body.length" => Some(self.length),
            "body.shape" => Some(self.shape.into()),
            _ => None,
        }
    }

    /// Whether it is a box that a quarter turn leaves as it was.
    pub(crate) fn is_square(self) -> bool {
        self.shape == BodyShape::Box && self.length <= 2.0 * self.radius
    }

    /// Whether a tick could have given it.
    #[cfg(feature = "serde")]
    pub(super) fn is_sound(self) -> bool {
        use crate::tuning::Dials;
        let dials = self.over(BodyTuning::DEFAULT).list();
        dials.iter().all(|dial| dial.accept(dial.value).is_ok()) && self.height >= 2.0 * self.radius
    }
}

/// The tangent of the least turn that lays a square which faces `from` over one that faces `to`.
pub(crate) fn twist_between(from: DVec3, to: DVec3, up: DVec3) -> f64 {
    let (ahead, left) = (to.dot(from), to.dot(up.cross(from)));
    0.0 + if ahead.abs() >= left.abs() { left / ahead } else { -ahead / left }
}

/// See [`State::front`].
#[inline]
pub(crate) fn front_of(facing: DVec3, up: DVec3, twist: f64) -> DVec3 {
    if twist == 0.0 { facing } else { (facing + up.cross(facing) * twist).normalize() }
}

impl State {
    /// The size that the body has. It is its dials', unless those have changed and it is waiting for
    /// room. `None` until its first tick, and its first after a teleport.
    #[inline]
    pub fn size(&self) -> Option<Size> {
        Some(self.size).filter(|size| size.radius > 0.0)
    }

    /// The unit direction out of the front of the body's shape. It is the facing, except that a square box keeps its
    /// place, or a quarter turn from it, where it has no room to follow.
    #[inline]
    pub fn front(&self) -> DVec3 {
        front_of(self.facing, self.up, self.twist)
    }

    /// Turns the body's shape to a level unit direction. Only a square box does so without its facing.
    pub(crate) fn set_front(&mut self, front: DVec3) {
        if !self.size.is_square() {
            return self.facing = front;
        }
        self.twist = twist_between(self.facing, front, self.up);
    }

    /// Sets the facing, and leaves a square box where it is.
    pub(crate) fn set_facing(&mut self, facing: DVec3) {
        let front = self.front();
        self.facing = facing;
        if self.size.is_square() && !self.placed {
            self.set_front(front);
        }
    }
}
