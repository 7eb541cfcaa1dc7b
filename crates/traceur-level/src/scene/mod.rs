//! A scene as plain data. Lengths are in metres, times in seconds and angles in degrees.

mod act;
mod character;
pub(crate) mod cost;
mod features;
mod fixtures;
mod overlay;
mod parts;
mod solid;
mod summary;

use glam::DVec3;
use traceur::{BodyId, Button, Buttons, Controller, Gravity, MoveId, Tuning};

use crate::error::Error;

pub use act::Act;
pub use character::{CrowdContact, EventPattern, Expect, ScriptStep, ScriptedCharacter, Span};
pub use features::{GravityChange, Rope, Station, Unloaded, Water};
pub use overlay::Overlay;
pub(crate) use parts::Part;
pub use solid::{Geometry, Motion, OnCrush, Primitive, Solid};

/// The newest version of the scene format.
pub(crate) const VERSION: u64 = 1;

pub(crate) const FIRST_CHARACTER: u64 = 1 << 52;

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
    /// How its doors, loads and ropes start, if not at rest where they are written: the bytes of a [`traceur::Save`] of its stage.
    pub things: Option<Vec<u8>>,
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
            things: None,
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
        let controller = self.moves.with_tuning(self.tuning).map_err(Error::new)?;
        check_dials(&controller)?;
        for character in &self.characters {
            match character.tuning == Overlay::default() {
                true => check_script(&controller, character)?,
                false => {
                    let tuning = character.tuning.over(&self.tuning).map_err(Error::new)?;
                    let own = self.moves.with_tuning(tuning).map_err(Error::new)?;
                    check_dials(&own).and_then(|()| check_script(&own, character))?;
                }
            }
        }
        Ok(controller)
    }

    /// The id that a run gives the character of this number, counted from 0. It is no body's.
    pub fn character_id(index: usize) -> BodyId {
        BodyId(FIRST_CHARACTER + index as u64)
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

/// Refuses the first name of a game's move or button that the controller lacks.
fn check_moves<'a>(
    controller: &Controller,
    mut names: impl Iterator<Item = &'a str>,
) -> Result<(), Error> {
    let lacks = |id: MoveId| id.is_named() && !controller.rules().has(id);
    names.find(|name| MoveId::from_name(name).is_some_and(lacks)).map_or(Ok(()), lacking)
}

fn lacking(name: &str) -> Result<(), Error> {
    Err(Error::new(format!(
        "the scene uses `{name}`, which its `moves` lack; put the game's controller there"
    )))
}

fn check_dials(controller: &Controller) -> Result<(), Error> {
    let dials = controller.tuning().own_dials().into_iter().zip(Tuning::default().own_dials());
    let set = dials.filter(|(dial, default)| dial != default);
    check_moves(controller, set.filter_map(|(dial, _)| dial.name.split('.').next()))
}

fn check_script(controller: &Controller, character: &ScriptedCharacter) -> Result<(), Error> {
    let (ScriptedCharacter { expect, script, .. }, rules) = (character, controller.rules());
    let patterns = expect.events.iter().chain(&expect.never).map(|it| &it.move_name);
    check_moves(controller, patterns.chain([&expect.mode]).flatten().map(String::as_str))?;
    let requests = script.iter().flat_map(|step| &step.acts).filter_map(|act| match act {
        Act::Request(id, _) => Some(id.name()),
        _ => None,
    });
    check_moves(controller, requests)?;
    let declared = MoveId::all().flat_map(|id| rules.buttons(id));
    let buttons = Buttons::from_iter(declared.chain(Button::BUILT_IN.iter().copied()));
    let held = script.iter().flat_map(|step| step.hold.not_in(buttons).iter());
    held.map(Button::name).find(|name| !name.starts_with("custom_")).map_or(Ok(()), lacking)
}
