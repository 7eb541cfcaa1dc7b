//! Has the autopilot take a character through a scene's stations along a [`Route`].

mod report;
mod route;

use std::collections::BTreeMap;

use traceur::glam::{DMat3, DVec3};
use traceur_level::{Scene, ScriptStep, ScriptedCharacter, Span, Station};

pub use self::report::{StationReport, StationVerdict, TourReport};
use self::route::{Leg, Visit};
pub use self::route::{Route, find_station};
use crate::geometry::level_axes;
use crate::limits::TOUR_TICKS;
use crate::maneuver::{Moment, Rehearsal, Venue, step_of};
use crate::run::{Actor, Set, unmet};
use crate::{Autopilot, AutopilotOptions, Error, Recorders};

/// One who ends further than this from where the plan did, in metres, has been held up.
const ASTRAY: f64 = 1.0;

/// Has the [`Autopilot`] follow a route from the scene's `start`, and audits every tick.
///
/// After a station that it fails or skips, the character is put at the next.
///
/// ```
/// use traceur_lab::{Means, Recorders, Route, tour};
/// use traceur_level::Scene;
///
/// let text = "
///     tuning = { moves = [], jump.air_jumps = 0 }
///     solid = [
///         { shape = 'box', center = [0, -1, 0], size = [6, 2, 6] },
///         { shape = 'box', center = [9, -1, 0], size = [6, 2, 6] },
///     ]
///     station = [{ name = 'home', position = [0, 0, 0] }, { name = 'isle', position = [9, 0, 0] }]";
/// let scene = Scene::from_toml(text, ".")?;
/// let report = tour(&scene, &Route::through(&scene), Recorders::default())?;
/// assert!(report.passed && report.stations[1].used.contains(&Means::Jump), "{report}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn tour(scene: &Scene, route: &Route, recorders: Recorders<'_>) -> Result<TourReport, Error> {
    route.check_against(scene)?;
    let (mut stations, mut next) = (Vec::new(), 0);
    for visit in &route.visits {
        let index = find_station(scene, &visit.name, next)?;
        stations.push(&scene.stations[index]);
        next = index + 1;
    }
    let first = stations.first();
    let first =
        first.ok_or_else(|| Error::invalid("the autopilot needs a [[station]] to go to"))?;
    let start = scene.start.unwrap_or(first.position);
    let mut venue = Venue::new(scene, start)?;
    venue.has_hazards = true;
    let mut set = Set::with_things(scene)?;
    let character = ScriptedCharacter::new(start);
    let (actor, puppet) = Actor::new(0, &character, scene, &set)?;
    set.characters_mut().insert(puppet.id, puppet)?;
    let options = AutopilotOptions { tick_rate: scene.tick_rate, gravity: venue.gravity.length() };
    let autopilot = Autopilot::new(&scene.tuning, &options)?;
    let rehearsal = venue.rehearsal();
    let mut tourist =
        Tourist { scene, character, set, actor, recorders, autopilot, rehearsal, is_lost: false };
    let reports =
        route.visits.iter().zip(stations).map(|(visit, station)| tourist.visit(visit, station));
    let stations: Vec<StationReport> = reports.collect::<Result<_, _>>()?;
    let passed = stations.iter().all(|station| station.verdict != StationVerdict::Failed);
    Ok(TourReport {
        passed,
        ticks: tourist.actor.line.tick,
        stations,
        character: tourist.character,
    })
}

struct Tourist<'a, 'b> {
    scene: &'a Scene,
    /// With every step played so far.
    character: ScriptedCharacter,
    set: Set,
    actor: Actor,
    recorders: Recorders<'b>,
    autopilot: Autopilot,
    rehearsal: Rehearsal<'a>,
    /// Whether it did not finish the last station.
    is_lost: bool,
}

