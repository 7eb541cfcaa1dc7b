//! What a scene holds besides solids and characters.

use glam::DVec3;
use traceur::Gravity;

/// A gravity that takes over at a given time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct GravityChange {
    /// The time from which it holds.
    pub at: f64,
    /// The new gravity.
    pub gravity: Gravity,
}

/// An axis-aligned box of water.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Water {
    /// Its middle.
    pub center: DVec3,
    /// Its full extent along each axis.
    pub size: DVec3,
}

impl Water {
    /// A box of water.
    pub fn new(center: impl Into<DVec3>, size: impl Into<DVec3>) -> Self {
        Self { center: center.into(), size: size.into() }
    }
}

/// A rope that hangs from a fixed point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rope {
    /// Where it is tied.
    pub anchor: DVec3,
    /// Its length.
    pub length: f64,
    /// How many characters it holds.
    pub capacity: u8,
}

impl Rope {
    /// A rope that holds one character.
    pub fn new(anchor: impl Into<DVec3>, length: f64) -> Self {
        Self { anchor: anchor.into(), length, capacity: 1 }
    }
}

/// An axis-aligned box for which the world answers "not loaded yet".
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Unloaded {
    /// Its middle.
    pub center: DVec3,
    /// Its full extent along each axis.
    pub size: DVec3,
    /// When it finishes loading; never, if `None`.
    pub until: Option<f64>,
}

/// A named place, for labels and for starting at.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Station {
    /// Its name.
    pub name: String,
    /// A feet position just before the obstacle.
    pub position: DVec3,
    /// The direction from there to the obstacle.
    pub facing: Option<DVec3>,
}
