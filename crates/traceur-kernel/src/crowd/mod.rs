//! Ticking many characters that block and push each other.

mod grid;
mod meet;
mod member;
mod overlaps;
mod post;
mod pushes;
mod snapshot;
mod weight;

use glam::DVec3;
use traceur_names::{BodyId, Button};

use self::grid::{Grid, Range};
use self::meet::{meet, scatter};
pub use self::member::{Lent, Member};
use self::post::Post;
use self::snapshot::Snapshot;
use self::weight::{Shove, Weight};
use crate::effects::Effect;
use crate::error::Error;
use crate::motor::Ropes;
use crate::sweep::{Outline, SKIN, Volume};
use crate::tick::{Nearby, Neighbours, Tick};
use crate::world::World;

/// One that overlaps so many others is in a heap. It meets none of them, and is only scattered, so that
/// the cost stays linear.
const HEAP: usize = 32;

/// Ticks many characters at a cost that grows linearly. They block or softly push each other as
/// their `crowd` dials say, and the heavier shove the lighter aside.
///
/// Each meets the others as they were when the tick began, and ids settle who keeps a place that two
/// took. So the result depends neither on their order nor on the number of threads. With the
/// `parallel` feature, rayon shares out the work.
/// A `Crowd` holds only working memory: a new one gives the same bits.
///
/// ```
/// use traceur::{Body, BodyId, Character, Controller, Crowd, Input, Shape, SimpleWorld};
///
/// let mut world = SimpleWorld::new();
/// world.add(Shape::cuboid([20.0, 1.0, 20.0])?, Body::at([0.0, -0.5, 0.0]))?;
/// let controller = Controller::default();
/// let mut pair = [(1, -1.0), (2, 1.0)].map(|(id, x)| {
///     let mut character = Character::new(&controller, [x, 0.0, 0.0]);
///     (character.id, character.input) = (BodyId(id), Input::toward([-x, 0.0, 0.0]));
///     character
/// });
/// let mut crowd = Crowd::new();
/// for _ in 0..60 {
///     crowd.tick(&mut pair, &world, 1.0 / 60.0)?;
/// }
/// assert!(pair[0].state.position().distance(pair[1].state.position()) >= 0.6);
/// # Ok::<(), traceur::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    snapshots: Vec<Snapshot>,
    /// How each has ended the tick, in the same order.
    ends: Vec<End>,
    ids: Vec<BodyId>,
    grid: Grid,
    /// The rope, bar, seat or load of each character that had one when the tick began, in order.
    ropes: Vec<BodyId>,
    /// Those that have taken a place on a rope in this tick, with their places among the characters.
    reaching: Vec<(BodyId, usize)>,
    /// The places of those who ended inside another.
    late: Vec<usize>,
    /// Every push: on what, by whom, and its place among that one's impulses and that one's own.
    pushes: Vec<(BodyId, BodyId, usize, usize)>,
    /// Each pair that pass through each other, with the lower id first, in order.
    ignoring: Vec<[BodyId; 2]>,
    /// In the order of the snapshots; none, if all weigh the same.
    weights: Vec<Weight>,
    /// By the place of the one shoved and the id of the other; and those that are yet to be added.
    shoves: Vec<Shove>,
    fresh: Vec<Shove>,
    /// Those that nobody shoves in the coming tick.
    pinned: Vec<BodyId>,
}

/// How a character has ended its tick: all that the steps after it need, so that they seldom read the character itself.
#[derive(Clone, Copy, Debug, Default)]
struct End {
    body: Volume,
    post: Post,
    /// Whether any who block it could touch it.
    has_near: bool,
    has_claimed: bool,
    has_pushed: bool,
    is_faulty: bool,
}

impl Crowd {
    /// An empty crowd.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps these from being shoved aside in the coming tick: for those whose states will be put back
    /// afterward, since they only stand in the others' way.
    pub fn pin(&mut self, characters: impl IntoIterator<Item = BodyId>) {
        self.pinned.extend(characters);
    }

