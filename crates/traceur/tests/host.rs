//! Bodies and characters by key. `parkour/host.rs` has what holds for each move.

use traceur::glam::{DVec3, dvec3};
use traceur::{
    Aabb, Body, BodyId, Cache, Capsule, Character, Compound, Controller, Crowd, Error, Gather,
    Gravity, Host, Input, Part, Pose, QueryFilter, Shape, SimpleWorld, State, Tuning, World, key,
};

const DT: f64 = 1.0 / 60.0;
const FLOOR: BodyId = key("floor");

fn cube(side: f64) -> Shape {
    Shape::cuboid([side; 3]).unwrap()
}

/// A floor, and characters with the keys 0, 1 and so on, who walk along +X.
fn yard(places: &[[f64; 3]]) -> Host {
    let mut host = Host::new();
    host.world.insert(FLOOR, cube(400.0), Body::at([0.0, -200.0, 0.0])).unwrap();
    for (number, &place) in (0..).zip(places) {
        let mut character = Character::new(&Controller::default(), place);
        character.input = Input::toward(DVec3::X);
        host.characters.insert(BodyId(number), character).unwrap();
    }
    host
}

fn play(host: &mut Host, ticks: u32) {
    (0..ticks).for_each(|_| host.step(DT).unwrap());
}

fn state(host: &Host, number: u64) -> State {
    host.characters[BodyId(number)].state
}

fn below(host: &mut Host, x: f64) -> Option<(BodyId, f64)> {
    let hit = host.ray([x, 10.0, 0.0], [0.0, -20.0, 0.0], QueryFilter::ALL)?;
    Some((hit.body, (hit.point.y * 1e6).round() / 1e6))
}

#[test]
fn keys_and_given_ids_never_clash() {
    let mut world = SimpleWorld::new();
    world.insert(BodyId(1), cube(1.0), Body::at([1.0, 0.0, 0.0])).unwrap();
    let given = world.add(cube(1.0), Body::at([2.0, 0.0, 0.0])).unwrap();
    world.insert(BodyId(0), cube(1.0), Body::at([3.0, 0.0, 0.0])).unwrap();
    let xs = [BodyId(1), given, BodyId(0)].map(|id| world.body(id).unwrap().pose.position.x);
    assert_eq!(xs, [1.0, 2.0, 3.0]);
    for taken in [given, BodyId(1)] {
        assert_eq!(
            world.insert(taken, cube(1.0), Body::default()),
            Err(Error::DuplicateBody(taken))
        );
        world.remove(taken).unwrap();
        assert!(!world.contains(taken));
    }
    world.insert(BodyId(1), cube(1.0), Body::default()).unwrap();
    assert_eq!(world.iter().count(), 2);
}

#[test]
fn a_keyed_body_comes_and_goes_unnoticed_from_afar() {
    let mut world = yard(&[]).world;
    let [here, there] = [0.0, 50.0].map(|x| Aabb::around([dvec3(x, 1.0, 0.0)]).grown(2.0));
    let before = [here, there].map(|bounds| world.revision(&bounds));
    world.insert(key("crate"), cube(1.0), Body::at([50.0, 1.0, 0.0])).unwrap();
    assert!(world.revision(&here) == before[0] && world.revision(&there) != before[1]);
}

#[test]
fn a_compound_is_edited_by_group_and_moves_as_one() {
    let (mut host, grid) = (yard(&[]), key("grid"));
    let cell = |x: u32| Part::new(x, Pose::at([f64::from(x), 0.5, 0.0]), cube(1.0));
    host.world.insert_compound(grid, Compound::default(), Body::default()).unwrap();
    (0..50).for_each(|x| host.world.set_parts(grid, x.into(), [cell(x)]).unwrap());
    let shared = host.world.compound(grid).unwrap().clone();
    let mut off = cell(9);
    off.enabled = false;
    host.world.set_parts(grid, 9, [off]).unwrap();
    host.world.set_parts(grid, 7, []).unwrap();
    let (top, floor) = (Some((grid, 1.0)), Some((FLOOR, 0.0)));
    assert_eq!([7.0, 8.0, 9.0, 49.0].map(|x| below(&mut host, x)), [floor, top, floor, top]);

    let mut near = Vec::new();
    host.world
        .groups_near(&Aabb::new([6.8, 0.5, 0.0], [9.2, 0.6, 0.1]), |id, it| near.push((id, it)));
    near.sort_unstable();
    assert_eq!(near, [(grid, 8), (grid, 9)]);

    host.world.set_compound(grid, &shared).unwrap();
    host.characters
        .insert(BodyId(0), Character::new(&Controller::default(), [7.0, 1.0, 0.0]))
        .unwrap();
    for tick in 1..=60 {
        host.world.move_to(grid, Pose::at([0.0, f64::from(tick) * DT, 0.0])).unwrap();
        play(&mut host, 1);
    }
    assert!((state(&host, 0).position().y - 2.0).abs() < 0.01, "{:?}", state(&host, 0));

    let lost = Part::new(0, Pose::at([f64::NAN; 3]), cube(1.0));
    assert!(
        host.world.set_parts(grid, 0, [lost]).unwrap_err().to_string().contains("pose.position")
    );
    (0..50).for_each(|x| host.world.set_parts(grid, x, []).unwrap());
    assert_eq!(
        (host.world.compound(grid).unwrap().bounds(), below(&mut host, 20.0)),
        (None, floor)
    );
}

