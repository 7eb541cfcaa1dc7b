//! One level, built both in Rapier and in the built-in world.

use rapier3d::prelude::*;
use traceur::glam::DVec3;
use traceur::{Body, BodyId, Shape, SimpleWorld};

/// Things are put this far to each side of the origin, in metres.
pub(crate) const HALF_SIDE: f32 = 50.0;

const BOXES: u32 = 1000;
const SLEEPERS: u32 = 1000;
const MOVERS: u32 = 100;

/// Only characters meet the colliders. Rapier's contacts are not timed, and would take minutes.
const APART: InteractionGroups =
    InteractionGroups::new(Group::GROUP_1, Group::GROUP_2, InteractionTestMode::And);

/// The mesh has this many vertices a side, and so 131,072 triangles.
const MESH_SIDE: u32 = 257;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ground {
    Floor,
    Boxes,
    Mesh,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Bodies {
    None,
    Sleeping,
    SleepingAndMoving,
}

/// Points spread evenly through the cube from -1 to 1.
pub(crate) fn scatter(number: u32) -> Vector {
    let stride = DVec3::new(0.819_172_513_4, 0.671_043_606_7, 0.549_700_477_9);
    ((stride * f64::from(number + 1)).fract() * 2.0 - 1.0).as_vec3().to_array().into()
}

pub(crate) fn wide(vector: Vector) -> DVec3 {
    vector.to_array().map(f64::from).into()
}

pub(crate) struct Level {
    pub physics: PhysicsWorld,
    pub simple: SimpleWorld,
    ground: Ground,
    movers: Vec<RigidBodyHandle>,
}

impl Level {
    pub(crate) fn new(ground: Ground, bodies: Bodies) -> Self {
        let (physics, simple) = (PhysicsWorld::new(), SimpleWorld::new());
        let mut level = Self { physics, simple, ground, movers: Vec::new() };
        let side = 2.4 * HALF_SIDE;
        match ground {
            Ground::Mesh => level.add_mesh(side),
            _ => _ = level.add(None, Vector::new(side, 1.0, side), Vector::Y * -0.5),
        }
        for number in (0..BOXES).filter(|_| ground == Ground::Boxes) {
            let size = Vector::new(1.5, 0.9, 1.5) + scatter(7 * number) * 0.75;
            level.add(None, size, level.place(number) + Vector::Y * size.y / 2.0);
        }
        for number in (0..SLEEPERS).filter(|_| bodies >= Bodies::Sleeping) {
            // Locked, so that one that is pushed goes back to sleep and the case stays what it says.
            let asleep = RigidBodyBuilder::dynamic().sleeping(true).locked_axes(LockedAxes::all());
            let at = level.place(BOXES + number) + Vector::Y * 0.4;
            level.add(Some(asleep), Vector::splat(0.8), at);
        }
        for number in (0..MOVERS).filter(|_| bodies == Bodies::SleepingAndMoving) {
            let at = level.place(BOXES + SLEEPERS + number) + Vector::Y * 1.5;
            let lift = RigidBodyBuilder::kinematic_velocity_based();
            let lift = level.add(Some(lift), Vector::new(2.0, 0.2, 2.0), at);
            level.movers.extend(lift);
        }
        level
    }

    fn height(&self, x: f32, z: f32) -> f32 {
        if self.ground == Ground::Mesh { (0.3 * x).sin() * (0.23 * z).cos() } else { 0.0 }
    }

    /// A point of the ground.
    pub(crate) fn place(&self, number: u32) -> Vector {
        let at = scatter(number) * HALF_SIDE;
        Vector::new(at.x, self.height(at.x, at.z), at.z)
    }

    fn add(
        &mut self,
        rigid: Option<RigidBodyBuilder>,
        size: Vector,
        at: Vector,
    ) -> Option<RigidBodyHandle> {
        const MASS: f32 = 60.0;
        let mut body = Body::at(wide(at));
        body.mass = rigid.as_ref().filter(|it| it.body_type.is_dynamic()).map(|_| MASS.into());
        let id = self.simple.add(Shape::cuboid(wide(size)).expect("a size"), body).expect("a body");
        let parent =
            rigid.map(|it| self.physics.insert_body(it.translation(at).user_data(id.0.into())));
        let collider = ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0).mass(MASS);
        let offset = if parent.is_some() { Vector::ZERO } else { at };
        let collider = self
            .physics
            .insert_collider(collider.collision_groups(APART).translation(offset), parent);
        assert_eq!(
            traceur_rapier::body_id(collider),
            id,
            "the two worlds number their bodies alike"
        );
        parent
    }

    fn add_mesh(&mut self, side: f32) {
        let along = |at: u32| (at as f32 / (MESH_SIDE - 1) as f32 - 0.5) * side;
        let grid =
            (0..MESH_SIDE * MESH_SIDE).map(|at| (along(at % MESH_SIDE), along(at / MESH_SIDE)));
        let vertices: Vec<_> = grid.map(|(x, z)| Vector::new(x, self.height(x, z), z)).collect();
        let cells = (0..MESH_SIDE * (MESH_SIDE - 1)).filter(|at| at % MESH_SIDE < MESH_SIDE - 1);
        let triangles: Vec<_> = cells
            .flat_map(|at| {
                [[at, at + MESH_SIDE, at + 1], [at + 1, at + MESH_SIDE, at + MESH_SIDE + 1]]
            })
            .collect();
        let shape = Shape::mesh(vertices.iter().copied().map(wide), triangles.iter().copied());
        self.simple.add(shape.expect("a mesh"), Body::default()).expect("a body");
        self.physics.insert_collider(
            ColliderBuilder::trimesh(vertices, triangles).expect("a mesh").collision_groups(APART),
            None,
        );
    }

    /// Sends the lifts up and down, and steps Rapier.
    pub(crate) fn step(physics: &mut PhysicsWorld, movers: &[RigidBodyHandle], tick: u32) {
        for &lift in movers.iter().filter(|_| tick.is_multiple_of(60)) {
            let way = if tick.is_multiple_of(120) { 1.0 } else { -1.0 };
            physics.bodies[lift].set_linvel(Vector::Y * way, true);
        }
        physics.step();
    }

    pub(crate) fn movers(&self) -> Vec<RigidBodyHandle> {
        self.movers.clone()
    }

    /// Where Rapier has the bodies that are awake.
    pub(crate) fn awake(physics: &PhysicsWorld) -> impl Iterator<Item = (BodyId, traceur::Pose)> {
        physics.active_bodies().map(|(_, body)| {
            let rotation = body.rotation().to_array().map(f64::from);
            (BodyId(body.user_data as u64), traceur::Pose::new(wide(body.translation()), rotation))
        })
    }
}
