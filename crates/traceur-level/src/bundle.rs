//! Files that are in memory, and the choice between those and the disk's.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use crate::error::{Result, bail};
use crate::file;

/// A level's files, held in memory: for a browser, or a game whose assets are in an archive.
///
/// A file that another names is found by its path, or else by its name alone in any letter case, since
/// files that are dropped on a page have lost their folders.
#[derive(Clone, Debug, Default)]
pub struct Bundle(BTreeMap<PathBuf, Vec<u8>>);

impl Bundle {
    /// One with no file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, in place of any of that name. The name may have folders.
    pub fn insert(&mut self, name: impl AsRef<str>, bytes: impl Into<Vec<u8>>) {
        self.0.insert(plain(Path::new(&name.as_ref().replace('\\', "/"))), bytes.into());
    }

    fn find(&self, path: &Path) -> Result<(&PathBuf, &Vec<u8>)> {
        if let Some(found) = self.0.get_key_value(&plain(path)) {
            return Ok(found);
        }
        let name_of = |path: &Path| Some(path.file_name()?.to_string_lossy().to_lowercase());
        let mut alike = self.0.iter().filter(|(it, _)| name_of(it) == name_of(path));
        match (alike.next(), alike.next()) {
            (Some(only), None) => Ok(only),
            (Some((one, _)), Some((other, _))) => {
                bail!("could be `{}` or `{}`", one.display(), other.display())
            }
            _ => bail!("is not among the files that were given"),
        }
    }
}

/// A path with no root, `.` or `..`.
fn plain(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut plain, part| {
        match part {
            Component::Normal(name) => plain.push(name),
            Component::ParentDir => _ = plain.pop(),
            _ => {}
        }
        plain
    })
}

/// Where a level's files are read from.
#[derive(Clone, Copy, Default)]
pub(crate) enum Store<'a> {
    #[default]
    Disk,
    Memory(&'a Bundle),
}

impl<'a> Store<'a> {
    /// The bytes of a file that has at most `limit`.
    pub(crate) fn read(self, path: &Path, limit: u64) -> Result<Cow<'a, [u8]>> {
        let Self::Memory(bundle) = self else { return file::read(path, limit).map(Cow::Owned) };
        let (_, bytes) = bundle.find(path)?;
        file::check_size(bytes.len() as u64, limit)?;
        file::check_content(bytes).map(|()| Cow::Borrowed(bytes.as_slice()))
    }

    /// How many bytes a file has, if there is one.
    pub(crate) fn size(self, path: &Path) -> Option<u64> {
        match self {
            Self::Disk => path.metadata().ok().map(|file| file.len()),
            Self::Memory(bundle) => bundle.find(path).ok().map(|(_, bytes)| bytes.len() as u64),
        }
    }

    /// Finds a file that another one names, perhaps with Windows separators.
    pub(crate) fn resolve(self, folder: &Path, name: &str) -> PathBuf {
        let as_written = folder.join(name);
        if self.size(&as_written).is_some() {
            return as_written;
        }
        folder.join(name.replace('\\', "/"))
    }

    /// The one name of a file. Only one on the disk has a root.
    pub(crate) fn full_name(self, path: &Path) -> PathBuf {
        match self {
            Self::Disk => file::full_name(path),
            Self::Memory(bundle) => bundle.find(path).map_or(path, |(name, _)| name).to_owned(),
        }
    }
}
