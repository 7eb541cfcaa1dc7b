//! The level as grey boxes, with a colour for whatever behaves in its own way.

use std::collections::BTreeMap;

use bevy::light::NotShadowCaster;
use bevy::math::Affine2;
use bevy::prelude::*;
use bevy_traceur::to_bevy;
use traceur::glam::DVec3;
use traceur::{Pose, Role, ShapeKind, World};
use traceur_level::{Piece, Scene};

use super::grid;
use super::shapes::Batch;
use crate::Phase;
use crate::game::Game;
use crate::quality::Quality;

/// A box at least this wide both ways is ground, and is darker than what stands on it. In metres.
const GROUND: f64 = 15.0;
/// The inner and outer radius of the ring on the ground at a station, in metres.
const STATION_RING: [f32; 2] = [0.45, 0.6];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Look {
    Ground,
    Plain,
    Moving,
    Ice,
    Conveyor,
    Grips,
    OneWay,
    Handhold,
    Thing,
    Station,
    Water,
    Sensor,
}

/// Belongs to the level that is shown.
#[derive(Component)]
struct Scenery;

/// The index of a piece that is drawn on its own, since it may change.
#[derive(Component)]
struct Follows(usize);

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (build, pose).chain().in_set(Phase::Show));
}

impl Look {
    fn of(piece: &Piece, scene: &Scene) -> Self {
        let (surface, solid) = (piece.body.surface, piece.solid.map(|index| &scene.solids[index]));
        match (piece.body.role, piece.shape.kind()) {
            (Role::Water, _) => Self::Water,
            (Role::Sensor, _) => Self::Sensor,
            (role, _) if !role.is_solid() => Self::Handhold,
            (Role::Door { .. } | Role::Load | Role::Seat { .. }, _) => Self::Thing,
            _ if surface.conveyor != DVec3::ZERO => Self::Conveyor,
            _ if surface.friction < 0.5 => Self::Ice,
            _ if surface.grips => Self::Grips,
            _ if surface.one_way => Self::OneWay,
            _ if solid.is_some_and(|solid| solid.motion.is_some()) => Self::Moving,
            (_, ShapeKind::Cuboid { size, .. }) if size.x.min(size.z) >= GROUND => Self::Ground,
            _ => Self::Plain,
        }
    }

    fn color(self) -> Color {
        match self {
            Self::Ground => Color::srgb(0.56, 0.58, 0.61),
            Self::Plain => Color::srgb(0.88, 0.88, 0.87),
            Self::Moving => Color::srgb(0.62, 0.52, 0.88),
            Self::Ice => Color::srgb(0.62, 0.9, 1.0),
            Self::Conveyor => Color::srgb(0.98, 0.8, 0.22),
            Self::Grips => Color::srgb(0.5, 0.8, 0.52),
            Self::OneWay => Color::srgb(0.4, 0.82, 0.8),
            Self::Handhold => super::figures::ROPE,
            Self::Thing => Color::srgb(0.76, 0.54, 0.32),
            Self::Station => Color::srgb(1.0, 0.6, 0.2),
            Self::Water => Color::srgba(0.1, 0.45, 0.9, 0.5),
            Self::Sensor => Color::srgba(0.9, 0.3, 0.8, 0.15),
        }
    }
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
        let is_clear = look.color().alpha() < 1.0;
        let material = materials.add(StandardMaterial {
            base_color: look.color(),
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
