//! Finds the steps and ledges that a body fits, from the geometry and the dials alone.

use std::collections::BTreeSet;

use traceur::glam::DVec3;
use traceur::math::{cos_degrees, sin_degrees};
use traceur::{SKIN, Tuning};

use crate::level::{Ground, Level};

/// Edges are sampled this far apart, and one place is kept in each cube of this side, in metres.
const SPACING: f64 = 1.0;
/// The body is fitted at stations this far apart, in metres.
const STATION: f64 = 0.05;
/// It fits where it has this much room beyond its skin, in metres.
const SPARE: f64 = 0.005;
/// A lower lip than this, in metres, is not counted.
const LOWEST: f64 = 0.04;
/// How far over the ground on its line the body may be held by what is beside that, in metres.
const LEEWAY: f64 = 0.25;
/// The longest run-up, in metres.
const RUN_UP: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Step,
    Ledge,
}

/// A point on an edge of a walkable triangle, and the level direction into that.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub lip: DVec3,
    pub inward: DVec3,
}

/// A step or a ledge, and a straight way over it.
pub(crate) struct Candidate {
    pub kind: Kind,
    pub edge: Edge,
    pub way: DVec3,
    pub height: f64,
    pub start: DVec3,
    /// Where the body stands before a ledge, and where it would stand on the top.
    pub foot: DVec3,
    pub end: DVec3,
    /// Whether only a crouched body fits over the top.
    pub is_low: bool,
    /// Whether a standing body passes under it.
    pub is_overhead: bool,
}

pub(crate) struct Finder<'a> {
    pub level: &'a Level,
    pub tuning: &'a Tuning,
}

/// A level line through a lip. Distances along it are from the lip, and negative before it.
#[derive(Clone, Copy)]
struct Line {
    edge: Edge,
    way: DVec3,
    /// The length along the line of a metre straight in.
    stretch: f64,
}

impl Line {
    fn new(edge: Edge, degrees: f64) -> Self {
        let (cos, sin) = (cos_degrees(degrees), sin_degrees(degrees));
        Self {
            edge,
            way: edge.inward * cos + edge.inward.cross(DVec3::Y) * sin,
            stretch: 1.0 / cos,
        }
    }

    fn at(&self, distance: f64, height: f64) -> DVec3 {
        (self.edge.lip + self.way * distance).with_y(height)
    }
}

fn tan_degrees(angle: f64) -> f64 {
    sin_degrees(angle) / cos_degrees(angle)
}

