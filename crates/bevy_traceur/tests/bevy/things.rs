//! Doors, loads and seats.

use std::f32::consts::FRAC_PI_2;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_traceur::traceur::{Button, Mode, Role};
use bevy_traceur::{BodyProperties, Character, Solid};

use crate::game::{Game, assert_near};

/// A mesh under a turned and scaled parent, a static collider, a dynamic one, and a dynamic body's child.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Kit {
    Mesh,
    Static,
    Dynamic,
    Child,
}

fn yard(kit: Kit, role: Role, size: Vec3, at: Transform) -> (Game, Entity, Entity) {
    let mut game = if kit == Kit::Mesh { Game::new() } else { Game::with_avian() };
    let (role, collider) = (BodyProperties::from(role), Collider::cuboid(size.x, size.y, size.z));
    let thing = match kit {
        Kit::Mesh => {
            let frame = Transform::from_xyz(5.0, 1.0, 2.0)
                .with_rotation(Quat::from_rotation_y(1.0))
                .with_scale(Vec3::splat(2.0));
            let (parent, mesh) = (game.spawn(frame), game.mesh(Cuboid::from_size(size)));
            game.spawn((
                mesh,
                Solid::Mesh,
                role,
                GlobalTransform::from(at).reparented_to(&frame.into()),
                ChildOf(parent),
            ))
        }
        Kit::Static => game.spawn((RigidBody::Static, collider, role, at)),
        Kit::Dynamic => game.spawn((RigidBody::Dynamic, collider, Mass(5.0), role, at)),
        Kit::Child => {
            let body = game.spawn((
                RigidBody::Dynamic,
                Mass(5.0),
                role,
                at * Transform::from_xyz(0.0, -0.2, 0.0),
            ));
            game.spawn((collider, Transform::from_xyz(0.0, 0.2, 0.0), ChildOf(body)))
        }
    };
    match kit {
        Kit::Mesh => game.floor(),
        _ => game.spawn((
            RigidBody::Static,
            Collider::cuboid(80.0, 1.0, 80.0),
            Transform::from_xyz(0.0, -0.5, 0.0),
        )),
    };
    let hero = game.hero([0.0; 3]);
    game.frames(10);
    (game, thing, hero)
}

fn press(game: &mut Game, hero: Entity, button: Button, frames: usize) {
    game.input(hero).tap(button);
    game.frames(frames);
}

#[test]
fn a_door_turns_about_its_hinge_ahead_of_a_walker() {
    for kit in [Kit::Mesh, Kit::Static] {
        let shut =
            Transform::from_xyz(2.0, 1.05, 0.0).with_rotation(Quat::from_rotation_y(FRAC_PI_2));
        let (mut game, door, hero) =
            yard(kit, Role::Door { locked: false }, vec3(1.0, 2.0, 0.05), shut);
        game.input(hero).movement = Vec3::X;
        game.frames(60);
        let open = game.get::<GlobalTransform>(door);
        assert!(game.feet(hero).x > 3.7 && open.right().x > 0.8, "{kit:?}: {}", game.feet(hero));
        assert_near(
            open.transform_point(Vec3::NEG_X * 0.5).distance(vec3(2.0, 1.05, 0.5)),
            0.0,
            1e-3,
        );
    }
}

#[test]
fn a_load_is_carried_put_down_and_thrown() {
    for kit in [Kit::Mesh, Kit::Static, Kit::Dynamic, Kit::Child] {
        let (mut game, load, hero) =
            yard(kit, Role::Load, Vec3::splat(0.4), Transform::from_xyz(0.8, 0.21, 0.0));
        let offset =
            |game: &Game| game.get::<GlobalTransform>(load).translation() - game.feet(hero);
        press(&mut game, hero, Button::Use, 50);
        game.input(hero).movement = Vec3::X;
        game.frames(30);
        assert!(
            game.feet(hero).x > 1.4 && offset(&game).distance(vec3(0.6, 1.1, 0.0)) < 0.3,
            "{kit:?}: {}",
            offset(&game)
        );
        game.input(hero).movement = Vec3::ZERO;
        press(&mut game, hero, Button::Use, 60);
        assert_near(offset(&game).y, 0.2, 0.02);
        press(&mut game, hero, Button::Use, 50);
        press(&mut game, hero, Button::Grab, 100);
        assert!(offset(&game).x > 4.0 && offset(&game).y < 0.4, "{kit:?}: {}", offset(&game));
        assert_eq!(game.faults(), []);
    }
}

#[test]
fn a_mesh_is_sat_on() {
    let (mut game, _, hero) = yard(
        Kit::Mesh,
        Role::Seat { capacity: 1 },
        vec3(0.7, 0.45, 0.5),
        Transform::from_xyz(0.0, 0.225, -1.0),
    );
    press(&mut game, hero, Button::Use, 120);
    assert_eq!(game.get::<Character>(hero).state.mode(), Mode::Sit);
}

#[test]
fn a_load_of_several_meshes_is_carried_as_one() {
    for (is_nested, is_solid_at_root) in [(false, true), (true, true), (false, false)] {
        let mut game = Game::new();
        game.floor();
        let role = BodyProperties::from(Role::Load);
        let root = game.spawn((role, Transform::from_xyz(0.8, 0.0, 0.0)));
        let (tub, lid) =
            (game.mesh(Cuboid::new(0.4, 0.3, 0.4)), game.mesh(Cuboid::new(0.4, 0.1, 0.4)));
        let tub = game.spawn((tub, Transform::from_xyz(0.0, 0.15, 0.0), ChildOf(root)));
        let (above, parent) = if is_nested { (0.2, tub) } else { (0.35, root) };
        let lid = game.spawn((lid, Transform::from_xyz(0.0, above, 0.0), ChildOf(parent)));
        for solid in if is_solid_at_root { vec![root] } else { vec![tub, lid] } {
            game.edit(solid).insert(Solid::Mesh);
        }
        let hero = game.hero([0.0; 3]);
        game.frames(10);
        press(&mut game, hero, Button::Use, 50);
        game.input(hero).movement = Vec3::X;
        game.frames(30);
        let [tub, lid] = [tub, lid].map(|it| game.get::<GlobalTransform>(it).translation());
        assert!(
            tub.x > 1.8 && tub.y > 0.8 && lid.distance(tub + Vec3::Y * 0.2) < 0.01,
            "{tub} {lid}"
        );
        assert_eq!(game.faults(), []);
    }
}
