//! Keeps one body in the host up to date.

use godot::classes::{AnimatableBody3D, PhysicsBody3D, PhysicsServer3D};
use godot::prelude::*;
use traceur::{Aabb, Body, BodyId, MovedThing, Pose, Role, Track, World};

use super::exceptions::Exceptions;
use super::kind::Kind;
use super::parts::{Holder, Parts};
use super::placement::Placement;
use super::reading::Reading;
use super::source::{Key, Source};
use super::unlisted::body_transform;
use crate::convert::{alive, name_of, to_godot};
use crate::surface::TraceurSurface;

/// A body that has never been seen to change is read in full once in this many ticks while a character is near.
const QUIET_READS: u64 = 4;
/// Changes in a body's first ticks are only its setting up.
const SETTING_UP: u64 = 2;

/// How fresh a body that is near a character must be.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// A character is only near it.
    Place,
    /// One touches it, and falls or walks on as soon as it is switched off.
    Presence,
    /// One may start a move on it.
    All,
}

pub struct Tracked {
    pub id: BodyId,
    /// Its node, or else the one that it has been attached to.
    pub node: Option<Gd<Node3D>>,
    /// Its body on the server, unless it is an area or has many.
    pub body: Option<Rid>,
    pub kind: Kind,
    pub parts: Parts,
    pub placement: Placement,
    pub surface: Option<Gd<TraceurSurface>>,
    pub is_hinged: bool,
    pub exceptions: Exceptions,
    /// Its node, if that can have exceptions.
    excepter: Option<Gd<PhysicsBody3D>>,
    /// The tick on which it was first read, and that from which it is due to be read in full.
    born: Option<u64>,
    due: u64,
    /// Whether it travels, or has been seen to change.
    is_lively: bool,
    /// What the host was last told, or `None` if it is out of play.
    described: Option<Body>,
    is_in_play: bool,
    has_fault: bool,
}

impl Tracked {
    pub fn new(id: BodyId, node: Option<Gd<Node3D>>, kind: Kind, source: Source) -> Self {
        let (excepter, body) = match kind {
            Kind::Server(body, _) => (None, Some(body)),
            _ => node
                .clone()
                .and_then(|it| it.try_cast::<PhysicsBody3D>().ok())
                .map(|it| (it.clone(), it.get_rid()))
                .unzip(),
        };
        Self {
            id,
            node,
            body,
            born: None,
            due: 0,
            is_lively: kind.travels(),
            kind,
            parts: Parts::new(source),
            placement: Placement::new(),
            surface: None,
            is_hinged: false,
            exceptions: Exceptions::default(),
            excepter,
            described: None,
            is_in_play: true,
            has_fault: false,
        }
    }

    /// Reads where it is, and the rest only if that has changed. It has jumped there.
    pub fn read_transform(&mut self, reading: &mut Reading) {
        if self.is_there(reading) && self.locate(reading.tick) {
            self.publish(reading);
        }
    }

    /// Reads where a tick has taken it. It has travelled there if the `track` explains that: by default, its own.
    pub fn follow(&mut self, track: Option<&mut Track>, dt: f64, reading: &mut Reading) {
        if !self.is_there(reading) {
            return;
        }
        let has_moved = self.locate(reading.tick);
        let Placement { pose, from, track: own, jumps_until, .. } = &mut self.placement;
        let came_from = pose.as_ref().ok().and_then(|&pose| {
            let track = track.unwrap_or_else(|| own.get_or_insert(Track::new(pose)));
            if reading.tick <= *jumps_until || !self.kind.travels() {
                track.put(pose);
            }
            let surface = self.surface.as_ref().filter(|it| it.is_instance_valid());
            let speed = match surface {
                _ if track.pose() == pose => 0.0,
                Some(surface) if surface.bind().never_teleports => f64::INFINITY,
                _ => self.kind.speed(),
            };
            Some(track.follow(pose, speed, dt)[0]).filter(|&from| from != pose)
        });
        if std::mem::replace(from, came_from) != came_from || has_moved {
            self.publish(reading);
        }
    }

    /// Takes it to have been where it is now all along.
    pub fn settle(&mut self, reading: &mut Reading) {
        if self.is_there(reading) {
            self.locate(reading.tick);
            let Placement { pose, from, track, .. } = &mut self.placement;
            track.iter_mut().zip(pose.iter()).for_each(|(track, &pose)| track.put(pose));
            *from = None;
            self.read_all(&[], reading);
        }
    }

