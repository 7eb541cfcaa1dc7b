//! The client's end.

use std::fmt::Display;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::time::Instant;

use renet::RenetClient;
use renet_netcode::{ClientAuthentication, NETCODE_KEY_BYTES, NetcodeClientTransport};

use super::{CHANNEL, Key, Token, check_keyless, connection_config, unix_time};
use crate::{Client, Error};

/// How long a token that a client issues to itself lasts, in seconds.
const OWN_TOKEN_LIFETIME: u64 = 60;

/// Carries a [`Client`]'s messages.
#[derive(Debug)]
pub struct UdpClient {
    connection: RenetClient,
    sender: RenetClient,
    transport: NetcodeClientTransport,
    server: SocketAddr,
    polled: Instant,
    was_connected: bool,
}

impl UdpClient {
    /// Starts to connect to a server on loopback that has no key.
    pub fn connect_loopback(server: SocketAddr) -> Result<Self, Error> {
        check_keyless(server)?;
        // Netcode's way to have no key is one of zeros.
        Self::connect(Key([0; NETCODE_KEY_BYTES]).issue(server, OWN_TOKEN_LIFETIME)?)
    }

    /// Starts to connect to the server that a token is for.
    pub fn connect(token: Token) -> Result<Self, Error> {
        let server = token.server();
        if token.0.expire_timestamp <= unix_time().as_secs() {
            return Err(Error::Transport(format!("the token for {server} has expired")));
        }
        let local: IpAddr = match server.ip() {
            ip if ip.is_loopback() => ip,
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let authentication = ClientAuthentication::Secure { connect_token: token.0 };
        let transport =
            NetcodeClientTransport::new(unix_time(), authentication, UdpSocket::bind((local, 0))?);
        Ok(Self {
            connection: RenetClient::new(connection_config()),
            sender: RenetClient::new(connection_config()),
            transport: transport.map_err(|cause| Error::Transport(cause.to_string()))?,
            server,
            polled: Instant::now(),
            was_connected: false,
        })
    }

    /// Hands the client all that has come. Call it before each update. An error means that the
    /// connection has ended.
    pub fn receive(&mut self, client: &mut Client) -> Result<(), Error> {
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.polled, now);
        self.connection.update(elapsed);
        self.sender.update(elapsed);
        self.transport.update(elapsed, &mut self.connection).map_err(|cause| self.ended(cause))?;
        self.was_connected |= self.connection.is_connected();
        while let Some(message) = self.connection.receive_message(CHANNEL) {
            client.receive(&message);
        }
        Ok(())
    }

    /// Sends what the last update gave.
    pub fn send(&mut self, client: &mut Client) -> Result<(), Error> {
        // Left with the client until then, so that its first message is not lost.
        if self.connection.is_connected()
            && let Some(message) = client.outgoing()
        {
            self.sender.send_message(CHANNEL, message);
            self.transport.send_packets(&mut self.sender).map_err(|cause| self.ended(cause))?;
        }
        Ok(())
    }

    fn ended(&self, cause: impl Display) -> Error {
        let server = self.server;
        Error::Transport(match self.was_connected {
            true => format!("lost the server at {server}: {cause}"),
            false => format!(
                "cannot connect to {server} ({cause}); check the address, and that the token is from its key"
            ),
        })
    }
}

/// Tells the server that the client has gone.
impl Drop for UdpClient {
    fn drop(&mut self) {
        self.transport.disconnect();
    }
}
