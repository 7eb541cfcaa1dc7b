//! What the server adds to a simulated match: characters that it drives, and loose crates.

use traceur::glam::DVec3;
use traceur::{Body, BodyId, Role, Shape, key};
use traceur_net::{Level, PlayerId, Server};

use super::{Arena, Bot, NetsimOptions};
use crate::Error;

/// A crate's side in metres: too high to step on, and little wider than the body that found room for it.
const CRATE_SIZE: f64 = 0.7;
/// In kilograms: light enough to push and to lift.
const CRATE_MASS: f64 = 20.0;

pub(super) struct Extras {
    npcs: Vec<(PlayerId, Bot)>,
    pub crates: Vec<BodyId>,
}

impl Extras {
    /// They take the places to start from that follow the players'.
    pub(crate) fn add(
        server: &mut Server,
        arena: &Arena,
        options: &NetsimOptions,
    ) -> Result<Self, Error> {
        let place = |number: usize| arena.spawn(PlayerId(number as u32));
        let mut extras = Self { npcs: Vec::new(), crates: Vec::new() };
        let crates = options.clients + options.npcs;
        for number in options.clients..crates {
            extras
                .npcs
                .push((server.add_driven(place(number))?, Bot::new(arena, options.seed, number)));
        }
        let shape = Shape::cuboid([CRATE_SIZE; 3])?;
        for number in crates..crates + options.props {
            let mut body = Body::at(place(number) + DVec3::Y * (0.5 * CRATE_SIZE));
            (body.role, body.mass) = (Role::Load, Some(CRATE_MASS));
            let id = key(&format!("crate {number}"));
            server.add_body(id, &shape, body)?;
            extras.crates.push(id);
        }
        Ok(extras)
    }

    /// Gives each driven character its input for the coming tick.
    pub(crate) fn drive(&mut self, server: &mut Server) -> Result<(), Error> {
        for (npc, bot) in &mut self.npcs {
            if let Some(input) =
                server.state(*npc).map(|state| bot.input(server.last_tick() + 1, state))
            {
                server.drive(*npc, &input)?;
            }
        }
        Ok(())
    }
}
