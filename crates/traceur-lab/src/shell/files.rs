//! Reads a program's inputs, and starts outputs that never replace one.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf, is_separator};

use same_file::{Handle, is_same_file};
use traceur_level::file::destination;
use traceur_level::{Geometry, LevelOptions, Scene};
use traceur_net::udp::{Key, Token};

use super::output::Output;
use super::stored::Renewable;
use crate::Error;

/// More bytes than any key or token has. A device might never end.
const SECRET_BYTES: u64 = 4096;

const NAMED_TWICE: &str = "it is named for two outputs";

/// The files that one command reads and writes.
#[derive(Debug, Default)]
pub struct Files {
    inputs: BTreeSet<PathBuf>,
    outputs: BTreeSet<PathBuf>,
    /// The folders that were made, each after the one that it is in.
    folders: Vec<PathBuf>,
}

impl Files {
    /// Notes a file that must not be overwritten.
    pub fn protect<'a>(&mut self, input: &'a Path) -> &'a Path {
        self.inputs.extend(destination(input));
        input
    }

    /// The files that are protected, with their links followed.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.inputs.iter().map(PathBuf::as_path)
    }

    /// Whether the path leads to a file that is protected, or that is named for an output.
    pub fn is_taken(&self, path: &Path) -> bool {
        is_among(path, &self.inputs) || is_among(path, &self.outputs)
    }

    /// Reads a level, or takes the built-in course, with the dials of a tuning file.
    pub fn level(
        &mut self,
        level: Option<&Path>,
        options: &LevelOptions,
        tuning: Option<&Path>,
    ) -> Result<Scene, Error> {
        let mut scene = match level {
            Some(path) => Scene::open_with(self.protect(path), options)?,
            None if *options == LevelOptions::default() => Scene::course(),
            None => return Err(Error::invalid("--scale and --up need a level file to apply to")),
        };
        if let Some(path) = tuning {
            scene.apply_tuning_file(self.protect(path))?;
        }
        let mut seen = BTreeSet::new();
        for solid in &scene.solids {
            if let Geometry::File(file) = &solid.geometry
                && seen.insert(&file.path)
            {
                file.buffers.iter().chain([&file.path]).for_each(|path| _ = self.protect(path));
            }
        }
        Ok(scene)
    }

    /// Reads a server's key.
    pub fn key(&mut self, path: &Path) -> Result<Key, Error> {
        read_secret(self.protect(path), Key::from_bytes)
    }

    /// Reads a client's token.
    pub fn token(&mut self, path: &Path) -> Result<Token, Error> {
        read_secret(self.protect(path), Token::from_bytes)
    }

    /// Makes a folder for outputs. It is removed again if it gets none.
    pub fn make_folder(&mut self, path: &Path) -> Result<(), Error> {
        let missing: Vec<&Path> = path.ancestors().take_while(|folder| !folder.exists()).collect();
        self.folders.extend(missing.into_iter().rev().map(Path::to_owned));
        let made = if path.is_file() {
            Err(io::Error::other("it is a file, not a folder"))
        } else if path.ancestors().any(|folder| is_among(folder, &self.outputs)) {
            Err(io::Error::other(NAMED_TWICE))
        } else {
            fs::create_dir_all(path)
        };
        made.map_err(|cause| Error::Write { path: path.to_owned(), cause })
    }

    /// Starts a trace, picture, page or report, which replaces nothing that Traceur reads or stores.
    /// Nothing is at `path` until [`Output::finish`].
    pub fn create(&mut self, path: &Path) -> Result<Output, Error> {
        self.open(path, None).map_err(|cause| Error::Write { path: path.to_owned(), cause })
    }

    /// As [`Self::create`], for an output that replaces only an earlier one of its kind.
    pub fn renew(&mut self, path: &Path, kind: Renewable) -> Result<Output, Error> {
        self.open(path, Some(kind)).map_err(|cause| Error::Write { path: path.to_owned(), cause })
    }

    fn open(&mut self, path: &Path, own: Option<Renewable>) -> io::Result<Output> {
        let refuse = |why: &str| Err(io::Error::other(why));
        let name = path.to_string_lossy();
        if name == "-" {
            return refuse("standard output is /dev/stdout, and a file of that name is ./-");
        } else if name.ends_with(is_separator) || path.is_dir() {
            return refuse("it is a folder");
        } else if is_among(path, &self.inputs) {
            return refuse("it is one of the input files");
        } else if is_among(path, &self.outputs) {
            return refuse(NAMED_TWICE);
        }
        self.outputs.extend(destination(path));
        // These may lead to the file that the shell has opened, which must not be replaced.
        match name.as_ref() {
            "/dev/stdout" | "/dev/fd/1" => Ok(Output::stream(path, io::stdout())),
            "/dev/stderr" | "/dev/fd/2" => Ok(Output::stream(path, io::stderr())),
            _ if path.exists() && !path.is_file() => {
                Ok(Output::stream(path, File::options().write(true).open(path)?))
            }
            _ if is_printed_to(path) => refuse("standard output or standard error goes there"),
            _ if fs::metadata(path).is_ok_and(|old| old.permissions().readonly()) => {
                refuse("it is read-only")
            }
            _ => Output::file(path, destination(path)?, own),
        }
    }
}

impl Drop for Files {
    fn drop(&mut self) {
        // A folder that holds anything refuses.
        self.folders.iter().rev().for_each(|folder| _ = fs::remove_dir(folder));
    }
}

fn read_secret<T>(
    path: &Path,
    parse: fn(&[u8]) -> Result<T, traceur_net::Error>,
) -> Result<T, Error> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(SECRET_BYTES).read_to_end(&mut bytes));
    read.map_err(|cause| Error::read(path, format!("cannot be read: {cause}")))?;
    parse(&bytes).map_err(|cause| Error::read(path, cause))
}

/// Whether a path leads, by any spelling or link, to one of some [`destination`]s.
fn is_among(path: &Path, others: &BTreeSet<PathBuf>) -> bool {
    // Opening a pipe to compare it would wait for its other end.
    let is_twin = |other: &PathBuf| other.is_file() && is_same_file(path, other).unwrap_or(false);
    destination(path).is_ok_and(|target| others.contains(&target))
        || path.is_file() && others.iter().any(is_twin)
}

fn is_printed_to(path: &Path) -> bool {
    let streams = [Handle::stdout(), Handle::stderr()];
    Handle::from_path(path).is_ok_and(|file| streams.iter().flatten().any(|stream| *stream == file))
}
