//! No part of the API: what the `traceur` command and the playground share. They are released with
//! this crate, and anything here may change in any release.

mod console;
mod files;
mod output;
mod replay;
mod stored;

pub use traceur_level::internal::printable;

pub use self::console::{picture_name, print, remark};
pub use self::files::Files;
pub use self::output::Output;
pub use self::replay::{ReplayReport, replay};
pub use self::stored::Renewable;
pub use crate::maneuver::step_of;
pub use crate::netsim::{Arena, Bot};
pub use crate::reach::{reach_overlay, reach_page};
pub use crate::run::{Tracks, controller_of, cue, puppet_of};
pub use crate::tour::find_station;
