//! The mistakes that are usual in a model or a clip, each named.

use traceur::glam::DVec3;

use super::usual::{keys, letters};
use crate::clip::Clip;
use crate::error::Error;
use crate::stride::Cycle;

/// A leg that is longer than this, in metres, was measured in some other unit.
const LONGEST_LEG: f64 = 10.0;
/// In leg lengths: how far a model may stand from its origin, and a clip's obstacle be from the clip's.
const OFF_ORIGIN: f64 = 0.55;
const FURTHEST_EDGE: f64 = 20.0;
/// In leg lengths: how far an ankle may end a loop from where it began.
const SEAM: f64 = 0.25;
/// Even in a limp, the shorter step is this share of the longer.
const SHORTER_STEP: f64 = 0.3;
/// The slowest that a walk goes, in leg lengths a second.
const SLOWEST: f64 = 0.1;

/// `legs` are the left and the right hip, knee and ankle, at rest.
pub(super) fn check_stance(legs: [[DVec3; 3]; 2]) -> Result<(), Error> {
    let [[left, knee, ankle], [right, _, other_ankle]] = legs;
    let length = left.distance(knee) + knee.distance(ankle);
    let (across, feet) = (left - right, ankle.midpoint(other_ankle));
    let cause = if length > LONGEST_LEG {
        format!("its legs are {length:.0} long, so it is not in metres")
    } else if left.y - ankle.y < 0.5 * left.distance(ankle) {
        "its legs do not point down, so it must be stood up along +Y".into()
    } else if across.z.abs() > across.x.abs() {
        "its hips lie along Z, so it must be turned to face +Z".into()
    } else if feet.length() > OFF_ORIGIN * length {
        format!("its ankles are at {feet:.2}, so it must be moved to stand on its origin")
    } else {
        return Ok(());
    };
    Err(Error::Skeleton(cause))
}

/// Any other key may be that of a game's own move.
pub(super) fn check_key(key: &str) -> Result<(), Error> {
    match keys().find(|(known, _)| letters(known) == letters(key)) {
        Some((known, _)) if known != key => {
            Err(Error::Unplayable(format!("that key is spelt `{known}`")))
        }
        None if key.is_empty() => Err(Error::Unplayable("its key is empty".into())),
        _ => Ok(()),
    }
}

pub(super) fn check_marks(clip: &Clip, leg: f64) -> Result<(), Error> {
    let furthest = clip.edge.length().max(clip.depth);
    let cause = if furthest > FURTHEST_EDGE * leg {
        format!("its edge or depth is {furthest:.0} away, so it is not in metres")
    } else if clip.edge == DVec3::ZERO && clip.contacts.iter().any(Option::is_some) {
        "it has a contact, but no edge".into()
    } else {
        return Ok(());
    };
    Err(Error::Unplayable(cause))
}

/// `ankles` are at even times through a gait, and `last` at its very end.
pub(super) fn check_loop(
    ankles: &[[DVec3; 2]],
    last: [DVec3; 2],
    cycle: &Cycle,
    leg: f64,
) -> Result<(), Error> {
    let leads = ankles.iter().chain(ankles).map(|[left, right]| left.z - right.z);

    let longest = leads.clone().map(f64::abs).fold(0.0, f64::max);
    let mut leaders = Vec::from_iter(
        leads.filter(|lead| lead.abs() > SHORTER_STEP * longest).map(|lead| lead > 0.0),
    );
    leaders.dedup();
    let steps = leaders.len() / 2;
    let cause = if (0..2).any(|side| {
        ankles[0][side].distance(last[side])
            > SEAM * leg + ankles[0][side].distance(ankles[1][side]) * 2.0
    }) {
        "it does not end as it begins, so it is not a whole cycle".into()
    } else if cycle.speed() < SLOWEST * leg {
        return Err(Error::NoStride);
    } else if steps != 2 {
        format!("its feet pass each other {steps} times, and must do so twice")
    } else {
        return Ok(());
    };
    Err(Error::Unplayable(cause))
}
