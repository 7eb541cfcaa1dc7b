use std::sync::Arc;

use glam::{DVec2, DVec3};
use traceur::{MoveSet, Pose, Role, SurfaceModifiers};

use crate::circuit::Circuit;
use crate::model::Mesh;
use crate::shelf::LevelFile;
use crate::trigger::Trigger;

/// One `[[solid]]`: a shape, where it is, how it moves and what its surface is like.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solid {
    /// A name for reports.
    pub name: Option<String>,
    /// Its shape, about its own origin.
    pub geometry: Geometry,
    /// Where its origin is at time 0.
    pub center: DVec3,
    /// Its turn about the fixed X, then Y, then Z axis at time 0.
    pub rotation: DVec3,
    /// How it moves.
    pub motion: Option<Motion>,
    /// The stops that it goes round, in place of a `motion`.
    pub path: Option<Circuit>,
    /// What it does to whoever is in it, if it is a sensor or water.
    pub trigger: Trigger,
    /// What a player must have or do before standing on it or passing through it, for reports.
    pub needs: Option<String>,
    /// Whether it can be free-climbed.
    pub climbable: bool,
    /// Its grip: 1 is ordinary ground and ice is near 0. `None` keeps a map's own values.
    pub friction: Option<f64>,
    /// The velocity of its surface, in its own axes.
    pub conveyor: DVec3,
    /// Whether it only stops bodies that come from above.
    pub one_way: bool,
    /// The moves that may not use it.
    pub forbid: MoveSet,
    /// What it does to the dials and moves of whoever stands on it, holds it or is inside it.
    pub modifiers: SurfaceModifiers,
    /// A number reported with each contact.
    pub tag: u64,
    /// The layers it is on, one bit each. `None` takes the world's default.
    pub layers: Option<u32>,
    /// Whether it only reports who enters and leaves it.
    pub sensor: bool,
    /// What it is, unless it is a sensor: a solid, water, a ladder, a door and so on.
    pub role: Role,
    /// Whether it has a grip field.
    pub grips: bool,
    /// Its mass in kilograms, which makes it a dynamic body.
    pub mass: Option<f64>,
    /// Whether it falls, slides and is pushed where the lab runs or soaks the scene. It must be a box
    /// with a mass.
    pub loose: bool,
    /// When it is added to the world.
    pub appear_at: Option<f64>,
    /// When it is removed from the world.
    pub remove_at: Option<f64>,
}

impl Solid {
    /// An ordinary solid that stands still.
    pub fn new(geometry: impl Into<Geometry>, center: impl Into<DVec3>) -> Self {
        Self {
            name: None,
            geometry: geometry.into(),
            center: center.into(),
            rotation: DVec3::ZERO,
            motion: None,
            path: None,
            trigger: Trigger::default(),
            needs: None,
            climbable: true,
            friction: None,
            conveyor: DVec3::ZERO,
            one_way: false,
            forbid: MoveSet::NONE,
            modifiers: SurfaceModifiers::NONE,
            tag: 0,
            layers: None,
            sensor: false,
            role: Role::Solid,
            grips: false,
            mass: None,
            loose: false,
            appear_at: None,
            remove_at: None,
        }
    }

    /// Whether it ever moves, appears or goes.
    pub fn changes(&self) -> bool {
        self.motion.is_some()
            || self.path.is_some()
            || self.appear_at.is_some()
            || self.remove_at.is_some()
    }

    /// Whether it is in the world at a time.
    pub fn is_present(&self, time: f64) -> bool {
        self.appear_at.is_none_or(|at| time >= at) && self.remove_at.is_none_or(|at| time < at)
    }

    /// Where it is at a time.
    pub fn pose(&self, time: f64) -> Pose {
        let rest = Pose::at(self.center).rotated(self.rotation);
        if let Some(path) = &self.path {
            return Pose { position: self.center + path.offset(time), ..rest };
        }
        let Some(motion) = self.motion else { return rest };
        let progress = motion.progress(time);
        let moved = Pose { position: self.center + motion.velocity * progress, ..rest };
        // Whole turns come off in degrees, where that is exact.
        let angle = libm::fmod(motion.spin.length() * progress, 720.0);
        motion.spin.try_normalize().map_or(moved, |axis| moved.rotated_about(axis, angle))
    }
}

/// Steady movement of a solid, perhaps back and forth.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// The velocity of its origin.
    pub velocity: DVec3,
    /// Its angular velocity about its origin, in degrees a second about the world's axes.
    pub spin: DVec3,
    /// The time after which velocity and spin both change sign, again and again.
    pub reverse_every: Option<f64>,
    /// What it does when it crushes somebody.
    pub on_crush: OnCrush,
}

/// What a moving solid does when it crushes somebody.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OnCrush {
    /// It passes over them.
    #[default]
    GoOn,
    /// It backs off them, and waits until they are out of its way.
    Stop,
    /// It goes back to where it last set out from, and comes again.
    Reverse,
}

impl Motion {
    /// Movement that never turns back.
    pub fn new(velocity: impl Into<DVec3>, spin: impl Into<DVec3>) -> Self {
        Self {
            velocity: velocity.into(),
            spin: spin.into(),
            reverse_every: None,
            on_crush: OnCrush::GoOn,
        }
    }

    /// This movement, turning back every so many seconds.
    #[must_use]
    pub fn reversing_every(self, seconds: f64) -> Self {
        Self { reverse_every: Some(seconds), ..self }
    }

    /// How many seconds' worth of forward movement the solid is from its start.
    fn progress(self, time: f64) -> f64 {
        let Some(leg) = self.reverse_every else {
            return time;
        };
        let phase = libm::fmod(time.abs(), 2.0 * leg);
        phase.min(2.0 * leg - phase)
    }
}

/// The shape of a solid.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Geometry {
    /// One shape that the world knows.
    Primitive(Primitive),
    /// Equal steps that fill a box from below and climb toward +X.
    Stairs {
        /// The full extent of the box.
        size: DVec3,
        /// The number of steps.
        steps: u32,
    },
    /// The lower half of a box, cut so that it climbs toward +X.
    Ramp {
        /// The full extent of the box.
        size: DVec3,
    },
    /// All that is in a glTF, OBJ or map file.
    File(LevelFile),
}

impl From<Primitive> for Geometry {
    fn from(primitive: Primitive) -> Self {
        Self::Primitive(primitive)
    }
}

/// The shape of one body, about its own origin.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Primitive {
    /// A box.
    Box {
        /// Its full extent along each axis.
        size: DVec3,
    },
    /// A sphere.
    Sphere {
        /// Its radius.
        radius: f64,
    },
    /// A capsule along Y.
    Capsule {
        /// Its radius.
        radius: f64,
        /// Its height from tip to tip.
        height: f64,
    },
    /// A cylinder along Y.
    Cylinder {
        /// Its radius.
        radius: f64,
        /// Its full height.
        height: f64,
    },
    /// The convex hull of some points.
    Hull {
        /// The points.
        points: Vec<DVec3>,
    },
    /// Two-sided triangles.
    Mesh(Arc<Mesh>),
    /// A grid of heights, centred on the origin in X and Z.
    Heightfield {
        /// Its full extent along X and Z.
        size: DVec2,
        /// The number of samples along X.
        columns: usize,
        /// Row after row from -Z to +Z, each from -X to +X.
        heights: Vec<f64>,
    },
}
