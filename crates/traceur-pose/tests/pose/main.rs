//! Feet, hands, cues and cameras, judged from what they put out.

mod camera;
mod course;
mod feet;
mod figure;
mod ik;
mod looks;
mod moves;
mod record;
mod rigs;
#[path = "../../examples/strips/take.rs"]
mod take;
mod trunk;
mod watch;
