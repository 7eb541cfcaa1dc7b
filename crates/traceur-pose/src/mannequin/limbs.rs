//! The arms and the legs, from the torso to wherever their ends have got to.

use traceur::glam::{DMat3, DQuat, DVec3};
use traceur::{Capsule, Pose, Space, World};

use super::grasp::{Grasp, Stage};
use super::joint::{Joint, Need, Reach, THERE, clear};
use super::moment::Moment;
use super::posture::Posture;
use super::torso::Torso;
use crate::feet::{Leg, Legs, STRAIGHT};
use crate::hands::Hand;
use crate::ik::Limb;

/// The most that a limb is stretched to a hold, as a share of its length.
const REACH: f64 = 0.99;

/// How fast a foot turns off the ground, in radians a second.
const FOOT_TURN: f64 = 12.0;
/// How far an ankle and a sole keep from the level, as shares of the ankle's height.
const ANKLE_GIRTH: f64 = 0.5;
const TIP_GIRTH: f64 = 0.08;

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
        self.knees.iter_mut().chain(&mut self.elbows).for_each(|it| it.ride(shift));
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
                need: Need::Fixed,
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
            let instep = |turn: DQuat| from_toe(turn, &legs);
            let wanted = now.world(posture.ankles[side]) + shift - instep(turn);
            if last.is_none() {
                toe.put(wanted, None);
            }
            toe.advance(wanted, (hip - instep(turn), REACH * legs.length()), now, space);
            make_room(toe, &mut turn, &legs, space);
            let (end, hinge) = (toe.at + instep(turn), knee_hinge(side, torso, posture));
            let joints = self.knees[side].bend(
                &Reach { root: hip, end, bones: legs.bones, hinge, need: need(toe) },
                now,
                space,
            );
            if joints.end.distance(end) > THERE {
                // The foot goes with its leg, and turns about the ankle if its heel or its toe has no room.
                for back in [1.0, 0.0] {
                    let lever = -instep(turn) - turn * DVec3::Z * (back * legs.foot_length);
                    let freed =
                        clear(joints.end, lever, TIP_GIRTH * legs.ankle_height, space) - joints.end;
                    turn = (DQuat::from_rotation_arc(lever.normalize(), freed.normalize()) * turn)
                        .normalize();
                }
                toe.fall_short(joints.end - instep(turn));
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
                need: need(hand),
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

/// From a foot's toe to its ankle.
fn from_toe(turn: DQuat, legs: &Legs) -> DVec3 {
    turn * (legs.instep(DVec3::Y, DVec3::Z) - DVec3::Z * (0.5 * legs.foot_length))
}

/// Takes a foot out of the level: about its toe if that has a hold, and else as a whole.
fn make_room(toe: &mut Grasp, turn: &mut DQuat, legs: &Legs, space: &mut Space<'_>) {
    for _ in 0..4 {
        let (heel, ankle) = (*turn * DVec3::Z * -legs.foot_length, from_toe(*turn, legs));
        let (at, radius) = (toe.at, TIP_GIRTH * legs.ankle_height);
        let mut meets = |lever: DVec3, volume: Capsule| Some((lever, space.overlap(volume)?));
        let Some((lever, overlap)) =
            meets(ankle, Capsule::sphere(at + ankle, ANKLE_GIRTH * legs.ankle_height))
                .or_else(|| meets(heel, Capsule { start: at, axis: heel, radius }))
        else {
            return;
        };
        let out = overlap.normal * overlap.depth;
        if toe.stage == Stage::Free {
            toe.at += out;
        } else {
            let freed = (lever + out).normalize_or(lever.normalize());
            *turn = (DQuat::from_rotation_arc(lever.normalize(), freed) * *turn).normalize();
        }
    }
}

fn need(grasp: &Grasp) -> Need {
    if grasp.stage == Stage::Free { Need::None } else { Need::Some }
}

fn knee_hinge(side: usize, torso: &Torso, posture: &Posture) -> DVec3 {
    (torso.hips * DMat3::from_rotation_y((2.0 * side as f64 - 1.0) * posture.splay)).x_axis
}

fn rotation(up: DVec3, forward: DVec3) -> DQuat {
    DQuat::from_mat3(&DMat3::from_cols(up.cross(forward), up, forward)).normalize()
}
