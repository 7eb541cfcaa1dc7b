use anyhow::Result;
use rapier3d::control::CharacterLength::Absolute;
use rapier3d::control::{CharacterAutostep, KinematicCharacterController};
use rapier3d::prelude::{
    Capsule, ColliderBuilder, ColliderHandle, PhysicsWorld, Pose, QueryFilter, RigidBodyBuilder,
    RigidBodyHandle, TriMeshFlags, Vector,
};
use traceur::glam::{DVec3, Vec3};

use super::{GRAVITY, HEIGHT, MAX_SLOPE, Mover, Outcome, RADIUS, STEP, jump_speed};
use crate::level::{Block, Level};
use crate::orders::Order;

const FEET_TO_CENTER: DVec3 = DVec3::new(0.0, HEIGHT * 0.5, 0.0);

#[derive(Clone, Default)]
struct Character {
    center: Vector,
    fall_speed: f64,
    grounded: bool,
    /// What the others meet, in a game.
    collider: Option<ColliderHandle>,
}

pub struct Rapier {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    characters: Vec<Character>,
    props: Vec<RigidBodyHandle>,
}

fn narrow(vector: DVec3) -> Vector {
    vector.as_vec3().to_array().into()
}

fn cuboid(block: &Block) -> ColliderBuilder {
    let half = narrow(block.size * 0.5);
    ColliderBuilder::cuboid(half.x, half.y, half.z)
}

fn pose_of(block: &Block) -> Pose {
    Pose::new(narrow(block.center), narrow(DVec3::Y * block.yaw))
}

impl Rapier {
    pub fn new(level: &Level, count: usize) -> Result<Self> {
        let mut world = PhysicsWorld::new();
        for block in &level.blocks {
            world.insert_collider(cuboid(block).position(pose_of(block)), None);
        }
        for block in level.game.volumes() {
            world.insert_collider(cuboid(block).position(pose_of(block)).sensor(true), None);
        }
        let add_prop = |block| {
            world
                .insert(
                    RigidBodyBuilder::kinematic_position_based().pose(pose_of(&block)),
                    cuboid(&block),
                )
                .0
        };
        let props = level.game.props_at(0.0).map(add_prop).collect();
        let mut characters = vec![Character::default(); count];
        for character in characters.iter_mut().filter(|_| level.game.is_on()) {
            let capsule = ColliderBuilder::capsule_y((HEIGHT * 0.5 - RADIUS) as f32, RADIUS as f32);
            character.collider = Some(world.insert_collider(capsule, None));
        }
        if !level.triangles.is_empty() {
            let vertices = level.vertices.iter().copied().map(narrow).collect();
            let flags = TriMeshFlags::FIX_INTERNAL_EDGES;
            let mesh =
                ColliderBuilder::trimesh_with_flags(vertices, level.triangles.clone(), flags);
            world.insert_collider(mesh?, None);
        }
        world.step();
        let controller = KinematicCharacterController {
            offset: Absolute(0.02),
            autostep: Some(CharacterAutostep {
                max_height: Absolute(STEP as f32),
                min_width: Absolute(0.15),
                include_dynamic_bodies: false,
            }),
            snap_to_ground: Some(Absolute(STEP as f32)),
            max_slope_climb_angle: MAX_SLOPE.to_radians() as f32,
            min_slope_slide_angle: MAX_SLOPE.to_radians() as f32,
            ..Default::default()
        };
        Ok(Self { world, controller, characters, props })
    }
}

impl Mover for Rapier {
    fn place(&mut self, index: usize, feet: DVec3) {
        let center = narrow(feet + FEET_TO_CENTER);
        let collider = self.characters[index].collider;
        self.characters[index] = Character { center, collider, ..Character::default() };
    }

    fn tick(&mut self, orders: &[Order], props: &[Block], dt: f64, outcomes: &mut [Outcome]) {
        for (&handle, prop) in self.props.iter().zip(props) {
            self.world.bodies[handle].set_next_kinematic_position(pose_of(prop));
        }
        if !props.is_empty() {
            for Character { center, collider, .. } in &self.characters {
                collider.iter().for_each(|&it| self.world.colliders[it].set_translation(*center));
            }
            self.world.step();
        }
        let shape = Capsule::new_y((HEIGHT * 0.5 - RADIUS) as f32, RADIUS as f32);
        for ((character, order), outcome) in self.characters.iter_mut().zip(orders).zip(outcomes) {
            // Gravity on the ground only makes it slower and stickier.
            character.fall_speed =
                match (character.grounded && character.fall_speed >= 0.0, order.jump) {
                    (true, true) => -jump_speed(),
                    (true, false) => 0.0,
                    (false, _) => character.fall_speed + GRAVITY * dt,
                };
            let filter = QueryFilter { exclude_collider: character.collider, ..QueryFilter::new() };
            let solids = self.world.query_pipeline_with_filter(filter.exclude_sensors());
            let wanted = narrow(order.velocity.with_y(-character.fall_speed) * dt);
            let pose = Pose::from_translation(character.center);
            let moved = self.controller.move_shape(dt as f32, &solids, &shape, &pose, wanted, drop);
            character.center += moved.translation;
            character.grounded = moved.grounded;
            let sensors = self.world.query_pipeline_with_filter(filter.exclude_solids());
            let sensed = !props.is_empty()
                && sensors
                    .intersect_shape(Pose::from_translation(character.center), &shape)
                    .count()
                    > 0;
            let feet = Vec3::from(character.center.to_array()).as_dvec3() - FEET_TO_CENTER;
            *outcome = Outcome { feet, grounded: moved.grounded, sensed };
        }
    }
}
