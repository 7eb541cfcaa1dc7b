//! What the built-in moves share, for a game's own to use too.
//!
//! Like the moves themselves, all of it is written on the public [`Motor`](traceur_kernel::Motor).

/// Declares dials that tuning files hold.
macro_rules! stored_dials {
    ($($group:tt)+) => {
        traceur_kernel::dials! {
            #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
            #[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
            $($group)+
        }
    };
}

mod approach;
pub(crate) mod climb;
pub(crate) mod data;
pub(crate) mod fall;
pub(crate) mod grips;
pub(crate) mod hang;
mod holding;
mod incline;
mod jump;
pub(crate) mod ladder;
mod momentum;
mod root_motion;
mod settle;
pub(crate) mod shared_dials;
pub(crate) mod slide;
pub(crate) mod spin;
mod steering;
pub(crate) mod swim;
pub(crate) mod swing;
pub(crate) mod things;
pub(crate) mod traverse;
pub(crate) mod walk;
mod wall;
pub(crate) mod wall_run;

pub use self::approach::making_for;
pub use self::holding::{draw_toward, stand_off, take_hold, top_out};
pub use self::jump::{jump_off, launch_speed, take_off};
pub use self::momentum::boosted;
pub use self::steering::{look, steer, steer_in_air, top_speed};
