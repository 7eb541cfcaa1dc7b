//! A server and bots over bad links, under simulated time.

mod arena;
mod bot;
mod extras;
mod report;

use traceur::MoveId;
use traceur_level::{Scene, limits};
use traceur_net::sim::{Link, Simulation, SimulationOptions};
use traceur_net::{Client, ServerOptions};

pub use self::arena::Arena;
pub use self::bot::Bot;
use self::extras::Extras;
pub use self::report::NetsimReport;
use self::report::sum;
use crate::Error;
use crate::limits::MESSAGES;

/// How long the server is given to rule on the last inputs, in seconds, beyond the link's delay.
const SETTLING: f64 = 5.0;

/// What to simulate.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NetsimOptions {
    /// How many bots play.
    pub clients: usize,
    /// How many characters the server drives, as bots too.
    pub npcs: usize,
    /// How many loose crates it simulates.
    pub props: usize,
    /// For how long.
    pub seconds: f64,
    /// The round trip, in milliseconds.
    pub rtt_ms: f64,
    /// Each message is early or late by up to this, in milliseconds.
    pub jitter_ms: f64,
    /// The percentage of messages lost in each direction.
    pub loss_percent: f64,
    /// For how many seconds, in the middle of the run, every message is lost.
    pub outage_seconds: f64,
    /// Whether players collide and share ropes.
    pub contact: bool,
    /// The same seed gives the same run.
    pub seed: u64,
}

impl Default for NetsimOptions {
    fn default() -> Self {
        Self {
            clients: 8,
            npcs: 0,
            props: 0,
            seconds: 60.0,
            rtt_ms: 0.0,
            jitter_ms: 0.0,
            loss_percent: 0.0,
            outage_seconds: 0.0,
            contact: false,
            seed: 0,
        }
    }
}

/// Plays a scene's level with bots. The scene's own characters are left out.
///
/// ```
/// use traceur_lab::{NetsimOptions, netsim};
/// use traceur_level::Scene;
///
/// let mut options = NetsimOptions::default();
/// (options.seconds, options.rtt_ms, options.loss_percent) = (3.0, 150.0, 5.0);
/// let report = netsim(&Scene::course(), &options)?;
/// assert!(report.passed && report.presses_applied > 0, "{report}");
/// # Ok::<(), traceur_lab::Error>(())
/// ```
pub fn netsim(scene: &Scene, options: &NetsimOptions) -> Result<NetsimReport, Error> {
    let &NetsimOptions { clients, seconds, contact, seed, outage_seconds: outage, .. } = options;
    let &NetsimOptions { rtt_ms: rtt, jitter_ms: jitter, loss_percent: loss, npcs, props, .. } =
        options;
    traceur::Error::check("number of clients", clients as f64, 1.0, 1000.0)?;
    traceur::Error::check("number of driven characters", npcs as f64, 0.0, 1000.0)?;
    traceur::Error::check("number of crates", props as f64, 0.0, 1000.0)?;
    traceur::Error::check("number of seconds", seconds, 0.1, limits::SECONDS)?;
    traceur::Error::check("round trip in milliseconds", rtt, 0.0, 10_000.0)?;
    traceur::Error::check("jitter in milliseconds", jitter, 0.0, 10_000.0)?;
    traceur::Error::check("percentage lost", loss, 0.0, 100.0)?;
    traceur::Error::check("outage in seconds", outage, 0.0, seconds)?;
    let delay = (rtt / 2.0 + jitter) / 1000.0;
    let messages = (clients as f64 * scene.tick_rate * delay).round();
    let what = "messages under way (clients times ticks of delay)";
    traceur::Error::check(what, messages, 0.0, MESSAGES)?;
    scene.check_work(clients + npcs + props, (seconds * scene.tick_rate) as u64)?;
    let mut arena = Arena::for_players(scene, arena::SPAWNS.max(clients + npcs + props))?;
    let mut settings = ServerOptions::default();
    (settings.tick_rate, settings.max_players, settings.contact) =
        (scene.tick_rate, clients, contact);
    let link = Link::new(rtt / 1000.0, jitter / 1000.0, loss / 100.0);
    let mut sim = Simulation::new(
        arena.controller(),
        SimulationOptions::new(clients, link).with_server(settings).with_seed(seed),
    )?;
    let mut bots: Vec<Bot> = (0..clients).map(|number| Bot::new(&arena, seed, number)).collect();
    let mut extras = Extras::add(&mut sim.server, &arena, options)?;
    let mut report = NetsimReport { clients, npcs, props, seconds, ..NetsimReport::default() };
    let own = arena.controller().rules().moves().filter(|id| id.is_own());
    let usual = MoveId::built_in().filter(|&id| !traceur::MoveSet::THINGS.contains(id));
    report.moves.extend(usual.chain(own).map(|id| (id.name().into(), 0)));

    let down = 0.5 * (seconds - outage)..0.5 * (seconds + outage);
    let (mut corrections, mut agreed_at) = (0, down.end);
    while sim.time() < seconds {
        sim.link.loss = if down.contains(&sim.time()) { 1.0 } else { link.loss };
        extras.drive(&mut sim.server)?;
        sim.tick(&mut arena, |index, at| {
            bots[index].watch(&extras.crates, at.tick, at.state, at.world);
            bots[index].input(at.tick, at.state)
        })?;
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

    for client in &sim.clients {
        report.most_in_view =
            report.most_in_view.max(client.remotes(&mut arena)?.len() + client.bodies().count());
    }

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
