//! A server and a client in one process, on a clock that is turned by hand.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::TimeUpdateStrategy;
use bevy_traceur::TraceurPlugin;
use lightyear::prelude::client::{ClientPlugins, InputDelayConfig, RawClient};
use lightyear::prelude::server::{RawServer, ServerPlugins};
use lightyear::prelude::*;
use mock_instant::global::MockClock;

use crate::journal::Journal;
use crate::wire::Wire;
use crate::{bot, client, glue, journal, level, server};

pub const TICK: Duration = Duration::from_nanos(16_666_667);

/// Long enough to connect, agree on the tick and be given a character.
const JOINING: Duration = Duration::from_secs(2);
/// Long enough to run the course, be knocked about and come to rest.
const RUNNING: Duration = Duration::from_secs(9);

/// Only a name for the client: no socket is opened.
const ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 1);

/// lightyear times its pings by one clock for the whole process, so playthroughs take turns.
static CLOCK: Mutex<()> = Mutex::new(());

#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    /// Of the line's jitter and loss.
    pub seed: u64,
    pub frame: Duration,
    /// How many ticks the client waits before it plays an input.
    pub input_delay: u16,
}

impl Default for Conditions {
    fn default() -> Self {
        Self { seed: 0, frame: TICK, input_delay: 0 }
    }
}

/// An app, with its end of the line.
#[derive(Deref, DerefMut)]
pub struct Machine {
    #[deref]
    app: App,
    link: Entity,
    pub outgoing: Wire,
}

pub struct Playthrough {
    pub server: Machine,
    pub client: Machine,
    frame: Duration,
    now: Duration,
    _turn: MutexGuard<'static, ()>,
}

impl Playthrough {
    /// Plays until the client has joined, and starts the journals from there.
    pub fn join(Conditions { seed, frame, input_delay }: Conditions) -> Self {
        let _turn = CLOCK.lock().unwrap_or_else(PoisonError::into_inner);

        let mut app = game(ServerPlugins { tick_duration: TICK }, server::plugin, frame);
        let listener = app.world_mut().spawn(RawServer).insert(Linked).id();
        let link = (LinkOf { server: listener }, Link::default(), PeerAddr(ADDRESS));
        let server = Machine::new(app, link, 2 * seed);

        let mut app = game(ClientPlugins { tick_duration: TICK }, client::plugin, frame);
        let delay = InputDelayConfig::fixed_input_delay(input_delay);
        app.insert_resource(InputTimelineConfig::default().with_input_delay(delay));
        let link = (RawClient, ReplicationReceiver, LocalAddr(ADDRESS));
        let client = Machine::new(app, link, 2 * seed + 1);

        let mut this = Self { server, client, frame, now: Duration::ZERO, _turn };
        this.play(JOINING);
        this.server.insert_resource(Journal::default());
        this.client.insert_resource(Journal::default());
        this
    }

    /// Has the bot run the course.
    pub fn run(&mut self) {
        self.client.add_systems(Update, bot::steer);
        self.play(RUNNING);
    }

    pub fn play(&mut self, time: Duration) {
        let end = self.now + time;
        while self.now < end {
            self.now += self.frame;
            MockClock::advance(self.frame);
            self.client.play_frame(&mut self.server.outgoing, self.now);
            self.server.play_frame(&mut self.client.outgoing, self.now);
        }
    }
}

impl Machine {
    fn new(mut app: App, link: impl Bundle, seed: u64) -> Self {
        let link = app.world_mut().spawn(link).insert(Linked).id();
        Self { app, link, outgoing: Wire::new(seed) }
    }

    pub fn journal(&self) -> &Journal {
        self.world().resource()
    }

    fn play_frame(&mut self, incoming: &mut Wire, now: Duration) {
        incoming.deliver_to(self.app.world_mut().entity_mut(self.link), now);
        self.app.update();
        self.outgoing.take_from(self.app.world_mut().entity_mut(self.link), now);
    }
}

fn game(lightyear: impl PluginGroup, role: fn(&mut App), frame: Duration) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin, TraceurPlugin::default()))
        .add_plugins(lightyear)
        .add_plugins((glue::plugin, role, journal::plugin))
        .add_systems(Startup, level::spawn)
        .insert_resource(TimeUpdateStrategy::ManualDuration(frame));
    app.finish();
    app.cleanup();
    app
}
