use traceur::glam::DVec3;
use traceur::{BodyId, Event, Role, Shape};

use crate::stage::*;

fn sensor(run: &mut Run, shape: Shape, center: [f64; 3]) -> BodyId {
    let id = run.add(shape, center);
    run.edit(id, |body| (body.role, body.surface.tag) = (Role::Sensor, id.0 + 100));
    id
}

/// Each sensor event, with whether it is an entry.
fn crossings(run: &Run) -> Vec<(BodyId, bool)> {
    let crossing = |event: &Event| match *event {
        Event::SensorEntered { body, tag, .. } => {
            assert_eq!(tag, body.0 + 100);
            Some((body, true))
        }
        Event::SensorLeft { body, .. } => Some((body, false)),
        _ => None,
    };
    run.events.iter().filter_map(crossing).collect()
}

#[test]
fn thin_sensors_are_crossed_in_order_at_any_speed() {
    matrix!(build in BUILDS, hertz in RATES, speed in [1.0, 30.0, 400.0], who in ["character", "sensors", "both"] => {
        let mut run = on_the_floor(build, plain(speed), hertz);
        let gates = [3.0, 1.0, 2.0].map(|x| sensor(&mut run, cuboid(build, [0.001, 4.0, 4.0]), [x, 1.0, 0.0]));
        if who != "sensors" {
            run = run.moving(DVec3::X * speed);
        }
        for _ in 0..=run.ticks(3.5 / speed) {
            if who != "character" {
                gates.iter().for_each(|&gate| run.drive(gate, DVec3::X * -speed, DVec3::ZERO));
            }
            run.tick(if who == "sensors" { idle() } else { east() });
        }
        let expected: Vec<_> = [1, 2, 0].iter().flat_map(|&at| [(gates[at], true), (gates[at], false)]).collect();
        assert_eq!(crossings(&run), expected);
    });
}

#[test]
fn a_sensor_that_rides_along_or_is_jumped_over_is_not_crossed() {
    matrix!(hertz in RATES, drift in [0.0, 40.0, -40.0] => {
        let mut run = on_the_floor(Build::Solids, plain(4.0), hertz);
        run.drift.0 = DVec3::X * drift;
        for center in [[0.45, 1.0, 0.0], [-0.45, 1.0, 0.0], [0.0, 0.1, 2.0]] {
            sensor(&mut run, Shape::sphere(0.1).unwrap(), center);
        }
        let north = traceur::Input::toward(DVec3::Z);
        run.play(0.5, idle()).play(0.1, north).play(1.5, jumping(north));
        assert_eq!(crossings(&run), []);
    });
}

#[test]
fn entries_and_leavings_are_paired_however_many_and_however_they_end() {
    matrix!(count in [1, 8, 20], end in ["walk", "teleport", "remove", "solidify"], hertz in [20.0, 144.0] => {
        let mut run = on_the_floor(Build::Solids, plain(4.0), hertz);
        let zones: Vec<_> = (0..count).map(|at| sensor(&mut run, Shape::sphere(3.0 + 0.01 * f64::from(at)).unwrap(), [5.0, 0.0, 0.0])).collect();
        run.play(1.2, east());
        let settled = crossings(&run);
        assert!(zones.iter().all(|&zone| settled.contains(&(zone, true))));
        assert_eq!(crossings(run.play(0.3, idle())), settled);
        match end {
            "teleport" => run.hero.state.teleport([50.0, 0.0, 0.0]).unwrap(),
            "remove" => zones.iter().for_each(|&zone| run.world.remove(zone).unwrap()),
            "solidify" => zones.iter().for_each(|&zone| run.edit(zone, |body| (body.role, body.layers) = (Role::Solid, 0))),
            _ => {}
        }
        let all = crossings(run.play(2.0, east()));
        for &zone in &zones {
            let own: Vec<_> = all.iter().filter(|(id, _)| *id == zone).map(|(_, enters)| *enters).collect();
            assert!(own.chunks(2).all(|pair| pair == [true, false]) && (count > 8 || own.len() == 2), "{own:?}");
        }
    });
}

#[test]
fn a_teleport_crosses_nothing_on_its_way() {
    let mut run = on_the_floor(Build::Solids, plain(4.0), 60.0);
    let zones =
        [0.0, 2.0, 4.0].map(|x| sensor(&mut run, Shape::sphere(1.0).unwrap(), [x, 1.0, 0.0]));
    run.play(0.1, idle()).hero.state.teleport([4.0, 0.0, 0.0]).unwrap();
    assert_eq!(
        crossings(run.play(0.1, idle())),
        [(zones[0], true), (zones[0], false), (zones[2], true)]
    );
}
