//! Bodies in and through solids.

use traceur::glam::{DVec3, dvec3};
use traceur::{Body, BodyId, Pose, Role, Shape, SimpleWorld, Tuning};

use crate::audit::{CornerWatch, Motion, SolidWatch, Stance};
use crate::geometry::Geometry;

const RADIUS: f64 = 0.3;

impl<'a> Motion<'a> {
    /// An ordinary tick that ends at rest.
    pub(crate) fn new(end: Stance, path: &'a [DVec3]) -> Self {
        let (velocity, crushers) = (DVec3::ZERO, &[]);
        Self {
            end,
            path,
            velocity,
            crushers,
            stuck: false,
            dropping: false,
            light: 0.0,
            driven: 0.0,
            body: Default::default(),
            effects: &[],
        }
    }
}

fn standing(feet: DVec3) -> Stance {
    Stance { feet, up: DVec3::Y, height: 1.8 }
}

fn world_of(shape: Shape, body: Body) -> SimpleWorld {
    let mut world = SimpleWorld::new();
    world.add(shape, body).unwrap();
    world
}

/// The kind of fault in one tick along a path, or "clean".
fn verdict_with(
    world: &SimpleWorld,
    path: &[DVec3],
    change: impl Fn(&mut Motion<'_>),
) -> &'static str {
    let mut motion = Motion::new(standing(path[path.len() - 1]), path);
    change(&mut motion);
    let checked =
        SolidWatch::new(&Tuning::default(), standing(path[0])).check(&Geometry::of(world), &motion);
    checked.map_or_else(|fault| fault.kind(), |()| "clean")
}

fn verdict(world: &SimpleWorld, path: &[DVec3]) -> &'static str {
    verdict_with(world, path, |_| {})
}

fn along_x<const N: usize>(xs: [f64; N]) -> [DVec3; N] {
    xs.map(|x| DVec3::X * x)
}

/// An upright sheet at x = 0.
fn sheet() -> Shape {
    let corners = [[0.0, -5.0, -5.0], [0.0, 5.0, -5.0], [0.0, 5.0, 5.0], [0.0, -5.0, 5.0]];
    Shape::mesh(corners, [[0, 1, 2], [0, 2, 3]]).unwrap()
}

/// Every kind of shape, placed so that its nearest point to a body on the -X side is at x = 0.
fn obstacles(origin: DVec3) -> Vec<SimpleWorld> {
    let tetrahedron = [[0.0, 1.0, 0.0], [2.0, 3.0, 0.0], [2.0, -1.0, 2.0], [2.0, -1.0, -2.0]];
    let centred = Pose::at(origin + dvec3(1.0, 1.0, 0.0));
    let terrain = Shape::heightfield(3, [4.0, 4.0], [0.0; 9]);
    [
        (Shape::cuboid([2.0; 3]), centred),
        (Shape::sphere(1.0), centred),
        (Shape::capsule(1.0, 3.0), centred),
        (Shape::cylinder(1.0, 3.0), centred),
        (Shape::cylinder(3.0, 2.0), centred.rotated([0.0, 0.0, 90.0])),
        (Shape::hull(tetrahedron), Pose::at(origin)),
        (Ok(sheet()), Pose::at(origin)),
        (terrain, Pose::at(origin).rotated([0.0, 0.0, 90.0])),
    ]
    .map(|(shape, pose)| world_of(shape.unwrap(), Body::new(pose)))
    .into()
}

#[test]
fn every_shape_is_held_to_two_millimetres_near_and_far_from_the_origin() {
    for origin in [DVec3::ZERO, dvec3(6e6, -2e3, 1e5)] {
        for (index, world) in obstacles(origin).iter().enumerate() {
            let walk = |xs: &[f64]| {
                verdict(world, &xs.iter().map(|&x| origin + DVec3::X * x).collect::<Vec<_>>())
            };
            assert_eq!(walk(&[-1.0, -RADIUS + 0.0019]), "clean", "shape {index}");
            assert_eq!(walk(&[-1.0, -RADIUS + 0.0021]), "overlap", "shape {index}");
            assert_eq!(walk(&[-1.0, -RADIUS + 0.003, -1.0]), "passage", "shape {index}");
            assert_eq!(walk(&[-1.0, 3.0]), "passage", "shape {index}");
            assert_eq!(walk(&[-900.0, 900.0]), "passage", "shape {index}");
        }
    }
}

