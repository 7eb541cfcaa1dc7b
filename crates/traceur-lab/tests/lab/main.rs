//! The lab, through its public API.

mod auditor;
mod camera;
mod course;
mod dials;
mod figure;
mod flow;
mod formats;
mod holds;
mod intent;
mod picture;
mod presets;
mod run;
mod session;
mod soak;
mod tour;
mod traverse;

use traceur_level::Scene;

const FLOOR: &str = "[[solid]]\nshape = 'box'\ncenter = [0, -0.5, 0]\nsize = [40, 1, 40]\n";

fn scene(text: &str) -> Scene {
    Scene::from_toml(text, ".").unwrap()
}

/// A scene whose text follows that of a floor at height 0.
fn on_floor(text: &str) -> Scene {
    scene(&format!("{FLOOR}{text}"))
}
