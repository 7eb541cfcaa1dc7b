//! A file that is written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use crate::Error;

/// A file being written. Until it is finished it has no name, so nothing is left of it however the
/// program ends.
pub struct Output {
    sink: Sink,
    /// As the user gave it.
    name: PathBuf,
}

enum Sink {
    /// A nameless file, and the path that its bytes will have.
    Scratch(BufWriter<File>, PathBuf),
    /// A pipe or a device, which must be written to and not replaced.
    Stream(BufWriter<Box<dyn Write + Send + Sync>>),
}

impl Output {
    /// `target` is `name` with its folder and links resolved.
    pub(super) fn file(name: &Path, target: PathBuf) -> io::Result<Self> {
        let scratch = tempfile::tempfile_in(folder_of(&target))?;
        Ok(Self { sink: Sink::Scratch(BufWriter::new(scratch), target), name: name.to_owned() })
    }

    pub(super) fn stream(name: &Path, stream: impl Write + Send + Sync + 'static) -> Self {
        Self { sink: Sink::Stream(BufWriter::new(Box::new(stream))), name: name.to_owned() }
    }

    /// Writes the last bytes and puts the file in place.
    pub fn finish(mut self, last: &[u8]) -> Result<(), Error> {
        let written = self.write_all(last).and_then(|()| self.flush());
        let placed = written.and_then(|()| match &mut self.sink {
            Sink::Scratch(scratch, target) => place(scratch.get_mut(), target),
            Sink::Stream(_) => Ok(()),
        });
        placed.map_err(|cause| Error::Write { path: self.name, cause })
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::Scratch(writer, _) => writer,
            Sink::Stream(writer) => writer,
        }
    }
}

/// A nameless file cannot be given a name everywhere, so it is copied to a draft, which is renamed.
fn place(scratch: &mut File, target: &Path) -> io::Result<()> {
    // Opened here, so that it gets the permissions of any new file.
    let mut draft = tempfile::Builder::new()
        .prefix(".traceur-")
        .make_in(folder_of(target), |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(target) {
        // Some file systems have no permissions.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    scratch.rewind()?;
    io::copy(scratch, draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(target).map(drop)?)
}

/// The folder that a file is in, which is never the empty path.
pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A reader that has seen enough and closed its pipe is no failure.
pub(super) fn unless_closed<T>(result: io::Result<T>, done: T) -> io::Result<T> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(done),
        result => result,
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.writer().write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.writer().flush(), ())
    }
}
