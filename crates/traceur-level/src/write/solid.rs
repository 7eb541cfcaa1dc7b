use std::path::{Component, Path, PathBuf};

use glam::DVec3;
use traceur::{MoveSet, Role};

use super::value::{Lines, Table};
use crate::error::{Result, bail};
use crate::{Geometry, Motion, Primitive, Solid, names};

pub(crate) fn table(solid: &Solid, folder: &Path) -> Result<Table> {
    let named = Table::new().maybe("name", solid.name.as_ref());
    // A file has `sensor` or `role`, and the first wins in a world too.
    let is_sensor = solid.sensor || solid.role == Role::Sensor;
    let role = if is_sensor { Role::Solid } else { solid.role };
    let capacity = match role {
        Role::Rope { capacity } | Role::Bar { capacity } => capacity,
        _ => 1,
    };
    let role = names::roles(capacity).into_iter().find(|known| known.1 == role);
    let role = role.map_or("solid", |role| role.0);
    Ok(geometry(named, &solid.geometry, folder)?
        .with("center", solid.center)
        .unless("rotation", solid.rotation, DVec3::ZERO)
        .maybe("motion", solid.motion.map(motion))
        .unless("climbable", solid.climbable, true)
        .maybe("friction", solid.friction)
        .unless("conveyor", solid.conveyor, DVec3::ZERO)
        .unless("one_way", solid.one_way, false)
        .unless("forbid", solid.forbid, MoveSet::NONE)
        .unless("tag", solid.tag, 0_u64)
        .maybe("layers", solid.layers)
        .unless("sensor", is_sensor, false)
        .unless("role", role, "solid")
        .unless("capacity", u64::from(capacity), 1_u64)
        .unless("grips", solid.grips, false)
        .maybe("mass", solid.mass)
        .unless("loose", solid.loose, false)
        .maybe("appear_at", solid.appear_at)
        .maybe("remove_at", solid.remove_at))
}

fn motion(motion: Motion) -> Table {
    Table::new()
        .unless("velocity", motion.velocity, DVec3::ZERO)
        .unless("spin", motion.spin, DVec3::ZERO)
        .maybe("reverse_every", motion.reverse_every)
}

fn geometry(table: Table, geometry: &Geometry, folder: &Path) -> Result<Table> {
    let shape = |name: &str| table.with("shape", name);
    Ok(match geometry {
        Geometry::Primitive(Primitive::Box { size }) => shape("box").with("size", size),
        Geometry::Primitive(Primitive::Sphere { radius }) => shape("sphere").with("radius", radius),
        Geometry::Primitive(Primitive::Capsule { radius, height }) => {
            shape("capsule").with("radius", radius).with("height", height)
        }
        Geometry::Primitive(Primitive::Cylinder { radius, height }) => {
            shape("cylinder").with("radius", radius).with("height", height)
        }
        Geometry::Primitive(Primitive::Hull { points }) => {
            shape("hull").with("points", Lines(points.iter()))
        }
        Geometry::Primitive(Primitive::Mesh(mesh)) => shape("mesh")
            .with("vertices", Lines(mesh.vertices.iter()))
            .with("triangles", Lines(mesh.triangles.iter())),
        Geometry::Primitive(Primitive::Heightfield { size, columns, heights }) => {
            let rows = Lines(heights.chunks((*columns).max(1)));
            shape("heightfield").with("size", size.to_array()).with("heights", rows)
        }
        Geometry::Stairs { size, steps } => shape("stairs").with("size", size).with("steps", steps),
        Geometry::Ramp { size } => shape("ramp").with("size", size),
        Geometry::File(file) => shape("mesh")
            .with("file", path_from(folder, &file.path)?)
            .maybe("scale", file.options.scale)
            .maybe("up", file.options.up.map(|up| up.to_string())),
    })
}

/// The way from one canonical path to another: relative, unless they share only the root.
fn path_from(folder: &Path, file: &Path) -> Result<String> {
    let pairs = folder.components().zip(file.components());
    let shared: Vec<Component> = pairs.take_while(|(a, b)| a == b).map(|(a, _)| a).collect();
    let is_relative = matches!(shared.last(), Some(Component::Normal(_)));
    let up = folder.components().skip(shared.len()).map(|_| Component::ParentDir);
    let relative: PathBuf = up.chain(file.components().skip(shared.len())).collect();
    match if is_relative { relative.to_str() } else { file.to_str() } {
        Some(path) if is_relative => Ok(path.replace(std::path::MAIN_SEPARATOR, "/")),
        Some(path) => Ok(path.to_owned()),
        None => bail!("the path {} is not Unicode, so a scene cannot name it", file.display()),
    }
}
