//! Printing and files for a command-line tool, as the `traceur` command has them: no file can steer
//! the terminal, and an output is written whole and never replaces an input or a stored file.
//!
//! ```
//! use traceur_lab::shell::{Files, print};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("solids.txt");
//! let mut files = Files::default();
//! let scene = files.level(None, &Default::default(), None)?;
//! let count = scene.solids.len().to_string();
//! files.create(&path)?.finish(count.as_bytes())?;
//! print(format!("{count} solids\n"))?;
//! assert!(files.create(&path).is_err(), "one name is for one output");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod console;
mod files;
mod output;
mod stored;

pub use self::console::{picture_name, print, remark};
pub use self::files::Files;
pub use self::output::Output;
pub use self::stored::Renewable;
