//! `[[solid]]`: all but its shape.

use glam::DVec3;

use super::field::Field;
use super::shape::{self, Files};
use super::table::Table;
use crate::error::Result;
use crate::ranges::{ANGLE, CONVEYOR, COORDINATE, DURATION, FRICTION, MASS, TIME, VELOCITY};
use crate::{Geometry, Motion, Solid, limits};

const KEYS: &[&str] = &[
    "shape",
    "name",
    "center",
    "rotation",
    "motion",
    "climbable",
    "friction",
    "conveyor",
    "one_way",
    "forbid",
    "tag",
    "layers",
    "sensor",
    "mass",
    "appear_at",
    "remove_at",
];

pub fn read_all(root: Table, files: &mut Files) -> Result<Vec<Solid>> {
    let (mut bodies, mut triangles) = (0, 0);
    root.each("solid", |field| {
        let solid = read(field, files)?;
        bodies += solid.geometry.part_count();
        triangles += solid.geometry.triangle_count();
        for (count, limit, what) in
            [(bodies, limits::BODIES, "bodies"), (triangles, limits::TRIANGLES, "triangles")]
        {
            if count > limit {
                return Err(field.error(format!("the scene passes the limit of {limit} {what}")));
            }
        }
        Ok(solid)
    })
}

fn read(field: Field, files: &mut Files) -> Result<Solid> {
    let table = field.unchecked_table()?;
    let geometry = shape::read(table, KEYS, files)?;
    let appear_at = table.number("appear_at", TIME)?;
    let remove_at = table.number("remove_at", TIME)?;
    if appear_at.zip(remove_at).is_some_and(|(appear, remove)| remove <= appear) {
        return Err(table.require("remove_at")?.must_be("later than `appear_at`"));
    }
    Ok(Solid {
        name: table.optional("name", Field::text)?.map(str::to_owned),
        geometry,
        center: table.vector("center", COORDINATE)?.unwrap_or_default(),
        rotation: table.vector("rotation", ANGLE)?.unwrap_or_default(),
        motion: table.optional("motion", motion)?,
        climbable: table.flag("climbable")?.unwrap_or(true),
        friction: table.number("friction", FRICTION)?,
        conveyor: table.vector("conveyor", CONVEYOR)?.unwrap_or_default(),
        one_way: table.flag("one_way")?.unwrap_or_default(),
        forbid: table.optional("forbid", Field::moves)?.unwrap_or_default(),
        tag: table.optional("tag", |field| field.whole(0..=u64::MAX))?.unwrap_or_default(),
        layers: table.optional("layers", Field::mask)?,
        sensor: table.flag("sensor")?.unwrap_or_default(),
        mass: table.number("mass", MASS)?,
        appear_at,
        remove_at,
    })
}

fn motion(field: Field) -> Result<Motion> {
    let table = field.table(&["velocity", "spin", "reverse_every"])?;
    Ok(Motion {
        velocity: table.vector("velocity", VELOCITY)?.unwrap_or_default(),
        spin: table.vector("spin", ANGLE)?.unwrap_or_default(),
        reverse_every: table.number("reverse_every", DURATION)?,
    })
}

/// The spawn point of a solid that is a map.
pub fn start(solid: &Solid) -> Option<DVec3> {
    let Geometry::File(file) = &solid.geometry else { return None };
    Some(solid.pose(0.0).to_world(file.model.start?))
}
