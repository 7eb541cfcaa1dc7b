//! Where a level comes from, and whether its files have changed.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use traceur_lab::Error;
use traceur_lab::shell::Files;
use traceur_level::{Geometry, LevelOptions, Scene};

/// Tells one version of a file from another. A file that is gone has none.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let facts = fs::metadata(path).ok()?;
    Some((facts.modified().ok()?, facts.len()))
}

/// A level file or the built-in course, and perhaps a tuning file, to be read again when they change.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    level: Option<PathBuf>,
    options: LevelOptions,
    tuning: Option<PathBuf>,
    /// Each file as it was when last read, and when last looked at.
    watched: Vec<(PathBuf, Stamp, Stamp)>,
}

impl Source {
    /// With no level, it is the built-in course. Nothing is read yet.
    pub(crate) fn new(
        level: Option<PathBuf>,
        options: LevelOptions,
        tuning: Option<PathBuf>,
    ) -> Self {
        let watched = level.iter().chain(&tuning).map(|path| (path.clone(), None, None)).collect();
        Self { level, options, tuning, watched }
    }

    /// Reads the files as they are now. After an error it waits for the next change.
    pub(crate) fn read(&mut self, files: &mut Files) -> Result<Scene, Error> {
        for (path, read, seen) in &mut self.watched {
            *read = stamp(path);
            *seen = *read;
        }
        let scene = files.level(self.level.as_deref(), &self.options, self.tuning.as_deref());
        if let Err(Error::Level(cause)) = &scene {
            cause.named_file().into_iter().for_each(|path| self.watch(path));
        }
        let scene = scene?;
        for solid in &scene.solids {
            if let Geometry::File(file) = &solid.geometry {
                self.watch(&file.path);
            }
        }
        Ok(scene)
    }

    fn watch(&mut self, path: &Path) {
        if self.watched.iter().all(|(known, ..)| known != path) {
            self.watched.push((path.to_owned(), stamp(path), stamp(path)));
        }
    }

    /// Whether a file has changed since it was read, and none since the last call: an editor may be
    /// halfway through writing. Call it a few times a second.
    pub(crate) fn has_changed(&mut self) -> bool {
        let (mut changed, mut settled) = (false, true);
        for (path, read, seen) in &mut self.watched {
            let now = stamp(path);
            changed |= now != *read;
            settled &= now == std::mem::replace(seen, now);
        }
        changed && settled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_file_is_read_again_once_it_has_settled() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.toml");
        let block = "[[solid]]\nshape = 'box'\nsize = [30, 1, 30]\n";
        fs::write(&path, block).unwrap();
        let mut source = Source::new(Some(path.clone()), LevelOptions::default(), None);
        assert_eq!(source.read(&mut Files::default()).unwrap().solids.len(), 1);
        assert!(!source.has_changed() && !source.has_changed());

        fs::write(&path, "[[solid]]\nshape = 'bax'").unwrap();
        assert_eq!([source.has_changed(), source.has_changed()], [false, true]);
        assert!(source.read(&mut Files::default()).unwrap_err().to_string().contains("line 2"));
        assert!(!source.has_changed());

        fs::write(&path, block.repeat(2)).unwrap();
        assert_eq!([source.has_changed(), source.has_changed()], [false, true]);
        assert_eq!(source.read(&mut Files::default()).unwrap().solids.len(), 2);
    }

    #[test]
    fn a_mesh_file_that_was_missing_is_watched() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.toml");
        fs::write(&path, "[[solid]]\nshape = 'mesh'\nfile = 'late.obj'").unwrap();
        let mut source = Source::new(Some(path), LevelOptions::default(), None);
        assert!(source.read(&mut Files::default()).is_err());
        fs::write(folder.path().join("late.obj"), "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3").unwrap();
        assert_eq!([source.has_changed(), source.has_changed()], [false, true]);
        assert!(source.read(&mut Files::default()).is_ok());
    }
}
