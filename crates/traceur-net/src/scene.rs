//! A scene or a level file as the level of a server and its clients.

use traceur::glam::DVec3;
use traceur::{MoveId, Role, State, World};
use traceur_level::{Geometry, Scene, Stage};

use crate::{Error, Fingerprint, Level, LevelThing, PlayerId};

/// A scene as a [`Level`]. Its platforms move, the server moves its doors, loads and loose boxes, one who falls below its `respawn_below` starts again, and
/// a client whose file differs is refused.
///
/// ```
/// use traceur_level::Scene;
///
/// let level = traceur_net::SceneLevel::new(&Scene::course())?; // or `Scene::open("castle.glb")?`
/// # Ok::<(), traceur_net::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SceneLevel {
    stage: Stage,
    fingerprint: u64,
    tick_rate: f64,
    /// Never empty.
    spawns: Vec<DVec3>,
    respawn_below: Option<f64>,
    things: Vec<LevelThing>,
}

impl SceneLevel {
    /// Everyone starts at the scene's `start`, or else at the origin. The server and the clients must
    /// tick at the scene's `tick_rate`, which is the pace of its platforms.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        let stage = Stage::new(scene)?;
        Ok(Self {
            things: things(scene, &stage),
            stage,
            fingerprint: fingerprint(scene)?,
            tick_rate: scene.tick_rate,
            spawns: vec![scene.start.unwrap_or_default()],
            respawn_below: scene.respawn_below,
        })
    }

    /// This level with other places to start from, which players take in turn. None changes nothing.
    #[must_use]
    pub fn with_spawns(self, spawns: impl IntoIterator<Item = impl Into<DVec3>>) -> Self {
        let spawns: Vec<DVec3> = spawns.into_iter().map(Into::into).collect();
        if spawns.is_empty() { self } else { Self { spawns, ..self } }
    }

    /// The stage, as it is on the tick last asked for.
    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// The same, for a game that plays it alone and moves its things.
    pub fn stage_mut(&mut self) -> &mut Stage {
        &mut self.stage
    }

    /// The stage during a tick, for drawing it.
    pub fn stage_at(&mut self, tick: u64) -> Result<&Stage, Error> {
        if self.stage.last_tick() != tick {
            self.stage.set_tick(tick)?;
        }
        Ok(&self.stage)
    }
}

impl Level for SceneLevel {
    fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    fn at(&mut self, tick: u64) -> Result<&(dyn World + Sync), Error> {
        Ok(self.stage_at(tick)?.world())
    }

    fn tick_rate(&self) -> Option<f64> {
        Some(self.tick_rate)
    }

    fn spawn(&self, player: PlayerId) -> DVec3 {
        self.spawns[player.0 as usize % self.spawns.len()]
    }

    fn things(&self) -> Vec<LevelThing> {
        self.things.clone()
    }

    fn apply_rules(&self, player: PlayerId, _tick: u64, state: &mut State) -> Result<(), Error> {
        if self.respawn_below.is_some_and(|below| state.position().y < below) {
            state.teleport(self.spawn(player))?;
        }
        Ok(())
    }
}

impl From<traceur_level::Error> for Error {
    fn from(cause: traceur_level::Error) -> Self {
        Self::Level(cause.into())
    }
}

fn things(scene: &Scene, stage: &Stage) -> Vec<LevelThing> {
    let thing = |piece: &traceur_level::Piece| {
        let (solid, mut body) =
            (&scene.solids[piece.solid?], stage.body(piece.id).unwrap_or(piece.body));
        // A loose box slides as a load does, but nobody picks it up.
        if solid.loose && !body.role.is_movable() {
            (body.role, body.surface.forbid) =
                (Role::Load, body.surface.forbid.with(MoveId::CARRY));
        }
        let (id, shape, is_moved) = (piece.id, piece.shape.clone(), solid.motion.is_some());
        body.role.is_movable().then_some(LevelThing { id, shape, body, is_moved })
    };
    stage.pieces().iter().filter_map(thing).collect()
}

/// Covers what the level is made of, and neither where its files are nor its tuning.
fn fingerprint(scene: &Scene) -> Result<u64, Error> {
    let (mut bare, mut hash) = (scene.clone(), Fingerprint::default());
    (bare.tuning, bare.characters, bare.stations) = Default::default();
    for solid in &mut bare.solids {
        let Geometry::File(file) = &solid.geometry else { continue };
        let model = &file.model;
        let brushes = || model.solids.iter().chain(&model.liquids);
        let meshes = || [&model.mesh].into_iter().chain(model.instanced.iter().map(|it| &it.mesh));
        let points =
            meshes().flat_map(|it| &it.vertices).chain(brushes().flat_map(|it| &it.points));
        let poses = || model.instanced.iter().flat_map(|it| &it.poses);
        let numbers = (points.flat_map(DVec3::to_array))
            .chain(meshes().flat_map(|it| it.triangles.as_flattened()).map(|&at| f64::from(at)))
            .chain(poses().flat_map(|pose| pose.position.to_array()))
            .chain(poses().flat_map(|pose| pose.rotation.to_array()))
            .chain(brushes().filter_map(|brush| brush.friction))
            .chain([model.solids.len() as f64]);
        hash = numbers.fold(hash, |hash, number| hash.with(&number.to_le_bytes()));
        solid.geometry = Geometry::Ramp { size: DVec3::ONE };
    }
    Ok(hash.with(bare.to_toml(".")?.as_bytes()).value())
}
