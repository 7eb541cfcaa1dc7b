//! What a game tells the server and its clients about the world.

use traceur::glam::DVec3;
use traceur::{Body, BodyId, Controller, Shape, State, World};

use crate::{Error, PlayerId};

/// A world that can be posed for any recent tick. Server and clients each have their own, and these
/// must give the same bodies, with the same ids, for the same tick.
pub trait Level {
    /// Tells this level from any other. A client whose number differs is refused.
    fn fingerprint(&self) -> u64;

    /// The world during a tick. A client asks for ticks up to 4 s back, and a server for ticks up to
    /// its [`patience`](crate::ServerOptions::patience) back.
    fn at(&mut self, tick: u64) -> Result<&(dyn World + Sync), Error>;

    /// The ticks a second that [`Self::at`] counts in, if that matters. A server or client with
    /// another rate stops with [`Error::TickRate`].
    fn tick_rate(&self) -> Option<f64> {
        None
    }

    /// Where a player's feet start.
    fn spawn(&self, player: PlayerId) -> DVec3;

    /// The game's own rules, such as a respawn or a jump pad. Both sides apply them before each tick,
    /// so they are predicted.
    fn apply_rules(&self, _player: PlayerId, _tick: u64, _state: &mut State) -> Result<(), Error> {
        Ok(())
    }

    /// The controller of the characters that have been given this [kind](crate::Server::set_kind), if it is not the one
    /// that the server and the clients were made with. It is asked when a character's kind changes.
    fn controller_of(&self, _kind: u32) -> Option<&Controller> {
        None
    }

    /// Its doors and loads, which a server takes over on its first tick. Any other of those is a plain solid.
    fn things(&self) -> Vec<LevelThing> {
        Vec::new()
    }
}

/// A door or a load of a [`Level`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelThing {
    /// Its id in the level's world. It appears and goes when that body does.
    pub id: BodyId,
    /// Its shape.
    pub shape: Shape,
    /// The rest of it, as it starts.
    pub body: Body,
    /// Whether the level moves it too, as a door on a ship: a load, only until it has been carried.
    pub is_moved: bool,
}

impl LevelThing {
    /// One that the level does not move.
    pub fn new(id: BodyId, shape: Shape, body: Body) -> Self {
        Self { id, shape, body, is_moved: false }
    }
}

pub(crate) fn check_pace(level: &dyn Level, own: f64) -> Result<(), Error> {
    let other = level.tick_rate().filter(|&rate| rate != own);
    other.map_or(Ok(()), |level| Err(Error::TickRate { level, own }))
}

/// A level in which nothing moves, and where everyone starts in one place.
#[derive(Clone, Debug)]
pub struct StillLevel<W> {
    world: W,
    fingerprint: u64,
    spawn: DVec3,
}

impl<W> StillLevel<W> {
    /// Only `name` is compared between client and server, so it should change when the world does.
    pub fn new(world: W, name: &str, spawn: impl Into<DVec3>) -> Self {
        let fingerprint = Fingerprint::default().with(name.as_bytes()).value();
        Self { world, fingerprint, spawn: spawn.into() }
    }
}

impl<W: World + Sync> Level for StillLevel<W> {
    fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    fn at(&mut self, _tick: u64) -> Result<&(dyn World + Sync), Error> {
        Ok(&self.world)
    }

    fn spawn(&self, _player: PlayerId) -> DVec3 {
        self.spawn
    }
}

/// A hash that is the same on every platform and in every release (FNV-1a). It finds mistakes, not
/// forgeries.
#[derive(Clone, Copy, Debug)]
pub struct Fingerprint(u64);

impl Default for Fingerprint {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Fingerprint {
    /// This hash, continued over more bytes.
    #[must_use]
    pub fn with(self, bytes: &[u8]) -> Self {
        let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self(bytes.iter().fold(self.0, mix))
    }

    /// The hash.
    pub fn value(self) -> u64 {
        self.0
    }

    /// Covers every dial, and the ids and order of the moves.
    pub(crate) fn of_controller(controller: &Controller) -> u64 {
        Self::default().with(format!("{controller:?}").as_bytes()).value()
    }
}
