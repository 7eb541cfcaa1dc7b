//! A server's tick time with its bots' cost apart: `cargo run --release -p traceur-cli --example server_alone [BOTS [SECONDS]]`.
//!
//! The bots first play the course in memory, and what they send is kept. That is then sent again over UDP on loopback, in real
//! time, to a new server. It plays the same presses while no bot runs.
//!
//! A tick is shared among all the cores, or among `RAYON_NUM_THREADS`.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use traceur_lab::{Arena, Bot};
use traceur_level::Scene;
use traceur_net::udp::{UdpClient, UdpServer};
use traceur_net::{Client, Server, ServerOptions};

/// The bots send in so many bursts during a tick, so that the socket's buffer does not overflow.
const BURSTS: u32 = 4;

/// For each tick, each message with its sender.
type Traffic = Vec<Vec<(usize, Vec<u8>)>>;

fn main() -> Result<()> {
    let mut numbers = std::env::args().skip(1).map(|text| text.parse::<usize>());
    let (bots, seconds) = (numbers.next().unwrap_or(Ok(256))?, numbers.next().unwrap_or(Ok(30))?);
    let (mut arena, mut options) = (Arena::new(&Scene::course())?, ServerOptions::default());
    options.max_players = bots;
    let [mut first, mut second] =
        [Server::new(arena.controller(), options)?, Server::new(arena.controller(), options)?];
    let traffic = play(&mut first, &mut arena, bots, seconds)?;
    let mut times = send_again(&mut second, &mut arena, bots, &traffic)?;
    let presses = [&first, &second].map(|server| server.stats().presses);
    ensure!(
        presses[0].abs_diff(presses[1]) * 100 <= presses[0],
        "the second match was another: {presses:?} presses"
    );
    println!("{} of its inputs came late", second.stats().inputs_late);

    times.sort();
    let [median, high, longest] = [0.5, 0.99, 1.0]
        .map(|share| 1e3 * times[((times.len() - 1) as f64 * share) as usize].as_secs_f64());
    println!("tick time: median {median:.2} ms, 99% {high:.2} ms, longest {longest:.2} ms");
    Ok(())
}

fn play(server: &mut Server, arena: &mut Arena, count: usize, seconds: usize) -> Result<Traffic> {
    let (rate, mut bots, mut traffic) = (arena.tick_rate(), Vec::new(), Vec::new());
    for _ in 0..seconds * rate as usize {
        // Four join on each tick, as those of `traceur bots` do.
        for number in (bots.len()..count).take(4) {
            bots.push((
                Client::new(arena.controller(), rate)?.headless(),
                Bot::new(arena, 0, number),
            ));
        }
        let mut sent = Vec::new();
        for (number, (client, bot)) in bots.iter_mut().enumerate() {
            client.update(1.0 / rate, arena, |at| bot.input(at.tick, at.state))?;
            sent.extend(std::iter::from_fn(|| client.outgoing()).map(|message| (number, message)));
        }
        sent.iter().for_each(|(number, message)| server.receive(*number as u64, message, arena));
        server.tick(arena)?;
        server.outgoing().for_each(|(number, message)| bots[number as usize].0.receive(&message));
        traffic.push(sent);
    }
    Ok(traffic)
}

/// Gives the time of each tick.
fn send_again(
    server: &mut Server,
    arena: &mut Arena,
    count: usize,
    traffic: &Traffic,
) -> Result<Vec<Duration>> {
    let mut listener = UdpServer::bind_loopback(server, ([127, 0, 0, 1], 0).into())?.threaded()?;
    let mut sockets: Vec<UdpClient> = Vec::new();
    while sockets.len() < count || !sockets.iter().all(UdpClient::is_connected) {
        for _ in (sockets.len()..count).take(16) {
            sockets.push(UdpClient::connect_loopback(listener.address())?);
        }
        sockets.iter_mut().try_for_each(|socket| socket.poll(|_| {}))?;
        sleep(Duration::from_millis(5));
    }

    let (period, mut times) = (Duration::from_secs_f64(1.0 / arena.tick_rate()), Vec::new());
    for messages in traffic {
        let start = Instant::now();
        for (burst, number) in
            messages.chunks(messages.len().div_ceil(BURSTS as usize).max(1)).zip(1..)
        {
            burst.iter().for_each(|(bot, message)| sockets[*bot].post(message));
            sleep(
                (start + period * number / (BURSTS + 2)).saturating_duration_since(Instant::now()),
            );
        }
        sockets.iter_mut().try_for_each(|socket| socket.poll(|_| {}))?;
        sleep(Duration::from_millis(2));
        let began = Instant::now();
        listener.receive(server, arena)?;
        server.tick(arena)?;
        listener.send(server)?;
        times.push(began.elapsed());
        sleep((start + period).saturating_duration_since(Instant::now()));
    }
    Ok(times)
}
