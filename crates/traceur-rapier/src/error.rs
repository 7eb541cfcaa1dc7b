//! What can go wrong.

use rapier3d::geometry::ColliderHandle;
use traceur::{BodyId, Role};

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
    /// A key is one of the ids that colliders have by themselves.
    #[error("the key {0} is below 2^32, and so may be another collider's id")]
    SmallKey(BodyId),
    /// Traceur turned down an input, a state, a surface or a body.
    #[error(transparent)]
    Traceur(#[from] traceur::Error),
}

/// Something about a collider that Traceur could not use. See [`Bridge::new`](crate::Bridge::new).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Fault {
    /// The collider.
    pub collider: ColliderHandle,
    /// Its handle and `user_data`, what is wrong, and what happens instead.
    pub message: String,
}
