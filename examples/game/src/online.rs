//! A server that decides, and a client that predicts. The game's own move needs nothing more here.

use std::thread::sleep;
use std::time::Duration;

use traceur::{Controller, Event};
use traceur_level::Scene;
use traceur_net::sim::{Link, Simulation, SimulationOptions};
use traceur_net::udp::{UdpClient, UdpServer};
use traceur_net::{Client, SceneLevel, Server, ServerOptions};

use crate::{DT, Result, TICK_RATE, TICKS, bot};

/// In memory and under simulated time, with a round trip of 150 ms, 30 ms of jitter and 5% loss.
pub fn over_a_bad_link(controller: &Controller, scene: &Scene) -> Result {
    let mut level = SceneLevel::new(scene)?;
    let options = SimulationOptions::new(1, Link::new(0.15, 0.03, 0.05));
    let mut game = Simulation::new(controller, options)?;

    let mut events = Vec::new();
    for _ in 0..TICKS {
        game.tick(&mut level, |_client, now| bot::steer(controller, now.state, now.world))?;
        events.extend(game.server.played().iter().flat_map(|played| &played.events));
    }
    let stats = game.clients[0].stats();
    assert!(stats.round_trip > 0.1 && stats.loss > 0.0, "the link is as bad as was asked");
    assert_agreement("bad link", &game.server, &game.clients[0], &events)
}

/// Over loopback. A real game has each half in a process of its own.
pub fn over_udp(controller: &Controller, scene: &Scene) -> Result {
    let mut server_level = SceneLevel::new(scene)?;
    let mut server = Server::new(controller, ServerOptions::default())?;
    let mut listener = UdpServer::bind_loopback(&server, "127.0.0.1:0".parse()?)?;

    let mut client_level = SceneLevel::new(scene)?;
    let mut client = Client::new(controller, TICK_RATE)?;
    let mut socket = UdpClient::connect_loopback(listener.address())?;

    let mut events = Vec::new();
    for _ in 0..TICKS {
        // The server, on each tick.
        listener.receive(&mut server, &server_level)?;
        server.tick(&mut server_level)?;
        listener.send(&mut server)?;

        // The client, on each frame. It would then draw `client.drawn()`.
        socket.receive(&mut client)?;
        client.update(DT, &mut client_level, |now| bot::steer(controller, now.state, now.world))?;
        socket.send(&mut client)?;

        events.extend(server.played().iter().flat_map(|played| &played.events));
        sleep(Duration::from_secs_f64(DT));
    }
    assert_agreement("UDP", &server, &client, &events)
}

/// Panics unless the server played the whole run, and the client foresaw every bit of it.
fn assert_agreement(link: &str, server: &Server, client: &Client, events: &[Event]) -> Result {
    let player = client.player().ok_or("the client never joined")?;
    let decided = server.state(player).ok_or("the server lost the player")?;
    bot::assert_whole_run(events, decided);
    assert_eq!(client.state().map(|state| state.position()), Some(decided.position()));
    assert_eq!(client.stats().corrections, 0);
    println!("{link}: the client predicted the whole run, with no correction");
    Ok(())
}
