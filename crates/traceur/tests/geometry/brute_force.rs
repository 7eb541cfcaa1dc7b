//! Every query against every triangle, one at a time.

use traceur::glam::DVec3;
use traceur::{Body, BodyId, Cache, Capsule, Hit, Shape, ShapeKind, SimpleWorld, Space};

use crate::oracle::{Triangle, pierces, point_to_segment, segment_to_triangle, swept_to_triangle};
use crate::samples::{Dice, FAR, soup, surface};

/// In metres. At 6,000 km one step of an `f64` is a nanometre.
const TOLERANCE: f64 = 1e-6;

struct Solid {
    id: BodyId,
    triangles: Vec<Triangle>,
    rounding: f64,
    has_inside: bool,
}

fn solids(world: &SimpleWorld) -> Vec<Solid> {
    let solid = |(id, shape, body): (BodyId, &Shape, &Body)| {
        let (triangles, rounding) = surface(shape, &body.pose);
        let has_inside = matches!(shape.kind(), ShapeKind::Cuboid { .. } | ShapeKind::Hull { .. });
        Solid { id, triangles, rounding, has_inside }
    };
    world.bodies().map(solid).collect()
}

impl Solid {
    /// From the surface to the capsule's; negative where they cross.
    fn gap(&self, capsule: &Capsule) -> f64 {
        let distances = self.triangles.iter().map(|&at| segment_to_triangle(axis(capsule), at));
        distances.fold(f64::INFINITY, f64::min) - self.rounding - capsule.radius
    }

    fn holds(&self, point: DVec3) -> bool {
        let behind = |&[a, b, c]: &Triangle| {
            (b - a).cross(c - a).normalize_or_zero().dot(point - a) < TOLERANCE
        };
        self.has_inside && self.triangles.iter().all(behind)
    }
}

fn axis(capsule: &Capsule) -> [DVec3; 2] {
    [capsule.start, capsule.start + capsule.axis]
}

fn moved(capsule: Capsule, by: DVec3) -> Capsule {
    Capsule { start: capsule.start + by, ..capsule }
}

/// Nothing is met before the hit, and the hit is a real touch.
fn check_sweep(
    space: &mut Space,
    solids: &[Solid],
    capsule: Capsule,
    motion: DVec3,
) -> Option<Hit> {
    let hit = space.sweep(capsule, motion);
    let travel = motion * hit.map_or(1.0, |hit| hit.fraction);
    let case = || format!("{capsule:?} by {motion:?} gave {hit:?}");
    for solid in solids {
        for &triangle in &solid.triangles {
            let reach = capsule.radius + solid.rounding;
            if reach == 0.0 {
                let through = pierces([capsule.start, capsule.start + travel], triangle, TOLERANCE);
                assert!(through.is_none(), "passed through {triangle:?}: {}", case());
                continue;
            }
            let nearest = swept_to_triangle(axis(&capsule), travel, triangle);
            // What it starts inside, it may not get deeper into.
            let allowed = || match solid.has_inside {
                true => solid.gap(&capsule) + reach - TOLERANCE,
                false => segment_to_triangle(axis(&capsule), triangle) - TOLERANCE,
            };
            assert!(
                nearest >= reach - TOLERANCE || nearest >= allowed(),
                "sank {} into {triangle:?}: {}",
                reach - nearest,
                case()
            );
        }
    }
    let hit = hit?;
    let solid = solids.iter().find(|solid| solid.id == hit.body).unwrap();
    let there = moved(capsule, travel);
    assert!((0.0..=1.0).contains(&hit.fraction), "{}", case());
    assert!(solid.gap(&there) <= TOLERANCE, "stopped {} short: {}", solid.gap(&there), case());
    assert!(hit.normal.is_normalized() && hit.normal.dot(motion) < 0.0, "{}", case());
    if solid.gap(&capsule) > -TOLERANCE {
        let center = hit.point + hit.normal * capsule.radius;
        let off = solid.gap(&Capsule::sphere(hit.point, 0.0)).abs();
        assert!(off <= 10.0 * TOLERANCE, "the point is {off} off the surface: {}", case());
        let off = point_to_segment(center, axis(&there));
        assert!(off <= 10.0 * TOLERANCE, "the normal is {off} off the axis: {}", case());
    }
    Some(hit)
}

