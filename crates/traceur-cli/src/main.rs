//! The `traceur` command. Each command reads its files, calls the lab and prints. It returns whether
//! all held.

mod console;
mod inspect;
mod ladder;
mod net;
mod pilot;
mod reach;
mod reading;
mod recording;
mod run;
mod soak;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use traceur_lab::shell::remark;

use crate::console::print_error;
use crate::net::{bots, netsim, replay, secrets, serve};

const EXIT_CODES: &str =
    "Exit codes: 0 all held; 1 a check failed; 2 bad input or usage, or a file cannot be written.";

/// Moves characters through levels. With no command, drives one round the built-in course.
#[derive(Parser)]
#[command(name = "traceur", version, args_conflicts_with_subcommands = true, after_help = EXIT_CODES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    course: pilot::Course,
}

#[derive(Subcommand)]
enum Command {
    /// Play scenes, audit every tick and check their expectations
    Run(run::Arguments),
    /// Say what a level holds and what was skipped
    Inspect(inspect::Arguments),
    /// Play a level at random from places all over it, and audit every tick
    Soak(soak::Arguments),
    /// Measure the widest gap and highest rise of each combination of moves
    Ladder(ladder::Arguments),
    /// Have the autopilot follow a scene's stations
    Pilot(pilot::Arguments),
    /// Explore a level, and report what can be reached
    Reach(reach::Arguments),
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

fn main() -> ExitCode {
    // A negative number is then told its range, and not taken for an unknown flag.
    let usage = Arguments::command()
        .mut_subcommands(|command| command.allow_negative_numbers(true).after_help(EXIT_CODES));
    let arguments = usage.try_get_matches().and_then(|found| Arguments::from_arg_matches(&found));
    let Arguments { command, course } = match arguments {
        Ok(arguments) => arguments,
        // It quotes the argument, which may be any file's name.
        Err(error) if error.use_stderr() => {
            error.to_string().lines().for_each(remark);
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    let passed = match command {
        None => pilot::run(course.into()),
        Some(Command::Run(arguments)) => run::run(arguments),
        Some(Command::Inspect(arguments)) => inspect::run(arguments),
        Some(Command::Soak(arguments)) => soak::run(arguments),
        Some(Command::Ladder(arguments)) => ladder::run(arguments),
        Some(Command::Pilot(arguments)) => pilot::run(arguments),
        Some(Command::Reach(arguments)) => reach::run(arguments),
        Some(Command::Netsim(arguments)) => arguments.run(),
        Some(Command::Serve(arguments)) => arguments.run(),
        Some(Command::Bots(arguments)) => arguments.run(),
        Some(Command::Replay(arguments)) => arguments.run(),
        Some(Command::Key(arguments)) => arguments.run(),
        Some(Command::Token(arguments)) => arguments.run(),
    };
    match passed {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            print_error(&error);
            ExitCode::from(2)
        }
    }
}
