//! Which entities name and fire which.

use std::collections::{HashMap, HashSet};

use super::entity::Entity;
use super::firing;
use super::locks::Locks;

/// The most causes that are named for one entity, and the most entities looked at to find them.
const MOST_NAMED: usize = 4;
const MOST_VISITED: usize = 64;

pub(super) struct Wiring<'a> {
    named: HashMap<&'a str, &'a Entity>,
    /// This and `killing` hold only entities that can be set off.
    firing: HashMap<&'a str, Vec<&'a Entity>>,
    killing: HashMap<&'a str, &'a Entity>,
}

impl<'a> Wiring<'a> {
    pub(super) fn of(entities: &'a [Entity], locks: &Locks<'a>) -> Self {
        let (named, firing, killing) = Default::default();
        let mut wiring = Self { named, firing, killing };
        for entity in entities {
            entity.names().for_each(|name| _ = wiring.named.entry(name).or_insert(entity));
        }
        for entity in firing::live(entities, locks) {
            entity.kills().for_each(|name| _ = wiring.killing.entry(name).or_insert(entity));
            entity.fires().for_each(|name| wiring.firing.entry(name).or_default().push(entity));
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

    /// What a player sets off to fire a name, and the relays and counters in between.
    pub(super) fn chain_to(&self, name: &'a str) -> [Vec<&'a Entity>; 2] {
        let mut relays = Vec::new();
        let (mut pending, mut seen, mut causes) = (vec![name], HashSet::from([name]), Vec::new());
        let mut visits = 0..MOST_VISITED;
        while let Some(name) = pending.pop() {
            for (&entity, _) in self.firing.get(name).into_iter().flatten().zip(&mut visits) {
                let only_passes_on = entity.class.starts_with("trigger") && entity.bounds.is_none()
                    || matches!(entity.class.as_str(), "trigger_relay" | "trigger_counter");
                match entity
                    .text("targetname")
                    .filter(|it| only_passes_on && self.firing.contains_key(it))
                {
                    Some(name) => {
                        relays.push(entity);
                        pending.extend(seen.insert(name).then_some(name));
                    }
                    None => causes.push(entity),
                }
            }
        }
        [causes, relays]
    }

    /// What a player does to fire a name, in words, if anything can.
    pub(super) fn causes_of(&self, name: &'a str) -> Option<String> {
        let [causes, relays] = self.chain_to(name);
        // A chain too long to follow is known by its last link.
        let causes = if causes.is_empty() { &relays[..relays.len().min(1)] } else { &causes[..] };
        let mut causes = Vec::from_iter(causes.iter().map(|it| it.description()));
        let more = causes.len().saturating_sub(MOST_NAMED);
        causes.truncate(MOST_NAMED);
        causes.extend((more > 0).then(|| format!("{more} more")));
        (!causes.is_empty()).then(|| causes.join(", "))
    }
}
