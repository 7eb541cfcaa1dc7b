//! Makes solids of a level file's doors, lifts, triggers and exits.

use glam::DVec3;
use traceur::{Pose, Role};

use crate::{Fixture, Geometry, Primitive, Solid};

impl Solid {
    /// If it is a level file, a solid for each of that file's [fixtures](crate::Model::fixtures), placed
    /// as it is. A scene that is opened has them already. One built in code needs them added.
    pub fn fixtures(&self) -> impl Iterator<Item = Self> {
        let fixtures = match &self.geometry {
            Geometry::File(file) if !self.sensor => &file.model.fixtures[..],
            _ => &[],
        };
        fixtures.iter().map(|fixture| self.placed(fixture))
    }

    fn placed(&self, fixture: &Fixture) -> Self {
        let (pose, mut trigger) = (self.pose(0.0), fixture.trigger);
        trigger.teleport = trigger.teleport.map(|feet| pose.to_world(feet));
        trigger.launch = trigger.launch.map(|velocity| pose.rotation * velocity);
        // In a file that moves as a whole, all goes along.
        let is_still = self.motion.is_none() && self.path.is_none();
        let path = fixture.path.as_ref().filter(|_| is_still);
        let sensor = fixture.role == Role::Sensor;
        let hull =
            || (Primitive::Hull { points: fixture.points.clone() }, self.center, self.rotation);
        let ladder = (fixture.role == Role::Ladder).then(|| box_of(&fixture.points, &pose));
        let (shape, center, rotation) = ladder.flatten().unwrap_or_else(hull);
        Self {
            name: Some(fixture.name.clone()),
            geometry: shape.into(),
            center,
            rotation,
            path: path.map(|it| it.mapped(|way| pose.rotation * way, 1.0)).or(self.path.clone()),
            trigger,
            needs: fixture.needs.clone(),
            friction: self.friction.or(fixture.friction),
            sensor,
            role: if sensor { Role::Solid } else { fixture.role },
            ..self.clone()
        }
    }
}

/// The box with these corners, its `center` and its `rotation`.
fn box_of(corners: &[DVec3], pose: &Pose) -> Option<(Primitive, DVec3, DVec3)> {
    /// With a smaller cosine of the turn about Y, those about X and Z are one.
    const LOCKED: f64 = 1e-9;
    let &[first, x, y, _, z, _, _, last] = corners else { return None };
    let sides = [x, y, z].map(|end| pose.rotation * (end - first));
    let [x, y, z] = sides.map(DVec3::normalize_or_zero);
    let level = libm::hypot(x.x, x.y);
    let (about_x, about_z) = match level < LOCKED {
        true => (libm::atan2(-z.y, y.y), 0.0),
        false => (libm::atan2(y.z, z.z), libm::atan2(x.y, x.x)),
    };
    let rotation = DVec3::new(about_x, libm::atan2(-x.z, level), about_z).map(f64::to_degrees);
    let size = DVec3::from(sides.map(DVec3::length));
    Some((Primitive::Box { size }, pose.to_world(first.midpoint(last)), rotation))
}
