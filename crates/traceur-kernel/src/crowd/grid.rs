//! A hashed grid that finds the points near a point in constant time.

use glam::{DVec3, I64Vec3};

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    per_metre: f64,
    /// Where each bucket's entries start. There are a power of two buckets.
    starts: Vec<u32>,
    entries: Vec<(I64Vec3, u32)>,
}

impl Grid {
    /// Files the points so that any two within `range` of each other can be found.
    pub(crate) fn rebuild(
        &mut self,
        range: f64,
        points: impl ExactSizeIterator<Item = DVec3> + Clone,
    ) {
        self.per_metre = 0.5 / range;
        self.starts.clear();
        self.starts.resize((2 * points.len()).next_power_of_two() + 1, 0);
        self.entries.clear();
        self.entries.resize(points.len(), (I64Vec3::ZERO, 0));
        for point in points.clone() {
            let bucket = self.bucket(self.cell(point));
            self.starts[bucket] += 1;
        }
        for bucket in 1..self.starts.len() {
            self.starts[bucket] += self.starts[bucket - 1];
        }
        for (index, point) in points.enumerate() {
            let cell = self.cell(point);
            let bucket = self.bucket(cell);
            self.starts[bucket] -= 1;
            self.entries[self.starts[bucket] as usize] = (cell, index as u32);
        }
    }

    /// Gives, once each, at least the points within the range of `point`, which is the one numbered
    /// `own`. Those filed next to it come first, so that one of a heap finds the heap at once.
    pub(crate) fn near(&self, point: DVec3, own: usize) -> impl Iterator<Item = usize> {
        let (home, first) = (self.cell(point), self.cell(point - 0.5 / self.per_metre));
        let outward = 1 - 2 * (home - first);
        (0..8).flat_map(move |corner| {
            let cell = home + outward * I64Vec3::new(corner & 1, corner >> 1 & 1, corner >> 2);
            let bucket = self.bucket(cell);
            let entries =
                &self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize];
            let (head, tail) = entries.split_at(entries.partition_point(|it| it.1 as usize > own));
            tail.iter().chain(head).filter(move |it| it.0 == cell).map(|it| it.1 as usize)
        })
    }

    fn cell(&self, point: DVec3) -> I64Vec3 {
        (point * self.per_metre).floor().as_i64vec3()
    }

    fn bucket(&self, cell: I64Vec3) -> usize {
        let mixed = cell.x.wrapping_mul(73_856_093)
            ^ cell.y.wrapping_mul(19_349_663)
            ^ cell.z.wrapping_mul(83_492_791);
        ((mixed as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as usize
            & (self.starts.len() - 2)
    }
}
