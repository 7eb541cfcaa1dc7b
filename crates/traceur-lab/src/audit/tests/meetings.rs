//! Characters that are ticked apart, and so do not see each other.

use traceur::glam::DVec3;
use traceur::{Body, Character, Controller, Input, Shape, SimpleWorld};

use crate::audit::MeetingWatch;
use crate::geometry::Geometry;

/// The second at which the first fault is found, when one is placed at `x` and goes at `speed`.
fn first_fault(x: f64, speed: f64) -> Option<f64> {
    let (mut world, dt) = (SimpleWorld::new(), 1.0 / 60.0);
    world.add(Shape::cuboid([80.0, 1.0, 80.0]).unwrap(), Body::at([0.0, -0.5, 0.0])).unwrap();
    let (geometry, mut watch) = (Geometry::of(&world), MeetingWatch::default());
    let mut pair = [0.0, x].map(|x| Character::new(&Controller::default(), [x, 0.0, 0.0]));
    pair[1].input = Input::toward(DVec3::X * speed);
    (1..=300).map(|tick| f64::from(tick) * dt).find(|_| {
        pair.iter_mut().for_each(|character| character.tick(&world, dt).map(drop).unwrap());
        watch.check(&pair, &geometry, dt).values().any(|it| it.kind() == "character_overlap")
    })
}

#[test]
fn one_may_stand_by_another_but_not_walk_into_it() {
    assert_eq!(first_fault(0.61, 0.0), None);
    assert!(first_fault(1.0, -1.0).unwrap() < 0.3);
}

#[test]
fn two_that_are_placed_in_each_other_must_part() {
    assert_eq!(first_fault(0.2, 1.0), None);
    assert!((2.0..2.2).contains(&first_fault(0.2, 0.0).unwrap()));
}
