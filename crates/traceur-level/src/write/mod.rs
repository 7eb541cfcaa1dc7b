//! Writes scenes that read back as the same bits.

mod character;
mod solid;
mod value;

use std::path::Path;

use traceur::{Gravity, Tuning};

use crate::error::Result;
use crate::scene::VERSION;
use crate::{Error, Scene, file};
use value::Table;

impl Scene {
    /// The scene as text, for a file in `folder`: its mesh files are named as seen from there.
    pub fn to_toml(&self, folder: impl AsRef<Path>) -> Result<String> {
        let folder = folder.as_ref();
        let folder = (folder.canonicalize().or_else(|_| std::path::absolute(folder)))
            .map_err(|cause| Error::new(cause).in_file(folder))?;
        let mut text = Table::new()
            .with("version", VERSION)
            .with("tick_rate", self.tick_rate)
            .maybe("tick_lengths", Some(&self.tick_lengths[..]).filter(|it| !it.is_empty()))
            .unless("start_tick", self.start_tick, 0_u64)
            .unless("gravity", self.gravity, Gravity::default())
            .maybe("start", self.start)
            .maybe("respawn_below", self.respawn_below)
            .lines();
        text += &changed_dials(&self.tuning)?.under("[tuning]");
        for change in &self.gravity_changes {
            let table = Table::new().with("at", change.at).with("gravity", change.gravity);
            text += &table.under("[[gravity_change]]");
        }
        for solid in &self.solids {
            text += &solid::table(solid, &folder)?.under("[[solid]]");
        }
        for water in &self.water {
            let table = Table::new().with("center", water.center).with("size", water.size);
            text += &table.under("[[water]]");
        }
        for rope in &self.ropes {
            let table = Table::new().with("anchor", rope.anchor).with("length", rope.length);
            text += &table.unless("capacity", u64::from(rope.capacity), 1_u64).under("[[rope]]");
        }
        for region in &self.unloaded {
            let table = Table::new().with("center", region.center).with("size", region.size);
            text += &table.maybe("until", region.until).under("[[unloaded]]");
        }
        for station in &self.stations {
            let table = Table::new().with("name", &station.name).with("position", station.position);
            text += &table.maybe("facing", station.facing).under("[[station]]");
        }
        for character in &self.characters {
            text += &character::table(character).under("[[character]]");
            text += &character::expectations(&character.expect).under("[character.expect]");
        }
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
    Ok(Table::new().with("version", VERSION).lines() + &changed_dials(tuning)?.lines())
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

fn changed_dials(tuning: &Tuning) -> Result<Table> {
    let tree = |tuning| toml::Table::try_from(tuning).map_err(Error::new);
    Ok(differences(Table::new(), "", &tree(*tuning)?, Some(&tree(Tuning::default())?)))
}

fn differences(
    table: Table,
    prefix: &str,
    group: &toml::Table,
    defaults: Option<&toml::Table>,
) -> Table {
    group.iter().fold(table, |table, (key, value)| {
        let default = defaults.and_then(|defaults| defaults.get(key));
        match value.as_table() {
            Some(inner) => differences(
                table,
                &format!("{prefix}{key}."),
                inner,
                default.and_then(|d| d.as_table()),
            ),
            None if default == Some(value) => table,
            None => table.with(&format!("{prefix}{key}"), value),
        }
    })
}
