//! The time of a moving solid that has stopped or turned back for somebody, and so no longer keeps the scene's.

use traceur::{BodyId, Cache, Event, Filter, QueryFilter, World};

use super::Stage;
use crate::{OnCrush, Solid};

/// A solid that has stopped goes on once this many ticks of its motion would touch nobody: more than it backed off by.
const TICKS_CLEAR: f64 = 4.0;

/// Saved games hold its fields by name.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct Clock {
    /// The time that its pose is for.
    time: f64,
    /// 1 while it goes on, -1 while it goes back, and 0 while it waits.
    rate: f64,
    /// It goes back no further than this time.
    earliest: f64,
    victim: BodyId,
}

impl Clock {
    /// Gives its time at the start and the end of a tick.
    pub(super) fn advance(&mut self, dt: f64) -> (f64, f64) {
        let before = self.time;
        self.time = (before + self.rate * dt).max(self.earliest);
        if self.rate < 0.0 && self.time == self.earliest {
            self.rate = 1.0;
        }
        (before, self.time)
    }
}

impl Stage {
    /// Has the solids with an `on_crush` answer what the host's characters reported in the tick that was last set.
    /// From the first crush on, ticks must be set in order.
    pub fn answer_crushes(&mut self) {
        for (index, solid, range) in &self.changing {
            let Some(motion) = solid.motion.filter(|it| it.on_crush != OnCrush::GoOn) else {
                continue;
            };
            let ids = || self.pieces[range.clone()].iter().map(|piece| piece.id);
            let crushes = |event: &Event| matches!(event, Event::Crushed { body, .. } if ids().any(|id| id == *body));
            let crushed = self
                .host
                .characters
                .as_slice()
                .iter()
                .filter(|it| it.report().events().iter().any(crushes));
            let clock = self.clocks.get(index).copied();
            if let Some(victim) = crushed.map(|character| character.id).min() {
                if clock.is_none_or(|it| it.rate >= 0.0) {
                    let time = clock.map_or(self.times[1], |it| it.time);
                    let earliest = motion
                        .reverse_every
                        .map_or(0.0, |leg| ((time / leg).ceil() - 1.0).max(0.0) * leg);
                    self.clocks.insert(*index, Clock { time, rate: -1.0, earliest, victim });
                }
            } else if let Some(clock) =
                clock.filter(|it| it.rate <= 0.0 && motion.on_crush == OnCrush::Stop)
            {
                let rate =
                    if ids().any(|id| self.would_touch(solid, id, &clock)) { 0.0 } else { 1.0 };
                self.clocks.insert(*index, Clock { rate, ..clock });
            }
        }
    }

    fn would_touch(&self, solid: &Solid, piece: BodyId, clock: &Clock) -> bool {
        let Some((_, body)) =
            self.host.characters.volumes(QueryFilter::ALL).find(|it| it.0 == clock.victim)
        else {
            return false;
        };
        let later = solid.pose(clock.time + TICKS_CLEAR * (self.times[1] - self.times[0]));
        // The solid is where it is, so the body is swept the other way.
        let way = solid.pose(clock.time).to_world(later.to_local(body.start)) - body.start;
        let world: &dyn World = &self.host.world;
        Cache::new()
            .space(world, u32::MAX)
            .sweep_only(Filter::Only(piece), body.grown(traceur::SKIN), way)
            .is_some()
    }
}
