//! The bodies that a server decides, laid over the level: what moves each, and who has touched it.

mod form;
mod leg;
mod record;

use std::collections::{BTreeMap, VecDeque};

use traceur::glam::DVec3;
use traceur::{Body, BodyId, Character, Error, Handling, Host, Pose, Role, Shape, Thing, World};

pub(crate) use self::form::{Form, Tie};
use self::leg::Leg;
pub(crate) use self::leg::{Order, between};
pub(crate) use self::record::Record;
use crate::PlayerId;
use crate::wire::{MAX_PATIENCE, MAX_TICK};

/// For so many seconds after a character has touched a body, the two keep the same time.
const KEEPING: f64 = 2.0;

#[derive(Debug)]
pub(crate) struct Prop {
    pub form: Form,
    /// As the form gives it.
    pub body: Body,
    /// Those that a late tick may still need, oldest first.
    legs: VecDeque<Leg>,
    /// Whether its only leg is a client's guess, which has no end.
    coasts: bool,
    /// Whether the host moves it as a load.
    slides: bool,
    /// The last tick through which it has slid.
    done: u64,
    /// Who has pushed, held or stood on it of late, and on which tick.
    touches: Vec<(PlayerId, u64)>,
    /// How often it has been put elsewhere at once.
    pub teleports: u32,
    /// Whether it is played. A client plays only those that are near.
    is_live: bool,
}

impl Prop {
    /// Its poses at the start and the end of a tick, if the game has given it any.
    fn course(&self, tick: u64) -> Option<[Pose; 2]> {
        let ticks = [tick.saturating_sub(1), tick];
        let leg = self.legs.iter().rfind(|leg| leg.start < tick).or(self.legs.front())?;
        let is_free = self.slides && !(leg.start + 1..=leg.end).contains(&tick);
        (!is_free).then(|| {
            ticks.map(|tick| if self.coasts { leg.carried_on(tick) } else { leg.at(tick) })
        })
    }

    /// Whether the game has given it a way that every client can follow.
    pub(crate) fn glides(&self) -> bool {
        self.legs.back().is_some_and(|leg| !leg.is_step)
    }
}

/// The bodies themselves are in the world of a host, which every call takes.
#[derive(Debug)]
pub(crate) struct Props {
    all: BTreeMap<BodyId, Prop>,
    /// Removed, but still in the world, switched off, until it is known that the level has no such body to hide.
    buried: Vec<BodyId>,
    tick_rate: f64,
}

impl Props {
    pub(crate) fn new(tick_rate: f64) -> Self {
        Self { all: BTreeMap::new(), buried: Vec::new(), tick_rate }
    }

