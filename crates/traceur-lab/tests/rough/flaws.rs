//! The flaws that a seed picks. Each comes in about a third of the cases, so most have several.

use std::fmt;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur::glam::DVec3;

use crate::stories::Story;

pub(crate) const RATES: [u32; 6] = [30, 50, 60, 120, 144, 240];

/// A top slopes for this far behind its edge, in metres.
pub(crate) const SLOPED: f64 = 1.2;

/// Lengths are in metres and angles in degrees.
#[derive(Clone, Copy, Default)]
pub(crate) struct Flaws {
    pub seed: u64,
    pub rate: u32,
    /// How much is taken off each edge, and whether that is rounded or chamfered.
    pub edge: f64,
    pub rounded: bool,
    /// About how long the pieces are that each block is cut into; 0 leaves it whole.
    pub pieces: f64,
    /// The widest gap or overlap between pieces, and the most that one is set back or down.
    pub seam: f64,
    pub offset: f64,
    /// How far faces lean back, or overhang if negative.
    pub lean: f64,
    /// How steeply tops rise from their edge, or fall if negative.
    pub slope: f64,
    /// How far the corners of a tessellated face stray, and how far apart they are.
    pub noise: f64,
    pub cell: f64,
    pub clutter: f64,
    /// Whether the story's lowest ceiling is there.
    pub low: bool,
    pub mesh: bool,
    /// The level's turn about Y, its velocity, and how far it rolls either way about a level axis.
    pub yaw: f64,
    pub drift: DVec3,
    pub roll: DVec3,
}

impl Flaws {
    pub(crate) fn none(rate: u32) -> Self {
        Self { rate, ..Self::default() }
    }

    pub(crate) fn of(story: &Story, seed: u64) -> Self {
        let salt =
            story.name.bytes().fold(0u64, |sum, byte| sum.wrapping_mul(31) ^ u64::from(byte));
        let mut random = Pcg64::seed_from_u64(seed ^ salt << 24);
        let (seed, rate) = (random.random(), RATES[random.random_range(0..RATES.len())]);
        let [rounded, mesh, cut, moves, low] =
            [0.5, 0.4, 0.45, 0.3, 0.3].map(|p| random.random_bool(p));
        let (pieces, cell) = (random.random_range(0.7..2.5), random.random_range(0.2..0.6));
        let (yaw, heading) = (random.random_range(0.0..360.0), random.random_range(0.0..7.0));
        let drift = (DVec3::from(random.random::<[f64; 3]>()) - 0.5) * DVec3::new(4.0, 0.6, 4.0);
        let roll =
            DVec3::new(libm::cos(heading), 0.0, libm::sin(heading)) * random.random_range(0.0..4.0);
        // One in five is at its limit.
        let mut flaw = |chance: f64, most: f64, signed: bool| {
            let size = (random.random_range(0.0..1.25_f64)).min(1.0) * most;
            let sign = if signed && random.random() { -1.0 } else { 1.0 };
            if random.random_bool(chance) { size * sign } else { 0.0 }
        };
        let mut flaws = Self {
            seed,
            rate,
            edge: flaw(0.45, 0.15, false),
            rounded,
            pieces: if cut { pieces } else { 0.0 },
            seam: flaw(if cut { 0.6 } else { 0.0 }, 0.05, false),
            offset: flaw(if cut { 0.6 } else { 0.0 }, 0.05, false),
            lean: flaw(0.35, 10.0, true),
            slope: flaw(0.35, 1.0, true),
            noise: flaw(0.3, 0.02, false),
            cell,
            clutter: flaw(0.3, 0.05, false),
            low,
            mesh,
            yaw,
            drift: if moves { drift } else { DVec3::ZERO },
            roll: if moves { roll } else { DVec3::ZERO },
        };
        // Noise, a roll and a lean all add to a slope, and the sum must be within the limit.
        let tilt = libm::atan(2.0 * flaws.noise / cell).to_degrees() + flaws.roll.length();
        flaws.slope *= (story.steepest - tilt - 0.6 * flaws.lean.abs()).max(0.0);
        flaws
    }

    /// How much a top that slopes from `edge` has risen at `x`.
    pub(crate) fn rise(&self, edge: f64, x: f64) -> f64 {
        libm::tan(self.slope.to_radians()) * (x - edge).clamp(0.0, SLOPED)
    }

    /// A point of the clean level, as the lean carries it.
    pub(crate) fn leaned(&self, story: &Story, point: DVec3) -> DVec3 {
        point + DVec3::X * libm::tan(self.lean.to_radians()) * (point.y - story.pivot)
    }

    /// Where a clean run's end is, once the lean and the slope have moved what it stands on or holds.
    pub(crate) fn expected(&self, story: &Story, end: DVec3) -> DVec3 {
        let mut sloping = story.blocks.iter().filter(|block| block.slopes);
        let under = sloping.find(|block| (end.y - block.max.y).abs() < 0.1 && end.x >= block.min.x);
        let end = end + DVec3::Y * under.map_or(0.0, |block| self.rise(block.min.x, end.x));
        if story.ends_free { end } else { self.leaned(story, end) }
    }
}

impl fmt::Display for Flaws {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} Hz", self.rate)?;
        let sizes = [
            (if self.rounded { "round" } else { "chamfer" }, self.edge),
            ("pieces", self.pieces),
            ("seam", self.seam),
            ("offset", self.offset),
            ("lean", self.lean),
            ("slope", self.slope),
            ("noise", self.noise),
            ("clutter", self.clutter),
            ("roll", self.roll.length()),
        ];
        for (name, size) in sizes.into_iter().filter(|(_, size)| *size != 0.0) {
            write!(f, " {name} {size:.3}")?;
        }
        write!(f, "{}{}", if self.low { " low" } else { "" }, if self.mesh { " mesh" } else { "" })
    }
}
