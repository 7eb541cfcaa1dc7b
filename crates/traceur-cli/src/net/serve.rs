//! `traceur serve`.

use std::fs::{self, File};
use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;
use traceur_lab::Arena;
use traceur_lab::shell::{Files, remark};
use traceur_net::recording::Recorder;
use traceur_net::udp::{UdpServer, check_keyless};
use traceur_net::{Server, ServerOptions};

use super::host::Host;
use super::replay::Source;
use super::stop::{seconds, stopper};
use crate::console::print_report;
use crate::reading::Reading;

#[derive(Args)]
pub(crate) struct Serve {
    /// A scene, .glb, .gltf, .obj or .map [default: the built-in course]
    level: Option<PathBuf>,
    /// Where to listen; any address but loopback needs --key
    #[arg(long, value_name = "IP:PORT", default_value = "127.0.0.1:7420")]
    listen: SocketAddr,
    /// Admit only clients with a token from this key; see `traceur key`
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    /// The address in the tokens, if it is not the one listened on
    #[arg(long, value_name = "IP:PORT", requires = "key")]
    public: Option<SocketAddr>,
    /// The most players at once
    #[arg(long, value_name = "N", default_value_t = 256)]
    max_players: usize,
    /// Let the players pass through each other
    #[arg(long)]
    no_contact: bool,
    /// Threads that share a tick; more than one pays only where each has a core to itself
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u8).range(1..=64))]
    threads: u8,
    /// Record the match to a new file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Stop after this long [default: at Ctrl-C]
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<f64>,
    /// Print the closing report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

impl Serve {
    pub(crate) fn run(self) -> Result<bool> {
        let mut files = Files::default();
        let key = self.key.as_deref().map(|path| files.key(path)).transpose()?;
        if key.is_none() {
            check_keyless(self.listen).context("--key is missing; `traceur key` makes one")?;
        }
        let scene = self.reading.read(self.level.as_deref(), &mut files)?;
        let (arena, mut options) = (Arena::new(&scene)?, ServerOptions::default());
        (options.max_players, options.contact) = (self.max_players, !self.no_contact);
        let server = Server::new(arena.controller(), options.with_tick_rate(scene.tick_rate))?;
        let socket = match &key {
            Some(key) => UdpServer::bind(&server, self.listen, key, self.public)?,
            None => UdpServer::bind_loopback(&server, self.listen)?,
        };
        let (socket, mut recorder) = (socket.threaded()?, None);
        if let Some(path) = &self.record {
            let note = serde_json::to_string(&Source::of(self.level.as_deref(), &self.reading))?;
            // Written in place, so that a crash leaves what there was; hence never over another file.
            let blame = || format!("cannot record to {}", path.display());
            let file = File::create_new(path).with_context(blame)?;
            let started = Recorder::new(file, &server, &arena, &note);
            recorder =
                Some(started.inspect_err(|_| _ = fs::remove_file(path)).with_context(blame)?);
        }
        let stop = stopper(self.seconds)?;
        remark(format_args!("listening on {}", socket.address()));
        let host = Host { arena, server, socket, recorder, report: Default::default() };
        let report = host.run(self.threads.into(), stop, remark)?;
        print_report(&report, self.json)?;
        if let Some(cause) = report.recording_error {
            bail!("the recording is cut short: {cause}");
        }
        Ok(true)
    }
}
