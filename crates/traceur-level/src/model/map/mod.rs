//! Quake `.map`, in the standard and Valve 220 dialects: each brush as a convex hull.

mod contents;
mod convex;

use glam::DVec3;
use quake_map::{Entity, Surface};

use super::{Brush, Model, check_count};
use crate::error::{Result, bail, excerpt};
use crate::ranges::FRICTION;
use crate::{Error, limits};
use contents::Contents;
use convex::Plane;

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
    let entities = parse(text)?;
    let brushes = entities.iter().map(|entity| entity.brushes.len()).sum();
    check_count(brushes, limits::TRIANGLES / limits::BODY_TRIANGLES, "brushes")?;
    let spawn = spawn_origin(&entities)?;
    let mut model = Model::default();
    // Other games put the origin at the feet, so a floor ends the drop early.
    let mut drop = ORIGIN_HEIGHT;
    for (entity_number, entity) in entities.iter().enumerate() {
        let class = property(entity, "classname").unwrap_or_default().to_lowercase();
        let stated = property(entity, "friction");
        let friction = stated.as_ref().and_then(|f| f.trim().parse::<f64>().ok());
        let friction = friction.filter(|f| FRICTION.contains(f));
        if stated.is_some() && friction.is_none() && !entity.brushes.is_empty() {
            let (least, most) = FRICTION.into_inner();
            let why = format!("they are not numbers from {least} to {most}, with a decimal point");
            model.summary.skip("friction values", 1, &why);
        }
        for (number, faces) in entity.brushes.iter().enumerate() {
            model.summary.brushes += 1;
            let place = || format!("entity {entity_number}, brush {number}");
            let planes = planes(faces).map_err(|error| error.within(place()))?;
            let texture = |face: &Surface| face.texture.to_string_lossy().to_lowercase();
            let textures: Vec<String> = faces.iter().map(texture).collect();
            let contents = contents::classify(&class, friction, &textures);
            match (contents, convex::corners(&planes)) {
                (Contents::Skipped { what, why }, _) => model.summary.skip(what, 1, why),
                (_, None) => {
                    (model.summary).skip("broken brushes", 1, "their faces enclose no volume");
                }
                (Contents::Liquid, Some(points)) => {
                    (model.summary).skip("liquid brushes", 1, "they are water volumes, not solid");
                    model.liquids.push(Brush { points, friction: None });
                }
                (Contents::Solid { friction }, Some(points)) => {
                    let floor = spawn.and_then(|from| convex::entry_distance(&planes, from, -up));
                    drop = floor.map_or(drop, |floor| floor.min(drop));
                    model.solids.push(Brush { points, friction });
                }
            }
        }
    }
    if model.summary.brushes == 0 {
        bail!("has no brushes; it is empty or not a Quake map");
    }
    model.start = spawn.map(|origin| origin - up * drop);
    Ok(model)
}

fn parse(text: &str) -> Result<Vec<Entity>> {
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
    if let Some(word) = ["brushDef", "patchDef"].iter().find(|w| text.contains(**w)) {
        bail!("has Quake III or Doom 3 `{word}` blocks; save it in the standard or Valve format");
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

fn property(entity: &Entity, key: &str) -> Option<String> {
    let mut pairs = entity.edict.iter();
    let (_, value) = pairs.rfind(|(k, _)| k.as_bytes().eq_ignore_ascii_case(key.as_bytes()))?;
    Some(value.to_string_lossy().into_owned())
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
    let origin_of = |class: &&str| {
        let is_spawn = |entity: &&Entity| {
            property(entity, "classname").is_some_and(|name| name.eq_ignore_ascii_case(class))
        };
        (entities.iter().filter(is_spawn)).find_map(|entity| property(entity, "origin"))
    };
    let Some(origin) = SPAWNS.iter().find_map(origin_of) else {
        return Ok(None);
    };
    let numbers: Result<Vec<f64>, _> = origin.split_whitespace().map(str::parse).collect();
    match numbers.as_deref() {
        Ok(&[x, y, z]) if DVec3::new(x, y, z).is_finite() => Ok(Some(DVec3::new(x, y, z))),
        _ => bail!("the spawn point's origin `{}` is not 3 finite numbers", excerpt(&origin)),
    }
}