impl Tourist<'_, '_> {
    fn visit(&mut self, visit: &Visit, station: &Station) -> Result<StationReport, Error> {
        let mut report = StationReport::default();
        report.name.clone_from(&station.name);
        let tuning = &self.scene.tuning;
        let off = visit.needs().find(|means| !means.is_on(tuning)).map(|it| it.to_string());
        if let Some(off) =
            off.or_else(|| Some(visit.things().find(|&id| !tuning.is_on(id))?.to_string()))
        {
            report.verdict = StationVerdict::Skipped;
            report.did.push(format!("needs `{off}`, which is switched off"));
            self.is_lost = true;
            return Ok(report);
        }
        if std::mem::take(&mut self.is_lost) {
            let mut step = ScriptStep::new(Span::Ticks(1));
            step.teleport = Some(station.position);
            self.play(&step, &mut report)?;
        }
        let up = self.actor.line.up;
        let facing = station.facing.unwrap_or_default().reject_from_normalized(up);
        let ahead = facing.normalize_or(level_axes(up)[0]);
        let axes = DMat3::from_cols(ahead, up, ahead.cross(up));
        // Every visit starts by going to the station itself.
        let (approach, mut carried) = (Leg { to: Some(DVec3::ZERO), ..Leg::default() }, 0.0);
        for leg in [&approach].into_iter().chain(&visit.legs) {
            if let Some(to) = leg.to {
                self.fly(station.position + axes * to, leg, &mut report)?;
            }
            if self.is_lost {
                break;
            }
            let before = report.distance;
            let mut step = ScriptStep::new(Span::Ticks(1));
            step.movement = axes * leg.movement;
            leg.hold.iter().for_each(|&button| step.hold.set(button, true));
            for _ in 0..self.rehearsal.ticks(leg.wait) {
                self.play(&step, &mut report)?;
            }
            if leg.hold.is_empty() && leg.movement == DVec3::ZERO {
                carried += report.distance - before;
            }
        }
        report.problems.extend(unmet(&visit.expectations(), &self.actor.line, &report.tally));
        report.sum_up(carried);
        Ok(report)
    }

    fn fly(&mut self, to: DVec3, leg: &Leg, report: &mut StationReport) -> Result<(), Error> {
        let now = Moment::new(self.set.puppets()[0].state, self.actor.line.tick);
        let plan = self.autopilot.plan_in(&mut self.rehearsal, now, to, leg.using);
        plan.inputs.iter().try_for_each(|input| self.play(&step_of(input), report))?;
        report.used.extend(plan.used);
        // The plan takes doors to be open, and loads to be where they began.
        if !plan.arrives || plan.end.distance(self.set.puppets()[0].state.position()) > ASTRAY {
            self.is_lost = true;
            let (at, up) = (self.actor.line.position, self.actor.line.up);
            let (away, rise) = ((to - at).reject_from_normalized(up).length(), (to - at).dot(up));
            let how = leg.using.map_or(String::new(), |means| format!(" with `{means}`"));
            report.problems.push(format!(
                "stuck at {at:.1}: found no way{how} to {to:.1}, {away:.1} m on and {rise:+.1} m up"
            ));
        }
        Ok(())
    }

    fn play(&mut self, step: &ScriptStep, report: &mut StationReport) -> Result<(), Error> {
        let before = self.actor.line.clone();
        if before.tick >= TOUR_TICKS {
            return Err(Error::invalid(format!("the tour passes the limit of {TOUR_TICKS} ticks")));
        }
        self.set.go_to(before.tick + 1)?;
        self.character.script.push(step.clone());
        let dt = self.set.dt;
        self.actor.take_cue(&mut self.set.characters_mut()[Scene::character_id(0)], step, dt)?;
        self.set.tick()?;
        let finding = self.actor.observe(&self.set.puppets()[0], &self.set, &BTreeMap::new())?;
        report.problems.extend(finding.map(|finding| finding.to_string()));
        report.add(&before, &self.actor.line, self.scene.tick_rate);
        self.recorders.record(&self.actor.line)?;
        // At once, so that the next plan starts from where the trigger has left it.
        let trigger = self.set.stage.trigger_at(&self.set.puppets()[0].state);
        let puppet = &mut self.set.characters_mut()[Scene::character_id(0)];
        if self.actor.obey(puppet, trigger, self.scene, self.character.position)? {
            self.is_lost = true;
            report.problems.push(format!("died at {:.1}", self.actor.line.position));
        }
        Ok(())
    }
}
