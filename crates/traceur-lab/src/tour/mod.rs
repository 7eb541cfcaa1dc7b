//! Takes a character through a scene's stations along a [`Route`].

mod pilot;
mod report;
mod route;

use traceur::glam::DVec3;
use traceur_level::{Character, Expect, Scene, Span, Station, Step};

use self::pilot::{Frame, Pilot};
pub use self::report::{StationReport, TourReport};
pub use self::route::Route;
use self::route::{Leg, Visit};
use crate::run::{Actor, Puppet, Set, unmet};
use crate::{Error, Recorders, Tally};

/// How long one leg may take, in seconds: enough for 15 m at a slow walk.
const PATIENCE: f64 = 30.0;
/// Asked to move less than this share of its speed, a character is being carried.
const IDLE: f64 = 0.05;

/// Steers one character along a route, from the scene's `start`, and audits every tick.
///
/// After a leg that it cannot finish, the character is put at the next station.
pub fn tour(scene: &Scene, route: &Route, recorders: Recorders<'_>) -> Result<TourReport, Error> {
    let find = |visit: &Visit| {
        let station = scene.stations.iter().find(|station| station.name == visit.name);
        station.ok_or_else(|| Error::Route(format!("the scene has no station `{}`", visit.name)))
    };
    let stations: Vec<&Station> = route.visits.iter().map(find).collect::<Result<_, _>>()?;
    let first = stations.first().ok_or_else(|| Error::Route("it has no station".into()))?;
    let set = Set::new(scene)?;
    let (actor, puppet) =
        Actor::new(0, &Character::new(scene.start.unwrap_or(first.position)), scene, &set)?;
    let mut tourist = Tourist { scene, set, actor, puppet, recorders, is_lost: false };
    let reports =
        route.visits.iter().zip(stations).map(|(visit, station)| tourist.visit(visit, station));
    let stations: Vec<StationReport> = reports.collect::<Result<_, _>>()?;
    let passed = stations.iter().all(|station| station.problems.is_empty());
    Ok(TourReport { passed, ticks: tourist.actor.line.tick, stations })
}

struct Tourist<'a, 'b> {
    scene: &'a Scene,
    set: Set,
    actor: Actor,
    puppet: Puppet,
    recorders: Recorders<'b>,
    /// Whether it failed to finish the last station.
    is_lost: bool,
}

impl Tourist<'_, '_> {
    fn visit(&mut self, visit: &Visit, station: &Station) -> Result<StationReport, Error> {
        let mut report = StationReport::default();
        report.name.clone_from(&visit.name);
        if std::mem::take(&mut self.is_lost) {
            let mut step = Step::new(Span::Ticks(1));
            step.teleport = Some(station.position);
            self.play(&step, &mut report)?;
        }
        let frame = Frame::new(station, self.actor.line.up);
        // Every visit starts by going to the station itself.
        let approach =
            Leg { to: Some(DVec3::ZERO), look: None, hold: Vec::new(), until: Default::default() };
        let mut carried = 0.0;
        for leg in [&approach].into_iter().chain(&visit.legs) {
            let pilot = Pilot {
                leg,
                frame: &frame,
                tuning: &self.scene.tuning,
                tick_rate: self.scene.tick_rate,
            };
            carried += self.follow(&pilot, &mut report)?;
            if self.is_lost {
                let at = self.actor.line.position;
                report.problems.push(format!(
                    "did not {} within {PATIENCE} s; ended at {at:.1}",
                    pilot.goal()
                ));
                break;
            }
        }
        let mut expect = Expect::default();
        expect.events = visit.expect.iter().map(Into::into).collect();
        expect.never = visit.never.iter().map(Into::into).collect();
        report.problems.extend(unmet(&expect, &self.actor.line, &report.tally));
        report.sum_up(carried);
        Ok(report)
    }

    /// Plays one leg, and returns how far the character went while it was not asked to move.
    fn follow(&mut self, pilot: &Pilot<'_>, report: &mut StationReport) -> Result<f64, Error> {
        let (mut seen, mut carried) = (Tally::default(), 0.0);
        for ticks in 0..(PATIENCE * self.scene.tick_rate) as u64 {
            if pilot.is_done(&self.actor.line, ticks, &seen, &mut self.puppet, &self.set) {
                return Ok(carried);
            }
            let (step, before) = (pilot.steer(&self.actor.line), report.distance);
            self.play(&step, report)?;
            seen.add(&self.actor.line);
            if step.movement.length() < IDLE {
                carried += report.distance - before;
            }
        }
        self.is_lost = true;
        Ok(carried)
    }

    fn play(&mut self, step: &Step, report: &mut StationReport) -> Result<(), Error> {
        let before = self.actor.line.clone();
        self.set.go_to(before.tick + 1)?;
        let finding = self.actor.play(&mut self.puppet, step, true, &self.set)?;
        report.problems.extend(finding.map(|finding| finding.to_string()));
        report.add(&before, &self.actor.line, self.scene.tick_rate);
        self.recorders.record(&self.actor.line)
    }
}
