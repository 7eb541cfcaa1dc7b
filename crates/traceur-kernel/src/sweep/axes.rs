//! A prism and four triangles, by separating axes.
//!
//! Any direction gives a time before which the two cannot meet, so the latest of those times is when they do, if the
//! normal of their contact is among the directions. For flat sides that is a fixed list. A round side adds directions
//! that depend on where the prism is, and those are worked out again at each better time.

use fearless_simd::prelude::*;
use glam::DVec3;

use super::PARALLEL;
use super::lanes::{Mask, Real, TINY, Triangles, Vector};
use super::prism::Prism;
use crate::tuning::BodyShape;

/// A direction that is shorter than this, in the unit of what it was made from, is rounding noise.
const NO_AXIS: f64 = 1e-11;

/// The time is found once a round of directions moves the prism on by less than this, in metres. It is then off by about
/// the square of that.
const FOUND: f64 = 1e-5;
const MAX_ROUNDS: usize = 12;

/// Halvings of the stretch of an edge that holds its nearest point: to a tenth of a millimetre on a body's height.
const HALVINGS: usize = 14;

/// The weight of a preferred place among points that are as near. It moves the others by a millionth of their distance.
const PREFERENCE: f64 = 1e-6;

/// Four triangles in a prism's own space.
pub(super) struct Local<S: Simd> {
    corners: [Vector<S>; 3],
    edges: [Vector<S>; 3],
    normal: Vector<S>,
    rounding: Real<S>,
    is_any_round: bool,
}

/// When the prism meets each triangle, as far as the directions so far tell.
pub(super) struct Times<S: Simd> {
    /// When it touches, and the direction from it to the triangle then.
    pub touch: Real<S>,
    pub touch_axis: Vector<S>,
    /// The same for the prism less a graze, and when that is through again.
    pub enter: Real<S>,
    pub enter_axis: Vector<S>,
    pub leave: Real<S>,
}

/// A sweep in the prism's own space.
pub(super) struct Way<S: Simd> {
    pub motion: Vector<S>,
    pub length: f64,
    pub graze: Real<S>,
    /// A touch after this time is of no interest.
    pub deadline: f64,
}

impl<S: Simd> Times<S> {
    /// The lanes that may yet be met in time.
    #[inline(always)]
    pub(super) fn open(&self, deadline: f64) -> Mask<S> {
        self.enter.simd_le(self.leave) & self.leave.simd_gt(0.0) & self.touch.simd_le(deadline)
    }
}

impl<S: Simd> Local<S> {
    /// The triangles are relative to the prism's centre.
    #[inline(always)]
    pub(super) fn new(simd: S, prism: &Prism, triangles: &Triangles<S>, rounding: Real<S>) -> Self {
        let (a, b) = (prism.own_lanes(simd, triangles.a), prism.own_lanes(simd, triangles.b));
        let c = prism.own_lanes(simd, triangles.c);
        Self {
            corners: [a, b, c],
            edges: [b - a, c - b, a - c],
            normal: prism.own_lanes(simd, triangles.normal),
            rounding,
            is_any_round: rounding.simd_gt(0.0).any_true(),
        }
    }

    /// The triangles' least and greatest places along a direction, and the two of [`Prism::reach_lanes`], with any rounding.
    #[inline(always)]
    fn along(&self, prism: &Prism, axis: Vector<S>) -> [Real<S>; 4] {
        let [a, b, c] = &self.corners;
        let (a, b, c) = (a.dot(axis), b.dot(axis), c.dot(axis));
        let (mut reach, unit) = prism.reach_lanes(axis);
        if self.is_any_round {
            reach += self.rounding * axis.dot(axis).sqrt();
        }
        [a.min(b).min(c), a.max(b).max(c), reach, unit]
    }

    /// The normals of the flat sides of both, and the level ones of the triangles' edges. Most triangles need no more.
    #[inline(always)]
    fn first_axes(&self, simd: S) -> [Vector<S>; 7] {
        let [up, aside, ahead] = [DVec3::Y, DVec3::X, DVec3::Z];
        let [a, b, c] = self.edges;
        [
            self.normal,
            Vector::splat(simd, up),
            level_normal(a),
            level_normal(b),
            level_normal(c),
            Vector::splat(simd, aside),
            Vector::splat(simd, ahead),
        ]
    }

    /// At right angles to an edge of a triangle and a level one of the prism.
    #[inline(always)]
    fn crossing_axes(&self, simd: S) -> [Vector<S>; 6] {
        let (zero, mut axes) = (Real::splat(simd, 0.0), [self.normal; 6]);
        for (at, edge) in self.edges.iter().enumerate() {
            axes[2 * at] = Vector { x: zero, y: edge.z, z: -edge.y };
            axes[2 * at + 1] = Vector { x: edge.y, y: -edge.x, z: zero };
        }
        axes
    }

