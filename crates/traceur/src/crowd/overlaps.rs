//! Keeping apart two characters who both took the same free space.

use std::cmp::Reverse;

use glam::DVec3;

use super::Crowd;
use crate::motor::{Meeting, Ropes};
use crate::{Capsule, Character, World};

/// Two that end a tick this much deeper in each other than they began it, in metres, have collided.
const DEEPER: f64 = 1e-6;

/// One who plays again may be left where another has already gone, so it can take a few rounds.
const MAX_ROUNDS: usize = 3;

fn body_of(character: &Character) -> Capsule {
    let (state, radius) = (&character.state, character.controller.tuning().body.radius);
    Capsule::standing(state.position, state.up, radius, state.height)
}

impl Crowd {
    /// Has each who ended inside another play its tick again, blocked by where the others ended too.
    /// Those on heads go first, and then the highest id, so the lower keeps its place.
    pub(super) fn undo_overlaps(
        &mut self,
        characters: &mut [Character],
        world: &dyn World,
        dt: f64,
    ) {
        for _ in 0..MAX_ROUNDS {
            let mut late = std::mem::take(&mut self.late);
            late.clear();
            late.extend((0..characters.len()).filter(|&at| self.has_collided(at, characters)));
            late.sort_unstable_by_key(|&at| {
                Reverse((self.snapshots[at].on_head, characters[at].id))
            });
            self.late = late;
            if self.late.is_empty() {
                break;
            }
            for &index in &self.late {
                if self.has_collided(index, characters) {
                    self.replay(index, characters, world, dt);
                }
            }
        }
    }

    fn has_collided(&self, index: usize, characters: &[Character]) -> bool {
        let (own, near) = (&self.snapshots[index], &characters[index].cache.company.near);
        near.iter().any(|&at| {
            let other = &self.snapshots[at];
            let gap = body_of(&characters[index]).gap_to(&body_of(&characters[at]));
            gap < -DEEPER
                && other.is_blocked_by(own)
                && !own.is_tangled_with(other)
                && gap < own.at_start().gap_to(&other.at_start()) - DEEPER
        })
    }

    fn replay(&self, index: usize, characters: &mut [Character], world: &dyn World, dt: f64) {
        let (own, mut company) =
            (&self.snapshots[index], std::mem::take(&mut characters[index].cache.company));
        let mut state = company.before[0];
        if state.ground.is_none() && state.base.is_none() && state.carry != DVec3::ZERO {
            // Coasting passes through characters, so it flies all the way instead. The others were
            // met from where it would have coasted to.
            state.velocity += std::mem::take(&mut state.carry);
            company.met.clear();
        }
        for &at in company.near.iter().filter(|&&at| !own.is_tangled_with(&self.snapshots[at])) {
            let body = body_of(&characters[at]);
            let carry = self.snapshots[at].carried / dt;
            let meeting =
                Meeting { body: Some(body), obstacle: Some(body), carry, ..Meeting::default() };
            company.met.push((characters[at].id, meeting));
            company.lift = company.lift.max(own.lift_over(&body));
        }
        // Two with one id stay in the order in which they were added.
        company.met.sort_by_key(|(id, _)| *id);
        let character = &mut characters[index];
        character.state = state;
        self.play(index, character, &company, world, dt, Ropes::Held(&self.ropes));
        character.cache.company = company;
    }
}
