//! A quick `f32` pass that discards what a query cannot touch.
//!
//! It only ever errs toward keeping, so its origin and rounding never reach a result.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::{DVec3, Vec3};

use super::Capsule;
use super::lanes::{self, Real, Triangles, first_lanes, set_lanes};
use super::prism::Prism;
use crate::tuning::BodyShape;
use crate::world::{Aabb, Gathered, Primitive};

/// The cull's allowance for rounding, in metres per metre of the region's size: several `f32` steps.
const F32_ERROR: f64 = 1e-6;

/// How many primitives are culled at once.
const LANES: usize = 8;

/// The bounds and planes of eight primitives.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Packet {
    min: [[f32; LANES]; 3],
    max: [[f32; LANES]; 3],
    normal: [[f32; LANES]; 3],
    distance: [f32; LANES],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cull {
    packets: Vec<Packet>,
    origin: DVec3,
    margin: f64,
    count: usize,
}

/// The least corners, greatest corners, normals and distances of up to four primitives.
#[inline(always)]
fn describe<S: Simd>(
    simd: S,
    origin: DVec3,
    found: &Gathered,
    chunk: &[Primitive],
) -> [Real<S>; 10] {
    let Triangles { a, b, c, normal, .. } =
        Triangles::load(simd, origin, chunk.len(), |lane| &chunk[lane]);
    let mut rounding = [0.0; lanes::LANES];
    for (rounding, primitive) in rounding.iter_mut().zip(chunk) {
        *rounding = found.parts[primitive.part as usize].rounding;
    }
    let rounding = Real::load_array(simd, rounding);
    [
        a.x.min(b.x).min(c.x) - rounding,
        a.y.min(b.y).min(c.y) - rounding,
        a.z.min(b.z).min(c.z) - rounding,
        a.x.max(b.x).max(c.x) + rounding,
        a.y.max(b.y).max(c.y) + rounding,
        a.z.max(b.z).max(c.z) + rounding,
        normal.x,
        normal.y,
        normal.z,
        normal.dot(a),
    ]
}

impl Cull {
    pub(crate) fn with_capacity(primitives: usize) -> Self {
        Self { packets: Vec::with_capacity(primitives / LANES), ..Self::default() }
    }

    #[inline]
    pub(crate) fn warm_up(&self) -> f32 {
        let rows = |packet: &Packet| {
            packet.min[0][0]
                + packet.min[2][0]
                + packet.max[1][0]
                + packet.normal[0][0]
                + packet.normal[2][0]
        };
        self.packets.iter().map(rows).sum()
    }

    pub(crate) fn reset(&mut self, region: &Aabb) {
        self.origin = region.center();
        self.margin = F32_ERROR * (1.0 + (region.max - region.min).element_sum());
    }

    /// Packs the primitives from `first` on; those before it are as they were.
    #[inline(always)]
    pub(crate) fn pack<S: Simd>(&mut self, simd: S, found: &Gathered, first: usize) {
        self.count = found.primitives.len();
        self.packets.truncate(first / LANES);
        for chunk in found.primitives[first / LANES * LANES..].chunks(LANES) {
            let (first, second) = chunk.split_at(chunk.len().min(lanes::LANES));
            let low = describe(simd, self.origin, found, first);
            let high =
                if second.is_empty() { low } else { describe(simd, self.origin, found, second) };
            let mut rows = [[0.0; LANES]; 10];
            for row in 0..10 {
                rows[row] = low[row].narrow(high[row]).to_array();
            }
            let [a, b, c, d, e, f, x, y, z, distance] = rows;
            self.packets.push(Packet {
                min: [a, b, c],
                max: [d, e, f],
                normal: [x, y, z],
                distance,
            });
        }
    }

