//! A long hall, in which whatever gains speed has room to.

use rand::Rng;
use traceur::glam::dvec3;
use traceur_level::{Primitive, Scene, Solid};

/// In metres.
const LENGTH: f64 = 2000.0;

pub(crate) fn level(random: &mut impl Rng) -> Scene {
    let (width, height) = (random.random_range(2.5..12.0), random.random_range(4.0..14.0));
    let mut scene = Scene::default();
    for side in [-1.0, 1.0] {
        let slab = Primitive::Box { size: dvec3(LENGTH, 1.0, width) };
        scene.solids.push(Solid::new(slab, [0.0, 0.5 * (height + side * (height + 1.0)), 0.0]));
        let wall = Primitive::Box { size: dvec3(LENGTH, height, 1.0) };
        scene.solids.push(Solid::new(wall, [0.0, 0.5 * height, side * 0.5 * (width + 1.0)]));
    }
    scene
}
