//! The surfaces met during one slide, and the motion that they leave.

use glam::DVec3;

use crate::math::direction;

/// Two normals whose dot product is above this are one surface (about 0.1°).
const SAME_PLANE: f64 = 1.0 - 1e-6;

/// Motion that goes into a plane by less than this share of its length is rounding.
const NEGLIGIBLE: f64 = 1e-9;

const MOST: usize = 6;

#[derive(Default)]
pub(crate) struct Planes {
    normals: [DVec3; MOST],
    count: usize,
}

impl Planes {
    pub(crate) fn len(&self) -> usize {
        self.count
    }

    fn normals(&self) -> &[DVec3] {
        &self.normals[..self.count]
    }

    /// Adds a unit normal, in place of one that is nearly the same.
    pub(crate) fn add(&mut self, normal: DVec3) {
        let same = self.normals().iter().position(|known| known.dot(normal) > SAME_PLANE);
        let at = same.unwrap_or(self.count.min(MOST - 1));
        self.normals[at] = normal;
        self.count = self.count.max(at + 1);
    }

    /// The nearest motion to `wanted` that goes into no plane: along one, along a crease, or none.
    pub(crate) fn clip(&self, wanted: DVec3) -> DVec3 {
        let normals = self.normals();
        let tolerance = -NEGLIGIBLE * wanted.abs().element_sum();
        let allowed =
            |motion: &DVec3| normals.iter().all(|normal| normal.dot(*motion) >= tolerance);
        if allowed(&wanted) {
            return wanted;
        }
        let opposing = normals.iter().filter(|normal| normal.dot(wanted) < 0.0);
        if let Some(along) =
            opposing.map(|&normal| wanted - normal * normal.dot(wanted)).find(allowed)
        {
            let is_rounding = along.abs().element_sum() < -tolerance;
            return if is_rounding { DVec3::ZERO } else { along };
        }
        let pairs = normals
            .iter()
            .enumerate()
            .flat_map(|(at, &a)| normals[..at].iter().map(move |&b| a.cross(b)));
        let along_creases =
            pairs.filter_map(direction).map(|crease| crease * crease.dot(wanted)).filter(allowed);
        along_creases.fold(DVec3::ZERO, |best, along| {
            if along.length_squared() > best.length_squared() { along } else { best }
        })
    }
}
