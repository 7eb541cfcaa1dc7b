//! Measures what a vault or a mantle crosses, for a clip's contacts to land on it.

use traceur::Space;
use traceur::glam::DVec3;
use traceur::math::flatten;

use super::placement::Placement;
use super::posed::Pad;
use crate::clip::Clip;

/// How far under the lip the faces are looked for, in metres: under a chamfer, and within a thin rail.
const UNDER_LIP: f64 = 0.03;
/// How far from where a surface is expected its ray starts and ends, in metres.
const PROBE: f64 = 0.35;
/// An obstacle that is deeper than this, in metres, has no far side that a clip could use.
const DEEPEST: f64 = 2.0;
/// A contact that is further than this below a clip's edge, in metres, is on the face.
const ON_TOP: f64 = 0.1;
/// How far in from the edges a contact on top stays, in metres, so that it has something under it.
const INSET: f64 = 0.02;
/// The cosine of the widest angle between the way of travel and a face that is squared up to (75°).
const FACING: f64 = 0.26;

pub(super) struct Measured {
    /// At the lip, with +Y up and +Z square into the face.
    pub lip: Placement,
    height: f64,
    depth: f64,
}

impl Measured {
    /// `edge` is the move's own, with +Z the way of travel.
    pub(super) fn new(edge: Placement, height: f64, space: &mut Space<'_>) -> Self {
        let [_, up, way] = DVec3::AXES.map(|axis| edge.rotation * axis);
        let face = space.ray(edge.translation - up * UNDER_LIP - way * PROBE, way * (2.0 * PROBE));
        let face = face.map(|face| (face.point, -flatten(face.normal, up).normalize_or_zero()));
        let face = face.filter(|face| face.1.dot(way) > FACING);
        let lip = face.map_or(edge, |(point, inward)| {
            Placement::standing(point + up * UNDER_LIP, up, inward)
        });
        let (start, inward) =
            (lip.point(DVec3::new(0.0, -UNDER_LIP, 0.0)), lip.rotation * DVec3::Z);
        // The top is followed to its end first, since something else may stand beyond.
        let strides =
            (1..).map(|stride| f64::from(stride) * 0.5 * PROBE).take_while(|&it| it < DEEPEST);
        let mut beyond = strides.filter(|&ahead| {
            let top = space.ray(start + inward * ahead + up * PROBE, up * -PROBE);
            top.is_none()
        });
        let depth = beyond.next().and_then(|ahead| {
            let back = space.ray(start + inward * ahead, inward * -ahead)?;
            Some((back.point - start).dot(inward))
        });
        Self { lip, height, depth: depth.unwrap_or(DEEPEST) }
    }

    /// Where a contact lands, which in the clip is `offset` from its edge.
    pub(super) fn contact(&self, offset: DVec3, clip: &Clip, space: &mut Space<'_>) -> Option<Pad> {
        let [_, up, inward] = DVec3::AXES.map(|axis| self.lip.rotation * axis);
        // Near the obstacle's end, a contact comes in toward the middle.
        [1.0, 0.5, 0.0].into_iter().find_map(|share| {
            if offset.y < -ON_TOP {
                let below = offset.y * (self.height / clip.edge.y.max(ON_TOP)).min(1.0);
                let start = self.lip.point(DVec3::new(offset.x * share, below, -PROBE));
                let face = space.ray(start, inward * (2.0 * PROBE))?;
                return Some(Pad::new(face.point, face.normal, up));
            }
            let crosses = clip.depth > 0.0 && self.depth < DEEPEST;
            let ahead = if crosses { offset.z * self.depth / clip.depth } else { offset.z };
            let inset = INSET.min(0.5 * self.depth);
            let ahead = ahead.min(self.depth - inset).max(inset);
            let start = self.lip.point(DVec3::new(offset.x * share, PROBE, ahead));
            let top = space.ray(start, up * (-2.0 * PROBE))?;
            Some(Pad::new(top.point, top.normal, inward))
        })
    }
}
