//! Every character and body at one tick, worked out once for all the clients.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use traceur::glam::DVec3;
use traceur::{Body, BodyId, Shape, World};

use super::ServerOptions;
use super::graves::Grave;
use super::inputs::Queue;
use super::portrait::Portrait;
use crate::PlayerId;
use crate::command::Command;
use crate::roster::Roster;
use crate::wire::{self, snapshot_interval};

#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    Body,
    Player(&'a Queue),
    Driven(Command),
    /// It has just been removed. It is seen, and never near.
    Gone(&'a Grave),
}

pub(super) struct Exhibit<'a> {
    pub key: BodyId,
    pub subject: Subject<'a>,
    pub portrait: &'a Portrait,
    /// A character's feet, or the middle of a ball round a body, with its radius.
    pub center: DVec3,
    pub radius: f64,
    pub velocity: DVec3,
    pub glides: bool,
    /// Its state or record, and the tick that this is from.
    exact: OnceLock<(Arc<[u8]>, u64)>,
}

/// The middle and the radius of a ball round a body.
pub(super) fn ball_round(shape: &Shape, body: &Body) -> (DVec3, f64) {
    let bounds = shape.bounds();
    (body.pose.to_world(bounds.center()), 0.5 * bounds.min.distance(bounds.max))
}

impl<'a> Exhibit<'a> {
    /// None for a body that has yet to appear.
    pub(crate) fn new(
        key: BodyId,
        subject: Subject<'a>,
        portrait: &'a Portrait,
        roster: &Roster,
    ) -> Option<Self> {
        let ((center, radius), velocity, glides) = match (subject, PlayerId::of_key(key)) {
            (Subject::Gone(grave), _) => (grave.ball, DVec3::ZERO, false),
            (_, Some(player)) => {
                let state = &roster.get(player)?.state;
                ((state.position(), 0.0), state.velocity(), false)
            }
            (_, None) => {
                let (world, glides) = (&roster.host.world, roster.props.get(key)?.glides());
                let ball = ball_round(world.shape(key)?, &world.body(key)?);
                (ball, roster.host.thing(key).velocity(), glides)
            }
        };
        let exact = OnceLock::new();
        Some(Self { key, subject, portrait, center, radius, velocity, glides, exact })
    }
}

/// The age of a view is counted in turns: a client has one in each `interval`.
pub(super) struct Gallery<'a> {
    pub tick: u64,
    /// The ticks from one snapshot of a client to its next.
    pub interval: u64,
    /// In order of key: the bodies, then the players, then the driven.
    pub exhibits: Vec<Exhibit<'a>>,
    /// Each portrait's, kept here because every viewer asks. Zero for a player who has yet to play a tick.
    pub spans: Vec<[u64; 2]>,
    /// Changes with who is in the gallery, and with their priorities.
    pub roll: u64,
    pub roster: &'a Roster,
    pub options: ServerOptions,
}

impl<'a> Gallery<'a> {
    /// `reorderings` counts the priorities that the game has set.
    pub(crate) fn new(
        tick: u64,
        exhibits: Vec<Exhibit<'a>>,
        reorderings: u64,
        roster: &'a Roster,
        options: ServerOptions,
    ) -> Self {
        let spans =
            Vec::from_iter(exhibits.iter().map(|it| it.portrait.span().unwrap_or_default()));
        let mut roll = DefaultHasher::new();
        reorderings.hash(&mut roll);
        exhibits
            .iter()
            .zip(&spans)
            .for_each(|(it, span)| (it.key, span[0] == 0, it.portrait.is_gone).hash(&mut roll));
        let (interval, roll) = (snapshot_interval(options.tick_rate), roll.finish());
        Self { tick, interval, exhibits, spans, roll, roster, options }
    }

    pub(crate) fn place_of(&self, key: BodyId) -> Option<usize> {
        self.exhibits.binary_search_by_key(&key, |exhibit| exhibit.key).ok()
    }

    /// A character's state or a body's record, and how many ticks old that is.
    pub(crate) fn exact(&self, place: usize) -> (&Arc<[u8]>, u64) {
        let Exhibit { key, subject, exact, .. } = &self.exhibits[place];
        let (roster, is_here) = (self.roster, "each exhibit is in the roster");
        let state = || roster.host.characters.get(*key).expect(is_here).state.to_bytes().into();
        let (bytes, tick) = exact.get_or_init(|| match subject {
            Subject::Player(queue) => (state(), queue.done),
            Subject::Driven(_) => (state(), self.tick),
            Subject::Gone(_) => unreachable!("what has gone is never near"),
            Subject::Body => {
                let (record, done) = roster
                    .props
                    .record(&roster.host, *key, &roster.impulses.all, self.tick)
                    .expect(is_here);
                (wire::encode(&record).into(), done)
            }
        });
        (bytes, self.tick - tick)
    }
}

/// The differences of views that have been written on this tick. Most clients want the same few.
#[derive(Default)]
pub(super) struct Differences {
    bytes: Vec<u8>,
    /// For each age, and in it for each place.
    ranges: Vec<[u32; 2]>,
}

impl Differences {
    /// Where [`Self::bytes`] has how a view differs from the one of so many turns ago. At 0, it has its key and all of it.
    pub(crate) fn find(&mut self, place: usize, turns: usize, gallery: &Gallery<'_>) -> [u32; 2] {
        let (count, bytes) = (gallery.exhibits.len(), &mut self.bytes);
        if self.ranges.len() <= turns * count {
            self.ranges.resize((turns + 1) * count, [0; 2]);
        }
        let [start, end] = &mut self.ranges[turns * count + place];
        if *end == 0 {
            let exhibit = &gallery.exhibits[place];
            *start = bytes.len() as u32;
            if turns == 0 {
                wire::push_number(wire::view_number(exhibit.key.0), bytes);
            }
            exhibit.portrait.write_difference(
                (turns > 0).then(|| gallery.tick - turns as u64 * gallery.interval),
                bytes,
            );
            *end = bytes.len() as u32;
        }
        [*start, *end]
    }

    pub(crate) fn bytes(&self, [start, end]: [u32; 2]) -> &[u8] {
        &self.bytes[start as usize..end as usize]
    }
}
