//! Output files that are written whole or not at all, and never over an input.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;
use traceur_level::{Geometry, Scene};

use crate::Error;

/// The files that one command reads and writes.
#[derive(Debug, Default)]
pub struct Files {
    inputs: Vec<PathBuf>,
    outputs: Vec<PathBuf>,
}

impl Files {
    /// Notes a file that must not be overwritten.
    pub fn protect(&mut self, input: &Path) {
        self.inputs.extend(resolve(input));
    }

    /// Notes the level files that a scene uses.
    pub fn protect_scene(&mut self, scene: &Scene) {
        for solid in &scene.solids {
            let Geometry::File(file) = &solid.geometry else { continue };
            self.protect(&file.path);
        }
    }

    /// Whether the path leads to a protected file.
    pub fn is_input(&self, path: &Path) -> bool {
        resolve(path).is_ok_and(|path| self.inputs.contains(&path))
    }

    /// Starts an output file. Nothing is at `path` until [`Output::finish`].
    pub fn create(&mut self, path: &Path) -> Result<Output, Error> {
        self.open(path, true).map_err(|cause| Error::Write { path: path.to_owned(), cause })
    }

    /// As [`Self::create`], for a scene or model that may replace one which is not an input.
    pub fn replace(&mut self, path: &Path) -> Result<Output, Error> {
        self.open(path, false).map_err(|cause| Error::Write { path: path.to_owned(), cause })
    }

    fn open(&mut self, path: &Path, spares_levels: bool) -> io::Result<Output> {
        let refuse = |why: &str| Err(io::Error::other(why));
        if path.is_dir() {
            return refuse("it is a folder");
        }
        // A pipe or a device must be written to, not replaced.
        if path.exists() && !path.is_file() {
            let writer = BufWriter::new(File::options().write(true).open(path)?);
            return Ok(Output { writer, draft: None, path: path.to_owned() });
        }
        let target = resolve(path)?;
        // A glTF file's buffers are inputs too, and nothing that is written here has these endings.
        let ending = target.extension().unwrap_or_default().to_ascii_lowercase();
        let is_level =
            ["bin", "glb", "gltf", "map", "obj", "toml"].iter().any(|level| ending == *level);
        if self.inputs.contains(&target) {
            return refuse("it is one of the input files");
        } else if spares_levels && is_level && target.exists() {
            return refuse("it would replace a level or scene file");
        } else if self.outputs.contains(&target) {
            return refuse("it is named for two outputs");
        }
        let folder = target.parent().unwrap_or(Path::new("."));
        // Opened here, so that it gets the permissions of any new file.
        let draft = tempfile::Builder::new()
            .prefix(".traceur-")
            .make_in(folder, |path| File::create_new(path))?;
        let (file, draft) = draft.into_parts();
        self.outputs.push(target.clone());
        Ok(Output { writer: BufWriter::new(file), draft: Some(draft), path: target })
    }
}

/// The one name of a file that need not exist yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|missing| {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let name = path.file_name().ok_or(missing)?;
        Ok(fs::canonicalize(folder.unwrap_or(Path::new(".")))?.join(name))
    })
}

/// A file being written. Dropped unfinished, it leaves nothing behind.
#[derive(Debug)]
pub struct Output {
    writer: BufWriter<File>,
    draft: Option<TempPath>,
    path: PathBuf,
}

impl Output {
    /// Writes the last bytes and puts the file in place.
    pub fn finish(mut self, last: &[u8]) -> Result<(), Error> {
        let written = self.write_all(last).and_then(|()| self.flush());
        drop(self.writer);
        let place = |draft: TempPath| Ok(draft.persist(&self.path)?);
        (written.and_then(|()| self.draft.map_or(Ok(()), place)))
            .map_err(|cause| Error::Write { path: self.path.clone(), cause })
    }
}

/// A reader that has seen enough and closed its pipe is no failure.
fn unless_closed<T>(result: io::Result<T>, done: T) -> io::Result<T> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(done),
        result => result,
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.writer.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.writer.flush(), ())
    }
}
