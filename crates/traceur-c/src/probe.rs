//! Asking whether a step or a move could start, and if not, why. A probe moves nothing.

use std::ffi::c_char;
use std::fmt::Display;

use traceur::Refusal;
use traceur::glam::DVec3;

use crate::call::{Result, TraceurStatus, lend};
use crate::host::{TraceurHost, on_character};
use crate::math::{TraceurBool, TraceurVec3};
use crate::names::{NONE, move_of, traversal_number};
use crate::raw::{self, Out, Struct};

/// A probe's answer.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TraceurVerdict {
    /// The size of this struct.
    pub size: u32,
    /// Whether it could start.
    pub allowed: TraceurBool,
    /// If not: a `TraceurReason`.
    pub reason: u32,
    /// If `traceur_probe_vault` allows it: a `TraceurTraversal`.
    pub traversal: u32,
    /// If not: what was found, in metres, seconds or degrees.
    pub measured: f64,
    /// If not: what was allowed or needed.
    pub limit: f64,
    /// If so: the edge or the hold that it would use.
    pub point: TraceurVec3,
    /// If so: how high that is.
    pub height: f64,
    /// For people, such as `step: refused, too tall: 0.62 m > 0.50 m`. It lasts until this thread next asks for a text.
    pub text: *const c_char,
}

impl Struct for TraceurVerdict {}

type Found = std::result::Result<(DVec3, f64, u32), Refusal>;

unsafe fn answer(verdict: *mut TraceurVerdict, found: Found, text: &dyn Display) -> Result {
    let verdict = Out::sized(verdict, "verdict")?;
    let blank = TraceurVerdict {
        reason: NONE,
        traversal: NONE,
        text: lend(&text.to_string()),
        ..raw::blank()
    };
    verdict.put(match found {
        Ok((point, height, traversal)) => {
            TraceurVerdict { allowed: 1, point: point.into(), height, traversal, ..blank }
        }
        Err(Refusal { reason, measured, limit, .. }) => {
            TraceurVerdict { reason: reason as u32, measured, limit, ..blank }
        }
    })
}

/// Says whether what lies ahead, in the direction held or else faced, would be stepped onto.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_probe_step(
    host: *const TraceurHost,
    key: u64,
    verdict: *mut TraceurVerdict,
) -> TraceurStatus {
    on_character(host, key, |it, world| {
        let found = it.probe_step(world)?;
        answer(verdict, found.result.map(|step| (step.lip, step.height, NONE)), &found)
    })
}

/// Says what a jump press would do about the obstacle ahead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_probe_vault(
    host: *const TraceurHost,
    key: u64,
    verdict: *mut TraceurVerdict,
) -> TraceurStatus {
    on_character(host, key, |it, world| {
        let found = it.probe_vault(world)?;
        answer(
            verdict,
            found.result.map(|it| (it.lip, it.height, traversal_number(it.traversal))),
            &found,
        )
    })
}

/// Says whether a `TraceurMove` could start now if it were asked for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_probe_move(
    host: *const TraceurHost,
    key: u64,
    move_id: u32,
    verdict: *mut TraceurVerdict,
) -> TraceurStatus {
    on_character(host, key, |it, world| {
        let found = it.probe_move(move_of(move_id)?, world)?;
        answer(verdict, found.result.map(|it| (it.point, it.height, NONE)), &found)
    })
}
