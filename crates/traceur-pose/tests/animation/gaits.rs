//! One walk and one run, at every speed and in every direction.

use traceur::Input;
use traceur::glam::DVec3;
use traceur_pose::{Clip, Cycle, Part};

use crate::doll::{Doll, HEAD, HIPS, gait};
use crate::play::{Frame, Play, RATES, toward};

const FEET: [Part; 2] = [Part::LeftFoot, Part::RightFoot];
/// How far a planted sole may move or be off the floor, in metres.
const SLIP: f64 = 0.001;

/// Checks that planted feet are still and on the floor, and gives how often one was planted.
fn count_plants(frames: &[Frame], case: &str) -> usize {
    let mut plants = 0;
    for two in frames.windows(2) {
        for (side, foot) in FEET.into_iter().enumerate() {
            let [from, to] = [&two[0], &two[1]].map(|frame| frame.part(foot).translation);
            assert!(to.y > -SLIP, "{case}: a sole is at {to}");
            match [&two[0], &two[1]].map(|frame| frame.pose.planted()[side]) {
                [true, true] if from.y.max(to.y) < SLIP => {
                    let between =
                        two[1].pose.blended(&two[0].pose, 0.5).part(foot).unwrap().translation;
                    assert!(
                        from.distance(to).max(from.distance(between)) < SLIP,
                        "{case}: {from} to {to}"
                    );
                }
                [false, true] => plants += 1,
                _ => {}
            }
        }
    }
    plants
}

#[test]
fn feet_keep_the_clips_footfalls_at_any_speed_and_in_any_direction() {
    let (mut agreed, mut landed) = (0, 0);
    for (size, rate) in [0.7, 1.0, 1.2].into_iter().zip(RATES) {
        let doll = Doll::new(size);
        for speed in [0.5, 1.4, 3.0, 6.0] {
            for angle in [0.0, 45.0, 90.0, 135.0, 180.0, -70.0, -120.0_f64] {
                let case = format!("size {size}, {rate} Hz, {speed} m/s, {angle}°");
                let animator = doll.animator(&["idle", "walk", "run"]);
                let mut play = Play::new(animator, "", &format!("walk.speed = {speed}"), rate);
                let input = Input::toward(toward(angle)).looking(DVec3::X);
                play.hold(Input::default(), 0.3);
                play.hold(input, 1.5);
                let first = play.frames.len();
                play.hold(input, 4.0);
                let frames = &play.frames[first..];
                let Frame { cue, pose, .. } = &frames[0];
                let (clip, stride) = (play.animator.clip(cue.clip).unwrap(), cue.stride.unwrap());
                assert!(
                    (cue.rate.abs() * cue.stride_scale * clip.speed - speed).abs() < 1e-3,
                    "{case}"
                );
                assert_eq!(cue.rate < 0.0, angle.abs() > 110.0, "{case}");
                assert!(
                    toward(cue.direction.to_degrees()).distance(toward(angle)) < 1e-3,
                    "{case}"
                );

                // The hips turn to the line of travel, and the head does not.
                let [hips, head] = [HIPS, HEAD].map(|bone| doll.front(bone, pose.world(bone)));
                assert!(
                    hips.dot(toward(angle)).abs() > 0.9 && head.x > 0.98,
                    "{case}: {hips} {head}"
                );
                let (plants, steps) = (count_plants(frames, &case), 2.0 * 4.0 / stride.period);
                assert!(
                    (plants as f64 - steps).abs() <= 2.0,
                    "{case}: {plants} plants in {steps:.1} steps"
                );
                for (two, side) in frames.windows(2).flat_map(|two| [(two, 0), (two, 1)]) {
                    if two[1].pose.planted()[side] && !two[0].pose.planted()[side] {
                        let phase = two[1].cue.stride.unwrap().phases[side];
                        agreed += usize::from(phase.min(1.0 - phase) * stride.period < 0.1);
                        landed += 1;
                    }
                }
                play.hold(Input::default(), 1.5);
                assert_eq!(play.frames.last().unwrap().pose.planted(), [true; 2], "{case}");
                let (fastest, when) = play.fastest_joint();
                assert!(fastest < 6.0 + 3.0 * speed, "{case}: {when}");
                play.assert_smooth(&case);
            }
        }
    }
    println!("{agreed} of {landed} feet came down within 0.1 s of the clip's");
    assert!(agreed as f64 > 0.98 * landed as f64);
}

