//! A part or triangle keeps its index whatever else is gathered with it.
//!
//! Two [`Overlap`]s are equal only if they name the same body, part and triangle.

use traceur::glam::DVec3;
use traceur::{Aabb, Body, Cache, Capsule, Overlap, Pose, World};

use super::shapes::{rolling_mesh, spread_parts};
use crate::rig::{ALL_LAYERS, Finding, Rig, TICK, require};

/// How far round a ball the gathers reach, in metres. The first is the usual one.
const REACHES: [f64; 3] = [0.0, 3.0, 30.0];

pub(super) fn triangles(rig: &mut Rig<'_>) -> Finding {
    let centers = (1..12).map(f64::from).map(|at| DVec3::new(at + 0.3, 0.2, 12.1 - at));
    let balls: Vec<_> = centers.map(|center| Capsule::sphere(center, 0.3)).collect();
    stay_the_same(rig, &balls, |rig| rig.add(rolling_mesh()?, Body::default()).map(drop))
}

pub(super) fn parts(rig: &mut Rig<'_>) -> Finding {
    let parts = spread_parts()?;
    let balls: Vec<_> = parts.iter().map(|(at, _)| Capsule::sphere(at.position, 0.3)).collect();
    stay_the_same(rig, &balls, |rig| rig.add_compound(&parts, Pose::IDENTITY).map(drop))
}

fn stay_the_same(
    rig: &mut Rig<'_>,
    balls: &[Capsule],
    add: impl Fn(&mut Rig<'_>) -> Finding<()>,
) -> Finding {
    let earlier = rig.add_box([1.0; 3], [0.0, 10.0, 0.0])?;
    add(rig)?;
    rig.step(TICK);
    let first: Vec<_> =
        rig.look(|world, _| Ok(balls.iter().map(|&ball| overlap(world, ball, 0.0)).collect()))?;
    require!(first.iter().all(Option::is_some), "a part of the body was not gathered");
    rig.remove(earlier);
    rig.add_box([1.0; 3], [0.0, -10.0, 0.0])?;
    rig.step(TICK);
    rig.look(|world, _| {
        for (&ball, first) in balls.iter().zip(first) {
            for reach in REACHES {
                let now = overlap(world, ball, reach);
                require!(now == first, "{first:?} became {now:?} in a gather {reach} m wider");
            }
        }
        Ok(format!("{} places, in gathers of {} sizes", balls.len(), REACHES.len()))
    })
}

fn overlap(world: &dyn World, ball: Capsule, reach: f64) -> Option<Overlap> {
    let near: Aabb = ball.bounds().grown(reach);
    Cache::new().footing(world, ALL_LAYERS, near, DVec3::ZERO, DVec3::Y).overlap(ball)
}
