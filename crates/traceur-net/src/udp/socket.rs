//! A socket on which nothing is fatal: what cannot be read or sent is lost, as any datagram may be.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, UdpSocket};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::{Duration, Instant};

use renetcode2::NETCODE_MAX_PACKET_BYTES;

use super::unix_time;

/// The most reads in one call, so that a flood cannot hold up a tick: two for each of the most
/// connections that a server takes. The rest wait for the next call.
const MAX_READS: usize = 2048;

/// All that the transport asks of the system. Supply your own for a relay, or a network in memory.
pub trait Socket: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// As [`UdpSocket::recv_from`], without blocking.
    fn recv_from(&self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)>;

    /// As [`UdpSocket::send_to`].
    fn send_to(&self, datagram: &[u8], to: SocketAddr) -> io::Result<usize>;

    /// The steady clock.
    fn now(&self) -> Instant {
        Instant::now()
    }

    /// The time since 1970, by this machine's clock.
    fn date(&self) -> Duration {
        unix_time()
    }
}

impl Socket for UdpSocket {
    fn recv_from(&self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
        UdpSocket::recv_from(self, buffer)
    }

    fn send_to(&self, datagram: &[u8], to: SocketAddr) -> io::Result<usize> {
        UdpSocket::send_to(self, datagram, to)
    }
}

pub(super) fn bind(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = UdpSocket::bind(address)?;
    socket.set_nonblocking(true)?;
    Ok(socket)
}

/// One call's share of the datagrams that wait.
pub(super) struct Reads {
    /// One byte too long, since Unix cuts an oversized datagram to fit and does not say so.
    buffer: [u8; NETCODE_MAX_PACKET_BYTES + 1],
    left: usize,
}

impl Reads {
    pub(super) fn new() -> Self {
        Self { buffer: [0; _], left: MAX_READS }
    }

    pub(super) fn next(&mut self, socket: &dyn Socket) -> Option<(&mut [u8], SocketAddr)> {
        loop {
            self.left = self.left.checked_sub(1)?;
            match socket.recv_from(&mut self.buffer) {
                Ok((length @ ..=NETCODE_MAX_PACKET_BYTES, from)) => {
                    return Some((&mut self.buffer[..length], from));
                }
                Err(cause) if cause.kind() == ErrorKind::WouldBlock => return None,
                // Strangers can cause errors: Windows gives one for an oversized datagram, and for an
                // earlier one that found nobody.
                Ok(_) | Err(_) => {}
            }
        }
    }
}
