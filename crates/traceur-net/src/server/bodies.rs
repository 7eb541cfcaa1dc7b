//! What a game does with the bodies that its server decides.

use traceur::glam::DVec3;
use traceur::{Body, BodyId, Impulse, Overlay, Pose, Shape, World};

use super::Server;
use crate::edit::Edit;
use crate::mail::MAX_BODY;
use crate::props::{Form, Order, Tie};
use crate::{Error, Level, PlayerId, wire};

/// The most bodies that a server decides at once.
pub(super) const MAX_BODIES: usize = 10_000;
/// The longest that a glide, or the wait for one, lasts, in seconds.
const LONGEST_GLIDE: f64 = 1e6;
/// The greatest impulse, in N·s.
const MAX_IMPULSE: f64 = 1e9;

impl Server {
    /// Adds a body that the server decides, and tells the clients of it. The server swings a door, and moves a
    /// load; any other stays until the game moves it. With the id of one of the level's bodies, it takes that one's place.
    pub fn add_body(&mut self, id: BodyId, shape: &Shape, body: Body) -> Result<(), Error> {
        self.admit(id, Form::of(shape, &body, Tie::None))
    }

    fn admit(&mut self, id: BodyId, form: Form) -> Result<(), Error> {
        if self.roster.props.get(id).is_some() {
            return Err(traceur::Error::DuplicateBody(id).into());
        }
        if PlayerId::of_key(id).is_some() {
            return Err(Error::Unsupported(format!(
                "the id {:#x} is among those that are kept for characters",
                id.0
            )));
        }
        traceur::Error::check_room(
            "bodies that a server decides",
            self.roster.props.iter().len() + 1,
            MAX_BODIES,
        )?;
        let hides_already = self.roster.host.world.contains(id);
        self.define(id, form)?;
        self.begin_life(id);
        if !hides_already {
            self.portraits.entry(id).or_default().hides_from = self.tick + 1;
        }
        Ok(())
    }

    fn define(&mut self, id: BodyId, form: Form) -> Result<(), Error> {
        let edit = Edit::Define(id, form.into());
        traceur::Error::check_room(
            "bytes in a body that is sent to clients",
            wire::size(&edit),
            MAX_BODY,
        )?;
        self.edit(edit)?;
        self.catalogue.note(id);
        Ok(())
    }

    /// Takes over the level's doors and loads, but for those whose places the game has taken.
    pub(super) fn take_over_things(&mut self, level: &dyn Level) -> Result<(), Error> {
        for thing in level.things() {
            if !self.roster.host.world.contains(thing.id) {
                let tie = if thing.is_moved { Tie::Pose } else { Tie::Presence };
                self.admit(thing.id, Form::of(&thing.shape, &thing.body, tie))?;
            }
        }
        Ok(())
    }

    /// Changes all of a body but its shape, as to lock a door. If its pose is another, it is [put there](Self::place_body).
    pub fn set_body(&mut self, id: BodyId, body: Body) -> Result<(), Error> {
        let found = self.roster.props.get(id).zip(self.roster.host.world.shape(id));
        let (prop, shape) = found.ok_or(traceur::Error::NoSuchBody(id))?;
        let form = prop.form.with_body(shape, &body);
        if prop.form.with_body(shape, &posed(body, prop.form.pose)) != prop.form {
            self.define(id, form)?;
        }
        if self.body(id).is_some_and(|old| old.pose != body.pose) {
            self.place_body(id, body.pose)
        } else {
            Ok(())
        }
    }

    /// Removes a body. If it has taken the place of one of the level's, that stays away too. Its id is free at once.
    pub fn remove_body(&mut self, id: BodyId) -> Result<(), Error> {
        self.roster.props.get(id).ok_or(traceur::Error::NoSuchBody(id))?;
        self.end_life(id);
        self.edit(Edit::Remove(id))?;
        self.catalogue.note(id);
        Ok(())
    }

    /// Moves a body during the coming tick, as the game's physics has. It carries and pushes. A client takes it to go on
    /// as it last did, so for a lift use [`Self::glide_body`].
    pub fn move_body(&mut self, id: BodyId, to: Pose) -> Result<(), Error> {
        self.edit(Edit::Steer(
            id,
            Order { start: self.tick, end: self.tick + 1, to, is_step: true },
        ))
    }

    /// Sends a body to a pose at an even pace: it sets off `after` so many seconds, and takes `seconds`. Clients know its
    /// whole way, so with a wait that is longer than their round trips, with jitter and a snapshot's interval, a rider is never corrected.
    /// It replaces any glide that has not begun.
    pub fn glide_body(
        &mut self,
        id: BodyId,
        to: Pose,
        after: f64,
        seconds: f64,
    ) -> Result<(), Error> {
        traceur::Error::check("the wait before a glide", after, 0.0, LONGEST_GLIDE)?;
        traceur::Error::check("the seconds of a glide", seconds, 0.0, LONGEST_GLIDE)?;
        let [wait, ticks] =
            [after, seconds].map(|time| (time * self.options.tick_rate).round() as u64);
        let start = self.tick + wait;
        self.edit(Edit::Steer(id, Order { start, end: start + ticks.max(1), to, is_step: false }))
    }

    /// Puts a body somewhere at once and at rest. It carries and pushes nothing, and a door counts as shut there.
    pub fn place_body(&mut self, id: BodyId, pose: Pose) -> Result<(), Error> {
        self.edit(Edit::Place(id, pose))
    }

    /// Strikes a load that has a mass, with an impulse in N·s. It does nothing to any other of the server's bodies.
    pub fn push_body(&mut self, id: BodyId, impulse: impl Into<DVec3>) -> Result<(), Error> {
        let impulse = impulse.into();
        traceur::Error::check_vector("impulse", impulse, MAX_IMPULSE)?;
        self.edit(Edit::Push(id, impulse.into()))
    }

    /// One of the bodies that the server decides, as the last tick left it.
    pub fn body(&self, id: BodyId) -> Option<Body> {
        self.roster.host.world.body(id)
    }

    /// All of them, each with its shape.
    pub fn bodies(&self) -> impl Iterator<Item = (BodyId, &Shape, &Body)> {
        self.roster.host.world.bodies()
    }

    /// The level with those bodies in it, as the last tick left it: for an enemy's probes and lines of sight.
    pub fn world<'a>(&'a self, level: &'a mut dyn Level) -> Result<Overlay<'a>, Error> {
        Ok(self.roster.host.world.over(level.at(self.tick)?))
    }

    /// What the characters did to bodies with a mass in the last tick, for the game's physics. The server has moved its loads by
    /// them already.
    pub fn impulses(&self) -> &[Impulse] {
        &self.roster.impulses.all
    }
}

fn posed(mut body: Body, pose: Pose) -> Body {
    body.pose = pose;
    body
}
