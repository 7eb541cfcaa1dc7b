//! How high the hips ride.

use traceur::glam::DVec3;
use traceur::math::flatten;

use super::foot::Foot;
use super::ground::Ground;
use super::leg::Sole;
use super::{Frame, Limb};
use crate::Subject;
use crate::math::{Spring, fade, smoothstep};

/// How long the hips take to follow the ground, in seconds. It is read as far ahead, so none is lost.
const GROUND_LAG: f64 = 0.1;
/// How long they take to dip for a foot, in seconds.
const DIP_LAG: f64 = 0.07;
/// The grade is averaged over this many metres, which is about two treads.
const GRADE_SPAN: f64 = 0.6;
/// How long before a foot comes down the hips start to sink for it, in seconds.
const SINKING: f64 = 0.25;
/// In leg lengths: the stretch that the hips aim for, in a run and at rest; the tightest fold; and the deepest dip.
const EASY_REACH: [f64; 2] = [0.96, 0.994];
const TIGHTEST: f64 = 0.45;
const DEEPEST: f64 = 0.35;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pelvis {
    /// The height of the ground under the body, smoothed, above the collider's lowest point.
    pub level: Spring,
    /// How far the hips are lowered for the feet.
    dip: Spring,
    /// The rise per metre travelled.
    pub grade: f64,
}

impl Pelvis {
    pub(crate) fn offset(&self) -> f64 {
        self.level.value - self.dip.value
    }

    /// Follows the ground after the collider has `moved`; with `None`, starts on it.
    pub(crate) fn follow_ground(
        &mut self,
        subject: Subject<'_>,
        ground: &mut Ground<'_>,
        moved: Option<DVec3>,
        dt: f64,
    ) {
        let (up, travel, tuning) = (ground.up, subject.travel(), subject.controller.tuning());
        if !subject.is_on_foot() {
            self.level = Spring { value: self.level.value * fade(GROUND_LAG, dt), rate: 0.0 };
            self.grade *= fade(GROUND_LAG, dt);
            return;
        }
        let (way, radius) = (travel.normalize_or(subject.facing), tuning.body.radius);
        let step = tuning.step.max_height + 0.25 * radius;
        let range = (step + travel.length() * GROUND_LAG).min(0.9 * subject.height());
        let rise = |side: f64| {
            let mut at = |share: f64| {
                let point = subject.state.position()
                    + travel * (share * GROUND_LAG)
                    + way * (side * 0.25 * radius);
                ground.track(point, way.cross(up) * radius, range).unwrap_or(0.0)
            };
            let ahead = at(1.0);
            if ahead.abs() <= step {
                return ahead;
            }
            // Stairs and slopes come by degrees. The hips do not follow a drop or a wall.
            let between = at(0.5);
            if (0.1..0.9).contains(&(between / ahead)) { ahead } else { 0.0 }
        };
        let goal = [-1.0, 1.0].map(rise).iter().sum::<f64>() / 2.0;
        let Some(moved) = moved else {
            self.level.value = goal;
            return;
        };
        self.level.value -= moved.dot(up);
        let before = self.level.value;
        self.level.follow(goal, GROUND_LAG, dt);
        let most = tuning.step.max_height + radius;
        self.level.value = self.level.value.clamp(-most, most);
        let run = flatten(moved, up).length();
        let climbed = (self.level.value - before).clamp(-2.0 * run, 2.0 * run);
        self.grade += (climbed - self.grade * run) / (GRADE_SPAN + run);
    }

    /// Dips so that the legs reach the holds that they have, and those that they are about to.
    pub(crate) fn dip_for(
        &mut self,
        feet: &[Foot; 2],
        animated: &[Limb; 2],
        frame: &Frame,
        is_first: bool,
    ) {
        let (up, length) = (frame.up, frame.legs.length());
        let velocity = frame.travel + up * (frame.grade * frame.speed);
        let haste = smoothstep((frame.speed / length - 1.5) / 2.5).max((-frame.grade).min(1.0));
        let stretch = (EASY_REACH[1] + (EASY_REACH[0] - EASY_REACH[1]) * haste) * length;
        let (mut easy, mut needed, mut room) = (0.0_f64, f64::MIN, DEEPEST * length);
        for (side, foot) in feet.iter().enumerate() {
            // At rest, the hips make way for a foot that passes close under them.
            let tuck = animated[side].root + up * self.level.value - frame.legs.ankle(&foot.sole);
            if frame.speed == 0.0 && flatten(tuck, up).length() < TIGHTEST * length {
                room = room.min(tuck.dot(up) - 1.2 * frame.folded());
            }
            let Some((hold, soon)) = foot.support(frame, side, DIP_LAG) else { continue };
            let hip = animated[side].root + up * self.level.value;
            // A foot that is left behind can rise onto its toe.
            let is_behind = (hip - hold.sole.position).dot(hold.sole.forward) > 0.0;
            let leg = hip
                - frame.legs.ankle(&Sole {
                    pitch: if is_behind { frame.tiptoe() } else { 0.0 },
                    ..hold.sole
                });
            let dip = |leg: DVec3, reach: f64| {
                let height = reach * reach - flatten(leg, up).length_squared();
                leg.dot(up) - height.max(0.0).sqrt()
            };
            let then = leg
                + velocity
                    * (soon * if is_behind && foot.is_down() { 1.0 - frame.roll } else { 1.0 });
            let urgency = 1.0
                - frame.roll
                    * (1.0 - frame.grade.abs()).max(0.0)
                    * smoothstep((soon - DIP_LAG) / SINKING);
            easy = easy.max(urgency * dip(then, stretch));
            room = room.min(then.dot(up) - TIGHTEST * length);
            if foot.is_down() {
                easy = easy.max(dip(leg, stretch));
                needed = needed.max(dip(
                    hip - frame.legs.ankle(&frame.rolled_on(foot.sole, is_behind)),
                    0.999 * frame.legs.reach(),
                ));
            }
        }
        let (goal, before) = (easy.min(room).max(-DEEPEST * length), self.dip.value);
        if is_first {
            self.dip.value = goal;
            return;
        }
        self.dip.follow(goal, if goal > before { DIP_LAG } else { GROUND_LAG }, frame.dt);
        // A planted foot is kept if a prompt dip will do it, and else lifts.
        if needed <= (before + 0.5 * frame.gentle_speed() * frame.dt).min(DEEPEST * length) {
            self.dip.value = self.dip.value.max(needed);
        }
    }
}
