//! Where moving solids go, when to step onto them, and how places on them are told apart.

use traceur::glam::DVec3;
use traceur::{Aabb, BodyId, Pose, Role};
use traceur_level::{Circuit, Scene, Solid};

use super::grid::{Cell, cell_of};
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
const LONGEST_WAIT: f64 = 300.0;
/// How long before a carrier passes by it is set out for too, in seconds.
const LEAD: f64 = 0.5;
/// A spot on a waiting carrier is explored again if it is reached this much earlier in the wait (s).
const EARLIER: f64 = 3.0;
/// A ride has new places each time it has gone this far, in metres.
const STAGE: f64 = 2.0;

/// The solids that go round one path together.
struct Carrier {
    path: Circuit,
    /// The box round them at an offset of zero.
    rest: Aabb,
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
                    _ => movers.carriers.push(Carrier { path: path.clone(), rest }),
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
        movers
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

    /// Whether it has much longer than another, in the same berth, before their carrier leaves a stop.
    pub(super) fn is_much_earlier(&self, now: &Moment, other: &Moment) -> bool {
        let Some((carrier, _, 0, _)) = self.berth(now) else { return false };
        let period = self.carriers[carrier].path.period();
        let [this, that] = [now, other].map(|it| self.time(it.tick).rem_euclid(period));
        that - this > EARLIER
    }

    /// Whether it stands on a carrier that is only being put back.
    pub(super) fn rides_a_reset(&self, now: &Moment) -> bool {
        self.berth(now).is_some_and(|(carrier, stop, stage, _)| {
            stage > 0 && self.carriers[carrier].path.stops[stop].reset
        })
    }

    pub(super) fn count(&self) -> usize {
        self.carriers.len()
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

    /// The waits that are worth trying before going into a box, because something moves through it.
    /// Each has the point of a carrier's top that will then be nearest.
    pub(super) fn waits(&self, now: &Moment, ahead: Aabb) -> Vec<(f64, Option<DVec3>)> {
        let near = ahead.grown(NEAR);
        let is_swept = self.swept.iter().any(|swept| swept.intersects(&near));
        let mut waits = Vec::from_iter(WAITS.iter().filter(|_| is_swept).map(|&wait| (wait, None)));
        for Carrier { path, rest } in &self.carriers {
            let swept = |(stop, way): (traceur_level::Stop, DVec3)| {
                shifted(*rest, stop.offset).union(shifted(*rest, stop.offset + way))
            };
            if !path.legs().any(|leg| swept(leg).intersects(&near)) {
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
                waits.extend((wait < LONGEST_WAIT).then_some((wait, Some(aim))));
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
