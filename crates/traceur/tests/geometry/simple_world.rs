//! The ready-made world under change, and bad values.

use traceur::glam::{DQuat, DVec3};
use traceur::{
    Aabb, Body, BodyId, Cache, Capsule, Character, Controller, Error, Gather, Gravity, Pose, Role,
    Shape, SimpleWorld, World,
};

use crate::samples::{Dice, seeds};

fn ball() -> Shape {
    Shape::sphere(0.5).unwrap()
}

fn body_at(world: &SimpleWorld, cache: &mut Cache, layers: u32, at: DVec3) -> Option<BodyId> {
    cache.space(world, layers).overlap(Capsule::sphere(at, 0.1)).map(|overlap| overlap.body)
}

#[test]
fn a_warm_cache_sees_every_change() {
    let (mut world, cache) = (SimpleWorld::new(), &mut Cache::new());
    let (here, away) = (Pose::IDENTITY, Pose::at([50.0, 0.0, 0.0]));
    let mut seen = |world: &SimpleWorld| body_at(world, cache, 1, DVec3::X * 0.2);
    assert_eq!(seen(&world), None);
    let id = world.add(ball(), Body::new(here)).unwrap();
    assert_eq!(seen(&world), Some(id));
    for (pose, expected) in [(away, None), (here, Some(id))] {
        world.move_to(id, pose).unwrap();
        assert_eq!(seen(&world), expected);
        world.end_tick();
        assert_eq!(seen(&world), expected);
    }
    for (pose, expected) in [(away, None), (here, Some(id))] {
        world.teleport(id, pose).unwrap();
        assert_eq!(seen(&world), expected);
    }
    let (mut sensor, mut elsewhere) = (Body::new(here), Body::new(here));
    (sensor.role, elsewhere.layers) = (Role::Sensor, 2);
    for body in [sensor, elsewhere] {
        world.set_body(id, body).unwrap();
        assert_eq!(seen(&world), None);
        world.set_body(id, Body::new(here)).unwrap();
        assert_eq!(seen(&world), Some(id));
    }
    world.remove(id).unwrap();
    assert_eq!(seen(&world), None);
}

#[test]
fn a_cache_can_pass_between_clones_that_have_diverged() {
    let (mut first, cache) = (SimpleWorld::new(), &mut Cache::new());
    let id = first.add(ball(), Body::at([0.0, 9.0, 0.0])).unwrap();
    let mut second = first.clone();
    first.teleport(id, Pose::at([0.0, 0.55, 0.0])).unwrap();
    second.teleport(id, Pose::at([0.0, 0.65, 0.0])).unwrap();
    for (world, expected) in [(&first, Some(id)), (&second, None), (&first, Some(id))] {
        assert_eq!(body_at(world, cache, 1, DVec3::ZERO), expected);
    }
}

#[test]
fn a_distant_mover_leaves_the_revision_alone() {
    let (mut world, near) = (SimpleWorld::new(), Aabb::new([-1.0; 3], [1.0; 3]));
    let lift = world.add(ball(), Body::at([20.0, 0.0, 0.0])).unwrap();
    world.move_to(lift, Pose::at([20.0, 1.0, 0.0])).unwrap();
    let before = world.revision(&near);
    world.end_tick();
    world.move_to(lift, Pose::at([20.0, 2.0, 0.0])).unwrap();
    assert_eq!(world.revision(&near), before);
    world.end_tick();
    world.move_to(lift, Pose::at([-20.0, -2.0, 0.0])).unwrap();
    assert_ne!(world.revision(&near), before, "it passed through");
}

#[test]
fn layers_choose_what_is_met() {
    let (mut world, cache, mut body) = (SimpleWorld::new(), &mut Cache::new(), Body::default());
    body.layers = 0b110;
    let id = world.add(ball(), body).unwrap();
    for (layers, expected) in [(0b010, Some(id)), (0b001, None), (0b101, Some(id)), (0, None)] {
        assert_eq!(body_at(&world, cache, layers, DVec3::X * 0.2), expected);
    }
}

#[test]
fn a_move_lasts_one_tick_and_a_teleport_is_none() {
    let mut world = SimpleWorld::new();
    let id = world.add(ball(), Body::default()).unwrap();
    let from = |world: &SimpleWorld| world.body(id).unwrap().previous_pose.position.x;
    world.move_to(id, Pose::at([1.0, 0.0, 0.0])).unwrap();
    assert_eq!(from(&world), 0.0);
    world.end_tick();
    assert_eq!(from(&world), 1.0);
    world.teleport(id, Pose::at([5.0, 0.0, 0.0])).unwrap();
    assert_eq!(from(&world), 5.0);
}

#[test]
fn a_stale_id_never_names_a_later_body() {
    let mut world = SimpleWorld::new();
    let stale = world.add(ball(), Body::default()).unwrap();
    world.move_to(stale, Pose::at([1.0, 0.0, 0.0])).unwrap();
    world.remove(stale).unwrap();
    let fresh = world.add(ball(), Body::default()).unwrap();
    world.end_tick();
    for id in [stale, BodyId(77), BodyId(u64::MAX)] {
        let (gone, pose) = (Err(Error::NoSuchBody(id)), Pose::at([1.0; 3]));
        assert_eq!(world.remove(id), gone);
        assert_eq!(world.move_to(id, pose), gone);
        assert_eq!(world.teleport(id, pose), gone);
        assert_eq!(world.set_body(id, Body::default()), gone);
        assert!(world.body(id).is_none() && world.shape(id).is_none());
    }
    assert_eq!(world.body(fresh), Some(Body::default()));
}

