//! What a crowd tells one character's tick about the others.

use glam::DVec3;

use crate::motor::Ropes;
use crate::{BodyId, Capsule};

/// What one character has to do about another.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Meeting {
    pub obstacle: Option<Capsule>,
    pub shove: DVec3,
    /// The velocity of the other one's legs.
    pub velocity: DVec3,
}

/// The other characters that one has to reckon with during a tick.
pub(crate) struct Neighbours<'a> {
    pub met: &'a [(BodyId, Meeting)],
    /// How far they shove it.
    pub shove: DVec3,
    /// How far the one that it stands on is carried.
    pub carried: DVec3,
    pub ropes: Ropes<'a>,
}

impl Neighbours<'_> {
    pub(crate) const NONE: Self =
        Self { met: &[], shove: DVec3::ZERO, carried: DVec3::ZERO, ropes: Ropes::Held(&[]) };
}
