use std::f64::consts::TAU;

use traceur::glam::DVec3;
use traceur::{
    BodyId, Button, Character, Controller, Crowd, Event, Input, Mode, MoveId, Pose, Reason,
    SimpleWorld,
};

use crate::kit::*;

pub(crate) fn grabbing(way: DVec3) -> Input {
    Input::toward(way).holding(Button::Grab)
}

pub(crate) fn grappling(look: DVec3) -> Input {
    let mut input = idle().holding(Button::Grapple);
    input.look = look;
    input
}

const PIVOT: DVec3 = DVec3::new(0.0, 20.0, 0.0);

fn hands(run: &Run) -> DVec3 {
    run.position() + DVec3::Y * 1.8
}

/// At the bottom of an undamped rope, with this speed.
fn on_a_rope(level: &Level, hertz: f64, length: f64, speed: f64) -> Run {
    let mut tuning = with(&[MoveId::SWING]);
    tuning.swing.damping = 0.0;
    let mut run =
        Run::new(&level.world(Build::Solids), tuning, hertz, PIVOT - DVec3::Y * (length + 1.8))
            .moving(DVec3::X * speed);
    run.rope(PIVOT, length + 1.0);
    run.stay(Mode::Swing, run.dt, grabbing(DVec3::ZERO));
    run
}

#[test]
fn a_small_swing_keeps_time() {
    matrix!(hertz in RATES, length in [1.0, 5.0, 15.0] => {
        let (mut run, mut crossings) = (on_a_rope(&Level::floor(), hertz, length, 0.2), Vec::new());
        for tick in 1..run.ticks(40.0) {
            let (before, moved) = (run.position().x, run.tick(grabbing(DVec3::ZERO)).x);
            crossings.extend((before < 0.0 && before + moved >= 0.0).then(|| (tick as f64 - before / moved) * run.dt));
        }
        let period = crossings.last().unwrap() / crossings.len() as f64;
        assert_near(period / (TAU * (length / GRAVITY).sqrt()), 1.0, 0.002);
    });
}

#[test]
fn an_undamped_swing_keeps_its_energy() {
    matrix!(hertz in RATES, length in [1.0_f64, 5.0], share in [0.05, 0.9] => {
        let speed = (2.0 * GRAVITY * length * share).sqrt();
        let mut run = on_a_rope(&Level::floor(), hertz, length, speed);
        for _ in 0..run.ticks(60.0) {
            run.tick(grabbing(DVec3::ZERO));
            let energy = 0.5 * run.velocity().length_squared() + GRAVITY * (hands(&run).y - PIVOT.y + length);
            assert_near(energy / (0.5 * speed * speed), 1.0, 0.005);
        }
    });
}

#[test]
fn a_rope_is_pumped_climbed_and_released_with_the_true_velocity() {
    matrix!(hertz in RATES => {
        let mut run = on_a_rope(&Level::floor(), hertz, 5.0, 0.1);
        for _ in 0..run.ticks(6.0) {
            run.tick(grabbing(DVec3::X * run.velocity().x.signum()));
        }
        run.until(5.0, grabbing(DVec3::ZERO), |run| run.velocity().x > 5.0).unwrap();
        run.play(1.0, grabbing(DVec3::ZERO).holding(Button::Climb)).play(0.1, grabbing(DVec3::ZERO));
        assert_near(hands(&run).distance(PIVOT), 3.0, 0.02);
        run.play(3.0, grabbing(DVec3::ZERO).holding(Button::Crouch));
        assert_near(hands(&run).distance(PIVOT), 6.0, 0.01);
        let (moved, before) = (run.tick(grabbing(DVec3::ZERO)), run.velocity());
        assert!(before.distance(moved / run.dt) < 12.0 * run.dt);
        run.tick(idle());
        assert!(run.velocity().distance(before - DVec3::Y * GRAVITY * run.dt) < 1e-9);
    });
}

#[test]
fn a_rope_goes_slack_and_the_body_collides() {
    matrix!(hertz in RATES => {
        let mut run = on_a_rope(&Level::floor(), hertz, 2.0, 8.3);
        run.until(2.0, grabbing(DVec3::ZERO), |run| hands(run).distance(PIVOT) < 1.7).unwrap();
        let mut run = on_a_rope(&Level::floor().block([1.0, 0.0, -9.0], [1.05, 19.0, 9.0]), hertz, 5.0, 9.0);
        run.stay(Mode::Swing, 0.6, grabbing(DVec3::ZERO));
        assert!(run.position().x < 0.7 && run.velocity().x < 0.0);
    });
}

