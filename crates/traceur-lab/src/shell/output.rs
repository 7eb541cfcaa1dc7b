//! An output while it is being written.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use traceur_level::file::{folder_of, write_whole};

use super::stored::{Renewable, check_replaceable};
use crate::Error;

/// A file being written. Until it is finished it has no name, so nothing is left of it however the
/// program ends.
pub struct Output {
    writer: BufWriter<Box<dyn Write + Send + Sync>>,
    /// A nameless file, the path that its bytes will have, and what they may replace there. A pipe or
    /// a device has none: it must be written to and not replaced.
    scratch: Option<(File, PathBuf, Option<Renewable>)>,
    /// As the user gave it.
    name: PathBuf,
}

impl Output {
    /// `target` is `name` with its folder and links resolved.
    pub(super) fn file(name: &Path, target: PathBuf, own: Option<Renewable>) -> io::Result<Self> {
        check_replaceable(&target, own)?;
        let scratch = tempfile::tempfile_in(folder_of(&target))?;
        let stream = Self::stream(name, scratch.try_clone()?);
        Ok(Self { scratch: Some((scratch, target, own)), ..stream })
    }

    pub(super) fn stream(name: &Path, stream: impl Write + Send + Sync + 'static) -> Self {
        Self { writer: BufWriter::new(Box::new(stream)), scratch: None, name: name.to_owned() }
    }

    /// Writes the last bytes and puts the file in place. Gives its name.
    pub fn finish(mut self, last: &[u8]) -> Result<PathBuf, Error> {
        match self.place(last) {
            Ok(()) => Ok(self.name),
            Err(cause) => Err(Error::Write { path: self.name, cause }),
        }
    }

    fn place(&mut self, last: &[u8]) -> io::Result<()> {
        self.write_all(last)?;
        self.flush()?;
        let Some((scratch, target, own)) = &mut self.scratch else { return Ok(()) };
        // Something may have been stored there during a long run.
        check_replaceable(target, *own)?;
        // A nameless file cannot be given a name everywhere, so it is copied.
        scratch.rewind()?;
        write_whole(target, scratch)
    }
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
        unless_closed(self.writer.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.writer.flush(), ())
    }
}
