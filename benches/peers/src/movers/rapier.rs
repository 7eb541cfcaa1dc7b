use anyhow::Result;
use rapier3d::control::CharacterLength::Absolute;
use rapier3d::control::{CharacterAutostep, KinematicCharacterController};
use rapier3d::prelude::{Capsule, ColliderBuilder, PhysicsWorld, Pose, TriMeshFlags, Vector};
use traceur::glam::{DVec3, Vec3};

use super::{GRAVITY, HEIGHT, MAX_SLOPE, Mover, Outcome, RADIUS, STEP};
use crate::level::Level;

const FEET_TO_CENTER: DVec3 = DVec3::new(0.0, HEIGHT * 0.5, 0.0);

#[derive(Clone, Default)]
struct Character {
    center: Vector,
    fall_speed: f64,
    grounded: bool,
}

pub struct Rapier {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    characters: Vec<Character>,
}

fn narrow(vector: DVec3) -> Vector {
    vector.as_vec3().to_array().into()
}

impl Rapier {
    pub fn new(level: &Level, count: usize) -> Result<Self> {
        let mut world = PhysicsWorld::new();
        for block in &level.blocks {
            let half = narrow(block.size * 0.5);
            let collider = ColliderBuilder::cuboid(half.x, half.y, half.z)
                .translation(narrow(block.center))
                .rotation(narrow(DVec3::Y * block.yaw));
            world.insert_collider(collider, None);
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
        Ok(Self { world, controller, characters: vec![Character::default(); count] })
    }
}

impl Mover for Rapier {
    fn place(&mut self, index: usize, feet: DVec3) {
        let center = narrow(feet + FEET_TO_CENTER);
        self.characters[index] = Character { center, ..Character::default() };
    }

    fn tick(&mut self, velocities: &[DVec3], dt: f64, outcomes: &mut [Outcome]) {
        let queries = self.world.query_pipeline();
        let shape = Capsule::new_y((HEIGHT * 0.5 - RADIUS) as f32, RADIUS as f32);
        for ((character, velocity), outcome) in
            self.characters.iter_mut().zip(velocities).zip(outcomes)
        {
            // Gravity on the ground only makes it slower and stickier.
            character.fall_speed =
                if character.grounded { 0.0 } else { character.fall_speed + GRAVITY * dt };
            let wanted = narrow(velocity.with_y(-character.fall_speed) * dt);
            let pose = Pose::from_translation(character.center);
            let moved =
                self.controller.move_shape(dt as f32, &queries, &shape, &pose, wanted, drop);
            character.center += moved.translation;
            character.grounded = moved.grounded;
            let feet = Vec3::from(character.center.to_array()).as_dvec3() - FEET_TO_CENTER;
            *outcome = Outcome { feet, grounded: moved.grounded };
        }
    }
}
