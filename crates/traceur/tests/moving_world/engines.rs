//! A host whose bodies are an engine's.

use traceur::glam::DVec3;
use traceur::{
    Body, BodyId, Button, Character, Controller, Host, Input, Mode, Pose, Role, Shape, Track,
    World, key,
};

use crate::matrix;
use crate::rig::{assert_near, east, idle, jumping, v};

const HERO: BodyId = key("hero");
const GROUND: BodyId = key("ground");

fn yard(mut host: Host, ground: Shape, at: f64) -> Host {
    host.world.insert(GROUND, ground, Body::at([0.0, at, 0.0])).unwrap();
    host.characters.insert(HERO, Character::new(&Controller::default(), [0.0; 3])).unwrap();
    play(&mut host, 10, idle());
    host
}

fn play(host: &mut Host, ticks: u32, input: Input) -> DVec3 {
    host.characters[HERO].input = input;
    (0..ticks).for_each(|_| host.step(1.0 / 60.0).unwrap());
    host.characters[HERO].state.position()
}

/// Which of these changes of place are teleports.
fn teleports(mut track: Track, dt: f64, places: &[f64]) -> Vec<usize> {
    let is_teleport = |&at: &usize| {
        let before = track.pose();
        track.follow(Pose::at([places[at], 0.0, 0.0]), 0.0, dt)[0] != before
    };
    (0..places.len()).filter(is_teleport).collect()
}

#[test]
fn only_a_change_that_no_motion_explains_is_a_teleport() {
    let old = Track::settled(Pose::IDENTITY);
    for dt in [1.0 / 30.0, 1.0 / 60.0, 1.0 / 240.0] {
        let course = |place: &dyn Fn(f64) -> f64| {
            Vec::from_iter((1..200).map(|it| place(f64::from(it) * dt)))
        };
        assert_eq!(teleports(old, dt, &course(&|time| 30.0 * time)), []);
        assert_eq!(teleports(old, dt, &course(&|time| 200.0 * time * time)), []);
        assert_eq!(teleports(old, dt, &course(&|time| (35.0 * time % 8.0 - 4.0).abs() - 4.0)), []);
        assert_eq!(teleports(old, dt, &course(&|time| 300.0 * time)), [0]);
        assert_eq!(teleports(old, dt, &course(&|time| 12.0 * (time * 30.0).floor() / 30.0)), []);
        assert_eq!(teleports(old, dt, &[0.1, 20.0, 20.1, 0.0, 0.0, 3.0]), [1, 3, 5]);
        assert_eq!(teleports(Track::new(Pose::IDENTITY), dt, &[0.45, 0.45, 0.45, 0.9]), [0]);
        assert_eq!(teleports(Track::new(Pose::IDENTITY), dt, &course(&|time| 5.0 * time)), []);
    }
    let (mut track, turned) = (old, Pose::IDENTITY.rotated_about(DVec3::Y, 90.0));
    assert_eq!(track.follow(turned, 0.0, 1.0 / 60.0), [turned; 2]);
    let (mut track, shot) = (old, Pose::at([5.0, 0.0, 0.0]));
    assert_eq!(track.follow(shot, 300.0, 1.0 / 60.0), [Pose::IDENTITY, shot]);
}

fn terrain(height: f64, is_mesh: bool) -> Shape {
    if !is_mesh {
        return Shape::heightfield(3, [9.0, 9.0], [height; 9]).unwrap();
    }
    let storey = |y| [v(-9.0, y, -9.0), v(9.0, y, -9.0), v(0.0, y, 9.0)];
    Shape::mesh([storey(height), storey(5.0)].concat(), [[0, 1, 2], [3, 4, 5]]).unwrap()
}

#[test]
fn ground_that_is_raised_at_once_keeps_whoever_is_on_or_over_it() {
    matrix!(is_mesh in [false, true], rise in [0.1, 0.4, 1.0, 1.7, 40.0], is_moved in [false, true], input in [idle(), jumping(idle())] => {
        if is_mesh && rise > 2.0 {
            continue;
        }
        let mut host = yard(Host::new(), terrain(0.0, is_mesh), 0.0);
        play(&mut host, 4, input);
        match is_moved {
            true => host.world.teleport(GROUND, Pose::at([0.0, rise, 0.0])).unwrap(),
            false => host.world.set_shape(GROUND, terrain(rise, is_mesh)).unwrap(),
        }
        assert_near(play(&mut host, 90, idle()).y, rise + 0.005, 2e-3);
        assert_eq!(host.characters[HERO].state.mode(), Mode::Ground);
    });
}

