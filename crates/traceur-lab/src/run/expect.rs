//! Holds a character's run against what its scene expects.

use traceur_level::{EventPattern, Expect};

use super::{Tally, TraceLine};

/// One sentence for each expectation that does not hold.
pub(crate) fn unmet(expect: &Expect, last: &TraceLine, tally: &Tally) -> Vec<String> {
    let mut unmet = Vec::new();
    if let Some(goal) = expect.position {
        let miss = last.position.distance(goal);
        if miss.is_nan() || miss > expect.within {
            let (within, end) = (expect.within, last.position);
            unmet.push(format!("expected to end within {within} m of {goal}, but ended {miss:.3} m away at {end:.3}"));
        }
    }
    let holds = |mode: &str| mode == last.mode.name() || mode == "custom" && last.mode.is_own();
    if let Some(mode) = expect.mode.as_ref().filter(|mode| !holds(mode)) {
        unmet.push(format!("expected to end in mode {mode}, but ended in {}", last.mode));
    }
    for pattern in &expect.events {
        let (name, seen) = (describe(pattern), tally.count(pattern));
        match pattern.count {
            Some(count) if count != seen => {
                unmet.push(format!("expected {count} of {name}, but saw {seen}"))
            }
            None if seen == 0 => unmet.push(format!("expected {name}, but it never happened")),
            _ => {}
        }
    }
    for pattern in &expect.never {
        let seen = tally.count(pattern);
        if pattern.count.map_or(seen > 0, |count| seen == count) {
            unmet.push(format!("expected never to see {}, but saw {seen}", describe(pattern)));
        }
    }
    unmet
}

fn describe(pattern: &EventPattern) -> String {
    let details = [&pattern.move_name, &pattern.reason].into_iter().flatten();
    let words: Vec<&str> = [&pattern.kind].into_iter().chain(details).map(String::as_str).collect();
    format!("`{}`", words.join(" "))
}
