//! The ready-made world.

use glam::DVec3;
use parry3d_f64::partitioning::Bvh;

use super::{Aabb, Body, BodyId, Gather, Pose, Role, Shape, World, fresh_revision};
use crate::error::{Error, MAX_COORDINATE, check, check_vector};
use crate::math::{direction, rotation_between};

/// The strongest gravity accepted, in m/s².
pub(crate) const MAX_GRAVITY: f64 = 1e4;

/// The radius of a rope or bar, in metres.
const LINE_RADIUS: f64 = 0.02;

/// Which way things fall in a [`SimpleWorld`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Gravity {
    /// The same acceleration everywhere (m/s²).
    Uniform(DVec3),
    /// Toward a point, equally strong at any distance.
    Toward {
        /// The planet's centre.
        point: DVec3,
        /// The acceleration (m/s²). A negative one pushes away.
        strength: f64,
    },
}

impl Gravity {
    pub(crate) const EARTH: DVec3 = DVec3::new(0.0, -9.81, 0.0);
}

impl Default for Gravity {
    fn default() -> Self {
        Self::Uniform(Self::EARTH)
    }
}

#[derive(Clone, Debug)]
struct Entry {
    id: BodyId,
    shape: Shape,
    body: Body,
    /// Set once the body has been moved or changed; it then lives in the tree of movers.
    stamp: Option<u64>,
    enabled: bool,
}

/// A world for games with no physics engine: bodies are added, moved and removed at any time.
///
/// Each tick: move what moves with [`Self::move_to`], tick the characters, then call
/// [`Self::end_tick`]. The same calls in the same order give the same ids.
///
/// ```
/// use traceur::{Body, Character, Controller, Pose, Shape, SimpleWorld};
///
/// let mut world = SimpleWorld::new();
/// let lift = world.add(Shape::cuboid([3.0, 1.0, 3.0])?, Body::at([0.0, -0.5, 0.0]))?;
/// let mut rider = Character::new(&Controller::default(), [0.0, 0.0, 0.0]);
/// for tick in 1..=60 {
///     world.move_to(lift, Pose::at([0.0, f64::from(tick) / 60.0 - 0.5, 0.0]))?;
///     rider.tick(&world, 1.0 / 60.0)?;
///     world.end_tick();
/// }
/// assert!((rider.state.position().y - 1.0).abs() < 0.01);
/// # Ok::<(), traceur::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct SimpleWorld {
    entries: Vec<Option<Entry>>,
    /// The ids that the next bodies take, one for each empty slot.
    vacant: Vec<BodyId>,
    /// Bodies that never changed are kept apart, so that a lift does not empty distant caches.
    fixed: Bvh,
    movers: Bvh,
    fixed_stamp: u64,
    moved: Vec<BodyId>,
    gravity: Gravity,
    unloaded: Vec<Aabb>,
}

/// An id's low half is its slot, and its high half counts the slot's reuses.
fn slot(id: BodyId) -> u32 {
    id.0 as u32
}

impl SimpleWorld {
    /// An empty world with Earth's gravity along -Y.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a body.
    pub fn add(&mut self, shape: Shape, body: Body) -> Result<BodyId, Error> {
        body.validate()?;
        let id = self.vacant.pop().unwrap_or_else(|| {
            self.entries.push(None);
            BodyId(self.entries.len() as u64 - 1)
        });
        self.fixed.insert(shape.bounds().transformed(&body.pose).to_parry(), slot(id));
        self.fixed_stamp = fresh_revision();
        self.entries[slot(id) as usize] =
            Some(Entry { id, shape, body, stamp: None, enabled: true });
        if body.moved() {
            self.set_body(id, body)?;
        }
        Ok(id)
    }

