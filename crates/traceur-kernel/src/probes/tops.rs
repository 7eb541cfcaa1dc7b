//! The edge finder's way up a face.
//!
//! It strokes the face with a level rod as wide as two hands, which bridges seams. Where a stroke gets
//! well past the one below, there may be a top, and [`Motor::top_behind`] judges that.

use glam::DVec3;
use traceur_names::{Reason, Refusal};

use super::CLUTTER;
use super::ledge::Ledge;
use super::profile::{Opening, TOP_DEPTH};
use crate::math::degrees_between;
use crate::motor::Motor;
use crate::sweep::{Hit, SKIN, ball};

/// Above the highest that is wanted, a top is looked for only for the sake of the message, in strides
/// of this length, in metres.
const BEYOND_STRIDE: f64 = 0.5;

/// The most strokes up to the highest that is wanted.
const MAX_STROKES: f64 = 100.0;

/// A stroke gets past the one below if it gains this share of what the steepest top would give it.
const GAIN: f64 = 0.7;

/// Two normals whose dot product is above this (under 3°) are those of one bank.
const SAME_BANK: f64 = 0.999;

/// A face whose normal rises by less than this (the cosine of 70°) is a wall, not a top that is too steep.
const WALL: f64 = 0.34;

/// How many strokes beneath a top say where its face is: enough to reach under any rounding.
const BENEATH: usize = 3;

#[derive(Clone, Copy, Debug)]
struct Stroke {
    /// Above the feet.
    height: f64,
    /// How far along `inward` from the origin it touched, or infinity.
    depth: f64,
    normal: DVec3,
}

/// The tops of a face, from the lowest up. See [`Motor::find_obstacle`].
#[derive(Clone, Debug)]
pub struct Tops {
    /// Where the strokes start from, at the height of the feet.
    origin: DVec3,
    inward: DVec3,
    /// How far behind the origin a top may begin.
    setback: f64,
    /// These three are heights above the feet. `datum` is what a ledge's height is given from.
    datum: f64,
    highest: f64,
    ceiling: f64,
    /// How far above `highest` a wall is followed, to say how tall it is.
    pub(super) beyond: f64,
    stride: f64,
    /// The latest first.
    strokes: [Stroke; BENEATH],
    front: f64,
    steep: Option<DVec3>,
    last: Option<Hit>,
}

impl Tops {
    /// `from` is a free place in front of the `contact`, under the lowest top that is wanted.
    pub(super) fn new(
        motor: &Motor<'_>,
        contact: &Hit,
        from: DVec3,
        inward: DVec3,
        setback: f64,
        highest: f64,
        datum: f64,
    ) -> Self {
        let (lowest, highest) = (motor.height_of(from), highest + datum);
        let origin = from - motor.state.up * lowest;
        let front = (contact.point - origin).dot(inward);
        let stride = (2.0 * motor.limits.toe).max((highest - lowest) / MAX_STROKES);
        let none = Stroke { height: lowest - stride, depth: f64::INFINITY, normal: DVec3::ZERO };
        let (setback, ceiling, strokes) = (front + setback, f64::INFINITY, [none; BENEATH]);
        Self {
            origin,
            inward,
            setback,
            datum,
            highest,
            ceiling,
            beyond: 0.0,
            stride,
            strokes,
            front,
            steep: None,
            last: None,
        }
    }

    /// Keeps the strokes under whatever is over a body at `feet`, since hands do not reach through that.
    pub(super) fn under_ceiling(mut self, motor: &mut Motor<'_>, feet: DVec3) -> Self {
        let (up, radius) = (motor.state.up, motor.tuning.body.radius);
        let head = feet + up * (motor.state.height - radius);
        let rise = self.highest + self.beyond + 2.0 * radius - motor.height_of(head);
        if rise > 0.0
            && let Some(ceiling) = motor.space.sweep(ball(head, motor.limits.toe), up * rise)
        {
            self.ceiling = motor.height_of(head) + rise * ceiling.fraction - SKIN;
        }
        self
    }

    pub(super) fn is_roofed(&self) -> bool {
        self.ceiling < self.highest
    }

