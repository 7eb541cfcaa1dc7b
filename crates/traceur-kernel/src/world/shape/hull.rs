use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::f64::consts::PI;

use glam::{DVec3, I64Vec3};
use parry3d_f64::math::Vector;

use super::MIN_SIZE;
use super::mesh::Mesh;
use crate::error::{Error, MAX_COORDINATE, check_vector};
use crate::world::scrambled;

/// How far a polyhedron may be from the curved shape that it stands for, in metres: well inside the
/// skin.
pub(super) const CURVE_ERROR: f64 = 0.001;

/// Enough sides for `CURVE_ERROR` at a radius of 10 km.
const MAX_SIDES: usize = 8192;

/// A face that leaves a vertex further outside than this share of the hull's size is a sliver whose
/// normal is noise, and would wrongly cut the inside.
const PLANE_ERROR: f64 = 1e-6;

/// Points within about this share of the hull's extent are one. Near twins make quickhull leave dents.
const WELD: f64 = 1e-7;

/// Each point is shifted by up to this share while the faces are chosen, so that no four lie in a plane.
const JOGGLE: f64 = 1e-8;

/// A convex polyhedron.
#[derive(Debug)]
pub(super) struct Hull {
    pub mesh: Mesh,
    /// Outward normals, and distances from the origin.
    pub planes: Vec<(DVec3, f64)>,
}

impl Hull {
    pub(crate) fn around(points: &[DVec3]) -> Result<Self, Error> {
        points.iter().try_for_each(|&point| check_vector("point", point, MAX_COORDINATE))?;
        // An engine may have had them from parry too, in an order that differs by platform.
        let mut points = points.to_vec();
        points.sort_by(by_place);
        let simplex = widest_simplex(&points).ok_or(Error::FlatHull)?;
        // Hulled in a space where the simplex is the unit one, a thin slab is as easy as a cube.
        let [origin, a, b, c] = simplex;
        let to_unit = glam::DMat3::from_cols(a - origin, b - origin, c - origin).inverse();
        let (unit, points): (Vec<_>, Vec<_>) =
            welded(points.iter().map(|&point| (to_unit * (point - origin), point)))
                .zip(0..)
                .map(|((unit, point), index)| {
                    (Vector::from(joggled(unit, index).to_array()), point)
                })
                .unzip();
        let (corners, mut triangles) =
            parry3d_f64::transformation::try_convex_hull(&unit).map_err(|_| Error::FlatHull)?;
        let originals: HashMap<[u64; 3], DVec3> = unit
            .iter()
            .zip(points)
            .map(|(unit, point)| (unit.to_array().map(f64::to_bits), point))
            .collect();
        let vertices = corners
            .iter()
            .map(|corner| originals.get(&corner.to_array().map(f64::to_bits)).copied());
        let vertices: Vec<DVec3> = vertices.collect::<Option<_>>().ok_or(Error::FlatHull)?;
        if to_unit.determinant() < 0.0 {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        let vertices = put_in_order(vertices, &mut triangles);
        let inside = (origin + a + b + c) * 0.25;
        let slack = PLANE_ERROR * origin.distance(a);
        // A sample of the vertices, so that a huge hull does not take quadratic time.
        let witnesses = vertices.iter().step_by(vertices.len() / 64 + 1).chain(&simplex);
        let planes = triangles.iter().filter_map(|triangle| {
            let [a, b, c] = triangle.map(|index| vertices[index as usize]);
            let normal = (b - a).cross(c - a).try_normalize()?;
            let sound = normal.dot(inside - a) < 0.0
                && witnesses.clone().all(|&point| normal.dot(point - a) <= slack);
            sound.then_some((normal, normal.dot(a)))
        });
        Ok(Self { planes: planes.collect(), mesh: Mesh::new(vertices, &triangles) })
    }

    /// The prism that encloses a cylinder along Y.
    pub(crate) fn prism(radius: f64, height: f64) -> Self {
        let widest_half_angle = libm::acos(radius / (radius + CURVE_ERROR));
        let sides =
            ((PI / widest_half_angle).ceil() as usize).clamp(8, MAX_SIDES).next_multiple_of(4);
        let half_angle = PI / sides as f64;
        let outward = |halves: usize| {
            let (sin, cos) = libm::sincos(half_angle * halves as f64);
            DVec3::new(cos, 0.0, -sin)
        };
        let top = DVec3::Y * (height * 0.5);
        let corner = |side: usize| outward(2 * side + 1) * (radius / libm::cos(half_angle));
        let vertices =
            (0..sides).flat_map(|side| [corner(side) + top, corner(side) - top]).collect();
        let mut planes = vec![(DVec3::Y, top.y), (-DVec3::Y, top.y)];
        planes.extend((0..sides).map(|side| (outward(2 * side), radius)));

        let upper = |side: usize| (side % sides) as u32 * 2;
        let mut triangles = Vec::new();
        for (here, next) in (0..sides).map(|side| (upper(side), upper(side + 1))) {
            triangles.extend([[here, here + 1, next + 1], [here, next + 1, next]]);
        }
        // Halving the caps, not fanning them, leaves few triangles under a rider.
        let mut arcs = vec![(0, sides / 2), (sides / 2, sides)];
        while let Some((from, to)) = arcs.pop() {
            if to - from > 1 {
                let middle = (from + to) / 2;
                let [a, b, c] = [from, middle, to].map(upper);
                triangles.extend([[a, b, c], [a + 1, c + 1, b + 1]]);
                arcs.extend([(from, middle), (middle, to)]);
            }
        }
        Self { planes, mesh: Mesh::new(vertices, &triangles) }
    }
}

pub(super) fn by_place(a: &DVec3, b: &DVec3) -> Ordering {
    a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)).then(a.z.total_cmp(&b.z))
}

