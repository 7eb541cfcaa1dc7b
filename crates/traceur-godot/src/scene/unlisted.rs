//! The shapes of a body that only the physics server knows of.
//!
//! It signals no change of theirs, and does not say which are disabled. So their data is hashed from time to time,
//! and a shape is disabled if a query that touches it does not find it.

use godot::classes::{
    CollisionObject3D, PhysicsServer3D, PhysicsShapeQueryParameters3D, SphereShape3D,
};
use godot::prelude::*;

use super::geometry::Form;
use super::search::Space;

/// A shape that is near a character is checked once in this many ticks, and in one more for each `POINTS_A_TICK` that it has.
const CHECK_EVERY: u64 = 4;
const POINTS_A_TICK: usize = 512;
/// One that is not is checked this many times less often.
const FAR: u64 = 16;
/// The radius of the query, in metres: more than Jolt's rounding of a height.
const FEELER: f32 = 0.25;
/// A query that finds this many things may have missed one.
const MOST_HITS: i32 = 64;

/// Cheap to read, and different whenever the shape is.
#[derive(Clone, Copy, PartialEq)]
pub struct Slot {
    pub shape: Rid,
    pub transform: Transform3D,
    pub hash: u32,
    pub disabled: bool,
}

struct Entry {
    /// Its place among the body's shapes.
    index: i32,
    slot: Option<Slot>,
    witness: Option<[Vector3; 2]>,
    /// The ticks on which it was last hashed and felt for, and the ticks between two hashes.
    checked: [u64; 2],
    period: u64,
}

/// What it takes to find out whether a shape is disabled.
pub struct Feeler {
    pub space: Space,
    query: Gd<PhysicsShapeQueryParameters3D>,
}

impl Feeler {
    pub fn new(space: Space) -> Self {
        let (mut query, mut ball) =
            (PhysicsShapeQueryParameters3D::new_gd(), SphereShape3D::new_gd());
        ball.set_radius(FEELER);
        query.set_shape(&ball);
        Self { space, query }
    }

    fn misses(
        &mut self,
        body: Rid,
        index: i32,
        at: Transform3D,
        [point, normal]: [Vector3; 2],
    ) -> Option<bool> {
        let (mut state, server) = (self.space.state()?, PhysicsServer3D::singleton());
        let layers = Some(server.body_get_collision_layer(body)).filter(|&layers| layers != 0)?;
        self.query.set_collision_mask(layers);
        let at = body_transform(body) * at;
        let aside = (at.basis * normal).normalized_or_zero() * (0.5 * FEELER);
        // From both sides, since a triangle may have only one.
        Some([aside, -aside].into_iter().all(|aside| {
            self.query.set_transform(Transform3D::new(Basis::IDENTITY, at * point + aside));
            let hits = state.intersect_shape_ex(&self.query).max_results(MOST_HITS).done();
            let is_it = |hit: VarDictionary| {
                hit.at("rid") == body.to_variant() && hit.at("shape") == index.to_variant()
            };
            hits.len() < MOST_HITS as usize && !hits.iter_shared().any(is_it)
        }))
    }
}

pub fn body_transform(body: Rid) -> Transform3D {
    let state = godot::classes::physics_server_3d::BodyState::TRANSFORM;
    PhysicsServer3D::singleton().body_get_state(body, state).try_to().unwrap_or_default()
}

pub struct Unlisted {
    body: Rid,
    /// How many shapes the body has, a node's own too.
    count: i32,
    entries: Vec<Entry>,
}

impl Unlisted {
    pub fn new(body: Rid) -> Self {
        Self { body, count: -1, entries: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Finds the shapes that the node does not list, if there may be others than before, and says so.
    pub fn read_layout(
        &mut self,
        node: Option<(&CollisionObject3D, &[i32])>,
        has_changed: bool,
    ) -> bool {
        let server = PhysicsServer3D::singleton();
        let count = server.body_get_shape_count(self.body);
        if std::mem::replace(&mut self.count, count) == count && !has_changed {
            return false;
        }
        let owners = node
            .into_iter()
            .flat_map(|(object, owners)| owners.iter().map(move |&owner| (object, owner as u32)));
        let slots = owners.flat_map(|(object, owner)| {
            (0..object.shape_owner_get_shape_count(owner)).map(move |at| (object, owner, at))
        });
        let slots: Vec<_> = slots.collect();
        let mut indices = Vec::new();
        if slots.len() < count as usize {
            // A node loses count once a shape has been added behind its back, so its own are told by their order.
            let own = slots.into_iter().filter_map(|(object, owner, at)| {
                Some((
                    object.shape_owner_get_shape_index(owner, at),
                    object.shape_owner_get_shape(owner, at)?.get_rid(),
                ))
            });
            let mut own: Vec<_> = own.collect();
            own.sort_unstable_by_key(|&(index, _)| index);
            let mut own = own.into_iter().peekable();
            indices.extend((0..count).filter(|&index| {
                own.next_if(|it| it.1 == server.body_get_shape(self.body, index)).is_none()
            }));
        }
        let had_any = !self.entries.is_empty();
        self.entries.truncate(indices.len());
        for (place, index) in indices.into_iter().enumerate() {
            match self.entries.get_mut(place) {
                Some(entry) => entry.index = index,
                None => self.entries.push(Entry {
                    index,
                    slot: None,
                    witness: None,
                    checked: [0; 2],
                    period: 0,
                }),
            }
        }
        had_any || !self.entries.is_empty()
    }

    pub fn read(
        &mut self,
        place: usize,
        is_near: bool,
        tick: u64,
        feeler: &mut Feeler,
    ) -> Option<Slot> {
        let (entry, server) = (self.entries.get_mut(place)?, PhysicsServer3D::singleton());
        let (shape, transform) = (
            server.body_get_shape(self.body, entry.index),
            server.body_get_shape_transform(self.body, entry.index),
        );
        let known = entry.slot.filter(|it| it.shape == shape && it.transform == transform);
        let mut slot = known.unwrap_or(Slot { shape, transform, hash: 0, disabled: false });
        let slower = if is_near { 1 } else { FAR };
        if known.is_none() || tick >= entry.checked[0] + entry.period * slower {
            let data = server.shape_get_data(shape);
            (slot.hash, entry.checked[0]) = (data.hash_u32(), tick);
            if known.is_none_or(|it| it.hash != slot.hash) {
                let form = Form::of_server(shape, &data).ok();
                entry.period =
                    CHECK_EVERY + (form.as_ref().map_or(0, Form::size) / POINTS_A_TICK) as u64;
                entry.witness = form.and_then(|form| form.witness());
            }
        }
        // One that is wrongly taken to be disabled is fallen through, so that is checked on every tick.
        let period = if slot.disabled { 1 } else { CHECK_EVERY };
        if is_near
            && (known.is_none() || entry.checked[1] == 0 || tick >= entry.checked[1] + period)
        {
            let misses = entry
                .witness
                .and_then(|witness| feeler.misses(self.body, entry.index, transform, witness));
            (slot.disabled, entry.checked[1]) = (misses.unwrap_or(false), tick);
        }
        Some(*entry.slot.insert(slot))
    }
}
