//! What a tick costs through the adapter, against the same tick on the built-in world.
//!
//! Both sides step a Rapier world of their own, which is not timed, and take turns. The adapter's
//! time is all the rest of `Bridge::step_with`. The built-in world's is `end_tick`, a `move_to` for
//! each body that is awake, and the characters' tick.

mod level;

use std::error::Error;
use std::time::Instant;

use rapier3d::prelude::RigidBodyHandle;
use traceur::{BodyId, Character, Controller, Crowd, Input, Pose};
use traceur_rapier::Bridge;

use self::level::{Bodies, Ground, HALF_SIDE, Level, scatter, wide};

const DT: f64 = 1.0 / 60.0;

/// Ticks in each side's turn. The first turn is not counted.
const TURN: u32 = 50;

/// Each race is played this often, and each tick counts with its quickest time, so that what else
/// the machine is doing does not.
const REPEATS: u32 = 3;

/// The most that the adapter should cost, in ticks on the built-in world.
const TARGET: f64 = 1.5;

struct Side {
    level: Level,
    movers: Vec<RigidBodyHandle>,
    characters: Vec<Character>,
    bridge: Bridge,
    /// If not, the characters are in the built-in world, and the bridge only applies their pushes.
    in_rapier: bool,
    crowd: Crowd,
    awake: Vec<(BodyId, Pose)>,
}

impl Side {
    fn new(ground: Ground, bodies: Bodies, count: u32, in_rapier: bool) -> Self {
        let (level, controller) = (Level::new(ground, bodies), Controller::default());
        let characters = (0..count).map(|number| {
            let feet = wide(level.place(5000 + number)) + 2.0 * traceur::glam::DVec3::Y;
            let mut character = Character::new(&controller, feet);
            character.id = BodyId(u64::from(number) + (1 << 60));
            character
        });
        let (characters, movers) = (characters.collect(), level.movers());
        let bridge = Bridge::new(|fault| eprintln!("{fault}"));
        Self {
            level,
            movers,
            characters,
            bridge,
            in_rapier,
            crowd: Crowd::new(),
            awake: Vec::new(),
        }
    }

    /// A new heading and pace each second, or back toward the middle.
    fn steer(&mut self, tick: u32) {
        for (number, character) in (0..).zip(&mut self.characters) {
            if (tick + number).is_multiple_of(60) {
                let (wish, at) = (wide(scatter(tick * 31 + number)), character.state.position());
                let way = if at.abs().max_element() > f64::from(HALF_SIDE) { -at } else { wish };
                character.input = Input::toward(way.with_y(0.0).normalize() * (0.7 + 0.3 * wish.y));
            }
        }
    }

    /// Plays a tick, and gives the seconds that count. They hold two readings of the clock.
    fn tick(&mut self, tick: u32) -> Result<f64, Box<dyn Error>> {
        let Self {
            level: Level { physics, simple, .. }, movers, characters, bridge, awake, ..
        } = self;
        let mut step = |physics: &mut _| {
            Level::step(physics, movers, tick);
            awake.clear();
            awake.extend(Level::awake(physics));
        };
        let start = Instant::now();
        let (mut paused, mut resumed) = (start, start);
        let end;
        if self.in_rapier {
            bridge.step_with(physics, characters, |physics| {
                paused = Instant::now();
                step(physics);
                resumed = Instant::now();
            })?;
            end = Instant::now();
        } else {
            simple.end_tick();
            paused = Instant::now();
            bridge.step_with(physics, &mut [], step)?;
            resumed = Instant::now();
            awake.iter().try_for_each(|&(id, pose)| simple.move_to(id, pose))?;
            match &mut characters[..] {
                [alone] => _ = alone.tick(simple, DT)?,
                all => self.crowd.tick(all, simple, DT)?,
            }
            end = Instant::now();
            for character in characters {
                bridge.apply_impulses(physics, &character.state, character.report().impulses());
            }
        }
        Ok((paused - start + (end - resumed)).as_secs_f64())
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// What reading the clock takes, in seconds. Left in, it would flatter the ratio.
fn clock_cost() -> f64 {
    const READINGS: u32 = 1000;
    let batch = |_| {
        let start = Instant::now();
        (0..READINGS).for_each(|_| _ = std::hint::black_box(Instant::now()));
        start.elapsed().as_secs_f64() / f64::from(READINGS)
    };
    median((0..21).map(batch).collect())
}

fn race(ground: Ground, bodies: Bodies, count: u32, walks: bool) -> Result<(), Box<dyn Error>> {
    let (turns, clock) = (if count == 1 { 100 } else { 5 }, clock_cost());
    let ticks = turns * TURN;
    let mut quickest = [(); 2].map(|()| vec![f64::INFINITY; ticks as usize]);
    let mut awake = [0; 2];
    for _ in 0..REPEATS {
        let mut sides = [false, true].map(|in_rapier| Side::new(ground, bodies, count, in_rapier));
        for turn in 0..=turns {
            for (index, side) in sides.iter_mut().enumerate() {
                for tick in turn * TURN..(turn + 1) * TURN {
                    if walks {
                        side.steer(tick);
                    }
                    let time = side.tick(tick)? - 2.0 * clock;
                    if let Some(counted) = tick.checked_sub(TURN) {
                        let quickest = &mut quickest[index][counted as usize];
                        *quickest = time.min(*quickest);
                        awake[index] += side.awake.len() as u32;
                    }
                }
            }
        }
    }
    let [simple, rapier] =
        quickest.map(|times| times.iter().sum::<f64>() * 1e6 / f64::from(ticks * count));
    let [awake, also_awake] = awake.map(|sum| sum / (ticks * REPEATS));
    let (ratio, doing) = (rapier / simple, if walks { "walking" } else { "standing" });
    let verdict = if ratio > TARGET { " (over)" } else { "" };
    println!(
        "| {ground:?} | {bodies:?} | {count} {doing} | {awake}, {also_awake} | {simple:.3} | \
         {rapier:.3} | {ratio:.2}{verdict} |"
    );
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("Times are in µs for each character and tick. The target is a ratio of {TARGET}.\n");
    println!("| Ground | Bodies | Characters | Awake on each side | Built in | Rapier | Ratio |");
    println!("|---|---|---|---|---|---|---|");
    for count in [1, 500] {
        for ground in [Ground::Boxes, Ground::Mesh] {
            for bodies in [Bodies::None, Bodies::Sleeping, Bodies::SleepingAndMoving] {
                race(ground, bodies, count, true)?;
            }
        }
        race(Ground::Floor, Bodies::None, count, true)?;
        race(Ground::Boxes, Bodies::None, count, false)?;
    }
    Ok(())
}
