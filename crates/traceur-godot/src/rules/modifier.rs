//! The modifier resource.

use godot::prelude::*;
use traceur::{Error, Modifier, MoveSet};

use super::List;
use crate::names::{dial_named, move_list_hint, moves_named};

/// What stands for the speeds of a walk, a sprint and a crouch together.
const PACE: &str = "pace";

#[derive(GodotConvert, Var, Export, Clone, Copy, Debug, Default, PartialEq)]
#[godot(via = GString)]
pub enum Operation {
    #[default]
    Times,
    Plus,
    Set,
}

/// Changes a dial, or switches moves off, for a time.
///
/// Give it to `TraceurCharacter.add_modifier`, to a `TraceurSurface` or to a `TraceurMove`.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct TraceurModifier {
    /// A dial such as `jump.height`, or `pace` for the speeds of a walk, a sprint and a crouch together.
    #[export]
    dial: GString,
    /// What is done to that. On one dial the latest `Set` goes first, then every `Plus`, then every `Times`.
    #[export]
    operation: Operation,
    /// By how much, or to what.
    #[export]
    #[init(val = 1.0)]
    value: f64,
    /// The moves that it switches off.
    #[export]
    #[var(hint = TYPE_STRING, hint_string = &move_list_hint())]
    moves_off: PackedStringArray,
    /// How long it lasts; with 0, until it is removed. On a surface, how long it outlasts the contact.
    #[export(range = (0.0, 60.0, 0.01, or_greater, suffix = "s"))]
    seconds: f64,
}

#[godot_api]
impl TraceurModifier {
    /// One that scales a dial.
    #[func]
    fn times(dial: GString, value: f64, #[opt(default = 0.0)] seconds: f64) -> Gd<Self> {
        Self::of(dial, Operation::Times, value, seconds)
    }

    /// One that adds to a dial.
    #[func]
    fn plus(dial: GString, value: f64, #[opt(default = 0.0)] seconds: f64) -> Gd<Self> {
        Self::of(dial, Operation::Plus, value, seconds)
    }

    /// One that sets a dial.
    #[func]
    fn set_to(dial: GString, value: f64, #[opt(default = 0.0)] seconds: f64) -> Gd<Self> {
        Self::of(dial, Operation::Set, value, seconds)
    }

    /// One that switches moves off.
    #[func]
    fn off(moves: PackedStringArray, #[opt(default = 0.0)] seconds: f64) -> Gd<Self> {
        let mut modifier = Self::of(GString::new(), Operation::Times, 1.0, seconds);
        modifier.bind_mut().moves_off = moves;
        modifier
    }
}

impl TraceurModifier {
    fn of(dial: GString, operation: Operation, value: f64, seconds: f64) -> Gd<Self> {
        Gd::from_object(Self {
            dial,
            operation,
            value,
            moves_off: PackedStringArray::new(),
            seconds,
        })
    }

    pub fn describe(&self) -> Result<Vec<Modifier>, String> {
        let text = |error: Error| error.to_string();
        let on_dial = match (self.dial.to_string().as_str(), self.operation) {
            ("", _) => None,
            (PACE, Operation::Times) => Some(Modifier::pace(self.value)),
            (PACE, _) => return Err(format!("`{PACE}` can only be scaled")),
            (name, Operation::Times) => Some(dial_named(name)?.times(self.value).map_err(text)?),
            (name, Operation::Plus) => Some(dial_named(name)?.plus(self.value).map_err(text)?),
            (name, Operation::Set) => Some(dial_named(name)?.set_to(self.value).map_err(text)?),
        };
        let off = Some(moves_named(&self.moves_off)?)
            .filter(|&moves| moves != MoveSet::NONE)
            .map(Modifier::off);
        let timed = on_dial
            .into_iter()
            .chain(off)
            .map(|it| if self.seconds == 0.0 { it } else { it.lasting(self.seconds) });
        timed.map(|it| it.validate().map(|()| it).map_err(text)).collect()
    }
}

pub fn describe_all(list: &List<TraceurModifier>) -> Result<Vec<Modifier>, String> {
    let each: Result<Vec<_>, _> =
        list.iter_shared().flatten().map(|it| it.bind().describe()).collect();
    each.map(|each| each.concat())
}
