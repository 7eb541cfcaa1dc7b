//! The names that Traceur's files, traces and network share. There is no behaviour here: the kernel
//! passes these values on without knowing one move from another. `traceur` re-exports them all.

mod body_id;
mod button;
mod event;
mod mode;
mod move_id;
mod move_set;
mod own_names;
mod refusal;
#[cfg(feature = "serde")]
pub mod version_1;

pub use self::body_id::BodyId;
pub use self::button::{Button, Buttons};
pub use self::event::{Event, Traversal};
pub use self::mode::Mode;
pub use self::move_id::MoveId;
pub use self::move_set::MoveSet;
pub use self::own_names::hash;
pub use self::refusal::{Reason, Refusal};
