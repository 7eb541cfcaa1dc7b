//! A humanoid's skeleton, and its measures.

use std::sync::Arc;

use traceur::glam::{DQuat, DVec3};
use traceur::math::flatten;

use super::checks::check_stance;
use super::names::{ARM, Bone, FINGERS, HEAD, LEG, TOES, Tree, lineage};
use super::placement::{Placement, aim};
use crate::clip::Part;
use crate::error::Error;
use crate::{Legs, Mannequin, Proportions};

/// A foot's length as a share of the leg's, where no toe bone tells it.
const FOOT: f64 = 0.28;
/// From the ankle to the ball of the foot, as a share of the foot's length.
const BALL: f64 = 0.55;
/// From the wrist to the middle of the palm's skin, out of the back of the hand and along it, in forearms.
const PALM: DVec3 = DVec3::new(0.0, -0.07, 0.3);
/// A head's radius as a share of the hips' width. No bone tells it, and a short, stocky rig has no small head.
const HEAD_BY_HIPS: f64 = 0.55;
/// The shortest bone of a limb, in metres. A shorter one has no direction to speak of.
const SHORTEST: f64 = 0.001;

/// An arm or a leg.
#[derive(Clone, Debug)]
pub(super) struct Chain {
    pub bones: [usize; 3],
    pub lengths: [f64; 2],
    /// The axis that it bends about, in its upper bone's space.
    pub hinge: DVec3,
    /// The end bone's rotation when the palm or sole faces -Y and points along +Z.
    pub flat: DQuat,
    /// From the wrist or ankle to the middle of the palm or sole, then.
    pub pad: DVec3,
    /// Its fingers or toes.
    pub digits: Vec<usize>,
}

#[derive(Debug)]
pub(super) struct Humanoid {
    pub bones: Vec<Bone>,
    /// What both the legs and the trunk hang from.
    pub pelvis: usize,
    /// From above the pelvis to the bone that the arms hang from.
    pub spine: Vec<usize>,
    /// From above that to the head.
    pub neck: Vec<usize>,
    pub legs: [Chain; 2],
    pub arms: Option<[Chain; 2]>,
    /// Every bone in the model's space, at rest.
    pub at_rest: Vec<Placement>,
    pub foot_length: f64,
    proportions: Proportions,
}

/// A model's bones, among which a humanoid's have been found and measured. Clones share their data.
#[derive(Clone, Debug)]
pub struct Skeleton(pub(super) Arc<Humanoid>);

impl Skeleton {
    /// Finds the limbs by their names. At rest the model must be in metres, stand on its origin and
    /// face +Z, with its palms down or toward its thighs. It needs legs, but no arms or head.
    pub fn new(bones: Vec<Bone>) -> Result<Self, Error> {
        Self::with_names(bones, None, None)
    }

