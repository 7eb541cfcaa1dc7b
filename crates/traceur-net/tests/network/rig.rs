//! A level and a match to test with.

use traceur::glam::DVec3;
use traceur::{
    Body, BodyId, Button, Controller, Event, Input, Pose, Role, Shape, SimpleWorld, State, World,
};
use traceur_net::sim::{Link, Simulation, SimulationOptions};
use traceur_net::{Error, Level, Notice, Played, PlayerId, RemoteEvent, ServerOptions};

pub(crate) const RATES: [f64; 3] = [30.0, 60.0, 144.0];

pub(crate) fn steady() -> Link {
    Link::new(0.15, 0.0, 0.0)
}

pub(crate) fn poor() -> Link {
    Link::new(0.15, 0.03, 0.05)
}

pub(crate) fn awful() -> Link {
    Link::new(0.4, 0.03, 0.2)
}

pub(crate) fn heading(degrees: f64) -> DVec3 {
    DVec3::X.rotate_y(degrees.to_radians())
}

/// A load that stands on the floor.
pub(crate) fn load(at: DVec3, size: f64, mass: f64) -> (Shape, Body) {
    let mut body = Body::at(at + DVec3::Y * (0.5 * size));
    (body.role, body.mass) = (Role::Load, Some(mass));
    (Shape::cuboid([size; 3]).unwrap(), body)
}

/// A wide floor, and at most one deck that moves.
pub(crate) struct Yard {
    pub world: SimpleWorld,
    pub rate: f64,
    pub spawns: Vec<DVec3>,
    pub fingerprint: u64,
    /// The controller of kind 1.
    pub giant: Option<Controller>,
    /// Its id, velocity and degrees a second.
    deck: Option<(BodyId, DVec3, f64)>,
}

impl Yard {
    pub(crate) fn new(rate: f64, spawns: &[[f64; 3]]) -> Self {
        let spawns = spawns.iter().copied().map(DVec3::from).collect();
        let yard = Self {
            world: SimpleWorld::new(),
            rate,
            spawns,
            fingerprint: 1,
            giant: None,
            deck: None,
        };
        yard.with_box([0.0, -0.5, 0.0], [900.0, 1.0, 900.0])
    }

    pub(crate) fn with_box(mut self, center: [f64; 3], size: [f64; 3]) -> Self {
        self.world.add(Shape::cuboid(size).unwrap(), Body::at(center)).unwrap();
        self
    }

    /// Its top starts at a height of 2.
    pub(crate) fn with_deck(mut self, velocity: DVec3, spin: f64) -> Self {
        let id = self.world.add(Shape::cuboid([6.0, 0.2, 6.0]).unwrap(), Body::at([0.0, 1.9, 0.0]));
        self.deck = Some((id.unwrap(), velocity, spin));
        self
    }

    pub(crate) fn deck_at(&self, tick: f64) -> Pose {
        let ((_, velocity, spin), time) = (self.deck.unwrap(), tick / self.rate);
        Pose::at(DVec3::Y * 1.9 + velocity * time).rotated_about(DVec3::Y, spin * time)
    }
}

impl Level for Yard {
    fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    fn at(&mut self, tick: u64) -> Result<&(dyn World + Sync), Error> {
        if let Some((id, ..)) = self.deck {
            self.world.teleport(id, self.deck_at(tick as f64 - 1.0))?;
            self.world.move_to(id, self.deck_at(tick as f64))?;
        }
        Ok(&self.world)
    }

    fn controller_of(&self, kind: u32) -> Option<&Controller> {
        self.giant.as_ref().filter(|_| kind == 1)
    }

    fn spawn(&self, player: PlayerId) -> DVec3 {
        self.spawns[player.0 as usize % self.spawns.len()]
    }
}

/// A simulation that keeps all that the server played and the clients announced.
pub(crate) struct Game {
    pub sim: Simulation,
    pub yard: Yard,
    pub played: Vec<Played>,
    pub notices: Vec<Vec<Notice>>,
}

