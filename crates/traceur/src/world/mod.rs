//! What a host tells Traceur about its level, and a ready-made host.

mod body;
mod bounds;
mod gather;
mod pose;
mod shape;
mod simple;

use glam::DVec3;

pub use self::body::{Body, BodyId, Role, Surface};
pub use self::bounds::Aabb;
pub use self::gather::Gather;
pub(crate) use self::gather::{Gathered, Part, Primitive, Traits};
pub use self::pose::Pose;
pub use self::shape::{Shape, ShapeKind};
pub use self::simple::{Gravity, SimpleWorld};
pub(crate) use self::simple::{MAX_GRAVITY, fresh_stamp};

/// A level, as a character sees it. The host hands over shapes; Traceur does every sweep itself.
///
/// Results never depend on the order in which shapes are handed over, nor on extra ones.
pub trait World {
    /// Adds to `near` every body that touches [`Gather::bounds`] now or passed through them during
    /// this tick.
    fn gather(&self, near: &mut Gather<'_>);

    /// A body by its id, or `None` once it is gone.
    fn body(&self, id: BodyId) -> Option<Body>;

    /// A number that changes whenever [`Self::gather`] would give something else for these bounds.
    /// While it stays the same, a character reuses what it gathered, and one at rest costs next to
    /// nothing. The default, `None`, makes it
    /// gather on every tick.
    fn revision(&self, _bounds: &Aabb) -> Option<u64> {
        None
    }

    /// The acceleration of gravity at a point (m/s²). Up is its opposite; zero leaves up as it was.
    fn gravity(&self, _at: DVec3) -> DVec3 {
        Gravity::EARTH
    }

    /// Whether all that lies within the bounds has been loaded. Where it has not, a character waits.
    fn is_loaded(&self, _bounds: &Aabb) -> bool {
        true
    }
}

/// A number that looks random, and is another for each count.
fn scrambled(count: u64) -> u64 {
    let spread = count.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mixed = (spread ^ (spread >> 31)).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    mixed ^ (mixed >> 29)
}
