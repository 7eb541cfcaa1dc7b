//! Finding out whether a character stands on or holds a body that is not in the world.

use std::cell::Cell;

use crate::character::Character;
use crate::tick::Cache;
use crate::world::{Body, BodyId, Gather, World};

/// Notes a body that is asked for in vain.
struct Watched<'a> {
    world: &'a dyn World,
    missing: Cell<Option<BodyId>>,
}

impl World for Watched<'_> {
    fn gather(&self, _near: &mut Gather<'_>) {}

    fn body(&self, id: BodyId) -> Option<Body> {
        let body = self.world.body(id);
        self.missing.set(self.missing.get().or(body.is_none().then_some(id)));
        body
    }
}

pub(super) fn missing_hold(character: &Character, world: &dyn World) -> Option<BodyId> {
    let (state, watched) = (&character.state, Watched { world, missing: Cell::new(None) });
    match state.rope().or(state.base()) {
        Some(hold) => _ = watched.body(hold),
        // A move such as the grapple names its body only in its memory, and looks it up to be drawn.
        None if state.active_move().is_some() => {
            _ = character.controller.activity(state, &watched, &mut Cache::new());
        }
        None => {}
    }
    watched.missing.get()
}
