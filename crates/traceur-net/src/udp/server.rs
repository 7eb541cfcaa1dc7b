//! The server's end.
//!
//! It drives netcode itself. The ready-made transport visits every connection on each read and each
//! send, and looks each one up in a list of all, which is slow with hundreds.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::net::{SocketAddr, UdpSocket};
use std::ops::Bound;
use std::time::{Duration, Instant};

use renet::RenetClient;
use renetcode::{
    NETCODE_MAX_PACKET_BYTES, NetcodeServer, ServerAuthentication, ServerConfig, ServerResult,
};

use super::access::{check_keyless, check_reachable};
use super::{CHANNEL, Key, PROTOCOL_ID, TIMEOUT, connection_config, unix_time};
use crate::{Change, Error, Level, Peer, Server};

/// Connections beyond the players', so that a full server can still say that it is.
const SPARE_CONNECTIONS: usize = 24;
/// Each connection is kept alive or timed out at least this often. They take turns.
const UPKEEP: Duration = Duration::from_millis(200);

/// Carries a [`Server`]'s messages.
#[derive(Debug)]
pub struct UdpServer {
    netcode: NetcodeServer,
    switchboard: Switchboard,
    address: SocketAddr,
    polled: Instant,
    /// The connection that last had its upkeep.
    tended: Peer,
}

#[derive(Debug)]
struct Switchboard {
    socket: UdpSocket,
    links: BTreeMap<Peer, Box<Link>>,
}

#[derive(Debug)]
struct Link {
    receiver: RenetClient,
    sender: RenetClient,
    /// When renet was last told the time, which it needs only to forget old packets.
    aged: Instant,
    /// When it connected, if it has no player yet.
    stranger_since: Option<Instant>,
}

impl UdpServer {
    /// Listens on a loopback address, for any client on this machine.
    pub fn bind_loopback(server: &Server, address: SocketAddr) -> Result<Self, Error> {
        Self::open(server, address, None, None)
    }

    /// Listens on `address`, for clients with a token from `key`. `public` is the address in the
    /// tokens, if it is another.
    pub fn bind(
        server: &Server,
        address: SocketAddr,
        key: &Key,
        public: Option<SocketAddr>,
    ) -> Result<Self, Error> {
        Self::open(server, address, Some(key), public)
    }

    fn open(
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
        socket.set_nonblocking(true)?;
        let address = socket.local_addr()?;
        let config = ServerConfig {
            current_time: unix_time(),
            max_clients: server.options().max_players + SPARE_CONNECTIONS,
            protocol_id: PROTOCOL_ID,
            public_addresses: vec![public.unwrap_or(address)],
            authentication: key.map_or(ServerAuthentication::Unsecure, |key| {
                ServerAuthentication::Secure { private_key: key.0 }
            }),
        };
        Ok(Self {
            netcode: NetcodeServer::new(config),
            switchboard: Switchboard { socket, links: BTreeMap::new() },
            address,
            polled: Instant::now(),
            tended: 0,
        })
    }

    /// The address listened on, with the port that the system chose if 0 was asked for.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where a connection comes from.
    pub fn address_of(&self, peer: Peer) -> Option<SocketAddr> {
        self.netcode.client_addr(peer)
    }

