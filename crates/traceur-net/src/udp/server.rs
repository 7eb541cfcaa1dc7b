//! The server's end.

use std::collections::BTreeMap;
use std::fmt;
use std::net::SocketAddr;
use std::ops::Bound;
use std::time::{Duration, Instant};

use renetcode2::{NetcodeServer, ServerResult};

use super::access::{check_keyless, check_reachable};
use super::gate::{Gate, SOCKET, Time};
use super::socket::{self, Reads, Socket};
use super::{Key, TIMEOUT, screen};
use crate::{Change, Error, Level, Peer, Server};

/// Connections beyond the players', so that a full server can still say that it is.
const SPARE_CONNECTIONS: usize = 24;
/// Each connection is kept alive or timed out at least this often. They take turns.
const UPKEEP: Duration = Duration::from_millis(200);

/// Carries a [`Server`]'s messages.
pub struct UdpServer {
    socket: Box<dyn Socket>,
    address: SocketAddr,
    gate: Gate,
    netcode: NetcodeServer,
    links: BTreeMap<Peer, Link>,
    polled: Instant,
    /// The connection that last had its upkeep.
    tended: Peer,
}

struct Link {
    /// Its place in netcode's list.
    slot: usize,
    address: SocketAddr,
    /// Since when it has had no player, if it has none.
    stranger_since: Option<Instant>,
}

/// What is left to do about something that netcode has done.
enum News<'a> {
    Nothing,
    Message(Peer, &'a [u8]),
    Connected(Peer, SocketAddr),
    Disconnected(Peer),
}

impl UdpServer {
    /// Listens on a loopback address, for any client on this machine.
    pub fn bind_loopback(server: &Server, address: SocketAddr) -> Result<Self, Error> {
        check_keyless(address)?;
        let (socket, address) = listen(address)?;
        Ok(Self::new(socket, server, address, Gate::new(None, address)))
    }

    /// Listens on `address`, for clients with a token from `key`. `public` is the address in the
    /// tokens, if it is another.
    pub fn bind(
        server: &Server,
        address: SocketAddr,
        key: &Key,
        public: Option<SocketAddr>,
    ) -> Result<Self, Error> {
        if let Some(public) = public.or(address.ip().is_unspecified().then_some(address)) {
            check_reachable(public)?;
        }
        let (socket, address) = listen(address)?;
        Self::over(socket, server, address, key, public)
    }

    /// As [`Self::bind`], over a socket of your own that is bound to `address`.
    pub fn over(
        socket: Box<dyn Socket>,
        server: &Server,
        address: SocketAddr,
        key: &Key,
        public: Option<SocketAddr>,
    ) -> Result<Self, Error> {
        let public = public.unwrap_or(address);
        check_reachable(public)?;
        Ok(Self::new(socket, server, address, Gate::new(Some(key), public)))
    }

    fn new(socket: Box<dyn Socket>, server: &Server, address: SocketAddr, gate: Gate) -> Self {
        let connections = server.options().max_players + SPARE_CONNECTIONS;
        let netcode = NetcodeServer::new(gate.netcode_config(connections));
        let polled = socket.now();
        Self { socket, address, gate, netcode, links: BTreeMap::new(), polled, tended: 0 }
    }

    /// The address listened on, with the port that the system chose if 0 was asked for.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where a connection comes from.
    pub fn address_of(&self, peer: Peer) -> Option<SocketAddr> {
        Some(self.links.get(&peer)?.address)
    }

    /// Hands the server what has come, up to 2,048 datagrams. Call it before each tick; with hundreds
    /// of players, call it in between too, or the socket's buffer overflows.
    pub fn receive(&mut self, server: &mut Server, level: &dyn Level) -> Result<(), Error> {
        self.poll(&mut |peer, message| deliver(peer, message, server, level));
        Ok(())
    }

    /// Gives each message that has come, and `None` for each connection that has ended.
    pub(super) fn poll(&mut self, take: Take<'_>) {
        let now = self.socket.now();
        let elapsed = now - std::mem::replace(&mut self.polled, now);
        self.netcode.update(elapsed);
        let time = Time { age: self.netcode.current_time(), date: self.socket.date() };
        let mut reads = Reads::new();
        while let Some((datagram, from)) = reads.next(&*self.socket) {
            let is_full = self.links.len() >= self.netcode.max_clients();
            if let Some(answer) = self.gate.answer(datagram, time, is_full) {
                _ = self.socket.send_to(&answer, from);
            } else if self.is_for_netcode(datagram, from) {
                let news = post(&*self.socket, self.netcode.process_packet(SOCKET, from, datagram));
                self.act_on(news, take);
            }
        }
        let share = elapsed.div_duration_f64(UPKEEP).min(1.0);
        for _ in 0..(self.links.len() as f64 * share).ceil() as usize {
            self.tend_next(take);
        }
    }

