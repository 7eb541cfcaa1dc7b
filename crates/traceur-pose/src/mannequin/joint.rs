//! A knee or an elbow, which keeps out of the level and never whips round.

use std::f64::consts::TAU;

use traceur::glam::{DQuat, DVec3};
use traceur::math::flatten;
use traceur::{Capsule, Pose, Space};

use super::grasp::slide;
use super::moment::Moment;
use crate::feet::STRAIGHT;
use crate::ik::Limb;
use crate::math::{fade, turn};

/// It keeps this far from the level, as a share of its limb's length. Squeezed, it makes do with the second for a moment.
const GIRTH: [f64; 2] = [0.05, 0.004];
/// How far a limb that holds nothing gives way to keep it off, likewise.
const CUSHION: f64 = 0.045;
/// How long it takes to swivel back, in seconds, and the fastest that it swivels, in radians a second.
const RETURN: f64 = 0.08;
const SWIVEL: f64 = 12.0;
/// The fastest that it and the limb's end move of their own accord, in m/s beside the body's speed.
const FASTEST: f64 = 8.5;
/// A joint that is further than this from where it was sent, in metres, has not got there.
pub(super) const THERE: f64 = 1e-6;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Joint {
    /// The axis that it bent about, and where the limb was.
    last: Option<(DVec3, Limb)>,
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
    pub need: Need,
}

/// How much it matters that a limb's end gets there.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Need {
    /// It only follows the posture.
    None,
    /// It makes for a hold, or has one, and gives that up if the joint has no room.
    Some,
    /// It stands, whatever the joint has to do.
    Fixed,
}

impl Joint {
    pub(crate) fn ride(&mut self, shift: &Pose) {
        if let Some((hinge, limb)) = &mut self.last {
            *hinge = shift.rotation * *hinge;
            [&mut limb.middle, &mut limb.end].into_iter().for_each(|it| *it = shift.to_world(*it));
        }
    }

    /// The limb. Its end is elsewhere if the joint could not follow, or has no room.
    pub(crate) fn bend(&mut self, reach: &Reach, now: &Moment<'_>, space: &mut Space<'_>) -> Limb {
        let (Reach { root, end, bones, .. }, length) = (*reach, reach.bones[0] + reach.bones[1]);
        let (mut limb, hinge) = self.swivel(reach, now, space);
        if reach.need != Need::Fixed {
            let (last, least) = (self.last.map_or(limb, |last| last.1), GIRTH[1] * length);
            let most = FASTEST * now.scale.sqrt() * now.dt + 1.5 * now.moved.length();
            let mut wanted = limb.middle;
            if reach.need == Need::None {
                wanted = clear(root, wanted - root, CUSHION * length, space);
            }
            let middle = swing(root, [last.middle, wanted], most, hinge, least, space);
            if middle.distance(limb.middle) + end.distance(limb.end) > THERE {
                let wanted = clear(
                    middle,
                    (end - middle).normalize_or(-now.up()) * bones[1],
                    3.0 * least,
                    space,
                );
                limb = Limb {
                    root,
                    middle,
                    end: swing(middle, [last.end, wanted], most, hinge, least, space),
                };
            }
        }
        self.last = Some((hinge, limb));
        limb
    }

    /// Turns it about the line of its limb: back toward where it is wanted, and out of the level.
    fn swivel(&mut self, reach: &Reach, now: &Moment<'_>, space: &mut Space<'_>) -> (Limb, DVec3) {
        let (Reach { root, end, bones, .. }, most) =
            (*reach, SWIVEL * now.dt + now.moved.length() / reach.bones[0]);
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
            let is_urgent = reach.need == Need::Fixed && overlap.depth > girth - least;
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

/// Takes a bone's end, a ball of `radius`, from one place toward another: by no more than `most`, and round what is in its way.
fn swing(
    start: DVec3,
    [from, to]: [DVec3; 2],
    most: f64,
    hinge: DVec3,
    radius: f64,
    space: &mut Space<'_>,
) -> DVec3 {
    let ((was, apart), (wanted, length)) =
        ((from - start).normalize_and_length(), (to - start).normalize_and_length());
    // What the start's own motion forces on it counts too.
    let spare = (most * most - (apart - length).powi(2)).max(0.0).sqrt();
    let goal = start + turn(was, wanted, spare / length.max(apart), hinge) * length;
    let got = slide(Capsule::sphere(from, 0.9 * radius), goal - from, space);
    clear(start, (got - start).normalize_or(wanted) * length, radius, space)
}

/// The end of a bone, turned about its start as far as it must be for a ball there to be clear.
pub(super) fn clear(start: DVec3, wanted: DVec3, radius: f64, space: &mut Space<'_>) -> DVec3 {
    /// How much of the ball may be left in the level, as a share of its radius.
    const GRAZE: f64 = 0.1;
    let (mut bone, length) = (wanted, wanted.length());
    let mut meets = |bone: DVec3| space.overlap(Capsule::sphere(start + bone, radius));
    for _ in 0..8 {
        let Some(overlap) = meets(bone) else { return start + bone };
        let out = flatten(overlap.normal, bone / length);
        bone = (bone + out * (overlap.depth / out.length_squared().max(0.1)))
            .normalize_or(bone / length)
            * length;
    }
    // Between two bodies, the way out of each leads into the other.
    let across = (wanted / length).any_orthonormal_vector();
    let cone = (1..=12).flat_map(|ring| {
        (0..8).map(move |spoke| (0.1 * f64::from(ring), TAU * f64::from(spoke) / 8.0))
    });
    let mut others = cone.map(|(angle, about)| {
        DQuat::from_axis_angle(across.rotate_axis(wanted / length, about), angle) * wanted
    });
    let mut is_free = |bone: &DVec3| meets(*bone).is_none_or(|it| it.depth < GRAZE * radius);
    start + if is_free(&bone) { bone } else { others.find(is_free).unwrap_or(bone) }
}
