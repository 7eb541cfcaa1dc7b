//! Servers and clients under simulated time, and over loopback.

mod bad_messages;
mod bodies;
mod driven;
mod lives;
mod meetings;
mod messages;
mod prediction;
mod recordings;
mod remotes;
mod rig;
mod rules;
#[cfg(feature = "scene")]
mod scene;
mod shots;
mod taps;
#[cfg(feature = "udp")]
mod udp;
