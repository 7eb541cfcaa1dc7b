//! Explores a level with a player's inputs, and says what can be reached.

mod explore;
mod findings;
mod found;
mod grid;
mod near_miss;
mod overlay;
mod page;
mod report;
mod scout;
mod triage;

use std::collections::HashMap;

use traceur::glam::DVec3;
use traceur::{Aabb, BodyId, Mode, Pose, Role};
use traceur_level::{Scene, ScriptStep, ScriptedCharacter, Span};

use self::explore::Explorer;
use self::found::{Found, Node};
pub use self::report::{Comparison, Link, Place, ReachReport, Remark, RemarkKind, Resolution};
use self::scout::{Act, Site};
use crate::maneuver::{Repertoire, Venue, step_of};
use crate::{Error, Means};

/// How near its goal a proof ends, in metres.
const GOAL_RADIUS: f64 = 0.5;
/// How far from the start places are explored unless the options say, and how far past a goal (m).
const USUAL_RANGE: f64 = 100.0;
const PAST_GOAL: f64 = 30.0;
/// The widest range, in metres: an open floor of that radius has three million places.
const WIDEST_RANGE: f64 = 500.0;
/// How long a moving body is watched to learn where it goes, and how often (s).
const WATCH: [f64; 2] = [30.0, 0.25];

/// Where [`reach`] starts and how far it goes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReachOptions {
    /// The feet's first position. Without it, the scene's `start` or its first character's.
    pub from: Option<DVec3>,
    /// A place to stand at.
    pub to: Option<DVec3>,
    /// Whether to stop as soon as a way to `to` is found, unless the level has zones to check.
    pub stop_at_goal: bool,
    /// How far from the start to explore, in metres. By default 100, or 30 past the furthest goal.
    pub within: Option<f64>,
}

/// How far [`reach`] has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// How many places have been found.
    pub places: usize,
    /// The means that is being tried.
    pub trying: Means,
    /// How many tries are waiting. Each new place adds more.
    pub waiting: usize,
}

/// An explored level, from which reports and proofs are made.
pub struct Reach {
    scene: Scene,
    venue: Venue,
    found: Found,
    sites: Vec<Site>,
    zones: Vec<Zone>,
    goal: Option<DVec3>,
    within: f64,
    stopped_early: bool,
}

/// A sensor whose name starts with `goal` or `forbidden`.
struct Zone {
    name: String,
    center: DVec3,
    is_forbidden: bool,
}

/// Finds the places that a character can stand or float in, each by the simplest means, by playing
/// the real tick. It uses rayon's threads, and gives the same result on any number of them.
pub fn reach(
    scene: &Scene,
    options: &ReachOptions,
    mut progress: impl FnMut(Progress),
) -> Result<Reach, Error> {
    let from = options.from.or(scene.start).or(scene.characters.first().map(|it| it.position));
    let from =
        from.ok_or_else(|| Error::Reach("the level has no start; give --from X,Y,Z".into()))?;
    let mut venue = Venue::new(scene, from)?;
    let zones = mark_zones(scene, &mut venue)?;
    let goals = zones.iter().map(|zone| zone.center).chain(options.to);
    let needed = goals.map(|goal| goal.distance(from) + PAST_GOAL).fold(USUAL_RANGE, f64::max);
    let within = options.within.unwrap_or(needed.min(WIDEST_RANGE));
    if !(1.0..=WIDEST_RANGE).contains(&within) {
        return Err(Error::OutOfRange {
            name: "within",
            value: within,
            min: 1.0,
            max: WIDEST_RANGE,
        });
    }
    let mut start = venue.start;
    if Act::Walk(0.0, None).play(&mut venue.rehearsal(), &mut start).is_err() {
        let problem =
            format!("a character put at {from} finds no floor; check it, --scale and --up");
        return Err(Error::Reach(problem));
    }

    let pieces = venue.set.geometry.pieces().iter();
    let ropes: Vec<_> =
        pieces.filter(|it| matches!(it.body.role, Role::Rope { .. } | Role::Bar { .. })).collect();
    let Repertoire(mut skills) = Repertoire::new(&scene.tuning, venue.dt, venue.gravity.length())?;
    skills.retain(|skill| skill.means != Means::Swing || !ropes.is_empty());
    let mut explorer = Explorer {
        venue: &venue,
        skills,
        ropes,
        movers: movers(scene, &venue),
        within,
        goal: options.to,
        found: Found::default(),
        index: HashMap::new(),
        sites: Vec::new(),
        work: Default::default(),
    };
    let stops_at_goal = options.stop_at_goal && zones.is_empty();
    explorer.run(start, stops_at_goal, &mut progress);
    let Explorer { found, sites, .. } = explorer;
    let stopped_early = stops_at_goal && found.goal.is_some();
    let (scene, goal) = (scene.clone(), options.to);
    Ok(Reach { scene, venue, found, sites, zones, goal, within, stopped_early })
}

