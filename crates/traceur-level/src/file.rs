//! Finds files and reads them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Result, bail};
use crate::{Error, limits, text};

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
    if metadata.len() > limit {
        bail!("has {} bytes, beyond the limit of {limit}", metadata.len());
    }
    let bytes = fs::read(path).map_err(unreadable)?;
    if bytes.starts_with(b"version https://git-lfs") {
        bail!("is a Git LFS pointer, not the file itself; run `git lfs pull`");
    }
    Ok(bytes)
}

/// The text of a scene, or of a tuning, route or ladder.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read(path, limits::SCENE_BYTES).map_err(|error| error.in_file(path))?;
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

/// Finds a file that another one names, perhaps with Windows separators.
pub(crate) fn resolve(folder: &Path, name: &str) -> PathBuf {
    let as_written = folder.join(name);
    if as_written.exists() {
        return as_written;
    }
    folder.join(name.replace('\\', "/"))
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
