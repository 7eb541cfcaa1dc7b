//! Between a character's state and its `Transform`.

use bevy::prelude::*;
use traceur::glam::DVec3;

use super::modes::Puppet;
use crate::character::Character;
use crate::convert::to_bevy;
use crate::fault::Faults;
use crate::level::hierarchy::Hierarchy;

/// Turns the game's edit of a `Transform` into a nudge, a teleport or a turn.
pub(super) fn adopt_transforms(
    mut characters: Query<(Entity, &mut Character, &Transform, Option<&ChildOf>, Has<Puppet>)>,
    hierarchy: Hierarchy,
    mut faults: Faults,
) {
    for (entity, mut character, transform, parent, is_puppet) in &mut characters {
        if character.unplaced {
            character.start_at(hierarchy.place(parent, transform).pose);
            (character.unplaced, character.shown) = (false, *transform);
        }
        let shown = character.shown;
        // By bits, so that a NaN is not a new edit each time.
        let bits = |it: &Transform| {
            (it.translation.to_array().map(f32::to_bits), it.rotation.to_array().map(f32::to_bits))
        };
        let (now, before) = (bits(transform), bits(&shown));
        let (moved, turned) = (now.0 != before.0, now.1 != before.1);
        if !moved && !turned {
            continue;
        }
        character.shown = *transform;
        let (pose, mut state) = (hierarchy.place(parent, transform).pose, character.state);
        // What is drawn lags behind the body, so a small edit is added to where that is.
        let by = pose.position - hierarchy.place(parent, &shown).pose.position;
        let teleported = match moved {
            false => Ok(()),
            true if is_puppet => state.nudge_to(pose.position),
            true => match state.place(state.position() + by) {
                Ok(false) => {
                    let previous = &mut character.previous;
                    previous.nudge_to(previous.position() + by)
                }
                _ => {
                    state = character.state;
                    state.teleport(pose.position)
                }
            },
        };
        let faced = if turned { state.face(pose.rotation * DVec3::NEG_Z) } else { Ok(()) };
        match teleported.and(faced) {
            Ok(()) => character.state = state,
            Err(error) => faults.report(entity, format!("its `Transform` is ignored: {error}")),
        }
    }
}

pub(super) fn draw(
    mut characters: Query<(&mut Character, &mut Transform, Option<&ChildOf>, Option<&Puppet>)>,
    hierarchy: Hierarchy,
    time: Res<Time<Fixed>>,
) {
    for (mut character, mut transform, parent, puppet) in &mut characters {
        let drawn = character.drawn(&time);
        if drawn.position.is_finite() && puppet.is_none_or(|puppet| puppet.has_states()) {
            let frame = hierarchy.place(parent, &Transform::IDENTITY);
            let local = |direction| to_bevy(frame.pose.rotation.conjugate() * direction);
            let placed = transform
                .with_translation(to_bevy(frame.to_local(drawn.position)))
                .looking_to(local(drawn.facing), local(drawn.up));
            transform.set_if_neq(placed);
            character.bypass_change_detection().shown = placed;
        }
    }
}
