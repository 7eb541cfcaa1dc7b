//! The shapes round a character, gathered once and reused while they stay valid.

use fearless_simd::Level;
use glam::DVec3;
use traceur_names::BodyId;

use super::cull::Cull;
use super::ignore::Key;
use super::lanes::widest;
use super::support::Support;
use super::{Filter, Sweep, Volume};
use crate::effects::SurfaceModifiers;
use crate::world::{Aabb, Body, Gather, Gathered, Part, Primitive, Traits, World};

/// How far beyond what is needed a gather reaches, in metres: more lasts longer, less is quicker to cull.
const MARGIN: f64 = 0.35;

/// After a gather that found no more primitives than this, the next reaches further.
const SPARSE: usize = 4;

/// Room reserved at the start. It is little, since a crowd's speed rests on how closely its caches
/// lie in memory; a cache grows to what its level needs, and stays so.
const USUAL_PRIMITIVES: usize = 16;
const USUAL_PARTS: usize = 2;

#[derive(Clone, Debug)]
pub(crate) struct Neighbourhood {
    pub(super) level: Level,
    pub(super) found: Gathered,
    pub(super) cull: Cull,
    pub region: Aabb,
    /// How often it has gathered, wrapping round.
    pub gathers: u32,
    pub revision: Option<u64>,
    layers: u32,
    /// What the tick is expected to need. It steers what is gathered, and never changes the answer to a query.
    pub focus: Aabb,
    lead: DVec3,
    /// How many parts and primitives came from the world. Characters follow them.
    pub(super) from_world: (usize, usize),
    pub(super) characters: Vec<(BodyId, Volume)>,
    /// Whether any of those is no plain capsule.
    pub(super) has_bystanders: bool,
    /// What a stuck body is inside, and passes through for this tick.
    pub ignored: Vec<Key>,
    /// The light bodies that it holds off, which stay ignored to the end of the tick.
    pub(super) held_off: Vec<Key>,
    /// Whether any part is moving, whether any is dynamic, and whether any is no solid.
    pub has_movers: bool,
    pub has_dynamics: bool,
    pub has_volumes: bool,
    /// Whether any part's surface has modifiers.
    pub has_modifiers: bool,
    /// Whether every part is a still, two-way solid of the world, which most filters accept.
    pub(super) all_plain: bool,
    /// Holds all the parts that have an inside.
    pub(super) polyhedra: Aabb,
    pub(super) support: Option<Support>,
    /// The primitive that the last sweep to hit something met.
    pub(super) last_met: u32,
    pub(super) kept: Vec<u32>,
    pub(super) edge_queue: Vec<(f64, u32)>,
    /// Every sweep made, if they are wanted.
    pub log: Option<Vec<Sweep>>,
}

impl Default for Neighbourhood {
    fn default() -> Self {
        let found = Gathered {
            parts: Vec::with_capacity(USUAL_PARTS),
            primitives: Vec::with_capacity(USUAL_PRIMITIVES),
            gripped: Vec::new(),
            dynamic: Vec::new(),
            fault: None,
        };
        Self {
            level: Level::new(),
            found,
            cull: Cull::with_capacity(USUAL_PRIMITIVES),
            region: Aabb::EMPTY,
            gathers: 0,
            revision: None,
            layers: 0,
            focus: Aabb::EMPTY,
            lead: DVec3::ZERO,
            from_world: (0, 0),
            characters: Vec::new(),
            has_bystanders: false,
            ignored: Vec::new(),
            held_off: Vec::new(),
            has_movers: false,
            has_dynamics: false,
            has_volumes: false,
            has_modifiers: false,
            all_plain: true,
            polyhedra: Aabb::EMPTY,
            support: None,
            last_met: 0,
            kept: Vec::with_capacity(USUAL_PRIMITIVES),
            edge_queue: Vec::with_capacity(USUAL_PRIMITIVES / 2),
            log: None,
        }
    }
}

impl Neighbourhood {
    /// Starts a tick or a probe: forgets what the world has changed since the last one.
    #[inline]
    pub(crate) fn begin(&mut self, world: &dyn World, layers: u32, focus: Aabb, lead: DVec3) {
        (self.focus, self.lead) = (focus, lead);
        self.ignored.clear();
        self.held_off.clear();
        if !self.characters.is_empty() {
            self.set_characters(std::iter::empty());
        }
        let valid = self.layers == layers
            && self.found.fault.is_none()
            && self.region.contains(&focus)
            && self.revision.is_some_and(|revision| world.revision(&self.region) == Some(revision));
        if !valid {
            self.layers = layers;
            self.found.fault = None;
            self.region = Aabb::EMPTY;
            self.cover(world, focus);
        }
    }

