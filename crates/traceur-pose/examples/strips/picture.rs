//! A small ray tracer for a level and a figure.

use traceur::glam::{DVec3, dvec3};
use traceur::{Cache, Role, ShapeKind, Space, World};
use traceur_pose::Figure;

use crate::take::Take;

const SUN: DVec3 = dvec3(-0.35, 0.8, 0.487);
const SKY: DVec3 = dvec3(0.78, 0.87, 0.96);
const LEFT: DVec3 = dvec3(0.95, 0.45, 0.1);
const RIGHT: DVec3 = dvec3(0.1, 0.5, 0.9);
const TRUNK: DVec3 = dvec3(0.93, 0.93, 0.95);
const DARK: DVec3 = dvec3(0.15, 0.15, 0.2);
const ROPE: DVec3 = dvec3(0.55, 0.38, 0.2);
const WATER: DVec3 = dvec3(0.3, 0.55, 0.75);
/// What is lower than this, in metres, is drawn as water.
const PIT: f64 = -2.5;
/// Nothing is drawn beyond this, in metres.
const FAR: f64 = 40.0;

pub(crate) struct Camera {
    pub eye: DVec3,
    pub target: DVec3,
    /// How many metres at the target the picture is tall.
    pub span: f64,
    /// How far in front of the target a ray starts, so that a near wall is cut away.
    pub depth: f64,
}

type Rod = ([DVec3; 2], f64, DVec3);

/// Rows of RGB bytes.
pub(crate) fn draw(
    take: &Take,
    figure: &Figure,
    camera: &Camera,
    [width, height]: [usize; 2],
) -> Vec<Vec<u8>> {
    let (rods, mut cache) = (rods(take, figure), Cache::new());
    let space = &mut cache.space(&take.stage, u32::MAX);
    let (forward, distance) = (camera.target - camera.eye).normalize_and_length();
    let right = forward.cross(DVec3::Y).normalize();
    let mut sample = |x: f64, y: f64| {
        let on_screen =
            right * (x - 0.5 * width as f64) - right.cross(forward) * (y - 0.5 * height as f64);
        let way = (forward * distance + on_screen * (camera.span / height as f64)).normalize();
        colour(camera.eye + way * (distance - camera.depth).max(0.0), way, &rods, take, space)
    };
    let corners = Vec::from_iter(
        (0..=height).map(|y| Vec::from_iter((0..=width).map(|x| sample(x as f64, y as f64)))),
    );
    let mut pixel = |x: usize, y: usize| {
        let mut colours =
            [corners[y][x], corners[y][x + 1], corners[y + 1][x], corners[y + 1][x + 1]];
        // Only an edge needs more rays.
        if colours.iter().any(|it| !it.abs_diff_eq(colours[0], 0.06)) {
            colours = [(0.15, 0.35), (0.65, 0.15), (0.85, 0.65), (0.35, 0.85)]
                .map(|it| sample(x as f64 + it.0, y as f64 + it.1));
        }
        (colours.iter().sum::<DVec3>() * 63.75).to_array().map(|it| it as u8)
    };
    (0..height).map(|y| (0..width).flat_map(|x| pixel(x, y)).collect()).collect()
}

