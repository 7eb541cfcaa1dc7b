//! Is there an edge here, a wall, a top, water, a line? Each is asked in one place, of the motor,
//! and none moves the body.

mod ledge;
mod line;
mod obstacle;
mod rails;
mod slope;
mod wall;
mod water;

pub use self::ledge::{Ledge, Window};
pub use self::line::Line;
pub use self::obstacle::Tops;
pub use self::rails::Rails;
pub use self::water::Water;
