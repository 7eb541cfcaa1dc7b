//! Sweeps and overlaps of a box at any angle, for the things that characters move.

use glam::DVec3;
use traceur_names::BodyId;

use super::volume::Form;
use super::{Filter, Hit, Overlap, Space, Volume, whole_body};
use crate::error::MAX_COORDINATE;
use crate::tuning::BodyShape;
use crate::world::{Aabb, Pose};

/// The gap at which a box stops, in metres. Like the body's skin, it hides rounding.
pub(crate) const BLOCK_GAP: f64 = 0.002;
/// A box that is no further into something than this, in metres, only touches it, as one placed on a floor does.
const TOUCHING: f64 = 1e-4;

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

    /// The room between it and a body, which is negative if they overlap.
    pub fn gap_to(&self, body: &Volume) -> f64 {
        self.volume().gap_to(body)
    }

    fn volume(&self) -> Volume {
        let (up, front) = (self.pose.rotation * DVec3::Y, self.pose.rotation * DVec3::Z);
        let form =
            Some(Form { shape: BodyShape::Box, up, front, spread: [self.half.x, self.half.z] });
        Volume {
            start: self.pose.position - up * self.half.y,
            axis: up * (2.0 * self.half.y),
            radius: 0.0,
            form,
        }
    }

    fn is_sane(&self) -> bool {
        self.pose.validate().is_ok()
            && self.half.cmpge(DVec3::ZERO).all()
            && self.half.max_element() <= MAX_COORDINATE
    }
}

impl Space<'_> {
    /// The first solid or character, other than the body `except`, that a box meets as it travels by `motion`.
    pub fn sweep_block(&mut self, block: &Block, motion: DVec3, except: BodyId) -> Option<Hit> {
        (block.is_sane() && block.moved(motion).is_sane()).then_some(())?;
        let volume = block.volume().grown(BLOCK_GAP);
        self.without(except, |space| {
            space.cast(volume, motion, BLOCK_GAP + TOUCHING, Filter::Blocking)
        })
    }

    /// The solid or character, other than the body `except`, that a box is deepest inside.
    pub fn overlap_block(&mut self, block: &Block, except: BodyId) -> Option<Overlap> {
        block.is_sane().then_some(())?;
        self.without(except, |space| space.deepest(block.volume(), Filter::TwoWay))
            .filter(|it| it.depth > TOUCHING)
    }

    fn without<T>(&mut self, body: BodyId, query: impl FnOnce(&mut Self) -> T) -> T {
        let at = self.near.ignored.partition_point(|&key| key < whole_body(body));
        self.near.ignored.insert(at, whole_body(body));
        let answer = query(self);
        self.near.ignored.remove(at);
        answer
    }
}
