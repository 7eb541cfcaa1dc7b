//! What a brush is, by the conventions of Quake's compilers and of TrenchBroom games.

/// The friction of ice that states none.
const ICE_FRICTION: f64 = 0.1;

const LIQUIDS: [&str; 4] = ["water", "slime", "lava", "liquid"];

pub(crate) enum Contents {
    Solid { friction: Option<f64> },
    Liquid { is_lava: bool },
    Origin,
    Skipped { what: &'static str, why: &'static str },
}

/// Takes the entity's class and `friction`, and the faces' textures, all in lower case.
pub(crate) fn classify(class: &str, friction: Option<f64>, textures: &[String]) -> Contents {
    let names = || textures.iter().map(|t| t.rsplit('/').next().unwrap_or(t));
    let all = |wanted: &[&str]| names().all(|name| wanted.contains(&name));
    let class_is = |wanted: &[&str]| class.split('_').any(|word| wanted.contains(&word));
    let skipped = |what, why| Contents::Skipped { what, why };

    if all(&["origin"]) {
        Contents::Origin
    } else if class.starts_with("trigger") || all(&["trigger"]) {
        skipped("trigger brushes", "they are not solid")
    } else if class.contains("illusionary") {
        skipped("illusionary brushes", "they are drawn but not solid")
    } else if class_is(&["areaportal"]) || names().any(|n| matches!(n, "hint" | "hintskip")) {
        skipped("hint brushes", "they only guide the map compiler")
    } else if class_is(&LIQUIDS) || names().any(|name| name.starts_with(['*', '!'])) {
        let is_lava = |name: &str| name.trim_start_matches(['*', '!']).starts_with("lava");
        Contents::Liquid { is_lava: class_is(&["lava"]) || names().any(is_lava) }
    } else if all(&["skip"]) {
        skipped("skip brushes", "every face is marked to be left out")
    } else {
        let is_ice = class_is(&["ice"]) || names().any(is_ice_texture);
        Contents::Solid { friction: friction.or(is_ice.then_some(ICE_FRICTION)) }
    }
}

/// Matches `ice`, `ice2` and `floor_ice`, but not `office`.
fn is_ice_texture(name: &str) -> bool {
    let mut words = name.split(|c: char| !c.is_ascii_alphabetic());
    words.any(|word| matches!(word, "ice" | "slick"))
}
