use traceur::glam::DVec3;
use traceur::{BodyId, Button, Event, Input, Mode, MoveId, MoveSet, Reason, SKIN, Tuning};

use crate::stage::*;

fn on_a_belt(build: Build, hertz: f64, belt: DVec3) -> Run {
    let mut run = in_the_void(plain(4.0), hertz, DVec3::ZERO);
    // Turned, since a belt's velocity is in its own space.
    let pose = traceur::Pose::at([0.0, -0.5, 0.0]).rotated([0.0, 90.0, 0.0]);
    let mut body = traceur::Body::new(pose);
    body.surface.conveyor = pose.rotation.conjugate() * belt;
    run.world.add(cuboid(build, [60.0, 1.0, 60.0]), body).unwrap();
    run
}

/// A one-way platform 4 wide with its top at `top`: a sheet if it has no thickness.
fn one_way(run: &mut Run, thickness: f64, top: f64) -> BodyId {
    let shape =
        if thickness > 0.0 { cuboid(Build::Solids, [4.0, thickness, 4.0]) } else { sheet(4.0) };
    let id = run.add(shape, [0.0, top - 0.5 * thickness, 0.0]);
    run.edit(id, |body| body.surface.one_way = true);
    id
}

const THICKNESSES: [f64; 3] = [0.0, 0.05, 0.6];

#[test]
fn friction_scales_the_braking_distance() {
    matrix!(build in BUILDS, hertz in RATES, friction in [0.0_f64, 0.05, 1.0] => {
        let mut run = on_the_floor(build, plain(4.0), hertz).moving(DVec3::X * 4.0);
        run.edit(BodyId(0), |body| body.surface.friction = friction);
        assert_near(run.play(3.0, idle()).position().x, (16.0 / (80.0 * friction)).min(12.0), 1e-6);
    });
}

#[test]
fn a_conveyor_carries_on_every_tick_of_a_stand_a_jump_and_a_landing() {
    matrix!(build in BUILDS, hertz in RATES, speed in [0.1, 3.0, 12.0] => {
        let mut run = on_a_belt(build, hertz, DVec3::X * speed);
        for tick in 0..run.ticks(1.5) {
            let moved = run.tick(if tick > 2 { jumping(idle()) } else { idle() });
            // A landing tick is carried as a flight, to its end.
            assert_near(moved.x, speed * run.dt, 1e-6);
            assert_near(run.hero.state.velocity().x, speed, 1e-6);
        }
        assert_eq!(run.landings().len(), 1);
    });
}

#[test]
fn a_conveyor_delivers_onto_a_step_and_stalls_at_a_wall() {
    matrix!(build in BUILDS, hertz in RATES, speed in [0.5, 6.0], height in [0.2, 2.0] => {
        let mut run = on_a_belt(build, hertz, DVec3::X * speed);
        run.add(cuboid(build, [4.0, height, 4.0]), [2.6, 0.5 * height, 0.0]);
        run.play(2.0, idle());
        assert_near(run.position().y, SKIN + if height < 1.0 { height } else { 0.0 }, 1e-3);
        assert_close(run.hero.state.velocity(), DVec3::ZERO, 1e-6);
        assert!(run.count(|event| matches!(event, Event::Stepped { .. })) <= 1);
    });
}

#[test]
fn a_one_way_platform_is_passed_from_below_and_the_side_and_holds_from_above() {
    matrix!(thickness in THICKNESSES, hertz in RATES, top in [0.7, 1.05, 1.15, 1.6], x in [0.0, 1.9, 2.1] => {
        let mut run = on_the_floor(Build::Solids, plain(4.0), hertz);
        one_way(&mut run, thickness, top);
        run.hero.state.teleport([-3.0, 0.0, 0.0]).unwrap();
        let mut walker = run.clone().moving(DVec3::X * 4.0);
        assert_close(walker.play(1.5, east()).position(), v(3.0, SKIN, 0.0), 1e-6);

        run.hero.state.teleport([x, 0.0, 0.0]).unwrap();
        run.play(1.5, jumping(idle()));
        assert_close(run.position(), v(x, SKIN + if top < 1.1 { top } else { 0.0 }, 0.0), 1e-3);

        run.hero.state.teleport([x, 30.0, 0.0]).unwrap();
        assert_close(run.play(3.0, idle()).position(), v(x, top + SKIN, 0.0), 1e-3);
    });
}

