//! The adapter passes every check of the conformance suite.

use rapier3d::prelude::*;
use traceur::glam::DVec3;
use traceur::{Body, BodyId, Impulse, Role, Shape, State, World};
use traceur_conformance::{Host, Outcome, Prop, Unsupported};
use traceur_rapier::{body_id, collider_handle};

use crate::game::{Game, narrow, pose_of, shape_of};

impl Game {
    fn insert(&mut self, shape: SharedShape, body: &Body, moves: bool) -> BodyId {
        let groups = InteractionGroups::all().with_memberships(body.layers.into());
        let collider =
            ColliderBuilder::new(shape).collision_groups(groups).sensor(body.role != Role::Solid);
        let (rigid, collider) = match body.mass {
            Some(mass) => (RigidBodyBuilder::dynamic(), collider.mass(mass as f32)),
            None if moves => (RigidBodyBuilder::kinematic_position_based(), collider),
            None => (RigidBodyBuilder::fixed(), collider),
        };
        let (_, collider) = self.physics.insert(rigid.pose(pose_of(&body.pose)), collider);
        if !matches!(body.role, Role::Solid | Role::Sensor) {
            self.bridge.set_role(&self.physics, collider, body.role).unwrap();
        }
        if body.surface != Default::default() {
            self.bridge.set_surface(&self.physics, collider, body.surface).unwrap();
        }
        body_id(collider)
    }

    fn parent(&self, id: BodyId) -> RigidBodyHandle {
        self.physics.colliders[collider_handle(id)].parent().unwrap()
    }
}

impl Host for Game {
    fn clear(&mut self) {
        *self = Self::new(60);
    }

    fn add(&mut self, prop: &Prop) -> Result<BodyId, Unsupported> {
        Ok(self.insert(shape_of(&prop.shape), &prop.body, prop.moves))
    }

    fn add_compound(
        &mut self,
        parts: &[(traceur::Pose, Shape)],
        body: &Body,
    ) -> Result<BodyId, Unsupported> {
        let parts = parts.iter().map(|(offset, shape)| (pose_of(offset), shape_of(shape)));
        Ok(self.insert(SharedShape::compound(parts.collect()), body, false))
    }

    fn move_to(&mut self, id: BodyId, pose: traceur::Pose) {
        let parent = self.parent(id);
        self.physics.bodies[parent].set_next_kinematic_position(pose_of(&pose));
    }

    fn remove(&mut self, id: BodyId) {
        self.physics.remove_body(self.parent(id));
    }

    fn step(&mut self, dt: f64) {
        self.physics.integration_parameters.dt = dt as f32;
        Game::step(self);
    }

    fn lend(&mut self, borrower: &mut dyn FnMut(&dyn World)) {
        borrower(&self.bridge.world(&self.physics));
    }

    fn set_shape(&mut self, id: BodyId, shape: &Shape) -> Result<(), Unsupported> {
        self.physics.colliders[collider_handle(id)].set_shape(shape_of(shape));
        Ok(())
    }

    fn set_layers(&mut self, id: BodyId, layers: u32) -> Result<(), Unsupported> {
        let groups = InteractionGroups::all().with_memberships(layers.into());
        self.physics.colliders[collider_handle(id)].set_collision_groups(groups);
        Ok(())
    }

    fn set_gravity(&mut self, gravity: DVec3) -> Result<(), Unsupported> {
        self.physics.gravity = narrow(gravity);
        Ok(())
    }

    fn apply_impulse(&mut self, impulse: &Impulse) -> Result<(), Unsupported> {
        self.bridge.apply_impulses(&mut self.physics, &State::new(DVec3::ZERO), &[*impulse]);
        Ok(())
    }
}

#[test]
fn every_check_passes() {
    let report = traceur_conformance::run(&mut Game::new(60));
    println!("{report}");
    assert_eq!(report.names(Outcome::Passed).len(), report.checks().len());
}
