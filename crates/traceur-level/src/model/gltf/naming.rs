//! What a node's name says that it is, by the conventions of Godot, Unreal and Traceur's scenes.

use traceur::Role;

/// Godot's endings, each with whether it asks for a convex shape.
const GODOT: [(&str, bool); 4] =
    [("convcolonly", true), ("colonly", false), ("convcol", true), ("col", false)];
/// Unreal's beginnings: a convex shape, a box, a sphere and a capsule.
const UNREAL: [&str; 4] = ["ucx_", "ubx_", "usp_", "ucp_"];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Purpose {
    Plain,
    /// Godot would not import it.
    Unwanted,
    /// It collides in place of the node with the first of these names that there is.
    Proxy {
        is_convex: bool,
        of: Vec<String>,
    },
    Volume(Role),
}

impl Purpose {
    pub(super) fn of(name: Option<&str>) -> Self {
        let name = name.unwrap_or_default().trim().to_lowercase();
        // Blender tells copies apart by `.001`.
        let (stem, copy) = name.split_at(without_number(&name, '.').len());
        let before = |ending: &str| stem.strip_suffix(ending)?.strip_suffix(['-', '_', '$']);
        let word = stem.split(|it: char| !it.is_alphabetic()).next().unwrap_or_default();
        if before("noimp").is_some() {
            Self::Unwanted
        } else if let Some((stem, is_convex)) =
            GODOT.iter().find_map(|it| Some((before(it.0)?, it.1)))
        {
            Self::Proxy { is_convex, of: vec![format!("{stem}{copy}"), stem.into()] }
        } else if let Some(stem) = UNREAL.iter().find_map(|start| stem.strip_prefix(start)) {
            let stems = [stem, without_number(stem, '_')];
            let names =
                [copy, ""].into_iter().flat_map(|copy| stems.map(|it| format!("{it}{copy}")));
            Self::Proxy { is_convex: true, of: names.collect() }
        } else if word.starts_with("goal") || word.starts_with("forbidden") {
            Self::Volume(Role::Sensor)
        } else {
            match word {
                "water" => Self::Volume(Role::Water),
                "ladder" => Self::Volume(Role::Ladder),
                _ => Self::Plain,
            }
        }
    }
}

pub(super) fn without_number(name: &str, separator: char) -> &str {
    let split = name.rsplit_once(separator);
    split
        .filter(|(_, it)| !it.is_empty() && it.bytes().all(|it| it.is_ascii_digit()))
        .map_or(name, |it| it.0)
}