impl Game {
    /// One client for each spawn. Each has joined, as the player of its own number.
    pub(crate) fn new(yard: Yard, link: Link) -> Self {
        Self::with(&Controller::default(), ServerOptions::default(), yard, link)
    }

    pub(crate) fn with(
        controller: &Controller,
        mut options: ServerOptions,
        yard: Yard,
        link: Link,
    ) -> Self {
        options.tick_rate = yard.rate;
        let (clients, perfect) = (yard.spawns.len(), Link::default());
        let sim = Simulation::new(
            controller,
            SimulationOptions::new(clients, perfect).with_server(options).with_seed(7),
        )
        .unwrap();
        let mut game = Self { sim, yard, played: Vec::new(), notices: Vec::new() };
        game.tick(|_, _, _| Input::default());
        game.sim.link = link;
        game.idle(2.0);
        game
    }

    pub(crate) fn tick(&mut self, mut input: impl FnMut(usize, u64, &State) -> Input) {
        self.sim.tick(&mut self.yard, |client, at| input(client, at.tick, at.state)).unwrap();
        self.played.extend_from_slice(self.sim.server.played());
        self.notices.resize(self.sim.clients.len(), Vec::new());
        for (notices, client) in self.notices.iter_mut().zip(&self.sim.clients) {
            notices.extend_from_slice(client.notices());
        }
    }

    pub(crate) fn run(&mut self, seconds: f64, mut input: impl FnMut(usize, u64, &State) -> Input) {
        (0..self.ticks(seconds)).for_each(|_| self.tick(&mut input));
    }

    pub(crate) fn idle(&mut self, seconds: f64) {
        self.run(seconds, |_, _, _| Input::default());
    }

    pub(crate) fn ticks(&self, seconds: f64) -> u64 {
        (seconds * self.yard.rate).round() as u64
    }

    pub(crate) fn corrections(&self) -> u64 {
        self.sim.clients.iter().map(|client| client.stats().corrections).sum()
    }

    pub(crate) fn largest_correction(&self) -> f64 {
        self.sim.clients.iter().map(|client| client.stats().largest_correction).fold(0.0, f64::max)
    }

    /// What a client was told that another character did.
    pub(crate) fn cues(&self, client: usize, of: PlayerId) -> Vec<RemoteEvent> {
        let cues = self.notices[client].iter().filter_map(|notice| match *notice {
            Notice::Remote { player, event, .. } if player == of => Some(event),
            _ => None,
        });
        cues.collect()
    }

    /// A player's state on the server.
    pub(crate) fn state(&self, player: usize) -> State {
        *self.sim.server.state(PlayerId(player as u32)).unwrap()
    }

    /// A player's events on the server.
    pub(crate) fn events(&self, player: usize) -> Vec<Event> {
        let own = self.played.iter().filter(|played| played.player.0 as usize == player);
        own.flat_map(|played| played.events.clone()).collect()
    }

    /// The events that a client announced and did not withdraw.
    pub(crate) fn announced(&self, client: usize) -> Vec<Event> {
        let mut standing = Vec::new();
        for notice in &self.notices[client] {
            match *notice {
                Notice::Event { tick, event, .. } => standing.push((tick, event)),
                Notice::Withdrawn { tick, event, .. } => {
                    let at = standing.iter().position(|&known| known == (tick, event));
                    standing.remove(at.expect("only what was announced is withdrawn"));
                }
                _ => {}
            }
        }
        standing.into_iter().map(|(_, event)| event).collect()
    }
}

/// The events' kinds, sorted.
pub(crate) fn kinds(events: &[Event]) -> Vec<String> {
    let kind = |event| serde_json::to_value(event).unwrap()["kind"].as_str().unwrap().to_owned();
    let mut kinds: Vec<String> = events.iter().map(kind).collect();
    kinds.sort();
    kinds
}

/// Runs in a circle, and taps jump for one tick in forty.
pub(crate) fn frolic(client: usize, tick: u64, _: &State) -> Input {
    let mut input = Input::toward(heading(1.7 * tick as f64 + 90.0 * client as f64));
    input.buttons.set(Button::Jump, tick.is_multiple_of(40));
    input
}
