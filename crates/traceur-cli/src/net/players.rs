//! Real clients that play, in real time.

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde::Serialize;
use traceur_lab::{Arena, Bot};
use traceur_net::Client;
use traceur_net::udp::UdpClient;

/// How many bots start to connect in a frame, so that their requests fit the server's socket.
const STARTS_PER_FRAME: usize = 4;

/// How the bots fared. Counts are sums over them.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct BotsReport {
    /// Whether every bot joined and stayed.
    pub passed: bool,
    /// How many tried.
    pub clients: usize,
    /// How many joined.
    pub joined: usize,
    /// For how long they played.
    pub seconds: f64,
    /// How often a prediction was wrong, by any amount.
    pub corrections: u64,
    /// Button presses made.
    pub presses_sent: u64,
    /// The mean round trip at the end, in milliseconds.
    pub rtt_ms: f64,
    /// The most other players that one bot saw at the end.
    pub others_in_view: usize,
    /// Downstream, without the transport's headers.
    pub payload_bytes_per_client_per_second: f64,
    /// Why the run ended early, if it did.
    pub problems: Vec<String>,
}

/// Plays one bot on each connection until `stop` says so, or one is refused or loses the server.
/// That is an error if none has joined yet.
pub(crate) fn bots(
    mut arena: Arena,
    sockets: Vec<UdpClient>,
    seed: u64,
    stop: impl Fn() -> bool,
) -> Result<BotsReport> {
    let mut players = Vec::new();
    for (number, socket) in sockets.into_iter().enumerate() {
        let client = Client::new(arena.controller(), arena.tick_rate())?;
        players.push((socket, client, Bot::new(&arena, seed, number), Instant::now()));
    }
    let period = Duration::from_secs_f64(1.0 / arena.tick_rate());
    let (start, mut started, mut outcome) = (Instant::now(), 0, Ok(()));
    let mut due = start;
    while !stop() && outcome.is_ok() {
        started += STARTS_PER_FRAME;
        outcome =
            players.iter_mut().take(started).try_for_each(|(socket, client, bot, updated)| {
                let now = Instant::now();
                let seconds = (now - std::mem::replace(updated, now)).as_secs_f64();
                socket.receive(client)?;
                client.update(seconds, &mut arena, |at| bot.input(at.tick, at.state))?;
                socket.send(client)
            });
        due = (due + period).max(Instant::now());
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
    }

    let mut report = BotsReport {
        clients: players.len(),
        seconds: start.elapsed().as_secs_f64(),
        ..BotsReport::default()
    };
    let joined: Vec<&Client> =
        players.iter().map(|player| &player.1).filter(|client| client.player().is_some()).collect();
    report.joined = joined.len();
    for client in &joined {
        let (stats, share) = (client.stats(), 1.0 / joined.len() as f64);
        report.corrections += stats.corrections;
        report.presses_sent += stats.presses;
        report.rtt_ms += 1000.0 * stats.round_trip * share;
        report.payload_bytes_per_client_per_second +=
            stats.bytes_received as f64 * share / report.seconds;
        report.others_in_view = report.others_in_view.max(client.remotes(&mut arena)?.len());
    }
    let problem = match outcome {
        Err(cause) if joined.is_empty() => return Err(cause.into()),
        Err(cause) => Some(cause.to_string()),
        Ok(()) => {
            (report.joined < report.clients).then(|| "not every bot had joined by the end".into())
        }
    };
    report.passed = problem.is_none();
    report.problems.extend(problem);
    Ok(report)
}

impl fmt::Display for BotsReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            clients,
            joined,
            seconds,
            corrections,
            presses_sent,
            rtt_ms,
            others_in_view,
            ..
        } = self;
        let down = self.payload_bytes_per_client_per_second / 1000.0;
        writeln!(
            f,
            "{joined} of {clients} bots played for {seconds:.1} s, with up to {others_in_view} others in view"
        )?;
        writeln!(
            f,
            "{presses_sent} presses, {corrections} corrections, {rtt_ms:.0} ms round trip, {down:.1} kB/s of snapshots each"
        )?;
        self.problems.iter().try_for_each(|problem| writeln!(f, "FAILED: {problem}"))
    }
}
