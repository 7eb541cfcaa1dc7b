use std::path::{Component, Path, PathBuf};

use glam::DVec3;
use serde::Serialize;
use traceur::{MoveSet, Role};

use super::table::{list, table, unless};
use crate::error::{Result, bail};

use crate::scene::{Geometry, Primitive, Solid};
use crate::{Error, names};

pub(super) fn solid(solid: &Solid, folder: &Path) -> Result<impl Serialize> {
    // A file has `sensor` or `role`, and the first wins in a world too.
    let is_sensor = solid.sensor || solid.role == Role::Sensor;
    let role = if is_sensor { Role::Solid } else { solid.role };
    let capacity = match role {
        Role::Rope { capacity } | Role::Bar { capacity } | Role::Seat { capacity } => capacity,
        _ => 1,
    };
    let locked = role == Role::Door { locked: true };
    let role = names::roles(capacity, locked).into_iter().find(|known| known.1 == role);
    Ok(table! {
        name: &solid.name,
        #[serde(flatten)]
        shape: shape(&solid.geometry, folder)?,
        center: solid.center,
        rotation: unless(solid.rotation, DVec3::ZERO),
        climbable: unless(solid.climbable, true),
        friction: solid.friction,
        conveyor: unless(solid.conveyor, DVec3::ZERO),
        one_way: unless(solid.one_way, false),
        forbid: unless(solid.forbid, MoveSet::NONE),
        tag: unless(solid.tag, 0),
        layers: solid.layers,
        sensor: unless(is_sensor, false),
        role: role.and_then(|role| unless(role.0, "solid")),
        capacity: unless(capacity, 1),
        locked: unless(locked, false),
        grips: unless(solid.grips, false),
        mass: solid.mass,
        loose: unless(solid.loose, false),
        appear_at: solid.appear_at,
        remove_at: solid.remove_at,
        teleport: solid.trigger.teleport,
        launch: solid.trigger.launch,
        deadly: unless(solid.trigger.deadly, false),
        needs: &solid.needs,
        // The scene's other solids hold them.
        fixtures: solid.fixtures().next().map(|_| false),
        path: solid.path.as_ref().map(|path| table! {
            speed: path.speed,
            stops: list(&path.stops, |stop| table! {
                offset: stop.offset,
                wait: unless(stop.wait, 0.0),
                reset: unless(stop.reset, false),
            }),
        }),
        motion: solid.motion.map(|motion| table! {
            velocity: unless(motion.velocity, DVec3::ZERO),
            spin: unless(motion.spin, DVec3::ZERO),
            reverse_every: motion.reverse_every,
            on_crush: names::ON_CRUSH[1..].iter().find(|it| it.1 == motion.on_crush).map(|it| it.0),
        }),
        modify: super::act::modifiers(solid.modifiers.list())?,
    })
}

#[derive(Serialize)]
#[serde(tag = "shape", rename_all = "lowercase")]
#[rustfmt::skip]
enum Shape<'a> {
    Box { size: DVec3 },
    Sphere { radius: f64 },
    Capsule { radius: f64, height: f64 },
    Cylinder { radius: f64, height: f64 },
    Hull { points: &'a [DVec3] },
    Mesh { vertices: &'a [DVec3], triangles: &'a [[u32; 3]] },
    Heightfield { size: [f64; 2], heights: Vec<&'a [f64]> },
    Stairs { size: DVec3, steps: u32 },
    Ramp { size: DVec3 },
    #[serde(rename = "mesh")]
    File { file: String, scale: Option<f64>, up: Option<String> },
}

fn shape<'a>(geometry: &'a Geometry, folder: &Path) -> Result<Shape<'a>> {
    Ok(match geometry {
        Geometry::Primitive(primitive) => match primitive {
            &Primitive::Box { size } => Shape::Box { size },
            &Primitive::Sphere { radius } => Shape::Sphere { radius },
            &Primitive::Capsule { radius, height } => Shape::Capsule { radius, height },
            &Primitive::Cylinder { radius, height } => Shape::Cylinder { radius, height },
            Primitive::Hull { points } => Shape::Hull { points },
            Primitive::Mesh(it) => Shape::Mesh { vertices: &it.vertices, triangles: &it.triangles },
            Primitive::Heightfield { size, columns, heights } => {
                let heights = heights.chunks((*columns).max(1)).collect();
                Shape::Heightfield { size: size.to_array(), heights }
            }
        },
        &Geometry::Stairs { size, steps } => Shape::Stairs { size, steps },
        &Geometry::Ramp { size } => Shape::Ramp { size },
        Geometry::File(file) => Shape::File {
            file: path_from(folder, &file.path)?,
            scale: file.options.scale,
            up: file.options.up.map(|up| up.to_string()),
        },
    })
}

/// The way from a folder to a file's full name: relative, unless they share only the root.
fn path_from(folder: &Path, file: &Path) -> Result<String> {
    let folder = match file.has_root() {
        true => (folder.canonicalize().or_else(|_| std::path::absolute(folder)))
            .map_err(|cause| Error::new(cause).in_file(folder))?,
        false => PathBuf::new(),
    };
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
