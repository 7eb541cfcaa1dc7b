//! A character's working memory.

use std::sync::Arc;

use glam::DVec3;
use traceur_names::BodyId;

use super::Nearby;
use super::rest::Rest;
use crate::error::Error;
use crate::fetch::{fetch, fetch_at};
use crate::motor::Memo;
use crate::moves::Rules;
use crate::report::Report;
use crate::state::Kept;
use crate::sweep::{Filter, Neighbourhood, Space};
use crate::world::{Aabb, Marks, World};

/// One character's working memory: the shapes near it, and the last tick's [`Report`].
///
/// Keeping it from tick to tick only saves time. A new one gives the same bits, so it is never
/// saved or sent.
#[derive(Clone, Debug, Default)]
// In this order, so that what every tick reads lies together.
#[repr(C)]
pub struct Cache {
    /// Whether `rest` is of the last tick.
    pub(super) is_resting: bool,
    /// In a crowd, whether the last tick took a place on a rope, a seat or a load.
    pub(crate) has_claimed: bool,
    pub(super) memo: Memo,
    pub(crate) report: Report,
    pub(crate) near: Neighbourhood,
    pub(super) bodies: Vec<BodyId>,
    pub(super) rest: Option<Box<Rest>>,
    pub(crate) fault: Option<Error>,
    pub(crate) nearby: Nearby,
    /// The state before a tick that has claimed.
    pub(crate) before_claim: Kept,
    /// The rules that its modifiers last made.
    pub(crate) variant: Option<Arc<Rules>>,
}

impl Cache {
    /// An empty cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty cache whose sweeps use only the instructions that every processor of this family
    /// has. It is slower and gives the same bits, so a game can check its own moves with it.
    pub fn with_baseline_instructions() -> Self {
        let mut cache = Self::new();
        cache.near.use_baseline_instructions();
        cache
    }

    /// Starts to fetch what every tick reads of the cache that lies `stride` bytes further on.
    #[inline(always)]
    pub(crate) fn fetch_next(&self, stride: usize) {
        type Hot = [u64; std::mem::offset_of!(Cache, near) / size_of::<u64>()];
        fetch_at(std::ptr::from_ref(self).cast::<Hot>().wrapping_byte_add(stride));
        self.near.fetch_next(stride);
    }

    /// Starts to fetch the lists that a tick among others will read.
    #[inline(always)]
    pub(crate) fn fetch_lists(&self) {
        self.nearby.before.fetch();
        if self.near.has(Marks::MOVED) {
            self.near.parts().iter().for_each(fetch);
        }
        self.near.fetch_lists();
        self.report.fetch();
    }

    /// What happened during the last tick.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Why the last tick in a crowd left the character as it was, if it did.
    pub fn fault(&self) -> Option<&Error> {
        self.fault.as_ref()
    }

    /// Opens a world for a game's own sweeps and rays, against the solids on any of `layers`.
    /// One-way surfaces do not stop them.
    pub fn space<'a>(&'a mut self, world: &'a dyn World, layers: u32) -> Space<'a> {
        self.near.begin(world, layers, DVec3::ZERO, Aabb::EMPTY, DVec3::ZERO);
        Space::new(world, &mut self.near, DVec3::Y, Filter::TwoWay)
    }

    /// Like [`Self::space`], for many queries of the ground: one-way surfaces stop what comes down
    /// against `up`, and all within `near` is gathered at once, with `lead` to spare on the way ahead.
    pub fn footing<'a>(
        &'a mut self,
        world: &'a dyn World,
        layers: u32,
        near: Aabb,
        lead: DVec3,
        up: DVec3,
    ) -> Space<'a> {
        self.near.begin(world, layers, DVec3::ZERO, near, lead);
        Space::new(world, &mut self.near, up, Filter::Blocking)
    }
}
