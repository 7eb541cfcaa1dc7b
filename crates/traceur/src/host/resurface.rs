//! Keeping characters on ground that is raised under them at once, as terrain is when it is edited.
//!
//! A mesh or a heightfield has no inside to be pushed out of, so they would fall through it.

use traceur_kernel::{BodyId, Cache, Filter, SKIN, Shape, ShapeKind, ball};

use super::{Host, SimpleWorld};
use crate::character::Character;

/// How far a ray looks for the ground's old place or its new one, in metres.
const FURTHEST: f64 = 1e3;

impl Host {
    /// Whether a body has changed its shape, or jumped, since the last [`Self::resurface`].
    pub fn needs_resurfacing(&self) -> bool {
        !self.world.reshaped.is_empty()
    }

    /// Puts whoever stood on a mesh or a heightfield that has been raised at once back on top of it. [`Self::move_things`] does this.
    pub fn resurface(&mut self) {
        if !self.needs_resurfacing() {
            return;
        }
        let (reshaped, mut cache) = (std::mem::take(&mut self.world.reshaped), Cache::new());
        for (character, floor) in self.characters.with_floors() {
            if let Some(floor) = floor.filter(|floor| reshaped.contains(floor))
                && let Some(depth) = depth_under(character, floor, &self.world, &mut cache)
            {
                let state = &mut character.state;
                // A place that is out of range is reported by the tick.
                state.nudge_to(state.position() + state.up() * (depth + SKIN)).ok();
            }
        }
    }
}

/// How far a character is under the body that it last stood on, if that is no longer under it.
fn depth_under(
    character: &Character,
    floor: BodyId,
    world: &SimpleWorld,
    cache: &mut Cache,
) -> Option<f64> {
    let parts = world.compound(floor).into_iter().flat_map(|it| it.parts()).map(|part| &part.shape);
    let shapes: Vec<&Shape> = world.shape(floor).into_iter().chain(parts).collect();
    let (state, tuning) = (&character.state, character.controller.tuning());
    // What lies above a mesh's character may be a ceiling, unless it cuts through the body.
    let reach = if shapes.iter().all(|it| matches!(it.kind(), ShapeKind::Heightfield { .. })) {
        FURTHEST
    } else if shapes
        .iter()
        .any(|it| matches!(it.kind(), ShapeKind::Mesh { .. } | ShapeKind::Heightfield { .. }))
    {
        state.height()
    } else {
        return None;
    };
    let is_held = state.active_move().is_some() && !state.is_grounded();
    let below =
        if state.is_grounded() { tuning.step.max_height + tuning.body.radius } else { FURTHEST };
    let mut space = cache.space(world, tuning.body.collides_with);
    let mut ray = |length: f64| {
        space.sweep_only(Filter::Only(floor), ball(state.position(), 0.0), state.up() * length)
    };
    if is_held || ray(-below).is_some() {
        return None;
    }
    ray(reach).map(|hit| hit.fraction * reach)
}
