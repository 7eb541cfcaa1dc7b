//! Ropes and bars.

use glam::DVec3;

use super::SimpleWorld;
use crate::error::{Error, MAX_COORDINATE, check};
use crate::math::{direction, rotation_between};
use crate::world::{Body, BodyId, Pose, Role, Shape, World};

/// The radius of a rope or bar, in metres.
const LINE_RADIUS: f64 = 0.02;

impl SimpleWorld {
    /// The shape and body of a rope that hangs from `anchor` under the present gravity, and holds
    /// `capacity` characters.
    pub fn rope(
        &self,
        anchor: impl Into<DVec3>,
        length: f64,
        capacity: u8,
    ) -> Result<(Shape, Body), Error> {
        let anchor = anchor.into();
        check("length", length, 2.0 * LINE_RADIUS, MAX_COORDINATE)?;
        let down = direction(self.gravity(anchor)).unwrap_or(DVec3::NEG_Y);
        line(anchor, anchor + down * length, Role::Rope { capacity })
    }

    /// The shape and body of a bar between two points, which holds `capacity` characters.
    pub fn bar(
        from: impl Into<DVec3>,
        to: impl Into<DVec3>,
        capacity: u8,
    ) -> Result<(Shape, Body), Error> {
        line(from.into(), to.into(), Role::Bar { capacity })
    }

    /// Adds a [rope](Self::rope).
    pub fn add_rope(
        &mut self,
        anchor: impl Into<DVec3>,
        length: f64,
        capacity: u8,
    ) -> Result<BodyId, Error> {
        self.rope(anchor, length, capacity).and_then(|(shape, body)| self.add(shape, body))
    }

    /// Adds a [bar](Self::bar).
    pub fn add_bar(
        &mut self,
        from: impl Into<DVec3>,
        to: impl Into<DVec3>,
        capacity: u8,
    ) -> Result<BodyId, Error> {
        Self::bar(from, to, capacity).and_then(|(shape, body)| self.add(shape, body))
    }
}

fn line(from: DVec3, to: DVec3, role: Role) -> Result<(Shape, Body), Error> {
    let length = from.distance(to);
    check("length", length, 2.0 * LINE_RADIUS, MAX_COORDINATE)?;
    let rotation = rotation_between(DVec3::Y, (from - to) / length, DVec3::X);
    let mut body = Body::new(Pose { position: from.midpoint(to), rotation });
    body.role = role;
    Ok((Shape::capsule(LINE_RADIUS, length + 2.0 * LINE_RADIUS)?, body))
}
