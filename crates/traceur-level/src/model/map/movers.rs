//! Doors, lifts and trains, for a player who has the map's keys and presses every button. Lengths are
//! in map units, and the defaults are those of Quake's `doors.qc` and `plats.qc`.

use std::collections::HashSet;

use glam::DVec3;
use traceur::{Aabb, Role};

use super::convex::{self, Plane};
use super::entity::Entity;
use super::locks::{Locks, is_shot};
use super::wiring::Wiring;
use crate::circuit::{Circuit, Stop};
use crate::error::{Result, excerpt};
use crate::limits::{SECONDS, STOPS};
use crate::model::fixture::corners;
use crate::model::{Fixture, check_count};

/// How long what would wait for a player stands at each end, in seconds: time to walk on or through.
const PAUSE: f64 = 4.0;
const DOOR_SPEED: f64 = 100.0;
const LIFT_SPEED: f64 = 150.0;
/// How much of a door or a lift stays in view.
const LIP: f64 = 8.0;
/// The width of Quake's player. A door narrower than that is no floor.
const PLAYER: f64 = 32.0;
/// The height of Quake's player, and of the step that it takes.
const HEAD: f64 = 56.0;
const STEP: f64 = 18.0;
/// How far a player runs from a button to a lift before that is out of reach.
const DASH: f64 = 128.0;
/// The pace at which a door that moves only once is given time to be crossed, in units a second,
/// and the most seconds that it is given.
const CROSSING_SPEED: f64 = 40.0;
const LONGEST_PAUSE: f64 = 60.0;
/// A door whose `dmg` is this much or more is a trap. An ordinary one has 2.
const CRUSHING: f64 = 10.0;
/// How far a floor that is taken away sinks instead, beyond its thickness: room to step off under its rim.
const SINKING: f64 = 3.0 * HEAD;
/// How far behind a door's leading face the wall round it is looked for: past what may stick out.
const BURIED: f64 = 12.0;
/// The fewest heights that make doors a flight of stairs.
const TREADS: usize = 3;

const START_OPEN: u32 = 1;
const SECRET_LEFT: u32 = 2;
const SECRET_DOWN: u32 = 4;

/// What becomes of an entity's brushes.
enum Fate {
    /// They stand out of the way, by this much.
    Open(DVec3),
    /// They have moved by this much for good, and may be stood on.
    Settled(DVec3),
    Gone,
    Circles(Circuit),
}

/// What it takes to set an entity off.
#[derive(Clone)]
enum Lock {
    Free,
    Needs(String),
    /// It waits for a firing or a key that never comes.
    Never,
}