#[test]
fn the_mount_is_on_the_roof_and_the_pivot_stays() {
    let mut run =
        on_a_rope(&Level::floor().block([-9.0, 22.0, -9.0], [9.0, 23.0, 9.0]), 60.0, 5.0, 1.0);
    let activity = run.activity();
    assert!(
        activity.pivot.unwrap().distance(PIVOT) < 1e-9
            && activity.mount.unwrap().distance(v(0.0, 22.0, 0.0)) < 1e-9
    );
}

#[test]
fn the_last_rope_waits_and_ranks_lower() {
    matrix!(hertz in RATES, second in [false, true] => {
        let mut run = on_a_rope(&Level::floor(), hertz, 5.0, 0.0);
        let first = run.hero.state.rope();
        run.stay(Mode::Air, 0.5, jumping(grabbing(DVec3::ZERO)));
        run.play(0.15, idle());
        let other = second.then(|| run.rope(PIVOT + DVec3::X * 0.4, 9.0));
        run.tick(grabbing(DVec3::ZERO));
        assert_eq!(run.hero.state.rope(), other.or(first));
    });
}

#[test]
fn the_last_place_goes_to_the_lowest_id_and_the_other_is_told() {
    matrix!(capacity in [1, 2], ids in [[0, 1, 2], [2, 1, 0], [1, 2, 0]] => {
        let mut world = SimpleWorld::new();
        world.add_rope(PIVOT, 9.0, capacity).unwrap();
        let mut people = ids.map(|id| {
            let mut person = Character::new(&Controller::default(), v(0.0, 12.0, 0.0) + bearing(120.0 * id as f64) * 0.5);
            (person.id, person.input) = (BodyId(id), grabbing(DVec3::ZERO));
            person
        });
        Crowd::new().tick(&mut people, &world, 1.0 / 60.0).unwrap();
        for person in &people {
            let told = person.report().events().iter().any(|event| matches!(event, Event::Refused { refusal, .. } if refusal.reason == Reason::Occupied));
            let wins = person.id.0 < u64::from(capacity);
            assert_eq!((person.state.mode() == Mode::Swing, told), (wins, !wins));
        }
    });
}

#[test]
fn a_bar_swings_in_its_plane_and_is_moved_along() {
    matrix!(hertz in RATES, speed in [1.0, 9.0] => {
        let mut run = Run::new(&Level::floor().world(Build::Solids), with(&[MoveId::SWING]), hertz, v(-0.6, 2.9, 0.0)).moving(v(speed, 0.0, 2.0));
        run.world.add_bar([0.0, 5.0, -2.0], [0.0, 5.0, 2.0], 1).unwrap();
        run.reach(Mode::Swing, 0.3, grabbing(DVec3::ZERO));
        let at = run.play(0.2, grabbing(DVec3::ZERO)).position().z;
        run.stay(Mode::Swing, 2.0, grabbing(DVec3::ZERO));
        assert_near(run.position().z, at, 1e-9);
        assert_near((run.position() + DVec3::Y * 0.9).with_z(0.0).distance(v(0.0, 5.0, 0.0)), 0.6 + 0.9, 0.02);
        run.stay(Mode::Swing, 2.0, grabbing(DVec3::Z));
        assert_near(run.position().z, 2.0, 1e-6);
    });
}

/// Plays, and gives the hardest acceleration, by the velocity or by the path, and the top speed.
fn hardest(run: &mut Run, seconds: f64, input: Input) -> (f64, f64) {
    let (mut hardest, mut fastest, mut last) = (0.0_f64, 0.0_f64, None);
    for _ in 0..run.ticks(seconds) {
        let (before, moved) = (run.velocity(), run.tick(input) / run.dt);
        let change = before
            .distance(run.velocity())
            .max(last.replace(moved).unwrap_or(moved).distance(moved));
        (hardest, fastest) = (hardest.max(change / run.dt), fastest.max(run.velocity().length()));
    }
    (hardest, fastest)
}