#[test]
fn the_footfalls_of_a_games_own_walk_are_found_by_watching_it() {
    let doll = Doll::new(1.0);
    for (rate, frame_rate) in [(60.0, 60.0), (144.0, 50.0), (30.0, 144.0)] {
        let mut play = Play::new(doll.animator(&[]), "", "walk.speed = 1.2", rate);
        play.animator.controls.own_pose = true;
        let mut bones = Vec::from_iter(doll.bones.iter().map(|bone| bone.rest));
        let mut landings = Vec::new();
        for tick in 0..(9.0 * rate) as u32 {
            let time = (f64::from(tick) / rate * frame_rate).floor() / frame_rate;
            doll.pose(gait(time.fract(), 0.66, 0.55), &mut bones);
            play.animator.set_own_pose(&bones).unwrap();
            let was_down = play.frames.last().is_none_or(|frame| frame.pose.planted()[0]);
            if play.tick(Input::toward(DVec3::X)).pose.planted()[0] && !was_down && time > 3.0 {
                landings.push(time.fract());
            }
        }
        assert!(
            landings.len() == 6 && landings.iter().all(|at| (at - 0.2).abs() < 0.1),
            "{rate}: {landings:?}"
        );
        count_plants(&play.frames, "its own walk");
    }
}

#[test]
fn a_body_leans_into_a_turn() {
    for (rate, side) in RATES.into_iter().zip([1.0, -1.0, 1.0]) {
        let mut play = Play::new(Doll::new(1.0).animator(&["run"]), "", "", rate);
        for tick in 0..(2.0 * rate) as u32 {
            play.tick(Input::toward(toward(side * 60.0 * f64::from(tick) / rate)));
        }
        let Frame { state, pose, cue } = play.frames.last().unwrap();
        let trunk = (pose.world(HEAD).translation - pose.world(HIPS).translation).normalize();
        let inward = side * trunk.dot(state.facing().cross(DVec3::Y));
        assert!((0.15..0.3).contains(&inward), "{rate}: {inward}");
        assert!((cue.turn_rate.to_degrees() - side * 60.0).abs() < 1.0, "{}", cue.turn_rate);
    }
}

#[test]
fn a_higher_fall_sinks_the_hips_further_with_a_clip_or_without() {
    for keys in [&["idle", "fall", "land"][..], &["idle", "fall"]] {
        let lowest = [0.5, 2.0, 6.0].map(|height| {
            let mut play = Play::new(Doll::new(1.0).animator(keys), "", "", 60.0);
            play.teleport(DVec3::Y * height);
            let frames = play.hold(Input::default(), 2.5);
            assert!(frames.last().unwrap().pose.world(HIPS).translation.y > 0.85);
            frames.iter().map(|frame| frame.pose.world(HIPS).translation.y).fold(9.0, f64::min)
        });
        assert!(
            lowest[0] > lowest[1] + 0.05 && lowest[1] > lowest[2] + 0.05,
            "{keys:?}: {lowest:?}"
        );
    }
}

#[test]
fn the_head_looks_at_a_point_unless_that_is_behind_it() {
    let doll = Doll::new(1.0);
    for keys in [&["idle"][..], &[]] {
        let mut play = Play::new(doll.animator(keys), "", "", 240.0);
        for (point, is_seen) in
            [([3.0, 2.5, 4.0], true), ([2.0, 0.5, -3.0], true), ([-5.0, 1.6, 0.5], false)]
        {
            play.animator.controls.look_at = Some(point.into());
            let head = play.hold(Input::default(), 1.0).last().unwrap().pose.world(HEAD);
            let wanted = if is_seen { DVec3::from(point) - head.translation } else { DVec3::X };
            let miss = doll.front(HEAD, head).angle_between(wanted).to_degrees();
            assert!(miss < if is_seen { 1.0 } else { 10.0 }, "{keys:?} {point:?}: {miss}°");
        }
        assert!(play.fastest_joint().0 < 5.0, "{}", play.fastest_joint().1);
    }
}

#[test]
fn the_upper_body_can_take_the_games_own_pose_over_a_run() {
    let doll = Doll::new(1.0);
    let mut play = Play::new(doll.animator(&["run"]), "", "", 60.0);
    // Its own pose is still the rest, whose arms are spread.
    let spans = [0.0, 1.0].map(|share| {
        play.animator.controls.upper_body = share;
        let frames = play.hold(Input::toward(DVec3::X), 1.5);
        assert!(count_plants(frames, "a run") > 3);
        let last = frames.last().unwrap();
        last.part(Part::LeftHand).translation.distance(last.part(Part::RightHand).translation)
    });
    assert!(spans[0] < 0.9 && spans[1] > 1.6, "{spans:?}");
}

