//! The edge finder's judgement of a top: the toe is dropped on it again and again from the face
//! inward, and the slope that most of it has is taken for the top's. A chamfer, a rounded nose, a bump
//! or a seam is then only a small part of the whole.

use glam::DVec3;

use crate::math::{direction, flatten};
use crate::motor::Motor;
use crate::sweep::{Filter, Hit, ball, rod};

/// How much of a top is looked at, in radii of the body: three times the widest nose.
pub(super) const TOP_DEPTH: f64 = 1.5;

/// How far to each side the hands are, and how much room they need above a top, in radii of the body.
const HANDS_APART: f64 = 0.6;
const HAND_ROOM: f64 = 0.83;

/// A shallower top, in toe radii, is a flaw in the face.
const LEAST_DEPTH: f64 = 1.6;

/// The radius of the ball that finds the lip, and how far under the top its centre runs, in toe radii.
/// That is deeper than a rough top's hollows.
const FINGER: f64 = 0.6;
const UNDER: f64 = 0.5;

/// No chamfer or rounding is wider than this, in metres. Behind it, the ball runs again, `LOWER` by
/// this many toe radii.
const NOSE: f64 = 0.18;
const LOWER: f64 = 0.8;

/// The most places in which the toe is dropped.
const MAX_SAMPLES: usize = 10;

/// A contact that tilts sideways by more than this (the sine of 10°) may be with the side of a seam.
/// One beside it is taken instead if that tilts less by `LESS_TILTED` (the sine of 5°).
const TILTED: f64 = 0.17;
const LESS_TILTED: f64 = 0.09;

/// Two normals whose dot product is above this (about 2°) are of one slope.
const SAME_SLOPE: f64 = 0.9994;

/// A way in over a face, beneath which there may be a top.
pub(super) struct Opening {
    /// Above the face, at the height of the way in.
    pub start: DVec3,
    pub inward: DVec3,
    /// How far it is free, and whether a wall ends it.
    pub run: f64,
    pub is_backed: bool,
    /// How far beneath it the face was last met, and whether that was too steep to walk.
    pub drop: f64,
    pub is_over_wall: bool,
}

/// Where along an edge a top is felt.
struct Lane {
    aside: DVec3,
    /// Whether the top goes on to the body's own line.
    is_central: bool,
    /// Its highest point.
    crest: Hit,
}

