//! The multiplayer commands.

mod bots;
mod netsim;
mod replay;
mod secrets;
mod serve;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Subcommand;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Play a server and bots over bad links, under simulated time
    Netsim(netsim::Netsim),
    /// Run a server over UDP
    Serve(serve::Serve),
    /// Connect bots to a server, and play
    Bots(bots::Bots),
    /// Play back a server's recording
    Replay(replay::Replay),
    /// Make a server's secret key
    Key(secrets::NewKey),
    /// Issue a token with which one client can join a server that has a key
    Token(secrets::NewToken),
}

pub(crate) fn run(command: Command) -> Result<bool> {
    match command {
        Command::Netsim(netsim) => netsim.run(),
        Command::Serve(serve) => serve.run(),
        Command::Bots(bots) => bots.run(),
        Command::Replay(replay) => replay.run(),
        Command::Key(key) => key.run(),
        Command::Token(token) => token.run(),
    }
}

/// Says when to stop: on Ctrl-C or a request to terminate, or after so many seconds.
fn stopper(seconds: Option<f64>) -> Result<impl Fn() -> bool> {
    static ASKED: AtomicBool = AtomicBool::new(false);
    ctrlc::set_handler(|| ASKED.store(true, Ordering::Relaxed)).context("cannot catch Ctrl-C")?;
    let start = Instant::now();
    Ok(move || {
        ASKED.load(Ordering::Relaxed)
            || seconds.is_some_and(|most| start.elapsed().as_secs_f64() >= most)
    })
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&seconds: &f64| seconds > 0.0).ok_or("it must be a number above 0")
}
