//! The store of bodies.

mod compound;
mod entry;
mod lines;
mod overlay;
mod placement;
mod tree;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use glam::DVec3;
use traceur_kernel::{
    Aabb, Body, BodyId, Error, Gather, Gravity, Mover, Pose, Role, Shape, World, fresh_revision,
};

pub use self::compound::{Compound, Part};
use self::entry::{Entry, Form};
pub(super) use self::overlay::Beneath;
pub use self::overlay::Overlay;
pub(super) use self::placement::{Placement, shifted_gravity};
use self::tree::Tree;

/// What a slot's id grows by with each reuse. The low half is the slot.
const REUSE: u64 = 1 << 32;

/// How far a mover can go before it is filed again, in metres.
const PLAY: f64 = 0.25;

/// A world for games with no physics engine: bodies are added, moved and removed at any time.
///
/// Each tick: move what moves with [`Self::move_to`], tick the characters, then call
/// [`Self::end_tick`]. [`Self::add`] gives the same ids for the same calls in the same order; with
/// [`Self::insert`] the game chooses them, and the order does not matter.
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
    /// The next id of each empty slot.
    vacant: Vec<BodyId>,
    /// The slots of the bodies whose keys the game chose.
    keyed: HashMap<BodyId, u32>,
    /// Bodies that never changed are kept apart, so that a lift does not empty distant caches.
    fixed: Tree,
    /// Those that have a stamp of their own: the ones that never moved, and the rest.
    stamped: Tree,
    movers: Tree,
    fixed_stamp: u64,
    /// Changes whenever a body is added or removed.
    members: u64,
    /// The slots to bring to rest when the tick ends, each with its body if that is ready to be handed over; and for each
    /// slot, its place among them.
    moved: Vec<(u32, Option<Mover>)>,
    listed: Vec<Option<u32>>,
    /// Where each body that has since been moved or switched off was at first.
    displaced: BTreeMap<BodyId, Placement>,
    /// Where a saved game has the bodies that have yet to be added.
    expected: BTreeMap<BodyId, Placement>,
    gravity: Gravity,
    unloaded: Vec<Aabb>,
    /// The bodies that have these roles.
    doors: BTreeSet<BodyId>,
    pub(super) loads: BTreeSet<BodyId>,
    /// The doors that have a mass.
    hinged: BTreeSet<BodyId>,
    /// Whether a host moves doors and loads.
    pub(super) is_hosted: bool,
    /// Whether an engine moves the bodies that have a mass.
    pub(super) is_engines: bool,
    /// The bodies whose shapes have changed or jumped since the host last looked. Nobody looks in a world with no host.
    pub(super) reshaped: BTreeSet<BodyId>,
    /// Those that have been removed since then. Another may have taken the key.
    pub(super) removed: Vec<BodyId>,
}

impl SimpleWorld {
    /// An empty world with Earth's gravity along -Y.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a body under an id of the world's choosing.
    pub fn add(&mut self, shape: Shape, body: Body) -> Result<BodyId, Error> {
        self.admit(None, Form::One(shape), body)
    }

    /// Adds a body under a key that no other has, such as one from [`key`](crate::key). Characters
    /// far from it do not notice that it has come or gone.
    pub fn insert(&mut self, key: BodyId, shape: Shape, body: Body) -> Result<(), Error> {
        self.admit(Some(key), Form::One(shape), body).map(drop)
    }

    /// As [`Self::insert`], for a body of any number of shapes.
    pub fn insert_compound(
        &mut self,
        key: BodyId,
        parts: Compound,
        body: Body,
    ) -> Result<(), Error> {
        self.admit(Some(key), Form::Many(parts), body).map(drop)
    }

    fn admit(&mut self, key: Option<BodyId>, form: Form, body: Body) -> Result<BodyId, Error> {
        body.validate()?;
        if let Some(taken) = key.filter(|&key| self.contains(key)) {
            return Err(Error::DuplicateBody(taken));
        }
        let mut slot_id = self.vacant.pop().unwrap_or_else(|| {
            self.entries.push(None);
            self.listed.push(None);
            BodyId(self.entries.len() as u64 - 1)
        });
        while self.keyed.contains_key(&slot_id) {
            slot_id.0 = slot_id.0.wrapping_add(REUSE);
        }
        let (id, slot) = (key.unwrap_or(slot_id), slot_id.0 as u32);
        self.keyed.extend(key.map(|key| (key, slot)));
        self.members = fresh_revision();
        let stamp = (key.is_some() || body.moved()).then_some(0);
        self.entries[slot as usize] = Some(Entry {
            id,
            slot_id,
            form,
            body,
            stamp,
            is_mover: false,
            swept: Aabb::EMPTY,
            enabled: true,
            is_displaced: false,
        });
        self.file(slot);
        if let Some(placement) = self.expected.remove(&id) {
            self.place(&placement);
        }
        Ok(id)
    }