pub(super) struct Movers<'a> {
    wiring: &'a Wiring<'a>,
    locks: &'a Locks<'a>,
    /// The planes of each of the world's solid brushes.
    walls: &'a [Vec<Plane>],
    /// Each door, with those that open with it and the lock that they share.
    doors: Vec<(&'a Entity, &'a [&'a Entity], Lock)>,
}

impl<'a> Movers<'a> {
    pub(super) fn of(
        wiring: &'a Wiring<'a>,
        locks: &'a Locks<'a>,
        walls: &'a [Vec<Plane>],
    ) -> Self {
        let mut movers = Self { wiring, locks, walls, doors: Vec::new() };
        for linked in &locks.doors {
            let each = linked.iter().map(|door| movers.lock_of(door));
            let lock = each.min_by_key(|lock| match lock {
                Lock::Needs(_) => 0,
                Lock::Never => 1,
                Lock::Free => 2,
            });
            let lock = lock.unwrap_or(Lock::Free);
            movers.doors.extend(linked.iter().map(|&door| (door, &linked[..], lock.clone())));
        }
        movers
    }

    /// The doors that open with an entity, and what it takes to set it off.
    fn linked(&self, entity: &'a Entity) -> (&'a [&'a Entity], Lock) {
        match self.doors.iter().find(|door| std::ptr::eq(door.0, entity)) {
            Some((_, linked, lock)) => (linked, lock.clone()),
            None => (&[], self.lock_of(entity)),
        }
    }

    /// Why a door, a lift or a train never moves, if it does not.
    pub(super) fn fault(&self, entity: &'a Entity) -> Option<String> {
        let moves =
            ["func_door", "func_plat", "func_train"].iter().any(|it| entity.class.starts_with(it));
        if !moves
            || !matches!(self.linked(entity).1, Lock::Never)
            || self.wiring.killer_of(entity).is_some()
        {
            return None;
        }
        let why = match self.locks.key_for(entity) {
            Some(key) => format!("the map has no {}", key.name),
            None => format!("nothing fires `{}`", excerpt(entity.text("targetname")?)),
        };
        Some(format!("{} never moves: {why}", entity.description()))
    }

    /// Whether a player can be standing on linked doors, whose top is that of a box, as they set out.
    fn can_be_ridden(&self, linked: &[&'a Entity], at: Aabb) -> bool {
        let over = Aabb::new(
            (at.min - DASH).with_z(at.max.z - STEP),
            (at.max + DASH).with_z(at.max.z + HEAD),
        );
        let is_delayed = |it: &&Entity| it.number("delay").is_some();
        let is_handy = |it: &&Entity| {
            let spot = it.bounds.or(it.vector("origin").map(|at| Aabb::new(at, at)));
            is_shot(it)
                || it.class.starts_with("monster_")
                || spot.is_none_or(|it| it.intersects(&over))
        };
        let mut chains = linked.iter().flat_map(|it| it.names()).map(|it| self.wiring.chain_to(it));
        self.locks.yield_to_player(linked)
            || chains.any(|[causes, relays]| {
                causes.iter().any(is_handy) || causes.iter().chain(&relays).any(is_delayed)
            })
    }

    /// Whether a thin door is drawn inside the world's solids and moves into the open, as bars that
    /// shut behind a player do.
    fn comes_out_of_wall(&self, bounds: Aabb, way: DVec3) -> bool {
        let (size, ahead) = (bounds.max - bounds.min, way.normalize_or_zero());
        let tip = bounds.center() + ahead * (ahead.dot(size).abs() / 2.0 - BURIED).max(0.0);
        let is_buried = |point| self.walls.iter().any(|planes| convex::holds(planes, point));
        size.x.min(size.y) < PLAYER
            && is_buried(tip)
            && !is_buried(tip + way)
            && !is_buried(bounds.center() + way)
    }

    /// Whether it is one of several treads that one name sends up or down to different heights.
    fn is_stair(&self, door: &Entity) -> bool {
        let top = |it: &Entity| {
            let (bounds, name) = (it.bounds?, it.text("targetname")?);
            let size = bounds.max - bounds.min;
            let way = way_of(it, size);
            let is_tread = size.x.min(size.y) >= PLAYER / 2.0 && size.x.max(size.y) >= PLAYER;
            let rise = if it.has_flag(START_OPEN) { 0.0 } else { way.z };
            (is_tread && way.z != 0.0 && door.text("targetname") == Some(name))
                .then_some((bounds.max.z + rise) as i64)
        };
        let tops = || HashSet::<i64>::from_iter(self.doors.iter().filter_map(|it| top(it.0)));
        top(door).is_some() && tops().len() >= TREADS
    }

    /// A door that serves as a lift or a hatch is of use at both ends, so it goes to and fro.
    fn door(&self, door: &'a Entity, bounds: Aabb) -> (Fate, Lock) {
        let ((linked, lock), size) = (self.linked(door), bounds.max - bounds.min);
        let (way, starts_open) = (way_of(door, size), door.has_flag(START_OPEN));
        let (from, to) = if starts_open { (way, DVec3::ZERO) } else { (DVec3::ZERO, way) };
        let is_slab = size.z <= PLAYER;
        let is_floor = is_platform(size) && (door.direction().z != 0.0 || is_slab);
        let moves_once = door.number("wait").is_some_and(|wait| wait < 0.0) && !door.toggles();
        // It may be in the way at either end.
        let is_crusher = !moves_once && door.number("dmg").is_some_and(|it| it >= CRUSHING);
        // A bridge that comes or a block that gives way, unlike a floor that goes or a gate that shuts.
        let makes_a_way =
            if is_slab { to.z > from.z || starts_open && to.z == from.z } else { !starts_open };
        let fate = match lock {
            Lock::Never if starts_open => return (Fate::Open(way), Lock::Free),
            _ if moves_once && self.is_stair(door) => Fate::Settled(to),
            _ if is_floor && moves_once => {
                let at_start = Aabb::new(bounds.min + from, bounds.max + from);
                if makes_a_way && !self.can_be_ridden(linked, at_start) {
                    Fate::Settled(to)
                } else {
                    one_way(from, to, speed(door, DOOR_SPEED), size)
                }
            }
            _ if is_floor || is_crusher => shuttle(from, to, speed(door, DOOR_SPEED)),
            // One that would only shut a way is left as it starts.
            _ if starts_open && !is_slab => return (Fate::Open(way), Lock::Free),
            _ if !starts_open && !is_slab && self.comes_out_of_wall(bounds, way) => {
                return (Fate::Open(from), Lock::Free);
            }
            _ => Fate::Open(to),
        };
        (fate, lock)
    }

    /// The fixtures that take the place of an entity's solid brushes, unless those stay as drawn.
    pub(super) fn fixtures(&self, entity: &'a Entity) -> Result<Option<Vec<Fixture>>> {
        let Some(bounds) = entity.bounds.filter(|_| !entity.solids.is_empty()) else {
            return Ok(None);
        };
        let size = bounds.max - bounds.min;
        let own = || self.lock_of(entity);
        let (fate, lock) = match entity.class.as_str() {
            "func_door" => self.door(entity, bounds),
            "func_door_secret" => (Fate::Open(secret_way(entity, size)), own()),
            "func_door_rotating" if !is_platform(size) => (Fate::Gone, own()),
            "func_breakable" | "func_explosive" => (removal(size), own()),
            "func_bossgate" => (removal(size), Lock::Needs("all four runes".into())),
            "func_plat" => {
                let bottom = DVec3::NEG_Z * entity.number("height").unwrap_or(size.z - LIP);
                // One that waits to be fired starts at the top.
                let is_up = entity.text("targetname").is_some();
                let (from, to) = if is_up { (DVec3::ZERO, bottom) } else { (bottom, DVec3::ZERO) };
                (shuttle(from, to, speed(entity, LIFT_SPEED)), own())
            }
            "func_train" => match (self.train(entity, bounds)?, own()) {
                (None, _) => return Ok(None),
                (Some(circuit), Lock::Never) => (Fate::Open(circuit.offset(0.0)), Lock::Free),
                (Some(circuit), lock) => (Fate::Circles(circuit), lock),
            },
            "func_wall" | "func_button" => (Fate::Gone, Lock::Never),
            _ => return Ok(None),
        };
        let (fate, needs) = match (lock, self.wiring.killer_of(entity)) {
            // It keeps its name, by which reports know it for a door.
            (Lock::Never, None) if entity.class.starts_with("func_door") => {
                (Fate::Open(DVec3::ZERO), None)
            }
            (Lock::Never, None) => return Ok(None),
            (Lock::Never, killer) => (removal(size), killer),
            (Lock::Needs(needs), _) => (fate, Some(needs)),
            (Lock::Free, _) => (fate, None),
        };
        let name = entity.description();
        let carries = matches!(fate, Fate::Settled(_) | Fate::Circles(_));
        let placed = |offset: DVec3, path: Option<&Circuit>| {
            Vec::from_iter(entity.solids.iter().map(|brush| Fixture {
                friction: brush.friction,
                path: path.cloned(),
                needs: needs.clone().filter(|_| carries),
                ..Fixture::new(
                    &name,
                    brush.points.iter().map(|&it| it + offset).collect(),
                    Role::Solid,
                )
            }))
        };
        let (mut fixtures, blocks) = match fate {
            Fate::Open(offset) | Fate::Settled(offset) => {
                (placed(offset, None), offset != DVec3::ZERO)
            }
            Fate::Gone => (Vec::new(), true),
            Fate::Circles(circuit) => (placed(DVec3::ZERO, Some(&circuit)), true),
        };
        // Where it was drawn, a sensor tells that a route went through.
        let doorway = Fixture::new(&name, corners(bounds), Role::Sensor);
        fixtures.extend((blocks && needs.is_some()).then_some(Fixture { needs, ..doorway }));
        Ok(Some(fixtures))
    }

    fn lock_of(&self, entity: &'a Entity) -> Lock {
        let (key, name) = (self.locks.key_for(entity), entity.text("targetname"));
        if let Some(key) = key.filter(|key| key.is_there) {
            Lock::Needs(format!("the {}", key.name))
        } else if let Some(causes) = name.and_then(|name| self.wiring.causes_of(name)) {
            Lock::Needs(causes)
        } else if is_shot(entity) {
            Lock::Needs(format!("a shot at {}", entity.description()))
        } else if name.is_some() || key.is_some() {
            Lock::Never
        } else {
            Lock::Free
        }
    }

    /// A train's lowest corner, or its `origin` brush, goes from one `path_corner` to the next.
    fn train(&self, train: &Entity, bounds: Aabb) -> Result<Option<Circuit>> {
        let (mut corners, mut seen) = (Vec::<&Entity>::new(), HashSet::new());
        let mut next = self.wiring.target_of(train);
        while let Some(corner) = next.filter(|&it| seen.insert(std::ptr::from_ref(it))) {
            corners.push(corner);
            check_count(corners.len(), STOPS / 2, "corners on one train's path")?;
            next = self.wiring.target_of(corner);
        }
        let is_loop = next.zip(corners.first()).is_some_and(|(a, &b)| std::ptr::eq(a, b));
        let stops = corners.iter().enumerate().map(|(index, corner)| {
            let is_end = !is_loop && (index == 0 || index + 1 == corners.len());
            let is_called = index == 0 && train.text("targetname").is_some();
            let wait = corner.number("wait").unwrap_or_default().min(SECONDS);
            let wait = if wait < 0.0 || is_end || is_called { wait.max(PAUSE) } else { wait };
            Some(Stop::new(corner.vector("origin")? - train.pivot.unwrap_or(bounds.min), wait))
        });
        let Some(mut stops) = stops.collect::<Option<Vec<_>>>().filter(|it| !it.is_empty()) else {
            return Ok(None);
        };
        // One that would stop for good is put back the way that it went.
        if !is_loop && stops.len() > 1 {
            let back = stops[1..].iter().rev().map(|stop| stop.with_reset(true));
            stops.splice(stops.len() - 1.., Vec::from_iter(back));
        }
        Ok(Some(Circuit::new(stops, speed(train, DOOR_SPEED))))
    }
}

/// From where a sliding door is drawn to where it stands open.
fn way_of(door: &Entity, size: DVec3) -> DVec3 {
    let direction = door.direction();
    direction * (direction.dot(size).abs() - door.number("lip").unwrap_or(LIP))
}

fn speed(entity: &Entity, usual: f64) -> f64 {
    entity.number("speed").map_or(usual, f64::abs)
}

fn shuttle(from: DVec3, to: DVec3, speed: f64) -> Fate {
    Fate::Circles(Circuit::new([Stop::new(from, PAUSE), Stop::new(to, PAUSE)], speed))
}

/// What moves only once is put back again and again, since a player may come at any time.
fn one_way(from: DVec3, to: DVec3, speed: f64, size: DVec3) -> Fate {
    let pause = (size.x.max(size.y) / CROSSING_SPEED).clamp(PAUSE, LONGEST_PAUSE);
    Fate::Circles(Circuit::new(
        [Stop::new(from, pause), Stop::new(to, pause).with_reset(true)],
        speed,
    ))
}

/// A floor that is broken or removed may be needed first, so it sinks. All else is gone.
fn removal(size: DVec3) -> Fate {
    match is_platform(size) && size.z <= size.x.min(size.y) {
        true => one_way(DVec3::ZERO, DVec3::NEG_Z * (size.z + SINKING), LIFT_SPEED, size),
        false => Fate::Gone,
    }
}

/// Whether something of this size is there to be stood on.
fn is_platform(size: DVec3) -> bool {
    let width = size.x.min(size.y);
    width >= 1.5 * PLAYER || width >= PLAYER && size.z <= width
}

/// A secret door slides to its side or down, and then ahead.
fn secret_way(door: &Entity, size: DVec3) -> DVec3 {
    let ahead = door.direction();
    let side = match ahead.cross(DVec3::Z) {
        _ if door.has_flag(SECRET_DOWN) => DVec3::NEG_Z,
        right if door.has_flag(SECRET_LEFT) => -right,
        right => right,
    };
    let along = |way: DVec3, key| way * door.number(key).unwrap_or(way.dot(size).abs());
    along(side, "t_width") + along(ahead, "t_length")
}
