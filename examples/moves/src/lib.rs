//! Three moves of a game's own. `cargo test` plays them in a save, over a network, and in the scene
//! runner, the soak and `reach`.

pub mod glider;
pub mod ground_pound;
pub mod zip_line;

use traceur::{Controller, Error};

/// The built-in moves, and these three.
pub fn controller() -> Result<Controller, Error> {
    Controller::default()
        .with_move(glider::Glider)?
        .with_move(zip_line::ZipLine)?
        .with_move(ground_pound::GroundPound)
}
