//! What a sensor does to whoever is in it.

use glam::DVec3;

/// What a sensor or water does to a character that ends a tick in it. The default does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Trigger {
    /// Puts its feet here, at rest.
    pub teleport: Option<DVec3>,
    /// Replaces its velocity, after any teleport.
    pub launch: Option<DVec3>,
    /// Kills it.
    pub deadly: bool,
}

impl Trigger {
    /// Applies its teleport and its launch. What a death means is the game's to say.
    pub fn send(&self, state: &mut traceur::State) -> Result<(), traceur::Error> {
        self.teleport.map_or(Ok(()), |feet| state.teleport(feet))?;
        self.launch.map_or(Ok(()), |velocity| state.launch(velocity))
    }
}