    /// Lists the primitives whose bounds the moving capsule may touch, and whose planes its axis comes
    /// within `reach` of.
    #[inline(always)]
    pub(crate) fn keep<S: Simd>(
        &self,
        simd: S,
        capsule: &Capsule,
        motion: DVec3,
        reach: f64,
        kept: &mut Vec<u32>,
    ) {
        let local = Capsule { start: capsule.start - self.origin, ..*capsule };
        let bounds = Aabb::new(local.start, local.start + local.axis).swept(motion);
        let radius = (capsule.radius + self.margin) as f32;
        let (low, high) = (bounds.min.as_vec3(), bounds.max.as_vec3());
        let (start, axis, motion) = (local.start.as_vec3(), local.axis.as_vec3(), motion.as_vec3());
        let reach = (reach + self.margin) as f32;
        kept.clear();
        for (index, packet) in self.packets.iter().enumerate() {
            let ([min_x, min_y, min_z], [max_x, max_y, max_z]) =
                (load(simd, &packet.min), load(simd, &packet.max));
            let x = (min_x - high.x).max(-(max_x - low.x)).max(0.0);
            let y = (min_y - high.y).max(-(max_y - low.y)).max(0.0);
            let z = (min_z - high.z).max(-(max_z - low.z)).max(0.0);
            let touches = (x * x + y * y + z * z).simd_le(radius * radius);
            if !touches.any_true() {
                continue;
            }
            let normal = load(simd, &packet.normal);
            let from = dot(normal, start) - f32x8::load_array_ref(simd, &packet.distance);
            let (along, travel) = (dot(normal, axis), dot(normal, motion));
            let least = from + along.min(0.0) + travel.min(0.0);
            let most = from + along.max(0.0) + travel.max(0.0);
            let bits = (touches & least.simd_le(reach) & most.simd_ge(-reach)).to_bitmask();
            self.list(index, bits, kept);
        }
    }

    /// Lists the primitives that touch `bounds`, which hold a prism's whole way, and whose planes it sinks into by `slack`.
    #[inline(always)]
    pub(super) fn keep_for_prism<S: Simd>(
        &self,
        simd: S,
        prism: &Prism,
        bounds: &Aabb,
        motion: DVec3,
        slack: f64,
        kept: &mut Vec<u32>,
    ) {
        let (low, high) = (
            (bounds.min - self.origin - self.margin).as_vec3(),
            (bounds.max - self.origin + self.margin).as_vec3(),
        );
        let (center, motion, axes) =
            ((prism.center - self.origin).as_vec3(), motion.as_vec3(), prism.axes.as_mat3());
        let (half, radius, spare) =
            (prism.half.as_vec3(), prism.radius as f32, (self.margin - slack) as f32);
        kept.clear();
        for (index, packet) in self.packets.iter().enumerate() {
            let ([min_x, min_y, min_z], [max_x, max_y, max_z]) =
                (load(simd, &packet.min), load(simd, &packet.max));
            let touches = min_x.simd_le(high.x)
                & min_y.simd_le(high.y)
                & min_z.simd_le(high.z)
                & max_x.simd_ge(low.x)
                & max_y.simd_ge(low.y)
                & max_z.simd_ge(low.z);
            if !touches.any_true() {
                continue;
            }
            let normal = load(simd, &packet.normal);
            let (x, y, z) = (
                dot(normal, axes.x_axis).abs(),
                dot(normal, axes.y_axis).abs(),
                dot(normal, axes.z_axis).abs(),
            );
            let unit = match prism.shape {
                BodyShape::Capsule => f32x8::splat(simd, 1.0),
                BodyShape::Box => x + y + z,
                BodyShape::Cylinder => y + (x * x + z * z).sqrt(),
            };
            let reach = x * half.x + y * half.y + z * half.z + unit * radius + spare;
            let (from, travel) = (
                dot(normal, center) - f32x8::load_array_ref(simd, &packet.distance),
                dot(normal, motion),
            );
            // What has no face has no plane.
            let nears = (from + travel.min(0.0)).simd_le(reach)
                & (from + travel.max(0.0)).simd_ge(-reach)
                | (x + y + z).simd_le(0.0);
            self.list(index, (touches & nears).to_bitmask(), kept);
        }
    }

    #[inline(always)]
    fn list(&self, packet: usize, lanes: u64, kept: &mut Vec<u32>) {
        let first = packet * LANES;
        for lane in set_lanes(lanes & first_lanes((self.count - first).min(LANES))) {
            kept.push((first + lane) as u32);
        }
    }
}

#[inline(always)]
fn dot<S: Simd>([x, y, z]: [f32x8<S>; 3], with: Vec3) -> f32x8<S> {
    x * with.x + y * with.y + z * with.z
}

#[inline(always)]
fn load<S: Simd>(simd: S, [x, y, z]: &[[f32; LANES]; 3]) -> [f32x8<S>; 3] {
    [f32x8::load_array_ref(simd, x), f32x8::load_array_ref(simd, y), f32x8::load_array_ref(simd, z)]
}