#[test]
fn a_host_gives_the_bits_of_a_crowd_however_its_characters_are_kept() {
    let mut host = yard(&[[0.0; 3], [1.0, 0.0, 0.1], [3.0, 0.0, 0.0]]);
    host.characters[BodyId(2)].input = Input::toward(-DVec3::X);
    let (mut crowd, mut plain) = (Crowd::new(), host.characters.as_slice().to_vec());
    let (mut borrower, mut lent) = (yard(&[]), plain.clone());
    lent.reverse();
    for _ in 0..90 {
        crowd.tick(&mut plain, &host.world, DT).unwrap();
        play(&mut host, 1);
        lent.iter_mut().for_each(|it| borrower.characters.lend(it).unwrap());
        let twin = borrower.characters.lend(&mut plain[0]);
        assert_eq!(twin, Err(Error::DuplicateCharacter(BodyId(0))));
        play(&mut borrower, 1);
        lent.iter_mut().for_each(|it| borrower.characters.take_back(it));
        for (expected, lent) in plain.iter().zip(lent.iter().rev()) {
            let kept = [state(&host, expected.id.0), state(&borrower, expected.id.0), lent.state];
            assert_eq!((kept, lent.report()), ([expected.state; 3], expected.report()));
        }
    }
}

#[test]
fn those_who_sit_a_tick_out_stay_as_they_are_and_still_block() {
    let mut host = yard(&[[2.0, 0.0, 0.0], [50.0, 0.0, 0.0], [0.0; 3]]);
    play(&mut host, 1);
    let before = host.characters.as_slice().to_vec();
    for _ in 0..60 {
        host.characters.tick_only([BodyId(2)], &host.world, DT).unwrap();
    }
    for (now, before) in host.characters.as_slice().iter().zip(&before).take(2) {
        assert_eq!(
            (now.state, now.input, now.report()),
            (before.state, before.input, before.report())
        );
    }
    assert!((1.3..1.42).contains(&state(&host, 2).position().x), "{:?}", state(&host, 2));
    let unknown = host.characters.tick_only([BodyId(9)], &host.world, DT);
    assert_eq!(unknown, Err(Error::NoSuchCharacter(BodyId(9))));
}

/// A world with one body that no store would take, at z = 20.
struct Spoilt(SimpleWorld);

impl World for Spoilt {
    fn gather(&self, near: &mut Gather<'_>) {
        let mut bad = Body::at([0.0, 0.0, 20.0]);
        bad.surface.friction = f64::NAN;
        if near.bounds().max.z > 19.0 {
            near.add(key("bad"), &bad, &cube(1.0));
        }
        self.0.gather(near);
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        self.0.body(id)
    }
}

#[test]
fn a_fault_in_one_character_stops_no_other() {
    let mut sound = yard(&[[0.0; 3]]);
    let mut host = yard(&[[0.0; 3], [0.0, 0.0, 1.0], [f64::NAN; 3], [0.0, 0.0, 20.0]]);
    host.characters[BodyId(1)].input.movement.x = f64::NAN;
    let (world, before) = (Spoilt(host.world.clone()), [1, 3].map(|number| state(&host, number)));
    for _ in 0..60 {
        let error = host.characters.tick(&world, DT).unwrap_err();
        assert!(error.to_string().contains("input.movement"), "{error}");
        play(&mut sound, 1);
    }
    assert_eq!(state(&host, 0), state(&sound, 0));
    assert_eq!([1, 3].map(|number| state(&host, number)), before);
    let faults: Vec<_> = host.characters.faults().collect();
    assert_eq!(faults.len(), 3);
    for ((id, fault), expected) in faults.into_iter().zip([
        (1, "input.movement"),
        (2, "state.position"),
        (3, "surface.friction"),
    ]) {
        assert!(id.0 == expected.0 && fault.to_string().contains(expected.1), "{id}: {fault}");
    }

    host.shift_origin([5.0, 0.0, 0.0]).unwrap();
    assert_eq!(below(&mut host, 100.0), Some((FLOOR, 0.0)));
    host.characters[BodyId(1)].input = Input::default();
    host.characters[BodyId(2)] = Character::new(&Controller::default(), [9.0, 0.0, 9.0]);
    play(&mut host, 1);
    assert_eq!(host.characters.faults().count(), 0);
}

