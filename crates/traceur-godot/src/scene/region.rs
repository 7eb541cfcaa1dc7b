//! A part of the world that must be up to date.

use traceur::Aabb;
use traceur::glam::DVec3;
use traceur::math::pieces;

/// A region is covered by boxes about this long, in metres, and by no more than so many.
const PIECE: f64 = 4.0;
const MOST_PIECES: u32 = 128;

/// All that is within `radius` of a line.
#[derive(Clone, Copy)]
pub struct Region {
    pub from: DVec3,
    pub to: DVec3,
    pub radius: f64,
}

impl Region {
    pub fn boxes(self) -> impl Iterator<Item = Aabb> {
        let count = pieces(self.from.distance(self.to), PIECE, MOST_PIECES).max(1);
        let at = move |piece: u32| self.from.lerp(self.to, f64::from(piece) / f64::from(count));
        (0..count).map(move |piece| Aabb::around([at(piece), at(piece + 1)]).grown(self.radius))
    }
}
