//! Ticks all the characters as one crowd.

use std::mem;

use bevy::prelude::*;
use traceur::glam::DVec3;
use traceur::{Cache, Crowd, Error, Input, State};

use crate::character::Character;
use crate::convert::tick_length;
use crate::fault::Faults;
use crate::level::ids::id_of;
use crate::level::store::TraceurWorld;

/// A crowd needs its characters side by side, so they are swapped out of their components and back.
#[derive(Default)]
pub(super) struct Cast {
    crowd: Crowd,
    members: Vec<traceur::Character>,
    /// The entity of each member, and its state before the tick.
    origins: Vec<(Entity, State)>,
    /// What the components hold meanwhile.
    stand_ins: Vec<traceur::Character>,
}

pub(super) fn step(
    mut characters: Query<(Entity, &mut Character)>,
    mut level: ResMut<TraceurWorld>,
    time: Res<Time<Fixed>>,
    mut cast: Local<Cast>,
    mut faults: Faults,
) {
    let roster = &mut level.bypass_change_detection().characters;
    roster.clear();
    for (entity, mut character) in &mut characters {
        let stand_in = cast.stand_ins.pop();
        let stand_in =
            stand_in.unwrap_or_else(|| traceur::Character::new(&character.controller, DVec3::ZERO));
        roster.insert(character.id, entity);
        cast.origins.push((entity, character.state));
        cast.members.push(mem::replace(&mut character.inner, stand_in));
    }

    let troubles = cast.play(&level, tick_length(&time));

    let Cast { members, origins, stand_ins, .. } = &mut *cast;
    for (index, (member, (entity, before))) in members.drain(..).zip(origins.drain(..)).enumerate()
    {
        let Ok((_, mut character)) = characters.get_mut(entity) else { continue };
        stand_ins.push(mem::replace(&mut character.inner, member));
        (character.previous, character.ticked_at) = (before, Some(time.elapsed()));
        let trouble = troubles.get(index).and_then(Option::as_ref);
        if let Some(trouble) = trouble.filter(|_| !character.faulty) {
            faults.report(entity, trouble);
        }
        character.faulty = trouble.is_some();
    }
}

impl Cast {
    /// Plays the tick. If it fails, finds whose fault that is, so that the others still move, and
    /// gives each member's trouble.
    fn play(&mut self, level: &TraceurWorld, dt: f64) -> Vec<Option<String>> {
        if self.crowd.tick(&mut self.members, level, dt).is_ok() {
            return Vec::new();
        }
        let mut troubles = vec![None; self.members.len()];
        let (mut able, mut places) = (Vec::<traceur::Character>::new(), Vec::new());
        let mut ids = std::collections::BTreeSet::new();
        for (index, member) in self.members.iter_mut().enumerate() {
            let (entity, before) = self.origins[index];
            (member.state, member.cache) = (before, Cache::new());
            if !ids.insert(member.id) {
                let error = Error::DuplicateCharacter(member.id);
                troubles[index] = Some(format!("it is given another id: {error}"));
                member.id = id_of(entity);
            }
            if let Err(error) = rehearse(member, level, dt) {
                member.input = Input::default();
                if let Err(error) = rehearse(member, level, dt) {
                    troubles[index] = Some(format!("it is held still: {error}"));
                    continue;
                }
                troubles[index] = Some(format!("its input is ignored: {error}"));
            }
            able.push(member.clone());
            places.push(index);
        }
        let outcome = self.crowd.tick(&mut able, level, dt);
        for (member, index) in able.into_iter().zip(places) {
            self.members[index] = member;
            if let Err(error) = &outcome {
                troubles[index].get_or_insert_with(|| format!("its tick failed: {error}"));
            }
        }
        troubles
    }
}

fn rehearse(member: &traceur::Character, level: &TraceurWorld, dt: f64) -> Result<(), Error> {
    member.clone().tick(level, dt).map(drop)
}
