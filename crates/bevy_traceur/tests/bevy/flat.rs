//! Colliders and meshes with no thickness.

use avian3d::physics_transform::PhysicsTransformConfig;
use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_traceur::Solid;

use crate::game::{Game, TOUCHING};

/// Each way to lay a shape down: the axis that is flat, and the turn that brings it upright.
fn layings() -> [(Vec3, Quat); 3] {
    Vec3::AXES.map(|axis| (axis, Quat::from_rotation_arc(axis, Vec3::Y)))
}

/// Drops a character near the rim of each floor, which is given its own place to be spawned at.
fn assert_floors<T>(
    mut game: Game,
    floors: Vec<(String, T, Transform)>,
    spawn: impl Fn(&mut Game, T, Transform),
) {
    let mut heroes = Vec::new();
    for (place, (name, floor, at)) in floors.into_iter().enumerate() {
        let x = 10.0 * place as f32;
        spawn(&mut game, floor, at.with_translation(Vec3::X * x));
        heroes.push((name, game.hero([x + 0.6, 0.5, 0.6])));
    }
    game.frames(30);
    heroes.retain(|&(_, hero)| !(0.0..TOUCHING).contains(&game.feet(hero).y));
    assert!(heroes.is_empty(), "not stood on: {heroes:#?}\n{:#?}", game.faults());
    assert_eq!(game.faults(), []);
}

fn spawn_static(game: &mut Game, collider: Collider, at: Transform) {
    game.spawn((RigidBody::Static, collider, at));
}

fn corners(half: Vec3) -> Vec<Vec3> {
    let sign = |corner: u32| vec3(1.0, 2.0, 4.0).map(|bit| (corner & bit as u32).min(1) as f32);
    (0..8).map(|corner| (sign(corner) * 2.0 - 1.0) * half).collect()
}

#[test]
fn a_collider_that_is_flat_by_its_size_is_a_floor() {
    let mut floors = Vec::new();
    for thin in [0.0, 1e-7] {
        let askew = Quat::from_euler(EulerRot::XYZ, 0.4, 1.1, -0.7);
        let tilted = corners(vec3(2.0, thin, 2.0)).into_iter().map(|at| askew * at).collect();
        let mut add = |name: &str, collider, turn| {
            floors.push((
                format!("{name}, {thin} thick"),
                collider,
                Transform::from_rotation(turn),
            ));
        };
        add("tilted polygon", Collider::convex_hull(tilted).unwrap(), askew.inverse());
        add("disc", Collider::cylinder(2.0, thin), Quat::IDENTITY);
        add("cone", Collider::cone(2.0, thin), Quat::IDENTITY);
        for (axis, turn) in layings() {
            let half = (1.0 - axis) * 2.0 + axis * thin;
            add("box", Cuboid { half_size: half }.into(), turn);
            add("polygon", Collider::convex_hull(corners(half)).unwrap(), turn);
        }
    }
    assert_floors(Game::with_avian(), floors, spawn_static);
}

#[test]
fn a_collider_that_is_flat_by_its_scale_is_a_floor() {
    let kinds = [
        ("box", Collider::cuboid(4.0, 4.0, 4.0)),
        ("hull", Collider::convex_hull(corners(Vec3::splat(2.0))).unwrap()),
        ("cylinder", Collider::cylinder(2.0, 4.0)),
        ("ball", Collider::sphere(2.0)),
        ("capsule", Collider::capsule(2.0, 1.0)),
    ];
    let floors = |thin: f32| {
        let laid = kinds.iter().flat_map(|kind| layings().map(|laying| (kind, laying)));
        let floors = laid.map(|((name, collider), (axis, turn))| {
            let at = Transform::from_rotation(turn).with_scale(1.0 - axis + axis * thin);
            (format!("{name} at {}", at.scale), collider.clone(), at)
        });
        floors.collect()
    };
    assert_floors(Game::with_avian(), floors(1e-8), spawn_static);

    // Avian can find no rotation in a transform with a scale of zero, so that is given to the collider.
    let mut game = Game::with_avian();
    game.world_mut().resource_mut::<PhysicsTransformConfig>().transform_to_collider_scale = false;
    assert_floors(game, floors(0.0), |game, collider, at| {
        let floor = game.spawn((RigidBody::Static, collider, at.with_scale(Vec3::ONE)));
        game.get_mut::<Collider>(floor).set_scale(at.scale, 10);
    });
}

#[test]
fn a_flat_mesh_is_a_floor_as_a_hull_too() {
    let mut floors = Vec::new();
    for solid in [Solid::Mesh, Solid::Hull] {
        for (axis, turn) in layings() {
            let mut add = |name: &str, mesh: Mesh, scale| {
                let at = Transform::from_rotation(turn).with_scale(scale);
                floors.push((
                    format!("{name} across {axis}, {solid:?}"),
                    (mesh, solid.clone()),
                    at,
                ));
            };
            add("plane", Plane3d::new(axis, Vec2::splat(2.0)).into(), Vec3::ONE);
            for thin in [0.0, 1e-8] {
                add("box", Cuboid::from_length(4.0).into(), 1.0 - axis + axis * thin);
                add("cylinder", Cylinder::new(2.0, 4.0).into(), 1.0 - axis + axis * thin);
            }
        }
    }
    assert_floors(Game::new(), floors, |game, (mesh, solid), at| {
        let mesh = game.mesh(mesh);
        game.spawn((mesh, solid, at));
    });
}
