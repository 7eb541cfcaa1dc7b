//! Measuring an obstacle along one line, by rolling a ball over it: where the floor is, and the roof.
//!
//! The ball is a little thinner than the body, so that it passes what the body can slide past.

use glam::DVec3;
use traceur_kernel::math::{flatten, heading};
use traceur_kernel::{CLUTTER, Hit, Ledge, Limits, Motor, Reason, Refusal, SKIN, ball, rod};

use super::path::Frame;

const MAX_COLUMNS: usize = 48;

/// The share of the body's radius that the ball lacks.
const THINNER: f64 = 0.2;

/// The gap that a path keeps from the face where there is room, in metres.
const BERTH: f64 = 0.025;

/// The radius of the ball that feels for what is under the body's centre, in metres: too thick for a seam.
const PLUMB: f64 = 0.03;

/// A slanting edge counts as no more aslant than this (the cosine of 70°).
const MOST_ASLANT: f64 = 0.35;

/// What is at one place on the line. Heights are above the start.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Column {
    /// The lowest that the feet can be. It is minus infinity over a pit.
    pub floor: f64,
    /// The highest that the head can be.
    pub roof: f64,
    /// The height of the surface just under the body's centre, if there is one.
    pub under: Option<f64>,
}

/// Where a top ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub at: f64,
    /// Where the body is past it.
    pub clear: f64,
}

/// Distances are along the line, from the body.
#[derive(Clone, Debug)]
pub(super) struct Survey {
    pub frame: Frame,
    /// The cosine of the angle between the line and straight at the face.
    pub squareness: f64,
    /// How far the body can go before it has risen.
    pub gate: f64,
    pub lip: f64,
    pub lip_height: f64,
    pub spacing: f64,
    /// From the lip on.
    columns: [Column; MAX_COLUMNS],
    count: usize,
    /// How many of them are on the top.
    on_top: usize,
    pub edge: Option<Edge>,
    /// How far the body can go before a wall stops it, and that wall.
    pub wall: Option<(f64, Hit)>,
}

/// What to measure.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    /// How far past the lip.
    pub length: f64,
    /// How far below the lip the ground beyond the top is looked for. With none, the survey ends with the top.
    pub depth: Option<f64>,
}

impl Survey {
    pub(super) fn new(
        motor: &mut Motor<'_>,
        ledge: &Ledge,
        frame: Frame,
        extent: Extent,
    ) -> Result<Self, Refusal> {
        let (up, thin) = (frame.up, (1.0 - THINNER) * motor.limits().reach);
        let squareness = frame.way.dot(ledge.inward);
        let lip = (ledge.lip - frame.origin).dot(ledge.inward) / squareness;
        // The line may meet the lip to one side of where it was found, and the top may slope that way.
        let aside = flatten(frame.point(lip, 0.0) - ledge.lip, up);
        let tilt = aside.dot(ledge.top.normal) / ledge.top.normal.dot(up).max(MOST_ASLANT);
        let height = motor.height_of(ledge.lip) - tilt;
        let mut survey = Self {
            frame,
            squareness,
            gate: gate(motor, ledge, &frame, height),
            lip,
            lip_height: height,
            spacing: (thin / 3.0).max(extent.length / (MAX_COLUMNS - 1) as f64),
            columns: [Column::default(); MAX_COLUMNS],
            count: 0,
            on_top: 0,
            edge: None,
            wall: None,
        };
        survey.roll(motor, height + thin, extent);
        match survey.wall {
            Some((_, wall)) if survey.count == 0 => Err(cramped(motor, ledge, &wall)),
            _ if survey.on_top == 0 => Err(Reason::NoLanding.into()),
            _ => Ok(survey),
        }
    }

