//! Tells a body that is wedged for good from one that is merely pushing at a wall.

use traceur::glam::DVec3;
use traceur::{Button, Cache, Character, Controller, Error, Input, Mode, SKIN, State, World};

use super::Stance;
use crate::geometry::{Geometry, around, level_axes};

/// How long a body must strive or hang without getting anywhere before it is tried, in seconds.
const PATIENCE: f64 = 2.0;
/// How long each way out is tried, in seconds.
const TRIAL: f64 = 1.5;
/// How long a trial waits for a vault, a mantle or a flight, which end by themselves, in seconds.
const LONGEST_WAIT: f64 = 60.0;
/// How far a body must move to have got anywhere, in body radii.
const PROGRESS: f64 = 1.0 / 3.0;
/// How far a body that hangs in the air must move to be free without landing, in body radii.
const FREE_FLIGHT: f64 = 4.0;
/// What is held in the trials.
const WAYS_OUT: [&[Button]; 5] =
    [&[], &[Button::Jump], &[Button::Crouch], &[Button::Crouch, Button::Jump], &[Button::Sprint]];

/// Watches one character.
#[derive(Clone, Debug, Default)]
pub(crate) struct WedgeWatch {
    anchor: DVec3,
    /// How long it has been by the anchor, not counting time spent standing idle.
    stalled: f64,
    is_reported: bool,
}

impl WedgeWatch {
    /// Takes note of a tick, and says, once, if the body is wedged.
    pub(crate) fn is_wedged(
        &mut self,
        character: &Character,
        geometry: &Geometry,
        world: &dyn World,
        dt: f64,
    ) -> Result<bool, Error> {
        let Character { controller, state, input, .. } = character;
        let position = state.position();
        // Without gravity, or until the level loads, it is right to stay put.
        let is_excused =
            state.is_waiting() || world.gravity(position) == DVec3::ZERO || is_held_back(character);
        if is_excused || position.distance(self.anchor) > PROGRESS * character.body().radius {
            *self = Self { anchor: position, ..Self::default() };
        } else if state.mode() == Mode::Air || input.movement != DVec3::ZERO {
            self.stalled += dt;
        }
        if self.stalled < PATIENCE || self.is_reported || is_pinned(character, geometry) {
            return Ok(false);
        }
        self.stalled = 0.0;
        self.is_reported = !can_escape(controller, state, world, dt)?;
        Ok(self.is_reported)
    }
}

/// Whether the game is keeping it from moving.
fn is_held_back(Character { controller, state, .. }: &Character) -> bool {
    /// A walk that is slower than this (m/s), or gains less in a second, may get nowhere in a trial.
    const CRAWL: f64 = 0.3;
    let is_rooted = || {
        let walk = state.modified(&controller.tuning().walk);
        walk.speed.min(walk.acceleration) < CRAWL
    };
    state.is_stunned() || state.has_layers() || state.is_modified() && is_rooted()
}

/// A trial stops the world, so it waits until a mover that presses on the body has gone by.
fn is_pinned(character: &Character, geometry: &Geometry) -> bool {
    let (state, radius) = (&character.state, character.body().radius);
    let (axis, touching) = (Stance::of(state).axis(radius), radius + 2.0 * SKIN);
    let near = geometry.near(around(axis, touching));
    near.filter(|piece| piece.body.moved() && state.base() != Some(piece.id))
        .any(|piece| piece.distance(axis, touching) < touching)
}

/// Tries eight directions with each set of buttons, on copies of the state. A body in the air is
/// also tried from where it first comes down.
fn can_escape(
    controller: &Controller,
    start: &State,
    world: &dyn World,
    dt: f64,
) -> Result<bool, Error> {
    let radius = controller.body_of(start).radius;
    let [east, south] = level_axes(start.up());
    let headings = [east, south, east + south, east - south].map(DVec3::normalize);
    let (mut cache, mut landed) = (Cache::new(), None);
    for buttons in WAYS_OUT {
        for heading in headings.into_iter().flat_map(|heading| [heading, -heading]) {
            let (mut state, mut has_footing) = (*start, start.mode() != Mode::Air);
            let mut ticks_left = (TRIAL / dt).ceil().max(2.0) as u64;
            for tick in 0..ticks_left + (LONGEST_WAIT / dt) as u64 {
                // The buttons are up at first, so that holding them is a press.
                let mut input = Input::toward(heading);
                input.buttons = buttons.iter().copied().filter(|_| tick > 0).collect();
                controller.tick(&mut state, &input, world, &mut cache, dt)?;
                if !has_footing && state.mode() != Mode::Air {
                    has_footing = true;
                    landed.get_or_insert(state);
                }
                let needed = radius * if has_footing { PROGRESS } else { FREE_FLIGHT };
                if state.position().distance(start.position()) > needed {
                    return Ok(true);
                }
                let awaits_landing = !has_footing && landed.is_none() && buttons.is_empty();
                let traverses = matches!(state.mode(), Mode::Vault | Mode::Mantle);
                ticks_left -= u64::from(!(awaits_landing || traverses));
                if ticks_left == 0 {
                    break;
                }
            }
        }
    }
    landed.map_or(Ok(false), |landed| can_escape(controller, &landed, world, dt))
}
