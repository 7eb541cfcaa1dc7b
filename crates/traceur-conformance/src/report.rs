//! What the suite found.

use std::fmt;

/// How a check ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The world kept that part of the contract.
    Passed,
    /// It did not.
    Failed,
    /// The host could not set the check up, so nothing is known.
    Skipped,
}

/// One check and its result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// Such as `shape/capsule`.
    pub name: &'static str,
    /// How it ended.
    pub outcome: Outcome,
    /// What was measured, what went wrong, or what the host lacks.
    pub detail: String,
}

/// The results of [`run`](crate::run). It prints as one line for each check, and the totals.
#[derive(Clone, Debug)]
#[must_use = "a report says nothing until it is read"]
pub struct ConformanceReport {
    pub(crate) checks: Vec<Check>,
}

impl ConformanceReport {
    /// Every check, in the order in which they ran.
    pub fn checks(&self) -> &[Check] {
        &self.checks
    }

    /// The names of the checks that ended this way.
    pub fn names(&self, outcome: Outcome) -> Vec<&'static str> {
        let ended_so = self.checks.iter().filter(|check| check.outcome == outcome);
        ended_so.map(|check| check.name).collect()
    }

    /// Whether no check failed, and some passed. Look at the skipped ones too.
    pub fn conforms(&self) -> bool {
        self.names(Outcome::Failed).is_empty() && !self.names(Outcome::Passed).is_empty()
    }
}

impl fmt::Display for ConformanceReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Check { name, outcome, detail } in &self.checks {
            let outcome = match outcome {
                Outcome::Passed => "passed",
                Outcome::Failed => "FAILED",
                Outcome::Skipped => "skipped",
            };
            writeln!(f, "{outcome:8}{name:22}{detail}")?;
        }
        let [passed, failed, skipped] = [Outcome::Passed, Outcome::Failed, Outcome::Skipped]
            .map(|outcome| self.names(outcome).len());
        write!(f, "{passed} passed, {failed} failed, {skipped} skipped")
    }
}