    /// The next one up. The last may be higher than was asked for.
    pub fn next_top(&mut self, motor: &mut Motor<'_>) -> Option<Ledge> {
        let enough = TOP_DEPTH * motor.tuning.body.radius;
        let gain = GAIN * self.stride / motor.limits.tan_slope.max(1.0);
        let gain = gain.min(GAIN * 2.0 * motor.limits.toe);
        loop {
            let (beneath, below) = (self.strokes, self.strokes[0]);
            let past = below.height - motor.limits.toe - self.highest;
            if past > 0.0 && (below.depth == f64::INFINITY || past > self.beyond) {
                return None;
            }
            let mut above =
                self.stroke(motor, if past > 0.0 { BEYOND_STRIDE } else { self.stride })?;
            if below.depth > self.setback {
                continue;
            }
            let rise = self.inward * (above.depth - below.depth)
                + motor.state.up * (above.height - below.height);
            if !motor.is_walkable(above.normal)
                && above.normal.dot(below.normal) > SAME_BANK
                && above.normal.dot(rise).abs() < 0.5 * gain
            {
                self.steep = Some(above.normal).filter(|_| past <= 0.0).or(self.steep);
                continue;
            }
            if above.depth - below.depth < gain {
                // A face that leans takes its top back with it.
                self.setback += (above.depth - below.depth).max(0.0);
                continue;
            }
            // Up a chamfer or a rising top, until there is enough of it to judge.
            while above.depth - below.depth < enough {
                match self.stroke(motor, self.stride) {
                    Some(next) if next.depth - above.depth >= gain => above = next,
                    _ => break,
                }
            }
            let face = beneath.iter().map(|it| it.depth).fold(f64::INFINITY, f64::min);
            let opening = Opening {
                start: self.origin + self.inward * face + motor.state.up * above.height,
                inward: self.inward,
                run: above.depth.min(below.depth + enough) - face,
                is_backed: above.depth < below.depth + enough,
                drop: above.height - below.height,
                is_over_wall: beneath
                    .iter()
                    .any(|it| it.depth.is_finite() && !motor.is_walkable(it.normal)),
            };
            match motor.top_behind(&opening) {
                // What lies on the last top is no other.
                Ok((lip, _))
                    if self
                        .last
                        .is_some_and(|it| (lip - it.point).dot(it.normal).abs() <= CLUTTER) => {}
                Ok((lip, top)) => {
                    self.last = Some(top);
                    let front = self.front.min((lip - self.origin).dot(self.inward));
                    let front = front + (self.origin - motor.state.position).dot(self.inward);
                    let height = motor.height_of(lip) - self.datum;
                    // What is above a top has that, and not the face beneath, to be measured from.
                    self.strokes = [self.strokes[0]; BENEATH];
                    return Some(Ledge { lip, inward: self.inward, height, front, top });
                }
                Err(steep) => self.steep = steep.or(self.steep),
            }
        }
    }

    /// Makes the next stroke, unless the ceiling has been reached.
    fn stroke(&mut self, motor: &mut Motor<'_>, stride: f64) -> Option<Stroke> {
        let (up, last) = (motor.state.up, self.strokes[0].height);
        let height = Some((last + stride).min(self.ceiling)).filter(|&height| height > last)?;
        let length = self.setback + TOP_DEPTH * motor.tuning.body.radius;
        let hit =
            motor.stroke(self.origin + up * height, self.inward * length, self.inward.cross(up));
        let depth = hit.map_or(f64::INFINITY, |hit| (hit.point - self.origin).dot(self.inward));
        let stroke = Stroke { height, depth, normal: hit.map_or(DVec3::ZERO, |hit| hit.normal) };
        self.strokes.rotate_right(1);
        self.strokes[0] = stroke;
        if hit.is_some_and(|hit| hit.fraction > 0.0 && !motor.is_walkable(hit.normal)) {
            self.front = self.front.min(depth);
        }
        Some(stroke)
    }

    /// Why there was none.
    pub fn why_no_top(&self, motor: &Motor<'_>) -> Refusal {
        let (last, up) = (self.strokes[0], motor.state.up);
        match self.steep.filter(|steep| steep.dot(up) > WALL) {
            Some(steep) => Refusal::new(
                Reason::TooSteep,
                degrees_between(steep, up),
                motor.tuning.walk.max_slope,
            ),
            None if last.depth == f64::INFINITY => Reason::NothingAhead.into(),
            None if last.height <= self.highest => {
                Refusal::new(Reason::NoRoom, last.height - self.datum, self.highest - self.datum)
            }
            None => {
                Refusal::new(Reason::TooTall, last.height - self.datum, self.highest - self.datum)
            }
        }
    }
}
