//! A game with no engine and no window: `cargo run`, in this folder.
//!
//! A bot runs up the stairs of `yard.gltf`, pounds the ground behind them and vaults a fence: alone,
//! from a save, and online. Then it plays `keep.toml`, which has stamina, a pickup, a dodge roll and
//! an ogre's blow. It asserts what it claims.

mod bot;
mod keep;
mod online;
mod pound;
mod rules;
mod solo;

use traceur::{Controller, MoveId};
use traceur_level::{Scene, Stage};

use crate::pound::{POUND, Pound};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const TICK_RATE: f64 = 60.0;
const DT: f64 = 1.0 / TICK_RATE;
/// Long enough for the bot to reach its goal and stop.
const TICKS: u32 = 480;

fn main() -> Result {
    let scene = Scene::open("yard.gltf")?;
    let stage = Stage::new(&scene)?;
    let pound = Pound { wind_up: 0.2, speed: 20.0, bounce: 1.5 };
    let controller = Controller::default().with_move(pound)?;

    if let Some(save) = std::env::args().nth(1) {
        return solo::resume(&controller, &stage, &save);
    }
    solo::run(&controller, &stage)?;
    solo::save_during(MoveId::VAULT, "vault.save", &controller, &stage)?;
    solo::save_during(POUND, "pound.save", &controller, &stage)?;
    online::over_a_bad_link(&controller, &scene)?;
    online::over_udp(&controller, &scene)?;
    keep::alone()?;
    keep::online()
}
