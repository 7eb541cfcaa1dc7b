//! The arms and the legs, from the torso to wherever their ends have got to.

use traceur::glam::{DMat3, DQuat, DVec3};
use traceur::{Capsule, Pose, Space, World};

use super::grasp::{Grasp, Stage};
use super::joint::{Joint, Reach, clear};
use super::moment::Moment;
use super::posture::Posture;
use super::torso::Torso;
use crate::feet::{Leg, STRAIGHT};
use crate::hands::Hand;
use crate::ik::Limb;

/// The most that a limb is stretched to a hold, as a share of its length.
const REACH: f64 = 0.99;
/// An end that is further than this from where it was sent, in metres, has not got there.
const THERE: f64 = 1e-6;
/// How fast a foot turns off the ground, in radians a second.
const FOOT_TURN: f64 = 12.0;
/// An ankle keeps this far from the level, as a share of its height over the sole.
const ANKLE_GIRTH: f64 = 0.5;

#[derive(Clone, Debug, Default)]
pub(super) struct Limbs {
    pub hands: [Grasp; 2],
    pub toes: [Grasp; 2],
    /// Each foot's turn from lying along Z with Y up, and whether it was planted; none before the first update.
    feet: Option<[(DQuat, bool); 2]>,
    has_arms: bool,
    knees: [Joint; 2],
    elbows: [Joint; 2],
}

impl Limbs {
    pub(crate) fn ride(&mut self, shift: &Pose, world: &dyn World) {
        self.hands.iter_mut().chain(&mut self.toes).for_each(|it| it.ride(shift, world));
        self.feet.iter_mut().flatten().for_each(|foot| foot.0 = shift.rotation * foot.0);
    }

    /// The way that each planted foot points.
    pub(crate) fn planted_ways(&self) -> impl Iterator<Item = DVec3> {
        self.feet.iter().flatten().filter(|foot| foot.1).map(|foot| foot.0 * DVec3::Z)
    }

    /// The planter's legs, with their knees out of the level.
    pub(crate) fn stand(
        &mut self,
        planted: [Leg; 2],
        torso: &Torso,
        posture: &Posture,
        now: &Moment<'_>,
        space: &mut Space<'_>,
    ) -> [Leg; 2] {
        let dt = self.feet.map(|_| now.dt);
        self.feet = Some(
            planted
                .map(|leg| (rotation(leg.normal, (leg.toe - leg.heel).normalize()), leg.planted)),
        );
        [0, 1].map(|side| {
            let leg = planted[side];
            self.toes[side].put(leg.toe, dt);
            // A knee goes half of the way with its foot.
            let hinge = knee_hinge(side, torso, posture)
                + (leg.toe - leg.heel).cross(leg.normal).normalize();
            let reach = Reach {
                root: leg.joints.root,
                end: leg.joints.end,
                bones: now.build.legs.bones,
                hinge,
                is_fixed: true,
            };
            let joints = self.knees[side].bend(&reach, now, space);
            Leg { joints, ..leg }
        })
    }

