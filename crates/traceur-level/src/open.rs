//! The ways to get a scene.

use std::path::Path;

use glam::DVec3;
use traceur::Tuning;

use crate::bundle::Store;
use crate::error::Result;
use crate::scene::cost::Size;
use crate::shelf::Shelf;
use crate::{Bundle, Error, Geometry, LevelOptions, Scene, Solid, file, limits, read, text};

const COURSE: &str = include_str!("../course.toml");

impl Scene {
    /// Reads a `.toml` scene, or a `.glb`, `.gltf`, `.obj` or `.map` file as a scene of one solid and
    /// its [fixtures](Solid::fixtures).
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, &LevelOptions::default())
    }

    /// As [`Self::open`], with another scale or up axis. In a scene, they apply to the mesh files that
    /// do not state their own.
    pub fn open_with(path: impl AsRef<Path>, options: &LevelOptions) -> Result<Self> {
        Self::read(Store::Disk, path.as_ref(), options)
    }

    /// As [`Self::open_with`], for one of a bundle's files. Nothing is read from the disk.
    pub fn open_in(
        bundle: &Bundle,
        name: impl AsRef<Path>,
        options: &LevelOptions,
    ) -> Result<Self> {
        Self::read(Store::Memory(bundle), name.as_ref(), options)
    }

    fn read(store: Store<'_>, path: &Path, options: &LevelOptions) -> Result<Self> {
        if file::extension(path) == "toml" {
            let scene = store.read(path, limits::SCENE_BYTES).and_then(|bytes| {
                read::scene(&text::lines(&bytes), store, file::folder_of(path), options)
            });
            return scene.map_err(|error| error.in_file(path));
        }
        let level = Shelf::of(store).open(path, options)?;
        let (start, solid) = (level.model.start, Solid::new(Geometry::File(level), DVec3::ZERO));
        let (mut solids, mut size) = (Vec::from_iter(solid.fixtures()), Size::default());
        solids.insert(0, solid);
        solids.iter().try_for_each(|it| size.add(it)).map_err(|error| error.in_file(path))?;
        Ok(Self { start, solids, ..Self::default() })
    }

    /// Reads a scene from text. Its mesh files are looked for relative to `folder`.
    pub fn from_toml(text: &str, folder: impl AsRef<Path>) -> Result<Self> {
        read::scene(
            &text::lines(text.as_bytes()),
            Store::Disk,
            folder.as_ref(),
            &LevelOptions::default(),
        )
    }

    /// The built-in course.
    pub fn course() -> Self {
        Self::from_toml(COURSE, ".").expect("the built-in course is a valid scene")
    }

    /// Sets the dials that a tuning file names, and leaves the others. An error changes nothing.
    pub fn apply_tuning_file(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let text = file::read_text(path)?;
        // As a failed save leaves it. One with only comments is meant to change nothing.
        if text.trim().is_empty() {
            return Err(Error::new("is empty").in_file(path));
        }
        self.tuning = tuning_from_toml(&text, &self.tuning).map_err(|error| error.in_file(path))?;
        Ok(())
    }
}

/// Returns `base` with the dials that the text of a tuning file names set to its values.
pub fn tuning_from_toml(text: &str, base: &Tuning) -> Result<Tuning> {
    read::tuning_file(&text::lines(text.as_bytes()), base)
}