    /// Adds a rope that hangs from `anchor` under the present gravity, and holds `capacity` characters.
    pub fn add_rope(
        &mut self,
        anchor: impl Into<DVec3>,
        length: f64,
        capacity: u8,
    ) -> Result<BodyId, Error> {
        let anchor = anchor.into();
        check("length", length, 2.0 * LINE_RADIUS, MAX_COORDINATE)?;
        let down = direction(self.gravity(anchor)).unwrap_or(DVec3::NEG_Y);
        self.add_line(anchor, anchor + down * length, Role::Rope { capacity })
    }

    /// Adds a bar between two points, which holds `capacity` characters.
    pub fn add_bar(
        &mut self,
        from: impl Into<DVec3>,
        to: impl Into<DVec3>,
        capacity: u8,
    ) -> Result<BodyId, Error> {
        self.add_line(from.into(), to.into(), Role::Bar { capacity })
    }

    fn add_line(&mut self, from: DVec3, to: DVec3, role: Role) -> Result<BodyId, Error> {
        let length = from.distance(to);
        check("length", length, 2.0 * LINE_RADIUS, MAX_COORDINATE)?;
        let rotation = rotation_between(DVec3::Y, (from - to) / length, DVec3::X);
        let body = Body::new(Pose { position: from.midpoint(to), rotation });
        self.add(Shape::capsule(LINE_RADIUS, length + 2.0 * LINE_RADIUS)?, Body { role, ..body })
    }

    /// Gives a body another shape. Its grips, if it has any, follow.
    pub fn set_shape(&mut self, id: BodyId, shape: Shape) -> Result<(), Error> {
        let body = self.entry(id)?.body;
        if let Some(entry) = &mut self.entries[slot(id) as usize] {
            entry.shape = shape;
        }
        self.replace(id, body);
        Ok(())
    }

    /// Removes a body. Its id is never given out again.
    pub fn remove(&mut self, id: BodyId) -> Result<(), Error> {
        if self.entry(id)?.stamp.is_some() {
            self.movers.remove(slot(id));
        } else {
            self.fixed.remove(slot(id));
            self.fixed_stamp = fresh_revision();
        }
        self.entries[slot(id) as usize] = None;
        self.vacant.push(BodyId(id.0.wrapping_add(1 << 32)));
        Ok(())
    }

    /// Takes a body out of play, or puts it back. To characters it is as if removed, but it keeps
    /// its id, so that a rollback can undo this.
    pub fn set_enabled(&mut self, id: BodyId, enabled: bool) -> Result<(), Error> {
        let &Entry { body, enabled: was, .. } = self.entry(id)?;
        if let Some(entry) = self.entries[slot(id) as usize].as_mut().filter(|_| was != enabled) {
            entry.enabled = enabled;
            self.replace(id, body);
        }
        Ok(())
    }

    /// Moves a body during this tick: it carries its riders and pushes what is in its way.
    pub fn move_to(&mut self, id: BodyId, pose: Pose) -> Result<(), Error> {
        let body = self.entry(id)?.body;
        self.set_body(id, Body { pose, previous_pose: body.pose, ..body })
    }

    /// Puts a body somewhere else at once: it carries and pushes nothing.
    pub fn teleport(&mut self, id: BodyId, pose: Pose) -> Result<(), Error> {
        self.set_body(id, Body { pose, previous_pose: pose, ..self.entry(id)?.body })
    }

    /// Replaces everything about a body but its shape.
    pub fn set_body(&mut self, id: BodyId, body: Body) -> Result<(), Error> {
        body.validate()?;
        let entry = self.entry(id)?;
        if entry.body != body || entry.stamp.is_none() && body.moved() {
            self.replace(id, body);
        }
        Ok(())
    }

