//! Reads each level file once, however often and at whatever scales a scene places it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Frame, Model, Source};
use crate::error::Result;
use crate::{LevelFile, LevelOptions, Up, file};

#[derive(Default)]
pub(crate) struct Shelf {
    /// By file and up axis, on which a map's start depends.
    books: HashMap<(PathBuf, Up), Book>,
}

struct Book {
    source: Source,
    /// By the bits of the scale. A shape has no scale of its own, so each is a copy.
    models: HashMap<u64, Arc<Model>>,
}

impl Shelf {
    pub(crate) fn open(&mut self, path: &Path, options: &LevelOptions) -> Result<LevelFile> {
        self.find(path, options).map_err(|error| error.in_file(path))
    }

    fn find(&mut self, path: &Path, options: &LevelOptions) -> Result<LevelFile> {
        let (name, frame) = (file::full_name(path), Frame::of(path, options)?);
        let Book { source, models } = match self.books.entry((name.clone(), frame.up)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                new.insert(Book { source: Source::read(path, frame)?, models: HashMap::new() })
            }
        };
        let model = match models.entry(frame.scale.to_bits()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Arc::new(source.model.clone().in_metres(frame)?)),
        };
        let (model, buffers) = (model.clone(), source.buffers.clone());
        Ok(LevelFile { path: name, buffers, options: *options, model })
    }
}