#[test]
fn each_drop_goes_through_one_platform_of_a_stack() {
    matrix!(thickness in THICKNESSES, hertz in RATES, spacing in [0.25, 2.5], x in [0.0, 2.05, 2.25], rise in [0.0, 4.0, -4.0] => {
        let mut run = in_the_void(plain(4.0), hertz, v(x, 0.0, 0.0));
        let stack = [0.0, 1.0, 2.0].map(|level| one_way(&mut run, thickness, -level * spacing));
        run.tick(idle());
        for level in 0..3 {
            for tick in 0..run.ticks(1.0) {
                stack.iter().for_each(|&id| run.drive(id, DVec3::Y * rise, DVec3::ZERO));
                run.tick(if level > 0 && tick < 2 { idle().holding(Button::Drop) } else { idle() });
            }
            assert_eq!(run.hero.state.base(), Some(stack[level]), "at {}", run.position());
            assert_near(run.relative_to(stack[level]).y, 0.5 * thickness + SKIN, 1e-3);
        }
    });
}

#[test]
fn a_one_way_lift_picks_up_from_below_and_passes_from_above() {
    matrix!(thickness in THICKNESSES, hertz in RATES, speed in [1.0, 30.0] => {
        let mut run = on_the_floor(Build::Solids, plain(4.0), hertz);
        let lift = one_way(&mut run, thickness, 2.7);
        for _ in 0..run.ticks(3.0 / speed) {
            run.tick_with(lift, DVec3::Y * -speed, idle());
            assert_close(run.position(), DVec3::Y * SKIN, 1e-6);
        }
        run.play_with(3.0 / speed, lift, DVec3::Y * speed, idle());
        assert_near(run.relative_to(lift).y, 0.5 * thickness + SKIN, 1e-3);
        assert_eq!(run.crushes(), 0);
    });
}

#[test]
fn a_drop_on_solid_ground_is_reported_as_dropped() {
    let mut run = on_the_floor(Build::Solids, plain(4.0), 60.0);
    assert!(run.play(0.2, idle().holding(Button::Drop)).grounded());
    assert!(matches!(run.events[..], [Event::InputDropped { button: Button::Drop, .. }]));
}

#[test]
fn a_surface_forbids_only_the_moves_that_it_names() {
    let (vault, mantle) = (MoveSet::from(MoveId::VAULT), MoveSet::from(MoveId::MANTLE));
    let cases = [
        (0.8, mantle, Mode::Vault),
        (0.8, MoveSet::ALL, Mode::Air),
        (1.5, vault, Mode::Mantle),
        (1.5, mantle, Mode::Air),
    ];
    matrix!(build in BUILDS, case in cases => {
        let (height, forbid, mode) = case;
        let mut run = on_the_floor(build, Tuning::default(), 60.0);
        let wall = run.add(cuboid(build, [0.8, height, 4.0]), [1.0, 0.5 * height, 0.0]);
        run.edit(wall, |body| body.surface.forbid = forbid);
        run.tick(jumping(east()));
        let forbidden = |event: &Event| matches!(event, Event::Refused { refusal, .. } if refusal.reason == Reason::Forbidden);
        assert_eq!((run.mode(), run.count(forbidden)), (mode, usize::from(mode == Mode::Air)));
    });
}

#[test]
fn each_contact_comes_with_its_tag() {
    matrix!(build in BUILDS, hertz in RATES => {
        let mut run = on_the_floor(build, plain(4.0), hertz);
        let wall = run.add(cuboid(build, [1.0, 4.0, 9.0]), [1.5, 2.0, 0.0]);
        run.edit(wall, |body| body.surface.tag = 7);
        run.edit(BodyId(0), |body| body.surface.tag = 3);
        run.play(1.0, Input::toward(bearing(20.0)));
        let [side, ground] = run.hero.report().contacts() else { panic!("{:?}", run.hero.report()) };
        assert_eq!((side.body, side.tag, ground.body, ground.tag), (wall, 7, BodyId(0), 3));
        assert_close(side.normal, DVec3::NEG_X, 1e-9);
        assert_near(side.point.x, 1.0, 1e-9);
        assert_close(ground.point, run.position().with_y(0.0), 1e-9);
    });
}
