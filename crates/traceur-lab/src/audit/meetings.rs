//! Characters that block each other, and are inside each other all the same.

use std::collections::{BTreeMap, BTreeSet};

use parry3d_f64::bounding_volume::{Aabb, BoundingVolume};
use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy};
use traceur::{Character, Controller, Effect, Event, Outline, State};

use super::hull::Hull;
use super::solids::OVERLAP_LIMIT;
use super::{Fault, Stance};
use crate::geometry::{Geometry, Segment, around};

/// Two that have room to part must be this much less deep, in metres, every `PARTING_TIME` seconds.
const PARTED: f64 = 0.01;
const PARTING_TIME: f64 = 2.0;
/// A body with this much space round its chest, in radii, has room.
const ROOM: f64 = 1.5;
/// A crowd does not look further than this for where a character may go in a tick, in metres.
const UNSEEN_TRAVEL: f64 = 2.0;
/// A moving body this near, in metres, may have moved a character.
const NEAR: f64 = 0.05;
/// Of a heap of characters, each is checked against so many.
const MOST_NEIGHBOURS: usize = 32;

/// Two characters that are inside each other.
#[derive(Clone, Copy, Debug)]
struct Pair {
    /// How deep they were when they last parted a little, and how long ago that was.
    depth: f64,
    seconds: f64,
}

/// Watches all the characters of a crowd.
///
/// Two may come to overlap only where the world gives one of them no choice: it was placed there,
/// or a moving body, a turn of gravity or the way out of a third put it there. With room to part, they then must.
#[derive(Clone, Debug, Default)]
pub(crate) struct MeetingWatch {
    /// How each ended the last tick.
    last: Vec<State>,
    pairs: BTreeMap<[usize; 2], Pair>,
}

impl MeetingWatch {
    /// Checks a tick, and gives each fault with the place of the character that has it.
    pub(crate) fn check(
        &mut self,
        characters: &[Character],
        geometry: &Geometry,
        dt: f64,
    ) -> BTreeMap<usize, Fault> {
        let (known, mut pairs, mut faults) = (&self.pairs, BTreeMap::new(), BTreeMap::new());
        let is_forced = |&index: &usize| self.is_forced(index, &characters[index], geometry);
        let found = overlaps(characters);
        let forced = found.iter().map(|(pair, _)| pair).filter(|pair| pair.iter().any(is_forced));
        let tangled: BTreeSet<usize> = known.keys().chain(forced).flatten().copied().collect();
        let is_pressed =
            |index: &usize| tangled.contains(index) || self.was_landed_in(*index, characters);
        for (pair @ [first, second], depth) in found {
            let can_part = |&index: &usize| has_room(&characters[index], geometry);
            let (seen, is_fault) = match known.get(&pair) {
                None => (Pair { depth, seconds: 0.0 }, !pair.iter().any(is_pressed)),
                Some(old)
                    if depth > old.depth - PARTED.min(0.5 * old.depth)
                        && pair.iter().all(can_part)
                        && !pair.iter().any(is_forced) =>
                {
                    let seconds = old.seconds + dt;
                    let is_overdue = old.seconds <= PARTING_TIME && seconds > PARTING_TIME;
                    (Pair { seconds, ..*old }, is_overdue)
                }
                Some(_) => (Pair { depth, seconds: 0.0 }, false),
            };
            pairs.insert(pair, seen);
            if is_fault {
                faults.insert(first, Fault::CharacterOverlap { character: second, depth });
            }
        }
        self.pairs = pairs;
        self.last.clear();
        self.last.extend(characters.iter().map(|character| character.state));
        faults
    }

    /// Whether another was teleported into this one, though it may have left within the tick.
    fn was_landed_in(&self, index: usize, characters: &[Character]) -> bool {
        let Some(last) = self.last.get(index) else { return true };
        let own = Hull::of(last, characters[index].body());
        let placed =
            characters.iter().filter(|it| it.report().events().contains(&Event::Teleported));
        placed.into_iter().any(|other| {
            let mut landed = Hull::of(&other.state, other.body());
            landed.stance.feet =
                other.report().path().first().copied().unwrap_or(landed.stance.feet);
            own.depth_in(&landed) > 0.0
        })
    }

