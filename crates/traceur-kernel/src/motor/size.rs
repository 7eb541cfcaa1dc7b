//! Giving the body the size that its dials ask for, once there is room.

use std::cell::Cell;

use glam::DVec3;

use super::{Limits, Motor};
use crate::math::{NO_LENGTH, flatten};
use crate::state::Size;
use crate::sweep::{Outline, SKIN, Space, Volume};
use crate::tuning::{BasicTuning, BodyTuning};

/// A body that grows moves out from walls by at most this many times the growth of its radius: enough
/// for a corner of 60°.
pub(crate) const MAKING_ROOM: f64 = 2.0;
/// How fast it does so, in m/s.
const STEPPING_OUT: f64 = 5.0;

impl Motor<'_> {
    /// Tries something out with a body of another radius and height, and puts the character back as it was.
    pub fn rehearse_as<T>(
        &mut self,
        radius: f64,
        height: f64,
        attempt: impl FnOnce(&mut Motor<'_>) -> T,
    ) -> T {
        self.rehearse_with(BodyTuning { radius, ..self.tuning.body }, height, attempt)
    }

    fn rehearse_with<T>(
        &mut self,
        body: BodyTuning,
        height: f64,
        attempt: impl FnOnce(&mut Motor<'_>) -> T,
    ) -> T {
        let tuning = BasicTuning {
            body: BodyTuning { height: body.height.max(height), ..body },
            ..*self.tuning
        };
        let (limits, impulses) = (Limits::new(&tuning), self.report.impulses.len());
        let mut other = Motor {
            state: self.state,
            tuning: &tuning,
            limits: &limits,
            space: Space::new(
                self.space.world,
                self.space.near,
                self.space.up,
                self.space.blocking,
            ),
            report: self.report,
            bodies: self.bodies,
            memo: self.memo,
            misuse: Cell::default(),
            is_vetting: self.is_vetting.clone(),
            failure: None,
            ..*self
        };
        let outcome = other.rehearse(|other| {
            other.state.height = height.max(2.0 * body.radius);
            if !Size::of(&body).is_square() {
                other.state.twist = 0.0;
            }
            attempt(other)
        });
        self.space.strayed.set(true);
        self.report.impulses.truncate(impulses);
        outcome
    }

    /// Whether a change of the body would take it into another character, or further in.
    pub(super) fn crowds_another(&self, before: &Volume, after: &Volume) -> bool {
        let mut others = self.others.iter().filter_map(|(_, meeting)| meeting.body.as_ref());
        others.any(|it| after.gap_to(it) < before.gap_to(it).min(0.0) - NO_LENGTH)
    }

    /// Takes on a size, if there is room. One that stands does so upright, and one that crouches crouched.
    #[cold]
    pub(crate) fn change_size(&mut self, wanted: Size) {
        let (was, body) = (&self.tuning.body, wanted.over(&self.tuning.body));
        let height = match self.state.height {
            height if height >= was.height => body.height,
            height if height == was.crouched() => body.crouched(),
            height => height.clamp(2.0 * body.radius, body.height),
        };
        let (before, growth) =
            (self.body_at(self.state.position), self.limits.outline.growth_to(&Outline::of(&body)));
        let way = if growth > 0.0 || height > self.state.height {
            self.rehearse_with(body, height, |grown| {
                let feet = grown.state.position;
                let most = MAKING_ROOM * (growth + SKIN);
                let way = grown.way_out(feet, SKIN).filter(|way| way.length() <= most)?;
                (!grown.crowds_another(&before, &grown.body_at(feet + way))).then_some(way)
            })
        } else {
            Some(DVec3::ZERO)
        };
        let stride = STEPPING_OUT * self.dt + SKIN;
        match way {
            Some(way) if flatten(way, self.state.up).length() > stride => {
                self.be_shoved(flatten(way, self.state.up).clamp_length_max(stride - SKIN));
            }
            Some(way) => {
                self.shift(way);
                (self.state.size, self.state.height) = (wanted, height);
                if !wanted.is_square() {
                    self.state.twist = 0.0;
                }
            }
            None => {}
        }
    }
}
