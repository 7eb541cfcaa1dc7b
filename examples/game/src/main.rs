//! A game with no engine. In this folder:
//!
//! - `cargo run --release -- host`, and in another terminal `cargo run --release -- join`: two players hold a camp against
//!   raiders. Both take an address on loopback, by default 127.0.0.1:7420.
//! - `cargo run` needs no window. A bot runs up the stairs of `yard.gltf`, pounds the ground behind them and vaults a fence:
//!   alone, from a save, and online. Then it plays `keep.toml`, which has stamina, a pickup, a dodge roll and an ogre's
//!   blow, and with a second bot the camp. It asserts what it claims.

mod bot;
mod camp;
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
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let address = || arguments.get(1).map_or("127.0.0.1:7420", String::as_str).parse();
    let scene = Scene::open("yard.gltf")?;
    let stage = Stage::new(&scene)?;
    let pound = Pound { wind_up: 0.2, speed: 20.0, bounce: 1.5 };
    let controller = Controller::default().with_move(pound)?;

    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["host"] | ["host", _] => return camp::window::host(address()?),
        ["join"] | ["join", _] => return camp::window::join(address()?),
        ["resume", save] => return solo::resume(&controller, &stage, save),
        [_, ..] => return Err("give `host [IP:PORT]`, `join [IP:PORT]` or nothing".into()),
        [] => {}
    }
    solo::run(&controller, &stage)?;
    solo::save_during(MoveId::VAULT, "vault.save", &controller, &stage)?;
    solo::save_during(POUND, "pound.save", &controller, &stage)?;
    online::over_a_bad_link(&controller, &scene)?;
    online::over_udp(&controller, &scene)?;
    keep::alone()?;
    keep::online()?;
    camp::check::run()
}
