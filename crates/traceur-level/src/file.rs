//! Reads files as people save them, and writes them whole.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::{Result, bail};
use crate::{Error, limits};

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let unreadable = |cause| Error::new(format!("cannot be read: {cause}"));
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if metadata.is_dir() {
        bail!("is a folder, not a file");
    }
    // A device or a pipe might never end.
    if !metadata.is_file() {
        bail!("is not an ordinary file");
    }
    if metadata.len() > limits::FILE_BYTES {
        bail!("is larger than the limit of {} bytes", limits::FILE_BYTES);
    }
    let bytes = fs::read(path).map_err(unreadable)?;
    if bytes.starts_with(b"version https://git-lfs") {
        bail!("is a Git LFS pointer, not the file itself; run `git lfs pull`");
    }
    Ok(bytes)
}

/// A text file, decoded as scenes are. For Traceur's own crates.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read(path).map_err(|error| error.in_file(path))?;
    Ok(text(&bytes).into_owned())
}

/// Leaves the old file or the new one, even after a crash. A link and the permissions stay.
pub(crate) fn write_whole(path: &Path, text: &str) -> Result<()> {
    static DRAFTS: AtomicU64 = AtomicU64::new(0);
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let name =
        format!(".traceur-{}-{}.part", std::process::id(), DRAFTS.fetch_add(1, Ordering::Relaxed));
    let draft = folder_of(&target).join(name);
    replace(&target, &draft, text).map_err(|cause| {
        // The draft may never have been made.
        let _ = fs::remove_file(&draft);
        Error::new(format!("cannot be written: {cause}")).in_file(path)
    })
}

fn replace(target: &Path, draft: &Path, text: &str) -> io::Result<()> {
    let old = fs::metadata(target).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let mut file = File::create(draft)?;
    old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
    file.write_all(text.as_bytes())?;
    file.sync_all()?;
    drop(file);
    fs::rename(draft, target)
}

/// Decodes UTF-8 or UTF-16, without its byte-order mark and with no line that ends in a bare CR.
///
/// Other encodings only differ in comments and names, so their odd bytes are replaced.
pub(crate) fn text(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        Cow::Owned(String::from_utf16_lossy(&units))
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest),
    };
    let mut returns = text.match_indices('\r');
    if returns.any(|(at, _)| !text[at..].starts_with("\r\n")) {
        return Cow::Owned(text.replace("\r\n", "\n").replace('\r', "\n"));
    }
    text
}

/// The extension, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// The folder that names in a file are relative to.
pub(crate) fn folder_of(path: &Path) -> &Path {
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
