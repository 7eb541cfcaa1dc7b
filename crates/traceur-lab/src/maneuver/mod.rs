//! One go at an obstacle, played with a player's inputs through the real tick. The ladder measures
//! maneuvers, the autopilot picks among them, and reach tries them everywhere.

mod flight;
mod means;
mod perform;
mod rehearsal;
mod traffic;
mod venue;
mod walk;

use serde::{Deserialize, Serialize};
use traceur::glam::DVec3;
use traceur::{Buttons, Input, State, Tuning};
use traceur_level::{ScriptStep, Span};

pub use self::means::Means;
pub(crate) use self::means::Used;
pub(crate) use self::rehearsal::{Mishap, Moment, Rehearsal, is_submerged};
pub(crate) use self::venue::Venue;
pub(crate) use self::walk::{Care, Walked};

/// How the obstacle is approached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Gait {
    #[default]
    Walk,
    Sprint,
    Crouch,
    /// Not at all: straight up first, to get round the edge of something overhead.
    Stand,
}

/// What is held on to on the way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Hold {
    #[default]
    Nothing,
    Climb,
    /// A wall beside the way, which is run along and jumped from.
    Wall,
    /// Wall after wall, each jump going where the last one sends it.
    Walls,
    Rope,
    Grapple,
    Dive,
}

/// Which buttons are pressed, and when. Times are in seconds, each from a cue that a player sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Technique {
    pub gait: Gait,
    /// After the brink: the moment at which the run would leave the ground or meet the wall.
    pub jump: Option<f64>,
    /// Before the jump or the brink, whichever is first.
    pub slide: Option<f64>,
    /// After the top of an arc.
    pub air_jump: Option<f64>,
    /// In place of `air_jump` against a wall, where only height counts.
    pub rebound: f64,
    /// After the top of an arc: the first if `spins_first`, or else the last.
    pub spin: Option<f64>,
    pub spins_first: bool,
    pub hold: Hold,
    /// After taking hold.
    pub release: Option<f64>,
    pub reels: bool,
    /// The buttons of a game's own move, held from the top of the first arc until `release` has passed.
    #[serde(skip)]
    pub own: Buttons,
}

impl Technique {
    pub(crate) fn speed(&self, tuning: &Tuning) -> f64 {
        let walk = tuning.walk;
        if self.gait == Gait::Sprint { walk.sprint_speed.max(walk.speed) } else { walk.speed }
    }

    /// The distance before the brink that it needs, in metres.
    pub(crate) fn run_up(&self, tuning: &Tuning) -> f64 {
        /// Covers the tick in which top speed is reached (m), and bounds a run that never is (m).
        const SPARE: f64 = 0.3;
        const LONGEST: f64 = 100.0;
        if self.jump.is_none() && self.gait != Gait::Sprint {
            return 0.0;
        }
        let speed = self.speed(tuning);
        let early = (-self.jump.unwrap_or(0.0)).max(0.0) + self.slide.unwrap_or(0.0).max(0.0);
        (speed * speed / (2.0 * tuning.walk.acceleration) + speed * early + SPARE).min(LONGEST)
    }
}

/// A technique put to one obstacle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Maneuver {
    pub technique: Technique,
    /// A level unit direction.
    pub heading: DVec3,
    /// How far ahead the brink is taken to be if the run meets none sooner, in metres.
    pub range: f64,
    /// How long to stand first, for something that moves.
    pub wait: f64,
    /// More run-up than is needed, in metres, which shifts the brink within its tick.
    pub stagger: f64,
    /// Where to come down. Without it the flight goes as far as it can.
    pub aim: Option<DVec3>,
    /// The way to the wall of [`Hold::Wall`], or the point that the grapple is shot at.
    pub fixture: DVec3,
    /// Whether its presses in the air come before it is back at the height of its take-off, as over lava.
    pub stays_high: bool,
}

/// The step of a script that gives this input's movement, look and buttons for one tick.
pub fn step_of(input: &Input) -> ScriptStep {
    let mut step = ScriptStep::new(Span::Ticks(1));
    (step.movement, step.hold) = (input.movement, input.buttons);
    step.look = Some(input.look).filter(|&look| look != DVec3::ZERO);
    step
}

/// Whether a surface with this normal is level enough to walk on.
pub(crate) fn is_floor(normal: DVec3, up: DVec3, tuning: &Tuning) -> bool {
    normal.dot(up) >= traceur::math::cos_degrees(tuning.walk.max_slope)
}

/// How far above the feet an edge can be caught from the air, in metres.
pub(crate) fn highest_catch(tuning: &Tuning) -> f64 {
    /// Covers the probe's tolerance and a body's skin.
    const SPARE: f64 = 0.1;
    let hang = tuning.body.height + tuning.hang.above_head + tuning.hang.leeway;
    hang.max(tuning.mantle.air_height) + SPARE
}

/// Whether what a body stands on is moving it.
pub(crate) fn is_carried(state: &State) -> bool {
    state.velocity() != state.relative_velocity()
}
