//! The ids of bodies and characters.

use bevy::ecs::entity::{EntityGeneration, EntityIndex};
use bevy::prelude::*;
use traceur::BodyId;

/// Set in an id that holds an entity.
const ENTITY: u64 = 1 << 63;

/// Set in an id that comes from an ancestor's `PersistentId`.
const INHERITED: u64 = 1 << 62;

/// Not `Entity::to_bits`, whose order is the reverse of that of spawning.
pub(crate) fn id_of(entity: Entity) -> BodyId {
    BodyId(
        ENTITY | (u64::from(entity.generation().to_bits()) << 32) | u64::from(entity.index_u32()),
    )
}

pub(crate) fn entity_of(id: BodyId) -> Option<Entity> {
    let index = EntityIndex::from_raw_u32(id.0 as u32).filter(|_| id.0 & ENTITY != 0)?;
    let generation = EntityGeneration::from_bits(((id.0 & !ENTITY) >> 32) as u32);
    Some(Entity::from_index_and_generation(index, generation))
}

/// The id of the child at this place among those of `parent`. Saved states depend on it.
pub(super) fn of_child(parent: BodyId, place: usize) -> BodyId {
    BodyId(INHERITED | (split_mix(split_mix(parent.0).wrapping_add(place as u64)) >> 2))
}

/// SplitMix64: a number that looks random, and is another for each count.
fn split_mix(count: u64) -> u64 {
    let mix = |bits: u64, shift: u32| bits ^ (bits >> shift);
    let bits = mix(count.wrapping_add(0x9E37_79B9_7F4A_7C15), 30);
    let bits = mix(bits.wrapping_mul(0xBF58_476D_1CE4_E5B9), 27);
    mix(bits.wrapping_mul(0x94D0_49BB_1331_11EB), 31)
}
