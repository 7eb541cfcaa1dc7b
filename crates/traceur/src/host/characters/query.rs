//! Rays and sweeps that can hit characters.

use glam::DVec3;
use traceur_kernel::{Aabb, BodyId, Capsule, Hit, SKIN, Volume, World};

use super::{Characters, Seat};
use crate::character::Character;

/// What a ray or sweep may hit. The default is everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct QueryFilter {
    /// The solids on any of these layers.
    pub bodies: u32,
    /// The characters whose `crowd.layers` dial has any of these.
    pub characters: u32,
    /// A character to pass through, such as the one who shoots.
    pub except: Option<BodyId>,
}

impl QueryFilter {
    /// Every solid and every character.
    pub const ALL: Self = Self::layers(u32::MAX, u32::MAX);

    /// The solids and the characters on these layers.
    pub const fn layers(bodies: u32, characters: u32) -> Self {
        Self { bodies, characters, except: None }
    }

    /// This filter, less one character.
    #[must_use]
    pub const fn except(self, character: BodyId) -> Self {
        Self { except: Some(character), ..self }
    }
}

impl Default for QueryFilter {
    fn default() -> Self {
        Self::ALL
    }
}

impl Characters {
    /// The bodies of those whom a filter lets through, for [`Space::among`](crate::Space::among).
    pub fn volumes(&self, filter: QueryFilter) -> impl Iterator<Item = (BodyId, Volume)> {
        volumes(&self.all, &self.seats, filter)
    }

    /// The first solid of a world, or character, that a capsule meets as it travels by `motion`.
    pub fn sweep(
        &mut self,
        world: &dyn World,
        capsule: Capsule,
        motion: impl Into<DVec3>,
        filter: QueryFilter,
    ) -> Option<Hit> {
        let (motion, from) = (motion.into(), capsule.bounds());
        let way = from.union(Aabb { min: from.min + motion, max: from.max + motion }).grown(SKIN);
        let Self { all, seats, queries, .. } = self;
        let near = volumes(all, seats, filter).filter(|(_, it)| it.bounds().intersects(&way));
        queries.space(world, filter.bodies).among(near).sweep(capsule, motion)
    }
}

fn volumes(
    all: &[Character],
    seats: &[Seat],
    filter: QueryFilter,
) -> impl Iterator<Item = (BodyId, Volume)> {
    seats.iter().zip(all).filter_map(move |(seat, character)| {
        let state = &character.state;
        let crowd = &character.controller.tuning().crowd;
        let layers = if state.is_modified() { state.modified(crowd).layers } else { crowd.layers };
        let is_met = layers & filter.characters != 0 && filter.except != Some(seat.key);
        is_met.then(|| (seat.key, character.volume())).filter(|it| it.1.start.is_finite())
    })
}