    /// Hands the server all that has come. Call it before each tick; with hundreds of players, call
    /// it in between too, or the socket's buffer overflows.
    pub fn receive(&mut self, server: &mut Server, level: &dyn Level) -> Result<(), Error> {
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.polled, now);
        self.netcode.update(elapsed);
        let mut packet = [0; NETCODE_MAX_PACKET_BYTES];
        loop {
            match self.switchboard.socket.recv_from(&mut packet) {
                Ok((length, from)) => {
                    let result = self.netcode.process_packet(from, &mut packet[..length]);
                    self.switchboard.handle(result, server, level);
                }
                Err(cause) => match cause.kind() {
                    ErrorKind::WouldBlock | ErrorKind::Interrupted => break,
                    // Windows says so of an earlier packet that found nobody.
                    ErrorKind::ConnectionReset => {}
                    _ => return Err(Error::Transport(cause.to_string())),
                },
            }
        }
        let share = elapsed.div_duration_f64(UPKEEP).min(1.0);
        for _ in 0..(self.switchboard.links.len() as f64 * share).ceil() as usize {
            self.tend_next(now, server, level);
        }
        Ok(())
    }

    fn tend_next(&mut self, now: Instant, server: &mut Server, level: &dyn Level) {
        let links = &mut self.switchboard.links;
        let mut later = links.range((Bound::Excluded(self.tended), Bound::Unbounded));
        self.tended = later.next().or(links.first_key_value()).map_or(0, |(&peer, _)| peer);
        let Some(link) = links.get_mut(&self.tended) else { return };
        let elapsed = now.saturating_duration_since(std::mem::replace(&mut link.aged, now));
        link.receiver.update(elapsed);
        link.sender.update(elapsed);
        let loiters = link.stranger_since.is_some_and(|since| since.elapsed() > TIMEOUT);
        let result = match loiters || link.receiver.is_disconnected() {
            true => self.netcode.disconnect(self.tended),
            false => self.netcode.update_client(self.tended),
        };
        self.switchboard.handle(result, server, level);
    }

    /// Sends what the last tick gave. Call it after each.
    pub fn send(&mut self, server: &mut Server) -> Result<(), Error> {
        let Switchboard { socket, links } = &mut self.switchboard;
        for change in server.changes() {
            if let Change::Joined { peer, .. } = change
                && let Some(link) = links.get_mut(peer)
            {
                link.stranger_since = None;
            }
        }
        for (peer, message) in server.outgoing() {
            let Some(link) = links.get_mut(&peer) else { continue };
            link.sender.send_message(CHANNEL, message);
            for packet in link.sender.get_packets_to_send() {
                if let Ok((to, sealed)) = self.netcode.generate_payload_packet(peer, &packet) {
                    post(socket, sealed, to);
                }
            }
        }
        Ok(())
    }
}

impl Switchboard {
    fn handle(&mut self, result: ServerResult<'_, '_>, server: &mut Server, level: &dyn Level) {
        match result {
            ServerResult::None => {}
            ServerResult::PacketToSend { addr, payload } => post(&self.socket, payload, addr),
            ServerResult::Payload { client_id, payload } => {
                let Some(link) = self.links.get_mut(&client_id) else { return };
                link.receiver.process_packet(payload);
                while let Some(message) = link.receiver.receive_message(CHANNEL) {
                    server.receive(client_id, &message, level);
                }
            }
            ServerResult::ClientConnected { client_id, addr, payload, .. } => {
                let [receiver, sender] = [(); 2].map(|()| RenetClient::new(connection_config()));
                let now = Instant::now();
                let link = Link { receiver, sender, aged: now, stranger_since: Some(now) };
                self.links.insert(client_id, Box::new(link));
                post(&self.socket, payload, addr);
            }
            ServerResult::ClientDisconnected { client_id, addr, payload } => {
                self.links.remove(&client_id);
                server.disconnect(client_id);
                if let Some(payload) = payload {
                    post(&self.socket, payload, addr);
                }
            }
        }
    }
}

/// A packet that cannot be sent is lost, as any may be.
fn post(socket: &UdpSocket, packet: &[u8], to: SocketAddr) {
    _ = socket.send_to(packet, to);
}

/// Tells the clients that the server has gone.
impl Drop for UdpServer {
    fn drop(&mut self) {
        for &peer in self.switchboard.links.keys() {
            if let ServerResult::ClientDisconnected { addr, payload: Some(payload), .. } =
                self.netcode.disconnect(peer)
            {
                post(&self.switchboard.socket, payload, addr);
            }
        }
    }
}
