//! A level played live: rewinds, laps, triggers and saved moments.

use std::collections::BTreeSet;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur::glam::{DVec3, dvec3};
use traceur::{Button, Input, Mode, State};
use traceur_lab::session::{Lens, Session};
use traceur_lab::{Recorders, Route, run};
use traceur_level::Scene;

use crate::{FLOOR, on_floor, scene};

fn state(session: &Session) -> State {
    session.performers()[0].state
}

fn play(session: &mut Session, ticks: u64, input: Input) {
    (0..ticks).for_each(|_| session.tick(&input).unwrap());
}

fn east() -> Input {
    Input::toward(DVec3::X)
}

/// Through a file's text, as a user would run it.
#[track_caller]
fn assert_reproduces(session: &Session) {
    let saved = scene(&session.moment().to_toml(".").unwrap());
    let report = run(&saved, Recorders::default()).unwrap();
    for (character, performer) in report.characters.iter().zip(session.performers()) {
        let (ran, played) = (&character.last, performer.state);
        assert_eq!((ran.position, ran.velocity), (played.position(), played.velocity()));
        assert!(character.unmet.is_empty() && character.findings.is_empty(), "{character:?}");
    }
    assert_eq!(report.characters.len(), session.performers().len());
}

#[test]
fn a_moment_that_starts_in_any_move_runs_to_the_same_bits() {
    let (mut session, ..) =
        Session::new(Scene::course()).unwrap().touring(&Route::course()).unwrap();
    let (mut modes, mut tuning) = (BTreeSet::new(), session.scene.tuning);
    while session.is_scripted() {
        play(&mut session, 1, Input::default());
        if modes.insert(state(&session).mode().name()) {
            // A moment starts after the last change of the dials, and this one moves nothing.
            play(&mut session, 3, Input::default());
            tuning.crowd.layers += 1;
            session.set_tuning(tuning).unwrap();
            play(&mut session, 8, Input::default());
            assert_eq!(session.moment().ticks(), 8);
            assert_reproduces(&session);
        }
    }
    assert_eq!(modes.len(), 13, "{modes:?}");
    assert_eq!(session.lap().station() + 1, session.scene.stations.len(), "a gate was missed");
}

#[test]
fn wild_play_with_rewinds_and_jumps_between_stations_is_reproduced() {
    for (seed, tick_rate) in [(1, 30.0), (2, 60.0), (3, 144.0)] {
        let (mut course, mut random) = (Scene::course(), Pcg64::seed_from_u64(seed));
        course.tick_rate = tick_rate;
        let stations = course.stations.len();
        let mut session = Session::new(course).unwrap();
        while session.now() < 45 * tick_rate as u64 {
            let way = dvec3(random.random_range(-1.0..1.0), 0.0, random.random_range(-1.0..1.0));
            let mut input = Input::toward(way);
            let buttons = Button::BUILT_IN.iter().filter(|_| random.random_bool(0.25));
            input.buttons = buttons.copied().collect();
            match random.random_range(0..12) {
                0 => session.go_to_station(random.random_range(0..stations)),
                1 => {
                    session.seek(session.now().saturating_sub(random.random_range(0..50))).unwrap()
                }
                _ => {}
            }
            play(&mut session, random.random_range(1..40), input);
        }
        assert_eq!(session.moment().ticks(), 30 * tick_rate as u64 + 1);
        assert_reproduces(&session);
        session.seek(session.now() - 100).unwrap();
        assert_reproduces(&session);
    }
}

#[test]
fn scripts_play_as_in_a_run() {
    let cast = "[[character]]\nposition = [0, 0, 0]\nscript = [{ seconds = 2, move = [1, 0, 0] }, \
        { ticks = 20, knockback = [0, 5, 1] }]\n\
        [[character]]\nposition = [5, 0, 0.1]\nscript = [{ seconds = 1, move = [-1, 0, 0] }]";
    let report = run(&on_floor(cast), Recorders::default()).unwrap();
    let mut session = Session::playing(on_floor(cast)).unwrap();
    while session.is_scripted() {
        play(&mut session, 1, Input::toward(DVec3::Z));
    }
    assert_eq!(session.now(), report.ticks);
    for (ran, played) in report.characters.iter().zip(session.performers()) {
        assert_eq!(ran.last.position, played.state.position());
    }
    assert_reproduces(&session);
    let nobody = Session::playing(on_floor("")).err().unwrap();
    assert!(nobody.to_string().contains("no [[character]]"));
}