#[test]
fn a_floor_that_is_lowered_lifts_nobody_onto_the_ceiling() {
    let mut host = yard(Host::new(), terrain(0.0, true), 0.0);
    host.world.set_shape(GROUND, terrain(-3.0, true)).unwrap();
    assert_near(play(&mut host, 90, idle()).y, -2.995, 2e-3);
}

fn add_thing(
    host: &mut Host,
    role: Role,
    mass: Option<f64>,
    size: [f64; 3],
    at: [f64; 3],
) -> BodyId {
    let mut body = Body::new(Pose::at(at).rotated_about(DVec3::Y, 90.0));
    (body.role, body.mass) = (role, mass);
    host.world.add(Shape::cuboid(size).unwrap(), body).unwrap()
}

#[test]
fn the_host_swings_a_door_with_no_mass_and_pushes_one_that_the_engine_hinges() {
    let mut host = yard(Host::for_engine(), Shape::cuboid([40.0, 1.0, 40.0]).unwrap(), -0.5);
    let [own, hinged] = [(None, 2.0), (Some(20.0), 5.0)].map(|(mass, x)| {
        add_thing(&mut host, Role::Door { locked: false }, mass, [1.0, 2.0, 0.05], [x, 1.05, 0.0])
    });
    let (mut moved, mut pushed) = (Vec::new(), Vec::new());
    for _ in 0..120 {
        play(&mut host, 1, east());
        moved.extend(host.moved_things().iter().map(|it| (it.body, it.pose)));
        pushed.extend(host.characters[HERO].report().impulses().iter().map(|it| it.body));
    }
    assert!(moved.iter().all(|it| it.0 == own));
    assert_eq!(moved.last().unwrap().1, host.world.body(own).unwrap().pose);
    assert!(!pushed.is_empty() && pushed.iter().all(|&it| it == hinged));
}

#[test]
fn a_load_with_a_mass_is_the_engines_but_while_it_is_held() {
    let mut host = yard(Host::for_engine(), Shape::cuboid([40.0, 1.0, 40.0]).unwrap(), -0.5);
    let load = add_thing(&mut host, Role::Load, Some(5.0), [0.4; 3], [0.8, 0.2, 0.0]);
    play(&mut host, 60, idle().holding(Button::Use));
    assert_eq!(host.moved_things()[0].body, load);
    play(&mut host, 1, idle().holding(Button::Grab));
    let thrown = host.moved_things()[0];
    assert!(thrown.velocity.x > 5.0 && thrown.pose.position.y > 1.0, "{thrown:?}");
    play(&mut host, 30, idle());
    assert!(host.moved_things().is_empty() && host.world.body(load).unwrap().pose == thrown.pose);
}

#[test]
fn a_surface_that_spins_carries_round_its_origin_and_not_outward() {
    for hertz in [30.0, 144.0] {
        let (mut host, mut disc) = (Host::new(), Body::at([0.0, -0.5, 0.0]));
        disc.spin.y = 90.0;
        host.world.add(Shape::cuboid([9.0, 1.0, 9.0]).unwrap(), disc).unwrap();
        host.characters
            .insert(HERO, Character::new(&Controller::default(), [3.0, 0.0, 0.0]))
            .unwrap();
        (0..5 * hertz as u32).for_each(|_| host.step(1.0 / hertz).unwrap());
        let at = host.characters[HERO].state.position();
        assert!(at.distance(v(0.0, 0.0, -3.0)) < 0.02, "{at}");
    }
}

#[test]
fn a_load_that_takes_the_key_of_one_in_flight_lies_still() {
    let (mut host, load) =
        (yard(Host::new(), Shape::cuboid([40.0, 1.0, 40.0]).unwrap(), -0.5), key("load"));
    let mut body = Body::at([0.8, 0.202, 0.0]);
    body.role = Role::Load;
    host.world.insert(load, Shape::cuboid([0.4; 3]).unwrap(), body).unwrap();
    play(&mut host, 60, idle().holding(Button::Use));
    play(&mut host, 5, idle().holding(Button::Grab));
    host.world.remove(load).unwrap();
    host.world.insert(load, Shape::cuboid([0.4; 3]).unwrap(), body).unwrap();
    play(&mut host, 30, idle());
    assert_eq!(host.world.body(load).unwrap().pose.position.x, 0.8);
}
