//! A server and bots over bad links, under simulated time.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use traceur::{Event, MoveId};
use traceur_level::{Scene, limits};
use traceur_net::sim::{Link, Simulation, SimulationOptions};
use traceur_net::{Client, ClientStats, ServerOptions};

use super::{Arena, Bot};
use crate::Error;
use crate::soak::check;

/// How long the server is given to rule on the last inputs, in seconds, beyond the link's delay.
const SETTLING: f64 = 5.0;

/// What to simulate.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NetsimOptions {
    /// How many bots play.
    pub clients: usize,
    /// For how long.
    pub seconds: f64,
    /// The round trip, in milliseconds.
    pub rtt: f64,
    /// Each message is early or late by up to this, in milliseconds.
    pub jitter: f64,
    /// The percentage of messages lost in each direction.
    pub loss: f64,
    /// For how many seconds, in the middle of the run, every message is lost.
    pub outage: f64,
    /// Whether players collide and share ropes.
    pub contact: bool,
    /// The same seed gives the same run.
    pub seed: u64,
}

impl Default for NetsimOptions {
    fn default() -> Self {
        Self {
            clients: 8,
            seconds: 60.0,
            rtt: 0.0,
            jitter: 0.0,
            loss: 0.0,
            outage: 0.0,
            contact: false,
            seed: 0,
        }
    }
}

/// How a simulated match went. Counts are sums over the clients.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NetsimReport {
    /// Whether `problems` is empty.
    pub passed: bool,
    /// How many played.
    pub clients: usize,
    /// For how long.
    pub seconds: f64,
    /// How often a client's prediction was wrong, by any amount.
    pub corrections: u64,
    /// The same, as a rate.
    pub corrections_per_client_minute: f64,
    /// The furthest that one correction moved a body, in metres.
    pub largest_correction: f64,
    /// Button presses that the clients made.
    pub presses_sent: u64,
    /// Those that the server played.
    pub presses_applied: u64,
    /// Downstream, with the UDP transport's headers.
    pub bytes_per_client_per_second: f64,
    /// The percentage of inputs that the server had to wait for, or played on without.
    pub late_inputs_percent: f64,
    /// The mean of the clients' input buffers at the end, in milliseconds.
    pub input_buffer_ms: f64,
    /// From the end of the outage until the last client had heard from the server and made its last
    /// correction, in seconds. With contact, later meetings count too.
    pub recovery_seconds: Option<f64>,
    /// How often the server started each move.
    pub moves: BTreeMap<&'static str, u64>,
    /// What went wrong.
    pub problems: Vec<String>,
}

/// Plays a scene's level with bots. The scene's own characters are left out.
pub fn netsim(scene: &Scene, options: &NetsimOptions) -> Result<NetsimReport, Error> {
    let &NetsimOptions { clients, seconds, rtt, jitter, loss, outage, contact, seed } = options;
    check("the number of clients", clients as f64, 1.0..=1000.0)?;
    check("the number of seconds", seconds, 0.1..=limits::SECONDS)?;
    check("the round trip in milliseconds", rtt, 0.0..=10_000.0)?;
    check("the jitter in milliseconds", jitter, 0.0..=10_000.0)?;
    check("the percentage lost", loss, 0.0..=100.0)?;
    check("the outage in seconds", outage, 0.0..=seconds)?;
    let mut arena = Arena::new(scene)?;
    let mut settings = ServerOptions::default();
    (settings.tick_rate, settings.max_players, settings.contact) =
        (scene.tick_rate, clients, contact);
    let link = Link::new(rtt / 1000.0, jitter / 1000.0, loss / 100.0);
    let mut sim = Simulation::new(
        arena.controller(),
        SimulationOptions::new(clients, link).with_server(settings).with_seed(seed),
    )?;
    let mut bots: Vec<Bot> = (0..clients).map(|number| Bot::new(&arena, seed, number)).collect();
    let mut report = NetsimReport { clients, seconds, ..NetsimReport::default() };
    report.moves.extend(
        MoveId::all().map(|id| (id.name(), 0)).filter(|(name, _)| !name.starts_with("custom")),
    );

    let down = 0.5 * (seconds - outage)..0.5 * (seconds + outage);
    let (mut corrections, mut agreed_at) = (0, down.end);
    while sim.time() < seconds {
        sim.link.loss = if down.contains(&sim.time()) { 1.0 } else { link.loss };
        sim.tick(&mut arena, |index, at| bots[index].input(at.tick, at.state))?;
        report.count_moves(&sim);
        let before = std::mem::replace(&mut corrections, sum(&sim, |stats| stats.corrections));
        let is_behind =
            |client: &Client| (client.stats().confirmed_tick as f64) < down.end * scene.tick_rate;
        if corrections != before || sim.clients.iter().any(is_behind) {
            agreed_at = sim.time().max(down.end);
        }
    }
    report.recovery_seconds = (outage > 0.0).then_some(agreed_at - down.end);
    report.bytes_per_client_per_second = sim.bytes_down as f64 / clients as f64 / sim.time();

    // The last inputs are still on their way, and what the server makes of them counts too.
    sim.link = link;
    let last: Vec<u64> = sim.clients.iter().map(Client::last_tick).collect();
    let unsettled = |sim: &Simulation| {
        let is_settled = |client: &Client, last| {
            client.player().is_some() && client.stats().confirmed_tick >= last
        };
        sim.clients.iter().zip(&last).filter(|&(client, &last)| !is_settled(client, last)).count()
    };
    while unsettled(&sim) > 0
        && sim.time() < seconds + SETTLING + 2.0 * (link.round_trip + link.jitter)
    {
        sim.tick(&mut arena, |index, _| bots[index].rest())?;
        report.count_moves(&sim);
    }
    report.sum_up(&sim, unsettled(&sim));
    Ok(report)
}

