//! The client's end.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::{Duration, Instant};
use std::{fmt, io};

use renetcode2::{ClientAuthentication, ConnectToken, DisconnectReason, NetcodeClient};

use super::knock::{Denial, Knock};
use super::socket::{self, Reads, Socket};
use super::{GRANT_SECONDS, Key, TIMEOUT, Token, check_keyless, screen};
use crate::{Client, Error};

/// How long a token that a client issues to itself lasts, in seconds.
const OWN_TOKEN_LIFETIME: u64 = 60;
/// How long a knock waits for its answer before it is sent again, as netcode's own requests do.
const KNOCK_EVERY: Duration = Duration::from_millis(250);

/// Carries a [`Client`]'s messages.
pub struct UdpClient {
    line: Line,
    stage: Stage,
    /// Time counts from the first [`Self::receive`], since nothing is sent before it.
    polled: Option<Instant>,
    was_connected: bool,
}

enum Stage {
    Knocking(Box<Knocking>),
    Granted(Box<NetcodeClient>),
    /// With the reason.
    Failed(String),
}

struct Knocking {
    knock: Knock,
    datagram: Vec<u8>,
    waited: Duration,
    /// The wait at which it is sent again.
    due: Duration,
}

/// The way to the server.
struct Line {
    socket: Box<dyn Socket>,
    server: SocketAddr,
    /// Why the last send failed, if it did. It may explain a silence.
    send_error: Option<String>,
}

impl UdpClient {
    /// Starts to connect to a server on loopback that has no key.
    pub fn connect_loopback(server: SocketAddr) -> Result<Self, Error> {
        check_keyless(server)?;
        Self::connect(Key::NONE.issue(server, OWN_TOKEN_LIFETIME)?)
    }

