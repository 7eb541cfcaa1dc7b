//! A server's tick time with its bots' cost apart: `cargo run --release -p traceur-cli --example server_alone [BOTS [SECONDS]]`.
//!
//! The bots first play the course in memory, and what they send is kept. That is then sent again over UDP on loopback, in real
//! time, to a new server. The server is deterministic, so it plays the same match while no bot runs.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use traceur_lab::{Arena, Bot};
use traceur_level::Scene;
use traceur_net::udp::{UdpClient, UdpServer};
use traceur_net::{Client, Server, ServerOptions};

/// The socket is read after this many datagrams, so that its buffer does not overflow.
const BATCH: usize = 128;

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
    // On one thread, as `traceur serve` is.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let mut times = pool.install(|| send_again(&mut second, &mut arena, bots, &traffic))?;
    ensure!(
        first.players().all(|(it, _)| first.state(it) == second.state(it)),
        "the second match was another"
    );

    for (part, name) in ["whole tick", "without the transport"].into_iter().enumerate() {
        times.sort_by_key(|time| time[part]);
        let at = |share: f64| {
            1e3 * times[((times.len() - 1) as f64 * share) as usize][part].as_secs_f64()
        };
        println!(
            "{name}: median {:.2} ms, 99% {:.2} ms, longest {:.2} ms",
            at(0.5),
            at(0.99),
            at(1.0)
        );
    }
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

/// Gives the time of each tick, with the transport and without.
fn send_again(
    server: &mut Server,
    arena: &mut Arena,
    count: usize,
    traffic: &Traffic,
) -> Result<Vec<[Duration; 2]>> {
    let mut listener = UdpServer::bind_loopback(server, ([127, 0, 0, 1], 0).into())?;
    let mut sockets: Vec<UdpClient> = Vec::new();
    while sockets.len() < count || !sockets.iter().all(UdpClient::is_connected) {
        for _ in (sockets.len()..count).take(16) {
            sockets.push(UdpClient::connect_loopback(listener.address())?);
        }
        sockets.iter_mut().try_for_each(|socket| socket.poll(|_| {}))?;
        listener.receive(server, arena)?;
    }
    eprintln!("timing");
    let (period, start, mut times) =
        (Duration::from_secs_f64(1.0 / arena.tick_rate()), Instant::now(), Vec::new());
    for (messages, tick) in traffic.iter().zip(1..) {
        let mut whole = Duration::ZERO;
        for batch in messages.chunks(BATCH) {
            batch.iter().for_each(|(number, message)| sockets[*number].post(message));
            whole += timed(|| listener.receive(server, arena))?;
        }
        let own = timed(|| server.tick(arena))?;
        times.push([whole + own + timed(|| listener.send(server))?, own]);
        sockets.iter_mut().try_for_each(|socket| socket.poll(|_| {}))?;
        sleep((start + period * tick).saturating_duration_since(Instant::now()));
    }
    Ok(times)
}

fn timed(work: impl FnOnce() -> Result<(), traceur_net::Error>) -> Result<Duration> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed())
}