impl Finder<'_> {
    /// The edges beyond which the ground falls away.
    pub(crate) fn edges(&self) -> Vec<Edge> {
        let (mut seen, mut edges) = (BTreeSet::new(), Vec::new());
        for triangle in self.level.surfaces.triangles() {
            let (a, b, c) = (triangle.a, triangle.b, triangle.c);
            if (b - a).cross(c - a).normalize().y.abs() < cos_degrees(self.tuning.walk.max_slope) {
                continue;
            }
            for (from, to, third) in [(a, b, c), (b, c, a), (c, a, b)] {
                let across = (to - from).cross(DVec3::Y).normalize();
                let inward = across * across.dot(third - from).signum();
                let count = (from.distance(to) / SPACING).ceil();
                for sample in 0..count as usize {
                    let lip = from.lerp(to, (sample as f64 + 0.5) / count);
                    let cell = (lip / DVec3::new(SPACING, 0.1, SPACING)).floor().as_i64vec3();
                    let key = (cell.to_array(), inward.round().as_ivec3().to_array());
                    let beyond = lip - inward * 0.02 + DVec3::Y * LOWEST;
                    let goes_on = || self.tread(beyond, 2.0 * LOWEST).is_some();
                    if !seen.contains(&key) && !goes_on() && self.level.is_in_air(beyond) {
                        seen.insert(key);
                        edges.push(Edge { lip, inward });
                    }
                }
            }
        }
        edges
    }

    /// What an edge is, if anything. `slant`, from -1 to 1, turns the approach away from head on.
    pub(crate) fn candidate(&self, edge: Edge, slant: f64) -> Option<Candidate> {
        let top = self.top(edge)?;
        self.step(Line::new(edge, 40.0 * slant), top.height)
            .or_else(|| self.step(Line::new(edge, 0.0), top.height))
            .or_else(|| {
                let slanted = self.ledge(Line::new(edge, 20.0 * slant), top);
                // A jump along a wall would catch some other part of its edge.
                let slanted = slanted.filter(|it| it.height <= self.tuning.mantle.max_height);
                slanted.or_else(|| self.ledge(Line::new(edge, 0.0), top))
            })
    }

    fn radius(&self) -> f64 {
        self.tuning.body.radius + SKIN + SPARE
    }

    /// Whether a body of this height fits with its skin and the spare, resting on `feet`.
    fn fits(&self, feet: DVec3, height: f64) -> bool {
        self.level.fits(feet + DVec3::Y * 0.001, self.radius(), height + 2.0 * (SKIN + SPARE))
    }

    fn tread(&self, from: DVec3, depth: f64) -> Option<Ground> {
        let least = cos_degrees(self.tuning.walk.max_slope);
        self.level.ground(from, depth).filter(|ground| ground.flatness >= least)
    }

    /// The highest and steepest of a top that is walkable for `step.min_depth` behind an edge.
    fn top(&self, Edge { lip, inward }: Edge) -> Option<Ground> {
        let mut top = Ground { height: lip.y, flatness: 1.0 };
        for share in [0.1, 0.55, 1.05] {
            let depth = share * self.tuning.step.min_depth;
            let span = depth * tan_degrees(self.tuning.walk.max_slope) + 0.01;
            // From well above, so that a face buried in a mesh is no top.
            let from = lip + inward * depth + DVec3::Y * self.radius();
            let ground = self.tread(from, self.radius() + span)?;
            if ground.height > lip.y + span || !self.level.is_in_air(from) {
                return None;
            }
            top.height = top.height.max(ground.height);
            top.flatness = top.flatness.min(ground.flatness);
        }
        Some(top)
    }

    /// The walkable ground at each station before a lip, as far back as it leads there by slopes and
    /// steps. A tread is at least `step.min_depth` deep, and the way ends on one.
    fn approach(&self, line: Line, top: f64) -> Vec<Option<f64>> {
        let step = &self.tuning.step;
        let rise = STATION * tan_degrees(self.tuning.walk.max_slope) + 0.01;
        let deep = (step.min_depth * line.stretch / STATION).ceil() as usize + 1;
        let (mut profile, mut sound) = (Vec::<Option<f64>>::new(), 0);
        let (mut last_tread, mut last, mut run) = (top, line.edge.lip.y, 0);
        for station in 1..=(RUN_UP / STATION) as usize {
            let from = line.at(-STATION * (station as f64 - 0.5), last + self.radius());
            let depth = from.y - last_tread + step.max_height + deep as f64 * rise;
            let ground = self.level.ground(from, depth).filter(|it| it.height <= last + rise);
            let Some(ground) = ground else { break };
            let is_walkable = self.tread(from, depth).is_some();
            run = match is_walkable {
                true if (ground.height - last).abs() <= rise => run + 1,
                true => 1,
                false => 0,
            };
            profile.push(is_walkable.then_some(ground.height));
            last = ground.height;
            if run >= deep {
                let first = profile[station - run].unwrap_or(last);
                if run == deep && last_tread - first > step.max_height {
                    break;
                }
                (last_tread, sound) = (last, station);
            }
        }
        profile.truncate(sound);
        profile
    }

    fn step(&self, line: Line, top: f64) -> Option<Candidate> {
        let (profile, radius, body) = (self.approach(line, top), self.radius(), &self.tuning.body);
        let foot = *profile.iter().flatten().next()?;
        if line.edge.lip.y - foot < LOWEST {
            return None;
        }
        let (mut start, mut end, mut is_low) = (None, None, false);
        // From just over the top, back along the way.
        for station in 0..=profile.len() {
            let distance = -STATION * (station as f64 - 0.5);
            let under =
                profile.iter().skip(station.saturating_sub((radius / STATION) as usize + 1));
            let highest = under.take(13).flatten().fold(f64::MIN, |a, &b| a.max(b));
            let highest = if -distance < radius { top.max(highest) } else { highest };
            let rest = self.level.drop_ball(line.at(distance, highest + LEEWAY), radius, 1.0);
            let Some(feet) = rest.map(|rest| line.at(distance, rest)) else { break };
            let stands = self.fits(feet, body.height);
            if !stands && (start.is_some() || !self.fits(feet, body.crouched())) {
                break;
            }
            is_low |= !stands;
            end = end.or(Some(feet));
            let is_before = -distance > radius * line.stretch && profile[station - 1].is_some();
            if is_before && stands && self.level.is_in_air(feet + DVec3::Y * radius) {
                start = Some(feet);
            }
        }
        let (start, end, Line { edge, way, .. }) = (start?, end?, line);
        let (kind, height) = (Kind::Step, top - foot);
        Some(Candidate {
            kind,
            edge,
            way,
            height,
            start,
            foot: start,
            end,
            is_low,
            is_overhead: false,
        })
    }

    /// Where a body that is dropped from `from` stands on walkable ground under its middle.
    fn stand(&self, from: DVec3, depth: f64, height: f64) -> Option<(DVec3, Ground)> {
        let ground = self.tread(from + DVec3::Y * self.radius(), depth + self.radius())?;
        let feet = from.with_y(self.level.drop_ball(from, self.radius(), depth)?);
        let sag = self.radius() * (1.0 / ground.flatness - 1.0) + STATION;
        let stands = feet.y - ground.height <= sag && self.fits(feet, height);
        (stands && self.level.is_in_air(feet + DVec3::Y * self.radius())).then_some((feet, ground))
    }

    fn ledge(&self, line: Line, top: Ground) -> Option<Candidate> {
        let Tuning { body, step, jump, hang, mantle, vault, .. } = self.tuning;
        let highest = match top.flatness >= cos_degrees(hang.max_slope) {
            true => jump.height + body.height + hang.above_head,
            false => mantle.max_height,
        };
        let (radius, depth) = (self.radius(), step.min_depth * line.stretch);
        let (end, _) =
            self.stand(line.at(depth, top.height + LEEWAY), 2.0 * LEEWAY, body.crouched())?;
        let mut is_low = !self.fits(end, body.height);
        // Back over the lip, to the first place where the body drops to the ground.
        // That is so far back at the foot of the gentlest face, or of an upright one.
        let set_back = |height: f64| {
            let least = vault.min_face_angle;
            (height / tan_degrees(least) + radius * tan_degrees(0.5 * least)).max(radius) + STATION
        };
        let mut distance = depth;
        let (foot, height) = loop {
            distance -= STATION;
            let over = line.at(distance, top.height + LEEWAY);
            let over = over.with_y(self.level.drop_ball(over, radius, LEEWAY)?);
            if !self.fits(over, body.crouched()) || -distance > set_back(highest) * line.stretch {
                return None;
            }
            is_low |= !self.fits(over, body.height);
            let from = over + DVec3::Y * 0.001;
            let below = (-distance > radius).then(|| self.stand(from, highest + 0.1, body.height));
            if let Some((foot, ground)) = below.flatten() {
                break (foot, top.height - ground.height);
            }
        };
        let is_steep = -distance <= set_back(height) * line.stretch;
        let is_bank = [0.2, 0.5].into_iter().all(|share| {
            let from = line.at(share * distance, top.height);
            let face = self.level.ground(from, height - STATION);
            let steep = cos_degrees(vault.min_face_angle)..cos_degrees(self.tuning.walk.max_slope);
            face.is_some_and(|face| steep.contains(&face.flatness))
        });
        if height <= step.max_height || height > highest || !is_steep || is_bank {
            return None;
        }
        let mut start = foot;
        for _ in 0..(RUN_UP / STATION) as usize {
            let from = start - line.way * STATION + DVec3::Y * 2.0 * STATION;
            let Some((feet, _)) = self.stand(from, 4.0 * STATION, body.height) else { break };
            start = feet;
        }
        let is_overhead = self.fits(line.at(-0.5 * radius, foot.y + STATION), body.height);
        let (kind, Line { edge, way, .. }) = (Kind::Ledge, line);
        Some(Candidate { kind, edge, way, height, start, foot, end, is_low, is_overhead })
    }
}
