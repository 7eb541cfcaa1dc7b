//! A body's motion bit for bit, for a client that may touch it.

use serde::{Deserialize, Serialize};
use traceur::glam::DVec3;
use traceur::{Body, BodyId, Error, Host, Impulse, Pose, Role, Thing, World};

use super::{Leg, Props};
use crate::wire::MAX_TICK;

/// The most legs that a client is told of: the last, the one under way and the next.
const MAX_LEGS: usize = 3;

/// It stays the same from tick to tick for a body that rests or glides, which then costs next to nothing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    /// None, if the legs give it.
    pose: Option<Pose>,
    thing: Thing,
    legs: Vec<Leg>,
    /// The impulse that the game's physics is about to give it.
    push: Option<DVec3>,
}

impl Props {
    /// The record of a body after tick `now`, and the last tick through which it has moved.
    pub(crate) fn record(
        &self,
        host: &Host,
        id: BodyId,
        impulses: &[Impulse],
        now: u64,
    ) -> Option<(Record, u64)> {
        let (prop, body) = (self.get(id)?, host.world.body(id)?);
        let legs = match prop.legs.back() {
            Some(&leg) if leg.is_step => {
                Vec::from_iter((leg.end == now && leg.from != leg.to).then_some(leg))
            }
            _ => prop.legs.iter().skip(prop.legs.len().saturating_sub(MAX_LEGS)).copied().collect(),
        };
        let pose = (legs.is_empty() || prop.slides).then_some(body.pose);
        let pushes = impulses.iter().filter(|it| it.body == id && !prop.slides);
        let push = pushes.map(|it| it.impulse).reduce(|all, it| all + it);
        Some((Record { pose, thing: host.thing(id), legs, push }, prop.done))
    }

    /// Has a client play a body on from its record.
    pub(crate) fn restore(
        &mut self,
        host: &mut Host,
        level: &(dyn World + Sync),
        id: BodyId,
        (record, done): (&Record, u64),
    ) -> Result<(), Error> {
        let tick_rate = self.tick_rate;
        let prop = self.get_mut(id)?;
        let step = record.legs.last().filter(|leg| leg.is_step);
        (prop.legs, prop.coasts) = (record.legs.iter().copied().collect(), step.is_some());
        (prop.done, prop.is_live, prop.slides) = (done, true, false);
        host.world.set_enabled(id, true)?;
        host.set_thing(id, record.thing)?;
        let given = || Some(prop.course(done)?[1].then(&host.swing_of(id)));
        let pose = record.pose.or_else(given).unwrap_or(prop.form.pose);
        host.world.teleport(id, pose)?;
        let body = host.world.body(id).ok_or(Error::NoSuchBody(id))?;
        prop.slides = body.role == Role::Load && step.is_none();
        // The game's physics moves this one. A push is foreseen as if it were a load.
        if !prop.slides
            && !prop.glides()
            && body.mass.is_some()
            && !matches!(body.role, Role::Door { .. })
        {
            let velocity = step.map_or_else(Default::default, |leg| {
                (leg.to.position - leg.from.position) * tick_rate
            });
            let gain = record.push.zip(body.mass).map_or(DVec3::ZERO, |(push, mass)| push / mass);
            if host.loosen(level, id, velocity + gain) {
                (prop.slides, prop.coasts) = (true, false);
                prop.legs.clear();
            }
        }
        Ok(())
    }

    /// Has a client leave a body where it was last seen, or take it out of play if it is out of sight.
    pub(crate) fn park(
        &mut self,
        host: &mut Host,
        id: BodyId,
        pose: Option<Pose>,
    ) -> Result<(), Error> {
        self.get_mut(id)?.is_live = false;
        host.world.set_enabled(id, pose.is_some())?;
        pose.map_or(Ok(()), |pose| host.world.teleport(id, pose))
    }
}

impl Record {
    /// Guards against a damaged message.
    pub(crate) fn is_sound(&self) -> bool {
        let poses = self.legs.iter().flat_map(|leg| [leg.from, leg.to]).chain(self.pose);
        self.legs.len() <= MAX_LEGS
            && self.push.is_none_or(DVec3::is_finite)
            && self.legs.iter().all(|leg| leg.start < leg.end && leg.end < MAX_TICK)
            && poses.into_iter().all(|pose| Body::new(pose).validate().is_ok())
    }
}
