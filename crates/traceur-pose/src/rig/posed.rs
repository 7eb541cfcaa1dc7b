//! A skeleton in a pose, and the means to bend it.

use traceur::glam::{DQuat, DVec3};

use super::names::lineage;
use super::placement::{Placement, aim};
use super::skeleton::{Chain, Skeleton};
use crate::Limb;
use crate::clip::Part;
use crate::error::Error;
use crate::math::arc;

/// How much a limb's hinge at rest steadies that of a pose, in which a straight limb has none.
const HINGE_BIAS: f64 = 0.15;
/// The most that a forearm rolls with its hand, in radians, so that the wrist's skin is not wrung.
const FOREARM_ROLL: f64 = 0.8;

/// Where a palm or a sole is. The rotation takes +Y out of the surface, and +Z to the fingers or toes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pad {
    pub position: DVec3,
    pub rotation: DQuat,
}

impl Pad {
    pub(super) fn new(position: DVec3, normal: DVec3, forward: DVec3) -> Self {
        Self { position, rotation: aim(normal, forward) }
    }

    pub(super) fn mixed(&self, other: &Self, share: f64) -> Self {
        let rotation = self.rotation.slerp(other.rotation, share);
        Self { position: self.position.lerp(other.position, share), rotation }
    }

    /// This, raised so that it is no further under the level of `floor` than it `was`.
    pub(super) fn no_deeper_than(self, was: &Self, floor: DVec3, up: DVec3) -> Self {
        let sunk = (was.position - floor).dot(up).min(0.0) - (self.position - floor).dot(up);
        Self { position: self.position + up * sunk.max(0.0), ..self }
    }

    /// The wrist or ankle.
    pub(super) fn joint(&self, chain: &Chain) -> DVec3 {
        self.position - self.rotation * chain.pad
    }
}

/// A skeleton's bones as they are to be drawn.
#[derive(Clone, Debug)]
pub struct Posed {
    pub(super) skeleton: Skeleton,
    pub(super) bones: Vec<Placement>,
    /// For each [`Part`], how much its place in the world matters, from 0 to 1.
    pub(super) held: [f64; 4],
    pub(super) planted: [bool; 2],
}

impl Posed {
    /// Each bone in its parent's space, in the skeleton's order. One with no parent is in the world.
    pub fn bones(&self) -> &[Placement] {
        &self.bones
    }

    /// A bone in the world.
    ///
    /// # Panics
    /// If the skeleton has no bone of that index.
    pub fn world(&self, bone: usize) -> Placement {
        let above = lineage(self.skeleton.bones(), bone).skip(1);
        above.fold(self.bones[bone], |below, bone| self.bones[bone] * below)
    }

    /// The middle of a palm or a sole, with +Y out of the back of the hand or the top of the foot, and
    /// +Z toward the fingers or toes. A skeleton with no arms has no palms.
    pub fn part(&self, part: Part) -> Option<Placement> {
        let Pad { position, rotation } = self.pad(self.skeleton.0.chain(part)?);
        Some(Placement { rotation, ..Placement::at(position) })
    }

    /// Whether the left and the right foot are fixed to what they stand on.
    pub fn planted(&self) -> [bool; 2] {
        self.planted
    }

    /// The pose moved as a whole.
    pub fn shifted(mut self, by: DVec3) -> Self {
        self.place(Placement::at(by));
        self
    }

    /// The pose `alpha` of the way (0 to 1) from the `previous` tick's to this one. Hands and feet that
    /// hold still in both do so in between. A pose of another skeleton is ignored.
    pub fn blended(&self, previous: &Self, alpha: f64) -> Self {
        if alpha.is_nan() || alpha >= 1.0 || previous.bones.len() != self.bones.len() {
            return self.clone();
        }
        let mut between = previous.mixed(self, alpha.max(0.0));
        between.planted = [0, 1].map(|side| self.planted[side] && previous.planted[side]);
        between
    }

