//! What one player sees, and which of those views go in a snapshot when not all fit.

use traceur::BodyId;
use traceur::glam::DVec3;

use super::gallery::{Differences, Exhibit, Gallery};
use super::interest::{place_of, rank};
use crate::PlayerId;
use crate::wire::{BASELINES, Fate};

/// One that a client lacks counts as having waited so many turns.
const NEW_TURNS: u32 = 4;
/// Who is in view is worked out again after so many turns, or once the player has gone so many metres. Both are
/// small beside a view's distance and its delay.
const REVIEW_TURNS: u64 = 4;
const REVIEW_DISTANCE: f64 = 3.0;

/// A key, and the tick of a view of it. Lists of these are in order of key.
pub(super) type Dated = (BodyId, u64);

#[derive(Clone, Copy, Debug)]
struct Seen {
    key: BodyId,
    place: u32,
    /// What each turn of waiting counts for, and how many turns it has waited.
    weight: f32,
    waited: u32,
}

#[derive(Debug, Default)]
pub(super) struct Field {
    /// In order of key.
    seen: Vec<Seen>,
    /// The gallery's roll, the tick and the player's place when that was worked out.
    reviewed: Option<(u64, u64, DVec3)>,
}

#[derive(Clone, Copy)]
struct Candidate {
    /// Where the baseline has it, and from how many turns ago.
    held: Option<(u16, u16)>,
    fate: Fate,
    range: [u32; 2],
}

/// A snapshot's views. One of these serves a thread's snapshots in turn.
#[derive(Default)]
pub(super) struct Views {
    pub fates: Vec<u8>,
    pub bytes: Vec<u8>,
    candidates: Vec<Candidate>,
    ranks: Vec<u64>,
    differences: Differences,
}

impl Field {
    pub(crate) fn len(&self) -> usize {
        self.seen.len()
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = BodyId> {
        self.seen.iter().map(|seen| seen.key)
    }

    /// The heaviest first.
    pub(crate) fn bodies_by_weight(&self) -> impl Iterator<Item = BodyId> {
        let mut bodies =
            Vec::from_iter(self.seen.iter().take_while(|it| PlayerId::of_key(it.key).is_none()));
        bodies.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        bodies.into_iter().map(|seen| seen.key)
    }

    pub(crate) fn needs_review(&self, eye: DVec3, gallery: &Gallery<'_>) -> bool {
        self.reviewed.is_none_or(|(roll, tick, from)| {
            roll != gallery.roll
                || gallery.tick - tick >= REVIEW_TURNS * gallery.interval
                || from.distance(eye) > REVIEW_DISTANCE
        })
    }

    /// Takes the places that are seen now, with their scores.
    pub(crate) fn review(&mut self, scores: &[(usize, f32)], eye: DVec3, gallery: &Gallery<'_>) {
        let mut old = self.seen.iter().peekable();
        let seen = scores.iter().map(|&(place, score)| {
            let Exhibit { key, portrait, .. } = gallery.exhibits[place];
            while old.next_if(|it| it.key < key).is_some() {}
            let waited = old.next_if(|it| it.key == key).map_or(0, |it| it.waited);
            // An end is told at once, since the client would draw on.
            let score = if portrait.is_gone { f32::INFINITY } else { score };
            // The fourth root, so that what is far still comes about a fifth as often as what is near.
            Seen { key, place: place as u32, weight: score.sqrt().sqrt(), waited }
        });
        (self.seen, self.reviewed) = (seen.collect(), Some((gallery.roll, gallery.tick, eye)));
    }

    /// Writes as many views as fit, those first whose wait weighs most, and in `held` what the client then has.
    pub(crate) fn write(
        &mut self,
        baseline: &[Dated],
        mut room: usize,
        gallery: &Gallery<'_>,
        views: &mut Views,
        held: &mut Vec<Dated>,
    ) {
        let (tick, interval, Views { fates, bytes, candidates, ranks, differences }) =
            (gallery.tick, gallery.interval, views);
        let (mut old, per_tick) = (baseline.iter().zip(0..).peekable(), 1.0 / interval as f32);
        candidates.clear();
        ranks.clear();
        for (at, seen) in self.seen.iter_mut().enumerate() {
            let [first, steady] = gallery.spans[seen.place as usize];
            while old.next_if(|(it, _)| it.0 < seen.key).is_some() {}
            let had = old.next_if(|(it, _)| it.0 == seen.key).map(|(&(_, when), at)| (at, when));
            let is_same = had.is_some_and(|(_, when)| when >= steady);
            // A view too old to be a baseline counts as gone, and is sent whole.
            let had = had.filter(|&(_, when)| {
                is_same || when >= first && tick - when < BASELINES as u64 * interval
            });
            seen.waited = if is_same { 0 } else { seen.waited + 1 };
            if !is_same {
                let turns = if had.is_some() { seen.waited } else { seen.waited.max(NEW_TURNS) };
                ranks.push(!rank(turns as f32 * seen.weight, at));
            }
            let held = had.map(|(at, when)| (at, ((tick - when) as f32 * per_tick + 0.5) as u16));
            candidates.push(Candidate {
                held,
                fate: if is_same { Fate::Same } else { Fate::Untold },
                range: [0; 2],
            });
        }
        ranks.sort_unstable();
        for at in ranks.iter().map(|rank| place_of(!rank)) {
            let (candidate, seen) = (&mut candidates[at], &mut self.seen[at]);
            let range @ [start, end] = differences.find(
                seen.place as usize,
                candidate.held.map_or(0, |it| it.1.into()),
                gallery,
            );
            let Some(left) = room.checked_sub((end - start) as usize) else { break };
            (room, candidate.fate, candidate.range, seen.waited) = (left, Fate::Changed, range, 0);
        }

        fates.clear();
        fates.resize(baseline.len().div_ceil(4), 0);
        bytes.clear();
        held.clear();
        for (candidate, seen) in candidates.iter().zip(&self.seen) {
            let mut when = (candidate.fate != Fate::Untold).then_some(tick);
            if let Some((at, _)) = candidate.held {
                candidate.fate.write(fates, at.into());
                when = when.or(Some(baseline[usize::from(at)].1));
                if candidate.fate == Fate::Changed {
                    bytes.extend_from_slice(differences.bytes(candidate.range));
                }
            }
            held.extend(when.map(|when| (seen.key, when)));
        }
        for new in candidates.iter().filter(|it| it.held.is_none()) {
            bytes.extend_from_slice(differences.bytes(new.range));
        }
    }
}