    /// Takes the ball from the gate to each column in turn. It rests on the lip at about `rests`.
    fn roll(&mut self, motor: &mut Motor<'_>, mut rests: f64, extent: Extent) {
        let (frame, limits) = (self.frame, motor.limits());
        let (thin, lacks) = ((1.0 - THINNER) * limits.reach, THINNER * limits.reach);
        let slope = limits.tan_slope.min(2.0);
        let (stride, overhead) = (self.spacing * slope + CLUTTER, motor.tuning().body.height);
        let lowest = extent.depth.map(|depth| rests - depth);
        let (mut from, mut highest) = (self.gate.min(self.lip), f64::INFINITY);
        let mut last: Option<Hit> = None;
        // On a slope the body's wider bottom rests higher than the ball, and a flat one on its rim.
        let extra = |hit: &Hit| {
            let rise = hit.normal.dot(frame.up).abs().max(0.7);
            let out =
                heading(hit.normal, frame.up).filter(|_| limits.outline.is_flat() && !hit.on_edge);
            out.map_or(lacks * (1.0 / rise - 1.0), |out| {
                let rim = limits.reach + limits.outline.overhang(frame.way, out);
                rim * (1.0 - rise * rise).sqrt() / rise - thin * (1.0 / rise - 1.0)
            })
        };
        while self.count < MAX_COLUMNS
            && self.at(self.count) < self.lip + extent.length + self.spacing
        {
            let to = self.at(self.count);
            let lift = if self.count == 0 { stride + 0.5 * thin * slope } else { stride };
            let mut wall = None;
            let heights = [lift, CLUTTER, SKIN].map(|lift| (rests + lift).min(highest));
            let Some(passes) = heights.into_iter().find(|&height| {
                let start = ball(frame.point(from, height), thin);
                let hit = motor.space().sweep(start, frame.way * (to - from));
                wall = wall.or(hit);
                hit.is_none()
            }) else {
                self.wall = wall.map(|wall| {
                    let corner = heading(wall.normal, frame.up)
                        .map_or(0.0, |out| limits.outline.overhang(frame.way, out));
                    let short =
                        (lacks + corner + SKIN) / (-wall.normal.dot(frame.way)).max(MOST_ASLANT);
                    (from + (to - from) * wall.fraction - short, wall)
                });
                return;
            };
            let start = ball(frame.point(to, passes), thin);
            let fall = if self.count == 0 { lift + thin } else { stride };
            let depth = passes - lowest.unwrap_or(f64::INFINITY).min(rests - fall);
            let floor = motor.space().sweep(start, frame.up * -depth).filter(|it| !it.is_character);
            let height = floor.map_or(f64::NEG_INFINITY, |hit| passes - depth * hit.fraction);
            if self.edge.is_none() && height < rests - fall {
                self.edge = last.map(|last| edge(&frame, from, &last, limits));
                if self.edge.is_none() || lowest.is_none() {
                    return;
                }
            }
            let roof = motor.space().sweep(start, frame.up * overhead);
            highest = passes + overhead * roof.map_or(1.0, |hit| hit.fraction) - SKIN;
            let feet = height - thin + SKIN + floor.as_ref().map_or(0.0, extra);
            self.columns[self.count] = Column {
                floor: feet,
                roof: highest + thin - roof.as_ref().map_or(0.0, extra),
                under: floor.and_then(|_| self.under(motor, frame.point(to, feet))),
            };
            self.count += 1;
            self.on_top += usize::from(self.edge.is_none());
            (from, last, rests) = (to, floor, if floor.is_some() { height } else { rests });
        }
    }

    /// The height of the surface that is just under a body's centre, if there is one.
    pub(super) fn under(&self, motor: &mut Motor<'_>, feet: DVec3) -> Option<f64> {
        let (up, reach) = (self.frame.up, motor.limits().reach);
        let depth = 2.0 * reach + CLUTTER - PLUMB;
        let hit = motor.space().sweep(ball(feet + up * reach, PLUMB), up * -depth)?;
        Some((hit.point - self.frame.origin).dot(up))
    }

