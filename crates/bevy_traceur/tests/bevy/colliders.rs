//! Avian's colliders as the level.

use avian3d::parry::shape::{HeightFieldCellStatus, Shape, SharedShape, TypedShape};
use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_traceur::traceur::{Cache, Capsule, Event};
use bevy_traceur::{Character, CharacterLayers, Dials, Solid, TraceurWorld, to_traceur};

use crate::game::{Game, TOUCHING, assert_near};
use crate::meshes::{revision_near, top_at};

fn every_kind() -> Vec<(&'static str, Collider)> {
    let points = vec![vec3(-1.0, 0.0, -1.0), vec3(1.0, 0.2, -1.0), vec3(0.0, 0.0, 1.0), Vec3::Y];
    let [a, b, c] = [points[0], points[1], points[2]];
    let heights = [[0.0, 0.4, 0.1], [0.7, 0.0, 0.3], [0.2, 0.5, 0.9]].map(Vec::from).to_vec();
    let field = Collider::heightfield(heights, vec3(2.0, 1.0, 3.0));
    let mut holed = field.shape().as_heightfield().unwrap().clone();
    holed.set_cell_status(0, 0, HeightFieldCellStatus::CELL_REMOVED);
    holed.set_cell_status(1, 1, HeightFieldCellStatus::ZIGZAG_SUBDIVISION);
    let cells = [[0, 0, 0], [0, 1, 0], [-1, 0, 0], [0, -1, -1], [-2, 2, 0], [1, 0, 1], [1, 2, 1]];
    let parts = vec![
        (vec3(-0.6, 0.0, 0.0), Quat::from_rotation_z(0.5), Collider::cuboid(1.0, 0.5, 1.0)),
        (vec3(0.6, 0.3, 0.0), Quat::IDENTITY, Collider::sphere(0.5)),
    ];
    vec![
        ("sphere", Collider::sphere(0.9)),
        ("cuboid", Collider::cuboid(1.5, 0.8, 1.2)),
        ("capsule", Collider::capsule_endpoints(0.4, a, Vec3::Y)),
        ("cylinder", Collider::cylinder(0.8, 1.0)),
        ("cone", Collider::cone(0.9, 1.2)),
        ("hull", Collider::convex_hull(points.clone()).unwrap()),
        ("triangle", Collider::triangle(a, b, c)),
        ("trimesh", Collider::trimesh(points.clone(), vec![[0, 1, 3], [1, 2, 3]])),
        ("heightfield", field),
        ("holed heightfield", SharedShape::new(holed).into()),
        ("half-space", Collider::half_space(vec3(0.2, 1.0, 0.1).normalize())),
        ("voxels", Collider::voxels(Vec3::splat(0.55), &cells.map(IVec3::from))),
        ("compound", Collider::compound(parts)),
        ("round cuboid", Collider::round_cuboid(1.2, 0.5, 1.0, 0.1)),
        ("round cylinder", SharedShape::round_cylinder(0.4, 0.6, 0.05).into()),
        ("round cone", SharedShape::round_cone(0.5, 0.7, 0.05).into()),
        ("round triangle", SharedShape::round_triangle(a, b, c, 0.1).into()),
        ("round hull", SharedShape::round_convex_hull(&points, 0.1).unwrap().into()),
        ("segment", Collider::segment(a, b)),
        ("polyline", Collider::polyline(points, None)),
    ]
}

/// Avian's own search for the nearest point stops millimetres short on rounded shapes, so it
/// is asked about their cores.
fn distance(collider: &Collider, point: Vec3) -> f32 {
    let to = |shape: &dyn Shape| shape.distance_to_local_point(point, true);
    match collider.shape_scaled().as_typed_shape() {
        TypedShape::RoundCuboid(round) => to(&round.inner_shape) - round.border_radius,
        TypedShape::RoundCylinder(round) => to(&round.inner_shape) - round.border_radius,
        TypedShape::RoundCone(round) => to(&round.inner_shape) - round.border_radius,
        TypedShape::RoundTriangle(round) => to(&round.inner_shape) - round.border_radius,
        TypedShape::RoundConvexPolyhedron(round) => to(&round.inner_shape) - round.border_radius,
        _ => to(&*collider.shape_scaled().0),
    }
}

