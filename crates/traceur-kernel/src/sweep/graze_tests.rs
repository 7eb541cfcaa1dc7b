//! The graze hides seams, and never lets a capsule in deeper than it says.

use glam::DVec3;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur_names::BodyId;

use super::oracle::{Triangle, segment_to_triangle, swept_to_triangle};
use super::{Capsule, Filter, GRAZE, SKIN};
use crate::tick::Cache;
use crate::world::{Body, Gather, Shape, World};

/// In metres.
const TOLERANCE: f64 = 1e-6;

pub(super) struct Solids(pub Vec<(Shape, Body)>);

impl World for Solids {
    fn gather(&self, near: &mut Gather<'_>) {
        (0..).zip(&self.0).for_each(|(id, (shape, body))| near.add(BodyId(id), body, shape));
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        self.0.get(id.0 as usize).map(|solid| solid.1)
    }
}

pub(super) fn world_of(triangles: &[Triangle]) -> Solids {
    let indices = (0..triangles.len() as u32).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]);
    let mesh = Shape::mesh(triangles.as_flattened().iter().copied(), indices).unwrap();
    Solids(vec![(mesh, Body::default())])
}

/// Slides along one triangle, aimed just into it: where a graze is most likely to go wrong.
#[test]
fn a_graze_never_sinks_deeper_than_itself() {
    let effort = std::env::var("TRACEUR_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    let mut grazed = 0;
    for seed in 0..6000 * effort {
        let mut random = Pcg64::seed_from_u64(seed);
        let mut vector = || {
            let vector = DVec3::from(random.random::<[f64; 3]>()) * 2.0 - 1.0;
            if seed % 2 == 0 { vector } else { (vector * 1.5).round() * 0.5 }
        };
        let triangle = [vector(), vector(), vector()];
        let (world, mut cache) = (world_of(&[triangle]), Cache::new());
        let axis = [DVec3::ZERO, DVec3::Y, vector()][seed as usize % 3];
        let graze = if seed % 5 == 0 { GRAZE + SKIN } else { GRAZE };
        let mut capsule = Capsule { start: vector() * 2.0, axis, radius: 0.305 };
        let mut motion = (triangle[0].midpoint(triangle[1]) - capsule.start) * 1.5;
        for turn in 0..12 {
            let ends = [capsule.start, capsule.start + axis];
            let before = capsule.radius - segment_to_triangle(ends, triangle);
            if before > 0.1 {
                break;
            }
            let hit = cache.space(&world, 1).cast(capsule.into(), motion, graze, Filter::Solid);
            let travel = motion * hit.map_or(1.0, |hit| hit.fraction);
            let depth = capsule.radius - swept_to_triangle(ends, travel, triangle);
            let case =
                move || format!("seed {seed}: {capsule:?} by {motion} at {triangle:?}: {hit:?}");
            assert!(depth <= graze.max(before) + TOLERANCE, "{before} to {depth}; {}", case());
            grazed += usize::from(depth > before.max(0.0) + TOLERANCE);
            let Some(hit) = hit else {
                capsule.start += travel * vector().x.abs();
                motion = motion * vector().x + vector() * (0.01 * motion.length());
                continue;
            };
            capsule.start += travel;
            let gap = segment_to_triangle(ends.map(|end| end + travel), triangle) - capsule.radius;
            assert!(gap <= TOLERANCE, "stopped {gap} short; {}", case());
            let along = vector().reject_from_normalized(hit.normal);
            motion = along - hit.normal * ([0.0, 0.003, 0.03, 0.15][turn % 4] * along.length());
            capsule.start -= along * vector().x.abs() * 0.3;
        }
    }
    assert!(grazed > 1000, "only {grazed} sweeps used their graze");
}

#[test]
fn a_lip_lower_than_the_graze_is_passed_and_a_higher_one_is_met() {
    for (lip, is_met) in [(0.0, false), (0.9 * GRAZE, false), (1.1 * GRAZE, true)] {
        for radius in [0.055, 0.305, 2.0] {
            let slab = |center| (Shape::cuboid([10.0, 1.0, 10.0]).unwrap(), Body::at(center));
            let world = Solids(vec![slab([-5.0, -0.5, 0.0]), slab([5.0, lip - 0.5, 0.0])]);
            let mut cache = Cache::new();
            let body = Capsule::standing(DVec3::NEG_X, DVec3::Y, radius, 5.0);
            let hit = cache.space(&world, 1).cast(
                body.into(),
                DVec3::new(2.0, 0.0, 0.7),
                GRAZE,
                Filter::Solid,
            );
            assert_eq!(hit.is_some(), is_met, "{lip} under {radius}: {hit:?}");
        }
    }
}
