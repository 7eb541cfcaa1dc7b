//! Why a goal was missed: what stands between the places reached and the floor that it is on.

use std::collections::{BTreeMap, HashSet, VecDeque};

use rayon::prelude::*;
use serde::Serialize;
use traceur::glam::DVec3;
use traceur::{Aabb, SKIN};
use traceur_level::{Circuit, Solid, Trigger, limits};

use super::explored::Reach;
use super::grid::{CELL, cell_of, tidy};
use super::movers::LONGEST_WAIT;
use crate::geometry::{around, level_axes};
use crate::ladder::{LadderReport, PLAIN_COMBOS, Rung};
use crate::maneuver::{Moment, Rehearsal, is_floor};

/// The step at which the way is measured, in metres.
const STEP: f64 = 0.01;
/// How far under a goal its floor is looked for, and over a wall its top (m).
const DEEPEST: f64 = 100.0;
/// The most cells of the goal's floor that are looked at, and of the ways onto it.
const MOST_CELLS: usize = 20_000;
const MOST_WAYS: usize = 2_000;
/// A floor this near the way of a moving solid can be boarded from, in metres.
const BESIDE: f64 = 1.5;

/// The first thing in the way of a missed goal.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ReachObstacle {
    /// What sort.
    pub kind: ReachObstacleKind,
    /// The reached place in front of it.
    pub from: DVec3,
    /// Its width or height in metres, or its seconds, as its kind says.
    pub size: Option<f64>,
    /// The most that the dials get over with every press on its best tick, or the least that they get through.
    pub limit: Option<f64>,
    /// The combination of the ladder that sets that limit.
    pub combo: Option<String>,
    /// The name of the trigger that is in the way, or of a door, a lift or a train that lies between.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solid: Option<String>,
}

/// The sorts of thing that keep a character from a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ReachObstacleKind {
    /// A gap of this width.
    Gap,
    /// A ledge of this height.
    Ledge,
    /// The goal hangs this high over a floor that is reached.
    Height,
    /// An opening that is only this high.
    LowOpening,
    /// An opening that is only this wide.
    NarrowOpening,
    /// A wall or a ceiling with no way over.
    Wall,
    /// There is no floor under the goal.
    NoFloor,
    /// Something deadly, of this length along the way.
    Deadly,
    /// A teleporter or a launcher of this length, which takes a body elsewhere.
    Diversion,
    /// A lift or a train whose round takes this many seconds, which is longer than is waited.
    LongWait,
    /// Nothing but a solid that moves, past which or on which no way was found.
    Mover,
}

impl ReachObstacle {
    pub(super) fn text(&self) -> String {
        let (size, limit) = (self.size.unwrap_or_default(), self.limit.unwrap_or_default());
        let combo = self.combo.as_deref().unwrap_or_default().replace('_', " ");
        let hint = if size <= limit { " on the level, with a full run-up" } else { "" };
        let solid = self.solid.as_ref().map(|name| format!("`{name}`"));
        let named = |usual: &str| solid.clone().unwrap_or(usual.into());
        let text = match self.kind {
            ReachObstacleKind::Deadly => {
                return format!("{} kills for {size:.2} m of the way", named("a trigger"));
            }
            ReachObstacleKind::Diversion => {
                return format!(
                    "{} sends a body elsewhere for {size:.2} m of the way",
                    named("a trigger")
                );
            }
            ReachObstacleKind::LongWait => {
                return format!(
                    "{} comes every {size:.0} s; waits of up to {limit:.0} are tried",
                    named("a moving solid")
                );
            }
            ReachObstacleKind::Gap => format!("gap {size:.2} m; a {combo} makes {limit:.2}{hint}"),
            ReachObstacleKind::Ledge => {
                format!("ledge {size:.2} m; a {combo} makes {limit:.2}{hint}")
            }
            ReachObstacleKind::Height => {
                format!("it hangs {size:.2} m up; a {combo} touches {limit:.2}")
            }
            ReachObstacleKind::LowOpening => {
                format!("opening {size:.2} m high; a crouch needs {limit:.2}")
            }
            ReachObstacleKind::NarrowOpening => {
                format!("opening {size:.2} m wide; the body needs {limit:.2}")
            }
            ReachObstacleKind::Mover => "only something that moves is in the way".into(),
            ReachObstacleKind::Wall => "a wall is in the way".into(),
            ReachObstacleKind::NoFloor => "there is no floor under it".into(),
        };
        solid.map_or(text.clone(), |solid| format!("{text}. No way was found by {solid}"))
    }
}

/// Measures the level round one missed goal, as it is at the start.
pub(super) struct Survey<'a> {
    map: &'a Reach,
    sees: Rehearsal<'a>,
    up: DVec3,
    step: f64,
    /// Those that make the widest gap and the highest rise.
    best: [&'a Rung; 2],
}

