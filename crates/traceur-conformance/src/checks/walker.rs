//! A character that is played in both worlds at once.

use traceur::glam::DVec3;
use traceur::{Cache, Character, Controller, Event, Input, Mode, MoveId, State, Tuning};

use crate::rig::{Finding, Rig, TOLERANCE, mm, require};

pub(super) struct Walker {
    hosted: Character,
    reference: Character,
    /// Whether it gets a new cache for each tick, so that `revision` has no say.
    pub forgets: bool,
    /// Its modes and events in the host's world.
    pub modes: Vec<Mode>,
    pub events: Vec<Event>,
    /// The furthest that the two have been apart, in metres.
    pub worst: f64,
}

impl Walker {
    /// At the origin, with the default dials at another speed.
    pub(crate) fn new(speed: f64) -> Finding<Self> {
        let mut tuning = Tuning::default();
        tuning.walk.speed = speed;
        // A fast one would run up the walls that it is meant to grab.
        tuning.moves = tuning.moves.without(MoveId::WALL_RUN);
        let hosted = Character::new(&Controller::new(tuning)?, DVec3::ZERO);
        let reference = hosted.clone();
        let (modes, events) = (Vec::new(), Vec::new());
        Ok(Self { hosted, reference, forgets: false, modes, events, worst: 0.0 })
    }

    pub(crate) fn position(&self) -> DVec3 {
        self.hosted.state.position()
    }

    /// Plays one tick. `script` sees only the reference, so both get the same input.
    pub(crate) fn tick_all(
        rig: &mut Rig<'_>,
        walkers: &mut [Self],
        dt: f64,
        script: impl Fn(&State) -> Input,
    ) -> Finding<()> {
        rig.look(|world, reference| {
            for walker in walkers {
                let input = script(&walker.reference.state);
                (walker.hosted.input, walker.reference.input) = (input, input);
                // Gravity has checks of its own, and need not fail all the others.
                walker.reference.input.gravity = Some(world.gravity(walker.position()));
                if walker.forgets {
                    walker.hosted.cache = Cache::new();
                }
                walker.reference.tick(reference, dt)?;
                walker.events.extend(walker.hosted.tick(world, dt)?.events());
                walker.compare(dt)?;
            }
            Ok(())
        })
    }

    fn compare(&mut self, dt: f64) -> Finding<()> {
        let (at, wanted) = (self.position(), self.reference.state.position());
        let (error, speed) = (at.distance(wanted), self.hosted.controller.tuning().walk.speed);
        require!(
            error <= TOLERANCE,
            "at {speed} m/s and {:.0} Hz the character is at {at:.4}, {} from {wanted:.4}",
            1.0 / dt,
            mm(error)
        );
        self.worst = self.worst.max(error);
        let mode = self.hosted.state.mode();
        if !self.modes.contains(&mode) {
            self.modes.push(mode);
        }
        Ok(())
    }
}