fn sum(sim: &Simulation, count: impl Fn(ClientStats) -> u64) -> u64 {
    sim.clients.iter().map(Client::stats).map(count).sum()
}

impl NetsimReport {
    fn count_moves(&mut self, sim: &Simulation) {
        for event in sim.server.played().iter().flat_map(|played| &played.events) {
            if let Event::MoveStarted { id, .. } = event {
                *self.moves.entry(id.name()).or_default() += 1;
            }
        }
    }

    fn sum_up(&mut self, sim: &Simulation, unsettled: usize) {
        let (server, clients) = (sim.server.stats(), self.clients as f64);
        let stats = || sim.clients.iter().map(Client::stats);
        self.corrections = sum(sim, |stats| stats.corrections);
        self.corrections_per_client_minute =
            self.corrections as f64 * 60.0 / (clients * self.seconds);
        self.largest_correction = stats().map(|stats| stats.largest_correction).fold(0.0, f64::max);
        (self.presses_sent, self.presses_applied) =
            (sum(sim, |stats| stats.presses), server.presses);
        let late = server.inputs_late + server.inputs_missed;
        self.late_inputs_percent =
            100.0 * late as f64 / (late + server.inputs_on_time).max(1) as f64;
        self.input_buffer_ms =
            1000.0 * stats().map(|stats| stats.input_buffer).sum::<f64>() / clients;
        if unsettled > 0 {
            self.problems.push(format!(
                "{unsettled} clients never joined, or never had their last input confirmed"
            ));
        }
        // Presses made during an outage are dropped on purpose.
        if self.presses_sent != self.presses_applied && self.recovery_seconds.is_none() {
            self.problems.push(format!(
                "{} presses were sent and {} applied",
                self.presses_sent, self.presses_applied
            ));
        }
        self.passed = self.problems.is_empty();
    }
}

impl fmt::Display for NetsimReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { clients, seconds, corrections, presses_sent, presses_applied, .. } = self;
        let (rate, largest) = (self.corrections_per_client_minute, self.largest_correction);
        let (late, buffer) = (self.late_inputs_percent, self.input_buffer_ms);
        writeln!(f, "{clients} clients for {seconds} s")?;
        writeln!(
            f,
            "corrections  {corrections} ({rate:.2} a client-minute, the largest {largest:.3} m)"
        )?;
        writeln!(f, "presses      {presses_sent} sent, {presses_applied} applied")?;
        writeln!(f, "inputs       {late:.1}% late, with a buffer of {buffer:.0} ms")?;
        writeln!(f, "downstream   {:.1} kB/s a client", self.bytes_per_client_per_second / 1000.0)?;
        if let Some(seconds) = self.recovery_seconds {
            writeln!(f, "recovery     {seconds:.2} s after the outage")?;
        }
        let moves: Vec<_> =
            self.moves.iter().map(|(name, count)| format!("{name} {count}")).collect();
        writeln!(f, "moves        {}", moves.join(", "))?;
        self.problems.iter().try_for_each(|problem| writeln!(f, "FAILED: {problem}"))
    }
}
