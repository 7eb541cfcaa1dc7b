//! A match over the real transport, on a network and clocks that are only in memory. The fuzzer uses
//! this file too.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant, SystemTime};

use traceur::{Body, Controller, Input, Shape, SimpleWorld};
use traceur_net::udp::{Key, Socket, Token, UdpClient, UdpServer};
use traceur_net::{Client, Error, Server, ServerOptions, StillLevel};

/// Low, so that a few ticks span the transport's timers.
pub(crate) const TICK_RATE: u32 = 20;
/// A connection's timeout, in ticks.
pub(crate) const TIMEOUT: u32 = 5 * TICK_RATE;
pub(crate) const SERVER: SocketAddr = address(7420);

pub(crate) const fn address(port: u16) -> SocketAddr {
    SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), port)
}

#[derive(Clone)]
pub(crate) struct Datagram {
    pub from: SocketAddr,
    pub to: SocketAddr,
    pub bytes: Vec<u8>,
}

#[derive(Default)]
pub(crate) struct Switch {
    /// What waits for each address.
    pub queues: BTreeMap<SocketAddr, VecDeque<io::Result<Datagram>>>,
    /// All that the ends have sent.
    pub log: Vec<Datagram>,
    /// Every send from this address fails.
    pub broken: Option<SocketAddr>,
    /// Whether an oversized datagram is an error, as on Windows, or is cut to fit.
    pub is_strict: bool,
    pub age: Duration,
}

impl Switch {
    /// Puts a datagram ahead of those that wait.
    pub(crate) fn inject(&mut self, from: SocketAddr, to: SocketAddr, bytes: Vec<u8>) {
        self.queues.entry(to).or_default().push_front(Ok(Datagram { from, to, bytes }));
    }
}

struct Port {
    switch: Arc<Mutex<Switch>>,
    address: SocketAddr,
    start: Instant,
    /// What its clock said at the switch's start.
    date: Duration,
}

impl Socket for Port {
    fn recv_from(&self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
        let mut switch = self.switch.lock().unwrap();
        let next = switch.queues.entry(self.address).or_default().pop_front();
        let Datagram { from, bytes, .. } = next.ok_or(ErrorKind::WouldBlock)??;
        if bytes.len() > buffer.len() && switch.is_strict {
            return Err(io::Error::other("the datagram is longer than the buffer"));
        }
        let length = bytes.len().min(buffer.len());
        buffer[..length].copy_from_slice(&bytes[..length]);
        Ok((length, from))
    }

    fn send_to(&self, bytes: &[u8], to: SocketAddr) -> io::Result<usize> {
        let mut switch = self.switch.lock().unwrap();
        if switch.broken == Some(self.address) {
            return Err(ErrorKind::NetworkUnreachable.into());
        }
        let datagram = Datagram { from: self.address, to, bytes: bytes.into() };
        switch.log.push(datagram.clone());
        switch.queues.entry(to).or_default().push_back(Ok(datagram));
        Ok(bytes.len())
    }

    fn now(&self) -> Instant {
        self.start + self.switch.lock().unwrap().age
    }

    fn date(&self) -> Duration {
        self.date + self.switch.lock().unwrap().age
    }
}

pub(crate) struct Player {
    pub address: SocketAddr,
    socket: UdpClient,
    pub client: Client,
    /// Why it stopped, if it has.
    pub error: Option<Error>,
}

pub(crate) struct Match {
    switch: Arc<Mutex<Switch>>,
    level: StillLevel<SimpleWorld>,
    pub key: Key,
    pub server: Server,
    listener: UdpServer,
    pub players: Vec<Player>,
    last_port: u16,
}

pub(crate) fn today() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap()
}

impl Match {
    /// A server for up to four players, whose clock says `date`.
    pub(crate) fn new(key: Key, date: Duration) -> Self {
        Self::reached_at(SERVER, key, date)
    }

    pub(crate) fn reached_at(public: SocketAddr, key: Key, date: Duration) -> Self {
        let mut world = SimpleWorld::new();
        world.add(Shape::cuboid([900.0, 1.0, 900.0]).unwrap(), Body::at([0.0, -0.5, 0.0])).unwrap();
        let mut options = ServerOptions::default().with_tick_rate(TICK_RATE.into());
        options.max_players = 4;
        let server = Server::new(&Controller::default(), options).unwrap();
        let switch = Arc::<Mutex<Switch>>::default();
        let port = Port { switch: switch.clone(), address: SERVER, start: Instant::now(), date };
        let listener =
            UdpServer::over(Box::new(port), &server, SERVER, &key, Some(public)).unwrap();
        let level = StillLevel::new(world, "floor", [0.0; 3]);
        Self { switch, level, key, server, listener, players: Vec::new(), last_port: 0 }
    }

    pub(crate) fn switch(&self) -> MutexGuard<'_, Switch> {
        self.switch.lock().unwrap()
    }

    pub(crate) fn token(&self) -> Token {
        self.key.issue(SERVER, 300).unwrap()
    }

    /// Adds a client whose clock said `date` at the start, and gives its place among the players.
    pub(crate) fn add(&mut self, token: Token, date: Duration) -> usize {
        self.last_port += 1;
        let address = address(self.last_port);
        let port = Port { switch: self.switch.clone(), address, start: Instant::now(), date };
        let client = Client::new(&Controller::default(), TICK_RATE.into()).unwrap();
        let socket = UdpClient::over(Box::new(port), token);
        self.players.push(Player { address, socket, client, error: None });
        self.players.len() - 1
    }

    pub(crate) fn tick(&mut self) {
        self.switch().age += Duration::from_secs(1) / TICK_RATE;
        for player in self.players.iter_mut().filter(|player| player.error.is_none()) {
            let Player { socket, client, .. } = player;
            let (seconds, input) = (1.0 / f64::from(TICK_RATE), Input::toward([1.0, 0.0, 0.0]));
            player.error = (socket.receive(client))
                .and_then(|()| client.update(seconds, &mut self.level, |_| input))
                .and_then(|()| socket.send(client))
                .err();
        }
        self.listener.receive(&mut self.server, &self.level).expect("nothing stops a server");
        self.server.tick(&mut self.level).expect("nothing stops a server");
        self.listener.send(&mut self.server).expect("nothing stops a server");
    }

    /// Ticks until the server plays a new input of this player's and the player hears of it, or until
    /// the player stops, with the reason.
    pub(crate) fn settle(&mut self, player: usize) -> Result<(), String> {
        let (start, mut goal) = (self.server.last_tick(), u64::MAX);
        for _ in 0..3 * TIMEOUT {
            self.tick();
            let Player { client, error, .. } = &self.players[player];
            if let Some(error) = error {
                return Err(error.to_string());
            }
            // What stands in for a missing input has no movement.
            let own = self.server.played().iter().filter(|it| Some(it.player) == client.player());
            let moved = own.filter(|it| it.tick > start && it.input().movement.x > 0.0);
            goal = moved.map(|played| played.tick).fold(goal, u64::min);
            if client.stats().confirmed_tick >= goal {
                return Ok(());
            }
        }
        panic!("player {player} has stalled");
    }
}
