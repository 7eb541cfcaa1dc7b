//! Quake `.map`, in the dialects of Quake I to III and Valve 220: each brush as a convex hull.

mod contents;
mod convex;
mod dialects;
mod doors;
mod entity;
mod fate;
mod firing;
mod layers;
mod locks;
mod movers;
mod patch;
mod stance;
mod trains;
mod triggers;
mod wiring;

use std::sync::Arc;

use glam::DVec3;
use quake_map::Surface;
use traceur::{Aabb, Role};

use super::{Brush, Fixture, Model, check_count};
use crate::error::{Result, bail, excerpt};
use crate::ranges::FRICTION;
use crate::{Error, limits};
use contents::{Contents, Face};
use convex::Plane;
use entity::Entity;
use locks::Locks;
use movers::Movers;
use patch::Patch;
use stance::Surroundings;
use wiring::Wiring;

/// Map units from a Quake player's origin down to its feet.
const ORIGIN_HEIGHT: f64 = 24.0;

/// Classes of spawn point, the best first.
const SPAWNS: [&str; 5] = [
    "info_player_start",
    "spawn_player",
    "player_start",
    "info_player_coop",
    "info_player_deathmatch",
];

pub(crate) fn read(text: &str, up: DVec3) -> Result<Model> {
    // A texture's name may start with a brace, but none ends with one.
    check_count(text.matches('}').count(), limits::OBJECTS, "entities and brushes")?;
    let (text, patches) = dialects::standard(text)?;
    let parsed = parse(&text)?;
    let (mut model, mut entities) = (Model::default(), Vec::new());
    model.summary.brushes = parsed.iter().map(|entity| entity.brushes.len()).sum();
    check_count(model.summary.brushes, limits::TRIANGLES / limits::BODY_TRIANGLES, "brushes")?;
    if model.summary.brushes == 0 && patches.is_empty() {
        bail!("has no brushes; it is empty or not a Quake map");
    }
    let text = |it: &std::ffi::CString| it.to_string_lossy().into_owned();
    let keys = |it: &quake_map::Entity| {
        Entity::new(it.edict.iter().map(|(key, value)| (text(key), text(value))))
    };
    let all = Vec::from_iter(parsed.iter().map(keys));
    let omitted = layers::omitted(&all);
    // Only the games after Quake keep their textures in folders.
    let mut faces = parsed.iter().flat_map(|it| &it.brushes).flatten();
    let is_later_game = faces.any(|face| face.texture.as_bytes().contains(&b'/'));
    let is_there = |patch: &&Patch| {
        all.get(patch.entity).is_some_and(Entity::is_spawned) && !omitted[patch.entity]
    };
    patches
        .iter()
        .filter(is_there)
        .try_for_each(|it| add_patch(it, &all[it.entity], &mut model))?;
    for (number, (mut entity, quake_map::Entity { brushes, .. })) in
        all.into_iter().zip(parsed).enumerate()
    {
        if entity.class.ends_with("_changelevel") && (omitted[number] || !entity.is_spawned()) {
            let why = if omitted[number] {
                "its layer is omitted"
            } else {
                "it is not in a single player's game on normal skill"
            };
            model.summary.fault(&format!("an exit is left out: {why}"));
        }
        if omitted[number] {
            model.summary.skip("brushes of omitted layers", brushes.len(), "they are not exported");
        } else if entity.is_spawned() {
            add_brushes(&mut entity, number, &brushes, &mut model)?;
            entities.push(entity);
        } else {
            let why = "a single player on normal skill does not meet them";
            model.summary.skip("brushes of other game modes", brushes.len(), why);
        }
    }
    // Other games put the origin at the feet, so a floor ends the drop early.
    let feet = |origin: DVec3| {
        let floors = entities.iter().flat_map(|it| &it.planes);
        let drops = floors.filter_map(|planes| convex::entry_distance(planes, origin, -up));
        origin - up * drops.fold(ORIGIN_HEIGHT, f64::min)
    };
    model.start = spawn_origin(&entities)?.map(feet);
    let locks = Locks::of(&entities, is_later_game)?;
    add_entities(&entities, &locks, feet, &mut model).map(|()| model)
}

fn add_patch(patch: &Patch, entity: &Entity, model: &mut Model) -> Result<()> {
    let face = Face { texture: patch.texture.clone(), contents: 0, surface: 0 };
    let is_solid =
        matches!(contents::classify(&entity.class, None, &[face]), Contents::Solid { .. });
    if !is_solid
        || ["func_door", "func_plat", "func_train"].iter().any(|it| entity.class.starts_with(it))
    {
        model.summary.skip("patches", 1, "they are not solid, or belong to something that moves");
        return Ok(());
    }
    model.summary.triangles += patch.triangles();
    check_count(model.summary.triangles, limits::TRIANGLES, "triangles in its patches")?;
    patch.append_to(Arc::make_mut(&mut model.mesh));
    Ok(())
}

