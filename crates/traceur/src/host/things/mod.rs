//! Moving what characters use: doors, loads, and ropes that have been let go.

mod doors;
mod loads;
mod over;
mod ropes;

use std::collections::BTreeMap;

use glam::{DQuat, DVec3};
use traceur_kernel::{BodyId, Cache, Error, Handling, Pose, TICK_LENGTHS, World};

use self::loads::Load;
pub use self::over::Thing;
use self::ropes::Rope;
use super::Host;
use super::store::Beneath;

/// What a save holds of the things, besides their poses. Nothing in it is a place, so a shift of the origin leaves it alone.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Things {
    /// How each door and rope has been turned, in its own space.
    swings: BTreeMap<BodyId, (DVec3, DQuat)>,
    loads: BTreeMap<BodyId, Load>,
    ropes: BTreeMap<BodyId, Rope>,
}

/// Working memory, which never changes a result.
#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    cache: Cache,
    /// The revision round each load that lies still, and its gravity.
    resting: BTreeMap<BodyId, (Option<u64>, DVec3)>,
    moved: Vec<MovedThing>,
}

/// A door or a load that the host has moved, and that an engine must move too. See [`Host::for_engine`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MovedThing {
    /// Its body.
    pub body: BodyId,
    /// Where it is now.
    pub pose: Pose,
    /// The velocity to give it if it is dynamic, in m/s. It is let go at the last one, and has no spin.
    pub velocity: DVec3,
}

impl Things {
    /// Guards against a damaged save.
    #[cfg(feature = "serde")]
    pub(super) fn is_sound(&self) -> bool {
        self.swings.values().all(|(by, turn)| by.is_finite() && turn.is_normalized())
            && self.loads.values().all(Load::is_sound)
            && self.ropes.values().all(Rope::is_sound)
    }

    fn swing_of(&self, id: BodyId) -> Pose {
        self.swings
            .get(&id)
            .map_or(Pose::IDENTITY, |&(position, rotation)| Pose { position, rotation })
    }
}

impl Host {
    /// Moves the loads that nobody holds and the ropes that have been let go through a tick. [`Self::step`] does
    /// this before the characters move.
    pub fn move_things(&mut self, dt: f64) -> Result<(), Error> {
        self.begin(dt)?;
        self.resurface();
        if !self.world.loads.is_empty() {
            self.move_loads(None, Vec::from_iter(self.world.loads.iter().copied()), dt)?;
        }
        if self.world.is_engines { Ok(()) } else { self.move_ropes(dt) }
    }

    /// Starts a tick, and forgets the things that have gone.
    fn begin(&mut self, dt: f64) -> Result<(), Error> {
        Error::check("dt", dt, *TICK_LENGTHS.start(), *TICK_LENGTHS.end())?;
        self.world.is_hosted = true;
        self.scratch.moved.clear();
        let Things { swings, loads, ropes } = &mut self.things;
        for id in self.world.removed.drain(..) {
            (_, _, _) = (swings.remove(&id), loads.remove(&id), ropes.remove(&id));
        }
        swings.retain(|&id, _| self.world.knows(id));
        loads.retain(|&id, _| self.world.knows(id));
        ropes.retain(|&id, _| self.world.knows(id));
        self.scratch.resting.retain(|id, _| loads.contains_key(id));
        Ok(())
    }

    /// Does to doors and loads what the characters' last tick has asked. [`Self::step`] does this after they have moved.
    pub fn place_things(&mut self) -> Result<(), Error> {
        if !self.world.is_engines {
            self.watch_ropes();
        }
        if !self.world.moves_things() {
            return Ok(());
        }
        self.carry_out(None, |_| true, |_| true)
    }

    /// Does what the last ticks of some of the characters have asked.
    fn carry_out(
        &mut self,
        level: Beneath<'_>,
        has_played: impl Fn(BodyId) -> bool,
        takes_pushes: impl Fn(BodyId) -> bool,
    ) -> Result<(), Error> {
        // By key, since the order of a sum shows in its last bits.
        let mut all = Vec::from_iter(self.characters.as_slice().iter().filter(|it| {
            (!it.report().handling().is_empty() || !it.report().impulses().is_empty())
                && has_played(it.id)
        }));
        all.sort_unstable_by_key(|character| character.id);
        let mut doors = Vec::new();
        for report in all.into_iter().map(|character| character.report()) {
            for impulse in report
                .impulses()
                .iter()
                .filter(|it| !self.world.is_engines && takes_pushes(it.body))
            {
                self.things.push_load(&self.world, impulse);
            }
            for handling in report.handling() {
                match *handling {
                    Handling::Hold { body, pose, velocity } => {
                        self.things.hold_load(&mut self.world, body, pose, velocity)?;
                        self.scratch.moved.push(MovedThing { body, pose, velocity });
                    }
                    Handling::Swing { body, leaf, degrees } => {
                        let at =
                            doors.binary_search_by_key(&body, |&(id, _)| id).unwrap_or_else(|at| {
                                doors.insert(at, (body, (leaf, 0.0, 0.0)));
                                at
                            });
                        let (_, least, most) = &mut doors[at].1;
                        (*least, *most) = (degrees.min(*least), degrees.max(*most));
                    }
                }
            }
        }
        doors.into_iter().try_for_each(|(id, (leaf, least, most))| {
            self.swing_door(level, id, leaf, least + most)
        })
    }

    /// Takes the doors and loads that the last step moved.
    pub fn moved_things(&mut self) -> Vec<MovedThing> {
        std::mem::take(&mut self.scratch.moved)
    }

    fn note_moved(&mut self, body: BodyId, pose: Pose) {
        self.scratch.moved.push(MovedThing { body, pose, velocity: DVec3::ZERO });
    }

    /// How characters have swung a door or a rope, in its own space. A game that moves one itself, as on a ship, moves it to
    /// `frame.then(&host.swing_of(id))`.
    pub fn swing_of(&self, id: BodyId) -> Pose {
        self.things.swing_of(id)
    }

    /// Whether a load has ever been picked up or dragged.
    pub fn was_carried(&self, id: BodyId) -> bool {
        self.things.loads.get(&id).is_some_and(|load| load.was_carried)
    }
}
