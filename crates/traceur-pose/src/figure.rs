//! A mannequin that needs no assets.

use traceur::glam::{DQuat, DVec3, dvec3};
use traceur::{Cache, Mode, Target, Tuning, World};

use crate::gait::{Gait, STATURE};
use crate::hands::fingers;
use crate::math::{fade, turn};
use crate::{Error, FootPlanter, Hand, Leg, Legs, Limb, Proportions, Subject, hands};

/// Measures of a figure of [`STATURE`], in metres.
const LEG: [f64; 2] = [0.43, 0.43];
/// From the neck to the hands of a figure that hangs.
const HANGING: f64 = 0.54;
/// How long a hand takes to reach or leave a hold, in seconds.
const GRASP: f64 = 0.04;
/// How long a figure that has left a bar takes to come upright, in seconds.
const RIGHTING: f64 = 0.12;
/// The fastest that a hand goes from one hold to the next, in m/s.
const HAND_SPEED: f64 = 9.0;
/// The figure stoops to hold what is lower than this, by as much and no more than the second, in metres.
const STOOPS_BELOW: f64 = 1.05;
const DEEPEST_STOOP: f64 = 0.75;
/// How fast the figure turns to where the character faces, in radians a second.
const TURN_RATE: f64 = 11.0;

/// A procedural humanoid: the built-in gait, with planted feet and hands that hold on.
#[derive(Clone, Debug)]
pub struct Mannequin {
    scale: f64,
    legs: Legs,
    proportions: Proportions,
    gait: Gait,
    facing: DVec3,
    haul: DVec3,
    /// From the character's up to the figure's.
    tilt: DVec3,
    planter: FootPlanter,
    /// For each hand: how much it follows a hold, and the last hold, from its shoulder.
    grasps: [(f64, DVec3); 2],
    cache: Cache,
}

/// A mannequin's joints in the world. Pairs are left, then right.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// Between the hips.
    pub pelvis: DVec3,
    /// Between the shoulders.
    pub neck: DVec3,
    /// The middle of the head.
    pub head: DVec3,
    /// Shoulder, elbow and hand.
    pub arms: [Limb; 2],
    /// The legs and feet.
    pub legs: [Leg; 2],
    /// What the hands reach for.
    pub hands: [Option<Hand>; 2],
    scale: f64,
}

impl Mannequin {
    /// A figure as tall as the tuning's body.
    pub fn new(tuning: &Tuning) -> Result<Self, Error> {
        tuning.validate()?;
        Self::of_stature(tuning.body.height)
    }

    /// A figure of any height, in metres, such as one whose legs are as long as a rig's.
    pub fn of_stature(stature: f64) -> Result<Self, Error> {
        Self::with_proportions(Proportions::of_stature(stature)?)
    }

    /// A figure with a rig's own measures, so that the rig can follow it joint for joint.
    pub fn with_proportions(proportions: Proportions) -> Result<Self, Error> {
        proportions.check()?;
        let (legs, scale) = (proportions.legs, proportions.legs.length() / (LEG[0] + LEG[1]));
        let (gait, facing, haul, tilt, grasps, cache) = Default::default();
        Ok(Self {
            scale,
            legs,
            proportions,
            gait,
            facing,
            haul,
            tilt,
            planter: FootPlanter::new(legs),
            grasps,
            cache,
        })
    }

    /// How tall a figure is whose legs are this long from hip to ankle, in metres.
    pub fn stature_for_legs(length: f64) -> f64 {
        STATURE * length / (LEG[0] + LEG[1])
    }

    /// Forgets where the feet are. A teleport of over 1.5 m does this by itself.
    pub fn reset(&mut self) {
        self.planter.reset();
        self.facing = DVec3::ZERO;
    }

