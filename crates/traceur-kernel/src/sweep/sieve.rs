//! A tight `f32` test of eight triangles against a way. It only ever errs toward keeping, so it never reaches a result,
//! and may fuse a multiply and an add where the processor can.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
use glam::{DVec3, Vec3};

use super::Capsule;
use super::cull::{Primitive, ROUNDING};
use super::frames::Eight;
use super::lanes::{LANES, Real, TINY, Triangles};
use super::prism::Prism;
use crate::tuning::BodyShape;
use crate::world::cluster::{EIGHT, F32_ERROR};

/// Eight planes: the three parts of each unit normal, and its distance from the origin.
pub(super) type Planes = [[f32; EIGHT]; 4];

/// Eight triangles, each as its own plane and three square to that through its sides, which face outward. They are all
/// zero for one that has no face.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(super) struct Sieve {
    face: Planes,
    sides: [Planes; 3],
}

#[derive(Clone, Copy)]
struct Plane<S: Simd> {
    x: f32x8<S>,
    y: f32x8<S>,
    z: f32x8<S>,
    distance: f32x8<S>,
}

impl<S: Simd> Plane<S> {
    #[inline(always)]
    fn load(simd: S, [x, y, z, distance]: &Planes) -> Self {
        let (x, y) = (f32x8::load_array_ref(simd, x), f32x8::load_array_ref(simd, y));
        Self {
            x,
            y,
            z: f32x8::load_array_ref(simd, z),
            distance: f32x8::load_array_ref(simd, distance),
        }
    }

    #[inline(always)]
    fn along(&self, way: Vec3) -> f32x8<S> {
        self.x.mul_add(way.x, self.y.mul_add(way.y, self.z * way.z))
    }

    #[inline(always)]
    fn height(&self, point: Vec3) -> f32x8<S> {
        self.x.mul_add(point.x, self.y.mul_add(point.y, self.z.mul_sub(point.z, self.distance)))
    }

    /// The same, of another point for each plane.
    #[inline(always)]
    fn heights(&self, [x, y, z]: [f32x8<S>; 3]) -> f32x8<S> {
        self.x.mul_add(x, self.y.mul_add(y, self.z.mul_sub(z, self.distance)))
    }

    /// Of two planes with the heights of a point, the one that it is higher over.
    #[inline(always)]
    fn higher((a, over_a): (Self, f32x8<S>), (b, over_b): (Self, f32x8<S>)) -> (Self, f32x8<S>) {
        let is_b = over_b.simd_gt(over_a);
        (
            Self {
                x: is_b.select(b.x, a.x),
                y: is_b.select(b.y, a.y),
                z: is_b.select(b.z, a.z),
                ..a
            },
            over_a.max(over_b),
        )
    }
}

#[inline(always)]
fn planes_of<S: Simd>(simd: S, origin: DVec3, four: &[Primitive]) -> [[Real<S>; 4]; 4] {
    let Triangles { a, b, c, normal, .. } =
        Triangles::load(simd, origin, four.len(), |lane| &four[lane]);
    let mut planes = [[normal.x, normal.y, normal.z, normal.dot(a)]; 4];
    for (plane, (from, to)) in planes[1..].iter_mut().zip([(a, b), (b, c), (c, a)]) {
        let outward = (to - from).cross(normal);
        let outward = outward * (Real::splat(simd, 1.0) / (outward.dot(outward) + TINY).sqrt());
        *plane = [outward.x, outward.y, outward.z, outward.dot(from)];
    }
    planes
}

impl Sieve {
    /// That of one to eight triangles.
    #[inline(always)]
    pub(super) fn of<S: Simd>(simd: S, origin: DVec3, eight: &[Primitive]) -> Self {
        let (first, second) = eight.split_at(eight.len().min(LANES));
        let low = planes_of(simd, origin, first);
        let high = if second.is_empty() { low } else { planes_of(simd, origin, second) };
        let mut planes = [[[0.0; EIGHT]; 4]; 4];
        for plane in 0..4 {
            for row in 0..4 {
                planes[plane][row] = low[plane][row].narrow(high[plane][row]).to_array();
            }
        }
        let [face, sides @ ..] = planes;
        Self { face, sides }
    }

