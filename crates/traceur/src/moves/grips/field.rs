//! Grip fields: rings of nodes round a shape, each fitted by a ray to the real collider.
//!
//! A node is fitted whenever it is wanted, so a field is never stale and takes no memory.

use std::f64::consts::TAU;

use glam::DVec3;
use traceur_kernel::math::{heading, pieces};
use traceur_kernel::{Aabb, BodyId, CLUTTER, Filter, Motor, MoveId, Pose, ball};

use crate::moves::holding::{GAP, HANDS, stand_off};

/// The most rings, and the most nodes in a ring. A larger shape's nodes are further apart.
const MAX_NODES: u32 = 1024;

/// The fewest nodes in a ring.
const MIN_COLUMNS: u32 = 8;

stored_dials! {
    /// Climbing from node to node of a grip field.
    pub struct GripsTuning in "grips" for MoveId::GRIPS {
        /// The distance between nodes.
        spacing: f64 = 0.5, 0.1..=10.0, "m";
        /// How far proud of the surface the hands are.
        proud: f64 = 0.03, 0.0..=1.0, "m";
        /// How much further than its radius the body may hang back, to clear what is below the hands.
        reach: f64 = 0.6, 0.0..=5.0, "m";
        /// The speed from node to node.
        speed: f64 = 1.6, 0.01..=50.0, "m/s";
        /// How many invalid nodes in a row are passed.
        skip: u8 = 2, 0.0..=16.0, "";
    }
}

/// A place to hold on to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grip {
    /// Where the hands are: just proud of the surface.
    pub hands: DVec3,
    /// Where the body's lowest point is: under the hands, and at least a radius further out.
    pub body: DVec3,
    /// The surface's true normal.
    pub normal: DVec3,
}

/// The nodes round one shape. See [`Controller::grips`](crate::Controller::grips).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GripField {
    /// How many nodes each ring has.
    pub columns: usize,
    /// Ring after ring from the bottom, each to the climber's right. `None` is an invalid node: its
    /// ray missed, or the body does not fit there.
    pub nodes: Vec<Option<Grip>>,
}

/// A ring and a column.
pub(super) type Node = [i32; 2];

/// Where the rays of a field go, in the world.
pub(super) struct Layout {
    body: BodyId,
    /// The middle of the lowest ring, and the way from there to the next.
    base: DVec3,
    step: DVec3,
    /// The directions of column 0, and of a quarter turn to the right of it.
    across: [DVec3; 2],
    radius: f64,
    rings: i32,
    columns: i32,
}

impl Layout {
    /// About whichever of the body's own axes is nearest to up.
    pub(crate) fn new(motor: &Motor<'_>, body: BodyId, pose: Pose, bounds: Aabb) -> Self {
        let (up, spacing) =
            (pose.rotation.conjugate() * motor.up(), motor.dials::<GripsTuning>().spacing);
        let (size, upright) = (bounds.max - bounds.min, up.abs().max_position());
        let (axis, first) =
            (DVec3::AXES[upright] * up[upright].signum(), DVec3::AXES[(upright + 1) % 3]);
        let (width, depth) = (size[(upright + 1) % 3], size[(upright + 2) % 3]);
        let rings = pieces(size[upright], spacing, MAX_NODES);
        let step = axis * (size[upright] / f64::from(rings));
        Self {
            body,
            base: pose.to_world(bounds.center() - step * (0.5 * f64::from(rings - 1))),
            step: pose.rotation * step,
            across: [pose.rotation * first, pose.rotation * axis.cross(first)],
            radius: 0.5 * (width * width + depth * depth).sqrt() + spacing,
            rings: rings as i32,
            columns: pieces(0.25 * TAU * (width + depth), spacing, MAX_NODES).max(MIN_COLUMNS)
                as i32,
        }
    }

    /// The node nearest to a point.
    pub(crate) fn nearest(&self, point: DVec3) -> Node {
        let offset = point - self.base;
        let turns = libm::atan2(offset.dot(self.across[1]), offset.dot(self.across[0])) / TAU;
        let ring = (offset.dot(self.step) / self.step.length_squared()).round() as i32;
        [ring.clamp(0, self.rings - 1), (turns * f64::from(self.columns)).round() as i32]
    }

    pub(crate) fn fit(&self, motor: &mut Motor<'_>, [ring, column]: Node) -> Option<Grip> {
        if !(0..self.rings).contains(&ring) {
            return None;
        }
        let turns = f64::from(column.rem_euclid(self.columns)) / f64::from(self.columns);
        let (sin, cos) = libm::sincos(turns * TAU);
        let (spoke, up) = (self.across[0] * cos + self.across[1] * sin, motor.up());
        let from = ball(self.base + self.step * f64::from(ring) + spoke * self.radius, 0.0);
        let hit = motor.space().sweep_only(Filter::Only(self.body), from, spoke * -self.radius)?;
        // Level, so that a shelf does not throw the grip upward.
        let outward = heading(hit.normal, up).unwrap_or(spoke);
        let hands = hit.point + outward * motor.dials::<GripsTuning>().proud;
        let under = hands + outward * (motor.limits().reach + GAP) - up * (HANDS * motor.height());
        let body = stand_off(motor, under, outward, motor.dials::<GripsTuning>().reach)?;
        // Not through a wall that stands between the two.
        let chest = body + up * (HANDS * motor.height());
        motor.ray(chest, hands + outward * CLUTTER - chest).is_none().then_some(Grip {
            hands,
            body,
            normal: hit.normal,
        })
    }
}

pub(crate) fn fit_all(motor: &mut Motor<'_>, body: BodyId, pose: Pose, bounds: Aabb) -> GripField {
    let layout = Layout::new(motor, body, pose, bounds);
    let nodes =
        (0..layout.rings).flat_map(|ring| (0..layout.columns).map(move |column| [ring, column]));
    GripField {
        columns: layout.columns as usize,
        nodes: nodes.map(|node| layout.fit(motor, node)).collect(),
    }
}
