//! Why a scene could not be played or its results written.

use std::io;
use std::path::{Path, PathBuf};

use traceur::glam::DVec3;
use traceur_level::text::printable;

/// Bad input, or a file that cannot be written. A failed check is a result, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A mannequin could not be posed.
    #[error(transparent)]
    Pose(#[from] traceur_pose::Error),
    /// An option is outside its range, or the controller turned down a dial, a shape or an input.
    #[error(transparent)]
    Traceur(#[from] traceur::Error),
    /// A file could not be read, or a level built or saved.
    #[error(transparent)]
    Level(#[from] traceur_level::Error),
    /// A server, a client or a recording failed.
    #[error(transparent)]
    Net(#[from] traceur_net::Error),
    /// There is nowhere to put a character.
    #[error("the level has no walkable place with room for a character")]
    NowhereToStand,
    /// Neither the options nor the scene say where to start.
    #[error("the level has no start")]
    NoStart,
    /// A character never comes to rest from where it starts.
    #[error("a character put at {position} finds no floor")]
    #[non_exhaustive]
    NoFloor {
        /// Where it was put.
        position: DVec3,
    },
    /// A scene was to be played, and has nobody in it.
    #[error("the scene has no [[character]] to play")]
    NoCharacter,
    /// A route is malformed, or a scene lacks what is asked of it.
    #[error("{message}")]
    #[non_exhaustive]
    Invalid {
        /// What is wrong.
        message: String,
    },
    /// A file does not hold what it should, such as a route or a ladder.
    #[error("{}: {message}", printable(path.display()))]
    #[non_exhaustive]
    Read {
        /// The file.
        path: PathBuf,
        /// Why not.
        message: String,
    },
    /// The trace could not be written.
    #[error("cannot write the trace: {0}")]
    Trace(io::Error),
    /// A file could not be written.
    #[error("cannot write {}: {cause}", printable(path.display()))]
    #[non_exhaustive]
    Write {
        /// The file.
        path: PathBuf,
        /// Why not.
        cause: io::Error,
    },
}

impl Error {
    pub(crate) fn read(path: &Path, message: impl ToString) -> Self {
        Self::Read { path: path.to_owned(), message: printable(message) }
    }

    pub(crate) fn invalid(message: impl ToString) -> Self {
        Self::Invalid { message: printable(message) }
    }
}
