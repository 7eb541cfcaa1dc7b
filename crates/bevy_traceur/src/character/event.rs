//! What a tick tells the game.

use bevy::prelude::*;
use traceur::Event;

use crate::{Character, Level, to_bevy};

/// Something that happened to a character. Read it as a message, or observe it on the character.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_traceur::CharacterEvent;
/// use bevy_traceur::traceur::Event;
///
/// fn collect_coins(happened: On<CharacterEvent>, mut commands: Commands) {
///     if let (Event::SensorEntered { .. }, Some(coin)) = (happened.event, happened.body) {
///         commands.entity(coin).try_despawn();
///     }
/// }
/// ```
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterEvent {
    /// The character.
    pub entity: Entity,
    /// What happened.
    pub event: Event,
    /// The sensor entered or left, the body that crushes, or the one that a landing or step leaves
    /// it on. A sensor that was left may have been despawned.
    pub body: Option<Entity>,
}

/// A character's push on a body that has a mass. Those on Avian's bodies are applied for you.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Push {
    /// Who pushes.
    pub character: Entity,
    /// What is pushed: with Avian, the collider.
    pub body: Entity,
    /// Where, in the world.
    pub point: Vec3,
    /// In N·s.
    pub impulse: Vec3,
}

pub(super) fn send(
    characters: Query<(Entity, &Character)>,
    level: Res<Level>,
    mut events: MessageWriter<CharacterEvent>,
    mut pushes: MessageWriter<Push>,
    mut commands: Commands,
) {
    for (entity, character) in &characters {
        for &event in character.report().events() {
            let body = match event {
                Event::SensorEntered { body, .. }
                | Event::SensorLeft { body, .. }
                | Event::Crushed { body, .. } => Some(body),
                Event::Landed { .. } | Event::Stepped { .. } => character.state.base(),
                _ => None,
            };
            let event =
                CharacterEvent { entity, event, body: body.and_then(|id| level.entity(id)) };
            events.write(event);
            commands.trigger(event);
        }
        for push in character.report().impulses() {
            if let Some(body) = level.entity(push.body) {
                let (point, impulse) = (to_bevy(push.point), to_bevy(push.impulse));
                pushes.write(Push { character: entity, body, point, impulse });
            }
        }
    }
}