#[test]
fn the_inside_of_a_solid_counts_though_no_face_is_near() {
    let corners = (0..8).map(|i| [1, 2, 4].map(|bit| if i & bit == 0 { -9.0 } else { 9.0 }));
    for shape in [
        Shape::cuboid([18.0; 3]),
        Shape::hull(corners),
        Shape::sphere(9.0),
        Shape::cylinder(9.0, 18.0),
    ] {
        let world = world_of(shape.unwrap(), Body::default());
        assert_eq!(verdict(&world, &along_x([-10.0, 0.0])), "overlap");
    }
}

#[test]
fn going_over_a_wall_is_told_from_going_through_it_or_clipping_its_corner() {
    let world = world_of(Shape::cuboid([0.2, 2.0, 4.0]).unwrap(), Body::default());
    let over =
        |rise| [dvec3(-1.0, 0.0, 0.0), dvec3(-1.0, rise, 0.0), dvec3(1.0, rise, 0.0), DVec3::X];
    assert_eq!(verdict(&world, &over(1.005)), "clean");
    assert_eq!(verdict(&world, &over(0.99)), "passage");
    assert_eq!(verdict(&world, &along_x([-1.0, 1.0])), "passage");
}

#[test]
fn falling_off_an_edge_is_told_from_falling_through() {
    let world = world_of(sheet(), Body::new(Pose::IDENTITY.rotated([0.0, 0.0, 90.0])));
    let fall = |x| [dvec3(x, 0.005, 0.0), dvec3(x, -3.0, 0.0)];
    assert_eq!(verdict(&world, &fall(5.31)), "clean");
    assert_eq!(verdict(&world, &fall(4.0)), "passage");
}

#[test]
fn a_body_that_gravity_turns_may_go_round_an_edge_but_not_through_it() {
    let world = world_of(Shape::cuboid([20.0, 8.0, 20.0]).unwrap(), Body::at([-10.0, -4.0, 0.0]));
    let turned = |motion: &mut Motion<'_>| motion.end.up = dvec3(0.2, 1.0, 0.0).normalize();
    let [from, edge, to] = [dvec3(-4.0, 0.005, 0.0), dvec3(0.4, 0.005, 0.0), dvec3(0.4, -4.0, 0.0)];
    assert_eq!(verdict_with(&world, &[from, edge, to], turned), "clean");
    assert_eq!(verdict_with(&world, &[from, to], turned), "passage");
    assert_eq!(verdict_with(&world, &[from, from.with_y(-4.0), to], turned), "passage");
}

#[test]
fn a_path_must_join_the_old_position_to_the_new() {
    let world = SimpleWorld::new();
    let ends_elsewhere = |motion: &mut Motion<'_>| motion.end.feet.z += 0.001;
    assert_eq!(verdict_with(&world, &along_x([0.0, 1.0]), ends_elsewhere), "broken_path");
    assert_eq!(
        verdict_with(&world, &along_x([0.0, 1.0]), |m| m.path = &m.path[1..]),
        "broken_path"
    );
    assert_eq!(verdict_with(&world, &along_x([0.0, 1.0]), |m| m.path = &[]), "broken_path");
    assert_eq!(verdict_with(&world, &along_x([0.0]), |m| m.path = &[]), "clean");
}

#[test]
fn nothing_may_be_non_finite() {
    let world = SimpleWorld::new();
    assert_eq!(verdict(&world, &along_x([0.0, f64::NAN, 1.0])), "non_finite");
    assert_eq!(verdict(&world, &along_x([0.0, f64::INFINITY])), "non_finite");
    assert_eq!(verdict_with(&world, &along_x([0.0]), |m| m.velocity.y = f64::NAN), "non_finite");
    assert_eq!(verdict_with(&world, &along_x([0.0]), |m| m.end.height = f64::NAN), "non_finite");
}

#[test]
fn standing_up_needs_room() {
    let world = world_of(Shape::cuboid([4.0, 1.0, 4.0]).unwrap(), Body::at([0.0, 1.8, 0.0]));
    let crouched = Stance { height: 1.2, ..standing(DVec3::ZERO) };
    let (geometry, mut audit) =
        (Geometry::of(&world), SolidWatch::new(&Tuning::default(), crouched));
    assert_eq!(audit.check(&geometry, &Motion::new(crouched, &[])), Ok(()));
    let stood = audit.check(&geometry, &Motion::new(standing(DVec3::ZERO), &[]));
    assert_eq!(stood.unwrap_err().kind(), "overlap");
}

