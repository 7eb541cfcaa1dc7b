//! A plain world with `f32` poses, which can be given one fault.

use traceur::glam::{DQuat, DVec3};
use traceur::{Aabb, Body, BodyId, Gather, Impulse, Pose, Shape, ShapeKind, World};
use traceur_conformance::{Host, Prop, Unsupported};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fault {
    None,
    UnturnedBounds,
    /// Everything is gathered 2 mm too high.
    Shifted,
    /// Each body comes with a ball beside it.
    Ghost,
    HollowHulls,
    /// A triangle is gathered only if a corner of it is in the bounds.
    TrianglesByCorner,
    MirroredHeights,
    UnturnedParts,
    CountedTriangles,
    CountedParts,
    CountedIds,
    ShortIds,
    ReusedIds,
    BodyNotTurned,
    BornAtOrigin,
    RemovedGathered,
    RemovedKnown,
    SixteenLayers,
    NoPreviousPose,
    GathersLate,
    NeverStops,
    UnsweptGather,
    UnsweptRevision,
    /// This kind of change leaves the revision as it was.
    Unrevised(&'static str),
    /// `gather` drops the role, surface and mass.
    GathersPlain,
    /// `body` does.
    BodyPlain,
    LosesImpulses,
    ZUp,
    FixedGravity,
    NeverLoaded,
}

const FIRST_ID: u64 = 9000;
const EARTH: DVec3 = DVec3::new(0.0, -9.81, 0.0);

struct Thing {
    parts: Vec<(Pose, Shape)>,
    body: Body,
    next: Option<Pose>,
    velocity: DVec3,
    removed: bool,
    stamp: u64,
}

impl Thing {
    fn touches(&self, bounds: &Aabb, swept: bool) -> bool {
        let at = |pose: &Pose| {
            let parts = self.parts.iter();
            let all = parts.map(|(offset, shape)| shape.bounds().transformed(&pose.then(offset)));
            all.fold(Aabb::EMPTY, Aabb::union)
        };
        let from = if swept { &self.body.previous_pose } else { &self.body.pose };
        at(&self.body.pose).union(at(from)).intersects(bounds)
    }
}

pub(crate) struct Faulty {
    fault: Fault,
    things: Vec<Thing>,
    gravity: DVec3,
    changes: u64,
}

fn rounded(pose: Pose) -> Pose {
    Pose::new(pose.position.as_vec3().as_dvec3(), pose.rotation.as_quat().as_dquat().to_array())
}

fn plain(body: &Body) -> Body {
    let mut plain = Body::new(body.pose);
    (plain.previous_pose, plain.layers) = (body.previous_pose, body.layers);
    plain
}

impl Faulty {
    pub(crate) fn new(fault: Fault) -> Self {
        let gravity = if fault == Fault::ZUp { DVec3::Z * EARTH.y } else { EARTH };
        Self { fault, things: Vec::new(), gravity, changes: 0 }
    }

    fn change(&mut self, id: BodyId, kind: &'static str) -> &mut Thing {
        let thing = &mut self.things[(id.0 - FIRST_ID) as usize];
        if self.fault != Fault::Unrevised(kind) {
            self.changes += 1;
            thing.stamp = self.changes * self.changes;
        }
        thing
    }

    fn hand_over(&self, near: &mut Gather<'_>, id: BodyId, body: &Body, thing: &Thing) {
        let local = near.local_bounds(&body.pose);
        let close = (0..).zip(&thing.parts).filter(|(_, (offset, shape))| {
            self.fault != Fault::CountedParts
                || shape.bounds().transformed(offset).intersects(&local)
        });
        for (count, (part, (offset, shape))) in (0..).zip(close) {
            let part = if self.fault == Fault::CountedParts { count } else { part };
            match (shape.kind(), self.fault) {
                (ShapeKind::Mesh { vertices, triangles, .. }, _)
                | (ShapeKind::Hull { vertices, triangles, .. }, Fault::HollowHulls) => {
                    let all = triangles.iter().map(|corners| corners.map(|i| vertices[i as usize]));
                    let close = (0..).zip(all).filter(|&(_, corners)| match self.fault {
                        Fault::TrianglesByCorner => {
                            corners.iter().any(|&at| local.contains(&Aabb::new(at, at)))
                        }
                        _ => Aabb::around(corners).intersects(&local),
                    });
                    let named = (0..).zip(close).map(|(count, (index, corners))| {
                        let counted = self.fault == Fault::CountedTriangles;
                        (if counted { count } else { index }, corners.map(|at| at.to_array()))
                    });
                    near.add_triangles(id, body, part, named);
                }
                (ShapeKind::Heightfield { columns, cell, heights, .. }, Fault::MirroredHeights) => {
                    let mirrored = Shape::heightfield(columns, cell, heights.iter().rev().copied());
                    near.add(id, body, &mirrored.unwrap());
                }
                (_, Fault::UnturnedParts) => {
                    near.add_part(id, body, part, &Pose::at(offset.position), shape);
                }
                _ => near.add_part(id, body, part, offset, shape),
            }
        }
        if self.fault == Fault::Ghost {
            near.add_part(id, body, 99, &Pose::at([0.0, 1.5, 0.0]), &Shape::sphere(1.0).unwrap());
        }
    }
}

impl World for Faulty {
    fn gather(&self, near: &mut Gather<'_>) {
        let present = (FIRST_ID..).zip(&self.things);
        let present = present.filter(|(_, it)| !it.removed || self.fault == Fault::RemovedGathered);
        for (count, (id, thing)) in (FIRST_ID..).zip(present) {
            let mut body = thing.body;
            match self.fault {
                Fault::Shifted => {
                    body.pose.position.y += 0.002;
                    body.previous_pose.position.y += 0.002;
                }
                Fault::GathersLate => body.pose = body.previous_pose,
                Fault::GathersPlain => body = plain(&body),
                Fault::SixteenLayers => body.layers &= 0xFFFF,
                _ => {}
            }
            let unturned = thing.parts[0].1.bounds().transformed(&Pose::at(body.pose.position));
            if thing.touches(&near.bounds(), self.fault != Fault::UnsweptGather)
                && (self.fault != Fault::UnturnedBounds || unturned.intersects(&near.bounds()))
            {
                let id = BodyId(if self.fault == Fault::CountedIds { count } else { id });
                self.hand_over(near, id, &body, thing);
            }
        }
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        let id = if self.fault == Fault::ShortIds { id.0 & 0xFFFF_FFFF } else { id.0 };
        let thing = self.things.get(usize::try_from(id.checked_sub(FIRST_ID)?).ok()?)?;
        let mut body = if self.fault == Fault::BodyPlain { plain(&thing.body) } else { thing.body };
        if self.fault == Fault::BodyNotTurned {
            (body.pose.rotation, body.previous_pose.rotation) = (DQuat::IDENTITY, DQuat::IDENTITY);
        }
        (!thing.removed || self.fault == Fault::RemovedKnown).then_some(body)
    }

    fn revision(&self, bounds: &Aabb) -> Option<u64> {
        let swept = self.fault != Fault::UnsweptRevision;
        let near = self.things.iter().filter(|thing| thing.touches(bounds, swept));
        Some(near.map(|thing| thing.stamp).sum())
    }

    fn gravity(&self, _: DVec3) -> DVec3 {
        self.gravity
    }

    fn is_loaded(&self, _: &Aabb) -> bool {
        self.fault != Fault::NeverLoaded
    }
}

impl Host for Faulty {
    fn clear(&mut self) {
        *self = Self::new(self.fault);
    }

    fn add(&mut self, prop: &Prop) -> Result<BodyId, Unsupported> {
        self.add_compound(&[(Pose::IDENTITY, prop.shape.clone())], &prop.body)
    }

    fn add_compound(
        &mut self,
        parts: &[(Pose, Shape)],
        body: &Body,
    ) -> Result<BodyId, Unsupported> {
        let mut body = *body;
        let next = (self.fault == Fault::BornAtOrigin).then_some(body.pose);
        body.pose = if next.is_some() { Pose::IDENTITY } else { rounded(body.pose) };
        body.previous_pose = body.pose;
        let (parts, velocity) = (parts.to_vec(), DVec3::ZERO);
        let thing = Thing { parts, body, next, velocity, removed: false, stamp: 0 };
        let vacant = self.things.iter().position(|thing| thing.removed);
        let slot = vacant.filter(|_| self.fault == Fault::ReusedIds).unwrap_or(self.things.len());
        self.things.splice(slot..(slot + 1).min(self.things.len()), [thing]);
        let id = BodyId(FIRST_ID + slot as u64);
        self.change(id, "added");
        Ok(id)
    }

    fn move_to(&mut self, id: BodyId, pose: Pose) {
        self.change(id, "moved").next = Some(pose);
    }

    fn remove(&mut self, id: BodyId) {
        self.change(id, "removed").removed = true;
    }

    fn step(&mut self, dt: f64) {
        for slot in 0..self.things.len() {
            let (id, fault) = (BodyId(FIRST_ID + slot as u64), self.fault);
            let Thing { body, velocity, .. } = self.things[slot];
            if velocity != DVec3::ZERO {
                self.move_to(id, Pose::at(body.pose.position + velocity * dt));
            }
            if let Some(pose) = self.things[slot].next.take().map(rounded) {
                let moved = &mut self.things[slot].body;
                moved.previous_pose = if fault == Fault::NoPreviousPose { pose } else { body.pose };
                moved.pose = pose;
            } else if body.moved() && fault != Fault::NeverStops {
                self.change(id, "stopped").body.previous_pose = body.pose;
            }
        }
    }

    fn lend(&mut self, borrower: &mut dyn FnMut(&dyn World)) {
        borrower(self);
    }

    fn set_shape(&mut self, id: BodyId, shape: &Shape) -> Result<(), Unsupported> {
        self.change(id, "reshaped").parts[0].1 = shape.clone();
        Ok(())
    }

    fn set_layers(&mut self, id: BodyId, layers: u32) -> Result<(), Unsupported> {
        self.change(id, "layers").body.layers = layers;
        Ok(())
    }

    fn set_gravity(&mut self, gravity: DVec3) -> Result<(), Unsupported> {
        if self.fault != Fault::FixedGravity {
            self.gravity = gravity;
        }
        Ok(())
    }

    /// The crate slides without friction.
    fn apply_impulse(&mut self, impulse: &Impulse) -> Result<(), Unsupported> {
        let thing = &mut self.things[(impulse.body.0 - FIRST_ID) as usize];
        if let Some(mass) = thing.body.mass.filter(|_| self.fault != Fault::LosesImpulses) {
            thing.velocity.x += impulse.impulse.x / mass;
        }
        Ok(())
    }
}
