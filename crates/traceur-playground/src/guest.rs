//! The player as a client of a real server.

use traceur::glam::DVec3;
use traceur::{Character, Input};
use traceur_lab::session::{Journal, Performer, Poser};
use traceur_lab::{Arena, Error};
use traceur_level::Scene;
use traceur_net::udp::UdpClient;
use traceur_net::{Client, Notice, Remote};

/// The player on someone's server. The server decides, so there is no rewinding and no tuning.
pub(crate) struct Guest {
    /// The level and the dials.
    pub scene: Scene,
    /// Its stage is that of the last tick predicted.
    pub arena: Arena,
    pub client: Client,
    puppet: Character,
    pub poser: Poser,
    /// The player, once the server has let it in.
    pub performer: Option<Performer>,
    /// What the player was refused.
    pub journal: Journal,
}

impl Guest {
    /// The server must have the same level and dials.
    pub(crate) fn new(scene: Scene) -> Result<Self, Error> {
        let arena = Arena::new(&scene)?;
        Ok(Self {
            client: Client::new(arena.controller(), scene.tick_rate)?,
            puppet: Character::new(arena.controller(), DVec3::ZERO),
            poser: Poser::default(),
            performer: None,
            journal: Journal::default(),
            scene,
            arena,
        })
    }

    /// Lets `seconds` pass, and asks for an input for each tick that is due. An error means that the
    /// server has refused the player, or is lost.
    pub(crate) fn update(
        &mut self,
        socket: &mut UdpClient,
        seconds: f64,
        mut input: impl FnMut() -> Input,
    ) -> Result<(), Error> {
        socket.receive(&mut self.client)?;
        let mut start = None;
        self.client.update(seconds, &mut self.arena, |at| {
            start.get_or_insert(*at.state);
            input()
        })?;
        socket.send(&mut self.client)?;
        for notice in self.client.notices() {
            if let Notice::Event { tick, event, .. } = notice {
                self.journal.note(*tick, event);
            }
        }
        // The client keeps no reports, so each tick is played once more for them.
        let dt = 1.0 / self.scene.tick_rate;
        for played in self.client.predicted() {
            let Some(start) = start.replace(played.state) else { continue };
            let world = &self.client.world(&mut self.arena)?;
            (self.puppet.state, self.puppet.input) = (start, played.input());
            self.puppet.tick(world, dt)?;
            self.puppet.state = played.state;
            self.performer = Some(self.poser.pose(&self.puppet, start, world, dt)?);
        }
        self.arena.stage_at(self.client.last_tick()).map(drop)
    }

    /// What to add to all that is drawn of the player, so that a correction is eased over.
    pub(crate) fn easing(&self) -> DVec3 {
        let both = self.client.drawn().zip(self.performer.as_ref());
        both.map_or(DVec3::ZERO, |(eased, it)| {
            eased.position - it.state.drawn(&it.start, self.client.alpha()).position
        })
    }

    /// The other players in view.
    pub(crate) fn others(&mut self) -> Result<Vec<Remote<'_>>, Error> {
        Ok(self.client.remotes(&mut self.arena)?)
    }
}
