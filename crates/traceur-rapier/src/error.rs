//! What can go wrong.

use rapier3d::geometry::ColliderHandle;
use traceur::Role;

/// Why a call was turned down.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The physics world holds no such collider.
    #[error("the physics world has no collider {:?}", .0.into_raw_parts())]
    NoSuchCollider(ColliderHandle),
    /// The collider's shape cannot play the role.
    #[error("the role {role:?} needs {needs}")]
    #[non_exhaustive]
    WrongShape {
        /// The role that was asked for.
        role: Role,
        /// What it needs, such as "a capsule".
        needs: &'static str,
    },
    /// Traceur turned down an input, a state, a surface or a body.
    #[error(transparent)]
    Traceur(#[from] traceur::Error),
}

/// A shape that characters cannot collide with. See [`Bridge::new`](crate::Bridge::new).
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error(
    "characters pass through the {shape} shape of collider {:?} (user data {user_data}): {reason}",
    .collider.into_raw_parts()
)]
#[non_exhaustive]
pub struct Skipped {
    /// The collider. The other parts of a compound still collide.
    pub collider: ColliderHandle,
    /// Its `user_data`.
    pub user_data: u128,
    /// Rapier's name for the kind of shape.
    pub shape: String,
    /// Why it cannot be taken.
    pub reason: String,
}
