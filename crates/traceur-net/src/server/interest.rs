//! What matters to each player: what it sees, and what it may soon touch.

use std::collections::BTreeMap;
use std::ops::Range;

use traceur::BodyId;
use traceur::glam::{DVec3, Vec3};

use super::Server;
use super::gallery::Gallery;
use crate::wire::{MAX_NEAR_BODIES, MAX_NEIGHBOURS};
use crate::{Error, PlayerId};

/// The priority of a player, where that of all else is 1.
const PLAYER_PRIORITY: f32 = 4.0;
/// All that is within this distance, in metres, matters alike.
const ARMS_LENGTH: f32 = 3.0;
/// What is in view counts as this much nearer, squared, so that nothing flickers at the edge of a full one.
const LOYALTY: f32 = 1.3;
/// A client predicts about this far ahead, in seconds, with the time until its next snapshot.
const OUTLOOK: f64 = 0.4;
/// Those who pass within this distance in that time, in metres, could touch if either changes its way.
const NEIGHBOURHOOD: f64 = 3.0;
/// Nothing further off than this, in metres, comes that near, unless it is hurled.
const SURROUNDINGS: f32 = 16.0;

impl Server {
    /// Sets how much a character or a body matters to the players: 1 at first, and 4 for a player. One with twice the priority
    /// counts as half as far away when a view is full, and is updated more often, but is seen no further off. With `f64::INFINITY` it is
    /// seen from any distance, in every snapshot, as far as [`max_in_view`](crate::ServerOptions::max_in_view) has room. With 0 it is
    /// not drawn, and a client hears of it only if it is near enough to touch. Shots hit it whatever its priority.
    pub fn set_priority(&mut self, of: impl Into<BodyId>, priority: f64) -> Result<(), Error> {
        let key = self.check_priority(of.into(), priority)?;
        let old = self.portraits.entry(key).or_default().priority.replace(priority as f32);
        self.reorderings += u64::from(old != Some(priority as f32));
        Ok(())
    }

    /// As [`Self::set_priority`], for one player alone, such as a teammate. It goes before the other.
    pub fn set_priority_for(
        &mut self,
        player: PlayerId,
        of: impl Into<BodyId>,
        priority: f64,
    ) -> Result<(), Error> {
        let key = self.check_priority(of.into(), priority)?;
        let seat =
            self.seats.get_mut(&player).ok_or(Error::NoSuchPlayer { player, what: "player" })?;
        self.reorderings +=
            u64::from(seat.feed.priorities.insert(key, priority as f32) != Some(priority as f32));
        Ok(())
    }

    fn check_priority(&self, key: BodyId, priority: f64) -> Result<BodyId, Error> {
        if priority != f64::INFINITY {
            traceur::Error::check("priority", priority, 0.0, 1e6)
                .map_err(|cause| Error::Unsupported(format!("{cause}, or `f64::INFINITY`")))?;
        }
        match (self.portraits.get(&key).is_some_and(|it| !it.is_gone), PlayerId::of_key(key)) {
            (true, _) => Ok(key),
            (false, Some(player)) => Err(Error::NoSuchPlayer { player, what: "character" }),
            (false, None) => Err(traceur::Error::NoSuchBody(key).into()),
        }
    }
}

/// The gallery in the form that is quickest to go through for every player.
pub(super) struct Interest {
    centers: Vec<DVec3>,
    radii: Vec<f32>,
    priorities: Vec<f32>,
    players: Range<usize>,
    /// Working memory: for each place, its squared distance and then its score.
    distances: Vec<f32>,
    scores: Vec<f32>,
    ranks: Vec<u64>,
}

/// A number and a place in one, which sorts by the number, since that is not negative.
pub(super) fn rank(number: f32, place: usize) -> u64 {
    u64::from(number.to_bits()) << 32 | place as u64
}

pub(super) fn place_of(rank: u64) -> usize {
    rank as u32 as usize
}

impl Interest {
    pub(crate) fn new(gallery: &Gallery<'_>) -> Self {
        let exhibits = &gallery.exhibits;
        let [first, end] = [PlayerId(0), PlayerId::FIRST_DRIVEN]
            .map(|id| exhibits.partition_point(|it| it.key < id.key()));
        let priorities = exhibits.iter().zip(&gallery.spans).map(|(it, span)| match span {
            [0, _] => 0.0,
            _ if PlayerId::of_key(it.key).is_some_and(|id| !id.is_driven()) => {
                it.portrait.priority.unwrap_or(PLAYER_PRIORITY)
            }
            _ => it.portrait.priority.unwrap_or(1.0),
        });
        Self {
            centers: exhibits.iter().map(|it| it.center).collect(),
            radii: exhibits.iter().map(|it| it.radius as f32).collect(),
            priorities: priorities.collect(),
            players: first..end,
            distances: Vec::new(),
            scores: Vec::new(),
            ranks: Vec::new(),
        }
    }

    /// Looks round from a player's place, for the two calls below.
    pub(crate) fn look_from(&mut self, own: usize) {
        let eye = self.centers[own];
        self.distances.clear();
        self.distances
            .extend(self.centers.iter().map(|&at| Vec3::length_squared((at - eye).as_vec3())));
        for (squared, radius) in self.distances[..self.players.start].iter_mut().zip(&self.radii) {
            *squared = (squared.sqrt() - radius).max(0.0).powi(2);
        }
        self.distances[own] = f32::NAN;
    }