    /// For bones with unusual names: the left and the right thigh, shin and foot, and the left and
    /// the right upper arm, forearm and hand. Those that are `None` are looked for as usual.
    pub fn with_names(
        mut bones: Vec<Bone>,
        legs: Option<[[&str; 3]; 2]>,
        arms: Option<[[&str; 3]; 2]>,
    ) -> Result<Self, Error> {
        Tree::new(&bones)?;
        bones.iter_mut().for_each(|bone| bone.rest.rotation = bone.rest.rotation.normalize());
        let tree = Tree::new(&bones)?;
        let place =
            |bone| lineage(&bones, bone).fold(Placement::IDENTITY, |low, it| bones[it].rest * low);
        let at_rest = Vec::from_iter((0..bones.len()).map(place));
        let at = |bone: usize| at_rest[bone].translation;
        let pair = |named: Option<[[&str; 3]; 2]>, words| match named {
            Some([left, right]) => Ok(Some([named_limb(&tree, left)?, named_limb(&tree, right)?])),
            None => Ok::<_, Error>(<[_; 2]>::try_from(tree.limbs(words)).ok().map(|mut pair| {
                pair.sort_by(|a, b| at(b[1]).x.total_cmp(&at(a[1]).x));
                pair
            })),
        };
        let fault = |cause: &str| Error::Skeleton(cause.into());
        let legs = pair(legs, LEG)?.ok_or_else(|| {
            fault("it does not have two legs with bones named like thigh, shin and foot; name them if they are called otherwise")
        })?;
        let arms = pair(arms, ARM)?;
        // Two arms with one hand between them is a slip of naming, and a single arm is not.
        if let (None, [arm], 2) =
            (arms, &tree.limbs(ARM)[..], tree.limbs([ARM[0], ARM[1], &[""]]).len())
        {
            let name = &bones[arm[2]].name;
            return Err(fault(&format!(
                "no bone of the other arm is named like the hand `{name}`"
            )));
        }
        let limbs = || legs.iter().chain(arms.iter().flatten());
        for limb in limbs() {
            check_limb(&bones, &at_rest, limb)?;
        }
        check_stance(legs.map(|leg| leg.map(at)))?;
        let pelvis = tree.fork(&Vec::from_iter(limbs().map(|limb| limb[0])));
        let pelvis = pelvis.ok_or_else(|| fault("its limbs do not hang from one bone"))?;
        let head = tree.below(pelvis, HEAD).next();
        let chest = arms.and_then(|arms| tree.fork(&arms.map(|arm| arm[0]))).unwrap_or(pelvis);
        let between = |low: usize, high: usize| {
            let mut path = Vec::from_iter(lineage(&bones, high).take_while(|&bone| bone != low));
            path.retain(|&bone| legs.iter().all(|leg| !tree.is_below(leg[0], bone)));
            path.reverse();
            path
        };
        // A mesh may be called `Head` too, but hangs from no chest.
        let head = tree.below(chest, HEAD).next().or(head.filter(|_| arms.is_none()));
        let (spine, neck) =
            (between(pelvis, chest), head.map_or(Vec::new(), |it| between(chest, it)));

        let [hip, knee, ankle] = legs[0].map(at);
        let (thigh, shin) = (hip.distance(knee), knee.distance(ankle));
        let ball = tree.below(legs[0][2], TOES).next().map(|toe| at(toe) - ankle);
        if ball.is_some_and(|ball| ball.z < -ball.x.abs() - SHORTEST) {
            return Err(fault("its toes point backward, so it must be turned about"));
        }
        let foot_length = ball.map_or(0.0, |ball| ball.z / BALL).max(FOOT * (thigh + shin));
        let measures = Legs::new(thigh, shin, ankle.y, foot_length)
            .map_err(|cause| Error::Skeleton(format!("its legs cannot be used: {cause}")))?;
        let chain = |bones: [usize; 3], pole: DVec3, frame: DQuat, pad, digits| {
            let [root, middle, end] = bones.map(at);
            let hinge = (end - root).cross(pole).normalize_or(DVec3::X);
            Chain {
                bones,
                lengths: [root.distance(middle), middle.distance(end)],
                hinge: at_rest[bones[0]].rotation.conjugate() * hinge,
                flat: frame.conjugate() * at_rest[bones[2]].rotation,
                pad,
                digits: tree.below(bones[2], digits).collect(),
            }
        };
        let sole = DVec3::new(0.0, -ankle.y, 0.25 * foot_length);
        let legs = legs.map(|leg| chain(leg, DVec3::Z, DQuat::IDENTITY, sole, TOES));
        let arms = arms.map(|arms| {
            arms.map(|arm| {
                let (along, length) = (at(arm[2]) - at(arm[1])).normalize_and_length();
                let outward = DVec3::X * (at(arm[0]).x - at(chest).x).signum();
                let back = flatten(DVec3::Y + outward, along);
                chain(arm, DVec3::NEG_Z, aim(back, along), PALM * length, FINGERS)
            })
        });

        let mut proportions = Proportions::of_stature(Mannequin::stature_for_legs(thigh + shin))?;
        let hips = legs.each_ref().map(|leg| at(leg.bones[0]));
        (proportions.legs, proportions.hip_width) =
            (measures, hips[0].distance(hips[1]).max(SHORTEST));
        proportions.head = proportions.head.max(HEAD_BY_HIPS * proportions.hip_width);
        if let Some(arms) = &arms {
            let shoulders = arms.each_ref().map(|arm| at(arm.bones[0]));
            let middle = shoulders[0].midpoint(shoulders[1]);
            proportions.arm = [arms[0].lengths[0], arms[0].lengths[1] + arms[0].pad.z];
            proportions.shoulder_width = shoulders[0].distance(shoulders[1]);
            proportions.trunk = middle.distance(hips[0].midpoint(hips[1]));
            // A head's bone is at the base of the skull.
            let skull = head.map(|head| at(head).distance(middle) + 0.5 * proportions.head);
            proportions.neck = skull.unwrap_or(proportions.neck);
        }
        let humanoid =
            Humanoid { bones, pelvis, spine, neck, legs, arms, at_rest, foot_length, proportions };
        Ok(Self(Arc::new(humanoid)))
    }

