//! A state is saved in mid-air and loaded: `cargo run --example save`.

use traceur::{Character, Controller, Input, State};
use traceur_level::Stage;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (stage, controller) = (Stage::open("yard.gltf")?, Controller::default());
    let mut hero = Character::new(&controller, [0.0, 3.0, 0.0]);
    hero.tick(&stage, 1.0 / 60.0)?;

    let bytes: Vec<u8> = hero.state.to_bytes();
    let mut loaded = Character::from_state(&controller, State::from_bytes(&bytes)?);

    for character in [&mut hero, &mut loaded] {
        character.input = Input::toward([1.0, 0.0, 0.0]);
        for _ in 0..120 {
            character.tick(&stage, 1.0 / 60.0)?;
        }
    }
    assert_eq!(hero.state, loaded.state);
    Ok(())
}
