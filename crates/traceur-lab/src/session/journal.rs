//! What a character was refused, in words.

use std::collections::VecDeque;

use traceur::Event;

const MOST_ENTRIES: usize = 512;

/// A log of refusals, dropped presses and mishaps.
#[derive(Clone, Debug, Default)]
pub struct Journal(VecDeque<Entry>);

/// One line of a [`Journal`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// When it first happened.
    pub tick: u64,
    /// What happened.
    pub text: String,
    /// It went on happening until this tick.
    last_tick: u64,
}

impl Journal {
    /// The entries up to a tick, the latest first.
    pub fn until(&self, tick: u64) -> impl Iterator<Item = &Entry> {
        self.0.iter().rev().filter(move |entry| entry.tick <= tick)
    }

    /// Logs an event, if it is a refusal or a mishap.
    pub fn note(&mut self, tick: u64, event: &Event) {
        let text = match *event {
            Event::Refused { id, refusal, .. } => format!("{id} refused: {refusal}"),
            Event::Interrupted { id, reason, .. } => format!("{id} cut short: {reason}"),
            Event::InputDropped { button, reason, .. } => {
                format!("{button:?} press dropped: {reason}").to_lowercase()
            }
            Event::Stuck { reason, .. } => format!("stuck: {reason}"),
            Event::Crushed { .. } => "crushed".into(),
            _ => return,
        };
        match self.0.back_mut() {
            Some(last) if last.text == text && tick <= last.last_tick + 1 => last.last_tick = tick,
            _ => self.0.push_back(Entry { tick, text, last_tick: tick }),
        }
        if self.0.len() > MOST_ENTRIES {
            self.0.pop_front();
        }
    }

    pub(super) fn forget_after(&mut self, tick: u64) {
        self.0.retain(|entry| entry.tick <= tick);
    }
}
