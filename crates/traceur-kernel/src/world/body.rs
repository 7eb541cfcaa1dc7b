use glam::{DVec3, Vec3};
use traceur_names::{MoveId, MoveSet, Reason, Refusal};

use super::Pose;
use crate::effects::SurfaceModifiers;
use crate::error::{Error, check, check_vector};

/// The range of a mass, in kilograms: whatever an engine's `f32` holds.
const MIN_MASS: f64 = 1e-38;
const MAX_MASS: f64 = 1e39;

const MOST_FRICTION: f64 = 100.0;

/// In m/s.
const FASTEST_CONVEYOR: f64 = 1e3;
/// In degrees a second.
const FASTEST_SPIN: f64 = 1e4;

/// What a body is to a character.
// Recordings hold these by number, so variants are only ever added at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Role {
    /// Blocks and supports.
    #[default]
    Solid,
    /// Blocks nothing, and is reported when entered and left.
    Sensor,
    /// A sensor that holds water. Its shape needs an inside, so it is no mesh. Its surface's
    /// conveyor is its current.
    Water,
    /// A rope at rest: a thin capsule, whose upper end is the pivot.
    Rope {
        /// How many characters of a [`Crowd`](crate::Crowd) it holds.
        capacity: u8,
    },
    /// A bar to swing from: a thin capsule, laid level.
    Bar {
        /// How many characters of a [`Crowd`](crate::Crowd) it holds.
        capacity: u8,
    },
    /// A ladder: a box that runs along its own Y and is climbed on its own +Z side. It blocks nothing.
    Ladder,
    /// A solid box that is hinged on its own -X edge, and swings about its own Y away from whoever walks into it.
    Door {
        /// Whether it stays as it is.
        locked: bool,
    },
    /// A solid box that is picked up and put down. It is as heavy as the body's mass.
    Load,
    /// A solid box whose top is sat on, facing its own +Z.
    Seat {
        /// How many characters of a [`Crowd`](crate::Crowd) it holds.
        capacity: u8,
    },
}

impl Role {
    /// Whether it blocks and supports: a plain solid, a door, a load or a seat.
    #[inline]
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Solid | Self::Door { .. } | Self::Load | Self::Seat { .. })
    }

    /// Whether a host moves it: a door or a load.
    #[inline]
    pub fn is_movable(self) -> bool {
        matches!(self, Self::Door { .. } | Self::Load)
    }

    /// How many characters can have it at once.
    pub(crate) fn capacity(self) -> u8 {
        match self {
            Self::Rope { capacity } | Self::Bar { capacity } | Self::Seat { capacity } => capacity,
            Self::Load => 1,
            _ => 0,
        }
    }

    /// Whether entering and leaving it are reported.
    pub(crate) fn senses(self) -> bool {
        matches!(self, Self::Sensor | Self::Water)
    }
}

/// How a body feels to a character that touches it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// Scales acceleration and braking on it: 1 is ordinary ground, 0.05 is ice.
    pub friction: f64,
    /// The velocity at which it carries what stands on it, in the body's own space (m/s).
    pub conveyor: DVec3,
    /// Whether it only stops a character that comes down on it from above.
    pub one_way: bool,
    /// Whether its shapes have grip fields, which are climbed from node to node.
    pub grips: bool,
    /// The moves that may not use it.
    pub forbid: MoveSet,
    /// The game's own number, reported with every contact.
    pub tag: u64,
    /// What it does to the dials and moves of whoever stands on it, holds it or is inside it.
    pub modifiers: SurfaceModifiers,
}

impl Default for Surface {
    fn default() -> Self {
        Self {
            friction: 1.0,
            conveyor: DVec3::ZERO,
            one_way: false,
            grips: false,
            forbid: MoveSet::NONE,
            tag: 0,
            modifiers: SurfaceModifiers::NONE,
        }
    }
}

impl Surface {
    /// Refuses a move that the surface forbids.
    pub fn permit(&self, id: MoveId) -> Result<(), Refusal> {
        if self.forbid.contains(id) { Err(Reason::Forbidden.into()) } else { Ok(()) }
    }
}

/// Everything about a body but its shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// Where it is at the end of this tick.
    pub pose: Pose,
    /// Where it was a tick ago. Equal to `pose` for a body at rest or just teleported.
    pub previous_pose: Pose,
    /// The layers it is on. A character meets it if its `body.collides_with` dial shares one.
    pub layers: u32,
    /// A solid, a sensor, water, a rope, a door and so on.
    pub role: Role,
    /// Friction, tag and the like.
    pub surface: Surface,
    /// The mass of a dynamic body (kg). Only those are given impulses.
    pub mass: Option<f64>,
    /// How fast its surface carries what stands on it round its origin, about its own axes (°/s). Nothing is turned.
    pub spin: Vec3,
}

impl Default for Body {
    fn default() -> Self {
        Self::new(Pose::IDENTITY)
    }
}

impl Body {
    /// An ordinary solid at rest, on the first layer.
    pub fn new(pose: Pose) -> Self {
        Self {
            pose,
            previous_pose: pose,
            layers: 1,
            role: Role::Solid,
            surface: Surface::default(),
            mass: None,
            spin: Vec3::ZERO,
        }
    }

    /// An ordinary solid at rest at `position`, not turned.
    pub fn at(position: impl Into<DVec3>) -> Self {
        Self::new(Pose::at(position))
    }

    /// Whether it moved during this tick.
    #[inline]
    pub fn moved(&self) -> bool {
        self.pose != self.previous_pose
    }

    /// Where this tick's motion took the point that was at `point` a tick ago.
    #[inline]
    pub fn carry(&self, point: DVec3) -> DVec3 {
        if self.moved() { self.pose.to_world(self.previous_pose.to_local(point)) } else { point }
    }

    /// The velocity at which its surface carries what stands at a point through a tick, both in the world.
    pub fn conveyor_at(&self, point: DVec3, dt: f64) -> DVec3 {
        let belt = self.pose.rotation * self.surface.conveyor;
        if self.spin == Vec3::ZERO {
            return belt;
        }
        let (spin, arm) = (
            self.pose.rotation * self.spin.as_dvec3() * 1.0_f64.to_radians(),
            point - self.pose.position,
        );
        // Along the chord, since the tangent would spiral outward.
        belt + spin.cross(arm + spin.cross(arm) * (0.5 * dt))
    }

    /// Checks every value against its range, as a tick does for each body that it is handed.
    #[inline]
    pub fn validate(&self) -> Result<(), Error> {
        let is_usual = self.pose.is_usual()
            & self.previous_pose.is_usual()
            & (0.0..=MOST_FRICTION).contains(&self.surface.friction)
            & (self.surface.conveyor.abs().element_sum() <= FASTEST_CONVEYOR)
            & (self.spin.abs().element_sum() <= FASTEST_SPIN as f32)
            & self.mass.is_none_or(|mass| (MIN_MASS..=MAX_MASS).contains(&mass));
        if is_usual { Ok(()) } else { self.validate_each() }
    }

    #[cold]
    fn validate_each(&self) -> Result<(), Error> {
        self.pose.validate()?;
        self.previous_pose.validate()?;
        check("surface.friction", self.surface.friction, 0.0, MOST_FRICTION)?;
        check_vector("surface.conveyor", self.surface.conveyor, FASTEST_CONVEYOR)?;
        check_vector("spin", self.spin.as_dvec3(), FASTEST_SPIN)?;
        self.mass.map_or(Ok(()), |mass| check("mass", mass, MIN_MASS, MAX_MASS))
    }
}