    /// The same pose for an engine that keeps the model where it is: the bones that the pelvis hangs from
    /// are as in `live`, where the topmost is in the world, and the pelvis makes up for that.
    pub fn under(mut self, live: &[Placement]) -> Result<Self, Error> {
        let rig = self.skeleton.clone().0;
        rig.check(live)?;
        let pelvis = self.world(rig.pelvis);
        rig.roots().for_each(|bone| self.bones[bone] = live[bone]);
        self.set_world(rig.pelvis, pelvis);
        Ok(self)
    }

    pub(super) fn at_rest(skeleton: &Skeleton) -> Self {
        let bones = skeleton.bones().iter().map(|bone| bone.rest).collect();
        Self { skeleton: skeleton.clone(), bones, held: [0.0, 0.0, 1.0, 1.0], planted: [false; 2] }
    }

    /// A pose from outside, with all its root motion in the pelvis, so that any two can be mixed.
    pub(super) fn from_bones(skeleton: &Skeleton, bones: &[Placement]) -> Result<Self, Error> {
        skeleton.0.check(bones)?;
        let unit = |bone: &Placement| Placement { rotation: bone.rotation.normalize(), ..*bone };
        let rest = Self::at_rest(skeleton);
        Self { bones: bones.iter().map(unit).collect(), ..rest.clone() }.under(&rest.bones)
    }

    /// Takes the pose from a model's space to the space that the model is in.
    pub(super) fn place(&mut self, model: Placement) {
        let all = self.bones.iter_mut().zip(self.skeleton.bones());
        all.filter(|it| it.1.parent.is_none()).for_each(|(bone, _)| *bone = model * *bone);
    }

    /// Goes a share of the way to another pose, bone by bone.
    pub(super) fn mix(&mut self, other: &[Placement], share: f64) {
        let rig = &self.skeleton.0;
        let swung = rig.arms.as_ref().map(|arms| {
            arms.each_ref().map(|arm| {
                let (bone, rest) = (arm.bones[0], rig.bones[arm.bones[0]].rest.rotation);
                (bone, past_rest(self.bones[bone].rotation, other[bone].rotation, rest, share))
            })
        });
        self.bones.iter_mut().zip(other).for_each(|(bone, other)| *bone = bone.mixed(other, share));
        swung.into_iter().flatten().for_each(|(bone, turn)| self.bones[bone].rotation = turn);
    }

    /// The same, but what is held goes in a straight line.
    pub(super) fn mixed(&self, other: &Self, share: f64) -> Self {
        let (mut mixed, rig) = (self.clone(), &self.skeleton.0);
        mixed.mix(&other.bones, share);
        // Not by way of the root, which may have turned far more than the body.
        let pelvis = self.world(rig.pelvis).mixed(&other.world(rig.pelvis), share);
        mixed.set_world(rig.pelvis, pelvis);
        for part in Part::ALL {
            let [from, to] = [self, other].map(|pose| pose.held[part as usize]);
            mixed.held[part as usize] = from + (to - from) * share;
            if let Some(chain) = rig.chain(part) {
                let pad = self.pad(chain).mixed(&other.pad(chain), share);
                mixed.put(chain, pad, None, mixed.held[part as usize]);
            }
        }
        mixed
    }

    pub(super) fn at(&self, bone: usize) -> DVec3 {
        self.world(bone).translation
    }

    fn above(&self, bone: usize) -> Placement {
        self.skeleton.bones()[bone].parent.map_or(Placement::IDENTITY, |parent| self.world(parent))
    }

    pub(super) fn set_world(&mut self, bone: usize, world: Placement) {
        self.bones[bone] = world.within(&self.above(bone));
    }

    pub(super) fn set_rotation(&mut self, bone: usize, world: DQuat) {
        self.bones[bone].rotation = (self.above(bone).rotation.conjugate() * world).normalize();
    }

