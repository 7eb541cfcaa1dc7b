//! Plays the course with a surprise in the vault and another in the swing, and tells what happened.

use std::process::ExitCode;

use bevy::prelude::*;
use bevy_traceur::traceur::{Event, MoveId, State};
use predicted::playthrough::Playthrough;
use predicted::surprise::{charm, during, knock};

fn main() -> ExitCode {
    let mut game = Playthrough::join(default());
    game.server
        .add_systems(FixedUpdate, (during(MoveId::VAULT, charm), during(MoveId::SWING, knock)));
    game.run();
    let (client, server) = (game.client.journal(), game.server.journal());

    let mut story = Vec::new();
    for (who, journal) in [("client", client), ("server", server)] {
        for heard in &journal.events {
            let what = match heard.event {
                Event::MoveStarted { id, .. } => format!("starts the {id:?}"),
                Event::MoveEnded { id, .. } => format!("ends the {id:?}"),
                _ => continue,
            };
            story.push((heard.at, format!("{who} {what} on tick {}", heard.tick)));
        }
    }
    for rollback in &client.rollbacks {
        let [from, to] = [rollback.from, rollback.to]
            .map(|(tick, state)| format!("tick {tick} ({:?})", state.mode()));
        story.push((rollback.at, format!("client rolls back from {from} to {to}")));
    }
    story.sort();
    for (at, line) in story {
        println!("{:5.2} s  {line}", at.as_secs_f64());
    }

    let wires = [&game.client.outgoing, &game.server.outgoing];
    println!(
        "{} of {} packets were lost.",
        wires[0].lost + wires[1].lost,
        wires[0].sent + wires[1].sent
    );
    let (tick, truth) = server.last().pop_last().expect("the server has played");
    if client.last().get(&tick).map(State::to_bytes) == Some(truth.to_bytes()) {
        println!("On tick {tick} both have the same bits, at {:.2}.", truth.position());
        ExitCode::SUCCESS
    } else {
        println!("On tick {tick} they differ.");
        ExitCode::FAILURE
    }
}
