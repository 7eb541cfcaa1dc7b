//! A seeded network in memory. lightyear's own conditioner takes no seed.

use std::time::Duration;

use bevy::prelude::*;
use lightyear::link::{SendPayload, recv_payload_from_bytes};
use lightyear::prelude::Link;

/// A packet takes from 65 to 85 ms, so some overtake others.
pub const LEAST_DELAY: Duration = Duration::from_millis(65);
const JITTER: Duration = Duration::from_millis(20);
/// The share of packets that never arrive.
const LOSS: f64 = 0.05;

/// One direction of the line.
pub struct Wire {
    dice: fastrand::Rng,
    in_flight: Vec<(Duration, SendPayload)>,
    pub sent: usize,
    pub lost: usize,
}

impl Wire {
    pub fn new(seed: u64) -> Self {
        Self { dice: fastrand::Rng::with_seed(seed), in_flight: Vec::new(), sent: 0, lost: 0 }
    }

    pub fn take_from(&mut self, mut end: EntityWorldMut, now: Duration) {
        let mut link = end.get_mut::<Link>().expect("each end is a link");
        for packet in link.send.drain() {
            self.sent += 1;
            if self.dice.f64() < LOSS {
                self.lost += 1;
            } else {
                self.in_flight.push((now + LEAST_DELAY + JITTER.mul_f64(self.dice.f64()), packet));
            }
        }
        self.in_flight.sort_by_key(|&(due, _)| due);
    }

    pub fn deliver_to(&mut self, mut end: EntityWorldMut, now: Duration) {
        let mut link = end.get_mut::<Link>().expect("each end is a link");
        for (_, packet) in self.in_flight.extract_if(.., |(due, _)| *due <= now) {
            link.recv.push_raw(recv_payload_from_bytes(packet));
        }
    }
}