    /// The legs off the ground. `shift` is how far the torso has given way.
    pub(crate) fn legs(
        &mut self,
        torso: &Torso,
        posture: &Posture,
        shift: DVec3,
        now: &Moment<'_>,
        space: &mut Space<'_>,
    ) -> [Leg; 2] {
        let (legs, last) = (now.build.legs, self.feet);
        let posed = [0, 1].map(|side| {
            let (hip, toe, axes) = (
                torso.hip(side, now),
                &mut self.toes[side],
                now.turned([posture.hips, posture.feet[side]]),
            );
            let goal = rotation(axes.y_axis, axes.z_axis);
            let mut turn = last.map_or(goal, |last| {
                last[side].0.rotate_towards(goal, FOOT_TURN * now.dt).normalize()
            });
            let instep = |turn: DQuat| {
                legs.instep(turn * DVec3::Y, turn * DVec3::Z)
                    - turn * DVec3::Z * (0.5 * legs.foot_length)
            };
            let wanted = now.world(posture.ankles[side]) + shift - instep(turn);
            if last.is_none() {
                toe.put(wanted, None);
            }
            toe.advance(wanted, (hip - instep(turn), REACH * legs.length()), now, space);
            // An ankle or a heel that would be in the level turns the foot about its toe.
            for _ in 0..4 {
                let (heel, ankle) = (turn * DVec3::Z * -legs.foot_length, instep(turn));
                let girth = ANKLE_GIRTH * legs.ankle_height;
                let mut meets = |lever: DVec3, radius: f64| {
                    Some((lever, space.overlap(Capsule::sphere(toe.at + lever, radius))?))
                };
                let Some((lever, overlap)) =
                    meets(ankle, girth).or_else(|| meets(heel, 0.1 * girth))
                else {
                    break;
                };
                let freed =
                    (lever + overlap.normal * overlap.depth).normalize_or(lever.normalize());
                turn = (DQuat::from_rotation_arc(lever.normalize(), freed) * turn).normalize();
            }
            let (end, hinge) = (toe.at + instep(turn), knee_hinge(side, torso, posture));
            let joints = self.knees[side].bend(
                &Reach { root: hip, end, bones: legs.bones, hinge, is_fixed: false },
                now,
                space,
            );
            if joints.end.distance(end) > THERE {
                toe.fall_short(joints.end - instep(turn));
                // The foot goes with its leg, and turns about the ankle if its toe has no room.
                let (was, freed) = (
                    -instep(turn),
                    clear(joints.end, -instep(turn), 0.1 * legs.ankle_height, space),
                );
                turn =
                    (DQuat::from_rotation_arc(was.normalize(), (freed - joints.end).normalize())
                        * turn)
                        .normalize();
                toe.at = freed;
            }
            let planted = toe.stage == Stage::Holding;
            let heel = toe.at - turn * DVec3::Z * legs.foot_length;
            let sole = heel.midpoint(toe.at).lerp(toe.at, toe.weight);
            (turn, Leg { joints, sole, heel, toe: toe.at, normal: turn * DVec3::Y, planted })
        });
        self.feet = Some(posed.map(|(turn, _)| (turn, false)));
        posed.map(|(_, leg)| leg)
    }

    pub(crate) fn arms(
        &mut self,
        torso: &Torso,
        posture: &Posture,
        now: &Moment<'_>,
        space: &mut Space<'_>,
    ) -> ([Limb; 2], [Option<Hand>; 2]) {
        let has_arms = std::mem::replace(&mut self.has_arms, true);
        let arms = [0, 1].map(|side| {
            let (shoulder, hand) = (torso.shoulder(side, now), &mut self.hands[side]);
            let wanted = shoulder + now.axes * posture.wrists[side] * now.arm();
            if !has_arms {
                hand.at = wanted;
            }
            hand.advance(wanted, (shoulder, REACH * now.arm()), now, space);
            // An elbow points back and down from the line of its arm, and a little outward.
            let (way, outward) = (
                (hand.at - shoulder).normalize_or_zero(),
                torso.chest.x_axis * (2.0 * side as f64 - 1.0),
            );
            let pole = way.cross(torso.chest.x_axis) + outward * (0.3 + 0.5 * hand.weight)
                - torso.chest.z_axis * way.dot(outward).abs();
            let reach = Reach {
                root: shoulder,
                end: hand.at,
                bones: now.build.arm,
                hinge: way.cross(pole),
                is_fixed: false,
            };
            let arm = self.elbows[side].bend(&reach, now, space);
            if arm.end.distance(hand.at) > THERE {
                hand.fall_short(arm.end);
            }
            arm
        });
        let hands = self.hands.map(|hand| {
            let position = match hand.stage {
                Stage::Reaching | Stage::Holding => hand.hold.point,
                Stage::Free | Stage::Stepping => hand.at + hand.hold.point - hand.hold.spot(),
            };
            let (normal, fingers, holds) =
                (hand.hold.normal, hand.hold.fingers, hand.stage == Stage::Holding);
            (hand.weight > 0.0).then_some(Hand {
                position,
                normal,
                fingers,
                weight: hand.weight,
                holds,
            })
        });
        (arms, hands)
    }
}

/// The legs as the posture has them, for the planter.
pub(super) fn posed_legs(torso: &Torso, posture: &Posture, now: &Moment<'_>) -> [Limb; 2] {
    [0, 1].map(|side| {
        let (hip, ankle) = (torso.hip(side, now), now.world(posture.ankles[side]));
        Limb::reach_within(
            STRAIGHT,
            hip,
            now.build.legs.bones,
            ankle,
            torso.hips.x_axis.cross(ankle - hip),
        )
    })
}

fn knee_hinge(side: usize, torso: &Torso, posture: &Posture) -> DVec3 {
    (torso.hips * DMat3::from_rotation_y((2.0 * side as f64 - 1.0) * posture.splay)).x_axis
}

fn rotation(up: DVec3, forward: DVec3) -> DQuat {
    DQuat::from_mat3(&DMat3::from_cols(up.cross(forward), up, forward)).normalize()
}
