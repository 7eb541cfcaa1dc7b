//! The project's own files, and the framing of inputs that are lists.

use std::sync::LazyLock;

use traceur::State;
use traceur_lab::Arena;
use traceur_level::Scene;

macro_rules! stored {
    ($name:literal) => {
        include_str!(concat!("../../crates/traceur-lab/tests/lab/version-1/", $name))
    };
}

pub const SCENE: &str = stored!("scene.toml");
pub const TUNING: &str = stored!("tuning.toml");
pub const ROUTE: &str = stored!("route.toml");
pub const LADDER: &str = stored!("ladder.json");

/// A course, with a character saved in each mode.
pub static COURSE: LazyLock<Scene> =
    LazyLock::new(|| Scene::from_toml(stored!("states.toml"), ".").unwrap());

pub fn states() -> Vec<State> {
    COURSE.characters.iter().map(|character| character.state.unwrap()).collect()
}

pub fn arena() -> Arena {
    static ARENA: LazyLock<Arena> = LazyLock::new(|| Arena::new(&COURSE).unwrap());
    ARENA.clone()
}

/// Stands between the items of a list. Lengths would be broken by every insertion.
pub const SEPARATOR: &[u8] = b"<|>";

pub fn items(input: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(input);
    std::iter::from_fn(move || {
        let all = rest?;
        let end = all.windows(SEPARATOR.len()).position(|window| window == SEPARATOR);
        rest = end.map(|end| &all[end + SEPARATOR.len()..]);
        Some(&all[..end.unwrap_or(all.len())])
    })
}
