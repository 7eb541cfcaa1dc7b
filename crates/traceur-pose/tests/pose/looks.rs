//! What an animator looks for in each of the mannequin's moves.

use std::f64::consts::TAU;
use std::ops::Range;

use traceur::glam::DVec3;
use traceur::{Input, Mode, State};
use traceur_pose::{Figure, Leg, Mannequin};

use crate::course::{RUN, Terrain, walker};
use crate::figure::{RATES, scene};
use crate::take::Take;

#[derive(Clone, Copy)]
struct Frame {
    time: f64,
    state: State,
    figure: Figure,
}

/// Hands `check` a scene's frames at each tick rate.
fn at_each_rate(name: &str, check: impl Fn(&[Frame])) {
    for rate in RATES {
        println!("{name} at {rate} Hz");
        let mut frames = Vec::new();
        Take::play(&scene(&format!("figure/{name}"), rate), |take, figure| {
            frames.push(Frame { time: take.time(), state: *take.state(), figure })
        })
        .unwrap();
        check(&frames);
    }
}

fn during(frames: &[Frame], seconds: Range<f64>) -> &[Frame] {
    let [from, to] =
        [seconds.start, seconds.end].map(|time| frames.partition_point(|it| it.time < time));
    &frames[from..to]
}

/// Each unbroken spell in a mode.
fn spells(frames: &[Frame], mode: Mode) -> Vec<&[Frame]> {
    let all = frames.chunk_by(|a, b| a.state.mode() == b.state.mode());
    let spells = Vec::from_iter(all.filter(|spell| spell[0].state.mode() == mode));
    assert!(!spells.is_empty(), "no {mode}");
    spells
}

fn span(frames: &[Frame], measure: impl Fn(&Figure) -> f64) -> [f64; 2] {
    let values = frames.iter().map(|frame| measure(&frame.figure));
    values.fold([f64::MAX, f64::MIN], |[least, most], it| [least.min(it), most.max(it)])
}

fn knee(leg: &Leg) -> f64 {
    let joints = leg.joints;
    (joints.middle - joints.root).angle_between(joints.end - joints.middle).to_degrees()
}

fn holds(figure: &Figure) -> usize {
    figure.hands.iter().flatten().filter(|hand| hand.holds).count()
}

#[test]
fn a_walk_strikes_with_the_heel_straightens_the_leg_and_leaves_by_the_toe() {
    at_each_rate("walk", |frames| {
        assert!(span(during(frames, 0.1..0.3), |it| knee(&it.legs[0]))[1] < 16.0);
        let walk = during(frames, 1.0..2.8);
        for side in 0..2 {
            let when = |is_so: fn(&Leg) -> bool, measure: fn(&Leg) -> f64| {
                let legs = walk.iter().map(|it| it.figure.legs[side]).filter(is_so);
                legs.map(|leg| measure(&leg)).fold(f64::MIN, f64::max)
            };
            let (straightest, most_bent) =
                (-when(|leg| leg.planted, |leg| -knee(leg)), when(|_| true, knee));
            assert!(
                straightest < 15.0 && (45.0..75.0).contains(&most_bent),
                "{straightest} {most_bent}"
            );
            assert!(when(|leg| leg.heel.y < 1e-4, |leg| leg.toe.y) > 0.04);
            assert!(when(|leg| leg.toe.y < 1e-4, |leg| leg.heel.y) > 0.1);
        }
    });
}

#[test]
fn a_walk_takes_stairs_a_tread_at_a_time_and_a_sprint_two_or_three() {
    for (riser, tread) in [(0.18, 0.28), (-0.18, 0.28), (0.15, 0.35)] {
        let (world, _) = Terrain::Stairs(riser, tread).build();
        for (rate, (speed, wanted)) in RATES
            .into_iter()
            .flat_map(|rate| [(1.0, 1..=1), (1.4, 1..=1), (6.0, 2..=3)].map(|it| (rate, it)))
        {
            let mut hero = walker(1.8, speed, DVec3::X * -3.0);
            let mut mannequin = Mannequin::new(hero.controller.tuning()).unwrap();
            let (mut were_down, mut treads) = ([true; 2], Vec::new());
            hero.input = Input::toward(DVec3::X);
            while hero.state.position().x < RUN - 1.0 {
                hero.tick(&world, 1.0 / rate).unwrap();
                let legs = mannequin.update(&hero, &world, 1.0 / rate).unwrap().legs;
                for (leg, was_down) in legs.iter().zip(&mut were_down) {
                    if !std::mem::replace(was_down, leg.planted) && leg.planted && leg.sole.x > 1.5
                    {
                        treads.push((leg.sole.y / riser).round() as i32);
                    }
                }
            }
            let steps = Vec::from_iter(treads.windows(2).map(|pair| pair[1] - pair[0]));
            assert!(
                steps.len() > 4 && steps.iter().all(|it| wanted.contains(it)),
                "{riser} m, {speed} m/s, {rate} Hz: {steps:?}"
            );
        }
    }
}

