//! Meshes marked solid.

use bevy::ecs::entity_disabling::Disabled;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use bevy_traceur::traceur::glam::DVec3;
use bevy_traceur::traceur::{Aabb, Button, Cache, Capsule, Mode, Role, ShapeKind, World as _};
use bevy_traceur::{
    BodyProperties, Character, PersistentId, Solid, Teleported, TraceurWorld, to_bevy, to_traceur,
};

use crate::game::{Game, TOUCHING, assert_near};

/// How high the level is at this point, to a small ball dropped from 20 m.
pub(crate) fn top_at(level: &TraceurWorld, x: f32, z: f32) -> Option<f32> {
    let ball = Capsule::sphere(to_traceur(vec3(x, 20.0, z)), 0.01);
    let hit = Cache::new().space(level, u32::MAX).sweep(ball, DVec3::NEG_Y * 40.0);
    hit.map(|hit| hit.point.y as f32)
}

pub(crate) fn revision_near(level: &TraceurWorld, at: Vec3) -> Option<u64> {
    level.revision(&Aabb::new(to_traceur(at), to_traceur(at)).grown(3.0))
}

fn corners(level: &TraceurWorld, entity: Entity) -> &[DVec3] {
    let ShapeKind::Mesh { vertices, .. } = level.shapes(entity).next().unwrap().1.kind() else {
        panic!()
    };
    vertices
}

#[test]
fn a_mesh_is_where_bevy_draws_it_under_any_scale_mirror_or_shear() {
    let turn = |angle| Quat::from_euler(EulerRot::XYZ, angle, 2.0 * angle, -0.4);
    for scale in [Vec3::splat(0.01), vec3(3.0, 0.5, 1.0), vec3(-1.0, 2.0, 40.0)] {
        let mut game = Game::new();
        let root = Transform { translation: vec3(1.0, 2.0, 3.0), rotation: turn(0.3), scale };
        let root = game.spawn((root, Solid::Mesh));
        let middle = game.spawn((Transform::from_rotation(turn(1.1)), ChildOf(root)));
        let (cube, scale) = (Mesh::from(Cuboid::default()), scale.zxy());
        let leaf = Transform { translation: Vec3::X, rotation: turn(-0.7), scale };
        let mesh = game.mesh(cube.clone());
        let leaf = game.spawn((mesh, leaf, ChildOf(middle)));
        game.frames(1);

        let (level, drawn) = (game.level(), game.get::<GlobalTransform>(leaf));
        let pose = level.body(level.id(leaf).unwrap()).unwrap().pose;
        let points = cube.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
        assert_eq!(points.len(), corners(level, leaf).len());
        for (&point, &corner) in points.iter().zip(corners(level, leaf)) {
            let (wanted, found) = (drawn.transform_point(point.into()), pose.to_world(corner));
            assert!(wanted.distance(to_bevy(found)) < 1e-5 * wanted.length(), "{wanted} {found}");
        }
    }
}

#[test]
fn a_turning_parent_carries_the_rider_and_builds_nothing_again() {
    let mut game = Game::new();
    let hub = game.spawn((Transform::from_scale(Vec3::splat(1.7)), Solid::Mesh));
    let mesh = game.mesh(Cuboid::new(2.0, 0.2, 2.0));
    let deck = Transform::from_xyz(2.0, -0.1, 0.0).with_rotation(Quat::from_rotation_y(0.4));
    let deck = game.spawn((mesh, deck, ChildOf(hub)));
    let hero = game.hero([3.4, 0.0, 0.0]);
    game.frames(2);
    let built = corners(game.level(), deck).as_ptr();
    for _ in 0..60 {
        game.get_mut::<Transform>(hub).rotate_y(std::f32::consts::FRAC_PI_2 / 60.0);
        game.frames(1);
        assert_eq!(corners(game.level(), deck).as_ptr(), built);
    }
    game.frames(10);
    assert!(game.feet(hero).abs_diff_eq(vec3(0.0, 0.0, -3.4), TOUCHING), "{}", game.feet(hero));
}

#[test]
fn a_teleported_platform_leaves_its_rider_behind() {
    let mut game = Game::new();
    let (deck, hero) = (game.block([0.0, -0.5, 0.0], [2.0, 1.0, 2.0]), game.hero([0.0; 3]));
    game.frames(2);
    game.edit(deck).insert((Transform::from_xyz(9.0, -0.5, 0.0), Teleported));
    game.frames(20);
    assert!(game.feet(hero).x == 0.0 && game.feet(hero).y < -0.3);
    assert!(!game.world().entity(deck).contains::<Teleported>());
}

