//! Two-bone inverse kinematics.

use traceur::glam::{DQuat, DVec3};
use traceur::math::flatten;

use crate::math::arc;

/// A limb follows its target exactly up to this share of its length, and softly beyond.
const FIRM_REACH: f64 = 0.98;

/// The three joints of a leg or an arm.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(clippy::exhaustive_structs, reason = "two bones have three joints")]
pub struct Limb {
    /// The hip or shoulder.
    pub root: DVec3,
    /// The knee or elbow.
    pub middle: DVec3,
    /// The ankle or wrist.
    pub end: DVec3,
}

impl Limb {
    /// A limb with bones of these `lengths` that reaches from `root` for `target`, bent toward the
    /// direction `pole`.
    ///
    /// Past 98% of its length it falls short more and more, so that the knee never snaps straight.
    /// The result is finite for any input: what is not finite counts as zero.
    pub fn reach(root: DVec3, lengths: [f64; 2], target: DVec3, pole: DVec3) -> Self {
        Self::reach_within(FIRM_REACH, root, lengths, target, pole)
    }

    /// The same, exact up to another share of its length.
    pub(crate) fn reach_within(
        share: f64,
        root: DVec3,
        lengths: [f64; 2],
        target: DVec3,
        pole: DVec3,
    ) -> Self {
        /// Larger numbers would overflow when squared.
        const HUGE: f64 = 1e100;
        let sane = |vector: DVec3| {
            if vector.abs().cmplt(DVec3::splat(HUGE)).all() { vector } else { DVec3::ZERO }
        };
        let [upper, lower] = lengths.map(|bone| if bone > 0.0 && bone < HUGE { bone } else { 0.0 });
        let root = sane(root);
        let (way, wanted) = (sane(target) - root).normalize_and_length();
        let (firm, soft) = (share * (upper + lower), (1.0 - share) * (upper + lower));
        let span = if wanted > firm {
            firm + soft * (1.0 - ((firm - wanted) / soft).exp())
        } else {
            wanted
        };
        let span = span.max((upper - lower).abs());
        let along =
            if span > 0.0 { 0.5 * (span + (upper - lower) / span * (upper + lower)) } else { 0.0 };
        // Flattened twice, since a pole along the limb leaves only rounding noise the first time.
        let bend = flatten(flatten(sane(pole), way).normalize_or_zero(), way);
        let bend = if bend.length_squared() > 0.5 {
            bend.normalize()
        } else {
            way.any_orthonormal_vector()
        };
        let aside = (upper * upper - along * along).max(0.0).sqrt();
        Self { root, middle: root + way * along + bend * aside, end: root + way * span }
    }

    /// The world rotations that turn the upper and the lower bone of `animated` into this limb's.
    /// Each goes before that bone's animated world rotation.
    pub fn rotations_from(&self, animated: &Self) -> [DQuat; 2] {
        let upper = arc(animated.middle - animated.root, self.middle - self.root);
        [upper, arc(upper * (animated.end - animated.middle), self.end - self.middle) * upper]
    }
}