#[test]
fn going_on_from_the_past_repeats_it_on_a_lift_and_a_solid_that_came_and_went() {
    let level = "start = [0, 0, 0]\n[[solid]]\nshape = 'box'\ncenter = [0, -0.5, 0]\nsize = [4, 1, 4]\n\
        motion = { velocity = [0, 1, 0] }\nremove_at = 1.5";
    let (mut session, creep) =
        (Session::new(scene(level)).unwrap(), Input::toward([0.1, 0.0, 0.0]));
    play(&mut session, 119, creep);
    let end = state(&session);
    assert_eq!(end.mode(), Mode::Air);
    session.seek(30).unwrap();
    assert!((state(&session).position().y - 0.5).abs() < 0.01);
    assert_eq!((session.arena.stage().last_tick(), session.remembered()), (30, 1..=120));
    play(&mut session, 1, creep);
    assert_eq!(session.remembered(), 1..=31);
    play(&mut session, 89, creep);
    assert_eq!(state(&session), end);
}

const LINE: &str = "[[station]]\nname = 'a'\nposition = [0, 0, 0]\n\
    [[station]]\nname = 'b'\nposition = [8, 0, 0]\n[[station]]\nname = 'c'\nposition = [16, 0, 0]\n";

#[test]
fn only_a_whole_honest_run_is_timed() {
    let mut session = Session::new(on_floor(LINE)).unwrap();
    play(&mut session, 60, Input::default());
    assert_eq!(session.lap().seconds(), Some(0.0));
    play(&mut session, 240, east());
    let (best, speed) = (session.best.unwrap(), session.scene.tuning.walk.speed);
    assert!((0.0..0.15).contains(&(best - 13.5 / speed)), "{best}");
    assert_eq!((session.lap().station(), session.lap().seconds()), (2, Some(best)));

    let cheats: [fn(&mut Session); 2] =
        [|session| session.go_to_station(1), |session| session.seek(session.now() - 5).unwrap()];
    for cheat in cheats {
        session.go_to_station(0);
        play(&mut session, 30, east());
        cheat(&mut session);
        play(&mut session, 130, east().holding(Button::Sprint));
        assert_eq!((session.lap().station(), session.lap().seconds()), (2, None));
    }
    assert_eq!(session.best, Some(best));
}

#[test]
fn a_fall_ends_at_the_last_station_reached() {
    let mut session = Session::new(on_floor(LINE)).unwrap();
    play(&mut session, 330, east());
    assert_eq!(state(&session).mode(), Mode::Air);
    play(&mut session, 600, Input::default());
    assert!(state(&session).position().distance(dvec3(16.0, 0.0, 0.0)) < 0.01);
}

#[test]
fn the_journal_says_why_and_is_rewound_too() {
    let wall = "[[solid]]\nshape = 'box'\ncenter = [1, 1.5, 0]\nsize = [1, 3, 9]\n";
    let mut session = Session::new(on_floor(&format!("{wall}{LINE}"))).unwrap();
    play(&mut session, 30, east());
    play(&mut session, 1, east().holding(Button::Jump));
    let entry = session.journal.until(32).next().unwrap();
    assert!(entry.tick == 32 && entry.text.contains("too tall"), "{entry:?}");
    session.seek(20).unwrap();
    play(&mut session, 30, east());
    assert_eq!(session.journal.until(u64::MAX).count(), 0);
}

#[test]
fn the_player_is_given_room_in_a_changed_level() {
    let mut session = Session::new(on_floor(LINE)).unwrap();
    play(&mut session, 30, east());
    let before = state(&session).position();
    let dais = "[[solid]]\nshape = 'box'\nsize = [30, 1, 30]\n";
    session.reload(on_floor(&format!("{LINE}{dais}"))).unwrap();
    play(&mut session, 30, Input::default());
    assert!(
        state(&session).position().distance(before.with_y(0.5)) < 0.05,
        "{:?}",
        state(&session)
    );
    assert_reproduces(&session);
}

