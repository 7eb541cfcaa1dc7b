//! One line of a trace, and what can be made of a run as it goes.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};

use serde::Serialize;
use traceur::glam::DVec3;
use traceur::{Event, Mode};
use traceur_pose::Figure;

use super::Build;
use super::Tracks;
use crate::Error;
use crate::audit::Stance;

/// One character at the end of one tick.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TraceLine {
    /// The tick, counted from 1.
    pub tick: u64,
    /// The character, counted from 0.
    pub character: usize,
    /// Its lowest point.
    pub position: DVec3,
    /// Its velocity.
    pub velocity: DVec3,
    /// Its height.
    pub height: f64,
    /// What it is doing.
    pub mode: Mode,
    /// What happened during the tick.
    pub events: Vec<Event>,
    /// The unit direction from its feet to its head.
    pub up: DVec3,
    /// The direction it faces.
    pub facing: DVec3,
    /// What each of its meters has left, if it has any.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub meters: BTreeMap<&'static str, f64>,
    /// The left and the right foot, if the run is posed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub feet: Option<[TraceFoot; 2]>,
    /// The mannequin's joints by name, if the run is posed.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub joints: BTreeMap<&'static str, DVec3>,
    /// The centre of what it carries or drags, while it does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub load: Option<DVec3>,
    #[serde(skip)]
    pub(crate) build: Build,
}

pub(super) fn joints(figure: &Figure) -> BTreeMap<&'static str, DVec3> {
    const SIDES: [[&str; 7]; 2] = [
        [
            "left_shoulder",
            "left_elbow",
            "left_wrist",
            "left_hip",
            "left_knee",
            "left_ankle",
            "left_toe",
        ],
        [
            "right_shoulder",
            "right_elbow",
            "right_wrist",
            "right_hip",
            "right_knee",
            "right_ankle",
            "right_toe",
        ],
    ];
    let limbs =
        SIDES.into_iter().zip(figure.arms).zip(figure.legs).flat_map(|((names, arm), leg)| {
            names.into_iter().zip([
                arm.root,
                arm.middle,
                arm.end,
                leg.joints.root,
                leg.joints.middle,
                leg.joints.end,
                leg.toe,
            ])
        });
    limbs
        .chain([("pelvis", figure.pelvis), ("chest", figure.neck), ("head", figure.head)])
        .collect()
}

/// One foot of the built-in mannequin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TraceFoot {
    /// The middle of its sole.
    pub position: DVec3,
    /// Whether it is fixed to the ground.
    pub planted: bool,
}

impl TraceLine {
    pub(crate) fn stance(&self) -> Stance {
        Stance { feet: self.position, up: self.up, height: self.height }
    }
}

/// What is recorded of each tick. The default is nothing.
///
/// ```
/// use traceur_lab::{Recorders, SoakOptions, soak};
/// use traceur_level::Scene;
///
/// let mut options = SoakOptions::default();
/// (options.characters, options.seconds) = (2, 1.0);
/// let mut trace = Vec::new();
/// soak(&Scene::course(), &options, Recorders::default().with_trace(&mut trace))?;
/// assert_eq!(String::from_utf8(trace)?.lines().count(), 120);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
#[non_exhaustive]
pub struct Recorders<'a> {
    /// Takes a [`TraceLine`] for each character on each tick, as JSON Lines. It is not flushed.
    pub trace: Option<&'a mut dyn Write>,
    /// Whether [`run()`](crate::run()) poses a mannequin on each character, which gives its lines `feet` and `joints`.
    pub pose: bool,
    /// Takes the paths, for a picture.
    pub tracks: Option<&'a mut Tracks>,
}

impl fmt::Debug for Recorders<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (trace, pose) = (self.trace.is_some(), self.pose);
        f.debug_struct("Recorders").field("trace", &trace).field("pose", &pose).finish()
    }
}

impl<'a> Recorders<'a> {
    /// These, with a trace written to `trace`.
    #[must_use]
    pub fn with_trace(self, trace: &'a mut dyn Write) -> Self {
        Self { trace: Some(trace), ..self }
    }

    pub(crate) fn record(&mut self, line: &TraceLine) -> Result<(), Error> {
        if let Some(tracks) = &mut self.tracks {
            tracks.add(line);
        }
        let Some(trace) = &mut self.trace else { return Ok(()) };
        let written = serde_json::to_writer(&mut *trace, line).map_err(io::Error::from);
        written.and_then(|()| trace.write_all(b"\n")).map_err(Error::Trace)
    }
}
