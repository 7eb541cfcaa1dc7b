//! Steps with little room over them.
//!
//! Only its flat bottom holds the body at a lip's height, so it may pass anywhere between there and
//! where its round bottom would rest. It rises as far as it can, and ducks as far as it must.

use glam::DVec3;

use super::limits::CEILING;
use super::{HEIGHT_TOLERANCE, Motor};
use crate::math::{NO_LENGTH, flatten, heading};
use crate::state::Ground;
use crate::sweep::{Hit, SKIN};

/// The most surfaces that one lift slides along. A rough wall has several.
const MAX_SLIDES: usize = 6;

/// A lift goes aside by at most this many times its rise: it follows an overhang of up to 56°.
const MAX_SIDESTEP: f64 = 1.5;

/// The most rises and ducks in which a lip is passed. A gap of a millimetre takes about thirty.
const MAX_SQUEEZES: usize = 48;

/// A ceiling is ducked if it slopes toward or away from the lip this squarely (the cosine of 60°).
/// Any other is a wall beside the step.
const ACROSS: f64 = 0.5;

impl Motor<'_> {
    /// Lifts the body toward the height of `lip`, which lies `inward`. An overhang beside the step
    /// moves it along the lip. Gives the ceiling that stopped it, if one did.
    pub(super) fn rise_to(&mut self, lip: DVec3, inward: DVec3) -> Option<Hit> {
        let (up, along) = (self.state.up, inward.cross(self.state.up));
        let (mut sidestep, mut met) = (0.0, None);
        for _ in 0..MAX_SLIDES {
            let lift = (self.height_of(lip) + SKIN).max(0.0);
            let hit = self.advance((up + along * sidestep) * lift, self.space.blocking)?;
            let needed = -hit.normal.dot(up) / hit.normal.dot(along);
            met = Some(hit);
            // A second wall, on the other side, closes the way.
            if hit.is_character || !(needed.abs() <= MAX_SIDESTEP && needed * sidestep >= 0.0) {
                break;
            }
            sidestep = needed;
        }
        met
    }

    /// Goes on with a lift that a ceiling cut short, and gives whether there was room to.
    #[cold]
    pub(super) fn rise_further(&mut self, met: &Hit) -> bool {
        let (start, up) = (self.state.position, self.state.up);
        let Some((ground, inward)) = self.state.ground.zip(heading(-met.normal, up)) else {
            return false;
        };
        self.rise_to(start - up * (ground.hover + SKIN), inward);
        let rise = -self.height_of(start);
        self.ease(rise);
        let hover = Some(ground.hover + rise).filter(|&hover| hover < -NO_LENGTH).unwrap_or(0.0);
        self.state.ground = Some(Ground { hover, ..ground });
        rise > NO_LENGTH
    }

    /// Whether the body can get over `lip` by rising and ducking.
    #[cold]
    pub(super) fn squeeze_over(&mut self, lip: DVec3, inward: DVec3) -> bool {
        self.rehearse(|motor| {
            let up = motor.state.up;
            for _ in 0..MAX_SQUEEZES {
                let start = motor.state.position;
                motor.rise_to(lip, inward);
                let motion = inward * (lip - motor.state.position).dot(inward).max(0.0);
                let Some(hit) = motor.advance(motion, motor.space.blocking) else { return true };
                if hit.normal.dot(up) < -CEILING {
                    let motion = motion * (1.0 - hit.fraction);
                    motor.sink_under(&hit, motion);
                    if motor.advance(motion, motor.space.blocking).is_none() {
                        return true;
                    }
                } else if (hit.point - lip).dot(up) > SKIN {
                    // The next riser, or a wall. The lip is passed if the body rests on it by now.
                    let depth = motor.limits.sag(motor.limits.cos_slope);
                    return motor.height_of(lip) <= depth;
                }
                if (motor.state.position - start).dot(inward) < 0.1 * HEIGHT_TOLERANCE {
                    break;
                }
            }
            false
        })
    }

    /// Lowers a walking body under a ceiling that it has met, and gives whether there was room to.
    /// One that is `cornered` ducks whatever overhangs: a lip could have lifted it into a pocket.
    #[cold]
    pub(super) fn duck(&mut self, ceiling: &Hit, motion: DVec3, cornered: bool) -> bool {
        let up = self.state.up;
        let Some(ground) = self.state.ground else { return false };
        let below = self.drop_bottom(self.state.position, self.limits.reach);
        let ways = below.and_then(|lip| heading(lip.normal, up)).zip(heading(ceiling.normal, up));
        if !cornered && ways.is_some_and(|(lip, ceiling)| lip.dot(ceiling).abs() < ACROSS) {
            return false;
        }
        let sunk = self.sink_under(ceiling, motion);
        self.ease(-sunk);
        self.state.ground = Some(Ground { hover: ground.hover - sunk, ..ground });
        sunk > NO_LENGTH
    }

    /// Sinks by as much as a level `motion` needs to clear a ceiling, or until the round bottom rests.
    fn sink_under(&mut self, ceiling: &Hit, motion: DVec3) -> f64 {
        let (start, up) = (self.state.position, self.state.up);
        let needed = flatten(motion, up).dot(ceiling.normal) / ceiling.normal.dot(up);
        let motion = up * -needed.clamp(0.0, self.limits.reach);
        let below = self.drop_bottom(start, motion.length());
        self.shift(motion * below.map_or(1.0, |hit| hit.fraction));
        self.height_of(start)
    }
}