#[test]
fn a_state_that_does_not_fit_its_scene_is_refused() {
    let text = Session::new(on_floor(LINE)).unwrap().moment().to_toml(".").unwrap();
    let state = text.lines().find(|line| line.starts_with("state")).unwrap();
    let error = |lines: String| {
        Scene::from_toml(&format!("[[character]]\n{lines}"), ".").unwrap_err().to_string()
    };
    assert!(error(format!("position = [1, 0, 0]\n{state}")).contains("`state` is at"));
    assert!(error(format!("position = [0, 0, 0]\nfacing = [1, 0, 0]\n{state}")).contains("facing"));
    let damaged = state.replacen("AAAA", "AAAB", 1);
    assert!(error(format!("position = [0, 0, 0]\n{damaged}")).contains("damaged"));
}

#[test]
fn the_highlights_of_the_course_show_every_mode() {
    let (mut session, report, highlights) =
        Session::new(Scene::course()).unwrap().touring(&Route::course()).unwrap();
    assert_eq!(highlights.len(), report.stations.len());
    let mut modes = BTreeSet::new();
    for highlight in highlights {
        let ticks = highlight.tick - session.now();
        play(&mut session, ticks, Input::default());
        modes.insert(state(&session).mode().name());
    }
    assert_eq!(modes.len(), 13, "{modes:?}");
}

#[test]
fn a_station_is_passed_anywhere_across_the_line() {
    let line = LINE.replace("\nposition", "\nfacing = [1, 0, 0]\nposition");
    for (aside, reached) in [(-4.0_f64, 2), (4.5, 2), (6.0, 0)] {
        let mut session = Session::new(on_floor(&line)).unwrap();
        play(
            &mut session,
            (15.0 * f64::abs(aside)) as u64,
            Input::toward([0.0, 0.0, aside.signum()]),
        );
        play(&mut session, 250, east());
        assert_eq!(session.lap().station(), reached, "{aside} m aside");
    }
}

#[test]
fn the_autopilot_leaves_the_record_and_the_floor_alone() {
    let pit = "[[solid]]\nshape = 'box'\ncenter = [0, -9, 0]\nsize = [200, 1, 200]\n";
    let mut session =
        Session::new(scene(&format!("respawn_below = -5\n{FLOOR}{pit}{LINE}"))).unwrap();
    play(&mut session, 480, Input::toward([0.5, 0.0, 0.0]));
    let best = session.best.unwrap();
    let (mut session, ..) = session.touring(&Route::through(&session.scene)).unwrap();
    while session.is_scripted() {
        play(&mut session, 1, Input::default());
    }
    assert!(session.lap().seconds().unwrap() < best && session.best == Some(best));
    play(&mut session, 100, east());
    play(&mut session, 200, Input::default());
    assert!(state(&session).position().y > -0.1, "it was left in the pit");
}

#[test]
fn a_scene_that_is_played_starts_again_when_it_is_reloaded() {
    let script =
        |x| format!("[[character]]\nposition = [{x}, 0, 0]\nscript = [{{ seconds = 1 }}]\n");
    let mut session = Session::playing(on_floor(&script(0))).unwrap();
    play(&mut session, 90, east());
    session.reload(on_floor(&(script(3) + &script(6)))).unwrap();
    assert_eq!(
        (session.now(), session.performers().len(), state(&session).position().x),
        (1, 2, 3.0)
    );
    assert!(session.is_scripted());
}

