//! What a game does to a character between ticks.

use glam::DVec3;

use super::{MAX_SPEED, State};
use crate::error::{Error, MAX_COORDINATE, check_vector};
use crate::math::{flatten, heading};

/// A character that is put up to this far from where it is, in metres, has only been corrected. It is a
/// sprint's tick at 15 Hz.
const NUDGE: f64 = 0.5;

/// A written velocity that rises by no more than this beyond the ground's slope, in m/s, does not leave it:
/// it may have been read as an `f32`.
const KEEPS_GROUND: f64 = 1e-3;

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

    /// Sets the character's [own velocity](Self::own_velocity), with no event. It leaves the ground if this rises
    /// faster than it did. A move that is under way goes on as it was: [`Self::launch`] ends that.
    pub fn set_velocity(&mut self, velocity: impl Into<DVec3>) -> Result<(), Error> {
        let (velocity, up) = (velocity.into(), self.up);
        check_vector("velocity", velocity, MAX_SPEED)?;
        if self.active.is_some() {
            return Ok(());
        }
        let lifts = velocity.dot(up) > self.velocity.dot(up).max(0.0) + KEEPS_GROUND;
        if lifts {
            // The rise is no jump's, so no button cuts it short.
            (self.ground, self.base, self.jump.coyote, self.jump.cuttable) =
                (None, None, None, false);
        }
        self.velocity = if self.ground.is_some() { flatten(velocity, up) } else { velocity };
        Ok(())
    }

    /// Puts the body's lowest point at `position`, and changes nothing else. Nothing is swept, and the next tick
    /// pushes it out of what it is then inside.
    pub fn nudge_to(&mut self, position: impl Into<DVec3>) -> Result<(), Error> {
        let position = position.into();
        check_vector("position", position, MAX_COORDINATE)?;
        (self.position, self.anchor) = (position, None);
        Ok(())
    }

    /// What an engine does when a game writes a character's position: [nudges](Self::nudge_to) it if that is within 0.5 m,
    /// and otherwise [teleports](Self::teleport) it. Gives whether it was a teleport.
    pub fn place(&mut self, position: impl Into<DVec3>) -> Result<bool, Error> {
        let position = position.into();
        match position.distance(self.position) <= NUDGE {
            true => self.nudge_to(position).map(|()| false),
            false => self.teleport(position).map(|()| true),
        }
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
