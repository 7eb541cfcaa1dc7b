//! Plays a recording back, and checks it against the simulation.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Read, Write};

use serde::Serialize;
use serde_json::{Value, json};
use traceur_level::text::printable;
use traceur_net::Level;
use traceur_net::recording::{Difference, Ending, Playback, Resimulation, Step};

use crate::Error;
use crate::netsim::Arena;

/// The latest that a server plays an input, in seconds. A trace is held back this long, to be in order.
const MAX_LATENESS: f64 = 2.0;

/// Nothing in a file tells a server that was killed from a copy that lost its end.
const CUT_FAILS: &str = "a recording that is cut short fails --verify, though all that it has was \
    played; its server was killed or is still running, or the file has lost its end";

/// What a recording holds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ReplayReport {
    /// Whether it is undamaged and, if it was verified, came out the same.
    pub passed: bool,
    /// The last tick in it.
    pub ticks: u64,
    /// How many players joined.
    pub players: usize,
    /// How many ticks they played in all.
    pub steps: u64,
    /// How it ends.
    pub ending: Ending,
    /// Whether its inputs were played again.
    pub verified: bool,
    /// Where that first differed.
    pub first_difference: Option<Difference>,
    /// What differs from the server that recorded it.
    pub notes: Vec<String>,
}

/// Reads a recording to its end. With an `arena`, it also plays the inputs again there.
pub fn replay(
    mut playback: Playback<impl Read>,
    mut arena: Option<Arena>,
    mut trace: Option<&mut dyn Write>,
) -> Result<ReplayReport, Error> {
    let header = playback.header().clone();
    let mut report = ReplayReport {
        passed: false,
        ticks: 0,
        players: 0,
        steps: 0,
        ending: Ending::Cut,
        verified: arena.is_some(),
        first_difference: None,
        notes: Vec::new(),
    };
    let mut again =
        arena.as_mut().map(|arena| (Resimulation::new(&header, arena.controller()), arena));
    if let Some((simulation, arena)) = &again {
        // Another release may have other dials and hash a level otherwise, so neither can be compared.
        let is_same_release = header.release == env!("CARGO_PKG_VERSION");
        let changes = [
            (is_same_release && arena.fingerprint() != header.level, "another level".into()),
            (is_same_release && !simulation.has_tuning_of(&header), "another tuning".into()),
            (!is_same_release, format!("release {}", header.release)),
        ];
        let changes = changes.into_iter().filter(|change| change.0);
        report.notes.extend(changes.map(|(_, what)| format!("it was recorded with {what}")));
    }
    let mut waiting = BTreeMap::new();
    loop {
        let frame = playback.next_frame()?;
        let lateness = (MAX_LATENESS * header.tick_rate) as u64;
        let ready = frame.as_ref().map_or(u64::MAX, |frame| frame.tick.saturating_sub(lateness));
        if let Some(trace) = &mut trace {
            for (_, step) in waiting.extract_if(..(ready, 0), |_, _| true) {
                write_line(&step, *trace).map_err(Error::Trace)?;
            }
        }
        let Some(frame) = frame else { break };
        if let (Some((simulation, arena)), None) = (&mut again, &report.first_difference) {
            report.first_difference = simulation.play(&frame, *arena)?;
        }
        report.ticks = frame.tick;
        report.players += frame.joined.len();
        report.steps += frame.steps.len() as u64;
        if trace.is_some() {
            waiting.extend(frame.steps.into_iter().map(|step| ((step.tick, step.player.0), step)));
        }
    }
    report.ending = playback.ending().unwrap_or(Ending::Cut);
    report.notes.extend(playback.fault().map(|fault| fault.to_string()));
    let fails_by_cut = report.verified && report.ending == Ending::Cut;
    report.notes.extend(fails_by_cut.then(|| CUT_FAILS.into()));
    report.passed =
        report.ending != Ending::Damaged && !fails_by_cut && report.first_difference.is_none();
    Ok(report)
}

fn write_line(step: &Step, trace: &mut dyn Write) -> io::Result<()> {
    let line = json!({
        "tick": step.tick,
        "character": step.player,
        "position": step.position,
        "velocity": step.velocity,
        "height": step.height,
        "mode": step.mode,
        "events": serde_json::from_str::<Value>(&step.events)?,
        "up": step.up,
        "facing": step.facing,
    });
    // The events are the file's own text, and a trace may go to a terminal.
    writeln!(trace, "{}", printable(line))
}

impl fmt::Display for ReplayReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ticks, players, steps, .. } = self;
        writeln!(f, "{ticks} ticks, {players} players, {steps} steps")?;
        match self.ending {
            Ending::Complete => {}
            Ending::Cut => writeln!(f, "the recording is cut short after tick {ticks}")?,
            _ => writeln!(f, "FAILED: the recording is damaged after tick {ticks}")?,
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "note: {}", printable(note)))?;
        match &self.first_difference {
            Some(difference) => {
                writeln!(f, "FAILED: the first difference is at {}", printable(difference))
            }
            None if self.verified => {
                writeln!(f, "playing its inputs again gives the same on every tick")
            }
            None => Ok(()),
        }
    }
}
