//! The server's end on a thread of its own, so that a tick spends nothing on system calls and encryption.

use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::UdpServer;
use super::server::deliver;
use crate::{Change, Error, Level, Peer, Server};

/// The socket is read this often. Inputs wait no longer, and the default buffer then holds those of 1,000 players.
const POLL: Duration = Duration::from_millis(2);
/// The most batches that wait in either direction. While the game takes none, what comes is left to the socket's buffer.
const MAX_BATCHES: usize = 64;

/// The bytes of some messages end to end, and for each its connection and its end; no end for a connection that has ended.
#[derive(Debug, Default)]
struct Arrivals {
    bytes: Vec<u8>,
    marks: Vec<(Peer, Option<usize>)>,
    addresses: Vec<(Peer, SocketAddr)>,
}

type Departures = (Vec<Change>, Vec<(Peer, Vec<u8>)>);

/// A [`UdpServer`] that reads and sends on another thread. See [`UdpServer::threaded`].
#[derive(Debug)]
pub struct ThreadedUdpServer {
    address: SocketAddr,
    addresses: BTreeMap<Peer, SocketAddr>,
    arrivals: Receiver<Arrivals>,
    /// Dropping the sender ends the thread.
    thread: Option<(SyncSender<Departures>, JoinHandle<()>)>,
}

impl UdpServer {
    /// Moves it to a thread of its own. With hundreds of players, that takes a third off a tick.
    pub fn threaded(self) -> Result<ThreadedUdpServer, Error> {
        let ((arrive, arrivals), (depart, departures)) =
            (mpsc::sync_channel(MAX_BATCHES), mpsc::sync_channel(MAX_BATCHES));
        let (address, builder) =
            (self.address(), thread::Builder::new().name("traceur-udp".into()));
        let thread = builder.spawn(move || self.run(&arrive, &departures))?;
        Ok(ThreadedUdpServer {
            address,
            addresses: BTreeMap::new(),
            arrivals,
            thread: Some((depart, thread)),
        })
    }

    fn run(mut self, arrive: &SyncSender<Arrivals>, departures: &Receiver<Departures>) {
        let (mut batch, mut known) = (Arrivals::default(), BTreeSet::new());
        loop {
            match departures.recv_timeout(POLL) {
                Ok((changes, messages)) => {
                    self.note(&changes);
                    self.post(messages);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            if batch.marks.is_empty() {
                self.poll(&mut |peer, message| {
                    batch.bytes.extend_from_slice(message.unwrap_or_default());
                    batch.marks.push((peer, message.map(|_| batch.bytes.len())));
                });
                for &(peer, end) in &batch.marks {
                    if end.is_none() {
                        known.remove(&peer);
                    } else if known.insert(peer) {
                        batch
                            .addresses
                            .extend(self.address_of(peer).map(|address| (peer, address)));
                    }
                }
            }
            if !batch.marks.is_empty()
                && let Err(TrySendError::Full(unsent)) = arrive.try_send(std::mem::take(&mut batch))
            {
                batch = unsent;
            }
        }
    }
}

impl ThreadedUdpServer {
    /// As [`UdpServer::address`].
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where a connection that has sent a message comes from.
    pub fn address_of(&self, peer: Peer) -> Option<SocketAddr> {
        self.addresses.get(&peer).copied()
    }

    /// Hands the server what has come. Call it before each tick.
    pub fn receive(&mut self, server: &mut Server, level: &dyn Level) -> Result<(), Error> {
        for Arrivals { bytes, marks, addresses } in self.arrivals.try_iter().take(MAX_BATCHES) {
            let mut start = 0;
            self.addresses.extend(addresses);
            for (peer, end) in marks {
                deliver(
                    peer,
                    end.map(|end| &bytes[std::mem::replace(&mut start, end)..end]),
                    server,
                    level,
                );
                if end.is_none() {
                    self.addresses.remove(&peer);
                }
            }
        }
        Ok(())
    }

    /// Hands the thread what the last tick gave. Call it after each.
    pub fn send(&mut self, server: &mut Server) -> Result<(), Error> {
        let departures = (server.changes().to_vec(), server.outgoing().collect());
        let sent = self.thread.as_ref().and_then(|(depart, _)| depart.send(departures).ok());
        sent.ok_or_else(|| Error::Transport("the transport's thread has ended".into()))
    }
}

/// Waits until the clients have been told that the server has gone.
impl Drop for ThreadedUdpServer {
    fn drop(&mut self) {
        if let Some((depart, thread)) = self.thread.take() {
            drop(depart);
            _ = thread.join();
        }
    }
}
