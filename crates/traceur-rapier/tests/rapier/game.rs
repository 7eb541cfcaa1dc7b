//! A small game for the tests.

use std::sync::{Arc, Mutex};

use rapier3d::parry::utils::Array2;
use rapier3d::prelude::*;
use traceur::glam::DVec3;
use traceur::{Cache, Character, Controller, Event, Hit, Input, Shape, ShapeKind, Tuning};
use traceur_rapier::{Bridge, Fault};

pub(crate) struct Game {
    pub physics: PhysicsWorld,
    pub bridge: Bridge,
    pub characters: Vec<Character>,
    pub faults: Arc<Mutex<Vec<Fault>>>,
}

impl Game {
    pub(crate) fn new(rate: u32) -> Self {
        let mut physics = PhysicsWorld::new();
        physics.integration_parameters.dt = 1.0 / rate as f32;
        let faults = Arc::<Mutex<Vec<Fault>>>::default();
        let list = faults.clone();
        let bridge = Bridge::new(move |fault| list.lock().unwrap().push(fault.clone()));
        Self { physics, bridge, characters: Vec::new(), faults }
    }

    /// With a floor whose top is at 0, and one character at the origin who walks at `speed`.
    pub(crate) fn on_floor(rate: u32, speed: f64) -> Self {
        let mut game = Self::new(rate);
        game.add(block([200.0, 1.0, 200.0], [0.0, -0.5, 0.0]));
        game.spawn([0.0; 3], speed);
        game
    }

    pub(crate) fn add(&mut self, collider: ColliderBuilder) -> ColliderHandle {
        self.physics.insert_collider(collider, None)
    }

    pub(crate) fn spawn(&mut self, feet: [f64; 3], speed: f64) {
        let mut tuning = Tuning::default();
        tuning.walk.speed = speed;
        let mut character = Character::new(&Controller::new(tuning).unwrap(), feet);
        character.id.0 = self.characters.len() as u64;
        self.characters.push(character);
    }

    pub(crate) fn step(&mut self) {
        self.bridge.step(&mut self.physics, &mut self.characters).unwrap();
    }

    /// Gives the first character's events.
    pub(crate) fn play(&mut self, seconds: f32, input: Input) -> Vec<Event> {
        self.characters[0].input = input;
        let ticks = (seconds / self.physics.integration_parameters.dt).round() as u32;
        let mut events = Vec::new();
        for _ in 0..ticks {
            self.step();
            events.extend(self.characters[0].report().events());
        }
        events
    }

    pub(crate) fn walk(&mut self, seconds: f32) -> Vec<Event> {
        self.play(seconds, Input::toward(DVec3::X))
    }

    pub(crate) fn wait(&mut self, seconds: f32) -> Vec<Event> {
        self.play(seconds, Input::default())
    }

    pub(crate) fn feet(&self) -> DVec3 {
        self.characters[0].state.position()
    }

    /// With a new cache.
    pub(crate) fn ray(&self, from: DVec3, motion: DVec3) -> Option<Hit> {
        Cache::new().space(&self.bridge.world(&self.physics), u32::MAX).ray(from, motion)
    }
}

pub(crate) fn block(size: [f32; 3], center: [f32; 3]) -> ColliderBuilder {
    ColliderBuilder::cuboid(size[0] / 2.0, size[1] / 2.0, size[2] / 2.0).translation(center.into())
}

pub(crate) fn narrow(vector: DVec3) -> Vector {
    vector.as_vec3().to_array().into()
}

pub(crate) fn wide(vector: Vector) -> DVec3 {
    vector.to_array().map(f64::from).into()
}

pub(crate) fn pose_of(pose: &traceur::Pose) -> Pose {
    let rotation = Rotation::from_array(pose.rotation.as_quat().to_array());
    Pose::from_parts(narrow(pose.position), rotation)
}

/// One of Traceur's shapes, as a game would build it in Rapier.
pub(crate) fn shape_of(shape: &Shape) -> SharedShape {
    let points = |vertices: &[DVec3]| vertices.iter().copied().map(narrow).collect::<Vec<_>>();
    match shape.kind() {
        ShapeKind::Cuboid { size, .. } => SharedShape::new(Cuboid::new(narrow(size / 2.0))),
        ShapeKind::Sphere { radius, .. } => SharedShape::ball(radius as f32),
        ShapeKind::Capsule { radius, height, .. } => {
            SharedShape::capsule_y((height / 2.0 - radius) as f32, radius as f32)
        }
        ShapeKind::Cylinder { radius, height, .. } => {
            SharedShape::cylinder(height as f32 / 2.0, radius as f32)
        }
        ShapeKind::Hull { vertices, .. } => SharedShape::convex_hull(&points(vertices)).unwrap(),
        ShapeKind::Mesh { vertices, triangles, .. } => {
            SharedShape::trimesh(points(vertices), triangles.to_vec()).unwrap()
        }
        ShapeKind::Heightfield { columns, cell, heights, .. } => {
            let rows = heights.len() / columns;
            let grid = Array2::from_fn(rows, columns, |z, x| heights[z * columns + x] as f32);
            let size = DVec3::new(cell[0] * (columns - 1) as f64, 1.0, cell[1] * (rows - 1) as f64);
            SharedShape::heightfield(grid, narrow(size))
        }
        kind => unimplemented!("{kind:?}"),
    }
}
