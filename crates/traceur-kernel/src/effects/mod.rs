//! What a game lays on a character, as plain values: modifiers, layers, and places to face or go to.

mod curve;
mod layer;
mod modifier;
mod spot;
mod surface;

pub use self::curve::Curve;
pub use self::layer::{Layer, LayerKind};
pub(crate) use self::modifier::modified;
pub use self::modifier::{DialId, Effect, Modifier};
pub use self::spot::Spot;
pub use self::surface::SurfaceModifiers;

/// The longest that anything is timed, in seconds: a year.
pub(crate) const LONGEST: f64 = 3.2e7;