#[test]
fn rays_and_sweeps_hit_characters_by_layer() {
    let mut host = yard(&[[0.0; 3], [5.0, 0.0, 0.0], [300.0, 0.0, 0.0]]);
    let mut tuning = Tuning::default();
    tuning.crowd.layers = 2;
    host.characters[BodyId(1)].controller = Controller::new(tuning).unwrap();
    let mut wall = Body::at([10.5, 0.5, 0.0]);
    wall.layers = 4;
    host.world.insert(key("wall"), cube(1.0), wall).unwrap();
    let (from, motion) = (dvec3(-2.0, 0.5, 0.0), DVec3::X * 500.0);
    for (filter, body, is_character, x) in [
        (QueryFilter::ALL, BodyId(0), true, -0.3),
        (QueryFilter::ALL.except(BodyId(0)), BodyId(1), true, 4.7),
        (QueryFilter::layers(u32::MAX, 2), BodyId(1), true, 4.7),
        (QueryFilter::layers(4, 1).except(BodyId(0)), key("wall"), false, 10.0),
        (QueryFilter::layers(1, 1).except(BodyId(0)), BodyId(2), true, 299.7),
    ] {
        for radius in [0.0, 0.2] {
            let hit = host.sweep(Capsule::sphere(from, radius), motion, filter).unwrap();
            assert_eq!((hit.body, hit.is_character), (body, is_character), "{filter:?}");
            assert!((hit.point.x - x).abs() < 1e-6 && hit.normal.x < -0.999, "{hit:?}");
            assert!((from.x + 500.0 * hit.fraction + radius - x).abs() < 1e-6, "{hit:?}");
        }
        let mut cache = Cache::new();
        let mut space =
            cache.space(&host.world, filter.bodies).among(host.characters.volumes(filter));
        assert_eq!(space.ray(from, motion).map(|hit| hit.body), Some(body));
    }
    assert_eq!(host.ray(from, motion, QueryFilter::layers(1, 0)), None);
    for far in [3e9, f32::MAX.into(), f64::MAX] {
        let filter = QueryFilter::layers(4, 0);
        let hit = host.ray(from, DVec3::X * far, filter).unwrap();
        assert!((from.x + far * hit.fraction - 10.0).abs() < 1e-6, "{hit:?}");
    }
    assert_eq!(host.ray(from, [f64::NAN; 3], QueryFilter::ALL), None);
    assert_eq!(below(&mut host, 5.0), Some((BodyId(1), 1.8)));
    host.characters.remove(BodyId(1));
    assert_eq!(below(&mut host, 5.0), Some((FLOOR, 0.0)));
}

#[test]
fn a_rollback_undoes_arrivals_departures_dials_and_bodies_moved_since() {
    let mut host = yard(&[[0.0; 3], [0.0, 0.0, 5.0]]);
    let door = host.world.add(cube(2.0), Body::at([3.0, 1.0, 0.0])).unwrap();
    let (save, mut untouched) = (host.save(), host.clone());
    host.world.move_to(door, Pose::at([3.0, 9.0, 0.0])).unwrap();
    host.world.set_enabled(FLOOR, false).unwrap();
    host.world.set_gravity(Gravity::Uniform(DVec3::X)).unwrap();
    let mut tuning = Tuning::default();
    tuning.walk.speed = 1.0;
    host.characters[BodyId(0)].controller = Controller::new(tuning).unwrap();
    let gone = host.characters.remove(BodyId(1)).unwrap();
    host.characters.insert(BodyId(7), gone).unwrap();
    play(&mut host, 10);

    host.restore(&save).unwrap();
    play(&mut host, 60);
    play(&mut untouched, 60);
    assert_eq!([0, 1].map(|it| state(&host, it)), [0, 1].map(|it| state(&untouched, it)));
    assert_eq!(host.characters.as_slice().len(), 2);
}

#[test]
fn nobody_waits_for_a_body_that_was_removed() {
    let mut host = yard(&[[0.0; 3]]);
    play(&mut host, 5);
    let before = host.save();
    host.world.remove(FLOOR).unwrap();
    let (after, mut loaded) = (host.save(), host.clone());
    loaded.load(&after).unwrap();
    host.restore(&before).unwrap();
    for mut host in [host, loaded] {
        play(&mut host, 30);
        assert!(state(&host, 0).position().y < -0.5);
    }
}