#[test]
fn a_body_placed_in_a_wall_may_leave_by_the_near_side_only() {
    let world = world_of(sheet(), Body::default());
    assert_eq!(verdict(&world, &along_x([-0.1, -0.2])), "clean");
    assert_eq!(verdict(&world, &along_x([-0.1, -0.5])), "clean");
    assert_eq!(verdict(&world, &along_x([-0.1, 0.5])), "passage");
}

#[test]
fn sensors_water_and_other_layers_stop_nothing() {
    let changes: [fn(&mut Body); 3] =
        [|b| b.role = Role::Sensor, |b| b.role = Role::Water, |b| b.layers = 0];
    for change in changes {
        let mut body = Body::default();
        change(&mut body);
        assert_eq!(verdict(&world_of(sheet(), body), &along_x([-1.0, 0.0, 1.0])), "clean");
    }
}

#[test]
fn a_one_way_platform_holds_only_from_above() {
    let mut body = Body::at([0.0, -0.1, 0.0]);
    body.surface.one_way = true;
    let world = world_of(Shape::cuboid([4.0, 0.2, 4.0]).unwrap(), body);
    let travel = |from, to| [DVec3::Y * from, DVec3::Y * to];
    assert_eq!(verdict(&world, &travel(-3.0, 0.1)), "clean");
    assert_eq!(verdict(&world, &travel(-0.1, -0.5)), "clean");
    assert_eq!(verdict(&world, &travel(0.5, 0.005)), "clean");
    assert_eq!(verdict(&world, &travel(0.005, -0.1)), "passage");
    assert_eq!(verdict_with(&world, &travel(0.005, -0.1), |m| m.dropping = true), "clean");
}

#[test]
fn a_one_way_hump_may_be_walked_over_but_not_through() {
    let mut body = Body::at([0.0, -2.0, 0.0]);
    body.surface.one_way = true;
    let world = world_of(Shape::sphere(2.0).unwrap(), body);
    let [from, top, to] = [dvec3(-0.5, -0.04, 0.0), DVec3::Y * 0.06, dvec3(0.7, -0.09, 0.0)];
    assert_eq!(verdict(&world, &[from, top, to]), "clean");
    assert_eq!(verdict(&world, &[from, to]), "passage");
}

#[test]
fn a_moving_wall_is_judged_in_its_own_frame() {
    let arriving = |from: f64, to: f64| {
        let mut body = Body::at([to, 0.0, 0.0]);
        body.previous_pose = Pose::at([from, 0.0, 0.0]);
        world_of(sheet(), body)
    };
    assert_eq!(verdict(&arriving(-1.0, 1.0), &along_x([0.0])), "passage");
    assert_eq!(verdict(&arriving(-1.0, 1.0), &along_x([0.0, 1.305])), "clean");
    assert_eq!(verdict(&arriving(-1.0, -0.2), &along_x([0.0])), "overlap");
    assert_eq!(
        verdict_with(&arriving(-1.0, -0.2), &along_x([0.0]), |m| m.crushers = &[BodyId(0)]),
        "clean"
    );
    let at_rest = arriving(1.0, 1.0);
    assert_eq!(
        verdict_with(&at_rest, &along_x([0.0, 0.8]), |m| m.crushers = &[BodyId(0)]),
        "overlap"
    );
}

#[test]
fn the_geometry_follows_bodies_that_move_come_and_go() {
    let mut world = SimpleWorld::new();
    let mut geometry = Geometry::of(&world);
    let mut is_blocked = |world: &SimpleWorld| {
        geometry.follow(world);
        let path = along_x([-1.0, 1.0]);
        let mut audit = SolidWatch::new(&Tuning::default(), standing(path[0]));
        audit.check(&geometry, &Motion::new(standing(path[1]), &path)).is_err()
    };
    let wall = world.add(sheet(), Body::at([50.0, 0.0, 0.0])).unwrap();
    assert!(!is_blocked(&world));
    world.teleport(wall, Pose::IDENTITY).unwrap();
    assert!(is_blocked(&world));
    world.remove(wall).unwrap();
    assert!(!is_blocked(&world));
}

