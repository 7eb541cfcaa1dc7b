//! Each kind of shape is handed over whole, where it is, and with nothing added.

use traceur::glam::DVec3;
use traceur::{Aabb, Body, BodyId, Cache, Capsule, Pose, Shape, World};

use crate::rig::{ALL_LAYERS, Finding, Rig, Stop, TICK, TOLERANCE, mm, require};

/// Rays for each pose of a shape.
const RAYS: u32 = 96;

/// A short ray starts and ends this far from the surface, in metres, so that its gather is small.
const SHORT: f64 = 0.02;

/// A ray whose cosine with the surface's normal is below this may miss by rounding alone.
const GRAZING: f64 = 0.2;

/// Square, barely turned, askew, upside down and far from the origin; too far apart to meet.
fn awkward_poses() -> [Pose; 5] {
    [
        Pose::IDENTITY,
        Pose::at([40.3, -0.7, 0.1]).rotated([0.0, 0.05, 0.0]),
        Pose::at([-41.7, 6.1, 3.3]).rotated([33.0, -71.0, 48.0]),
        Pose::at([2.9, -12.2, 47.1]).rotated([180.0, 45.0, 0.0]),
        Pose::at([-310.6, 95.3, -270.9]).rotated([-62.0, 17.0, 90.0]),
    ]
}

/// A shape that holds its own origin.
pub(super) fn solid(rig: &mut Rig<'_>, shape: Shape) -> Finding {
    single(rig, &shape, Some(DVec3::ZERO))
}

/// A wedge that does not hold its own origin.
pub(super) fn hull(rig: &mut Rig<'_>) -> Finding {
    let side = |z: f64| [[1.0, 0.5, z], [7.0, 0.5, z], [7.0, 3.5, z]];
    let wedge = Shape::hull(side(-1.0).into_iter().chain(side(2.0)))?;
    single(rig, &wedge, Some(DVec3::new(5.0, 1.5, 0.5)))
}

pub(super) fn mesh(rig: &mut Rig<'_>) -> Finding {
    single(rig, &rolling_mesh()?, None)
}

/// Each height is a sum of one term for its column and one for its row, so every cell is flat.
pub(super) fn heightfield(rig: &mut Rig<'_>) -> Finding {
    const COLUMNS: usize = 17;
    let height = |column: usize, row: usize| {
        0.1 * (column * column % 5) as f64 + 0.05 * column as f64 - 0.15 * (row * row % 3) as f64
            + 0.08 * row as f64
    };
    let heights = (0..COLUMNS * 11).map(|at| height(at % COLUMNS, at / COLUMNS));
    single(rig, &Shape::heightfield(COLUMNS, [0.5, 0.5], heights)?, None)
}

pub(super) fn compound(rig: &mut Rig<'_>) -> Finding {
    let parts = spread_parts()?;
    let bounds = parts.iter().map(|(offset, shape)| shape.bounds().transformed(offset));
    let (bounds, inside) = (bounds.fold(Aabb::EMPTY, Aabb::union), parts[1].0.position);
    at_each_pose(rig, bounds, Some(inside), |rig, pose| rig.add_compound(&parts, pose))
}

/// A bumpy sheet of 288 triangles, over 0 to 12 m in X and Z. No slope is too steep to walk.
pub(super) fn rolling_mesh() -> Finding<Shape> {
    const SIDE: u32 = 13;
    let vertices = (0..SIDE * SIDE).map(|at| {
        let (x, z) = (at % SIDE, at / SIDE);
        [f64::from(x), 0.07 * f64::from((x * x + 3 * x * z + 2 * z) % 5), f64::from(z)]
    });
    let cells = (0..SIDE * (SIDE - 1)).filter(|at| at % SIDE < SIDE - 1);
    let triangles =
        cells.flat_map(|at| [[at, at + SIDE, at + 1], [at + 1, at + SIDE, at + SIDE + 1]]);
    Ok(Shape::mesh(vertices, triangles)?)
}

