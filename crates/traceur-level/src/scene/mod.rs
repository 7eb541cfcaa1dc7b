//! A scene as plain data. Lengths are in metres, times in seconds and angles in degrees.

mod character;
pub(crate) mod cost;
mod features;
mod parts;
mod solid;
mod summary;

use glam::DVec3;
use traceur::{Controller, Gravity, Tuning};

pub use character::{CrowdContact, EventPattern, Expect, ScriptStep, ScriptedCharacter, Span};
pub use features::{GravityChange, Rope, Station, Unloaded, Water};
pub(crate) use parts::Part;
pub use solid::{Geometry, Motion, Primitive, Solid};

/// The newest version of the scene format.
pub(crate) const VERSION: u64 = 1;

/// A level, with any tuning, scripted characters and expectations.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// Ticks per second.
    pub tick_rate: f64,
    /// Lengths that the ticks have in turn, in place of all being alike, where the lab runs or soaks
    /// the scene. Scripts still count their ticks by `tick_rate`.
    pub tick_lengths: Vec<f64>,
    /// How many ticks the level's clock has run when the scene begins.
    pub start_tick: u64,
    /// Gravity at the start.
    pub gravity: Gravity,
    /// Later gravities, in order of time.
    pub gravity_changes: Vec<GravityChange>,
    /// The dials of every character.
    pub tuning: Tuning,
    /// The moves of every character: the built-in ones, unless a game puts its own controller here.
    /// That controller's dials give way to `tuning`. No file holds it.
    pub moves: Controller,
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
    pub characters: Vec<ScriptedCharacter>,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            tick_rate: 60.0,
            tick_lengths: Vec::new(),
            start_tick: 0,
            gravity: Gravity::default(),
            gravity_changes: Vec::new(),
            tuning: Tuning::default(),
            moves: Controller::default(),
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
    /// Its `moves` with its `tuning`.
    pub fn controller(&self) -> Result<Controller, traceur::Error> {
        self.moves.with_tuning(self.tuning)
    }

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
