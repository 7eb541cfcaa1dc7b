//! Drawing a flight of stairs as a ramp: each step is made up evenly on the way to the next.

use glam::DVec3;

use super::Motor;
use crate::math::{flatten, heading};
use crate::sweep::{SKIN, ball, rod};

/// A lower step than this, in metres, is roughness.
pub(super) const LEAST_STEP: f64 = 0.03;

/// Steps further apart than this, in metres as walked, are no flight: each is eased by itself.
const LONGEST_TREAD: f64 = 1.2;

/// The steepest ramp that is drawn, as its rise for each metre.
const STEEPEST: f64 = 2.5;

/// A body slower than this (m/s) has stopped, and is drawn where it stands.
const STOPPED: f64 = 0.05;

impl Motor<'_> {
    /// Sets the drawn height after a walk that began at `start`, drawn `offset` above that, with
    /// `hover` still to sink. `step` is the last step that it took: up, down, or 0.
    #[cold]
    pub(super) fn draw_ramp(&mut self, start: DVec3, offset: f64, hover: f64, step: f64) {
        let (up, left) = (self.state.up, f64::from(std::mem::take(&mut self.last_ramp)));
        let moved = flatten(self.state.position - start, up);
        let (length, Some(ground)) = (moved.length(), self.state.ground) else { return };
        if length <= STOPPED * self.dt || self.tuning.step.ease_time == 0.0 {
            return;
        }
        let unmoved = offset + self.height_of(start);
        let owed = unmoved + ground.hover;
        let feet = self.state.position - up * ground.hover;
        let span = if step == 0.0 {
            Some(left)
        } else {
            let next = if step > 0.0 {
                self.next_step_up(feet, moved / length)
            } else {
                self.next_step_down(feet, moved / length, -step)
            };
            // The last step of a flight goes on at the slope of the others.
            let last = Some(left * owed / (offset + hover)).filter(|&span| span > 0.0);
            let span = next.map(|next| next + length).or(last.map(|it| it.min(LONGEST_TREAD)));
            span.map(|span| span.max(owed.abs() / STEEPEST))
        };
        if let Some(span) = span {
            self.state.visual_offset = 0.0;
            self.state.offset_by(unmoved - owed * (length / span).min(1.0), self.tuning);
            self.state.ramp = (span - length).max(0.0) as f32;
        }
    }

    /// How far a body at `feet` walks along `way` before it is lifted again.
    fn next_step_up(&mut self, feet: DVec3, way: DVec3) -> Option<f64> {
        let (up, most) = (self.state.up, self.tuning.step.max_height);
        let bottom = self.bottom_at(feet + up * (0.5 * LEAST_STEP));
        let hit = self.space.cast(bottom, way * LONGEST_TREAD, 0.0, self.space.blocking)?;
        self.top_of(&hit, heading(-hit.normal, up)?, self.height_of(feet), most).ok()?;
        Some(hit.fraction * LONGEST_TREAD)
    }

    /// How far it walks before it leaves the tread that it has just dropped to by `height`.
    fn next_step_down(&mut self, feet: DVec3, way: DVec3, height: f64) -> Option<f64> {
        let (up, reach, filter) = (self.state.up, self.reach_toward(way), self.space.blocking);
        let wall = self.space.cast(
            ball(feet + up * self.limits.reach, 0.0),
            way * LONGEST_TREAD,
            0.0,
            filter,
        );
        let far = wall.map_or(1.0, |wall| wall.fraction) * LONGEST_TREAD - 2.0 * SKIN;
        // The nose is felt for from beyond it, just under the tread.
        let feeler =
            rod(feet + way * far - up * (0.5 * LEAST_STEP), up * (-0.5 * height), 0.5 * SKIN);
        let nose = self.space.cast(feeler, way * -(far + 2.0 * reach), 0.0, filter)?;
        let outward = heading(nose.normal, up).filter(|outward| outward.dot(way) > 0.0)?;
        let before = nose.point + outward * SKIN + up * (feet - nose.point).dot(up);
        let most = self.tuning.step.max_height + 2.0 * SKIN;
        let below = self.space.cast(ball(before, 0.0), up * -most, 0.0, filter)?;
        let distance =
            ((nose.point - feet).dot(outward) + self.reach_toward(outward)) / outward.dot(way);
        (below.fraction * most > LEAST_STEP).then_some(distance.clamp(0.0, LONGEST_TREAD))
    }
}
