//! A server and its clients over bad links, under simulated time: for testing a game's own moves
//! and levels.

use std::collections::BTreeMap;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur::{Controller, Input};

use crate::{Client, Error, Level, Peer, Prompt, Server, ServerOptions};

/// What the UDP transport adds to a message, in bytes: 28 for IPv4 and UDP, and up to 21 for netcode.
pub const PACKET_OVERHEAD: usize = 49;

/// How bad every link is. The default is a perfect one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// The mean round trip, in seconds.
    pub round_trip: f64,
    /// Each message is early or late by up to this, evenly spread, in seconds.
    pub jitter: f64,
    /// The share of messages lost in each direction. 1 is an outage.
    pub loss: f64,
    /// The share of messages that come twice.
    pub repeats: f64,
}

impl Link {
    /// A link that repeats nothing.
    pub fn new(round_trip: f64, jitter: f64, loss: f64) -> Self {
        Self { round_trip, jitter, loss, repeats: 0.0 }
    }

    fn validate(&self) -> Result<(), traceur::Error> {
        traceur::Error::check("link.round_trip", self.round_trip, 0.0, 60.0)?;
        traceur::Error::check("link.jitter", self.jitter, 0.0, 60.0)?;
        traceur::Error::check("link.loss", self.loss, 0.0, 1.0)?;
        traceur::Error::check("link.repeats", self.repeats, 0.0, 1.0)
    }
}

/// One direction of all links: messages by their time of arrival in microseconds, then of sending.
#[derive(Debug)]
struct Wires {
    flying: BTreeMap<(u64, u64), (Peer, Vec<u8>)>,
    sent: u64,
    random: Pcg64,
}

impl Wires {
    fn new(seed: u64) -> Self {
        Self { flying: BTreeMap::new(), sent: 0, random: Pcg64::seed_from_u64(seed) }
    }

    fn send(&mut self, link: &Link, now: f64, peer: Peer, message: &[u8]) {
        if self.random.random_bool(link.loss) {
            return;
        }
        for _ in 0..1 + u8::from(self.random.random_bool(link.repeats)) {
            let delay = 0.5 * link.round_trip + link.jitter * self.random.random_range(-1.0..=1.0);
            self.sent += 1;
            self.flying.insert(
                (((now + delay.max(0.0)) * 1e6) as u64, self.sent),
                (peer, message.to_vec()),
            );
        }
    }

    fn carries(&self, peer: Peer) -> bool {
        self.flying.values().any(|message| message.0 == peer)
    }

    fn arrival(&mut self, now: f64) -> Option<(Peer, Vec<u8>)> {
        let first = self.flying.first_entry()?;
        (first.key().0 <= (now * 1e6) as u64).then(|| first.remove())
    }
}

/// How a [`Simulation`] is set up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SimulationOptions {
    /// The server's options. The clients take its tick rate.
    pub server: ServerOptions,
    /// How many clients join at the start.
    pub clients: usize,
    /// What lies between each and the server.
    pub link: Link,
    /// Decides which messages are lost, late or repeated.
    pub seed: u64,
}

impl SimulationOptions {
    /// This many clients on such a link, with a default server and the seed 0.
    pub fn new(clients: usize, link: Link) -> Self {
        Self { server: ServerOptions::default(), clients, link, seed: 0 }
    }

    /// These options with another server.
    #[must_use]
    pub fn with_server(self, server: ServerOptions) -> Self {
        Self { server, ..self }
    }

    /// These options with another seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

/// A whole match in one value. The same seed and inputs give the same match.
///
/// ```
/// use traceur::{Body, Controller, Input, Shape, SimpleWorld};
/// use traceur_net::StillLevel;
/// use traceur_net::sim::{Link, Simulation, SimulationOptions};
///
/// let mut world = SimpleWorld::new();
/// world.add(Shape::cuboid([40.0, 1.0, 40.0])?, Body::at([0.0, -0.5, 0.0]))?;
/// let mut level = StillLevel::new(world, "yard", [0.0, 0.0, 0.0]);
///
/// // A round trip of 150 ms, 30 ms of jitter and 5% loss.
/// let options = SimulationOptions::new(1, Link::new(0.15, 0.03, 0.05));
/// let mut game = Simulation::new(&Controller::default(), options)?;
/// for _ in 0..120 {
///     game.tick(&mut level, |_client, _prompt| Input::toward([1.0, 0.0, 0.0]))?;
/// }
/// assert!(game.clients[0].drawn().unwrap().position.x > 4.0);
/// # Ok::<(), traceur_net::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Simulation {
    /// The server.
    pub server: Server,
    /// The clients; the index of each is its [`Peer`]. Push one to have it join.
    pub clients: Vec<Client>,
    /// The links, which may be changed between ticks.
    pub link: Link,
    /// All that the server has sent, with [`PACKET_OVERHEAD`], in bytes.
    pub bytes_down: u64,
    up: Wires,
    down: Wires,
}

impl Simulation {
    /// A server, and clients that are about to join it.
    pub fn new(controller: &Controller, options: SimulationOptions) -> Result<Self, Error> {
        let SimulationOptions { server, clients, link, seed } = options;
        link.validate()?;
        let clients = (0..clients).map(|_| Client::new(controller, server.tick_rate));
        Ok(Self {
            server: Server::new(controller, server)?,
            clients: clients.collect::<Result<_, _>>()?,
            link,
            bytes_down: 0,
            up: Wires::new(seed),
            down: Wires::new(!seed),
        })
    }

    /// The simulated time, in seconds.
    pub fn time(&self) -> f64 {
        self.server.last_tick() as f64 / self.server.options().tick_rate
    }

    /// Updates every client and then ticks the server. `input` is asked with a client's index.
    ///
    /// A client that the server has disconnected [is told](Client::is_disconnected) once it has read all that was on its way.
    pub fn tick(
        &mut self,
        level: &mut dyn Level,
        mut input: impl FnMut(usize, Prompt<'_>) -> Input,
    ) -> Result<(), Error> {
        self.link.validate()?;
        let (now, dt) = (self.time(), 1.0 / self.server.options().tick_rate);
        while let Some((peer, message)) = self.down.arrival(now) {
            if let Some(client) = self.clients.get_mut(peer as usize) {
                client.receive(&message);
            }
        }
        for (index, client) in self.clients.iter_mut().enumerate() {
            client.update(dt, level, |prompt| input(index, prompt))?;
            let has_left = client.player().is_some_and(|it| self.server.state(it).is_none());
            if has_left && !client.is_disconnected() && !self.down.carries(index as Peer) {
                client.disconnect();
            }
            while let Some(message) = client.outgoing() {
                self.up.send(&self.link, now, index as Peer, &message);
            }
        }
        while let Some((peer, message)) = self.up.arrival(now) {
            self.server.receive(peer, &message, level);
        }
        self.server.tick(level)?;
        for (peer, message) in self.server.outgoing() {
            self.bytes_down += (message.len() + PACKET_OVERHEAD) as u64;
            self.down.send(&self.link, now, peer, &message);
        }
        Ok(())
    }
}
