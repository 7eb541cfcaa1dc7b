//! The mesh files that a scene names.

use std::path::Path;

use super::field::Field;
use super::table::Table;
use crate::bundle::Store;
use crate::error::{Result, bail};
use crate::ranges::SCALE;
use crate::shelf::Shelf;
use crate::{LevelFile, LevelOptions, Up, file};

/// The level files of one scene, each read once however often it is placed.
pub(crate) struct Files<'a> {
    folder: &'a Path,
    /// The caller's options, for files that state none.
    defaults: LevelOptions,
    /// Those of them that no file has taken yet.
    unused: LevelOptions,
    shelf: Shelf<'a>,
}

impl<'a> Files<'a> {
    pub(crate) fn new(store: Store<'a>, folder: &'a Path, defaults: &LevelOptions) -> Self {
        Self { folder, defaults: *defaults, unused: *defaults, shelf: Shelf::of(store) }
    }

    pub(crate) fn open(&mut self, name: Field, table: Table) -> Result<LevelFile> {
        let path = self.shelf.store.resolve(self.folder, name.text()?);
        if file::extension(&path) == "toml" {
            return Err(name.must_be("a .glb, .gltf, .obj or .map file, not another scene"));
        }
        let axis = |field: Field| field.text()?.parse().map_err(|_| field.must_be("x, y or z"));
        let (scale, up) = (table.number("scale", SCALE)?, table.optional("up", axis)?);
        self.unused =
            LevelOptions { scale: scale.and(self.unused.scale), up: up.and(self.unused.up) };
        let options =
            LevelOptions { scale: scale.or(self.defaults.scale), up: up.or(self.defaults.up) };
        self.shelf.open(&path, &options).map_err(|cause| name.error(cause).naming(&path))
    }

    /// An option that changes nothing is a mistake, unless it says what holds anyway.
    pub(crate) fn check_options_were_used(&self) -> Result<()> {
        let LevelOptions { scale, up } = self.unused;
        if scale.is_some_and(|scale| scale != 1.0) || up.is_some_and(|up| up != Up::Y) {
            bail!(
                "a scene is in metres with +Y up; --scale and --up only apply to its mesh files \
                 that state no `scale` or `up`, and it has none"
            );
        }
        Ok(())
    }
}