/// Gives an entity its solid brushes, and the model the rest.
fn add_brushes(
    entity: &mut Entity,
    entity_number: usize,
    brushes: &[Vec<Surface>],
    model: &mut Model,
) -> Result<()> {
    let stated = entity.text("friction");
    let friction = stated.and_then(|f| f.trim().parse::<f64>().ok());
    let friction = friction.filter(|f| FRICTION.contains(f));
    if stated.is_some() && friction.is_none() && !brushes.is_empty() {
        let (least, most) = FRICTION.into_inner();
        let why = format!("they are not numbers from {least} to {most}, with a decimal point");
        model.summary.skip("friction values", 1, &why);
    }
    for (number, faces) in brushes.iter().enumerate() {
        let place = || format!("entity {entity_number}, brush {number}");
        let planes = planes(faces).map_err(|error| error.within(place()))?;
        let face = |face: &Surface| Face {
            texture: face.texture.to_string_lossy().to_lowercase(),
            contents: face.q2ext.content_flags,
            surface: face.q2ext.surface_flags,
        };
        let contents =
            contents::classify(&entity.class, friction, &Vec::from_iter(faces.iter().map(face)));
        let corners = convex::corners(&planes);
        let bounds = corners.as_ref().map(|points| Aabb::around(points.iter().copied()));
        if !matches!(contents, Contents::Origin) {
            entity.bounds = entity.bounds.into_iter().chain(bounds).reduce(Aabb::union);
        }
        match (contents, corners) {
            (Contents::Origin, _) => {
                entity.pivot = bounds.map(|it| it.center());
                model.summary.skip("origin brushes", 1, "they only mark a pivot");
            }
            (Contents::Skipped { what, why }, _) => model.summary.skip(what, 1, why),
            (_, None) => model.summary.skip("broken brushes", 1, "their faces enclose no volume"),
            (Contents::Liquid { is_lava }, Some(points)) => {
                (model.summary).skip("liquid brushes", 1, "they are water volumes, not solid");
                if is_lava {
                    let mut lava = Fixture::new("lava", points.clone(), Role::Sensor);
                    lava.trigger.deadly = true;
                    model.fixtures.push(lava);
                }
                model.liquids.push(Brush { points, friction: None });
            }
            (Contents::Solid { friction }, Some(points)) => {
                entity.planes.push(planes);
                entity.solids.push(Brush { points, friction });
            }
        }
    }
    Ok(())
}

fn add_entities<'a>(
    entities: &'a [Entity],
    locks: &Locks<'a>,

    feet: impl Fn(DVec3) -> DVec3,
    model: &mut Model,
) -> Result<()> {
    let is_teleporter = |entity: &&Entity| entity.class == "trigger_teleport";
    check_count(entities.iter().filter(is_teleporter).count(), limits::DOORS, "teleporters")?;
    let wiring = Wiring::of(entities, locks);
    let surroundings = Surroundings::of(entities, &model.liquids);
    let (movers, mut stops) = (Movers::of(&wiring, locks, surroundings), 0);
    for entity in entities {
        if let Some(sensor) = triggers::sensor(entity, &wiring, &feet) {
            model.fixtures.push(sensor);
        } else if let Some(fault) =
            triggers::fault(entity, &wiring).or_else(|| movers.fault(entity))
        {
            model.summary.fault(&fault);
        }
        let Some(fixtures) = movers.fixtures(entity)? else {
            model.solids.extend_from_slice(&entity.solids);
            continue;
        };
        stops += fixtures.iter().flat_map(|it| &it.path).map(|it| it.stops.len()).sum::<usize>();
        check_count(stops, limits::TRIANGLES, "stops, counted for each brush that moves,")?;
        model.fixtures.extend(fixtures);
    }
    Ok(())
}

fn parse(text: &str) -> Result<Vec<quake_map::Entity>> {
    let cause = match quake_map::parse(&mut text.as_bytes()) {
        Ok(map) => return Ok(map.entities),
        Err(cause) => cause,
    };
    // Editors set brackets apart with spaces, as the parser needs; people and scripts may not.
    let spaced = ["(", ")", "[", "]"]
        .iter()
        .fold(text.to_owned(), |text, bracket| text.replace(bracket, &format!(" {bracket} ")));
    if let Ok(map) = quake_map::parse(&mut spaced.as_bytes()) {
        return Ok(map.entities);
    }
    let (quake_map::TextParseError::Lexer(fault) | quake_map::TextParseError::Parser(fault)) =
        cause
    else {
        return Err(Error::new(cause));
    };
    let message: String = fault.message.chars().take(160).collect();
    Err(match fault.line_number {
        Some(line) => Error::new(message).at_line(line.get() as usize),
        None => Error::new(format!("is truncated: {message}")).at_line(text.lines().count()),
    })
}

fn planes(faces: &[Surface]) -> Result<Vec<Plane>> {
    if faces.len() > limits::BRUSH_FACES {
        bail!("{} faces are beyond the limit of {}", faces.len(), limits::BRUSH_FACES);
    }
    let points = faces.iter().map(|face| face.half_space.map(DVec3::from));
    if let Some(point) = points.clone().flatten().find(|point| !point.is_finite()) {
        bail!("the point {point} is not finite");
    }
    Ok(points.filter_map(Plane::through).collect())
}

fn spawn_origin(entities: &[Entity]) -> Result<Option<DVec3>> {
    let first_of = |class: &&str| {
        let mut spawns = entities.iter().filter(|entity| entity.class == *class);
        spawns.find_map(|entity| Some((entity.text("origin")?, entity.vector("origin"))))
    };
    match SPAWNS.iter().find_map(first_of) {
        Some((text, None)) => {
            bail!("the spawn point's origin `{}` is not 3 finite numbers", excerpt(text))
        }
        found => Ok(found.and_then(|it| it.1)),
    }
}
