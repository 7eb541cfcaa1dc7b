//! A scene as the level of a server and its clients.

use rand::SeedableRng;
use rand_pcg::Pcg64;
use traceur::glam::DVec3;
use traceur::{Aabb, Controller, Role, State, Tuning, World};
use traceur_level::{Scene, Stage};
use traceur_net::{Level, LevelThing, PlayerId, SceneLevel};

use crate::Error;
use crate::geometry::Geometry;
use crate::soak::places::Places;

/// How many places players start from, in turn.
pub(super) const SPAWNS: usize = 256;
/// One who falls this far beyond the level, in metres, starts again.
const OUT_OF_BOUNDS: f64 = 50.0;

/// A scene with places to start from, and the rule that one who falls off starts again.
#[derive(Clone, Debug)]
pub struct Arena {
    level: SceneLevel,
    controller: Controller,
    tick_rate: f64,
    bounds: Aabb,
    /// One who is lower than this starts again.
    pub respawn_below: Option<f64>,
    /// What a bot makes for.
    pub(super) sights: Vec<(DVec3, Role)>,
}

impl Arena {
    /// The first player starts at the scene's `start`, and the others all over the level.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        Self::for_players(scene, SPAWNS)
    }

    /// As [`Self::new`], with only so many places to start from.
    pub fn for_players(scene: &Scene, players: usize) -> Result<Self, Error> {
        let level = SceneLevel::new(scene)?;
        let stage = level.stage();
        let mut spawns: Vec<DVec3> = scene.start.into_iter().collect();
        if spawns.len() < players {
            let (world, mut random) = (stage.world(), Pcg64::seed_from_u64(0));
            let geometry = Geometry::of(world);
            let places = Places::new(&geometry, world, &scene.tuning);
            let picked = std::iter::from_fn(|| places.pick(&geometry, world, &mut random));
            spawns.extend(picked.take(players - spawns.len()));
        }
        if spawns.is_empty() {
            return Err(Error::NowhereToStand);
        }
        let boxes = || {
            stage
                .pieces()
                .iter()
                .map(|piece| (piece.shape.bounds().transformed(&piece.body.pose), piece.body.role))
        };
        let bounds =
            boxes().fold(Aabb::around(spawns.iter().copied()), |all, (one, _)| all.union(one));
        let sights = boxes().map(|(bounds, role)| (bounds.center(), role)).collect();
        Ok(Self {
            level: level.with_spawns(spawns),
            controller: scene.controller()?,
            tick_rate: scene.tick_rate,
            bounds: bounds.grown(OUT_OF_BOUNDS),
            respawn_below: scene.respawn_below,
            sights,
        })
    }

    /// The controller with the scene's tuning.
    pub fn controller(&self) -> &Controller {
        &self.controller
    }

    /// The scene's ticks a second.
    pub fn tick_rate(&self) -> f64 {
        self.tick_rate
    }

    /// The stage, as it is on the tick last asked for.
    pub fn stage(&self) -> &Stage {
        self.level.stage()
    }

    /// The same, to play it alone.
    pub fn stage_mut(&mut self) -> &mut Stage {
        self.level.stage_mut()
    }

    /// The stage during a tick.
    pub fn stage_at(&mut self, tick: u64) -> Result<&Stage, Error> {
        Ok(self.level.stage_at(tick)?)
    }

    /// Whether a character has fallen out of the level.
    pub fn is_lost(&self, state: &State, tuning: &Tuning) -> bool {
        let at = state.position();
        // A platform may carry its riders anywhere, but a fall at its end does not go on for ever.
        let falls_for_ever = state.base().is_none()
            && state.relative_velocity().length() > 0.5 * tuning.jump.max_fall_speed
            && !self.bounds.contains(&Aabb::new(at, at));
        falls_for_ever || self.respawn_below.is_some_and(|below| at.y < below)
    }
}

impl Level for Arena {
    fn fingerprint(&self) -> u64 {
        self.level.fingerprint()
    }

    fn at(&mut self, tick: u64) -> Result<&(dyn World + Sync), traceur_net::Error> {
        self.level.at(tick)
    }

    fn spawn(&self, player: PlayerId) -> DVec3 {
        self.level.spawn(player)
    }

    fn things(&self) -> Vec<LevelThing> {
        self.level.things()
    }

    fn apply_rules(
        &self,
        player: PlayerId,
        _tick: u64,
        state: &mut State,
    ) -> Result<(), traceur_net::Error> {
        if self.is_lost(state, self.controller.tuning()) {
            state.teleport(self.spawn(player))?;
        }
        Ok(())
    }
}
