//! Bodies that a test adds to a run and moves by hand.

use traceur::glam::DVec3;
use traceur::{Body, BodyId, Event, Input, Mode, Pose, Shape, SimpleWorld, Tuning, World};

pub(crate) use crate::matrix;
pub(crate) use crate::rig::*;

pub(crate) const RATES: [f64; 4] = [20.0, 60.0, 144.0, 240.0];
pub(crate) const GRAVITY: f64 = 9.81;

/// The default radius, with the skin.
pub(crate) const REACH: f64 = 0.3 + traceur::SKIN;

pub(crate) fn cuboid(build: Build, size: [f64; 3]) -> Shape {
    let half = DVec3::from(size) * 0.5;
    Level::default().block((-half).into(), half.into()).shapes(build).remove(0).0
}

/// A level square with no thickness.
pub(crate) fn sheet(width: f64) -> Shape {
    let level = Level::default().sheet(3, 3, |x, z| v(x - 0.5, 0.0, z - 0.5) * width);
    level.shapes(Build::Mesh).remove(0).0
}

pub(crate) fn in_the_void(tuning: Tuning, hertz: f64, position: DVec3) -> Run {
    Run::new(&SimpleWorld::new(), tuning, hertz, position)
}

pub(crate) fn on_the_floor(build: Build, tuning: Tuning, hertz: f64) -> Run {
    Run::new(&Level::floor().world(build), tuning, hertz, DVec3::ZERO)
}

impl Run {
    pub(crate) fn add(&mut self, shape: Shape, center: [f64; 3]) -> BodyId {
        self.world.add(shape, Body::at(center)).unwrap()
    }

    pub(crate) fn edit(&mut self, id: BodyId, change: impl FnOnce(&mut Body)) {
        let mut body = self.world.body(id).unwrap();
        change(&mut body);
        self.world.set_body(id, body).unwrap();
    }

    pub(crate) fn pose(&self, id: BodyId) -> Pose {
        self.world.body(id).unwrap().pose
    }

    /// Moves a body through the coming tick, turning it by so many degrees a second about each axis.
    pub(crate) fn drive(&mut self, id: BodyId, velocity: DVec3, spin: DVec3) {
        let pose = self.pose(id).rotated(spin * self.dt);
        let pose = Pose::new(pose.position + velocity * self.dt, pose.rotation.to_array());
        self.world.move_to(id, pose).unwrap();
    }

    /// Plays a tick in which a body moves, and gives how far the character did.
    pub(crate) fn tick_with(&mut self, id: BodyId, velocity: DVec3, input: Input) -> DVec3 {
        self.drive(id, velocity, DVec3::ZERO);
        self.tick(input)
    }

    pub(crate) fn play_with(&mut self, seconds: f64, id: BodyId, velocity: DVec3, input: Input) {
        for _ in 0..self.ticks(seconds) {
            self.tick_with(id, velocity, input);
        }
    }

    pub(crate) fn relative_to(&self, id: BodyId) -> DVec3 {
        self.pose(id).to_local(self.hero.state.position())
    }

    pub(crate) fn grounded(&self) -> bool {
        self.mode() == Mode::Ground
    }

    pub(crate) fn crushes(&self) -> usize {
        self.count(|event| matches!(event, Event::Crushed { .. }))
    }

    pub(crate) fn stucks(&self) -> usize {
        self.count(|event| matches!(event, Event::Stuck { .. }))
    }

    /// The speed and height of each landing.
    pub(crate) fn landings(&self) -> Vec<(f64, f64)> {
        let landing = |event: &Event| match *event {
            Event::Landed { speed, height, .. } => Some((speed, height)),
            _ => None,
        };
        self.events.iter().filter_map(landing).collect()
    }
}

#[track_caller]
pub(crate) fn assert_close(value: DVec3, expected: DVec3, tolerance: f64) {
    assert!(
        value.distance(expected) <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}