    /// How far along the line a column is.
    pub(super) fn at(&self, column: usize) -> f64 {
        self.lip + column as f64 * self.spacing
    }

    /// The column that is at a place or next after it, as far as there are any.
    pub(super) fn index(&self, at: f64) -> usize {
        (((at - self.lip) / self.spacing).ceil() as usize).min(self.count - 1)
    }

    pub(super) fn columns(&self) -> &[Column] {
        &self.columns[..self.count]
    }

    pub(super) fn top(&self) -> &[Column] {
        &self.columns[..self.on_top]
    }

    /// The floor at a place, between columns.
    pub(super) fn floor(&self, at: f64) -> f64 {
        let next = self.index(at);
        let (after, before) =
            (self.columns[next].floor, self.columns[next.saturating_sub(1)].floor);
        let back = ((self.at(next) - at) / self.spacing).clamp(0.0, 1.0);
        if before.is_finite() && after.is_finite() {
            after + (before - after) * back
        } else {
            after
        }
    }

    /// The highest floor and the lowest roof, from the lip to a place.
    pub(super) fn gap(&self, to: f64) -> (f64, f64) {
        let last = self.index(to);
        let floors = self.columns[..last].iter().map(|column| column.floor);
        let roofs = self.columns[..=last].iter().map(|column| column.roof);
        (floors.fold(self.floor(to), f64::max), roofs.fold(f64::INFINITY, f64::min))
    }
}

/// How far the body can go along the line before its round bottom is level with a lip at `height`.
fn gate(motor: &mut Motor<'_>, ledge: &Ledge, frame: &Frame, height: f64) -> f64 {
    // A box turns from the way that it faces to the line.
    let turned = motor.limits().reach + motor.limits().outline.overhang(frame.way, ledge.inward);
    let (reach, squareness) =
        (motor.reach_toward(ledge.inward).max(turned), frame.way.dot(ledge.inward));
    let front = ledge.front + (motor.position() - frame.origin).dot(ledge.inward);
    let mut gap = (front - reach) / squareness;
    // What sticks out beside the probe counts too, unless it is low enough to be a step.
    let lowest = (motor.tuning().step.max_height + reach).min(height);
    let (from, span) = (gap - reach, frame.up * (height - lowest));
    let body = rod(frame.point(from, lowest), span, reach);
    let hit = motor.space().sweep(body, frame.way * reach);
    if let Some(hit) = hit.filter(|hit| -hit.normal.dot(ledge.inward) > MOST_ASLANT) {
        gap = if hit.fraction > 0.0 { from + reach * hit.fraction } else { gap };
    }
    // A body that is nearer than the berth does not back off for it.
    if gap < -SKIN { gap - BERTH } else { (gap - BERTH).max(0.0) }
}

/// Where the line leaves a top, from the ball's last contact with it, made at `at`.
fn edge(frame: &Frame, at: f64, last: &Hit, limits: &Limits) -> Edge {
    let outward = heading(last.normal, frame.up).unwrap_or(frame.way);
    let squareness = outward.dot(frame.way).max(MOST_ASLANT);
    let at = at - (frame.point(at, 0.0) - last.point).dot(outward).max(0.0) / squareness;
    let reach = limits.reach + limits.outline.overhang(frame.way, outward);
    Edge { at, clear: at + (reach + BERTH) / squareness }
}

/// Why the body's round bottom cannot get onto a top.
pub(super) fn cramped(motor: &Motor<'_>, ledge: &Ledge, wall: &Hit) -> Refusal {
    let (offset, body) = (wall.point - ledge.lip, &motor.tuning().body);
    if offset.dot(ledge.inward) < motor.limits().toe || -wall.normal.dot(motor.up()) > MOST_ASLANT {
        Refusal::new(Reason::NoRoom, offset.dot(motor.up()).max(0.0), body.crouched())
    } else {
        Refusal::new(Reason::TooNarrow, offset.dot(ledge.inward), body.radius)
    }
}