    /// The bones, in the order that they were given.
    pub fn bones(&self) -> &[Bone] {
        &self.0.bones
    }

    /// Its measures, for [`Mannequin::with_proportions`].
    pub fn proportions(&self) -> Proportions {
        self.0.proportions
    }

    /// From hip to ankle, in metres.
    pub fn leg_length(&self) -> f64 {
        self.0.legs[0].lengths.iter().sum()
    }

    /// The upper bone, the lower bone and the end of a limb, if it has that.
    pub fn limb(&self, part: Part) -> Option<[usize; 3]> {
        self.0.chain(part).map(|chain| chain.bones)
    }
}

impl Humanoid {
    pub(super) fn chain(&self, part: Part) -> Option<&Chain> {
        match part {
            Part::LeftHand | Part::RightHand => Some(&self.arms.as_ref()?[part as usize]),
            _ => Some(&self.legs[part as usize - 2]),
        }
    }

    pub(super) fn chains(&self) -> impl Iterator<Item = &Chain> {
        self.arms.iter().flatten().chain(&self.legs)
    }

    /// The bones that the pelvis hangs from.
    pub(super) fn roots(&self) -> impl Iterator<Item = usize> {
        lineage(&self.bones, self.pelvis).skip(1)
    }

    /// Whether a bone is in the spine or hangs from it.
    pub(super) fn is_upper(&self, bone: usize) -> bool {
        lineage(&self.bones, bone).any(|it| Some(&it) == self.spine.first())
    }

    /// Checks a pose that comes from outside.
    pub(super) fn check(&self, pose: &[Placement]) -> Result<(), Error> {
        let (given, own) = (pose.len(), self.bones.len());
        if given != own {
            return Err(Error::Skeleton(format!(
                "a pose has {given} bones, and the skeleton {own}"
            )));
        }
        let mut joints = self.chains().flat_map(|chain| lineage(&self.bones, chain.bones[2]));
        let flat = joints.find(|&bone| pose[bone].scale.min_element() <= 0.0);
        let (bone, what) = match (pose.iter().position(|bone| !bone.is_sound()), flat) {
            (Some(bone), _) => (bone, "is not finite, or its rotation is not a unit"),
            (_, Some(bone)) => (bone, "is mirrored, or scaled to nothing"),
            _ => return Ok(()),
        };
        Err(Error::Skeleton(format!("in a pose, the bone `{}` {what}", self.bones[bone].name)))
    }
}

fn named_limb(tree: &Tree<'_>, names: [&str; 3]) -> Result<[usize; 3], Error> {
    let limb = [tree.exactly(names[0])?, tree.exactly(names[1])?, tree.exactly(names[2])?];
    match (1..3).find(|&joint| !tree.is_below(limb[joint], limb[joint - 1])) {
        Some(joint) => Err(Error::Skeleton(format!(
            "its bone `{}` does not hang from `{}`",
            names[joint],
            names[joint - 1]
        ))),
        None => Ok(limb),
    }
}

fn check_limb(bones: &[Bone], at_rest: &[Placement], limb: &[usize; 3]) -> Result<(), Error> {
    let fault =
        |bone: usize, what| Err(Error::Skeleton(format!("its bone `{}` {what}", bones[bone].name)));
    if let Some(bone) =
        lineage(bones, limb[2]).find(|&it| bones[it].rest.scale.min_element() <= 0.0)
    {
        return fault(bone, "is mirrored, or scaled to nothing");
    }
    let length =
        |pair: &[usize]| at_rest[pair[0]].translation.distance(at_rest[pair[1]].translation);
    let short = limb.windows(2).find(|pair| length(pair) < SHORTEST);
    short.map_or(Ok(()), |pair| fault(pair[0], "is under a millimetre long"))
}
