//! Whatever a game changes through Rapier, a character that was at rest notices on the next step.

use std::sync::Arc;

use rapier3d::prelude::*;
use traceur::glam::DVec3;
use traceur::{Controller, Event, Input, Mode, Role, Surface, Tuning, World};
use traceur_rapier::{Error, body_id};

use crate::game::{Game, block};

type Change = fn(&mut Game, RigidBodyHandle, ColliderHandle);

/// A character at rest on a slab, which has had the time to fall asleep.
fn on_a_slab(body: RigidBodyBuilder) -> (Game, RigidBodyHandle, ColliderHandle) {
    let mut game = Game::new(60);
    let (body, slab) = game.physics.insert(body, block([4.0, 1.0, 4.0], [0.0, -0.5, 0.0]));
    game.spawn([0.0; 3], 4.0);
    game.wait(3.0);
    assert_eq!(game.characters[0].state.base(), Some(body_id(slab)));
    (game, body, slab)
}

#[test]
fn the_ground_can_be_taken_away_in_any_way() {
    const AWAY: Vector = Vector::new(30.0, 0.0, 0.0);
    let changes: [(&str, Change); 12] = [
        ("body removed", |game, body, _| _ = game.physics.remove_body(body)),
        ("collider removed", |game, _, slab| _ = game.physics.remove_collider(slab)),
        ("body disabled", |game, body, _| game.physics.bodies[body].set_enabled(false)),
        ("collider disabled", |game, _, slab| game.physics.colliders[slab].set_enabled(false)),
        ("sensor", |game, _, slab| game.physics.colliders[slab].set_sensor(true)),
        ("teleported", |game, body, _| game.physics.bodies[body].set_translation(AWAY, true)),
        ("teleported asleep", |game, body, _| {
            game.physics.bodies[body].set_translation(AWAY, false)
        }),
        ("offset", |game, _, slab| game.physics.colliders[slab].set_translation_wrt_parent(AWAY)),
        ("thinned in place", |game, _, slab| {
            let shape = game.physics.colliders[slab].shape_mut();
            shape.as_cuboid_mut().unwrap().half_extents.y = 0.01;
            let mut tuning = Tuning::default();
            tuning.step.max_height = 0.1;
            game.characters[0].controller = Controller::new(tuning).unwrap();
        }),
        ("filtered", |game, _, slab| {
            let groups = InteractionGroups::all().with_filter(Group::NONE);
            game.physics.colliders[slab].set_collision_groups(groups);
        }),
        ("role", |game, _, slab| game.bridge.set_role(&game.physics, slab, Role::Sensor).unwrap()),
        ("memberships", |game, _, _| game.bridge.set_character_layers(Group::NONE)),
    ];
    for kind in [RigidBodyBuilder::fixed, RigidBodyBuilder::kinematic_position_based] {
        for (name, change) in changes {
            let (mut game, body, slab) = on_a_slab(kind());
            change(&mut game, body, slab);
            game.step();
            assert_eq!(game.characters[0].state.mode(), Mode::Air, "{name}");
            assert_eq!(game.feet().x, 0.0, "{name} carries nothing");
        }
    }
}

#[test]
fn a_collider_that_is_enabled_again_blocks_again() {
    let mut game = Game::on_floor(60, 4.0);
    let wall = game.add(block([0.2, 5.0, 5.0], [1.0, 2.5, 0.0]).enabled(false));
    game.wait(0.2);
    assert!(game.bridge.world(&game.physics).body(body_id(wall)).is_none());
    game.physics.colliders[wall].set_enabled(true);
    game.walk(1.0);
    assert!(game.feet().x < 0.6);
}

#[test]
fn groups_are_tested_both_ways() {
    use Group as G;
    for (memberships, filter, blocks) in [
        (G::GROUP_2, G::GROUP_3, true),
        (G::GROUP_2, G::GROUP_4, false),
        (G::GROUP_4, G::GROUP_3, false),
    ] {
        let mut game = Game::on_floor(60, 4.0);
        let groups = InteractionGroups::new(memberships, filter, InteractionTestMode::And);
        game.add(block([0.2, 5.0, 5.0], [1.0, 2.5, 0.0]).collision_groups(groups));
        let mut tuning = Tuning::default();
        tuning.body.collides_with = G::GROUP_2.bits();
        game.characters[0].controller = Controller::new(tuning).unwrap();
        game.bridge.set_character_layers(G::GROUP_3);
        game.walk(1.0);
        assert_eq!(game.feet().x < 1.0, blocks, "{groups:?}");
    }
}

#[test]
fn a_voxel_that_is_dug_away_drops_the_character_and_the_bridge_copies_nothing() {
    for through_bridge in [true, false] {
        let mut game = Game::new(60);
        let filled: Vec<_> = (0..25).map(|at| IVector::new(at % 5 - 2, -1, at / 5 - 2)).collect();
        let ground = game.add(ColliderBuilder::voxels(Vector::ONE, &filled));
        game.spawn([0.5, 0.0, 0.5], 4.0);
        game.wait(0.5);
        assert_eq!(game.characters[0].state.mode(), Mode::Ground);
        let address = |game: &Game| Arc::as_ptr(&game.physics.colliders[ground].shared_shape().0);
        let before = address(&game);
        let shape = match through_bridge {
            true => game.bridge.shape_mut(&mut game.physics, ground).unwrap(),
            false => game.physics.colliders[ground].shape_mut(),
        };
        shape.as_voxels_mut().unwrap().set_voxel(IVector::new(0, -1, 0), false);
        game.step();
        assert_eq!(game.characters[0].state.mode(), Mode::Air);
        assert_eq!(std::ptr::addr_eq(before, address(&game)), through_bridge);
    }
}

