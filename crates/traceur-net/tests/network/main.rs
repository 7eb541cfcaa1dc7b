//! Servers and clients under simulated time, and over loopback.

mod bad_messages;
mod meetings;
mod prediction;
mod recordings;
mod remotes;
mod rig;
#[cfg(feature = "scene")]
mod rules;
mod scene;
#[cfg(feature = "udp")]
mod udp;
