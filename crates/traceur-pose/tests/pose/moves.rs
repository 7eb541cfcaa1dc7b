//! Hands, cues and the mannequin in each move.

use traceur::glam::DVec3;
use traceur::{Character, Controller, Input, Mode};
use traceur_level::{Scene, Stage};
use traceur_pose::{Clip, Cue, Cues, Figure, Mannequin};

/// Plays a script at a floor and `solid`, and gives the frames spent in `mode`.
fn frames(solid: &str, script: &str, mode: Mode) -> Vec<(Figure, Cue)> {
    let floor = r#"{ shape = "box", center = [0, -0.5, 0], size = [60, 1, 60] }"#;
    let text = format!(
        "version = 1\nsolid = [{floor}, {solid}]\ncharacter = [{{ position = [0, 0, 0], script = [{script}] }}]"
    );
    let scene = Scene::from_toml(&text, ".").unwrap();
    let (stage, dt) = (Stage::new(&scene).unwrap(), 1.0 / 60.0);
    let mut hero = Character::new(&Controller::default(), DVec3::ZERO);
    let (mut mannequin, mut cues, mut frames) =
        (Mannequin::new(&scene.tuning).unwrap(), Cues::new(), Vec::new());
    cues.set("vault", Clip::lasting(2.0).with_edge([0.0, 1.0, 0.7])).unwrap();
    cues.set("run", Clip::lasting(0.8).at_speed(5.0)).unwrap();
    for (step, ticks) in scene.characters[0].timed_steps(60.0) {
        hero.input = Input::toward(step.movement);
        hero.input.buttons = step.hold;
        for _ in 0..ticks {
            hero.tick(stage.world(), dt).unwrap();
            let activity =
                hero.controller.activity(&hero.state, stage.world(), &mut hero.cache).unwrap();
            let cue = cues.update(&hero, activity.as_ref(), dt).unwrap();
            let figure = mannequin.update(&hero, stage.world(), dt).unwrap();
            assert!(
                figure.capsules().iter().all(|(ends, _)| ends
                    .iter()
                    .all(|end| end.distance(hero.state.position()) < 2.5))
            );
            frames.extend((hero.state.mode() == mode).then_some((figure, cue)));
        }
    }
    assert!(frames.len() > 10, "{} frames of {mode}", frames.len());
    frames
}

/// One hand at least holds once both have had time to, and any that holds is at a place that passes `is_on`.
fn assert_held(frames: &[(Figure, Cue)], is_on: impl Fn(DVec3) -> bool) {
    for (index, (figure, cue)) in frames.iter().enumerate() {
        let held = Vec::from_iter((0..2).filter(|&side| holding(figure, side).is_some()));
        assert!(index < 25 || !held.is_empty(), "{} {index}: no hand holds", cue.clip);
        for side in held {
            let (hold, wrist) = (holding(figure, side).unwrap(), figure.arms[side].end);
            assert!(
                is_on(hold) && wrist.distance(hold) < 0.02,
                "{} {index}: {hold} {wrist}",
                cue.clip
            );
        }
    }
}

fn holding(figure: &Figure, side: usize) -> Option<DVec3> {
    figure.hands[side].filter(|hand| hand.holds).map(|hand| hand.position)
}

fn near(value: f64, wanted: f64) -> bool {
    (value - wanted).abs() < 1e-3
}

const WALL: &str = r#"{ shape = "box", center = [2, 4, 0], size = [2, 8, 9] }"#;

#[test]
fn hands_hold_an_edge_and_stay_on_it_to_its_end() {
    let ledge = r#"{ shape = "box", center = [2, 1.4, 0], size = [2, 2.8, 3], climbable = false }"#;
    let script = r#"{ seconds = 0.4, move = [1, 0, 0] }, { seconds = 0.52, move = [1, 0, 0], hold = ["jump"] }, { seconds = 0.6 }, { seconds = 0.9, move = [0, 0, 1] }"#;
    let hanging = frames(ledge, script, Mode::Hang);
    assert_held(&hanging, |hand| {
        near(hand.y, 2.8) && (1.0..1.03).contains(&hand.x) && hand.z.abs() <= 1.5
    });
    assert!(hanging.iter().any(|frame| frame.1.clip == "shimmy"));
}

