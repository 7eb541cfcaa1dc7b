//! Which views go in a snapshot when not all fit.

use traceur::BodyId;

use super::gallery::Gallery;
use super::interest::{place_of, rank};
use crate::wire::{BASELINES, Fate};

/// One that a client lacks counts as having waited so many turns.
const NEW_TURNS: u64 = 4;

/// A key, and the tick of a view of it. Lists of these are in order of key.
pub(super) type Dated = (BodyId, u64);

pub(super) struct Views {
    pub fates: Vec<u8>,
    pub bytes: Vec<u8>,
    /// What the client holds if it gets them.
    pub held: Vec<Dated>,
}

#[derive(Clone, Copy)]
struct Candidate {
    /// Where the baseline has it, and from which tick.
    held: Option<(usize, u64)>,
    fate: Fate,
    range: [u32; 2],
}

/// Writes as many views as fit, those first whose wait weighs most. `shown` has when each that the player saw last time
/// was last sent, and is brought up to date.
pub(super) fn write(
    seen: &[(usize, f32)],
    baseline: &[Dated],
    shown: &mut Vec<Dated>,
    mut room: usize,
    gallery: &mut Gallery<'_>,
) -> Views {
    let (tick, interval) = (gallery.tick, gallery.interval);
    let (mut candidates, mut ranks) =
        (Vec::with_capacity(seen.len()), Vec::with_capacity(seen.len()));
    let (was_shown, mut cursors) =
        (std::mem::replace(shown, Vec::with_capacity(seen.len())), [0; 2]);
    for (at, &(place, score)) in seen.iter().enumerate() {
        let (key, [first, steady]) =
            (gallery.exhibits[place].key, gallery.exhibits[place].span.unwrap_or_default());
        // A view too old to be a baseline counts as gone, and is sent whole.
        let is_known = |&(_, when): &(usize, u64)| {
            when >= steady || when >= first && tick - when < BASELINES as u64 * interval
        };
        let held = find(baseline, &mut cursors[0], key).filter(is_known);
        let sent = find(&was_shown, &mut cursors[1], key).map_or(0, |it| it.1);
        let is_same = held.is_some_and(|(_, when)| when >= steady);
        if !is_same {
            let waited = if held.is_some() {
                tick - sent
            } else {
                (tick - sent).clamp(NEW_TURNS * interval, BASELINES as u64 * interval)
            };
            // The fourth root, so that what is far still comes about a fifth as often as what is near.
            ranks.push(!rank(waited as f32 * score.sqrt().sqrt(), at));
        }
        shown.push((key, if is_same { tick } else { sent }));
        candidates.push(Candidate {
            held,
            fate: if is_same { Fate::Same } else { Fate::Untold },
            range: [0; 2],
        });
    }
    ranks.sort_unstable();
    let mut bytes = Vec::with_capacity(room);
    for at in ranks.into_iter().map(|rank| place_of(!rank)) {
        let candidate = &mut candidates[at];
        let turns = candidate.held.map_or(0, |(_, when)| (tick - when) / interval);
        let range @ [start, end] = gallery.difference(seen[at].0, turns as usize);
        let Some(left) = room.checked_sub((end - start) as usize) else { break };
        (room, candidate.fate, candidate.range, shown[at].1) = (left, Fate::Changed, range, tick);
    }

    let (mut fates, mut held) =
        (vec![0; baseline.len().div_ceil(4)], Vec::with_capacity(seen.len()));
    for (candidate, &(key, _)) in candidates.iter().zip(&*shown) {
        if let Some((at, _)) = candidate.held {
            candidate.fate.write(&mut fates, at);
            bytes.extend_from_slice(gallery.bytes(candidate.range));
        }
        let when =
            if candidate.fate == Fate::Untold { candidate.held.map(|it| it.1) } else { Some(tick) };
        held.extend(when.map(|when| (key, when)));
    }
    for new in candidates.iter().filter(|it| it.held.is_none()) {
        bytes.extend_from_slice(gallery.bytes(new.range));
    }
    Views { fates, bytes, held }
}

/// Where a list has a key, and its tick. The keys are asked for in order.
fn find(list: &[Dated], cursor: &mut usize, key: BodyId) -> Option<(usize, u64)> {
    *cursor += list[*cursor..].iter().take_while(|it| it.0 < key).count();
    list.get(*cursor).filter(|it| it.0 == key).map(|it| (*cursor, it.1))
}
