//! A game for two: hold a camp against raiders.

pub mod check;
mod news;
mod picture;
mod referee;
pub mod window;

use traceur::Button;
use traceur::glam::DVec3;
use traceur_level::Scene;
use traceur_net::SceneLevel;

use crate::Result;

const FIRE: Button = Button::Custom(1);
/// From a character's feet to its gun.
const GUN: DVec3 = DVec3::new(0.0, 1.2, 0.0);

fn level() -> Result<SceneLevel> {
    Ok(SceneLevel::new(&Scene::open("camp.toml")?)?
        .with_spawns([[-8.0, 0.0, 0.0], [-8.0, 0.0, 2.0]]))
}
