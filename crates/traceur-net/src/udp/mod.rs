//! A transport over netcode: UDP, encrypted, with connect tokens.
//!
//! Without a [`Key`] anyone could join and read the traffic, so that is allowed on loopback only.
//!
//! ```
//! use traceur::{Controller, Input, SimpleWorld};
//! use traceur_net::udp::{Key, UdpClient, UdpServer};
//! use traceur_net::{Client, Server, ServerOptions, StillLevel};
//!
//! let controller = Controller::default();
//! let mut level = StillLevel::new(SimpleWorld::new(), "sky", [0.0, 0.0, 0.0]);
//! let mut server = Server::new(&controller, ServerOptions::default())?;
//! let key = Key::generate();
//! let mut listener = UdpServer::bind(&server, ([127, 0, 0, 1], 0).into(), &key, None)?;
//!
//! // A game's login service issues the token, and hands it to the client.
//! let token = key.issue(listener.address(), 60)?;
//! let mut socket = UdpClient::connect(token)?;
//! let mut client = Client::new(&controller, 60.0)?;
//!
//! while client.player().is_none() {
//!     socket.receive(&mut client)?;
//!     client.update(1.0 / 60.0, &mut level, |_| Input::default())?;
//!     socket.send(&mut client)?;
//!
//!     listener.receive(&mut server, &level)?;
//!     server.tick(&mut level)?;
//!     listener.send(&mut server)?;
//!     std::thread::sleep(std::time::Duration::from_millis(16));
//! }
//! assert_eq!(server.players().len(), 1);
//! # Ok::<(), traceur_net::Error>(())
//! ```

mod access;
mod client;
mod gate;
mod knock;
mod screen;
mod seal;
mod server;
mod socket;
mod threaded;
mod token;

use std::time::{Duration, SystemTime};

pub use self::access::{Key, check_keyless};
pub use self::client::UdpClient;
pub use self::server::UdpServer;
pub use self::socket::Socket;
pub use self::threaded::ThreadedUdpServer;
pub use self::token::Token;

/// Never changed: tokens hold it, and a client of another release must get far enough to be told why
/// it is refused.
const PROTOCOL_ID: u64 = u64::from_be_bytes(*b"traceur\0");
/// A connection that is silent for this long has ended.
const TIMEOUT: Duration = Duration::from_secs(5);
/// How long a client has to finish netcode's handshake, in seconds: a timeout for each of its two steps.
const GRANT_SECONDS: u64 = 2 * TIMEOUT.as_secs();

// A message is a packet's whole payload.
const _: () = assert!(crate::MAX_MESSAGE <= renetcode2::NETCODE_MAX_PAYLOAD_BYTES);

fn unix_time() -> Duration {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}
