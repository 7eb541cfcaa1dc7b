use std::fmt;

use glam::DVec3;

use super::check_size;
use crate::error::{Error, MAX_COORDINATE, check};
use crate::world::Aabb;

pub(crate) struct Heightfield {
    pub columns: usize,
    pub cell: [f64; 2],
    pub heights: Vec<f64>,
    pub bounds: Aabb,
}

impl Heightfield {
    pub(crate) fn new(columns: usize, cell: [f64; 2], heights: Vec<f64>) -> Result<Self, Error> {
        const MOST_SAMPLES: f64 = 32_768.0;
        check("columns", columns as f64, 2.0, MOST_SAMPLES)?;
        let rows = heights.len() / columns;
        check("rows", rows as f64, 2.0, MOST_SAMPLES)?;
        let whole_rows = (rows * columns) as f64;
        check("number of heights", heights.len() as f64, whole_rows, whole_rows)?;
        cell.into_iter().try_for_each(|side| check_size("cell", side))?;
        heights
            .iter()
            .try_for_each(|&height| check("height", height, -MAX_COORDINATE, MAX_COORDINATE))?;
        let half =
            DVec3::new(cell[0] * (columns - 1) as f64, 0.0, cell[1] * (rows - 1) as f64) * 0.5;
        let range = Aabb::around(heights.iter().map(|&height| DVec3::Y * height));
        Ok(Self {
            columns,
            cell,
            heights,
            bounds: Aabb { min: range.min - half, max: range.max + half },
        })
    }

    #[inline]
    pub(crate) fn triangles_near(&self, near: &Aabb, mut visit: impl FnMut(u32, [DVec3; 3])) {
        let corner = self.bounds.min;
        let cells = |from: f64, to: f64, cell: f64, samples: usize| {
            (from / cell) as usize..((to / cell + 1.0) as usize).min(samples - 1)
        };
        let (from, to) = (near.min - corner, near.max - corner);
        let sample = |column: usize, row: usize| {
            let height = self.heights[row * self.columns + column];
            DVec3::new(
                corner.x + column as f64 * self.cell[0],
                height,
                corner.z + row as f64 * self.cell[1],
            )
        };
        for row in cells(from.z, to.z, self.cell[1], self.heights.len() / self.columns) {
            for column in cells(from.x, to.x, self.cell[0], self.columns) {
                let (a, b) = (sample(column, row), sample(column + 1, row));
                let (c, d) = (sample(column, row + 1), sample(column + 1, row + 1));
                if Aabb::around([a, b, c, d]).intersects(near) {
                    let index = 2 * (row * self.columns + column) as u32;
                    visit(index, [a, c, b]);
                    visit(index + 1, [b, c, d]);
                }
            }
        }
    }
}

impl fmt::Debug for Heightfield {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} by {} heights", self.columns, self.heights.len() / self.columns)
    }
}
