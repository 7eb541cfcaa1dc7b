//! What a gather found. It is written over the last one's, and keeps all that has not changed.

use glam::DVec3;
use traceur_names::BodyId;

use super::cluster::{Cluster, EIGHT};
use super::{Aabb, Kinds, Part, Pieces};
use crate::error::Error;

/// Triangles that no mesh holds ready packed: a heightfield's, or a host's own. They are in the world's space.
#[derive(Clone, Debug, Default)]
pub(crate) struct Copied {
    pub clusters: Vec<Cluster>,
    /// Eight for each cluster.
    pub triangles: Vec<(u32, [DVec3; 3])>,
}

/// What few places have, and so is kept off a cache's own lines.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rare {
    pub copied: Copied,
    /// The body, part and bounds in the body's own space of each shape that has grips.
    pub gripped: Vec<(BodyId, u32, Aabb)>,
    /// The same for each shape of a dynamic body.
    pub dynamic: Vec<(BodyId, u32, Aabb)>,
    /// The first bad value that the host handed over.
    pub fault: Option<Error>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Gathered {
    pub parts: Vec<Part>,
    /// The leaves of meshes, as the parts' runs name them.
    pub leaves: Vec<u32>,
    pub rare: Option<Box<Rare>>,
    /// How many of the parts the gather under way has given or kept.
    count: u32,
    /// How many of them it has kept from a gather of the same region.
    pub kept: u32,
    /// Whether the parts that it keeps have their runs too, since it is of the same region.
    keeps_runs: bool,
    /// Whether any still solid has come, gone or changed.
    level_changed: bool,
    /// The revision of the parts that the last gather added as lasting, and how many those are; and the same of this one.
    lasting: [Option<(u64, u32)>; 2],
}

impl Gathered {
    pub(crate) fn begin(&mut self, is_same_region: bool) {
        (self.count, self.keeps_runs, self.level_changed) = (0, is_same_region, false);
        self.kept = if is_same_region { u32::MAX } else { 0 };
        self.lasting = [self.lasting[1].filter(|_| is_same_region), None];
        if !is_same_region {
            self.leaves.clear();
        }
        if let Some(rare) = &mut self.rare {
            rare.gripped.clear();
            rare.dynamic.clear();
            if !is_same_region {
                rare.copied.truncate(0);
            }
        }
    }

    /// Ends a gather, and says whether the still solids are other than they were.
    pub(crate) fn finish(&mut self) -> bool {
        self.drop_the_rest();
        self.level_changed
    }

    pub(super) fn is_at_start(&self) -> bool {
        self.count == 0
    }

    /// Keeps the lasting parts, if they are of this revision.
    pub(super) fn keep_lasting(&mut self, revision: u64) -> bool {
        let Some(kept) = self.lasting[0].filter(|it| it.0 == revision && self.count == 0) else {
            return false;
        };
        (self.count, self.lasting[1]) = (kept.1, Some(kept));
        true
    }

    /// Notes that the parts so far last. Those that are also listed apart, or have a fault, are handed over each time.
    pub(super) fn set_lasting(&mut self, revision: Option<u64>) {
        let is_plain = self
            .rare
            .as_ref()
            .is_none_or(|it| it.gripped.is_empty() && it.dynamic.is_empty() && it.fault.is_none());
        self.lasting[1] = revision.filter(|_| is_plain).map(|revision| (revision, self.count));
    }

    pub(super) fn rare(&mut self) -> &mut Rare {
        self.rare.get_or_insert_default()
    }

    /// Keeps the last gather's next part if it passes, and then says whether it still has its run.
    #[inline]
    pub(super) fn keep_next(&mut self, is_same: impl FnOnce(&Part) -> bool) -> Option<bool> {
        self.parts.get(self.count as usize).filter(|part| is_same(part))?;
        self.count += 1;
        Some(self.keeps_runs)
    }

    #[inline]
    pub(super) fn push(&mut self, part: Part) {
        self.kept = self.kept.min(self.count);
        match self.parts.get_mut(self.count as usize) {
            // What comes after it may still be kept.
            Some(known) if known.is_plain_mover() && part.is_plain_mover() => *known = part,
            _ => {
                self.drop_the_rest();
                self.level_changed |= part.kind.meets(Kinds::LEVEL);
                make_room(&mut self.parts);
                self.parts.push(part);
            }
        }
        self.count += 1;
    }

    /// The part that was last kept or pushed.
    pub(super) fn last(&mut self) -> &mut Part {
        &mut self.parts[self.count as usize - 1]
    }

    #[inline]
    fn drop_the_rest(&mut self) {
        while self.parts.len() > self.count as usize
            && let Some(part) = self.parts.last()
        {
            self.level_changed |= part.kind.meets(Kinds::LEVEL);
            match part.shape.as_ref().map(|shape| shape.pieces()) {
                _ if !self.keeps_runs || part.is_character() => {}
                Some(Pieces::Cuboid(_) | Pieces::Round(_)) => {}
                Some(Pieces::Mesh(_)) => self.leaves.truncate(part.run[0] as usize),
                _ => self.rare.iter_mut().for_each(|it| it.copied.truncate(part.run[0] as usize)),
            }
            self.parts.truncate(self.parts.len() - 1);
        }
    }

    /// Gives the last part the triangles that `add` lists, and their bounds.
    pub(super) fn copy(&mut self, add: impl FnOnce(&mut Vec<(u32, [DVec3; 3])>)) {
        let Copied { clusters, triangles } = &mut self.rare().copied;
        let first = clusters.len();
        add(triangles);
        let added = &triangles[first * EIGHT..];
        let bounds = Aabb::around(added.iter().flat_map(|it| it.1));
        clusters.extend(added.chunks(EIGHT).map(|eight| Cluster::of(bounds.center(), eight)));
        triangles.resize(clusters.len() * EIGHT, Default::default());
        let run = [first as u32, clusters.len() as u32];
        (self.last().run, self.last().bounds) = (run, bounds);
    }

    #[inline]
    pub(crate) fn fault(&self) -> Option<&Error> {
        self.rare.as_ref()?.fault.as_ref()
    }
}

impl Copied {
    fn truncate(&mut self, clusters: usize) {
        self.clusters.truncate(clusters);
        self.triangles.truncate(clusters * EIGHT);
    }
}

/// Grows a full list by a quarter, not twice over: every character has one, and parts are large.
#[inline]
fn make_room(parts: &mut Vec<Part>) {
    if parts.len() == parts.capacity() {
        parts.reserve_exact(1 + parts.len() / 4);
    }
}
