//! The server's end.

use std::collections::BTreeMap;
use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use renet::{RenetServer, ServerEvent};
use renet_netcode::{NetcodeServerTransport, ServerAuthentication, ServerConfig};

use super::access::{check_keyless, check_reachable};
use super::{CHANNEL, Key, PROTOCOL_ID, TIMEOUT, connection_config, unix_time};
use crate::{Change, Error, Level, Peer, Server};

/// Connections beyond the players', so that a full server can still say that it is.
const SPARE_CONNECTIONS: usize = 24;
/// How often renet is told the time. Unreliable channels need it only to forget old packets.
const AGEING: Duration = Duration::from_millis(50);

/// Carries a [`Server`]'s messages.
#[derive(Debug)]
pub struct UdpServer {
    connections: RenetServer,
    senders: RenetServer,
    transport: NetcodeServerTransport,
    address: SocketAddr,
    polled: Instant,
    /// The time that renet has not been told of yet.
    unaged: Duration,
    /// The connections that have no player yet, and since when.
    strangers: BTreeMap<Peer, Instant>,
}

impl UdpServer {
    /// Listens on `address`, which needs a `key` unless it is loopback. `public` is the address in
    /// the tokens, if it is another.
    pub fn bind(
        server: &Server,
        address: SocketAddr,
        key: Option<&Key>,
        public: Option<SocketAddr>,
    ) -> Result<Self, Error> {
        if key.is_none() {
            check_keyless(address)?;
        }
        if let Some(public) = public.or(address.ip().is_unspecified().then_some(address)) {
            check_reachable(public)?;
        }
        let socket = UdpSocket::bind(address)
            .map_err(|cause| Error::Transport(format!("cannot listen on {address}: {cause}")))?;
        let address = socket.local_addr()?;
        let config = ServerConfig {
            current_time: unix_time(),
            max_clients: server.settings().max_players + SPARE_CONNECTIONS,
            protocol_id: PROTOCOL_ID,
            public_addresses: vec![public.unwrap_or(address)],
            authentication: key.map_or(ServerAuthentication::Unsecure, |key| {
                ServerAuthentication::Secure { private_key: key.0 }
            }),
        };
        Ok(Self {
            connections: RenetServer::new(connection_config()),
            senders: RenetServer::new(connection_config()),
            transport: NetcodeServerTransport::new(config, socket)?,
            address,
            polled: Instant::now(),
            unaged: Duration::ZERO,
            strangers: BTreeMap::new(),
        })
    }

    /// The address listened on, with the port that the system chose if 0 was asked for.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where a connection comes from.
    pub fn address_of(&self, peer: Peer) -> Option<SocketAddr> {
        self.transport.client_addr(peer)
    }

    /// Hands the server all that has come. Call it before each tick; with hundreds of players, call
    /// it in between too, or the socket's buffer overflows.
    pub fn receive(&mut self, server: &mut Server, level: &dyn Level) -> Result<(), Error> {
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.polled, now);
        self.unaged += elapsed;
        if self.unaged >= AGEING {
            self.connections.update(self.unaged);
            self.senders.update(std::mem::take(&mut self.unaged));
        }
        let updated = self.transport.update(elapsed, &mut self.connections);
        updated.map_err(|cause| Error::Transport(cause.to_string()))?;
        while let Some(event) = self.connections.get_event() {
            match event {
                ServerEvent::ClientConnected { client_id } => {
                    self.senders.add_connection(client_id);
                    self.strangers.insert(client_id, now);
                }
                ServerEvent::ClientDisconnected { client_id, .. } => {
                    self.senders.remove_connection(client_id);
                    self.strangers.remove(&client_id);
                    server.disconnect(client_id);
                }
            }
        }
        while self.senders.get_event().is_some() {}
        for peer in self.connections.clients_id() {
            while let Some(message) = self.connections.receive_message(peer, CHANNEL) {
                server.receive(peer, &message, level);
            }
        }
        Ok(())
    }

    /// Sends what the last tick gave. Call it after each.
    pub fn send(&mut self, server: &mut Server) {
        for change in server.changes() {
            if let Change::Joined { peer, .. } = change {
                self.strangers.remove(peer);
            }
        }
        for (&peer, _) in self.strangers.iter().filter(|(_, since)| since.elapsed() > TIMEOUT) {
            self.connections.disconnect(peer);
        }
        for (peer, message) in server.outgoing() {
            self.senders.send_message(peer, CHANNEL, message);
        }
        self.transport.send_packets(&mut self.senders);
    }
}

/// Tells the clients that the server has gone.
impl Drop for UdpServer {
    fn drop(&mut self) {
        self.transport.disconnect_all(&mut self.connections);
    }
}
