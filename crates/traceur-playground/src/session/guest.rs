//! The player as a client of a real server.

use traceur::glam::DVec3;
use traceur::{Character, Input};
use traceur_lab::{Arena, Error};
use traceur_level::{Scene, Stage};
use traceur_net::udp::UdpClient;
use traceur_net::{Client, ClientStats, Notice, Remote};

use super::{Journal, Performer, Poser};

/// The player on someone's server. The server decides, so there is no rewinding and no tuning.
pub(crate) struct Guest {
    scene: Scene,
    arena: Arena,
    client: Client,
    puppet: Character,
    poser: Poser,
    performer: Option<Performer>,
    journal: Journal,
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
        let mut ticks = Vec::new();
        self.client.update(seconds, &mut self.arena, |at| {
            let input = input();
            ticks.push((at.tick, *at.state, input));
            input
        })?;
        socket.send(&mut self.client)?;
        for notice in self.client.notices() {
            if let Notice::Event { tick, event, .. } = notice {
                self.journal.note(*tick, event);
            }
        }
        // The client keeps neither reports nor the states between frames, so each tick is played
        // once more for them.
        let dt = 1.0 / self.scene.tick_rate;
        for (tick, start, input) in ticks {
            let world = self.arena.stage_at(tick)?.world();
            (self.puppet.state, self.puppet.input) = (start, input);
            self.puppet.tick(world, dt)?;
            self.performer = Some(self.poser.pose(&self.puppet, start, world, dt)?);
        }
        self.arena.stage_at(self.client.last_tick()).map(drop)
    }

    /// The level and the dials.
    pub(crate) fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The world during [`Self::now`].
    pub(crate) fn stage(&self) -> &Stage {
        self.arena.stage()
    }

    /// The last tick predicted.
    pub(crate) fn now(&self) -> u64 {
        self.client.last_tick()
    }

    /// How far through that tick the present is, from 0 to 1.
    pub(crate) fn alpha(&self) -> f64 {
        self.client.alpha()
    }

    /// The player, once the server has let it in.
    pub(crate) fn performer(&self) -> Option<&Performer> {
        self.performer.as_ref()
    }

    /// What to add to all that is drawn of the player, so that a correction is eased over.
    pub(crate) fn easing(&self) -> DVec3 {
        let both = self.client.drawn().zip(self.performer());
        both.map_or(DVec3::ZERO, |(eased, it)| {
            eased.position - it.state.drawn(&it.start, self.alpha()).position
        })
    }

    /// The other players in view.
    pub(crate) fn others(&mut self) -> Result<Vec<Remote<'_>>, Error> {
        Ok(self.client.remotes(&mut self.arena)?)
    }

    /// What the player was refused.
    pub(crate) fn journal(&self) -> &Journal {
        &self.journal
    }

    /// The link and the prediction.
    pub(crate) fn stats(&self) -> ClientStats {
        self.client.stats()
    }

    /// See [`Session::set_stature`](super::Session::set_stature).
    pub(crate) fn set_stature(&mut self, stature: Option<f64>) {
        self.poser.stature = stature;
    }
}
