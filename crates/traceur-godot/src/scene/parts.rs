//! Keeps one body's shapes in the host up to date.

use std::collections::{BTreeMap, BTreeSet};

use godot::prelude::*;
use traceur::glam::{DAffine3, DMat3};
use traceur::{BodyId, Part, Pose, Role, Shape, ShapeKind};

use super::geometry::Form;
use super::reading::Reading;
use super::shapes::Converted;
use super::source::{Fingerprint, Key, Source};
use crate::convert::{matrix, split, to_traceur};

/// How many keys that no character is near are read on each full read: of a node's, and of the server's, which
/// terrain add-ons move to wherever the player is.
const KEYS_IN_TURN: [usize; 2] = [4, 64];

/// Spreads keys over the indices of parts, leaving room after each. Saved states depend on it.
const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;

/// What the shapes depend on of their body.
pub struct Holder<'a> {
    pub id: BodyId,
    pub role: Role,
    pub stretch: DMat3,
    pub name: &'a dyn Fn() -> String,
}

pub struct Parts {
    pub source: Source,
    /// Whether all of them must be read again.
    pub stale: bool,
    /// The resources that they were made from.
    pub resources: BTreeSet<InstanceId>,
    fingerprints: BTreeMap<Key, Fingerprint>,
    backlog: Vec<Key>,
    reported: BTreeSet<u64>,
}

