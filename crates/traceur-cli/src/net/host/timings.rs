//! How long ticks take.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{Read, Seek};
use std::time::Duration;

use serde::Serialize;

/// Times are rounded up to this many microseconds, which keeps a long run's record small.
const GRAIN: u128 = 10;

/// The spread of a time, in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Percentiles {
    /// The median.
    pub p50: f64,
    /// The 99th percentile.
    pub p99: f64,
    /// The longest.
    pub max: f64,
}

impl fmt::Display for Percentiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "median {:.2} ms, 99% {:.2} ms, longest {:.2} ms", self.p50, self.p99, self.max)
    }
}

/// How many times took each number of grains.
#[derive(Debug, Default)]
pub(super) struct Timings(BTreeMap<u128, u64>);

impl Timings {
    pub(crate) fn add(&mut self, time: Duration) {
        *self.0.entry(time.as_micros().div_ceil(GRAIN)).or_default() += 1;
    }

    pub(crate) fn percentiles(&self) -> Percentiles {
        let total: u64 = self.0.values().sum();
        let at = |percent: u64| {
            let mut below = 0;
            let found = self.0.iter().find(|&(_, count)| {
                below += count;
                below * 100 >= total * percent
            });
            found.map_or(0.0, |(grains, _)| (grains * GRAIN) as f64 / 1000.0)
        };
        Percentiles { p50: at(50), p99: at(99), max: at(100) }
    }
}

/// The processor time of one thread, as Linux's scheduler counts it. That count is exact just after
/// a sleep, and otherwise up to one of the scheduler's ticks behind.
#[derive(Debug)]
pub(super) struct CpuClock {
    counters: File,
    nanoseconds: u64,
}

impl CpuClock {
    pub(crate) fn of_this_thread() -> Option<Self> {
        let counters = File::open("/proc/thread-self/schedstat").ok()?;
        let mut clock = Self { counters, nanoseconds: 0 };
        clock.lap().map(|_| clock)
    }

    /// The time spent since the last lap.
    pub(crate) fn lap(&mut self) -> Option<Duration> {
        let mut text = String::new();
        self.counters.rewind().and_then(|()| self.counters.read_to_string(&mut text)).ok()?;
        let now: u64 = text.split(' ').next()?.parse().ok()?;
        Some(Duration::from_nanos(now.checked_sub(std::mem::replace(&mut self.nanoseconds, now))?))
    }
}