#[test]
fn a_clips_hands_keep_out_of_a_wall() {
    let wall = r#"{ shape = "box", center = [3, 2, 0], size = [2, 4, 9], climbable = false }"#;
    for rate in RATES {
        let doll = Doll::new(1.0);
        let mut animator = doll.animator(&["run"]);
        let (hips, pitch, ankles, _) = gait(0.0, 0.0, 0.5);
        let ahead = [0.2, -0.2].map(|side| DVec3::new(side, 1.4, 0.5));
        animator
            .add_clip("idle", Clip::lasting(1.0), |_, bones| {
                doll.pose((hips, pitch, ankles, ahead), bones)
            })
            .unwrap();
        let mut play = Play::new(animator, wall, "", rate);
        assert!(
            play.hold(Input::default(), 0.5).last().unwrap().part(Part::LeftHand).translation.x
                > 0.45
        );
        play.hold(Input::toward(DVec3::X), 1.0);
        play.hold(Input::default(), 1.0);
        assert!(play.hero().state.position().x > 1.65);
        let palms = play
            .frames
            .iter()
            .flat_map(|it| [Part::LeftHand, Part::RightHand].map(|part| it.part(part)));
        let furthest = palms.map(|palm| palm.translation.x).fold(0.0, f64::max);
        assert!((1.85..2.01).contains(&furthest), "{rate}: {furthest}");
        play.assert_smooth("at a wall");
    }
}

#[test]
fn a_teleport_is_neither_smeared_nor_taken_for_a_stop() {
    let mut play = Play::new(Doll::new(1.0).animator(&["idle", "run"]), "", "", 60.0);
    play.hold(Input::toward(DVec3::X), 1.0);
    play.teleport(DVec3::Z * 30.0);
    assert!(play.tick(Input::default()).cue.accent.is_none());
    assert!(play.animator.pose(0.5).unwrap().world(HIPS).translation.z > 29.0);
}

#[test]
fn a_run_is_as_fast_as_its_foot_while_that_bears() {
    // The foot skims at 2 m/s before and after it bears at 8, and then comes forward high up.
    let ankle = |sample: u32| {
        let gone = |until: u32| {
            (0..until).map(|it| if (4..10).contains(&it) { 8.0 } else { 2.0 }).sum::<f64>() / 60.0
        };
        match sample % 40 {
            low @ 0..=14 => DVec3::new(0.0, 0.1, -gone(low)),
            high => DVec3::new(0.0, 0.5, -gone(14) * f64::from(40 - high) / 26.0),
        }
    };
    let ankles = Vec::from_iter((0..40).map(|sample| [ankle(sample), ankle(sample + 20)]));
    let cycle = Cycle::measure(&ankles, 40.0 / 60.0, DVec3::Y, DVec3::Z).unwrap();
    assert!((cycle.speed() - 8.0).abs() < 1e-9, "{cycle:?}");
}

#[test]
fn a_heel_that_a_clip_kicks_up_passes_well_under_the_hip() {
    let doll = Doll::new(1.0);
    let mut animator = doll.animator(&["idle"]);
    let kicking = |time: f64, bones: &mut [_]| {
        let (hips, pitch, ankles, wrists) = gait(time / 0.7, 0.7, 0.3);
        doll.pose(
            (hips, pitch, ankles.map(|it| it.with_y(0.08 + 4.5 * (it.y - 0.08))), wrists),
            bones,
        );
    };
    animator.add_clip("run", Clip::lasting(0.7), kicking).unwrap();
    let ([hip, _, ankle], leg) =
        (animator.skeleton().limb(FEET[0]).unwrap(), animator.skeleton().leg_length());
    let mut play = Play::new(animator, "", "", 240.0);
    play.hold(Input::toward(DVec3::X), 1.0);
    let spans = play
        .hold(Input::toward(DVec3::X), 2.0)
        .iter()
        .map(|it| it.pose.world(hip).translation.distance(it.pose.world(ankle).translation));
    let least = spans.fold(f64::MAX, f64::min) / leg;
    assert!((0.4..0.5).contains(&least), "{least}");
}