#[test]
fn churn_loses_no_body_and_leaves_no_ghost() {
    for seed in 0..seeds(12) {
        let (mut dice, mut world) = (Dice::new(seed, seed % 2 == 1), SimpleWorld::new());
        let (mut bodies, mut cache) = (Vec::<(BodyId, DVec3)>::new(), Cache::new());
        // Few bodies put the tree through its empty, one-leaf and two-leaf forms.
        let (most, mut probe) = ([2, 5, 300][seed as usize % 3], DVec3::ZERO);
        for _ in 0..4000 {
            let (to, which) = (dice.vector(6.0), dice.below(bodies.len().max(1)));
            match (dice.below(7), bodies.get(which).copied()) {
                (0, Some((id, _))) => {
                    world.remove(id).unwrap();
                    probe = bodies.swap_remove(which).1;
                }
                (change @ 1..=2, Some((id, from))) => {
                    let change = [SimpleWorld::move_to, SimpleWorld::teleport][change - 1];
                    change(&mut world, id, Pose::at(to)).unwrap();
                    (bodies[which].1, probe) = (to, [from, to, probe][dice.below(3)]);
                }
                (3, Some((_, at))) => {
                    world.end_tick();
                    probe = at;
                }
                _ if bodies.len() < most => {
                    bodies.push((world.add(ball(), Body::at(to)).unwrap(), to))
                }
                _ => {}
            }
            let distances = bodies.iter().map(|&(id, at)| (at.distance(probe), id));
            let nearest =
                distances.filter(|near| near.0 < 0.6).min_by(|a, b| a.partial_cmp(b).unwrap());
            assert_eq!(body_at(&world, &mut cache, 1, probe), nearest.map(|near| near.1), "{seed}");
            assert_eq!(world.bodies().count(), bodies.len());
        }
    }
}

fn field<T: std::fmt::Debug>(result: Result<T, Error>) -> &'static str {
    match result {
        Err(Error::OutOfRange { field, .. }) => field,
        other => panic!("{other:?} is not out of range"),
    }
}

#[test]
fn a_bad_shape_names_its_field() {
    for bad in [f64::NAN, f64::INFINITY, -1e300] {
        let corners = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, bad]];
        assert_eq!(field(Shape::cuboid([1.0, bad, 1.0])), "size");
        assert_eq!(field(Shape::sphere(bad)), "radius");
        assert_eq!(field(Shape::capsule(1.0, bad)), "height");
        assert_eq!(field(Shape::cylinder(bad, 1.0)), "radius");
        assert_eq!(field(Shape::hull(corners)), "point");
        assert_eq!(field(Shape::mesh(corners, [[0, 1, 3]])), "vertex");
        assert_eq!(field(Shape::heightfield(2, [1.0, bad], [0.0; 4])), "cell");
        assert_eq!(field(Shape::heightfield(2, [1.0; 2], [0.0, 0.0, bad, 0.0])), "height");
    }
    assert_eq!(field(Shape::cuboid([1.0, 0.0, 1.0])), "size");
    assert_eq!(field(Shape::capsule(1.0, 1.9)), "height");
    assert_eq!(field(Shape::mesh([[0.0; 3]], [])), "number of triangles");
    assert_eq!(field(Shape::heightfield(0, [1.0; 2], [0.0; 4])), "columns");
    assert_eq!(field(Shape::heightfield(2, [1.0; 2], [0.0; 5])), "number of heights");
    let beyond = Shape::mesh([[0.0; 3]; 3], [[0, 1, 2], [0, 3, 1]]);
    assert!(matches!(beyond, Err(Error::BadIndex { triangle: 1, index: 3, vertices: 3, .. })));
}

fn bad_bodies() -> [(Body, &'static str); 6] {
    let changed = |change: fn(&mut Body)| {
        let mut body = Body::default();
        change(&mut body);
        body
    };
    [
        (Body::at([f64::NAN, 0.0, 0.0]), "pose.position"),
        (Body::new(Pose::new([0.0; 3], [0.0; 4])), "length of pose.rotation"),
        (changed(|body| body.previous_pose.rotation = DQuat::NAN), "length of pose.rotation"),
        (changed(|body| body.surface.friction = -1.0), "surface.friction"),
        (changed(|body| body.surface.conveyor.x = f64::INFINITY), "surface.conveyor"),
        (changed(|body| body.mass = Some(0.0)), "mass"),
    ]
}

#[test]
fn a_bad_body_names_its_field_and_changes_nothing() {
    let mut world = SimpleWorld::new();
    let id = world.add(ball(), Body::default()).unwrap();
    for (body, name) in bad_bodies() {
        assert_eq!(field(world.add(ball(), body)), name);
        assert_eq!(field(world.set_body(id, body)), name);
    }
    assert_eq!(field(world.move_to(id, Pose::at([1e10; 3]))), "pose.position");
    assert_eq!(field(world.set_gravity(Gravity::Uniform(DVec3::NAN))), "gravity");
    assert_eq!((world.bodies().count(), world.body(id)), (1, Some(Body::default())));
}

#[test]
fn a_bad_body_from_a_host_stops_the_tick() {
    struct Host(Body);
    impl World for Host {
        fn gather(&self, near: &mut Gather<'_>) {
            near.add(BodyId(1), &self.0, &ball());
        }
        fn body(&self, _: BodyId) -> Option<Body> {
            Some(self.0)
        }
    }
    for (body, name) in bad_bodies() {
        let mut hero = Character::new(&Controller::default(), [0.0, 1.0, 0.0]);
        assert_eq!(field(hero.tick(&Host(body), 0.1)), name);
        assert_eq!(hero.state.position(), DVec3::Y);
        assert!(hero.tick(&Host(Body::default()), 0.1).is_ok());
    }
}
