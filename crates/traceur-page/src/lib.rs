//! The game of the playable page in `web/page`: the lab's live session, behind a few plain exports.
//!
//! One instance plays one level. The page opens each level in a new instance, so that a file which
//! exhausts the memory leaves the old one playing.

mod dials;
mod exports;
mod frame;
mod game;
mod gizmos;
mod imports;
mod level;
mod numbers;
mod planning;
mod request;
mod scenery;
mod status;

/// Whatever went wrong goes to the page as text.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
