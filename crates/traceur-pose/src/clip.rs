//! What is known of a game's clip.

use traceur::glam::DVec3;

use crate::error::{Error, check, check_vector};
use crate::stride::Cycle;

/// A hand or a foot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::exhaustive_enums, reason = "a humanoid has four limbs")]
pub enum Part {
    /// The middle of the left palm.
    LeftHand,
    /// The middle of the right palm.
    RightHand,
    /// The middle of the left sole.
    LeftFoot,
    /// The middle of the right sole.
    RightFoot,
}

impl Part {
    /// All four, in order.
    pub const ALL: [Self; 4] = [Self::LeftHand, Self::RightHand, Self::LeftFoot, Self::RightFoot];
}

/// What a game's clip was made for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clip {
    /// How long it lasts, in seconds.
    pub duration: f64,
    /// The speed at which it keeps pace with the ground, in m/s, or 0 if it has none.
    pub speed: f64,
    /// Where the edge or hold is from the clip's origin: right, up and forward, in metres.
    pub edge: DVec3,
    /// How deep the obstacle is that it crosses, in metres, or 0 if it stays on top.
    pub depth: f64,
    /// For each [`Part`], in their order: from when to when it is on the obstacle, in seconds.
    pub contacts: [Option<[f64; 2]>; 4],
    /// Its footfalls, if it is a walk or a run.
    pub cycle: Option<Cycle>,
}

impl Clip {
    /// A clip with no speed, whose edge is at its origin.
    pub fn lasting(duration: f64) -> Self {
        Self {
            duration,
            speed: 0.0,
            edge: DVec3::ZERO,
            depth: 0.0,
            contacts: [None; 4],
            cycle: None,
        }
    }

    /// This clip, with another length.
    pub fn with_duration(self, duration: f64) -> Self {
        Self { duration, ..self }
    }

    /// This clip, made for a speed.
    pub fn at_speed(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    /// This clip, made for an edge that is right, up and forward of its origin.
    pub fn with_edge(self, edge: impl Into<DVec3>) -> Self {
        Self { edge: edge.into(), ..self }
    }

    /// This clip, made for crossing an obstacle this deep.
    pub fn with_depth(self, depth: f64) -> Self {
        Self { depth, ..self }
    }

    /// This clip, in which a hand or a foot is on the obstacle between two times, in seconds.
    pub fn with_contact(mut self, part: Part, from: f64, to: f64) -> Self {
        self.contacts[part as usize] = Some([from, to]);
        self
    }

    /// This clip, as a walk or a run with these footfalls, and at their speed. It then serves every
    /// speed and direction: see [`Cue::stride_scale`](crate::Cue::stride_scale).
    pub fn with_cycle(self, cycle: Cycle) -> Self {
        Self { cycle: Some(cycle), speed: cycle.speed(), ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check("clip.duration", self.duration, 0.01, 1e3)?;
        check("clip.speed", self.speed, 0.0, 1e3)?;
        check("clip.depth", self.depth, 0.0, 1e3)?;
        check_vector("clip.edge", self.edge)?;
        self.contacts.iter().flatten().try_for_each(|&[from, to]| {
            check("the start of a contact", from, 0.0, self.duration)?;
            check("the end of a contact", to, from, self.duration)
        })
    }
}
