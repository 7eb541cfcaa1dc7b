//! How Traceur's time and memory grow. No peer takes part.

use std::time::{Duration, Instant};

use anyhow::Result;
use cpu_time::ThreadTime;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};
use traceur::{BodyId, Button, Character, Controller, Crowd, Input, SimpleWorld};

use crate::level::{DENSE_CELL, Level};
use crate::movers::Kind;
use crate::orders::Wander;
use crate::race::{DT, Runner, Starts, TURN, Work, interleave};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Measure {
    /// A resting character against a walking one
    Resting,
    /// Ten times the triangles, over ten times the area and over the same area
    Triangles,
    /// The slowest ticks under random input with all buttons
    Tail,
    /// A crowd of 10,000 against one of 1,000, and two threads against one
    Crowd,
    /// The time and memory that a million triangles take
    Build,
    /// State plus cache
    Memory,
}

struct Rows(Vec<Value>);

impl Rows {
    fn add(&mut self, scene: &str, measure: &str, value: f64) {
        self.0.push(json!({ "scene": scene, "measure": measure, "value": value }));
    }
}

pub fn all(measures: &[Measure], levels: &[Level], work: Work) -> Result<Vec<Value>> {
    let mut rows = Rows(Vec::new());
    let levels: Vec<_> = levels.iter().filter(|level| !level.game.is_on()).collect();
    for measure in measures {
        match measure {
            Measure::Resting => levels.iter().try_for_each(|on| resting(on, work, &mut rows))?,
            Measure::Tail => levels.iter().try_for_each(|on| tail(on, work, &mut rows))?,
            Measure::Memory => levels.iter().try_for_each(|on| memory(on, work, &mut rows))?,
            Measure::Triangles => triangles(work, &mut rows)?,
            Measure::Crowd => crowd(work, &mut rows)?,
            Measure::Build => build(&mut rows)?,
        }
    }
    Ok(rows.0)
}

fn resting(level: &Level, work: Work, rows: &mut Rows) -> Result<()> {
    let starts = Starts::on(level, work)?;
    let runner = |wander| Runner::new(Kind::Traceur, level, &starts, wander);
    let mut runners = [runner(Some(starts.wander(level, work)))?, runner(None)?];
    interleave(&mut runners, work.ticks);
    let [walking, resting] = runners.map(|runner| runner.microseconds());
    rows.add(level.name, "resting_us", resting);
    rows.add(level.name, "resting_over_walking", resting / walking);
    Ok(())
}

fn triangles(work: Work, rows: &mut Rows) -> Result<()> {
    let runner = |cells, cell| {
        let level = Level::terrain(cells, cell);
        let starts = Starts::on(&level, work)?;
        Runner::new(Kind::Traceur, &level, &starts, Some(starts.wander(&level, work)))
    };
    // 500,000 triangles, and 5 million twice over.
    let mut runners = [runner(500, 0.5)?, runner(1581, 0.5)?, runner(1581, DENSE_CELL)?];
    interleave(&mut runners, work.ticks);
    let [plain, wide, dense] = runners.map(|runner| runner.microseconds());
    rows.add("terrain", "ten_times_area_ratio", wide / plain);
    rows.add("terrain", "ten_times_density_ratio", dense / plain);
    Ok(())
}

/// Characters with the default dials and every move, wandering over a level.
struct Troupe {
    world: SimpleWorld,
    starts: Starts,
    wander: Wander,
    characters: Vec<Character>,
}

impl Troupe {
    fn new(level: &Level, work: Work) -> Result<Self> {
        let (starts, controller) = (Starts::on(level, work)?, Controller::default());
        let mut characters = Vec::with_capacity(work.characters);
        for (id, &feet) in (0..).zip(&starts.places) {
            let mut character = Character::new(&controller, feet);
            character.id = BodyId(id);
            characters.push(character);
        }
        Ok(Self { world: level.world()?, wander: starts.wander(level, work), starts, characters })
    }

    fn steer(&mut self) -> Result<()> {
        let feet = self.characters.iter().map(|character| character.state.position());
        let orders = self.wander.tick(feet).iter().zip(&self.starts.places);
        for (character, (order, &place)) in self.characters.iter_mut().zip(orders) {
            character.input.movement = order.velocity / character.controller.tuning().walk.speed;
            if character.state.position().y < self.starts.lowest {
                character.state.teleport(place)?;
            }
        }
        Ok(())
    }
}

/// Out of line, so that `.ci/speed` can count its instructions.
#[inline(never)]
fn timed_tick(character: &mut Character, world: &SimpleWorld) -> Result<Duration> {
    // The thread's own clock takes longer to read than a tick takes.
    let start = Instant::now();
    character.tick(world, DT)?;
    Ok(start.elapsed())
}

