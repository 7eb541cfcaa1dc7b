//! The shape of a `[[solid]]`.

use std::sync::Arc;

use glam::DVec3;
use traceur::Shape;

use super::field::Field;
use super::files::Files;
use super::table::Table;
use crate::error::Result;
use crate::ranges::{COORDINATE, LENGTH};
use crate::{Geometry, Mesh, Primitive, limits, names};

type Reader = fn(Table, &mut Files) -> Result<Geometry>;

/// Each shape's name, its own keys and its reader.
const SHAPES: [(&str, &[&str], Reader); 9] = [
    ("box", &["size"], |t, _| Ok(Primitive::Box { size: size(t)? }.into())),
    ("sphere", &["radius"], |t, _| Ok(Primitive::Sphere { radius: length(t, "radius")? }.into())),
    ("capsule", &["radius", "height"], capsule),
    ("cylinder", &["radius", "height"], cylinder),
    ("hull", &["points"], hull),
    ("ramp", &["size"], |t, _| Ok(Geometry::Ramp { size: size(t)? })),
    ("stairs", &["size", "steps"], stairs),
    ("heightfield", &["size", "heights"], heightfield),
    ("mesh", &["file", "scale", "up", "fixtures", "vertices", "triangles"], mesh),
];

/// Checks the solid's keys, given those that every shape has, and reads its shape.
pub(crate) fn read(table: Table, common: &[&str], files: &mut Files) -> Result<Geometry> {
    let of_any_shape = || SHAPES.iter().flat_map(|(_, keys, _)| keys.iter().copied());
    if table.get("shape").is_none() {
        // The key may only be misspelt.
        table.field.table(&common.iter().copied().chain(of_any_shape()).collect::<Vec<_>>())?;
    }
    let shapes = SHAPES.map(|(name, keys, read)| (name, (keys, read)));
    let (shape, (own, read)) = table.require("shape")?.choice("shape", &shapes)?;
    match table.stranger(|key| own.contains(&key) || common.contains(&key)) {
        None => read(table, files),
        Some(stranger) if of_any_shape().any(|key| key == stranger.name) => {
            let (key, suggestion) = (stranger.name, names::suggest(stranger.name, own));
            Err(stranger.error(format!("a {shape} has no `{key}`; {suggestion}")))
        }
        Some(stranger) => Err(table.unknown_key(stranger, &[own, common].concat())),
    }
}

fn size(table: Table) -> Result<DVec3> {
    table.require("size")?.vector(LENGTH)
}

fn length(table: Table, key: &str) -> Result<f64> {
    table.require(key)?.number(LENGTH)
}

fn points(field: Field) -> Result<Vec<DVec3>> {
    field.list(|point| point.vector(COORDINATE))
}

fn capsule(table: Table, _: &mut Files) -> Result<Geometry> {
    let (radius, height) = (length(table, "radius")?, length(table, "height")?);
    if height < 2.0 * radius {
        let least = format!("at least twice the radius ({})", 2.0 * radius);
        return Err(table.require("height")?.must_be(least));
    }
    Ok(Primitive::Capsule { radius, height }.into())
}

fn cylinder(table: Table, _: &mut Files) -> Result<Geometry> {
    let (radius, height) = (length(table, "radius")?, length(table, "height")?);
    Ok(Primitive::Cylinder { radius, height }.into())
}

fn hull(table: Table, _: &mut Files) -> Result<Geometry> {
    let field = table.require("points")?;
    let points = points(field)?;
    Shape::hull(points.iter().copied())
        .map_err(|cause| field.error(format!("`points`: {cause}")))?;
    Ok(Primitive::Hull { points }.into())
}

fn stairs(table: Table, _: &mut Files) -> Result<Geometry> {
    let steps = table.require("steps")?.whole(1..=limits::STAIR_STEPS)?;
    Ok(Geometry::Stairs { size: size(table)?, steps })
}

fn heightfield(table: Table, _: &mut Files) -> Result<Geometry> {
    let size = table.require("size")?.array(|side| side.number(LENGTH))?;
    let field = table.require("heights")?;
    let mut columns = None;
    let rows: Vec<Vec<f64>> = field.list(|row| {
        let heights: Vec<f64> = row.list(|height| height.number(COORDINATE))?;
        let (found, wanted) = (heights.len(), *columns.get_or_insert(heights.len()));
        if found != wanted {
            return Err(
                row.error(format!("this row has {found} `heights`, but the first has {wanted}"))
            );
        }
        Ok(heights)
    })?;
    let columns = columns.filter(|&columns| columns >= 2 && rows.len() >= 2);
    let columns = columns.ok_or_else(|| field.must_be("at least 2 rows of at least 2 numbers"))?;
    Ok(Primitive::Heightfield { size: size.into(), columns, heights: rows.concat() }.into())
}

fn mesh(table: Table, files: &mut Files) -> Result<Geometry> {
    table.not_both("file", "vertices")?;
    table.not_both("file", "triangles")?;
    if let Some(name) = table.get("file") {
        return files.open(name, table).map(Geometry::File);
    }
    let Some(vertices) = table.get("vertices") else {
        return Err(table.field.error("a mesh needs `file`, or `vertices` and `triangles`"));
    };
    if let Some(option) = table.get("scale").or(table.get("up")).or(table.get("fixtures")) {
        return Err(option.error(format!("`{}` is only for a mesh with a `file`", option.name)));
    }
    let vertices = points(vertices)?;
    let last = u32::try_from(vertices.len().saturating_sub(1)).unwrap_or(u32::MAX);
    let field = table.require("triangles")?;
    let mesh = Mesh {
        vertices,
        triangles: field.list(|triangle| triangle.array(|index| index.whole(0..=last)))?,
    };
    if mesh.vertices.is_empty() || mesh.triangles.is_empty() {
        return Err(field.error("a mesh needs at least one triangle and its vertices"));
    }
    Ok(Primitive::Mesh(Arc::new(mesh)).into())
}
