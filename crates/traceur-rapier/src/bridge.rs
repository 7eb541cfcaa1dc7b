//! One tick of Rapier and of the characters, in the right order.

use std::fmt;

use rapier3d::geometry::{ColliderHandle, Group};
use rapier3d::parry::shape::Shape;
use rapier3d::pipeline::PhysicsWorld;
use traceur::{Body, BodyId, Character, Characters, Crowd, Impulse, Role, State, Surface};

use crate::convert::tick_length;
use crate::pushes::Pushes;
use crate::stand_in::StandIns;
use crate::traits::{find, unmet_need};
use crate::world::Knowledge;
use crate::{Error, Fault, RapierWorld};

/// Steps one Rapier world together with its characters.
///
/// Colliders are added, moved, changed and removed through Rapier as ever. The bridge keeps only
/// what Rapier does not: where bodies were a tick ago, and the roles and surfaces that it is given.
pub struct Bridge {
    known: Knowledge,
    pushes: Pushes,
    stand_ins: StandIns,
    crowd: Crowd,
}

impl Bridge {
    /// `report` is called once for each collider whose shape cannot be taken, before any character
    /// passes through it. The other parts of a compound still collide.
    pub fn new(report: impl Fn(&Fault) + Send + Sync + 'static) -> Self {
        let (pushes, stand_ins, crowd) = Default::default();
        Self { known: Knowledge::new(Box::new(report)), pushes, stand_ins, crowd }
    }

    /// Steps Rapier, ticks the characters as a [`Crowd`] for the same time, applies their pushes
    /// and moves their capsules. With a `dt` of zero the characters stay as they are.
    ///
    /// An error is one character's [fault](Character::fault): Rapier and the others have moved.
    pub fn step(
        &mut self,
        physics: &mut PhysicsWorld,
        characters: &mut [Character],
    ) -> Result<(), Error> {
        self.step_with(physics, characters, PhysicsWorld::step)
    }

    /// As [`Self::step`], for a game with hooks or event handlers: `step` must step Rapier once.
    pub fn step_with(
        &mut self,
        physics: &mut PhysicsWorld,
        characters: &mut [Character],
        step: impl FnOnce(&mut PhysicsWorld),
    ) -> Result<(), Error> {
        let Some(dt) = self.step_physics(physics, step) else { return Ok(()) };
        let world = RapierWorld::new(physics, &self.known);
        let outcome = match characters {
            [] => Ok(()),
            [alone] => {
                alone.tick(&world, dt)?;
                self.act(physics, alone);
                return Ok(());
            }
            _ => self.crowd.tick(characters, &world, dt),
        };
        if !matches!(outcome, Err(traceur::Error::DuplicateCharacter(_))) {
            self.act_all(physics, characters);
        }
        Ok(outcome?)
    }

    /// As [`Self::step_with`], for the characters of a [`Host`](traceur::Host), which can be saved,
    /// and wait for what they stood on to load. `step` is most often `PhysicsWorld::step`.
    pub fn step_host(
        &mut self,
        physics: &mut PhysicsWorld,
        characters: &mut Characters,
        step: impl FnOnce(&mut PhysicsWorld),
    ) -> Result<(), Error> {
        let Some(dt) = self.step_physics(physics, step) else { return Ok(()) };
        let outcome = characters.tick(&self.world(physics), dt);
        self.act_all(physics, characters.as_slice());
        Ok(outcome?)
    }

    /// Gives the length of the tick, unless no time has passed.
    fn step_physics(
        &mut self,
        physics: &mut PhysicsWorld,
        step: impl FnOnce(&mut PhysicsWorld),
    ) -> Option<f64> {
        self.known.motion.before_step(physics);
        self.pushes.before_step(physics);
        self.stand_ins.before_step(physics);
        step(physics);
        self.pushes.after_step(physics);
        self.known.motion.after_step(physics);
        self.known.shapes.settle();
        Some(tick_length(physics.integration_parameters.dt)).filter(|&dt| dt != 0.0)
    }

    fn act_all(&mut self, physics: &mut PhysicsWorld, characters: &[Character]) {
        characters.iter().filter(|it| it.fault().is_none()).for_each(|it| self.act(physics, it));
    }

    #[inline]
    fn act(&mut self, physics: &mut PhysicsWorld, character: &Character) {
        self.apply_impulses(physics, &character.state, character.report().impulses());
        self.move_capsule(physics, character);
    }

    /// The level as characters see it, for probes, poses, cameras and a game's own ticks.
    ///
    /// As with Rapier's own queries, a collider that was added or moved shows after the next step.
    pub fn world<'a>(&'a self, physics: &'a PhysicsWorld) -> RapierWorld<'a> {
        RapierWorld::new(physics, &self.known)
    }

