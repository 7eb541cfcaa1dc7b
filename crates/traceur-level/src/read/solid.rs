//! `[[solid]]`: all but its shape.

use glam::DVec3;
use traceur::{Role, SurfaceModifiers};

use super::field::Field;
use super::files::Files;
use super::table::Table;
use super::{modifier, shape};
use crate::error::Result;
use crate::ranges::{ANGLE, CONVEYOR, COORDINATE, DURATION, FRICTION, MASS, SPEED, TIME, VELOCITY};
use crate::{Circuit, Geometry, Motion, Primitive, Solid, Stop, Trigger, limits, names};

const KEYS: &[&str] = &[
    "shape",
    "name",
    "center",
    "rotation",
    "motion",
    "path",
    "teleport",
    "launch",
    "deadly",
    "needs",
    "climbable",
    "friction",
    "conveyor",
    "one_way",
    "forbid",
    "modify",
    "tag",
    "layers",
    "sensor",
    "role",
    "capacity",
    "locked",
    "grips",
    "mass",
    "loose",
    "appear_at",
    "remove_at",
];

pub(crate) fn read(field: Field, files: &mut Files) -> Result<Solid> {
    let table = field.unchecked_table()?;
    let geometry = shape::read(table, KEYS, files)?;
    let appear_at = table.number("appear_at", TIME)?;
    let remove_at = table.number("remove_at", TIME)?;
    if appear_at.zip(remove_at).is_some_and(|(appear, remove)| remove <= appear) {
        return Err(table.require("remove_at")?.must_be("later than `appear_at`"));
    }
    table.not_both("motion", "path")?;
    let role = role(table, &geometry)?;
    Ok(Solid {
        name: table.optional("name", Field::text)?.map(str::to_owned),
        role,
        path: table.optional("path", path)?,
        trigger: trigger(table, role)?,
        needs: table.optional("needs", Field::text)?.map(str::to_owned),
        grips: table.flag("grips")?.unwrap_or_default(),
        loose: loose(table, &geometry)?,
        geometry,
        center: table.vector("center", COORDINATE)?.unwrap_or_default(),
        rotation: table.vector("rotation", ANGLE)?.unwrap_or_default(),
        motion: table.optional("motion", motion)?,
        climbable: table.flag("climbable")?.unwrap_or(true),
        friction: table.number("friction", FRICTION)?,
        conveyor: table.vector("conveyor", CONVEYOR)?.unwrap_or_default(),
        one_way: table.flag("one_way")?.unwrap_or_default(),
        forbid: table.optional("forbid", Field::moves)?.unwrap_or_default(),
        modifiers: table.optional("modify", modifiers)?.unwrap_or_default(),
        tag: table.optional("tag", |field| field.whole(0..=u64::MAX))?.unwrap_or_default(),
        layers: table.optional("layers", Field::mask)?,
        sensor: table.flag("sensor")?.unwrap_or_default(),
        mass: table.number("mass", MASS)?,
        appear_at,
        remove_at,
    })
}

fn modifiers(field: Field) -> Result<SurfaceModifiers> {
    SurfaceModifiers::new(modifier::list(field)?).map_err(|why| field.error(why))
}

fn loose(table: Table, geometry: &Geometry) -> Result<bool> {
    if table.flag("loose")? != Some(true) {
        return Ok(false);
    }
    ["motion", "path", "appear_at", "remove_at"]
        .iter()
        .try_for_each(|key| table.not_both("loose", key))?;
    if matches!(geometry, Geometry::Primitive(Primitive::Box { .. })) && table.get("mass").is_some()
    {
        return Ok(true);
    }
    Err(table.require("loose")?.error("only a box with a `mass` can be `loose`"))
}

/// How many characters a rope, bar or seat holds.
pub(crate) fn capacity(table: Table) -> Result<u8> {
    Ok(table.optional("capacity", |field| field.whole(0..=u8::MAX))?.unwrap_or(1))
}

fn role(table: Table, geometry: &Geometry) -> Result<Role> {
    table.not_both("sensor", "role")?;
    let roles = names::roles(capacity(table)?, table.flag("locked")?.unwrap_or_default());
    let (name, role) = table.optional("role", |it| it.choice("role", &roles))?.unwrap_or(roles[0]);
    let is_line = matches!(role, Role::Rope { .. } | Role::Bar { .. });
    if let Some(field) =
        table.get("capacity").filter(|_| !is_line && !matches!(role, Role::Seat { .. }))
    {
        return Err(field.error("only a rope, a bar or a seat has a `capacity`"));
    }
    if let Some(field) = table.get("locked").filter(|_| !matches!(role, Role::Door { .. })) {
        return Err(field.error("only a door can be `locked`"));
    }
    let is_box = matches!(role, Role::Ladder | Role::Door { .. } | Role::Load | Role::Seat { .. });
    let needs = match (role, geometry) {
        (_, Geometry::Primitive(Primitive::Box { .. })) if is_box => None,
        _ if is_box => Some("a box"),
        (_, Geometry::Primitive(Primitive::Capsule { .. })) => None,
        (
            Role::Water,
            Geometry::Primitive(Primitive::Mesh(_) | Primitive::Heightfield { .. })
            | Geometry::File(_),
        ) => Some("a shape with an inside"),
        _ => is_line.then_some("a capsule"),
    };
    match needs {
        Some(shape) => {
            Err(table.require("role")?.error(format!("the role `{name}` needs {shape}")))
        }
        None => Ok(role),
    }
}

fn motion(field: Field) -> Result<Motion> {
    let table = field.table(&["velocity", "spin", "reverse_every", "on_crush"])?;
    Ok(Motion {
        velocity: table.vector("velocity", VELOCITY)?.unwrap_or_default(),
        spin: table.vector("spin", ANGLE)?.unwrap_or_default(),
        reverse_every: table.number("reverse_every", DURATION)?,
        on_crush: table
            .optional("on_crush", |it| it.choice("answer to a crush", &names::ON_CRUSH))?
            .unwrap_or(names::ON_CRUSH[0])
            .1,
    })
}

fn path(field: Field) -> Result<Circuit> {
    let table = field.table(&["speed", "stops"])?;
    let stops = table.each("stops", |field| {
        let stop = field.table(&["offset", "wait", "reset"])?;
        let offset = stop.vector("offset", COORDINATE)?.unwrap_or_default();
        let wait = stop.number("wait", TIME)?.unwrap_or_default();
        Ok(Stop::new(offset, wait).with_reset(stop.flag("reset")?.unwrap_or_default()))
    })?;
    if !(1..=limits::STOPS).contains(&stops.len()) {
        return Err(field.error(format!("a `path` needs from 1 to {} `stops`", limits::STOPS)));
    }
    Ok(Circuit::new(stops, table.require("speed")?.number(SPEED)?))
}

fn trigger(table: Table, role: Role) -> Result<Trigger> {
    let senses = table.flag("sensor")? == Some(true) || role == Role::Water;
    let key = ["teleport", "launch", "deadly"].iter().find_map(|key| table.get(key));
    if let Some(field) = key.filter(|_| !senses) {
        return Err(field.error(format!("only a sensor or water can have `{}`", field.name)));
    }
    Ok(Trigger {
        teleport: table.vector("teleport", COORDINATE)?,
        launch: table.vector("launch", VELOCITY)?,
        deadly: table.flag("deadly")?.unwrap_or_default(),
    })
}

/// The start of a solid that is a level file.
pub(crate) fn start(solid: &Solid) -> Option<DVec3> {
    let Geometry::File(file) = &solid.geometry else { return None };
    Some(solid.pose(0.0).to_world(file.model.start?))
}
