//! How two characters meet. Each sees the other as it was when the tick began.

use glam::DVec3;

use super::snapshot::Snapshot;
use crate::math::{NO_LENGTH, direction, flatten, heading};
use crate::motor::Meeting;
use crate::sweep::SKIN;

/// How fast one who is held up can make those behind give way, in m/s.
const GIVING_WAY: f64 = 1.0;

/// Gives nothing if this one need not reckon with the other. It `walks` if it is on the ground, and not about to jump.
#[inline(always)]
pub(super) fn meet(own: &Snapshot, other: &Snapshot, walks: bool, dt: f64) -> Option<Meeting> {
    let (push_speed, blocks) = (own.push_speed, own.is_blocked_by(other));
    let travel = own.travel + other.travel;
    let range = travel + SKIN + GIVING_WAY * dt;
    if own.post.is_clear_of(&other.post, range + own.growth) {
        return None;
    }
    let apart = own.volume.apart_from(&other.volume);
    let touching = own.volume.radius + other.volume.radius;
    let (gap, body) = (apart.length() - touching, blocks.then_some(other.volume));
    let headroom = Meeting { body, ..Meeting::default() };
    if gap > range {
        return Some(headroom).filter(|_| blocks && gap <= range + own.growth);
    }
    let depth = (-gap).max(0.0);
    let side_by_side =
        flatten(apart, own.up).length_squared() >= apart.dot(own.up) * apart.dot(own.up);
    // One that stands on this one's head holds it down, but does not hold it back.
    if other.on_head && walks && !side_by_side && apart.dot(own.up) < 0.0 && depth <= SKIN {
        return Some(headroom).filter(|_| blocks);
    }
    // The lighter of the two gives more of the way.
    let share = if own.mass == other.mass { 0.5 } else { other.mass / (own.mass + other.mass) };
    let mut push = match (depth > 0.0 && (side_by_side || depth > SKIN), blocks) {
        (false, _) => 0.0,
        (true, true) => share * depth,
        (true, false) => (push_speed * dt * depth / touching * 2.0 * share).min(share * depth),
    };
    // Two that block each other share the gap by how fast they are, so they seldom both take it.
    let mut theirs = 0.0;
    if blocks && other.is_blocked_by(own) && side_by_side {
        let room = |leader, follower| if leads(leader, follower) { GIVING_WAY * dt } else { 0.0 };
        let (given, taken) = (room(other, own), room(own, other));
        let free = gap - SKIN - given - taken;
        theirs = given + free.max(0.0) * other.travel / (travel + f64::MIN_POSITIVE);
        push = push.max(given.min(-free));
    }
    let shove = match push > 0.0 {
        true => {
            heading(apart, own.up).unwrap_or_else(|| tie(own, other)) * push.min(push_speed * dt)
        }
        false => DVec3::ZERO,
    };
    let closer = direction(apart).unwrap_or(DVec3::ZERO) * theirs;
    let offset = (blocks && !own.is_tangled_with(other)).then_some(closer);
    (blocks || shove != DVec3::ZERO).then_some(Meeting {
        body,
        offset,
        shove,
        velocity: other.velocity,
        carry: other.carried / dt,
    })
}

/// Whether one has the right of way over another: both make the same way, and it is ahead and held
/// up. Without that, rigid bodies arch over a doorway and all stand still.
fn leads(leader: &Snapshot, follower: &Snapshot) -> bool {
    let lead = (leader.volume.start - follower.volume.start).dot(leader.wish + follower.wish);
    let is_ahead = if lead.abs() > NO_LENGTH { lead > 0.0 } else { leader.id < follower.id };
    leader.is_hindered
        && leader.mass >= follower.mass
        && leader.wish.dot(follower.wish) > 0.0
        && is_ahead
}

/// Two in the very same place part in a way that their ids decide.
fn tie(own: &Snapshot, other: &Snapshot) -> DVec3 {
    let (low, high) = (own.id.min(other.id).0, own.id.max(other.id).0);
    let way = level_way(own.up, f64::from((low.wrapping_mul(31) ^ high.wrapping_mul(17)) as u16));
    if own.id < other.id { way } else { -way }
}

/// How one of a heap is shoved, as a share of its `crowd.push_speed`. Their ids spread them evenly
/// over a disc.
pub(super) fn scatter(own: &Snapshot) -> DVec3 {
    let noise = own.id.0.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let share = f64::from((noise >> 32) as u32) / f64::from(u32::MAX);
    level_way(own.up, f64::from(own.id.0 as u16)) * share.sqrt()
}

fn level_way(up: DVec3, radians: f64) -> DVec3 {
    let ((sin, cos), (ahead, aside)) = (libm::sincos(radians), up.any_orthonormal_pair());
    ahead * cos + aside * sin
}
