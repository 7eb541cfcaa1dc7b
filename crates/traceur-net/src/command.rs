//! An input as it is sent, predicted and played.

use serde::{Deserialize, Serialize};
use traceur::glam::DVec3;
use traceur::{Buttons, Input};

/// Steps in a unit of movement: a thousandth of the speed, and 0.06° at full tilt.
const MOVEMENT_STEPS: f64 = 1024.0;
/// Steps in a unit of look: under 2 mm at the grapple's range.
const LOOK_STEPS: f64 = 8191.0;
/// Movements that differ by no more steps than this, about 3°, part by 1 cm in a snapshot's time.
const ALIKE: u16 = 50;

/// The part of an input that a player may choose. Every bit pattern is a valid input.
// Recordings hold these, so a change needs a new version of their format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Command {
    movement: [i16; 3],
    look: [i16; 3],
    buttons: Buttons,
}

impl Command {
    /// A component that is not a number counts as zero.
    pub(crate) fn of(input: &Input) -> Self {
        let steps = |vector: DVec3| vector.round().to_array().map(|part| part as i16);
        Self {
            movement: steps(input.movement.clamp_length_max(1.0) * MOVEMENT_STEPS),
            look: steps(input.look.normalize_or_zero() * LOOK_STEPS),
            buttons: input.buttons,
        }
    }

    pub(crate) fn input(self) -> Input {
        let vector = |steps: [i16; 3]| DVec3::from_array(steps.map(f64::from));
        let mut input = Input::toward(vector(self.movement) / MOVEMENT_STEPS);
        input.look = vector(self.look) / LOOK_STEPS;
        input.buttons = self.buttons;
        input
    }

    /// What stands in for the next input if it never comes. It presses nothing, lets go of no rope
    /// and walks off no cliff.
    pub(crate) fn stand_in(self) -> Self {
        Self { movement: [0; 3], ..self }
    }

    /// Whether one may stand for the other in a guess at a neighbour's way.
    pub(crate) fn is_like(self, other: Self) -> bool {
        let is_near = |axis: usize| self.movement[axis].abs_diff(other.movement[axis]) <= ALIKE;
        self.buttons == other.buttons && (0..3).all(is_near)
    }

    pub(crate) fn presses_after(self, before: Self) -> Buttons {
        self.buttons.not_in(before.buttons)
    }
}
