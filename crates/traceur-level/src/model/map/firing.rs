//! Which entities can ever fire their targets, by the rules of Quake's `triggers.qc` and `doors.qc`.

use std::collections::HashMap;

use super::entity::Entity;
use super::locks::{Locks, is_shot, is_sliding_door};

/// So many firings stand for any number, which ends a loop of relays.
const MANY: u32 = 64;
/// The firings that a `trigger_counter` waits for, unless it says.
const COUNT: f64 = 2.0;
const NO_TOUCH: u32 = 1;

/// The entities that fire at least once if a player does all that can be done, in the map's order.
pub(super) fn live<'a>(entities: &'a [Entity], locks: &Locks<'a>) -> Vec<&'a Entity> {
    let others = entities
        .iter()
        .filter(|it| !is_sliding_door(it) && it.fires().chain(it.kills()).next().is_some());
    let others = Vec::from_iter(others);
    // Linked doors fire together, whichever of them is named.
    let units = Vec::from_iter(locks.doors.iter().map(Vec::as_slice).chain(others.chunks(1)));
    let mut listeners = HashMap::<&str, Vec<usize>>::new();
    for (index, unit) in units.iter().enumerate() {
        for name in unit.iter().flat_map(|it| it.names()) {
            listeners.entry(name).or_default().push(index);
        }
    }
    let (mut heard, mut fired) = (vec![0; units.len()], vec![0; units.len()]);
    let (mut sent, mut pending) = (HashMap::<&str, u32>::new(), Vec::from_iter(0..units.len()));
    while let Some(index) = pending.pop() {
        let more = firings(units[index], heard[index], locks) - fired[index];
        fired[index] += more;
        for name in units[index].iter().filter(|_| more > 0).flat_map(|it| it.fires()) {
            let total = sent.entry(name).or_default();
            let more = more.min(MANY - *total);
            *total += more;
            for &listener in listeners.get(name).filter(|_| more > 0).into_iter().flatten() {
                heard[listener] = MANY.min(heard[listener] + more);
                pending.push(listener);
            }
        }
    }
    let live = units.iter().zip(fired).filter(|it| it.1 > 0).flat_map(|it| it.0.iter().copied());
    let mut live = Vec::from_iter(live);
    live.sort_by_key(|&entity| std::ptr::from_ref(entity));
    live
}

/// How often a unit can fire if it is fired so often. What is not known here may fire at will.
fn firings(unit: &[&Entity], heard: u32, locks: &Locks<'_>) -> u32 {
    let (entity, class) = (unit[0], unit[0].class.as_str());
    let is_named = entity.text("targetname").is_some();
    let unless = |waits: bool| if waits { heard } else { MANY };
    let times = match class {
        "trigger_relay" | "target_relay" | "target_delay" => return heard,
        "trigger_counter" => {
            let count = entity.number("count").unwrap_or(COUNT).clamp(1.0, MANY.into());
            return (f64::from(heard) >= count).into();
        }
        "func_door" | "func_door_secret" => unless(!locks.yield_to_player(unit)),
        "trigger_teleport" => unless(is_named),
        "trigger_once" | "trigger_multiple" | "trigger_secret" => {
            let is_untouchable = entity.bounds.is_none() || entity.has_flag(NO_TOUCH);
            unless(is_named && is_untouchable && !is_shot(entity))
        }
        _ => MANY,
    };
    let is_spent = entity.waits_for_ever()
        || matches!(class, "trigger_once" | "trigger_secret")
        || ["monster_", "item_", "weapon_"].iter().any(|it| class.starts_with(it));
    if is_spent { times.min(1) } else { times }
}
