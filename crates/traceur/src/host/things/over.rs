//! Things in a level that lives elsewhere, each of which can be saved and put back alone: what a server
//! and its clients need.

use glam::{DQuat, DVec3};
use traceur_kernel::{Block, BodyId, Error, World};

use super::loads::{Load, floor_of};
use crate::host::Host;

/// What a host knows of a door or a load besides its pose. The default is that of one just added.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Thing {
    swing: Option<(DVec3, DQuat)>,
    load: Option<Load>,
}

impl Thing {
    /// What it lies on.
    pub fn floor(&self) -> Option<BodyId> {
        self.load?.floor
    }

    /// Its velocity relative to that, in m/s.
    pub fn velocity(&self) -> DVec3 {
        self.load.map_or(DVec3::ZERO, |load| load.velocity)
    }

    /// This thing with another velocity, as when it is struck.
    #[must_use]
    pub fn with_velocity(self, velocity: DVec3) -> Self {
        Self { load: Some(Load { velocity, ..self.load.unwrap_or_default() }), ..self }
    }
}

impl Host {
    /// What it knows of a door or a load.
    pub fn thing(&self, id: BodyId) -> Thing {
        Thing {
            swing: self.things.swings.get(&id).copied(),
            load: self.things.loads.get(&id).copied(),
        }
    }

    /// Takes what [`Self::thing`] gave. The body's pose is set apart.
    pub fn set_thing(&mut self, id: BodyId, Thing { swing, load }: Thing) -> Result<(), Error> {
        let is_sound = swing.is_none_or(|(by, turn)| by.is_finite() && turn.is_normalized());
        if !is_sound || load.is_some_and(|load| !load.is_sound()) {
            return Err(Error::DamagedSave);
        }
        self.world.removed.retain(|&gone| gone != id);
        self.scratch.resting.remove(&id);
        (_, _) = (self.things.swings.remove(&id), self.things.loads.remove(&id));
        self.things.swings.extend(swing.map(|swing| (id, swing)));
        self.things.loads.extend(load.map(|load| (id, load)));
        Ok(())
    }

    /// Has any body with a mass be pushed and slide as a load does, from a velocity, if it lies on something:
    /// a guess at what a physics engine will do with it. Gives whether it does.
    pub fn loosen(&mut self, level: &(dyn World + Sync), id: BodyId, velocity: DVec3) -> bool {
        let Some((body, bounds)) = self.world.body(id).zip(self.world.bounds(id)) else {
            return false;
        };
        let (block, world) = (Block::of(&body.pose, bounds), self.world.over(level));
        let floor = floor_of(id, &block, &body, &world, &mut self.scratch.cache);
        self.things.loads.extend(floor.map(|_| (id, Load { floor, velocity, was_carried: false })));
        floor.is_some()
    }

    /// As [`Self::move_things`], for these loads alone, and with the host's bodies laid [over](crate::SimpleWorld::over) a level.
    pub fn move_loads_over(
        &mut self,
        level: &(dyn World + Sync),
        loads: Vec<BodyId>,
        dt: f64,
    ) -> Result<(), Error> {
        self.begin(dt)?;
        self.world.reshaped.clear();
        if loads.is_empty() { Ok(()) } else { self.move_loads(Some(level), loads, dt) }
    }

    /// As [`Self::place_things`], over a level, for the characters that have played this tick and the loads that take its pushes.
    pub fn place_things_over(
        &mut self,
        level: &(dyn World + Sync),
        has_played: impl Fn(BodyId) -> bool,
        takes_pushes: impl Fn(BodyId) -> bool,
    ) -> Result<(), Error> {
        self.carry_out(Some(level), has_played, takes_pushes)
    }
}
