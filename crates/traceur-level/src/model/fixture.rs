//! The parts of a level file that do more than stand in the way.

use glam::DVec3;
use traceur::{Aabb, Role};

use super::Frame;
use crate::circuit::Circuit;
use crate::limits::DISTANCE;
use crate::ranges::{SPEED, VELOCITY};
use crate::trigger::Trigger;

/// A convex part that moves, senses or has a role: a brush of a door or a lift, a teleporter, an exit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fixture {
    /// A name for reports. An exit's starts with `goal`.
    pub name: String,
    /// Its corners. A ladder is a box: from its first, the second lies along its own +X, the third
    /// along +Y and the fifth along +Z.
    pub points: Vec<DVec3>,
    /// What it is.
    pub role: Role,
    /// Its friction, where that is not the ordinary one.
    pub friction: Option<f64>,
    /// How it moves.
    pub path: Option<Circuit>,
    /// What it does to whoever is in it. A launch is for the default gravity.
    pub trigger: Trigger,
    /// What a player must have or do before passing here, in words.
    pub needs: Option<String>,
}

impl Fixture {
    pub(super) fn new(name: &str, points: Vec<DVec3>, role: Role) -> Self {
        let (friction, path, trigger, needs) = Default::default();
        Self { name: name.into(), points, role, friction, path, trigger, needs }
    }

    /// Converts all but its positions. Until then a launch is for a gravity of one unit a second squared.
    pub(super) fn convert_motion(&mut self, frame: Frame) {
        self.path =
            self.path.as_ref().map(|path| path.mapped(|it| frame.to_world(it), frame.scale));
        if let Some(path) = &mut self.path {
            path.speed = path.speed.clamp(*SPEED.start(), *SPEED.end());
            *path = path.mapped(|offset| offset.clamp_length_max(DISTANCE), 1.0);
        }
        // The speed at which the arc keeps its shape.
        let gravity = traceur::Gravity::default().at(DVec3::ZERO).length();
        let speed = |it| frame.to_world(it) * (gravity / frame.scale).sqrt();
        self.trigger.launch =
            self.trigger.launch.map(|it| speed(it).clamp_length_max(*VELOCITY.end()));
    }
}

/// The bits of a corner's index say whether it is at the high end of X, Y and Z.
pub(super) fn corners(Aabb { min, max }: Aabb) -> Vec<DVec3> {
    let corner = |at: u8| DVec3::select([1, 2, 4].map(|bit| at & bit != 0).into(), max, min);
    (0..8).map(corner).collect()
}
