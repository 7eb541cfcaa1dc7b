//! Saved states. An input lacks the checksum, which is made to fit so that it hides nothing.

use traceur::{Character, Controller, State};
use traceur_level::Stage;

use crate::fixtures::{self, COURSE};
use crate::play;

const CHECKSUM_BYTES: usize = 4;

pub fn check(input: &[u8]) {
    thread_local!(static SET: (Stage, Controller) = (Stage::new(&COURSE).unwrap(), Controller::default()));

    let mix = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let checksum = input.iter().fold(0x811C_9DC5, mix).to_le_bytes();
    let _ = State::from_bytes(input);
    let Ok(state) = State::from_bytes(&[input, &checksum].concat()) else { return };
    assert_eq!(State::from_bytes(&state.to_bytes()), Ok(state));
    play::assert_finite(state.drawn(&state, 0.5));
    SET.with(|(stage, controller)| {
        for style in [0, 2] {
            let mut character = Character::new(controller, state.position());
            character.state = state;
            let _ = controller.activity(&state, stage.world(), &mut character.cache);
            play::ticks(&mut character, stage.world(), style, 8);
        }
    });
}

pub fn seeds() -> Vec<Vec<u8>> {
    let states = fixtures::states().into_iter().chain([State::new([0.0; 3])]);
    let saves = states.map(|state| state.to_bytes());
    saves.map(|save| save[..save.len() - CHECKSUM_BYTES].to_vec()).collect()
}