    /// Moves every character through one tick; each then has its `Character::report`.
    ///
    /// A fault in one never stops the others. One whose input or state is bad, or that is near a bad
    /// body, stays as it was and has a `Character::fault`; that of the lowest id is given. Only two
    /// with the same id stop the whole tick.
    pub fn tick<M: Member>(
        &mut self,
        characters: &mut [M],
        world: &(dyn World + Sync),
        dt: f64,
    ) -> Result<(), Error> {
        self.snapshots.resize(characters.len(), Snapshot::default());
        each_batch(characters, &mut self.snapshots, |_, characters, snapshots| {
            for (character, snapshot) in characters.iter_mut().zip(snapshots) {
                let character = character.lend();
                character.fetch_state(2 * size_of::<M>());
                snapshot.take(character, world, dt);
            }
        });
        self.check_ids()?;
        self.list_claims_and_pairs(characters);
        self.carry_those_on_heads();
        self.grid.rebuild(self.range(), self.snapshots.iter().map(Snapshot::center));
        self.weigh(characters, world, dt);
        let mut ends = std::mem::take(&mut self.ends);
        ends.resize(characters.len(), End::default());
        each_batch(characters, &mut ends, |first, characters, ends| {
            self.tick_batch(first, characters, ends, world, dt)
        });
        self.ends = ends;
        self.undo_overlaps(characters, world, dt);
        self.arbitrate(characters, world, dt);
        self.share_pushes(characters);
        let faulty = (0..characters.len())
            .filter(|&at| self.ends[at].is_faulty)
            .min_by_key(|&at| self.snapshots[at].id);
        faulty.and_then(|at| characters[at].lend().cache.fault.clone()).map_or(Ok(()), Err)
    }

    fn list_claims_and_pairs(&mut self, characters: &mut [impl Member]) {
        self.ropes.clear();
        self.ignoring.clear();
        for (&Snapshot { id, claim, ignores, .. }, character) in
            self.snapshots.iter().zip(characters)
        {
            self.ropes.extend(claim);
            if ignores {
                self.ignoring.extend(character.lend().state.effects().filter_map(|effect| {
                    match effect {
                        Effect::IgnoreCharacter(other) => Some([id.min(other), id.max(other)]),
                        _ => None,
                    }
                }));
            }
        }
        self.ropes.sort_unstable();
        self.ignoring.sort_unstable();
    }

    /// Settles the shoves, if any two who can meet differ in mass.
    fn weigh(&mut self, characters: &mut [impl Member], world: &dyn World, dt: f64) {
        self.weights.clear();
        self.shoves.clear();
        let mut masses = self.snapshots.iter().filter(|it| it.blocked_by != 0).map(|it| it.mass);
        if masses.next().is_some_and(|first| masses.any(|mass| mass != first)) {
            self.pinned.sort_unstable();
            for Lent { id, rules, input, state, cache } in characters.iter_mut().map(Member::lend) {
                let tick = Tick { rules, input, world, dt };
                let mut weight = match (tick.validate(state).is_ok(), rules.is_plain_for(state)) {
                    (true, true) => Weight::of(&tick, state),
                    (true, false) => Weight::of(&tick.in_force(state, cache).tick(), state),
                    (false, _) => Weight::default(),
                };
                if self.pinned.binary_search(&id).is_ok() {
                    weight = Weight::default();
                }
                self.weights.push(weight);
            }
            self.settle_shoves(dt);
        }
        self.pinned.clear();
    }

    /// Whether one could touch the other during the tick, and has to reckon with it.
    #[inline]
    fn meets(&self, own: &Snapshot, other: &Snapshot) -> bool {
        own.meets & other.layers != 0 && own.is_near(other) && !self.pass_through(own, other)
    }

    #[inline]
    fn pass_through(&self, own: &Snapshot, other: &Snapshot) -> bool {
        (own.ignores || other.ignores)
            && self.ignoring.binary_search(&[own.id.min(other.id), own.id.max(other.id)]).is_ok()
    }

