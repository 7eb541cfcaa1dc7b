//! Explores a level with a player's inputs, and says what can be reached.

mod agenda;
mod baseline;
mod comparison;
mod escapes;
mod explore;
mod explored;
mod findings;
mod found;
mod grid;
mod hash;
mod job;
mod links;
mod movers;
mod near_miss;
mod notes;
mod options;
mod outlook;
mod outskirts;
mod overlay;
mod page;
mod patience;
mod proofs;
mod report;
mod scout;
mod shortfall;
mod spent;
mod stroll;
mod tops;
mod triage;
mod unchecked;
mod way;
mod zones;

use std::sync::OnceLock;

use traceur::Role;
use traceur_level::Scene;

pub use self::baseline::{ReachBaseline, ReachChange};
pub use self::comparison::{HarderPlace, ReachComparison};
use self::explore::explore;
pub use self::explored::Reach;
use self::found::Found;
use self::grid::CellSet;
use self::hash::HashMap;
use self::job::Act;
use self::movers::Movers;
use self::options::WIDEST_RANGE;
pub use self::options::{ReachOptions, ReachProgress};
pub use self::overlay::reach_overlay;
pub use self::page::{reach_page, reach_page_with};
pub use self::report::{
    OffMeshLink, Place, ReachFinding, ReachFindingKind, ReachReport, ReachResolution,
};
pub use self::shortfall::{ReachObstacle, ReachObstacleKind};
use self::zones::Zone;
pub use self::zones::has_goal;
use crate::error::Error;
use crate::ladder::{Conditions, plain_ladder};
use crate::maneuver::{Means, Venue};
use crate::repertoire::{own_skills, skills_for};

/// How far from the start places are explored unless the options say, and how far past a goal (m).
const USUAL_RANGE: f64 = 100.0;
const PAST_GOAL: f64 = 30.0;

/// Finds the places that a character can stand or float in, each by the simplest means, by playing
/// the real tick. It uses rayon's threads, and gives the same result on any number of them.
///
/// ```
/// use traceur_lab::{ReachOptions, Recorders, reach, run};
/// use traceur_level::Scene;
///
/// let text = "
///     tuning = { moves = [], jump.air_jumps = 0 }
///     solid = [
///         { shape = 'box', center = [0, -1, 0], size = [4, 2, 4] },
///         { shape = 'box', center = [7, -1, 0], size = [4, 2, 4] },
///     ]";
/// let options = ReachOptions::default().with_from([0.0, 0.0, 0.0]).with_to([7.0, 0.0, 0.0]);
/// let explored = reach(&Scene::from_toml(text, ".")?, &options)?;
/// assert!(explored.report().passed);
/// let proof = explored.proof_of_goal().ok_or("no way was found")?;
/// assert!(run(&proof, Recorders::default())?.passed);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn reach(scene: &Scene, options: &ReachOptions) -> Result<Reach, Error> {
    reach_with_progress(scene, options, |_| {})
}

/// As [`reach()`], and calls `progress` after every few hundred tries.
pub fn reach_with_progress(
    scene: &Scene,
    options: &ReachOptions,
    mut progress: impl FnMut(ReachProgress),
) -> Result<Reach, Error> {
    let from = options.from.or(scene.start).or(scene.characters.first().map(|it| it.position));
    let from = from.ok_or(Error::NoStart)?;
    let mut venue = Venue::new(scene, from)?;
    venue.has_hazards = true;
    let zones = Zone::mark(scene, &mut venue)?;
    venue.deepen(scene, |solid| {
        zones::sends(solid)
            || zones::is_forbidden(solid).is_some()
            || solid.path.is_some() && !solid.sensor
    });
    let goals = zones.iter().map(|zone| zone.center).chain(options.to);
    let goals = goals.chain(scene.solids.iter().filter_map(|solid| solid.trigger.teleport));
    let needed = goals.map(|goal| goal.distance(from) + PAST_GOAL).fold(USUAL_RANGE, f64::max);
    let within = options.within.unwrap_or(needed.min(WIDEST_RANGE));
    traceur::Error::check("within", within, 1.0, WIDEST_RANGE)?;
    let mut start = venue.start;
    if Act::Walk(0.0, None).play(&mut venue.rehearsal(), &mut start).is_err() {
        return Err(Error::NoFloor { position: from });
    }

    let pieces = venue.set.geometry.pieces().iter();
    let ropes = pieces.filter(|it| matches!(it.body.role, Role::Rope { .. } | Role::Bar { .. }));
    let ropes: Vec<_> = ropes.cloned().collect();
    let conditions = Conditions::new(&scene.tuning, scene.tick_rate, venue.gravity.length())?;
    let mut skills = skills_for(&conditions)?;
    skills.extend(own_skills(&venue.controller));
    skills.retain(|skill| skill.means != Means::Swing || !ropes.is_empty());
    let stops_at_goal = options.stop_at_goal
        && zones.iter().all(|zone| !zone.is_forbidden)
        && (options.to.is_some() || !zones.is_empty());
    let mut map = Reach {
        scene: scene.clone(),
        movers: Movers::of(scene, &venue),
        senders: Zone::senders(scene, &venue),
        spots: HashMap::default(),
        may_widen: options.within.is_none(),
        tops: tops::narrow_tops(&venue, within),
        venue,
        skills,
        ropes,
        found: Found::default(),
        index: HashMap::default(),
        surroundings: CellSet::default(),
        sites: Vec::new(),
        thinned: Vec::new(),
        zones,
        goal: options.to,
        within,
        stopped_early: false,
        wants_near_misses: options.near_misses,
        ladder: None,
        links: OnceLock::new(),
    };
    // A ladder that is sure to be wanted fills the threads' idle time between batches.
    let mut ladder = None;
    rayon::in_place_scope(|scope| {
        if options.near_misses && !stops_at_goal {
            scope.spawn(|_| ladder = Some(plain_ladder(&conditions)));
        }
        explore(&mut map, start, stops_at_goal, &mut progress)
    })?;
    map.stopped_early = stops_at_goal && !map.misses_a_goal();
    let wants_ladder = options.near_misses && !map.stopped_early || map.misses_a_goal();
    map.ladder = ladder.or_else(|| wants_ladder.then(|| plain_ladder(&conditions))).transpose()?;
    Ok(map)
}
