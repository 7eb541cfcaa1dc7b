//! Reads and writes files as scenes are, for a game or tool that keeps its own beside them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::error::{Result, bail};
use crate::{Error, limits, text};

/// The most links in a row that are followed, as on Linux. More are taken for a loop.
const LINKS: usize = 40;

/// The bytes of a file that has at most `limit`.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let unreadable = |cause| Error::new(format!("cannot be read: {cause}"));
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if metadata.is_dir() {
        bail!("is a folder, not a file");
    }
    // A device or a pipe might never end.
    if !metadata.is_file() {
        bail!("is not an ordinary file");
    }
    check_size(metadata.len(), limit)?;
    let bytes = fs::read(path).map_err(unreadable)?;
    check_content(&bytes).map(|()| bytes)
}

pub(crate) fn check_size(size: u64, limit: u64) -> Result<()> {
    if size > limit {
        bail!("has {size} bytes, beyond the limit of {limit}");
    }
    Ok(())
}

pub(crate) fn check_content(bytes: &[u8]) -> Result<()> {
    if bytes.starts_with(b"version https://git-lfs") {
        bail!("is a Git LFS pointer, not the file itself; run `git lfs pull`");
    }
    Ok(())
}

/// The [decoded](text::decode) text of an ordinary file of up to [`limits::SCENE_BYTES`].
pub fn read_text(path: &Path) -> Result<String> {
    read_text_within(path, limits::SCENE_BYTES)
}

/// As [`read_text`], for a file of up to `limit` bytes.
pub fn read_text_within(path: &Path, limit: u64) -> Result<String> {
    let bytes = read(path, limit).map_err(|error| error.in_file(path))?;
    Ok(text::lines(&bytes).into_owned())
}

/// The extension, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// The folder that a file is in, which is never the empty path.
pub fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|p| !p.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

/// The path from the root, with no link but the file's own name, whose extension may differ from
/// its target's.
pub(crate) fn full_name(path: &Path) -> PathBuf {
    match (folder_of(path).canonicalize(), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        // Reading it will say what is wrong.
        _ => path.to_owned(),
    }
}

/// Writes a file whole or not at all, even through a crash. A link and the permissions stay.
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
