//! A server decides and a client predicts: `cargo run --example predict`.

use traceur::{Controller, Input};
use traceur_level::Scene;
use traceur_net::udp::{UdpClient, UdpServer};
use traceur_net::{Client, SceneLevel, Server, ServerOptions};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (scene, controller) = (Scene::open("yard.gltf")?, Controller::default());

    let mut server_level = SceneLevel::new(&scene)?;
    let mut server = Server::new(&controller, ServerOptions::default())?;
    let mut listener = UdpServer::bind_loopback(&server, "127.0.0.1:0".parse()?)?;

    let mut client_level = SceneLevel::new(&scene)?;
    let mut client = Client::new(&controller, 60.0)?;
    let mut socket = UdpClient::connect_loopback(listener.address())?;

    for _ in 0..120 {
        // The server, on each tick.
        listener.receive(&mut server, &server_level)?;
        server.tick(&mut server_level)?;
        listener.send(&mut server)?;

        // The client, on each frame. It would then draw `client.drawn()`.
        socket.receive(&mut client)?;
        client.update(1.0 / 60.0, &mut client_level, |_| Input::toward([1.0, 0.0, 0.0]))?;
        socket.send(&mut client)?;

        std::thread::sleep(std::time::Duration::from_secs_f64(1.0 / 60.0));
    }
    assert!(client.drawn().is_some_and(|hero| hero.position.x > 3.0));
    Ok(())
}
