//! The move that is under way, for an animator and for drawing a line.

use std::ffi::c_char;

use crate::call::TraceurStatus;
use crate::host::{TraceurHost, on_character};
use crate::math::{TraceurBool, TraceurVec3};
use crate::raw::{self, List, Out, Struct};

/// What a move holds or crosses, and how far it has got.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TraceurActivity {
    /// The size of this struct.
    pub size: u32,
    /// Whether `point` and `normal` count.
    pub has_target: TraceurBool,
    /// How long the move has lasted, in seconds.
    pub time: f64,
    /// How long it will last, or 0 if it has no set end.
    pub duration: f64,
    /// The speed of travel, relative to what is held or ridden.
    pub speed: f64,
    /// What is held, run on or crossed.
    pub point: TraceurVec3,
    /// The unit direction out of that.
    pub normal: TraceurVec3,
    /// The height of an obstacle or a seat.
    pub obstacle_height: f64,
    /// The side of a wall that is run on, or the way taken along one that is held: -1 is left, and 1 is right.
    pub side: f64,
    /// The key of the clip to play, such as `shimmy`, which lasts as long as the process. It is null if no move is under way.
    pub clip: *const c_char,
}

impl Struct for TraceurActivity {}

/// Gives the move that a character is in, or else the one that has its hands, such as carrying.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_activity(
    host: *const TraceurHost,
    key: u64,
    activity: *mut TraceurActivity,
) -> TraceurStatus {
    on_character(host, key, |character, world| {
        let found = match character.activity(world)? {
            None => character.side_activity(world)?,
            found => found,
        };
        Out::sized(activity, "activity")?.put(found.map_or_else(raw::blank, |it| TraceurActivity {
            size: TraceurActivity::SIZE,
            has_target: it.target.is_some().into(),
            time: it.time,
            duration: it.duration.unwrap_or(0.0),
            speed: it.speed,
            point: it.target.map(|it| it.point).unwrap_or_default().into(),
            normal: it.target.map(|it| it.normal).unwrap_or_default().into(),
            obstacle_height: it.obstacle_height,
            side: it.side,
            clip: raw::lasting(it.clip),
        }))
    })
}

/// Lists the corners of the rope or the grapple's line that a character hangs from, from its top down to its hands. There are at most eight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_line(
    host: *const TraceurHost,
    key: u64,
    points: *mut TraceurVec3,
    capacity: usize,
    count: *mut usize,
) -> TraceurStatus {
    on_character(host, key, |character, world| {
        let mut corners = Vec::new();
        if let Some(it) = character.activity(world)?.filter(|it| it.mount.is_some()) {
            let all = [it.mount]
                .into_iter()
                .chain(it.bends)
                .chain([it.pivot, it.target.map(|it| it.point)]);
            corners.extend(all.flatten().map(TraceurVec3::from));
            corners.dedup();
        }
        List::of_values(points, capacity, "points")?.put(corners.into_iter(), count)
    })
}
