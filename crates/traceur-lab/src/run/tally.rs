//! Counts of modes and events, by the names they have in a trace.

use std::collections::BTreeMap;

use serde::Serialize;
use traceur::Event;
use traceur_level::EventPattern;

use super::TraceLine;

/// What tells one event from another in an expectation.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct EventName {
    kind: String,
    move_name: Option<String>,
    reason: Option<String>,
}

impl EventName {
    fn of(event: &Event) -> Self {
        let json = serde_json::to_value(event).unwrap_or_default();
        let field = |name: &str| json[name].as_str().map(str::to_owned);
        let kind = field("kind").unwrap_or_default();
        Self { kind, move_name: field("move"), reason: field("reason") }
    }
}

/// How many ticks were spent in each mode, and how often each event happened.
///
/// It serialises as three maps from names to counts: `modes`, `moves` and `events`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    modes: BTreeMap<&'static str, u64>,
    events: BTreeMap<EventName, u64>,
}

impl Tally {
    pub(crate) fn add(&mut self, line: &TraceLine) {
        *self.modes.entry(line.mode.name()).or_default() += 1;
        for event in &line.events {
            *self.events.entry(EventName::of(event)).or_default() += 1;
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        for (mode, ticks) in &other.modes {
            *self.modes.entry(mode).or_default() += ticks;
        }
        for (name, count) in &other.events {
            *self.events.entry(name.clone()).or_default() += count;
        }
    }

    /// The ticks spent in each mode.
    pub fn modes(&self) -> BTreeMap<&str, u64> {
        self.modes.clone()
    }

    /// How many events there were of each kind.
    pub fn events(&self) -> BTreeMap<&str, u64> {
        self.sum_by(|name| Some(&name.kind))
    }

    /// How often each move was started, by the `move` of its `traversed` event.
    pub fn moves(&self) -> BTreeMap<&str, u64> {
        self.sum_by(|name| name.move_name.as_deref().filter(|_| name.kind == "traversed"))
    }

    /// How many events match a pattern, whatever its `count`.
    pub fn count(&self, pattern: &EventPattern) -> u64 {
        let allows =
            |wanted: &Option<String>, got: &Option<String>| wanted.is_none() || wanted == got;
        let matching = self.events.iter().filter(|(name, _)| {
            name.kind == pattern.kind
                && allows(&pattern.move_name, &name.move_name)
                && allows(&pattern.reason, &name.reason)
        });
        matching.map(|(_, count)| count).sum()
    }

    fn sum_by(&self, key: impl Fn(&EventName) -> Option<&str>) -> BTreeMap<&str, u64> {
        let mut sums = BTreeMap::new();
        for (key, count) in self.events.iter().filter_map(|(name, count)| Some((key(name)?, count)))
        {
            *sums.entry(key).or_default() += count;
        }
        sums
    }

    /// The modes with their shares of the ticks, most used first: `ground 80.0%, air 20.0%`.
    pub(crate) fn mode_shares(&self) -> String {
        let total: u64 = self.modes.values().sum();
        list(&self.modes, |name, ticks| {
            format!("{name} {:.1}%", 100.0 * ticks as f64 / total as f64)
        })
    }
}

/// Names with their counts, most frequent first: `jumped 3, landed 2`.
pub(crate) fn counts(counts: &BTreeMap<&str, u64>) -> String {
    list(counts, |name, count| format!("{name} {count}"))
}

fn list(counts: &BTreeMap<&str, u64>, item: impl Fn(&str, u64) -> String) -> String {
    let mut sorted: Vec<_> = counts.iter().collect();
    sorted.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let items: Vec<String> = sorted.into_iter().map(|(name, &count)| item(name, count)).collect();
    if items.is_empty() { "none".into() } else { items.join(", ") }
}

impl Serialize for Tally {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let maps = [("modes", self.modes()), ("moves", self.moves()), ("events", self.events())];
        serializer.collect_map(maps)
    }
}
