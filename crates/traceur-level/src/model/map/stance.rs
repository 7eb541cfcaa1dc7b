//! What a door's or a train's brushes are to a player, where they stand among the world's. Lengths
//! are in map units.

use glam::DVec3;
use traceur::Aabb;

use super::convex::{self, Plane};
use super::entity::Entity;
use crate::model::Brush;

/// The width and the height of Quake's player.
pub(super) const PLAYER: f64 = 32.0;
pub(super) const HEAD: f64 = 56.0;
/// How many points along each side of a door are looked at.
const SAMPLES: u32 = 5;
/// With this share of its points inside the world, a door is out of the way but for its lip.
const BURIED: f64 = 0.8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stance {
    /// It is inside the world's solids.
    Buried,
    /// It is too thin to stand on, or has no room on top.
    Barrier,
    /// It is a step, a beam or a bar: low, and just wide enough for the feet.
    Ledge,
    Floor,
}

/// Whether something of this size is there to be stood on.
pub(super) fn is_platform(size: DVec3) -> bool {
    let width = size.x.min(size.y);
    width >= 1.5 * PLAYER || width >= PLAYER && size.z <= width
}

fn shares() -> impl Iterator<Item = f64> + Clone {
    (0..SAMPLES).map(|step| (f64::from(step) + 0.5) / f64::from(SAMPLES))
}

/// Points spread over the top of a box.
fn columns(Aabb { min, max }: Aabb) -> impl Iterator<Item = DVec3> {
    shares().flat_map(move |x| shares().map(move |y| min + (max - min) * DVec3::new(x, y, 1.0)))
}

/// The points of an entity's floors that have room under its own roof, as it is drawn.
pub(super) fn tops(entity: &Entity, bounds: Aabb) -> Vec<DVec3> {
    let tops = columns(bounds).map(|it| it + DVec3::Z).flat_map(|over| {
        let depths = entity
            .planes
            .iter()
            .filter_map(move |it| convex::entry_distance(it, over, DVec3::NEG_Z));
        depths.map(move |depth| over - DVec3::Z * depth)
    });
    let is_own = |point| entity.planes.iter().any(|it| convex::holds(it, point));
    tops.filter(|&top| !body_over(top).any(is_own)).collect()
}

fn body_over(feet: DVec3) -> impl Iterator<Item = DVec3> {
    shares().map(move |share| feet + DVec3::Z * (share * HEAD))
}

/// The world's solid brushes, and the boxes round its liquids.
pub(super) struct Surroundings<'a> {
    walls: Vec<(Aabb, &'a [Plane])>,
    liquids: Vec<Aabb>,
}

impl<'a> Surroundings<'a> {
    pub(super) fn of(entities: &'a [Entity], liquids: &[Brush]) -> Self {
        let world = entities.iter().filter(|it| it.is_world());
        let brushes = world.flat_map(|it| it.solids.iter().zip(&it.planes));
        let bounds = |brush: &Brush| Aabb::around(brush.points.iter().copied());
        let walls = brushes.map(|(brush, planes)| (bounds(brush), &planes[..])).collect();
        Self { walls, liquids: liquids.iter().map(bounds).collect() }
    }

    /// What an entity is at each of two offsets. A swimmer needs no floor, so what stays under water is none.
    pub(super) fn stances(&self, entity: &Entity, bounds: Aabb, ends: [DVec3; 2]) -> [Stance; 2] {
        let stances = ends.map(|end| self.stance(entity, bounds, end));
        let is_wet = |end: DVec3| {
            let head = bounds.center().with_z(bounds.max.z + HEAD) + end;
            self.liquids.iter().any(|it| it.intersects(&Aabb::new(head, head)))
        };
        let stays_wet = |[one, other]: [usize; 2]| {
            is_wet(ends[one]) && (ends[other].z <= ends[one].z || stances[other] == Stance::Buried)
        };
        match [[0, 1], [1, 0]].into_iter().any(stays_wet) {
            false => stances,
            true => stances.map(|it| if it == Stance::Buried { it } else { Stance::Barrier }),
        }
    }

    fn stance(&self, entity: &Entity, bounds: Aabb, offset: DVec3) -> Stance {
        let size = bounds.max - bounds.min;
        let around = Aabb::new(bounds.min + offset, bounds.max + offset + DVec3::Z * HEAD);
        let near = Vec::from_iter(self.walls.iter().filter(|it| it.0.intersects(&around)));
        let is_walled = |point| near.iter().any(|it| convex::touches(it.1, point + offset));
        let points =
            columns(bounds).flat_map(|top| shares().map(move |it| top - DVec3::Z * (it * size.z)));
        let own = Vec::from_iter(
            points.filter(|&at| entity.planes.iter().any(|it| convex::touches(it, at))),
        );
        let buried = own.iter().filter(|&&point| is_walled(point)).count();
        let is_covered = || {
            let tops = tops(entity, bounds);
            !tops.is_empty() && tops.iter().all(|&top| body_over(top).any(is_walled))
        };
        let is_ledge = size.x.min(size.y) >= PLAYER / 2.0 && size.z <= 2.0 * PLAYER;
        if buried > 0 && buried as f64 >= BURIED * own.len() as f64 {
            Stance::Buried
        } else if !is_platform(size) && !is_ledge || is_covered() {
            Stance::Barrier
        } else if is_platform(size) {
            Stance::Floor
        } else {
            Stance::Ledge
        }
    }
}