#[test]
fn hands_go_hand_over_hand_up_a_wall_and_a_ladder() {
    let script = r#"{ seconds = 2, move = [1, 0, 0], hold = ["climb"] }"#;
    let ladder = r#"{ shape = "box", center = [1, 4, 0], size = [0.6, 8, 0.1], rotation = [0, -90, 0], role = "ladder" }"#;
    for (solid, mode) in [(WALL, Mode::Climb), (ladder, Mode::Ladder)] {
        let climbing = frames(solid, script, mode);
        assert_held(&climbing, |hand| (0.949..1.001).contains(&hand.x) && hand.z.abs() < 0.3);
        let holds = |side| {
            let mut holds = Vec::from_iter(
                climbing.iter().filter_map(|frame| Some(holding(&frame.0, side)?.y)),
            );
            holds.dedup_by(|a, b| near(*a, *b));
            holds
        };
        for heights in [holds(0), holds(1)] {
            assert!(
                heights.len() > 2 && heights.windows(2).all(|pair| pair[1] - pair[0] > 0.25),
                "{mode}: {heights:?}"
            );
            assert!(
                mode != Mode::Ladder
                    || heights.iter().all(|y| near(((y - 4.0) / 0.3).round() * 0.3, y - 4.0))
            );
        }
    }
}

#[test]
fn hands_hold_a_grip_a_bar_and_a_rope() {
    let script = r#"{ seconds = 2, move = [1, 0, 0], hold = ["climb", "grab"] }"#;
    let gripping = frames(&WALL.replace(" }", ", grips = true }"), script, Mode::Grips);
    assert_held(&gripping, |hand| (hand.x - 1.0).abs() < 0.1);

    let script = r#"{ seconds = 0.25, move = [1, 0, 0], hold = ["jump", "grab"] }, { seconds = 2, hold = ["jump", "grab"] }"#;
    let bar = r#"{ shape = "capsule", center = [0.8, 2.9, 0], radius = 0.02, height = 3, rotation = [90, 0, 0], role = "bar" }"#;
    assert_held(&frames(bar, script, Mode::Swing), |hand| near(hand.x, 0.8) && near(hand.y, 2.9));
    let rope =
        r#"{ shape = "capsule", center = [0.8, 4, 0], radius = 0.02, height = 4, role = "rope" }"#;
    let swinging = frames(rope, script, Mode::Swing);
    assert_held(&swinging, |hand| near(hand.z, 0.0));
    for [lower, upper] in
        swinging.iter().filter_map(|frame| Some([holding(&frame.0, 0)?, holding(&frame.0, 1)?]))
    {
        let pivot = DVec3::new(0.8, 5.98, 0.0);
        assert!((lower - pivot).angle_between(upper - pivot) < 1e-3);
    }
}

#[test]
fn a_vault_puts_hands_on_the_obstacle_and_aligns_its_clip() {
    let crate_ = r#"{ shape = "box", center = [3.25, 0.4, 0], size = [0.5, 0.8, 9] }"#;
    let script = r#"{ seconds = 0.65, move = [1, 0, 0] }, { seconds = 1.5, move = [1, 0, 0], hold = ["jump"] }"#;
    let vault = frames(crate_, script, Mode::Vault);
    let hands: Vec<_> =
        vault.iter().flat_map(|frame| frame.0.hands).flatten().filter(|hand| hand.holds).collect();
    assert!(hands.len() > 5);
    assert!(
        hands
            .iter()
            .all(|hand| near(hand.position.y, 0.8) && (3.0..3.5).contains(&hand.position.x))
    );
    for pair in vault.windows(2) {
        let (cue, obstacle) = (pair[1].1, pair[1].1.obstacle.unwrap());
        assert!(cue.clip == "vault" && !cue.looped && cue.facing.distance(DVec3::X) < 1e-6);
        assert!(near(cue.phase - pair[0].1.phase, cue.rate / 2.0 / 60.0));
        assert!(
            obstacle.origin.distance(DVec3::new(2.3, -0.2, 0.0)) < 0.02
                && (obstacle.warp - 0.8).abs() < 0.01,
            "{obstacle:?}"
        );
    }
    let running = frames(crate_, script, Mode::Ground)[20].1;
    assert!(running.clip == "run" && running.looped && near(running.rate, 0.8));
    assert!(
        Cues::new()
            .set("run", Clip::lasting(f64::NAN))
            .unwrap_err()
            .to_string()
            .contains("duration")
    );
}
