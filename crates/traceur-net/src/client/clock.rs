//! Keeps a client's two timelines in step with the server: its own, ahead, and the others', behind.

/// How much of each new sample goes into an average: about half a second's worth.
const GAIN: f64 = 0.1;
/// The same for the share of snapshots lost, which needs more of them.
const LOSS_GAIN: f64 = 0.02;
/// The margin for jitter, in mean deviations.
const DEVIATIONS: f64 = 3.0;
/// Spare messages for each unit of loss: one at 8% and three at 25% leave about 1% late.
const SPARES_PER_LOSS: f64 = 12.0;
const MAX_SPARES: f64 = 4.0;
/// How much faster or slower than real time a timeline may run. 5% is not seen.
const SLEW: f64 = 0.05;
/// A timeline further out than this, in seconds, is set at once.
const SNAP: f64 = 0.25;

/// The difference between the server's tick and the local time, in ticks.
#[derive(Debug, Default)]
struct Offset {
    mean: f64,
    deviation: f64,
    in_use: Option<f64>,
    has_sample: bool,
}

impl Offset {
    fn sample(&mut self, value: f64, snap: f64) {
        let error = value - self.mean;
        // Far more than jitter: one side has been held up, or the route has changed.
        if !self.has_sample || error.abs() > 2.0 * snap + DEVIATIONS * self.deviation {
            (self.mean, self.has_sample) = (value, true);
        } else {
            self.mean += GAIN * error;
            self.deviation += GAIN * (error.abs() - self.deviation);
        }
    }

    fn steer(&mut self, margin: f64, elapsed: f64, snap: f64) {
        let (goal, most) = (self.mean + margin, SLEW * elapsed);
        let near = self.in_use.filter(|now| (goal - now).abs() <= snap);
        let next = near.map_or(goal, |now| now + (goal - now).clamp(-most, most));
        self.in_use = self.has_sample.then_some(next);
    }
}

#[derive(Debug, Default)]
pub(super) struct Clock {
    tick_rate: f64,
    /// The ticks between snapshots.
    interval: f64,
    /// The local time, in ticks.
    now: f64,
    /// From the sending of a message to the server's tick on its arrival.
    up: Offset,
    /// From the arrival of a snapshot to its tick.
    down: Offset,
    stamp: Option<u64>,
    snapshot: Option<u64>,
    pub loss: f64,
}

impl Clock {
    pub(crate) fn new(tick_rate: f64) -> Self {
        Self {
            tick_rate,
            interval: crate::wire::snapshot_interval(tick_rate) as f64,
            ..Self::default()
        }
    }

    pub(crate) fn advance(&mut self, seconds: f64) {
        self.now += seconds * self.tick_rate;
    }

    /// The local time in milliseconds.
    pub(crate) fn stamp(&self) -> u64 {
        (1000.0 * self.now / self.tick_rate) as u64
    }

    /// Notes the snapshot of `tick`, which says that `stamp` reached the server at `stamp_tick`.
    pub(crate) fn note(&mut self, tick: u64, stamp: u64, stamp_tick: u64) {
        let snap = SNAP * self.tick_rate;
        if self.stamp < Some(stamp) {
            self.stamp = Some(stamp);
            self.up.sample(stamp_tick as f64 - stamp as f64 / 1000.0 * self.tick_rate, snap);
        }
        self.down.sample(tick as f64 - self.now, snap);
        if let Some(last) = self.snapshot.replace(tick) {
            // An outage says little about the link that follows it.
            let lost = ((tick - last) as f64 / self.interval - 1.0).clamp(0.0, MAX_SPARES);
            self.loss += LOSS_GAIN * (lost - (lost + 1.0) * self.loss);
        }
    }

    /// Moves both timelines toward where the samples put them.
    pub(crate) fn steer(&mut self, seconds: f64) {
        let (elapsed, snap) = (seconds * self.tick_rate, SNAP * self.tick_rate);
        self.up.steer(self.input_buffer(), elapsed, snap);
        let behind = self.interval * (1.5 + self.spares()) + DEVIATIONS * self.down.deviation;
        self.down.steer(-behind, elapsed, snap);
    }

    fn spares(&self) -> f64 {
        (SPARES_PER_LOSS * self.loss).min(MAX_SPARES)
    }

    /// How many ticks before it is needed an input should arrive.
    pub(crate) fn input_buffer(&self) -> f64 {
        1.5 + self.spares() + DEVIATIONS * self.up.deviation
    }

    /// In seconds.
    pub(crate) fn round_trip(&self) -> f64 {
        (self.up.mean - self.down.mean).max(0.0) / self.tick_rate
    }

    /// The moment, in the server's ticks, at which to draw the own character and the level.
    pub(crate) fn own_time(&self) -> f64 {
        self.now + self.up.in_use.unwrap_or(0.0)
    }

    /// The moment at which to draw the others.
    pub(crate) fn others_time(&self) -> f64 {
        self.now + self.down.in_use.unwrap_or(0.0)
    }
}
