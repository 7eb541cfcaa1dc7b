//! Rays, sweeps and free places.

use traceur::{BodyId, Capsule, QueryFilter};

use crate::call::{Result, TraceurStatus, call};
use crate::host::{TraceurHost, on_character, on_host};
use crate::math::{TraceurBool, TraceurCapsule, TraceurVec3};
use crate::raw::{self, Out, Struct};

/// What a ray or a sweep can meet. Start from `traceur_filter_defaults`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TraceurFilter {
    /// The size of this struct.
    pub size: u32,
    /// The solids on any of these layers.
    pub bodies: u32,
    /// The characters whose `crowd.layers` dial has any of these.
    pub characters: u32,
    /// Whether `except` counts.
    pub has_except: TraceurBool,
    /// The key of a character to pass through, such as the one who shoots.
    pub except: u64,
}

impl Struct for TraceurFilter {}

/// What a ray or a sweep met.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TraceurHit {
    /// The size of this struct.
    pub size: u32,
    /// Whether it met anything. If not, `fraction` is 1 and the rest 0.
    pub found: TraceurBool,
    /// The share of the motion that was free.
    pub fraction: f64,
    /// The point touched.
    pub point: TraceurVec3,
    /// The unit direction from there toward what was swept.
    pub normal: TraceurVec3,
    /// The key of the body or the character.
    pub body: u64,
    /// The body's tag.
    pub tag: u64,
    /// Whether it is a character.
    pub is_character: TraceurBool,
}

impl Struct for TraceurHit {}

unsafe fn sweep(
    host: &mut TraceurHost,
    capsule: Capsule,
    motion: TraceurVec3,
    filter: *const TraceurFilter,
    hit: *mut TraceurHit,
) -> Result {
    let filter = raw::read_optional(filter, "filter")?.map_or(QueryFilter::ALL, |it| {
        let filter = QueryFilter::layers(it.bodies, it.characters);
        if it.has_except == 0 { filter } else { filter.except(BodyId(it.except)) }
    });
    Out::sized(hit, "hit")?.put(match host.home.sweep(capsule, motion.checked("motion")?, filter) {
        None => TraceurHit { fraction: 1.0, ..raw::blank() },
        Some(hit) => TraceurHit {
            size: TraceurHit::SIZE,
            found: 1,
            fraction: hit.fraction,
            point: hit.point.into(),
            normal: hit.normal.into(),
            body: hit.body.0,
            tag: hit.surface.tag,
            is_character: hit.is_character.into(),
        },
    })
}

/// Fills in a filter that lets everything be met.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_filter_defaults(filter: *mut TraceurFilter) -> TraceurStatus {
    call(|| {
        Out::sized(filter, "filter")?.put(TraceurFilter {
            bodies: u32::MAX,
            characters: u32::MAX,
            ..raw::blank()
        })
    })
}

/// Finds the first solid or character on the way from `from` to `from + motion`. A null filter lets everything be met.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_host_ray(
    host: *const TraceurHost,
    from: TraceurVec3,
    motion: TraceurVec3,
    filter: *const TraceurFilter,
    hit: *mut TraceurHit,
) -> TraceurStatus {
    on_host(host, |host| {
        sweep(host, Capsule::sphere(from.checked("from")?, 0.0), motion, filter, hit)
    })
}

/// As `traceur_host_ray`, for a ball or a capsule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_host_sweep(
    host: *const TraceurHost,
    capsule: TraceurCapsule,
    motion: TraceurVec3,
    filter: *const TraceurFilter,
    hit: *mut TraceurHit,
) -> TraceurStatus {
    on_host(host, |host| sweep(host, capsule.checked()?, motion, filter, hit))
}

/// Finds the nearest place to `around`, no further than `within` (up to 50 m), where a character could stand. With none, `place` is `around`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_free_place(
    host: *const TraceurHost,
    key: u64,
    around: TraceurVec3,
    within: f64,
    found: *mut TraceurBool,
    place: *mut TraceurVec3,
) -> TraceurStatus {
    on_character(host, key, |it, world| {
        let (found, place) = (Out::value(found, "found")?, Out::value(place, "place")?);
        let free = it.controller.free_place(around, within, world, &mut it.cache)?;
        found.put(free.is_some().into()).and(place.put(free.map_or(around, Into::into)))
    })
}
