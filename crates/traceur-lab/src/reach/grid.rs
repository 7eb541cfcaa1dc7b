//! The cells by which places are told apart.

use traceur::glam::{DVec3, I64Vec3};

use super::hash::HashMap;

/// A cell's side, in metres. Less than a body's width, so that no cell spans a wall.
pub(super) const CELL: f64 = 0.5;

pub(super) type Cell = I64Vec3;

pub(super) fn cell_of(point: DVec3) -> Cell {
    (point / CELL).round().as_i64vec3()
}

pub(super) fn middle_of(point: DVec3) -> DVec3 {
    (point / CELL).round() * CELL
}

/// A cell `side` metres wide and no higher than the usual, by which like things are thinned out.
pub(super) fn patch_of(point: DVec3, side: f64) -> Cell {
    (point / DVec3::new(side, CELL, side)).round().as_i64vec3()
}

/// A cell and the 26 that touch it.
pub(super) fn around(cell: Cell) -> impl Iterator<Item = Cell> {
    (0..27).map(move |index| cell + I64Vec3::new(index % 3, index / 3 % 3, index / 9) - 1)
}

/// Cells as the bits of cubes of 64, so that a level's fit in the processor's cache.
#[derive(Default)]
pub(super) struct CellSet(HashMap<Cell, u64>);

impl CellSet {
    fn bit(cell: Cell) -> u64 {
        1 << (cell & 3_i64).dot(Cell::new(1, 4, 16))
    }

    pub(super) fn insert(&mut self, cell: Cell) {
        *self.0.entry(cell >> 2_u32).or_default() |= Self::bit(cell);
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.0.get(&(cell >> 2_u32)).is_some_and(|cube| cube & Self::bit(cell) != 0)
    }
}

/// To the millimetre, for reports.
pub(super) fn tidy(point: DVec3) -> DVec3 {
    (point * 1000.0).round() / 1000.0 + 0.0
}

/// Sets of places that are merged two at a time. Each is named by its first place.
pub(super) struct Groups(Vec<usize>);

impl Groups {
    pub(crate) fn of(count: usize, joins: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut groups = Self((0..count).collect());
        for (a, b) in joins {
            let (a, b) = (groups.first(a), groups.first(b));
            groups.0[a.max(b)] = a.min(b);
        }
        groups
    }

    pub(crate) fn first(&mut self, mut place: usize) -> usize {
        while self.0[place] != place {
            self.0[place] = self.0[self.0[place]];
            place = self.0[place];
        }
        place
    }
}

pub(super) fn block_of(point: DVec3, side: f64) -> [i64; 3] {
    (point / side).round().as_i64vec3().to_array()
}

/// Which of `count` equal directions round `up` a way is in.
pub(super) fn sector_of(way: DVec3, up: DVec3, count: f64) -> u8 {
    let [x, z] = crate::geometry::level_axes(up);
    let turns = libm::atan2(way.dot(z), way.dot(x)) / std::f64::consts::TAU;
    (turns * count).round().rem_euclid(count) as u8
}
