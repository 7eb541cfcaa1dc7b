//! Checks a character's ticks with code that shares nothing with the sweeps or the moves.

mod corners;
mod fault;
mod flow;
mod hull;
mod meetings;
mod passage;
mod solids;
mod speed;
mod steadiness;
#[cfg(test)]
mod tests;
mod tick;
mod wedge;

pub(crate) use self::corners::CornerWatch;
pub use self::fault::Fault;
pub(crate) use self::flow::FlowWatch;
pub(crate) use self::meetings::MeetingWatch;
pub(crate) use self::solids::{Motion, SolidWatch};
pub(crate) use self::speed::SpeedWatch;
pub(crate) use self::steadiness::SteadinessWatch;
pub(crate) use self::tick::{Sample, Stance, Tick};
pub(crate) use self::wedge::WedgeWatch;