/// Gives whether there is an overlap.
fn check_overlap(space: &mut Space, solids: &[Solid], capsule: Capsule) -> bool {
    let overlap = space.overlap(capsule);
    let case = || format!("{capsule:?} gave {overlap:?}");
    let depth = solids.iter().map(|solid| -solid.gap(&capsule)).fold(f64::NEG_INFINITY, f64::max);
    let buried = |solid: &Solid| {
        solid.holds(capsule.start)
            || solid.gap(&capsule) < TOLERANCE - capsule.radius - solid.rounding
    };
    let is_buried = solids.iter().any(buried);
    let Some(overlap) = overlap else {
        let inside = |solid: &Solid| solid.holds(capsule.start) && solid.gap(&capsule) > TOLERANCE;
        assert!(depth <= TOLERANCE && !solids.iter().any(inside), "{depth} deep: {}", case());
        return false;
    };
    assert!(overlap.normal.is_normalized(), "{}", case());
    assert!(overlap.depth >= depth - TOLERANCE, "{depth} deep: {}", case());
    assert!(is_buried || overlap.depth <= depth + TOLERANCE, "{depth} deep: {}", case());
    let solid = solids.iter().find(|solid| solid.id == overlap.body).unwrap();
    if solid.has_inside || solid.rounding > 0.0 {
        let out = moved(capsule, overlap.normal * (overlap.depth + 4.0 * TOLERANCE));
        assert!(solid.gap(&out) >= 0.0 && !solid.holds(out.start), "no way out: {}", case());
    }
    true
}

/// Runs queries round `around`, each sweep followed by more from where it stopped. Gives the
/// numbers of hits and overlaps.
fn check_world(world: &SimpleWorld, dice: &mut Dice, around: DVec3, queries: usize) -> [usize; 2] {
    let (solids, mut cache, mut found) = (solids(world), Cache::new(), [0, 0]);
    let mut space = cache.space(world, u32::MAX);
    for _ in 0..queries {
        let mut capsule = dice.capsule(around);
        found[1] += usize::from(check_overlap(&mut space, &solids, capsule));
        let mut motion = dice.motion(capsule.start, around);
        for _ in 0..3 {
            let Some(hit) = check_sweep(&mut space, &solids, capsule, motion) else { break };
            found[0] += 1;
            capsule = moved(capsule, motion * hit.fraction);
            motion = match dice.below(3) {
                0 => motion.reject_from_normalized(hit.normal).clamp_length_max(3.0),
                1 => dice.direction(1.0),
                _ => -hit.normal,
            };
        }
    }
    found
}

fn check_kind(kind: usize) {
    let mut found = [0, 0];
    for seed in 0..crate::samples::seeds(120) {
        let around = if seed % 4 < 2 { DVec3::ZERO } else { FAR };
        let mut dice = Dice::new(seed, seed % 2 == 1);
        let world = dice.world(kind, around);
        let [hits, overlaps] = check_world(&world, &mut dice, around, 30);
        found = [found[0] + hits, found[1] + overlaps];
    }
    assert!(found[0] > 500 && found[1] > 100, "too few queries met anything: {found:?}");
}

#[test]
fn boxes() {
    check_kind(0);
}

#[test]
fn spheres() {
    check_kind(1);
}

#[test]
fn capsules() {
    check_kind(2);
}

#[test]
fn hulls() {
    check_kind(3);
}

#[test]
fn meshes() {
    check_kind(4);
}

#[test]
fn heightfields() {
    check_kind(5);
}

#[test]
fn huge_collapsed_and_sliver_triangles() {
    check_kind(6);
}

