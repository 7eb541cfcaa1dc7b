//! One vault and one climb, on every obstacle that their moves take.

use traceur::glam::{DVec3, DVec4};
use traceur::{Button, Input};
use traceur_pose::Part;

use crate::doll::{Doll, HIPS};
use crate::play::{Play, RATES, toward};

/// How far a contact may be from where it should be, and may slip, in metres.
const MISS: f64 = 0.02;
const SLIP: f64 = 0.001;
/// The obstacle's near face.
const FACE: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
struct Case {
    size: f64,
    height: f64,
    depth: f64,
    speed: f64,
    angle: f64,
    rate: f64,
}

fn cases(heights: &[f64], depths: &[f64]) -> Vec<Case> {
    let mut cases = Vec::new();
    for (&height, &depth) in
        heights.iter().flat_map(|height| depths.iter().map(move |it| (height, it)))
    {
        for speed in [1.5, 4.0, 7.0] {
            for (angle, size) in [(0.0, 1.0), (25.0, 0.8), (-50.0, 1.15)] {
                cases.extend(RATES.map(|rate| Case { size, height, depth, speed, angle, rate }));
            }
        }
    }
    cases
}

fn cross(case: Case) -> Play {
    let Case { height, depth, speed, .. } = case;
    let (x, y) = (FACE + 0.5 * depth, 0.5 * height);
    let solid =
        format!(r#"{{ shape = "box", center = [{x}, {y}, 0], size = [{depth}, {height}, 60] }}"#);
    let animator = Doll::new(case.size)
        .animator(&["idle", "walk", "run", "fall", "vault", "climb_1m", "climb_2m"]);
    let tuning = format!("walk.speed = {speed}\nmoves = [\"vault\", \"mantle\"]");
    let mut play = Play::new(animator, &solid, &tuning, case.rate);
    let (input, way) = (Input::toward(toward(case.angle)), toward(case.angle));
    let lead = (0.2 * speed).max(0.45) * way.x;
    while play.tick(input).state.position().x < FACE - 0.31 - lead {}
    play.tick(input.holding(Button::Jump));
    play.hold(input, 1.6);
    play
}

/// Gives the worst miss and slip, and how many contacts were seen.
fn judge(case: Case, play: &Play) -> (f64, f64, usize) {
    let (mut miss, mut slip, mut seen) = (0.0_f64, 0.0_f64, 0);
    for part in Part::ALL {
        let touching = Vec::from_iter(play.frames.iter().filter(|frame| {
            let span = play.animator.clip(frame.cue.clip).and_then(|it| it.contacts[part as usize]);
            span.is_some_and(|[from, to]| (from..=to).contains(&frame.cue.phase))
        }));
        for frame in &touching {
            let (at, first) = (frame.part(part), touching[0].part(part).translation);
            let (normal, DVec3 { x, y, .. }) = (at.rotation * DVec3::Y, at.translation);
            // The vault was made for the middle of the top; the climb for near the lip, and the face.
            let (off, out) = match (frame.cue.clip, part) {
                ("vault", _) => (
                    (y - case.height).hypot(
                        (x - FACE - 0.5 * case.depth).abs().max(0.2 * case.depth)
                            - 0.2 * case.depth,
                    ),
                    DVec3::Y,
                ),
                (_, Part::RightFoot) => {
                    ((x - FACE).hypot((y - case.height).max(-y).max(0.0)), DVec3::NEG_X)
                }
                (_, Part::LeftFoot) => {
                    ((y - case.height).hypot(x - FACE - 0.21 * case.size), DVec3::Y)
                }
                _ => {
                    ((y - case.height).hypot(x - x.clamp(FACE, FACE + 0.15 * case.size)), DVec3::Y)
                }
            };
            assert!(
                off < MISS,
                "{case:?}: {part:?} is {off:.3} m off, at {x:.3} {y:.3}, phase {:.2}",
                frame.cue.phase
            );
            assert!(normal.distance(out) < 0.01, "{case:?}: {part:?} faces {normal}");
            (miss, slip) = (miss.max(off), slip.max(at.translation.distance(first)));
            assert!(slip < SLIP, "{case:?}: {part:?} slips {slip:.4} m at {:.2}", frame.cue.phase);
        }
        seen += usize::from(!touching.is_empty());
    }
    (miss, slip, seen)
}

fn check(cases: Vec<Case>, clip: &str, contacts: usize) {
    let (mut worst, mut contacts_seen) = (DVec4::ZERO, 0);
    for &case in &cases {
        let play = cross(case);
        let warped = Vec::from_iter(play.frames.iter().filter(|it| it.cue.clip.starts_with(clip)));
        assert!(warped.len() > 3, "{case:?}: no {clip}");
        assert!(warped.windows(2).all(|two| two[1].cue.phase >= two[0].cue.phase), "{case:?}");
        let (miss, slip, seen) = judge(case, &play);
        // A contact may fall between two slow ticks.
        assert!(seen == contacts || case.rate < 240.0, "{case:?}: {seen} contacts");
        contacts_seen += seen;
        for frame in &play.frames {
            let soles = [Part::LeftFoot, Part::RightFoot].map(|it| frame.part(it).translation.y);
            assert!(soles[0].min(soles[1]) > -MISS, "{case:?}: {soles:?} in {:?}", frame.cue);
            let astray = frame.pose.world(HIPS).translation.distance(frame.state.position());
            assert!(astray < 1.8, "{case:?}: the hips are {astray} m from the character");
        }
        let [fastest, pop] = play.assert_smooth(&format!("{case:?}"));
        worst = worst.max([miss, slip, fastest, pop].into());
    }
    println!(
        "{clip}: {} cases, {contacts_seen} contacts; miss, slip, speed and jump {worst:.4}",
        cases.len()
    );
}

#[test]
fn a_vault_lands_its_contacts_on_any_obstacle() {
    let mut all = cases(&[0.55, 0.7, 0.89], &[0.1, 0.4, 0.7]);
    all.extend(cases(&[1.2], &[0.1]));
    all.extend(cases(&[0.8], &[1.15]).into_iter().filter(|case| case.angle == 0.0));
    check(all, "vault", 2);
}

#[test]
fn a_climb_lands_its_contacts_on_any_wall() {
    check(cases(&[0.6, 1.0, 1.5, 1.9, 2.25], &[30.0]), "climb", 4);
}

#[test]
fn a_climb_from_a_hang_keeps_its_hands_on_the_edge() {
    let solid =
        r#"{ shape = "box", center = [16, 1.4, 0], size = [30, 2.8, 9], climbable = false }"#;
    for rate in RATES {
        let mut play =
            Play::new(Doll::new(1.0).animator(&["idle", "climb_1m", "climb_2m"]), solid, "", rate);
        play.hold(Input::toward(DVec3::X), 0.4);
        play.hold(Input::toward(DVec3::X).holding(Button::Jump), 0.5);
        assert_eq!(play.hold(Input::default(), 0.8).last().unwrap().cue.clip, "hang");
        let climb = play.hold(Input::toward(DVec3::X), 1.5);
        let pulling = Vec::from_iter(
            climb.iter().filter(|it| it.cue.clip.starts_with("climb") && it.cue.phase < 0.55),
        );
        assert!(pulling.len() as f64 > 0.15 * rate);
        for frame in pulling {
            let palm = frame.part(Part::LeftHand).translation;
            assert!(
                (palm.y - 2.8).abs() < MISS && palm.x > 1.0,
                "{rate}: {palm} at {}",
                frame.cue.phase
            );
        }
        play.assert_smooth("from a hang");
    }
}
