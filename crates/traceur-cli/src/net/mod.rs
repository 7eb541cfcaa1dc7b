//! The multiplayer commands.

mod bots;
mod host;
mod netsim;
mod players;
mod replay;
mod secrets;
mod serve;
mod stop;

use anyhow::Result;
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
