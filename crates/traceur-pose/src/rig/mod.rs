//! A game's own skeleton and clips, fitted to the level.

mod animation;
mod animator;
mod checks;
mod elbow_room;
mod follow;
mod footfalls;
mod grasp;
mod holds;
mod look;
mod mixer;
mod names;
mod obstacle;
mod placement;
mod posed;
mod skeleton;
mod usual;
mod walk;
mod warp;

pub use self::animator::{Animator, Controls};
pub use self::names::Bone;
pub use self::placement::Placement;
pub use self::posed::Posed;
pub use self::skeleton::Skeleton;
pub use self::usual::usual_clips;
