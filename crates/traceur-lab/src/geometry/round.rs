//! Spheres, capsules and cylinders, in closed form.

use parry3d_f64::shape::{Capsule, Cylinder};
use traceur::glam::{DVec3, dvec3};

use super::distance::Segment;
use super::form::Span;

/// Rounds of ternary search along a segment; they narrow 2 m to under a micrometre.
const SEARCH_ROUNDS: usize = 40;
/// Facets round the rough surface that places are drawn from.
const SIDES: u32 = 24;

/// A solid about the Y axis. A sphere is a capsule with no length.
#[derive(Clone, Copy)]
pub(crate) struct Round {
    pub radius: f64,
    /// Half the length of the straight part.
    pub half_length: f64,
    pub has_flat_ends: bool,
}

impl Round {
    pub(crate) fn half_extents(&self) -> DVec3 {
        let cap = if self.has_flat_ends { 0.0 } else { self.radius };
        dvec3(self.radius, self.half_length + cap, self.radius)
    }

    fn distance_from(&self, point: DVec3) -> f64 {
        let (aside, beyond) =
            (point.with_y(0.0).length(), (point.y.abs() - self.half_length).max(0.0));
        let (aside, rounding) = match self.has_flat_ends {
            true => ((aside - self.radius).max(0.0), 0.0),
            false => (aside, self.radius),
        };
        ((aside * aside + beyond * beyond).sqrt() - rounding).max(0.0)
    }

    /// The distance from a segment; 0 inside.
    pub(crate) fn distance(&self, [from, to]: Segment) -> f64 {
        // The distance to a convex solid has one minimum along a line.
        let at = |share| self.distance_from(from + (to - from) * share);
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..if from == to { 0 } else { SEARCH_ROUNDS } {
            let third = (high - low) / 3.0;
            if at(low + third) <= at(high - third) { high -= third } else { low += third }
        }
        at(low)
    }

    /// Where a line goes through the solid.
    pub(crate) fn span(&self, [from, to]: Segment) -> Option<Span> {
        let along = to - from;
        let side = within(self.radius, from.with_y(0.0), along.with_y(0.0));
        let ends = within(self.half_length, DVec3::Y * from.y, DVec3::Y * along.y);
        let barrel = side.zip(ends).map(|(side, ends)| Span {
            leave: side.leave.min(ends.leave),
            ..if side.enter > ends.enter { side } else { ends }
        });
        let caps = [self.half_length, -self.half_length].map(|y| {
            within(self.radius, from - DVec3::Y * y, along).filter(|_| !self.has_flat_ends)
        });
        let barrel = barrel.filter(|span| span.enter < span.leave);
        caps.into_iter().chain([barrel]).flatten().reduce(Span::union)
    }

    pub(crate) fn rough_surface(&self) -> (Vec<DVec3>, Vec<[u32; 3]>) {
        match self.has_flat_ends {
            true => Cylinder::new(self.half_length, self.radius).to_trimesh(SIDES),
            false => Capsule::new_y(self.half_length, self.radius).to_trimesh(SIDES, SIDES),
        }
    }
}

/// The stretch of a line that is within `radius` of the origin.
fn within(radius: f64, from: DVec3, along: DVec3) -> Option<Span> {
    let speed = along.length_squared();
    if speed == 0.0 {
        let endless = Span { enter: f64::MIN, leave: f64::MAX, normal: DVec3::ZERO };
        return (from.length() <= radius).then_some(endless);
    }
    let middle = -from.dot(along) / speed;
    let half = ((radius * radius - (from + along * middle).length_squared()) / speed).sqrt();
    let (enter, leave) = (middle - half, middle + half);
    (half >= 0.0).then(|| Span { enter, leave, normal: (from + along * enter).normalize_or_zero() })
}

#[cfg(test)]
mod tests {
    use parry3d_f64::query::PointQuery;
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn distances_and_spans_agree_with_parry() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(2);
        let mut hits = 0;
        for case in 0..2000 {
            let round = Round { radius: 0.7, half_length: 0.5, has_flat_ends: case % 2 == 0 };
            let oracle = |point| match round.has_flat_ends {
                true => Cylinder::new(0.5, 0.7).distance_to_local_point(point, true),
                false => Capsule::new_y(0.5, 0.7).distance_to_local_point(point, true),
            };
            let mut point = || DVec3::from_array([(); 3].map(|()| random.random_range(-1.5..1.5)));
            let (through, heading) = (point(), point());
            assert!((round.distance([through; 2]) - oracle(through)).abs() < 1e-9);
            let heading = [heading.normalize(), DVec3::Y, DVec3::X][case % 3];
            let line = [through - heading * 9.0, through + heading * 9.0];
            let Some(span) = round.span(line) else {
                assert!(round.distance(line) > 0.0);
                continue;
            };
            hits += 1;
            let [enter, leave] = [span.enter, span.leave].map(|share| line[0].lerp(line[1], share));
            assert!(
                oracle(enter) < 1e-9
                    && oracle(leave) < 1e-9
                    && oracle(leave + heading * 1e-4) > 0.0
            );
            assert!((oracle(enter + span.normal) - 1.0).abs() < 1e-6);
        }
        assert!(hits > 300);
    }
}
