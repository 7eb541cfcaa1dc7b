//! Checks that an implementation of Traceur's [`World`](traceur::World) keeps its contract.
//!
//! Implement [`Host`] for your engine, and hand it to [`run`]. The suite builds the same levels in
//! it and in a [`SimpleWorld`](traceur::SimpleWorld), and compares what characters find there.
//!
//! ```
//! use traceur_conformance::{Outcome, SimpleHost, run};
//!
//! let report = run(&mut SimpleHost::default());
//! assert!(report.conforms(), "{report}");
//! assert_eq!(report.names(Outcome::Skipped), ["shape/compound", "indices/parts", "dynamic/pushed"]);
//! ```

mod checks;
mod host;
mod report;
mod rig;
mod simple;

pub use self::host::{Host, Prop, Unsupported};
pub use self::report::{Check, ConformanceReport, Outcome};
use self::rig::{Rig, Stop};
pub use self::simple::SimpleHost;

/// Runs every check on a host, each in an emptied level. A faulty world fails checks; it does not
/// make the suite panic. Later releases may add checks.
pub fn run(host: &mut dyn Host) -> ConformanceReport {
    run_matching(host, "")
}

/// Runs the checks whose names start with `prefix`, such as `"path/"`.
pub fn run_matching(host: &mut dyn Host, prefix: &str) -> ConformanceReport {
    let chosen = checks::ALL.iter().filter(|(name, _)| name.starts_with(prefix));
    let checks = chosen.map(|&(name, check)| {
        let (outcome, detail) = match check(&mut Rig::new(host)) {
            Ok(measured) => (Outcome::Passed, measured),
            Err(Stop::Failed(fault)) => (Outcome::Failed, fault),
            Err(Stop::Skipped(lack)) => (Outcome::Skipped, lack.to_string()),
        };
        Check { name, outcome, detail }
    });
    ConformanceReport { checks: checks.collect() }
}

#[cfg(doctest)]
#[doc = include_str!("../MANUAL.md")]
struct Guide;
