//! Stands in for the player: it sees the predicted character, and presses buttons once a frame.

use bevy::prelude::*;
use bevy_traceur::traceur::Button;
use bevy_traceur::{Character, CharacterInput, to_bevy};
use lightyear::prelude::Predicted;

use crate::glue::Player;
use crate::level::{EDGE, ROPE, WALL};

/// Where it stops, along X (m).
pub const GOAL: f32 = 28.0;

pub fn steer(
    hero: Single<&Character, With<Predicted>>,
    mut input: Single<&mut CharacterInput, With<Player>>,
) {
    let x = to_bevy(hero.state.position()).x;
    let is_before = |place: f32, reach: f32| (place - reach..place).contains(&x);
    input.movement = if x < GOAL { Vec3::X } else { Vec3::ZERO };
    input.set(Button::Sprint, x > WALL + 2.0);
    input.set(Button::Jump, is_before(WALL, 1.2) || is_before(EDGE + 1.5, 2.0));
    input.set(Button::Grab, (EDGE..ROPE + 3.0).contains(&x));
}