fn mark_zones(scene: &Scene, venue: &mut Venue) -> Result<Vec<Zone>, Error> {
    let mut zones = Vec::new();
    for (index, solid) in scene.solids.iter().enumerate().filter(|(_, solid)| solid.sensor) {
        let name = solid.name.clone().unwrap_or_default();
        let is_forbidden = name.starts_with("forbidden");
        if is_forbidden || name.starts_with("goal") {
            let pieces = venue.stage.pieces().iter().filter(|piece| piece.solid == Some(index));
            let ids: Vec<BodyId> = pieces.map(|piece| piece.id).collect();
            if zones.len() == u64::BITS as usize || ids.is_empty() {
                return Err(Error::Reach(format!(
                    "zone `{name}`: a level may have 64 zones, all there from the start"
                )));
            }
            venue.zones.extend(ids.into_iter().map(|id| (id, 1 << zones.len())));
            zones.push(Zone { name, center: solid.center, is_forbidden });
        }
    }
    Ok(zones)
}

/// The box that each moving body keeps to.
fn movers(scene: &Scene, venue: &Venue) -> Vec<Aabb> {
    let times = (0..(WATCH[0] / WATCH[1]) as u32).map(|step| f64::from(step) * WATCH[1]);
    let swept = venue.stage.pieces().iter().filter_map(|piece| {
        let solid = scene.solids.get(piece.solid?)?;
        let changes = solid.motion.is_some() || solid.appear_at.or(solid.remove_at).is_some();
        let from_rest = solid.pose(0.0).to_local(piece.body.pose.position);
        let poses = times.clone().map(|time| solid.pose(time).then(&Pose::at(from_rest)));
        let boxes = poses.map(|pose| piece.shape.bounds().transformed(&pose));
        changes.then(|| boxes.fold(Aabb::EMPTY, Aabb::union))
    });
    swept.collect()
}

impl Reach {
    /// How many places were found.
    pub fn places(&self) -> usize {
        self.found.nodes.len()
    }

    /// A scene that [`run`](crate::run()) plays from the start to one of the report's `places`.
    pub fn proof(&self, place: usize) -> Option<Scene> {
        self.found.nodes.get(place).map(|node| self.proof_of(node, place == 0))
    }

    /// A scene that ends standing within 0.5 m of the options' `to`, if a way there was found.
    pub fn proof_of_goal(&self) -> Option<Scene> {
        let mut scene = self.proof_of(self.found.goal.as_ref()?, false);
        let expect = &mut scene.characters[0].expect;
        (expect.position, expect.within) = (self.goal, GOAL_RADIUS);
        Some(scene)
    }

    /// For each forbidden zone that was reached: its name, and a scene that goes into it.
    pub fn proofs_of_trespass(&self) -> Vec<(&str, Scene)> {
        let reached =
            self.found.zones.iter().map(|(&zone, node)| (&self.zones[zone as usize], node));
        let forbidden = reached.filter(|(zone, _)| zone.is_forbidden);
        let proof = |node: &Node| {
            let mut scene =
                self.proof_of(node, node.moment.tick == self.found.nodes[0].moment.tick);
            scene.characters[0].expect = Default::default();
            scene.characters[0].expect.events =
                vec![traceur_level::EventPattern::new("sensor_entered")];
            scene
        };
        forbidden.map(|(zone, node)| (zone.name.as_str(), proof(node))).collect()
    }

    fn proof_of(&self, node: &Node, is_start: bool) -> Scene {
        let (mut acts, mut before) = (vec![&node.origin.1], (!is_start).then_some(node.origin.0));
        while let Some(place) = before {
            let (origin, act) = &self.found.nodes[place].origin;
            acts.push(act);
            before = (place > 0).then_some(*origin);
        }
        let inputs = self.venue.rehearsal().record(&mut { self.venue.start }, |rehearsal, now| {
            for act in acts.iter().rev() {
                now.used = Default::default();
                _ = act.play(rehearsal, now);
            }
        });
        let mut character = ScriptedCharacter::new(self.venue.start.at());
        let steps = inputs.chunk_by(|a, b| a == b).map(|same| {
            let mut step: ScriptStep = step_of(&same[0]);
            step.span = Span::Ticks(same.len() as u64);
            step
        });
        character.script = steps.collect();
        character.expect.position = Some(node.moment.at());
        let mode = node.moment.state.mode();
        character.expect.mode = (mode != Mode::Air).then(|| mode.name().into());
        let mut scene = self.scene.clone();
        scene.characters = vec![character];
        scene
    }
}
