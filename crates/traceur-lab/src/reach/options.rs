//! What an exploration is asked for, and what it tells on the way.

use traceur::glam::DVec3;

use crate::maneuver::Means;

/// How near its goal a proof ends, in metres.
pub(super) const GOAL_RADIUS: f64 = 0.5;
/// The widest range, in metres. Only a narrow level has few enough places for it.
pub(super) const WIDEST_RANGE: f64 = 500.0;

/// Where [`reach()`](crate::reach()) starts and how far it goes.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ReachOptions {
    /// The feet's first position. Without it, the scene's `start` or its first character's.
    pub from: Option<DVec3>,
    /// A place to stand at.
    pub to: Option<DVec3>,
    /// Whether to stop as soon as `to` and every goal is reached, unless the level has forbidden zones.
    pub stop_at_goal: bool,
    /// How far from the start to explore, in metres. By default 100, or 30 past the furthest goal,
    /// and further while a goal is missed.
    pub within: Option<f64>,
    /// Whether to find near misses, for which the dials' ladder is measured too.
    pub near_misses: bool,
}

impl ReachOptions {
    /// These options, from another start.
    #[must_use]
    pub fn with_from(self, from: impl Into<DVec3>) -> Self {
        Self { from: Some(from.into()), ..self }
    }

    /// These options, with a goal.
    #[must_use]
    pub fn with_to(self, to: impl Into<DVec3>) -> Self {
        Self { to: Some(to.into()), ..self }
    }
}

/// How far [`reach()`](crate::reach()) has got.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReachProgress {
    /// How many places have been found.
    pub places: usize,
    /// The means that is being tried.
    pub trying: Means,
    /// How many tries are waiting. Each new place adds more.
    pub waiting: usize,
}
