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
/// The cosines of the twists at which a foot steps when the other is down (35°), and, if the body is on its way, at once (100°).
const TWISTS: [f64; 2] = [0.82, -0.17];
/// A foot that is down this late in its cycle has landed early, and stays.
const EARLY: f64 = 0.85;
/// How long a foot takes to rejoin the animation off the ground, in seconds.
const RELEASE: f64 = 0.06;
/// A foot that the animation has this near its floor, in leg lengths, is down as soon as the body lands.
const READY: f64 = 0.06;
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
    /// From hip to ankle.
    pub span: f64,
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
    /// Where the other foot is now.
    pub beside: DVec3,
    /// How far the ankle was from the hip at the last update.
    pub span: f64,
}

impl Foot {
    pub(crate) fn is_planted(&self) -> bool {
        self.is_down() && self.sole.pitch <= 0.0
    }

    /// Whether any of it is fixed to the ground.
    pub(crate) fn is_down(&self) -> bool {
        matches!(self.stage, Stage::Stance(Hold { anchor: Some(_), .. }, _))
    }

    /// How far the hold that it is making for is beyond its stride.
    pub(crate) fn excess(&self) -> Option<f64> {
        if let Stage::Swing(swing) = self.stage { swing.hold.map(|_| swing.excess) } else { None }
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
                    self.sole = Sole { pitch: self.sole.pitch, ..hold.sole };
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

    /// Is where its owner has put it.
    pub(crate) fn put(&mut self, sole: Sole, span: f64) {
        (self.sole, self.span, self.stage) = (sole, span, Stage::Free(DVec3::ZERO));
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
        let pitch = self.sole.pitch;
        if let Stage::Stance(_, time) = self.stage {
            let share = |stride: crate::Stride| match stride.phases[wish.side] {
                phase if phase < EARLY || time > 0.5 * stride.period => phase / stride.stance,
                _ => 0.0,
            };
            frame.roll_standing(&mut self.sole, frame.stride.map_or(0.5, share), wish.hip);
        }
        match self.stage {
            Stage::Stance(hold, time)
                if must_lift(
                    &Hold { sole: self.sole, ..hold },
                    time,
                    wish,
                    other_is_down,
                    frame,
                ) || ground.has_lost(&hold) =>
            {
                // The swing rolls it in this update, so the stance must not.
                self.sole.pitch = pitch;
                self.stage = Stage::Swing(Swing::lift(wish.side, frame));
            }
            Stage::Free(_) => match self.touch_down(wish, frame, ground) {
                Some(hold) => (self.sole, self.stage) = (hold.sole, Stage::Stance(hold, 0.0)),
                None => self.stage = Stage::Swing(Swing::alight(wish.side, frame)),
            },
            _ => {}
        }
        if let Stage::Swing(swing) = &mut self.stage
            && let Some(hold) = swing.advance(&mut self.sole, wish, frame, ground)
        {
            (self.sole, self.stage) =
                (Sole { pitch: self.sole.pitch, ..hold.sole }, Stage::Stance(hold, 0.0));
        }
    }

    /// The hold of a foot that comes down with the body, if it gets there at the speed of the fall.
    fn touch_down(&self, wish: &Wish, frame: &Frame, ground: &mut Ground<'_>) -> Option<Hold> {
        let is_due = frame.stride.is_none_or(|stride| stride.phases[wish.side] < stride.stance);
        if !is_due
            || wish.lift > READY * frame.legs.length()
            || self.sole.normal.dot(frame.up) < frame.steepest
        {
            return None;
        }
        let wanted = frame.on_level(self.sole.position + frame.moved);
        let hold = ground.foothold(wanted, self.sole.forward, frame.way, frame.step_range());
        let is_near = hold.sole.position.distance(self.sole.position)
            <= (frame.fall + frame.gentle_speed()) * frame.dt;
        let is_flat = hold.sole.normal.distance(self.sole.normal) * frame.legs.foot_length
            <= frame.gentle_speed() * frame.dt;
        (hold.anchor.is_some()
            && is_near
            && is_flat
            && frame.shortfall(wish.hip, &hold.sole) == DVec3::ZERO)
            .then_some(hold)
    }
}

fn must_lift(hold: &Hold, stood: f64, wish: &Wish, other_is_down: bool, frame: &Frame) -> bool {
    let twist = flatten(hold.sole.forward, frame.up).normalize_or_zero().dot(frame.facing);
    let tipped = hold.sole.normal.dot(frame.up) < 0.5 * frame.steepest;
    if frame.shortfall(wish.hip, &hold.sole) != DVec3::ZERO
        || twist < TWISTS[1] && frame.speed > 0.0
        || tipped
    {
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
    *sole = Sole { pitch: sole.pitch, ..Sole::new(sole.position, normal, heading, frame.up) };
}
