//! A scene's world together with the audit's copy of it.

use traceur::SimpleWorld;
use traceur_level::{Scene, Solid, Stage};

use crate::Error;
use crate::geometry::Geometry;

/// A clone shares its shapes.
#[derive(Clone)]
pub(crate) struct Set {
    pub stage: Stage,
    pub geometry: Geometry,
    bodies_change: bool,
    /// Whether every tick has the same world.
    pub is_timeless: bool,
}

impl Set {
    pub(crate) fn new(scene: &Scene) -> Result<Self, Error> {
        let stage = Stage::new(scene)?;
        let bodies_change = scene.solids.iter().any(Solid::changes);
        let is_timeless =
            !bodies_change && scene.gravity_changes.is_empty() && scene.unloaded.is_empty();
        Ok(Self { geometry: Geometry::of(stage.world()), stage, bodies_change, is_timeless })
    }

    /// Makes both copies ready for a tick.
    pub(crate) fn go_to(&mut self, tick: u64) -> Result<(), Error> {
        if tick != self.stage.last_tick() {
            self.stage.set_tick(tick)?;
            if self.bodies_change {
                self.geometry.follow(self.stage.world());
            }
        }
        Ok(())
    }

    pub(crate) fn world(&self) -> &SimpleWorld {
        self.stage.world()
    }
}
