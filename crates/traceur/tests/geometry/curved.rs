//! Convex shapes given by their support function.

use traceur::glam::{DQuat, DVec3, dvec3};
use traceur::{Error, Shape, ShapeKind};

use crate::samples::{Dice, seeds};

fn corners(support: &dyn Fn(DVec3) -> DVec3) -> Vec<DVec3> {
    let shape = Shape::convex(|way| support(way.into()).to_array()).unwrap();
    let ShapeKind::Hull { vertices, .. } = shape.kind() else { panic!("not a hull") };
    vertices.to_vec()
}

fn rounded_box(half: DVec3, border: f64) -> impl Fn(DVec3) -> DVec3 {
    move |way| half.copysign(way) + way * border
}

#[test]
fn the_hull_is_within_a_millimetre_in_every_direction() {
    let askew = DQuat::from_xyzw(1.0, 2.0, 3.0, 10.0).normalize();
    let radii = dvec3(0.2, 0.7, 0.4);
    let cone = |way: DVec3| {
        let rim = way.with_y(0.0).normalize_or(DVec3::X) * 2.0;
        if rim.dot(way) > 3.0 * way.y { rim } else { DVec3::Y * 3.0 }
    };
    let shapes: [&dyn Fn(DVec3) -> DVec3; 4] = [
        &cone,
        &|way| (way * radii).normalize() * radii,
        &rounded_box(dvec3(20.0, 0.5, 3.0), 0.1),
        &|way| askew * rounded_box(dvec3(5.0, 0.001, 1.0), 0.0)(askew.inverse() * way),
    ];
    for (number, support) in shapes.into_iter().enumerate() {
        let corners = corners(support);
        for mut dice in (0..seeds(500)).map(|seed| Dice::new(seed, false)) {
            let way = dice.vector(1.0).normalize();
            let reach = corners.iter().map(|corner| corner.dot(way)).fold(f64::MIN, f64::max);
            let short = support(way).dot(way) - reach;
            assert!((-1e-9..=1e-3).contains(&short), "shape {number} is {short} short along {way}");
        }
    }
}

#[test]
fn the_top_of_a_rounded_box_is_flat() {
    let corners = corners(&rounded_box(dvec3(2.0, 0.5, 3.0), 0.1));
    let on_top = |corner: &&DVec3| (corner.y - 0.6).abs() < 1e-9;
    let quadrants = corners.iter().filter(on_top).map(|corner| (corner.x > 0.0, corner.z > 0.0));
    assert_eq!(quadrants.collect::<std::collections::BTreeSet<_>>().len(), 4);
}

#[test]
fn a_flat_or_endless_shape_is_refused() {
    let disc = |way: [f64; 3]| DVec3::from(way).with_y(0.0).normalize_or(DVec3::X).to_array();
    assert_eq!(Shape::convex(disc).unwrap_err(), Error::FlatHull);
    assert!(matches!(Shape::convex(|_| [f64::INFINITY; 3]), Err(Error::OutOfRange { .. })));
}
