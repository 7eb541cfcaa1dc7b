//! What moves tell a HUD and an animator. Nothing here feeds back into the simulation.

use std::fmt;

use glam::DVec3;
use traceur_names::{MoveId, Refusal};

use crate::motor::Motor;

/// A place that a move uses: an edge, a wall, a rung, a rope, an anchor, or the ground underfoot.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Target {
    /// Where, in the world.
    pub point: DVec3,
    /// The unit direction out of the surface. At an edge it is level; on a rope it runs down the rope.
    pub normal: DVec3,
    /// How far the point is above the body's lowest point, in metres.
    pub height: f64,
}

impl Target {
    /// A place as the character sees it from where it is now.
    pub fn new(motor: &Motor<'_>, point: DVec3, normal: DVec3) -> Self {
        Self { point, normal, height: motor.height_of(point) }
    }

    /// The ground that the character stands on, or its lowest point.
    pub fn underfoot(motor: &Motor<'_>) -> Self {
        let state = motor.state();
        Self::new(motor, state.position, state.ground_normal().unwrap_or(state.up))
    }
}

/// What a move's probe says. It prints as `hang: ready, 2.05 m up`, or as
/// `hang: refused, too fast: 4.00 m/s > 0.50 m/s`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The move.
    pub id: MoveId,
    /// What it would use, or why it would not start.
    pub result: Result<Target, Refusal>,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.result {
            Ok(Target { height: 0.0, .. }) => write!(f, "{}: ready", self.id),
            Ok(target) => write!(f, "{}: ready, {:.2} m up", self.id, target.height),
            Err(refusal) if refusal.reason == crate::Reason::NothingAhead => {
                write!(f, "{}: {refusal}", self.id)
            }
            Err(refusal) => write!(f, "{}: refused, {refusal}", self.id),
        }
    }
}

/// The move under way, as an animator needs it. It follows from the state alone, so it can be had
/// after a load, a rollback or a late join.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Activity {
    /// The key of the clip to play: the move's name, or a finer one such as `shimmy`.
    pub clip: &'static str,
    /// How long the move has lasted, in seconds.
    pub time: f64,
    /// How long it will last, if its clip plays once.
    pub duration: Option<f64>,
    /// The speed of travel, relative to what is held or ridden (m/s).
    pub speed: f64,
    /// What is held, run on or crossed.
    pub target: Option<Target>,
    /// The height of an obstacle that is crossed or climbed onto, or of a seat (m).
    pub obstacle_height: f64,
    /// The side of a wall that is run on, or the way taken along one that is held: -1 is left and 1 right.
    pub side: f64,
    /// The share of the velocity that runs level along the wall, from 0 to 1.
    pub along: f64,
    /// The point swung about.
    pub pivot: Option<DVec3>,
    /// Where to draw the top of the rope or line.
    pub mount: Option<DVec3>,
    /// The corners that the line goes round, from its top on. The last is the `pivot`.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub bends: [Option<DVec3>; 4],
    /// Where the left and the right hand are on a door or a load.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub hands: [Option<Target>; 2],
}

impl Activity {
    /// A clip that loops, with the time and speed filled in.
    pub fn new(clip: &'static str, motor: &Motor<'_>) -> Self {
        Self {
            clip,
            time: motor.elapsed(),
            duration: None,
            speed: motor.state.relative_velocity().length(),
            target: None,
            obstacle_height: 0.0,
            side: 0.0,
            along: 0.0,
            pivot: None,
            mount: None,
            bends: [None; 4],
            hands: [None; 2],
        }
    }

    /// A clip on a wall or an edge.
    pub fn on(clip: &'static str, motor: &Motor<'_>, point: DVec3, normal: DVec3) -> Self {
        let right = motor.state.up.cross(normal).normalize_or_zero();
        let sideways = motor.state.relative_velocity().normalize_or_zero().dot(right);
        let target = Some(Target::new(motor, point, normal));
        Self { target, side: sideways, along: sideways.abs(), ..Self::new(clip, motor) }
    }
}
