//! The parts of a box, a cylinder or a long body that lie outside the capsule in it.

use traceur::glam::DVec3;
use traceur::tuning::{BodyShape, BodyTuning};
use traceur::{BodyId, Effect, State};

use super::Fault;
use super::solids::{Motion, OVERLAP_LIMIT};
use crate::geometry::{Geometry, Segment, around};

/// The radius of the rods that line a sharp edge from inside, in metres.
const ROD: f64 = 0.01;

/// A body may not come to overlap a solid that stays still, unless something else has moved it or it is in one already.
#[derive(Clone, Debug, Default)]
pub(crate) struct CornerWatch {
    was_clear: bool,
}

impl CornerWatch {
    pub(crate) fn check(
        &mut self,
        geometry: &Geometry,
        state: &State,
        motion: &Motion<'_>,
    ) -> Result<(), Fault> {
        let (rods, radius) = rods(state, &motion.body);
        let overlaps = rods.iter().flat_map(|&rod| {
            let solids = geometry.near(around(rod, radius)).filter(|piece| {
                piece.is_solid_to(motion.body.collides_with)
                    && !piece.body.surface.one_way
                    && !motion.effects.contains(&Effect::Ignore(piece.id))
            });
            solids.map(move |piece| (piece.id, radius - piece.distance(rod, radius)))
        });
        let overlaps: Vec<(BodyId, f64)> =
            overlaps.filter(|&(_, depth)| depth > OVERLAP_LIMIT).collect();
        let was_clear = std::mem::replace(&mut self.was_clear, overlaps.is_empty());
        let is_still = |id| geometry.piece(id).is_some_and(|piece| !piece.has_moved);
        match overlaps.iter().find(|(id, _)| is_still(*id)) {
            Some(&(body, depth)) if was_clear && motion.crushers.is_empty() => {
                Err(Fault::Overlap { body, depth })
            }
            _ => Ok(()),
        }
    }
}

/// Rods that touch the body's edges from inside, and their radius.
fn rods(state: &State, body: &BodyTuning) -> (Vec<Segment>, f64) {
    let radius = if body.shape == BodyShape::Capsule { body.radius } else { ROD };
    let (width, slant) = (body.radius - radius, 0.5_f64.sqrt());
    let half: &[[f64; 2]] = match body.shape {
        BodyShape::Capsule if body.stretch() == 0.0 => &[],
        BodyShape::Capsule => &[[0.0, 0.0]],
        BodyShape::Box => &[[1.0, 1.0], [-1.0, 1.0]],
        _ => &[[1.0, 0.0], [slant, slant], [0.0, 1.0], [-slant, slant], [-1.0, 0.0]],
    };
    let (up, front) = (state.up(), state.front());
    let nose = half
        .iter()
        .map(|[x, z]| up.cross(front) * (x * width) + front * (z * width + body.stretch()));
    let ring: Vec<DVec3> =
        nose.clone().chain(nose.map(|it| -it)).map(|it| state.position() + it).collect();
    let [bottom, top] = [radius, state.height() - radius].map(|rise| up * rise);
    let sides = ring.iter().zip(ring.iter().cycle().skip(1));
    (
        sides
            .flat_map(|(&a, &b)| {
                [[a + bottom, a + top], [a + bottom, b + bottom], [a + top, b + top]]
            })
            .collect(),
        radius,
    )
}
