//! Trains, by the rules of Quake's `plats.qc`. Lengths are in map units.

use std::collections::HashSet;

use traceur::Aabb;

use super::entity::Entity;
use super::fate::pause_of;
use super::wiring::Wiring;
use crate::circuit::{Circuit, Stop};
use crate::error::Result;
use crate::limits::{SECONDS, STOPS};
use crate::model::check_count;

const SPEED: f64 = 100.0;

/// A train's lowest corner, or its `origin` brush, goes from one `path_corner` to the next. In Quake
/// a negative `wait` stops it for good, and in the later games until it `restarts` at a firing.
pub(super) fn circuit(
    train: &Entity,
    bounds: Aabb,
    wiring: &Wiring<'_>,
    restarts: bool,
) -> Result<Option<Circuit>> {
    let (mut corners, mut seen) = (Vec::<&Entity>::new(), HashSet::new());
    let mut next = wiring.target_of(train);
    while let Some(corner) = next.filter(|&it| seen.insert(std::ptr::from_ref(it))) {
        // The first corner's wait is not read at the start.
        let is_last = corner.waits_for_ever() && !corners.is_empty() && !restarts;
        corners.push(corner);
        check_count(corners.len(), STOPS / 2, "corners on one train's path")?;
        next = wiring.target_of(corner).filter(|_| !is_last);
    }
    let again = next.and_then(|next| corners.iter().position(|&it| std::ptr::eq(it, next)));
    let is_named = train.text("targetname").is_some();
    let loops_from = again.filter(|&first| first == 0 || first + 1 < corners.len());
    // The way into a loop is gone before a player comes, unless the train waits for one.
    match loops_from {
        Some(first) if is_named => {
            corners.extend(Vec::from_iter((1..=first).rev().map(|it| corners[it])))
        }
        first => _ = corners.drain(..first.unwrap_or(0)),
    }
    let is_loop = loops_from.is_some();
    let pause = pause_of(bounds.max - bounds.min);
    let stops = corners.iter().enumerate().map(|(index, corner)| {
        let is_end = !is_loop && (index == 0 || index + 1 == corners.len());
        let is_called = index == 0 && is_named;
        let wait = corner.number("wait").unwrap_or_default().min(SECONDS);
        let wait = if wait < 0.0 || is_end || is_called { wait.max(pause) } else { wait };
        Some(Stop::new(corner.vector("origin")? - train.pivot.unwrap_or(bounds.min), wait))
    });
    let Some(mut stops) = stops.collect::<Option<Vec<_>>>().filter(|it| !it.is_empty()) else {
        return Ok(None);
    };
    // One that nothing starts sets off at once, so it is not there to be met later.
    if let [first, .., last] = &mut stops[..]
        && !(is_loop || is_named)
    {
        (first.wait, last.wait) = (0.0, SECONDS);
    }
    // One that would stop for good is put back the way that it went.
    if !is_loop && stops.len() > 1 {
        let back = stops[1..].iter().rev().map(|stop| stop.with_reset(true));
        stops.splice(stops.len() - 1.., Vec::from_iter(back));
    }
    Ok(Some(Circuit::new(stops, train.speed(SPEED))))
}