    /// Converts and reports every shape now, as when a level has loaded. Otherwise that is done when
    /// a character first comes near, and takes milliseconds for a cone or a rounded shape.
    pub fn prepare(&mut self, physics: &PhysicsWorld) {
        self.world(physics).prepare();
        self.known.shapes.settle();
    }

    /// Gives a collider an id that does not depend on the order of loading, such as one from
    /// [`traceur::key`], before a character has touched it. The ids below 2³² are Rapier's.
    pub fn set_key(
        &mut self,
        physics: &PhysicsWorld,
        collider: ColliderHandle,
        key: BodyId,
    ) -> Result<(), Error> {
        self.known.traits.set_key(physics, collider, key)
    }

    /// The collider that has this id, be it a key or from [`body_id`](crate::body_id).
    pub fn collider(&self, id: BodyId) -> ColliderHandle {
        self.known.traits.collider(id)
    }

    /// Makes a collider water, a ladder, a rope or a bar. Without a role it is a sensor if it is one
    /// to Rapier, and otherwise solid. The role changes nothing for Rapier's own bodies.
    pub fn set_role(
        &mut self,
        physics: &PhysicsWorld,
        collider: ColliderHandle,
        role: Role,
    ) -> Result<(), Error> {
        if let Some(needs) = unmet_need(role, find(physics, collider)?.shape().shape_type()) {
            return Err(Error::WrongShape { role, needs });
        }
        self.known.traits.change(collider).role = Some(role);
        Ok(())
    }

    /// Sets how a collider feels to characters. Rapier's own friction has no say in that.
    pub fn set_surface(
        &mut self,
        physics: &PhysicsWorld,
        collider: ColliderHandle,
        surface: Surface,
    ) -> Result<(), Error> {
        find(physics, collider)?;
        // Turned down now, and not on every tick of a character that comes near.
        let mut sample = Body::default();
        sample.surface = surface;
        sample.validate()?;
        self.known.traits.change(collider).surface = surface;
        Ok(())
    }

    /// Sets the collision groups that characters are members of; at first, all. They meet a collider
    /// whose filter has one of these, if its memberships share one with their `body.collides_with` dial.
    pub fn set_character_layers(&mut self, memberships: Group) {
        self.known.memberships = memberships;
    }

    /// Gives a character a kinematic capsule that follows it, or gives the one that it has. Rays,
    /// sensors and collision events find it, but it exerts no force: pushes come from the character's
    /// mass and strength. It goes by [`Character::id`].
    ///
    /// It is a member of the groups last given to [`Self::set_character_layers`].
    pub fn add_capsule(
        &mut self,
        physics: &mut PhysicsWorld,
        character: &Character,
    ) -> ColliderHandle {
        let collider = self.stand_ins.add(physics, character, self.known.memberships);
        self.known.traits.change(collider).hidden = true;
        collider
    }

    /// Removes the capsule of the character with this id, and its rigid body, if it has one.
    pub fn remove_capsule(&mut self, physics: &mut PhysicsWorld, character: BodyId) {
        self.stand_ins.remove(physics, character);
    }

    /// Applies the pushes of a tick that a game played itself against [`Self::world`], and that
    /// ended in `state`. Weight on the body stood on acts as a force during the next step.
    pub fn apply_impulses(
        &mut self,
        physics: &mut PhysicsWorld,
        state: &State,
        impulses: &[Impulse],
    ) {
        self.pushes.apply(physics, &self.known.traits, state, impulses);
    }

    /// Moves a character's capsule to where it now is. [`Self::step`] does so for those that it ticks.
    pub fn move_capsule(&mut self, physics: &mut PhysicsWorld, character: &Character) {
        self.stand_ins.follow(physics, character);
    }

    /// A collider's shape, to be changed in place. Rapier's own `shape_mut` works too, but copies a
    /// shape that a character has been near, which is slow for a large voxel field or terrain.
    pub fn shape_mut<'a>(
        &mut self,
        physics: &'a mut PhysicsWorld,
        collider: ColliderHandle,
    ) -> Result<&'a mut dyn Shape, Error> {
        let found = physics.colliders.get_mut(collider).ok_or(Error::NoSuchCollider(collider))?;
        self.known.shapes.forget(collider);
        Ok(found.shape_mut())
    }
}

impl fmt::Debug for Bridge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bridge")
            .field("memberships", &self.known.memberships)
            .finish_non_exhaustive()
    }
}
