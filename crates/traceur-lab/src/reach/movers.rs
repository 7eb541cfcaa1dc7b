//! Where moving solids go, when to step onto them, and how places on them are told apart.

use traceur::glam::DVec3;
use traceur::tuning::BodyTuning;
use traceur::{Aabb, BodyId, Pose, Role, Tuning};
use traceur_level::{Circuit, Scene, Solid};

use super::grid::{CELL, Cell, cell_of};
use super::hash::HashMap;
use crate::maneuver::{Moment, Venue};

/// How long a body with no path is watched to learn where it goes, and how often (s).
const WATCH: [f64; 2] = [30.0, 0.25];
/// The waits that are tried beside such a body, in seconds.
const WAITS: [f64; 10] = [0.7, 1.4, 2.1, 2.8, 3.5, 4.2, 5.0, 6.0, 7.5, 9.0];
/// How near its way a point is beside it, in metres.
const NEAR: f64 = 0.6;
/// The most moments of a round that are waited for, and the longest wait (s).
const MOMENTS: usize = 3;
pub(super) const LONGEST_WAIT: f64 = 300.0;
/// The most rounds of another carrier that a rider sits out.
const ROUNDS: u32 = 32;
/// At how many points a ride is checked for what is in its way.
const RIDE_LOOKS: u32 = 32;
/// How long before a carrier passes by it is set out for too, in seconds.
const LEAD: f64 = 0.5;
/// A spot on a waiting carrier is explored again if it is reached this much earlier in the wait (s).
const EARLIER: f64 = 3.0;
/// A ride has new places each time it has gone this far, in metres.
const STAGE: f64 = 2.0;
/// The longest dash through the ways of carriers, in metres, and how finely it is timed (s).
const LONGEST_DASH: f64 = 24.0;
const DASH_STEP: f64 = 0.05;
/// A point this near a carrier's box is on it, in metres.
const ON_CARRIER: f64 = 0.05;

/// The solids that go round one path together.
struct Carrier {
    path: Circuit,
    /// The box round them at an offset of zero.
    rest: Aabb,
    /// The other carriers that come into the way of its riders.
    crossers: Vec<usize>,
}

impl Carrier {
    fn at(&self, time: f64) -> Aabb {
        shifted(self.rest, self.path.offset(time))
    }

    /// The room that its riders take, at an offset of zero.
    fn riders(&self, body: &BodyTuning) -> Aabb {
        let Aabb { min, max } = self.rest;
        let inset = ((max - min) / 2.0).min(DVec3::splat(body.radius));
        Aabb::new(
            (min + inset).with_y(max.y + body.radius),
            (max - inset).with_y(max.y + body.height),
        )
    }

    /// Whether it ever comes into a box.
    fn passes(&self, near: &Aabb) -> bool {
        self.path.legs().any(|(stop, way)| {
            let start = shifted(self.rest, stop.offset);
            start.union(shifted(start, way)).intersects(near)
        })
    }
}

/// Which carrier, the stop that it was last at, the stages that it has gone since, and the cell on it.
pub(super) type Berth = (usize, usize, u32, Cell);

/// How far a carrier that moves only once has got.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub carrier: usize,
    /// The stop that it was last at, and the stages that it has gone since.
    stage: (usize, u32),
    /// Whether it stands where it stays for good.
    pub has_arrived: bool,
}

impl Progress {
    pub(super) fn has_left(self) -> bool {
        self.stage > (0, 0)
    }

    /// Whether getting here needs a trip of its own, for one who was so far on a trip before.
    pub(super) fn is_boarded_from(self, before: Option<Self>) -> bool {
        let goes_on = before.is_some_and(|it| it.carrier == self.carrier && it.stage <= self.stage);
        !self.has_arrived && !goes_on
    }
}

#[derive(Default)]
pub(super) struct Movers {
    /// All that each body with no path sweeps through.
    swept: Vec<Aabb>,
    carriers: Vec<Carrier>,
    by_body: HashMap<BodyId, usize>,
    body: BodyTuning,
    /// The level's time at the start, and the length of a tick.
    clock: [f64; 2],
}

