//! A host's characters, and what each is doing.

use std::ffi::c_char;

use traceur::{BodyId, Character, Drawn, Error};

use crate::call::{TraceurStatus, lend};
use crate::home::Home;
use crate::host::{TraceurHost, on_character, on_host};
use crate::math::{TraceurBool, TraceurVec3, check_alpha};
use crate::names::NONE;
use crate::raw::{List, Out, Struct};
use crate::tuning::{TraceurTuning, controller_of};

/// A character stands on the ground, which it may do during a move too.
pub const TRACEUR_FLAG_GROUNDED: u32 = 1;
/// It stands on or holds the body `base`.
pub const TRACEUR_FLAG_HAS_BASE: u32 = 2;
/// It carries or drags the body `load`.
pub const TRACEUR_FLAG_HAS_LOAD: u32 = 4;
/// The coming step is one of a stun.
pub const TRACEUR_FLAG_STUNNED: u32 = 8;
/// It waits for a region that is not loaded.
pub const TRACEUR_FLAG_WAITING: u32 = 16;
/// The last step left it as it was. `traceur_character_fault` says why.
pub const TRACEUR_FLAG_FAULTED: u32 = 32;
/// It is in a level's lava or kill trigger. What that means is the game's to say.
pub const TRACEUR_FLAG_IN_DANGER: u32 = 64;

/// A character after the last step.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TraceurCharacter {
    /// The size of this struct.
    pub size: u32,
    /// Any of the `TRACEUR_FLAG_` bits.
    pub flags: u32,
    /// Its key.
    pub key: u64,
    /// A `TraceurMode`.
    pub mode: u32,
    /// The `TraceurMove` that is under way, or none.
    pub move_id: u32,
    /// Its body's lowest point.
    pub position: TraceurVec3,
    /// Its velocity in the world, with that of any platform or layer.
    pub velocity: TraceurVec3,
    /// Its velocity relative to what it rides, which is what its legs show.
    pub relative_velocity: TraceurVec3,
    /// The normal of the ground, or zero.
    pub ground_normal: TraceurVec3,
    /// Where to draw its lowest point, at the frame's `alpha` and with steps eased.
    pub drawn_position: TraceurVec3,
    /// Its up, at that time.
    pub up: TraceurVec3,
    /// The way that it faces then, at right angles to `up`.
    pub facing: TraceurVec3,
    /// Its height then, which is less in a crouch.
    pub height: f64,
    /// Its radius.
    pub radius: f64,
    /// How far a platform turned it in the last step, in degrees anticlockwise about up.
    pub turn: f64,
    /// The key of the body that it stands on, holds or hangs from.
    pub base: u64,
    /// The key of the body in its hands.
    pub load: u64,
}

impl Struct for TraceurCharacter {}

impl TraceurCharacter {
    #[inline]
    pub(crate) fn of(character: &Character, drawn: Drawn, home: &Home) -> Self {
        let state = &character.state;
        let (base, load) = (state.base().or(state.rope()), state.in_hands());
        let is_in_danger = match home {
            Home::Bare(_) => false,
            Home::Staged(stage) => stage.is_deadly(state),
        };
        let flag = |is_so: bool, bit: u32| if is_so { bit } else { 0 };
        // Before its first tick a state has no size.
        let (radius, height) = match state.size() {
            Some(size) => (size.radius, drawn.height),
            None => (character.body().radius, character.body().height),
        };
        Self {
            size: Self::SIZE,
            flags: flag(state.is_grounded(), TRACEUR_FLAG_GROUNDED)
                | flag(base.is_some(), TRACEUR_FLAG_HAS_BASE)
                | flag(load.is_some(), TRACEUR_FLAG_HAS_LOAD)
                | flag(state.is_stunned(), TRACEUR_FLAG_STUNNED)
                | flag(state.is_waiting(), TRACEUR_FLAG_WAITING)
                | flag(character.fault().is_some(), TRACEUR_FLAG_FAULTED)
                | flag(is_in_danger, TRACEUR_FLAG_IN_DANGER),
            key: character.id.0,
            mode: state.mode().number().into(),
            move_id: state.active_move().map_or(NONE, |id| id.number().into()),
            position: state.position().into(),
            velocity: state.velocity().into(),
            relative_velocity: state.relative_velocity().into(),
            ground_normal: state.ground_normal().unwrap_or_default().into(),
            drawn_position: drawn.position.into(),
            up: drawn.up.into(),
            facing: drawn.facing.into(),
            height,
            radius,
            turn: character.report().turn(),
            base: base.unwrap_or_default().0,
            load: load.unwrap_or_default().0,
        }
    }
}

/// Adds a character with its lowest point at `position`, under a key that no other character has. A null tuning is the default one.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_character_add(
    host: *mut TraceurHost,
    key: u64,
    tuning: *const TraceurTuning,
    position: TraceurVec3,
) -> TraceurStatus {
    on_host(host, |host| {
        let character = Character::new(&controller_of(tuning)?, position.checked("position")?);
        host.home.characters.insert(BodyId(key), character)?;
        host.cast.forget(BodyId(key));
        Ok(())
    })
}

/// Removes a character. The last one takes its place in a frame's order.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_character_remove(host: *mut TraceurHost, key: u64) -> TraceurStatus {
    on_host(host, |host| {
        host.home.characters.remove(BodyId(key)).ok_or(Error::NoSuchCharacter(BodyId(key)))?;
        host.cast.forget(BodyId(key));
        Ok(())
    })
}

/// Gives a character another tuning, or with null the default one. A change of size waits for room.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_character_set_tuning(
    host: *mut TraceurHost,
    key: u64,
    tuning: *const TraceurTuning,
) -> TraceurStatus {
    on_character(host, key, |it, _| {
        controller_of(tuning).map(|controller| it.controller = controller)
    })
}

/// Gives one character, drawn `alpha` of the way (0 to 1) through the last step. `traceur_host_read` gives all at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_get(
    host: *const TraceurHost,
    key: u64,
    alpha: f64,
    character: *mut TraceurCharacter,
) -> TraceurStatus {
    on_host(host, |host| {
        check_alpha(alpha)?;
        let (all, key) = (&host.home.characters, BodyId(key));
        let drawn = all.drawn(key, alpha).ok_or(Error::NoSuchCharacter(key))?;
        Out::sized(character, "character")?.put(TraceurCharacter::of(&all[key], drawn, &host.home))
    })
}

/// Lists the keys of the sensors and the water that a character is in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_sensors(
    host: *const TraceurHost,
    key: u64,
    keys: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> TraceurStatus {
    on_character(host, key, |it, _| {
        List::of_values(keys, capacity, "keys")?
            .put(it.state.sensors().iter().map(|id| id.0), count)
    })
}

/// Says why the last step left a character as it was, or gives null. The text lasts until this thread next asks for a text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_fault(
    host: *const TraceurHost,
    key: u64,
    text: *mut *const c_char,
) -> TraceurStatus {
    on_character(host, key, |it, _| {
        Out::value(text, "text")?
            .put(it.fault().map_or(std::ptr::null(), |fault| lend(&fault.to_string())))
    })
}

/// Has a character sit out every step until what it stands on or holds is in the host, as after `traceur_host_load`; or ends that.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_character_set_waiting(
    host: *mut TraceurHost,
    key: u64,
    waits: TraceurBool,
) -> TraceurStatus {
    on_host(host, |host| Ok(host.home.characters.set_waiting(BodyId(key), waits != 0)?))
}
