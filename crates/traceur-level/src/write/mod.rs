//! Writes scenes that read back as the same bits. The tables go to `toml` straight from serde, since
//! `toml::Value` and `toml_edit` cannot hold a tag above `i64::MAX`.

#![expect(non_camel_case_types, reason = "in `table!`, a key names the type of its value too")]

mod act;
mod character;
mod solid;
mod table;
mod tuning;

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use traceur::{Gravity, Tuning};

use crate::error::Result;
use crate::read::cast::bodies_by_name;
use crate::scene::VERSION;
use crate::{Error, Overlay, Scene, file};
use table::{document, list, table, unless};

impl Scene {
    /// The scene as text, for a file in `folder`: its mesh files are named as seen from there. Those
    /// of a [`Bundle`](crate::Bundle) keep the names that they have in that.
    pub fn to_toml(&self, folder: impl AsRef<Path>) -> Result<String> {
        let folder = folder.as_ref();
        let solids = list(&self.solids, |it| solid::solid(it, folder));
        let dials = Overlay::of(&self.tuning);
        let mut text = document(table! {
            version: VERSION,
            tick_rate: self.tick_rate,
            tick_lengths: list(&self.tick_lengths, |length| length),
            start_tick: unless(self.start_tick, 0),
            things: self.things.as_ref().map(|bytes| STANDARD.encode(bytes)),
            gravity: unless(self.gravity, Gravity::default()).map(gravity),
            start: self.start,
            respawn_below: self.respawn_below,
            check_flow: unless(self.check_flow, false),
            tuning: tuning::overlay(&dials)?,
            gravity_change: list(&self.gravity_changes, |it| {
                table! { at: it.at, gravity: gravity(it.gravity) }
            }),
            solid: solids.map(Result::<Vec<_>>::from_iter).transpose()?,
            water: list(&self.water, |it| table! { center: it.center, size: it.size }),
            rope: list(&self.ropes, |it| {
                table! { anchor: it.anchor, length: it.length, capacity: unless(it.capacity, 1) }
            }),
            unloaded: list(&self.unloaded, |it| {
                table! { center: it.center, size: it.size, until: it.until }
            }),
            station: list(&self.stations, |it| {
                table! { name: &it.name, position: it.position, facing: it.facing }
            }),
        })?;
        let acts =
            self.characters.iter().flat_map(|it| &it.script).any(|step| !step.acts.is_empty());
        let bodies = bodies_by_name(if acts { &self.solids } else { &[] });
        self.characters.iter().try_for_each(|it| character::append(&mut text, it, &bodies))?;
        Ok(text)
    }

    /// Writes the scene to a file, whole or not at all. Its folder must exist.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        save(path, &self.to_toml(file::folder_of(path))?)
    }
}

/// The text of a tuning file that names the dials which differ from the defaults.
pub fn tuning_to_toml(tuning: &Tuning) -> Result<String> {
    tuning.validate().map_err(Error::new)?;
    let dials = Overlay::of(tuning);
    document(table! { version: VERSION, #[serde(flatten)] dials: tuning::overlay(&dials)? })
}

/// Writes [`tuning_to_toml`] to a file, whole or not at all.
pub fn save_tuning(path: impl AsRef<Path>, tuning: &Tuning) -> Result<()> {
    let path = path.as_ref();
    save(path, &tuning_to_toml(tuning).map_err(|error| error.in_file(path))?)
}

fn save(path: &Path, text: &str) -> Result<()> {
    file::write_whole(path, text.as_bytes())
        .map_err(|cause| Error::new(format!("cannot be written: {cause}")).in_file(path))
}

fn gravity(gravity: Gravity) -> toml::Value {
    match gravity {
        Gravity::Uniform(acceleration) => acceleration.to_array().to_vec().into(),
        Gravity::Toward { point, strength } => {
            let toward = point.to_array().to_vec();
            toml::toml! { toward = toward strength = strength }.into()
        }
        // A kind that scenes cannot express is refused, by name, when the file is read.
        other => format!("{other:?}").into(),
    }
}