#[test]
fn nothing_is_dropped_from_a_dense_neighbourhood() {
    let (mut dice, mut world) = (Dice::new(1, false), SimpleWorld::new());
    let dust = (0..6000).map(|_| dice.triangle(1.0, 0.05)).collect();
    world.add(soup(dust).unwrap(), Body::default()).unwrap();
    for _ in 0..400 {
        world
            .add(Shape::cuboid([0.02; 3]).unwrap(), Body::new(dice.pose(DVec3::ZERO, 1.0)))
            .unwrap();
    }
    assert!(check_world(&world, &mut dice, DVec3::ZERO, 30)[0] > 10);
}

#[test]
fn a_sweep_of_any_length_stops_at_a_thin_wall() {
    let mut world = SimpleWorld::new();
    let wall = [[0.0, -9.0, -9.0], [0.0, 9.0, -9.0], [0.0, 0.0, 9.0]];
    world.add(Shape::mesh(wall, [[0, 1, 2]]).unwrap(), Body::default()).unwrap();
    let mut cache = Cache::new();
    // Whole numbers of metres put the wall at the joint between two pieces of the sweep.
    for distance in [1.0, 4.0, 8.0, 12.0, 100.0, 333.3, 1e4, 6e6] {
        for (radius, way) in [0.0, 0.3].into_iter().flat_map(|r| [0.0, 0.37].map(|y| (r, y))) {
            let way = DVec3::new(1.0, way, 0.0);
            let ball = Capsule::sphere(way * -(distance + radius), radius);
            let hit = cache.space(&world, 1).sweep(ball, way * (2.0 * distance)).unwrap();
            assert!((hit.fraction - 0.5).abs() * distance < TOLERANCE, "{distance}: {hit:?}");
        }
    }
}

#[test]
fn no_ray_slips_through_a_seam() {
    for seed in 0..200 {
        let (mut dice, mut world) = (Dice::new(seed, false), SimpleWorld::new());
        let pose = dice.pose(if seed % 2 == 0 { DVec3::ZERO } else { FAR }, 1.0);
        let floor = Shape::heightfield(9, [0.3, 0.3], [0.0; 81]).unwrap();
        world.add(floor, Body::new(pose)).unwrap();
        let mut cache = Cache::new();
        for _ in 0..30 {
            let along = [0.0, 0.5, dice.between(0.0, 1.0)][dice.below(3)];
            let seam = [DVec3::X, DVec3::Z, DVec3::X - DVec3::Z][dice.below(3)];
            let target = pose.to_world(seam * (0.3 * (along + dice.below(3) as f64)));
            let motion = pose.rotation * dice.vector(1.0).with_y(dice.between(0.2, 3.0));
            let hit = cache.space(&world, 1).ray(target - motion, motion * 2.0);
            assert!(
                hit.is_some_and(|hit| hit.point.distance(target) < TOLERANCE),
                "{seed}: {hit:?}"
            );
        }
    }
}

#[test]
fn a_query_with_a_bad_number_finds_nothing() {
    let (mut world, mut cache) = (SimpleWorld::new(), Cache::new());
    world.add(Shape::cuboid([2.0; 3]).unwrap(), Body::default()).unwrap();
    let (mut space, good) = (cache.space(&world, 1), Capsule::sphere(DVec3::Y * 1.2, 0.3));
    for bad in [f64::NAN, f64::INFINITY, -1e300] {
        let vector = DVec3::Y * bad;
        let capsules = [
            moved(good, vector),
            Capsule { axis: vector, ..good },
            Capsule { radius: bad, ..good },
        ];
        for capsule in capsules {
            assert_eq!((space.sweep(capsule, -DVec3::Y), space.overlap(capsule)), (None, None));
        }
        // A motion is good however long it is, so long as it is finite.
        let met = space.sweep(good, vector).map(|hit| hit.point);
        assert_eq!(met, bad.is_finite().then_some(DVec3::Y));
    }
    assert!(space.sweep(good, -DVec3::Y).is_some() && space.overlap(good).is_some());
}
