//! The tuning resource.

mod properties;

use std::cell::Cell;
use std::fmt::Display;
use std::rc::Rc;

use godot::classes::IResource;
use godot::global::Error as Status;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use traceur::Tuning;

use self::properties::{SETTINGS, Setting};
pub use self::properties::{register_dials, register_help};
use crate::convert::accept_of;

// Its properties and its page of help are made from Traceur's own list of dials.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct TraceurTuning {
    pub dials: Tuning,
    /// Counts the changes, so that characters need not compare every dial on every tick.
    pub edits: Rc<Cell<u64>>,
    /// The tuning files that have given it moves or meters, which no property holds.
    files: PackedStringArray,
    base: Base<Resource>,
}

// A script takes a property's type from its getter, so each type has a pair.
#[godot_api]
impl TraceurTuning {
    #[func(rename = _traceur_get_number)]
    fn number(&self, index: i64) -> f64 {
        setting(index).map_or(f64::NAN, |setting| setting.read(&self.dials))
    }

    #[func(rename = _traceur_set_number)]
    fn set_number(&mut self, index: i64, value: f64) {
        if let Some(setting) = setting(index) {
            self.change(setting.written(self.dials, value));
        }
    }

    #[func(rename = _traceur_get_whole)]
    fn whole(&self, index: i64) -> i64 {
        self.number(index) as i64
    }

    #[func(rename = _traceur_set_whole)]
    fn set_whole(&mut self, index: i64, value: i64) {
        self.set_number(index, value as f64);
    }

    #[func(rename = _traceur_get_switch)]
    fn switch(&self, index: i64) -> bool {
        self.number(index) != 0.0
    }

    #[func(rename = _traceur_set_switch)]
    fn set_switch(&mut self, index: i64, value: bool) {
        self.set_number(index, value.into());
    }

    #[func]
    fn apply_toml(&mut self, text: GString) -> Status {
        let had = (self.dials.data_moves(), self.dials.meters());
        let status = self.change(traceur_level::tuning_from_toml(&text.to_string(), &self.dials));
        if had != (self.dials.data_moves(), self.dials.meters()) {
            self.files.push(&text);
        }
        status
    }

    fn change(&mut self, dials: Result<Tuning, impl Display>) -> Status {
        let Some(dials) = accept_of(&self.base(), dials) else { return Status::ERR_INVALID_DATA };
        self.dials = dials;
        self.edits.update(|edits| edits + 1);
        self.base_mut().emit_changed();
        Status::OK
    }

    /// These dials, with the moves and the meters of some tuning files.
    fn with_moves_of(&self, files: &PackedStringArray) -> Result<Tuning, String> {
        let mut all = Tuning::default();
        for text in files.as_slice() {
            all = traceur_level::tuning_from_toml(&text.to_string(), &all)
                .map_err(|error| error.to_string())?;
        }
        let mut dials = self.dials;
        let meters = all.meters().into_iter().try_for_each(|meter| dials.add_meter(meter));
        let moves = all.data_moves().iter().try_for_each(|data| dials.add_move(data).map(drop));
        meters.and(moves).map(|()| dials).map_err(|error| error.to_string())
    }
}

/// What `files` is stored as.
const FILES: &str = "toml_with_moves";

#[godot_api]
impl IResource for TraceurTuning {
    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        let stored = PropertyInfo {
            usage: PropertyUsageFlags::STORAGE,
            ..PropertyInfo::new_var::<PackedStringArray>(FILES)
        };
        if self.files.is_empty() { Vec::new() } else { vec![stored] }
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        (property == FILES).then(|| self.files.to_variant())
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        let Some(files) = (property == FILES).then(|| value.try_to().ok()).flatten() else {
            return false;
        };
        self.change(self.with_moves_of(&files));
        self.files = files;
        true
    }
}

fn setting(index: i64) -> Option<&'static Setting> {
    SETTINGS.get(usize::try_from(index).ok()?)
}
