//! Lends the characters to the host for a tick.

use bevy::prelude::*;
use traceur::Input;

use crate::character::Character;
use crate::convert::tick_length;
use crate::fault::Faults;
use crate::level::ids::id_of;
use crate::level::store::TraceurWorld;

pub(super) fn step(
    mut characters: Query<(Entity, &mut Character)>,
    mut level: ResMut<TraceurWorld>,
    time: Res<Time<Fixed>>,
    mut faults: Faults,
) {
    let level = level.bypass_change_detection();
    let mut lent = Vec::new();
    level.characters.clear();
    for (entity, mut character) in &mut characters {
        let (host, mut fault) = (&mut level.host.characters, None);
        if let Err(error) = character.input.validate() {
            character.input = Input::default();
            fault = Some(format!("its input is ignored: {error}"));
        }
        // A teleport ends the wait.
        character.waits &= character.state.position() == character.previous.position();
        (character.previous, character.ticked_at) = (character.state, Some(time.elapsed()));
        let mut free = id_of(entity);
        while let Err(error) = host.lend(&mut character.inner) {
            fault.get_or_insert_with(|| format!("it is given another id: {error}"));
            (character.id, character.default_id) = (free, free);
            free.0 = free.0.wrapping_add(1);
        }
        host.set_waiting(character.id, character.waits).ok();
        level.characters.insert(character.id, entity);
        lent.push((entity, fault));
    }

    level.tick(tick_length(&time));

    let host = &mut level.host.characters;
    for (entity, fault) in lent {
        let Ok((_, mut character)) = characters.get_mut(entity) else { continue };
        host.take_back(&mut character.inner);
        character.waits = character.waits && host.waiting().any(|(id, _)| id == character.id);
        let fault = character.fault().map(|error| format!("it is held still: {error}")).or(fault);
        if let Some(fault) = fault.as_ref().filter(|_| !character.faulty) {
            faults.report(entity, fault);
        }
        character.faulty = fault.is_some();
    }
}
