//! The one plane solver: the nearest motion to the one wanted that several surfaces allow. A slide's
//! surfaces only stop it; those of a push or an overlap also ask for some way along their normals.

use glam::DVec3;

use crate::math::{NO_LENGTH, direction, flatten};

/// Two normals whose dot product is above this are one surface (about 0.1°).
const SAME_PLANE: f64 = 1.0 - 1e-6;

/// Motion that goes into a plane by less than this share of its length is rounding.
const NEGLIGIBLE: f64 = 1e-9;

/// A surface that asks for less than this, in metres, is cleared.
pub(super) const CLEARED: f64 = 1e-6;

/// The most surfaces that a way out is planned round. A slide has room for half as many.
pub(super) const MAX_SURFACES: usize = 12;

pub(crate) struct Planes<const MOST: usize = { MAX_SURFACES / 2 }> {
    /// Each unit normal, and how far along it the motion must go.
    planes: [(DVec3, f64); MOST],
    count: usize,
    /// The unit normal of a plane that the motion lies in.
    within: Option<DVec3>,
    /// Whether a surface asks for what no motion in that plane gives.
    is_barred: bool,
}

impl<const MOST: usize> Planes<MOST> {
    #[inline]
    pub(crate) fn new() -> Self {
        Self::within(None)
    }

    #[inline]
    pub(crate) fn within(plane: Option<DVec3>) -> Self {
        Self { planes: [(DVec3::ZERO, 0.0); MOST], count: 0, within: plane, is_barred: false }
    }

    pub(crate) fn clear(&mut self) {
        *self = Self::within(self.within);
    }

    pub(crate) fn len(&self) -> usize {
        self.count
    }

    pub(crate) fn normals(&self) -> impl Iterator<Item = DVec3> {
        self.planes[..self.count].iter().map(|plane| plane.0)
    }

    /// Adds a surface, in place of one that is nearly the same, or of the last if there is no room.
    pub(crate) fn add(&mut self, mut normal: DVec3, mut needed: f64) {
        if let Some(cut) = self.within.map(|plane| flatten(normal, plane)) {
            let length = cut.length();
            if length <= NO_LENGTH {
                return self.is_barred |= needed > CLEARED;
            }
            (normal, needed) = (cut / length, needed / length);
        }
        let is_same = |known: &(DVec3, f64)| known.0.dot(normal) > SAME_PLANE && known.1 == needed;
        let same = self.planes[..self.count].iter().position(is_same);
        let at = same.unwrap_or(self.count.min(MOST - 1));
        self.planes[at] = (normal, needed);
        self.count = self.count.max(at + 1);
    }

    /// What is left of a motion that goes into no surface.
    pub(crate) fn clip(&self, wanted: DVec3) -> DVec3 {
        // Most slides have one surface, for which the solver is unrolled.
        let nearest = match self.count {
            1 => self.nearest_of(&self.planes[..1], wanted),
            _ => self.nearest(wanted),
        };
        nearest.unwrap_or(DVec3::ZERO)
    }

    /// The nearest motion that gives each surface what it asks, unless they leave no room. It lies on
    /// one of them, on the crease of two or in the corner of three.
    #[inline(never)]
    pub(crate) fn nearest(&self, wanted: DVec3) -> Option<DVec3> {
        self.nearest_of(&self.planes[..self.count], wanted)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn nearest_of(&self, planes: &[(DVec3, f64)], wanted: DVec3) -> Option<DVec3> {
        if self.is_barred {
            return None;
        }
        let wanted = self.within.map_or(wanted, |plane| flatten(wanted, plane));
        let asks = planes.iter().any(|plane| plane.1 != 0.0);
        let slack =
            NEGLIGIBLE * wanted.abs().element_sum() + if asks { 0.5 * CLEARED } else { 0.0 };
        let allowed = |motion: &DVec3| planes.iter().all(|it| it.0.dot(*motion) - it.1 >= -slack);
        if allowed(&wanted) {
            return Some(wanted);
        }
        let opposing = planes.iter().filter(|(normal, needed)| normal.dot(wanted) < *needed);
        let mut onto =
            opposing.map(|&(normal, needed)| wanted - normal * (normal.dot(wanted) - needed));
        if let Some(along) = onto.find(allowed) {
            return Some(if along.abs().element_sum() < slack { DVec3::ZERO } else { along });
        }
        // Each is ranked by its squared distance from what is wanted, less the part that all share.
        let mut best = allowed(&DVec3::ZERO).then_some((0.0, DVec3::ZERO));
        let mut offer = |rank: f64, motion: DVec3| {
            if best.is_none_or(|best| rank < best.0) && allowed(&motion) {
                best = Some((rank, motion));
            }
        };
        let rank = |point: DVec3| point.dot(point - 2.0 * wanted);
        for (at, &(a, along_a)) in planes.iter().enumerate() {
            for (before, &(b, along_b)) in planes[..at].iter().enumerate() {
                let across = a.cross(b);
                let Some(crease) = direction(across) else { continue };
                let along = crease * crease.dot(wanted);
                if !asks {
                    offer(-along.length_squared(), along);
                    continue;
                }
                let on = (b * along_a - a * along_b).cross(across) / across.length_squared();
                offer(rank(on + along), on + along);
                for &(c, along_c) in planes[..before].iter().filter(|c| c.0.dot(crease) != 0.0) {
                    let corner = on + crease * ((along_c - c.dot(on)) / c.dot(crease));
                    offer(rank(corner), corner);
                }
            }
        }
        best.map(|best| best.1)
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    /// No other point that the planes allow, of many near the answer and far from it, is nearer.
    #[test]
    fn the_answer_is_allowed_and_the_nearest() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        let mut vector = move || DVec3::from(random.random::<[f64; 3]>()) * 2.0 - 1.0;
        let mut solved = 0;
        for case in 0..2000 {
            let (mut planes, wanted) = (Planes::<MAX_SURFACES>::new(), vector());
            for _ in 0..=case % 7 {
                planes
                    .add(vector().normalize(), if case % 3 == 0 { 0.0 } else { vector().x * 0.5 });
            }
            let depth =
                |at: DVec3| planes.planes.iter().map(|it| it.1 - it.0.dot(at)).fold(0.0, f64::max);
            let answer = planes.nearest(wanted);
            solved += usize::from(answer.is_some());
            assert!(answer.is_none_or(|at| depth(at) <= CLEARED), "case {case}");
            for scale in [0.01, 0.3, 3.0].repeat(100) {
                let other = answer.unwrap_or_default() + vector() * scale;
                let is_nearer = |at: DVec3| other.distance(wanted) < at.distance(wanted) - CLEARED;
                assert!(depth(other) > 0.0 || !answer.is_none_or(is_nearer), "case {case}");
            }
        }
        assert!((1500..2000).contains(&solved), "{solved}");
    }
}