#[test]
fn edits_and_removals_are_seen_after_frames_with_no_tick() {
    let mut game = Game::new();
    game.set_rates(60.0, 600.0);
    let root = game.spawn(Solid::Mesh);
    let mesh = game.mesh(Cuboid::from_length(2.0));
    let block = game.spawn((mesh.clone(), ChildOf(root)));
    let top_after = |game: &mut Game| {
        game.frames(12);
        top_at(game.level(), 0.1, 0.2).map(f32::round)
    };
    assert_eq!(top_after(&mut game), Some(1.0));
    let mut meshes = game.world_mut().resource_mut::<Assets<Mesh>>();
    *meshes.get_mut(&mesh).unwrap() = Cuboid::from_length(4.0).into();
    assert_eq!(top_after(&mut game), Some(2.0));
    game.get_mut::<Transform>(root).scale.y = 2.0;
    assert_eq!(top_after(&mut game), Some(4.0));

    type Edit = fn(&mut Game, Entity, Entity);
    let undone: [[Edit; 2]; 4] = [
        [
            |g, _, it| _ = g.edit(it).insert(Disabled),
            |g, _, it| _ = g.edit(it).remove::<Disabled>(),
        ],
        [
            |g, _, it| _ = g.edit(it).insert(Solid::None),
            |g, _, it| _ = g.edit(it).remove::<Solid>(),
        ],
        [
            |g, up, _| _ = g.edit(up).remove::<Solid>(),
            |g, up, _| _ = g.edit(up).insert(Solid::Hull),
        ],
        [|g, _, it| _ = g.edit(it).remove::<ChildOf>(), |g, up, it| _ = g.edit(up).add_child(it)],
    ];
    for (number, [take_away, put_back]) in undone.into_iter().enumerate() {
        take_away(&mut game, root, block);
        assert_eq!(top_after(&mut game), None, "{number}");
        put_back(&mut game, root, block);
        assert_eq!(top_after(&mut game), Some(4.0), "{number}");
    }
    game.edit(root).despawn();
    assert_eq!((top_after(&mut game), game.level().bodies().count()), (None, 0));
}

#[test]
fn what_happens_far_away_leaves_a_characters_cache_alone() {
    let mut game = Game::new();
    game.block([0.0, -0.5, 0.0], [4.0, 1.0, 4.0]);
    game.frames(1);
    let before = revision_near(game.level(), Vec3::ZERO);
    let far = game.block([50.0, 0.0, 0.0], [1.0; 3]);
    game.frames(1);
    game.get_mut::<Transform>(far).translation.y = 1.0;
    game.frames(1);
    game.edit(far).despawn();
    game.frames(1);
    assert_eq!(revision_near(game.level(), Vec3::ZERO), before);
    game.block([2.0, 0.0, 0.0], [1.0; 3]);
    game.frames(1);
    assert_ne!(revision_near(game.level(), Vec3::ZERO), before);
}

#[test]
fn a_role_takes_the_form_that_it_needs_from_a_mesh() {
    let rope = Mesh::from(Cylinder::new(0.03, 4.0));
    let cases: [(Role, Mesh, Vec3, Mode); 4] = [
        (Role::Water, Cuboid::from_length(9.0).into(), Vec3::ZERO, Mode::Swim),
        (Role::Rope { capacity: 1 }, rope, vec3(0.0, 3.0, -0.2), Mode::Swing),
        (Role::Bar { capacity: 1 }, Cuboid::new(3.0, 0.1, 0.1).into(), Vec3::Y * 1.9, Mode::Swing),
        (Role::Ladder, Rectangle::new(0.8, 8.0).into(), vec3(0.0, 2.0, -0.35), Mode::Ladder),
    ];
    for (role, mesh, at, mode) in cases {
        let mut game = Game::new();
        let mesh = game.mesh(mesh);
        game.spawn((
            mesh,
            Solid::Mesh,
            BodyProperties::from(role),
            Transform::from_translation(at),
        ));
        let hero = game.hero([0.0; 3]);
        game.input(hero).movement = Vec3::NEG_Z;
        game.input(hero).set(Button::Grab, true);
        game.frames(6);
        assert_eq!(game.get::<Character>(hero).state.mode(), mode, "{role:?}");
    }
}

#[test]
fn what_cannot_be_taken_is_reported_once_by_name() {
    let lines = Mesh::new(PrimitiveTopology::LineList, default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, vec![Vec3::ZERO, Vec3::X]);
    let (cube, plain) = (Mesh::from(Cuboid::default()), BodyProperties::default());
    let cases = [
        (lines, Solid::Mesh, plain, 0.0, "LineList"),
        (Rectangle::default().into(), Solid::Hull, Role::Water.into(), 0.0, "one plane"),
        (cube.clone(), Solid::Mesh, plain.with_friction(-1.0), 0.0, "surface.friction"),
        (cube, Solid::Mesh, plain, f32::NAN, "pose.position"),
    ];
    for (mesh, solid, properties, x, words) in cases {
        let mut game = Game::new();
        game.floor();
        let (mesh, hero) = (game.mesh(mesh), game.hero([0.0, 0.3, 0.0]));
        let odd = game.spawn((mesh, solid, properties, Name::new("odd one")));
        for frame in 0..30 {
            game.get_mut::<Transform>(odd).translation = vec3(x, frame as f32, 0.0);
            game.frames(1);
        }
        game.assert_one_fault(odd, &["`odd one`", words]);
        assert_near(game.feet(hero).y, 0.0, TOUCHING);
    }
}

#[test]
fn a_persistent_id_passes_to_a_replacement_and_is_never_shared() {
    let mut game = Game::new();
    let old = game.floor();
    game.edit(old).insert(PersistentId(3));
    game.frames(1);
    let (id, new) = (game.level().id(old).unwrap(), game.floor());
    game.edit(new).insert(PersistentId(3));
    game.edit(old).despawn();
    game.frames(1);
    assert_eq!((game.level().entity(id), game.faults()), (Some(new), &[][..]));

    let copy = game.floor();
    game.edit(copy).insert(PersistentId(3));
    game.frames(1);
    assert_eq!((game.level().entity(id), game.level().bodies().count()), (Some(new), 2));
    game.assert_one_fault(copy, &["PersistentId"]);
}
