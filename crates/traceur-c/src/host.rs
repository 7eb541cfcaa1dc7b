//! The host: a level and its characters, each under a key that the game chooses.

use traceur::{Aabb, BodyId, Character, Error, Gravity, Host, SimpleWorld};

use crate::call::{Result, TraceurStatus, call};
use crate::handle::{self, Object};
use crate::home::Home;
use crate::looks::Cast;
use crate::math::{TraceurBounds, TraceurVec3};
use crate::moved::Moved;
use crate::raw::{self, Out};

/// A level and its characters.
pub struct TraceurHost {
    pub(crate) home: Home,
    pub(crate) cast: Cast,
    pub(crate) moved: Moved,
}

impl Object for TraceurHost {
    const NAME: &'static str = "host";
}

impl TraceurHost {
    pub(crate) fn handle(home: Home) -> *mut Self {
        handle::new(Self { home, cast: Cast::default(), moved: Moved::default() })
    }

    pub(crate) fn character(&mut self, key: u64) -> Result<(&mut Character, &SimpleWorld)> {
        let Host { world, characters, .. } = &mut *self.home;
        Ok((characters.get_mut(BodyId(key)).ok_or(Error::NoSuchCharacter(BodyId(key)))?, world))
    }
}

/// A whole call on a host.
pub(crate) fn on_host(
    host: *const TraceurHost,
    mut work: impl FnMut(&mut TraceurHost) -> Result,
) -> TraceurStatus {
    // One copy of the lookup serves all calls, which keeps the WebAssembly small.
    fn shared(
        host: *const TraceurHost,
        work: &mut dyn FnMut(&mut TraceurHost) -> Result,
    ) -> TraceurStatus {
        call(|| handle::with(host, work))
    }
    shared(host, &mut work)
}

/// A whole call on one of its characters.
pub(crate) fn on_character(
    host: *const TraceurHost,
    key: u64,
    mut work: impl FnMut(&mut Character, &SimpleWorld) -> Result,
) -> TraceurStatus {
    on_host(host, |host| host.character(key).and_then(|(character, world)| work(character, world)))
}

/// Makes an empty host, with Earth's gravity along -Y. It moves doors, loads and ropes itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_host_new(host: *mut *mut TraceurHost) -> TraceurStatus {
    call(|| Out::value(host, "host")?.put(TraceurHost::handle(Home::Bare(Box::default()))))
}

/// Makes an empty host whose bodies are copies of a physics engine's. That engine moves the ropes and the bodies
/// that have a mass, and is given a frame's impulses and the poses of the doors and carried loads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_host_for_engine(host: *mut *mut TraceurHost) -> TraceurStatus {
    call(|| {
        Out::value(host, "host")?.put(TraceurHost::handle(Home::Bare(Host::for_engine().into())))
    })
}

/// Frees a host, with its bodies and characters.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_host_free(host: *mut TraceurHost) -> TraceurStatus {
    call(|| handle::free(host))
}

/// Sets gravity to the same acceleration everywhere, in metres a second squared.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_host_set_gravity(
    host: *mut TraceurHost,
    acceleration: TraceurVec3,
) -> TraceurStatus {
    on_host(host, |host| Ok(host.home.world.set_gravity(Gravity::Uniform(acceleration.into()))?))
}

/// Sets gravity toward a point, as on a planet. A negative `strength` pushes away.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_host_set_gravity_toward(
    host: *mut TraceurHost,
    point: TraceurVec3,
    strength: f64,
) -> TraceurStatus {
    on_host(host, |host| {
        Ok(host.home.world.set_gravity(Gravity::Toward { point: point.into(), strength })?)
    })
}

/// Names all the regions that are not loaded yet. A character who is about to enter one waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_host_set_unloaded(
    host: *mut TraceurHost,
    regions: *const TraceurBounds,
    count: usize,
) -> TraceurStatus {
    on_host(host, |host| {
        let checked =
            |it: &TraceurBounds| Ok(Aabb::new(it.min.checked("min")?, it.max.checked("max")?));
        let regions: Result<Vec<Aabb>> =
            raw::values(regions, count, "regions")?.iter().map(checked).collect();
        regions.map(|regions| host.home.world.set_unloaded(regions))
    })
}

/// Moves the origin to `by`, which is taken off every position. Every move goes on. A host that was made from a level cannot do this.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_host_shift_origin(
    host: *mut TraceurHost,
    by: TraceurVec3,
) -> TraceurStatus {
    on_host(host, |host| {
        if !matches!(host.home, Home::Bare(_)) {
            return Err(TraceurStatus::Invalid
                .because("a host that was made from a level keeps the level's origin"));
        }
        host.home.shift_origin(by)?;
        host.cast.shift_origin(by.into());
        host.moved.shift_origin(by.into());
        Ok(())
    })
}
