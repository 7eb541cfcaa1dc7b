//! The whole mannequin, in each move and in random play.

use rand::{Rng, SeedableRng};
use traceur::glam::DVec3;
use traceur::{Button, Input};
use traceur_level::Scene;

use crate::take::Take;
use crate::watch::{BOUNDS, Verdict, Watch};

pub(crate) const RATES: [f64; 4] = [30.0, 60.0, 144.0, 240.0];
const SCENES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/scenes");

pub(crate) fn scene(name: &str, rate: f64) -> Scene {
    let mut scene = Scene::open(format!("{SCENES}/{name}.toml")).unwrap();
    scene.tick_rate = rate;
    scene
}

#[test]
fn every_move_keeps_out_of_the_level_holds_firm_and_never_pops() {
    let names = std::fs::read_dir(format!("{SCENES}/figure")).unwrap();
    let names =
        names.map(|it| format!("figure/{}", it.unwrap().path().file_stem().unwrap().display()));
    let mut verdict = Verdict::default();
    for name in names.chain(["things".into()]) {
        for rate in RATES {
            let mut watch = Watch::default();
            Take::play(&scene(&name, rate), |take, figure| {
                watch.check(take, &figure, &name, &mut verdict)
            })
            .unwrap();
        }
    }
    verdict.print();
    assert!(verdict.faults.is_empty() && verdict.held > verdict.ticks / 2);
}

#[test]
fn so_does_random_play_at_each_station_of_the_course() {
    let verdict =
        random_play(Scene::course(), std::env::var("ROUNDS").map_or(12, |it| it.parse().unwrap()));
    assert!(verdict.faults.is_empty() && verdict.held > verdict.ticks / 4);
}

#[test]
fn a_short_and_a_tall_figure_keep_out_hold_firm_and_seldom_pop() {
    for height in [1.2, 2.3] {
        let mut course = Scene::course();
        let body = &mut course.tuning.body;
        (body.height, body.radius, body.crouch_height) = (height, height / 6.0, height / 1.5);
        let verdict = random_play(course, 4);
        let [inside, _, slip, ..] = verdict.worst;
        assert!(inside < BOUNDS[0].1 && slip < BOUNDS[2].1 && verdict.held > verdict.ticks / 4);
        assert!(verdict.faults.len() < verdict.ticks / 10_000);
    }
}

/// Ten seconds from each station in each round, at the tick rates in turn.
fn random_play(mut course: Scene, rounds: usize) -> Verdict {
    let (stations, mut verdict) = (course.stations.clone(), Verdict::default());
    for (round, station) in (0..rounds).flat_map(|round| stations.iter().map(move |it| (round, it)))
    {
        course.tick_rate = RATES[round % RATES.len()];
        let mut random =
            rand_pcg::Pcg32::seed_from_u64(round as u64 ^ station.position.element_sum().to_bits());
        let (mut take, mut watch) =
            (Take::new(&course, station.position, station.facing).unwrap(), Watch::default());
        let name = format!("{}, round {round}", station.name);
        while take.time() < 10.0 && take.state().position().y > -30.0 {
            let onward = station.facing.unwrap_or(DVec3::X);
            let turn = if random.random_bool(0.6) {
                random.random_range(-0.4..0.4)
            } else {
                random.random_range(-3.2..3.2)
            };
            let mut input = Input::toward(
                onward.rotate_y(turn) * [0.0, 0.35, 1.0, 1.0, 1.0][random.random_range(0..5)],
            );
            for (button, chance) in [
                (Button::Jump, 0.4),
                (Button::Sprint, 0.4),
                (Button::Climb, 0.3),
                (Button::Grab, 0.4),
                (Button::Crouch, 0.12),
                (Button::Spin, 0.08),
                (Button::Use, 0.1),
            ] {
                input.buttons.set(button, random.random_bool(chance));
            }
            for _ in 0..=(random.random_range(0.05..0.7) / take.dt) as u32 {
                let figure = take.tick(input).unwrap();
                watch.check(&take, &figure, &name, &mut verdict);
            }
        }
    }
    verdict.print();
    verdict
}