    /// How far a point is beyond the side of its triangle that it is furthest beyond.
    #[inline(always)]
    fn beyond<S: Simd>(&self, simd: S, points: [f32x8<S>; 3]) -> f32x8<S> {
        let [a, b, c] = &self.sides;
        let two = Plane::load(simd, a).heights(points).max(Plane::load(simd, b).heights(points));
        two.max(Plane::load(simd, c).heights(points))
    }
}

/// A way as the sieve takes it, from the sieve's origin.
pub(super) trait Sifted {
    /// A bit for each triangle that it may touch.
    fn sift<S: Simd>(&self, simd: S, sieve: &Sieve) -> u64;

    /// The boxes that it may touch, and sink into by its slack.
    fn sift_boxes<S: Simd>(&self, simd: S, boxes: &Eight) -> mask32x8<S>;
}

/// How a sift allows for rounding and for a sweep's slack, in metres.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    rounding: f32,
    slack: f32,
}

/// A capsule that travels. If it is a `BALL`, its axis is not looked at.
pub(super) struct CapsuleWay<const BALL: bool> {
    start: Vec3,
    axis: Vec3,
    motion: Vec3,
    /// The part of the motion in which a touch matters.
    travel: Vec3,
    /// How near it comes to a plane to sink into it, and to a triangle to touch it.
    sinks: f32,
    touches: f32,
}

impl Allowance {
    /// For a way that is within what `rounding` is for, but for `further` metres.
    #[inline(always)]
    pub(super) fn new(rounding: f32, slack: f64, further: f64) -> Self {
        Self {
            rounding: rounding + (4.0 * F32_ERROR * further + ROUNDING) as f32,
            slack: slack as f32,
        }
    }
}

impl<const BALL: bool> CapsuleWay<BALL> {
    #[inline(always)]
    pub(super) fn new(
        capsule: &Capsule,
        origin: DVec3,
        motion: DVec3,
        allowance: Allowance,
    ) -> Self {
        let (touches, motion) = (capsule.radius as f32 + allowance.rounding, motion.as_vec3());
        Self {
            start: (capsule.start - origin).as_vec3(),
            axis: capsule.axis.as_vec3(),
            motion,
            travel: motion,
            sinks: touches - allowance.slack,
            touches,
        }
    }

    /// A bit for each triangle that it may touch, and for each that the start of its axis ends well over.
    #[inline(always)]
    pub(super) fn sift_over<S: Simd>(&self, simd: S, sieve: &Sieve) -> (u64, u64) {
        let (face, zero) = (Plane::load(simd, &sieve.face), f32x8::splat(simd, 0.0));
        let (height, sink) = (face.height(self.start), face.along(self.motion));
        let (mut least, mut most) = (height + sink.min(0.0), height + sink.max(0.0));
        let rise = if BALL { zero } else { face.along(self.axis) };
        if !BALL {
            (least, most) = (least + rise.min(0.0), most + rise.max(0.0));
        }
        let nears = least.simd_le(self.sinks) & most.simd_ge(-self.sinks);
        if !nears.any_true() {
            return (0, 0);
        }
        // Seen along the side that the way ends furthest beyond, the triangle is a half line.
        let end = self.start + self.travel;
        let [a, b, c] = [
            Plane::load(simd, &sieve.sides[0]),
            Plane::load(simd, &sieve.sides[1]),
            Plane::load(simd, &sieve.sides[2]),
        ];
        let (side, beyond) = Plane::higher(
            Plane::higher((a, a.height(end)), (b, b.height(end))),
            (c, c.height(end)),
        );
        let (sink, drift) = (face.along(self.travel), side.along(self.travel));
        let out = beyond - drift;
        let nearest = (-height.mul_add(sink, out * drift)
            / sink.mul_add(sink, drift.mul_add(drift, LEAST)))
        .max(0.0)
        .min(1.0);
        // The plane through that side which faces the way where the two are nearest. Its normal is not of unit length.
        let (up, aside) = (sink.mul_add(nearest, height), drift.mul_add(nearest, out).max(0.0));
        let mut clear =
            up.mul_add(height, aside.mul_add(out, up.mul_add(sink, aside * drift).min(0.0)));
        let mut beside = out.min(beyond);
        if !BALL {
            let lean = side.along(self.axis);
            (clear, beside) =
                (clear + up.mul_add(rise, aside * lean).min(0.0), beside + lean.min(0.0));
        }
        let is_apart = (clear * clear.abs())
            .simd_gt(up.mul_add(up, aside * aside).mul_add(self.touches * self.touches, LEAST))
            | beside.simd_gt(self.touches);
        let mut kept = nears & !is_apart;
        // Another side may be the one that the whole axis is beyond.
        if !BALL && kept.any_true() {
            for side in [a, b, c] {
                let least = side.height(self.start)
                    + side.along(self.travel).min(0.0)
                    + side.along(self.axis).min(0.0);
                kept &= least.simd_le(self.touches);
            }
        }
        (kept.to_bitmask(), beyond.simd_lt(-WELL_OVER).to_bitmask())
    }
}