#[test]
fn a_bar_takes_a_run_into_its_swing_with_no_jolt_and_never_over_the_top() {
    matrix!(hertz in [30.0, 60.0, 144.0, 240.0], speed in [2.0, 4.0, 7.0, 9.0], below in [0.2, 0.5], rise in [-2.0, 0.0, 1.0] => {
        let mut run = Run::new(&SimpleWorld::new(), with(&[MoveId::SWING]), hertz, v(-0.6, -1.8 - 0.5 * below, 0.0)).moving(v(speed, rise, 0.0));
        run.world.add_bar([0.0, 0.0, -2.0], [0.0, 0.0, 2.0], 1).unwrap();
        let mut whole = run.clone();
        run.until(1.0, grabbing(DVec3::ZERO), |run| run.position().x > 0.3).unwrap();
        assert!(run.mode() == Mode::Swing && run.velocity().length() > 0.85 * speed, "{}", run.velocity());
        assert!(run.peak(3.0, grabbing(DVec3::ZERO)) + 0.9 < 0.2 && run.mode() == Mode::Swing);
        let (hardest, _) = hardest(&mut whole, 3.0, grabbing(DVec3::ZERO));
        assert!(hardest < 60.0 + speed * speed / 1.5, "{hardest}");
    });
}

#[test]
fn a_rope_brakes_a_fall_and_turns_a_dive_into_the_swing() {
    matrix!(hertz in [30.0, 60.0, 240.0], level in [0.0, 7.0], fall in [2.0, 6.0, 12.0] => {
        let mut run = Run::new(&SimpleWorld::new(), with(&[MoveId::SWING]), hertz, v(-0.3, 10.0, 0.0)).moving(v(level, -fall, 0.0));
        run.rope(PIVOT, 14.0);
        let (hardest, _) = hardest(&mut run, fall / 40.0 + 0.05, grabbing(DVec3::ZERO));
        assert!(run.mode() == Mode::Swing && hardest < 66.0, "{hardest}");
        assert!(run.velocity().dot((hands(&run) - PIVOT).normalize()).abs() < 1e-6);
        assert!(level == 0.0 || run.velocity().length() > 0.85 * libm::hypot(level, fall), "{}", run.velocity());
    });
}

#[test]
fn a_fall_too_fast_to_stop_on_what_is_left_of_a_rope_slips_off_it() {
    matrix!(hertz in RATES, fall in [6.0, 20.0] => {
        let mut run = Run::new(&SimpleWorld::new(), with(&[MoveId::SWING]), hertz, v(0.0, 12.5, 0.0)).moving(DVec3::NEG_Y * fall);
        run.rope(PIVOT, 6.0);
        run.play(2.0, grabbing(DVec3::ZERO));
        let slips = run.count(|event| matches!(event, Event::Interrupted { reason: Reason::TooFast, .. }));
        assert_eq!((slips, run.mode() == Mode::Swing), (usize::from(fall > 10.0), fall < 10.0));
        assert!(fall > 10.0 || (hands(&run).distance(PIVOT) - 6.0).abs() < 1e-3, "{}", hands(&run));
    });
}

#[test]
fn the_reel_eases_in_and_out_and_to_its_end() {
    matrix!(hertz in [30.0, 60.0, 144.0, 240.0], velocity in [DVec3::ZERO, v(0.0, -9.0, 0.0), v(0.0, 3.0, 0.0)] => {
        let roof = Level::default().block([-9.0, 12.0, -9.0], [9.0, 13.0, 9.0]).world(Build::Solids);
        let mut run = Run::new(&roof, with(&[MoveId::GRAPPLE]), hertz, DVec3::ZERO).moving(velocity);
        let (holding, reeling) = (grappling(DVec3::Y), grappling(DVec3::Y).holding(Button::Climb));
        let (start, _) = hardest(&mut run, 0.6, reeling);
        assert_near(run.velocity().y, 8.0, 1e-6);
        let (stop, _) = hardest(&mut run, 0.3, holding);
        let rest = run.position();
        assert!(run.play(0.5, holding).position().distance(rest) < 1e-6);
        let (end, fastest) = hardest(&mut run, 2.5, reeling);
        assert!(start.max(stop).max(end) < 40.01 && fastest < 8.001, "{start} {stop} {end} {fastest}");
        assert_near(hands(&run).y, 11.95 - 0.8, 0.005);
    });
}