    /// Poses the figure. Call it after each tick, with that tick's world and length.
    pub fn update<'a>(
        &mut self,
        subject: impl Into<Subject<'a>>,
        world: &dyn World,
        dt: f64,
    ) -> Result<Figure, Error> {
        let subject = subject.into();
        subject.check(dt)?;
        let (state, scale) = (subject.state, self.scale);
        let Proportions { arm, hip_width, shoulder_width, trunk, neck: nape, .. } =
            self.proportions;
        let [hip_width, shoulder_width, trunk, nape] =
            [hip_width, shoulder_width, trunk, nape].map(|it| it / scale);
        let activity = subject.controller.activity(state, world, &mut self.cache)?;
        let side_move = subject.controller.side_activity(state, world, &mut self.cache)?;
        let held = side_move.map_or([None; 2], |it| it.hands);
        let lowest =
            held.iter().flatten().map(|hand| hand.height / scale).fold(STOOPS_BELOW, f64::min);
        let stoop = (STOOPS_BELOW - lowest).min(DEEPEST_STOOP);
        let (from, to) = (subject.facing(self.facing).facing, subject.facing);
        self.facing = turn(from, to, TURN_RATE * dt, state.up());
        let subject = subject.facing(self.facing);
        let (posture, stride) = self.gait.advance(
            subject,
            activity.as_ref(),
            &self.legs,
            (self.planter.grade(), stoop),
            dt,
        );
        // Under a bar the body swings about its middle, which the capsule cannot show.
        let bar = activity.filter(|it| it.clip == "bar").and_then(|it| it.target);
        let tilt = bar.map_or(DVec3::ZERO, |bar| -bar.normal - state.up());
        self.tilt = tilt.lerp(self.tilt, fade(if bar.is_some() { GRASP } else { RIGHTING }, dt));
        let tilt =
            DQuat::from_rotation_arc(state.up(), (state.up() + self.tilt).normalize_or(state.up()));
        let [right, up, facing] = [subject.right(), state.up(), subject.facing].map(|it| tilt * it);
        let feet = state.position() + (state.up() - up) * (0.5 * subject.height());
        let turned = |local: DVec3| (right * local.x + up * local.y + facing * local.z) * scale;
        let across = |side: usize, width: f64| right * ((side as f64 - 0.5) * width * scale);

        let hands = activity.map_or([None; 2], |activity| {
            hands(
                subject,
                &activity,
                &mut self.cache.space(&subject.meets(world), subject.layers()),
            )
        });
        let hands = [0, 1].map(|side| {
            let on = |it: Target| Hand {
                position: it.point,
                normal: it.normal,
                fingers: fingers(it.normal, subject),
                weight: 1.0,
            };
            hands[side].or(held[side].map(on))
        });
        let spine = |lean: f64, length: f64| turned(dvec3(0.0, lean.cos(), lean.sin()) * length);
        // A body that hangs further from its hold than arms reach is drawn nearer.
        let haul = match hands {
            [Some(left), Some(right)] if matches!(state.mode(), Mode::Swing | Mode::Hang) => {
                let neck = feet + turned(posture.pelvis) + spine(posture.lean, trunk);
                let reach = left.position.midpoint(right.position) - neck;
                reach - reach.clamp_length_max(HANGING * scale)
            }
            _ => DVec3::ZERO,
        };
        self.haul = haul.lerp(self.haul, fade(GRASP, dt));
        let origin = feet + self.haul;
        let pelvis = origin + turned(posture.pelvis);
        let animated = [0, 1].map(|side| {
            let (hip, ankle) =
                (pelvis + across(side, hip_width), origin + turned(posture.ankles[side]));
            Limb::reach(hip, self.legs.bones, ankle, right.cross(ankle - hip))
        });
        let planted = self.planter.update(subject, &animated, stride, world, dt)?;
        let pelvis = pelvis + planted.pelvis_offset;

        let neck = pelvis + spine(posture.lean, trunk);

        let arms = [0, 1].map(|side| {
            let shoulder = neck + across(side, shoulder_width);
            let (weight, hold) = &mut self.grasps[side];
            let goal = hands[side].map_or(0.0, |hand| hand.weight);
            let was_free = *weight < 0.5;
            *weight = goal + (*weight - goal) * fade(GRASP, dt);
            let most = if was_free { f64::MAX } else { HAND_SPEED * dt };
            *hold =
                hands[side].map_or(*hold, |hand| hold.move_towards(hand.position - shoulder, most));
            let reach = turned(posture.wrists[side]).lerp(*hold, *weight);
            let pole = reach.normalize_or_zero().cross(right) + across(side, 1.0) / scale;
            Limb::reach(shoulder, arm, shoulder + reach, pole)
        });
        let head = neck + spine(0.6 * posture.lean, nape);
        Ok(Figure { pelvis, neck, head, arms, legs: planted.legs, hands, scale })
    }
}

