//! The shapes round a character, gathered once and reused while they stay valid.

use std::mem::offset_of;

use fearless_simd::Level;
use glam::DVec3;
use traceur_names::BodyId;

use super::frames::Frames;
use super::ignore::Key;

use super::open::Open;
use super::patch::Patch;
use super::{Place, Sweep, Volume};
use crate::fetch::{fetch, fetch_at};
use crate::world::{Aabb, Gather, Gathered, Kinds, Marks, Part, World};

/// How far beyond what is needed a gather reaches, in metres: more lasts longer, less is quicker to cull.
const MARGIN: f64 = 0.35;

/// A region that reaches further than this from the focus, in metres, was gathered for a long probe and is not kept up.
const KEPT_UP: f64 = 4.0;

/// After a gather that found one part, with no more leaves than this, the next reaches further.
const SPARSE: usize = 2;

/// After so many of those in a row, on one box, it reaches further still.
const MOST_SPARSE: u8 = 3;

/// A body that has stood among movers for so many ticks gathers with this margin instead, in metres, so that those which keep
/// their distance cost it nothing.
const STANDING: u8 = 8;
const STANDING_MARGIN: f64 = 0.02;

/// A sweep that goes further than this beyond what was expected, in metres, is no guide to what is worth keeping at hand.
const STRAY: f64 = 0.5;

/// What settles the space that a tick needs round a body's lowest point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Build {
    pub up: DVec3,
    pub height: f64,
    /// The stamp of its rules.
    pub rules: u64,
}

/// Where a body can be without needing more than has been gathered and patched.
#[derive(Clone, Debug)]
struct Home {
    feet: Aabb,
    build: Build,
}

impl Home {
    const NONE: Self =
        Self { feet: Aabb::EMPTY, build: Build { up: DVec3::ZERO, height: 0.0, rules: 0 } };
}

#[derive(Clone, Debug)]
// In this order, so that what every tick reads lies together.
#[repr(C)]
pub(crate) struct Neighbourhood {
    home: Home,
    /// The point that `around` is taken from.
    at: DVec3,
    pub region: Aabb,
    pub revision: Option<u64>,
    layers: u32,
    /// How often it has gathered, wrapping round.
    pub gathers: u32,
    pub level: Level,
    /// The kinds of all the parts.
    pub(super) kinds: Kinds,
    /// Whether any of the characters is no plain capsule.
    pub(super) has_bystanders: bool,
    /// Whether `polyhedra` holds any.
    pub(super) has_polyhedra: bool,
    /// The marks of all the parts.
    marks: Marks,
    /// Whether `clear` is clear of those that moved too.
    pub(super) is_clear_of_movers: bool,
    /// For how many ticks among movers the body has stood in one place, as far as `STANDING`.
    stood: u8,
    /// How many gathers in a row have found little, as far as `MOST_SPARSE`.
    sparse: u8,
    /// The part's place and the index of the primitive that the last search to hit something met.
    pub(super) last_met: [u32; 2],
    /// The other characters come last among its parts.
    pub(super) found: Gathered,
    pub(super) characters: Vec<(BodyId, Volume)>,
    /// What a stuck body is inside, and passes through for this tick.
    pub ignored: Vec<Key>,
    /// Every sweep made, if they are wanted.
    pub log: Option<Vec<Sweep>>,
    /// A body that was last seen to be in nothing that stands still, but for the slack.
    pub(super) clear: Place,
    pub(super) open: Open,
    /// A walk over open ground reads nothing from here on.
    pub(super) frames: Frames,
    pub(super) patch: Patch,
    /// The most that the surface of any part in the patch lies outside its pieces.
    pub(super) thickest: f64,
    /// Holds all the parts in the patch that have an inside.
    pub(super) polyhedra: Aabb,
    /// The light bodies that it holds off, which stay ignored to the end of the tick.
    pub(super) held_off: Vec<Key>,
    /// What the tick is expected to need, and where it is going. They steer what is gathered, and never change the answer to a query.
    around: Aabb,
    pub(super) lead: DVec3,
    /// Round the body, where sweeps have gone that left the patch by a little.
    strayed: Aabb,
}

impl Default for Neighbourhood {
    fn default() -> Self {
        Self {
            home: Home::NONE,
            region: Aabb::EMPTY,
            revision: None,
            layers: 0,
            gathers: 0,
            at: DVec3::ZERO,
            around: Aabb::EMPTY,
            lead: DVec3::ZERO,
            strayed: Aabb::EMPTY,
            level: Level::new(),
            kinds: Kinds::default(),
            has_bystanders: false,
            has_polyhedra: false,
            marks: Marks::default(),
            is_clear_of_movers: false,
            stood: 0,
            sparse: 0,
            last_met: [0; 2],
            found: Gathered::default(),
            characters: Vec::new(),
            ignored: Vec::new(),
            log: None,
            clear: Place::NOWHERE,
            open: Open::NONE,
            frames: Frames::default(),
            patch: Patch::default(),
            thickest: 0.0,
            polyhedra: Aabb::EMPTY,
            held_off: Vec::new(),
        }
    }
}

