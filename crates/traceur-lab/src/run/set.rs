//! A scene's host together with the audit's copy of its world.

use traceur::{BodyId, Character, Characters, Host, SimpleWorld};
use traceur_level::{OnCrush, Piece, Scene, Solid, Stage};

use super::clock::UnevenClock;
use super::loose::LooseBoxes;
use super::tracks::BoxTracks;
use crate::Error;
use crate::geometry::Geometry;

/// A clone shares its shapes.
#[derive(Clone)]
pub(crate) struct Set {
    pub stage: Stage,
    clock: Option<UnevenClock>,
    pub loose: Option<LooseBoxes>,
    replayed: BoxTracks,
    pub geometry: Geometry,
    /// The length of the tick that it is ready for.
    pub dt: f64,
    bodies_change: bool,
    /// Whether characters move doors, loads and ropes, and solids answer crushes.
    has_things: bool,
    /// Whether every tick has the same world and length.
    pub is_timeless: bool,
}

impl Set {
    /// With ticks that are alike and loose boxes that stay put, so that any tick can be gone to.
    pub(crate) fn new(scene: &Scene) -> Result<Self, Error> {
        scene.controller()?;
        let stage = Stage::new(scene)?;
        let bodies_change = scene.solids.iter().any(Solid::changes);
        let is_timeless =
            !bodies_change && scene.gravity_changes.is_empty() && scene.unloaded.is_empty();
        let (geometry, dt) = (Geometry::of(stage.world()), 1.0 / scene.tick_rate);
        let (clock, loose, replayed) = (None, None, BoxTracks::default());
        Ok(Self {
            stage,
            clock,
            loose,
            replayed,
            geometry,
            dt,
            bodies_change,
            has_things: false,
            is_timeless,
        })
    }

    /// With things that characters move, for ticks that are played in order.
    pub(crate) fn with_things(scene: &Scene) -> Result<Self, Error> {
        let mut set = Self::new(scene)?;
        set.has_things = set.things(scene).count() > 0;
        set.bodies_change |= set.has_things;
        set.is_timeless &= !set.has_things;
        Ok(set)
    }

    /// With the scene's tick lengths and loose boxes too.
    pub(crate) fn live(scene: &Scene) -> Result<Self, Error> {
        let mut set = Self::with_things(scene)?;
        (set.clock, set.loose) = (UnevenClock::of(scene)?, LooseBoxes::of(scene, &set.stage)?);
        set.bodies_change |= set.loose.is_some();
        set.is_timeless &= set.clock.is_none() && !set.bodies_change;
        Ok(set)
    }

    /// With loose boxes that go where they went in a run, so that any tick can be gone to.
    pub(crate) fn replaying(scene: &Scene, boxes: &BoxTracks) -> Result<Self, Error> {
        Ok(Self { loose: None, has_things: false, replayed: boxes.clone(), ..Self::live(scene)? })
    }

    /// The bodies whose poses depend on what characters do, other than the loose boxes.
    pub(crate) fn things<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = BodyId> {
        let answers = |index: usize| {
            scene.solids[index].motion.is_some_and(|it| it.on_crush != OnCrush::GoOn)
        };
        let is_thing = move |piece: &&Piece| {
            piece.is_moved_by_characters() || piece.solid.is_some_and(answers)
        };
        self.stage.pieces().iter().filter(is_thing).map(|piece| piece.id)
    }

    /// Makes both copies ready for a tick.
    pub(crate) fn go_to(&mut self, tick: u64) -> Result<(), Error> {
        if tick == self.stage.last_tick() {
            return Ok(());
        }
        match &self.clock {
            Some(clock) => {
                let before = clock.time_at(tick.saturating_sub(1));
                self.stage.set_tick_between(tick, before, clock.time_at(tick))?;
                self.dt = clock.length_of(tick);
            }
            None => self.stage.set_tick(tick)?,
        }
        if let Some(poses) = self.replayed.at(tick) {
            poses.iter().try_for_each(|&(id, pose)| self.stage.move_to(id, pose))?;
        } else if let Some(loose) = &mut self.loose {
            loose.step(&mut self.stage, self.dt)?;
        }
        if self.has_things {
            self.stage.host_mut().move_things(self.dt)?;
        }
        if self.bodies_change {
            self.geometry.follow(self.stage.world());
        }
        Ok(())
    }

    /// Plays the tick that it is ready for, and gives the loose boxes their pushes. An error is one
    /// character's fault, and the others have moved.
    pub(crate) fn tick(&mut self) -> Result<(), traceur::Error> {
        let Host { world, characters, .. } = self.stage.host_mut();
        let outcome = characters.tick(world, self.dt);
        if let Some(loose) = &mut self.loose {
            let impulses = characters.as_slice().iter().flat_map(|it| it.report().impulses());
            impulses.for_each(|impulse| loose.apply(impulse));
        }
        if self.has_things {
            self.stage.answer_crushes();
            return outcome.and(self.stage.host_mut().place_things());
        }
        outcome
    }

    /// Those that it ticks, in the order in which they were added.
    pub(crate) fn puppets(&self) -> &[Character] {
        self.stage.host().characters.as_slice()
    }

    pub(crate) fn characters_mut(&mut self) -> &mut Characters {
        &mut self.stage.host_mut().characters
    }

    pub(crate) fn world(&self) -> &SimpleWorld {
        self.stage.world()
    }
}
