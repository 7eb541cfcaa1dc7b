//! Speed and steadiness, on ticks that are made up.

use traceur::glam::{DVec3, dvec3};
use traceur::{
    Body, Character, Controller, Event, Impulse, Input, Mode, Pose, Shape, SimpleWorld, Tuning,
};

use crate::audit::{Sample, SpeedWatch, Stance, SteadinessWatch, Tick};
use crate::geometry::Geometry;

const DT: f64 = 1.0 / 60.0;
const GRAVITY: f64 = 20.0;

fn sample(mode: Mode, feet: DVec3, own: DVec3) -> Sample {
    Sample {
        is_layered: false,
        stance: Stance { feet, up: DVec3::Y, height: 1.8 },
        own,
        carry: DVec3::ZERO,
        mode,
        is_grounded: mode == Mode::Ground,
        base: None,
        input: Input::default(),
        easing: 0.0,
    }
}

/// The kind of the first fault in the ticks between these samples, or "clean".
fn verdict_in(
    world: &SimpleWorld,
    samples: &[Sample],
    events: &[Event],
    impulses: &[Impulse],
) -> &'static str {
    let (geometry, tuning) = (&Geometry::of(world), &Tuning::default());
    let (mut speed, mut steadiness) = (SpeedWatch::default(), SteadinessWatch::default());
    let checked = samples.windows(2).try_for_each(|pair| {
        let (before, after, dt, gravity, contacts) = (pair[0], pair[1], DT, GRAVITY, &[][..]);
        let tick = Tick {
            before,
            after,
            dt,
            gravity,
            tuning,
            events,
            contacts,
            impulses,
            geometry,
            is_altered: false,
        };
        speed.check(&tick).and(steadiness.check(&tick))
    });
    checked.map_or_else(|fault| fault.kind(), |()| "clean")
}

fn verdict(count: u32, at: impl Fn(f64) -> Sample) -> &'static str {
    let samples: Vec<_> = (0..count).map(|tick| at(f64::from(tick))).collect();
    verdict_in(&SimpleWorld::new(), &samples, &[], &[])
}

#[test]
fn speed_may_be_kept_but_only_gained_up_to_a_run_or_from_a_knock() {
    let level = |from: f64, to: f64, events: &[Event]| {
        let samples = [from, to].map(|speed| sample(Mode::Air, DVec3::ZERO, DVec3::X * speed));
        verdict_in(&SimpleWorld::new(), &samples, events, &[])
    };
    assert_eq!(level(4.0, 7.0, &[]), "clean");
    assert_eq!(level(30.0, 30.0, &[]), "clean");
    assert_eq!(level(30.0, 30.1, &[]), "speed");
    assert_eq!(level(30.0, 50.0, &[Event::Knocked]), "clean");
}

#[test]
fn a_fall_gains_what_gravity_gives_and_must_go_somewhere() {
    let falling = |pull: f64, share: f64| {
        verdict(30, |tick| {
            let (time, down) = (tick * DT, DVec3::NEG_Y * pull);
            sample(Mode::Air, down * (0.5 * time * time * share), down * time)
        })
    };
    assert_eq!(falling(GRAVITY, 1.0), "clean");
    assert_eq!(falling(1.1 * GRAVITY, 1.0), "speed");
    assert_eq!(falling(GRAVITY, 0.0), "false_fall");
}

#[test]
fn only_a_moving_surface_carries() {
    let carried = |floor_speed: f64, speed: f64| {
        let (mut world, mut floor) = (SimpleWorld::new(), Body::at([0.0, -0.5, 0.0]));
        floor.previous_pose = Pose::at([-floor_speed * DT, -0.5, 0.0]);
        let base = world.add(Shape::cuboid([4.0, 1.0, 4.0]).unwrap(), floor).ok();
        let before = Sample { base, ..sample(Mode::Ground, DVec3::ZERO, DVec3::ZERO) };
        verdict_in(&world, &[before, Sample { carry: DVec3::X * speed, ..before }], &[], &[])
    };
    assert_eq!(carried(3.0, 3.0), "clean");
    assert_eq!(carried(3.0, 28.0), "speed");
    assert_eq!(carried(0.0, 3.0), "speed");
}

#[test]
fn an_impulse_may_not_throw_a_body_faster_than_the_contact() {
    let (mut world, mut body) = (SimpleWorld::new(), Body::at([0.0, -0.5, 0.0]));
    body.mass = Some(1.0);
    world.add(Shape::cuboid([1.0; 3]).unwrap(), body).unwrap();
    let mut hero = Character::new(&Controller::default(), [0.0; 3]);
    hero.tick(&world, DT).unwrap();
    let given = |newton_seconds: f64| {
        let mut impulse = hero.report().impulses()[0];
        impulse.impulse = DVec3::NEG_Y * newton_seconds;
        let samples = [0.0, -0.1].map(|y| sample(Mode::Air, DVec3::Y * y, DVec3::NEG_Y * 6.0));
        verdict_in(&world, &samples, &[], &[impulse])
    };
    assert_eq!(given(6.0), "clean");
    assert_eq!(given(19.0), "impulse");
}

#[test]
fn a_body_at_rest_or_in_a_hold_may_drift_but_not_shake() {
    for mode in [Mode::Ground, Mode::Hang, Mode::Climb, Mode::Ladder] {
        let going = |x: fn(f64) -> f64| {
            verdict(60, |tick| sample(mode, dvec3(x(tick), 0.0, 0.0), DVec3::ZERO))
        };
        assert_eq!(going(|tick| 0.001 * tick), "clean");
        assert_eq!(going(|tick| 0.001 * (tick % 2.0)), "jitter");
    }
}

#[test]
fn modes_may_change_only_as_fast_as_the_input_does() {
    let changing = |every: f64, is_asked: bool| {
        verdict(600, |tick| {
            let is_down = (tick / every).floor() % 2.0 == 0.0;
            let mode = if is_down { Mode::Ground } else { Mode::Air };
            let input = Input::toward(DVec3::X * f64::from(is_asked && is_down));
            Sample { input, ..sample(mode, DVec3::ZERO, DVec3::ZERO) }
        })
    };
    assert_eq!(changing(20.0, false), "clean");
    assert_eq!(changing(1.0, true), "clean");
    assert_eq!(changing(1.0, false), "flicker");
    assert_eq!(changing(4.0, false), "flicker");
}
