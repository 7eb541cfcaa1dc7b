//! Plays, audits and draws Traceur scenes.
//!
//! - [`run()`] plays a scene's scripts and checks its expectations.
//! - [`soak()`] plays a level at random and keeps each failure as a scene.
//! - [`tour()`] has the [`Autopilot`] follow waypoints, such as those of the built-in course.
//! - [`Audit`] checks motion against [`Geometry`] that shares no code with the sweeps. The three
//!   above apply it to every tick.
//! - [`ladder()`] measures what each combination of moves gets over.
//! - [`reach()`] explores a level, and proves what can be reached.
//! - [`session`] plays a level live, and can be rewound.
//! - [`Tracks::draw`] makes a picture of a run.

mod audit;
mod autopilot;
mod error;
mod geometry;
mod inspect;
mod ladder;
mod maneuver;
pub mod net;
mod output;
mod picture;
mod reach;
mod run;
pub mod session;
mod soak;
mod tour;
mod version;

pub use self::audit::{Audit, Fault, Motion, OVERLAP_LIMIT, Stance};
pub use self::autopilot::{Autopilot, Plan};
pub use self::error::Error;
pub use self::geometry::Geometry;
pub use self::inspect::Inspection;
pub use self::ladder::{Ladder, Rung, ladder};
pub use self::maneuver::Means;
pub use self::output::{Files, Output};
pub use self::picture::Tracks;
pub use self::reach::{
    Comparison, Link, Place, Progress, Reach, ReachOptions, ReachReport, Remark, RemarkKind,
    Resolution, reach,
};
pub use self::run::{
    CharacterReport, Finding, Recorders, RunReport, Tally, TraceFoot, TraceLine, run,
};
pub use self::soak::{Failure, Falls, SoakOptions, SoakReport, soak};
pub use self::tour::{Route, StationReport, TourReport, Verdict, tour};
