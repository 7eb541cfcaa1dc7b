//! Sweeps and overlaps of a box, by separating axes: for the few things that characters move.

use glam::DVec3;
use traceur_names::BodyId;

use super::{Capsule, Filter, Hit, Overlap, SKIN, Space};
use crate::error::MAX_COORDINATE;
use crate::math::{NO_LENGTH, direction, nearest_on_segment};
use crate::world::{Aabb, Part, Pose};

/// The gap at which a box stops, in metres. Like the body's skin, it hides rounding.
pub(crate) const BLOCK_GAP: f64 = 0.002;
/// A box that is no further into something than this, in metres, only touches it, as one placed on a floor does.
const TOUCHING: f64 = 1e-4;
/// A one-way surface holds a box that meets it this squarely from above: the cosine of about 45°.
const FROM_ABOVE: f64 = 0.7;
/// How often the nearest points of a box and a segment are improved. Too few would only understate the gap.
const REFINEMENTS: usize = 8;

/// A box at any angle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::exhaustive_structs, reason = "these fields are all that a box is")]
pub struct Block {
    /// Its centre and its axes.
    pub pose: Pose,
    /// Half of its size along each of those.
    pub half: DVec3,
}

impl Block {
    /// The box that has these bounds in the space of something at `pose`.
    pub fn of(pose: &Pose, bounds: Aabb) -> Self {
        Self {
            pose: pose.then(&Pose::at(bounds.center())),
            half: 0.5 * (bounds.max - bounds.min).abs(),
        }
    }

    /// Its bounds.
    pub fn bounds(&self) -> Aabb {
        Aabb::new(-self.half, self.half).transformed(&self.pose)
    }

    /// The same, somewhere else.
    #[must_use]
    pub fn moved(self, by: DVec3) -> Self {
        Self { pose: Pose { position: self.pose.position + by, ..self.pose }, ..self }
    }

    /// How far it reaches from its centre along a unit direction.
    pub fn reach(&self, along: DVec3) -> f64 {
        self.half.dot(self.pose.direction_to_local(along).abs())
    }

    /// The point of it that is nearest to `point`.
    pub fn nearest(&self, point: DVec3) -> DVec3 {
        self.pose.to_world(self.pose.to_local(point).min(self.half).max(-self.half))
    }

    /// The room between it and a capsule, which is negative if they overlap.
    pub fn gap_to(&self, capsule: &Capsule) -> f64 {
        let end = capsule.start + capsule.axis;
        self.widest_gap([capsule.start, end, end], capsule.radius).1
    }

    fn is_sane(&self) -> bool {
        self.pose.validate().is_ok()
            && self.half.cmpge(DVec3::ZERO).all()
            && self.half.max_element() <= MAX_COORDINATE
    }

    /// Each direction that could part it from a rounded triangle, in its own space and toward itself, with the gap along that.
    fn gaps(&self, corners: [DVec3; 3], rounding: f64, mut visit: impl FnMut(DVec3, f64)) {
        let [a, b, c] = corners.map(|corner| self.pose.to_local(corner));
        let mut both_ways = |axis: DVec3| {
            let Some(axis) = direction(axis) else { return };
            let (along, reach) = (
                DVec3::new(a.dot(axis), b.dot(axis), c.dot(axis)),
                self.half.dot(axis.abs()) + rounding,
            );
            visit(axis, -along.max_element() - reach);
            visit(-axis, along.min_element() - reach);
        };
        both_ways((b - a).cross(c - a));
        for own in DVec3::AXES {
            both_ways(own);
            [b - a, c - b, a - c].into_iter().for_each(|edge| both_ways(own.cross(edge)));
        }
        if rounding > 0.0 {
            let within = |point: DVec3| point.min(self.half).max(-self.half);
            let near =
                (0..REFINEMENTS).fold(a, |near, _| nearest_on_segment(a, b - a, within(near)));
            both_ways(within(near) - near);
        }
    }

    fn widest_gap(&self, corners: [DVec3; 3], rounding: f64) -> (DVec3, f64) {
        let mut widest = (DVec3::Y, f64::NEG_INFINITY);
        self.gaps(corners, rounding, |axis, gap| {
            if gap > widest.1 {
                widest = (axis, gap);
            }
        });
        widest
    }

