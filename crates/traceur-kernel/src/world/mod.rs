//! What a host tells Traceur about its level.

mod body;
mod bounds;
mod gather;
mod gathered;
mod gravity;
mod mover;
mod part;
mod pose;
mod shape;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::DVec3;
use traceur_names::BodyId;

pub use self::body::{Body, Role, Surface};
pub use self::bounds::Aabb;
pub use self::gather::Gather;
pub(crate) use self::gathered::Gathered;
pub use self::gravity::Gravity;
pub(crate) use self::gravity::MAX_GRAVITY;
pub use self::mover::Mover;
pub(crate) use self::part::{Kinds, Marks, Part, Traits};
pub use self::pose::Pose;
pub(crate) use self::shape::{Mesh, Pieces, cluster};
pub use self::shape::{Shape, ShapeKind};

/// A level, as a character sees it. The host hands over shapes; Traceur does every sweep itself.
///
/// Results never depend on the order in which shapes are handed over, nor on extra ones.
///
/// ```
/// use traceur::{Body, BodyId, Character, Controller, Gather, Shape, World};
///
/// struct Floor(Shape);
///
/// impl World for Floor {
///     fn gather(&self, near: &mut Gather<'_>) {
///         near.add(BodyId(0), &Body::default(), &self.0);
///     }
///
///     fn body(&self, id: BodyId) -> Option<Body> {
///         (id == BodyId(0)).then(Body::default)
///     }
/// }
///
/// let mut hero = Character::new(&Controller::default(), [0.0, 0.5, 0.0]);
/// hero.tick(&Floor(Shape::cuboid([20.0, 1.0, 20.0])?), 1.0 / 60.0)?;
/// assert!(hero.state.is_grounded());
/// # Ok::<(), traceur::Error>(())
/// ```
pub trait World {
    /// Adds to `near` every body that touches [`Gather::bounds`] now or passed through them during
    /// this tick.
    fn gather(&self, near: &mut Gather<'_>);

    /// A body by its id, or `None` once it is gone.
    fn body(&self, id: BodyId) -> Option<Body>;

    /// A number that changes whenever [`Self::gather`] would give something else for these bounds.
    /// While it stays the same, a character reuses what it gathered, and one at rest costs next to
    /// nothing. The default, `None`, makes it gather on every tick. See [`fresh_revision`].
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

    /// Whether it has doors or loads, and its host acts on [`Report::handling`](crate::Report::handling).
    /// If not, they are plain solids, and no character spends time looking for them.
    fn moves_things(&self) -> bool {
        false
    }

    /// Whether it has doors that a physics engine swings: bodies with [`Role::Door`] and a mass, on hinges of the
    /// engine's. Characters push those ahead of them with [impulses](crate::Report::impulses).
    fn has_hinged_doors(&self) -> bool {
        false
    }
}

macro_rules! worlds_behind {
    ($($pointer:ty),+) => {
        $(impl<W: World + ?Sized> World for $pointer {
            fn gather(&self, near: &mut Gather<'_>) {
                (**self).gather(near);
            }

            fn body(&self, id: BodyId) -> Option<Body> {
                (**self).body(id)
            }

            fn revision(&self, bounds: &Aabb) -> Option<u64> {
                (**self).revision(bounds)
            }

            fn gravity(&self, at: DVec3) -> DVec3 {
                (**self).gravity(at)
            }

            fn is_loaded(&self, bounds: &Aabb) -> bool {
                (**self).is_loaded(bounds)
            }

            fn moves_things(&self) -> bool {
                (**self).moves_things()
            }

            fn has_hinged_doors(&self) -> bool {
                (**self).has_hinged_doors()
            }
        })+
    };
}

worlds_behind!(&W, Box<W>, Arc<W>);

/// A number for [`World::revision`] that no world has had, so that a cache can pass between worlds and
/// their clones. The numbers look random: keep one for each body that changes, and the wrapping sum
/// of those within the bounds is a revision too.
pub fn fresh_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    scrambled(NEXT.fetch_add(1, Ordering::Relaxed))
}

/// A number that looks random, and is another for each count.
pub(crate) fn scrambled(count: u64) -> u64 {
    let spread = count.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mixed = (spread ^ (spread >> 31)).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    mixed ^ (mixed >> 29)
}
