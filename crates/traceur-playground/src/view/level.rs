//! The level as grey boxes, with a colour for whatever behaves in its own way.

use std::collections::BTreeMap;

use bevy::light::NotShadowCaster;
use bevy::math::Affine2;
use bevy::prelude::*;
use bevy_traceur::to_bevy;
use traceur::glam::DVec3;
use traceur::{Pose, Role, World};
use traceur_lab::session::Look;
use traceur_level::Piece;

use super::grid;
use super::shapes::Batch;
use crate::Phase;
use crate::game::Game;
use crate::quality::Quality;

/// The inner and outer radius of the ring on the ground at a station, in metres.
const STATION_RING: [f32; 2] = [0.45, 0.6];

/// Belongs to the level that is shown.
#[derive(Component)]
struct Scenery;

/// The index of a piece that is drawn on its own, since it may change.
#[derive(Component)]
struct Follows(usize);

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (build, pose).chain().in_set(Phase::Show));
}

pub(crate) fn color_of(look: Look) -> Color {
    let [red, green, blue, alpha] = look.color();
    Color::srgba(red, green, blue, alpha)
}

fn build(
    mut commands: Commands,
    (game, quality): (Res<Game>, Res<Quality>),
    old: Query<Entity, With<Scenery>>,
    mut built: Local<Option<(u32, Handle<Image>)>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut images: ResMut<Assets<Image>>,
) {
    if built.as_ref().is_some_and(|(edition, _)| *edition == game.edition) {
        return;
    }
    let grid = built.take().map_or_else(|| images.add(grid::image(*quality)), |(_, grid)| grid);
    *built = Some((game.edition, grid.clone()));
    old.iter().for_each(|entity| commands.entity(entity).despawn());

    // All that stands still and looks alike is one mesh, however many brushes a map has.
    let mut batches: BTreeMap<(Look, Option<usize>), Batch> = BTreeMap::new();
    for (index, piece) in game.stage().pieces().iter().enumerate() {
        let look = Look::of(piece, game.scene());
        let changes = piece
            .solid
            .map(|index| &game.scene().solids[index])
            .is_some_and(|solid| solid.changes() || solid.loose);
        let is_apart = changes
            || piece.is_moved_by_characters()
            || [Look::Conveyor, Look::Handhold, Look::Water].contains(&look);
        let place = if is_apart { Transform::IDENTITY } else { transform(&piece.body.pose) };
        let batch = batches.entry((look, is_apart.then_some(index))).or_default();
        match piece.body.role {
            Role::Ladder => batch.add_ladder(&piece.shape, place),
            _ => batch.add(&piece.shape, place),
        }
    }
    for station in &game.scene().stations {
        let up = -to_bevy(game.world().gravity(station.position));
        let turn = Quat::from_rotation_arc(Vec3::Y, up.normalize_or(Vec3::Y));
        let place = Transform::from_translation(to_bevy(station.position)).with_rotation(turn);
        let ring = Torus::new(STATION_RING[0], STATION_RING[1]).mesh().minor_resolution(4);
        let flattened = place.with_scale(Vec3::new(1.0, 0.1, 1.0));
        batches.entry((Look::Station, None)).or_default().add_mesh(ring, flattened);
    }
    for ((look, index), batch) in batches {
        let Some(mesh) = batch.into_mesh() else { continue };
        let is_clear = color_of(look).alpha() < 1.0;
        let material = materials.add(StandardMaterial {
            base_color: color_of(look),
            base_color_texture: (!is_clear && ![Look::Handhold, Look::Station].contains(&look))
                .then(|| grid.clone()),
            alpha_mode: if is_clear { AlphaMode::Blend } else { AlphaMode::Opaque },
            // Triangles collide from both sides, and a level's winding may be anything.
            double_sided: true,
            cull_mode: None,
            // Water shares its sides with its pool.
            depth_bias: if is_clear { -50.0 } else { 0.0 },
            perceptual_roughness: 1.0,
            reflectance: 0.1,
            ..default()
        });
        commands
            .spawn((Scenery, Mesh3d(meshes.add(mesh)), MeshMaterial3d(material)))
            .insert_if(Follows(index.unwrap_or_default()), || index.is_some())
            .insert_if(NotShadowCaster, || is_clear);
    }
}

fn pose(
    game: Res<Game>,
    mut pieces: Query<(
        &Follows,
        &mut Transform,
        &mut Visibility,
        &MeshMaterial3d<StandardMaterial>,
    )>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let alpha = game.alpha();
    for (&Follows(index), mut place, mut visibility, material) in &mut pieces {
        let Piece { id, body, .. } = &game.stage().pieces()[index];
        let now = game.body(*id);
        let (from, to) = now.map_or((body.pose, body.pose), |it| (it.previous_pose, it.pose));
        let (position, rotation) =
            (from.position.lerp(to.position, alpha), from.rotation.slerp(to.rotation, alpha));
        place.set_if_neq(transform(&Pose { position, rotation }));
        // A rope that is swung on is drawn with the one who swings.
        let is_swung = matches!(body.role, Role::Rope { .. })
            && game.performers().iter().any(|it| it.state.rope() == Some(*id));
        let is_there = now.is_some() && !is_swung;
        visibility.set_if_neq(if is_there { Visibility::Inherited } else { Visibility::Hidden });

        if body.surface.conveyor != DVec3::ZERO
            && let Some(mut material) = materials.get_mut(material)
        {
            let carried = body.surface.conveyor * (game.now() as f64 + alpha) * game.dt();
            material.uv_transform = Affine2::from_translation(-to_bevy(carried.fract()).xz());
        }
    }
}

fn transform(pose: &Pose) -> Transform {
    let rotation = Quat::from_array(pose.rotation.as_quat().to_array());
    Transform::from_translation(to_bevy(pose.position)).with_rotation(rotation)
}