    /// The range within which two can touch during the tick.
    fn range(&self) -> Range {
        let up = self.snapshots.first().map_or(DVec3::Y, |first| first.up);
        self.snapshots.iter().fold(Range { whole: 0.0, level: 0.0, up }, |range, it| {
            let level = if it.up == up { 2.0 * it.level_reach() } else { f64::INFINITY };
            Range { whole: range.whole.max(2.0 * it.reach), level: range.level.max(level), up }
        })
    }

    /// Gives a rope's last places to the lowest ids. The others play their tick again without it.
    fn arbitrate(&mut self, characters: &mut [impl Member], world: &dyn World, dt: f64) {
        self.reaching.clear();
        let reaching = (0..characters.len()).filter(|&at| self.ends[at].has_claimed);
        self.reaching.extend(reaching.map(|at| (self.snapshots[at].id, at)));
        self.reaching.sort_unstable();
        for at in 0..self.reaching.len() {
            let (_, index) = self.reaching[at];
            let mut character = characters[index].lend();
            let Some(rope) = character.state.claim() else { continue };
            let capacity = world.body(rope).map_or(0, |body| body.role.capacity());
            if Ropes::Held(&self.ropes).have_room(rope, capacity) {
                self.ropes.insert(self.ropes.partition_point(|&id| id < rope), rope);
            } else {
                character.cache.before_claim.put(character.state);
                self.find_nearby(index, &mut character, dt);
                self.ends[index] = self.play(index, character, world, dt, Ropes::Lost);
            }
        }
    }

    /// One that stands on another rides what that one rides.
    fn carry_those_on_heads(&mut self) {
        if !self.snapshots.iter().any(|snapshot| snapshot.on_head) {
            return;
        }
        let range = Range { level: f64::INFINITY, ..self.range() };
        self.grid.rebuild(range, self.snapshots.iter().map(|it| it.center() - it.carried));
        for index in 0..self.snapshots.len() {
            let own = self.snapshots[index];
            if own.on_head {
                let mut bearer = None::<&Snapshot>;
                self.grid.each_near(index, &mut |at| {
                    let other = &self.snapshots[at];
                    if own.stands_on(other)
                        && !self.pass_through(&own, other)
                        && bearer.is_none_or(|it| other.id < it.id)
                    {
                        bearer = Some(other);
                    }
                });
                let carried = bearer.map_or(DVec3::ZERO, |bearer| bearer.carried);
                self.snapshots[index].carry(carried);
            }
        }
    }

    fn check_ids(&mut self) -> Result<(), Error> {
        self.ids.clear();
        self.ids.extend(self.snapshots.iter().map(|snapshot| snapshot.id));
        self.ids.sort_unstable();
        self.ids
            .windows(2)
            .find(|pair| pair[0] == pair[1])
            .map_or(Ok(()), |pair| Err(Error::DuplicateCharacter(pair[0])))
    }

    /// The neighbours of all are found first, and meanwhile their memory is fetched.
    fn tick_batch<M: Member>(
        &self,
        first: usize,
        characters: &mut [M],
        ends: &mut [End],
        world: &dyn World,
        dt: f64,
    ) {
        for (character, index) in characters.iter_mut().zip(first..) {
            let mut character = character.lend();
            character.fetch_next(size_of::<M>());
            character.cache.fetch_lists();
            self.find_nearby(index, &mut character, dt);
        }
        for ((character, end), index) in characters.iter_mut().zip(ends).zip(first..) {
            *end = self.play(index, character.lend(), world, dt, Ropes::Held(&self.ropes));
        }
    }

