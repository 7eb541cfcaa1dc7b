//! Which entities name and fire which.

use std::collections::{HashMap, HashSet};

use super::entity::Entity;

/// The most causes that are named for one entity, and the most entities looked at to find them.
const MOST_NAMED: usize = 4;
const MOST_VISITED: usize = 64;

pub(super) struct Wiring<'a> {
    named: HashMap<&'a str, &'a Entity>,
    firing: HashMap<&'a str, Vec<&'a Entity>>,
    killing: HashMap<&'a str, &'a Entity>,
}

impl<'a> Wiring<'a> {
    pub(super) fn of(entities: &'a [Entity]) -> Self {
        let (named, firing, killing) = Default::default();
        let mut wiring = Self { named, firing, killing };
        for entity in entities {
            for (key, name) in &entity.keys {
                // Mods number their further targets.
                match key.trim_end_matches(|it: char| it.is_ascii_digit()) {
                    "targetname" => _ = wiring.named.entry(name).or_insert(entity),
                    "killtarget" => _ = wiring.killing.entry(name).or_insert(entity),
                    key if key.ends_with("target") => {
                        wiring.firing.entry(name).or_default().push(entity)
                    }
                    _ => {}
                }
            }
        }
        wiring
    }

    /// The first entity that another's `target` names.
    pub(super) fn target_of(&self, entity: &Entity) -> Option<&'a Entity> {
        self.named.get(entity.text("target")?).copied()
    }

    /// What removes an entity, in words.
    pub(super) fn killer_of(&self, entity: &Entity) -> Option<String> {
        Some(self.killing.get(entity.text("targetname")?)?.description())
    }

    /// What a player does to fire a name, through any relays and counters, in words.
    pub(super) fn causes_of(&self, name: &'a str) -> Option<String> {
        let (mut pending, mut seen, mut causes) = (vec![name], HashSet::from([name]), Vec::new());
        let mut visits = 0..MOST_VISITED;
        while let Some(name) = pending.pop() {
            for (entity, _) in self.firing.get(name).into_iter().flatten().zip(&mut visits) {
                let only_passes_on = entity.class.starts_with("trigger") && entity.bounds.is_none()
                    || matches!(entity.class.as_str(), "trigger_relay" | "trigger_counter");
                match entity
                    .text("targetname")
                    .filter(|it| only_passes_on && self.firing.contains_key(it))
                {
                    Some(name) => pending.extend(seen.insert(name).then_some(name)),
                    None => causes.push(entity.description()),
                }
            }
        }
        let more = causes.len().saturating_sub(MOST_NAMED);
        causes.truncate(MOST_NAMED);
        causes.extend((more > 0).then(|| format!("{more} more")));
        (!causes.is_empty()).then(|| causes.join(", "))
    }
}
