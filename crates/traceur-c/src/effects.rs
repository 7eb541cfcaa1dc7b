//! A game's rules on one character: dials, modifiers, layers, stuns and meters. All are saved with its state.

use std::ffi::c_char;

use traceur::{BodyId, Curve, Error, Layer, Modifier};

use crate::call::{Result, TraceurStatus, call};
use crate::host::{TraceurHost, on_character};
use crate::math::{TraceurBool, TraceurVec3};
use crate::names::moves_of;
use crate::raw::{self, Out, Struct};

/// What a modifier does.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceurModifierKind {
    /// Scales `dial` by `value`.
    Times = 0,
    /// Adds `value` to `dial`.
    Plus = 1,
    /// Sets `dial` to `value`.
    Set = 2,
    /// Scales the speeds of a walk, a sprint and a crouch by `value`.
    Pace = 3,
    /// Switches `moves` off.
    Off = 4,
    /// Passes through the body with the key `target`.
    IgnoreBody = 5,
    /// Passes through the character with the key `target`.
    IgnoreCharacter = 6,
}

/// A change to a character's dials, its moves, or what it meets.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TraceurModifier {
    /// The size of this struct.
    pub size: u32,
    /// A `TraceurModifierKind`, which says which other fields count.
    pub kind: u32,
    /// The factor, the amount or the value.
    pub value: f64,
    /// How long it lasts. With 0, until it is removed.
    pub seconds: f64,
    /// A set of moves.
    pub moves: u64,
    /// The key of a body or a character.
    pub target: u64,
    /// The name of a dial.
    pub dial: *const c_char,
}

impl Struct for TraceurModifier {}

/// How a layer moves a character.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceurLayerKind {
    /// At the velocity `vector`, as a wind does. With no `seconds`, until it is removed.
    Steady = 0,
    /// From the velocity `vector` evenly down to none, while control comes back.
    Knock = 1,
    /// Along the way `vector`. With no `seconds`, all within the next step, as root motion is.
    Lunge = 2,
}

/// Motion over whatever a character is doing. It collides, and leaves no speed behind. Start from `traceur_layer_defaults`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TraceurLayer {
    /// The size of this struct.
    pub size: u32,
    /// A `TraceurLayerKind`.
    pub kind: u32,
    /// Its velocity, or its way.
    pub vector: TraceurVec3,
    /// How long it lasts.
    pub seconds: f64,
    /// The share of the held direction that counts meanwhile, from 0 to 1.
    pub control: f64,
    /// The way from a lunge's start to its middle.
    pub via: TraceurVec3,
    /// Whether the lunge bends through `via`.
    pub bends: TraceurBool,
    /// Up to 15 relative speeds of a lunge, at even times.
    pub speeds: *const f64,
    /// How many of those there are. With none, its speed is even.
    pub speed_count: usize,
}

impl Struct for TraceurLayer {}

pub(crate) unsafe fn modifiers_of(
    first: *const TraceurModifier,
    count: usize,
) -> Result<Vec<Modifier>> {
    use TraceurModifierKind::*;
    raw::each(first, count, "modifiers", |it| {
        let dial = || -> Result<_> { Ok(traceur::dial(raw::text(it.dial, "dial")?)?) };
        let kinds = [Times, Plus, Set, Pace, Off, IgnoreBody, IgnoreCharacter];
        let modifier = match raw::choose(it.kind, "kind", &kinds)? {
            Times => dial()?.times(it.value)?,
            Plus => dial()?.plus(it.value)?,
            Set => dial()?.set_to(it.value)?,
            Pace => Modifier::pace(it.value),
            Off => Modifier::off(moves_of(it.moves, "moves")?),
            IgnoreBody => Modifier::ignore(BodyId(it.target)),
            IgnoreCharacter => Modifier::ignore_character(BodyId(it.target)),
        };
        let modifier = if it.seconds == 0.0 { modifier } else { modifier.lasting(it.seconds) };
        Ok(modifier.validate().map(|()| modifier)?)
    })
}

pub(crate) unsafe fn curve_of(speeds: *const f64, count: usize) -> Result<Curve> {
    match raw::values(speeds, count, "speeds")? {
        [] => Ok(Curve::EVEN),
        speeds => Ok(Curve::new(speeds)?),
    }
}

fn plain_layer(kind: u32, vector: TraceurVec3, seconds: f64) -> Result<Layer> {
    let steady =
        Layer::steady(vector).lasting(if seconds == 0.0 { f64::INFINITY } else { seconds });
    raw::choose(
        kind,
        "kind",
        &[steady, Layer::knock(vector, seconds), Layer::lunge(vector, seconds)],
    )
}

