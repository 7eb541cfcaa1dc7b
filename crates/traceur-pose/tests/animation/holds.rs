//! Hands and feet on what a move holds, over a clip that knows nothing of it, the game's own pose, or none.

use traceur::glam::DVec3;
use traceur::{Button, Input, Mode};
use traceur_pose::{Mannequin, Part};

use crate::doll::Doll;
use crate::play::{Play, RATES};

/// How far a palm or a sole may be from its hold, in metres.
const MISS: f64 = 0.02;
/// The keys for which a doll has a clip that only stands.
const KEYS: [&str; 13] = [
    "idle", "walk", "run", "jump", "fall", "hang", "shimmy", "climb", "ladder", "swing", "bar",
    "wall_run", "grips",
];

fn check(solid: &str, script: &[(Input, f64)], mode: Mode) {
    let mut worst = (0.0_f64, 0.0_f64);
    for (size, rate) in [1.0, 0.75, 1.15].into_iter().zip(RATES) {
        for (keys, own_pose) in [(&KEYS[..], false), (&KEYS[..3], false), (&[][..], true)] {
            let case = format!("{mode}, size {size}, {rate} Hz, {} clips", keys.len());
            let doll = Doll::new(size);
            let mut play = Play::new(doll.animator(keys), solid, "", rate);
            play.animator.controls.own_pose = own_pose;
            let mut mannequin = Mannequin::with_proportions(doll.skeleton().proportions()).unwrap();
            // How long each hand's hold has been still.
            let (mut still, mut before, mut seen) = ([0.0; 2], [DVec3::ZERO; 2], 0);
            let ticks = script
                .iter()
                .flat_map(|&(input, time)| vec![input; (time * rate).round() as usize]);
            for input in ticks {
                play.tick(input);
                let figure = mannequin.update(&play.hero, play.stage.world(), play.dt).unwrap();
                let frame = play.frames.last().unwrap();
                for (side, part) in [Part::LeftHand, Part::RightHand].into_iter().enumerate() {
                    let Some(hand) = figure.hands[side].filter(|hand| hand.weight == 1.0) else {
                        still[side] = 0.0;
                        continue;
                    };
                    let leapt = std::mem::replace(&mut before[side], hand.position)
                        .distance(hand.position)
                        > 10.0 * play.dt;
                    still[side] = if leapt { 0.0 } else { still[side] + play.dt };
                    if still[side] > 0.2 && frame.state.mode() == mode {
                        let palm = frame.part(part);
                        let miss = palm.translation.distance(hand.position);
                        let askew = (palm.rotation * DVec3::Y).distance(hand.normal)
                            + (palm.rotation * DVec3::Z).distance(hand.fingers);
                        assert!(
                            miss < MISS && askew < 0.05,
                            "{case}: {miss:.3} m off, {askew:.2} askew"
                        );
                        (worst.0, seen) = (worst.0.max(miss), seen + 1);
                    }
                }
                for (side, part) in [Part::LeftFoot, Part::RightFoot].into_iter().enumerate() {
                    if frame.pose.planted()[side] && !frame.state.is_grounded() {
                        let miss = frame.part(part).translation.distance(figure.legs[side].sole);
                        assert!(miss < MISS, "{case}: a foot is {miss:.3} m off");
                        worst.0 = worst.0.max(miss);
                    }
                }
            }
            assert!(f64::from(seen) > 0.2 * rate, "{case}: {seen}");
            worst.1 = worst.1.max(play.assert_smooth(&case)[0]);
        }
    }
    println!("{mode}: miss {:.4} m, fastest joint {:.1} m/s", worst.0, worst.1);
}

fn ahead() -> Input {
    Input::toward(DVec3::X)
}

#[test]
fn on_an_edge() {
    let ledge = r#"{ shape = "box", center = [2, 1.4, 0], size = [2, 2.8, 9], climbable = false }"#;
    let script = [
        (ahead(), 0.4),
        (ahead().holding(Button::Jump), 0.5),
        (Input::default(), 0.6),
        (Input::toward(DVec3::Z), 0.9),
        (ahead(), 1.2),
    ];
    check(ledge, &script, Mode::Hang);
}

#[test]
fn on_a_wall_and_on_rungs() {
    let script = [(ahead().holding(Button::Climb), 2.0), (Input::default(), 0.5)];
    check(r#"{ shape = "box", center = [2, 4, 0], size = [2, 8, 9] }"#, &script, Mode::Climb);
    let ladder = r#"{ shape = "box", center = [1, 4, 0], size = [0.6, 8, 0.1], rotation = [0, -90, 0], role = "ladder" }"#;
    check(ladder, &script, Mode::Ladder);
}

#[test]
fn on_a_rope_and_a_bar() {
    let grab = |input: Input| input.holding(Button::Jump).holding(Button::Grab);
    let script = [(grab(ahead()), 0.25), (grab(Input::default()), 2.0), (Input::default(), 1.0)];
    let bar = r#"{ shape = "capsule", center = [0.8, 2.9, 0], radius = 0.02, height = 3, rotation = [90, 0, 0], role = "bar" }"#;
    check(bar, &script, Mode::Swing);
    let rope =
        r#"{ shape = "capsule", center = [0.8, 4, 0], radius = 0.02, height = 4, role = "rope" }"#;
    check(rope, &script, Mode::Swing);
}

#[test]
fn a_busy_hand_holds_nothing() {
    let wall = r#"{ shape = "box", center = [2, 4, 0], size = [2, 8, 9] }"#;
    let mut play = Play::new(Doll::new(1.0).animator(&KEYS), wall, "", 60.0);
    play.animator.controls.busy_hands = [false, true];
    let last = play.hold(ahead().holding(Button::Climb), 2.0).last().unwrap();
    let [left, right] = [Part::LeftHand, Part::RightHand].map(|part| last.part(part).translation);
    assert!(left.x > 0.9 && right.y < left.y - 0.2, "{left} {right}");
}
