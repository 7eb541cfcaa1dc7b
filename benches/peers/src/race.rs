//! Crowds of wandering characters, timed in turns.

use std::f64::consts::TAU;
use std::time::Duration;

use anyhow::Result;
use cpu_time::ThreadTime;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};
use traceur::glam::DVec3;

use crate::level::Level;
use crate::movers::{Kind, Mover, Outcome};

pub const DT: f64 = 1.0 / 60.0;

/// The ticks that one runner takes before the next has its turn.
pub const TURN: usize = 20;

/// A character this far below the level, in metres, has fallen out of it.
const FALLEN: f64 = 2.0;

#[derive(Clone, Copy, clap::Args)]
pub struct Work {
    /// How many characters there are
    #[arg(long, global = true, default_value_t = 1000)]
    pub characters: usize,
    /// How many ticks each takes
    #[arg(long, global = true, default_value_t = 600)]
    pub ticks: usize,
    /// Chooses their places and headings
    #[arg(long, global = true, default_value_t = 1)]
    pub seed: u64,
}

/// Gives each character a new heading and speed every 30 to 120 ticks.
pub struct Wander {
    random: Pcg64,
    ticks_left: Vec<u32>,
    velocities: Vec<DVec3>,
}

impl Wander {
    pub fn new(work: Work) -> Self {
        Self {
            random: Pcg64::seed_from_u64(!work.seed),
            ticks_left: vec![0; work.characters],
            velocities: vec![DVec3::ZERO; work.characters],
        }
    }

    pub fn tick(&mut self) -> &[DVec3] {
        for (left, velocity) in self.ticks_left.iter_mut().zip(&mut self.velocities) {
            if *left == 0 {
                *left = self.random.random_range(30..=120);
                let (sin, cos) = self.random.random_range(0.0..TAU).sin_cos();
                *velocity = DVec3::new(cos, 0.0, sin) * self.random.random_range(1.4..6.0);
            }
            *left -= 1;
        }
        &self.velocities
    }
}

/// Where characters start, and start again once they have fallen out.
#[derive(Clone)]
pub struct Starts {
    pub places: Vec<DVec3>,
    pub lowest: f64,
}

impl Starts {
    pub fn on(level: &Level, work: Work) -> Result<Self> {
        let places = level.places(work.characters, work.seed)?;
        Ok(Self { places, lowest: level.bounds().min.y - FALLEN })
    }
}

/// One mover on one level, and its tally.
pub struct Runner {
    mover: Box<dyn Mover>,
    starts: Starts,
    /// `None` for characters at rest.
    wander: Option<Wander>,
    outcomes: Vec<Outcome>,
    time: Duration,
    ticks: usize,
    grounded: usize,
    asked: f64,
    covered: f64,
}

impl Runner {
    pub fn new(kind: Kind, level: &Level, starts: &Starts, wander: Option<Wander>) -> Result<Self> {
        let mut mover = kind.build(level, starts.places.len())?;
        starts.places.iter().enumerate().for_each(|(index, &feet)| mover.place(index, feet));
        Ok(Self {
            mover,
            starts: starts.clone(),
            wander,
            outcomes: starts.places.iter().map(|&feet| Outcome { feet, grounded: false }).collect(),
            time: Duration::ZERO,
            ticks: 0,
            grounded: 0,
            asked: 0.0,
            covered: 0.0,
        })
    }

    fn run(&mut self, ticks: usize) {
        let (mut next, rest) = (self.outcomes.clone(), vec![DVec3::ZERO; self.outcomes.len()]);
        for _ in 0..ticks {
            let velocities = self.wander.as_mut().map_or(&rest[..], Wander::tick);
            let start = ThreadTime::now();
            self.mover.tick(velocities, DT, &mut next);
            self.time += start.elapsed();
            for (index, (last, next)) in self.outcomes.iter_mut().zip(&next).enumerate() {
                self.ticks += 1;
                self.grounded += usize::from(next.grounded);
                self.asked += velocities[index].length() * DT;
                self.covered += (next.feet - last.feet).with_y(0.0).length();
                *last = *next;
                if next.feet.y < self.starts.lowest {
                    last.feet = self.starts.places[index];
                    self.mover.place(index, last.feet);
                }
            }
        }
    }

    /// Per character and tick.
    pub fn microseconds(&self) -> f64 {
        self.time.as_secs_f64() * 1e6 / self.ticks as f64
    }
}

/// Runs them in turns, so that whatever else the machine is doing slows all alike.
pub fn interleave(runners: &mut [Runner], ticks: usize) {
    for done in (0..ticks).step_by(TURN) {
        runners.iter_mut().for_each(|runner| runner.run(TURN.min(ticks - done)));
    }
}

pub fn all(levels: &[Level], movers: &[Kind], work: Work) -> Result<Vec<Value>> {
    let mut rows = Vec::new();
    for level in levels {
        let starts = Starts::on(level, work)?;
        let runner = |&kind| Runner::new(kind, level, &starts, Some(Wander::new(work)));
        let mut runners = movers.iter().map(runner).collect::<Result<Vec<_>>>()?;
        interleave(&mut runners, work.ticks);
        rows.extend(movers.iter().zip(&runners).map(|(kind, runner)| {
            json!({
                "scene": level.name,
                "mover": kind.name(),
                "us": runner.microseconds(),
                "progress": runner.covered / runner.asked,
                "grounded": runner.grounded as f64 / runner.ticks as f64,
            })
        }));
    }
    Ok(rows)
}