impl Figure {
    /// The figure as capsules to draw, each two ends and a radius: five for the left side, five for
    /// the right, then the hips, shoulders, trunk and head. Later releases may add more.
    pub fn capsules(&self) -> Vec<([DVec3; 2], f64)> {
        let side = |(leg, arm): (&Leg, &Limb)| {
            let foot = |share| leg.heel.lerp(leg.toe, share) + leg.normal * (0.035 * self.scale);
            [
                ([leg.joints.root, leg.joints.middle], 0.065),
                ([leg.joints.middle, leg.joints.end], 0.048),
                ([foot(0.14), foot(0.86)], 0.035),
                ([arm.root, arm.middle], 0.042),
                ([arm.middle, arm.end], 0.035),
            ]
        };
        let all = self.legs.iter().zip(&self.arms).flat_map(side).chain([
            (self.legs.map(|leg| leg.joints.root), 0.08),
            (self.arms.map(|arm| arm.root), 0.055),
            ([0.1, 0.85].map(|share| self.pelvis.lerp(self.neck, share)), 0.11),
            ([self.head; 2], 0.11),
        ]);
        all.map(|(ends, radius)| (ends, radius * self.scale)).collect()
    }

    /// The figure moved as a whole, as by the easing of a correction. What it holds stays.
    pub fn shifted(mut self, by: DVec3) -> Self {
        let limbs = self.legs.iter_mut().map(|leg| &mut leg.joints).chain(&mut self.arms);
        let joints = limbs.flat_map(|limb| [&mut limb.root, &mut limb.middle, &mut limb.end]);
        joints.chain([&mut self.pelvis, &mut self.neck, &mut self.head]).for_each(|it| *it += by);
        let soles =
            self.legs.iter_mut().flat_map(|leg| [&mut leg.sole, &mut leg.heel, &mut leg.toe]);
        soles.for_each(|point| *point += by);
        self
    }

    /// The figure `alpha` of the way (0 to 1) from the `previous` tick's to this one, for drawing
    /// between ticks.
    pub fn blended(&self, previous: &Self, alpha: f64) -> Self {
        let alpha = if alpha.is_nan() { 1.0 } else { alpha.clamp(0.0, 1.0) };
        let point = |from: DVec3, to: DVec3| from.lerp(to, alpha);
        let limb = |from: Limb, to: Limb| Limb {
            root: point(from.root, to.root),
            middle: point(from.middle, to.middle),
            end: point(from.end, to.end),
        };
        let leg = |from: Leg, to: Leg| Leg {
            joints: limb(from.joints, to.joints),
            sole: point(from.sole, to.sole),
            heel: point(from.heel, to.heel),
            toe: point(from.toe, to.toe),
            normal: point(from.normal, to.normal).normalize_or(to.normal),
            planted: from.planted && to.planted,
        };
        Self {
            pelvis: point(previous.pelvis, self.pelvis),
            neck: point(previous.neck, self.neck),
            head: point(previous.head, self.head),
            arms: [0, 1].map(|side| limb(previous.arms[side], self.arms[side])),
            legs: [0, 1].map(|side| leg(previous.legs[side], self.legs[side])),
            ..*self
        }
    }
}
