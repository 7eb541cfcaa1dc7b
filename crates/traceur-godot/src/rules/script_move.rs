//! A move that is written in a script.

use std::sync::Arc;

use godot::prelude::*;
use traceur::{Button, Interruption, Motor, Move, MoveId, MoveSet, Spec};

use super::memory::{Layout, Words};
use super::motor::TraceurMotor;

use crate::names::{claim, move_list_hint, moves_named, reserve};

/// A move written in a script: extend it, and write `_try_start` and `_tick`.
///
/// Add it to a `TraceurCharacter`'s `script_moves`. One serves any number of characters. So that it is saved and
/// rolled back, it keeps all that changes in its `memory`, and reads all that changes through the `TraceurMotor`.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct TraceurScriptMove {
    /// As a `TraceurMove`'s: the number that saved states hold it by, or -1. A script sets it before the name.
    #[export(range = (-1.0, 43.0))]
    #[init(val = -1)]
    id: i64,
    /// Its mode, its clip and its name in signals: `a` to `z`, `0` to `9` and `_`.
    #[export]
    #[var(set)]
    move_name: GString,
    /// The names of the buttons that it reads. A new name makes a new button, for `tap` and `set_button`.
    #[export]
    buttons: PackedStringArray,
    /// What it remembers, by name, each with the value that it begins with: up to 14 of `bool`, `int`, `float` and
    /// `Vector2`, or half as many of `Vector3`. Saved states go by their order.
    #[export]
    memory: VarDictionary,
    /// The moves during which it is asked to start too.
    #[export]
    #[var(hint = TYPE_STRING, hint_string = &move_list_hint())]
    interrupts: PackedStringArray,
    #[init(val = TraceurMotor::idle())]
    motor: Gd<TraceurMotor>,
    base: Base<Resource>,
}

#[godot_api]
impl TraceurScriptMove {
    /// Calls `motor.begin()` if the move should start now. A character at rest is not asked until its input or the level changes.
    #[func(virtual, gd_self)]
    fn try_start(_this: Gd<Self>, _motor: Gd<TraceurMotor>) {}

    /// Moves the character for one tick, in place of walking and falling, until it calls `motor.end()`.
    #[func(virtual, gd_self)]
    fn tick(_this: Gd<Self>, motor: Gd<TraceurMotor>) {
        motor.bind().end();
    }

    /// Called just before it is cut short: by the move of this name, or for this reason.
    #[func(virtual, gd_self)]
    fn interrupted(_this: Gd<Self>, _motor: Gd<TraceurMotor>, _why: StringName) {}

    #[func]
    fn set_move_name(&mut self, name: GString) {
        reserve(&name, self.id);
        self.move_name = name;
    }
}

impl TraceurScriptMove {
    pub(super) fn describe(&self) -> Result<ScriptMove, String> {
        let read = || -> Result<_, String> {
            if !self.base().has_method("_try_start") {
                return Err("its script has no `_try_start`, so it can never start".into());
            }
            let named = self.buttons.as_slice().iter().filter(|name| !name.is_empty());
            Ok(ScriptMove {
                id: claim(&self.move_name, self.id)?,
                script: self.base().instance_id(),
                buttons: named
                    .map(|name| Button::claim(&name.to_string()))
                    .collect::<Result<_, _>>()?,
                interrupts: moves_named(&self.interrupts)?,
                layout: Arc::new(Layout::of(&self.memory)?),
            })
        };
        read().map_err(|fault| format!("the move `{}`: {fault}", self.move_name))
    }
}

/// The script as a controller has it. Godot's characters tick on the main thread alone.
#[derive(Clone, PartialEq)]
pub struct ScriptMove {
    id: MoveId,
    script: InstanceId,
    buttons: Vec<Button>,
    interrupts: MoveSet,
    layout: Arc<Layout>,
}

impl ScriptMove {
    /// Gives whether the script is still there.
    fn call(
        &self,
        motor: &mut Motor<'_>,
        method: impl FnOnce(Gd<TraceurScriptMove>, Gd<TraceurMotor>),
    ) -> bool {
        let Ok(script) = Gd::<TraceurScriptMove>::try_from_instance_id(self.script) else {
            return false;
        };
        let handle = script.bind().motor.clone();
        handle.bind().lend(motor, self.id, &self.layout, || method(script, handle.clone()));
        true
    }
}

impl Move for ScriptMove {
    fn id(&self) -> MoveId {
        self.id
    }

    fn spec(&self) -> Spec {
        self.buttons
            .iter()
            .fold(Spec::named(self.id.name()), |spec, &button| spec.button(button, button.name()))
            .memory::<Words>()
    }

    fn can_interrupt(&self, active: MoveId) -> bool {
        self.interrupts.contains(active)
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        self.call(motor, TraceurScriptMove::try_start);
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        if !self.call(motor, TraceurScriptMove::tick) {
            motor.end();
        }
    }

    fn interrupted(&self, motor: &mut Motor<'_>, why: Interruption) {
        let why = match why {
            Interruption::By(other) => other.name().into(),
            Interruption::Because(reason) => StringName::from(reason.name()),
            _ => StringName::default(),
        };
        self.call(motor, |script, handle| TraceurScriptMove::interrupted(script, handle, why));
    }
}
