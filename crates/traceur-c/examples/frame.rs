//! A frame of 1,000 characters from Rust. `dotnet/bench` does the same work from C#, and prints the same digest.
//!
//! `cargo run --release -p traceur-c --example frame -- [frames]`

use std::error::Error;
use std::time::Instant;

use traceur::{Body, BodyId, Button, Character, Controller, Host, Input, Shape};

const CHARACTERS: u64 = 1000;
/// Characters in a row of the yard.
const ROW: u64 = 40;
/// Metres between two characters.
const SPACING: f64 = 6.0;
/// Frames that are not timed, while caches fill and C#'s compiler settles.
const WARM_UP: u64 = 300;
const WAYS: [[f64; 3]; 4] = [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [-1.0, 0.0, 0.0], [0.0, 0.0, -1.0]];

/// Each character walks a square, over a step of its own, and jumps now and then.
fn input(character: u64, frame: u64) -> Input {
    let time = frame + 7 * character;
    let input = Input::toward(WAYS[(time / 40 % 4) as usize]);
    if time % 200 < 10 { input.holding(Button::Jump) } else { input }
}

fn yard() -> Result<Host, Box<dyn Error>> {
    let (mut host, controller) = (Host::new(), Controller::default());
    let floor = Shape::cuboid([600.0, 1.0, 600.0])?;
    host.world.insert(BodyId(CHARACTERS), floor, Body::at([0.0, -0.5, 0.0]))?;
    let step = Shape::cuboid([1.0, 0.2, 1.0])?;
    for key in 0..CHARACTERS {
        let (x, z) = ((key % ROW) as f64 * SPACING, (key / ROW) as f64 * SPACING);
        host.world.insert(BodyId(key), step.clone(), Body::at([x + 1.5, 0.1, z]))?;
        host.characters.insert(BodyId(key), Character::new(&controller, [x, 0.0, z]))?;
    }
    Ok(host)
}

fn main() -> Result<(), Box<dyn Error>> {
    let frames: u64 = std::env::args().nth(1).map_or(Ok(2000), |it| it.parse())?;
    let (mut host, mut start) = (yard()?, Instant::now());
    let (mut drawn, mut events) = (0.0, 0);
    for frame in 0..WARM_UP + frames {
        if frame == WARM_UP {
            start = Instant::now();
        }
        host.characters.iter_mut().for_each(|it| it.input = input(it.id.0, frame));
        host.step(1.0 / 60.0)?;
        for (character, at) in host.characters.all_drawn(0.5) {
            drawn +=
                at.position.x + at.position.y + at.position.z + at.facing.x + at.up.y + at.height;
            events += character.report().events().len();
        }
    }
    let micros = start.elapsed().as_secs_f64() * 1e6 / frames as f64;
    let digests = host.characters.as_slice().iter().map(|it| it.state.digest());
    let digest = digests.fold(drawn.to_bits(), |hash, it| hash.rotate_left(5) ^ it);
    println!("{micros:.1} us a frame, {events} events, digest {digest:016x}");
    Ok(())
}