    fn replace(&mut self, id: BodyId, body: Body) {
        let Some(entry) = &mut self.entries[slot(id) as usize] else { return };
        if body.moved() && !(entry.body.moved() && entry.stamp.is_some()) {
            self.moved.push(id);
        }
        if entry.stamp.replace(fresh_revision()).is_none() {
            self.fixed.remove(slot(id));
            self.fixed_stamp = fresh_revision();
        } else {
            // Refitting in place would let the tree decay as bodies travel.
            self.movers.remove(slot(id));
        }
        entry.body = body;
        let bounds = entry.shape.bounds();
        let swept = bounds.transformed(&body.pose).union(bounds.transformed(&body.previous_pose));
        self.movers.insert(swept.to_parry(), slot(id));
    }

    /// Ends the tick: each body is at rest until it is moved again.
    pub fn end_tick(&mut self) {
        for id in self.moved.drain(..) {
            if let Some(entry) =
                self.entries[slot(id) as usize].as_mut().filter(|entry| entry.id == id)
            {
                entry.body.previous_pose = entry.body.pose;
                entry.stamp = Some(fresh_revision());
            }
        }
    }

    /// Sets gravity from now on.
    pub fn set_gravity(&mut self, gravity: Gravity) -> Result<(), Error> {
        match gravity {
            Gravity::Uniform(acceleration) => check_vector("gravity", acceleration, MAX_GRAVITY)?,
            Gravity::Toward { point, strength } => {
                check_vector("gravity.toward", point, MAX_COORDINATE)?;
                check("gravity.strength", strength, -MAX_GRAVITY, MAX_GRAVITY)?;
            }
        }
        self.gravity = gravity;
        Ok(())
    }

    /// Names all the regions that are not loaded yet. A character about to enter one waits.
    pub fn set_unloaded(&mut self, regions: impl IntoIterator<Item = Aabb>) {
        self.unloaded.clear();
        self.unloaded.extend(regions);
    }

    /// A body's shape.
    pub fn shape(&self, id: BodyId) -> Option<&Shape> {
        self.entry(id).ok().map(|entry| &entry.shape)
    }

    /// Every body in play, in the order of their slots.
    pub fn bodies(&self) -> impl Iterator<Item = (BodyId, &Shape, &Body)> {
        self.entries
            .iter()
            .flatten()
            .filter(|entry| entry.enabled)
            .map(|entry| (entry.id, &entry.shape, &entry.body))
    }

    fn entry(&self, id: BodyId) -> Result<&Entry, Error> {
        let entry = self.entries.get(slot(id) as usize).and_then(Option::as_ref);
        entry.filter(|entry| entry.id == id).ok_or(Error::NoSuchBody(id))
    }

    #[inline]
    fn visit(&self, tree: &Bvh, bounds: &Aabb, visit: impl FnMut(&Entry)) {
        if !tree.is_empty() {
            let bounds = bounds.to_parry();
            tree.intersect_aabb(&bounds)
                .filter_map(|slot| self.entries[slot as usize].as_ref())
                .for_each(visit);
        }
    }
}

impl World for SimpleWorld {
    fn gather(&self, near: &mut Gather<'_>) {
        for tree in [&self.fixed, &self.movers] {
            self.visit(tree, &near.bounds(), |entry| {
                if entry.enabled {
                    near.add(entry.id, &entry.body, &entry.shape);
                }
            });
        }
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        self.entry(id).ok().filter(|entry| entry.enabled).map(|entry| entry.body)
    }

    fn revision(&self, bounds: &Aabb) -> Option<u64> {
        let mut revision = self.fixed_stamp;
        self.visit(&self.movers, bounds, |entry| {
            revision = revision.wrapping_add(entry.stamp.unwrap_or(0))
        });
        Some(revision)
    }

    fn gravity(&self, at: DVec3) -> DVec3 {
        match self.gravity {
            Gravity::Uniform(acceleration) => acceleration,
            Gravity::Toward { point, strength } => {
                direction(point - at).unwrap_or_default() * strength
            }
        }
    }

    fn is_loaded(&self, bounds: &Aabb) -> bool {
        !self.unloaded.iter().any(|region| region.intersects(bounds))
    }
}