#[test]
fn legs_do_not_cross_in_a_side_step_and_a_turn_on_the_spot_keeps_a_foot_down() {
    at_each_rate("strafe", |frames| {
        let apart =
            span(during(frames, 0.0..6.3), |it| it.legs[1].joints.end.z - it.legs[0].joints.end.z);
        assert!(apart[0] > 0.04, "{apart:?}");
        let turn = during(frames, 6.3..9.0);
        assert!(turn.iter().all(|it| it.figure.legs.iter().any(|leg| leg.planted)));
        assert!(turn[turn.len() - 1].figure.legs.iter().all(|leg| leg.toe.x < leg.heel.x - 0.15));
    });
}

#[test]
fn a_landing_has_a_sole_on_the_ground_and_sinks_by_its_weight() {
    at_each_rate("fall", |frames| {
        let landings = &spells(frames, Mode::Ground)[1..];
        let dips = Vec::from_iter(landings.iter().map(|spell| {
            let floor = spell[0].state.position().y.round();
            let sole = spell[0]
                .figure
                .legs
                .iter()
                .map(|leg| leg.heel.y.min(leg.toe.y))
                .fold(f64::MAX, f64::min);
            assert!((sole - floor).abs() < 0.01, "{sole} at {} s", spell[0].time);
            frames[2].figure.pelvis.y - 7.0 - (span(spell, |it| it.pelvis.y)[0] - floor)
        }));
        assert!(dips.len() == 2 && dips[1] > 0.1 && dips[0] > dips[1] + 0.15, "{dips:?}");
    });
}

#[test]
fn a_jump_tucks_and_stretches_and_a_spin_goes_round() {
    at_each_rate("jump", |frames| {
        let jumps = spells(frames, Mode::Air);
        for jump in &jumps[..2] {
            let [least, most] = span(jump, |it| knee(&it.legs[0]).max(knee(&it.legs[1])));
            assert!(most - least > 30.0, "{least} {most}");
        }
        let hips =
            |frame: &Frame| (frame.figure.legs[1].joints.root - frame.figure.pelvis).with_y(0.0);
        let turns = during(frames, 3.7..6.0).windows(2).map(|pair| {
            let [from, to] = [hips(&pair[0]), hips(&pair[1])];
            from.cross(to).y.atan2(from.dot(to))
        });
        assert!((turns.sum::<f64>().abs() - TAU).abs() < 0.3);
    });
}

#[test]
fn hands_bear_on_a_vault_and_keep_the_edge_from_a_hang_to_the_top() {
    at_each_rate("vault", |frames| {
        assert!(
            spells(frames, Mode::Vault)
                .iter()
                .all(|vault| vault.iter().any(|it| holds(&it.figure) > 0))
        );
    });
    at_each_rate("vault", |frames| {
        for vault in spells(frames, Mode::Vault) {
            let weight = |it: &Frame| it.figure.hands[0].map_or(0.0, |hand| hand.weight);
            let rises = vault
                .windows(2)
                .filter(|it| weight(&it[0]) != weight(&it[1]))
                .map(|it| weight(&it[1]) > weight(&it[0]));
            assert!(rises.skip_while(|&rises| rises).all(|rises| !rises), "a hand reaches back");
        }
    });
    at_each_rate("hang", |frames| {
        let shimmy = during(frames, 1.5..2.7);
        assert!(span(shimmy, |it| it.legs[1].toe.z - it.legs[0].toe.z)[0] > 0.05);
        assert!(span(shimmy, |it| it.arms[1].end.z - it.arms[0].end.z)[0] > 0.05);
        let mantle = spells(frames, Mode::Mantle)[0];
        let below = Vec::from_iter(mantle.iter().filter(|it| it.figure.pelvis.y < 2.8));
        assert!(below.len() > 4 && below.iter().all(|it| holds(&it.figure) > 0));
    });
}

#[test]
fn a_wall_run_leans_out_and_puts_each_foot_on_the_wall() {
    at_each_rate("wall-run", |frames| {
        let run = spells(frames, Mode::WallRun)[0];
        let run = during(run, run[0].time + 0.2..9.0);
        assert!(span(run, |it| it.head.z - it.pelvis.z)[0] > 0.1);
        for side in 0..2 {
            let toes =
                Vec::from_iter(run.iter().map(|it| it.figure.legs[side]).filter(|leg| leg.planted));
            assert!(!toes.is_empty() && toes.iter().all(|leg| (leg.toe.z + 0.8).abs() < 0.02));
        }
    });
}

#[test]
fn on_a_rope_the_body_hangs_along_the_line_and_the_legs_swing() {
    at_each_rate("rope", |frames| {
        let swing = spells(frames, Mode::Swing)[0];
        let swing = during(swing, swing[0].time + 0.4..3.4);
        let tilt = |from: DVec3, to: DVec3| (from.x - to.x).atan2(to.y - from.y);
        let line = |it: &Figure| tilt(it.arms[0].end, DVec3::new(4.5, 7.0, 0.0));
        let [least, most] = span(swing, line);
        assert!(most - least > 0.6);
        assert!(span(swing, |it| (tilt(it.pelvis, it.neck) - line(it)).abs())[1] < 0.25);
        let [back, forth] =
            span(swing, |it| tilt(it.legs[0].joints.end, it.pelvis) - tilt(it.pelvis, it.neck));
        assert!(forth - back > 0.4, "{back} {forth}");
    });
}
