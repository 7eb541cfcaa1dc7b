//! A client's counters.

/// A readout of a client's link and prediction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ClientStats {
    /// The round trip, in seconds, with the waits for the next tick and frame.
    pub round_trip: f64,
    /// The recent share of snapshots that were lost or overtaken.
    pub loss: f64,
    /// How long before its tick an input is meant to arrive, in seconds.
    pub input_buffer: f64,
    /// How far the others are drawn behind the own character, in seconds.
    pub view_delay: f64,
    /// The last tick on which the server has ruled.
    pub confirmed_tick: u64,
    /// How often the prediction was wrong, by any amount.
    pub corrections: u64,
    /// The furthest that one correction moved the body, in metres.
    pub largest_correction: f64,
    /// Button presses made.
    pub presses: u64,
    /// The size of all messages received.
    pub bytes_received: u64,
    /// Messages dropped as malformed, repeated or overtaken.
    pub dropped: u64,
}
