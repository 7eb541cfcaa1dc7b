//! Reads each level file once, however often and at whatever scales a scene places it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::bundle::Store;
use crate::error::Result;

use crate::model::{Frame, LevelOptions, Model, Source, Up};

/// A level file that a scene uses as a solid.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelFile {
    /// Where the file is.
    pub path: PathBuf,
    /// The other files that it names: a glTF model's buffers.
    pub buffers: Arc<[PathBuf]>,
    /// How it was read.
    pub options: LevelOptions,
    /// What it holds.
    pub model: Arc<Model>,
}

impl LevelFile {
    /// Reads a `.glb`, `.gltf`, `.obj` or `.map` file, with a scale and an up axis.
    pub fn open_with(path: impl AsRef<Path>, options: &LevelOptions) -> Result<Self> {
        Shelf::default().open(path.as_ref(), options)
    }
}

#[derive(Default)]
pub(crate) struct Shelf<'a> {
    pub store: Store<'a>,
    /// By file and up axis, on which a map's start depends.
    sources: HashMap<(PathBuf, Up), Source>,
    /// By the bits of the scale too. A shape has no scale of its own, so each is a copy.
    models: HashMap<(PathBuf, Up, u64), Arc<Model>>,
}

impl<'a> Shelf<'a> {
    pub(crate) fn of(store: Store<'a>) -> Self {
        Self { store, ..Self::default() }
    }

    pub(crate) fn open(&mut self, path: &Path, options: &LevelOptions) -> Result<LevelFile> {
        self.find(path, options).map_err(|error| error.in_file(path))
    }

    fn find(&mut self, path: &Path, options: &LevelOptions) -> Result<LevelFile> {
        let (name, frame) = (self.store.full_name(path), Frame::of(path, options)?);
        let read = || Source::read(self.store, path, frame);
        let source = kept(&mut self.sources, (name.clone(), frame.up), read)?;
        let convert = || source.model.clone().in_metres(frame).map(Arc::new);
        let key = (name.clone(), frame.up, frame.scale.to_bits());
        let model = kept(&mut self.models, key, convert)?.clone();
        Ok(LevelFile { path: name, buffers: source.buffers.clone(), options: *options, model })
    }
}

/// The value under a key, which is made the first time that it is asked for.
pub(crate) fn kept<K: Eq + Hash, V, E>(
    map: &mut HashMap<K, V>,
    key: K,
    make: impl FnOnce() -> Result<V, E>,
) -> Result<&V, E> {
    Ok(match map.entry(key) {
        Entry::Occupied(known) => known.into_mut(),
        Entry::Vacant(new) => new.insert(make()?),
    })
}
