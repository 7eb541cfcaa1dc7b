//! Why a scene could not be played or its results written.

use std::io;
use std::path::PathBuf;

/// Bad input, or a file that cannot be written. A failed check is a result, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A mannequin could not be posed.
    #[error(transparent)]
    Pose(#[from] traceur_pose::Error),
    /// The controller turned down a dial, a shape or an input.
    #[error(transparent)]
    Controller(#[from] traceur::Error),
    /// A level could not be read, built or saved.
    #[error(transparent)]
    Level(#[from] traceur_level::Error),
    /// A server, a client or a recording failed.
    #[error(transparent)]
    Net(#[from] traceur_net::Error),
    /// An option is outside its range.
    #[error("{name} must be between {min} and {max}, not {value}")]
    #[non_exhaustive]
    OutOfRange {
        /// The option.
        name: &'static str,
        /// What it was.
        value: f64,
        /// The least it may be.
        min: f64,
        /// The most it may be.
        max: f64,
    },
    /// A soak found nowhere to put a character.
    #[error("the level has no walkable place with room for a character; check --scale and --up")]
    NowhereToStand,
    /// A scene was to be played, and has nobody in it.
    #[error("the scene has no [[character]] to play")]
    NoCharacter,
    /// A route is malformed or does not fit its scene.
    #[error("route: {0}")]
    Route(String),
    /// A level cannot be explored as asked.
    #[error("{0}")]
    Reach(String),
    /// The trace could not be written.
    #[error("cannot write the trace: {0}")]
    Trace(io::Error),
    /// A file could not be written.
    #[error("cannot write {}: {cause}", path.display())]
    #[non_exhaustive]
    Write {
        /// The file.
        path: PathBuf,
        /// Why not.
        cause: io::Error,
    },
}
