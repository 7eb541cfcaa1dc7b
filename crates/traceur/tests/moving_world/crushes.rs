use traceur::glam::DVec3;
use traceur::{Event, Input, SKIN};

use crate::stage::*;

/// A floor with no thickness, which forgives nothing.
fn on_a_sheet(hertz: f64) -> Run {
    let mut run = in_the_void(plain(4.0), hertz, DVec3::ZERO);
    run.add(sheet(60.0), [0.0; 3]);
    run.tick(idle());
    run.checked = false;
    run
}

#[test]
fn a_slab_crushes_and_never_presses_the_body_through_the_floor() {
    matrix!(build in BUILDS, hertz in RATES, speed in [0.1_f64, 1.0, 40.0], thickness in [0.05, 3.0] => {
        let mut run = on_a_sheet(hertz);
        let slab = run.add(cuboid(build, [6.0, thickness, 6.0]), [0.0, 1.85 + 0.5 * thickness, 0.0]);
        for _ in 0..run.ticks((2.0 / speed).min(9.0)) {
            run.tick_with(slab, DVec3::Y * -speed, idle());
            let clearance = run.pose(slab).position.y - 0.5 * thickness;
            assert!(run.position().y > 0.0 && run.position().with_y(0.0).length() < 1e-3, "at {}", run.position());
            assert!(if clearance > 1.21 { run.crushes() == 0 } else { clearance > 1.19 || run.crushes() > 0 });
        }
        assert!(run.events.iter().any(|event| matches!(event, Event::Crushed { body, .. } if *body == slab)));
    });
}

#[test]
fn a_crush_lasts_until_the_slab_lifts_or_the_body_walks_out() {
    matrix!(build in BUILDS, hertz in RATES, depth in [0.9, 1.3, 1.7], lifts in [false, true] => {
        let mut run = on_a_sheet(hertz);
        let slab = run.add(cuboid(build, [3.0, 3.0, 3.0]), [0.0, 3.3 + SKIN, 0.0]);
        run.play_with(1.0, slab, DVec3::Y * -depth, idle());
        assert!(run.crushes() >= run.ticks(0.9 - 0.6 / depth), "only {} ticks", run.crushes());
        match lifts {
            true => run.play_with(1.1, slab, DVec3::Y * depth, idle()),
            false => drop(run.play(1.5, east())),
        }
        run.events.clear();
        run.checked = true;
        run.play(0.5, idle());
        assert!(run.events.is_empty() && run.grounded() && run.hero.state.height() == 1.8);
        assert_near(run.position().y, SKIN, 1e-3);
    });
}

#[test]
fn a_ram_never_presses_the_body_through_a_wall_or_a_corner() {
    let walls = Level::default().sheet(2, 2, |y, z| v(1.0, 9.0 * y, 18.0 * z - 9.0));
    let corner = Level::default()
        .sheet(1, 1, |y, along| v(1.4 - 9.0 * along, 9.0 * y, 9.0 * along))
        .sheet(1, 1, |y, along| v(1.4 - 9.0 * along, 9.0 * y, -9.0 * along));
    matrix!(level in [0, 1], build in BUILDS, hertz in RATES, speed in [1.0_f64, 100.0], thickness in [0.05, 4.0], input in [idle(), east(), jumping(east())] => {
        let mut run = on_a_sheet(hertz);
        run.add([&walls, &corner][level].shapes(build).remove(0).0, [0.0; 3]);
        let ram = run.add(cuboid(build, [thickness, 9.0, 9.0]), [-0.4 - 0.5 * thickness, 2.0, 0.1]);
        for _ in 0..run.ticks(2.0 / speed).max(2) {
            run.tick_with(ram, DVec3::X * speed, input);
            let at = run.position();
            assert!(at.y > 0.0 && if level == 0 { at.x < 0.701 } else { at.x + at.z.abs() < 0.98 }, "at {at}");
        }
        assert!(run.crushes() > 0);
    });
}

#[test]
fn a_lift_never_presses_its_rider_through_the_ceiling() {
    matrix!(build in BUILDS, hertz in RATES, speed in [1.0_f64, 40.0], thickness in [0.1, 4.0] => {
        let mut run = in_the_void(plain(4.0), hertz, DVec3::ZERO);
        run.checked = false;
        run.add(sheet(20.0), [0.0, 2.3, 0.0]);
        let lift = run.add(cuboid(build, [4.0, thickness, 4.0]), [0.0, -0.5 * thickness, 0.0]);
        for _ in 0..run.ticks(4.0 / speed) {
            run.tick_with(lift, DVec3::Y * speed, idle());
            assert!(run.position().y + run.hero.state.height() < 2.301, "at {}", run.position());
        }
        assert!(run.crushes() > 0);
    });
}

#[test]
fn two_rams_crush_between_them_and_leave_the_body_standing() {
    matrix!(build in BUILDS, hertz in RATES, speed in [1.0_f64, 40.0] => {
        let mut run = on_a_sheet(hertz);
        let rams = [-0.8, 1.2].map(|x| run.add(cuboid(build, [0.2, 6.0, 6.0]), [x, 1.0, 0.0]));
        for _ in 0..run.ticks(2.0 / speed) {
            run.drive(rams[0], DVec3::X * speed, DVec3::ZERO);
            run.tick_with(rams[1], DVec3::X * -speed, idle());
            assert!(run.grounded() && run.position().y.abs() < 0.01, "at {}", run.position());
        }
        assert!(run.crushes() > 0);
        run.play(1.5, Input::toward(DVec3::Z));
        run.checked = true;
        assert!(run.play(0.1, idle()).position().z > 3.3);
    });
}
