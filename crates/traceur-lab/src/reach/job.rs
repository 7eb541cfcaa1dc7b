//! What can be tried, and from where.

use traceur::glam::DVec3;

use crate::maneuver::{Care, Maneuver, Mishap, Moment, Rehearsal};
use crate::repertoire::Obstacle;

/// The way from one place to the next.
#[derive(Clone, Debug)]
pub(super) enum Act {
    /// Waits, and then walks to a point if there is one.
    Walk(f64, Option<DVec3>),
    /// Waits, and then sprints to a point.
    Dash(f64, DVec3),
    /// Waits, and then creeps along a heading until it drops.
    Creep(f64, DVec3),
    Leap(Box<Maneuver>),
    /// Walks toward a point, is launched, and steers along a heading.
    Soar(DVec3, DVec3),
    /// Swims to a point, and does not wait to float up from there.
    Swim(DVec3),
}

impl Act {
    pub(crate) fn play(
        &self,
        rehearsal: &mut Rehearsal<'_>,
        now: &mut Moment,
    ) -> Result<(), Mishap> {
        match self {
            &Self::Walk(wait, to) => {
                rehearsal.idle(now, wait)?;
                to.map_or(Ok(()), |to| rehearsal.walk_to(now, to, Care::Careful).map(|_| ()))?;
            }
            &Self::Dash(wait, to) => {
                rehearsal.wait(now, wait)?;
                rehearsal.sprint_to(now, to)?;
            }
            &Self::Creep(wait, heading) => {
                rehearsal.wait(now, wait)?;
                rehearsal.creep_off(now, heading)?;
            }
            Self::Leap(maneuver) => rehearsal.perform(now, maneuver, |_| true)?,
            &Self::Soar(to, heading) => {
                rehearsal.walk_to(now, to, Care::Careful)?;
                rehearsal.soar(now, heading)?;
            }
            &Self::Swim(to) => {
                rehearsal.swim_to(now, to)?;
                if rehearsal.is_submerged(now) && now.sent_at < now.tick {
                    return Ok(());
                }
            }
        }
        rehearsal.settle(now)
    }
}

/// A place, and a way from it that walking does not settle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub place: usize,
    pub obstacle: Obstacle,
    pub heading: DVec3,
    /// A point on the wall, or on the face under the edge, if the heading is square to that.
    pub face: Option<DVec3>,
    /// How long after the place was reached this was met, since something may have moved, in seconds.
    pub wait: f64,
}

/// What a leap is aimed at, by its index.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Target {
    Zone(usize),
    Sender(usize),
    Top(usize),
}

#[derive(Clone, Copy)]
pub(super) enum Job {
    /// Straight for a point of a target.
    Aim {
        place: usize,
        skill: usize,
        heading: DVec3,
        point: DVec3,
        target: Target,
    },
    /// A step along a narrow top, which the grid's cells may miss.
    Balance {
        place: usize,
        top: usize,
    },
    Stroll {
        place: usize,
        wait: f64,
    },
    Ride {
        place: usize,
    },
    Dive {
        place: usize,
    },
    /// Out of a place that seems to be a trap.
    Wriggle {
        place: usize,
    },
    /// The last steps to the goal.
    Finish {
        place: usize,
        to: Option<DVec3>,
    },
    /// With a `stagger` it heads straight for its aim, which is the goal.
    Leap {
        site: usize,
        skill: usize,
        wait: f64,
        stagger: Option<f64>,
        aim: Option<DVec3>,
    },
}

impl Job {
    /// Its turn among those of one tier. Walks come first and then the simplest skills, since each
    /// floor that they find spares the harder leaps at it.
    pub(super) fn turn(&self) -> usize {
        match *self {
            Self::Leap { aim: Some(_), .. } => 1,
            Self::Leap { skill, .. } | Self::Aim { skill, .. } => 2 + skill,
            _ => 0,
        }
    }

    pub(super) fn is_walk(&self) -> bool {
        !matches!(self, Self::Leap { .. } | Self::Aim { .. })
    }
}
