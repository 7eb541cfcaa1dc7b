//! Doors, lifts and trains, for a player who has the map's keys and presses every button. Lengths are
//! in map units, and the defaults are those of Quake's `plats.qc`.

use glam::DVec3;
use traceur::{Aabb, Role};

use super::doors::{LIP, button_way, secret_way};
use super::entity::Entity;
use super::fate::{Fate, pause_of};
use super::locks::{Locks, is_shot};
use super::stance::{Stance, Surroundings, is_platform};
use super::wiring::Wiring;
use super::{convex, trains};
use crate::circuit::Circuit;
use crate::error::{Result, excerpt};
use crate::model::Fixture;
use crate::model::fixture::corners;

const LIFT_SPEED: f64 = 150.0;

/// What it takes to set an entity off.
#[derive(Clone)]
pub(super) enum Lock {
    Free,
    Needs(String),
    /// It waits for a firing or a key that never comes.
    Never,
}

pub(super) struct Movers<'a> {
    pub wiring: &'a Wiring<'a>,
    pub locks: &'a Locks<'a>,
    pub surroundings: Surroundings<'a>,
    /// Each door, with those that open with it and the lock that they share.
    doors: Vec<(&'a Entity, &'a [&'a Entity], Lock)>,
}

impl<'a> Movers<'a> {
    pub(super) fn of(
        wiring: &'a Wiring<'a>,
        locks: &'a Locks<'a>,
        surroundings: Surroundings<'a>,
    ) -> Self {
        let mut movers = Self { wiring, locks, surroundings, doors: Vec::new() };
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
    pub(super) fn linked(&self, entity: &'a Entity) -> (&'a [&'a Entity], Lock) {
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

    /// The fixtures that take the place of an entity's solid brushes, unless those stay as drawn.
    pub(super) fn fixtures(&self, entity: &'a Entity) -> Result<Option<Vec<Fixture>>> {
        let Some(bounds) = entity.bounds.filter(|_| !entity.solids.is_empty()) else {
            return Ok(None);
        };
        let (size, killer) = (bounds.max - bounds.min, self.wiring.killer_of(entity));
        let own = || self.lock_of(entity);
        // Where it starts. Only a train is drawn elsewhere.
        let mut home = DVec3::ZERO;
        let (fate, lock) = match entity.class.as_str() {
            "func_door" => self.door(entity, bounds),
            "func_door_secret" => (Fate::Open(secret_way(entity, size)), own()),
            "func_door_rotating" if !is_platform(size) => (Fate::Gone, own()),
            "func_breakable" | "func_explosive" => (Fate::removal(size, home), own()),
            "func_bossgate" => (Fate::removal(size, home), Lock::Needs("all four runes".into())),
            "func_plat" => {
                let bottom = DVec3::NEG_Z * entity.number("height").unwrap_or(size.z - LIP);
                // One that waits to be fired starts at the top.
                let is_up = entity.text("targetname").is_some();
                let ends = if is_up { [DVec3::ZERO, bottom] } else { [bottom, DVec3::ZERO] };
                (Fate::shuttle(ends, entity.speed(LIFT_SPEED), pause_of(size)), own())
            }
            "func_train" => {
                let circuit =
                    trains::circuit(entity, bounds, self.wiring, self.locks.is_later_game);
                let Some(circuit) = circuit? else { return Ok(None) };
                home = circuit.offset(0.0);
                match own() {
                    Lock::Never if killer.is_none() => (Fate::Open(home), Lock::Free),
                    lock => (self.train(entity, bounds, circuit), lock),
                }
            }
            "func_button" if killer.is_none() => match button_way(entity, size) {
                Some(way) => (Fate::Overlap([home, way]), Lock::Needs(entity.description())),
                None => return Ok(None),
            },
            "func_wall" | "func_button" => (Fate::Gone, Lock::Never),
            _ => return Ok(None),
        };
        let (fate, needs) = match (lock, killer) {
            // It keeps its name, by which reports know it for a door.
            (Lock::Never, None) if entity.class.starts_with("func_door") => {
                (Fate::Open(DVec3::ZERO), None)
            }
            (Lock::Never, None) => return Ok(None),
            (Lock::Never, killer) => (Fate::removal(size, home), killer),
            (_, killer @ Some(_)) if matches!(fate, Fate::Overlap(_)) => (Fate::Gone, killer),
            (Lock::Needs(needs), _) => (fate, Some(needs)),
            (Lock::Free, _) => (fate, None),
        };
        let drawn = Aabb::new(bounds.min + home, bounds.max + home);
        Ok(Some(placed(entity, &fate, needs, home, drawn)))
    }

    /// A train that only moves out of the way for good is a door.
    fn train(&self, train: &Entity, bounds: Aabb, circuit: Circuit) -> Fate {
        let ends = [circuit.stops.first(), circuit.stops.iter().find(|stop| stop.reset)];
        let [Some(from), Some(to)] = ends.map(|it| it.map(|stop| stop.offset)) else {
            return Fate::Circles(circuit);
        };
        match self.surroundings.stances(train, bounds, [from, to]) {
            [Stance::Barrier, Stance::Buried] => Fate::Open(to),
            _ => Fate::Circles(circuit),
        }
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
}

/// An entity's fixtures. It starts at an offset of `home`, and fills `doorway` there.
fn placed(
    entity: &Entity,
    fate: &Fate,
    needs: Option<String>,
    home: DVec3,
    doorway: Aabb,
) -> Vec<Fixture> {
    let mut name = entity.description();
    if matches!(fate, Fate::Settled(_)) {
        name += ", after its one move";
    }
    let carries = matches!(fate, Fate::Settled(_) | Fate::Circles(_));
    let brushes = entity.solids.iter().zip(&entity.planes).filter_map(|(brush, planes)| {
        let (points, path) = match fate {
            Fate::Open(by) | Fate::Settled(by) => {
                (brush.points.iter().map(|it| it + by).collect(), None)
            }
            Fate::Overlap(ends) => (convex::overlap(planes, *ends)?, None),
            Fate::Circles(circuit) => (brush.points.clone(), Some(circuit.clone())),
            Fate::Gone => return None,
        };
        let (friction, needs) = (brush.friction, needs.clone().filter(|_| carries));
        Some(Fixture { friction, path, needs, ..Fixture::new(&name, points, Role::Solid) })
    });
    let mut fixtures = Vec::from_iter(brushes);
    // Where it starts, a sensor tells that a route went through.
    let stays = matches!(fate, Fate::Open(by) | Fate::Settled(by) if *by == home);
    let sensor = Fixture::new(&name, corners(doorway), Role::Sensor);
    fixtures.extend((!stays && needs.is_some()).then_some(Fixture { needs, ..sensor }));
    fixtures
}
