//! What has been removed, kept while clients still draw it and shots may still meet it.

use std::collections::BTreeMap;

use traceur::glam::DVec3;
use traceur::{Body, BodyId, Characters, Shape, World};

use super::Server;
use super::gallery::ball_round;
use super::tally::Tally;
use crate::PlayerId;

/// The snapshots tell of a removal for this long, in seconds: six of them, so that one gets through.
const FAREWELL: f64 = 0.3;

#[derive(Debug)]
pub(super) struct Grave {
    /// The first tick on which it was no longer there.
    pub ended: u64,
    /// The middle and the radius of where it was.
    pub ball: (DVec3, f64),
    /// None for a character.
    pub body: Option<Remains>,
    /// That of a character whose state the game had in hand after its last tick.
    tally: Option<Tally>,
}

#[derive(Debug)]
pub(super) struct Remains {
    pub shape: Shape,
    pub body: Body,
    /// The players who drew it as they predicted it.
    pub present_to: Vec<PlayerId>,
}

#[derive(Debug, Default)]
pub(super) struct Graves {
    /// By key and first tick, since a body's id may be used again.
    all: BTreeMap<(BodyId, u64), Grave>,
    pub characters: Characters,
}

impl Graves {
    /// Each with its key and its first tick.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&(BodyId, u64), &Grave)> {
        self.all.iter()
    }

    /// Those of one key, oldest first, each with its first tick.
    pub(crate) fn of(&self, key: BodyId) -> impl DoubleEndedIterator<Item = (u64, &Grave)> {
        self.all.range((key, 0)..=(key, u64::MAX)).map(|(&(_, born), grave)| (born, grave))
    }

    /// The latest of a key, while the snapshots still tell of it.
    pub(crate) fn fresh(&self, key: BodyId, tick: u64, tick_rate: f64) -> Option<&Grave> {
        let (_, grave) = self.of(key).next_back()?;
        (((tick - grave.ended) as f64) < FAREWELL * tick_rate).then_some(grave)
    }
}

impl Server {
    /// Starts the life of a character or a body with the coming tick. It has nothing of an earlier one with its key.
    pub(super) fn begin_life(&mut self, key: BodyId) {
        let portrait = self.portraits.entry(key).or_default();
        portrait.born = self.tick + 1;
        if std::mem::take(&mut portrait.is_gone) {
            portrait.priority = None;
            self.seats.values_mut().for_each(|seat| _ = seat.feed.priorities.remove(&key));
            self.reorderings += 1;
        }
    }

    /// Ends it. Call this while it is still in the roster.
    pub(super) fn end_life(&mut self, key: BodyId) {
        let grave = match PlayerId::of_key(key) {
            Some(player) => self.bury_character(player),
            None => self.bury_body(key),
        };
        let Some(portrait) = self.portraits.get_mut(&key) else { return };
        portrait.is_gone = true;
        if let Some(grave) = grave.filter(|_| portrait.born <= self.tick) {
            portrait.ended = grave.ended;
            self.graves.all.insert((key, portrait.born), grave);
        }
        self.forget_if_unburied(key);
    }

    fn bury_character(&mut self, player: PlayerId) -> Option<Grave> {
        let (tally, character) = (self.tallies.remove(&player)?, self.roster.get(player)?);
        self.graves.characters.insert(player.key(), character.clone()).ok()?;
        Some(Grave {
            ended: self.tick + 1,
            ball: (tally.position, 0.0),
            body: None,
            tally: self.handled.contains(&player).then_some(tally),
        })
    }

    fn bury_body(&self, id: BodyId) -> Option<Grave> {
        let (world, props) = (&self.roster.host.world, &self.roster.props);
        let (shape, body) = (world.shape(id)?.clone(), world.body(id)?);
        let near = self.seats.iter().filter(|(_, seat)| seat.feed.has_near(id));
        let present_to = near.map(|it| *it.0).filter(|&it| props.is_present_to(id, it)).collect();
        Some(Grave {
            ended: self.tick + 1,
            ball: ball_round(&shape, &body),
            body: Some(Remains { shape, body, present_to }),
            tally: None,
        })
    }

    /// Gives what has just been removed its last view, and drops what no shot or snapshot needs any more.
    pub(super) fn tend_graves(&mut self, level: &(dyn World + Sync), memory: u64) {
        let (tick, tick_rate) = (self.tick, self.options.tick_rate);
        for (&(key, _), grave) in self.graves.all.iter_mut().filter(|it| it.1.ended == tick) {
            let Some(portrait) = self.portraits.get_mut(&key).filter(|it| it.is_gone) else {
                continue;
            };
            let mut view = portrait.newest().clone();
            if let Some(tally) = grave.tally.take() {
                let world = self.roster.host.world.over(level);
                tally.add_last_blows(
                    &mut self.graves.characters[key],
                    &world,
                    tick_rate,
                    &mut view,
                );
            }
            portrait.add_ending(view, tick, memory);
        }
        let kept = (self.options.max_rewind.max(FAREWELL) * tick_rate).ceil() as u64;
        let old = self.graves.all.extract_if(.., |_, grave| grave.ended + kept < tick);
        for key in Vec::from_iter(old.map(|((key, _), _)| key)) {
            self.forget_if_unburied(key);
        }
    }

    fn forget_if_unburied(&mut self, key: BodyId) {
        let is_gone = self.portraits.get(&key).is_some_and(|portrait| portrait.is_gone);
        if is_gone && self.graves.of(key).next().is_none() {
            self.portraits.remove(&key);
            self.graves.characters.remove(key);
            self.seats.values_mut().for_each(|seat| _ = seat.feed.priorities.remove(&key));
        }
    }
}
