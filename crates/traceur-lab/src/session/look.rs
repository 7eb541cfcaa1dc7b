//! The colour code of a level.

use serde::Serialize;
use traceur::glam::DVec3;
use traceur::{Role, ShapeKind};
use traceur_level::{Piece, Scene};

/// A box at least this wide both ways is ground, and is darker than what stands on it. In metres.
const GROUND: f64 = 15.0;

/// How a piece of a level is drawn: grey, or in a colour if it behaves in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Look {
    /// A wide floor.
    Ground,
    /// Any other solid.
    Plain,
    /// A solid with a motion.
    Moving,
    /// A slippery solid.
    Ice,
    /// A solid whose surface runs.
    Conveyor,
    /// A grip field.
    Grips,
    /// A platform that is passed from below.
    OneWay,
    /// A rope, a bar or a ladder.
    Handhold,
    /// A door, a load or a seat.
    Thing,
    /// The mark at a station, which is no piece.
    Station,
    /// Water.
    Water,
    /// A sensor.
    Sensor,
}

impl Look {
    /// That of a piece of this scene's stage.
    pub fn of(piece: &Piece, scene: &Scene) -> Self {
        let (surface, solid) = (piece.body.surface, piece.solid.map(|index| &scene.solids[index]));
        match (piece.body.role, piece.shape.kind()) {
            (Role::Water, _) => Self::Water,
            (Role::Sensor, _) => Self::Sensor,
            (role, _) if !role.is_solid() => Self::Handhold,
            (Role::Door { .. } | Role::Load | Role::Seat { .. }, _) => Self::Thing,
            _ if surface.conveyor != DVec3::ZERO => Self::Conveyor,
            _ if surface.friction < 0.5 => Self::Ice,
            _ if surface.grips => Self::Grips,
            _ if surface.one_way => Self::OneWay,
            _ if solid.is_some_and(|solid| solid.motion.is_some()) => Self::Moving,
            (_, ShapeKind::Cuboid { size, .. }) if size.x.min(size.z) >= GROUND => Self::Ground,
            _ => Self::Plain,
        }
    }

    /// Its red, green and blue in sRGB, and its opacity.
    pub fn color(self) -> [f32; 4] {
        match self {
            Self::Ground => [0.56, 0.58, 0.61, 1.0],
            Self::Plain => [0.88, 0.88, 0.87, 1.0],
            Self::Moving => [0.62, 0.52, 0.88, 1.0],
            Self::Ice => [0.62, 0.9, 1.0, 1.0],
            Self::Conveyor => [0.98, 0.8, 0.22, 1.0],
            Self::Grips => [0.5, 0.8, 0.52, 1.0],
            Self::OneWay => [0.4, 0.82, 0.8, 1.0],
            Self::Handhold => [0.75, 0.22, 0.16, 1.0],
            Self::Thing => [0.76, 0.54, 0.32, 1.0],
            Self::Station => [1.0, 0.6, 0.2, 1.0],
            Self::Water => [0.1, 0.45, 0.9, 0.5],
            Self::Sensor => [0.9, 0.3, 0.8, 0.15],
        }
    }
}
