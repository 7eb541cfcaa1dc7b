//! Feet, hands, cues and cameras, judged from what they put out.

mod camera;
mod course;
mod feet;
mod ik;
mod moves;
mod record;
mod rigs;
mod trunk;
