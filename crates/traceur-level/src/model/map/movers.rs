//! Doors, lifts and trains, for a player who has every key and presses every button. Lengths are in
//! map units, and the defaults are those of Quake's `doors.qc` and `plats.qc`.

use std::collections::HashSet;

use glam::DVec3;
use traceur::{Aabb, Role};

use super::entity::Entity;
use super::wiring::Wiring;
use crate::circuit::{Circuit, Stop};
use crate::error::Result;
use crate::limits::{DOORS, SECONDS, STOPS};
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

const START_OPEN: u32 = 1;
const DONT_LINK: u32 = 4;
const GOLD_KEY: u32 = 8;
const SILVER_KEY: u32 = 16;
const SECRET_LEFT: u32 = 2;
const SECRET_DOWN: u32 = 4;
const SECRET_ALWAYS_SHOOT: u32 = 16;

/// What becomes of an entity's brushes.
enum Fate {
    /// They stand out of the way, by this much.
    Open(DVec3),
    Gone,
    Circles(Circuit),
}

/// What it takes to set an entity off.
#[derive(Clone)]
enum Lock {
    Free,
    Needs(String),
    /// It waits to be fired, and nothing does that.
    Never,
}

pub(super) struct Movers<'a> {
    wiring: &'a Wiring<'a>,
    doors: Vec<(&'a Entity, Lock)>,
}

impl<'a> Movers<'a> {
    pub(super) fn of(entities: &'a [Entity], wiring: &'a Wiring<'a>) -> Result<Self> {
        let doors = entities.iter().filter(|it| it.class == "func_door" && it.bounds.is_some());
        let mut left = Vec::from_iter(doors);
        check_count(left.len(), DOORS, "doors")?;
        let mut movers = Self { wiring, doors: Vec::new() };
        // Doors that touch open as one.
        while let Some(first) = left.pop() {
            let (mut linked, mut done) = (vec![first], 0);
            while let Some(&door) = linked.get(done) {
                linked.extend(left.extract_if(.., |other| {
                    door.bounds.zip(other.bounds).is_some_and(|(a, b)| a.intersects(&b))
                        && !door.has_flag(DONT_LINK)
                        && !other.has_flag(DONT_LINK)
                }));
                done += 1;
            }
            let locks = linked.iter().map(|door| movers.lock_of(door));
            let lock = locks.min_by_key(|lock| match lock {
                Lock::Needs(_) => 0,
                Lock::Never => 1,
                Lock::Free => 2,
            });
            movers.doors.extend(linked.into_iter().zip(lock.into_iter().cycle()));
        }
        Ok(movers)
    }

    /// The fixtures that take the place of an entity's solid brushes, unless those stay as drawn.
    pub(super) fn fixtures(&self, entity: &'a Entity) -> Result<Option<Vec<Fixture>>> {
        let Some(bounds) = entity.bounds.filter(|_| !entity.solids.is_empty()) else {
            return Ok(None);
        };
        let size = bounds.max - bounds.min;
        let own = || self.lock_of(entity);
        let (fate, lock) = match entity.class.as_str() {
            "func_door" => {
                let linked = self.doors.iter().find(|door| std::ptr::eq(door.0, entity));
                door(entity, size, linked.map_or_else(own, |door| door.1.clone()))
            }
            "func_door_secret" => (Fate::Open(secret_way(entity, size)), own()),
            "func_door_rotating" | "func_breakable" | "func_explosive" if !is_platform(size) => {
                (Fate::Gone, own())
            }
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
            "func_wall" if !is_platform(size) => (Fate::Gone, Lock::Never),
            _ => return Ok(None),
        };
        let (fate, needs) = match (lock, self.wiring.killer_of(entity)) {
            (Lock::Never, None) => return Ok(None),
            (Lock::Never, killer) => (Fate::Gone, killer),
            (Lock::Needs(needs), _) => (fate, Some(needs)),
            (Lock::Free, _) => (fate, None),
        };
        let name = entity.description();
        let placed = |offset: DVec3, path: Option<&Circuit>| {
            Vec::from_iter(entity.solids.iter().map(|brush| Fixture {
                friction: brush.friction,
                path: path.cloned(),
                needs: path.and(needs.clone()),
                ..Fixture::new(
                    &name,
                    brush.points.iter().map(|&it| it + offset).collect(),
                    Role::Solid,
                )
            }))
        };
        let (mut fixtures, blocks) = match fate {
            Fate::Open(offset) => (placed(offset, None), offset != DVec3::ZERO),
            Fate::Gone => (Vec::new(), true),
            Fate::Circles(circuit) => (placed(DVec3::ZERO, Some(&circuit)), true),
        };
        // Where it was drawn, a sensor tells that a route went through.
        let doorway = Fixture::new(&name, corners(bounds), Role::Sensor);
        fixtures.extend((blocks && needs.is_some()).then_some(Fixture { needs, ..doorway }));
        Ok(Some(fixtures))
    }

    fn lock_of(&self, entity: &'a Entity) -> Lock {
        let (class, name) = (entity.class.as_str(), entity.text("targetname"));
        let is_shot = match class {
            "func_door_secret" => name.is_none() || entity.has_flag(SECRET_ALWAYS_SHOOT),
            "func_breakable" | "func_explosive" => name.is_none(),
            _ => entity.number("health").is_some(),
        };
        let keys = [(GOLD_KEY, "the gold key"), (SILVER_KEY, "the silver key")];
        if let Some(key) = keys.iter().find(|key| class == "func_door" && entity.has_flag(key.0)) {
            Lock::Needs(key.1.into())
        } else if let Some(causes) = name.and_then(|name| self.wiring.causes_of(name)) {
            Lock::Needs(causes)
        } else if is_shot {
            Lock::Needs(format!("a shot at {}", entity.description()))
        } else if name.is_some() {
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
        // One that would stop for good comes back the way that it went.
        if !is_loop && stops.len() > 2 {
            stops.extend(Vec::from_iter(stops[1..stops.len() - 1].iter().rev().copied()));
        }
        Ok(Some(Circuit::new(stops, speed(train, DOOR_SPEED))))
    }
}

fn speed(entity: &Entity, usual: f64) -> f64 {
    entity.number("speed").map_or(usual, f64::abs)
}

fn shuttle(from: DVec3, to: DVec3, speed: f64) -> Fate {
    Fate::Circles(Circuit::new([Stop::new(from, PAUSE), Stop::new(to, PAUSE)], speed))
}

/// Whether something of this size is there to be stood on.
fn is_platform(size: DVec3) -> bool {
    let width = size.x.min(size.y);
    width >= 1.5 * PLAYER || width >= PLAYER && size.z <= width
}

/// A door that serves as a lift, a bridge or a hatch is of use at both ends, so it goes to and fro.
fn door(door: &Entity, size: DVec3, lock: Lock) -> (Fate, Lock) {
    let direction = door.direction();
    let way = direction * (direction.dot(size).abs() - door.number("lip").unwrap_or(LIP));
    let (from, to) =
        if door.has_flag(START_OPEN) { (way, DVec3::ZERO) } else { (DVec3::ZERO, way) };
    let is_floor = is_platform(size) && (direction.z != 0.0 || size.z <= PLAYER);
    match lock {
        Lock::Never if door.has_flag(START_OPEN) => (Fate::Open(way), Lock::Free),
        _ if is_floor => (shuttle(from, to, speed(door, DOOR_SPEED)), lock),
        // One that would only shut a way is left as it starts.
        _ if door.has_flag(START_OPEN) && size.z > PLAYER => (Fate::Open(way), Lock::Free),
        _ => (Fate::Open(to), lock),
    }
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