/// Whether it has that role, or has the word in its name as those of a map do.
pub(super) fn is_door(solid: &Solid) -> bool {
    let mut words = solid.name.iter().flat_map(|name| name.split(|it: char| !it.is_alphabetic()));
    matches!(solid.role, Role::Door { .. }) || words.any(|it| it.eq_ignore_ascii_case("door"))
}

fn shifted(bounds: Aabb, by: DVec3) -> Aabb {
    Aabb { min: bounds.min + by, max: bounds.max + by }
}

impl Movers {
    pub(super) fn of(scene: &Scene, venue: &Venue) -> Self {
        let mut movers = Self { clock: [scene.time_at(0), venue.dt], ..Self::default() };
        let times = (0..(WATCH[0] / WATCH[1]) as u32).map(|step| f64::from(step) * WATCH[1]);
        for piece in venue.set.stage.pieces() {
            let Some(solid) = piece.solid.map(|index| &scene.solids[index]) else { continue };
            let (start, bounds) = (movers.clock[0], piece.shape.bounds());
            if let Some(path) = &solid.path {
                let rest = shifted(bounds.transformed(&piece.body.pose), -path.offset(start));
                match movers.carriers.last_mut() {
                    Some(last) if last.path == *path && last.rest.grown(NEAR).intersects(&rest) => {
                        last.rest = last.rest.union(rest);
                    }
                    _ => movers.carriers.push(Carrier {
                        path: path.clone(),
                        rest,
                        crossers: Vec::new(),
                    }),
                }
                movers.by_body.insert(piece.id, movers.carriers.len() - 1);
            } else if solid.changes() {
                let from_rest = Pose::at(solid.pose(start).to_local(piece.body.pose.position));
                let poses = times.clone().map(|time| solid.pose(time).then(&from_rest));
                movers
                    .swept
                    .extend(poses.map(|pose| bounds.transformed(&pose)).reduce(Aabb::union));
            }
        }
        movers.body = scene.tuning.body;
        for own in 0..movers.carriers.len() {
            let (carrier, all) = (&movers.carriers[own], 0..movers.carriers.len());
            let rooms = carrier
                .path
                .stops
                .iter()
                .map(|it| shifted(carrier.riders(&movers.body), it.offset));
            let room = rooms.fold(Aabb::EMPTY, Aabb::union);
            movers.carriers[own].crossers =
                all.filter(|&it| it != own && movers.carriers[it].passes(&room)).collect();
        }
        movers
    }

    /// Whether a carrier's ride from its last stop to its next meets another carrier, as a lift does a shut hatch.
    fn is_ride_barred(&self, carrier: usize, time: f64) -> bool {
        let own @ Carrier { path, crossers, .. } = &self.carriers[carrier];
        let Some((stop, way)) =
            path.legs().nth(path.progress(time).0).filter(|_| !crossers.is_empty())
        else {
            return false;
        };
        let (room, start) = (own.riders(&self.body), time - time.rem_euclid(path.period()));
        let before = path
            .legs()
            .take(path.progress(time).0)
            .map(|(stop, way)| stop.wait + way.length() / path.speed);
        let leaves = start + before.sum::<f64>() + stop.wait;
        (0..=RIDE_LOOKS).map(|look| f64::from(look) / f64::from(RIDE_LOOKS)).any(|share| {
            let (room, time) = (
                shifted(room, stop.offset + way * share),
                leaves + share * way.length() / path.speed,
            );
            crossers.iter().any(|&other| self.carriers[other].at(time).intersects(&room))
        })
    }

    fn time(&self, tick: u64) -> f64 {
        self.clock[0] + tick as f64 * self.clock[1]
    }

    fn stage(&self, carrier: usize, tick: u64) -> (usize, u32) {
        let (stop, gone) = self.carriers[carrier].path.progress(self.time(tick));
        (stop, (gone.length() / STAGE).ceil() as u32)
    }

    /// Where on a carrier it stands, if it does.
    pub(super) fn berth(&self, now: &Moment) -> Option<Berth> {
        let carrier = *self.by_body.get(&now.state.base()?)?;
        let (stop, stage) = self.stage(carrier, now.tick);
        let offset = self.carriers[carrier].path.offset(self.time(now.tick));
        Some((carrier, stop, stage, cell_of(now.at() - offset)))
    }

