//! Keeps one node's body in the host up to date.

use std::collections::{BTreeMap, BTreeSet};

use godot::classes::Shape3D;
use godot::prelude::*;
use traceur::glam::{DAffine3, DMat3};
use traceur::{Aabb, Body, BodyId, Host, Part, Pose, Role, Shape, ShapeKind, SimpleWorld};

use super::geometry::convert;
use super::kind::Kind;
use super::shapes::Shapes;
use super::source::{Fingerprint, Key, Source};
use crate::convert::{ErrorLatch, accept, matrix, same_stretch, split, to_traceur};
use crate::surface::TraceurSurface;

/// How many keys that no character is near are read on each full read.
const KEYS_IN_TURN: usize = 4;

/// Spreads keys over the indices of parts, leaving room after each. Saved states depend on it.
const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;

/// What a node is read into.
pub struct Reading {
    pub host: Host,
    pub shapes: Shapes,
    pub tick: u64,
}

pub struct Tracked {
    pub id: BodyId,
    pub node: Gd<Node3D>,
    pub kind: Kind,
    pub source: Source,
    pub surface: Option<Gd<TraceurSurface>>,
    pub is_hinged: bool,
    /// The last tick on which a change of place is a jump, which carries and pushes nothing.
    pub jumps_until: u64,
    /// The last tick on which its node may still be where it was before a shift, and that shift.
    lag: (u64, Vector3),
    /// Whether all its shapes must be read again.
    pub stale: bool,
    /// The resources that its shapes were made from.
    pub resources: BTreeSet<InstanceId>,
    /// The tick on which its transform was last read, and that transform.
    seen: Option<(u64, Transform3D)>,
    /// Its pose a tick ago and now, unless its transform cannot be used.
    sweep: Result<[Pose; 2], String>,
    stretch: DMat3,
    fingerprints: BTreeMap<Key, Fingerprint>,
    backlog: Vec<Key>,
    errors: ErrorLatch,
    reported: BTreeSet<InstanceId>,
}

impl Tracked {
    pub fn new(id: BodyId, node: Gd<Node3D>, kind: Kind, source: Source) -> Self {
        Self {
            id,
            node,
            kind,
            source,
            surface: None,
            is_hinged: false,
            jumps_until: 0,
            lag: (0, Vector3::ZERO),
            stale: true,
            resources: BTreeSet::new(),
            seen: None,
            sweep: Err(String::new()),
            stretch: DMat3::IDENTITY,
            fingerprints: BTreeMap::new(),
            backlog: Vec::new(),
            errors: ErrorLatch::default(),
            reported: BTreeSet::new(),
        }
    }

    /// Reads where it is, and the rest only if it has moved or stopped.
    pub fn read_transform(&mut self, reading: &mut Reading) {
        if self.node.is_instance_valid() && self.locate(reading.tick) {
            self.describe(&mut reading.host.world);
            if self.stale {
                self.read_all(&mut Vec::new(), reading);
            }
        }
    }

    /// Takes it to have been where it is now all along.
    pub fn settle(&mut self, reading: &mut Reading) {
        self.seen = None;
        self.read_all(&mut Vec::new(), reading);
    }

    /// Follows the host's shift of the origin.
    pub fn shift_origin(&mut self, by: Vector3, tick: u64) {
        self.seen.iter_mut().for_each(|(_, transform)| transform.origin -= by);
        self.sweep.iter_mut().flatten().for_each(|pose| pose.position -= to_traceur(by));
        if let Kind::Animatable(_) = self.kind {
            self.lag = (tick + 1, if self.lag.0 > tick { self.lag.1 + by } else { by });
        }
    }

    /// Reads everything but its shapes, and of those the ones under `keys` and a few others.
    pub fn read_all(&mut self, keys: &mut Vec<Key>, reading: &mut Reading) {
        if !self.node.is_instance_valid() {
            return;
        }
        self.locate(reading.tick);
        self.describe(&mut reading.host.world);
        let regrouped = self.source.read_layout();
        if regrouped && let Some(library) = self.source.library() {
            self.resources.insert(library.instance_id());
            reading.shapes.watch(library.upcast());
            self.stale = true;
        }
        let stale = std::mem::take(&mut self.stale);
        if stale || regrouped || self.backlog.is_empty() {
            self.backlog.clear();
            self.source.list_keys(&mut self.backlog);
            self.backlog.extend(self.fingerprints.keys());
        }
        let turn = if stale || regrouped { usize::MAX } else { KEYS_IN_TURN };
        keys.extend(self.backlog.drain(self.backlog.len().saturating_sub(turn)..));
        keys.sort_unstable();
        keys.dedup();
        // A grid that has lost its library keeps its fingerprints, but not its shapes.
        let all = stale || regrouped && self.source.object().is_none();
        for key in keys.drain(..) {
            let fingerprint = self.source.fingerprint(key);
            if all || fingerprint != self.fingerprints.get(&key).copied() {
                self.read_parts(key, fingerprint, reading);
            }
        }
    }

    /// Adds the grid cells within bounds in the world.
    pub fn list_cells(&self, bounds: &Aabb, keys: &mut Vec<Key>) {
        // All the layers of a flattened grid are in one place, so its cells are read in turn.
        let (Ok([_, pose]), Some(shrink)) = (&self.sweep, self.stretch.try_inverse()) else {
            return;
        };
        let bounds = bounds.transformed(&pose.inverse());
        let (middle, half) =
            (shrink * bounds.center(), shrink.abs() * (bounds.max - bounds.center()));
        self.source.list_cells(Aabb::new(middle - half, middle + half), keys);
    }

