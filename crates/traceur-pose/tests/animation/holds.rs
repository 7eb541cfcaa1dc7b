//! Hands and feet on what a move holds, over a clip that knows nothing of it, the game's own pose, or none.

use traceur::glam::DVec3;
use traceur::{Button, Input, Mode};
use traceur_pose::{Figure, Mannequin, Part, Placement};

use crate::doll::Doll;
use crate::play::{Frame, Play, RATES};

/// How far a palm or a sole may be from its hold, in metres.
const MISS: f64 = 0.02;
/// How far it may move over that in a tick, in metres, and be turned from it, in radians.
const SLIP: f64 = 0.001;
const ASKEW: f64 = 0.05;
/// The keys for which a doll has a clip that only stands.
const KEYS: [&str; 13] = [
    "idle", "walk", "run", "jump", "fall", "hang", "shimmy", "climb", "ladder", "swing", "bar",
    "wall_run", "grips",
];

/// Judges every hand and foot that holds, on every tick. Some must do so in `mode`.
fn check(solid: &str, script: &[(Input, f64)], mode: Mode) {
    let (mut worst, mut counts) = (DVec3::ZERO, [0; 2]);
    for (size, rate) in [1.0, 0.75, 1.15].into_iter().zip(RATES) {
        for (keys, own_pose) in [(&KEYS[..], false), (&KEYS[..3], false), (&[][..], true)] {
            let case = format!("{mode}, size {size}, {rate} Hz, {} clips", keys.len());
            let doll = Doll::new(size);
            let mut play = Play::new(doll.animator(keys), solid, "", rate);
            play.animator.controls.own_pose = own_pose;
            let mut mannequin = Mannequin::with_proportions(doll.skeleton().proportions()).unwrap();
            let (mut before, mut seen) = ([None::<DVec3>; 4], 0);
            let ticks = script
                .iter()
                .flat_map(|&(input, time)| vec![input; (time * rate).round() as usize]);
            for (tick, input) in ticks.enumerate() {
                play.tick(input);
                let figure = mannequin.update(play.hero(), &play.stage, play.dt).unwrap();
                let frame = play.frames.last().unwrap();
                for (index, part) in Part::ALL.into_iter().enumerate() {
                    let (offset, case) = (offset(frame, &figure, part), (&case, tick, part));
                    let last = std::mem::replace(&mut before[index], offset.map(|it| it.0));
                    let Some((offset, askew)) = offset else { continue };
                    let (miss, slip) =
                        (offset.length(), last.map_or(0.0, |it| it.distance(offset)));
                    assert!(
                        miss < MISS && slip < SLIP && askew < ASKEW,
                        "{case:?}: {miss:.3} m off, slips {slip:.4} m, {askew:.2} askew"
                    );
                    worst = worst.max(DVec3::new(miss, slip, 0.0));
                    counts[index / 2] += 1;
                    seen += u32::from(frame.state.mode() == mode);
                }
            }
            assert!(f64::from(seen) > 0.1 * rate, "{case}: {seen}");
            worst.z = worst.z.max(play.assert_smooth(&case)[0]);
        }
    }
    println!("{mode}: {counts:?} hands and feet; miss, slip and speed {worst:.4}");
}

/// How far a palm or a toe is from what it should be fixed to, and how askew. The ground does not count.
fn offset(frame: &Frame, figure: &Figure, part: Part) -> Option<(DVec3, f64)> {
    let (Placement { translation, rotation, .. }, side) = (frame.part(part), part as usize % 2);
    let (normal, ahead) = (rotation * DVec3::Y, rotation * DVec3::Z);
    if matches!(part, Part::LeftHand | Part::RightHand) {
        let hand = figure.hands[side].filter(|hand| hand.holds)?;
        let askew = normal.distance(hand.normal) + ahead.distance(hand.fingers);
        return Some((translation - hand.position, askew));
    }
    let leg = figure.legs[side];
    let toe = translation + ahead * (0.5 * leg.heel.distance(leg.toe));
    (leg.planted && !frame.state.is_grounded())
        .then(|| (toe - leg.toe, normal.distance(leg.normal)))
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
fn on_grips() {
    let wall = r#"{ shape = "box", center = [2, 4, 0], size = [2, 8, 9], grips = true }"#;
    check(wall, &[(ahead().holding(Button::Climb).holding(Button::Grab), 2.5)], Mode::Grips);
}

#[test]
fn on_a_wall_run() {
    let wall = r#"{ shape = "box", center = [9, 3, -1.3], size = [12, 6, 1] }"#;
    let run = |aside: f64| Input::toward([1.0, 0.0, aside]).holding(Button::Sprint);
    let jump = |aside: f64| run(aside).holding(Button::Jump);
    check(wall, &[(run(0.0), 0.6), (jump(-0.35), 0.3), (jump(-0.1), 1.1)], Mode::WallRun);
}

#[test]
fn on_a_door_and_a_load() {
    let (stroll, using) = (Input::toward(DVec3::X * 0.3), Input::default().holding(Button::Use));
    let door = r#"{ shape = "box", center = [1.5, 1.05, 0], size = [1, 2.1, 0.05], rotation = [0, 90, 0], role = "door" }"#;
    check(door, &[(stroll, 3.0)], Mode::Ground);
    let load = r#"{ shape = "box", center = [0.8, 0.2, 0], size = [0.4, 0.4, 0.4], role = "load", mass = 12 }"#;
    check(load, &[(using, 1.0), (stroll, 1.5), (using, 1.5)], Mode::Ground);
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
