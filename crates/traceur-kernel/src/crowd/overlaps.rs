//! Keeping apart two characters who both took the same free space.

use std::cmp::Reverse;

use glam::DVec3;

use super::weight::LONGEST_CHAIN;
use super::{Crowd, End, Member};
use crate::motor::{Meeting, Ropes};

use crate::world::World;

/// Two that end a tick this much deeper in each other than they began it, in metres, have collided.
const DEEPER: f64 = 1e-6;

/// One who plays again may be left where another has already gone, so it can take a few rounds.
const MAX_ROUNDS: usize = 3;

impl Crowd {
    /// Has each who ended inside another play its tick again, blocked by where the others ended too.
    /// Those on heads go first, then the lighter, and then the highest id, so the lower keeps its place.
    pub(super) fn undo_overlaps(
        &mut self,
        characters: &mut [impl Member],
        world: &dyn World,
        dt: f64,
    ) {
        // A row that is shoved against a wall stops from its far end back.
        let chain = if self.weights.is_empty() { 0 } else { LONGEST_CHAIN + 1 };
        self.late.clear();
        self.late.extend(0..characters.len());
        for _ in 0..MAX_ROUNDS + chain {
            let mut late = std::mem::take(&mut self.late);
            late.retain(|&at| self.has_collided(at, characters));
            late.sort_unstable_by_key(|&at| {
                // The bits of a number that is not negative sort as it does.
                let heft = self.weights.get(at).map_or(0, |weight| weight.heft.to_bits());
                (Reverse(self.snapshots[at].on_head), heft, Reverse(self.snapshots[at].id))
            });
            late.dedup();
            self.late = late;
            // The next round looks only at these, and at those near one that plays again.
            for at in 0..self.late.len() {
                let index = self.late[at];
                if self.has_collided(index, characters) {
                    self.ends[index] = self.replay(index, characters, world, dt);
                    self.late.extend(&characters[index].lend().cache.nearby.near);
                }
            }
        }
    }

    fn has_collided(&self, index: usize, characters: &mut [impl Member]) -> bool {
        let (own, End { body, post, has_near, .. }) = (&self.snapshots[index], &self.ends[index]);
        *has_near
            && characters[index].lend().cache.nearby.near.iter().any(|&at| {
                if post.is_clear_of(&self.ends[at].post, 0.0) {
                    return false;
                }
                let (other, gap) = (&self.snapshots[at], body.gap_to(&self.ends[at].body));
                gap < -DEEPER
                    && other.is_blocked_by(own)
                    && !own.is_tangled_with(other)
                    && gap < own.at_start().gap_to(&other.at_start()) - DEEPER
            })
    }

    fn replay(
        &self,
        index: usize,
        characters: &mut [impl Member],
        world: &dyn World,
        dt: f64,
    ) -> End {
        let (own, character) = (&self.snapshots[index], characters[index].lend());
        let (state, nearby) = (&mut *character.state, &mut character.cache.nearby);
        nearby.before.put(state);
        if state.ground.is_none() && state.base.is_none() && state.carry != DVec3::ZERO {
            // Coasting passes through characters, so it flies all the way instead. The others were
            // met from where it would have coasted to.
            state.velocity += std::mem::take(&mut state.carry);
            nearby.met.clear();
        }
        for &at in nearby.near.iter().filter(|&&at| !own.is_tangled_with(&self.snapshots[at])) {
            let body = self.ends[at].body;
            let carry = self.snapshots[at].carried / dt;
            if self.shove(index, at).is_some() {
                // It keeps up with the one that it shoves only as far as that one has gone.
                let gone = body.start - self.snapshots[at].volume.start;
                let met = nearby.met.iter_mut().filter(|(id, _)| *id == self.snapshots[at].id);
                met.for_each(|(_, meeting)| meeting.velocity = gone / dt);
            }
            let meeting = Meeting {
                body: Some(body),
                offset: Some(DVec3::ZERO),
                carry,
                ..Meeting::default()
            };
            nearby.met.push((self.snapshots[at].id, meeting));
            nearby.lift = nearby.lift.max(own.lift_over(&body));
        }
        // Two with one id stay in the order in which they were added.
        nearby.met.sort_by_key(|(id, _)| *id);
        self.play(index, character, world, dt, Ropes::Held(&self.ropes))
    }
}
