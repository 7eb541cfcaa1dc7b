//! WASD to run, Space to jump, vault or climb, Shift to sprint, and the arrow keys to look.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_traceur::traceur::Button;
use bevy_traceur::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, TraceurPlugin::default(), CharacterCameraPlugin::default()))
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
    commands
        .spawn((Solid::Mesh, model(Cuboid::new(60.0, 1.0, 60.0).into(), 210.0, Vec3::Y * -0.5)));
    // Two steps, a wall to vault and two ledges.
    for (number, height) in [0.2, 0.4, 0.8, 1.9, 3.0].into_iter().enumerate() {
        let block = Cuboid::new(4.0, height, if number == 2 { 0.5 } else { 3.0 });
        let at = Vec3::new(0.0, height / 2.0, -4.0 - 4.0 * number as f32);
        commands.spawn((Solid::Mesh, model(block.into(), 40.0, at)));
    }

    let body = model(Capsule3d::new(0.3, 1.2).into(), 0.0, Vec3::Y * 0.9);
    let hero = commands.spawn((Character::default(), Visibility::default(), children![body])).id();
    commands.spawn((Camera3d::default(), Tonemapping::None, CharacterCamera::new(hero)));
    let sun = DirectionalLight { illuminance: 3e3, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::default().looking_to(vec3(-1.0, -2.0, -0.7), Vec3::Y)));
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time<Real>>,
    mut camera: Single<&mut CharacterCamera>,
    mut input: Single<&mut CharacterInput>,
) {
    use KeyCode::*;
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let turn = 2.0 * time.delta_secs();
    camera.turn(axis(ArrowLeft, ArrowRight) * turn, axis(ArrowDown, ArrowUp) * turn);
    input.movement = camera.movement(vec2(axis(KeyA, KeyD), axis(KeyS, KeyW)));
    input.follow(Button::Jump, &keys, Space);
    input.follow(Button::Sprint, &keys, ShiftLeft);
}
