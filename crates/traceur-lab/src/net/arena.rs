//! A scene as the level of a server and its clients.

use rand::SeedableRng;
use rand_pcg::Pcg64;
use traceur::glam::DVec3;
use traceur::{Aabb, Controller, Role, State, Tuning, World};
use traceur_level::{Geometry, Scene, Stage};
use traceur_net::{Fingerprint, Level, PlayerId};

use crate::Error;
use crate::soak::places::Places;

/// How many places players start from, in turn.
const SPAWNS: usize = 256;
/// One who falls this far beyond the level, in metres, starts again.
const OUT_OF_BOUNDS: f64 = 50.0;

/// A scene with places to start from, and the rule that one who falls off starts again.
#[derive(Clone, Debug)]
pub struct Arena {
    stage: Stage,
    controller: Controller,
    tick_rate: f64,
    fingerprint: u64,
    spawns: Vec<DVec3>,
    bounds: Aabb,
    pub(crate) respawn_below: Option<f64>,
    /// What a bot makes for.
    pub(super) sights: Vec<(DVec3, Role)>,
}

impl Arena {
    /// The first player starts at the scene's `start`, and the others all over the level.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        Self::for_players(scene, SPAWNS)
    }

    pub(crate) fn for_players(scene: &Scene, players: usize) -> Result<Self, Error> {
        let stage = Stage::new(scene)?;
        let mut spawns: Vec<DVec3> = scene.start.into_iter().collect();
        if spawns.len() < players {
            let (world, mut random) = (stage.world(), Pcg64::seed_from_u64(0));
            let geometry = crate::Geometry::of(world);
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
            stage,
            controller: Controller::new(scene.tuning)?,
            tick_rate: scene.tick_rate,
            fingerprint: fingerprint(scene)?,
            spawns,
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

    pub(crate) fn start(&self) -> DVec3 {
        self.spawns[0]
    }

    pub(crate) fn stage(&self) -> &Stage {
        &self.stage
    }

    pub(crate) fn stage_at(&mut self, tick: u64) -> Result<&Stage, Error> {
        if self.stage.tick() != tick {
            self.stage.set_tick(tick)?;
        }
        Ok(&self.stage)
    }

    /// Whether a character has fallen out of the level.
    pub(crate) fn is_lost(&self, state: &State, tuning: &Tuning) -> bool {
        let at = state.position();
        // A platform may carry its riders anywhere, but a fall at its end does not go on for ever.
        let falls_for_ever = state.base().is_none()
            && state.relative_velocity().length() > 0.5 * tuning.jump.max_fall_speed
            && !self.bounds.contains(&Aabb::new(at, at));
        falls_for_ever || self.respawn_below.is_some_and(|below| at.y < below)
    }
}

/// Covers what the level is made of, and neither where its files are nor its tuning.
fn fingerprint(scene: &Scene) -> Result<u64, Error> {
    let (mut bare, mut hash) = (scene.clone(), Fingerprint::default());
    (bare.tuning, bare.characters, bare.stations) = Default::default();
    for solid in &mut bare.solids {
        let Geometry::File(file) = &solid.geometry else { continue };
        let model = &file.model;
        let brushes = || model.solids.iter().chain(&model.liquids);
        let points = model.mesh.vertices.iter().chain(brushes().flat_map(|brush| &brush.points));
        let numbers = (points.flat_map(DVec3::to_array))
            .chain(model.mesh.triangles.as_flattened().iter().map(|&index| f64::from(index)))
            .chain(brushes().filter_map(|brush| brush.friction))
            .chain([model.solids.len() as f64]);
        hash = numbers.fold(hash, |hash, number| hash.with(&number.to_le_bytes()));
        solid.geometry = Geometry::Ramp { size: DVec3::ONE };
    }
    Ok(hash.with(bare.to_toml(".")?.as_bytes()).value())
}

impl Level for Arena {
    fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    fn at(&mut self, tick: u64) -> Result<&(dyn World + Sync), traceur_net::Error> {
        let stage = self.stage_at(tick).map_err(|cause| traceur_net::Error::Level(cause.into()))?;
        Ok(stage.world())
    }

    fn spawn(&self, player: PlayerId) -> DVec3 {
        self.spawns[player.0 as usize % self.spawns.len()]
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
