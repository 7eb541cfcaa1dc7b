//! A warm tick allocates nothing. This is a binary of its own because it replaces the allocator.

use traceur::glam::DVec3;
use traceur::{Body, Button, Character, Controller, Event, Input, Pose, Role, Shape, SimpleWorld};

/// A bumpy mesh floor, with shapes of every kind along the X axis.
fn course() -> SimpleWorld {
    let mut world = SimpleWorld::new();
    let bump = |at: u32| f64::from(at * 7 % 5) * 0.01;
    let vertices = (0..100 * 100)
        .map(|at| [f64::from(at % 100) * 0.5 - 10.0, bump(at), f64::from(at / 100) * 0.5 - 25.0]);
    let cells = (0..99 * 100).filter(|at| at % 100 < 99);
    let triangles = cells.flat_map(|at| [[at, at + 100, at + 1], [at + 1, at + 100, at + 101]]);
    world.add(Shape::mesh(vertices, triangles).unwrap(), Body::default()).unwrap();
    let wedge =
        [[0.0, 0.0, -2.0], [0.0, 0.0, 2.0], [2.0, 0.0, -2.0], [2.0, 0.0, 2.0], [2.0, 0.4, 0.0]];
    let shapes = [
        (Shape::cuboid([1.0, 0.6, 6.0]), 2.0),
        (Shape::cuboid([0.4, 1.6, 6.0]), 6.0),
        (Shape::cylinder(1.0, 0.5), 10.0),
        (Shape::sphere(0.3), 12.0),
        (Shape::hull(wedge), 13.0),
        (Shape::heightfield(3, [0.5; 2], [0.1; 9]), 17.0),
        (Shape::cuboid([3.0, 3.0, 8.0]), 21.0),
    ];
    for (shape, x) in shapes {
        world.add(shape.unwrap(), Body::at([x, 0.0, 0.0])).unwrap();
    }
    let mut sensor = Body::at([4.0, 1.0, 0.0]);
    sensor.role = Role::Sensor;
    world.add(Shape::capsule(1.0, 3.0).unwrap(), sensor).unwrap();
    world
}

#[test]
fn a_warm_tick_allocates_nothing() {
    let mut world = course();
    let platform = world.add(Shape::cuboid([2.0, 0.3, 4.0]).unwrap(), Body::default()).unwrap();
    let mut hero = Character::new(&Controller::default(), DVec3::ZERO);
    let start = traceur::State::new([-3.0, 0.2, 0.1]);
    let mut lap = || {
        let (mut allocations, mut traversals) = (0, 0);
        hero.state = start;
        for tick in 0..700 {
            world.move_to(platform, Pose::at([-1.0, 0.0, f64::from(tick) * 0.002])).unwrap();
            hero.input = Input::toward([1.0, 0.0, -hero.state.position().z]);
            hero.input.buttons.set(Button::Jump, tick > 90 && tick % 25 < 5);
            let counted = allocation_counter::measure(|| {
                hero.tick(&world, 1.0 / 60.0).unwrap();
            });
            allocations += counted.count_total;
            let events = hero.report().events().iter();
            traversals += events.filter(|event| matches!(event, Event::Traversed { .. })).count();
            world.end_tick();
        }
        assert!(traversals > 0 && hero.state.position().x > 20.0, "{:?}", hero.state);
        allocations
    };
    lap();
    assert_eq!(lap(), 0);
    let counted = allocation_counter::measure(|| drop(std::hint::black_box(hero.clone())));
    assert!(counted.count_total > 0, "the counter counts");
}
