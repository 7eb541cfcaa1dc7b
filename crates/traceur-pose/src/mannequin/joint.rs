//! A knee or an elbow, which keeps out of the level and never whips round.

use traceur::glam::DVec3;
use traceur::math::flatten;
use traceur::{Capsule, Space};

use super::moment::Moment;
use crate::feet::STRAIGHT;
use crate::ik::Limb;
use crate::math::{fade, turn};

/// It keeps this far from the level, as a share of its limb's length. Squeezed, it makes do with the second.
const GIRTH: [f64; 2] = [0.05, 0.01];
/// How long it takes to swivel back, in seconds, and the fastest that it swivels, in radians a second.
const RETURN: f64 = 0.08;
const SWIVEL: f64 = 12.0;
/// The fastest that it moves about its root, in m/s beside the body's speed.
const FASTEST: f64 = 6.5;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Joint {
    /// The axis that it bends about, and the direction of the upper bone.
    last: Option<(DVec3, DVec3)>,
    /// How far the level has turned it from the axis that is wanted, in radians.
    swivel: f64,
}

/// What a limb is asked to do.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub root: DVec3,
    pub end: DVec3,
    pub bones: [f64; 2],
    /// The axis to bend about, if there is room.
    pub hinge: DVec3,
    /// Whether the end must get there, whatever the joint has to do.
    pub is_fixed: bool,
}

impl Joint {
    /// The limb. Its end is elsewhere if the joint could not follow, or has no room.
    pub(crate) fn bend(&mut self, reach: &Reach, now: &Moment<'_>, space: &mut Space<'_>) -> Limb {
        let (Reach { root, end, bones, .. }, length) = (*reach, reach.bones[0] + reach.bones[1]);
        let (mut limb, hinge) = self.swivel(reach, now, space);
        if !reach.is_fixed {
            let (wanted, most) = (
                (limb.middle - root).normalize(),
                (FASTEST * now.scale.sqrt() * now.dt + now.moved.length()) / bones[0],
            );
            let upper = self.last.map_or(wanted, |(_, last)| turn(last, wanted, most, hinge));
            let middle = clear(root, upper * bones[0], GIRTH[1] * length, space);
            if middle.distance_squared(limb.middle) > 1e-12 {
                let lower = (end - middle).normalize_or(upper) * bones[1];
                limb = Limb { root, middle, end: clear(middle, lower, GIRTH[1] * length, space) };
            }
        }
        self.last = Some((hinge, (limb.middle - root).normalize()));
        limb
    }

    /// Turns it about the line of its limb: back toward where it is wanted, and out of the level.
    fn swivel(&mut self, reach: &Reach, now: &Moment<'_>, space: &mut Space<'_>) -> (Limb, DVec3) {
        let (Reach { root, end, bones, .. }, most) = (*reach, SWIVEL * now.dt);
        let way = (end - root).normalize_or(-now.up());
        let wanted = flatten(reach.hinge, way).normalize_or(way.any_orthonormal_vector());
        let last =
            self.last.and_then(|last| flatten(last.0, way).try_normalize()).unwrap_or(wanted);
        let from = wanted.cross(last).dot(way).atan2(wanted.dot(last));
        let turned = |angle: f64| wanted * angle.cos() + way.cross(wanted) * angle.sin();
        let limb =
            |angle: f64| Limb::reach_within(STRAIGHT, root, bones, end, turned(angle).cross(way));
        let [girth, least] = GIRTH.map(|share| share * (bones[0] + bones[1]));

        let mut angle = (self.swivel * fade(RETURN, now.dt)).clamp(from - most, from + most);
        for _ in 0..8 {
            let middle = limb(angle).middle;
            let Some(overlap) = space.overlap(Capsule::sphere(middle, girth)) else { break };
            // How fast it comes out for each radian. Square on to a wall that is none, and it goes the way that it had begun to.
            let arm = flatten(middle - root, way);
            let gain = way.cross(arm).dot(overlap.normal);
            let side = if gain.abs() > 0.05 * arm.length() { gain.signum() } else { from.signum() };
            let step = side * (overlap.depth / gain.abs().max(0.3 * arm.length())).min(0.5);
            // A graze is no reason for a sudden turn.
            let is_urgent = reach.is_fixed && overlap.depth > girth - least;
            let next = if is_urgent {
                angle + step * (1.0 - (girth - 1.1 * least) / overlap.depth)
            } else {
                (angle + step).clamp(angle.min(from - most), angle.max(from + most))
            };
            if (std::mem::replace(&mut angle, next) - next).abs() < 1e-4 {
                break;
            }
        }
        self.swivel = angle;
        (limb(angle), turned(angle))
    }
}

/// The end of a bone, turned about its start as far as it must be for a ball there to be clear.
pub(super) fn clear(start: DVec3, mut bone: DVec3, radius: f64, space: &mut Space<'_>) -> DVec3 {
    let length = bone.length();
    for _ in 0..8 {
        let Some(overlap) = space.overlap(Capsule::sphere(start + bone, radius)) else { break };
        let out = flatten(overlap.normal, bone / length);
        bone = (bone + out * (overlap.depth / out.length_squared().max(0.1)))
            .normalize_or(bone / length)
            * length;
    }
    start + bone
}