#[test]
fn a_rewind_puts_a_load_and_a_door_back_and_a_moment_keeps_them() {
    let text = "
        [[solid]]\nshape = 'box'\ncenter = [0.8, 0.2, 0]\nsize = [0.4, 0.4, 0.4]\nrole = 'load'\nmass = 12
        [[solid]]\nshape = 'box'\ncenter = [3, 1.05, 0]\nsize = [1, 2.1, 0.05]\nrotation = [0, 90, 0]\nrole = 'door'
        [[character]]\nposition = [0, 0, 0]\nfacing = [1, 0, 0]
        script = [{ seconds = 1, hold = ['use'] }, { seconds = 3, move = [0.5, 0, 0] }, { seconds = 1, hold = ['use'] }]";
    let mut session = Session::playing(on_floor(text)).unwrap();
    let poses = |session: &Session| {
        Vec::from_iter(session.arena.stage().world().bodies().map(|(.., body)| body.pose))
    };
    play(&mut session, 99, Input::default());
    let carrying = poses(&session);
    play(&mut session, 300, Input::default());
    let later = poses(&session);
    assert_eq!(carrying.iter().zip(&later).filter(|(a, b)| a != b).count(), 2);
    session.seek(100).unwrap();
    assert_eq!(poses(&session), carrying);
    let mut tuning = session.scene.tuning;
    tuning.crowd.layers += 1;
    session.set_tuning(tuning).unwrap();
    play(&mut session, 300, Input::default());
    assert_eq!((poses(&session), session.moment().ticks()), (later, 300));
    assert_reproduces(&session);
}

/// A pad that throws, a teleporter where that lands, and lava after its exit.
const TRIGGERS: &str = "
    [[solid]]\nshape = 'box'\ncenter = [2, 0.2, 0]\nsize = [1, 0.4, 4]\nsensor = true\nlaunch = [4, 8, 0]
    [[solid]]\nshape = 'box'\ncenter = [7, 3, 0]\nsize = [1, 6, 4]\nsensor = true\nteleport = [0, 0, 10]
    [[solid]]\nshape = 'box'\ncenter = [3, 1, 10]\nsize = [1, 2, 4]\nsensor = true\ndeadly = true
    [[character]]\nposition = [0, 0, 0]\nscript = [{ seconds = 4, move = [1, 0, 0] }]";

#[test]
fn triggers_throw_teleport_and_kill_and_a_moment_may_start_on_any_tick_of_that() {
    let mut session = Session::new(on_floor(TRIGGERS)).unwrap();
    let (mut places, mut tuning) = (Vec::new(), session.scene.tuning);
    for _ in 0..200 {
        play(&mut session, 1, east());
        places.push(state(&session).position());
    }
    let thrown = places.iter().position(|at| at.y > 1.0).expect("it was not thrown");
    let sent = places.iter().position(|at| at.z == 10.0).expect("it was not teleported");
    let killed = places.iter().skip(sent).find(|at| at.z == 0.0).expect("it was not killed");
    assert!(thrown < sent && killed.x < 0.1, "{thrown}, {sent}, {killed}");
    assert_reproduces(&session);

    tuning.crowd.layers += 1;
    for (tick, is_called_away) in (1..200).rev().flat_map(|tick| [(tick, false), (tick, true)]) {
        session.seek(tick).unwrap();
        session.set_tuning(tuning).unwrap();
        if is_called_away {
            session.respawn();
        }
        play(&mut session, 4, east());
        assert_eq!(session.moment().ticks(), 4);
        assert_reproduces(&session);
    }
}

#[test]
fn a_script_meets_triggers_as_in_a_run() {
    let report = run(&on_floor(TRIGGERS), Recorders::default()).unwrap();
    let mut session = Session::playing(on_floor(TRIGGERS)).unwrap();
    play(&mut session, report.ticks - 1, Input::default());
    assert_eq!(state(&session).position(), report.characters[0].last.position);
    assert_reproduces(&session);
}

#[test]
fn the_camera_faces_a_station_s_way_as_soon_as_the_player_is_put_there() {
    let (mut session, mut lens) = (Session::new(Scene::course()).unwrap(), Lens::new(false));
    for (index, station) in session.scene.stations.clone().into_iter().enumerate() {
        session.go_to_station(index);
        play(&mut session, 1, Input::default());
        let (player, world) = (&session.performers()[0], session.arena.stage().world());
        lens.follow(player, world, false, 1, 1.0 / 60.0).unwrap();
        let level = lens.aim().with_y(0.0).normalize();
        assert!(level.abs_diff_eq(station.facing.unwrap(), 1e-9), "{}: {level}", station.name);
    }
}
