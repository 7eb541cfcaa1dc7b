//! The search for the nearest place where the body fits.

use glam::DVec3;

use super::Motor;
use crate::sweep::SKIN;

/// The most shells of places that are tried. A wider search spaces them further apart.
const MAX_SHELLS: f64 = 24.0;

/// Halvings of the last shell's thickness: to under a millimetre.
const REFINEMENTS: usize = 12;

impl Motor<'_> {
    /// The nearest place, no further than `within`, where the body fits.
    pub fn free_place(&mut self, within: f64) -> Option<DVec3> {
        let near = self.state.position;
        let mut best = self.way_out(near, SKIN).filter(|way| way.length() <= within);
        let spacing = self.tuning.body.radius.max(within / MAX_SHELLS);
        let (up, ahead) = (self.state.up, self.state.heading);
        for shell in 1..=(within / spacing).ceil() as usize {
            let distance = (shell as f64 * spacing).min(within);
            if best.is_some_and(|way| way.length() <= distance - spacing) {
                break;
            }
            // Through the points of a cube's surface, which takes in up and the level directions exactly.
            let side = shell.min(4) as i32;
            let grid = (-side..=side).rev().flat_map(|y| {
                (-side..=side).flat_map(move |x| (-side..=side).map(move |z| [x, y, z]))
            });
            for [x, y, z] in grid.filter(|cell| cell.iter().any(|at| at.abs() == side)) {
                let way =
                    (ahead * f64::from(x) + up * f64::from(y) + ahead.cross(up) * f64::from(z))
                        .normalize();
                if self.overlap_at(near + way * distance, SKIN).is_none() {
                    let way = way
                        * self.least_distance(near, way, (distance - spacing).max(0.0), distance);
                    best = best.filter(|best| best.length() <= way.length()).or(Some(way));
                }
            }
        }
        best.map(|way| near + way)
    }

    fn least_distance(&mut self, near: DVec3, way: DVec3, mut blocked: f64, mut free: f64) -> f64 {
        for _ in 0..REFINEMENTS {
            let middle = 0.5 * (blocked + free);
            *(if self.overlap_at(near + way * middle, SKIN).is_none() {
                &mut free
            } else {
                &mut blocked
            }) = middle;
        }
        free
    }
}
