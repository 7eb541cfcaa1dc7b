//! The built-in world as a host.

use traceur::glam::DVec3;
use traceur::{BodyId, Gravity, Pose, Shape, SimpleWorld, World};

use crate::{Host, Prop, Unsupported};

/// A [`SimpleWorld`] as a [`Host`]: what every other host is compared with, and a pattern for one.
///
/// # Panics
///
/// If it is given an id that it does not have, or a value out of range.
#[derive(Clone, Debug, Default)]
pub struct SimpleHost {
    pub(crate) world: SimpleWorld,
    moves: Vec<(BodyId, Pose)>,
}

const VALID: &str = "a host is given only valid bodies, and ids that it has";

impl Host for SimpleHost {
    fn clear(&mut self) {
        *self = Self::default();
    }

    fn add(&mut self, prop: &Prop) -> Result<BodyId, Unsupported> {
        Ok(self.world.add(prop.shape.clone(), prop.body).expect(VALID))
    }

    fn move_to(&mut self, id: BodyId, pose: Pose) {
        self.moves.push((id, pose));
    }

    fn remove(&mut self, id: BodyId) {
        self.world.remove(id).expect(VALID);
    }

    fn step(&mut self, _dt: f64) {
        self.world.end_tick();
        for (id, pose) in self.moves.drain(..) {
            self.world.move_to(id, pose).expect(VALID);
        }
    }

    fn lend(&mut self, borrower: &mut dyn FnMut(&dyn World)) {
        borrower(&self.world);
    }

    fn set_shape(&mut self, id: BodyId, shape: &Shape) -> Result<(), Unsupported> {
        self.world.set_shape(id, shape.clone()).expect(VALID);
        Ok(())
    }

    fn set_layers(&mut self, id: BodyId, layers: u32) -> Result<(), Unsupported> {
        let mut body = self.world.body(id).expect(VALID);
        body.layers = layers;
        self.world.set_body(id, body).expect(VALID);
        Ok(())
    }

    fn set_gravity(&mut self, gravity: DVec3) -> Result<(), Unsupported> {
        self.world.set_gravity(Gravity::Uniform(gravity)).expect(VALID);
        Ok(())
    }
}