    fn is_forced(&self, index: usize, character: &Character, geometry: &Geometry) -> bool {
        let (Some(last), state) = (self.last.get(index), &character.state) else { return true };
        let body = character.body();
        let effects = |state: &State| Vec::from_iter(state.modifiers().map(|it| it.effect));
        let (axis, least) = (Stance::of(last).axis(body.radius), body.radius - OVERLAP_LIMIT);
        let near = Outline::of(&body).span() + last.position().distance(state.position()) + NEAR;
        let mut movers = geometry.near(around(axis, near)).filter(|piece| piece.body.moved());
        let touched = character.report().contacts().iter().filter(|it| !it.is_character);
        let touched = touched.map(|contact| contact.body);
        let moved = |id| geometry.piece(id).is_some_and(|piece| piece.body.moved());
        character.report().events().contains(&Event::Teleported)
            || last.up() != state.up()
            || effects(last) != effects(state)
                && [last, state].iter().any(|it| lets_pass(it, &character.controller))
            || last.position().distance(state.position()) > UNSEEN_TRAVEL
            || [last, state]
                .iter()
                .any(|it| it.is_grounded() && it.velocity() != it.relative_velocity())
            || movers.any(|piece| piece.distance(axis, near) < near)
            || touched.chain(last.base()).any(moved)
            || geometry.clearance(axis, body.collides_with, least) < least
    }
}

/// Whether a modifier may have had it and others pass through each other.
fn lets_pass(state: &State, controller: &Controller) -> bool {
    let crowd = &controller.tuning().crowd;
    state.modifiers().any(|it| matches!(it.effect, Effect::IgnoreCharacter(_)))
        || state.modified(crowd) != *crowd
}

fn axis_of(character: &Character) -> (Segment, f64) {
    let radius = character.body().radius;
    (Stance::of(&character.state).axis(radius), radius)
}

fn has_room(character: &Character, geometry: &Geometry) -> bool {
    let (([_, chest], radius), tuning) = (axis_of(character), character.tuning());
    let (chest, room) = (chest + character.state.up() * radius, ROOM * radius);
    let touched = character.report().contacts().iter().filter(|contact| contact.is_character);
    character.state.mode() == traceur::Mode::Ground
        && touched.count() < 2
        && tuning.crowd.push_speed * PARTING_TIME > 10.0 * PARTED
        && geometry.clearance([chest; 2], tuning.body.collides_with, room) >= room
}

/// Each pair that block each other and overlap, with the depth.
fn overlaps(characters: &[Character]) -> Vec<([usize; 2], f64)> {
    let crowd_of = |Character { controller, state, .. }: &Character| match state.is_modified() {
        true => state.modified(&controller.tuning().crowd),
        false => controller.tuning().crowd,
    };
    let all = Vec::from_iter(characters.iter().map(crowd_of));
    let dials = |index: usize| &all[index];
    let hulls = Vec::from_iter(characters.iter().map(|it| Hull::of(&it.state, it.body())));
    let bounds = |index: usize| -> Aabb { hulls[index].bounds().tightened(0.25 * OVERLAP_LIMIT) };
    let blocked = (0..characters.len())
        .filter(|&index| dials(index).blocked_by != 0 && characters[index].fault().is_none());
    let leaves: Vec<_> = blocked.map(|index| (index, bounds(index))).collect();
    if leaves.len() < 2 {
        return Vec::new();
    }
    // Parry panics on two leaves that are not numbered 0 and 1.
    let tree = Bvh::from_iter(BvhBuildStrategy::Binned, leaves.iter().map(|it| it.1).enumerate());
    let mut found = Vec::new();
    for (first, bounds) in &leaves {
        for second in tree.intersect_aabb(bounds).take(MOST_NEIGHBOURS) {
            let pair @ [first, second] = [*first, leaves[second as usize].0];
            let depth = hulls[first].depth_in(&hulls[second]);
            let blocks = |own: usize, other: usize| {
                dials(own).blocked_by & dials(other).layers != 0
                    && !characters[own].state.ignores_character(characters[other].id)
            };
            let is_mutual = blocks(first, second) && blocks(second, first);
            if first < second && depth > OVERLAP_LIMIT && is_mutual {
                found.push((pair, depth));
            }
        }
    }
    found
}
