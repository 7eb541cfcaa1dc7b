//! Reads the states that were saved as version 1.

use glam::DVec3;
use serde::{Deserialize, Deserializer};

use super::{Airtime, Ground, Jump, Load, MEMORY_WORDS, Sensors, State, Timers};
use crate::{BodyId, Buttons, Mode, MoveId, MoveSet};

#[derive(Deserialize)]
pub(super) struct Stored(#[serde(with = "Fields")] pub State);

/// In the order in which they were written. Those that came later are skipped.
#[derive(Deserialize)]
#[serde(remote = "State")]
struct Fields {
    position: DVec3,
    velocity: DVec3,
    carry: DVec3,
    up: DVec3,
    facing: DVec3,
    height: f64,
    visual_offset: f64,
    base: Option<BodyId>,
    ground: Option<Ground>,
    steep: [f32; 3],
    fallen: f32,
    stalled: f32,
    jump: Jump,
    airtime: Option<Airtime>,
    held: Buttons,
    active: Option<MoveId>,
    elapsed: f64,
    rope: Option<BodyId>,
    topping_out: bool,
    memory: [u64; MEMORY_WORDS],
    #[serde(deserialize_with = "three_timers")]
    cooldowns: Timers,
    #[serde(deserialize_with = "three_timers")]
    disabled: Timers,
    sensors: Sensors,
    traversals: u32,
    teleports: u8,
    reported_mode: Option<Mode>,
    placed: bool,
    teleported: bool,
    knocked: bool,
    dropping: bool,
    embedded: bool,
    crusher: Option<BodyId>,
    waiting: bool,
    #[serde(skip)]
    thrown: bool,
    #[serde(skip)]
    anchor: Option<DVec3>,
    #[serde(skip)]
    load: Load,
}

fn three_timers<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Timers, D::Error> {
    Ok(<[(MoveSet, f32); 3]>::deserialize(deserializer)?.into_iter().collect())
}