    /// Gives a body another shape. Its grips, if it has any, follow.
    pub fn set_shape(&mut self, id: BodyId, shape: Shape) -> Result<(), Error> {
        self.reshape(id, |entry| entry.form = Form::One(shape))
    }

    /// Gives a body other shapes. A clone of those that it has changes nothing.
    pub fn set_compound(&mut self, id: BodyId, parts: &Compound) -> Result<(), Error> {
        match &self.entry(id)?.form {
            Form::Many(known) if known.is_clone_of(parts) => Ok(()),
            _ => self.reshape(id, |entry| entry.form = Form::Many(parts.clone())),
        }
    }

    /// Replaces one group of a body's parts, as [`Compound::set`] does. A single shape counts as
    /// the group 0.
    pub fn set_parts(
        &mut self,
        id: BodyId,
        group: u64,
        parts: impl IntoIterator<Item = Part>,
    ) -> Result<(), Error> {
        let parts: Vec<Part> = parts.into_iter().collect();
        parts.iter().try_for_each(Part::validate)?;
        self.reshape(id, |entry| {
            if let Form::One(shape) = &entry.form {
                let mut compound = Compound::default();
                compound.replace(0, vec![Part::new(0, Pose::IDENTITY, shape.clone())]);
                entry.form = Form::Many(compound);
            }
            if let Form::Many(compound) = &mut entry.form {
                compound.replace(group, parts);
            }
        })
    }

    /// Removes a body. [`Self::add`] never gives an id out again.
    pub fn remove(&mut self, id: BodyId) -> Result<(), Error> {
        let slot_id = self.entry(id)?.slot_id;
        self.unfile(slot_id.0 as u32, false);
        self.entries[slot_id.0 as u32 as usize] = None;
        self.keyed.remove(&id);
        self.members = fresh_revision();
        self.removed.extend(self.is_hosted.then_some(id));
        self.displaced.remove(&id);
        self.vacant.push(BodyId(slot_id.0.wrapping_add(REUSE)));
        Ok(())
    }

    /// Takes a body out of play, or puts it back. To characters it is as if removed, but it keeps
    /// its id, so that a rollback can undo this.
    pub fn set_enabled(&mut self, id: BodyId, enabled: bool) -> Result<(), Error> {
        if self.entry(id)?.enabled == enabled {
            return Ok(());
        }
        self.change(id, |entry| entry.enabled = enabled)
    }

    /// Moves a body during this tick: it carries its riders and pushes what is in its way.
    pub fn move_to(&mut self, id: BodyId, pose: Pose) -> Result<(), Error> {
        let from = self.entry(id)?.body.pose;
        if from == pose {
            return self.set_body(id, posed(self.entry(id)?.body, pose, pose));
        }
        // The rest of the body has been checked.
        pose.validate()?;
        self.change(id, |entry| (entry.body.previous_pose, entry.body.pose) = (from, pose))
    }

    /// Puts a body somewhere else at once: it carries and pushes nothing.
    pub fn teleport(&mut self, id: BodyId, pose: Pose) -> Result<(), Error> {
        self.set_body(id, posed(self.entry(id)?.body, pose, pose))
    }

    /// Replaces everything about a body but its shape.
    pub fn set_body(&mut self, id: BodyId, body: Body) -> Result<(), Error> {
        body.validate()?;
        let old = &self.entry(id)?.body;
        if *old == body {
            Ok(())
        } else if old.pose != body.pose && !body.moved() {
            self.reshape(id, |entry| entry.body = body)
        } else {
            self.change(id, |entry| entry.body = body)
        }
    }

    /// Makes a change that puts surfaces where they have not travelled to.
    fn reshape(&mut self, id: BodyId, change: impl FnOnce(&mut Entry)) -> Result<(), Error> {
        self.change(id, change)?;
        self.reshaped.extend(self.is_hosted.then_some(id));
        Ok(())
    }

    fn change(&mut self, id: BodyId, change: impl FnOnce(&mut Entry)) -> Result<(), Error> {
        let slot = self.entry(id)?.slot_id.0 as u32;
        self.unfile(slot, true);
        if let Some(entry) = &mut self.entries[slot as usize] {
            let before = (!entry.is_displaced).then(|| Placement::of(entry));
            change(entry);
            entry.stamp = Some(0);
            if let Some(before) = before.filter(|before| Placement::of(entry) != *before) {
                entry.is_displaced = true;
                self.displaced.insert(id, before);
            }
        }
        self.file(slot);
        Ok(())
    }

