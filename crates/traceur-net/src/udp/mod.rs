//! A transport over renet and netcode: UDP, encrypted, with connect tokens.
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
mod server;

use std::time::{Duration, SystemTime};

use renet::{ChannelConfig, ConnectionConfig, SendType};

pub use self::access::{Key, Token, check_keyless};
pub use self::client::UdpClient;
pub use self::server::UdpServer;

/// Never changed, so that a client of another release gets far enough to be told why it is refused.
const PROTOCOL_ID: u64 = u64::from_be_bytes(*b"traceur\0");
const CHANNEL: u8 = 0;
/// A connection that is silent for this long has ended.
const TIMEOUT: Duration = Duration::from_secs(5);
/// The most bytes that wait on a connection in each direction.
const CHANNEL_BYTES: usize = 64 * 1024;

/// Each end keeps one renet connection that only receives and one that only sends. One that did both
/// would follow every packet with another to acknowledge, which the messages do for themselves.
fn connection_config() -> ConnectionConfig {
    let channel = ChannelConfig {
        channel_id: CHANNEL,
        max_memory_usage_bytes: CHANNEL_BYTES,
        send_type: SendType::Unreliable,
    };
    ConnectionConfig {
        available_bytes_per_tick: CHANNEL_BYTES as u64,
        server_channels_config: vec![channel.clone()],
        client_channels_config: vec![channel],
    }
}

fn unix_time() -> Duration {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}
