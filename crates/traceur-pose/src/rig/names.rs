//! Finds a humanoid's bones by their names.

use super::placement::Placement;
use crate::error::Error;

/// For each joint of a limb, the words of which its bone's name holds one.
pub(super) type Words = [&'static [&'static str]; 3];
pub(super) const LEG: Words =
    [&["thigh", "upleg", "upperleg"], &["shin", "calf", "knee", "leg"], &["foot", "ankle"]];
pub(super) const ARM: Words = [&["arm"], &["forearm", "lowerarm", "elbow"], &["hand", "wrist"]];
pub(super) const HEAD: &[&str] = &["head"];
pub(super) const TOES: &[&str] = &["toe", "ball"];
pub(super) const FINGERS: &[&str] = &["index", "middle", "ring", "pinky", "little"];

/// One bone of a skeleton.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bone {
    /// What the rigger called it.
    pub name: String,
    /// The index of its parent.
    pub parent: Option<usize>,
    /// Where it is at rest, in its parent's space or else the model's.
    pub rest: Placement,
}

impl Bone {
    /// A bone from its fields.
    pub fn new(name: impl Into<String>, parent: Option<usize>, rest: Placement) -> Self {
        Self { name: name.into(), parent, rest }
    }
}

/// The bones as a tree.
pub(super) struct Tree<'a> {
    bones: &'a [Bone],
    letters: Vec<String>,
    /// Every bone, with those nearer the root first.
    order: Vec<usize>,
}

/// A bone, its parent, and so on.
pub(super) fn lineage(bones: &[Bone], bone: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(bone), |&bone| bones[bone].parent)
}

impl<'a> Tree<'a> {
    pub(super) fn new(bones: &'a [Bone]) -> Result<Self, Error> {
        let fault = |bone: &Bone, what| Error::Skeleton(format!("its bone `{}` {what}", bone.name));
        if let Some(bone) = bones.iter().find(|it| it.parent.is_some_and(|it| it >= bones.len())) {
            return Err(fault(bone, "has a parent that is not in the skeleton"));
        }
        for (index, bone) in bones.iter().enumerate() {
            if lineage(bones, index).nth(bones.len()).is_some() {
                return Err(fault(bone, "has parents that go round in a circle"));
            }
            if !bone.rest.is_sound() {
                return Err(fault(bone, "is not finite at rest, or its rotation is not a unit"));
            }
        }
        let mut order = Vec::from_iter(0..bones.len());
        order.sort_by_cached_key(|&bone| lineage(bones, bone).count());
        let letters = bones.iter().map(|bone| {
            let name = bone.name.to_lowercase().replace(|it: char| !it.is_ascii_alphabetic(), "");
            // Blender calls the whole skeleton that.
            name.replace("armature", "")
        });
        Ok(Self { bones, letters: letters.collect(), order })
    }

    pub(super) fn exactly(&self, name: &str) -> Result<usize, Error> {
        let found = self.bones.iter().position(|bone| bone.name == name);
        found.ok_or_else(|| Error::Skeleton(format!("it has no bone `{name}`")))
    }

    pub(super) fn is_below(&self, bone: usize, above: usize) -> bool {
        lineage(self.bones, bone).skip(1).any(|it| it == above)
    }

    fn has(&self, bone: usize, words: &[&str]) -> bool {
        words.iter().any(|word| self.letters[bone].contains(word))
    }

    /// The bones below one that have one of these words, nearest first.
    pub(super) fn below(&self, above: usize, words: &[&str]) -> impl Iterator<Item = usize> {
        let all = self.order.iter().copied();
        all.filter(move |&bone| self.has(bone, words) && self.is_below(bone, above))
    }

    /// The nearest bone that all of these hang from.
    pub(super) fn fork(&self, ends: &[usize]) -> Option<usize> {
        let holds_all = |&bone: &usize| ends.iter().all(|&end| self.is_below(end, bone));
        lineage(self.bones, ends[0]).find(holds_all)
    }

    /// Each limb's upper bone, lower bone and end.
    pub(super) fn limbs(&self, [upper, lower, end]: Words) -> Vec<[usize; 3]> {
        let mut limbs: Vec<[usize; 3]> = Vec::new();
        for &root in self.order.iter().filter(|&&bone| self.has(bone, upper)) {
            // A twist bone has its limb's name too, and an upper leg is a leg.
            let is_middle = |&bone: &usize| upper == ARM[0] || !self.has(bone, upper);
            let mut middles = self.below(root, lower).filter(is_middle);
            let found =
                middles.find_map(|middle| Some([root, middle, self.below(middle, end).next()?]));
            // A whole model may be called `Farmer`, but an arm has only one hand.
            let forks = |limb: &[usize; 3]| {
                let mut others = self.below(root, lower);
                others.any(|other| {
                    let is_apart = !self.is_below(other, limb[1]) && !self.is_below(limb[1], other);
                    other != limb[1] && is_apart && self.below(other, end).next().is_some()
                })
            };
            let is_new = |limb: &[usize; 3]| limbs.iter().all(|known| known[2] != limb[2]);
            limbs.extend(found.filter(|limb| !forks(limb) && is_new(limb)));
        }
        limbs
    }
}
