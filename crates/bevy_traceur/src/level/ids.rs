//! The ids of bodies and characters.

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use traceur::{BodyId, key};

use super::components::{BodyKey, PersistentId};

/// Set in an id that holds an entity.
const ENTITY: u64 = 1 << 63;

/// Set in an id that comes from an ancestor's `BodyKey` or `PersistentId`.
const INHERITED: u64 = 1 << 62;

/// Not `Entity::to_bits`, whose order is the reverse of that of spawning.
pub(crate) fn id_of(entity: Entity) -> BodyId {
    BodyId(
        ENTITY | (u64::from(entity.generation().to_bits()) << 32) | u64::from(entity.index_u32()),
    )
}

/// Finds the ids that the game has chosen.
#[derive(SystemParam)]
pub(super) struct Keys<'w, 's> {
    nodes: Query<
        'w,
        's,
        (Option<&'static BodyKey>, Option<&'static PersistentId>, Option<&'static ChildOf>),
        Allow<Disabled>,
    >,
    children: Query<'w, 's, &'static Children, Allow<Disabled>>,
    names: Query<'w, 's, &'static Name, Allow<Disabled>>,
}

impl Keys<'_, '_> {
    /// An entity's lasting id, and whether its children's go by name. `known` keeps those of its
    /// siblings, so that a scene's are all found in linear time.
    pub(super) fn find(
        &self,
        entity: Entity,
        known: &mut EntityHashMap<(BodyId, bool)>,
    ) -> Option<(BodyId, bool)> {
        let parent = match self.nodes.get(entity).ok()? {
            (Some(key), ..) => return Some((key.0, true)),
            (_, Some(id), _) => return Some((BodyId(id.0.into()), false)),
            (.., parent) => parent?.parent(),
        };
        if !known.contains_key(&entity) {
            let (above, by_name) = self.find(parent, known)?;
            let mut places = HashMap::<BodyId, usize>::new();
            for child in self.children.get(parent).ok()?.iter() {
                let name = self.names.get(child).ok().filter(|_| by_name);
                let family = BodyId(above.0 ^ name.map_or(0, |name| key(name.as_str()).0));
                let place = places.entry(family).or_default();
                known.insert(child, (of_child(family, *place), by_name));
                *place += 1;
            }
        }
        known.get(&entity).copied()
    }
}

/// The id of the child at this place among those of `parent`. Saved states depend on it.
fn of_child(parent: BodyId, place: usize) -> BodyId {
    BodyId(INHERITED | (split_mix(split_mix(parent.0).wrapping_add(place as u64)) >> 2))
}

/// SplitMix64: a number that looks random, and is another for each count.
fn split_mix(count: u64) -> u64 {
    let mix = |bits: u64, shift: u32| bits ^ (bits >> shift);
    let bits = mix(count.wrapping_add(0x9E37_79B9_7F4A_7C15), 30);
    let bits = mix(bits.wrapping_mul(0xBF58_476D_1CE4_E5B9), 27);
    mix(bits.wrapping_mul(0x94D0_49BB_1331_11EB), 31)
}
