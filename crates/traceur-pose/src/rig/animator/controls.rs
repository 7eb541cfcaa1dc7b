//! What a game tells an animator.

use traceur::glam::DVec3;

use crate::Stride;
use crate::error::{Error, check, check_vector};

/// What a game tells an [`Animator`](crate::Animator).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Controls {
    /// A point in the world for the head to turn to, as far as a neck goes.
    pub look_at: Option<DVec3>,
    /// Whether the game's own pose is shown where there is no clip, in place of the mannequin's.
    pub own_pose: bool,
    /// How much the spine, arms and head take the game's own pose whatever else plays, from 0 to 1.
    pub upper_body: f64,
    /// Whether the left and the right hand are kept off holds, as for a sword.
    pub busy_hands: [bool; 2],
    /// Where the game's own walk is in its cycle. With `None`, its footfalls are found by watching it.
    pub stride: Option<Stride>,
}

impl Controls {
    pub(super) fn check(&self) -> Result<(), Error> {
        check("upper_body", self.upper_body, 0.0, 1.0)?;
        self.look_at.map_or(Ok(()), |point| check_vector("look_at", point))?;
        self.stride.as_ref().map_or(Ok(()), Stride::check)
    }
}
