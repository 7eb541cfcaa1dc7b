use glam::DVec3;
use traceur::{Buttons, MoveSet, State};

use super::{Act, Overlay};

/// A scripted character.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ScriptedCharacter {
    /// The lowest point of its body at the start.
    pub position: DVec3,
    /// Its velocity at the start.
    pub velocity: DVec3,
    /// The direction it faces at the start.
    pub facing: Option<DVec3>,
    /// Its whole state at the start, as in the middle of a move. It is at `position`, and takes the
    /// place of `velocity` and `facing`.
    pub state: Option<State>,
    /// The layers it collides with, one bit each. `None` takes the tuning's.
    pub layers: Option<u32>,
    /// Its own dials, over the scene's.
    pub tuning: Overlay,
    /// How it meets other characters.
    pub contact: CrowdContact,
    /// What it does. It stands idle afterward.
    pub script: Vec<ScriptStep>,
    /// What must hold when the scene ends.
    pub expect: Expect,
}

impl ScriptedCharacter {
    /// An idle character with its feet at a position.
    pub fn new(position: impl Into<DVec3>) -> Self {
        Self { position: position.into(), ..Self::default() }
    }

    /// Each step with the number of ticks it lasts, which is at least one.
    ///
    /// Steps in seconds end on the tick nearest to their running total, so rounding never adds up.
    pub fn timed_steps(&self, tick_rate: f64) -> impl Iterator<Item = (&ScriptStep, u64)> {
        let mut owed = 0.0;
        self.script.iter().map(move |step| match step.span {
            Span::Ticks(ticks) => (step, ticks.max(1)),
            Span::Seconds(seconds) => {
                owed += seconds * tick_rate;
                let ticks = owed.round().max(1.0);
                owed -= ticks;
                (step, ticks as u64)
            }
        })
    }

    /// The number of ticks in its script.
    pub fn ticks(&self, tick_rate: f64) -> u64 {
        let lengths = self.timed_steps(tick_rate).map(|(_, ticks)| ticks);
        lengths.fold(0, u64::saturating_add)
    }
}

/// How a character meets others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CrowdContact {
    /// They stop each other.
    #[default]
    Block,
    /// They softly push each other apart.
    Push,
    /// They pass through each other.
    Ignore,
}

/// How long a step lasts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Span {
    /// A time, rounded to ticks.
    Seconds(f64),
    /// An exact number of ticks.
    Ticks(u64),
}

/// One step of a script.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScriptStep {
    /// How long it lasts.
    pub span: Span,
    /// The file's `move`: a direction in the world, whose length up to 1 scales the speed.
    pub movement: DVec3,
    /// Where the character looks; along `movement`, if `None`.
    pub look: Option<DVec3>,
    /// The buttons held throughout the step.
    pub hold: Buttons,
    /// The moves that are off throughout the step.
    pub disable: MoveSet,
    /// A velocity added on the step's first tick.
    pub knockback: Option<DVec3>,
    /// A velocity that replaces the character's on the step's first tick.
    pub launch: Option<DVec3>,
    /// A feet position that the character is put at on the step's first tick.
    pub teleport: Option<DVec3>,
    /// A velocity that an animation drives the body at throughout the step.
    pub root_motion: Option<DVec3>,
    /// Whether it drops through one-way platforms throughout the step.
    pub drop_through: bool,
    /// What is done to the character on the step's first tick, in order, after any teleport.
    pub acts: Vec<Act>,
}

impl ScriptStep {
    /// A step of standing idle.
    pub fn new(span: Span) -> Self {
        Self {
            span,
            movement: DVec3::ZERO,
            look: None,
            hold: Buttons::NONE,
            disable: MoveSet::NONE,
            knockback: None,
            launch: None,
            teleport: None,
            root_motion: None,
            drop_through: false,
            acts: Vec::new(),
        }
    }
}

/// What must hold of a character when its scene ends. The default expects nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Expect {
    /// Where its feet end.
    pub position: Option<DVec3>,
    /// How far from `position` they may be.
    pub within: f64,
    /// The mode it ends in, by its name in a trace.
    pub mode: Option<String>,
    /// Events that must have happened.
    pub events: Vec<EventPattern>,
    /// Events that must never have happened.
    pub never: Vec<EventPattern>,
}

impl Default for Expect {
    fn default() -> Self {
        Self { position: None, within: 0.1, mode: None, events: Vec::new(), never: Vec::new() }
    }
}

/// Picks out events by the names they have in a trace.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EventPattern {
    /// The event's `kind`.
    pub kind: String,
    /// The event's `move`; any, if `None`.
    pub move_name: Option<String>,
    /// The event's `reason`; any, if `None`.
    pub reason: Option<String>,
    /// Exactly how many events must match; at least one, if `None`.
    pub count: Option<u64>,
}

impl EventPattern {
    /// Any event of one kind.
    pub fn new(kind: impl Into<String>) -> Self {
        Self { kind: kind.into(), move_name: None, reason: None, count: None }
    }
}
