//! The ways between floors, for navigation meshes and bots.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Serialize, Serializer};
use traceur::glam::DVec3;
use traceur::{Input, Mode};

use super::explored::Reach;
use super::grid::{Groups, block_of, tidy};
use super::hash::{HashMap, HashSet};
use super::job::Act;
use super::report::OffMeshLink;
use crate::maneuver::{Maneuver, Means, Moment};

/// Links between two floors within one square of this side are one link, in metres.
const LINK_SPACING: f64 = 4.0;
/// A body with no floor within so many of its radii under its middle is perched on an edge.
const PERCH_DEPTH: f64 = 1.5;
/// How many ways by one means are tried from a footing, for one link.
const TRIES: usize = 2;

pub(super) type Way = (usize, usize);

/// For each place, where a navigation mesh has it.
struct Floors {
    /// The place itself, or for a perch the nearest that it walks to and that is none.
    footing: Vec<usize>,
    /// The first place of the floor that its footing is on.
    first: Vec<usize>,
    /// The first places of the floors that are more than perches.
    sound: HashSet<usize>,
}

/// A link with its inputs as runs of equal ones, which take a fraction of the memory.
pub(super) struct PackedLink {
    link: OffMeshLink,
    runs: Vec<(Input, usize)>,
}

impl PackedLink {
    fn of(mut link: OffMeshLink) -> Self {
        let inputs = std::mem::take(&mut link.inputs);
        let runs = inputs.chunk_by(|a, b| a == b).map(|same| (same[0], same.len())).collect();
        Self { link, runs }
    }

    fn unpacked(&self) -> OffMeshLink {
        let inputs = self.runs.iter().flat_map(|&(input, ticks)| std::iter::repeat_n(input, ticks));
        OffMeshLink { inputs: inputs.collect(), ..self.link.clone() }
    }
}

/// A way that a link could take. The better sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Choice {
    means: Means,
    /// Played blind from a little aside, a leap that is not square to its face goes far astray.
    slants: bool,
    perches: [bool; 2],
    length_bits: u64,
    way: Way,
}

impl Reach {
    /// The report's links, each with the inputs that cross it.
    pub fn links_with_inputs(&self) -> Vec<OffMeshLink> {
        self.links.get_or_init(|| self.find_links()).iter().map(PackedLink::unpacked).collect()
    }

    pub(super) fn links_without_inputs(&self) -> Vec<OffMeshLink> {
        self.links.get_or_init(|| self.find_links()).iter().map(|it| it.link.clone()).collect()
    }

    pub(super) fn link(
        &self,
        from: usize,
        end: &Moment,
        seconds: f64,
        inputs: Vec<Input>,
    ) -> OffMeshLink {
        // The fall from the top of a jump is no drop.
        let fall = (self.at(from) - end.at()).dot(end.state.up());
        let (means, mut moves) = (end.used.hardest(), end.used.list());
        moves.retain(|&it| {
            it != Means::Drop || it == means || fall > self.scene.tuning.step.max_height
        });
        let rounded = |it: f64| (it * 1000.0).round() / 1000.0;
        OffMeshLink {
            start: tidy(self.at(from)),
            end: tidy(end.at()),
            radius: self.scene.tuning.body.radius,
            bidirectional: false,
            means,
            moves,
            duration: rounded(seconds),
            cost: rounded(seconds * self.scene.tuning.walk.speed.max(f64::EPSILON)),
            tick_rate: self.scene.tick_rate,
            version: Default::default(),
            inputs,
        }
    }

    fn is_perched(&self, now: &Moment) -> bool {
        let (body, up) = (self.venue.controller.tuning().body, now.state.up());
        let line = [1.0, -PERCH_DEPTH].map(|radii| now.at() + up * (radii * body.radius));
        now.state.mode() == Mode::Ground
            && self.venue.set.geometry.is_clear(line, body.collides_with)
    }

    fn floors(&self) -> Floors {
        let nodes = &self.found.nodes;
        let perched: Vec<bool> = nodes.par_iter().map(|it| self.is_perched(&it.moment)).collect();
        let walks = self.found.ways.keys().copied().filter(|&way| self.found.is_step(way));
        let mut footing = Vec::from_iter(0..nodes.len());
        for (from, to) in walks.filter(|&(from, to)| perched[from] && !perched[to]) {
            let rank = |it: usize| (it == from, self.at(it).distance(self.at(from)).to_bits(), it);
            footing[from] = std::cmp::min_by_key(footing[from], to, |&it| rank(it));
        }
        let is_walk = |way: Way| self.found.ways.get(&way) == Some(&Means::Walk);
        let mutual = self.found.ways.keys().filter(|&&(a, b)| is_walk((a, b)) && is_walk((b, a)));
        let mut groups = Groups::of(nodes.len(), mutual.copied());
        let first = footing.iter().map(|&place| groups.first(place)).collect();
        let sound =
            (0..nodes.len()).filter(|&it| !perched[it]).map(|it| groups.first(it)).collect();
        Floors { footing, first, sound }
    }