/// Sorts the vertices, starts each triangle at its lowest corner, and sorts the triangles. parry's own
/// order follows from an eigenvector, which it finds with the platform's `acos` and `cos`.
fn put_in_order(vertices: Vec<DVec3>, triangles: &mut [[u32; 3]]) -> Vec<DVec3> {
    let mut sorted = vertices.clone();
    sorted.sort_by(by_place);
    let rank = |vertex| sorted.partition_point(|other| by_place(other, vertex).is_lt()) as u32;
    let ranks: Vec<u32> = vertices.iter().map(rank).collect();
    for triangle in triangles.iter_mut() {
        let [a, b, c] = triangle.map(|index| ranks[index as usize]);
        *triangle = [a, b, c].min([b, c, a]).min([c, a, b]);
    }
    triangles.sort_unstable();
    sorted
}

/// Drops each entry whose point is in, or next to, the cell of one that was kept.
fn welded<T>(entries: impl Iterator<Item = (DVec3, T)>) -> impl Iterator<Item = (DVec3, T)> {
    let mut taken = HashSet::new();
    entries.filter(move |(point, _)| {
        let cell = (point / WELD).floor().as_i64vec3();
        let mut around = (0..27).map(|at| cell + I64Vec3::new(at % 3, at / 3 % 3, at / 9) - 1);
        !around.any(|near| taken.contains(&near)) && taken.insert(cell)
    })
}

fn joggled(point: DVec3, index: u64) -> DVec3 {
    let noise = [0, 1, 2].map(|axis| f64::from(scrambled(3 * index + axis) as u32));
    point + DVec3::from(noise) * (JOGGLE / f64::from(u32::MAX))
}

/// Four points far apart, or `None` if all lie in a plane.
fn widest_simplex(points: &[DVec3]) -> Option<[DVec3; 4]> {
    let furthest = |distance: &dyn Fn(DVec3) -> f64| {
        let point = points.iter().copied().max_by(|&a, &b| distance(a).total_cmp(&distance(b)))?;
        (distance(point) >= MIN_SIZE).then_some(point)
    };
    let origin = furthest(&|point| point.distance(points[0]))?;
    let a = furthest(&|point| point.distance(origin))?;
    let along = (a - origin).normalize();
    let b = furthest(&|point| (point - origin).cross(along).length())?;
    let normal = along.cross(b - origin).normalize();
    let c = furthest(&|point| (point - origin).dot(normal).abs())?;
    Some([origin, a, b, c])
}
