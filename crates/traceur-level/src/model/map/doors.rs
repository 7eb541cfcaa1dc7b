//! What a door is there for: to be passed, crossed or ridden. Lengths are in map units, and the
//! defaults are those of Quake's `doors.qc` and `buttons.qc`.

use std::collections::HashSet;

use glam::DVec3;
use traceur::Aabb;

use super::entity::Entity;
use super::fate::{Fate, LONGEST_PAUSE, pause_of};
use super::locks::is_shot;
use super::movers::{Lock, Movers};
use super::stance::{HEAD, PLAYER, Stance, is_platform, tops};

const SPEED: f64 = 100.0;
/// How much of a door or a lift, and of a button, stays in view.
pub(super) const LIP: f64 = 8.0;
const BUTTON_LIP: f64 = 4.0;
/// The heights that Quake's player steps and jumps up, and the speed at which it runs.
const STEP: f64 = 18.0;
const JUMP: f64 = 45.0;
const RUN: f64 = 320.0;
/// How much further a door opens than in the game: the default body is so much taller than
/// Quake's player, and cannot crouch under water.
const TALLER: f64 = 2.0;
/// How far a player gets from a button to a lift however fast that is.
const DASH: f64 = 128.0;
/// The fewest heights that make doors a flight of stairs.
const TREADS: usize = 3;

const START_OPEN: u32 = 1;
const SECRET_LEFT: u32 = 2;
const SECRET_DOWN: u32 = 4;

impl<'a> Movers<'a> {
    /// A door that serves as a lift or a hatch is of use at both ends, so it goes to and fro.
    pub(super) fn door(&self, door: &'a Entity, bounds: Aabb) -> (Fate, Lock) {
        use Stance::{Barrier, Buried, Floor, Ledge};
        let ((linked, lock), size) = (self.linked(door), bounds.max - bounds.min);
        let (way, starts_open) = (way_of(door, size, LIP), door.has_flag(START_OPEN));
        let ends @ [from, to] = if starts_open { [way, DVec3::ZERO] } else { [DVec3::ZERO, way] };
        let stances = self.surroundings.stances(door, bounds, ends);
        let (is_slab, moves_once) = (size.z <= PLAYER, door.waits_for_ever());
        let (speed, pause) = (door.speed(SPEED), pause_of(size));
        let wait = door.number("wait").unwrap_or_default().min(LONGEST_PAUSE);
        // A bridge or a pillar that comes or a block that gives way, unlike a floor that goes or a gate that shuts.
        let makes_a_way = match is_slab {
            true => to.z > from.z || starts_open && to.z == from.z,
            false => !starts_open || to.z > from.z && stances[0] != Buried,
        };
        let makes_a_way = makes_a_way && is_platform(size) && stances[1] != Barrier;
        let is_tall = size.z > size.x.min(size.y);
        let fate = match stances {
            _ if matches!(lock, Lock::Never) && starts_open => {
                return (Fate::Open(way), Lock::Free);
            }
            _ if moves_once && self.is_stair(door) => Fate::Settled(to),
            [Buried | Barrier | Ledge, Barrier] | [Barrier, Ledge] => {
                // One that would only shut a way needs nothing.
                return (Fate::Overlap(ends), if starts_open { Lock::Free } else { lock });
            }
            [Barrier | Ledge, Buried] => {
                Fate::Open(to + DVec3::Z * ((to - from).normalize_or_zero().z * TALLER))
            }
            [Barrier, Floor] if to.z > from.z => Fate::Open(to),
            [Floor, Buried] if is_tall && to.z == from.z => Fate::Open(to),
            [Buried, Buried] | [Ledge, Ledge] if !is_platform(size) && !starts_open => {
                Fate::Open(to)
            }
            _ if !moves_once => Fate::shuttle(ends, speed, pause.max(wait)),
            _ if makes_a_way && !self.can_be_ridden(door, linked, bounds, from) => {
                Fate::Settled(to)
            }
            _ => Fate::one_way(ends, speed, pause),
        };
        (fate, lock)
    }

    /// Whether a player can be standing on a door, at the offset that it starts from, as it sets out.
    fn can_be_ridden(
        &self,
        door: &Entity,
        linked: &[&'a Entity],
        bounds: Aabb,
        from: DVec3,
    ) -> bool {
        // Until it has risen by a jump's height, it can still be boarded.
        let near = DASH + RUN * JUMP / door.speed(SPEED);
        let mut heights = Vec::from_iter(tops(door, bounds).iter().map(|top| top.z));
        heights.push(bounds.max.z);
        let over = |height: f64| {
            let [low, high] = [bounds.min - near, bounds.max + near];
            Aabb::new(low.with_z(height - STEP) + from, high.with_z(height + HEAD) + from)
        };
        let is_delayed = |it: &&Entity| it.number("delay").is_some();
        let is_handy = |it: &&Entity| {
            let spot = it.bounds.or(it.vector("origin").map(|at| Aabb::new(at, at)));
            is_shot(it)
                || it.class.starts_with("monster_")
                || spot.is_none_or(|it| heights.iter().any(|&top| it.intersects(&over(top))))
        };
        let mut chains = linked.iter().flat_map(|it| it.names()).map(|it| self.wiring.chain_to(it));
        self.locks.yield_to_player(linked)
            || chains.any(|[causes, relays]| {
                causes.iter().any(is_handy) || causes.iter().chain(&relays).any(is_delayed)
            })
    }

    /// Whether it is one of several treads that one name sends to different heights. Bars lie one over another.
    fn is_stair(&self, door: &Entity) -> bool {
        let top = |it: &Entity| {
            let (bounds, name) = (it.bounds?, it.text("targetname")?);
            let size = bounds.max - bounds.min;
            let is_tread = size.x.min(size.y) >= PLAYER / 2.0 && size.x.max(size.y) >= PLAYER;
            let way = if it.has_flag(START_OPEN) { DVec3::ZERO } else { way_of(it, size, LIP) };
            (is_tread && door.text("targetname") == Some(name))
                .then_some((bounds.center().with_z(bounds.max.z) + way).as_i64vec3())
        };
        top(door).is_some() && {
            let tops = Vec::from_iter(self.locks.doors.iter().flatten().filter_map(|it| top(it)));
            HashSet::<i64>::from_iter(tops.iter().map(|it| it.z)).len() >= TREADS
                && HashSet::<_>::from_iter(tops.iter().map(|it| it.truncate())).len() >= TREADS
        }
    }
}

/// From where a sliding door or a button is drawn to where it stands open.
fn way_of(door: &Entity, size: DVec3, usual_lip: f64) -> DVec3 {
    let direction = door.direction();
    direction * (direction.dot(size).abs() - door.number("lip").unwrap_or(usual_lip))
}

/// How far a button moves, if that is far enough to let a player by.
pub(super) fn button_way(button: &Entity, size: DVec3) -> Option<DVec3> {
    Some(way_of(button, size, BUTTON_LIP)).filter(|way| way.length() >= PLAYER && size.z > JUMP)
}

/// A secret door slides to its side or down, and then ahead.
pub(super) fn secret_way(door: &Entity, size: DVec3) -> DVec3 {
    let ahead = door.direction();
    let side = match ahead.cross(DVec3::Z) {
        _ if door.has_flag(SECRET_DOWN) => DVec3::NEG_Z,
        right if door.has_flag(SECRET_LEFT) => -right,
        right => right,
    };
    let along = |way: DVec3, key| way * door.number(key).unwrap_or(way.dot(size).abs());
    along(side, "t_width") + along(ahead, "t_length")
}
