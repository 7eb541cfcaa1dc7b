//! Multiplayer for Traceur: the server decides every move, and each client predicts its own.
//!
//! [`Server`] and [`Client`] have no sockets and no clock. They take and give messages that may be
//! lost, repeated or reordered, so they run on any transport. [`udp`] is a ready one, and [`sim`]
//! joins them under simulated time.
//!
//! ```
//! use traceur::{Body, Controller, Input, Shape, SimpleWorld};
//! use traceur_net::{Client, Server, ServerOptions, StillLevel};
//!
//! let mut world = SimpleWorld::new();
//! world.add(Shape::cuboid([40.0, 1.0, 40.0])?, Body::at([0.0, -0.5, 0.0]))?;
//! let mut level = StillLevel::new(world, "yard", [0.0, 0.0, 0.0]);
//! let controller = Controller::default();
//! let mut server = Server::new(&controller, ServerOptions::default())?;
//! let mut client = Client::new(&controller, 60.0)?;
//!
//! for _ in 0..120 {
//!     client.update(1.0 / 60.0, &mut level, |_| Input::toward([1.0, 0.0, 0.0]))?;
//!     while let Some(message) = client.outgoing() {
//!         server.receive(7, &message, &level);
//!     }
//!     server.tick(&mut level)?;
//!     for (_peer, message) in server.outgoing() {
//!         client.receive(&message);
//!     }
//! }
//! assert!(client.drawn().unwrap().position.x > 5.0);
//! assert_eq!(client.stats().corrections, 0);
//! # Ok::<(), traceur_net::Error>(())
//! ```
//!
//! Two features are on by default: `udp`, and `scene` for `SceneLevel`, a level from a file. With `parallel`, a server's
//! tick is shared among the threads of rayon's pool.

mod between;
mod client;
mod command;
mod edit;
mod error;
mod impulses;
mod level;
mod mail;
mod played;
mod player;
mod props;
pub mod recording;
mod roster;
#[cfg(feature = "scene")]
mod scene;
mod server;
mod sight;
pub mod sim;
#[cfg(feature = "udp")]
pub mod udp;
mod view;
mod wire;

pub use self::client::{
    Client, ClientStats, Notice, Prompt, Remote, RemoteActivity, RemoteBody, RemoteEvent,
};
pub use self::error::{Error, JoinRefusal};
pub use self::level::{Fingerprint, Level, LevelThing, StillLevel};
pub use self::mail::Delivery;
pub use self::played::Played;
pub use self::player::PlayerId;
#[cfg(feature = "scene")]
pub use self::scene::SceneLevel;
pub use self::server::{Change, Message, Peer, Server, ServerOptions, ServerStats};
pub use self::sight::Sight;
pub use self::wire::{MAX_MESSAGE, PROTOCOL};

#[cfg(all(doctest, feature = "scene", feature = "udp"))]
#[doc = include_str!("../MANUAL.md")]
struct Guide;

#[cfg(doctest)]
#[doc = include_str!("online-game.md")]
struct GameGuide;