    /// Reads a word of each cache line that the sweeps will want. In a crowd those lines are cold,
    /// and fetched together they cost little more than one does.
    #[inline]
    pub(crate) fn warm_up(&self) {
        /// Beyond this many primitives, most are never read.
        const MOST: usize = 32;
        if self.support.as_ref().is_some_and(|support| support.spares_all(&self.found)) {
            return;
        }
        let primitives = self.found.primitives.iter().take(MOST);
        let words = primitives.fold(0, |sum, primitive| {
            sum ^ primitive.index ^ primitive.corners[0].x.to_bits() as u32
        });
        let parts = self
            .found
            .parts
            .iter()
            .take(USUAL_PARTS)
            .fold(0, |sum, part| sum ^ part.id.0 ^ part.body.surface.tag);
        std::hint::black_box((words, parts, self.cull.warm_up(), self.kept.first().copied()));
    }

    /// Makes sure that all within `bounds` is at hand.
    #[inline]
    pub(crate) fn cover(&mut self, world: &dyn World, bounds: Aabb) {
        if !self.region.contains(&bounds) {
            self.gather(world, bounds);
        }
    }

    #[inline(never)]
    fn gather(&mut self, world: &dyn World, bounds: Aabb) {
        let close = self.focus.grown(4.0 * MARGIN).intersects(&bounds);
        let needed = if close { self.focus.union(bounds) } else { bounds };
        let sparse = (1..=SPARSE).contains(&self.from_world.1);
        let (lead, margin) =
            if sparse { (3.0 * self.lead, 2.0 * MARGIN) } else { (self.lead, MARGIN) };
        self.region = needed.swept(lead).grown(margin);
        self.revision = world.revision(&self.region);
        self.gathers = self.gathers.wrapping_add(1);
        self.support = None;
        self.found.parts.clear();
        self.found.primitives.clear();
        self.found.gripped.clear();
        self.found.dynamic.clear();
        world.gather(&mut Gather {
            bounds: self.region,
            layers: self.layers,
            ignored: &[],
            found: &mut self.found,
        });
        self.from_world = (self.found.parts.len(), self.found.primitives.len());
        self.has_movers = self.found.parts.iter().any(|part| part.body.moved());
        self.has_dynamics = self.found.parts.iter().any(|part| part.body.mass.is_some());
        self.has_volumes = self.found.parts.iter().any(|part| !part.body.role.is_solid());
        self.has_modifiers = self
            .found
            .parts
            .iter()
            .any(|part| part.body.surface.modifiers != SurfaceModifiers::NONE);
        let polyhedra = self.found.parts.iter().filter_map(|part| part.polyhedron.as_ref());
        self.polyhedra = polyhedra.fold(Aabb::EMPTY, |all, (_, _, bounds)| all.union(*bounds));
        self.cull.reset(&self.region);
        self.add_characters_and_pack(0);
    }

    /// Sets the other characters that block this one, until the next [`Self::begin`].
    pub(crate) fn set_characters(&mut self, characters: impl Iterator<Item = (BodyId, Volume)>) {
        self.characters.clear();
        self.characters.extend(characters);
        self.has_bystanders = self.characters.iter().any(|it| it.1.form.is_some());
        self.found.parts.truncate(self.from_world.0);
        self.found.primitives.truncate(self.from_world.1);
        self.add_characters_and_pack(self.from_world.1);
    }

    fn add_characters_and_pack(&mut self, first: usize) {
        let Self { found, cull, .. } = self;
        for &(id, ref capsule) in &self.characters {
            let end = capsule.start + capsule.axis;
            found.primitives.push(Primitive {
                corners: [capsule.start, end, end],
                part: found.parts.len() as u32,
                index: 0,
            });
            let body = Traits::of(&Body::default());
            // The last index keeps it apart from a body of the world that has the same id.
            found.parts.push(Part {
                id,
                index: u32::MAX,
                body,
                rounding: capsule.radius,
                polyhedron: None,
                is_character: true,
            });
        }
        self.all_plain = found
            .parts
            .iter()
            .all(|part| Filter::Solid.accepts(part) && Filter::Still.accepts(part));
        widest!(self.level, simd => cull.pack(simd, found, first));
    }

    pub(crate) fn parts(&self) -> &[Part] {
        &self.found.parts
    }

    /// Lists the bodies that have a part of the kind wanted, by id, so in no order of the gather's.
    pub(crate) fn list_bodies(&self, ids: &mut Vec<BodyId>, wanted: impl Fn(&Part) -> bool) {
        ids.clear();
        ids.extend(self.found.parts.iter().filter(|part| wanted(part)).map(|part| part.id));
        ids.sort_unstable();
        ids.dedup();
    }

    /// Each round part with the ends of its axis.
    pub(crate) fn round_parts(&self) -> impl Iterator<Item = (&Part, [DVec3; 2])> {
        self.found.primitives.iter().filter_map(|primitive| {
            let part = &self.found.parts[primitive.part as usize];
            (part.rounding > 0.0).then_some((part, [primitive.corners[0], primitive.corners[1]]))
        })
    }

    pub(crate) fn gripped(&self) -> &[(BodyId, u32, Aabb)] {
        &self.found.gripped
    }

    pub(crate) fn dynamic(&self) -> &[(BodyId, u32, Aabb)] {
        &self.found.dynamic
    }

    pub(crate) fn fault(&self) -> Option<&crate::Error> {
        self.found.fault.as_ref()
    }

    pub(crate) fn use_baseline_instructions(&mut self) {
        self.level = Level::baseline();
    }
}
