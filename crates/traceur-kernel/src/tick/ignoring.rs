//! The world as one character meets it.

use std::fmt;

use glam::DVec3;
use tinyvec::ArrayVec;
use traceur_names::BodyId;

use crate::effects::Effect;
use crate::state::{MOST_MODIFIERS, State};
use crate::world::{Aabb, Body, Gather, World, scrambled};

/// A world without the shapes of the bodies that a character [ignores](crate::Modifier::ignore), for
/// rays and sweeps on its behalf, such as its camera's.
pub struct Ignoring<'a> {
    world: &'a dyn World,
    bodies: ArrayVec<[BodyId; MOST_MODIFIERS]>,
}

impl<'a> Ignoring<'a> {
    /// The world as a character in this state meets it.
    pub fn new(world: &'a dyn World, state: &State) -> Self {
        let bodies = state.effects().filter_map(|effect| match effect {
            Effect::Ignore(body) => Some(body),
            _ => None,
        });
        Self { world, bodies: bodies.collect() }
    }
}

impl World for Ignoring<'_> {
    fn gather(&self, near: &mut Gather<'_>) {
        let ignored = if self.bodies.is_empty() { near.ignored } else { &self.bodies };
        let Gather { bounds, layers, cover, .. } = *near;
        self.world.gather(&mut Gather { bounds, layers, ignored, cover, found: near.found });
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        self.world.body(id)
    }

    fn revision(&self, bounds: &Aabb) -> Option<u64> {
        let mix = |revision: u64, body: &BodyId| scrambled(scrambled(revision) ^ !body.0);
        Some(self.bodies.iter().fold(self.world.revision(bounds)?, mix))
    }

    fn gravity(&self, at: DVec3) -> DVec3 {
        self.world.gravity(at)
    }

    fn is_loaded(&self, bounds: &Aabb) -> bool {
        self.world.is_loaded(bounds)
    }

    fn moves_things(&self) -> bool {
        self.world.moves_things()
    }

    fn has_hinged_doors(&self) -> bool {
        self.world.has_hinged_doors()
    }
}

impl fmt::Debug for Ignoring<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Ignoring").field(&self.bodies).finish()
    }
}