/// Parts far enough apart that a small gather needs only one.
pub(super) fn spread_parts() -> Finding<Vec<(Pose, Shape)>> {
    Ok(vec![
        (Pose::at([-4.0, 0.0, 0.0]), Shape::cuboid([2.0, 2.0, 3.0])?),
        (Pose::at([0.0, 0.5, 0.5]).rotated([20.0, 50.0, 0.0]), Shape::cuboid([1.0, 2.0, 3.0])?),
        (Pose::at([4.0, 0.0, -0.5]), Shape::sphere(1.3)?),
    ])
}

fn single(rig: &mut Rig<'_>, shape: &Shape, inside: Option<DVec3>) -> Finding {
    at_each_pose(rig, shape.bounds(), inside, |rig, pose| rig.add(shape.clone(), Body::new(pose)))
}

fn at_each_pose(
    rig: &mut Rig<'_>,
    bounds: Aabb,
    inside: Option<DVec3>,
    add: impl Fn(&mut Rig<'_>, Pose) -> Finding<BodyId>,
) -> Finding {
    let placed = awkward_poses().into_iter().map(|pose| Ok((add(rig, pose)?, pose)));
    let placed: Vec<(BodyId, Pose)> = placed.collect::<Finding<_>>()?;
    rig.step(TICK);
    rig.look(|world, reference| {
        let mut errors = Vec::new();
        for (id, pose) in placed {
            for number in 0..RAYS {
                let aim = pose.to_world(bounds.min + (bounds.max - bounds.min) * scatter(number));
                let way = (scatter(7 * number + RAYS) - 0.5).normalize();
                let reach = bounds.min.distance(bounds.max);
                let (from, motion) = (aim - way * reach, way * 2.0 * reach);
                errors.extend(compare_ray(world, reference, id, from, motion)?);
            }
            if let Some(point) = inside.map(|point| pose.to_world(point)) {
                let ball = Capsule::sphere(point, SHORT);
                let found = Cache::new().space(world, ALL_LAYERS).overlap(ball);
                require!(found.is_some(), "the solid has no inside at {point:.3}");
            }
        }
        require!(!errors.is_empty(), "no ray met the shape");
        let worst = errors.iter().copied().fold(0.0, f64::max);
        Ok(format!("{} points of the surface at 5 poses, within {}", errors.len(), mm(worst)))
    })
}

/// How far off the surface is where the ray meets it, if it meets it squarely enough to tell.
fn compare_ray(
    world: &dyn World,
    reference: &dyn World,
    id: BodyId,
    from: DVec3,
    motion: DVec3,
) -> Finding<Option<f64>> {
    let ray = |world, from, motion| Cache::new().space(world, ALL_LAYERS).ray(from, motion);
    let Some(wanted) = ray(reference, from, motion) else {
        let ball = Capsule::sphere(from, SHORT);
        let clear = Cache::new().space(reference, ALL_LAYERS).sweep(ball, motion).is_none();
        return match ray(world, from, motion).filter(|_| clear) {
            Some(hit) => Err(Stop::Failed(format!("a surface too many at {:.3}", hit.point))),
            None => Ok(None),
        };
    };
    let (way, point) = (motion.normalize(), wanted.point);
    if wanted.normal.dot(way).abs() < GRAZING {
        return Ok(None);
    }
    let mut worst = 0.0;
    for (from, motion) in [(from, motion), (point - way * SHORT, way * 2.0 * SHORT)] {
        let Some(hit) = ray(world, from, motion) else {
            let length = motion.length();
            return Err(Stop::Failed(format!("a {length:.2} m ray finds nothing at {point:.3}")));
        };
        let error = (hit.point - point).dot(wanted.normal).abs();
        require!(error <= TOLERANCE, "the surface at {point:.3} is {} off", mm(error));
        require!(hit.body == id, "body {id} is gathered as {}", hit.body);
        worst = error.max(worst);
    }
    Ok(Some(worst))
}

/// Points spread evenly through the unit cube.
fn scatter(number: u32) -> DVec3 {
    const STRIDE: DVec3 = DVec3::new(0.819_172_513_4, 0.671_043_606_7, 0.549_700_477_9);
    (STRIDE * f64::from(number + 1)).fract()
}
