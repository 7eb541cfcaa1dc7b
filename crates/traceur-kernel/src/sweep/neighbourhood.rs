//! The shapes round a character, gathered once and reused while they stay valid.

use fearless_simd::Level;
use glam::DVec3;
use traceur_names::BodyId;

use super::ignore::Key;
use super::patch::Patch;
use super::{Sweep, Volume};
use crate::effects::SurfaceModifiers;
use crate::world::{Aabb, Body, Gather, Gathered, Kinds, Part, Pose, Traits, World};

/// How far beyond what is needed a gather reaches, in metres: more lasts longer, less is quicker to cull.
const MARGIN: f64 = 0.35;

/// A region that reaches further than this from the focus, in metres, was gathered for a long probe and is not kept up.
const KEPT_UP: f64 = 4.0;

/// The share of the lead that a usual tick travels.
const TICK_SHARE: f64 = 0.15;

/// After a gather that found one part, with no more leaves than this, the next reaches further.
const SPARSE: usize = 2;

#[derive(Clone, Debug)]
// In this order, so that what every tick reads lies together.
#[repr(C)]
pub(crate) struct Neighbourhood {
    pub region: Aabb,
    pub revision: Option<u64>,
    layers: u32,
    /// How often it has gathered, wrapping round.
    pub gathers: u32,
    /// What the tick is expected to need. It steers what is gathered, and never changes the answer to a query.
    pub focus: Aabb,
    pub(crate) lead: DVec3,
    pub(super) level: Level,
    /// The kinds of all the parts.
    pub(super) kinds: Kinds,
    /// Whether any of the characters is no plain capsule.
    pub(super) has_bystanders: bool,
    /// Whether any part is moving, whether any is dynamic, and whether any is no solid.
    pub has_movers: bool,
    pub has_dynamics: bool,
    pub has_volumes: bool,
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
    pub(super) patch: Patch,
    /// Holds all the parts that have an inside.
    pub(super) polyhedra: Aabb,
    /// The light bodies that it holds off, which stay ignored to the end of the tick.
    pub(super) held_off: Vec<Key>,
}

impl Default for Neighbourhood {
    fn default() -> Self {
        Self {
            region: Aabb::EMPTY,
            revision: None,
            layers: 0,
            gathers: 0,
            focus: Aabb::EMPTY,
            lead: DVec3::ZERO,
            level: Level::new(),
            kinds: Kinds::default(),
            has_bystanders: false,
            has_movers: false,
            has_dynamics: false,
            has_volumes: false,
            has_modifiers: false,
            last_met: [0; 2],
            found: Gathered::default(),
            characters: Vec::new(),
            ignored: Vec::new(),
            log: None,
            patch: Patch::default(),
            polyhedra: Aabb::EMPTY,
            held_off: Vec::new(),
        }
    }
}

impl Neighbourhood {
    /// Starts a tick or a probe: forgets what the world has changed since the last one.
    #[inline(always)]
    pub(crate) fn begin(&mut self, world: &dyn World, layers: u32, focus: Aabb, lead: DVec3) {
        (self.focus, self.lead) = (focus, lead);
        let is_near = (self.layers == layers) & self.region.contains(&focus);
        if !(self.ignored.is_empty() && self.characters.is_empty()) {
            self.forget_the_tick();
        }
        if !(is_near
            && self.revision.is_some_and(|revision| world.revision(&self.region) == Some(revision)))
        {
            self.renew(world, layers, is_near);
        }
        self.patch_over(focus.swept(lead * TICK_SHARE));
    }

    #[inline(never)]
    fn forget_the_tick(&mut self) {
        self.ignored.clear();
        self.held_off.clear();
        self.set_characters(std::iter::empty());
    }

    #[inline(never)]
    fn renew(&mut self, world: &dyn World, layers: u32, is_near: bool) {
        self.layers = layers;
        self.found.rare.iter_mut().for_each(|rare| rare.fault = None);
        if is_near && self.focus.grown(KEPT_UP).contains(&self.region) {
            return self.gather_region(world, true);
        }
        self.region = Aabb::EMPTY;
        self.cover(world, self.focus);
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
        let close = self.focus.grown(4.0 * MARGIN).intersects(&bounds);
        let needed = if close { self.focus.union(bounds) } else { bounds };
        let sparse = self.found.parts.len() == 1
            && self.found.leaves.len() <= SPARSE
            && self.found.rare.is_none();
        let (lead, margin) =
            if sparse { (3.0 * self.lead, 2.0 * MARGIN) } else { (self.lead, MARGIN) };
        self.region = needed.swept(lead).grown(margin);
        self.gather_region(world, false);
    }

    fn gather_region(&mut self, world: &dyn World, is_same_region: bool) {
        self.gathers = self.gathers.wrapping_add(1);
        self.found.begin(is_same_region);
        world.gather(&mut Gather {
            bounds: self.region,
            layers: self.layers,
            ignored: &[],
            found: &mut self.found,
        });
        if self.found.finish() || !self.region.contains(&self.patch.bounds) {
            self.patch.forget();
        }
        self.polyhedra = Aabb::EMPTY;
        (self.kinds, self.has_movers, self.has_dynamics, self.has_modifiers) = Default::default();
        for part @ Part { kind, body, .. } in &self.found.parts {
            if part.polyhedron().is_some() {
                self.polyhedra = self.polyhedra.union(part.bounds);
            }
            self.kinds = self.kinds | *kind;
            self.has_movers |= body.moved();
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
        self.add_characters();
    }

    /// Sets the other characters that block this one, until the next [`Self::begin`].
    pub(crate) fn set_characters(&mut self, characters: impl Iterator<Item = (BodyId, Volume)>) {
        self.found.parts.truncate(self.found.parts.len() - self.characters.len());
        self.characters.clear();
        self.characters.extend(characters);
        self.has_bystanders = self.characters.iter().any(|it| it.1.form.is_some());
        self.kinds = self.kinds.without(Kinds::CHARACTER);
        self.add_characters();
    }

    fn add_characters(&mut self) {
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
                run: [at; 2],
                shape: None,
                pose: Pose::IDENTITY,
            });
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
