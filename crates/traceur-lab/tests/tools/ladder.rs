use traceur::{MoveSet, Tuning};
use traceur_lab::{LadderOptions, LadderReport, ladder};

use crate::DEFAULT_LADDER;

#[test]
fn the_default_ladder_has_not_moved() {
    let saved: LadderReport =
        serde_json::from_str(include_str!("../../../../docs/ladder.json")).unwrap();
    assert_eq!(DEFAULT_LADDER.changes_since(&saved), [""; 0], "see docs/level-tools.md");
    for pair in DEFAULT_LADDER.rungs[..8].windows(2) {
        assert!(pair[0].gap < pair[1].gap && pair[0].rise <= pair[1].rise, "{pair:?}");
    }
}

#[test]
fn a_plain_jump_agrees_with_ballistics() {
    for (speed, height, coyote, tick_rate, gravity) in [
        (4.0, 1.1, 0.15, 60.0, 9.81),
        (2.5, 2.0, 0.3, 60.0, 9.81),
        (9.0, 0.7, 0.1, 60.0, 9.81),
        (4.0, 1.1, 0.1, 120.0, 20.0),
    ] {
        let mut tuning = Tuning::default();
        (tuning.moves, tuning.jump.air_jumps) = (MoveSet::NONE, 0);
        (tuning.walk.speed, tuning.jump.height, tuning.jump.coyote_time) = (speed, height, coyote);
        let options = LadderOptions::default().with_tick_rate(tick_rate).with_gravity(gravity);
        let measured = ladder(&tuning, &options).unwrap();
        let names: Vec<_> = measured.rungs.iter().map(|rung| rung.combo.as_str()).collect();
        assert_eq!(names, ["jump", "sprint_jump"]);

        let (jump, radius) = (&measured.rungs[0], tuning.body.radius);
        // It falls through coyote time, rises by its height, and falls back to the level.
        let fall = |metres: f64| (2.0 * metres / gravity).sqrt();
        let flight = |late: f64| late + fall(height) + fall(height - 0.5 * gravity * late * late);
        let best = (0..=100).map(|it| flight(coyote * f64::from(it) / 100.0)).fold(0.0, f64::max);
        // The footprint adds up to a radius at each end, and the round foot catches a lip.
        let most = speed * (best + 2.0 / tick_rate) + 2.0 * radius;
        assert!((speed * best..most).contains(&jump.gap), "{jump:?} against {most}");
        assert!((height..height + radius / 2.0).contains(&jump.rise), "{jump:?}");
        let lost = (jump.gap - jump.reliable_gap) / speed;
        assert!((0.02..0.25).contains(&lost), "{jump:?}");
    }
}

#[test]
fn what_has_moved_is_named() {
    let mut other = DEFAULT_LADDER.clone();
    other.rungs[0].reliable_gap += 0.01;
    other.rungs.pop();
    let changes = other.changes_since(&DEFAULT_LADDER);
    assert_eq!(changes.len(), 2, "{changes:?}");
    assert!(changes[0] == "grapple: is gone" && changes[1].starts_with("jump: reliable gap was"));
}
