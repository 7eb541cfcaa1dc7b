//! `traceur netsim`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use traceur_lab::shell::Files;
use traceur_lab::{NetsimOptions, netsim};

use crate::console::print_report;
use crate::reading::Reading;

#[derive(Args)]
pub(crate) struct Netsim {
    /// A scene, .glb, .gltf, .obj or .map [default: the built-in course]
    level: Option<PathBuf>,
    /// How many bots play
    #[arg(long, value_name = "N", default_value_t = NetsimOptions::default().clients)]
    clients: usize,
    /// How many characters the server drives, up to 1,000
    #[arg(long, value_name = "N", default_value_t = 0)]
    npcs: usize,
    /// How many loose crates it simulates, up to 1,000
    #[arg(long, value_name = "N", default_value_t = 0)]
    props: usize,
    /// How long they play, in simulated time
    #[arg(long, value_name = "S", default_value_t = NetsimOptions::default().seconds)]
    seconds: f64,
    /// The round trip
    #[arg(long, value_name = "MS", default_value_t = 0.0)]
    rtt: f64,
    /// Each message is early or late by up to this
    #[arg(long, value_name = "MS", default_value_t = 0.0)]
    jitter: f64,
    /// The messages lost in each direction
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0)]
    loss: f64,
    /// Lose every message for this long, in the middle of the run
    #[arg(long, value_name = "S", default_value_t = 0.0)]
    outage: f64,
    /// Let the players collide and share ropes
    #[arg(long)]
    contact: bool,
    /// The same seed gives the same run
    #[arg(long, value_name = "K", default_value_t = 0)]
    seed: u64,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

impl Netsim {
    pub(crate) fn run(self) -> Result<bool> {
        let scene = self.reading.read(self.level.as_deref(), &mut Files::default())?;
        let mut options = NetsimOptions::default();
        (options.clients, options.seconds, options.seed) = (self.clients, self.seconds, self.seed);
        (options.rtt_ms, options.jitter_ms, options.loss_percent) =
            (self.rtt, self.jitter, self.loss);
        (options.outage_seconds, options.contact) = (self.outage, self.contact);
        (options.npcs, options.props) = (self.npcs, self.props);
        let report = netsim(&scene, &options)?;
        print_report(&report, self.json)?;
        Ok(report.passed)
    }
}