    /// Whether it is better off than another in the same berth: its ride is not barred, or it has
    /// much longer before their carrier leaves a stop.
    pub(super) fn is_better_timed(&self, now: &Moment, other: &Moment) -> bool {
        let Some((carrier, _, stage, _)) = self.berth(now) else { return false };
        let (period, times) =
            (self.carriers[carrier].path.period(), [now, other].map(|it| self.time(it.tick)));
        let [this, that] = times.map(|it| it.rem_euclid(period));
        let is_barred = |which: usize| self.is_ride_barred(carrier, times[which]);
        match stage == 0 && that - this > EARLIER {
            true => !is_barred(0) || is_barred(1),
            false => {
                (times[0] - this - times[1] + that).abs() > period / 2.0
                    && is_barred(1)
                    && !is_barred(0)
            }
        }
    }

    /// Whether it is on a carrier, or where one comes.
    pub(super) fn is_in_the_way(&self, now: &Moment) -> bool {
        let (up, BodyTuning { radius, height, .. }) = (now.state.up(), self.body);
        let body = Aabb::new(now.at() + up * radius, now.at() + up * (height - radius));
        self.carriers.iter().any(|it| it.passes(&body.grown(radius + ON_CARRIER)))
    }

    /// Whether it stands on a carrier that is only being put back.
    pub(super) fn rides_a_reset(&self, now: &Moment) -> bool {
        self.berth(now).is_some_and(|(carrier, stop, stage, _)| {
            stage > 0 && self.carriers[carrier].path.stops[stop].reset
        })
    }

    /// How far what it stands on has got, if that moves only once.
    pub(super) fn trip(&self, now: &Moment) -> Option<Progress> {
        let (carrier, stop, stage, _) = self.berth(now)?;
        let last = self.carriers[carrier].path.stops.iter().position(|stop| stop.reset)?;
        Some(Progress { carrier, stage: (stop, stage), has_arrived: stop == last })
    }

    /// Whether a carrier goes nowhere but straight down until it is put back.
    pub(super) fn only_sinks(&self, carrier: usize) -> bool {
        let mut legs = self.carriers[carrier].path.legs().take_while(|leg| !leg.0.reset);
        legs.all(|(_, way)| way.y <= 0.0 && way.with_y(0.0).length() < NEAR)
    }

    /// The seconds until the carrier that it stands on is at its next stage.
    pub(super) fn ride(&self, now: &Moment) -> Option<f64> {
        let (carrier, stop, stage, _) = self.berth(now)?;
        let has_gone = |ticks: &u64| self.stage(carrier, now.tick + ticks) != (stop, stage);
        // Strides of half a round at most, so that none ends at the same stage of the next.
        let stride = (self.carriers[carrier].path.period() / 2.0).min(1.0) / self.clock[1];
        let (stride, most) = ((stride as u64).max(1), (LONGEST_WAIT / self.clock[1]) as u64);
        let past = (stride..most).step_by(stride as usize).find(has_gone)?;
        Some((past + 1 - stride..=past).find(has_gone)? as f64 * self.clock[1])
    }

    /// The stop that a carrier was last at, if a point is on that after a wait.
    pub(super) fn stop_at(&self, point: DVec3, now: &Moment, wait: f64) -> Option<usize> {
        let (time, near) = (self.time(now.tick) + wait, Aabb::new(point, point).grown(ON_CARRIER));
        let carrier = self.carriers.iter().find(|it| it.at(time).intersects(&near))?;
        Some(carrier.path.progress(time).0)
    }