    /// The simplest way from each stretch of a floor to each other floor.
    fn find_links(&self) -> Vec<PackedLink> {
        let floors = self.floors();
        let found = self.stretches(&floors).into_par_iter().map(|((ends, _), mut choices)| {
            choices.sort_unstable();
            let by_means = choices.chunk_by(|a, b| a.means == b.means);
            let mut tries = by_means.flat_map(|same| same.iter().take(TRIES));
            let played =
                tries.find_map(|it| Some((*it, self.link_between_footings(it.way, &floors)?)));
            (ends, choices[0].way, played.map(|(choice, link)| (choice, PackedLink::of(link))))
        });
        let found: Vec<_> = found.collect();
        let mut joined = HashMap::<_, Vec<Choice>>::default();
        for (ends, _, played) in &found {
            played.iter().for_each(|it| joined.entry(*ends).or_default().push(it.0));
        }
        let links = found.into_par_iter().filter_map(|(ends, way, played)| {
            let Some((choice, packed)) = played else {
                // What works only from a perch is kept where nothing else joins its floors.
                return (!joined.contains_key(&ends))
                    .then(|| (ends, PackedLink::of(self.leg(way))));
            };
            let is_better = |other: &Choice| {
                let is_near = self.at(other.way.0).distance(packed.link.start) < 2.0 * LINK_SPACING;
                !other.slants && other.means <= choice.means && is_near
            };
            (!choice.slants || !joined[&ends].iter().any(is_better)).then_some((ends, packed))
        });
        with_directions(links.collect())
    }

    /// The ways that could be links, by the two floors and the square that they start in.
    fn stretches(&self, floors: &Floors) -> BTreeMap<([usize; 2], [i64; 3]), Vec<Choice>> {
        let key = |place: usize, heading: DVec3| (place, heading.to_array().map(f64::to_bits));
        let sites = self.sites.iter().filter(|it| it.face.is_some());
        let square = HashSet::<_>::from_iter(sites.map(|it| key(it.place, it.heading)));
        // No navigation mesh lies on a lift or under water.
        let is_fixed = |place: usize| self.spot(&self.found.nodes[place].moment).is_none();
        let mut stretches = BTreeMap::<_, Vec<_>>::new();
        for (&way @ (from, to), (act, _)) in &self.found.crossings {
            let (means, ends) = (self.found.ways[&way], [from, to].map(|it| floors.first[it]));
            if means > Means::Walk && ends[0] != ends[1] && is_fixed(from) && is_fixed(to) {
                let block = block_of(self.at(floors.footing[from]), LINK_SPACING);
                stretches.entry((ends, block)).or_default().push(Choice {
                    means,
                    slants: !matches!(act, Act::Leap(it) if square.contains(&key(from, it.heading))),
                    perches: [from, to].map(|it| floors.footing[it] != it),
                    length_bits: self.at(from).distance(self.at(to)).to_bits(),
                    way,
                });
            }
        }
        stretches.retain(|(ends, _), _| ends.iter().all(|it| floors.sound.contains(it)));
        stretches
    }

    /// Plays a way from its start's footing, and on to its end's. Gives none if it then goes otherwise.
    fn link_between_footings(&self, way @ (from, to): Way, floors: &Floors) -> Option<OffMeshLink> {
        let (start, mut act) = (floors.footing[from], self.found.crossings[&way].0.clone());
        if let Act::Leap(maneuver) = &mut act {
            let further = (self.at(from) - self.at(start)).dot(maneuver.heading);
            **maneuver = Maneuver { range: maneuver.range + further, ..**maneuver };
        }
        let (mut rehearsal, mut now, mut result) =
            (self.venue.rehearsal(), self.start_at(start), Ok(()));
        let inputs = rehearsal.record(&mut now, |rehearsal, now| {
            result = act.play(rehearsal, now);
            let landing = self.place_of(now, true).map(|it| self.start_at(floors.footing[it]));
            let footing = landing.filter(|it| self.is_perched(now) && !self.is_perched(it));
            if let Some(footing) = footing.filter(|_| result.is_ok()) {
                result = Act::Walk(0.0, Some(footing.at())).play(rehearsal, now);
            }
        });
        self.venue.end(rehearsal);
        let arrives =
            self.place_of(&now, true).is_some_and(|it| floors.first[it] == floors.first[to]);
        let is_same = result.is_ok() && arrives && now.used.hardest() == self.found.ways[&way];
        is_same.then(|| self.link(start, &now, inputs.len() as f64 * self.venue.dt, inputs))
    }
}

/// Marks those links, each given with its floors, that have a like one going back.
fn with_directions(links: Vec<([usize; 2], PackedLink)>) -> Vec<PackedLink> {
    let mut known = HashMap::<_, Vec<_>>::default();
    for (floors, PackedLink { link, .. }) in &links {
        known.entry((*floors, link.means)).or_default().push([link.start, link.end]);
    }
    let is_near = |a: DVec3, b: DVec3| a.distance(b) < LINK_SPACING / 2.0;
    let links = links.into_iter().map(|([here, there], PackedLink { link, runs })| {
        let mut back = known.get(&([there, here], link.means)).into_iter().flatten();
        let bidirectional = back.any(|it| is_near(it[0], link.end) && is_near(it[1], link.start));
        PackedLink { link: OffMeshLink { bidirectional, ..link }, runs }
    });
    links.collect()
}

/// Writes inputs as the steps of a scene's script.
pub(super) fn as_steps<S: Serializer>(inputs: &[Input], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Step {
        ticks: usize,
        #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
        movement: Option<DVec3>,
        #[serde(skip_serializing_if = "Option::is_none")]
        look: Option<DVec3>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        hold: Vec<&'static str>,
    }
    // A thousandth of the stick is less than a bot's own error, and makes runs of equal steps.
    let given = |way: DVec3| Some(tidy(way)).filter(|&it| it != DVec3::ZERO);
    let key = |it: &Input| (given(it.movement), given(it.look), it.buttons);
    serializer.collect_seq(inputs.chunk_by(|a, b| key(a) == key(b)).map(|same| {
        let (movement, look, buttons) = key(&same[0]);
        Step {
            ticks: same.len(),
            movement,
            look,
            hold: buttons.iter().map(|it| it.name()).collect(),
        }
    }))
}
