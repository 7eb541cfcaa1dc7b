//! Crowds of wandering characters, timed in turns.

use std::time::Duration;

use anyhow::Result;
use cpu_time::ThreadTime;

use serde_json::{Value, json};
use traceur::glam::DVec3;

use crate::game::Game;
use crate::level::{Block, Level};
use crate::movers::{Kind, Mover, Outcome};
use crate::orders::{Order, Wander};

pub const DT: f64 = 1.0 / 60.0;

/// The ticks that one runner takes before the next has its turn.
pub const TURN: usize = 20;

/// A character this far below the level, in metres, has fallen out of it.
const FALLEN: f64 = 2.0;

#[derive(Clone, Copy, clap::Args)]
pub struct Work {
    /// How many characters there are; `game` always has 200
    #[arg(long, global = true, default_value_t = 1000)]
    pub characters: usize,
    /// How many ticks each takes
    #[arg(long, global = true, default_value_t = 600)]
    pub ticks: usize,
    /// Chooses their places and headings
    #[arg(long, global = true, default_value_t = 1)]
    pub seed: u64,
}

/// Where characters start, and start again once they have fallen out.
#[derive(Clone)]
pub struct Starts {
    pub places: Vec<DVec3>,
    pub lowest: f64,
}

impl Starts {
    pub fn on(level: &Level, work: Work) -> Result<Self> {
        let places = if level.game.is_on() {
            level.game.starts.clone()
        } else {
            level.places(work.characters, work.seed)?
        };
        Ok(Self { places, lowest: level.bounds().min.y - FALLEN })
    }

    pub fn wander(&self, level: &Level, work: Work) -> Wander {
        Wander::new(self.places.len(), &level.game.homes, work.seed)
    }
}

/// One mover on one level, and its tally.
pub struct Runner {
    mover: Box<dyn Mover>,
    starts: Starts,
    game: Game,
    /// `None` for characters at rest.
    wander: Option<Wander>,
    outcomes: Vec<Outcome>,
    time: Duration,
    ticks: usize,
    grounded: usize,
    sensed: usize,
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
            game: level.game.clone(),
            wander,
            outcomes: starts.places.iter().map(|&feet| Outcome::at(feet)).collect(),
            time: Duration::ZERO,
            ticks: 0,
            grounded: 0,
            sensed: 0,
            asked: 0.0,
            covered: 0.0,
        })
    }

    fn run(&mut self, ticks: usize) {
        let (mut next, rest) = (self.outcomes.clone(), vec![Order::default(); self.outcomes.len()]);
        for _ in 0..ticks {
            let feet = self.outcomes.iter().map(|outcome| outcome.feet);
            let orders = self.wander.as_mut().map_or(&rest[..], |wander| wander.tick(feet));
            let time = (self.ticks / self.outcomes.len() + 1) as f64 * DT;
            let props: Vec<Block> = self.game.props_at(time).collect();
            let start = ThreadTime::now();
            self.mover.tick(orders, &props, DT, &mut next);
            self.time += start.elapsed();
            for (index, (last, next)) in self.outcomes.iter_mut().zip(&next).enumerate() {
                self.ticks += 1;
                self.grounded += usize::from(next.grounded);
                self.sensed += usize::from(next.sensed);
                if orders[index].velocity != DVec3::ZERO {
                    self.asked += orders[index].velocity.length() * DT;
                    self.covered += (next.feet - last.feet).with_y(0.0).length();
                }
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
        let runner = |&kind| Runner::new(kind, level, &starts, Some(starts.wander(level, work)));
        let movers: Vec<_> = movers.iter().copied().filter(|kind| kind.runs_on(level)).collect();
        let mut runners = movers.iter().map(runner).collect::<Result<Vec<_>>>()?;
        interleave(&mut runners, work.ticks);
        rows.extend(movers.iter().zip(&runners).map(|(kind, runner)| {
            json!({
                "scene": level.name,
                "mover": kind.name(),
                "us": runner.microseconds(),
                "progress": runner.covered / runner.asked,
                "grounded": runner.grounded as f64 / runner.ticks as f64,
                "sensed": runner.sensed as f64 / runner.ticks as f64,
            })
        }));
    }
    Ok(rows)
}
