//! Accents, and the choice of clips.

use traceur::glam::DVec3;
use traceur::{Button, Input};
use traceur_pose::usual_clips;

use crate::doll::Doll;
use crate::play::{Frame, Play, RATES};

fn accents(frames: &[Frame]) -> Vec<&'static str> {
    frames
        .iter()
        .filter_map(|frame| frame.cue.accent)
        .filter(|it| it.time == 0.0)
        .map(|it| it.clip)
        .collect()
}

#[test]
fn starts_stops_turns_jumps_and_landings_are_each_cued_once() {
    let (rest, ahead) = (Input::default(), Input::toward(DVec3::X));
    for rate in RATES {
        let mut play = Play::new(Doll::new(1.0).animator(&[]), "", "", rate);
        play.hold(rest, 1.0);
        let mut expect = |input, seconds, wanted: &[&str]| {
            assert_eq!(accents(play.hold(input, seconds)), wanted, "{rate} Hz")
        };
        expect(ahead, 1.0, &["start"]);
        expect(rest, 1.0, &["stop"]);
        expect(rest.looking(DVec3::Z), 1.0, &["turn_right"]);
        expect(rest.looking(DVec3::X), 1.0, &["turn_left"]);
        expect(rest.holding(Button::Jump), 0.3, &["take_off"]);
        expect(rest, 0.1, &[]);
        expect(rest.holding(Button::Jump), 0.3, &["air_jump"]);
        expect(rest, 2.0, &["land"]);
    }
}

#[test]
fn a_jump_from_a_wall_is_cued_and_letting_go_is_not() {
    let wall = r#"{ shape = "box", center = [2, 4, 0], size = [2, 8, 9] }"#;
    let climb = Input::toward(DVec3::X).holding(Button::Climb);
    let away = Input::toward(DVec3::NEG_X).holding(Button::Climb).holding(Button::Jump);
    for rate in RATES {
        for (input, wanted) in
            [(away, &["wall_jump"][..]), (Input::default().holding(Button::Drop), &[])]
        {
            let mut play = Play::new(Doll::new(1.0).animator(&[]), wall, "", rate);
            play.hold(climb, 2.0);
            let frames = play.hold(input, 0.3);
            assert_eq!(accents(frames), wanted, "{rate} Hz");
            assert!(matches!(frames.last().unwrap().cue.clip, "jump" | "fall"));
        }
    }
}

#[test]
fn the_gait_is_that_made_for_the_nearest_speed_and_does_not_flicker() {
    let mut play = Play::new(Doll::new(1.0).animator(&["walk", "run"]), "", "", 60.0);
    let [walk, run] = ["walk", "run"].map(|key| play.animator.clip(key).unwrap().speed);
    assert!((walk - 1.09).abs() < 0.1 && (run - 3.33).abs() < 0.4, "{walk} {run}");
    for (speed, wanted) in
        [(1.0, "walk"), (1.04, "walk"), (1.5, "run"), (0.96, "run"), (0.6, "walk")]
    {
        let input = Input::toward(DVec3::X * (speed * (walk * run).sqrt() / 4.0));
        assert_eq!(play.hold(input, 0.5).last().unwrap().cue.clip, wanted, "{speed}");
    }
}

#[test]
fn clips_are_picked_by_their_usual_names() {
    let names = ["Jump_Loop", "Walk_Formal_Loop", "Walk_Loop", "moves/Climb 1m", "Jog_Fwd", "Run"];
    assert_eq!(
        usual_clips(names),
        [("walk", 2), ("run", 5), ("jump", 0), ("fall", 0), ("climb_1m", 3)]
    );
}
