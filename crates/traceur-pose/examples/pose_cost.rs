//! Times foot planting, the whole mannequin and the chase camera: `cargo run --release --example pose_cost`.

use std::f64::consts::TAU;
use std::hint::black_box;
use std::time::Instant;

use traceur::glam::{DVec3, dvec3};
use traceur::{Character, Controller, Input, State};
use traceur_level::{Scene, Stage};
use traceur_pose::{ChaseCamera, FootPlanter, Legs, Limb, Mannequin, Stride, Subject};

const DT: f64 = 1.0 / 60.0;
const TICKS: usize = 600;
const REPEATS: usize = 15;

/// The median time of one frame, in microseconds, over runs that each start from `fresh`.
fn time<T: Clone, R>(fresh: &T, mut frame: impl FnMut(&mut T, usize) -> R) -> f64 {
    let mut runs = [(); REPEATS].map(|()| {
        let (mut subject, start) = (fresh.clone(), Instant::now());
        (0..TICKS).for_each(|tick| drop(black_box(frame(&mut subject, tick))));
        start.elapsed().as_secs_f64() * 1e6 / TICKS as f64
    });
    runs.sort_by(f64::total_cmp);
    runs[REPEATS / 2]
}

/// A plain run cycle, standing in for a game's clip.
fn animate(state: &State, cycles: f64, period: f64) -> ([Limb; 2], Stride) {
    let phases = [cycles.fract(), (cycles + 0.5).fract()];
    let legs = [0, 1].map(|side| {
        let hip = state.position() + dvec3(0.0, 0.9, 0.2 * side as f64 - 0.1);
        let (sin, cos) = (TAU * phases[side]).sin_cos();
        Limb::reach(
            hip,
            [0.43; 2],
            hip + dvec3(0.3 * cos, 0.2 * (-sin).max(0.0) - 0.82, 0.0),
            DVec3::X,
        )
    });
    (legs, Stride::new(phases, period, 0.6))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let grounds = [
        ("flat", r#"shape = "box", center = [0, -0.5, 0], size = [200, 1, 9]"#),
        ("ramp", r#"shape = "ramp", center = [35, 12, 0], size = [70, 24, 9]"#),
        ("stairs", r#"shape = "stairs", center = [35, 22.5, 0], size = [70, 45, 9], steps = 250"#),
    ];
    println!("µs per character per frame\nground  m/s  both feet  mannequin  camera");
    for (name, solid) in grounds {
        let scene = Scene::from_toml(&format!("version = 1\nsolid = [{{ {solid} }}]"), ".")?;
        let stage = Stage::new(&scene)?;
        for speed in [1.5, 6.0] {
            let (world, mut tuning) = (stage.world(), scene.tuning);
            tuning.walk.speed = speed;
            let controller = Controller::new(tuning)?;
            let mut hero = Character::new(&controller, [0.4, 0.6, 0.0]);
            hero.input = Input::toward(DVec3::X);
            let (mut frames, period) = (Vec::new(), 2.0 / (1.5 + 0.45 * speed));
            for tick in 0..TICKS {
                hero.tick(world, DT)?;
                frames.push((hero.state, animate(&hero.state, tick as f64 * DT / period, period)));
            }
            let subject = |tick: usize| Subject::new(&controller, &frames[tick].0);
            let feet =
                time(&FootPlanter::new(Legs::new(0.43, 0.43, 0.08, 0.24)?), |planter, tick| {
                    let (legs, stride) = &frames[tick].1;
                    planter
                        .update(subject(tick), legs, Some(*stride), world, DT)
                        .expect("the input is sound")
                });
            let figure = time(&Mannequin::new(&tuning)?, |figure, tick| {
                figure.update(subject(tick), world, DT)
            });
            let look = dvec3(1.0, -0.3, 0.0);
            let camera = time(&ChaseCamera::default(), |camera, tick| {
                camera.update(subject(tick), look, world, DT)
            });
            println!("{name:<6} {speed:4.1} {feet:10.2} {figure:10.2} {camera:7.2}");
        }
    }
    Ok(())
}