#[test]
fn a_new_collider_in_an_old_slot_inherits_nothing() {
    let mut game = Game::on_floor(60, 4.0);
    let pool = game.add(block([1.0, 5.0, 5.0], [1.0, 2.5, 0.0]));
    game.bridge.set_role(&game.physics, pool, Role::Water).unwrap();
    game.wait(0.1);
    game.physics.remove_collider(pool);
    let wall = game.add(block([0.2, 5.0, 5.0], [1.0, 2.5, 0.0]));
    assert_eq!(wall.into_raw_parts().0, pool.into_raw_parts().0);
    game.walk(1.0);
    assert!((game.feet().x - 0.595).abs() < 1e-3, "{}", game.feet());
}

#[test]
fn a_surface_can_change_under_a_character_at_rest() {
    let (mut game, _, slab) = on_a_slab(RigidBodyBuilder::fixed());
    let mut belt = Surface::default();
    belt.conveyor = DVec3::X;
    game.bridge.set_surface(&game.physics, slab, belt).unwrap();
    game.wait(1.0);
    assert!((game.feet().x - 1.0).abs() < 0.05, "{}", game.feet());
}

#[test]
fn a_sleeping_platform_carries_from_the_first_tick_of_either_kind() {
    for by_velocity in [false, true] {
        for (rate, speed) in [(30, 0.05), (60, 1.0), (144, 6.0), (30, 40.0)] {
            let (mut game, body, _) = on_a_slab(match by_velocity {
                true => RigidBodyBuilder::kinematic_velocity_based(),
                false => RigidBodyBuilder::kinematic_position_based(),
            });
            game.physics.bodies[body].sleep();
            game.step();
            game.physics.integration_parameters.dt = 1.0 / rate as f32;
            let (start, velocity) = (game.feet(), Vector::new(0.6, 0.8, 0.0) * speed);
            for tick in 1..=rate {
                let platform = &mut game.physics.bodies[body];
                match by_velocity {
                    true => platform.set_linvel(velocity, true),
                    false => platform
                        .set_next_kinematic_translation(velocity * tick as f32 / rate as f32),
                }
                game.step();
                let moved = crate::game::wide(game.physics.bodies[body].translation());
                let slip = (game.feet() - start).distance(moved);
                assert!(slip < 1e-4, "{slip} m at {speed} m/s, tick {tick}");
            }
        }
    }
}

#[test]
fn a_wall_of_any_kind_of_shape_never_passes_through_at_any_speed() {
    let wall = Cuboid::new(Vector::new(0.05, 1.5, 2.0));
    let (vertices, triangles) = wall.to_trimesh();
    let shapes = [
        SharedShape::new(wall),
        SharedShape::trimesh(vertices, triangles).unwrap(),
        SharedShape::compound(vec![(Pose::IDENTITY, SharedShape::new(wall))]),
    ];
    for shape in shapes {
        for speed in [2.0, 25.0, 35.0, 300.0] {
            let mut game = Game::on_floor(60, 4.0);
            let body = RigidBodyBuilder::kinematic_velocity_based();
            let body = body.translation(Vector::new(-2.0, 1.6, 0.0));
            let (body, _) = game.physics.insert(body, ColliderBuilder::new(shape.clone()));
            game.wait(0.2);
            game.physics.bodies[body].set_linvel(Vector::X * speed, true);
            game.wait(8.0 / speed);
            let wall_at = f64::from(game.physics.bodies[body].translation().x);
            assert!(game.feet().x > wall_at && wall_at > 5.0, "{speed} m/s: {}", game.feet());
        }
    }
}

#[test]
fn a_sensor_is_entered_by_its_collider() {
    let mut game = Game::on_floor(60, 4.0);
    let gate = game.add(ColliderBuilder::ball(1.0).translation(Vector::X * 2.0).sensor(true));
    let entered = game.walk(0.5).into_iter().find_map(|event| match event {
        Event::SensorEntered { body, .. } => Some(traceur_rapier::collider_handle(body)),
        _ => None,
    });
    assert_eq!(entered, Some(gate));
}

#[test]
fn bad_calls_name_their_cause_and_change_nothing() {
    let (mut game, _, slab) = on_a_slab(RigidBodyBuilder::fixed());
    let Game { bridge, physics, characters, .. } = &mut game;
    let rope = bridge.set_role(physics, slab, Role::Rope { capacity: 1 }).unwrap_err();
    assert_eq!(rope.to_string(), "the role Rope { capacity: 1 } needs a capsule");
    let mut surface = Surface::default();
    surface.friction = f64::NAN;
    let friction = bridge.set_surface(physics, slab, surface).unwrap_err();
    assert!(friction.to_string().contains("surface.friction"), "{friction}");
    let gone = ColliderHandle::invalid();
    assert_eq!(bridge.set_role(physics, gone, Role::Water), Err(Error::NoSuchCollider(gone)));

    let before = characters[0].state;
    characters[0].input = Input::toward([f64::NAN, 0.0, 0.0]);
    let input = bridge.step(physics, characters).unwrap_err();
    assert!(input.to_string().contains("input.movement"), "{input}");
    game.wait(0.1);
    assert_eq!(game.characters[0].state, before);
}

#[test]
fn a_paused_world_holds_its_characters() {
    let mut game = Game::on_floor(60, 4.0);
    game.walk(0.5);
    let before = game.characters[0].state;
    game.physics.integration_parameters.dt = 0.0;
    game.step();
    assert_eq!(game.characters[0].state, before);
}
