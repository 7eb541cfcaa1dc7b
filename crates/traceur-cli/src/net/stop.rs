//! When a command that runs in real time ends.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::{Context, Result};

/// Says when to stop: on Ctrl-C or a request to terminate, or after so many seconds.
pub(super) fn stopper(seconds: Option<f64>) -> Result<impl Fn() -> bool> {
    static ASKED: AtomicBool = AtomicBool::new(false);
    ctrlc::set_handler(|| ASKED.store(true, Ordering::Relaxed)).context("cannot catch Ctrl-C")?;
    let start = Instant::now();
    Ok(move || {
        ASKED.load(Ordering::Relaxed)
            || seconds.is_some_and(|most| start.elapsed().as_secs_f64() >= most)
    })
}

pub(super) fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&seconds: &f64| seconds > 0.0).ok_or("it must be a number above 0")
}