impl Neighbourhood {
    /// Starts a tick or a probe that is expected to need the space `around` a point: forgets what the world has changed
    /// since the last one. Gives the bounds within which all is at hand.
    pub(crate) fn begin(
        &mut self,
        world: &dyn World,
        layers: u32,
        at: DVec3,
        around: Aabb,
        lead: DVec3,
    ) -> Aabb {
        self.stood = if at == self.at { self.stood } else { 0 };
        (self.at, self.around, self.lead, self.home.feet) = (at, around, lead, Aabb::EMPTY);
        let focus = self.focus();
        if self.layers != layers || !self.region.contains(&focus) {
            (self.layers, self.revision, self.region) = (layers, None, Aabb::EMPTY);
        }
        self.resume(world, at);
        if focus == Aabb::EMPTY { focus } else { focus.union(self.patch_over(focus)) }
    }

    fn focus(&self) -> Aabb {
        Aabb { min: self.around.min + self.at, max: self.around.max + self.at }
    }

    /// After [`Self::begin`], notes where a body's lowest point can go.
    pub(crate) fn settle(&mut self, feet: Aabb, build: Build) {
        self.home = Home { feet, build };
    }

    /// Whether all that a body needs with its lowest point here is at hand.
    #[inline(always)]
    pub(crate) fn is_home(&self, feet: DVec3) -> bool {
        self.home.feet.holds(feet)
    }

    #[inline(always)]
    pub(crate) fn is_home_to(&self, build: &Build) -> bool {
        self.home.build == *build
    }

    /// In place of [`Self::begin`], for a body that is still at home.
    #[inline(always)]
    pub(crate) fn resume(&mut self, world: &dyn World, at: DVec3) {
        if !(self.ignored.is_empty() && self.characters.is_empty()) {
            self.forget_the_tick();
        }
        if self.revision.is_none_or(|revision| world.revision(&self.region) != Some(revision)) {
            self.renew(world, at);
        }
        self.at = at;
    }

    #[inline(never)]
    fn forget_the_tick(&mut self) {
        self.ignored.clear();
        self.held_off.clear();
        self.set_characters(std::iter::empty());
    }

    #[inline(never)]
    fn renew(&mut self, world: &dyn World, at: DVec3) {
        self.found.rare.iter_mut().for_each(|rare| rare.fault = None);
        if self.home.feet != Aabb::EMPTY && self.has(Marks::MOVED) {
            let stood = self.stood;
            self.stood = if at == self.at { STANDING.min(stood + 1) } else { 0 };
            if self.stood == STANDING && stood < STANDING {
                self.region = Aabb::EMPTY;
            }
        }
        self.at = at;
        if self.region != Aabb::EMPTY && self.focus().grown(KEPT_UP).contains(&self.region) {
            return self.gather_region(world, true);
        }
        (self.region, self.home.feet) = (Aabb::EMPTY, Aabb::EMPTY);
        if self.focus() == Aabb::EMPTY {
            self.forget_the_level();
        } else {
            self.gather(world, self.focus());
        }
    }

    fn forget_the_level(&mut self) {
        self.patch.forget();
        self.open.forget();
        self.clear = Place::NOWHERE;
    }

    /// Notes the bounds of a sweep that has left the patch.
    #[inline(always)]
    pub(super) fn stray(&mut self, bounds: Aabb) {
        let around = Aabb { min: bounds.min - self.at, max: bounds.max - self.at };
        if self.around.grown(STRAY).contains(&around) {
            self.strayed = self.strayed.union(around);
        }
    }

    /// What to keep at hand for a body that needs `around`. In the air, moves feel for the same holds on every tick.
    pub(crate) fn with_strays(&mut self, around: Aabb, is_grounded: bool) -> Aabb {
        self.strayed =
            if is_grounded { Aabb::EMPTY } else { self.strayed.within(&around.grown(STRAY)) };
        around.union(self.strayed)
    }