impl Motor<'_> {
    /// What a rod as wide as two hands meets. It lies along the unit direction `across`.
    pub(super) fn stroke(&mut self, from: DVec3, motion: DVec3, across: DVec3) -> Option<Hit> {
        let half = across * (HANDS_APART * self.tuning.body.radius);
        let hands = rod(from - half, 2.0 * half, self.limits.toe);
        self.space.cast(hands, motion, 0.0, self.space.blocking).filter(|hit| !hit.is_character)
    }

    /// The lip of the top under an opening, and a contact with that top. Fails with the normal of what
    /// is there instead, if that is too steep.
    pub(super) fn top_behind(&mut self, opening: &Opening) -> Result<(DVec3, Hit), Option<DVec3>> {
        let (up, toe, radius, inward) =
            (self.state.up, self.limits.toe, self.tuning.body.radius, opening.inward);
        let (least, depth) = (LEAST_DEPTH * toe, opening.drop + radius);
        if opening.run < least {
            return Err(None);
        }
        let lane = self.lane(opening, depth).ok_or(None)?;
        let start = opening.start + lane.aside;
        let top = self.usual_slope(opening, start, depth, &lane.crest)?;
        let lip = self.lip_of(opening, start, &top).ok_or(None)?;
        let across = direction(inward.cross(top.normal)).ok_or(None)?;
        let back = (lip - start).dot(inward) + 2.0 * toe;
        let over = lip + up * (HAND_ROOM * radius) - inward * back;
        if self.stroke(over, inward * (back + least - toe), across).is_some() {
            return Err(None);
        }
        if opening.is_backed {
            let column = flatten(lip - start, up) + inward * (least - toe);
            let hold = self
                .drop_toe(start + column, depth)
                .filter(|_| column.dot(inward) + toe <= opening.run);
            hold.filter(|hit| self.is_walkable(hit.normal)).ok_or(None)?;
        }
        Ok((if lane.is_central { lip - lane.aside } else { lip }, top))
    }

    /// The body's own line, unless that runs down a seam or off the end of the top.
    fn lane(&mut self, opening: &Opening, depth: f64) -> Option<Lane> {
        let (up, toe) = (self.state.up, self.limits.toe);
        let right = opening.inward.cross(up);
        let apart = right * (HANDS_APART * self.tuning.body.radius);
        let mut crest = |aside: DVec3| {
            let rod = rod(opening.start + aside, opening.inward * (opening.run - 1.01 * toe), toe);
            let hit = self.space.cast(rod, up * -depth, 0.0, self.space.blocking);
            hit.filter(|hit| !hit.is_character).map(|crest| Lane { aside, is_central: true, crest })
        };
        let tilt = |lane: &Lane| lane.crest.normal.dot(right).abs();
        let middle = crest(DVec3::ZERO);
        let most = middle.as_ref().map_or(1.0, tilt);
        if most <= TILTED {
            return middle;
        }
        let sides = [crest(-apart), crest(apart)];
        let is_central = middle.is_some() || sides.iter().all(Option::is_some);
        let better = sides.into_iter().flatten().filter(|side| tilt(side) < most - LESS_TILTED);
        // The hands keep to the higher side of a step in the edge.
        let rank = |lane: &Lane| (tilt(lane).max(TILTED), lane.crest.fraction);
        let best =
            better.reduce(|best, other| if rank(&other) < rank(&best) { other } else { best });
        best.map(|lane| Lane { is_central, ..lane }).or(middle)
    }

    /// The first contact at the slope that the top mostly has. A thin or round one has only its crest.
    fn usual_slope(
        &mut self,
        opening: &Opening,
        start: DVec3,
        depth: f64,
        crest: &Hit,
    ) -> Result<Hit, Option<DVec3>> {
        let (up, toe, inward) = (self.state.up, self.limits.toe, opening.inward);
        let (first, last) = ((LEAST_DEPTH - 1.0) * toe, opening.run - 1.01 * toe);
        let spacing = toe.max((last - first) / (MAX_SAMPLES - 1) as f64);
        let (mut samples, mut count, mut steep, mut ends) = ([*crest; MAX_SAMPLES], 0, None, false);
        for column in 0..=(((last - first) / spacing) as usize).min(MAX_SAMPLES - 1) {
            let hit = self.drop_toe(start + inward * (first + column as f64 * spacing), depth);
            let falls = |hit: &Hit| {
                let sunk = (samples[count - 1].point - hit.point).dot(up);
                sunk > toe + 2.0 * spacing * self.limits.tan_slope.min(1.0)
            };
            let is_on_face = |hit: &Hit| {
                let to_crest = crest.point - hit.point;
                let slope = self.limits.tan_slope.max(1.0);
                to_crest.dot(up) > 2.0 * toe + flatten(to_crest, up).length() * slope
            };
            match hit {
                Some(hit) if count == 0 && is_on_face(&hit) => {}
                Some(hit) if count > 0 && falls(&hit) => ends = true,
                Some(hit) if self.is_walkable(hit.normal) => {
                    (samples[count], count) = (hit, count + 1)
                }
                Some(hit) => steep = Some(hit.normal).filter(|_| hit.fraction > 0.0).or(steep),
                None => {
                    ends = count > 0
                        || (crest.point - start).dot(inward) < first + column as f64 * spacing
                }
            }
            if ends {
                break;
            }
        }
        let samples = &samples[..count];
        let mut rises = [f64::NEG_INFINITY; MAX_SAMPLES];
        rises.iter_mut().zip(samples).for_each(|(rise, hit)| *rise = hit.normal.dot(up));
        rises.sort_unstable_by(|a, b| b.total_cmp(a));
        // A nose is steeper than the top behind it, and may be up to half of what was felt.
        let usual = samples.iter().find(|hit| hit.normal.dot(up) == rises[count / 3]);
        let like = || {
            samples
                .iter()
                .filter(|hit| usual.is_some_and(|it| it.normal.dot(hit.normal) > SAME_SLOPE))
        };
        let is_plane = like().count() > (count / 2).max(1);
        let is_summit =
            crest.normal.dot(inward).abs() < LESS_TILTED && self.is_walkable(crest.normal);
        if is_summit && (count == 0 || ends && !is_plane) {
            return Ok(*crest);
        }
        let top = like().find(|hit| !hit.on_edge).or(usual).copied().ok_or(steep)?;
        // The side of something that lies behind a ridge is no slope of the top.
        let to_crest = crest.point - top.point;
        let is_hidden = to_crest.dot(inward) < 0.0 && to_crest.dot(top.normal) > 2.0 * toe;
        Ok(if is_summit && is_hidden { *crest } else { top })
    }

    /// Where a top begins: a small ball comes in just under its plane. `None` if the plane has no edge.
    fn lip_of(&mut self, opening: &Opening, start: DVec3, top: &Hit) -> Option<DVec3> {
        let (up, toe, inward) = (self.state.up, self.limits.toe, opening.inward);
        let in_plane = |depth: f64| {
            let column = start + inward * depth;
            column + up * ((top.point - column).dot(top.normal) / top.normal.dot(up))
        };
        let (from, to) = (in_plane(-2.0 * toe), (top.point - start).dot(inward));
        let finger = ball(from - up * (UNDER * toe), FINGER * toe);
        if self.space.deepest(finger, Filter::Solid).is_some() {
            return opening.is_over_wall.then(|| in_plane(0.0));
        }
        let motion = in_plane(to + toe) - from;
        let mut edge_under = |sunk: f64| {
            let edge = self.space.cast(finger.moved(up * -sunk), motion, 0.0, self.space.blocking);
            edge.map_or(to, |edge| (edge.point - start).dot(inward).min(to))
        };
        let edge = edge_under(0.0);
        // Far behind the face, that may be the edge of something that lies on the top.
        let lower = if edge > NOSE { edge_under(LOWER * toe) } else { edge };
        Some(match edge - lower > NOSE {
            true => in_plane(lower) - up * (LOWER * toe),
            false => in_plane(edge),
        })
    }
}
