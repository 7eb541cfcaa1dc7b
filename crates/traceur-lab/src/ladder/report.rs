//! The ladder's figures.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};
use traceur_level::file::read_text;
use traceur_level::text::printable;

use crate::Error;
use crate::version::Version;

/// Figures are whole centimetres, so any that differ by half of one, in metres, have moved.
const MOVED: f64 = 0.005;

/// What each combination of moves gets over. It prints as a table, and serialises as a list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct LadderReport {
    /// The combinations that the dials allow, starting with `jump`.
    pub rungs: Vec<Rung>,
}

/// The limits of one combination, in metres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rung {
    /// A ladder is a bare list, so each entry says it. It comes first, so that it is read first.
    #[serde(default)]
    pub(super) version: Version<1>,
    /// The combination's name.
    pub combo: String,
    /// The widest level gap, with every press on its best tick.
    pub gap: f64,
    /// The highest rise, with every press on its best tick.
    pub rise: f64,
    /// The widest gap that is still made with each press 100 ms early or late.
    pub reliable_gap: f64,
    /// The highest rise that is still made so.
    pub reliable_rise: f64,
    /// Whether a figure is only the largest that was tried.
    #[serde(default)]
    pub capped: bool,
}

impl Rung {
    fn figures(&self) -> [(&'static str, f64); 4] {
        [
            ("gap", self.gap),
            ("reliable gap", self.reliable_gap),
            ("rise", self.rise),
            ("reliable rise", self.reliable_rise),
        ]
    }
}

impl LadderReport {
    /// Reads a ladder that was saved as JSON, such as by `traceur ladder --json`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        serde_json::from_str(&read_text(path)?).map_err(|cause| {
            Error::read(path, format!("cannot be read as a saved ladder: {cause}"))
        })
    }

    /// The limits of a combination, if the dials allow it.
    pub fn rung(&self, combo: &str) -> Option<&Rung> {
        self.rungs.iter().find(|rung| rung.combo == combo)
    }

    /// What has moved since an earlier ladder, in words.
    pub fn changes_since(&self, saved: &Self) -> Vec<String> {
        let gone = saved.rungs.iter().filter(|old| self.rung(&old.combo).is_none());
        let mut changes: Vec<_> =
            gone.map(|old| format!("{}: is gone", printable(&old.combo))).collect();
        for new in &self.rungs {
            let Some(old) = saved.rung(&new.combo) else {
                changes.push(format!("{}: is new", new.combo));
                continue;
            };
            for ((name, was), (_, is)) in old.figures().into_iter().zip(new.figures()) {
                if (was - is).abs() > MOVED {
                    changes.push(format!("{}: {name} was {was:.2} m, is {is:.2} m", new.combo));
                }
            }
        }
        changes
    }
}

impl fmt::Display for LadderReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:16}{:>9}{:>9}{:>9}{:>9}", "metres", "gap", "reliable", "rise", "reliable")?;
        for rung in &self.rungs {
            write!(f, "{:16}", printable(&rung.combo))?;
            rung.figures().iter().try_for_each(|(_, metres)| write!(f, "{metres:9.2}"))?;
            writeln!(f, "{}", if rung.capped { "  (no more was tried)" } else { "" })?;
        }
        Ok(())
    }
}
