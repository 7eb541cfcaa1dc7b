//! Listing the few triangles that a query may touch.
//!
//! What is listed follows from the query and the shape alone, so the region that was gathered never reaches a result.

use std::cell::Cell;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
use glam::{DMat3, DVec3};

use super::ignore::is_ignored;
use super::swept::{Culled, Swept, load};
use super::{Neighbourhood, Wanted, cuboid};
use crate::world::cluster::{Boxes, Cluster, EIGHT, F32_ERROR, narrowed, set_lanes};
use crate::world::{Kinds, Mesh, Part, Pieces};

/// More than the rounding of a change of space, in metres, even at the largest coordinates.
pub(super) const ROUNDING: f64 = 1e-6;

/// A triangle in the world. One with two equal corners is a segment, and with three, a point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Primitive {
    pub corners: [DVec3; 3],
    /// Its part's place among the gathered parts.
    pub part: u32,
    /// Its stable index within the part.
    pub index: u32,
}

/// What the cull kept.
#[derive(Clone, Copy)]
pub(super) struct Kept<'a> {
    pub parts: &'a [Part],
    pub primitives: &'a [Primitive],
}

/// The working memory of one query. All the characters of a thread share it, so it stays in the processor's cache.
#[derive(Default)]
pub(super) struct Scratch {
    pub primitives: Vec<Primitive>,
    /// Primitives that wait for more work, each with a rank.
    pub queue: Vec<(f64, u32)>,
}

thread_local! {
static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

/// A thread's scratch, which goes back when this is dropped.
pub(super) struct Loan(Option<Box<Scratch>>);

impl Loan {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self(SCRATCH.take())
    }

    /// The scratch, empty.
    #[inline(always)]
    pub(super) fn scratch(&mut self) -> &mut Scratch {
        let scratch = self.0.get_or_insert_default();
        scratch.primitives.clear();
        scratch.queue.clear();
        scratch
    }
}

impl Drop for Loan {
    #[inline(always)]
    fn drop(&mut self) {
        // `set` would go by the way that starts a thread's value, which is not inlined.
        SCRATCH.replace(self.0.take());
    }
}

/// Where the triangles of one part go, and how they get from its space to the world's.
pub(super) struct Sink<'a> {
    kept: &'a mut Vec<Primitive>,
    part: u32,
    position: DVec3,
    axes: Option<&'a DMat3>,
}

impl Sink<'_> {
    #[inline(always)]
    pub(super) fn placed(&self, corner: DVec3) -> DVec3 {
        match self.axes {
            Some(axes) => *axes * corner + self.position,
            None => corner + self.position,
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, index: u32, corners: [DVec3; 3]) {
        self.kept.push(Primitive { corners, part: self.part, index });
    }
}

impl Neighbourhood {
    /// Lists what the way may touch of the parts that a patch would hold.
    #[inline(always)]
    pub(super) fn cull_level<S: Simd>(
        &self,
        simd: S,
        way: &Swept<impl Culled>,
        wanted: Wanted,
        kept: &mut Vec<Primitive>,
    ) {
        let (bounds, wanted) =
            (way.bounds(), Wanted { kinds: wanted.kinds.among(Kinds::PATCHED), ..wanted });
        for (part, at) in self.found.parts.iter().zip(0..) {
            if wanted.takes(part) && part.bounds.intersects(&bounds) {
                self.cull_part(simd, way, at, kept);
            }
        }
    }

    /// Lists what the way may touch of one part.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn cull_part<S: Simd>(
        &self,
        simd: S,
        way: &Swept<impl Culled>,
        at: u32,
        kept: &mut Vec<Primitive>,
    ) {
        let part = &self.found.parts[at as usize];
        let axes = (part.pose.rotation.xyz() != DVec3::ZERO).then_some(&part.axes);
        let (mut sink, run) = (
            Sink { kept, part: at, position: part.pose.position, axes },
            part.run[0] as usize..part.run[1] as usize,
        );
        match part.shape.as_ref().map(|shape| shape.pieces()) {
            Some(Pieces::Cuboid(half)) => {
                cuboid::list(&way.seen_from(sink.position, axes), half, &mut sink)
            }
            Some(Pieces::Mesh(whole)) => mesh(
                simd,
                &way.seen_from(sink.position, axes),
                whole,
                &self.found.leaves[run],
                &mut sink,
            ),
            Some(Pieces::Round(_)) => {
                part.ends().into_iter().for_each(|[a, b]| sink.push(0, [a, b, b]))
            }
            None if part.is_character() => {
                // Those of other shapes are met one by one.
                let volume = &self.characters[run.start].1;
                if volume.form.is_none() {
                    let end = volume.start + volume.axis;
                    sink.push(0, [volume.start, end, end]);
                }
            }
            _ => {
                let Some(copied) = self.found.rare.as_ref().map(|rare| &rare.copied) else {
                    return;
                };
                let near = Near::new(simd, way, part.bounds.center());
                for at in run {
                    for lane in set_lanes(near.lanes(simd, way, &copied.clusters[at])) {
                        let (index, corners) = copied.triangles[at * EIGHT + lane];
                        sink.push(index, corners);
                    }
                }
            }
        }
    }

    #[cold]
    pub(super) fn drop_ignored(&self, kept: &mut Vec<Primitive>) {
        kept.retain(|it| !is_ignored(&self.ignored, &self.found.parts[it.part as usize], it.index));
    }
}