impl<'a> Survey<'a> {
    pub(super) fn new(map: &'a Reach, ladder: &'a LadderReport) -> Option<Self> {
        let rungs = PLAIN_COMBOS.iter().filter_map(|it| ladder.rung(it.name));
        // Of those that make as much, the simplest.
        let best = |figure: fn(&Rung) -> f64| {
            rungs.clone().reduce(|a, b| if figure(b) > figure(a) + STEP { b } else { a })
        };
        Some(Self {
            map,
            sees: map.venue.rehearsal(),
            up: map.found.nodes[0].moment.state.up(),
            step: map.venue.controller.tuning().step.max_height,
            best: [best(|it| it.gap)?, best(|it| it.rise)?],
        })
    }

    /// What keeps a character from a goal, given its lowest point and its middle, and the place that comes nearest.
    pub(super) fn obstacle(
        &self,
        lowest: DVec3,
        goal: DVec3,
        nearest: DVec3,
    ) -> Option<ReachObstacle> {
        // A zone may be sunk into its floor, or into its ceiling.
        let under = |point: DVec3| self.sees.floor(point + self.up * self.step, self.up, DEEPEST);
        let Some(floor) = under(goal).or_else(|| under(lowest)) else {
            let kind = match self.sees.ray(nearest + self.up * self.step, goal - nearest) {
                Some(_) => ReachObstacleKind::Wall,
                None => ReachObstacleKind::NoFloor,
            };
            return Some(self.found(kind, nearest, None));
        };
        let height = (lowest - floor).dot(self.up);
        if height > self.step && self.is_reached(floor) {
            return Some(self.found(ReachObstacleKind::Height, floor, Some(height)));
        }
        let rim = self.rim(floor);
        let (from, to) = self.easiest_way(&rim).unwrap_or((nearest, floor));
        let first = self.first_between(from, to);
        let Some((solid, beside)) = self.go_between(&rim) else { return first };
        let name = solid.name.clone();
        // A round that outlasts any script is that of a solid which stays where it has gone.
        let is_long = |&period: &f64| period > LONGEST_WAIT && period < limits::SECONDS;
        match solid.path.as_ref().map(Circuit::period).filter(is_long) {
            period @ Some(_) => Some(ReachObstacle {
                solid: name,
                ..self.found(ReachObstacleKind::LongWait, beside, period)
            }),
            None => {
                let moves = solid
                    .path
                    .is_some()
                    .then(|| self.found(ReachObstacleKind::Mover, beside, None));
                first.or(moves).map(|it| ReachObstacle { solid: it.solid.clone().or(name), ..it })
            }
        }
    }

    /// A solid that moves or has moved between a reached place, which is given too, and a rim. The slowest comes first.
    fn go_between(&self, rim: &[DVec3]) -> Option<(&'a Solid, DVec3)> {
        let (map, mut ranges) = (self.map, BTreeMap::<_, (&Solid, Aabb)>::new());
        for piece in map.venue.set.geometry.pieces() {
            let solid = map.solid_of(piece.id).filter(|it| it.path.is_some() || it.needs.is_some());
            let Some(solid) = solid.filter(|it| it.trigger == Trigger::default()) else { continue };
            let here = Aabb::new(piece.bounds.mins, piece.bounds.maxs);
            let ways = solid.path.iter().flat_map(|path| {
                path.stops.iter().map(|stop| stop.offset - path.offset(map.scene.time_at(0)))
            });
            let range =
                ways.fold(here, |all, way| all.union(Aabb::new(here.min + way, here.max + way)));
            // A map's door is several solids of one name, with a sensor where it was drawn.
            let known = ranges.entry(solid.name.as_ref().ok_or(piece.id)).or_insert((solid, range));
            known.1 = known.1.union(range);
        }
        let joins = ranges.into_values().filter(|it| !it.0.sensor).filter_map(|(solid, range)| {
            let is_beside = |at: &DVec3| range.grown(BESIDE).intersects(&Aabb::new(*at, *at));
            rim.iter().find(|it| is_beside(it))?;
            Some((solid, (0..map.found.nodes.len()).map(|place| map.at(place)).find(is_beside)?))
        });
        let period = |solid: &Solid| solid.path.as_ref().map_or(0.0, Circuit::period);
        joins.max_by(|a, b| period(a.0).total_cmp(&period(b.0)))
    }

