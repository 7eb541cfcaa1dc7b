//! Breaks a solid's geometry into the bodies that a world holds.

use glam::DVec3;
use traceur::{Pose, Role};

use crate::{Brush, Geometry, Instanced, Primitive};

/// One body of a solid.
pub(crate) struct Part {
    pub primitive: Primitive,
    /// Its pose within the solid.
    pub offset: Pose,
    pub role: Role,
    pub friction: Option<f64>,
}

impl Part {
    pub(crate) fn solid(primitive: Primitive) -> Self {
        Self { primitive, offset: Pose::IDENTITY, role: Role::Solid, friction: None }
    }

    fn brush(brush: &Brush, role: Role) -> Self {
        let hull = Self::solid(Primitive::Hull { points: brush.points.clone() });
        Self { role, friction: brush.friction, ..hull }
    }
}

impl Geometry {
    pub(crate) fn parts(&self) -> Vec<Part> {
        match self {
            Self::Primitive(primitive) => vec![Part::solid(primitive.clone())],
            &Self::Stairs { size, steps } => (0..steps).map(|i| step(size, i, steps)).collect(),
            &Self::Ramp { size } => {
                let profile = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5)];
                let side = |z| profile.map(|(x, y)| DVec3::new(x, y, z) * size);
                vec![Part::solid(Primitive::Hull { points: [side(-0.5), side(0.5)].concat() })]
            }
            Self::File(file) => {
                let model = &file.model;
                let mesh = (!model.mesh.triangles.is_empty())
                    .then(|| Part::solid(Primitive::Mesh(model.mesh.clone())));
                let instances = model.instanced.iter().flat_map(|Instanced { mesh, poses }| {
                    let part = || Part::solid(Primitive::Mesh(mesh.clone()));
                    poses.iter().map(move |&offset| Part { offset, ..part() })
                });
                let solids = model.solids.iter().map(|brush| Part::brush(brush, Role::Solid));
                let liquids = model.liquids.iter().map(|brush| Part::brush(brush, Role::Water));
                mesh.into_iter().chain(instances).chain(solids).chain(liquids).collect()
            }
        }
    }

    pub(crate) fn part_count(&self) -> usize {
        match self {
            &Self::Stairs { steps, .. } => steps as usize,
            Self::File(file) => {
                let instances: usize = file.model.instanced.iter().map(|it| it.poses.len()).sum();
                let mesh = usize::from(!file.model.mesh.triangles.is_empty());
                (mesh + file.model.solids.len() + file.model.liquids.len()).max(1) + instances
            }
            Self::Primitive(_) | Self::Ramp { .. } => 1,
        }
    }

    pub(crate) fn triangle_count(&self) -> usize {
        match self {
            Self::File(file) => file.model.summary.triangles,
            Self::Primitive(Primitive::Mesh(mesh)) => mesh.triangles.len(),
            _ => 0,
        }
    }
}

/// A column from the bottom of the flight up to one tread.
fn step(flight: DVec3, index: u32, steps: u32) -> Part {
    let (index, steps) = (f64::from(index), f64::from(steps));
    let size = DVec3::new(flight.x / steps, flight.y * (index + 1.0) / steps, flight.z);
    let offset =
        DVec3::new(size.x * (index + 0.5) - flight.x / 2.0, (size.y - flight.y) / 2.0, 0.0);
    Part { offset: Pose::at(offset), ..Part::solid(Primitive::Box { size }) }
}
