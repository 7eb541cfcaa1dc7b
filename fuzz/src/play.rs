//! Plays a character that came from an input.

use traceur::glam::DVec3;
use traceur::{Button, Character, Drawn, Input, State, World};

/// A stick and buttons that change with every tick, and differ for each `style`.
pub fn input(style: usize, tick: u64) -> Input {
    let ways = [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::ZERO];
    let mut input = Input::toward(ways[(style + tick as usize / 4) % ways.len()]);
    for (index, &button) in Button::BUILT_IN.iter().enumerate() {
        // These are what a move is held by, so they are let go of late.
        let is_hold = matches!(button, Button::Climb | Button::Grab | Button::Grapple);
        let is_tap = (style + tick as usize) % Button::BUILT_IN.len() == index;
        input.buttons.set(button, if is_hold { tick % 8 < 6 } else { is_tap && tick > 2 });
    }
    input
}

/// Each tick must give a sound state, or an error that leaves the state as it was.
pub fn ticks(character: &mut Character, world: &dyn World, style: usize, count: u64) {
    for tick in 0..count {
        let before = character.state;
        character.input = input(style, tick);
        if character.tick(world, 1.0 / 60.0).is_err() {
            return assert_eq!(character.state.to_bytes(), before.to_bytes());
        }
        let Character { controller, state, cache, .. } = character;
        assert_finite(state.drawn(&before, 0.5));
        State::from_bytes(&state.to_bytes()).expect("what a tick gives can be saved and loaded");
        controller.activity(state, world, cache).expect("what a tick gives can be animated");
    }
}

pub fn assert_finite(drawn: Drawn) {
    let sum = drawn.position + drawn.up + drawn.facing + drawn.height;
    assert!(sum.is_finite(), "{drawn:?}");
}