    /// The solid that kills or sends a body which stands on a floor.
    fn trigger_over(&self, floor: DVec3) -> Option<&'a Solid> {
        let (map, body) = (self.map, self.map.venue.controller.tuning().body);
        let axis = [SKIN + STEP, body.height].map(|high| floor + self.up * high);
        let near = map.venue.set.geometry.near(around(axis, STEP));
        let near = near.filter(|it| map.venue.set.stage.trigger_of(it.id).is_some());
        near.filter(|it| it.distance(axis, STEP) < STEP).find_map(|it| map.solid_of(it.id))
    }

    fn is_reached(&self, floor: DVec3) -> bool {
        self.map.place_at(floor, true).is_some()
    }

    fn floor_at(&self, point: DVec3) -> Option<DVec3> {
        self.sees.floor(point + self.up * self.step, self.up, 2.0 * self.step)
    }

    /// Whether a crouched body fits on a floor, above what it would step onto.
    fn has_room(&self, floor: DVec3) -> bool {
        let body = self.map.venue.controller.tuning().body;
        let top = body.crouch_height - body.radius;
        let axis = [top.min(self.step + body.radius), top].map(|high| floor + self.up * high);
        let slim = body.radius - STEP;
        self.map.venue.set.geometry.clearance(axis, body.collides_with, slim) >= slim
    }

    /// The outer cells of all the floor that joins a point, has room for a body and was not reached.
    fn rim(&self, first: DVec3) -> Vec<DVec3> {
        let [x, z] = level_axes(self.up);
        let (mut seen, mut pending) = (HashSet::from([cell_of(first)]), VecDeque::from([first]));
        let mut rim = Vec::new();
        while let Some(here) = pending.pop_front().filter(|_| seen.len() < MOST_CELLS) {
            let beside = [x, -x, z, -z].map(|way| {
                let is_open = self.sees.ray(here + self.up * self.step, way * CELL).is_none();
                self.floor_at(here + way * CELL).filter(|&it| {
                    is_open
                        && self.has_room(it)
                        && !self.is_reached(it)
                        && self.trigger_over(it).is_none()
                })
            });
            rim.extend(beside.contains(&None).then_some(here));
            pending.extend(beside.into_iter().flatten().filter(|&it| seen.insert(cell_of(it))));
        }
        rim
    }

    /// The place and the point of a rim between which the least is asked, with no wall between them if that can be.
    fn easiest_way(&self, rim: &[DVec3]) -> Option<(DVec3, DVec3)> {
        let (map, up) = (self.map, self.up);
        let [gap, rise] = [self.best[0].gap, self.best[1].rise].map(|limit| limit.max(CELL));
        let places = Vec::from_iter(map.found.nodes.iter().map(|node| node.moment.at()));
        let asked = |way: DVec3| {
            way.reject_from_normalized(up).length() / gap + way.dot(up).max(0.0) / rise
                // Among equals, a place on the rim's own level.
                + way.dot(up).abs() * STEP
        };
        let ways = rim.par_iter().step_by(rim.len().div_ceil(MOST_WAYS).max(1)).filter_map(|&to| {
            let costs =
                places.iter().enumerate().map(|(place, &from)| (asked(to - from), place, to));
            costs.min_by(|a, b| a.0.total_cmp(&b.0))
        });
        let mut ways: Vec<_> = ways.collect();
        ways.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_open = |&&(_, place, to): &&(f64, usize, DVec3)| {
            map.has_open_way(&map.found.nodes[place].moment, to + up * self.step)
        };
        ways.iter().find(is_open).or(ways.first()).map(|&(_, place, to)| (places[place], to))
    }

    /// Feels along the floor from one point toward another, and measures what it meets first.
    fn first_between(&self, from: DVec3, to: DVec3) -> Option<ReachObstacle> {
        use ReachObstacleKind::{Deadly, Diversion, Gap, Ledge, LowOpening, NarrowOpening, Wall};
        let (up, body) = (self.up, self.map.venue.controller.tuning().body);
        let (way, length) = (to - from).reject_from_normalized(up).normalize_and_length();
        let (mut here, mut least_width) = (self.floor_at(from).unwrap_or(from), f64::MAX);
        let steps = (length / STEP) as u32;
        for done in 0..steps {
            let knee = here + up * self.step;
            if self.sees.ray(knee, way * STEP).is_some() {
                // The roof of a closed room is no way in.
                let leads_on = |height: &f64| {
                    let over = to + up * ((height - (to - here).dot(up)).max(0.0) + self.step);
                    self.sees.ray(over, to + up * STEP - over).is_none()
                };
                let top = self.top_over(here, way).filter(leads_on);
                return Some(self.found(if top.is_some() { Ledge } else { Wall }, from, top));
            }
            let Some(next) = self.floor_at(here + way * STEP) else {
                let highest = (to - here).dot(up).max(0.0) + self.step;
                let depth = highest + (here - to).dot(up).max(0.0) + self.step;
                let lands = |steps: &u32| {
                    let over = here + way * (f64::from(*steps) * STEP) + up * highest;
                    self.sees.floor(over, up, depth).is_some()
                };
                let width =
                    f64::from((2..=steps - done).find(lands).unwrap_or(steps - done)) * STEP;
                // A floor below that was not dropped to is walled off.
                let is_shut = !self.map.has_open_way(&self.moment_at(from)?, to + up * self.step);
                return Some(if is_shut {
                    self.found(Wall, from, None)
                } else {
                    self.found(Gap, from, Some(width))
                });
            };
            here = next;
            if let Some(solid) = self.trigger_over(here) {
                let is_past = |steps: &u32| {
                    self.trigger_over(here + way * (f64::from(*steps) * STEP)).is_none()
                };
                let length =
                    f64::from((1..steps - done).find(is_past).unwrap_or(steps - done)) * STEP;
                let kind = if solid.trigger.deadly { Deadly } else { Diversion };
                return Some(ReachObstacle {
                    solid: solid.name.clone(),
                    ..self.found(kind, from, Some(length))
                });
            }
            let roof = self.sees.ray(here + up * STEP, up * (body.crouch_height - STEP));
            if let Some(roof) = roof {
                return Some(self.found(LowOpening, from, Some(roof.point.distance(here))));
            }
            let side = |sign: f64| {
                let hit = self.sees.ray(knee, way.cross(up) * (sign * 2.0 * body.radius));
                hit.map_or(f64::MAX, |hit| hit.point.distance(knee))
            };
            least_width = least_width.min(side(1.0) + side(-1.0));
        }
        let rise = (to - here).dot(up);
        if least_width < 2.0 * body.radius + STEP {
            Some(self.found(NarrowOpening, from, Some(least_width)))
        } else if rise.abs() <= self.step {
            None
        } else if rise > 0.0 && self.map.has_open_way(&self.moment_at(from)?, to + up * self.step) {
            Some(self.found(Ledge, from, Some(rise)))
        } else {
            Some(self.found(Wall, from, None))
        }
    }

    fn moment_at(&self, place: DVec3) -> Option<Moment> {
        self.map.place_at(place, true).map(|place| self.map.found.nodes[place].moment)
    }

    /// The height of the lowest top of the wall ahead that is open from this side.
    fn top_over(&self, foot: DVec3, way: DVec3) -> Option<f64> {
        let (up, tuning) = (self.up, self.map.venue.controller.tuning());
        let behind = foot + way * (2.0 * STEP);
        let (line, mut heights) = ([behind + up * DEEPEST, behind], Vec::new());
        let pieces = self.map.venue.set.geometry.along(line);
        for piece in pieces.filter(|it| it.is_solid_to(tuning.body.collides_with)) {
            piece.spans_within(line, |span| {
                heights.extend(
                    is_floor(span.normal, up, tuning).then_some((1.0 - span.enter) * DEEPEST),
                );
            });
        }
        let is_open = |height: &f64| {
            let (knee, over) = (foot + up * self.step, foot + up * (height + self.step));
            *height > self.step
                && self
                    .sees
                    .ray(knee, over - knee)
                    .or(self.sees.ray(over, way * CELL / 2.0))
                    .is_none()
        };
        heights.into_iter().filter(is_open).min_by(f64::total_cmp)
    }

    fn found(&self, kind: ReachObstacleKind, from: DVec3, size: Option<f64>) -> ReachObstacle {
        let ([widest, highest], body) = (self.best, self.map.venue.controller.tuning().body);
        let (limit, combo) = match kind {
            ReachObstacleKind::Gap => (Some(widest.gap), Some(widest.combo.as_str())),
            ReachObstacleKind::Ledge => (Some(highest.rise), Some(highest.combo.as_str())),
            ReachObstacleKind::Height => {
                let jump = self.map.venue.controller.tuning().jump;
                let lift = jump.height + f64::from(jump.air_jumps) * jump.air_height;
                (
                    Some(body.height + lift),
                    Some(if jump.air_jumps > 0 { "double_jump" } else { "jump" }),
                )
            }
            ReachObstacleKind::LowOpening => (Some(body.crouch_height), None),
            ReachObstacleKind::NarrowOpening => (Some(2.0 * body.radius), None),
            ReachObstacleKind::LongWait => (Some(LONGEST_WAIT), None),
            ReachObstacleKind::Wall
            | ReachObstacleKind::NoFloor
            | ReachObstacleKind::Mover
            | ReachObstacleKind::Deadly
            | ReachObstacleKind::Diversion => (None, None),
        };
        let [size, limit] =
            [size, limit].map(|it| it.map(|metres| (metres * 100.0).round() / 100.0));
        ReachObstacle {
            kind,
            from: tidy(from),
            size,
            limit,
            combo: combo.map(Into::into),
            solid: None,
        }
    }
}
