//! What engines and tools ask of the library besides a tick.

mod rig;

use rand::{Rng, SeedableRng};
use rig::{Build, Level, Run, east, jumping, plain, v};
use traceur::glam::DVec3;
use traceur::tuning::DialKind;
use traceur::{Body, Button, ButtonLatch, Cache, Mode, Shape, Tuning, World};

#[test]
fn every_dial_can_be_set_by_name_and_moves_no_other() {
    for dial in Tuning::default().dials() {
        let value = if dial.value == dial.max { dial.min } else { dial.max };
        let mut tuning = Tuning::default();
        tuning.set(dial.name, value).unwrap();
        for (now, before) in tuning.dials().into_iter().zip(Tuning::default().dials()) {
            assert_eq!(now.value, if now.name == dial.name { value } else { before.value });
        }
        assert!(tuning.set(dial.name, f64::NAN).unwrap_err().to_string().contains(dial.name));
        if dial.kind != DialKind::Number {
            assert!(tuning.set(dial.name, 0.5).unwrap_err().to_string().contains("whole number"));
        }
    }
    let unknown = Tuning::default().set("walk.sped", 1.0).unwrap_err();
    assert_eq!(unknown.to_string(), "there is no dial `walk.sped`");
}

#[test]
fn a_latch_gives_each_press_once_at_any_frame_rate() {
    let mut random = rand_pcg::Pcg64::seed_from_u64(8);
    for ticks_per_frame in [0.25, 0.42, 1.0, 2.0, 7.3] {
        let mut latch = ButtonLatch::default();
        let (mut owed, mut down, mut was_held, mut made, mut seen) = (0.0, false, false, 0, 0);
        for frame in 0..5000 {
            if frame < 4900 && random.random_bool(0.1) {
                down = !down;
                made += u32::from(down);
            }
            latch.set(Button::Jump, down);
            owed += ticks_per_frame;
            while owed >= 1.0 {
                owed -= 1.0;
                let is_held = latch.next_tick().contains(Button::Jump);
                seen += u32::from(is_held && !was_held);
                was_held = is_held;
            }
        }
        assert_eq!((seen, was_held), (made, down), "{ticks_per_frame} ticks a frame");
    }
}

#[test]
fn the_sweeps_of_a_tick_show_what_stopped_it() {
    let world = Level::floor().block([1.0, 0.0, -5.0], [2.0, 5.0, 5.0]).world(Build::Solids);
    let mut run = Run::new(&world, plain(4.0), 60.0, DVec3::ZERO);
    run.play(1.0, east());
    let sweeps = run.hero.controller.sweeps(&run.hero.state, &east(), &world, 1.0 / 60.0).unwrap();
    let mut hits = sweeps.iter().filter_map(|sweep| sweep.hit);
    assert!(hits.any(|hit| hit.normal == DVec3::NEG_X && (hit.point.x - 1.0).abs() < 1e-9));
}

#[test]
fn a_vault_follows_the_path_of_its_plan() {
    let world = Level::floor().block([1.0, 0.0, -5.0], [1.5, 0.8, 5.0]).world(Build::Solids);
    let mut run = Run::new(&world, Tuning::default(), 60.0, v(0.4, 0.0, 0.0));
    run.play(0.5, east());
    let verdict =
        run.hero.controller.probe_vault(&run.hero.state, &east(), &world, &mut Cache::new());
    let path = verdict.unwrap().result.unwrap().path(&world);
    run.tick(jumping(east()));
    assert_eq!(run.mode(), Mode::Vault);
    while run.mode() == Mode::Vault {
        let off = |leg: &[DVec3]| {
            let (along, from) = (leg[1] - leg[0], run.position() - leg[0]);
            from.distance(along * (from.dot(along) / along.length_squared()).clamp(0.0, 1.0))
        };
        assert!(path.windows(2).any(|leg| off(leg) < 1e-3), "{}", run.position());
        run.tick(east());
    }
}

#[test]
fn a_disabled_body_is_out_of_play_and_comes_back_with_its_id() {
    let mut world = Level::floor().world(Build::Solids);
    let wall = world.add(Shape::cuboid([1.0; 3]).unwrap(), Body::at([2.0, 0.5, 0.0])).unwrap();
    let mut cache = Cache::new();
    for enabled in [true, false, false, true] {
        world.set_enabled(wall, enabled).unwrap();
        let hit = cache.space(&world, 1).ray(v(0.0, 0.5, 0.0), DVec3::X * 3.0);
        assert_eq!(hit.map(|hit| hit.body), enabled.then_some(wall));
        assert_eq!(world.body(wall).is_some(), enabled);
    }
}

#[test]
fn the_grip_fields_nearby_are_those_that_their_shapes_have() {
    let (mut world, tower) =
        (Level::floor().world(Build::Solids), Shape::cuboid([2.0, 4.0, 2.0]).unwrap());
    let ids = [3.0, 12.0].map(|x| {
        let mut body = Body::at([x, 2.0, 0.0]);
        body.surface.grips = true;
        world.add(tower.clone(), body).unwrap()
    });
    let (hero, mut cache) =
        (Run::new(&world, Tuning::default(), 60.0, DVec3::ZERO).hero, Cache::new());
    let fields = ids.map(|id| hero.controller.grips(id, &tower, &world, &mut cache).unwrap());
    assert!(fields[0].nodes.iter().flatten().count() > 10);
    for (within, count) in [(20.0, 2), (5.0, 1), (1.0, 0)] {
        let near = hero.controller.grips_near(&hero.state, within, &world, &mut cache).unwrap();
        assert_eq!(near, fields[..count]);
    }
}

#[test]
fn a_move_that_a_new_controller_lacks_is_cut_short_with_all_that_it_changed() {
    use traceur::{Character, Controller, Event, Modifier, MoveData, Reason, SimpleWorld};
    let mut world = SimpleWorld::new();
    world.add(Shape::cuboid([40.0, 1.0, 40.0]).unwrap(), Body::at([0.0, -0.5, 0.0])).unwrap();
    let (mut roll, mut tuning) = (MoveData::new("long_roll"), Tuning::default());
    (roll.dials.distance, roll.dials.duration, roll.dials.height) = (4.0, 2.0, 0.8);
    roll.modify = vec![Modifier::pace(0.5)];
    let roll = tuning.add_move(&roll).unwrap();
    let mut hero = Character::new(&Controller::new(tuning).unwrap(), DVec3::ZERO);
    let play = |hero: &mut Character, ticks| {
        (0..ticks).for_each(|_| _ = hero.tick(&world, 1.0 / 60.0).unwrap())
    };
    play(&mut hero, 2);
    hero.state.request(roll, None).unwrap();
    play(&mut hero, 5);
    assert_eq!((hero.state.active_move(), hero.state.height()), (Some(roll), 0.8));

    hero.controller = Controller::default();
    play(&mut hero, 1);
    assert!(hero.report().events().contains(&Event::interrupted(roll, Reason::Disabled)));
    play(&mut hero, 30);
    assert_eq!((hero.state.mode(), hero.state.height()), (Mode::Ground, 1.8));
    assert!(!hero.state.is_modified());
}