/// Compares the gap from points all round each shape with what Avian's own geometry gives.
#[test]
fn every_kind_of_shape_is_where_avian_has_it_at_any_scale() {
    /// Curved shapes are hulls within 1 mm; as much again is left for `f32`, in metres.
    const CURVES: f64 = 2e-3;
    let mut game = Game::with_avian();
    let rotation = Quat::from_euler(EulerRot::XYZ, 0.2, 0.7, -0.1);
    for scale in [Vec3::ONE, Vec3::splat(0.6), vec3(1.4, 0.7, 1.0)] {
        for (name, collider) in every_kind() {
            let at = Transform { translation: vec3(3.0, 1.0, -2.0), rotation, scale };
            let entity = game.spawn((RigidBody::Static, collider, at));
            game.frames(1);
            let collider = game.get::<Collider>(entity);
            assert!(collider.scale().abs_diff_eq(scale, 1e-5), "{name}");
            for way in 0..12 {
                let (turn, rise) = (way as f32 * 2.4, 0.9 + 0.15 * way as f32);
                let from = at.translation + vec3(2.3 * turn.cos(), rise, 2.3 * turn.sin());
                let gap = distance(collider, rotation.inverse() * (from - at.translation));
                let touches = |spare: f64| {
                    let ball = Capsule::sphere(to_traceur(from), f64::from(gap) + spare);
                    Cache::new().space(game.level(), 1).overlap(ball).is_some()
                };
                assert!(touches(CURVES) && !touches(-CURVES), "{name} at {scale}, from {from}");
            }
            game.edit(entity).despawn();
        }
    }
    assert_eq!(game.faults(), []);
}

#[test]
fn a_half_space_is_a_floor_near_its_origin_and_far_from_it() {
    for x in [0.0, 4000.0] {
        let mut game = Game::with_avian();
        game.spawn((RigidBody::Static, Collider::half_space(Vec3::Y)));
        let hero = game.hero([x, 0.2, x]);
        game.input(hero).movement = Vec3::X;
        game.frames(45);
        assert_near(game.feet(hero).y, 0.0, TOUCHING);
        assert!(game.feet(hero).x > x + 2.0);
    }
}

#[test]
fn a_child_collider_of_a_kinematic_body_carries_with_no_lag() {
    let mut game = Game::with_avian();
    let ship = game.spawn((RigidBody::Kinematic, Transform::from_scale(Vec3::splat(2.0))));
    let deck = Transform::from_xyz(1.0, -0.25, 0.0);
    game.spawn((Collider::cuboid(1.0, 0.5, 1.0), deck, ChildOf(ship)));
    let hero = game.hero([2.7, 0.0, 0.0]);
    game.frames(3);
    game.edit(ship).insert((LinearVelocity(vec3(3.0, 1.0, 0.0)), AngularVelocity(Vec3::Y)));
    game.frames(45);
    let (position, rotation) = (game.get::<Position>(ship).0, game.get::<Rotation>(ship).0);
    let wanted = position + rotation * Vec3::X * 2.7;
    assert!(position.x > 2.0 && game.feet(hero).abs_diff_eq(wanted, TOUCHING));
}

#[test]
fn a_body_that_falls_far_away_changes_nothing_here() {
    let mut game = Game::with_avian();
    for kind in [RigidBody::Static, RigidBody::Kinematic] {
        game.spawn((kind, Collider::sphere(1.0), children![Collider::cuboid(1.0, 2.0, 3.0)]));
    }
    game.spawn(Collider::sphere(0.5));
    game.spawn((RigidBody::Dynamic, Collider::sphere(0.5), Transform::from_xyz(30.0, 0.0, 0.0)));
    game.frames(2);
    let before = revision_near(game.level(), Vec3::ZERO);
    game.frames(10);
    assert_eq!(
        (revision_near(game.level(), Vec3::ZERO), game.level().bodies().count()),
        (before, 6)
    );
}

#[test]
fn a_still_level_is_not_looked_at_while_a_character_walks_on_it() {
    let mut game = Game::with_avian();
    game.floor();
    let below = Transform::from_xyz(0.0, -3.0, 0.0).with_rotation(Quat::from_rotation_y(0.3));
    game.spawn((RigidBody::Static, below, Collider::sphere(1.0), children![Collider::sphere(2.0)]));
    game.spawn((below, Collider::sphere(0.5)));
    let hero = game.hero([0.0; 3]);
    game.input(hero).movement = Vec3::X;
    game.frames(3);
    // Each look at an entity ends in a write to the level, even if nothing differs.
    let written = |game: &Game| game.world().resource_ref::<TraceurWorld>().last_changed();
    let before = written(&game);
    game.frames(10);
    assert_eq!((written(&game), game.level().bodies().count()), (before, 4));
    assert!(game.feet(hero).x > 0.5);
}

