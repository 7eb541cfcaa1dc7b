//! Just enough physics for a scene's loose boxes: they fall, slide, tumble and take impulses.
//!
//! A box meets the still solids as the largest ball inside it would, and meets no other box. That is
//! crude, but characters meet its true shape, and they are what is being checked.

use traceur::glam::{DQuat, DVec3};
use traceur::{BodyId, Cache, Capsule, Impulse, Pose, Role, SimpleWorld, World};
use traceur_level::{Primitive, Scene, Stage};

use crate::Error;

/// The coefficient of friction between a box and what it lies on.
const FRICTION: f64 = 0.4;
/// The share of its spin that a box on the ground loses each second.
const SPIN_DRAG: f64 = 8.0;
/// A surface holds a box up if its normal's dot product with up is above this: within 45°.
const SUPPORTS: f64 = 0.7;
/// The most surfaces that a box turns at in a tick.
const MOST_TURNS: usize = 4;
/// The limits that engines have too, in m/s and in radians a second.
const MOST_SPEED: f64 = 100.0;
const MOST_SPIN: f64 = 50.0;
/// A box that is slower than this on the ground, in m/s or radians a second, is at rest.
const ASLEEP: f64 = 1e-3;

#[derive(Clone)]
struct LooseBox {
    id: BodyId,
    size: DVec3,
    mass: f64,
    pose: Pose,
    velocity: DVec3,
    spin: DVec3,
}

#[derive(Clone)]
pub(crate) struct LooseBoxes {
    boxes: Vec<LooseBox>,
    /// What they collide with.
    still: SimpleWorld,
    cache: Cache,
}

impl LooseBoxes {
    /// Gives none for a scene that has none.
    pub(super) fn of(scene: &Scene, stage: &Stage) -> Result<Option<Self>, Error> {
        if !scene.solids.iter().any(|solid| solid.loose) {
            return Ok(None);
        }
        let (mut boxes, mut still) = (Vec::new(), stage.world().clone());
        for piece in stage.pieces() {
            let Some(solid) = piece.solid.map(|index| &scene.solids[index]) else { continue };
            if solid.loose || solid.changes() {
                still.remove(piece.id)?;
            }
            // The host moves a load.
            if solid.loose && solid.role != Role::Load {
                let (&Primitive::Box { size }, Some(mass)) = (&piece.primitive, solid.mass) else {
                    return Err(Error::invalid("only a box with a `mass` can be `loose`"));
                };
                let (pose, velocity, spin) = (piece.body.pose, DVec3::ZERO, DVec3::ZERO);
                boxes.push(LooseBox { id: piece.id, size, mass, pose, velocity, spin });
            }
        }
        Ok(Some(Self { boxes, still, cache: Cache::new() }))
    }

    pub(super) fn poses(&self) -> impl Iterator<Item = (BodyId, Pose)> {
        self.boxes.iter().map(|it| (it.id, it.pose))
    }

    pub(super) fn apply(&mut self, impulse: &Impulse) {
        // A stage's ids rise with its pieces.
        let Ok(at) = self.boxes.binary_search_by_key(&impulse.body, |it| it.id) else { return };
        let it = &mut self.boxes[at];
        let squared = it.size * it.size;
        let inertia = (squared.element_sum() - squared) * (it.mass / 12.0);
        let torque = (impulse.point - it.pose.position).cross(impulse.impulse);
        it.velocity += impulse.impulse / it.mass;
        it.spin += it.pose.rotation * (it.pose.rotation.conjugate() * torque / inertia);
    }

    /// Moves the boxes through the tick that the stage is set to.
    pub(super) fn step(&mut self, stage: &mut Stage, dt: f64) -> Result<(), Error> {
        for it in &mut self.boxes {
            let before = it.pose;
            it.step(&self.still, &mut self.cache, stage.gravity(before.position), dt);
            if it.pose != before {
                stage.move_to(it.id, it.pose)?;
            }
        }
        Ok(())
    }
}

impl LooseBox {
    fn step(&mut self, still: &SimpleWorld, cache: &mut Cache, gravity: DVec3, dt: f64) {
        self.velocity = (self.velocity + gravity * dt).clamp_length_max(MOST_SPEED);
        self.spin = self.spin.clamp_length_max(MOST_SPIN);
        let (mut position, mut left, mut floor) = (self.pose.position, dt, None);
        for _ in 0..MOST_TURNS {
            let (ball, way) =
                (Capsule::sphere(position, 0.5 * self.size.min_element()), self.velocity * left);
            let Some(hit) = cache.space(still, u32::MAX).sweep(ball, way) else {
                position += way;
                break;
            };
            (position, left) = (position + way * hit.fraction, left * (1.0 - hit.fraction));
            let along = self.velocity.reject_from_normalized(hit.normal);
            let braking = FRICTION * self.velocity.dot(hit.normal).abs();
            self.velocity = along.move_towards(DVec3::ZERO, braking.max(ASLEEP));
            let supports = -hit.normal.dot(gravity) > SUPPORTS * gravity.length();
            floor = floor.or(supports.then_some(hit.normal));
        }
        if let Some(floor) = floor {
            // The floor takes up whatever would tip it.
            let turning = self.spin.project_onto_normalized(floor) / (1.0 + SPIN_DRAG * dt);
            self.spin = if turning.length() < ASLEEP { DVec3::ZERO } else { turning };
        }
        self.pose.position = position;
        if self.spin != DVec3::ZERO {
            let turned = DQuat::from_scaled_axis(self.spin * dt) * self.pose.rotation;
            self.pose.rotation = turned.normalize();
        }
    }
}
