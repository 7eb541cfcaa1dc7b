//! Fits a pose's legs to the ground: its direction, stride, lean and footholds.

use traceur::glam::{DQuat, DVec3};
use traceur::{Cache, World};

use super::follow::sole_of;
use super::holds::within_reach;
use super::posed::{Pad, Posed, bend_of};
use super::skeleton::{Chain, Skeleton};
use crate::cue::Cue;
use crate::error::Error;
use crate::math::{Spring, smoothstep, toward};
use crate::{FootPlanter, Limb, Stride, Subject};

/// How far the hips and the stride's length trail the way of travel, in seconds.
const TURN_LAG: f64 = 0.12;
/// How long a foot takes to lie flat, or to go back to its animated angle, in seconds.
const ROLL: f64 = 0.1;
/// How far the hips sink in the hardest landing that has no clip, in leg lengths.
const LANDING_DIP: f64 = 0.45;
/// How long they sink for, and how far they trail, in seconds.
const DIP_TIME: f64 = 0.12;
const DIP_LAG: f64 = 0.09;
/// Ground that is within this of one level, in metres, is the floor that a clip was made for.
const LEVEL: f64 = 0.012;
/// How far apart the ground is felt along the way, in leg lengths, which is under a tread.
const FEEL: f64 = 0.5;
/// The most places at which it is, however fast the body goes.
const MOST_FEELS: usize = 12;
/// The fastest that a foot in the air gives way to the level, in m/s. Pushed out of a solid, it would jump.
const DODGE: f64 = 6.0;

/// The nearest that a swinging ankle comes to its hip, in leg lengths. Nearer, the knee would whip round.
const TIGHTEST: f64 = 0.45;

/// What the legs are asked to do in one tick.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub subject: Subject<'a>,
    pub cue: &'a Cue,
    pub stride: Option<Stride>,
    /// How much the body is turned, leant and dipped, from 0 to 1. A game's own pose is left as it is.
    pub shaping: f64,
    pub has_landing_clip: bool,
    /// For each foot, a point on the level that it is not to sink under.
    pub floors: [DVec3; 2],
    pub dt: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Walker {
    planter: FootPlanter,
    hip_turn: Spring,
    /// The stride's scale, less 1.
    stretch: Spring,
    dip: Spring,
    /// How much each foot has its animated angle, from 0 to 1.
    freedom: [f64; 2],
    /// How much a swinging foot keeps its animated path, and not the planter's, from 0 to 1.
    style: f64,
    /// How far the planter has each ankle from the animation's, and how far that is trailed.
    gaps: [(DVec3, DVec3); 2],
    cache: Cache,
}

impl Walker {
    pub(super) fn new(skeleton: &Skeleton) -> Self {
        let (hip_turn, stretch, dip, freedom, style, gaps, cache) = Default::default();
        Self {
            planter: FootPlanter::new(skeleton.proportions().legs),
            hip_turn,
            stretch,
            dip,
            freedom,
            style,
            gaps,
            cache,
        }
    }

