//! What is drawn in the world.

mod figures;
mod grid;
mod level;
mod shapes;

use bevy::light::{CascadeShadowConfigBuilder, DirectionalLightShadowMap};
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy_traceur::Sketch;
use wgpu_types::DeviceType;

use crate::Phase;
use crate::camera::Lens;
use crate::capture::Shots;
use crate::game::Game;
use crate::quality::{Quality, SKY};
use crate::shown::Shown;

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(SKY))
        .insert_resource(GlobalAmbientLight {
            color: Color::srgb(0.85, 0.9, 1.0),
            brightness: 480.0,
            ..default()
        })
        .add_plugins((level::plugin, figures::plugin))
        .add_systems(PreStartup, choose_quality)
        .add_systems(Startup, light)
        .add_systems(Update, gizmos.in_set(Phase::Show));
}

/// A renderer in software needs all the help it can get, unless one picture is all that is wanted.
fn choose_quality(mut commands: Commands, adapter: Res<RenderAdapterInfo>, shots: Res<Shots>) {
    let is_quick = adapter.device_type == DeviceType::Cpu && shots.left() != 1;
    commands.insert_resource(if is_quick { Quality::Quick } else { Quality::Fine });
    commands.insert_resource(DirectionalLightShadowMap { size: if is_quick { 512 } else { 2048 } });
}

fn light(mut commands: Commands, quality: Res<Quality>, mut gizmos: ResMut<GizmoConfigStore>) {
    // No two faces of a box get the same light, in the sun or out of it.
    let from = |x, y, z| Transform::from_xyz(x, y, z).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((
        DirectionalLight {
            color: Color::srgb(1.0, 0.96, 0.88),
            illuminance: 2300.0,
            shadow_maps_enabled: true,
            ..default()
        },
        CascadeShadowConfigBuilder {
            num_cascades: if *quality == Quality::Fine { 3 } else { 1 },
            first_cascade_far_bound: 10.0,
            maximum_distance: if *quality == Quality::Fine { 90.0 } else { 20.0 },
            ..default()
        }
        .build(),
        from(-0.35, 1.0, 0.6),
    ));
    commands.spawn((DirectionalLight { illuminance: 550.0, ..default() }, from(1.0, 0.2, -0.45)));
    // Sweeps run inside the body, and contacts lie on surfaces.
    gizmos.config_mut::<DefaultGizmoConfigGroup>().0.depth_bias = -0.1;
}

fn gizmos(game: Res<Game>, shown: Res<Shown>, lens: Res<Lens>, mut gizmos: Gizmos) {
    let Some(it) = game.player().filter(|_| shown.gizmos) else { return };
    let mut parts = shown.parts;
    parts.body &= !lens.is_inside;
    let sketch =
        Sketch::of_tick(&it.controller, &it.start, &it.input, game.world(), game.dt(), parts);
    // What would fail here has failed in the tick, and is on screen.
    for (from, to, color) in sketch.iter().flat_map(Sketch::lines) {
        gizmos.line(from, to, color);
    }
}
