//! The `traceur` command.

mod arguments;
mod commands;
mod console;
mod ladder;
mod net;
mod pilot;
mod reach;
mod recording;

use std::process::ExitCode;

use clap::Parser;

use crate::arguments::{Arguments, Command};

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let passed = match arguments.command {
        None => commands::tour(arguments.tour),
        Some(Command::Run(run)) => commands::run(run),
        Some(Command::Ladder(arguments)) => ladder::run(arguments),
        Some(Command::Reach(arguments)) => reach::run(arguments),
        Some(Command::Pilot(arguments)) => pilot::run(arguments),
        Some(Command::Inspect(inspect)) => commands::inspect(inspect),
        Some(Command::Soak(soak)) => commands::soak(soak),
        Some(Command::Net(command)) => net::run(command),
    };
    match passed {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            console::remark(format_args!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}
