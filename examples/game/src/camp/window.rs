//! The camp over UDP on loopback, with a window for each player.

use std::net::SocketAddr;
use std::thread;
use std::time::{Duration, Instant};

use minifb::{Key, MouseButton, MouseMode, Window, WindowOptions};
use traceur::glam::{DVec3, dvec3};
use traceur::{Button, Controller, Input};
use traceur_net::udp::{UdpClient, UdpServer};
use traceur_net::{Client, Server, ServerOptions};

use super::news::News;
use super::picture::{SIZE, draw, ground_at};
use super::referee::Referee;
use super::{FIRE, level};
use crate::{DT, Result, TICK_RATE};

const HELP: &str = "WASD move, Shift sprint, Space jump, E lift or open, Q throw, click shoot";
/// How long a shot's line is drawn.
const FLASH: Duration = Duration::from_millis(120);

/// Runs the server on a thread, and joins it.
pub fn host(address: SocketAddr) -> Result {
    let server = Server::new(&Controller::default(), ServerOptions::default())?;
    let socket = UdpServer::bind_loopback(&server, address)?;
    let address = socket.address();
    println!("hosting on {address}");
    thread::spawn(move || {
        serve(server, socket).unwrap_or_else(|cause| eprintln!("the server has stopped: {cause}"))
    });
    join(address)
}

fn serve(mut server: Server, mut socket: UdpServer) -> Result {
    let (mut level, mut referee, mut due) = (level()?, Referee::default(), Instant::now());
    loop {
        socket.receive(&mut server, &level)?;
        server.tick(&mut level)?;
        socket.send(&mut server)?;
        referee.rule(&mut server, &mut level)?;
        due += Duration::from_secs_f64(DT);
        thread::sleep(due.saturating_duration_since(Instant::now()));
    }
}

/// Plays until the window is closed.
pub fn join(address: SocketAddr) -> Result {
    let (mut level, [width, height]) = (level()?, SIZE.map(|it| it as usize));
    let mut window = Window::new("Camp: joining", width, height, WindowOptions::default())?;
    window.set_target_fps(90);
    let mut client = Client::new(&Controller::default(), TICK_RATE)?;
    let mut socket = UdpClient::connect_loopback(address)?;
    let (mut shots, mut last) = (Vec::new(), Instant::now());
    while window.is_open() && !window.is_key_down(Key::Escape) {
        let now = Instant::now();
        let input = read(&window, client.drawn().map_or(DVec3::ZERO, |it| it.position));
        socket.receive(&mut client)?;
        client.update((now - last).as_secs_f64(), &mut level, |_| input)?;
        socket.send(&mut client)?;
        last = now;

        for news in News::heard(&client) {
            match news {
                News::Score { fallen, blows } => window.set_title(&format!(
                    "Camp: {fallen} raiders down, {blows} blows taken | {HELP}"
                )),
                News::Shot { from, to } => shots.push((now, [from, to].map(DVec3::from))),
            }
        }
        shots.retain(|&(time, _)| now - time < FLASH);
        let picture =
            draw(&client, &mut level, input.look, &Vec::from_iter(shots.iter().map(|it| it.1)))?;
        let pixels = picture
            .pixels()
            .iter()
            .map(|it| u32::from_be_bytes([0, it.red(), it.green(), it.blue()]));
        window.update_with_buffer(&Vec::from_iter(pixels), width, height)?;
    }
    Ok(())
}

fn read(window: &Window, feet: DVec3) -> Input {
    let axis =
        |less, more| f64::from(window.is_key_down(more)) - f64::from(window.is_key_down(less));
    let mut input =
        Input::toward(dvec3(axis(Key::A, Key::D), 0.0, axis(Key::W, Key::S)).normalize_or_zero());
    let pointed = window.get_mouse_pos(MouseMode::Clamp).map_or(DVec3::ZERO, ground_at);
    input.look = (pointed - feet).with_y(0.0).normalize_or(DVec3::X);
    for (button, key) in [
        (Button::Sprint, Key::LeftShift),
        (Button::Jump, Key::Space),
        (Button::Use, Key::E),
        (Button::Grab, Key::Q),
    ] {
        input.buttons.set(button, window.is_key_down(key));
    }
    input.buttons.set(FIRE, window.get_mouse_down(MouseButton::Left));
    input
}
