//! Finds places all over a level where a character can stand.

use rand::Rng;
use traceur::glam::DVec3;
use traceur::{Outline, Tuning, World};

use crate::audit::Stance;
use crate::geometry::{Geometry, Triangle, level_axes};

/// The most that one floor triangle counts for, in square metres, however large it is.
const AREA_CAP: f64 = 50.0;
/// The most triangles that places are drawn from, since each is copied.
const TRIANGLES: usize = 1 << 20;
/// How many places are tried before a level is given up.
const ATTEMPTS: usize = 20_000;
/// The gap left under a placed body, in metres.
const LIFT: f64 = 0.01;
/// The room needed round the upper body, as a share of its radius, so that none starts in a closet.
const ELBOW_ROOM: f64 = 1.5;
/// In how many directions room is sought for a body that is no capsule.
const SPOKES: u32 = 8;

/// Half of all places are drawn from the floors, by area, and half from the foot of a wall. A
/// ground plane, however wide or finely cut, so never takes the characters from the obstacles.
pub(crate) struct Places {
    floors: Vec<Triangle>,
    /// The running total of the floors' weights.
    weights: Vec<f64>,
    walls: Vec<Triangle>,
    tuning: Tuning,
    least_cosine: f64,
}

pub(super) fn up_at(world: &impl World, point: DVec3) -> DVec3 {
    (-world.gravity(point)).normalize_or(DVec3::Y)
}

impl Places {
    pub(crate) fn new(geometry: &Geometry, world: &impl World, tuning: &Tuning) -> Self {
        let least_cosine = traceur::math::cos_degrees(tuning.walk.max_slope) - 1e-9;
        let (mut floors, mut weights, mut walls) = (Vec::new(), Vec::new(), Vec::new());
        for triangle @ [a, b, c] in geometry.surfaces(tuning.body.collides_with, TRIANGLES) {
            let twice_area = (b - a).cross(c - a);
            let Some(normal) = twice_area.try_normalize() else { continue };
            if normal.dot(up_at(world, (a + b + c) / 3.0)).abs() >= least_cosine {
                weights.push(
                    weights.last().unwrap_or(&0.0) + (twice_area.length() / 2.0).min(AREA_CAP),
                );
                floors.push(triangle);
            } else {
                walls.push(triangle);
            }
        }
        Self { floors, weights, walls, tuning: *tuning, least_cosine }
    }

    /// A feet position on walkable ground, with room to stand.
    pub(crate) fn pick(
        &self,
        geometry: &Geometry,
        world: &impl World,
        random: &mut impl Rng,
    ) -> Option<DVec3> {
        let total = *self.weights.last()?;
        let by_wall = !self.walls.is_empty() && random.random_bool(0.5);
        (0..ATTEMPTS).find_map(|attempt| {
            let near = if by_wall && attempt < ATTEMPTS / 100 {
                let wall = self.walls[random.random_range(0..self.walls.len())];
                let aside = vector(1.0, random) * self.tuning.body.height;
                point_on(wall, random) + aside
            } else {
                let drawn = random.random_range(0.0..=total);
                point_on(self.floors[self.weights.partition_point(|&sum| sum < drawn)], random)
            };
            self.stand_under(near, geometry, up_at(world, near))
        })
    }

    /// The same, a few strides from a point.
    pub(super) fn pick_near(
        &self,
        point: DVec3,
        geometry: &Geometry,
        world: &impl World,
        random: &mut impl Rng,
    ) -> Option<DVec3> {
        (0..ATTEMPTS / 100).find_map(|_| {
            let near = point + vector(1.0, random) * self.tuning.body.height * 1.5;
            self.stand_under(near, geometry, up_at(world, near))
        })
    }

    /// Whether a body of another shape fits at any facing, going by rods from its axis out past its corners.
    fn has_room_to_turn(&self, feet: DVec3, geometry: &Geometry, up: DVec3) -> bool {
        let (body, [east, south]) = (self.tuning.body, level_axes(up));
        let (span, room) = (Outline::of(&body).span(), 0.5 * body.radius);
        let rises = [room, 0.5 * body.height, body.height - room].map(|rise| feet + up * rise);
        let mut ways = (0..SPOKES)
            .map(|at| libm::sincos(std::f64::consts::PI * f64::from(at) / f64::from(SPOKES)))
            .map(|(sin, cos)| (east * cos + south * sin) * span);
        ways.all(|way| {
            rises.iter().all(|&at| {
                geometry.clearance([at - way, at + way], body.collides_with, room) >= room
            })
        })
    }

    fn stand_under(&self, point: DVec3, geometry: &Geometry, up: DVec3) -> Option<DVec3> {
        let body = self.tuning.body;
        let line = [point + up * body.radius, point - up * 3.0 * body.height];
        let (floor, _) = geometry.first_hit(line, body.collides_with)?;
        let cosine = floor.normal.dot(up);
        // On a slope, a bottom rests higher than the ground under its middle.
        let (outline, tilt) =
            (Outline::of(&body), (1.0 - cosine * cosine).max(0.0).sqrt() / cosine);
        let rise = if outline.is_capsule() {
            body.radius * (1.0 / cosine - 1.0)
        } else {
            outline.span() * tilt
        };
        let feet = line[0].lerp(line[1], floor.enter) + up * (rise + LIFT);
        let axis = Stance { feet, up, height: body.height }.axis(body.radius);
        let has_room = |axis, room| geometry.clearance(axis, body.collides_with, room) >= room;
        let chest = feet + up * (body.height - body.radius).max(2.0 * body.radius);
        (cosine >= self.least_cosine
            && has_room(axis, body.radius)
            && has_room([chest; 2], body.radius * ELBOW_ROOM)
            && (outline.is_capsule() || self.has_room_to_turn(feet, geometry, up)))
        .then_some(feet)
    }
}

/// Up to `most` along each axis.
pub(crate) fn vector(most: f64, random: &mut impl Rng) -> DVec3 {
    DVec3::from_array([(); 3].map(|()| random.random_range(-most..most)))
}

fn point_on([a, b, c]: Triangle, random: &mut impl Rng) -> DVec3 {
    a.lerp(b.lerp(c, random.random()), random.random::<f64>().sqrt())
}
