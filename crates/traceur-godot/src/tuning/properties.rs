//! Makes a typed, ranged and documented Godot property of each of Traceur's dials.

use std::sync::LazyLock;

use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo};
use godot::sys;
use traceur::tuning::{Dial, DialKind};
use traceur::{Error, MoveId, Tuning};

const CLASS: &str = "TraceurTuning";

/// These come from the character's `collision_mask` and `collision_layer`, as on any Godot body.
const TAKEN_FROM_THE_NODE: [&str; 2] = ["body.collides_with", "crowd.layers"];

/// The finest change that the inspector makes to a number.
const STEP: f64 = 0.001;

/// One property: the switch of a move, or a dial with its default.
pub enum Setting {
    Move(MoveId),
    Dial(Dial),
}

pub static SETTINGS: LazyLock<Vec<Setting>> = LazyLock::new(|| {
    let dials = Tuning::default().dials().into_iter();
    let dials = dials.filter(|dial| !TAKEN_FROM_THE_NODE.contains(&dial.name));
    MoveId::built_in().map(Setting::Move).chain(dials.map(Setting::Dial)).collect()
});

impl Setting {
    pub fn read(&self, tuning: &Tuning) -> f64 {
        match self {
            Self::Move(id) => tuning.is_on(*id).into(),
            Self::Dial(dial) => tuning.dial(dial.name).map_or(f64::NAN, |dial| dial.value),
        }
    }

    pub fn written(&self, mut tuning: Tuning, value: f64) -> Result<Tuning, Error> {
        match self {
            Self::Move(id) if value == 0.0 => tuning.moves = tuning.moves.without(*id),
            Self::Move(id) => {
                (tuning.moves, tuning.off) = (tuning.moves.with(*id), tuning.off.without(*id))
            }
            Self::Dial(dial) => tuning.set(dial.name, value)?,
        }
        Ok(tuning)
    }

    fn group(&self) -> &'static str {
        match self {
            Self::Move(_) => "moves",
            Self::Dial(dial) => dial.name.split('.').next().unwrap_or_default(),
        }
    }

    fn name(&self) -> String {
        match self {
            Self::Move(id) => format!("moves_{id}"),
            Self::Dial(dial) => dial.name.replace('.', "_"),
        }
    }

    /// Its type as a script spells it, and the name that its getter and setter end in.
    fn kind(&self) -> (&'static str, &'static str) {
        match self {
            Self::Move(_) | Self::Dial(Dial { kind: DialKind::Switch, .. }) => ("bool", "switch"),
            Self::Dial(Dial {
                kind: DialKind::Count | DialKind::Mask | DialKind::Choice, ..
            }) => ("int", "whole"),
            Self::Dial(_) => ("float", "number"),
        }
    }

    fn property(&self) -> PropertyInfo {
        let name = self.name();
        let Self::Dial(Dial { kind, min, max, unit, choices, .. }) = self else {
            return PropertyInfo::new_export::<bool>(&name);
        };
        let hinted = |property: PropertyInfo, hint, text: String| {
            property.with_hint_info(PropertyHintInfo { hint, hint_string: GString::from(&text) })
        };
        let (whole, range) = (PropertyInfo::new_export::<i64>(&name), PropertyHint::RANGE);
        let suffix = if unit.is_empty() { String::new() } else { format!(",suffix:{unit}") };
        match kind {
            DialKind::Switch => PropertyInfo::new_export::<bool>(&name),
            DialKind::Mask => hinted(whole, PropertyHint::LAYERS_3D_PHYSICS, String::new()),
            DialKind::Choice => hinted(whole, PropertyHint::ENUM, choices.join(",")),
            DialKind::Count => hinted(whole, range, format!("{min},{max},1")),
            _ => {
                let text = format!("{min},{max},{STEP}{suffix}");
                hinted(PropertyInfo::new_export::<f64>(&name), range, text)
            }
        }
    }

    fn help(&self) -> String {
        let text = match self {
            Self::Move(id) => format!("Whether the `{id}` move is on."),
            Self::Dial(Dial { kind: DialKind::Switch | DialKind::Mask, doc, .. }) => (*doc).into(),
            Self::Dial(Dial { kind: DialKind::Choice, doc, choices, .. }) => {
                format!("{doc} From 0: {}.", choices.join(", "))
            }
            Self::Dial(Dial { doc, min, max, unit, .. }) => {
                format!("{doc} From {min} to {}.", format!("{max} {unit}").trim_end())
            }
        };
        let text = GString::from(&text).xml_escape().to_string();
        let spans = text.split('`').zip([false, true].into_iter().cycle());
        let text: String = spans
            .map(|(span, code)| if code { format!("[code]{span}[/code]") } else { span.into() })
            .collect();
        let (name, (kind, _), value) = (self.name(), self.kind(), self.read(&Tuning::default()));
        let default = if kind == "bool" { (value != 0.0).to_string() } else { value.to_string() };
        format!(r#"<member name="{name}" type="{kind}" default="{default}">{text}</member>"#)
    }
}

/// Gives the class its properties. They are the class's, not each object's, so that scripts are
/// type-checked against them; the bindings have a safe call only for those known when compiling.
#[allow(unsafe_code, reason = "FFI")]
pub fn register_dials() {
    let (class, mut group) = (StringName::from(CLASS), "");
    for (setting, index) in SETTINGS.iter().zip(0..) {
        if std::mem::replace(&mut group, setting.group()) != group {
            let (title, prefix) =
                (GString::from(group).capitalize(), GString::from(&format!("{group}_")));
            // SAFETY: the class is registered, and the strings outlive the call, which copies them.
            unsafe {
                sys::interface_fn!(classdb_register_extension_class_property_group)(
                    sys::get_library(),
                    class.string_sys(),
                    title.string_sys(),
                    prefix.string_sys(),
                );
            }
        }
        let property = setting.property();
        let [setter, getter] = ["set", "get"]
            .map(|verb| StringName::from(&format!("_traceur_{verb}_{}", setting.kind().1)));
        // SAFETY: as above; `property` owns the strings that its raw form points to.
        unsafe {
            sys::interface_fn!(classdb_register_extension_class_property_indexed)(
                sys::get_library(),
                class.string_sys(),
                &property.property_sys(),
                setter.string_sys(),
                getter.string_sys(),
                index,
            );
        }
    }
}

/// Gives the editor the class's page of help, from which the inspector takes its tooltips.
#[allow(unsafe_code, reason = "FFI")]
pub fn register_help() {
    let members: String = SETTINGS.iter().map(Setting::help).collect();
    let page =
        include_str!("help.xml").replace("<members/>", &format!("<members>{members}</members>"));
    // SAFETY: the editor is starting, and it copies the UTF-8 that it is given.
    unsafe {
        sys::interface_fn!(editor_help_load_xml_from_utf8_chars_and_len)(
            page.as_ptr().cast(),
            page.len() as i64,
        );
    }
}