    /// Reads everything but where it has travelled and its shapes, and of those the ones under `keys` and a few others.
    pub fn read_all(&mut self, keys: &[Key], reading: &mut Reading) {
        if self.read_solid(keys, reading)
            && let Some(node) = &mut self.excepter
        {
            self.exceptions.read(node, &reading.departed);
            if !self.exceptions.is_empty() {
                reading.excepting.insert(self.id);
                self.is_lively = true;
            }
        }
    }

    /// The same, less its exceptions. Says whether it is there.
    fn read_solid(&mut self, keys: &[Key], reading: &mut Reading) -> bool {
        if !self.is_there(reading) {
            return false;
        }
        if self.born.is_none() || !self.kind.travels() {
            self.born.get_or_insert(reading.tick);
            self.locate(reading.tick);
        }
        self.describe(reading);
        self.read_parts(keys, reading);
        self.due = reading.tick + QUIET_READS;
        true
    }

    /// Reads as much as its nearness to a character calls for. Each call into the engine costs a twentieth of a tick.
    pub fn read_near(&mut self, keys: &[Key], need: Need, reading: &mut Reading) {
        // Its last full read may have been of other shapes.
        let is_due = reading.tick >= self.due || keys.len() > 1;
        match need {
            Need::Place if !self.is_lively && is_due => _ = self.read_solid(keys, reading),
            Need::Place if !self.is_lively => self.read_transform(reading),
            Need::Presence if !self.is_lively && !is_due && self.is_present(keys, reading) => {
                self.read_transform(reading)
            }
            _ => self.read_all(keys, reading),
        }
    }

    /// Reads it in full, unless all of it has only just been.
    pub fn read_in_turn(&mut self, reading: &mut Reading) {
        if reading.tick >= self.due || !self.parts.is_single() {
            self.read_all(&[], reading);
        }
    }

    /// Whether these of its shapes are sure to be in play still, as they were.
    fn is_present(&mut self, keys: &[Key], reading: &mut Reading) -> bool {
        self.is_there(reading)
            && self.described.is_some_and(|body| {
                body.layers == self.kind.layers(self.parts.source.object(), self.body)
            })
            && self.parts.are_as_enabled(keys)
    }

    fn note_change(&mut self, tick: u64) {
        self.is_lively |= self.born.is_some_and(|born| tick > born + SETTING_UP);
    }

    /// Puts its node where the host has put its body.
    pub fn show(&mut self, moved: &MovedThing, reading: &mut Reading) {
        let (Some(node), Some(body)) = (
            self.node.as_mut().filter(|it| it.is_instance_valid()),
            reading.host.world.body(self.id),
        ) else {
            return;
        };
        if let Ok(mut synced) = node.clone().try_cast::<AnimatableBody3D>() {
            // It would get there a tick late.
            synced.set_sync_to_physics(false);
        }
        node.set_global_transform(self.placement.transform_at(body.pose));
        if let Kind::Rigid(rigid) = &mut self.kind {
            rigid.set_linear_velocity(to_godot(moved.velocity));
            rigid.set_angular_velocity(Vector3::ZERO);
        }
        self.placement.put([body.previous_pose, body.pose], node.get_global_transform());
        self.described = Some(body);
    }

    /// Whether it reaches the place that it is given only after a step of physics.
    pub fn lags(&self) -> bool {
        let node = alive(&self.node);
        node.and_then(|it| it.try_cast::<AnimatableBody3D>().ok())
            .is_some_and(|it| it.is_sync_to_physics_enabled())
    }

    /// Follows the host's shift of the origin.
    pub fn shift_origin(&mut self, by: Vector3, reading: &Reading) {
        self.placement.shift_origin(by, reading.tick, matches!(self.kind, Kind::Animatable(_)));
        self.described = reading.host.world.body(self.id);
    }

    /// Adds the grid cells within bounds in the world.
    pub fn list_cells(&self, bounds: &Aabb, keys: &mut Vec<Key>) {
        if !self.node.as_ref().is_some_and(|node| node.is_instance_valid()) {
            return;
        }
        // All the layers of a flattened grid are in one place, so its cells are read in turn.
        let (Ok(pose), Some(shrink)) = (&self.placement.pose, self.placement.stretch.try_inverse())
        else {
            return;
        };
        let bounds = bounds.transformed(&pose.inverse());
        let (middle, half) =
            (shrink * bounds.center(), shrink.abs() * (bounds.max - bounds.center()));
        self.parts.source.list_cells(Aabb::new(middle - half, middle + half), keys);
    }

