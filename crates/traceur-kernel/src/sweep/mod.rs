//! Sweeps, rays and overlaps, in closed form: culled eight lanes at a time, and solved four.

mod abreast;
mod apart;
mod axes;
mod block;
mod bystanders;
mod cast;
mod characters;
mod closest;
mod corridor;
mod cuboid;
mod cull;
mod edges;
mod faces;
mod frames;
#[cfg(test)]
mod graze_tests;
mod ground;
mod hidden;
mod ignore;
mod lanes;
mod neighbourhood;
mod open;
#[cfg(test)]
mod oracle;
mod outline;
mod overlap;
mod pair;
mod patch;
mod prism;
mod prism_cast;
mod search;
#[cfg(test)]
mod short_cut_tests;
mod sieve;
mod solve;
mod space;
mod strides;
mod swept;
mod touch;
mod volume;

use glam::DVec3;
use traceur_names::BodyId;

pub(crate) use self::block::BLOCK_GAP;
pub use self::block::Block;
use self::cast::Candidate;
pub(crate) use self::ground::{AT_HAND, Bottom};
pub(crate) use self::ignore::{Key, whole_body};
#[cfg(target_arch = "x86_64")]
pub(crate) use self::lanes::seldom;
pub(crate) use self::lanes::widest;

pub(crate) use self::neighbourhood::{Build, Neighbourhood};
pub use self::outline::Outline;
pub(crate) use self::search::Near;
pub use self::space::Space;
pub(crate) use self::strides::{Place, Stride};
use self::volume::Form;
pub use self::volume::{Volume, ball, rod};
use crate::world::{Aabb, Kinds, Part, Surface};

/// The gap kept between the body and the world, in metres. Rounding and small errors in a level
/// fall inside it.
pub const SKIN: f64 = 0.005;

/// How far the moving body may brush into its skin past an edge without being stopped, in metres.
/// It is why seams and flush boxes are not felt.
pub(crate) const GRAZE: f64 = 0.002;

/// How far the moving body may sink toward a face without being stopped, in metres. It lets the
/// `f32` cull discard the floor walked on and the wall slid along.
const SLACK: f64 = 1e-4;

/// A face this near, in metres, is touched: more than rounding opens in a stride, and less than the sieve allows for.
const RESTING: f64 = 5e-7;

/// Motion whose sine with a surface is below this runs along it, not into it.
const PARALLEL: f64 = 1e-7;

/// Every point within `radius` of a segment. With no axis it is a sphere.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::exhaustive_structs, reason = "these fields are all that a capsule is")]
pub struct Capsule {
    /// One end of the segment.
    pub start: DVec3,
    /// From that end to the other.
    pub axis: DVec3,
    /// The radius.
    pub radius: f64,
}

impl Capsule {
    /// A sphere.
    #[inline]
    pub fn sphere(center: DVec3, radius: f64) -> Self {
        Self { start: center, axis: DVec3::ZERO, radius }
    }

    /// A body whose lowest point is at `feet`.
    #[inline]
    pub fn standing(feet: DVec3, up: DVec3, radius: f64, height: f64) -> Self {
        Self { start: feet + up * radius, axis: up * (height - 2.0 * radius).max(0.0), radius }
    }

    /// The capsule's bounds.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        Aabb::new(self.start, self.start + self.axis).grown(self.radius)
    }

    /// The same, with its surface moved out.
    #[inline]
    pub fn grown(self, by: f64) -> Self {
        Self { radius: self.radius + by, ..self }
    }
}

/// Where a sweep or ray first meets something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The share of the motion that was free, from 0 to 1.
    pub fraction: f64,
    /// The point touched.
    pub point: DVec3,
    /// The unit direction from that point toward what was swept. On an edge it is no face's normal.
    pub normal: DVec3,
    /// The body, or the character, that was met.
    pub body: BodyId,
    /// Its surface.
    pub surface: Surface,
    /// Whether the point is on an edge or corner of a triangle.
    pub on_edge: bool,
    /// Whether another character was met.
    pub is_character: bool,
    /// Whether it has a mass. The mass itself would make a hit too large to be copied inline.
    pub(crate) is_dynamic: bool,
    /// Whether its surface carries what stands on it.
    pub(crate) conveys: bool,
    /// Whether it moved during this tick.
    pub(crate) moved: bool,
}

