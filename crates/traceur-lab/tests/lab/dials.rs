//! Random play in generated clutter, with random legal dials, sizes, gravities and tick rates.

use std::fmt::Write;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur::Tuning;
use traceur_lab::{Error, Recorders, SoakOptions, soak};

use crate::on_floor;

fn dials(random: &mut Pcg64) -> String {
    let radius: f64 = random.random_range(0.1..0.6);
    let height = radius * random.random_range(2.0..8.0);
    let mut text = format!("[tuning]\nbody.radius = {radius}\nbody.height = {height}\n");
    let defaults = serde_json::to_value(Tuning::default()).unwrap();
    for dial in Tuning::default().dials() {
        let (group, name) = dial.name.split_once('.').unwrap();
        let value = match random.random_range(0..40) {
            _ if ["body", "crowd"].contains(&group) => continue,
            0 => dial.min,
            1 => dial.max.min(20.0 * dial.value.max(1.0)),
            2..12 => (dial.value * random.random_range(0.3..3.0)).clamp(dial.min, dial.max),
            _ => continue,
        };
        match &defaults[group][name] {
            default if default.is_boolean() => writeln!(text, "{} = {}", dial.name, value > 0.5),
            default if default.is_u64() => writeln!(text, "{} = {}", dial.name, value as u64),
            _ => writeln!(text, "{} = {value:?}", dial.name),
        }
        .unwrap();
    }
    text
}

fn clutter(random: &mut Pcg64) -> String {
    let mut text = String::new();
    for index in 0..60 {
        let mut vector = |low: [f64; 3], high: [f64; 3]| {
            format!("{:?}", [0, 1, 2].map(|axis| random.random_range(low[axis]..high[axis])))
        };
        let (size, center) =
            (vector([0.05; 3], [6.0; 3]), vector([-12.0, 0.0, -12.0], [12.0, 4.0, 12.0]));
        let lean = if index % 3 == 0 { 90.0 } else { 1e-3 };
        let rotation = vector([-lean, 0.0, -lean], [lean, 360.0, lean]);
        let shape = match index % 12 {
            0 => "'sphere'\nradius = 1.5".to_owned(),
            1 => "'cylinder'\nradius = 0.8\nheight = 7\ngrips = true".to_owned(),
            2 => format!("'stairs'\nsize = {size}\nsteps = 7"),
            3 => format!("'ramp'\nsize = {size}\ngrips = true"),
            4 => "'box'\nsize = [1.5, 7, 0.1]\nrole = 'ladder'".to_owned(),
            5 => "'capsule'\nradius = 0.02\nheight = 6\nrole = 'rope'".to_owned(),
            6 => "'capsule'\nradius = 0.02\nheight = 6\nrole = 'bar'".to_owned(),
            7 => format!("'box'\nsize = {size}\nrole = 'water'"),
            _ => format!("'box'\nsize = {size}"),
        };
        writeln!(text, "[[solid]]\nshape = {shape}\ncenter = {center}\nrotation = {rotation}")
            .unwrap();
    }
    text
}

fn play(seeds: std::ops::Range<u64>) {
    let mut failures = Vec::new();
    for seed in seeds {
        let random = &mut Pcg64::seed_from_u64(seed);
        let mut scene = on_floor(&(clutter(random) + &dials(random)));
        scene.tick_rate = [20.0, 30.0, 60.0, 144.0][seed as usize % 4];
        let lean = random.random_range(-2.0..2.0) * (seed % 3) as f64;
        scene.gravity =
            traceur::Gravity::Uniform([lean, -random.random_range(4.0..25.0), 0.0].into());
        let mut options = SoakOptions::default();
        (options.characters, options.seconds, options.seed) = (16, 20.0, seed);
        match soak(&scene, &options, Recorders::default()) {
            // Under a leaning gravity, the floor may be steeper than these dials can walk.
            Err(Error::NowhereToStand) if scene.tuning.walk.max_slope < 45.0 && lean != 0.0 => {}
            Err(error) => failures.push(format!("seed {seed}: {error}")),
            Ok(report) => failures
                .extend(report.failures.first().map(|it| format!("seed {seed}: {:?}", it.finding))),
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn any_legal_dials_keep_the_body_out_of_everything() {
    play(0..24);
}

#[test]
#[ignore = "slow"]
fn any_legal_dials_keep_the_body_out_of_everything_at_length() {
    play(24..120);
}
