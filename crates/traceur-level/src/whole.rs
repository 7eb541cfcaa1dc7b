//! Writes a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::file::folder_of;

/// The most links in a row that are followed, as on Linux. More are taken for a loop.
const LINKS: usize = 40;

/// Leaves the old file or the new one, even after a crash. A link and the permissions stay.
pub fn write_whole(path: &Path, mut content: impl Read) -> io::Result<()> {
    let target = destination(path)?;
    let old = fs::metadata(&target).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    // Opened here, so that it gets the permissions of any new file.
    let mut draft = tempfile::Builder::new()
        .prefix(".traceur-")
        .make_in(folder_of(&target), |path| File::create_new(path))?;
    if let Some(old) = old {
        // Some file systems have no permissions.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    io::copy(&mut content, draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(target).map(drop)?)
}

/// The one name of the file that a path leads to, which need not exist yet.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..LINKS {
        let missing = match fs::canonicalize(&path) {
            Ok(existing) => return Ok(existing),
            Err(missing) => missing,
        };
        let folder = fs::canonicalize(folder_of(&path))?;
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.join(path.file_name().ok_or(missing)?)),
        }
    }
    Err(io::Error::other("its links form a loop"))
}
