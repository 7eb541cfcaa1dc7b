//! What is read from the simulation.

use traceur::glam::DVec3;
use traceur::math::flatten;
use traceur::tuning::BodyTuning;
use traceur::{BodyId, Character, Controller, Ignoring, Mode, Pose, State, TICK_LENGTHS, World};

use crate::error::{Error, check, check_vector};

/// A body this much further than its speed explains has been teleported, in metres.
const TELEPORT: f64 = 1.5;

/// A character as this crate sees it. It is only read, so looks never feed back.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    pub(crate) controller: &'a Controller,
    pub(crate) state: &'a State,
    pub(crate) facing: DVec3,
}

impl<'a> From<&'a Character> for Subject<'a> {
    fn from(character: &'a Character) -> Self {
        Self::new(&character.controller, &character.state)
    }
}

impl<'a> Subject<'a> {
    /// For a game that keeps states apart from a [`Character`].
    pub fn new(controller: &'a Controller, state: &'a State) -> Self {
        Self { controller, state, facing: state.facing() }
    }

    /// This character drawn facing another way, as a model that turns smoothly is. A direction
    /// with no level part changes nothing.
    pub fn facing(self, direction: DVec3) -> Self {
        Self { facing: flatten(direction, self.state.up()).normalize_or(self.facing), ..self }
    }

    pub(crate) fn check(&self, dt: f64) -> Result<(), Error> {
        check("dt", dt, *TICK_LENGTHS.start(), *TICK_LENGTHS.end())?;
        check_vector("state.position", self.state.position())
    }

    pub(crate) fn right(&self) -> DVec3 {
        self.facing.cross(self.state.up())
    }

    /// The level part of the velocity over what is ridden.
    pub(crate) fn travel(&self) -> DVec3 {
        flatten(self.state.relative_velocity(), self.state.up())
    }

    /// How fast it sinks toward what it rides, or 0.
    pub(crate) fn fall(&self) -> f64 {
        (-self.state.relative_velocity().dot(self.state.up())).max(0.0)
    }

    pub(crate) fn is_on_foot(&self) -> bool {
        self.state.mode() == Mode::Ground
            || self.state.mode() == Mode::Sit && self.state.is_grounded()
    }

    /// The height now, which a state does not know before its first tick.
    pub(crate) fn height(&self) -> f64 {
        let height = self.state.height();
        if height > 0.0 { height } else { self.body().height }
    }

    pub(crate) fn body(&self) -> BodyTuning {
        self.controller.body_of(self.state)
    }

    pub(crate) fn layers(&self) -> u32 {
        self.body().collides_with
    }

    /// A world without the bodies that it passes through.
    pub(crate) fn meets<'w>(&self, world: &'w dyn World) -> Ignoring<'w> {
        Ignoring::new(world, self.state)
    }
}

/// Tells the character's own motion from that of what it rides.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ride {
    base: Option<(BodyId, Pose)>,
    position: Option<DVec3>,
}

pub(crate) struct Ridden {
    /// How the base has moved since the last update.
    pub shift: Pose,
    /// How the character has moved over it.
    pub moved: DVec3,
}

impl Ride {
    pub(crate) fn shift_origin(&mut self, by: DVec3) {
        self.position
            .iter_mut()
            .chain(self.base.iter_mut().map(|base| &mut base.1.position))
            .for_each(|it| *it -= by);
    }

    /// `None` the first time, and after a teleport.
    pub(crate) fn update(
        &mut self,
        subject: Subject<'_>,
        world: &dyn World,
        dt: f64,
    ) -> Option<Ridden> {
        let state = subject.state;
        let base = state.base().and_then(|id| Some((id, world.body(id)?)));
        let shift = base.map_or(Pose::IDENTITY, |(id, body)| {
            let before = self.base.filter(|last| last.0 == id);
            let before = before.map_or(body.previous_pose, |last| last.1);
            let belt = if subject.is_on_foot() {
                body.conveyor_at(state.position(), dt) * dt
            } else {
                DVec3::ZERO
            };
            Pose::at(belt).then(&body.pose).then(&before.inverse())
        });
        self.base = base.map(|(id, body)| (id, body.pose));
        let moved = state.position() - shift.to_world(self.position.replace(state.position())?);
        let explained = 2.0 * state.velocity().length() * dt + TELEPORT;
        (moved.length() <= explained).then_some(Ridden { shift, moved })
    }
}
