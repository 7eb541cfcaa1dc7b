//! Moves, buttons and dials by the names that scripts give them.

use godot::classes::Engine;
use godot::prelude::*;
use godot::register::info::PropertyHint;
use traceur::tuning::Dial;
use traceur::{Button, MoveId, MoveSet, Tuning};
use traceur_level::suggest;

use crate::convert::ErrorLatch;

pub fn move_named(name: &str) -> Result<MoveId, String> {
    MoveId::from_name(name).ok_or_else(|| {
        let known = Vec::from_iter(
            MoveId::all().filter(|id| !id.is_own() || id.is_named()).map(MoveId::name),
        );
        format!("there is no move `{name}`; the moves are {}", known.join(", "))
    })
}

/// A move's `id`, if it has been given one.
pub fn own_number(id: i64) -> Result<Option<u8>, String> {
    let number = u8::try_from(id).ok().filter(|&number| own_moves().nth(number.into()).is_some());
    if number.is_none() && id != -1 {
        return Err(format!(
            "its `id` is {id}, but must be from -1 to {}",
            own_moves().count() - 1
        ));
    }
    Ok(number)
}

fn own_moves() -> impl Iterator<Item = MoveId> {
    MoveId::all().filter(|id| id.is_own())
}

/// Gives a game's move its name, for as long as the game runs.
pub fn claim(name: &GString, id: i64) -> Result<MoveId, String> {
    match own_number(id)?.and_then(|number| own_moves().nth(number.into())) {
        Some(id) => id.give_name(&name.to_string()).map(|()| id),
        None => MoveId::claim(&name.to_string()),
    }
}

/// Lets lists of moves use a name from the moment that its resource is read. A bad one is reported when a character is given it.
pub fn reserve(name: &GString, id: i64) {
    // Each name that is typed in the editor would be kept for good.
    if !Engine::singleton().is_editor_hint() {
        claim(name, id).ok();
    }
}

/// An empty name is skipped, since the inspector adds one before it is filled in.
fn filled(names: &PackedStringArray) -> impl Iterator<Item = String> {
    names.as_slice().iter().filter(|name| !name.is_empty()).map(GString::to_string)
}

pub fn moves_named(names: &PackedStringArray) -> Result<MoveSet, String> {
    filled(names).map(|name| move_named(&name)).collect()
}

pub fn button_named(name: &StringName) -> Result<Button, String> {
    Button::from_name(&name.to_string()).ok_or_else(|| {
        let named = Button::all().map(Button::name).filter(|name| !name.starts_with("custom_"));
        format!(
            "there is no button `{name}`; {}",
            suggest(&name.to_string(), &Vec::from_iter(named))
        )
    })
}

/// Every dial that has a name so far, those of a game's moves too.
pub fn all_dials() -> impl Iterator<Item = Dial> {
    let tuning = Tuning::default();
    tuning.dials().into_iter().chain(tuning.own_dials())
}

/// By its name in a tuning file, or by that of its property.
pub fn dial_named(name: &str) -> Result<Dial, String> {
    let as_property = |error: traceur::Error| {
        all_dials().find(|dial| dial.name.replace('.', "_") == name).ok_or_else(|| {
            format!(
                "{error}; {}",
                suggest(name, &Vec::from_iter(all_dials().map(|dial| dial.name)))
            )
        })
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