    /// Reads its transform once in a tick, and says whether its sweep has changed.
    fn locate(&mut self, tick: u64) -> bool {
        if self.seen.is_some_and(|(seen, _)| seen == tick) {
            return false;
        }
        let mut transform = self.node.get_global_transform();
        // With `sync_to_physics`, a node that is moved goes back to its place of the last step.
        if let Some((_, last)) = self.seen.filter(|_| tick <= self.lag.0) {
            let (read, shifted) = (transform.origin, transform.origin - self.lag.1);
            if shifted.distance_to(last.origin) < read.distance_to(last.origin) {
                transform.origin = shifted;
            }
        }
        let before = self.seen.replace((tick, transform)).map(|(_, before)| before);
        if before == Some(transform) {
            let Ok([from, to]) = &mut self.sweep else { return false };
            return std::mem::replace(from, *to) != *to;
        }
        let travels = before.is_some() && tick > self.jumps_until && self.kind.travels();
        let from = self.sweep.as_ref().ok().filter(|_| travels).map(|&[_, last]| last);
        self.sweep =
            split(matrix(transform.basis), to_traceur(transform.origin)).map(|(pose, stretch)| {
                if !same_stretch(&self.stretch, &stretch) {
                    (self.stretch, self.stale) = (stretch, true);
                }
                [from.unwrap_or(pose), pose]
            });
        true
    }

    fn describe(&mut self, world: &mut SimpleWorld) {
        let layers = self.kind.layers(self.source.object());
        self.surface.take_if(|surface| {
            !surface.is_instance_valid() || surface.get_parent() != Some(self.node.clone().upcast())
        });
        let body = self.sweep.clone().and_then(|[from, to]| {
            let mut body = Body::new(to);
            (body.previous_pose, body.layers) = (from, layers);
            self.kind.describe(&mut body)?;
            if self.is_hinged && body.mass.is_some() {
                body.role = Role::Door { locked: false };
            }
            if let Some(surface) = &self.surface {
                surface.bind().describe(&mut body.surface);
            }
            body.validate().map(|()| body).map_err(|error| error.to_string())
        });
        let body = body.map_err(|fault| format!("characters pass through this, since {fault}"));
        // Only what would collide is worth a message.
        let body = if layers == 0 { body.ok() } else { self.errors.accept(&self.node, body) };
        // Out of play, it stays where it was, so that it is watched while a character is near.
        let is_in_play = body.is_some_and(|body| world.set_body(self.id, body).is_ok());
        world.set_enabled(self.id, is_in_play).ok();
    }

    fn read_parts(&mut self, key: Key, fingerprint: Option<Fingerprint>, reading: &mut Reading) {
        let Some(fingerprint) = fingerprint else {
            self.fingerprints.remove(&key);
            return drop(reading.host.world.set_parts(self.id, key, []));
        };
        self.fingerprints.insert(key, fingerprint);
        let enabled = !matches!(fingerprint, Fingerprint::Owner { disabled: true, .. });
        let mut parts = Vec::new();
        for (shape, transform) in self.source.shapes(key, fingerprint) {
            match self.part(&shape, transform, &mut reading.shapes) {
                Ok(part) => parts.extend(part),
                Err(fault) if enabled && self.reported.insert(shape.instance_id()) => {
                    let (name, class) = (self.source.name(key), shape.get_class());
                    godot_error!("{name}: characters pass through this {class}, since {fault}");
                }
                Err(_) => {}
            }
        }
        let first = (key.wrapping_mul(SPREAD) >> 32) as u32;
        let parts = parts.into_iter().zip(0..).map(|((offset, shape), number)| {
            let mut part = Part::new(first.wrapping_add(number), offset, shape);
            part.enabled = enabled;
            part
        });
        accept(&self.node, reading.host.world.set_parts(self.id, key, parts));
    }

    fn part(
        &mut self,
        shape: &Gd<Shape3D>,
        transform: Transform3D,
        shapes: &mut Shapes,
    ) -> Result<Option<(Pose, Shape)>, String> {
        let placed = DAffine3::from_mat3(self.stretch)
            * DAffine3::from_mat3_translation(
                matrix(transform.basis),
                to_traceur(transform.origin),
            );
        let (offset, stretch) = split(placed.matrix3, placed.translation)?;
        let converted = if let Kind::Csg(_) = self.kind {
            // Its resource was made for this call, so nothing can share or change it.
            convert(shape, stretch)?
        } else {
            // A shape that is replaced on every frame would otherwise fill it.
            if self.resources.insert(shape.instance_id()) && self.resources.len().is_power_of_two()
            {
                self.resources.retain(|resource| resource.lookup_validity());
            }
            shapes.get(shape, stretch)?
        };
        let Some(shape) = converted else { return Ok(None) };
        let mut body = Body::default();
        self.kind.describe(&mut body).ok();
        match (body.role, shape.kind()) {
            (Role::Water, ShapeKind::Mesh { .. } | ShapeKind::Heightfield { .. }) => {
                Err("water needs a shape with an inside".into())
            }
            (Role::Rope { .. } | Role::Bar { .. }, ShapeKind::Hull { .. }) => {
                Err("a rope cannot be scaled unevenly".into())
            }
            _ => Ok(Some((offset, shape))),
        }
    }
}