impl CapsuleWay<true> {
    /// The same, where a touch matters only up to this time.
    #[inline(always)]
    pub(super) fn up_to(&self, time: f64) -> Self {
        Self { travel: self.motion * if time > 0.0 { time as f32 } else { 0.0 }, ..*self }
    }

    /// A bit for each face that the ball seems to meet well inside its sides, and when. It is only a guess.
    #[inline(always)]
    pub(super) fn guess_faces<S: Simd>(&self, simd: S, sieve: &Sieve) -> (u64, f32x8<S>) {
        let face = Plane::load(simd, &sieve.face);
        let height = face.height(self.start);
        let closing = face.along(self.motion) * f32x8::splat(simd, 1.0).copysign(-height);
        let gap = height.abs() - self.sinks;
        let time = (gap / closing).max(0.0);
        let then = [
            time.mul_add(self.motion.x, self.start.x),
            time.mul_add(self.motion.y, self.start.y),
            time.mul_add(self.motion.z, self.start.z),
        ];
        let meets = gap.max(0.0).simd_lt(closing) & sieve.beyond(simd, then).simd_lt(-WELL_OVER);
        (meets.to_bitmask(), time)
    }

    /// Of the faces that the ball may reach, and that its motion closes on by `least` or more: a bit for each that it may
    /// start over, and for each that it starts well over.
    #[inline(always)]
    pub(super) fn sift_floors<S: Simd>(&self, simd: S, sieve: &Sieve, least: f32) -> (u64, u64) {
        let face = Plane::load(simd, &sieve.face);
        let closing = face.along(self.motion).abs();
        let nears = closing.simd_ge(least)
            & (face.height(self.start).abs() - closing).simd_le(self.touches);
        let Vec3 { x, y, z } = self.start;
        let beyond = sieve
            .beyond(simd, [f32x8::splat(simd, x), f32x8::splat(simd, y), f32x8::splat(simd, z)]);
        ((nears & beyond.simd_le(WELL_OVER)).to_bitmask(), beyond.simd_lt(-WELL_OVER).to_bitmask())
    }
}

/// Keeps products that have lost their digits from deciding anything.
const LEAST: f32 = 1e-30;

/// A point this far inside a triangle's sides, in metres, is over it whatever the rounding.
pub(super) const WELL_OVER: f32 = 1e-3;

impl<const BALL: bool> Sifted for CapsuleWay<BALL> {
    #[inline(always)]
    fn sift<S: Simd>(&self, simd: S, sieve: &Sieve) -> u64 {
        self.sift_over(simd, sieve).0
    }

