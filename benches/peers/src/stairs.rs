//! The stairs matrix, and ledges over the step limit.

use anyhow::Result;
use serde_json::{Value, json};
use traceur::glam::DVec3;

use crate::level::{Block, Level};
use crate::movers::{Kind, Mover, Outcome};
use crate::orders::Order;

const STEPS: u32 = 8;
const RISERS: [f64; 6] = [0.05, 0.10, 0.18, 0.21, 0.25, 0.29];
const TREADS: [f64; 3] = [0.25, 0.30, 0.45];
const SPEEDS: [f64; 7] = [0.1, 0.3, 0.5, 1.15, 1.4, 4.0, 8.0];
const APPROACHES: [f64; 3] = [0.0, 30.0, 60.0];
const RATES: [f64; 3] = [30.0, 60.0, 144.0];
const LEDGES: [f64; 2] = [0.35, 0.45];

/// In metres. The start is a little above the floor, clear of every mover's gap.
const START: DVec3 = DVec3::new(-1.0, 0.03, 0.0);
const WIDTH: f64 = 60.0;
const LANDING: f64 = 20.0;
/// The goal is this far onto the landing, in metres.
const ONTO: f64 = 0.3;

pub fn all(movers: &[Kind]) -> Result<Vec<Value>> {
    let mut rows = Vec::new();
    for &kind in movers.iter().filter(|kind| kind.runs_on(&Level::default())) {
        let mut row = |test: String, outcomes: Vec<bool>| {
            let climbed = outcomes.iter().filter(|&&climbed| climbed).count();
            let (mover, cases) = (kind.name(), outcomes.len());
            rows.push(json!({ "test": test, "mover": mover, "climbed": climbed, "cases": cases }));
        };
        let mut outcomes = Vec::new();
        for (riser, tread) in RISERS.iter().flat_map(|&riser| TREADS.map(|tread| (riser, tread))) {
            outcomes.extend(flight(kind, riser, tread, STEPS)?);
        }
        row("stairs".into(), outcomes);
        for height in LEDGES {
            row(format!("ledge_{height}"), flight(kind, height, 0.0, 1)?);
        }
    }
    Ok(rows)
}

/// Whether the top is reached, for each build, speed, approach and tick rate.
fn flight(kind: Kind, riser: f64, tread: f64, steps: u32) -> Result<Vec<bool>> {
    let lip = DVec3::new(tread * f64::from(steps - 1), riser * f64::from(steps), 0.0);
    let mut blocks = vec![Block::floor(WIDTH)];
    blocks.extend(Block::flight(DVec3::ZERO, 0.0, DVec3::new(tread, riser, WIDTH), steps - 1));
    blocks.extend(Block::flight(lip.with_y(0.0), 0.0, DVec3::new(LANDING, lip.y, WIDTH), 1));
    let level = || Level::of_blocks("stairs", blocks.clone());
    let mut outcomes = Vec::new();
    for level in [level(), level().meshed()] {
        let mut mover = kind.build(&level, 1)?;
        for speed in SPEEDS {
            for (sin, cos) in APPROACHES.map(|degrees| degrees.to_radians().sin_cos()) {
                let velocity = DVec3::new(cos, 0.0, sin) * speed;
                outcomes.extend(RATES.map(|rate| climbs(&mut *mover, velocity, rate, lip)));
            }
        }
    }
    Ok(outcomes)
}

fn climbs(mover: &mut dyn Mover, velocity: DVec3, rate: f64, lip: DVec3) -> bool {
    let mut outcome = [Outcome::at(START)];
    mover.place(0, START);
    for _ in 0..(0.25 * rate) as u32 {
        mover.tick(&[Order::default()], &[], rate.recip(), &mut outcome);
    }
    let nominal = (lip.x + ONTO - START.x) / velocity.x;
    (0..((1.5 * nominal + 1.0) * rate) as u32).any(|_| {
        mover.tick(&[Order { velocity, jump: false }], &[], rate.recip(), &mut outcome);
        outcome[0].feet.x >= lip.x + ONTO && outcome[0].feet.y > lip.y - 0.02
    })
}
