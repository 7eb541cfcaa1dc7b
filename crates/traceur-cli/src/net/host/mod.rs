//! A real server, in real time.

mod timings;

use std::fmt;
use std::fs::File;

use std::time::{Duration, Instant};

use anyhow::Result;
use serde::Serialize;
use traceur_lab::Arena;
use traceur_net::recording::Recorder;
use traceur_net::udp::ThreadedUdpServer;
use traceur_net::{Change, Server};

use self::timings::{CpuClock, Percentiles, Timings};

/// The seconds between two log lines of tick time.
const LOG_EVERY: f64 = 10.0;
/// A server further behind than this lets the time go, and does not hurry to make it up.
const MAX_BACKLOG: Duration = Duration::from_millis(250);

/// A server, its level and its socket.
#[derive(Debug)]
pub(crate) struct Host {
    pub arena: Arena,
    pub server: Server,
    pub socket: ThreadedUdpServer,
    pub recorder: Option<Recorder<File>>,
    pub report: HostReport,
}

/// How a server's run went.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct HostReport {
    /// How many ticks it played.
    pub ticks: u64,
    /// How many players joined.
    pub joins: u64,
    /// How many requests to join it refused.
    pub refusals: u64,
    /// Messages dropped as malformed, oversized or far in the future.
    pub bad_messages: u64,
    /// All the work of a tick: reading inputs, playing, recording and writing snapshots. The transport has a thread of its own.
    pub tick_ms: Percentiles,
    /// The processor time of the thread that ticks, without the waits for a core. Only Linux gives it.
    pub tick_cpu_ms: Option<Percentiles>,
    /// Why the recording stopped early, if it did.
    pub recording_error: Option<String>,
}

impl Host {
    /// Serves until `stop` says so, and then tells the clients and closes the recording.
    pub(crate) fn run(
        self,
        threads: usize,
        stop: impl Fn() -> bool + Send,
        log: impl FnMut(String) + Send,
    ) -> Result<HostReport> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        pool.install(|| self.serve(stop, log))
    }

    fn serve(mut self, stop: impl Fn() -> bool, mut log: impl FnMut(String)) -> Result<HostReport> {
        let period = Duration::from_secs_f64(1.0 / self.arena.tick_rate());
        let [mut all, mut recent, mut all_cpu, mut recent_cpu] = <[Timings; 4]>::default();
        let mut cpu = CpuClock::of_this_thread();
        let mut faulty = std::collections::BTreeSet::new();
        let mut due = Instant::now();
        while !stop() {
            due += period;
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            if let Some(spent) = cpu.as_mut().and_then(CpuClock::lap) {
                all_cpu.add(spent);
                recent_cpu.add(spent);
            }
            let start = Instant::now();
            self.socket.receive(&mut self.server, &self.arena)?;

            self.server.tick(&mut self.arena)?;

            self.socket.send(&mut self.server)?;
            self.log_changes(&mut log);
            for played in self.server.played() {
                if let Some(fault) = played.fault.as_ref().filter(|_| faulty.insert(played.player))
                {
                    log(format!("player {} is held still: {fault}", played.player));
                }
            }
            let recorded =
                self.recorder.as_mut().map(|recorder| recorder.record(&self.server, &self.arena));
            if let Some(Err(cause)) = recorded {
                // A full disk is no reason to end everyone's match.
                log(format!("the recording has stopped: {cause}"));
                (self.recorder, self.report.recording_error) = (None, Some(cause.to_string()));
            }
            let busy = start.elapsed();
            all.add(busy);
            recent.add(busy);
            if self.server.last_tick().is_multiple_of((LOG_EVERY * self.arena.tick_rate()) as u64) {
                let [whole, spent] =
                    [&mut recent, &mut recent_cpu].map(|times| std::mem::take(times).percentiles());
                let spent =
                    cpu.as_ref().map_or(String::new(), |_| format!("; on the CPU: {spent}"));
                log(format!("{} players; tick time: {whole}{spent}", self.server.players().len()));
            }
            if due.elapsed() > MAX_BACKLOG {
                due = Instant::now();
            }
        }
        if let Some(Err(cause)) = self.recorder.map(Recorder::finish) {
            self.report.recording_error = Some(cause.to_string());
        }
        let stats = self.server.stats();
        let (ticks, bad_messages) = (self.server.last_tick(), stats.malformed + stats.far_future);
        let (tick_ms, tick_cpu_ms) = (all.percentiles(), cpu.map(|_| all_cpu.percentiles()));
        Ok(HostReport { ticks, bad_messages, tick_ms, tick_cpu_ms, ..self.report })
    }

    fn log_changes(&mut self, log: &mut impl FnMut(String)) {
        let place = |peer| {
            self.socket.address_of(peer).map_or("a closed connection".into(), |at| at.to_string())
        };
        for change in self.server.changes() {
            match *change {
                Change::Joined { peer, player, .. } => {
                    self.report.joins += 1;
                    log(format!("player {player} joined from {}", place(peer)));
                }
                Change::Left { player, .. } => log(format!("player {player} left")),
                Change::Refused { peer, reason, .. } => {
                    self.report.refusals += 1;
                    log(format!("refused {}: {reason}", place(peer)));
                }
                _ => {}
            }
        }
    }
}

impl fmt::Display for HostReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ticks, joins, refusals, bad_messages, tick_ms, .. } = self;
        writeln!(
            f,
            "stopped after {ticks} ticks: {joins} joins, {refusals} refusals, {bad_messages} bad messages"
        )?;
        writeln!(f, "tick time: {tick_ms}")?;
        self.tick_cpu_ms.iter().try_for_each(|spent| writeln!(f, "on the CPU: {spent}"))
    }
}
