//! What a game does to a character between ticks.

use glam::DVec3;

use super::{MAX_SPEED, State};
use crate::error::{Error, MAX_COORDINATE, check_vector};
use crate::math::heading;

impl State {
    /// Adds to the velocity, and ends any move. The character leaves the ground if this lifts it.
    pub fn knock_back(&mut self, velocity: impl Into<DVec3>) -> Result<(), Error> {
        let velocity = velocity.into();
        check_vector("knockback", velocity, MAX_SPEED)?;
        self.launch((self.velocity + self.carry + velocity).clamp_length_max(MAX_SPEED))?;
        self.thrown = true;
        Ok(())
    }

    /// Sets the velocity outright, and ends any move. The character leaves the ground if this lifts it.
    pub fn launch(&mut self, velocity: impl Into<DVec3>) -> Result<(), Error> {
        let velocity = velocity.into();
        check_vector("velocity", velocity, MAX_SPEED)?;
        self.velocity = velocity - self.carry;
        // A character that has only just been placed has nothing to be knocked out of.
        self.knocked = !self.placed;
        self.thrown |= self.knocked;
        Ok(())
    }

    /// Puts the body's lowest point at `position`, at rest, and ends any move. Cooldowns, modifiers and
    /// layers with no end run on. See `Controller::free_place` for finding room.
    pub fn teleport(&mut self, position: impl Into<DVec3>) -> Result<(), Error> {
        let position = position.into();
        check_vector("position", position, MAX_COORDINATE)?;
        *self = Self {
            up: self.up,
            facing: self.facing,
            heading: self.facing,
            height: self.height,
            // The move is told on the next tick, and may want to know what it was doing.
            active: self.active,
            memory: self.memory,
            airtime: self.airtime,
            elapsed: self.elapsed,
            held: self.held,
            jump: super::Jump { buffer: self.jump.buffer, ..Default::default() },
            cooldowns: self.cooldowns,
            extras: self.extras,
            sensors: self.sensors,
            traversals: self.traversals,
            reported_mode: self.reported_mode,
            teleports: self.teleports.wrapping_add(1),
            teleported: true,
            ..Self::new(position)
        };
        self.leave_surfaces();
        self.change_extras(|extras| extras.layers.retain(super::layers::Playing::is_endless));
        Ok(())
    }

    /// Changes where a character that has not been ticked starts, and the way it faces. All else that it
    /// has been given stays.
    pub fn move_start(&mut self, position: DVec3, facing: DVec3) {
        let facing = crate::math::direction(facing).unwrap_or(self.facing);
        let (velocity, extras) = (self.velocity, self.extras);
        *self = Self { facing, heading: facing, velocity, extras, ..Self::new(position) };
    }

    /// Takes `by` off the position, for a world whose origin has been moved there along with every
    /// body. Any move goes on, since moves keep their places in a body's own space.
    pub fn shift_origin(&mut self, by: impl Into<DVec3>) -> Result<(), Error> {
        let by = by.into();
        let position = self.position - by;
        check_vector("position", position, MAX_COORDINATE)?;
        self.position = position;
        if let Some(extras) = &mut self.extras {
            let asked = extras.request.as_mut().and_then(|request| request.spot.as_mut());
            extras.target.iter_mut().chain(asked).for_each(|spot| *spot = spot.shifted(by));
        }
        Ok(())
    }

    /// Turns the character to face a direction at once. One that points straight up or down changes nothing.
    pub fn face(&mut self, direction: impl Into<DVec3>) -> Result<(), Error> {
        let direction = direction.into();
        check_vector("facing", direction, MAX_COORDINATE)?;
        // Until the first tick, up is not known.
        let facing = if self.placed {
            crate::math::direction(direction)
        } else {
            heading(direction, self.up)
        };
        self.set_facing(facing.unwrap_or(self.facing));
        self.heading = self.facing;
        Ok(())
    }
}
