//! A character among Avian's bodies: crates to push and a turntable to ride. WASD, and Space to jump.

use avian3d::prelude::*;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_traceur::traceur::Button;
use bevy_traceur::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugins::default()))
        .add_plugins((TraceurPlugin::default(), CharacterCameraPlugin::default()))
        .add_systems(Startup, spawn)
        .add_systems(PreUpdate, steer.after(bevy::input::InputSystems))
        .run()
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: ResMut<Assets<StandardMaterial>>,
) {
    let mut model = |mesh: Mesh, hue: f32, at: Vec3| {
        let paint = MeshMaterial3d(paints.add(Color::hsl(hue, 0.35, 0.55)));
        (Mesh3d(meshes.add(mesh)), paint, Transform::from_translation(at))
    };
    let mut block = |size: Vec3, hue, at| {
        let shape = Cuboid::from_size(size);
        (model(shape.into(), hue, at), Collider::from(shape), TransformInterpolation)
    };
    commands.spawn((RigidBody::Static, block(vec3(60.0, 1.0, 60.0), 210.0, Vec3::Y * -0.5)));
    let turntable = block(vec3(4.0, 0.3, 4.0), 130.0, vec3(-5.0, 0.15, -5.0));
    commands.spawn((RigidBody::Kinematic, AngularVelocity(Vec3::Y), turntable));
    for x in [0.0, 2.0, 4.0] {
        let light = ColliderDensity(20.0);
        commands.spawn((RigidBody::Dynamic, light, block(Vec3::ONE, 40.0, vec3(x, 0.5, -3.0))));
    }

    let body = model(Capsule3d::new(0.3, 1.2).into(), 0.0, Vec3::Y * 0.9);
    let hero = commands.spawn((Character::default(), Visibility::default(), children![body])).id();
    commands.spawn((Camera3d::default(), Tonemapping::None, CharacterCamera::new(hero)));
    let sun = DirectionalLight { illuminance: 3e3, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::default().looking_to(vec3(-1.0, -2.0, -0.7), Vec3::Y)));
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    camera: Single<&CharacterCamera>,
    mut input: Single<&mut CharacterInput>,
) {
    use KeyCode::*;
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    input.movement = camera.movement(vec2(axis(KeyA, KeyD), axis(KeyS, KeyW)));
    input.follow(Button::Jump, &keys, Space);
}
