//! Exits, teleporters, pushes and deadly triggers. Lengths are in map units, and the defaults are
//! those of Quake's `triggers.qc`.

use glam::DVec3;
use traceur::{Aabb, Role};

use super::entity::Entity;

use super::wiring::Wiring;
use crate::error::excerpt;
use crate::model::fixture::{Fixture, corners};

/// Quake's gravity, and its limit on each part of a velocity.
const GRAVITY: f64 = 800.0;
const FASTEST: f64 = 2000.0;
/// A push's `speed`, which the game multiplies by ten.
const PUSH: f64 = 1000.0;
/// The speed at which a player leaves a teleporter.
const EXIT_SPEED: f64 = 300.0;
/// How far above an `info_teleport_destination` the feet arrive.
const ARRIVAL: f64 = 3.0;
/// The game grows a player's box by this much, so a trigger that is flush with a wall is touched.
const TOUCH: f64 = 1.0;
/// A push that rises less steeply than this (the sine of 10°) is a barrier, and no way up.
const LIFTS: f64 = 0.17;
/// A player's health. A `trigger_hurt` that takes less in a second can be crossed.
const HEALTH: f64 = 100.0;
/// The flag of a push that is gone after its first touch.
const PUSH_ONCE: u32 = 1;

/// The sensor that an entity is, if it does anything to a route. `feet` gives those of a player
/// whose origin is at a point.
pub(super) fn sensor<'a>(
    entity: &'a Entity,
    wiring: &Wiring<'a>,
    feet: impl Fn(DVec3) -> DVec3,
) -> Option<Fixture> {
    // The game tests a trigger's box, not its brushes.
    let (bounds, target) = (entity.bounds?, wiring.target_of(entity));
    let mut sensor =
        Fixture::new(&entity.description(), corners(bounds.grown(TOUCH)), Role::Sensor);
    let launch = |velocity: DVec3| Some(velocity / GRAVITY.sqrt());
    let exit = |to: &Entity| {
        to.text("map").map_or("goal: exit".into(), |map| format!("goal: exit to {map}"))
    };
    match entity.class.as_str() {
        "trigger_changelevel" => sensor.name = exit(entity),
        "trigger_once" | "trigger_multiple" => {
            sensor.name = exit(target.filter(|it| it.class == "target_changelevel")?);
        }
        "trigger_teleport" => {
            let (target, origin) = (target?, target?.vector("origin")?);
            let is_quake = target.class == "info_teleport_destination";
            sensor.trigger.teleport =
                Some(if is_quake { origin + DVec3::Z * ARRIVAL } else { feet(origin) });
            sensor.trigger.launch = launch(target.direction() * EXIT_SPEED);
            if let Some(name) = entity.text("targetname") {
                sensor.needs = Some(wiring.causes_of(name)?);
                let is_steady = |it: &&Entity| {
                    it.class == "trigger_multiple"
                        && !it.waits_for_ever()
                        && wiring.killer_of(it).is_none()
                        && it.bounds.is_some_and(|it| it.intersects(&bounds))
                };
                // It works only for a moment after each firing, so it can be passed as well as taken.
                if !wiring.chain_to(name)[0].iter().any(is_steady)
                    || wiring.killer_of(entity).is_some()
                {
                    let ends = [bounds.min, bounds.max].map(|end| bounds.center().with_z(end.z));
                    sensor.points = corners(Aabb::new(ends[0], ends[1]).grown(TOUCH));
                }
            }
        }
        "trigger_push" => {
            let top = target.and_then(|it| it.vector("origin")).map(|top| top - bounds.center());
            sensor.trigger.launch = launch(match top.filter(|way| way.z > 0.0) {
                // Quake III names the top of the arc.
                Some(way) => way.with_z(2.0 * way.z) / (2.0 * way.z / GRAVITY).sqrt(),
                None => {
                    let velocity =
                        entity.direction() * 10.0 * entity.number("speed").unwrap_or(PUSH);
                    velocity.clamp(DVec3::splat(-FASTEST), DVec3::splat(FASTEST))
                }
            });
        }
        "trigger_hurt" if entity.number("dmg")? >= HEALTH => sensor.trigger.deadly = true,
        "trigger_kill" | "trigger_void" => sensor.trigger.deadly = true,
        _ => return None,
    }
    // It still tells that a route went through.
    let bars_the_way = sensor.trigger.deadly
        || entity.class == "trigger_push"
            && sensor.trigger.launch.is_some_and(|it| it.normalize_or_zero().z < LIFTS);
    if let Some(killer) = wiring.killer_of(entity).filter(|_| bars_the_way) {
        (sensor.trigger, sensor.needs) = (Default::default(), Some(killer));
    } else if bars_the_way && entity.class == "trigger_push" && entity.has_flag(PUSH_ONCE) {
        return None;
    }
    Some(sensor)
}

/// Why an exit or a teleporter that has no sensor does nothing.
pub(super) fn fault(entity: &Entity, wiring: &Wiring<'_>) -> Option<String> {
    let named = |key| excerpt(entity.text(key).unwrap_or_default());
    let why = match entity.class.as_str() {
        "trigger_changelevel" | "trigger_teleport" if entity.bounds.is_none() => {
            "it has no brush".into()
        }
        "trigger_teleport" => match wiring.target_of(entity).and_then(|it| it.vector("origin")) {
            None => format!("no destination is named `{}`", named("target")),
            Some(_) => format!("nothing fires `{}`", named("targetname")),
        },
        _ => return None,
    };
    Some(format!("{} does nothing: {why}", entity.description()))
}
