//! The characters, and the lines that they hang from, as capsules.

use bevy::prelude::*;
use bevy_traceur::to_bevy;
use traceur::glam::DVec3;
use traceur::{Cache, Capsule};
use traceur_lab::session::{Look, Performer};
use traceur_net::Remote;
use traceur_pose::Figure;

use super::level::color_of;
use crate::Phase;
use crate::camera::Lens;
use crate::game::{Game, Venue};
use crate::rig::RigFile;

const LINE_RADIUS: f64 = 0.02;
/// Of a figure's capsules, those that a first-person camera is not inside: the limbs and hips.
const SEEN_FROM_INSIDE: usize = 11;
/// The one that shows which way it looks.
const BROW: usize = 16;

#[derive(Clone, Copy)]
enum Paint {
    Player,
    Other,
    Visor,
    Rope,
}

type Stroke = ([DVec3; 2], f64, Paint);

/// Unit shapes, and the entities that show them: for each capsule a cylinder and two balls.
#[derive(Resource)]
struct Kit {
    meshes: [Handle<Mesh>; 3],
    paints: [Handle<StandardMaterial>; 4],
    pool: Vec<Entity>,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, make_kit).add_systems(Update, draw.in_set(Phase::Show));
}

fn make_kit(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let ball = meshes.add(Sphere::new(1.0).mesh().uv(16, 10));
    let tube = meshes.add(Cylinder::new(1.0, 1.0).mesh().resolution(16));
    let colors = [
        Color::srgb(1.0, 0.48, 0.1),
        Color::srgb(0.2, 0.5, 0.95),
        Color::srgb(0.1, 0.12, 0.16),
        color_of(Look::Handhold),
    ];
    let paints = colors.map(|base_color| {
        materials.add(StandardMaterial { base_color, perceptual_roughness: 0.6, ..default() })
    });
    commands.insert_resource(Kit { meshes: [tube, ball.clone(), ball], paints, pool: Vec::new() });
}

fn draw(
    mut commands: Commands,
    mut game: ResMut<Game>,
    (lens, rig): (Res<Lens>, Option<Res<RigFile>>),
    mut kit: ResMut<Kit>,
    mut cache: Local<Cache>,
) {
    let mut strokes = Vec::new();
    for (index, performer) in game.performers().iter().enumerate() {
        let (parts, paint) = match index {
            0 if rig.is_some() => (0, Paint::Player),
            0 if lens.is_inside => (SEEN_FROM_INSIDE, Paint::Player),
            0 => (usize::MAX, Paint::Player),
            _ => (usize::MAX, Paint::Other),
        };
        let figure = performer.figure(game.alpha()).shifted(game.easing());
        strokes.extend(mannequin(figure, paint).take(parts));
        strokes.extend(line(performer, &figure, &game, &mut cache));
    }

    if let Venue::Online(guest, _) = &mut game.venue {
        strokes.extend(guest.others().iter().flatten().flat_map(remote));
    }

    let needed = 3 * strokes.len();
    while kit.pool.len() < needed {
        let mesh = Mesh3d(kit.meshes[kit.pool.len() % 3].clone());
        kit.pool.push(commands.spawn(mesh).id());
    }
    kit.pool.drain(needed..).for_each(|spare| commands.entity(spare).despawn());
    for (&(ends, radius, paint), entities) in strokes.iter().zip(kit.pool.chunks(3)) {
        let ([from, to], radius) = (ends.map(to_bevy), radius as f32);
        let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
        let shape = |at, length| Transform {
            translation: at,
            rotation: turn,
            scale: Vec3::new(radius, length, radius),
        };
        let tube = shape(from.midpoint(to), from.distance(to).max(f32::EPSILON));
        for (&entity, place) in entities.iter().zip([tube, shape(from, radius), shape(to, radius)])
        {
            let paint = MeshMaterial3d(kit.paints[paint as usize].clone());
            commands.entity(entity).insert(place).insert_if_neq(paint);
        }
    }
}

fn mannequin(figure: Figure, paint: Paint) -> impl Iterator<Item = Stroke> {
    figure.capsules().into_iter().enumerate().map(move |(index, (ends, radius))| {
        (ends, radius, if index == BROW { Paint::Visor } else { paint })
    })
}

fn visor(head: DVec3, radius: f64, forward: DVec3, right: DVec3) -> Stroke {
    let ends = [-0.35, 0.35].map(|side| head + (forward * 0.62 + right * side) * radius);
    (ends, 0.42 * radius, Paint::Visor)
}

fn line(performer: &Performer, figure: &Figure, game: &Game, cache: &mut Cache) -> Vec<Stroke> {
    let points = performer.rope(figure, game.stage(), cache);
    points.windows(2).map(|ends| ([ends[0], ends[1]], LINE_RADIUS, Paint::Rope)).collect()
}

/// Another player's state stays on the server, so it is drawn as its body.
fn remote(other: &Remote<'_>) -> Vec<Stroke> {
    let radius = other.radius;
    let Capsule { start, axis, .. } =
        Capsule::standing(other.position, other.up, radius, other.height);
    let face = visor(start + axis, radius, other.facing, other.facing.cross(other.up));
    let pivot = other.activity.and_then(|clip| clip.pivot);
    let line = pivot.map(|pivot| ([pivot, start + axis], LINE_RADIUS, Paint::Rope));
    [([start, start + axis], radius, Paint::Other), face].into_iter().chain(line).collect()
}
