//! Steers one leg of a route by looking at where the character is.

use traceur::Tuning;
use traceur::glam::{DMat3, DVec3};
use traceur_level::{EventPattern, Span, Station, Step};

use super::route::{Leg, Until};
use crate::geometry::level_axes;
use crate::run::{Puppet, Set, Tally, TraceLine};

/// How near a waypoint counts as there, in metres: on the level, and in height.
const NEAR: f64 = 0.12;
const LEVEL: f64 = 0.25;
/// Slower than this, in m/s, is at rest.
const AT_REST: f64 = 0.05;

/// A station's own frame: ahead, up and right.
pub(super) struct Frame {
    origin: DVec3,
    axes: DMat3,
}

impl Frame {
    pub fn new(station: &Station, up: DVec3) -> Self {
        let facing = station.facing.unwrap_or_default().reject_from_normalized(up);
        let ahead = facing.normalize_or(level_axes(up)[0]);
        Self { origin: station.position, axes: DMat3::from_cols(ahead, up, ahead.cross(up)) }
    }

    fn place(&self, local: DVec3) -> DVec3 {
        self.origin + self.axes * local
    }
}

pub(super) struct Pilot<'a> {
    pub leg: &'a Leg,
    pub frame: &'a Frame,
    pub tuning: &'a Tuning,
    pub tick_rate: f64,
}

impl Pilot<'_> {
    /// The input for the next tick.
    pub fn steer(&self, now: &TraceLine) -> Step {
        let mut step = Step::new(Span::Ticks(1));
        step.hold = self.leg.hold.iter().copied().collect();
        step.look = self.leg.look.map(|point| self.frame.place(point) - now.position);
        let Some(to) = self.leg.to else { return step };
        let offset = (self.frame.place(to) - now.position).reject_from_normalized(now.up);
        let walk = self.tuning.walk;
        // Slow enough to stop in time with half of the brakes, and not to hunt about the point.
        let stopping = (walk.acceleration * offset.length())
            .sqrt()
            .min(offset.length() * self.tick_rate.min(30.0) / 4.0);
        let share = match self.leg.until {
            Until::Stopped | Until::Level(_) => (stopping / walk.speed).min(1.0),
            _ => 1.0,
        };
        step.movement = offset.normalize_or_zero() * share;
        step
    }

    /// Whether the leg is over, `ticks` after it began and with `tally` seen since.
    pub fn is_done(
        &self,
        now: &TraceLine,
        ticks: u64,
        tally: &Tally,
        puppet: &mut Puppet,
        set: &Set,
    ) -> bool {
        let from = |local| self.frame.place(local) - now.position;
        let is_level = |offset: DVec3| offset.dot(now.up).abs() <= LEVEL;
        let is_at = |local| {
            let (offset, stride) = (from(local), now.velocity.length() / self.tick_rate);
            is_level(offset) && offset.reject_from_normalized(now.up).length() <= NEAR.max(stride)
        };
        match &self.leg.until {
            Until::Arrived => self.leg.to.is_none_or(is_at),
            Until::Stopped => self.leg.to.is_none_or(is_at) && now.velocity.length() < AT_REST,
            Until::Ready => {
                let Puppet { controller, state, input, cache, .. } = puppet;
                let verdict = controller.probe_vault(state, input, set.world(), cache);
                verdict.is_ok_and(|verdict| verdict.result.is_ok())
            }
            Until::Mode(mode) => now.mode.name() == mode,
            Until::Event(kind) => tally.count(&EventPattern::new(kind)) > 0,
            &Until::Seconds(seconds) => ticks as f64 >= seconds * self.tick_rate,
            &Until::Level(rise) => is_level(from(DVec3::Y * rise)),
            &Until::Passed(point) => {
                is_level(from(point)) && from(point).dot(self.frame.axes.x_axis) <= 0.0
            }
            &Until::Floor(point) => {
                let line = [LEVEL, -LEVEL].map(|rise| self.frame.place(point) + now.up * rise);
                set.geometry.first_hit(line, self.tuning.body.collides_with).is_some()
            }
        }
    }

    /// What the leg was waiting for.
    pub fn goal(&self) -> String {
        let to = self.frame.place(self.leg.to.unwrap_or_default());
        match &self.leg.until {
            Until::Arrived => format!("reach {to:.1}"),
            Until::Stopped => format!("stop at {to:.1}"),
            Until::Ready => "find a vault or mantle".into(),
            Until::Mode(mode) => format!("enter mode {mode}"),
            Until::Event(kind) => format!("see `{kind}`"),
            Until::Seconds(seconds) => format!("wait {seconds} s"),
            Until::Level(rise) => format!("get {rise} m above the station"),
            &Until::Passed(point) => format!("pass {:.1}", self.frame.place(point)),
            &Until::Floor(point) => format!("find a floor at {:.1}", self.frame.place(point)),
        }
    }
}