    pub(super) fn apply(
        &mut self,
        pose: &mut Posed,
        step: &Step<'_>,
        world: &dyn World,
    ) -> Result<(), Error> {
        let (rig, Step { subject, cue, stride, dt, .. }) = (pose.skeleton.clone().0, *step);
        let up = subject.state.up();
        self.hip_turn.follow(cue.hip_turn * step.shaping, TURN_LAG, dt);
        self.stretch.follow((cue.stride_scale - 1.0) * step.shaping, TURN_LAG, dt);
        let landing = cue
            .accent
            .filter(|it| it.clip == "land" && it.time < DIP_TIME && !step.has_landing_clip);
        self.dip.follow(landing.map_or(0.0, |it| it.weight * step.shaping), DIP_LAG, dt);

        let turn = DQuat::from_scaled_axis(up * -self.hip_turn.value);
        pose.move_body(turn, DVec3::ZERO);
        pose.bend(&rig.spine, turn.conjugate());
        let (heading, hips) = (turn * subject.facing, pose.hips());
        let soles = rig.legs.each_ref().map(|leg| {
            let sole = pose.pad(leg);
            let ahead = (sole.joint(leg) - hips).dot(heading);
            Pad { position: sole.position + heading * (ahead * self.stretch.value), ..sole }
        });
        let lean = DQuat::from_scaled_axis(up.cross(cue.lean) * step.shaping);
        pose.move_body(lean, up * (-self.dip.value * LANDING_DIP * pose.skeleton.leg_length()));
        let animated = [0, 1].map(|side| {
            let (leg, ankle) = (&rig.legs[side], soles[side].joint(&rig.legs[side]));

            let hip = pose.at(leg.bones[0]);
            Limb::reach(hip, leg.lengths, ankle, pose.hinge(leg).cross(ankle - hip))
        });

        let planted = self.planter.update(subject.facing(heading), &animated, stride, world, dt)?;
        pose.move_body(DQuat::IDENTITY, planted.pelvis_offset);
        let is_level =
            stride.is_some() && self.is_level(subject, pose.skeleton.leg_length(), world);
        self.style = toward(self.style, f64::from(is_level), dt / ROLL);
        for (side, (chain, leg)) in rig.legs.iter().zip(&planted.legs).enumerate() {
            let is_landing =
                |stride: Stride| (1.0 - stride.phases[side]) * stride.period < ROLL + dt;
            let is_free =
                !leg.planted && (!subject.is_on_foot() || stride.is_some_and(|it| !is_landing(it)));
            self.freedom[side] = toward(self.freedom[side], f64::from(is_free), dt / ROLL);
            let freedom = smoothstep(self.freedom[side]);
            let flat = sole_of(leg, chain);
            let rotation = flat.rotation.slerp(soles[side].rotation, freedom);
            let turned = Pad { position: flat.joint(chain) + rotation * chain.pad, rotation };
            let sole = above(turned, (leg.sole, leg.normal), rig.foot_length);
            let styled = within_reach(pose, chain, Pad { rotation, ..soles[side] });
            let styled = above(styled, (subject.state.position(), up), rig.foot_length);
            let sole = sole.mixed(&styled, freedom * smoothstep(self.style));
            let is_clear = if subject.is_on_foot() { smoothstep(self.style) } else { 1.0 };
            let lowered = Pad {
                position: sole.position
                    - up * (too_folded(pose, chain, sole, up) * freedom * is_clear),
                ..sole
            };
            let sole = lowered.no_deeper_than(&sole, subject.state.position(), up);
            let ((before, lag), gap) =
                (self.gaps[side], leg.joints.end - animated[side].end - planted.pelvis_offset);
            let lag = if subject.is_on_foot() { lag } else { lag + before - gap };
            let lag = lag.move_towards(DVec3::ZERO, DODGE * dt);
            self.gaps[side] = (gap, lag);
            let trailing = Pad { position: sole.position + lag, ..sole };
            let sole = match subject.is_on_foot() {
                true => trailing.no_deeper_than(&sole, step.floors[side], up),
                false => trailing,
            };

            pose.put(chain, sole, bend_of(&leg.joints).try_normalize(), 1.0);
            pose.curl(chain, 0.0, 1.0 - freedom);
            pose.planted[side] = leg.planted && freedom == 0.0 && lag == DVec3::ZERO;
        }
        Ok(())
    }

    /// Whether the floor is level as far as the feet will go before they could be given back to the planter.
    fn is_level(&mut self, subject: Subject<'_>, leg: f64, world: &dyn World) -> bool {
        let (position, up) = (subject.state.position(), subject.state.up());
        let (way, speed) = subject.travel().normalize_and_length();
        let feels = ((2.0 * leg + speed * ROLL) / (FEEL * leg)).ceil() as usize;
        let met = subject.meets(world);
        let mut space = self.cache.space(&met, subject.layers());
        subject.is_on_foot()
            && feels < MOST_FEELS
            && (0..=feels).all(|feel| {
                let above = position + (way * (feel as f64 * FEEL - 1.0) + up) * leg;
                let floor = space.ray(above, up * -(leg + 2.0 * LEVEL));
                floor.is_some_and(|floor| (floor.point - position).dot(up).abs() < LEVEL)
            })
    }
}

/// How far a foot must be lowered for its ankle to pass well under the hip.
fn too_folded(pose: &Posed, leg: &Chain, sole: Pad, up: DVec3) -> f64 {
    let (span, least) =
        (sole.joint(leg) - pose.at(leg.bones[0]), TIGHTEST * (leg.lengths[0] + leg.lengths[1]));
    (span.dot(up) + least - 0.5 * span.reject_from_normalized(up).length_squared() / least).max(0.0)
}

/// A pitched sole, raised so that neither end is under a plane that is known to be clear.
fn above(sole: Pad, (point, normal): (DVec3, DVec3), length: f64) -> Pad {
    let pitch = (sole.rotation * DVec3::Z).dot(normal).abs();
    let sunk = (point - sole.position).dot(normal) + 0.5 * length * pitch;
    Pad { position: sole.position + normal * sunk.max(0.0), ..sole }
}