/// Sets a dial for this character alone. It is a modifier under the dial's name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_set_dial(
    host: *mut TraceurHost,
    key: u64,
    dial: *const c_char,
    value: f64,
) -> TraceurStatus {
    on_character(host, key, |it, _| Ok(it.set_dial(raw::text(dial, "dial")?, value)?))
}

/// Gives a dial as this character has it now, under its modifiers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_dial(
    host: *const TraceurHost,
    key: u64,
    dial: *const c_char,
    value: *mut f64,
) -> TraceurStatus {
    on_character(host, key, |it, _| {
        Out::value(value, "value")?.put(it.tuning().dial(raw::text(dial, "dial")?)?.value)
    })
}

/// Starts modifiers from the next step on, in place of any that have this `name`. Those with an empty one stack. There is room for 16.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_modify(
    host: *mut TraceurHost,
    key: u64,
    name: *const c_char,
    modifiers: *const TraceurModifier,
    count: usize,
) -> TraceurStatus {
    on_character(host, key, |it, _| {
        Ok(it.state.modify(raw::text(name, "name")?, modifiers_of(modifiers, count)?)?)
    })
}

/// Fills in a layer of a `TraceurLayerKind`, with the control that is usual for that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_layer_defaults(
    kind: u32,
    layer: *mut TraceurLayer,
) -> TraceurStatus {
    call(|| {
        let control = plain_layer(kind, TraceurVec3::default(), 0.0)?.control;
        Out::sized(layer, "layer")?.put(TraceurLayer { kind, control, ..raw::blank() })
    })
}

/// Starts a layer on the next step, in place of any that has this `name`. Those with an empty one stack. There is room for four.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_add_layer(
    host: *mut TraceurHost,
    key: u64,
    name: *const c_char,
    layer: *const TraceurLayer,
) -> TraceurStatus {
    on_character(host, key, |it, _| {
        let given = raw::read(layer, "layer")?;
        let mut layer =
            plain_layer(given.kind, given.vector, given.seconds)?.with_control(given.control);
        if given.kind != TraceurLayerKind::Lunge as u32
            && (given.bends != 0 || given.speed_count > 0)
        {
            return Err(TraceurStatus::Invalid.because("only a lunge bends, or has `speeds`"));
        }
        if given.bends != 0 {
            layer = layer.via(given.via);
        }
        let layer = layer.timed(curve_of(given.speeds, given.speed_count)?);
        Ok(it.state.add_layer(raw::text(name, "name")?, layer)?)
    })
}

/// Ends the modifiers and the layers that have this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_remove_effect(
    host: *mut TraceurHost,
    key: u64,
    name: *const c_char,
) -> TraceurStatus {
    on_character(host, key, |it, _| raw::text(name, "name").map(|name| it.state.remove(name)))
}

/// Gives the seconds until the last modifier or layer with this name ends: 0 if there is none, and infinity if it has no end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_time_left(
    host: *const TraceurHost,
    key: u64,
    name: *const c_char,
    seconds: *mut f64,
) -> TraceurStatus {
    on_character(host, key, |it, _| {
        Out::value(seconds, "seconds")?
            .put(it.state.time_left(raw::text(name, "name")?).unwrap_or(0.0))
    })
}

/// Stuns a character: movement and buttons do nothing, and any hold is lost.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_character_stun(
    host: *mut TraceurHost,
    key: u64,
    seconds: f64,
) -> TraceurStatus {
    on_character(host, key, |it, _| Ok(it.state.stun(seconds)?))
}

/// Ends a stun early.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_character_end_stun(host: *mut TraceurHost, key: u64) -> TraceurStatus {
    on_character(host, key, |it, _| {
        it.state.end_stun();
        Ok(())
    })
}

/// Gives what a meter has left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_meter(
    host: *const TraceurHost,
    key: u64,
    name: *const c_char,
    left: *mut f64,
) -> TraceurStatus {
    on_character(host, key, |it, _| {
        let name = raw::text(name, "name")?;
        // The state gets its meters, full, on its first tick.
        let full =
            || it.controller.tuning().meters().iter().find(|it| it.name == name).map(|it| it.max);
        let amount =
            it.state.meter(name).or_else(full).ok_or_else(|| Error::UnknownMeter(name.into()))?;
        Out::value(left, "left")?.put(amount)
    })
}

/// Takes an amount off a meter, or all that it has. One below zero refills it. The character must have had a step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_character_spend(
    host: *mut TraceurHost,
    key: u64,
    name: *const c_char,
    amount: f64,
) -> TraceurStatus {
    on_character(host, key, |it, _| Ok(it.state.spend(raw::text(name, "name")?, amount)?))
}
