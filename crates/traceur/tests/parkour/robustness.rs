//! What holds for every move.

use traceur::glam::DVec3;
use traceur::{Cache, Event, MoveId, Pose, Reason, Role, Tuning};

use crate::kit::*;
use crate::scenes::{in_the_middle, moves, scene};

#[test]
fn every_move_is_the_same_under_any_gravity_and_far_away() {
    matrix!(id in moves(), hertz in RATES, turn in [[0.0, 0.0, 90.0], [37.0, 110.0, -64.0], [180.0, 0.0, 0.0]] => {
        let (mut plain, input) = in_the_middle(id, Pose::IDENTITY, hertz);
        let (mut turned, _) = in_the_middle(id, Pose::at([6e6, -2e5, 3e4]).rotated(turn), hertz);
        let (end, other) = (plain.play(0.5, input).position(), turned.play(0.5, input).position());
        assert!(end.distance(other) < 1e-3, "{end} is not {other}");
    });
}

#[test]
fn every_move_is_carried_by_a_level_that_moves() {
    matrix!(id in moves(), hertz in RATES, drift in [(v(5.0, 0.0, -3.0), 0.0), (v(0.0, 2.0, 0.0), 0.0), (DVec3::ZERO, 30.0)] => {
        // A body that flies free, or hangs on a line, has its own momentum.
        if ![MoveId::SPIN, MoveId::SWING, MoveId::GRAPPLE].contains(&id) {
            let (mut still, input) = in_the_middle(id, Pose::IDENTITY, hertz);
            let mut carried = still.clone();
            carried.drift = drift;
            let (end, other) = (still.play(0.3, input).position(), carried.play(0.3, input).position());
            assert!(end.distance(other) < 0.01, "{end} is not {other}");
        }
    });
}

#[test]
fn whatever_the_game_does_ends_in_a_legal_pose_with_an_event() {
    matrix!(id in moves(), hertz in RATES, blow in 0..5 => {
        let (mut run, input) = in_the_middle(id, Pose::IDENTITY, hertz);
        run.events.clear();
        let reason = match blow {
            0 => run.hero.state.knock_back([-6.0, 4.0, 0.0]).map(|()| Reason::Knocked).ok(),
            1 => run.hero.state.teleport([-40.0, 0.0, 0.0]).map(|()| Reason::Teleported).ok(),
            2 => run.hero.state.disable(id, 9.0).map(|()| Reason::Disabled).ok(),
            3 => {
                let ids: Vec<_> = run.world.bodies().map(|(id, ..)| id).collect();
                ids.into_iter().for_each(|id| run.world.remove(id).unwrap());
                None
            }
            _ => {
                let ahead = run.position() + run.velocity().normalize() * 0.35 + run.hero.state.facing() * 0.6;
                run.volume(Role::Solid, [0.6; 3], (ahead + DVec3::Y * 0.9).into(), 0.0);
                run.checked = false;
                run.play(0.2, input).checked = true;
                None
            }
        };
        run.play(0.5, input).play(1.5, idle());
        let interrupted = |event: &Event| matches!(event, Event::Interrupted { reason: why, .. } if Some(*why) == reason);
        assert_eq!(run.count(interrupted), usize::from(reason.is_some()), "{:?}", run.events);
        assert!(blow == 4 || run.count(|event| matches!(event, Event::MoveEnded { .. })) > 0);
    });
}

#[test]
fn every_move_replays_from_every_tick_with_a_cold_cache() {
    matrix!(id in moves() => {
        let (mut run, input) = scene(id, Pose::IDENTITY, 60.0);
        for tick in 0..180 {
            let (mut state, input) = (run.hero.state, if tick == 100 { jumping(input) } else { input });
            run.tick(input);
            run.hero.controller.tick(&mut state, &input, &run.world, &mut Cache::with_baseline_instructions(), run.dt).unwrap();
            assert_eq!(state, run.hero.state);
        }
        assert!(run.starts(id) > 0);
    });
}

#[test]
fn every_move_describes_itself_and_has_a_verdict() {
    matrix!(id in moves() => {
        let (mut run, _) = in_the_middle(id, Pose::IDENTITY, 60.0);
        let activity = run.activity();
        assert_near(activity.time, 13.0 / 60.0, 1e-9);
        assert_eq!(activity.target.is_none(), [MoveId::SLIDE, MoveId::SPIN, MoveId::SWIM].contains(&id));
        let mut tuning = Tuning::default();
        tuning.moves = tuning.moves.without(id);
        let mut run = Run::new(&run.world, tuning, 60.0, DVec3::ZERO);
        assert_eq!(run.verdict(id).to_string(), format!("{id}: refused, turned off"));
    });
}
