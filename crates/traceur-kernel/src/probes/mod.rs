//! Is there an edge here, a wall, a top, water, a line? Each is asked in one place, of the motor,
//! and none moves the body.

mod ledge;
mod line;
mod obstacle;
mod profile;
mod rails;
mod slope;
mod tagged;
mod thing;
mod tops;
mod wall;
mod water;

pub use self::ledge::{Ledge, Window};
pub use self::line::Line;
pub use self::rails::{Ladder, Rails};
pub use self::thing::Thing;
pub use self::tops::Tops;
pub use self::wall::Wall;
pub use self::water::Water;

/// What lies about on a floor or a wall, or is offset in it, sticks out by up to this, in metres.
pub const CLUTTER: f64 = 0.08;
