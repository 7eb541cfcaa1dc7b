//! What the user does to a session between its ticks.

use traceur::{Input, Tuning};
use traceur_level::Scene;

use super::{Lap, Script, Session};
use crate::{Error, controller_of};

/// How far a character may be moved to make room for it in a changed level, in metres.
const ROOM: f64 = 5.0;

impl Session {
    /// Ends the first character's script.
    pub fn take_over(&mut self) {
        self.scripts[0] = Script::default();
    }

    /// Changes the dials from the next tick on. An error changes nothing.
    pub fn set_tuning(&mut self, tuning: Tuning) -> Result<(), Error> {
        tuning.validate()?;
        (self.scene.tuning, self.lap, self.best) = (tuning, self.lap.untimed(), None);
        for (puppet, character) in self.puppets.iter_mut().zip(&self.scene.characters) {
            puppet.controller = controller_of(character, &self.scene)?;
        }
        Ok(())
    }

    /// Puts the player at a station on the next tick. Only a run from the first is timed.
    pub fn go_to_station(&mut self, index: usize) {
        self.lap = Lap::at(index.min(self.scene.stations.len().saturating_sub(1)));
        self.respawn();
    }

    /// Puts the player at the last station reached, or at the start, on the next tick.
    pub fn respawn(&mut self) {
        self.take_over();
        let station = self.scene.stations.get(self.lap.station());
        let start = (self.scene.characters[0].position, None);
        self.summons = Some(station.map_or(start, |station| (station.position, station.facing)));
    }

    /// Changes to another version of the level, with the player as near to where it was as there is
    /// room; or, if the scene's scripts were being played, with those from the start. The past is
    /// forgotten. An error changes nothing.
    pub fn reload(&mut self, mut scene: Scene) -> Result<(), Error> {
        let animator = self.posers[0].animator.clone();
        if self.has_cast {
            *self = Self::playing(scene)?;
            self.posers[0].dress(animator);
            return Ok(());
        }
        scene.start_tick = self.scene.start_tick + self.now();
        let mut next = Self::new(scene)?;
        let (state, player) =
            (self.performers()[0].state, &mut next.puppets[Scene::character_id(0)]);
        let world = next.arena.stage().world();
        let room =
            player.controller.free_place(state.position(), ROOM, world, &mut player.cache)?;
        next.summons = room.map(|place| (place, Some(state.facing())));
        next.lap = Lap::at(self.lap.station().min(next.scene.stations.len().saturating_sub(1)));
        next.posers[0].dress(animator);
        next.tick(&Input::default())?;
        next.frames.pop_front();
        next.cursor = 0;
        *self = next;
        Ok(())
    }
}
