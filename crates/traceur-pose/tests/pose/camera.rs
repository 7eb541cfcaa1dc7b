use rand::{Rng, SeedableRng};
use traceur::glam::{DVec3, dvec3};
use traceur::{Body, Button, Input, Shape, SimpleWorld};
use traceur_pose::{ChaseCamera, Eye};

use crate::course::{Terrain, walker};

const DT: f64 = 1.0 / 60.0;

/// Level ground with boxes, each a centre and a size.
fn yard(boxes: &[([f64; 3], [f64; 3])]) -> SimpleWorld {
    let (mut world, _) = Terrain::Flat.build();
    for &(centre, size) in boxes {
        world.add(Shape::cuboid(size).unwrap(), Body::at(centre)).unwrap();
    }
    world
}

#[test]
fn it_pulls_in_for_walls_terraces_and_roofs_but_not_for_poles_and_rails() {
    let (level, down) = (DVec3::X, dvec3(1.0, -1.0, 0.0));
    let cases = [
        ("wall", [-2.1, 2.0, 0.0], [0.2, 4.0, 9.0], level, -1.8),
        ("wall's end", [-2.1, 2.0, 2.1], [0.2, 4.0, 4.0], level, -1.83),
        ("terrace", [-5.0, 0.9, 0.0], [6.0, 1.8, 9.0], level, -1.8),
        ("roof", [0.0, 3.1, 0.0], [20.0, 0.2, 20.0], down, -1.14),
        ("pole", [-2.0, 2.0, 0.0], [0.2, 4.0, 0.2], level, -4.0),
        ("pole aside", [-2.0, 2.0, 0.2], [0.15, 4.0, 0.15], level, -4.0),
        ("rail", [-2.0, 1.65, 0.0], [0.08, 0.08, 9.0], level, -4.0),
    ];
    for (name, centre, size, look, expected) in cases {
        let (world, mut hero) = (yard(&[(centre, size)]), walker(1.8, 4.0, DVec3::ZERO));
        hero.tick(&world, DT).unwrap();
        let view = ChaseCamera::default().update(&hero, look, &world, DT).unwrap();
        assert!((view.position.x - expected).abs() < 0.02, "{name}: {}", view.position);
    }
}

#[test]
fn it_eases_back_out() {
    let (walled, open) = (yard(&[([-1.8, 2.0, 0.0], [0.2, 4.0, 9.0])]), yard(&[]));
    let (hero, mut camera) = (walker(1.8, 4.0, DVec3::ZERO), ChaseCamera::default());
    let mut back = |world| -camera.update(&hero, DVec3::X, world, DT).unwrap().position.x;
    let lengths: Vec<f64> =
        (0..180).map(|tick| back(if tick == 0 { &walled } else { &open })).collect();
    assert!(lengths[0] < 1.5 && lengths[179] > 3.99);
    assert!(lengths.windows(2).all(|pair| (0.0..0.15).contains(&(pair[1] - pair[0]))));
}

#[test]
fn no_view_is_ever_inside_clutter() {
    for seed in 0..20 {
        let mut random = rand_pcg::Pcg32::seed_from_u64(seed);
        let mut point = || DVec3::from_array(random.random());
        let mut boxes: Vec<_> = (0..60)
            .map(|_| {
                (
                    point() * dvec3(12.0, 4.0, 12.0) - dvec3(6.0, 0.0, 6.0),
                    point().powf(3.0) * 4.0 + 0.05,
                )
            })
            .collect();
        let distance = |(centre, size): &(DVec3, DVec3), point: DVec3| {
            ((point - *centre).abs() - *size / 2.0).max(DVec3::ZERO).length()
        };
        let floor = (dvec3(10.0, -6.0, 0.0), dvec3(60.0, 12.0, 40.0));
        boxes.retain(|solid| distance(solid, DVec3::Y) > 1.1);
        let world = yard(
            &boxes
                .iter()
                .map(|(centre, size)| (centre.to_array(), size.to_array()))
                .collect::<Vec<_>>(),
        );
        let (mut hero, mut camera, mut eye) =
            (walker(1.8, 4.0, DVec3::ZERO), ChaseCamera::default(), Eye::new());
        for tick in 0..900 {
            if tick % 30 == 0 {
                hero.input = Input::toward((point() - 0.5).with_y(0.0) * 2.0);
                hero.input.buttons.set(Button::Jump, point().x < 0.3);
                hero.input.buttons.set(Button::Crouch, point().x < 0.3);
            }
            hero.tick(&world, DT).unwrap();
            let turn = f64::from(tick) * 0.03;
            let look = dvec3(turn.cos(), (1.7 * turn).sin(), turn.sin());
            let views =
                [camera.update(&hero, look, &world, DT), eye.update(&hero, look, &world, DT)];
            for (view, radius) in views.map(Result::unwrap).into_iter().zip([0.2, 0.15]) {
                let gap = boxes
                    .iter()
                    .map(|solid| distance(solid, view.position))
                    .fold(distance(&floor, view.position), f64::min);
                assert!(gap > radius - 1e-3, "seed {seed}, tick {tick}: {gap}");
            }
        }
    }
}

#[test]
fn it_does_not_bob_on_stairs() {
    for riser in [0.18, -0.18] {
        let (world, _) = Terrain::Stairs(riser, 0.28).build();
        for (speed, dt) in [(0.5, DT), (1.5, 1.0 / 144.0), (4.0, DT), (6.0, 1.0 / 30.0)] {
            let (mut hero, mut camera) =
                (walker(1.8, speed, dvec3(-1.0, 0.0, 0.0)), ChaseCamera::default());
            hero.input = Input::toward(DVec3::X);
            let (mut low, mut high) = (f64::MAX, f64::MIN);
            while hero.state.position().x < 7.5 {
                hero.tick(&world, dt).unwrap();
                let at = camera.update(&hero, DVec3::Z, &world, dt).unwrap().position;
                let off_line = at.y - at.x * riser / 0.28;
                if at.x > 3.0 {
                    (low, high) = (low.min(off_line), high.max(off_line));
                }
            }
            println!("riser {riser}, {speed} m/s: bobs {:.4} m", high - low);
            assert!(high - low < 0.1 * riser.abs(), "{riser} {speed}: {}", high - low);
        }
    }
}

#[test]
fn it_follows_up_under_any_gravity() {
    for down in [DVec3::X, DVec3::Y, dvec3(0.6, 0.0, -0.8)] {
        let (world, mut hero, mut camera) =
            (SimpleWorld::new(), walker(1.8, 4.0, DVec3::ZERO), ChaseCamera::default());
        let look = down.cross(dvec3(0.8, 0.0, 0.6) + DVec3::Z * down.x.floor()).normalize();
        let mut view = camera.update(&hero, look, &world, DT).unwrap();
        hero.input.gravity = Some(down * 0.5);
        for _ in 0..180 {
            hero.tick(&world, DT).unwrap();
            view = camera.update(&hero, look, &world, DT).unwrap();
            assert!(view.up.is_normalized() && view.up.dot(view.forward).abs() < 1e-9);
        }
        assert!(view.up.distance(-down) < 0.01, "{down}: {}", view.up);
        assert!(((view.position - hero.state.position()).dot(-down) - 1.7).abs() < 0.1);
    }
}