    /// Puts a body in its tree, and renews the stamp that characters know it by.
    fn file(&mut self, slot: u32) {
        let Some(entry) = &mut self.entries[slot as usize] else { return };
        let bounds = entry.sweep();
        (entry.swept, entry.is_mover) =
            (bounds.unwrap_or(Aabb::EMPTY), entry.is_mover || entry.body.moved());
        match entry.body.role {
            Role::Door { .. } => {
                self.doors.insert(entry.id);
                self.hinged.extend(entry.body.mass.map(|_| entry.id));
            }
            Role::Load => _ = self.loads.insert(entry.id),
            _ => {}
        }
        *entry.stamp.as_mut().unwrap_or(&mut self.fixed_stamp) = fresh_revision();
        match bounds {
            Some(bounds) if !entry.is_mover => {
                if entry.stamp.is_some() { &mut self.stamped } else { &mut self.fixed }
                    .insert(bounds, slot)
            }
            Some(bounds) if self.movers.holds(slot, &bounds) => {}
            // Refitting in place would let the tree decay as bodies travel.
            _ => {
                self.movers.remove(slot);
                bounds.into_iter().for_each(|bounds| self.movers.insert(bounds.grown(PLAY), slot));
            }
        }
        let listed = &mut self.listed[slot as usize];
        if entry.body.moved() && listed.is_none() {
            *listed = Some(self.moved.len() as u32);
            self.moved.push((slot, None));
        }
        if let Some(at) = *listed {
            self.moved[at as usize].1 = match &entry.form {
                Form::One(shape) if entry.enabled => Mover::new(entry.id, &entry.body, shape),
                _ => None,
            };
        }
    }

    /// A mover that `stays` in the world is left in its tree, where it may still fit.
    fn unfile(&mut self, slot: u32, stays: bool) {
        let Some(entry) = &self.entries[slot as usize] else { return };
        if entry.body.role.is_movable() {
            self.doors.remove(&entry.id);
            self.hinged.remove(&entry.id);
            self.loads.remove(&entry.id);
        }
        match (entry.is_mover, entry.stamp) {
            (true, _) if stays => {}
            (true, _) => self.movers.remove(slot),
            (false, Some(_)) => self.stamped.remove(slot),
            (false, None) => {
                self.fixed.remove(slot);
                self.fixed_stamp = fresh_revision();
            }
        }
    }

    /// The bodies that have moved since the last tick ended.
    pub fn moved(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        let entries = self.moved.iter().filter_map(|it| self.entries[it.0 as usize].as_ref());
        entries.filter(|it| it.body.moved()).map(|it| (it.id, &it.body))
    }

    /// Ends the tick: each body is at rest until it is moved again.
    pub fn end_tick(&mut self) {
        for (slot, _) in self.moved.drain(..) {
            self.listed[slot as usize] = None;
            if let Some(entry) = self.entries[slot as usize].as_mut().filter(|it| it.body.moved()) {
                entry.body.previous_pose = entry.body.pose;
                entry.stamp = Some(fresh_revision());
            }
        }
    }

    /// Sets gravity from now on.
    pub fn set_gravity(&mut self, gravity: Gravity) -> Result<(), Error> {
        gravity.validate().map(|()| self.gravity = gravity)
    }

    /// Names all the regions that are not loaded yet. A character about to enter one waits.
    pub fn set_unloaded(&mut self, regions: impl IntoIterator<Item = Aabb>) {
        self.unloaded.clear();
        self.unloaded.extend(regions);
    }

    /// A body, in play or not.
    pub fn get(&self, id: BodyId) -> Option<&Body> {
        self.entry(id).ok().map(|entry| &entry.body)
    }

    /// Whether a body has this id, in play or not.
    pub fn contains(&self, id: BodyId) -> bool {
        self.find(id).is_some()
    }

    /// Whether a body has this id, or a loaded save is waiting for one that does.
    pub(super) fn knows(&self, id: BodyId) -> bool {
        self.contains(id) || self.expected.contains_key(&id)
    }

    /// The shape of a body that is no compound.
    pub fn shape(&self, id: BodyId) -> Option<&Shape> {
        match &self.find(id)?.form {
            Form::One(shape) => Some(shape),
            Form::Many(_) => None,
        }
    }

    /// A body's bounds in its own space.
    pub(super) fn bounds(&self, id: BodyId) -> Option<Aabb> {
        self.find(id)?.bounds()
    }