    fn is_there(&self, reading: &mut Reading) -> bool {
        let (Kind::Server(body, mode), space) = (&self.kind, reading.feeler.space) else {
            return self.node.as_ref().is_some_and(|node| node.is_instance_valid());
        };
        if !space.is_open() {
            return false;
        }
        let mut server = PhysicsServer3D::singleton();
        // Any other call logs an error for a body that has been freed.
        let is_there = server.body_get_direct_state(*body).is_some()
            && server.body_get_space(*body) == space.rid
            && server.body_get_mode(*body) == *mode;
        reading.lost.extend((!is_there).then_some(self.id));
        is_there
    }

    /// Reads its transform, and says whether that has changed.
    fn locate(&mut self, tick: u64) -> bool {
        let transform = match (&self.kind, &self.node) {
            (&Kind::Server(body, _), _) => body_transform(body),
            (_, node) => {
                node.as_ref().map_or(Transform3D::IDENTITY, |node| node.get_global_transform())
            }
        };
        self.placement
            .read(transform, tick)
            .inspect(|&is_stretched| self.parts.stale |= is_stretched)
            .is_some()
    }

    fn publish(&mut self, reading: &mut Reading) {
        self.describe(reading);
        if self.parts.stale {
            self.read_parts(&[], reading);
        }
    }

    fn read_parts(&mut self, keys: &[Key], reading: &mut Reading) {
        let role = self.described.map_or(Role::Solid, |body| body.role);
        let (node, placement) = (&self.node, &self.placement);
        let holder = Holder {
            id: self.id,
            role,
            stretch: placement.stretch,
            name: &|| name(node, placement),
        };
        if self.parts.read(keys, &holder, reading) {
            self.note_change(reading.tick);
        }
        self.enter_play(reading);
        if self.parts.source.has_unlisted() {
            reading.unlisted.insert(self.id);
        }
    }

    fn body_at(&mut self, pose: Pose, layers: u32) -> Result<Body, String> {
        let mut body = Body::new(pose);
        (body.previous_pose, body.layers) = (self.placement.from.unwrap_or(pose), layers);
        self.kind.describe(&mut body)?;
        if self.is_hinged && body.mass.is_some() {
            body.role = Role::Door { locked: false };
        }
        let parent = || alive(&self.node).map(Gd::upcast);
        self.surface
            .take_if(|surface| !surface.is_instance_valid() || surface.get_parent() != parent());
        if let Some(surface) = &mut self.surface {
            surface.bind_mut().describe(&mut body);
        }
        Ok(body)
    }

    fn describe(&mut self, reading: &mut Reading) {
        let layers = self.kind.layers(self.parts.source.object(), self.body);
        let body = self.placement.pose.clone().and_then(|pose| self.body_at(pose, layers));
        if body.is_ok() && body.as_ref().ok() == self.described.as_ref() {
            return;
        }
        let world = &mut reading.host.world;
        let body = body.and_then(|body| {
            world.set_body(self.id, body).map(|()| body).map_err(|error| error.to_string())
        });
        // Only what would collide is worth a message.
        let fault = body.as_ref().err().filter(|_| layers != 0);
        if let Some(fault) = fault.filter(|_| !self.has_fault) {
            godot_error!(
                "{}: characters pass through this, since {fault}",
                name(&self.node, &self.placement)
            );
        }
        self.has_fault = fault.is_some();
        self.note_change(reading.tick);
        let role = |body: Option<Body>| body.map(|body| std::mem::discriminant(&body.role));
        self.parts.stale |= body.is_ok() && role(body.clone().ok()) != role(self.described);
        self.described = body.ok();
        self.enter_play(reading);
    }

    /// One that nothing can meet is out of play, so that whoever holds it lets go. It stays where it was, to be watched.
    fn enter_play(&mut self, reading: &mut Reading) {
        let is_in_play =
            self.described.is_some_and(|body| body.layers != 0) && !self.parts.are_disabled();
        if std::mem::replace(&mut self.is_in_play, is_in_play) != is_in_play {
            reading.host.world.set_enabled(self.id, is_in_play).ok();
        }
    }
}

/// How a message names a body.
fn name(node: &Option<Gd<Node3D>>, placement: &Placement) -> String {
    match (node.as_ref().filter(|it| it.is_instance_valid()), &placement.pose) {
        (Some(node), _) => name_of(node),
        (None, Ok(pose)) => format!("A body with no node, at {}", to_godot(pose.position)),
        (None, Err(_)) => "A body with no node".into(),
    }
}