    /// Toward each corner from a cylinder that has gone `by`, and across each edge from the rim that it passes.
    #[inline(always)]
    fn rim_axes(&self, simd: S, prism: &Prism, by: Vector<S>) -> [Vector<S>; 6] {
        let (zero, top) = (Real::splat(simd, 0.0), Real::splat(simd, prism.core().y));
        let mut axes = [self.normal; 6];
        for at in 0..3 {
            let (from, edge) = (self.corners[at] - by, self.edges[at]);
            let level = edge.x * edge.x + edge.z * edge.z;
            let nearest_height = from.y * level - edge.y * (from.x * edge.x + from.z * edge.z);
            let rise = nearest_height.simd_lt(0.0).select(-top, top) - from.y;
            // Where the edge crosses the plane of that end, times its rise.
            let (x, z) = (from.x * edge.y + edge.x * rise, from.z * edge.y + edge.z * rise);
            axes[2 * at] = Vector { y: zero, ..from };
            axes[2 * at + 1] =
                Vector { x: x * edge.y, y: -(x * edge.x + z * edge.z), z: z * edge.y };
        }
        axes
    }

    /// From the core of a prism that has gone `by` to the nearest point of each edge, as it is and square to the edge.
    #[inline(always)]
    fn nearest_axes(&self, prism: &Prism, by: Vector<S>) -> [Vector<S>; 6] {
        let mut axes = [self.normal; 6];
        for at in 0..3 {
            let edge = self.edges[at];
            let gap = prism.beyond(nearest_on_edges(prism, self.corners[at] - by, edge, None));
            axes[2 * at] = gap;
            axes[2 * at + 1] = gap - edge * (gap.dot(edge) / (edge.dot(edge) + TINY));
        }
        axes
    }