    /// The places of the bodies and of the characters that the player may touch, the likeliest first.
    pub(crate) fn near(&self, own: usize, gallery: &Gallery<'_>) -> Vec<usize> {
        let (own, sight) = (&gallery.exhibits[own], gallery.options.view_distance.powi(2) as f32);
        let nearest = |places: Range<usize>, most: usize, furthest: f32| {
            let close = places.filter(|&place| self.distances[place] < furthest);
            let mut ranks = Vec::from_iter(close.filter_map(|place| {
                let other = &gallery.exhibits[place];
                let (apart, closing) = (other.center - own.center, own.velocity - other.velocity);
                let time =
                    (apart.dot(closing) / closing.length_squared().max(1.0)).clamp(0.0, OUTLOOK);
                // The sum with the present gap puts one who touches now before one who may.
                let gaps =
                    [apart, apart - closing * time].map(|it| (it.length() - other.radius).max(0.0));
                ((gaps[1] < NEIGHBOURHOOD || other.glides) && !other.portrait.is_gone)
                    .then(|| rank((gaps[0] + gaps[1]) as f32, place))
            }));
            ranks.sort_unstable();
            ranks.truncate(most);
            ranks
        };
        let neighbours = if gallery.options.contact { MAX_NEIGHBOURS } else { 0 };
        let surroundings = SURROUNDINGS * SURROUNDINGS;
        let mut all = nearest(0..self.players.start, MAX_NEAR_BODIES, sight.max(surroundings));
        all.extend(nearest(self.players.start..self.centers.len(), neighbours, surroundings));
        all.sort_unstable();
        all.into_iter().map(place_of).collect()
    }

    /// The places of what the player sees, in order, each with its score: its priority over its distance, squared.
    pub(crate) fn seen(
        &mut self,
        gallery: &Gallery<'_>,
        own: &BTreeMap<BodyId, f32>,
        shown: impl Iterator<Item = BodyId>,
    ) -> Vec<(usize, f32)> {
        let (sight, most) =
            (gallery.options.view_distance.powi(2) as f32, gallery.options.max_in_view);
        let score = |squared: f32, priority: f32| {
            let is_seen = squared < sight || priority.is_infinite() && squared.is_finite();
            if is_seen { priority * priority / squared.max(ARMS_LENGTH * ARMS_LENGTH) } else { 0.0 }
        };
        let Self { scores, ranks, distances, players, .. } = self;
        scores.clear();
        scores.extend(
            distances
                .iter()
                .zip(&self.priorities)
                .map(|(&squared, &priority)| score(squared, priority)),
        );
        for (&key, &priority) in own {
            if let Some(place) = gallery.place_of(key).filter(|&place| gallery.spans[place][0] > 0)
            {
                scores[place] = score(distances[place], priority);
            }
        }
        let mut least = [rank(f32::MIN_POSITIVE, 0); 2];
        if scores.iter().filter(|&&score| score > 0.0).count() > most {
            let mut place = 0;
            for key in shown {
                place += gallery.exhibits[place..].iter().take_while(|it| it.key < key).count();
                if gallery.exhibits.get(place).is_some_and(|it| it.key == key) {
                    scores[place] *= LOYALTY;
                }
            }
            least = thresholds(scores, players.clone(), most, ranks);
        }
        // With no branch on each, since who is in sight cannot be foreseen.
        let (mut seen, mut count) = (vec![(0, 0.0); most + 1], 0);
        for (place, &score) in scores.iter().enumerate() {
            seen[count] = (place, score);
            count +=
                usize::from(rank(score, place) >= least[usize::from(players.contains(&place))]);
        }
        seen.truncate(count);
        seen
    }
}

/// The least rank that has a place in a full view, and that of a player. Half of the places are kept for players.
fn thresholds(
    scores: &[f32],
    players: Range<usize>,
    most: usize,
    ranks: &mut Vec<u64>,
) -> [u64; 2] {
    let seen = rank(f32::MIN_POSITIVE, 0);
    let ranked = |places: Range<usize>| places.map(|place| rank(scores[place], place));
    let mut least_of = |count: usize, all: &mut dyn FnMut(&mut Vec<u64>)| {
        ranks.clear();
        all(ranks);
        match ranks.len().checked_sub(count + 1) {
            Some(first_out) => seen.max(*ranks.select_nth_unstable(first_out).1 + 1),
            None => seen,
        }
    };
    let least = least_of(most, &mut |ranks| ranks.extend(ranked(0..scores.len())));
    let kept = most.div_ceil(2);
    if ranked(players.clone()).filter(|&it| it >= least).count() >= kept {
        return [least; 2];
    }
    let for_players = least_of(kept, &mut |ranks| ranks.extend(ranked(players.clone())));
    let left = most - ranked(players.clone()).filter(|&it| it >= for_players).count();
    let others = least_of(left, &mut |ranks| {
        ranks.extend(ranked(0..players.start).chain(ranked(players.end..scores.len())))
    });
    [others, for_players]
}