    /// If carriers cross the next step of a way: the first wait after which a sprint passes them all, and its end.
    pub(super) fn opening(
        &self,
        now: &Moment,
        way: DVec3,
        tuning: &Tuning,
    ) -> Option<(f64, DVec3)> {
        let (up, body) = (now.state.up(), tuning.body);
        let body_at = |far: f64| {
            let feet = now.at() + way * far;
            let [knees, head] = [tuning.step.max_height + body.radius, body.height - body.radius];
            Aabb::new(feet + up * knees.min(head), feet + up * head).grown(body.radius + ON_CARRIER)
        };
        let is_crossed = |far: f64| self.carriers.iter().any(|it| it.passes(&body_at(far)));
        if !is_crossed(CELL) || is_crossed(0.0) {
            return None;
        }
        let cells = (2..=(LONGEST_DASH / CELL) as u32).map(|cell| f64::from(cell) * CELL);
        let far = cells.into_iter().find(|&far| !is_crossed(far))?;
        let lane = body_at(0.0).union(body_at(far));
        let crossing = Vec::from_iter(self.carriers.iter().filter(|it| it.passes(&lane)));
        let speed = tuning.walk.top_speed(true);
        // Getting up to speed, and stopping, each cost this long.
        let lag = speed / (2.0 * tuning.walk.acceleration);
        let steps = ((far / speed + 2.0 * lag).min(LONGEST_WAIT) / DASH_STEP) as u32;
        let is_clear = |wait: &f64| {
            (0..=steps).map(|step| f64::from(step) * DASH_STEP).all(|time| {
                let body = body_at(((time - lag) * speed).clamp(0.0, far));
                !crossing
                    .iter()
                    .any(|it| it.at(self.time(now.tick) + wait + time).intersects(&body))
            })
        };
        let mut waits =
            (0..(LONGEST_WAIT / DASH_STEP) as u32).map(|step| f64::from(step) * DASH_STEP);
        Some((waits.find(is_clear)?, now.at() + way * far))
    }

    /// The waits that are worth trying before going into a box, because something moves through it.
    /// Each has the point of a carrier's top that will then be nearest.
    pub(super) fn waits(&self, now: &Moment, ahead: Aabb) -> Vec<(f64, Option<DVec3>)> {
        let near = ahead.grown(NEAR);
        let is_swept = self.swept.iter().any(|swept| swept.intersects(&near));
        let mut waits = Vec::from_iter(WAITS.iter().filter(|_| is_swept).map(|&wait| (wait, None)));
        // A rider waits for a round of the other in which its own carrier is back at this stop.
        let berth = self.berth(now);
        let is_back = |wait: &f64| {
            berth.is_none_or(|(own, stop, ..)| {
                let at = |later: f64| self.stage(own, now.tick + (later / self.clock[1]) as u64);
                [*wait, wait + 2.0 * LEAD].map(at) == [(stop, 0); 2]
            })
        };
        for (number, carrier @ Carrier { path, rest, .. }) in self.carriers.iter().enumerate() {
            if berth.is_some_and(|it| it.0 == number) || !carrier.passes(&near) {
                continue;
            }
            let wanted = ahead.center() - rest.center().with_y(rest.max.y);
            let mut moments = moments(path, wanted);
            moments.sort_by(|a, b| a.1.distance(wanted).total_cmp(&b.1.distance(wanted)));
            for (time, offset) in moments.into_iter().take(MOMENTS) {
                let wait = (time - self.time(now.tick)).rem_euclid(path.period()) + self.clock[1];
                let top = shifted(*rest, offset);
                let inset = ((top.max - top.min) / 2.0).min(DVec3::splat(NEAR));
                let aim =
                    ahead.center().max(top.min + inset).min(top.max - inset).with_y(top.max.y);
                let rounds = (0..ROUNDS).map(|round| wait + f64::from(round) * path.period());
                let mut rounds = rounds.take_while(|&wait| wait < LONGEST_WAIT).filter(is_back);
                let Some(first) = rounds.next() else { continue };
                let is_barred = |wait: f64| self.is_ride_barred(number, self.time(now.tick) + wait);
                let clear = is_barred(first).then(|| rounds.find(|&it| !is_barred(it))).flatten();
                waits.extend([first].into_iter().chain(clear).map(|wait| (wait, Some(aim))));
            }
        }
        waits
    }
}

/// The times in a round at which it comes to each stop, or passes nearest to an offset between
/// two, each with its offset then.
fn moments(path: &Circuit, wanted: DVec3) -> Vec<(f64, DVec3)> {
    let (mut time, mut moments) = (0.0, Vec::new());
    for (stop, way) in path.legs() {
        moments.push((time, stop.offset));
        moments.extend((stop.wait < LEAD).then_some((time - LEAD, stop.offset)));
        let (travel, share) =
            (way.length() / path.speed, (wanted - stop.offset).dot(way) / way.length_squared());
        if (NEAR..way.length() - NEAR).contains(&(share * way.length())) {
            moments.push((time + stop.wait + share * travel - LEAD, stop.offset + way * share));
        }
        time += stop.wait + travel;
    }
    moments
}
