//! The tuning resource.

mod properties;

use std::fmt::Display;

use godot::global::Error as Status;
use godot::prelude::*;
use traceur::Tuning;

use self::properties::{SETTINGS, Setting};
pub use self::properties::{register_dials, register_help};

// Its properties and its page of help are made from Traceur's own list of dials.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct TraceurTuning {
    pub dials: Tuning,
    /// Counts the changes, so that characters need not compare every dial on every tick.
    pub edits: u64,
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
        self.change(traceur_level::tuning_from_toml(&text.to_string(), &self.dials))
    }

    fn change(&mut self, dials: Result<Tuning, impl Display>) -> Status {
        match dials {
            Ok(dials) => {
                self.dials = dials;
                self.edits += 1;
                self.base_mut().emit_changed();
                Status::OK
            }
            Err(fault) => {
                let path = self.base().get_path();
                let name = if path.is_empty() { self.base().get_class() } else { path };
                godot_error!("{name}: {fault}");
                Status::ERR_INVALID_DATA
            }
        }
    }
}

fn setting(index: i64) -> Option<&'static Setting> {
    SETTINGS.get(usize::try_from(index).ok()?)
}
