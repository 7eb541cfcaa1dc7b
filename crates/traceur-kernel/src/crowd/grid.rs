//! A hashed grid that finds the points near a point in constant time. The cells of a row follow each other in memory.

use glam::{DVec3, I64Vec3, Vec3, Vec4};

use crate::world::cluster::set_lanes;

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    /// The length of a cell along its last axis. Along the others it is 1, and the range is a half.
    depth: f32,
    /// Where each bucket's entries start. There are a power of two buckets.
    starts: Vec<u32>,
    /// By bucket: each entry's place, axis by axis with a few to spare at the end, and its name.
    places: [Vec<f32>; 3],
    names: Vec<Name>,
    /// In the order given.
    points: Vec<Point>,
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
struct Name {
    /// The high half of its row's hash.
    row: u32,
    index: u32,
}

#[derive(Clone, Copy, Debug)]
struct Point {
    /// The hash of its row, and its cell in that.
    row: u64,
    cell: usize,
    /// From the corner of its cell; along the row, from that of the last even one.
    place: Vec3,
    /// Its place among the entries.
    filed: u32,
}

/// So many entries are tested at once.
const FOUR: usize = 4;

/// The range, and a little more for rounding.
const RANGE: f32 = 0.5001;

/// What a step to the next row along each of the other axes adds to its hash.
const STEPS: [u64; 2] = [0x9E37_79B9_7F4A_7C15, 0xC2B2_AE3D_27D4_EB4F];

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
        const SQUASHED: f64 = 0.5;
        /// Cells are then this long that way, so that few points need look above or below their own.
        const DEEP: f64 = 4.0;
        let squashed = range.level * (1.0 + SQUASHED * SQUASHED).sqrt();
        let (per_metre, squash, depth) = match squashed < range.whole {
            true => (
                0.5 / squashed,
                range.up * (1.0 - SQUASHED * range.level / range.whole).sqrt(),
                DEEP,
            ),
            false => (0.5 / range.whole, DVec3::ZERO, 1.0),
        };
        let last = range.up.abs().max_position();
        let (axes, size) = ([(last + 1) % 3, (last + 2) % 3, last], DVec3::new(1.0, 1.0, depth));
        self.depth = depth as f32;
        self.starts.clear();
        self.starts.resize((2 * points.len()).next_power_of_two().max(4) + 1, 0);
        self.points.clear();
        for point in points {
            let point = ((point - squash * point.dot(squash)) * per_metre).to_array();
            // Most ground is near a height of zero, which is put in the middle of a cell.
            let point =
                DVec3::new(point[axes[0]], point[axes[1]], point[axes[2]] * size.z.recip() + 0.5);
            let cell = cell_of(point);
            let row = (cell.y as u64)
                .wrapping_mul(STEPS[0])
                .wrapping_add((cell.z as u64).wrapping_mul(STEPS[1]));
            let place = ((point - cell.with_x(cell.x & !1).as_dvec3()) * size).as_vec3();
            let bucket = self.bucket(row, cell.x as usize);
            self.starts[bucket] += 1;
            self.points.push(Point { row, cell: cell.x as usize, place, filed: bucket as u32 });
        }
        let mut sum = 0;
        for start in &mut self.starts {
            sum += *start;
            *start = sum;
        }
        self.names.resize(self.points.len(), Name::default());
        self.places.iter_mut().for_each(|axis| axis.resize(self.points.len() + FOUR, 0.0));
        let [x, y, z] = &mut self.places;
        for (Point { row, place, filed, .. }, index) in self.points.iter_mut().zip(0..) {
            let start = &mut self.starts[*filed as usize];
            *start -= 1;
            let at = *start as usize;
            (x[at], y[at], z[at], *filed) = (place.x, place.y, place.z, *start);
            self.names[at] = Name { row: (*row >> 32) as u32, index };
        }
    }

    /// Visits, once each, at least the points within the range of the one numbered `own`, until `visit` gives true. Those filed
    /// next to it come first, so that one of a heap finds the heap at once.
    #[inline(always)]
    pub(crate) fn any_near(&self, own: usize, mut visit: impl FnMut(usize) -> bool) -> bool {
        let mut runs = [Run::default(); MOST_RUNS];
        let count = self.list_runs(own, &mut runs);
        for &Run { mut first, end, row, from } in &runs[..count] {
            while first < end {
                for lane in
                    set_lanes(self.within_range(first, from) & ((1 << FOUR.min(end - first)) - 1))
                {
                    let name = self.names[first + lane];
                    if name.row == row && visit(name.index as usize) {
                        return true;
                    }
                }
                first += FOUR;
            }
        }
        false
    }

    /// Visits them all.
    pub(crate) fn each_near(&self, own: usize, visit: &mut dyn FnMut(usize)) {
        self.any_near(own, |at| {
            visit(at);
            false
        });
    }

    /// Lists the runs of entries that those are in, and gives how many there are.
    #[inline(never)]
    fn list_runs(&self, own: usize, runs: &mut [Run; MOST_RUNS]) -> usize {
        /// Among no more entries than this, the order does not matter.
        const FEW: usize = 32;
        let Point { row, cell, place, filed } = self.points[own];
        let cell = cell.wrapping_sub(usize::from(place.x - ((cell & 1) as f32) < 0.5));
        let (mut count, buckets) = (0, self.starts.len() - 1);
        let mut add = |row: u64, from: Vec3, filed: usize| {
            let bucket = self.bucket(row, cell);
            let mut run = |first: u32, end: u32| {
                runs[count] =
                    Run { first: first as usize, end: end as usize, row: (row >> 32) as u32, from };
                count += usize::from(first < end);
            };
            let (first, end) = (self.starts[bucket], self.starts[buckets.min(bucket + 2)]);
            if (end - first) as usize > FEW && (first..end).contains(&(filed as u32)) {
                run(filed as u32, end);
                run(first, filed as u32);
            } else {
                run(first, end);
            }
            if bucket + 1 == buckets {
                run(0, self.starts[1]);
            }
        };
        let beside = |is_low: bool, step: u64, size: f32| {
            if is_low { (step.wrapping_neg(), size) } else { (step, -size) }
        };
        let (step, aside) = beside(place.y < 0.5, STEPS[0], 1.0);
        add(row, place, filed as usize);
        add(row.wrapping_add(step), place + Vec3::Y * aside, usize::MAX);
        if place.z.min(self.depth - place.z) <= RANGE {
            let (rise, above) = beside(place.z < 0.5 * self.depth, STEPS[1], self.depth);
            let (row, place) = (row.wrapping_add(rise), place + Vec3::Z * above);
            add(row, place, usize::MAX);
            add(row.wrapping_add(step), place + Vec3::Y * aside, usize::MAX);
        }
        count
    }

    /// A bit for each of the four entries from `at` on that is within range of a place.
    #[inline(always)]
    fn within_range(&self, at: usize, from: Vec3) -> u64 {
        let apart = |axis: usize| Vec4::from_slice(&self.places[axis][at..at + FOUR]) - from[axis];
        let (x, y, z) = (apart(0).abs(), apart(1), apart(2));
        // Places along a row come round every two cells.
        let x = x.min(2.0 - x);
        (x * x + y * y + z * z).cmple(Vec4::splat(RANGE * RANGE)).bitmask().into()
    }

    #[inline(always)]
    fn bucket(&self, row: u64, cell: usize) -> usize {
        let buckets = self.starts.len() - 1;
        ((((row >> 32) * buckets as u64) >> 32) as usize).wrapping_add(cell) & (buckets - 1)
    }
}

/// Entries that follow each other, of which those of one row may be near a place.
#[derive(Clone, Copy, Default)]
struct Run {
    first: usize,
    end: usize,
    row: u32,
    from: Vec3,
}

/// Each of four rows may come round the end of the buckets, and one is cut in two.
const MOST_RUNS: usize = 9;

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
        for level in [0.1, 0.4, 1.4, 2.5, f64::INFINITY] {
            let (range, origin) =
                (Range { whole: 2.7, level, up: vector().normalize() }, vector() * 1e4);
            let points = Vec::from_iter((0..400).map(|_| origin + vector() * 5.0));
            grid.rebuild(range, points.iter().copied());
            for (own, &point) in points.iter().enumerate() {
                let mut visits = vec![0; points.len()];
                grid.each_near(own, &mut |at| visits[at] += 1);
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