#[test]
fn a_shift_takes_gravity_and_unloaded_regions_along_or_changes_nothing() {
    let mut host = yard(&[[0.0; 3]]);
    host.world
        .set_gravity(Gravity::Toward { point: dvec3(0.0, -100.0, 0.0), strength: 9.0 })
        .unwrap();
    host.world.set_unloaded([Aabb::new([9.0; 3], [10.0; 3])]);
    let by = dvec3(1000.0, 0.0, 0.0);
    host.shift_origin(by).unwrap();
    for bad in [DVec3::NAN, DVec3::X * 1e9] {
        assert!(matches!(host.shift_origin(bad), Err(Error::OutOfRange { .. })));
    }
    assert_eq!((host.characters.origin(), state(&host, 0).position()), (by, -by));
    assert_eq!(host.world.gravity(-by), DVec3::NEG_Y * 9.0);
    let is_loaded = |at: DVec3| host.world.is_loaded(&Aabb::around([at + 9.5]));
    assert!(is_loaded(DVec3::ZERO) && !is_loaded(-by));
    assert_eq!([-1000.0, 0.0].map(|x| below(&mut host, x + 5.0)), [Some((FLOOR, 0.0)), None]);
}

#[test]
#[cfg(feature = "serde")]
fn a_saved_game_of_version_1_opens_and_a_damaged_one_does_not() {
    use traceur::Save;

    let bytes = include_bytes!("version-1/host.save");
    let save = Save::from_bytes(bytes).unwrap();
    assert_eq!(yard(&[]).load(&save), Err(Error::NoSuchCharacter(BodyId(0))));
    let mut host = yard(&[[9.0; 3]]);
    host.shift_origin(save.origin()).unwrap();
    host.load(&save).unwrap();
    assert_eq!(host.world.body(FLOOR).unwrap().pose.position, dvec3(-64.0, -199.0, 0.0));
    assert_eq!(host.world.gravity(DVec3::ZERO), dvec3(0.0, -5.0, 0.0));
    assert_eq!(state(&host, 0).base(), Some(FLOOR));
    assert!(state(&host, 0).position().distance(dvec3(-64.0, 1.0, 0.0)) < 0.01);

    for at in 0..bytes.len() {
        let mut changed = *bytes;
        changed[at] ^= 2;
        let error = Save::from_bytes(&changed).unwrap_err();
        assert_eq!(matches!(error, Error::NewerSave { .. }), [4, 5].contains(&at), "{error}");
        assert_eq!(Save::from_bytes(&bytes[..at]).unwrap_err(), Error::DamagedSave);
    }
}

#[test]
fn a_steady_step_allocates_nothing() {
    let places: Vec<_> = (0..20).map(|at| [0.0, 0.0, f64::from(at)]).collect();
    let mut host = yard(&places);
    let mut lap = || {
        let counted = allocation_counter::measure(|| {
            for tick in 0..120 {
                host.world
                    .move_to(FLOOR, Pose::at([0.0, f64::from(tick % 2) * 0.001 - 200.0, 0.0]))
                    .unwrap();
                host.characters.tick_only((0..10).map(BodyId), &host.world, DT).unwrap();
                play(&mut host, 1);
                assert!(below(&mut host, 0.0).is_some());
            }
        });
        counted.count_total
    };
    assert!(lap() > 0, "the counter counts");
    assert_eq!(lap(), 0);
}

/// A floor that counts how often it is handed over, in a world that is otherwise always new.
struct Lasting {
    height: f64,
    handed: std::sync::atomic::AtomicU32,
}

impl World for Lasting {
    fn gather(&self, near: &mut Gather<'_>) {
        near.add_lasting(self.height.to_bits(), |near| {
            self.handed.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
            near.add(FLOOR, &self.body(FLOOR).unwrap(), &cube(400.0));
        });
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        (id == FLOOR).then(|| Body::at([0.0, self.height - 200.0, 0.0]))
    }
}

#[test]
fn lasting_bodies_are_handed_over_again_only_when_they_change() {
    let mut world = Lasting { height: 0.0, handed: 0.into() };
    let mut hero = Character::new(&Controller::default(), [0.0; 3]);
    for height in [0.0, -0.1] {
        world.height = height;
        (0..60).for_each(|_| _ = hero.tick(&world, DT).unwrap());
        assert!((hero.state.position().y - height - traceur::SKIN).abs() < 1e-6);
        let handed = std::mem::take(world.handed.get_mut());
        assert!((1..=3).contains(&handed), "{handed} times in 60 ticks");
    }
}