    #[inline(always)]
    fn sift_boxes<S: Simd>(&self, simd: S, boxes: &Eight) -> mask32x8<S> {
        let (mut most, mut squared) = (f32x8::splat(simd, f32::MIN), f32x8::splat(simd, 0.0));
        for (axis, far) in boxes.axes.iter().zip(&boxes.far) {
            let axis = Plane::load(simd, axis);
            let (start, drift) = (axis.along(self.start), axis.along(self.motion));
            let (mut low, mut high) = (start + drift.min(0.0), start + drift.max(0.0));
            if !BALL {
                let lean = axis.along(self.axis);
                (low, high) = (low + lean.min(0.0), high + lean.max(0.0));
            }
            let gap = (low - f32x8::load_array_ref(simd, far)).max(axis.distance - high);
            (most, squared) = (most.max(gap), gap.max(0.0).mul_add(gap, squared));
        }
        most.simd_le(self.sinks) & squared.simd_le(self.touches * self.touches)
    }
}

/// A prism that travels.
pub(super) struct PrismWay {
    center: Vec3,
    motion: Vec3,
    axes: [Vec3; 3],
    half: Vec3,
    radius: f32,
    shape: BodyShape,
    allowance: Allowance,
}

impl PrismWay {
    #[inline(always)]
    pub(super) fn new(prism: &Prism, origin: DVec3, motion: DVec3, allowance: Allowance) -> Self {
        let axes =
            [prism.axes.x_axis.as_vec3(), prism.axes.y_axis.as_vec3(), prism.axes.z_axis.as_vec3()];
        let (center, half) = ((prism.center - origin).as_vec3(), prism.half.as_vec3());
        Self {
            center,
            motion: motion.as_vec3(),
            axes,
            half,
            radius: prism.radius as f32,
            shape: prism.shape,
            allowance,
        }
    }

    /// The least and the greatest height over each plane of its centre, and how far it reaches from that.
    #[inline(always)]
    fn span<S: Simd>(&self, simd: S, plane: Plane<S>) -> [f32x8<S>; 3] {
        let [x, y, z] = [
            plane.along(self.axes[0]).abs(),
            plane.along(self.axes[1]).abs(),
            plane.along(self.axes[2]).abs(),
        ];
        let unit = match self.shape {
            BodyShape::Capsule => f32x8::splat(simd, 1.0),
            BodyShape::Box => x + y + z,
            BodyShape::Cylinder => y + (x * x + z * z).sqrt(),
        };
        let reach = x * self.half.x
            + y * self.half.y
            + z * self.half.z
            + unit * self.radius
            + self.allowance.rounding;
        let (height, sink) = (plane.height(self.center), plane.along(self.motion));
        [height + sink.min(0.0), height + sink.max(0.0), reach]
    }
}

impl Sifted for PrismWay {
    #[inline(always)]
    fn sift_boxes<S: Simd>(&self, simd: S, boxes: &Eight) -> mask32x8<S> {
        let mut nears = mask32x8::splat(simd, true);
        for (axis, far) in boxes.axes.iter().zip(&boxes.far) {
            // Not from the plane's own distance, which may be too far off to keep its digits.
            let [least, most, reach] = self
                .span(simd, Plane { distance: f32x8::splat(simd, 0.0), ..Plane::load(simd, axis) });
            let gap = (least - f32x8::load_array_ref(simd, far))
                .max(f32x8::load_array_ref(simd, &axis[3]) - most);
            nears &= gap.simd_le(reach - self.allowance.slack);
        }
        nears
    }

    #[inline(always)]
    fn sift<S: Simd>(&self, simd: S, sieve: &Sieve) -> u64 {
        let ([least, most, reach], face) =
            (self.span(simd, Plane::load(simd, &sieve.face)), Plane::load(simd, &sieve.face));
        let sinks = reach - self.allowance.slack;
        let mut nears: mask32x8<S> = least.simd_le(sinks) & most.simd_ge(-sinks);
        if nears.any_true() {
            for side in &sieve.sides {
                let [least, _, reach] = self.span(simd, Plane::load(simd, side));
                nears &= least.simd_le(reach);
            }
        }
        (nears | (face.x.abs() + face.y.abs() + face.z.abs()).simd_le(0.0)).to_bitmask()
    }
}
