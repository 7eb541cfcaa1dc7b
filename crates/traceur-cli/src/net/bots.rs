//! `traceur bots`.

use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use traceur_lab::Arena;
use traceur_lab::shell::Files;
use traceur_net::udp::UdpClient;

use super::players::bots;
use super::secrets::TOKEN_SECONDS;
use super::stop::{seconds, stopper};
use crate::console::print_report;
use crate::reading::Reading;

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
        let report = bots(arena, sockets, self.seed, stopper(self.seconds)?)?;
        print_report(&report, self.json)?;
        Ok(report.passed)
    }
}
