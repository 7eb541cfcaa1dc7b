//! A triangle of ground on which sweeps are known to meet nothing else.

use glam::DVec3;

use super::lanes::widest;
use super::{Capsule, Neighbourhood, SLACK};
use crate::world::Part;

/// A corner this near a plane, in metres, is in it. It is a tenth of what the motor takes for nothing.
const IN_PLANE: f64 = 1e-10;

/// How far inside the triangle the body's contact must stay, in metres, so that a body sunk by half
/// the slack touches no neighbour.
const INSIDE: f64 = 0.01;

/// What is further than this from the body, or under the ground, in metres, has no say in a sweep.
const CLEAR: f64 = 1e-3;

/// It holds for one gather of a neighbourhood.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    corner: DVec3,
    normal: DVec3,
    /// For each side, the unit direction inward and its distance from `corner`.
    sides: [(DVec3, f64); 3],
    /// The first 64 primitives that a body on the triangle cannot touch, wherever on it that is.
    harmless: u64,
    all_harmless: bool,
}

impl Patch {
    /// The triangle with exactly this normal that `contact` is well inside, and its part.
    pub(crate) fn under(
        near: &Neighbourhood,
        contact: DVec3,
        normal: DVec3,
    ) -> Option<(Self, &Part)> {
        let primitives = &near.found.primitives;
        let (at, mut patch) = primitives.iter().enumerate().find_map(|(at, primitive)| {
            let [a, b, c] = primitive.corners;
            if (contact - a).dot(normal).abs() > SLACK {
                return None;
            }
            // As the kernels work it out, to the bit.
            let cross = (b - a).cross(c - a);
            let own = cross * (1.0 / cross.length_squared().sqrt());
            if own != normal && own != -normal {
                return None;
            }
            let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| {
                let inward = own.cross(to - from).normalize();
                (inward, inward.dot(from - a))
            });
            let patch = Self { corner: a, normal, sides, harmless: 0, all_harmless: false };
            patch.holds(contact).then_some((at, patch))
        })?;
        for (index, primitive) in primitives.iter().enumerate().take(64) {
            let corners = primitive.corners.map(|corner| corner - patch.corner);
            let top = corners.iter().map(|corner| corner.dot(normal)).fold(f64::MIN, f64::max);
            let beside = |&(inward, distance): &(DVec3, f64)| {
                corners.iter().all(|corner| corner.dot(inward) <= distance + CLEAR)
            };
            let flat = near.found.parts[primitive.part as usize].rounding == 0.0;
            let under = top < -CLEAR || top <= IN_PLANE && patch.sides.iter().any(beside);
            patch.harmless |= u64::from(index == at || flat && under) << index;
        }
        patch.all_harmless = patch.harmless.count_ones() as usize == primitives.len();
        Some((patch, &near.found.parts[primitives[at].part as usize]))
    }

    /// Whether a point of the body's skin rests on the triangle.
    #[inline(always)]
    pub(crate) fn holds(&self, contact: DVec3) -> bool {
        let offset = contact - self.corner;
        (-0.5 * SLACK..=IN_PLANE).contains(&offset.dot(self.normal))
            && self.sides.iter().all(|&(inward, distance)| offset.dot(inward) >= distance + INSIDE)
    }

    /// Whether nothing else comes near the capsule on its way.
    #[inline(always)]
    pub(crate) fn is_clear(
        &self,
        near: &mut Neighbourhood,
        capsule: Capsule,
        motion: DVec3,
    ) -> bool {
        self.all_harmless || self.cull(near, capsule.grown(CLEAR), motion)
    }

    fn cull(&self, near: &mut Neighbourhood, capsule: Capsule, motion: DVec3) -> bool {
        let Neighbourhood { level, cull, kept, .. } = near;
        widest!(*level, simd => cull.keep(simd, &capsule, motion, capsule.radius, kept));
        kept.iter().all(|&index| index < 64 && self.harmless >> index & 1 == 1)
    }
}