/// The figure, and the ropes, bars and rungs, which no ray of the level meets.
fn rods(take: &Take, figure: &Figure) -> Vec<Rod> {
    let paint = |part: usize| match part {
        0..5 => LEFT,
        5..10 => RIGHT,
        16 => DARK,
        _ => TRUNK,
    };
    let mut rods = Vec::from_iter(
        figure
            .capsules()
            .into_iter()
            .enumerate()
            .map(|(part, (ends, radius))| (ends, radius, paint(part))),
    );
    let activity = take
        .hero()
        .controller
        .activity(take.state(), &take.stage, &mut Cache::new())
        .ok()
        .flatten();
    let line = activity.filter(|it| it.clip != "bar").and_then(|it| it.pivot.zip(it.target));
    rods.extend(
        line.map(|(pivot, hands)| ([pivot, hands.point + hands.normal * 0.5], 0.018, ROPE)),
    );
    for piece in take.stage.pieces() {
        let Some(body) = take
            .stage
            .body(piece.id)
            .filter(|_| line.is_none() || take.state().rope() != Some(piece.id))
        else {
            continue;
        };
        let at = |x: f64, y: f64, z: f64| body.pose.to_world(dvec3(x, y, z));
        match (body.role, piece.shape.kind()) {
            (Role::Rope { .. } | Role::Bar { .. }, ShapeKind::Capsule { height, .. }) => {
                rods.push(([-0.5, 0.5].map(|end| at(0.0, end * height, 0.0)), 0.018, ROPE));
            }
            (Role::Ladder, ShapeKind::Cuboid { size, .. }) => {
                let (half, rungs) = (0.5 * size, (0.5 * size.y / 0.3) as i32);
                rods.extend(
                    [-half.x, half.x]
                        .map(|x| ([at(x, -half.y, half.z), at(x, half.y, half.z)], 0.025, ROPE)),
                );
                rods.extend((-rungs..=rungs).map(|rung| {
                    ([-half.x, half.x].map(|x| at(x, 0.3 * f64::from(rung), half.z)), 0.015, ROPE)
                }));
            }
            _ => {}
        }
    }
    rods
}

fn colour(from: DVec3, way: DVec3, rods: &[Rod], take: &Take, space: &mut Space<'_>) -> DVec3 {
    let level = space.ray(from, way * FAR).filter(|hit| hit.fraction > 0.0).map(|hit| {
        let body = take.stage.body(hit.body).unwrap_or_default();
        // A chequer of a metre shows any foot that slides.
        let square = (body.pose.to_local(hit.point - hit.normal * 0.01) + 0.003)
            .floor()
            .element_sum()
            .rem_euclid(2.0);
        let paint = match body.role {
            _ if hit.point.y < PIT => return (hit.fraction * FAR, hit.normal, WATER),
            Role::Solid if hit.normal.y > 0.7 => dvec3(0.66, 0.72, 0.66),
            Role::Solid => dvec3(0.8, 0.72, 0.6),
            _ => dvec3(0.75, 0.52, 0.3),
        };
        (hit.fraction * FAR, hit.normal, paint * (1.0 - 0.06 * square))
    });
    let nearest = rods
        .iter()
        .filter_map(|rod| meet(from, way, rod))
        .chain(level)
        .min_by(|a, b| a.0.total_cmp(&b.0));
    let Some((distance, normal, paint)) = nearest else { return SKY };
    let lit = from + way * distance + normal * 0.003;
    let is_shaded = rods.iter().any(|rod| meet(lit, SUN, rod).is_some())
        || space.ray(lit, SUN * 12.0).is_some();
    let light =
        0.6 + 0.12 * normal.y + if is_shaded { 0.0 } else { 0.38 * normal.dot(SUN).max(0.0) };
    (paint * light).lerp(SKY, (distance / FAR).powi(2))
}

/// How far along a ray it meets a rod, with the normal and the colour there.
fn meet(
    from: DVec3,
    way: DVec3,
    &([start, end], radius, paint): &Rod,
) -> Option<(f64, DVec3, DVec3)> {
    let (axis, length) = (end - start).normalize_and_length();
    let (offset, across) =
        ((from - start).reject_from_normalized(axis), way.reject_from_normalized(axis));
    let enter = |offset: DVec3, way: DVec3| {
        let (square, half) = (way.length_squared(), offset.dot(way));
        let root = half * half - square * (offset.length_squared() - radius * radius);
        (root >= 0.0).then(|| (-half - root.sqrt()) / square)
    };
    let along = (from + way * enter(offset, across)? - start).dot(axis);
    let centre = start + axis * along.clamp(0.0, length);
    let distance = enter(from - centre, way).filter(|&it| it > 0.0)?;
    Some((distance, (from + way * distance - centre) / radius, paint))
}
