//! What a game does to a character between steps.

use traceur::{BodyId, Error, Spot, State};

use crate::call::{Result, TraceurStatus};
use crate::host::{TraceurHost, on_character, on_host};
use crate::math::{TraceurBool, TraceurVec3};
use crate::names::move_of;
use crate::raw::{self, Struct};

/// A point in the world, or on a body.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TraceurSpot {
    /// The size of this struct.
    pub size: u32,
    /// Whether the point is in the space of `body`, and so moves with it.
    pub is_on_body: TraceurBool,
    /// That body's key.
    pub body: u64,
    /// The point.
    pub point: TraceurVec3,
}

impl Struct for TraceurSpot {}

unsafe fn spot_of(spot: *const TraceurSpot) -> Result<Option<Spot>> {
    Ok(raw::read_optional(spot, "spot")?.map(|it| match it.is_on_body {
        0 => Spot::at(it.point),
        _ => Spot::on(BodyId(it.body), it.point),
    }))
}

/// `action` says whether it has teleported the character.
fn put(
    host: *mut TraceurHost,
    key: u64,
    action: &dyn Fn(&mut State) -> std::result::Result<bool, Error>,
) -> TraceurStatus {
    on_host(host, |host| {
        if action(&mut host.character(key)?.0.state)? {
            host.cast.start_over(&mut host.home, BodyId(key)..=BodyId(key));
        }
        Ok(())
    })
}

/// Puts a character's lowest point at `position`, at rest, and ends any move.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_character_teleport(
    host: *mut TraceurHost,
    key: u64,
    position: TraceurVec3,
) -> TraceurStatus {
    put(host, key, &|state| state.teleport(position).map(|()| true))
}

/// For a position that the game has written: nudges the character there and changes nothing else, or from 0.5 m on teleports it.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_character_place(
    host: *mut TraceurHost,
    key: u64,
    position: TraceurVec3,
) -> TraceurStatus {
    put(host, key, &|state| state.place(position))
}

/// Sets the velocity outright, and ends any move. The character leaves the ground if this lifts it.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_character_launch(
    host: *mut TraceurHost,
    key: u64,
    velocity: TraceurVec3,
) -> TraceurStatus {
    on_character(host, key, |it, _| Ok(it.state.launch(velocity)?))
}

/// Adds to the velocity, and ends any move.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_character_knock_back(
    host: *mut TraceurHost,
    key: u64,
    velocity: TraceurVec3,
) -> TraceurStatus {
    on_character(host, key, |it, _| Ok(it.state.knock_back(velocity)?))
}

/// Sets the character's own velocity, with no event, and ends no move.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_character_set_velocity(
    host: *mut TraceurHost,
    key: u64,
    velocity: TraceurVec3,
) -> TraceurStatus {
    on_character(host, key, |it, _| Ok(it.state.set_velocity(velocity)?))
}

/// Turns a character to face a direction at once.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_character_face(
    host: *mut TraceurHost,
    key: u64,
    direction: TraceurVec3,
) -> TraceurStatus {
    on_character(host, key, |it, _| Ok(it.state.face(direction)?))
}

/// Has a character keep turning toward a spot, or with null, stop doing so.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_set_target(
    host: *mut TraceurHost,
    key: u64,
    spot: *const TraceurSpot,
) -> TraceurStatus {
    on_character(host, key, |it, _| Ok(it.state.set_target(spot_of(spot)?)?))
}

/// Asks for a move on the next step, as a press would. `spot` is where it is to go, or null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_request(
    host: *mut TraceurHost,
    key: u64,
    move_id: u32,
    spot: *const TraceurSpot,
) -> TraceurStatus {
    on_character(host, key, |it, _| match move_of(move_id)? {
        id if it.controller.rules().has(id) => Ok(it.state.request(id, spot_of(spot)?)?),
        id => Err(Error::UnknownMove(id).into()),
    })
}