fn grappler(level: &Level, build: Build, hertz: f64) -> Run {
    let level = level.clone().block([-30.0, 12.0, -30.0], [30.0, 13.0, 30.0]);
    Run::new(&level.world(build), with(&[MoveId::GRAPPLE]), hertz, DVec3::ZERO)
}

#[test]
fn the_grapple_needs_range_reels_in_and_refreshes_the_air_jump() {
    matrix!(build in BUILDS, hertz in RATES => {
        let mut run = grappler(&Level::floor(), build, hertz);
        run.tick(grappling(v(2.5, 1.0, 0.0)));
        assert_eq!(run.refusals(Reason::TooFar), 1);
        run.play(0.2, jumping(idle())).play(0.1, idle()).play(0.1, jumping(idle()));
        run.stay(Mode::Swing, 3.0, grappling(v(0.5, 1.0, 0.0)).holding(Button::Climb));
        assert!(run.position().y > 9.0 && run.events.contains(&Event::AirJumpsRefreshed));
    });
}

#[test]
fn reeling_against_an_obstacle_stores_no_speed() {
    matrix!(build in BUILDS, hertz in RATES => {
        // A slit that the line passes and the body does not.
        let level = Level::floor().block([-9.0, 4.0, 0.1], [9.0, 4.2, 9.0]).block([-9.0, 4.0, -9.0], [9.0, 4.2, -0.1]);
        let mut run = grappler(&level, build, hertz);
        run.stay(Mode::Swing, 5.0, grappling(DVec3::Y).holding(Button::Climb));
        assert!(run.position().y > 2.1 && run.velocity().length() < 0.3);
        run.tick(idle());
        assert!(run.velocity().length() < 0.6);
    });
}

#[test]
fn the_line_never_passes_a_wall() {
    matrix!(build in BUILDS, hertz in RATES => {
        let mut run = grappler(&Level::floor().block([2.0, 0.0, -9.0], [2.2, 12.0, 9.0]), build, hertz);
        run.play(2.0, grappling(v(1.0, 1.0, 0.0)).holding(Button::Climb));
        assert!(run.position().x < 1.7 && run.activity().pivot.unwrap().x < 2.0);

        let mut run = grappler(&Level::floor(), build, hertz);
        run.stay(Mode::Swing, 0.1, grappling(v(1.0, 1.0, 0.0)));
        run.volume(traceur::Role::Solid, [0.2, 12.0, 9.0], [2.0, 6.0, 0.0], 0.0);
        run.tick(grappling(v(1.0, 1.0, 0.0)));
        assert!(run.events.iter().any(|event| matches!(event, Event::Interrupted { reason: Reason::Blocked, .. })));
    });
}

#[test]
fn a_moving_anchor_tows_the_body() {
    matrix!(hertz in RATES => {
        let mut run = Run::new(&SimpleWorld::new(), with(&[MoveId::GRAPPLE]), hertz, DVec3::ZERO);
        let id = run.volume(traceur::Role::Solid, [1.0; 3], [0.0, 7.0, 0.0], 0.0);
        for tick in 1..=run.ticks(10.0) {
            let at = v(3.0, 1.0, 0.0) * (tick as f64 * run.dt) + DVec3::Y * 7.0;
            run.world.move_to(id, Pose::at(at)).unwrap();
            run.stay(Mode::Swing, run.dt, grappling(DVec3::Y));
            assert!(hands(&run).distance(at) < 5.3);
        }
    });
}

#[test]
fn a_rope_gives_the_air_jump_back_if_the_dial_says_so() {
    matrix!(hertz in RATES, refreshes in [false, true] => {
        let mut tuning = with(&[MoveId::SWING]);
        tuning.swing.refreshes_air_jumps = refreshes;
        let mut run = Run::new(&SimpleWorld::new(), tuning, hertz, v(0.0, 12.0, 0.0));
        run.rope(PIVOT, 9.0);
        run.play(0.1, jumping(idle())).stay(Mode::Swing, 0.1, grabbing(DVec3::ZERO));
        run.play(0.1, idle()).tick(jumping(idle()));
        assert_eq!(run.jumps(), 1 + usize::from(refreshes));
    });
}
