//! A character walks through a level from a file: `cargo run --example walk`.

use traceur::{Character, Controller, Input};
use traceur_level::Stage;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let stage = Stage::open("yard.gltf")?;
    let start = stage.start().ok_or("the level has no node named `start`")?;
    let mut hero = Character::new(&Controller::default(), start);

    for _ in 0..300 {
        hero.input = Input::toward([1.0, 0.0, 0.0]);
        hero.tick(&stage, 1.0 / 60.0)?;
        for event in hero.report().events() {
            println!("{:.2}: {event}", hero.state.position());
        }
    }
    assert!((11.0..12.0).contains(&hero.state.position().x), "the fence stops it");
    Ok(())
}
