//! Plays and checks Traceur scenes, in a game's own tests and tools. The `traceur` command does the
//! same from a shell.
//!
//! | To | Use |
//! |---|---|
//! | Play a scene's scripts and check its expectations | [`run()`] |
//! | Play a level at random, and keep each failure as a scene | [`soak()`] |
//! | Check the ticks of a character of your own | [`Auditor`] |
//! | Take a character to a waypoint, or through a scene's stations | [`Autopilot`], [`tour()`] |
//! | Measure what each combination of moves gets over | [`ladder()`] |
//! | Explore a level, and prove what can be reached | [`reach()`] |
//! | Play a server and its clients over bad links | [`netsim()`] |
//! | Serve a scene, and fill it with players | [`Arena`], [`Bot`] |
//! | Check a server's recording | [`replay()`] |
//! | Play or record scripts in a loop of your own | [`puppet_of`], [`cue`], [`going_on`], [`step_of`] |
//! | Play a level live, rewind it and save a moment | [`session`] |
//! | Print and write files as the command does | [`shell`] |
//!
//! A check that fails is a report whose `passed` is false. An [`Error`] means bad input. Reports
//! print as the command prints them.
//!
//! ```
//! use traceur_lab::{Recorders, run};
//! use traceur_level::Scene;
//!
//! let text = "
//!     solid = [{ shape = 'box', center = [0, -0.5, 0], size = [20, 1, 20] }]
//!
//!     [[character]]
//!     position = [0, 0, 0]
//!     script = [{ seconds = 1, move = [1, 0, 0] }, { seconds = 2, hold = ['jump'] }]
//!     expect = { mode = 'ground', events = ['jumped', 'landed'] }";
//! let report = run(&Scene::from_toml(text, ".")?, Recorders::default())?;
//! assert!(report.passed, "{report}");
//! assert!(report.characters[0].last.position.x > 3.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod auditor;
mod autopilot;
mod error;
mod geometry;
mod ladder;
mod limits;
mod maneuver;
mod netsim;
mod picture;
mod reach;
mod repertoire;
mod replay;
mod run;
pub mod session;
#[cfg(not(target_family = "wasm"))]
pub mod shell;
mod soak;
mod tour;
mod version;

pub use self::audit::Fault;
pub use self::auditor::Auditor;
pub use self::autopilot::{Autopilot, AutopilotOptions, Plan};
pub use self::error::Error;
pub use self::ladder::{LadderOptions, LadderReport, Rung, ladder};
pub use self::maneuver::{Means, step_of};
pub use self::netsim::{Arena, Bot, NetsimOptions, NetsimReport, netsim};
pub use self::reach::{
    HarderPlace, OffMeshLink, Place, Reach, ReachBaseline, ReachChange, ReachComparison,
    ReachFinding, ReachFindingKind, ReachObstacle, ReachObstacleKind, ReachOptions, ReachProgress,
    ReachReport, ReachResolution, has_goal, reach, reach_overlay, reach_page, reach_page_with,
    reach_with_progress,
};
pub use self::replay::{ReplayReport, replay};
pub use self::run::{
    CharacterReport, Finding, Recorders, RunReport, Tally, TraceFoot, TraceLine, Tracks,
    controller_of, cue, going_on, puppet_of, run,
};
pub use self::soak::{Failure, Falls, SoakOptions, SoakReport, soak};
pub use self::tour::{Route, StationReport, StationVerdict, TourReport, find_station, tour};

#[cfg(doctest)]
#[doc = include_str!("../MANUAL.md")]
struct Recipes;