    fn is_for_netcode(&self, datagram: &[u8], from: SocketAddr) -> bool {
        let is_connected = || self.links.values().any(|link| link.address == from);
        screen::is_readable(datagram) && !(screen::is_handshake(datagram) && is_connected())
    }

    fn tend_next(&mut self, take: Take<'_>) {
        let mut later = self.links.range((Bound::Excluded(self.tended), Bound::Unbounded));
        let Some((&peer, link)) = later.next().or(self.links.first_key_value()) else { return };
        self.tended = peer;
        let result = match link.stranger_since.is_some_and(|since| self.polled - since > TIMEOUT) {
            true => self.netcode.disconnect(peer),
            false => self.netcode.update_client(link.slot, peer),
        };
        match post(&*self.socket, result) {
            News::Disconnected(_) => self.act_on(News::Disconnected(peer), take),
            _ => _ = post(&*self.socket, self.netcode.generate_client_ping(link.slot, peer)),
        }
    }

    fn act_on(&mut self, news: News<'_>, take: Take<'_>) {
        match news {
            News::Nothing => {}
            News::Message(peer, message) => take(peer, Some(message)),
            News::Connected(peer, address) => {
                let mut slots = self.netcode.clients_id_iter_with_slots();
                if let Some((slot, _)) = slots.find(|&(_, id)| id == peer) {
                    self.links
                        .insert(peer, Link { slot, address, stranger_since: Some(self.polled) });
                }
            }
            News::Disconnected(peer) => {
                self.links.remove(&peer);
                take(peer, None);
            }
        }
    }

    /// Sends what the last tick gave. Call it after each. A message that cannot be sent is lost, as
    /// any may be.
    pub fn send(&mut self, server: &mut Server) -> Result<(), Error> {
        self.note(server.changes());
        self.post(server.outgoing());
        Ok(())
    }

    pub(super) fn note(&mut self, changes: &[Change]) {
        for change in changes {
            if let Change::Joined { peer, .. } | Change::Left { peer, .. } = change
                && let Some(link) = self.links.get_mut(peer)
            {
                link.stranger_since = matches!(change, Change::Left { .. }).then_some(self.polled);
            }
        }
    }

    pub(super) fn post(&mut self, messages: impl IntoIterator<Item = (Peer, Vec<u8>)>) {
        for (peer, message) in messages {
            if let Some(link) = self.links.get(&peer)
                && let Ok((_, to, datagram)) =
                    self.netcode.generate_payload_packet(link.slot, peer, &message)
            {
                _ = self.socket.send_to(datagram, to);
            }
        }
    }
}

type Take<'a> = &'a mut dyn FnMut(Peer, Option<&[u8]>);

pub(super) fn deliver(peer: Peer, message: Option<&[u8]>, server: &mut Server, level: &dyn Level) {
    match message {
        Some(message) => server.receive(peer, message, level),
        None => server.disconnect(peer),
    }
}

/// A socket, and its address with the port that the system chose.
fn listen(address: SocketAddr) -> Result<(Box<dyn Socket>, SocketAddr), Error> {
    let socket = socket::bind(address)
        .map_err(|cause| Error::Transport(format!("cannot listen on {address}: {cause}")))?;
    let address = socket.local_addr()?;
    Ok((Box::new(socket), address))
}

/// Sends the packet that a result holds, if any, and gives the rest of it.
fn post<'a>(socket: &dyn Socket, result: ServerResult<'a, '_>) -> News<'a> {
    let (datagram, to, news) = match result {
        ServerResult::None | ServerResult::Error { .. } => return News::Nothing,
        ServerResult::Payload { client_id, payload } => return News::Message(client_id, payload),
        ServerResult::ConnectionDenied { addr, payload, .. } => (payload, addr, News::Nothing),
        ServerResult::ConnectionAccepted { addr, payload, .. }
        | ServerResult::PacketToSend { addr, payload, .. } => (Some(payload), addr, News::Nothing),
        ServerResult::ClientConnected { client_id, addr, payload, .. } => {
            (Some(payload), addr, News::Connected(client_id, addr))
        }
        ServerResult::ClientDisconnected { client_id, addr, payload, .. } => {
            (payload, addr, News::Disconnected(client_id))
        }
    };
    if let Some(datagram) = datagram {
        _ = socket.send_to(datagram, to);
    }
    news
}

/// Netcode's own form would show the keys.
impl fmt::Debug for UdpServer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("UdpServer").field("address", &self.address).finish_non_exhaustive()
    }
}

/// Tells the clients that the server has gone.
impl Drop for UdpServer {
    fn drop(&mut self) {
        for &peer in self.links.keys() {
            post(&*self.socket, self.netcode.disconnect(peer));
        }
    }
}