    /// Turns a bone about its own origin, by a rotation in the world.
    pub(super) fn turn(&mut self, bone: usize, by: DQuat) {
        self.set_rotation(bone, by * self.world(bone).rotation);
    }

    /// Shares a turn among a run of bones, so that the last has all of it.
    pub(super) fn bend(&mut self, bones: &[usize], by: DQuat) {
        let each = DQuat::IDENTITY.slerp(by, 1.0 / bones.len().max(1) as f64);
        bones.iter().for_each(|&bone| self.turn(bone, each));
    }

    /// The point between the hip joints.
    pub(super) fn hips(&self) -> DVec3 {
        let [left, right] = self.skeleton.0.legs.each_ref().map(|leg| self.at(leg.bones[0]));
        left.midpoint(right)
    }

    /// Turns the whole body about its hips, and then moves it.
    pub(super) fn move_body(&mut self, turn: DQuat, by: DVec3) {
        let (pelvis, hips) = (self.skeleton.0.pelvis, self.hips());
        let about = Placement { rotation: turn, ..Placement::at(hips + by - turn * hips) };
        self.set_world(pelvis, about * self.world(pelvis));
    }

    /// How a bone has turned in the world from the model's rest.
    pub(super) fn turned(&self, bone: usize) -> DQuat {
        self.world(bone).rotation * self.skeleton.0.at_rest[bone].rotation.conjugate()
    }

    pub(super) fn limb(&self, chain: &Chain) -> Limb {
        let [root, middle, end] = chain.bones.map(|bone| self.at(bone));
        Limb { root, middle, end }
    }

    pub(super) fn pad(&self, chain: &Chain) -> Pad {
        let end = self.world(chain.bones[2]);
        let rotation = end.rotation * chain.flat.conjugate();
        Pad { position: end.translation + rotation * chain.pad, rotation }
    }

    /// The axis that a limb is bent about.
    pub(super) fn hinge(&self, chain: &Chain) -> DVec3 {
        let at_rest = self.world(chain.bones[0]).rotation * chain.hinge;
        (bend_of(&self.limb(chain)) + at_rest * HINGE_BIAS).normalize_or(at_rest)
    }

    /// Bends a limb so that its wrist or ankle is at `target`, or as near as it gets, about `hinge` or
    /// else its own. Unlike [`Limb::reach`] it is exact to full stretch, so that it can be done twice.
    pub(super) fn reach(&mut self, chain: &Chain, target: DVec3, hinge: Option<DVec3>) {
        let (now, own) = (self.limb(chain), self.hinge(chain));
        let from = [now.middle - now.root, now.end - now.middle];
        let [upper, lower] = from.map(DVec3::length);
        let (way, span) = (target - now.root).normalize_and_length();
        let span = span.clamp((upper - lower).abs(), upper + lower).max(f64::EPSILON);
        let hinge = hinge.unwrap_or_else(|| arc(now.end - now.root, way) * own);
        let pole = hinge.cross(way).try_normalize().unwrap_or(way.any_orthonormal_vector());
        let along = 0.5 * (span + (upper - lower) * (upper + lower) / span);
        let middle = way * along + pole * (upper * upper - along * along).max(0.0).sqrt();
        let before = [0, 1].map(|joint| self.world(chain.bones[joint]).rotation);
        for (joint, to) in [middle, way * span - middle].into_iter().enumerate() {
            let turn = aim(to, way.cross(pole)) * aim(from[joint], own).conjugate();
            self.set_rotation(chain.bones[joint], turn * before[joint]);
        }
    }

    /// Puts a palm or a sole in a place. With a `weight` under 1, each joint goes only part of the way.
    pub(super) fn put(&mut self, chain: &Chain, pad: Pad, hinge: Option<DVec3>, weight: f64) {
        if weight > 0.0 {
            self.ease(chain, weight, &mut [None; 3], |pose| {
                pose.reach(chain, pad.joint(chain), hinge);
                pose.set_rotation(chain.bones[2], pad.rotation * chain.flat);
            });
        }
    }