const _: () = assert!(size_of::<Option<Hit>>() <= 128);

/// A sweep or ray that a tick made. See `Controller::sweeps`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sweep {
    /// What was swept, where it began, or the capsule that it is built round. A ray has no radius.
    pub capsule: Capsule,
    /// How far it was asked to go.
    pub motion: DVec3,
    /// What stopped it.
    pub hit: Option<Hit>,
}

/// Something that a volume at rest is partly inside.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overlap {
    /// The unit direction of the way out.
    pub normal: DVec3,
    /// How far that way it is, in metres.
    pub depth: f64,
    /// The body.
    pub body: BodyId,
    pub(crate) key: Key,
    /// Whether the capsule's axis itself is inside, or through, the shape.
    pub(crate) buried: bool,
    pub(crate) moving: bool,
}

/// What a query is asked of. See [`Space::sweep_only`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Filter {
    /// All that stops the moving body. One-way surfaces do so from above.
    Blocking,
    /// The same, less one-way surfaces.
    TwoWay,
    /// What the body must never be inside: solids, less one-way surfaces and characters.
    Solid,
    /// Solids and one-way surfaces, but no characters.
    Scenery,
    /// The solids and one-way surfaces that did not move in this tick.
    Still,
    /// One body, whatever it is.
    Only(BodyId),
}

/// A filter, as it is tried on each part.
#[derive(Clone, Copy)]
struct Wanted {
    kinds: Kinds,
    only: Option<BodyId>,
}

impl Wanted {
    #[inline(always)]
    fn takes(self, part: &Part) -> bool {
        self.kinds.meets(part.kind) && self.only.is_none_or(|id| id == part.id)
    }

    #[inline(always)]
    fn without(self, kinds: Kinds) -> Self {
        Self { kinds: self.kinds.without(kinds), ..self }
    }
}

impl Filter {
    #[inline(always)]
    fn wanted(self) -> Wanted {
        let (solid, scenery) = (
            Kinds::PLAIN | Kinds::PLAIN_BOX | Kinds::MOVER,
            Kinds::LEVEL | Kinds::MOVER | Kinds::ONE_WAY_MOVER,
        );
        let kinds = match self {
            Self::Blocking => scenery | Kinds::CHARACTER,
            Self::TwoWay => solid | Kinds::CHARACTER,
            Self::Solid => solid,
            Self::Scenery => scenery,
            Self::Still => Kinds::LEVEL,
            Self::Only(id) => return Wanted { kinds: scenery | Kinds::VOLUME, only: Some(id) },
        };
        Wanted { kinds, only: None }
    }
}

/// One sweep, as the kernels take it.
#[derive(Clone, Copy)]
struct Cast<'a> {
    capsule: Capsule,
    form: Option<&'a Form>,
    motion: DVec3,
    length: f64,
    /// Edges that the capsule would sink less than this into are passed.
    graze: f64,
    wanted: Wanted,
    up: DVec3,
    /// A face whose normal rises by this much, and that is touched at the start, comes before all else. Only a drop to the
    /// ground has one, so that a body on a floor is not taken to stand on the skirting beside it.
    floor: f64,
}

impl Cast<'_> {
    /// The `floor` of a sweep that prefers none.
    const NO_FLOOR: f64 = f64::INFINITY;

    #[inline(always)]
    fn rests_on(&self, met: &Candidate) -> bool {
        met.edge.is_none()
            && met.time * self.length <= RESTING
            && met.normal.dot(self.up) >= self.floor
    }

    #[inline(always)]
    fn way(&self) -> swept::Swept<Capsule> {
        swept::Swept { volume: self.capsule, motion: self.motion, slack: self.slack() }
    }

    #[inline(always)]
    fn slack(&self) -> f64 {
        self.graze.min(SLACK)
    }
}
