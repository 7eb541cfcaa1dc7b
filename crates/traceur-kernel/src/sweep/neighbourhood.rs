//! The shapes round a character, gathered once and reused while they stay valid.

use fearless_simd::Level;
use glam::{DMat3, DVec3};
use traceur_names::BodyId;

use super::frames::Frames;
use super::ignore::Key;

use super::open::Open;
use super::patch::Patch;
use super::{Place, Sweep, Volume};
use crate::effects::SurfaceModifiers;
use crate::fetch::fetch;
use crate::world::{Aabb, Body, Gather, Gathered, Kinds, Part, Pose, Traits, World};

/// How far beyond what is needed a gather reaches, in metres: more lasts longer, less is quicker to cull.
const MARGIN: f64 = 0.35;

/// A region that reaches further than this from the focus, in metres, was gathered for a long probe and is not kept up.
const KEPT_UP: f64 = 4.0;

/// After a gather that found one part, with no more leaves than this, the next reaches further.
const SPARSE: usize = 2;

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
    /// Whether any part is moving, whether any is dynamic, and whether any is no solid.
    pub has_movers: bool,
    pub has_dynamics: bool,
    pub has_volumes: bool,
    /// Whether any that is no solid is moving.
    pub has_moving_volumes: bool,
    /// Whether any part's surface has modifiers.
    pub has_modifiers: bool,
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
            level: Level::new(),
            kinds: Kinds::default(),
            has_bystanders: false,
            has_movers: false,
            has_dynamics: false,
            has_volumes: false,
            has_moving_volumes: false,
            has_modifiers: false,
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
        self.at = at;
        if !(self.ignored.is_empty() && self.characters.is_empty()) {
            self.forget_the_tick();
        }
        if self.revision.is_none_or(|revision| world.revision(&self.region) != Some(revision)) {
            self.renew(world);
        }
    }

    #[inline(never)]
    fn forget_the_tick(&mut self) {
        self.ignored.clear();
        self.held_off.clear();
        self.set_characters(std::iter::empty());
    }

    #[inline(never)]
    fn renew(&mut self, world: &dyn World) {
        self.found.rare.iter_mut().for_each(|rare| rare.fault = None);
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

    /// Makes sure that all within `bounds` is at hand.
    #[inline(always)]
    pub(crate) fn cover(&mut self, world: &dyn World, bounds: Aabb) {
        if !self.region.contains(&bounds) {
            self.gather(world, bounds);
        }
    }

    #[inline(never)]
    fn gather(&mut self, world: &dyn World, bounds: Aabb) {
        let close = self.focus().grown(4.0 * MARGIN).intersects(&bounds);
        let needed = if close { self.focus().union(bounds) } else { bounds };
        let sparse = self.found.parts.len() == 1
            && self.found.leaves.len() <= SPARSE
            && self.found.rare.is_none();
        let (lead, margin) =
            if sparse { (3.0 * self.lead, 2.0 * MARGIN) } else { (self.lead, MARGIN) };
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
        if self.found.finish() || !self.region.contains(&self.patch.bounds) {
            self.forget_the_level();
            self.home.feet = Aabb::EMPTY;
        }
        (self.polyhedra, self.thickest) = (Aabb::EMPTY, 0.0);
        (self.kinds, self.has_movers, self.has_moving_volumes) = Default::default();
        (self.has_dynamics, self.has_modifiers) = (false, false);
        for part @ Part { kind, body, .. } in &self.found.parts {
            if kind.meets(Kinds::PATCHED) && part.polyhedron().is_some() {
                self.polyhedra = self.polyhedra.union(part.bounds);
            }
            if kind.meets(Kinds::PATCHED) && part.rounding > self.thickest {
                self.thickest = part.rounding;
            }
            self.kinds = self.kinds | *kind;
            self.has_movers |= body.moved();
            self.has_moving_volumes |= body.moved() & (*kind == Kinds::VOLUME);
            self.has_dynamics |= body.is_dynamic();
            self.has_modifiers |= body.surface.modifiers != SurfaceModifiers::NONE;
        }
        self.has_volumes = self.kinds.meets(Kinds::VOLUME);
        // What has moved will be otherwise on the next tick, whether it goes on or stops.
        self.revision = if self.has_movers || self.fault().is_some() {
            None
        } else {
            world.revision(&self.region)
        };
        self.add_characters(self.found.kept as usize);
    }

    /// Starts to fetch what a walk will read.
    #[inline(always)]
    pub(crate) fn fetch(&self) {
        fetch(self);
        if let Some(ground) = self.found.parts.get(self.last_met[0] as usize) {
            fetch(&ground.kind);
            fetch(&ground.body);
        }
        if !self.open.is_open() || self.has_movers {
            self.patch.fetch();
            self.frames.fetch();
        }
    }

    /// Sets the other characters that block this one, until the next [`Self::begin`].
    pub(crate) fn set_characters(&mut self, characters: impl Iterator<Item = (BodyId, Volume)>) {
        self.found.parts.truncate(self.found.parts.len() - self.characters.len());
        self.characters.clear();
        self.characters.extend(characters);
        self.has_bystanders = self.characters.iter().any(|it| it.1.form.is_some());
        self.kinds = self.kinds.without(Kinds::CHARACTER);
        self.add_characters(usize::MAX);
    }

    /// The parts before `first` are packed already.
    fn add_characters(&mut self, first: usize) {
        let first = first.min(self.found.parts.len());
        for (&(id, ref volume), at) in self.characters.iter().zip(0..) {
            self.kinds = self.kinds | Kinds::CHARACTER;
            self.found.parts.push(Part {
                bounds: volume.bounds(),
                kind: Kinds::CHARACTER,
                // The last index keeps it apart from a body of the world that has the same id.
                index: u32::MAX,
                id,
                body: Traits::of(&Body::default()),
                rounding: volume.radius,
                motion: [0.0; 2],
                run: [at; 2],
                shape: None,
                pose: Pose::IDENTITY,
                axes: DMat3::IDENTITY,
            });
        }
        self.frames.pack(&self.found.parts, self.kinds, first);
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
