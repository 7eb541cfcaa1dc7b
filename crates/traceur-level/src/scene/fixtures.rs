//! Makes solids of a level file's doors, lifts, triggers and exits.

use traceur::Role;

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
        Self {
            name: Some(fixture.name.clone()),
            geometry: Primitive::Hull { points: fixture.points.clone() }.into(),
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