impl Parts {
    pub fn new(source: Source) -> Self {
        Self {
            source,
            stale: true,
            resources: BTreeSet::new(),
            fingerprints: BTreeMap::new(),
            backlog: Vec::new(),
            reported: BTreeSet::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.fingerprints.is_empty()
    }

    pub fn is_single(&self) -> bool {
        self.fingerprints.len() == 1 && self.source.object().is_some()
    }

    /// Whether it has some, and each is disabled.
    pub fn are_disabled(&self) -> bool {
        !self.is_empty() && !self.fingerprints.values().any(Fingerprint::is_enabled)
    }

    /// Whether it is quick to tell that those under these keys have been neither disabled nor enabled.
    pub fn are_as_enabled(&self, keys: &[Key]) -> bool {
        self.source.is_as_laid_out()
            && keys.iter().all(|key| match (self.fingerprints.get(key), self.source.object()) {
                (Some(&Fingerprint::Owner { disabled, .. }), Some(object)) => {
                    object.is_shape_owner_disabled(*key as u32) == disabled
                }
                _ => false,
            })
    }

    /// Reads those under the `near` keys, which are in order, and a few others. Says whether any has changed.
    pub fn read(&mut self, near: &[Key], holder: &Holder<'_>, reading: &mut Reading) -> bool {
        let regrouped = self.source.read_layout();
        if regrouped && let Some(library) = self.source.library() {
            self.resources.insert(library.instance_id());
            reading.shapes.watch(library.upcast());
            self.stale = true;
        }
        let stale = std::mem::take(&mut self.stale);
        // A grid that has lost its library keeps its fingerprints, but not its shapes.
        let all = stale || regrouped && matches!(self.source, Source::Cells { .. });
        let mut has_changed = false;
        near.iter().for_each(|&key| has_changed |= self.read_key(key, true, all, holder, reading));
        if !(stale || regrouped) && near.len() >= self.fingerprints.len().max(1) {
            return has_changed;
        }
        if stale || regrouped || self.backlog.is_empty() {
            self.backlog.clear();
            self.source.list_keys(&mut self.backlog);
            self.backlog.extend(self.fingerprints.keys());
            self.backlog.sort_unstable();
            self.backlog.dedup();
        }
        let turn = if stale || regrouped {
            usize::MAX
        } else {
            KEYS_IN_TURN[usize::from(self.source.has_unlisted())]
        };
        for _ in 0..turn {
            let Some(key) = self.backlog.pop() else { break };
            if near.binary_search(&key).is_err() {
                has_changed |= self.read_key(key, false, all, holder, reading);
            }
        }
        has_changed
    }

    fn read_key(
        &mut self,
        key: Key,
        is_near: bool,
        anew: bool,
        holder: &Holder<'_>,
        reading: &mut Reading,
    ) -> bool {
        let fingerprint = self.source.fingerprint(key, is_near, reading.tick, &mut reading.feeler);
        let has_changed = anew || fingerprint.as_ref() != self.fingerprints.get(&key);
        if has_changed {
            self.convert(key, fingerprint, holder, reading);
        }
        has_changed
    }

    fn convert(
        &mut self,
        key: Key,
        fingerprint: Option<Fingerprint>,
        holder: &Holder<'_>,
        reading: &mut Reading,
    ) {
        let Some(fingerprint) = fingerprint else {
            self.fingerprints.remove(&key);
            return drop(reading.host.world.set_parts(holder.id, key, []));
        };
        self.fingerprints.insert(key, fingerprint);
        let enabled = fingerprint.is_enabled();
        let mut found = Vec::new();
        if let Fingerprint::Unlisted(slot) = fingerprint {
            let part = placed(holder, slot.transform, |stretch| {
                reading.shapes.get_unlisted(slot.shape, slot.hash, stretch)
            });
            found.push((slot.shape.to_u64(), GString::from("shape"), part));
        }
        for (shape, transform) in self.source.shapes(key, fingerprint) {
            let part = placed(holder, transform, |stretch| match self.source {
                // Its resource was made for this call, so nothing can share or change it.
                Source::Csg(_) => Form::of_resource(&shape)?.convert(stretch),
                _ => {
                    // A shape that is replaced on every frame would otherwise fill it.
                    if self.resources.insert(shape.instance_id())
                        && self.resources.len().is_power_of_two()
                    {
                        self.resources.retain(|resource| resource.lookup_validity());
                    }
                    reading.shapes.get(&shape, stretch)
                }
            });
            found.push((shape.instance_id().to_i64().cast_unsigned(), shape.get_class(), part));
        }
        let first = (key.wrapping_mul(SPREAD) >> 32) as u32;
        let usable = found.into_iter().filter_map(|(shape, class, part)| {
            part.map_err(|fault| {
                if enabled && self.reported.insert(shape) {
                    let name = self.source.name(key).unwrap_or_else(holder.name);
                    godot_error!("{name}: characters pass through this {class}, since {fault}");
                }
            })
            .ok()?
        });
        let parts = usable.zip(0..).map(|((offset, shape), number)| {
            let mut part = Part::new(first.wrapping_add(number), offset, shape);
            part.enabled = enabled;
            part
        });
        if let Err(fault) = reading.host.world.set_parts(holder.id, key, parts) {
            godot_error!("{}: {fault}", (holder.name)());
        }
    }
}

/// A shape with its offset in its body's space.
fn placed(
    holder: &Holder<'_>,
    transform: Transform3D,
    convert: impl FnOnce(DMat3) -> Converted,
) -> Result<Option<(Pose, Shape)>, String> {
    let placed = DAffine3::from_mat3(holder.stretch)
        * DAffine3::from_mat3_translation(matrix(transform.basis), to_traceur(transform.origin));
    let (offset, stretch) = split(placed.matrix3, placed.translation)?;
    let Some(shape) = convert(stretch)? else { return Ok(None) };
    match (holder.role, shape.kind()) {
        (Role::Water, ShapeKind::Mesh { .. } | ShapeKind::Heightfield { .. }) => {
            Err("water needs a shape with an inside".into())
        }
        (Role::Rope { .. } | Role::Bar { .. }, ShapeKind::Hull { .. }) => {
            Err("a rope cannot be scaled unevenly".into())
        }
        // A thing needs an inside, and CSG has none.
        (Role::Door { .. } | Role::Load | Role::Seat { .. }, ShapeKind::Mesh { vertices, .. }) => {
            Ok(Some((
                offset,
                Shape::thickened_hull(vertices.iter().copied())
                    .map_err(|error| error.to_string())?,
            )))
        }
        _ => Ok(Some((offset, shape))),
    }
}
