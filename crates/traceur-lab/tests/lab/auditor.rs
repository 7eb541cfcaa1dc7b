use traceur::{Body, Character, Controller, Input, Shape, SimpleWorld, State};
use traceur_lab::Auditor;

const DT: f64 = 1.0 / 60.0;

fn floor() -> SimpleWorld {
    let mut world = SimpleWorld::new();
    world.add(Shape::cuboid([40.0, 1.0, 40.0]).unwrap(), Body::at([0.0, -0.5, 0.0])).unwrap();
    world
}

/// The kind of the first fault in a second of walking through one world, audited against another.
fn walk(
    hero: &mut Character,
    auditor: &mut Auditor,
    [played, audited]: [&SimpleWorld; 2],
) -> Option<&'static str> {
    hero.input = Input::toward([1.0, 0.0, 0.0]);
    (0..60).find_map(|_| {
        hero.tick(played, DT).unwrap();
        auditor.check(hero, audited, DT).unwrap().map(|fault| fault.kind())
    })
}

#[test]
fn a_wall_that_came_later_is_a_fault_only_for_one_who_walks_into_it() {
    let mut walled = floor();
    walled.add(Shape::cuboid([1.0, 9.0, 9.0]).unwrap(), Body::at([2.0, 0.0, 0.0])).unwrap();
    for (played, fault) in [(&walled, None), (&floor(), Some("overlap"))] {
        let mut hero = Character::new(&Controller::default(), [0.0; 3]);
        assert_eq!(walk(&mut hero, &mut Auditor::new(&floor()), [played, &walled]), fault);
    }
}

#[test]
fn a_teleport_is_followed_and_a_replaced_state_needs_a_restart() {
    let world = floor();
    let (mut hero, mut auditor) =
        (Character::new(&Controller::default(), [0.0; 3]), Auditor::new(&world));
    assert_eq!(walk(&mut hero, &mut auditor, [&world; 2]), None);
    let saved: State = hero.state;
    hero.state.teleport([-9.0, 0.0, 5.0]).unwrap();
    assert_eq!(walk(&mut hero, &mut auditor, [&world; 2]), None);
    hero.state = saved;
    auditor.restart();
    assert_eq!(walk(&mut hero, &mut auditor, [&world; 2]), None);
    hero.state = saved;
    assert_eq!(walk(&mut hero, &mut auditor, [&world; 2]), Some("broken_path"));
}