#[test]
fn an_interpolated_mesh_is_drawn_together_with_its_rider() {
    let mut game = Game::with_avian();
    game.set_rates(30.0, 100.0);
    let (deck, hero) = (game.floor(), game.hero([0.0; 3]));
    game.edit(deck).insert(TransformInterpolation);
    game.frames(8);
    game.add_systems(FixedUpdate, move |mut all: Query<&mut Transform>| {
        all.get_mut(deck).unwrap().translation.x += 0.1;
    });
    let drawn = |game: &Game, entity| game.get::<Transform>(entity).translation.x;
    for _ in 0..25 {
        game.frames(1);
        assert_near(drawn(&game, hero), drawn(&game, deck), 1e-4);
    }
    assert!(drawn(&game, hero) > 0.5);
}

#[test]
fn sensors_filters_and_disabled_colliders_let_a_character_through() {
    let mut game = Game::with_avian();
    game.set_rates(60.0, 240.0);
    let block = game.spawn((RigidBody::Static, Collider::cuboid(2.0, 2.0, 2.0)));
    let top_after = |game: &mut Game| {
        game.frames(5);
        top_at(game.level(), 0.1, 0.2).map(f32::round)
    };
    type Edit = fn(&mut EntityWorldMut);
    let undone: [[Edit; 2]; 4] = [
        [|it| _ = it.insert(Sensor), |it| _ = it.remove::<Sensor>()],
        [|it| _ = it.insert(ColliderDisabled), |it| _ = it.remove::<ColliderDisabled>()],
        [|it| _ = it.insert(Solid::None), |it| _ = it.remove::<Solid>()],
        [
            |it| _ = it.insert(CollisionLayers::new(1, 0b10)),
            |it| it.world_scope(|world| world.insert_resource(CharacterLayers(LayerMask(0b10)))),
        ],
    ];
    for (number, [take_away, put_back]) in undone.into_iter().enumerate() {
        take_away(&mut game.edit(block));
        assert_eq!(top_after(&mut game), None, "{number}");
        put_back(&mut game.edit(block));
        assert_eq!(top_after(&mut game), Some(1.0), "{number}");
    }
    game.get_mut::<Transform>(block).scale.y = 3.0;
    assert_eq!(top_after(&mut game), Some(3.0));
    game.edit(block).remove::<Collider>();
    assert_eq!(top_after(&mut game), None);
}

#[test]
fn a_character_meets_the_layers_that_its_dial_names() {
    let mut game = Game::with_avian();
    let layers = CollisionLayers::new(0b100, LayerMask::ALL);
    game.spawn((RigidBody::Static, Collider::half_space(Vec3::Y), layers));
    let (held, ghost) = (game.hero([0.0; 3]), game.hero([5.0, 0.0, 0.0]));
    *game.get_mut::<Dials>(ghost).path_mut::<u32>("body_collides_with").unwrap() = 0b011;
    game.frames(30);
    assert!(game.feet(held).y >= 0.0 && game.feet(ghost).y < -1.0);
}

#[test]
fn a_character_waits_for_a_collider_that_is_still_to_be_built() {
    let mut game = Game::with_avian();
    game.spawn(ColliderConstructor::Cuboid { x_length: 4.0, y_length: 2.0, z_length: 4.0 });
    let hero = game.spawn((Character::default(), Transform::from_xyz(0.0, 1.0, 0.0)));
    game.frames(20);
    assert_near(game.feet(hero).y, 1.0, TOUCHING);
    assert_eq!(game.count(|event| *event == Event::Waiting), 1);
}

#[test]
fn a_part_that_cannot_be_taken_is_reported_and_the_others_are_kept() {
    let mut game = Game::with_avian();
    let part = |shape| (Vec3::ZERO, Quat::IDENTITY, shape);
    let odd = Collider::compound(vec![part(Collider::sphere(-0.1)), part(Collider::sphere(1.0))]);
    let odd = game.spawn((RigidBody::Kinematic, LinearVelocity(Vec3::Y), odd, Name::new("odd")));
    game.frames(5);
    game.assert_one_fault(odd, &["`odd`", "radius"]);
    assert!(top_at(game.level(), 0.0, 0.0).is_some());
}
