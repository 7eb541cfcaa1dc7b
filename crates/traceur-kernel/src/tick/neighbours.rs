//! What a crowd tells one character's tick about the others.

use glam::DVec3;
use traceur_names::BodyId;

use crate::motor::{Meeting, Ropes};
use crate::state::Kept;

/// A crowd's working memory for one character.
#[derive(Clone, Debug, Default)]
pub(crate) struct Nearby {
    /// By id.
    pub met: Vec<(BodyId, Meeting)>,
    pub shove: DVec3,
    pub lift: f64,
    /// The places in the crowd of those who block it and could touch it.
    pub near: Vec<usize>,
    /// Its state before the tick, if any are near.
    pub before: Kept,
}

/// The other characters that one has to reckon with during a tick.
pub(crate) struct Neighbours<'a> {
    pub met: &'a [(BodyId, Meeting)],
    /// How far they shove it.
    pub shove: DVec3,
    /// How far the one that it stands on is carried.
    pub carried: DVec3,
    /// How far that one's head has risen under it.
    pub lift: f64,
    /// None for a character that is in no crowd.
    pub ropes: Option<Ropes<'a>>,
}

impl Neighbours<'_> {
    pub(crate) const NONE: Self =
        Self { met: &[], shove: DVec3::ZERO, carried: DVec3::ZERO, lift: 0.0, ropes: None };
}
