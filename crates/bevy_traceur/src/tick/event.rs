//! What a tick tells the game.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use traceur::Event;

use crate::character::Character;
use crate::convert::to_bevy;
use crate::level::store::TraceurWorld;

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
    #[event_target]
    pub character: Entity,
    /// What happened.
    pub event: Event,
    /// The sensor entered or left, the body that crushes, or the one that a landing or step leaves
    /// it on. A sensor that was left may have been despawned.
    pub body: Option<Entity>,
}

impl CharacterEvent {
    /// An event that names no body, as a game sends for a character that another machine ticks.
    pub fn new(character: Entity, event: Event) -> Self {
        Self { character, event, body: None }
    }
}

/// A character's push on a body that has a mass. Those on Avian's bodies are applied for you.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterImpulse {
    /// Who pushes.
    pub character: Entity,
    /// What is pushed: with Avian, the collider.
    pub body: Entity,
    /// Where, in the world.
    pub point: Vec3,
    /// In N·s.
    pub impulse: Vec3,
}

impl CharacterImpulse {
    /// A push for Avian to be given, from a character that the game ticks itself.
    pub fn new(character: Entity, body: Entity, point: Vec3, impulse: Vec3) -> Self {
        Self { character, body, point, impulse }
    }
}

#[derive(SystemParam)]
pub(super) struct Outbox<'w, 's> {
    events: MessageWriter<'w, CharacterEvent>,
    pushes: MessageWriter<'w, CharacterImpulse>,
    commands: Commands<'w, 's>,
}

impl Outbox<'_, '_> {
    /// Sends what a character's last tick has to say.
    pub(super) fn send(&mut self, entity: Entity, character: &Character, level: &TraceurWorld) {
        for &event in character.report().events() {
            let body = match event {
                Event::SensorEntered { body, .. }
                | Event::SensorLeft { body, .. }
                | Event::Crushed { body, .. } => Some(body),
                Event::Landed { .. } | Event::Stepped { .. } => character.state.base(),
                _ => None,
            };
            let body = body.and_then(|id| level.entity(id));
            let event = CharacterEvent { character: entity, event, body };
            self.events.write(event);
            self.commands.trigger(event);
        }
        for push in character.report().impulses() {
            if let Some(body) = level.entity(push.body) {
                let (point, impulse) = (to_bevy(push.point), to_bevy(push.impulse));
                self.pushes.write(CharacterImpulse { character: entity, body, point, impulse });
            }
        }
    }
}