    fn find_nearby(&self, index: usize, character: &mut Lent<'_>, dt: f64) {
        let (own, state, input) = (&self.snapshots[index], &*character.state, character.input);
        let Nearby { met, shove, lift, near, before } = &mut character.cache.nearby;
        let walks = state.ground.is_some() && !input.buttons.contains(Button::Jump);
        let (most, mut overlapped) = (own.push_speed * dt, 0);
        met.clear();
        near.clear();

        (*shove, *lift) = (DVec3::ZERO, 0.0);
        if own.meets == 0 {
            return;
        }
        let is_heaped = self.grid.any_near(index, |at| {
            let other = &self.snapshots[at];
            if at == index || !self.meets(own, other) {
                return false;
            }
            near.extend(own.is_blocked_by(other).then_some(at));
            let in_shove =
                if self.shoves.is_empty() { None } else { self.meet_in_shove(index, at, dt) };
            if let Some(meeting) = in_shove.or_else(|| meet(own, other, walks, dt)) {
                met.push((other.id, meeting));
                overlapped += usize::from(
                    !own.post.is_clear_of(&other.post, 0.0)
                        && own.volume.gap_to(&other.volume) < 0.0,
                );
            }
            overlapped == HEAP
        });
        if is_heaped {
            met.clear();
            near.clear();
            *shove = scatter(own) * most;
            return;
        }
        let is_wedged_with =
            |other: &Snapshot| other.is_blocked_by(own) && own.is_deeper_in(other, SKIN);
        let is_idle = state.base.is_some() && (input.movement == DVec3::ZERO || state.is_stunned());
        if is_idle && near.iter().any(|&at| is_wedged_with(&self.snapshots[at])) {
            // It shoulders its way out, so that those who hem it in make room too.
            met.iter_mut().for_each(|(_, meeting)| meeting.offset = None);
            near.clear();
        }
        // Summed by id, since the order of a sum shows in its last bits.
        met.sort_unstable_by_key(|(id, _)| *id);
        *shove = met.iter().map(|(_, it)| it.shove).sum::<DVec3>().clamp_length_max(most);
        *shove += self.shoved(index).unwrap_or_default();
        if !near.is_empty() {
            before.set(state);
        }
    }

    fn play(
        &self,
        index: usize,
        Lent { rules, input, state, cache, .. }: Lent<'_>,
        world: &dyn World,
        dt: f64,
        ropes: Ropes<'_>,
    ) -> End {
        let own = &self.snapshots[index];
        let carried = if own.on_head { own.carried } else { DVec3::ZERO };
        let (met, Nearby { shove, lift, .. }) =
            (std::mem::take(&mut cache.nearby.met), &cache.nearby);
        let neighbours =
            Neighbours { met: &met, shove: *shove, carried, lift: *lift, ropes: Some(ropes) };
        cache.has_claimed = false;
        cache.fault = Tick { rules, input, world, dt }.run(state, cache, &neighbours).err();
        cache.nearby.met = met;
        if cache.fault.is_some() {
            cache.report.restart(state.position);
        }
        let outline = match state.size().filter(|&size| size != rules.size) {
            Some(size) => Outline::of(&size.over(&rules.tuning.body)),
            None => rules.limits.outline,
        };
        End {
            post: Post::new(state.position, state.up, outline.span()),
            body: outline.standing(state.position, state.up, state.front(), state.height),
            has_near: !cache.nearby.near.is_empty(),
            has_claimed: cache.has_claimed,
            has_pushed: !cache.report.impulses.is_empty(),
            is_faulty: cache.fault.is_some(),
        }
    }
}

/// Visits the characters a batch at a time, with the place of the first, and what belongs to them in a list. With the `parallel`
/// feature, rayon shares out the work.
fn each_batch<M: Member, T: Send>(
    characters: &mut [M],
    list: &mut [T],
    visit: impl Fn(usize, &mut [M], &mut [T]) + Sync,
) {
    /// So many characters, with all that they hold, stay in the processor's second cache.
    const BATCH: usize = 32;
    let visit = |(at, (characters, own))| visit(at * BATCH, characters, own);
    #[cfg(feature = "parallel")]
    {
        use rayon::prelude::*;
        let all = characters.par_chunks_mut(BATCH).zip(list.par_chunks_mut(BATCH)).enumerate();
        // Less is not worth handing to another thread.
        all.with_min_len(2).with_max_len(8).for_each(visit);
    }
    #[cfg(not(feature = "parallel"))]
    characters.chunks_mut(BATCH).zip(list.chunks_mut(BATCH)).enumerate().for_each(visit);
}