    /// Makes a share of a change to a limb. `turns` keeps each joint's whole turn from tick to tick, so
    /// that one of about half a circle goes on by the same side.
    pub(super) fn ease(
        &mut self,
        chain: &Chain,
        share: f64,
        turns: &mut [Option<DQuat>; 3],
        change: impl FnOnce(&mut Self),
    ) {
        if share == 1.0 {
            return change(self);
        }
        let [root, middle, end] = chain.bones;
        // The end is eased in the world, where it has less far to turn than on a limb that swings.
        let read = |pose: &Self| {
            [pose.bones[root].rotation, pose.bones[middle].rotation, pose.world(end).rotation]
        };
        let before = read(self);
        change(self);
        let (after, rig) = (read(self), &self.skeleton.0);
        let is_arm = rig.arms.iter().flatten().any(|arm| arm.bones[0] == root);
        let rest = rig.bones[root].rest.rotation;
        let eased = [0, 1, 2].map(|joint| {
            let (from, to) = (before[joint], after[joint]);
            let turn = from.conjugate() * to;
            // A shoulder starts as in `past_rest`, and any other joint by the shorter way.
            let first = if is_arm && joint == 0 { from.dot(rest) * to.dot(rest) } else { turn.w };
            let turn = turn * turns[joint].map_or(first, |last| turn.dot(last)).signum();
            turns[joint] = Some(turn);
            (from * DQuat::IDENTITY.slerp_long(turn, share)).normalize()
        });
        (self.bones[root].rotation, self.bones[middle].rotation) = (eased[0], eased[1]);
        self.set_rotation(end, eased[2]);
    }

    /// Puts a palm in a place, and lets the forearm take up some of its twist.
    pub(super) fn put_palm(&mut self, arm: &Chain, pad: Pad, hinge: Option<DVec3>) {
        self.put(arm, pad, hinge, 1.0);
        let ([_, forearm, hand], limb) = (arm.bones, self.limb(arm));
        let axis = (limb.end - limb.middle).normalize_or_zero();
        let twist = self.turned(hand) * self.turned(forearm).conjugate();
        // The sine of the twist, which unlike the angle has no seam at half a turn.
        let sine = 2.0 * twist.w * twist.xyz().dot(axis);
        let held = self.world(hand).rotation;
        self.turn(forearm, DQuat::from_scaled_axis(axis * (FOREARM_ROLL * sine)));
        self.set_rotation(hand, held);
    }

    /// Takes a limb's fingers or toes a share of the way to their rest, curled by an angle at each joint.
    pub(super) fn curl(&mut self, chain: &Chain, angle: f64, share: f64) {
        let rig = &self.skeleton.0;
        let across = rig.at_rest[chain.bones[2]].rotation * chain.flat.conjugate() * DVec3::X;
        for &bone in &chain.digits {
            let axis = rig.at_rest[bone].rotation.conjugate() * across;
            let curled = rig.bones[bone].rest.rotation * DQuat::from_scaled_axis(axis * angle);
            self.bones[bone].rotation = self.bones[bone].rotation.lerp(curled, share);
        }
    }
}

/// A share of the way between two turns of a shoulder, by the side on which its rest is. From the
/// thigh to overhead is half a turn, so the shortest way could change sides from one tick to the next.
fn past_rest(from: DQuat, to: DQuat, rest: DQuat, share: f64) -> DQuat {
    let [from, to] = [from, to].map(|turn| turn * turn.dot(rest).signum());
    from.slerp_long(to, share).normalize()
}

/// The axis that a limb is bent about, as long as the sine of its bend.
pub(super) fn bend_of(limb: &Limb) -> DVec3 {
    (limb.end - limb.middle)
        .normalize_or_zero()
        .cross((limb.middle - limb.root).normalize_or_zero())
}
