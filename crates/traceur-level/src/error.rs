use std::fmt;
use std::path::{Path, PathBuf};

use crate::text::printable;

/// Why a file could not be read or written, or a scene built.
///
/// It prints as `castle.obj: line 12: the cause`, with any control codes spelt out.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    path: Option<PathBuf>,
    line: Option<usize>,
    named: Option<PathBuf>,
    is_newer_version: bool,
    message: String,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self {
            path: None,
            line: None,
            named: None,
            is_newer_version: false,
            message: printable(message),
        }
    }

    pub(crate) fn at_line(mut self, line: usize) -> Self {
        self.line = Some(line);
        self
    }

    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.path = Some(path.to_owned());
        self
    }

    pub(crate) fn naming(mut self, path: &Path) -> Self {
        self.named = Some(path.to_owned());
        self
    }

    pub(crate) fn of_newer_version(mut self) -> Self {
        self.is_newer_version = true;
        self
    }

    /// Whether the file, or a saved state in it, is from a later release.
    pub fn is_newer_version(&self) -> bool {
        self.is_newer_version
    }

    /// The mesh file that could not be read, if that is what is wrong with a scene.
    pub fn named_file(&self) -> Option<&Path> {
        self.named.as_deref()
    }

    /// Says which part of the file the cause lies in.
    pub(crate) fn within(mut self, part: impl fmt::Display) -> Self {
        self.message = format!("{}: {}", printable(part), self.message);
        self
    }

    /// The file at fault, if there is one.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The line at fault, counted from 1, if there is one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The cause, without the file and line.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", printable(path.display()))?;
        }
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

// What `main` and `unwrap` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Returns an [`Error`] with a formatted message.
macro_rules! bail {
    ($($message:tt)*) => {
        return Err($crate::Error::new(format!($($message)*)))
    };
}
pub(crate) use bail;

/// The start of a text, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let mut start: String = text.chars().take(LENGTH).collect();
    if text.chars().nth(LENGTH).is_some() {
        start.push('…');
    }
    start
}