    /// Starts to connect to the server that a token is for. The server judges the token, so one that
    /// has expired or been used is an error from [`Self::receive`].
    pub fn connect(token: Token) -> Result<Self, Error> {
        let local: IpAddr = match token.server().ip() {
            ip if ip.is_loopback() => ip,
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        Ok(Self::over(Box::new(socket::bind((local, 0).into())?), token))
    }

    /// As [`Self::connect`], over a socket of your own.
    pub fn over(socket: Box<dyn Socket>, token: Token) -> Self {
        let line = Line { socket, server: token.server(), send_error: None };
        let (knock, datagram) = Knock::new(token);
        let knocking = Knocking { knock, datagram, waited: Duration::ZERO, due: Duration::ZERO };
        Self { line, stage: Stage::Knocking(knocking.into()), polled: None, was_connected: false }
    }

    /// Hands the client what has come. Call it before each update. An error means that the
    /// connection has ended.
    pub fn receive(&mut self, client: &mut Client) -> Result<(), Error> {
        let polled = self.poll(|message| client.receive(message));
        // One that never joined may try another connection.
        if polled.is_err() && client.player().is_some() {
            client.disconnect();
        }
        polled
    }

    /// As [`Self::receive`], for whatever stands in for a client, as in a load test.
    pub fn poll(&mut self, mut take: impl FnMut(&[u8])) -> Result<(), Error> {
        let now = self.line.socket.now();
        let mut elapsed = now - self.polled.replace(now).unwrap_or(now);
        if let Stage::Knocking(knocking) = &mut self.stage
            && let Some(next) = knocking.advance(std::mem::take(&mut elapsed), &mut self.line)
        {
            self.stage = next;
        }
        let netcode = match &mut self.stage {
            Stage::Knocking(_) => return Ok(()),
            Stage::Granted(netcode) => netcode,
            Stage::Failed(cause) => return Err(self.line.ended(cause, false)),
        };
        let mut reads = Reads::new();
        while let Some((datagram, from)) = reads.next(&*self.line.socket) {
            if from == self.line.server
                && screen::is_readable(datagram)
                && let Some(message) = netcode.process_packet(datagram)
            {
                take(message);
            }
            self.was_connected |= netcode.is_connected();
        }
        netcode.update(elapsed);
        if let Some((datagram, _)) = netcode.generate_ping() {
            self.line.post(datagram);
        }
        let cause = match netcode.disconnect_reason() {
            None => return Ok(()),
            Some(DisconnectReason::ConnectionDenied) => Denial::Full.to_string(),
            // That is the grant, and not the token that the player knows of.
            Some(DisconnectReason::ConnectTokenExpired) => "the handshake timed out".into(),
            Some(reason) => reason.to_string(),
        };
        Err(self.line.ended(&cause, self.was_connected))
    }

    /// Sends what the last update gave. A message that cannot be sent is lost, as any may be.
    pub fn send(&mut self, client: &mut Client) -> Result<(), Error> {
        // Left with the client until then, so that its first message is not lost.
        while self.is_connected()
            && let Some(message) = client.outgoing()
        {
            self.post(&message);
        }
        Ok(())
    }

    /// Whether the handshake is over, and the connection has not ended.
    pub fn is_connected(&self) -> bool {
        matches!(&self.stage, Stage::Granted(netcode) if netcode.is_connected())
    }

    /// Sends one message that a client has given. It is lost unless the connection is up.
    pub fn post(&mut self, message: &[u8]) {
        if let Stage::Granted(netcode) = &mut self.stage
            && let Ok((_, datagram)) = netcode.generate_payload_packet(message)
        {
            self.line.post(datagram);
        }
    }
}

impl Knocking {
    /// Gives the next stage, once there is an answer or no more hope of one.
    fn advance(&mut self, elapsed: Duration, line: &mut Line) -> Option<Stage> {
        let mut reads = Reads::new();
        while let Some((datagram, from)) = reads.next(&*line.socket) {
            if from == line.server
                && let Some(verdict) = self.knock.read_answer(datagram)
            {
                let netcode = verdict.map_err(|denial| denial.to_string());
                let netcode = netcode.and_then(|grant| start_netcode(grant, line.server));
                return Some(netcode.map_or_else(Stage::Failed, |it| Stage::Granted(it.into())));
            }
        }
        self.waited += elapsed;
        if self.waited > TIMEOUT {
            let mut cause =
                "no answer; check the address, and that the token is from its key".to_owned();
            if self.knock.claim.expires <= line.socket.date().as_secs() {
                cause += "; by this machine's clock the token has expired";
            }
            return Some(Stage::Failed(cause));
        }
        if self.waited >= self.due {
            self.due = self.waited + KNOCK_EVERY;
            line.post(&self.datagram);
        }
        None
    }
}

/// Netcode trusts a token's addresses and times, so only its keys and its sealed part are taken.
fn start_netcode(mut grant: ConnectToken, server: SocketAddr) -> Result<NetcodeClient, String> {
    grant.server_addresses = std::array::from_fn(|place| (place == 0).then_some(server));
    grant.create_timestamp = grant.expire_timestamp.saturating_sub(GRANT_SECONDS);
    grant.timeout_seconds = TIMEOUT.as_secs() as i32;
    NetcodeClient::new(Duration::ZERO, ClientAuthentication::Secure { connect_token: grant })
        .map_err(|cause| cause.to_string())
}

impl Line {
    fn post(&mut self, datagram: &[u8]) {
        let sent = self.socket.send_to(datagram, self.server);
        self.send_error = sent.as_ref().err().map(io::Error::to_string);
    }

    fn ended(&self, cause: &str, was_connected: bool) -> Error {
        let what = if was_connected { "lost the server at" } else { "cannot connect to" };
        let sending = self.send_error.as_ref().map(|error| format!("; sending failed: {error}"));
        Error::Transport(format!("{what} {}: {cause}{}", self.server, sending.unwrap_or_default()))
    }
}

/// Netcode's own form would show the keys.
impl fmt::Debug for UdpClient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("UdpClient").field("server", &self.line.server).finish_non_exhaustive()
    }
}

/// Tells the server that the client has gone.
impl Drop for UdpClient {
    fn drop(&mut self) {
        if let Stage::Granted(netcode) = &mut self.stage
            && !netcode.is_disconnected()
            && let Ok((_, datagram)) = netcode.disconnect()
        {
            self.line.post(datagram);
        }
    }
}