/// The bounds of a way's core, and the square of its radius, for boxes that are taken from one origin.
struct Near<S: Simd> {
    low: [f32x8<S>; 3],
    high: [f32x8<S>; 3],
    squared: f32x8<S>,
}

impl<S: Simd> Near<S> {
    #[inline(always)]
    fn new(simd: S, way: &Swept<impl Culled>, origin: DVec3) -> Self {
        let (core, radius) = way.volume.core();
        let [low, high] = narrowed(&core.swept(way.motion), origin);
        let radius = (radius * (1.0 + F32_ERROR) + ROUNDING) as f32;
        Self {
            low: [f32x8::splat(simd, low.x), f32x8::splat(simd, low.y), f32x8::splat(simd, low.z)],
            high: [
                f32x8::splat(simd, high.x),
                f32x8::splat(simd, high.y),
                f32x8::splat(simd, high.z),
            ],
            squared: f32x8::splat(simd, radius * radius),
        }
    }

    #[inline(always)]
    fn touches(&self, simd: S, boxes: &Boxes) -> mask32x8<S> {
        let (min, max) = (load(simd, &boxes.min), load(simd, &boxes.max));
        let x = (min[0] - self.high[0]).max(self.low[0] - max[0]).max(0.0);
        let y = (min[1] - self.high[1]).max(self.low[1] - max[1]).max(0.0);
        let z = (min[2] - self.high[2]).max(self.low[2] - max[2]).max(0.0);
        (x * x + y * y + z * z).simd_le(self.squared)
    }

    #[inline(always)]
    fn lanes(&self, simd: S, way: &Swept<impl Culled>, cluster: &Cluster) -> u64 {
        (self.touches(simd, &cluster.boxes)
            & way.volume.nears(simd, way.motion, way.slack - ROUNDING, cluster))
        .to_bitmask()
    }
}

#[inline(always)]
fn mesh<S: Simd, V: Culled>(
    simd: S,
    way: &Swept<V>,
    mesh: &Mesh,
    leaves: &[u32],
    sink: &mut Sink<'_>,
) {
    let near = Near::new(simd, way, mesh.origin);
    // A bit for each cluster of eight leaves, and then for each triangle of eight clusters: long loops end less often.
    for leaves in leaves.chunks(EIGHT) {
        let mut clusters = 0;
        for (at, &leaf) in leaves.iter().enumerate() {
            clusters |=
                near.touches(simd, &mesh.leaves[leaf as usize]).to_bitmask() << (at * EIGHT);
        }
        while clusters != 0 {
            let (mut places, mut count, mut triangles) = ([0; EIGHT], 0, 0);
            while clusters != 0 && count < EIGHT {
                let bit = clusters.trailing_zeros() as usize;
                clusters &= clusters - 1;
                places[count] = leaves[bit / EIGHT] * EIGHT as u32 + (bit % EIGHT) as u32;
                mesh.fetch_cluster(places[count] as usize);
                triangles |= near.lanes(simd, way, &mesh.clusters[places[count] as usize])
                    << (count * EIGHT);
                count += 1;
            }
            for bit in set_lanes(triangles) {
                let (cluster, lane) = (places[bit / EIGHT % EIGHT] as usize, bit % EIGHT);
                let [a, b, c] = mesh.corners(cluster * EIGHT + lane);
                sink.push(
                    mesh.clusters[cluster].index[lane],
                    [sink.placed(a), sink.placed(b), sink.placed(c)],
                );
            }
        }
    }
}