    /// The lanes in which either of the two is rounded.
    #[inline(always)]
    fn rounded(&self, prism: &Prism) -> Mask<S> {
        (self.rounding + prism.rounding()).simd_gt(0.0)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn narrow(
        &self,
        prism: &Prism,
        way: &Way<S>,
        axes: &[Vector<S>],
        lanes: Mask<S>,
        times: &mut Times<S>,
    ) {
        let (one, tiny) = (Real::splat(way.graze.simd, 1.0), Real::splat(way.graze.simd, TINY));
        for &axis in axes {
            let [least, most, reach, unit] = self.along(prism, axis);
            let (rate, counts) = (axis.dot(way.motion), lanes & unit.simd_gt(NO_AXIS));
            let (backward, closing) = (rate.simd_lt(0.0), rate.abs());
            let (near, far) = (backward.select(-most, least), backward.select(-least, most));
            let per_closing =
                one / closing.simd_gt(unit * (PARALLEL * way.length)).select(closing, tiny);
            let (gap, graze, axis) =
                (near - reach, unit * way.graze, axis * backward.select(-one, one));
            let (touch, enter) = (gap * per_closing, (gap + graze) * per_closing);
            let leave = (far + reach - graze) * per_closing;

            let later = counts & touch.simd_gt(times.touch);
            times.touch = later.select(touch, times.touch);
            times.touch_axis = Vector::choose(later, axis, times.touch_axis);
            let later = counts & enter.simd_gt(times.enter);
            times.enter = later.select(enter, times.enter);
            times.enter_axis = Vector::choose(later, axis, times.enter_axis);
            times.leave = (counts & leave.simd_lt(times.leave)).select(leave, times.leave);
        }
    }

    /// No lane's result depends on what is in the others.
    #[inline(always)]
    pub(super) fn sweep(&self, simd: S, prism: &Prism, way: &Way<S>) -> Times<S> {
        let (all, never) = (Mask::splat(simd, true), Real::splat(simd, f64::INFINITY));
        let (touch_axis, enter_axis) = (self.normal, self.normal);
        let mut times =
            Times { touch: -never, touch_axis, enter: -never, enter_axis, leave: never };
        let (is_cylinder, rounded) = (prism.shape == BodyShape::Cylinder, self.rounded(prism));
        let first = self.first_axes(simd);
        self.narrow(prism, way, &first[..if is_cylinder { 5 } else { 7 }], all, &mut times);
        if !is_cylinder && times.open(way.deadline).any_true() {
            self.narrow(prism, way, &self.crossing_axes(simd), all, &mut times);
        }
        let mut curved = times.open(way.deadline) & if is_cylinder { all } else { rounded };
        if !curved.any_true() {
            return times;
        }
        // Those along which it does not move tell a near miss at once.
        let ([a, b, c], motion) = (self.edges, way.motion * Real::splat(simd, 1.0 / way.length));
        let aside = [level_normal(motion), motion.cross(a), motion.cross(b), motion.cross(c)];
        self.narrow(prism, way, &aside, curved, &mut times);
        for _ in 0..MAX_ROUNDS {
            curved &= times.open(way.deadline);
            if !curved.any_true() {
                break;
            }
            let time =
                (curved & times.touch.simd_gt(0.0)).select(times.touch, Real::splat(simd, 0.0));
            if is_cylinder {
                self.narrow(
                    prism,
                    way,
                    &self.rim_axes(simd, prism, way.motion * time),
                    curved,
                    &mut times,
                );
            }
            if (curved & rounded).any_true() {
                self.narrow(
                    prism,
                    way,
                    &self.nearest_axes(prism, way.motion * time),
                    curved & rounded,
                    &mut times,
                );
            }
            curved &= ((times.touch - time) * way.length).simd_gt(FOUND);
        }
        times
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn widen(
        &self,
        prism: &Prism,
        axes: &[Vector<S>],
        lanes: Mask<S>,
        widest: &mut (Vector<S>, Real<S>),
    ) {
        for &axis in axes {
            let [least, most, reach, unit] = self.along(prism, axis);
            let per_length = Real::splat(unit.simd, 1.0) / (axis.dot(axis) + TINY).sqrt();
            let is_ahead = least.simd_gt(-most);
            let gap = (is_ahead.select(least, -most) - reach) * per_length;
            let wider = lanes & unit.simd_gt(NO_AXIS) & gap.simd_gt(widest.1);
            let normal = axis * is_ahead.select(-per_length, per_length);
            *widest = (Vector::choose(wider, normal, widest.0), wider.select(gap, widest.1));
        }
    }

    /// The unit direction from each triangle in which the prism is furthest clear of it, and how far. That is negative if
    /// they overlap. Of those that do not, it only says so.
    #[inline(always)]
    pub(super) fn parting(&self, simd: S, prism: &Prism) -> (Vector<S>, Real<S>) {
        let (all, here) = (Mask::splat(simd, true), Vector::splat(simd, DVec3::ZERO));
        let mut widest = (self.normal, Real::splat(simd, f64::NEG_INFINITY));
        self.widen(prism, &self.first_axes(simd), all, &mut widest);
        if widest.1.simd_lt(0.0).any_true() {
            let is_cylinder = prism.shape == BodyShape::Cylinder;
            let more = if is_cylinder {
                self.rim_axes(simd, prism, here)
            } else {
                self.crossing_axes(simd)
            };
            self.widen(prism, &more, all, &mut widest);
        }
        let rounded = self.rounded(prism) & widest.1.simd_lt(0.0);
        if rounded.any_true() {
            self.widen(prism, &self.nearest_axes(prism, here), rounded, &mut widest);
        }
        widest
    }
}

#[inline(always)]
fn level_normal<S: Simd>(way: Vector<S>) -> Vector<S> {
    Vector { x: way.z, y: Real::splat(way.x.simd, 0.0), z: -way.x }
}

/// The point of each edge that is nearest to a prism's core, in its own space. Of many, it is the nearest to `preferred`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn nearest_on_edges<S: Simd>(
    prism: &Prism,
    from: Vector<S>,
    edge: Vector<S>,
    preferred: Option<Vector<S>>,
) -> Vector<S> {
    let simd = from.x.simd;
    let per_length = Real::splat(simd, 1.0) / (edge.dot(edge) + TINY).sqrt();
    // The nearest point is no further along the edge than the core reaches.
    let reach = prism.reach_lanes(edge).0 * per_length * per_length;
    let middle = -from.dot(edge) * per_length * per_length;
    let (mut low, mut high) =
        ((middle - reach).max(0.0).min(1.0), (middle + reach).max(0.0).min(1.0));
    let (mut low_slope, mut high_slope) = (Real::splat(simd, 0.0), Real::splat(simd, 0.0));
    // The distance has one least value along a line, where its slope changes sign. The ends are tried first.
    for round in 0..HALVINGS + 2 {
        let share = [low, high].get(round).copied().unwrap_or((low + high) * 0.5);
        let point = from + edge * share;
        let mut slope = prism.beyond(point).dot(edge);
        if let Some(preferred) = preferred {
            slope += (point - preferred).dot(edge) * PREFERENCE;
        }
        let is_low = if round < 2 { Mask::splat(simd, round == 0) } else { slope.simd_lt(0.0) };
        (low, low_slope) = (is_low.select(share, low), is_low.select(slope, low_slope));
        (high, high_slope) = (is_low.select(high, share), is_low.select(high_slope, slope));
    }
    let between = (-low_slope / ((high_slope - low_slope).abs() + TINY)).max(0.0).min(1.0);
    from + edge * (low + (high - low) * between)
}

/// The point of a triangle's edges, in a prism's own space, that it touches. Along a line of contact that is the
/// nearest to the lower end of its axis, which is where a capsule would touch.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn touched_point<S: Simd>(simd: S, prism: &Prism, [a, b, c]: [DVec3; 3]) -> DVec3 {
    let (from, to) = (Vector::of(simd, [a, b, c, a]), Vector::of(simd, [b, c, a, b]));
    let preferred = Vector::splat(simd, DVec3::Y * -prism.half.y);
    let points = nearest_on_edges(prism, from, to - from, Some(preferred));
    let (gap, off) = (prism.beyond(points), points - preferred);
    let ranks = (gap.dot(gap) + off.dot(off) * PREFERENCE).to_array();
    points.lane((1..3).fold(0, |best, lane| if ranks[lane] < ranks[best] { lane } else { best }))
}
