//! A hashed grid that finds the points near a point in constant time.

use glam::{DVec3, I64Vec3};

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    per_metre: f64,
    /// Times the part of a point that is along it, this is taken from the point.
    squash: DVec3,
    /// Where each bucket's entries start. There are a power of two buckets.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    /// The same, in the order given.
    unsorted: Vec<Entry>,
}

/// How far apart two points may be, in metres: in all, and at right angles to `up`. Upright bodies are much nearer than
/// they are tall before they touch.
#[derive(Clone, Copy)]
pub(super) struct Range {
    pub whole: f64,
    pub level: f64,
    pub up: DVec3,
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    /// In cells.
    point: DVec3,
    /// The high half of its cell's hash.
    cell: u32,
    index: u32,
}

/// What a step along each axis adds to a cell's hash.
const STEPS: [u64; 3] = [0x9E37_79B9_7F4A_7C15, 0xC2B2_AE3D_27D4_EB4F, 0xD6E8_FEB8_6659_FD93];

/// Nearly each cell has a high half of its own.
#[inline(always)]
fn hash(cell: I64Vec3) -> u64 {
    let part = |axis: usize| (cell[axis] as u64).wrapping_mul(STEPS[axis]);
    part(0).wrapping_add(part(1)).wrapping_add(part(2))
}

/// Rounds down. `floor` is a call on the plainest x86-64.
#[inline(always)]
fn cell_of(point: DVec3) -> I64Vec3 {
    let cut = point.as_i64vec3();
    cut - I64Vec3::from(cut.as_dvec3().cmpgt(point))
}

impl Grid {
    /// Files the points so that any two that are within range of each other can be found.
    pub(crate) fn rebuild(&mut self, range: Range, points: impl ExactSizeIterator<Item = DVec3>) {
        /// The whole range along up is squashed to this share of the level one.
        const DEPTH: f64 = 0.5;
        let squashed = range.level * (1.0 + DEPTH * DEPTH).sqrt();
        (self.per_metre, self.squash) = match squashed < range.whole {
            true => (0.5 / squashed, range.up * (1.0 - DEPTH * range.level / range.whole).sqrt()),
            false => (0.5 / range.whole, DVec3::ZERO),
        };
        self.starts.clear();
        self.starts.resize((4 * points.len()).next_power_of_two().max(2) + 1, 0);
        self.unsorted.clear();
        for (point, index) in points.zip(0..) {
            let point = self.in_cells(point);
            let cell = (hash(cell_of(point)) >> 32) as u32;
            let bucket = self.bucket(cell);
            self.starts[bucket] += 1;
            self.unsorted.push(Entry { point, cell, index });
        }
        let mut sum = 0;
        for start in &mut self.starts {
            sum += *start;
            *start = sum;
        }
        self.entries.resize(self.unsorted.len(), Entry::default());
        for entry in &self.unsorted {
            let bucket = self.bucket(entry.cell);
            self.starts[bucket] -= 1;
            self.entries[self.starts[bucket] as usize] = *entry;
        }
    }

    /// Visits, once each, at least the points within the range of `point`, which is the one numbered `own`, until `visit`
    /// gives true. Those filed next to it come first, so that one of a heap finds the heap at once.
    #[inline(always)]
    pub(crate) fn any_near(
        &self,
        point: DVec3,
        own: usize,
        mut visit: impl FnMut(usize) -> bool,
    ) -> bool {
        /// The square of the range, in cells, and a little more for rounding.
        const RANGE: f64 = 0.2501;
        /// In a bucket of no more entries than this, the order does not matter.
        const FEW: usize = 32;
        let point = self.in_cells(point);
        let home = cell_of(point);
        let mut cells = [hash(home); 8];
        for axis in 0..3 {
            let step = if point[axis] - (home[axis] as f64) < 0.5 {
                STEPS[axis].wrapping_neg()
            } else {
                STEPS[axis]
            };
            (0..1 << axis).for_each(|at| cells[at + (1 << axis)] = cells[at].wrapping_add(step));
        }
        cells.into_iter().any(
            #[inline(always)]
            |cell| {
                let (cell, bucket) = ((cell >> 32) as u32, self.bucket((cell >> 32) as u32));
                let entries =
                    &self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize];
                let is_near =
                    |it: &&Entry| it.point.distance_squared(point) <= RANGE && it.cell == cell;
                match entries.len() {
                    0 => false,
                    1..=FEW => entries.iter().filter(is_near).any(
                        #[inline(always)]
                        |it| visit(it.index as usize),
                    ),
                    _ => {
                        let (head, tail) =
                            entries.split_at(entries.partition_point(|it| it.index as usize > own));
                        tail.iter().chain(head).filter(is_near).any(|it| visit(it.index as usize))
                    }
                }
            },
        )
    }

    /// Visits them all.
    #[inline(always)]
    pub(crate) fn each_near(&self, point: DVec3, own: usize, mut visit: impl FnMut(usize)) {
        self.any_near(point, own, |at| {
            visit(at);
            false
        });
    }

    #[inline(always)]
    fn in_cells(&self, point: DVec3) -> DVec3 {
        (point - self.squash * point.dot(self.squash)) * self.per_metre
    }

    #[inline(always)]
    fn bucket(&self, cell: u32) -> usize {
        ((u64::from(cell) * (self.starts.len() - 1) as u64) >> 32) as usize
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::math::flatten;

    #[test]
    fn every_point_in_range_is_visited_once() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        let mut vector = move || DVec3::from(random.random::<[f64; 3]>()) * 2.0 - 1.0;
        let (mut grid, mut pairs) = (Grid::default(), 0);
        for level in [0.4, 1.4, 2.5, f64::INFINITY] {
            let (range, origin) =
                (Range { whole: 2.7, level, up: vector().normalize() }, vector() * 1e4);
            let points = Vec::from_iter((0..400).map(|_| origin + vector() * 5.0));
            grid.rebuild(range, points.iter().copied());
            for (own, &point) in points.iter().enumerate() {
                let mut visits = vec![0; points.len()];
                grid.each_near(point, own, |at| visits[at] += 1);
                for (other, visits) in points.iter().zip(visits) {
                    let is_near = other.distance(point) <= range.whole
                        && flatten(other - point, range.up).length() <= level;
                    assert!(visits == 1 || visits == 0 && !is_near, "{visits} at {level}");
                    pairs += usize::from(is_near);
                }
            }
        }
        assert!(pairs > 10_000, "{pairs}");
    }
}