#[test]
fn rounding_never_faults_a_stride_away_from_a_wall() {
    let world = world_of(sheet(), Body::default());
    for step in 1..2000 {
        let start = DVec3::X * (RADIUS - 0.001);
        let stride = dvec3(f64::from(step % 41) / 41.0, 0.0, 1.0) * f64::from(step) * 0.000_431;
        assert_eq!(verdict(&world, &[start, start + stride]), "clean", "{stride}");
    }
}

#[test]
fn a_crush_excuses_only_the_bodies_that_it_names() {
    let mut world = SimpleWorld::new();
    for side in [-1.0, 1.0] {
        let mut body = Body::at([0.2 * side, 0.0, 0.0]);
        body.previous_pose = Pose::at([side, 0.0, 0.0]);
        world.add(sheet(), body).unwrap();
    }
    let crushed_by = |ids: &'static [BodyId]| {
        verdict_with(&world, &along_x([0.0]), |motion| motion.crushers = ids)
    };
    assert_eq!(crushed_by(&[BodyId(0), BodyId(1)]), "clean");
    assert_eq!(crushed_by(&[BodyId(0)]), "overlap");
}

#[test]
fn a_starting_overlap_is_excused_for_long_only_with_no_way_out() {
    let faults = |walls: &[f64], stuck: bool| {
        let mut world = SimpleWorld::new();
        for &x in walls {
            world.add(sheet(), Body::at([x, 0.0, 0.0])).unwrap();
        }
        let (geometry, start) = (Geometry::of(&world), standing(DVec3::ZERO));
        let mut audit = SolidWatch::new(&Tuning::default(), start);
        let motion = Motion { stuck, ..Motion::new(start, &[]) };
        (1..=60).filter(|_| audit.check(&geometry, &motion).is_err()).collect::<Vec<_>>()
    };
    assert_eq!(faults(&[0.27], false), [11]);
    assert_eq!(faults(&[0.27], true), [11]);
    assert_eq!(faults(&[-0.27, 0.27], false), [11]);
    assert_eq!(faults(&[-0.27, 0.27], true), [0; 0]);
}

#[test]
fn a_light_crate_may_come_in_but_may_not_be_entered() {
    let verdict = |crate_from: f64, path: &[DVec3]| {
        let mut body = Body::at([0.7, 0.5, 0.0]);
        (body.previous_pose, body.mass) = (Pose::at([crate_from, 0.5, 0.0]), Some(1.0));
        let world = world_of(Shape::cuboid([1.0; 3]).unwrap(), body);
        verdict_with(&world, path, |motion| motion.light = 50.0)
    };
    assert_eq!(verdict(0.81, &along_x([0.0])), "clean");
    assert_eq!(verdict(0.71, &along_x([-0.1, 0.0])), "overlap");
}

#[test]
fn a_corner_a_rim_or_a_nose_in_a_wall_is_found() {
    use traceur::tuning::BodyShape::{Box, Capsule, Cylinder};
    // Below the capsule's round bottom, and 0.25 m from its axis.
    let kerb =
        world_of(Shape::cuboid(dvec3(2.0, 0.04, 9.0)).unwrap(), Body::at(dvec3(1.25, 0.0, 0.0)));
    let wall = world_of(sheet(), Body::at(DVec3::X));
    for (world, shape, length, is_clean) in [
        (&kerb, Capsule, 0.0, true),
        (&kerb, Box, 0.0, false),
        (&kerb, Cylinder, 0.0, false),
        (&wall, Capsule, 1.99, true),
        (&wall, Capsule, 2.02, false),
        (&wall, Box, 2.02, false),
    ] {
        let mut tuning = Tuning::default();
        (tuning.body.shape, tuning.body.length) = (shape, length);
        let mut character =
            traceur::Character::new(&traceur::Controller::new(tuning).unwrap(), DVec3::ZERO);
        character.state.face(DVec3::X).unwrap();
        character.tick(&SimpleWorld::new(), 1e-4).unwrap();
        let motion = Motion { body: tuning.body, ..Motion::new(Stance::of(&character.state), &[]) };
        let mut watch = CornerWatch::default();
        watch.check(&Geometry::of(&SimpleWorld::new()), &character.state, &motion).unwrap();
        assert_eq!(
            watch.check(&Geometry::of(world), &character.state, &motion).is_ok(),
            is_clean,
            "{shape:?}, {length} m"
        );
    }
}
