//! A scene as plain data. Lengths are in metres, times in seconds and angles in degrees.

mod character;
pub(crate) mod cost;
mod features;
mod parts;
mod solid;
mod summary;

use glam::DVec3;
use traceur::{Button, Buttons, Controller, Gravity, MoveId, Tuning};

use crate::error::Error;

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
    /// Whether the lab's audit also holds its characters to the law of flow.
    pub check_flow: bool,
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
            check_flow: false,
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
    /// Its `moves` with its `tuning`. A script, an expectation or a dial that names a game's move or
    /// button which `moves` lacks is an error, since the scene would play as if it were not there.
    pub fn controller(&self) -> Result<Controller, Error> {
        let rules = self.moves.rules();
        let lacks =
            |name: &&str| MoveId::from_name(name).is_some_and(|id| id.is_named() && !rules.has(id));
        let buttons = Buttons::from_iter(MoveId::all().flat_map(|id| rules.buttons(id)));
        let buttons = buttons.iter().chain(Button::BUILT_IN.iter().copied()).collect();
        let steps = self.characters.iter().flat_map(|it| &it.script);
        let held = steps.flat_map(|step| step.hold.not_in(buttons).iter());
        let expected = self.characters.iter().flat_map(|ScriptedCharacter { expect, .. }| {
            let patterns = expect.events.iter().chain(&expect.never);
            patterns.map(|it| &it.move_name).chain([&expect.mode]).flatten()
        });
        let set = self.tuning.own_dials().into_iter().zip(Tuning::default().own_dials());
        let set = set
            .filter(|(dial, default)| dial != default)
            .filter_map(|it| it.0.name.split('.').next());
        let missing = (set.chain(expected.map(String::as_str)).find(lacks))
            .or_else(|| held.map(Button::name).find(|name| !name.starts_with("custom_")));
        match missing {
            Some(name) => Err(Error::new(format!(
                "the scene uses `{name}`, which its `moves` lack; put the game's controller there"
            ))),
            None => self.moves.with_tuning(self.tuning).map_err(Error::new),
        }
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
