//! Ground whose height is known by formula, so that no query of the library judges itself.

use traceur::glam::{DVec3, dvec3};
use traceur::{Body, BodyId, Character, Controller, MoveSet, Pose, Shape, SimpleWorld, Tuning};

/// Slopes and stairs run from x = 0 to here, with level ground before and after.
pub(crate) const RUN: f64 = 8.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Terrain {
    Flat,
    /// The angle, in degrees.
    Ramp(f64),
    /// The riser and the tread.
    Stairs(f64, f64),
    /// A deck that travels, rises and spins.
    Platform,
}

pub(crate) const TERRAINS: [Terrain; 9] = [
    Terrain::Flat,
    Terrain::Platform,
    Terrain::Ramp(20.0),
    Terrain::Ramp(-20.0),
    Terrain::Ramp(35.0),
    Terrain::Stairs(0.18, 0.28),
    Terrain::Stairs(-0.18, 0.28),
    Terrain::Stairs(0.25, 0.4),
    Terrain::Stairs(-0.25, 0.4),
];

impl Terrain {
    pub(crate) fn height(self, x: f64) -> f64 {
        match self {
            Self::Flat | Self::Platform => 0.0,
            Self::Ramp(angle) => x.clamp(0.0, RUN) * angle.to_radians().tan(),
            Self::Stairs(riser, tread) => {
                riser * (x / tread).ceil().clamp(0.0, (RUN / tread).round())
            }
        }
    }

    pub(crate) fn pose(self, time: f64) -> Pose {
        let deck = Pose::at(dvec3(2.0, 1.0, -1.0) * time).rotated_about(DVec3::Y, 25.0 * time);
        if self == Self::Platform { deck } else { Pose::IDENTITY }
    }

    /// The world, and its first body.
    pub(crate) fn build(self) -> (SimpleWorld, BodyId) {
        let mut world = SimpleWorld::new();
        let mut block = |[from, to]: [f64; 2], tops: [f64; 2]| {
            let side = [(from, tops[0]), (to, tops[1]), (from, -12.0), (to, -12.0)];
            let corners = side.into_iter().flat_map(|(x, y)| [[x, y, -20.0], [x, y, 20.0]]);
            world.add(Shape::hull(corners).unwrap(), Body::default()).unwrap()
        };
        let is_level = matches!(self, Self::Flat | Self::Platform);
        let first = block([-20.0, if is_level { 40.0 } else { 0.0 }], [0.0; 2]);
        match self {
            Self::Ramp(_) => drop(block([0.0, RUN], [0.0, self.height(RUN)])),
            Self::Stairs(_, tread) => {
                (0..(RUN / tread).round() as u32).map(f64::from).for_each(|step| {
                    block(
                        [step * tread, (step + 1.0) * tread],
                        [self.height((step + 0.5) * tread); 2],
                    );
                })
            }
            _ => {}
        }
        if !is_level {
            block([RUN, 40.0], [self.height(RUN + 1.0); 2]);
        }
        (world, first)
    }
}

/// A character that only walks.
pub(crate) fn walker(height: f64, speed: f64, at: DVec3) -> Character {
    let mut tuning = Tuning::default();
    (tuning.body.height, tuning.body.radius) = (height, height / 6.0);
    (tuning.body.crouch_height, tuning.walk.speed) = (height / 1.5, speed);
    tuning.moves = MoveSet::NONE;
    let mut character = Character::new(&Controller::new(tuning).unwrap(), at);
    character.state.face(DVec3::X).unwrap();
    character
}