    /// Makes sure that all within `bounds` is at hand.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn cover(&mut self, world: &dyn World, bounds: Aabb) {
        if !self.region.contains(&bounds) {
            self.gather(world, bounds);
        }
    }

    #[inline(never)]
    fn gather(&mut self, world: &dyn World, bounds: Aabb) {
        let close = self.focus().grown(4.0 * MARGIN).intersects(&bounds);
        let mut needed = if close { self.focus().union(bounds) } else { bounds };
        let sparse = self.found.parts.len() == 1
            && self.found.leaves.len() <= SPARSE
            && self.found.rare.is_none();
        self.sparse = if sparse { MOST_SPARSE.min(self.sparse + 1) } else { 0 };
        let (lead, margin) = match (self.stood, self.sparse) {
            (STANDING, _) if close => {
                // It keeps what its other probes have needed.
                needed = needed.union(self.region.grown(-STANDING_MARGIN));
                (DVec3::ZERO, STANDING_MARGIN)
            }
            (_, 0) => (self.lead, MARGIN),
            (_, MOST_SPARSE) if self.kinds == Kinds::PLAIN_BOX => (3.0 * self.lead, 6.0 * MARGIN),
            _ => (3.0 * self.lead, 2.0 * MARGIN),
        };
        (self.region, self.home.feet) = (needed.swept(lead).grown(margin), Aabb::EMPTY);
        self.gather_region(world, false);
    }

    fn gather_region(&mut self, world: &dyn World, is_same_region: bool) {
        self.gathers = self.gathers.wrapping_add(1);
        self.found.begin(is_same_region);
        if !is_same_region {
            self.frames.center_on(&self.region);
        }
        world.gather(&mut Gather {
            bounds: self.region,
            layers: self.layers,
            ignored: &[],
            cover: None,
            found: &mut self.found,
        });
        let is_other_level = self.found.finish();
        if is_other_level || !self.patch.is_within(&self.region) {
            self.forget_the_level();
            self.home.feet = Aabb::EMPTY;
        }
        if is_other_level {
            self.measure_the_level();
        }
        let add = |(kinds, marks), part: &Part| (kinds | part.kind, marks | part.marks);
        (self.kinds, self.marks) = self.found.parts.iter().fold(Default::default(), add);
        self.is_clear_of_movers = false;
        // What has moved will be otherwise on the next tick, whether it goes on or stops.
        self.revision = if self.has(Marks::MOVED) || self.fault().is_some() {
            None
        } else {
            world.revision(&self.region)
        };
        self.add_characters(self.found.kept as usize);
    }

    fn measure_the_level(&mut self) {
        (self.polyhedra, self.thickest) = (Aabb::EMPTY, 0.0);
        for part in self.found.parts.iter().filter(|part| part.kind.meets(Kinds::PATCHED)) {
            if part.polyhedron().is_some() {
                self.polyhedra = self.polyhedra.union(part.bounds);
            }
            self.thickest = self.thickest.max(part.rounding);
        }
        self.has_polyhedra = self.polyhedra != Aabb::EMPTY;
    }

    /// Whether any part has one of these marks.
    #[inline(always)]
    pub(crate) fn has(&self, marks: Marks) -> bool {
        self.marks.meets(marks)
    }

    /// At least the marks of what is within these bounds.
    #[inline(always)]
    pub(crate) fn marks_within(&self, bounds: &Aabb) -> Marks {
        if self.region.contains(bounds) { self.marks } else { Marks::ALL }
    }

    /// Whether any part is no solid.
    #[inline(always)]
    pub(crate) fn has_volumes(&self) -> bool {
        self.kinds.meets(Kinds::VOLUME)
    }

    /// Starts to fetch what a walk will read of the one that lies `stride` bytes further on, taking it to be on ground like this one's.
    #[inline(always)]
    pub(crate) fn fetch_next(&self, stride: usize) {
        const OPEN: usize = offset_of!(Neighbourhood, frames);
        let next = std::ptr::from_ref(self).wrapping_byte_add(stride);
        fetch_at(next.cast::<[u64; OPEN / 8]>());
        if self.kinds != Kinds::PLAIN_BOX || !self.open.is_open() {
            fetch_at(
                next.wrapping_byte_add(OPEN)
                    .cast::<[u64; (size_of::<Neighbourhood>() - OPEN) / 8]>(),
            );
        }
    }

    /// Starts to fetch the lists that a walk will read.
    #[inline(always)]
    pub(crate) fn fetch_lists(&self) {
        if let Some(ground) = self.found.parts.get(self.last_met[0] as usize) {
            fetch(&ground.kind);
            fetch(&ground.body);
        }
        if !self.open.is_open() || self.has(Marks::MOVED) {
            self.patch.fetch();
            self.frames.fetch();
        }
    }

    #[inline]
    pub(crate) fn parts(&self) -> &[Part] {
        &self.found.parts
    }

    /// Lists the bodies that have a part of the kind wanted, by id, so in no order of the gather's.
    #[inline]
    pub(crate) fn list_bodies(&self, ids: &mut Vec<BodyId>, wanted: impl Fn(&Part) -> bool) {
        ids.clear();
        ids.extend(self.found.parts.iter().filter(|part| wanted(part)).map(|part| part.id));
        if ids.len() > 1 {
            ids.sort_unstable();
            ids.dedup();
        }
    }

    /// Each ball or capsule of the world, with the ends of its axis.
    pub(crate) fn round_parts(&self) -> impl Iterator<Item = (&Part, [DVec3; 2])> {
        self.found.parts.iter().filter_map(|part| Some((part, part.ends()?)))
    }

    pub(crate) fn gripped(&self) -> &[(BodyId, u32, Aabb)] {
        self.found.rare.as_ref().map_or(&[], |rare| &rare.gripped)
    }

    pub(crate) fn dynamic(&self) -> &[(BodyId, u32, Aabb)] {
        self.found.rare.as_ref().map_or(&[], |rare| &rare.dynamic)
    }

    #[inline]
    pub(crate) fn fault(&self) -> Option<&crate::Error> {
        self.found.fault()
    }

    pub(crate) fn use_baseline_instructions(&mut self) {
        self.level = Level::baseline();
    }
}
