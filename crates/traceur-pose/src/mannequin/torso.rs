//! The pelvis, the chest and the head: drawn toward what the hands hold, and kept out of the level.

use traceur::glam::{DMat3, DQuat, DVec3};
use traceur::{Capsule, Space};

use super::grasp::{Grasp, Stage};
use super::moment::Moment;
use super::posture::Posture;
use crate::math::fade;

/// The radii of the hips, the trunk and the shoulders, in metres for the figure that postures are written for.
const HIPS: f64 = 0.085;
const TRUNK: f64 = 0.1;
const SHOULDERS: f64 = 0.06;
/// How long it takes to return to its posture, in seconds.
const RECOVERY: f64 = 0.1;
/// The hands draw it in until their arms are stretched by this share, no faster than the second, in m/s, and no further
/// than the third, in arm lengths.
const STRETCH: f64 = 0.95;
const HAUL_SPEED: f64 = 4.0;
const FURTHEST_HAUL: f64 = 0.6;
const PASSES: usize = 5;

/// Where it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Torso {
    pub pelvis: DVec3,
    pub neck: DVec3,
    pub head: DVec3,
    /// Right, up and forward.
    pub hips: DMat3,
    pub chest: DMat3,
    pub gaze: DVec3,
}

impl Torso {
    pub(crate) fn hip(&self, side: usize, now: &Moment<'_>) -> DVec3 {
        self.pelvis + self.hips.x_axis * ((side as f64 - 0.5) * now.build.hip_width)
    }

    pub(crate) fn shoulder(&self, side: usize, now: &Moment<'_>) -> DVec3 {
        self.neck + self.chest.x_axis * ((side as f64 - 0.5) * now.build.shoulder_width)
    }
}

/// How far the pelvis, and the neck beyond that, have given way. It fades, so that they return smoothly.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Give {
    pub shift: DVec3,
    bend: DVec3,
}

impl Give {
    pub(crate) fn relax(&mut self, dt: f64) {
        let left = fade(RECOVERY, dt);
        (self.shift, self.bend) = (self.shift * left, self.bend * left);
    }

    /// `offset` is what the planted feet have added to the pelvis.
    pub(crate) fn torso(&self, posture: &Posture, offset: DVec3, now: &Moment<'_>) -> Torso {
        let (pelvis, posed) = (
            now.world(posture.pelvis) + offset + self.shift,
            now.turned([posture.hips, posture.chest]),
        );
        let spine = (posed.y_axis * now.build.trunk + self.bend).normalize_or(posed.y_axis);
        let chest = DMat3::from_quat(DQuat::from_rotation_arc(posed.y_axis, spine)) * posed;
        // The head does not twist with the shoulders.
        let head = chest
            * DMat3::from_rotation_y(-0.8 * (posture.chest.y + posture.hips.y).clamp(-0.4, 0.4))
            * DMat3::from_rotation_x(-posture.nod);
        let neck = pelvis + spine * now.build.trunk;
        Torso {
            pelvis,
            neck,
            head: neck + head.y_axis * now.build.neck,
            hips: now.turned([posture.hips]),
            chest,
            gaze: head.z_axis,
        }
    }

    /// Gives way to the hands and the level. With an `offset` the feet are planted, and only the spine bends.
    pub(crate) fn settle(
        &mut self,
        posture: &Posture,
        offset: Option<DVec3>,
        hands: &[Grasp; 2],
        now: &Moment<'_>,
        space: &mut Space<'_>,
    ) -> Torso {
        let (mut haul, build) = (HAUL_SPEED * now.dt + now.moved.length(), &now.build);
        let pose = |give: &Self| give.torso(posture, offset.unwrap_or_default(), now);
        let mut torso = pose(self);
        for _ in 0..PASSES {
            let before = (self.shift, self.bend);
            for (side, hand) in hands
                .iter()
                .enumerate()
                .filter(|(_, it)| matches!(it.stage, Stage::Holding | Stage::Reaching))
            {
                let way = hand.hold.spot() - torso.shoulder(side, now);
                let room = (FURTHEST_HAUL * now.arm()
                    - (self.shift + self.bend).dot(way.normalize_or_zero()))
                .max(0.0);
                let pull = (way - way.clamp_length_max(STRETCH * now.arm()))
                    .clamp_length_max(haul.min(room) * hand.weight.powi(4));
                if pull != DVec3::ZERO {
                    haul -= pull.length();
                    self.push(pull, 0.35, offset.is_some(), &torso);
                    torso = pose(self);
                }
            }
            for part in 0..4 {
                let between = |from: DVec3, to: DVec3, radius: f64| Capsule {
                    start: from,
                    axis: to - from,
                    radius,
                };
                let (volume, share) = match part {
                    0 if offset.is_some() => continue,
                    0 => (between(torso.hip(0, now), torso.hip(1, now), HIPS * now.scale), 0.0),
                    1 => (
                        between(
                            torso.pelvis.lerp(torso.neck, 0.35),
                            torso.pelvis.lerp(torso.neck, 0.8),
                            TRUNK * now.scale,
                        ),
                        0.4,
                    ),
                    2 => (
                        between(
                            torso.shoulder(0, now),
                            torso.shoulder(1, now),
                            SHOULDERS * now.scale,
                        ),
                        0.6,
                    ),
                    _ => (Capsule::sphere(torso.head, build.head), 0.6),
                };
                if let Some(overlap) = space.overlap(volume) {
                    self.push(overlap.normal * overlap.depth, share, offset.is_some(), &torso);
                    torso = pose(self);
                }
            }
            if before == (self.shift, self.bend) {
                break;
            }
        }
        torso
    }

    /// Moves the neck: a `share` by bending, as far as that can do it, and the rest by shifting the whole.
    fn push(&mut self, by: DVec3, share: f64, is_planted: bool, torso: &Torso) {
        let across =
            by.reject_from_normalized(torso.chest.y_axis) * if is_planted { 1.0 } else { share };
        self.bend += across;
        if !is_planted {
            self.shift += by - across;
        }
    }
}
