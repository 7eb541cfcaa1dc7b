//! A transport over renet and netcode: UDP, encrypted, with connect tokens.
//!
//! Without a [`Key`] anyone could join and read the traffic, so that is allowed on loopback only.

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
