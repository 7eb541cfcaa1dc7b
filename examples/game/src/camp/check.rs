//! Two bots hold the camp over a bad link, in memory.

use traceur::glam::DVec3;
use traceur::{Controller, Input, Role};
use traceur_net::sim::{Link, Simulation, SimulationOptions};
use traceur_net::{Client, SceneLevel};

use super::news::News;
use super::referee::Referee;
use super::{FIRE, level};
use crate::Result;

const TICKS: u32 = 1800;
/// The bots hold their fire until this tick, so that the raiders reach them.
const TRUCE: u32 = 900;

pub fn run() -> Result {
    let (mut level, mut referee) = (level()?, Referee::default());
    let options = SimulationOptions::new(2, Link::new(0.15, 0.03, 0.05));
    let mut game = Simulation::new(&Controller::default(), options)?;
    let mut scores = [None; 2];
    for tick in 0..TICKS {
        let inputs = [
            steer(&game.clients[0], &mut level, tick)?,
            steer(&game.clients[1], &mut level, tick)?,
        ];
        game.tick(&mut level, |client, _| inputs[client])?;
        referee.rule(&mut game.server, &mut level)?;
        for (client, score) in game.clients.iter().zip(&mut scores) {
            *score =
                News::heard(client).filter(|it| matches!(it, News::Score { .. })).last().or(*score);
        }
    }

    for (client, score) in game.clients.iter().zip(scores) {
        let Some(News::Score { fallen, blows }) = score else { return Err("no score came".into()) };
        assert!(fallen >= 5 && blows >= 1, "{score:?}");
        for drawn in client.bodies() {
            let start = level.stage().piece(drawn.id).ok_or("a body is not the level's")?.body.pose;
            let least = if drawn.body.role == Role::Load { 1.0 } else { 0.3 };
            assert!(
                drawn.body.pose.position.distance(start.position) > least,
                "{:?} has not moved",
                drawn.body.role
            );
        }
        assert_eq!(client.bodies().count(), 2);
        println!(
            "camp: a player saw the door open, the crate slide, {blows} blows land and {fallen} raiders fall"
        );
    }
    Ok(())
}

/// Goes out through the door, into the crate, and then shoots at the nearest raider, where it is drawn.
fn steer(client: &Client, level: &mut SceneLevel, tick: u32) -> Result<Input> {
    let Some(feet) = client.drawn().map(|it| it.position) else { return Ok(Input::default()) };
    let mut input = Input::toward(if feet.x < 0.0 {
        DVec3::new(1.0, 0.0, -2.0 * feet.z).normalize()
    } else {
        DVec3::ZERO
    });
    let others = client.remotes(level)?;
    let raiders = others.iter().filter(|it| it.player.is_driven()).map(|it| it.position - feet);
    if let Some(way) = raiders.min_by(|a, b| a.length().total_cmp(&b.length())) {
        input.look = way.normalize_or(DVec3::X);
        input.buttons.set(FIRE, tick > TRUCE && tick.is_multiple_of(20));
    }
    Ok(input)
}
