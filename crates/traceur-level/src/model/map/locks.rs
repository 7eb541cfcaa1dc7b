//! What opens a door without firing it, and which doors open as one.

use super::entity::Entity;
use crate::error::Result;
use crate::limits::DOORS;
use crate::model::check_count;

const DONT_LINK: u32 = 4;
const SECRET_ALWAYS_SHOOT: u32 = 16;
/// Each key's flag on a door, its class and its name.
const KEYS: [(u32, &str, &str); 2] =
    [(8, "item_key2", "gold key"), (16, "item_key1", "silver key")];

/// A key that doors may ask for.
#[derive(Clone, Copy)]
pub(super) struct Key {
    flag: u32,
    pub name: &'static str,
    pub is_there: bool,
}

pub(super) struct Locks<'a> {
    keys: Vec<Key>,
    /// Whether the map is one of Quake II or III.
    pub is_later_game: bool,
    /// Each `func_door`, with those that it touches.
    pub doors: Vec<Vec<&'a Entity>>,
}

impl<'a> Locks<'a> {
    /// Quake II and III give the flags of keys other meanings, so there a missing key locks nothing.
    pub(super) fn of(entities: &'a [Entity], is_later_game: bool) -> Result<Self> {
        let keys = KEYS.map(|(flag, class, name)| Key {
            flag,
            name,
            is_there: entities.iter().any(|it| it.class == class),
        });
        let keys = keys.into_iter().filter(|key| key.is_there || !is_later_game).collect();
        let mut left = Vec::from_iter(entities.iter().filter(|it| is_sliding_door(it)));
        check_count(left.len(), DOORS, "doors")?;
        let mut doors = Vec::new();
        while let Some(first) = left.pop() {
            let (mut linked, mut done) = (vec![first], 0);
            while let Some(&door) = linked.get(done) {
                linked.extend(left.extract_if(.., |other| {
                    door.bounds.zip(other.bounds).is_some_and(|(a, b)| a.intersects(&b))
                        && !door.has_flag(DONT_LINK)
                        && !other.has_flag(DONT_LINK)
                }));
                done += 1;
            }
            doors.push(linked);
        }
        Ok(Self { keys, is_later_game, doors })
    }

    pub(super) fn key_for(&self, door: &Entity) -> Option<Key> {
        self.keys.iter().copied().find(|key| door.class == "func_door" && door.has_flag(key.flag))
    }

    /// Whether a player opens these linked doors by a touch, a key or a shot.
    pub(super) fn yield_to_player(&self, doors: &[&Entity]) -> bool {
        let is_plain = |it: &&Entity| it.text("targetname").is_none() && self.key_for(it).is_none();
        doors.iter().all(is_plain)
            || doors
                .iter()
                .any(|it| is_shot(it) || self.key_for(it).is_some_and(|key| key.is_there))
    }
}

pub(super) fn is_sliding_door(entity: &Entity) -> bool {
    entity.class == "func_door" && entity.bounds.is_some()
}

/// Whether a shot sets it off.
pub(super) fn is_shot(entity: &Entity) -> bool {
    let is_unnamed = entity.text("targetname").is_none();
    match entity.class.as_str() {
        "func_door_secret" => is_unnamed || entity.has_flag(SECRET_ALWAYS_SHOOT),
        "func_breakable" | "func_explosive" => is_unnamed,
        _ => entity.number("health").is_some(),
    }
}
