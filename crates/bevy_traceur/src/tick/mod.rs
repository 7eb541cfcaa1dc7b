//! What happens to characters on each tick and frame.

mod draw;
pub(crate) mod event;
pub(crate) mod modes;
mod step;

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;

use self::event::{CharacterEvent, CharacterImpulse};
use self::modes::{ByHand, Replaying};
use crate::character::Character;
use crate::convert::tick_length;
use crate::input::CharacterInput;
use crate::level::hierarchy::Hierarchy;
use crate::level::ids::id_of;
use crate::sets::TraceurSystems;

pub(crate) fn plugin(app: &mut App) {
    app.register_type::<Character>()
        .register_type::<CharacterInput>()
        .register_type::<ByHand>()
        .add_message::<CharacterEvent>()
        .add_message::<CharacterImpulse>()
        .add_observer(enter)
        .add_systems(
            FixedPostUpdate,
            (
                (draw::adopt_transforms, take_input.run_if(not(resource_exists::<Replaying>)))
                    .chain()
                    .in_set(TraceurSystems::Prepare),
                step::step.in_set(TraceurSystems::Tick),
            ),
        )
        .add_systems(
            RunFixedMainLoop,
            (draw::adopt_transforms, draw::draw, end_frame).chain().in_set(TraceurSystems::Draw),
        );
}

/// Gives a new character its id and its place.
fn enter(
    inserted: On<Insert, Character>,
    mut characters: Query<(&mut Character, &Transform, Option<&ChildOf>), Allow<Disabled>>,
    hierarchy: Hierarchy,
) {
    let entity = inserted.entity;
    let Ok((mut character, transform, parent)) = characters.get_mut(entity) else { return };
    if character.id == character.default_id || character.id == traceur::BodyId::default() {
        (character.id, character.default_id) = (id_of(entity), id_of(entity));
    }
    character.shown = *transform;
    if character.unplaced {
        character.start_at(hierarchy.place(parent, transform).pose);
    }
}

fn take_input(
    mut characters: Query<(&mut Character, &mut CharacterInput)>,
    time: Res<Time<Fixed>>,
) {
    for (mut character, mut input) in &mut characters {
        character.input = input.bypass_change_detection().next_tick(tick_length(&time));
    }
}

fn end_frame(mut inputs: Query<&mut CharacterInput>) {
    for mut input in &mut inputs {
        input.bypass_change_detection().end_frame();
    }
}
