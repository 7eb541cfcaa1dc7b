//! A capsule swept against a character whose axis is parallel to its own. Seen along that, both are discs.

use glam::DVec3;

use super::cast::{Candidate, Outcome};
use super::cull::ROUNDING;
use super::{Capsule, Cast, PARALLEL};
use crate::math::{NO_LENGTH, direction, flatten};
use crate::world::cluster::TINY;

#[inline(always)]
pub(super) fn meet(cast: &Cast, other: &Capsule) -> Outcome {
    let (own, radii) = (&cast.capsule, cast.capsule.radius + other.radius);
    let Some(up) = direction(other.axis)
        .filter(|&up| flatten(own.axis, up).length_squared() < NO_LENGTH * NO_LENGTH)
    else {
        return Outcome::Unsure;
    };
    let (to, way) = (flatten(other.start - own.start, up), flatten(cast.motion, up));
    let (speed, closing, squared) = (way.length_squared(), to.dot(way), to.length_squared());
    let (nearest, reach) =
        (to - way * (closing / (speed + TINY)).clamp(0.0, 1.0), radii - cast.slack() + ROUNDING);
    if nearest.length_squared() > reach * reach {
        return Outcome::Missed;
    }
    // How far the other's axis starts above this one's, at first and at last.
    let (above, length) = ((other.start - own.start).dot(up), own.axis.dot(up));
    let is_abreast = |above: f64| (-other.axis.dot(up)..=length).contains(&above);
    let (outside, core) = (squared - radii * radii, radii - cast.slack());
    if !(length >= 0.0 && squared > ROUNDING) {
        return Outcome::Unsure;
    }
    let least = PARALLEL * cast.length;
    let enters = |to: DVec3, way: DVec3| {
        let (closing, squared) = (to.dot(way), to.length_squared());
        closing > 0.0
            && closing * closing
                > (squared * least * least).max(way.length_squared() * (squared - core * core))
    };
    if !(is_abreast(above) && is_abreast(above - cast.motion.dot(up))) {
        // From over the head or under the bottom, it may meet that end without closing on the axis.
        let end = if above > length { above - length } else { above + other.axis.dot(up) };
        let may_meet = enters(to, way) || !is_abreast(above) && enters(to + up * end, cast.motion);
        return if may_meet { Outcome::Unsure } else { Outcome::Missed };
    }
    if !enters(to, way) {
        return Outcome::Missed;
    }
    let time = outside / (closing + (closing * closing - speed * outside).sqrt());
    let (then, rise) = (time.max(0.0), cast.motion.dot(up));
    match direction(way * then - to).filter(|_| time <= 1.0) {
        Some(normal) => {
            let point = other.start + up * (rise * then - above).max(0.0) + normal * other.radius;
            Outcome::Met(Candidate {
                time,
                primitive: 0,
                edge: Some(0),
                point,
                normal: normal + 0.0,
            })
        }
        None => Outcome::Unsure,
    }
}
