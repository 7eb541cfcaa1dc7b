//! Telling the game what could not be used.

use std::fmt;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

/// A shape, pose, input or dial that Traceur could not use. It is sent once, and logged as an error.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The body, character or camera.
    pub entity: Entity,
    /// Its name, what is wrong, and what happens instead.
    pub message: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

#[derive(SystemParam)]
pub(crate) struct Faults<'w, 's> {
    names: Query<'w, 's, &'static Name>,
    writer: MessageWriter<'w, Fault>,
}

impl Faults<'_, '_> {
    pub(crate) fn report(&mut self, entity: Entity, what: impl fmt::Display) {
        let message = match self.names.get(entity) {
            Ok(name) => format!("`{name}` ({entity}): {what}"),
            Err(_) => format!("entity {entity}: {what}"),
        };
        error!("{message}");
        self.writer.write(Fault { entity, message });
    }
}
