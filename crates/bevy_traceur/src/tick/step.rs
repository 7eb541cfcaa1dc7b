//! Lends the characters to the host for a tick.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use traceur::{BodyId, Input};

use super::event::Outbox;
use super::modes::{ByHand, Puppet, Replaying, Simulate};
use crate::character::Character;
use crate::convert::tick_length;
use crate::fault::Faults;
use crate::level::ids::id_of;
use crate::level::store::TraceurWorld;
use crate::level::things::Things;

/// Whether a tick is played for the first time, or again after a rollback.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Run {
    First,
    Again,
}

#[derive(SystemParam)]
pub(super) struct Stage<'w, 's> {
    characters:
        Query<'w, 's, (Entity, &'static mut Character, Has<ByHand>, Option<&'static mut Puppet>)>,
    level: ResMut<'w, TraceurWorld>,
    time: Res<'w, Time<Fixed>>,
    faults: Faults<'w, 's>,
    outbox: Outbox<'w, 's>,
    things: Things<'w, 's>,
}

pub(super) fn step(mut stage: Stage, replaying: Option<Res<Replaying>>) {
    if replaying.is_none() {
        stage.mirror();
    }
    let ticked =
        stage.characters.iter().filter(|(_, _, by_hand, puppet)| !by_hand && puppet.is_none());
    let cast = Vec::from_iter(ticked.map(|(entity, ..)| entity));
    stage.play(&cast, replaying.map(|_| Run::Again));
}

pub(super) fn by_hand(In(Simulate { character, input, run }): In<Simulate>, mut stage: Stage) {
    match stage.characters.get_mut(character) {
        Ok((_, mut found, ..)) => found.input = input,
        Err(_) => {
            return stage
                .faults
                .report(character, "it cannot be simulated, as it is no `Character`");
        }
    }
    stage.play(&[character], Some(run));
}

impl Stage<'_, '_> {
    fn mirror(&mut self) {
        for (entity, mut character, _, puppet) in &mut self.characters {
            let Some(mut puppet) = puppet else { continue };

            (character.previous, character.ticked_at) =
                (character.state, Some(self.time.elapsed()));
            let fault =
                puppet.tick(&mut character.inner, &*self.level, tick_length(&self.time)).err();
            note_fault(
                entity,
                &mut character,
                fault.map(|error| format!("it is held still: {error}")),
                &mut self.faults,
            );
        }
    }

    /// Lends every character, so that all have ids of their own and stand where they are now. Gives the faults in those ids.
    fn lend_all(&mut self) -> Vec<(Entity, String)> {
        let (level, mut faults) = (self.level.bypass_change_detection(), Vec::new());
        level.characters.clear();
        for (entity, mut character, ..) in &mut self.characters {
            let mut free = id_of(entity);
            while let Err(error) = level.host.characters.lend(&mut character.inner) {
                faults.push((entity, format!("it is given another id: {error}")));
                (character.id, character.default_id) = (free, free);
                free.0 = free.0.wrapping_add(1);
            }
            level.host.characters.set_waiting(character.id, character.waits).ok();
            level.characters.insert(character.id, entity);
        }
        level.host.characters.retain(|id| level.characters.contains_key(&id));
        faults
    }

    /// Ticks a cast. Doors and loads go on only with the clock's own ticks, which have no `extra`.
    fn play(&mut self, cast: &[Entity], extra: Option<Run>) {
        let (dt, mut faults) = (tick_length(&self.time), Vec::new());
        let mut each = self.characters.iter_many_mut(cast);
        while let Some((entity, mut character, ..)) = each.fetch_next() {
            if let Err(error) = character.input.validate() {
                character.input = Input::default();
                faults.push((entity, format!("its input is ignored: {error}")));
            }
            // A teleport ends the wait.
            character.waits &= character.state.position() == character.previous.position();
            (character.previous, character.ticked_at) =
                (character.state, Some(self.time.elapsed()));
        }
        faults.extend(self.lend_all());
        let level = self.level.bypass_change_detection();
        match extra {
            None if !level.characters.is_empty() => _ = level.host.move_things(dt),
            _ => level.host.resurface(),
        }
        let mut ids: Vec<BodyId> =
            self.characters.iter_many(cast).map(|(_, character, ..)| character.id).collect();
        ids.sort_unstable();
        // The last reports of the rest would be acted on again.
        for (_, mut character, ..) in
            self.characters.iter_mut().filter(|(_, it, ..)| ids.binary_search(&it.id).is_err())
        {
            level.host.characters.take_back(&mut character.inner);
        }

        level.tick(&ids, dt);

        let acts = extra != Some(Run::Again);
        if acts {
            level.host.place_things().ok();
        }
        self.things.show(level);
        let mut each = self.characters.iter_many_mut(cast);
        while let Some((entity, mut character, ..)) = each.fetch_next() {
            let host = &mut level.host.characters;
            host.take_back(&mut character.inner);
            character.waits = character.waits && host.waiting().any(|(id, _)| id == character.id);
            let earlier = || faults.iter().find(|it| it.0 == entity).map(|it| it.1.clone());
            let fault = character
                .fault()
                .map(|error| format!("it is held still: {error}"))
                .or_else(earlier);
            note_fault(entity, &mut character, fault, &mut self.faults);
            if acts {
                self.outbox.send(entity, &character, level);
            }
        }
    }
}

/// Reports a fault when it begins, and not again while it lasts.
fn note_fault(
    entity: Entity,
    character: &mut Character,
    fault: Option<String>,
    faults: &mut Faults,
) {
    if let Some(fault) = fault.as_ref().filter(|_| !character.faulty) {
        faults.report(entity, fault);
    }
    character.faulty = fault.is_some();
}
