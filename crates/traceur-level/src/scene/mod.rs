//! A scene as plain data. Lengths are in metres, times in seconds and angles in degrees.

mod character;
mod parts;
mod report;
mod solid;

use glam::DVec3;
use traceur::{Gravity, Tuning};

pub use character::{Character, Contact, EventPattern, Expect, Span, Step};
pub(crate) use parts::Part;
pub use solid::{Geometry, LevelFile, Motion, Primitive, Solid};

/// The newest version of the scene format.
pub(crate) const VERSION: u64 = 1;

/// A level, with any tuning, scripted characters and expectations.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// Ticks per second.
    pub tick_rate: f64,
    /// How many ticks the level's clock has run when the scene begins.
    pub start_tick: u64,
    /// Gravity at the start.
    pub gravity: Gravity,
    /// Later gravities, in order of time.
    pub gravity_changes: Vec<GravityChange>,
    /// The dials of every character.
    pub tuning: Tuning,
    /// A feet position from which to play the level, such as a map's spawn point.
    pub start: Option<DVec3>,
    /// A character whose feet fall below this Y is teleported to where it started.
    pub respawn_below: Option<f64>,
    /// What collides, and the sensors.
    pub solids: Vec<Solid>,
    /// Boxes of water.
    pub water: Vec<Water>,
    /// Hanging ropes.
    pub ropes: Vec<Rope>,
    /// Regions that the host has not loaded yet.
    pub unloaded: Vec<Unloaded>,
    /// Named places.
    pub stations: Vec<Station>,
    /// The scripted characters.
    pub characters: Vec<Character>,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            tick_rate: 60.0,
            start_tick: 0,
            gravity: Gravity::default(),
            gravity_changes: Vec::new(),
            tuning: Tuning::default(),
            start: None,
            respawn_below: None,
            solids: Vec::new(),
            water: Vec::new(),
            ropes: Vec::new(),
            unloaded: Vec::new(),
            stations: Vec::new(),
            characters: Vec::new(),
        }
    }
}

impl Scene {
    /// The level's time at the end of a tick. The first tick is 1, so tick 0 is the scene's start.
    pub fn time_at(&self, tick: u64) -> f64 {
        self.start_tick.saturating_add(tick) as f64 / self.tick_rate
    }

    /// The number of ticks in the longest script.
    pub fn ticks(&self) -> u64 {
        let lengths = self.characters.iter().map(|c| c.ticks(self.tick_rate));
        lengths.max().unwrap_or(0)
    }

    /// The gravity in force at a time.
    pub fn gravity_at(&self, time: f64) -> Gravity {
        let past = self.gravity_changes.partition_point(|c| c.at <= time);
        let latest = self.gravity_changes[..past].last();
        latest.map_or(self.gravity, |change| change.gravity)
    }
}

/// A gravity that takes over at a given time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GravityChange {
    /// The time from which it holds.
    pub at: f64,
    /// The new gravity.
    pub gravity: Gravity,
}

/// An axis-aligned box of water.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Water {
    /// Its middle.
    pub center: DVec3,
    /// Its full extent along each axis.
    pub size: DVec3,
}

/// A rope that hangs from a fixed point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rope {
    /// Where it is tied.
    pub anchor: DVec3,
    /// Its length.
    pub length: f64,
    /// How many characters it holds.
    pub capacity: u8,
}

/// An axis-aligned box for which the world answers "not loaded yet".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unloaded {
    /// Its middle.
    pub center: DVec3,
    /// Its full extent along each axis.
    pub size: DVec3,
    /// When it finishes loading; never, if `None`.
    pub until: Option<f64>,
}

/// A named place, for labels and for starting at.
#[derive(Clone, Debug, PartialEq)]
pub struct Station {
    /// Its name.
    pub name: String,
    /// A feet position just before the obstacle.
    pub position: DVec3,
    /// The direction from there to the obstacle.
    pub facing: Option<DVec3>,
}