    /// The parts of a body that is a compound.
    pub fn compound(&self, id: BodyId) -> Option<&Compound> {
        match &self.find(id)?.form {
            Form::One(_) => None,
            Form::Many(compound) => Some(compound),
        }
    }

    /// Every body in play, in the order of their slots.
    pub fn iter(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        let in_play = self.entries.iter().flatten().filter(|entry| entry.enabled);
        in_play.map(|entry| (entry.id, &entry.body))
    }

    /// Those of [`Self::iter`] that are no compounds, each with its shape.
    pub fn bodies(&self) -> impl Iterator<Item = (BodyId, &Shape, &Body)> {
        self.iter().filter_map(|(id, body)| Some((id, self.shape(id)?, body)))
    }

    /// Visits the body and group of every part near the bounds, in play or not, in no fixed order.
    pub fn groups_near(&self, bounds: &Aabb, mut visit: impl FnMut(BodyId, u64)) {
        for tree in [&self.fixed, &self.stamped, &self.movers] {
            self.visit(tree, bounds, |entry| match &entry.form {
                Form::One(_) => visit(entry.id, 0),
                Form::Many(parts) => parts.visit(&entry.body, bounds, |it, _| visit(entry.id, it)),
            });
        }
    }

    #[inline]
    fn find(&self, id: BodyId) -> Option<&Entry> {
        let at = |slot: u32| self.entries.get(slot as usize)?.as_ref().filter(|it| it.id == id);
        at(id.0 as u32).or_else(|| at(*self.keyed.get(&id)?))
    }

    fn entry(&self, id: BodyId) -> Result<&Entry, Error> {
        self.find(id).ok_or(Error::NoSuchBody(id))
    }

    #[inline(always)]
    fn visit(&self, tree: &Tree, bounds: &Aabb, mut visit: impl FnMut(&Entry)) {
        tree.visit(bounds, |slot| {
            self.entries[slot as usize]
                .iter()
                .filter(|it| it.swept.intersects(bounds))
                .for_each(&mut visit)
        });
    }

    /// The sum of the stamps in a tree that are near the bounds.
    #[inline(always)]
    fn stamps(&self, tree: &Tree, bounds: &Aabb) -> u64 {
        let mut sum = 0_u64;
        self.visit(tree, bounds, |entry| sum = sum.wrapping_add(entry.stamp.unwrap_or(0)));
        sum
    }

    #[inline(never)]
    fn revision_of_all(&self, bounds: &Aabb) -> u64 {
        let stamps =
            self.stamps(&self.stamped, bounds).wrapping_add(self.stamps(&self.movers, bounds));
        self.fixed_stamp.wrapping_add(stamps)
    }

    fn hand_over(&self, tree: &Tree, near: &mut Gather<'_>) {
        let bounds = near.bounds();
        self.visit(tree, &bounds, |entry| {
            let listed = self.listed[entry.slot_id.0 as u32 as usize];
            match listed.and_then(|at| self.moved[at as usize].1.as_ref()) {
                Some(mover) => near.add_mover(mover),
                None => entry.hand_over(near),
            }
        });
    }
}

fn posed(mut body: Body, from: Pose, to: Pose) -> Body {
    (body.previous_pose, body.pose) = (from, to);
    body
}

impl World for SimpleWorld {
    fn gather(&self, near: &mut Gather<'_>) {
        near.add_lasting(
            self.fixed_stamp.wrapping_add(self.stamps(&self.stamped, &near.bounds())),
            |near| {
                self.hand_over(&self.fixed, near);
                self.hand_over(&self.stamped, near);
            },
        );
        self.hand_over(&self.movers, near);
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        self.find(id).filter(|entry| entry.enabled).map(|entry| entry.body)
    }

    fn revision(&self, bounds: &Aabb) -> Option<u64> {
        let is_fixed = self.stamped.is_empty() && self.movers.is_empty();
        Some(if is_fixed { self.fixed_stamp } else { self.revision_of_all(bounds) })
    }

    fn gravity(&self, at: DVec3) -> DVec3 {
        self.gravity.at(at)
    }

    fn is_loaded(&self, bounds: &Aabb) -> bool {
        self.unloaded.is_empty() || !self.unloaded.iter().any(|region| region.intersects(bounds))
    }

    #[inline]
    fn moves_things(&self) -> bool {
        let engines = if self.is_engines { self.hinged.len() } else { 0 };
        self.is_hosted && (self.doors.len() > engines || !self.loads.is_empty())
    }

    fn has_hinged_doors(&self) -> bool {
        (self.is_engines || !self.is_hosted) && !self.hinged.is_empty()
    }
}