fn tail(level: &Level, work: Work, rows: &mut Rows) -> Result<()> {
    /// Each button changes about three times a second.
    const TOGGLE: f64 = 0.05;
    let (mut troupe, mut random) = (Troupe::new(level, work)?, Pcg64::seed_from_u64(work.seed));
    let mut times = Vec::with_capacity(work.characters * work.ticks);
    for _ in 0..work.ticks {
        troupe.steer()?;
        for character in &mut troupe.characters {
            let Input { buttons, .. } = &mut character.input;
            for &button in Button::BUILT_IN {
                buttons.set(button, buttons.contains(button) != random.random_bool(TOGGLE));
            }
            times.push(timed_tick(character, &troupe.world)?);
        }
    }
    times.sort_unstable();
    for (name, share) in [("parkour_median_us", 0.5), ("parkour_99.9_us", 0.999)] {
        let time = times[(times.len() as f64 * share) as usize];
        rows.add(level.name, name, time.as_secs_f64() * 1e6);
    }
    Ok(())
}

fn crowd(work: Work, rows: &mut Rows) -> Result<()> {
    // Both crowds have 10 m² for each character.
    let mut runs = Vec::new();
    for (characters, cells, threads) in [(1000, 200, 1), (10_000, 632, 1), (10_000, 632, 2)] {
        let troupe = Troupe::new(&Level::terrain(cells, 0.5), Work { characters, ..work })?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        runs.push((troupe, Crowd::new(), pool, Duration::ZERO, Duration::ZERO));
    }
    for done in (0..work.ticks).step_by(TURN) {
        for (troupe, crowd, pool, busy, wall) in &mut runs {
            pool.install(|| {
                (0..TURN.min(work.ticks - done)).try_for_each(|_| {
                    troupe.steer()?;
                    let start = (ThreadTime::now(), Instant::now());
                    crowd.tick(&mut troupe.characters, &troupe.world, DT)?;
                    *busy += start.0.elapsed();
                    *wall += start.1.elapsed();
                    anyhow::Ok(())
                })
            })?;
        }
    }
    let [small, large] = [&runs[0], &runs[1]].map(|(troupe, _, _, busy, _)| {
        busy.as_secs_f64() * 1e6 / (troupe.characters.len() * work.ticks) as f64
    });
    rows.add("terrain", "crowd_1000_us", small);
    rows.add("terrain", "crowd_10000_us", large);
    rows.add("terrain", "crowd_10000_over_1000", large / small);
    rows.add("terrain", "two_threads_speedup", runs[1].4.div_duration_f64(runs[2].4));
    Ok(())
}

/// The bytes of heap that are in use, with the allocator's own overhead.
fn heap() -> usize {
    // SAFETY: it only reads the allocator's counts.
    let counts = unsafe { libc::mallinfo2() };
    counts.uordblks + counts.hblkhd
}

/// The bytes of heap that dropping the value gives back.
fn heap_of<T>(value: T) -> usize {
    let before = heap();
    drop(value);
    before - heap()
}

fn build(rows: &mut Rows) -> Result<()> {
    const ROUNDS: usize = 3;
    let level = Level::terrain(708, 0.5);
    let (mut own, mut theirs, mut bytes) = (Duration::MAX, Duration::MAX, 0);
    for _ in 0..ROUNDS {
        let start = ThreadTime::now();
        let world = level.world()?;
        own = own.min(start.elapsed());
        bytes = heap_of(world);
        let start = ThreadTime::now();
        let vertices = level.vertices.iter().map(|it| it.to_array().into()).collect();
        let _mesh = parry3d_f64::shape::TriMesh::new(vertices, level.triangles.clone())?;
        theirs = theirs.min(start.elapsed());
    }
    rows.add("terrain", "million_triangles_build_s", own.as_secs_f64());
    rows.add("terrain", "build_over_parry", own.div_duration_f64(theirs));
    rows.add("terrain", "bytes_per_triangle", bytes as f64 / level.triangles.len() as f64);
    Ok(())
}

fn memory(level: &Level, work: Work, rows: &mut Rows) -> Result<()> {
    let mut troupe = Troupe::new(level, work)?;
    for _ in 0..work.ticks {
        troupe.steer()?;
        for character in &mut troupe.characters {
            character.tick(&troupe.world, DT)?;
        }
    }
    let _shared = troupe.characters[0].controller.clone();
    let size = |character| size_of::<Character>() + heap_of(character);
    let sizes: Vec<usize> = troupe.characters.drain(..).map(size).collect();
    let mean = sizes.iter().sum::<usize>() as f64 / sizes.len() as f64;
    rows.add(level.name, "character_mean_kib", mean / 1024.0);
    rows.add(
        level.name,
        "character_most_kib",
        sizes.into_iter().max().unwrap_or(0) as f64 / 1024.0,
    );
    Ok(())
}
