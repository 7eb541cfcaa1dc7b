//! One object that keeps a level and its characters.

mod characters;
mod key;
mod resurface;
mod save;
#[cfg(feature = "serde")]
mod save_bytes;
mod store;
mod things;
mod track;

use glam::DVec3;
use traceur_kernel::{Capsule, Error, Hit};

pub use self::characters::{Characters, QueryFilter};
pub use self::key::key;
pub use self::save::Save;
use self::store::shifted_gravity;
pub use self::store::{Compound, Overlay, Part, SimpleWorld};
pub use self::things::{MovedThing, Thing};
pub use self::track::Track;

/// A level and its characters, each under a key that the game chooses. It steps, saves and restores
/// them, shifts their origin, and answers rays and sweeps.
///
/// For a level that lives elsewhere, hand that [`World`](crate::World) to [`Self::characters`].
///
/// ```
/// use traceur::{Body, Character, Controller, Host, Input, Shape, key};
///
/// let (floor, hero) = (key("yard/floor"), key("hero"));
/// let mut host = Host::new();
/// host.world.insert(floor, Shape::cuboid([20.0, 1.0, 20.0])?, Body::at([0.0, -0.5, 0.0]))?;
/// host.characters.insert(hero, Character::new(&Controller::default(), [0.0, 0.0, 0.0]))?;
/// let start = host.save();
///
/// host.characters[hero].input = Input::toward([1.0, 0.0, 0.0]);
/// host.step(1.0 / 60.0)?;
/// assert_eq!(host.characters[hero].state.base(), Some(floor));
///
/// host.restore(&start)?;
/// assert_eq!(host.characters[hero].state.position().x, 0.0);
/// # Ok::<(), traceur::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Host {
    /// The bodies.
    pub world: SimpleWorld,
    /// The characters.
    pub characters: Characters,
    things: things::Things,
    scratch: things::Scratch,
}

impl Host {
    /// A host with no body and no character, and Earth's gravity along -Y.
    pub fn new() -> Self {
        Self::default()
    }

    /// A host whose bodies are copies of an engine's. That engine moves those that have a mass, and the ropes, and is
    /// told of the [things that the host moves](Self::moved_things).
    pub fn for_engine() -> Self {
        let mut host = Self::default();
        (host.world.is_engines, host.world.is_hosted) = (true, true);
        host
    }

    /// Moves the characters and the things that they use through one tick, and ends it. Move the bodies first.
    ///
    /// An error is one character's fault, and the others have moved: see [`Characters::tick`].
    pub fn step(&mut self, dt: f64) -> Result<(), Error> {
        let outcome = self
            .move_things(dt)
            .and(self.characters.tick(&self.world, dt))
            .and(self.place_things());
        self.world.end_tick();
        outcome
    }

    /// The characters, gravity, and the poses of the bodies that have been moved or switched off.
    /// Bodies that never were cost nothing.
    pub fn save(&self) -> Save {
        let (gravity, bodies) = self.world.placements();
        Save { gravity, bodies, things: self.things.clone(), ..self.characters.save(&self.world) }
    }

    /// Rolls back to a save: see [`Characters::restore`]. Bodies that have been added, removed or
    /// given other shapes or surfaces stay so; [`SimpleWorld::set_enabled`] is undone.
    pub fn restore(&mut self, save: &Save) -> Result<(), Error> {
        self.apply(save, false)
    }

    /// Resumes a saved game: see [`Characters::load`]. A body that had moved is put where it was,
    /// now or as soon as it is added.
    pub fn load(&mut self, save: &Save) -> Result<(), Error> {
        self.apply(save, true)
    }

    fn apply(&mut self, save: &Save, is_load: bool) -> Result<(), Error> {
        let by = self.characters.origin() - save.origin;
        let gravity = shifted_gravity(save.gravity, by)?;
        let bodies: Vec<_> = save.bodies.iter().map(|body| body.shifted(by)).collect();
        bodies.iter().try_for_each(|body| body.validate())?;
        if is_load {
            self.characters.load(save)?;
            self.world.expect(&bodies);
        } else {
            self.characters.restore(save)?;
        }
        self.world.set_placements(gravity, &bodies);
        self.things.clone_from(&save.things);
        self.world.removed.clear();
        Ok(())
    }

    /// Moves the origin to `by`, which is taken off every position. Every move goes on.
    pub fn shift_origin(&mut self, by: impl Into<DVec3>) -> Result<(), Error> {
        let by = by.into();
        self.characters.check_shift(by)?;
        self.world.shift_origin(by)?;
        self.characters.shift_origin(by)
    }

    /// The first solid or character on the way from `from` to `from + motion`.
    pub fn ray(
        &mut self,
        from: impl Into<DVec3>,
        motion: impl Into<DVec3>,
        filter: QueryFilter,
    ) -> Option<Hit> {
        self.sweep(Capsule::sphere(from.into(), 0.0), motion, filter)
    }

    /// The first solid or character that a capsule meets as it travels by `motion`.
    pub fn sweep(
        &mut self,
        capsule: Capsule,
        motion: impl Into<DVec3>,
        filter: QueryFilter,
    ) -> Option<Hit> {
        self.characters.sweep(&self.world, capsule, motion, filter)
    }
}

#[cfg(all(doctest, feature = "serde"))]
#[doc = include_str!("../../MANUAL.md")]
struct Guide;
