//! Reads a program's inputs, and starts outputs that never replace one.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf, is_separator};

use traceur_level::{Geometry, LevelOptions, Scene};
use traceur_net::udp::{Key, Token};

use super::output::{Output, folder_of};
use crate::Error;

/// A trace or picture has none of these endings. A glTF file's buffers are inputs too.
const LEVEL_ENDINGS: [&str; 6] = ["bin", "glb", "gltf", "map", "obj", "toml"];

/// More bytes than any key or token has. A device might never end.
const SECRET_BYTES: u64 = 4096;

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
        self.inputs.extend(resolve(input));
        input
    }

    /// Whether the path leads to a protected file.
    pub fn is_input(&self, path: &Path) -> bool {
        resolve(path).is_ok_and(|path| self.inputs.contains(&path))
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
        for solid in &scene.solids {
            if let Geometry::File(file) = &solid.geometry {
                self.protect(&file.path);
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
        let made = match path.is_file() {
            true => Err(io::Error::other("it is a file, not a folder")),
            false => fs::create_dir_all(path),
        };
        made.map_err(|cause| Error::Write { path: path.to_owned(), cause })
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
        // These may lead to the file that the shell has opened, which must not be replaced.
        match path.to_string_lossy().as_ref() {
            "/dev/stdout" | "/dev/fd/1" => return Ok(Output::stream(path, io::stdout())),
            "/dev/stderr" | "/dev/fd/2" => return Ok(Output::stream(path, io::stderr())),
            "-" => return refuse("standard output is /dev/stdout, and a file of that name is ./-"),
            name if name.ends_with(is_separator) || path.is_dir() => {
                return refuse("it is a folder");
            }
            _ => {}
        }
        if path.exists() && !path.is_file() {
            return Ok(Output::stream(path, File::options().write(true).open(path)?));
        }
        let target = resolve(path)?;
        let ending = target.extension().unwrap_or_default().to_ascii_lowercase();
        if self.inputs.contains(&target) {
            refuse("it is one of the input files")
        } else if spares_levels && target.exists() && LEVEL_ENDINGS.iter().any(|it| ending == *it) {
            refuse("it would replace a level or scene file")
        } else if fs::metadata(&target).is_ok_and(|old| old.permissions().readonly()) {
            refuse("it is read-only")
        } else if !self.outputs.insert(target.clone()) {
            refuse("it is named for two outputs")
        } else {
            Output::file(path, target)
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

/// The one name of a file that need not exist yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|missing| {
        let name = path.file_name().ok_or(missing)?;
        Ok(fs::canonicalize(folder_of(path))?.join(name))
    })
}
