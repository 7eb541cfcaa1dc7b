//! One foot: when it stands, and when it lifts.

use traceur::glam::DVec3;
use traceur::math::flatten;
use traceur::{Pose, World};

use super::Frame;
use super::ground::{Ground, Hold};
use super::leg::Sole;
use super::swing::Swing;
use crate::math::{fade, turn};

/// A foot that has no stride to follow steps when it is this far from its place, in leg lengths.
const ASTRAY: f64 = 0.16;
/// The cosines of the twists at which a foot steps when the other is down (35°), and at once (100°).
const TWISTS: [f64; 2] = [0.82, -0.17];
/// A foot that is down this late in its cycle has landed early, and stays.
const EARLY: f64 = 0.85;
/// How long a foot takes to rejoin the animation off the ground, in seconds.
const RELEASE: f64 = 0.06;
/// How fast a foot turns and tilts, in radians a second.
const TURN_RATES: [f64; 2] = [14.0, 7.0];

#[derive(Clone, Copy, Debug, Default)]
enum Stage {
    #[default]
    Unplaced,
    /// Following the animation, at this offset.
    Free(DVec3),
    /// On a hold, for this long.
    Stance(Hold, f64),
    Swing(Swing),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Foot {
    pub sole: Sole,
    stage: Stage,
}

/// What the animation wants of one foot.
pub(super) struct Wish {
    pub side: usize,
    /// The hip, with the pelvis corrected.
    pub hip: DVec3,
    /// The middle of the sole, likewise.
    pub sole: DVec3,
    /// Its height above the animation's floor.
    pub lift: f64,
    /// Where the other foot stands, or is about to.
    pub other: Option<DVec3>,
}

impl Foot {
    pub(crate) fn is_planted(&self) -> bool {
        matches!(self.stage, Stage::Stance(Hold { anchor: Some(_), .. }, _))
    }

    /// How long it has been still, unless it is moving.
    pub(crate) fn stood(&self) -> Option<f64> {
        if let Stage::Stance(_, time) = self.stage { Some(time) } else { None }
    }

    /// The ground that it stands on or is about to, and how soon the leg will be most stretched.
    pub(crate) fn support(&self, frame: &Frame, side: usize, horizon: f64) -> Option<(Hold, f64)> {
        let support = match self.stage {
            Stage::Stance(hold, _) => {
                let left =
                    |stride: crate::Stride| (stride.stance - stride.phases[side]) * stride.period;
                (hold, frame.stride.map_or(0.0, left).clamp(0.0, horizon))
            }
            Stage::Swing(swing) => (swing.hold?, swing.left),
            _ => return None,
        };
        support.0.anchor.map(|_| support)
    }

    /// Goes with whatever it stands on, or else with what the character rides.
    pub(crate) fn ride(&mut self, world: &dyn World, shift: &Pose, dt: f64) {
        self.sole = self.sole.moved(shift);
        match &mut self.stage {
            Stage::Stance(hold, time) => {
                *time += dt;
                if hold.follow(world, shift, dt) {
                    self.sole = hold.sole;
                } else {
                    self.stage = Stage::Free(DVec3::ZERO);
                }
            }
            Stage::Swing(swing) => swing.ride(world, shift, dt),
            _ => {}
        }
    }

    /// Starts where the animation has it: on the ground, if there is any.
    pub(crate) fn place(
        &mut self,
        sole: DVec3,
        on_foot: bool,
        frame: &Frame,
        ground: &mut Ground<'_>,
    ) {
        self.sole = Sole::new(sole, frame.up, frame.facing, frame.up);
        self.stage = Stage::Free(DVec3::ZERO);
        if on_foot {
            let hold = ground.foothold(
                frame.on_level(sole),
                frame.facing,
                frame.facing,
                frame.step_range(),
            );
            (self.sole, self.stage) = (hold.sole, Stage::Stance(hold, 0.0));
        }
    }

    /// Follows the animation, as in the air or on a wall.
    pub(crate) fn release(&mut self, wish: &Wish, frame: &Frame, ground: &mut Ground<'_>) {
        let offset = match self.stage {
            Stage::Free(offset) => offset,
            _ => self.sole.position + frame.moved - wish.sole,
        } * fade(RELEASE, frame.dt);
        turn_sole(&mut self.sole, frame.up, frame.facing, frame);
        self.sole.position = wish.sole + offset;
        self.sole.position += frame.shortfall(wish.hip, &self.sole);
        ground.push_out(&mut self.sole);
        self.stage = Stage::Free(offset);
    }

    /// Stands, lifts, swings or lands.
    pub(crate) fn walk(
        &mut self,
        wish: &Wish,
        other_is_down: bool,
        frame: &Frame,
        ground: &mut Ground<'_>,
    ) {
        match self.stage {
            Stage::Stance(hold, time) if must_lift(&hold, time, wish, other_is_down, frame) => {
                self.stage = Stage::Swing(Swing::lift(wish.side, frame));
            }
            Stage::Free(_) => self.stage = Stage::Swing(Swing::alight(wish.side, frame)),
            _ => {}
        }
        if let Stage::Swing(swing) = &mut self.stage
            && let Some(hold) = swing.advance(&mut self.sole, wish, frame, ground)
        {
            (self.sole, self.stage) = (hold.sole, Stage::Stance(hold, 0.0));
        }
    }
}

fn must_lift(hold: &Hold, stood: f64, wish: &Wish, other_is_down: bool, frame: &Frame) -> bool {
    let twist = flatten(hold.sole.forward, frame.up).normalize_or_zero().dot(frame.facing);
    let tipped = hold.sole.normal.dot(frame.up) < 0.5 * frame.steepest;
    if frame.shortfall(wish.hip, &hold.sole) != DVec3::ZERO || twist < TWISTS[1] || tipped {
        return true;
    }
    if let Some(stride) = frame.stride {
        let phase = stride.phases[wish.side];
        return phase >= stride.stance
            && (phase < EARLY || stood > 0.5 * stride.period && phase < 0.5 * (1.0 + EARLY));
    }
    let astray = flatten(hold.sole.position - hold.nudge - wish.sole, frame.up);
    let is_left_behind =
        astray.length() > ASTRAY * frame.legs.length() && astray.dot(frame.travel) <= 0.0;
    other_is_down && (is_left_behind || twist < TWISTS[0])
}

/// Turns a sole toward a normal and a heading, as far as it can in one frame.
pub(super) fn turn_sole(sole: &mut Sole, normal: DVec3, heading: DVec3, frame: &Frame) {
    let [from, to] =
        [sole.forward, heading].map(|way| flatten(way, frame.up).normalize_or(frame.facing));
    let heading = turn(from, to, TURN_RATES[0] * frame.dt, frame.up);
    let normal = turn(sole.normal, normal, TURN_RATES[1] * frame.dt, heading);
    *sole = Sole::new(sole.position, normal, heading, frame.up);
}
