//! The character component.

use std::time::Duration;

use bevy::prelude::*;
use traceur::glam::DVec3;
use traceur::{BodyId, Controller, Drawn, Pose, State};

use crate::input::CharacterInput;

/// A character. Its `Transform` is its lowest point, with -Z the way it faces; put its model on a
/// child. It starts at that `Transform`, and writing to it later turns it, and nudges it or beyond 0.5 m teleports it.
///
/// It dereferences to a [`traceur::Character`], which has its state, controller, probes and last
/// report.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_traceur::Character;
///
/// fn explode(mut characters: Query<&mut Character>) -> Result {
///     for mut character in &mut characters {
///         let away = character.state.position().normalize_or_zero();
///         character.state.knock_back(away * 8.0)?;
///     }
///     Ok(())
/// }
/// ```
#[derive(Component, Clone, Debug, Deref, DerefMut, Reflect)]
#[reflect(opaque)]
#[reflect(Component, Default, Clone, no_auto_register)]
#[type_path = "bevy_traceur"]
#[require(Transform, CharacterInput)]
pub struct Character {
    #[deref]
    pub(crate) inner: traceur::Character,
    pub(crate) previous: State,
    /// The fixed clock's reading on its last tick.
    pub(crate) ticked_at: Option<Duration>,
    /// Whether its `Transform` still says where it starts. A parent, or a scene's own transform, may
    /// come after this component, so that lasts until it is first ticked or drawn.
    pub(crate) unplaced: bool,
    /// Its `Transform` as last seen or set, to tell the game's edits by.
    pub(crate) shown: Transform,
    /// The id that it was given for want of one, which a clone on another entity must not keep.
    pub(crate) default_id: BodyId,
    /// Whether it sits out until what it stands on or holds is in the level.
    pub(crate) waits: bool,
    /// Whether a fault has been reported since its last good tick.
    pub(crate) faulty: bool,
}

impl Default for Character {
    fn default() -> Self {
        Self::new(&Controller::default())
    }
}

impl Character {
    /// A character with these dials and moves, a game's own included.
    pub fn new(controller: &Controller) -> Self {
        Self { unplaced: true, ..Self::from_state(controller, State::new(DVec3::ZERO)) }
    }

    /// A character that starts in this state, wherever its `Transform` is.
    pub fn from_state(controller: &Controller, state: State) -> Self {
        let inner = traceur::Character::from_state(controller, state);
        Self {
            default_id: inner.id,
            inner,
            previous: state,
            ticked_at: None,
            unplaced: false,
            shown: Transform::IDENTITY,
            waits: false,
            faulty: false,
        }
    }

    /// Its state before the last tick.
    pub fn previous(&self) -> &State {
        &self.previous
    }

    /// Puts it back in a saved state, and draws it there at once.
    pub fn restore(&mut self, state: State) {
        (self.inner.state, self.previous, self.unplaced, self.waits) = (state, state, false, false);
    }

    /// As [`Self::restore`], for a level that is still streaming in: it stays as it is until the body
    /// that it stood on or held is there, or it is teleported.
    pub fn load(&mut self, state: State) {
        self.restore(state);
        self.waits = true;
    }

    /// Whether it still waits for a body after [`Self::load`].
    pub fn is_waiting(&self) -> bool {
        self.waits
    }

    /// Where to draw it during this frame, in the world.
    pub fn drawn(&self, time: &Time<Fixed>) -> Drawn {
        self.state.drawn(&self.previous, self.blend(time))
    }

    /// Starts it at its `Transform`, unless the game has given its state a place.
    pub(crate) fn start_at(&mut self, pose: Pose) {
        let mut start = State::new(pose.position);
        // A bad rotation leaves it facing -Z; a bad position is reported by the tick.
        start.face(pose.rotation * DVec3::NEG_Z).ok();
        if start != self.previous && self.state.position() == self.previous.position() {
            // A teleport would be an event, and a new state would lose what the game has given this one.
            self.state.move_start(pose.position, start.facing());
            self.previous = start;
        }
    }

    /// Whether it played the latest fixed tick.
    pub(crate) fn is_current(&self, time: &Time<Fixed>) -> bool {
        self.ticked_at == Some(time.elapsed())
    }

    /// How far this frame is from the previous state to the present one.
    pub(crate) fn blend(&self, time: &Time<Fixed>) -> f64 {
        if self.is_current(time) { time.overstep_fraction_f64() } else { 1.0 }
    }
}
