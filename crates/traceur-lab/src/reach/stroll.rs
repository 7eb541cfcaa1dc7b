//! The steps from a place to the cells round it, and the sites that those meet.

use traceur::Mode;
use traceur::glam::DVec3;

use super::grid::{CELL, Cell, cell_of, middle_of};
use super::job::{Act, Site};
use super::scout::{News, Scout};
use crate::geometry::level_axes;
use crate::maneuver::{Care, Means, Mishap, Moment, Walked, is_carried};
use crate::repertoire::Obstacle;

/// How far above the head a rim is looked for, in metres.
const OVERHEAD: f64 = 4.0;
/// How far under a lip its face is looked for, in metres.
pub(super) const UNDER_LIP: f64 = 0.04;
/// In a level with more places than this, as in a large one, steps whose end is plain are not played.
const MANY_PLACES: usize = 5000;
/// A place this near the middle of its cell, in metres, was not held up on its way there.
const CENTRAL: f64 = 0.06;

/// A hole whose far side is within so many of the body's radii is let down into.
const SMALL_HOLE: f64 = 5.0;

/// A cell, and where the feet are in it.
pub(super) type Stand = (Cell, DVec3);

impl Scout<'_> {
    /// Walks to the four cells alongside, and to the four corners too if any is not plain sailing.
    pub(super) fn stroll(&mut self, place: usize, wait: f64) {
        let mut start = self.map.start_at(place);
        let waited = self.rehearsal.wait(&mut start, wait);
        if start.zones != 0 {
            self.attempt(place, Act::Walk(wait, None));
        }
        if waited.is_err() {
            return;
        }
        let [x, z] = level_axes(start.state.up());
        let map = self.map;
        let is_hasty = (map.is_large() || map.found.nodes.len() > MANY_PLACES)
            && map.venue.is_still_round(start.at());
        let [east, west, south, north] = [x, -x, z, -z].map(|way| {
            let foregone = || match self.came_from(place, way) {
                Some(other) => Some(News::Walked(place, other)),
                None => Some(News::Beside(place, self.beside(&start, way)?)),
            };
            let news = is_hasty.then(foregone).flatten();
            let is_open = news.is_some() || self.step(place, wait, &start, way);
            self.news.extend(news);
            self.look_up(place, &start, way);
            if wait == 0.0 && !is_hasty {
                self.dash(place, &start, way);
            }
            (way, is_open)
        });
        if [east, west, south, north].iter().all(|it| it.1) {
            return;
        }
        for (one, other) in [(east, south), (east, north), (west, south), (west, north)] {
            let way = one.0 + other.0;
            let is_foregone =
                one.1 && other.1 && map.place_at(start.at() + way * CELL, true).is_some();
            match self.came_from(place, way).filter(|_| is_hasty) {
                Some(other) => self.news.push(News::Walked(place, other)),
                None if is_hasty && is_foregone => {}
                None => _ = self.step(place, wait, &start, way),
            }
        }
    }

    /// Runs through the way of doors and crushers when that is clear. Cell by cell there may be no time.
    fn dash(&mut self, place: usize, start: &Moment, way: DVec3) {
        let tuning = self.rehearsal.controller.tuning();
        if let Some((wait, to)) =
            self.map.movers.opening(start, way, tuning).filter(|_| self.is_upright(start))
        {
            self.attempt(place, Act::Dash(wait, to));
        }
    }

    /// The place alongside from which a plain step over still and nearly level ground leads here.
    fn came_from(&self, place: usize, way: DVec3) -> Option<usize> {
        let (map, here) = (self.map, &self.map.found.nodes[place].moment);
        let other = map.place_at(here.at() + way * CELL, true)?;
        let there = &map.found.nodes[other].moment;
        let rise = (there.at() - here.at()).dot(here.state.up()).abs();
        let stands = |it: &&Moment| it.state.mode() == Mode::Ground && !is_carried(&it.state);
        let is_plain = rise <= self.rehearsal.controller.tuning().step.max_height / 2.0
            && [here, there].iter().all(stands)
            && map.found.is_step((other, place));
        is_plain.then_some(other)
    }

    fn is_upright(&self, Moment { state, .. }: &Moment) -> bool {
        let height = self.rehearsal.controller.tuning().body.height;
        state.mode() == Mode::Ground && state.height() == height && !is_carried(state)
    }

    /// How a body stands, if that is upright in the middle of a cell, where nothing held it up.
    fn stand(&self, now: &Moment) -> Option<Stand> {
        let is_central = now.level(now.at() - middle_of(now.at())).length() < CENTRAL;
        (is_central && self.is_upright(now)).then(|| (cell_of(now.at()), now.at()))
    }

    /// The cell alongside, if a body stands so near in it, on the same floor, that nothing fits between them.
    fn beside(&self, here: &Moment, way: DVec3) -> Option<Cell> {
        let (map, tuning, up) = (self.map, self.rehearsal.controller.tuning(), here.state.up());
        let (at, rise) = (here.at(), tuning.step.max_height / 2.0);
        let to = middle_of(at + way * CELL);
        let (cell, there) = match map.place_at(at + way * CELL, true) {
            Some(other) => self.stand(&map.found.nodes[other].moment)?,
            None => *self.fresh.iter().rfind(|it| it.1.distance_squared(to) < CELL * CELL / 4.0)?,
        };
        let is_near = (there - at).length() < 2.0 * tuning.body.radius
            && (there - at).dot(up).abs() <= rise
            && tuning.body.stretch() == 0.0
            && self.is_upright(here);
        let has_floor = || self.rehearsal.floor(at.midpoint(there) + up * rise, up, 2.0 * rise);
        (is_near && has_floor().is_some()).then_some(cell)
    }

    /// Gives whether the way is open.
    fn step(&mut self, place: usize, wait: f64, start: &Moment, way: DVec3) -> bool {
        let (to, mut now) = (middle_of(start.at() + way * CELL), *start);
        let (up, heading) = (start.state.up(), way.normalize());
        let walked = match self.rehearsal.walk_to(&mut now, to, Care::Careful) {
            Ok(walked) => walked,
            Err(Mishap::Killed) => return self.note_trigger(place, wait, heading),
            Err(_) => return false,
        };
        if now.sent_at > start.tick {
            self.note_trigger(place, wait, heading);
            self.attempt(place, Act::Walk(wait, Some(to)));
            let [x, z] = level_axes(up);
            let ways = [x, -x, z, -z, x + z, x - z, z - x, -x - z].into_iter();
            for way in ways.filter(|_| wait == 0.0 && now.state.velocity().dot(up) > 0.0) {
                self.attempt(place, Act::Soar(to, way.normalize()));
            }
            return false;
        }
        let mut site = |obstacle, heading, face| {
            self.news.push(News::Site(Site { place, obstacle, heading, face, wait }));
        };
        if now.state.mode() == Mode::Air {
            let back = 2.0 * self.rehearsal.controller.tuning().body.radius + CELL;
            let face = self.rehearsal.ray(now.at() - up * UNDER_LIP, heading * -back);
            let outward = face.and_then(|face| now.level(face.normal).try_normalize());
            if let Some(outward) = outward {
                site(Obstacle::Edge, outward, face.map(|face| face.point));
            }
            site(Obstacle::Edge, heading, None);
            // A drop at a walk would get to the far side of a small hole, and the hands would catch that.
            let across = outward.unwrap_or(heading)
                * (SMALL_HOLE * self.rehearsal.controller.tuning().body.radius);
            if self.rehearsal.ray(now.at() - up * UNDER_LIP, across).is_some() {
                self.attempt(place, Act::Creep(wait, heading));
            }
        } else if walked != Walked::Arrived {
            let contacts = self.rehearsal.report().contacts().iter();
            let walls = contacts.filter(|it| it.normal.dot(heading) < 0.0);
            let wall = walls.min_by(|a, b| a.normal.dot(heading).total_cmp(&b.normal.dot(heading)));
            let inward = wall.and_then(|wall| now.level(-wall.normal).try_normalize());
            site(Obstacle::Wall, inward.unwrap_or(heading), wall.map(|wall| wall.point));
            if start.state.mode() == Mode::Swim {
                site(Obstacle::Water, heading, None);
            }
        }
        let known = self.map.place_of(&now, false);
        match known.filter(|_| now.zones == 0) {
            _ if walked == Walked::LeftGround => {}
            Some(other) => self.news.push(News::Walked(place, other)),
            None => {
                let result = self.rehearsal.settle(&mut now);
                self.tell(place, Act::Walk(wait, Some(to)), now, result);
                if result == Err(Mishap::Killed) || now.sent_at > start.tick {
                    return self.note_trigger(place, wait, heading);
                }
                self.fresh.extend(self.stand(&now).filter(|_| result.is_ok() && wait == 0.0));
            }
        }
        walked == Walked::Arrived
    }

    /// What kills or sends a body is got past as a gap or a hurdle is. Gives that the way is not open.
    fn note_trigger(&mut self, place: usize, wait: f64, heading: DVec3) -> bool {
        let site = |obstacle| News::Site(Site { place, obstacle, heading, face: None, wait });
        self.news.extend([Obstacle::Edge, Obstacle::Wall].map(site));
        false
    }

    /// Notes a rope overhead, or a rim that the next cell is under and this one is not.
    fn look_up(&mut self, place: usize, start: &Moment, heading: DVec3) {
        let (body, up) = (self.rehearsal.controller.tuning().body, start.state.up());
        let head = start.at() + up * (body.height / 2.0);
        let roof = |ahead: f64| {
            let hit = self.rehearsal.ray(head + heading * ahead, up * (OVERHEAD + body.height));
            hit.map_or(f64::MAX, |hit| hit.point.dot(up))
        };
        let is_rim = || {
            let there = roof(body.radius + CELL);
            there < f64::MAX && there + CELL < roof(body.radius)
        };
        let line = [head, head + up * OVERHEAD];
        let has_rope = self.map.ropes.iter().any(|rope| rope.distance(line, CELL) < CELL);
        if has_rope && Means::Swing.is_on(self.rehearsal.controller.tuning()) || is_rim() {
            let site = Site { place, obstacle: Obstacle::Overhead, heading, face: None, wait: 0.0 };
            self.news.push(News::Site(site));
        }
    }
}
