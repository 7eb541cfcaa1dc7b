//! `traceur bots`: real clients that play, in real time.

use std::fmt;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use traceur_lab::shell::Files;
use traceur_lab::{Arena, Bot};
use traceur_net::Client;
use traceur_net::udp::UdpClient;

use super::secrets::TOKEN_SECONDS;
use super::stop::{seconds, stopper};
use crate::console::print_report;
use crate::reading::Reading;

/// How many bots start to connect in a frame, so that their requests fit the server's socket.
const STARTS_PER_FRAME: usize = 4;
/// Only so many bots follow the others, so that hundreds leave a core to the server.
const WATCHERS: usize = 8;

#[derive(Args)]
pub(crate) struct Bots {
    /// The server's level [default: the built-in course]
    level: Option<PathBuf>,
    /// The server's address; any but loopback needs --key
    #[arg(long, value_name = "IP:PORT", required_unless_present = "token")]
    connect: Option<SocketAddr>,
    /// How many bots play
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..=1000))]
    clients: u16,
    /// The server's key, from which the bots issue their own tokens
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    /// Connect one bot with this token; may be repeated
    #[arg(long, value_name = "FILE", conflicts_with_all = ["connect", "clients", "key"])]
    token: Vec<PathBuf>,
    /// Stop after this long [default: at Ctrl-C]
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<f64>,
    /// Seeds the bots' choices
    #[arg(long, value_name = "K", default_value_t = 0)]
    seed: u64,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

impl Bots {
    pub(crate) fn run(self) -> Result<bool> {
        let mut files = Files::default();
        let scene = self.reading.read(self.level.as_deref(), &mut files)?;
        let arena = Arena::new(&scene)?;
        let key = self.key.as_deref().map(|path| files.key(path)).transpose()?;
        let mut sockets = Vec::new();
        for path in &self.token {
            sockets.push(UdpClient::connect(files.token(path)?)?);
        }
        if let Some(server) = self.connect {
            for _ in 0..self.clients {
                sockets.push(match &key {
                    Some(key) => UdpClient::connect(key.issue(server, TOKEN_SECONDS)?)?,
                    None => UdpClient::connect_loopback(server)?,
                });
            }
        }
        let report = play(arena, sockets, self.seed, stopper(self.seconds)?)?;
        print_report(&report, self.json)?;
        Ok(report.passed)
    }
}

/// How the bots fared. Counts are sums over them.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
struct BotsReport {
    /// Whether every bot joined and stayed.
    passed: bool,
    /// How many tried.
    clients: usize,
    /// How many joined.
    joined: usize,
    /// For how long they played.
    seconds: f64,
    /// How often a prediction was wrong, by any amount.
    corrections: u64,
    /// Button presses made.
    presses_sent: u64,
    /// The mean round trip at the end, in milliseconds.
    rtt_ms: f64,
    /// The most other players that one bot saw at the end.
    others_in_view: usize,
    /// Downstream, without the transport's headers.
    payload_bytes_per_client_per_second: f64,
    /// Why the run ended early, if it did.
    problems: Vec<String>,
}

/// Plays one bot on each connection until `stop` says so, or one is refused or loses the server.
/// That is an error if none has joined yet.
fn play(
    mut arena: Arena,
    sockets: Vec<UdpClient>,
    seed: u64,
    stop: impl Fn() -> bool,
) -> Result<BotsReport> {
    let mut players = Vec::new();
    for (number, socket) in sockets.into_iter().enumerate() {
        let client = Client::new(arena.controller(), arena.tick_rate())?;
        let client = if number < WATCHERS { client } else { client.headless() };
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
        let Self { clients, joined, seconds, corrections, presses_sent, rtt_ms, .. } = self;
        let others = self.others_in_view;
        let down = self.payload_bytes_per_client_per_second / 1000.0;
        writeln!(
            f,
            "{joined} of {clients} bots played for {seconds:.1} s, with up to {others} others in view"
        )?;
        writeln!(
            f,
            "{presses_sent} presses, {corrections} corrections, {rtt_ms:.0} ms round trip, {down:.1} kB/s of snapshots each"
        )?;
        self.problems.iter().try_for_each(|problem| writeln!(f, "FAILED: {problem}"))
    }
}