    pub(crate) fn get(&self, id: BodyId) -> Option<&Prop> {
        self.all.get(&id)
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (BodyId, &Prop)> {
        self.all.iter().map(|(&id, prop)| (id, prop))
    }

    fn get_mut(&mut self, id: BodyId) -> Result<&mut Prop, Error> {
        self.all.get_mut(&id).ok_or(Error::NoSuchBody(id))
    }

    /// Adds a body after tick `now`. One that is here already keeps its pose and its motion.
    pub(crate) fn define(
        &mut self,
        host: &mut Host,
        id: BodyId,
        form: Form,
        now: u64,
    ) -> Result<(), Error> {
        let (shape, mut body) = form.build()?;
        let slides = body.role == Role::Load;
        if let Some(prop) = self.all.get_mut(&id) {
            let is_enabled = host.world.body(id).is_some();
            host.world.set_enabled(id, true)?;
            let old = host.world.body(id).unwrap_or(body);
            (body.previous_pose, body.pose, prop.form, prop.slides) =
                (old.previous_pose, old.pose, form, slides);
            prop.body = body;
            host.world.set_shape(id, shape)?;
            host.world.set_body(id, body)?;
            return host.world.set_enabled(id, is_enabled);
        }
        self.buried.retain(|&buried| buried != id);
        _ = host.world.remove(id);
        host.world.insert(id, shape, body)?;
        let (legs, touches) = Default::default();
        let prop = Prop {
            form,
            body,
            legs,
            coasts: false,
            slides,
            done: now,
            touches,
            teleports: 0,
            is_live: true,
        };
        self.all.insert(id, prop);
        Ok(())
    }

    /// Any body of the level with this id stays hidden.
    pub(crate) fn remove(&mut self, host: &mut Host, id: BodyId) -> Result<(), Error> {
        self.all.remove(&id);
        self.buried.push(id);
        _ = host.world.remove(id);
        host.world.insert(id, Shape::sphere(1.0)?, Body::default())?;
        host.world.set_enabled(id, false)
    }

    /// Puts a body somewhere at once, at rest and, if it is a door, shut.
    pub(crate) fn place(&mut self, host: &mut Host, id: BodyId, pose: Pose) -> Result<(), Error> {
        let prop = self.get_mut(id)?;
        host.world.teleport(id, pose)?;
        prop.legs.clear();
        prop.teleports = prop.teleports.wrapping_add(1);
        if prop.form.tie == Tie::Pose {
            prop.form.tie = Tie::Presence;
        }
        host.set_thing(id, Thing::default())
    }

    /// Sends a body to a pose, from wherever it is at the end of tick `start`, in place of any leg that has not begun by `now`.
    pub(crate) fn steer(
        &mut self,
        host: &Host,
        id: BodyId,
        order: Order,
        now: u64,
    ) -> Result<(), Error> {
        let (Order { start, end, to, is_step }, prop) = (order, self.get_mut(id)?);
        Body::new(to).validate()?;
        Error::check("the ticks of a body's leg", end as f64 - start as f64, 1.0, MAX_TICK as f64)?;
        prop.legs.retain(|old| old.start < now);
        let swing = host.swing_of(id);
        let shut = |body: Body| {
            if swing == Pose::IDENTITY { body.pose } else { body.pose.then(&swing.inverse()) }
        };
        let given = prop.course(start).map(|[_, pose]| pose);
        let from = given.or_else(|| host.world.body(id).map(shut)).unwrap_or(prop.form.pose);
        prop.legs.push_back(Leg { start, end, from, to, is_step });
        Ok(())
    }

    /// Poses the bodies that the game or the level moves, and slides those loads whose turn it is. `has_played`
    /// says whether a character will have played this tick, or has gone.
    pub(crate) fn begin_tick(
        &mut self,
        host: &mut Host,
        level: &(dyn World + Sync),
        tick: u64,
        has_played: impl Fn(PlayerId) -> bool,
    ) -> Result<(), Error> {
        host.world.end_tick();
        for id in self.buried.drain(..).filter(|&id| level.body(id).is_none()) {
            _ = host.world.remove(id);
        }
        let [keeping, patience] =
            [KEEPING, MAX_PATIENCE].map(|time| (time * self.tick_rate) as u64);
        let mut due = Vec::new();
        for (&id, prop) in self.all.iter_mut().filter(|(_, prop)| prop.is_live) {
            prop.touches.retain(|&(_, when)| tick <= when + keeping);
            while !prop.coasts && prop.legs.front().is_some_and(|leg| leg.end + patience < tick) {
                prop.legs.pop_front();
            }
            // A load waits for one who alone has it in hand, so that late inputs meet it as they did on the client.
            let waits = matches!(prop.touches[..], [(keeper, _)] if !has_played(keeper));
            if prop.slides && (prop.done >= tick || waits) {
                continue;
            }
            prop.done = prop.done.max(tick);
            if !pose(host, id, prop, level, tick)? && prop.slides {
                due.push(id);
            }
        }
        host.move_loads_over(level, due, 1.0 / self.tick_rate)
    }

    /// Notes what a character has touched in the tick that it has just played.
    pub(crate) fn note(&mut self, host: &Host, player: PlayerId, character: &Character, tick: u64) {
        let report = character.report();
        let handled = report
            .handling()
            .iter()
            .map(|(&Handling::Swing { body, .. } | &Handling::Hold { body, .. })| body);
        let pushed = report.impulses().iter().map(|impulse| impulse.body);
        for id in handled.chain(pushed).chain(character.state.base()) {
            if let Some(prop) = self.all.get_mut(&id) {
                prop.touches.retain(|touch| touch.0 != player);
                // One that has lain still is as it was on a late tick, so it can go back to that.
                let thing = host.thing(id);
                if prop.touches.is_empty()
                    && thing.floor().is_some()
                    && thing.velocity() == DVec3::ZERO
                {
                    prop.done = prop.done.min(tick);
                }
                prop.touches.push((player, tick));
            }
        }
    }

    /// Whether a load is at this tick. One that is not would take a late player's whole push on each tick that it makes up.
    pub(crate) fn is_at(&self, id: BodyId, tick: u64) -> bool {
        self.get(id).is_some_and(|prop| prop.done == tick)
    }

    /// Whether a player who has this body near sees it as it is predicted, and not in the past as the others are.
    pub(crate) fn is_present_to(&self, id: BodyId, player: PlayerId) -> bool {
        let is_pushed_about = |body: Body| body.mass.is_some() || body.role.is_movable();
        let is_touched =
            self.get(id).is_some_and(|prop| prop.touches.iter().any(|touch| touch.0 == player));
        is_touched || !self.get(id).is_some_and(|prop| is_pushed_about(prop.body))
    }

    /// Changes a load's velocity by an impulse.
    pub(crate) fn push(&self, host: &mut Host, id: BodyId, impulse: DVec3) -> Result<(), Error> {
        let body = host.world.body(id).ok_or(Error::NoSuchBody(id))?;
        let Some(mass) = body.mass.filter(|_| body.role == Role::Load) else { return Ok(()) };
        let thing = host.thing(id);
        host.set_thing(id, thing.with_velocity(thing.velocity() + impulse / mass))
    }
}

/// Poses a body as the game or the level says, and gives whether either does.
fn pose(
    host: &mut Host,
    id: BodyId,
    prop: &Prop,
    level: &dyn World,
    tick: u64,
) -> Result<bool, Error> {
    let mut poses = prop.course(tick);
    if prop.form.tie != Tie::None {
        let original = level.body(id);
        host.world.set_enabled(id, original.is_some())?;
        let followed = original.filter(|_| prop.form.tie == Tie::Pose && !host.was_carried(id));
        poses = poses.or(followed.map(|body| [body.previous_pose, body.pose]));
    }
    let Some((mut body, poses)) = host.world.body(id).zip(poses) else { return Ok(false) };
    let swing = host.swing_of(id);
    [body.previous_pose, body.pose] =
        poses.map(|pose| if swing == Pose::IDENTITY { pose } else { pose.then(&swing) });
    host.world.set_body(id, body)?;
    if prop.slides && host.thing(id).velocity() != DVec3::ZERO {
        host.set_thing(id, host.thing(id).with_velocity(DVec3::ZERO))?;
    }
    Ok(true)
}
