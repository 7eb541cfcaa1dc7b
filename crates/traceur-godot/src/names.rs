//! Moves, buttons and dials by the names that scripts give them.

use godot::classes::Engine;
use godot::prelude::*;
use godot::register::info::PropertyHint;
use traceur::tuning::Dial;
use traceur::{Button, MoveId, MoveSet, Tuning};

use crate::convert::ErrorLatch;

pub fn move_named(name: &str) -> Result<MoveId, String> {
    MoveId::from_name(name).ok_or_else(|| {
        let known = Vec::from_iter(
            MoveId::all().filter(|id| !id.is_own() || id.is_named()).map(MoveId::name),
        );
        format!("there is no move `{name}`; the moves are {}", known.join(", "))
    })
}

/// An empty name is skipped, since the inspector adds one before it is filled in.
fn filled(names: &PackedStringArray) -> impl Iterator<Item = String> {
    names.as_slice().iter().filter(|name| !name.is_empty()).map(GString::to_string)
}

pub fn moves_named(names: &PackedStringArray) -> Result<MoveSet, String> {
    filled(names).map(|name| move_named(&name)).collect()
}

pub fn button_named(name: &StringName) -> Result<Button, String> {
    Button::from_name(&name.to_string()).ok_or_else(|| format!("there is no button `{name}`"))
}

/// Every dial that has a name so far, those of a game's moves too.
pub fn all_dials() -> impl Iterator<Item = Dial> {
    let tuning = Tuning::default();
    tuning.dials().into_iter().chain(tuning.own_dials())
}

/// By its name in a tuning file, or by that of its property.
pub fn dial_named(name: &str) -> Result<Dial, String> {
    let as_property = |error: traceur::Error| {
        all_dials().find(|dial| dial.name.replace('.', "_") == name).ok_or(error.to_string())
    };
    traceur::dial(name).or_else(as_property)
}

/// Makes the inspector offer the built-in moves for each element of a list of names.
pub fn move_list_hint() -> String {
    let names = Vec::from_iter(MoveId::built_in().map(MoveId::name));
    format!(
        "{}/{}:{}",
        VariantType::STRING.ord(),
        PropertyHint::ENUM_SUGGESTION.ord(),
        names.join(",")
    )
}

/// A node's list of moves. A scene may be read before the game's own moves are.
#[derive(Default)]
pub struct MoveNames {
    names: PackedStringArray,
    /// Once each of them has been found.
    found: Option<MoveSet>,
    errors: ErrorLatch,
}

impl MoveNames {
    pub fn names(&self) -> PackedStringArray {
        self.names.clone()
    }

    /// In the tree of a running game, a name that is unknown is an error.
    pub fn assign(&mut self, names: PackedStringArray, node: &Node) -> Result<(), String> {
        let is_running = node.is_inside_tree() && !Engine::singleton().is_editor_hint();
        let found = is_running.then(|| moves_named(&names)).transpose()?;
        (self.names, self.found) = (names, found);
        Ok(())
    }

    pub fn set(&mut self, node: &Node) -> MoveSet {
        if self.found.is_none() {
            self.found = self.errors.accept(node, moves_named(&self.names));
        }
        self.found.unwrap_or_else(|| {
            filled(&self.names).filter_map(|name| MoveId::from_name(&name)).collect()
        })
    }
}
