//! How a simulated match went.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use traceur::Event;
use traceur_net::sim::Simulation;
use traceur_net::{Client, ClientStats};

/// How a simulated match went. It serialises as `traceur netsim --json` does. Counts are sums over the clients.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NetsimReport {
    /// Whether `problems` is empty.
    pub passed: bool,
    /// How many played.
    pub clients: usize,
    /// How many characters the server drove.
    pub npcs: usize,
    /// How many crates were added.
    pub props: usize,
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
    /// The most characters and bodies that one client saw at the end.
    pub most_in_view: usize,
    /// On how many ticks somebody pushed, or stood on, a body with a mass.
    pub pushing_ticks: u64,
    /// The percentage of inputs that the server had to wait for, or played on without.
    pub late_inputs_percent: f64,
    /// The mean of the clients' input buffers at the end, in milliseconds.
    pub input_buffer_ms: f64,
    /// From the end of the outage until the last client had heard from the server and made its last
    /// correction, in seconds. With contact, later meetings count too.
    pub recovery_seconds: Option<f64>,
    /// How often the server started each move.
    pub moves: BTreeMap<String, u64>,
    /// What went wrong.
    pub problems: Vec<String>,
}

pub(super) fn sum(sim: &Simulation, count: impl Fn(ClientStats) -> u64) -> u64 {
    sim.clients.iter().map(Client::stats).map(count).sum()
}

impl NetsimReport {
    pub(super) fn count_moves(&mut self, sim: &Simulation) {
        self.pushing_ticks += u64::from(!sim.server.impulses().is_empty());
        for event in sim.server.played().iter().flat_map(|played| &played.events) {
            if let Event::MoveStarted { id, .. } = event {
                *self.moves.entry(id.name().into()).or_default() += 1;
            }
        }
    }

    pub(super) fn sum_up(&mut self, sim: &Simulation, unsettled: usize) {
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
        if let &Self { npcs: npcs @ 1.., props, .. } | &Self { npcs, props: props @ 1.., .. } = self
        {
            let (seen, pushing) = (self.most_in_view, self.pushing_ticks);
            writeln!(
                f,
                "with         {npcs} driven characters and {props} crates, up to {seen} in view; pushes on {pushing} ticks"
            )?;
        }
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