    /// When a `motion` in its own space meets a rounded triangle, and the normal there. The time is negative if it is within its gap already.
    fn meet(&self, motion: DVec3, corners: [DVec3; 3], part: &Part) -> Option<(f64, DVec3)> {
        // A character that had it in its skin would step away.
        let kept = if part.is_character { BLOCK_GAP + SKIN } else { BLOCK_GAP };
        let (mut last, mut parts_at) = (None::<(f64, DVec3)>, 1.0_f64);
        self.gaps(corners, part.rounding, |axis, gap| {
            let closing = -motion.dot(axis);
            if gap < -TOUCHING {
                if closing < -NO_LENGTH {
                    parts_at = parts_at.min(gap / closing);
                }
            } else if closing <= NO_LENGTH {
                parts_at = f64::NEG_INFINITY;
            } else if last.is_none_or(|last| (gap - kept) / closing > last.0) {
                last = Some(((gap - kept) / closing, axis));
            }
        });
        last.filter(|last| last.0.max(0.0) < parts_at)
    }
}

impl Space<'_> {
    /// The first solid or character, other than the body `except`, that a box meets as it travels by `motion`.
    /// What it is inside already does not stop it. The hit's point is only somewhere on the side that touches.
    pub fn sweep_block(&mut self, block: &Block, motion: DVec3, except: BodyId) -> Option<Hit> {
        (block.is_sane() && block.moved(motion).is_sane()).then_some(())?;
        let (own_motion, up) = (block.pose.direction_to_local(motion), self.up);
        let near = self.near_block(block.bounds().swept(motion), Filter::Blocking, except);
        let met = near.filter_map(|(part, index, corners)| {
            let (time, normal) = block.meet(own_motion, corners, part)?;
            let normal = block.pose.rotation * normal;
            let stops = !part.body.surface.one_way || normal.dot(up) > FROM_ABOVE;
            stops.then_some(((time, part.id, part.index, index), part, normal))
        });
        let ((time, ..), part, normal) =
            met.reduce(|best, other| if other.0 < best.0 { other } else { best })?;
        Some(Hit {
            fraction: time.max(0.0),
            point: block.pose.position + motion * time.max(0.0) - normal * block.reach(normal),
            normal,
            body: part.id,
            surface: part.body.surface,
            on_edge: false,
            is_character: part.is_character,
            is_dynamic: part.body.mass.is_some(),
        })
    }

    /// The surface of a solid or a character, other than the body `except`, that a box is deepest across.
    pub fn overlap_block(&mut self, block: &Block, except: BodyId) -> Option<Overlap> {
        block.is_sane().then_some(())?;
        let near = self.near_block(block.bounds(), Filter::TwoWay, except);
        let inside = near.filter_map(|(part, index, corners)| {
            let (normal, gap) = block.widest_gap(corners, part.rounding);
            let (normal, key, moving) =
                (block.pose.rotation * normal, (part.id, part.index, index), part.body.moved());
            (gap < -TOUCHING).then_some(Overlap {
                normal,
                depth: -gap,
                body: part.id,
                key,
                buried: false,
                moving,
            })
        });
        inside.reduce(|best, other| {
            if (-other.depth, other.key) < (-best.depth, best.key) { other } else { best }
        })
    }

    fn near_block(
        &mut self,
        bounds: Aabb,
        filter: Filter,
        except: BodyId,
    ) -> impl Iterator<Item = (&Part, u32, [DVec3; 3])> {
        let bounds = bounds.grown(BLOCK_GAP + SKIN);
        self.cover(bounds);
        let found = &self.near.found;
        found.primitives.iter().filter_map(move |primitive| {
            let part = &found.parts[primitive.part as usize];
            let is_near = Aabb::around(primitive.corners).grown(part.rounding).intersects(&bounds);
            (is_near && filter.accepts(part) && (part.is_character || part.id != except))
                .then_some((part, primitive.index, primitive.corners))
        })
    }
}
