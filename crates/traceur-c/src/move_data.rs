//! Moves that are data: a dash, a roll or a jump pad that is saved and predicted with no callback.

use std::ffi::c_char;

use traceur::{Direction, Error, MoveData, MoveDials, Probe, StartsFrom};

use crate::call::{Result, TraceurStatus, call};
use crate::effects::{TraceurModifier, curve_of, modifiers_of};
use crate::math::{TraceurBool, TraceurVec3};
use crate::raw::{self, Out, Struct};
use crate::tuning::{TraceurTuning, on_tuning};

/// A move as data. Its fields are the keys of a `[[move]]` in a tuning file, and a null text is that key's default.
/// Start from `traceur_move_data_defaults`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TraceurMoveData {
    /// The size of this struct.
    pub size: u32,
    /// Its number among a game's moves, from 0 to 43; or -1, for one that follows from its name. Saves hold it, so set it before shipping.
    pub id: i32,
    /// Whether it starts whenever a direction is held and its probe finds something.
    pub automatic: TraceurBool,
    /// Whether it starts and goes on during a stun.
    pub while_stunned: TraceurBool,
    /// Whether gravity leaves it alone.
    pub floats: TraceurBool,
    /// Whether `touch` counts.
    pub has_touch: TraceurBool,
    /// Whether `tag` counts.
    pub has_tag: TraceurBool,
    /// Whether `launch` counts.
    pub has_launch: TraceurBool,
    /// Standing on a surface with this tag starts it, or being in such a sensor.
    pub touch: u64,
    /// The tag of the body that the probe `body` looks for.
    pub tag: u64,
    /// Where it ends, in the axes of that body or of the target.
    pub spot: TraceurVec3,
    /// A velocity that it ends with, in the axes of what it touched, or else as right, up and ahead.
    pub launch: TraceurVec3,
    /// How long it lasts in seconds, unless it has a `speed`.
    pub duration: f64,
    /// Its mean speed, or 0.
    pub speed: f64,
    /// How far it goes with no probe, where 0 is as far as its path. For a gap, the longest.
    pub distance: f64,
    /// How far from the body's surface its probe finds something.
    pub reach: f64,
    /// The highest ledge that its probe finds.
    pub max_height: f64,
    /// How far short of a body or a target it stops.
    pub stop_short: f64,
    /// The body's height meanwhile, or 0.
    pub height: f64,
    /// The body's radius meanwhile, or 0.
    pub radius: f64,
    /// What it takes off its meter when it starts.
    pub cost: f64,
    /// The seconds after it before it can start again.
    pub cooldown: f64,
    /// Its name in events and dials, and its clip.
    pub name: *const c_char,
    /// The name of the button that starts it. A new name makes a new button, whose bit can depend on those
    /// that came before it: `custom_0` to `custom_31` have fixed ones.
    pub button: *const c_char,
    /// Where it can start: `ground`, `air` or `any`.
    pub from: *const c_char,
    /// What it looks for: `none`, `gap`, `ledge`, `wall`, `body` or `target`.
    pub probe: *const c_char,
    /// Which way is ahead: `move`, `facing`, `back` or `look`.
    pub direction: *const c_char,
    /// What follows it: `run`, `stop`, `flight` or the name of a move.
    pub ends_in: *const c_char,
    /// The name of the meter that it costs. By default, the tuning's first.
    pub meter: *const c_char,
    /// The names of the moves that it may cut short.
    pub interrupts: *const *const c_char,
    /// How many of those there are.
    pub interrupt_count: usize,
    /// Points to pass at even times, each as metres to the right, up and ahead.
    pub path: *const TraceurVec3,
    /// How many of those there are.
    pub path_count: usize,
    /// Up to 15 relative speeds, at even times.
    pub speeds: *const f64,
    /// How many of those there are. With none, its speed is even.
    pub speed_count: usize,
    /// What is in force while it lasts.
    pub modifiers: *const TraceurModifier,
    /// How many of those there are.
    pub modifier_count: usize,
}

impl Struct for TraceurMoveData {}

unsafe fn choice<T: Copy>(
    text: *const c_char,
    field: &str,
    all: &[(&str, T)],
) -> Result<Option<T>> {
    let Some(text) = raw::optional_text(text, field)? else { return Ok(None) };
    all.iter().find(|it| it.0 == text).map(|it| Some(it.1)).ok_or_else(|| {
        let names = Vec::from_iter(all.iter().map(|it| it.0)).join("`, `");
        TraceurStatus::UnknownName
            .because(format_args!("`{field}` is `{text}`, but must be one of `{names}`"))
    })
}

impl TraceurMoveData {
    unsafe fn read(&self) -> Result<MoveData> {
        let owned = |text, field| raw::optional_text(text, field).map(|it| it.map(String::from));
        let mut data = MoveData::new(raw::text(self.name, "name")?);
        Error::check("id", self.id.into(), -1.0, 43.0)?;
        data.id = self.id.try_into().ok();
        (data.auto, data.floats) = (self.automatic != 0, self.floats != 0);
        data.while_stunned = self.while_stunned != 0;
        data.touch = (self.has_touch != 0).then_some(self.touch);
        data.tag = (self.has_tag != 0).then_some(self.tag);
        data.launch = (self.has_launch != 0).then_some(self.launch.into());
        data.spot = self.spot.into();
        let dials = &mut data.dials;
        (dials.duration, dials.speed, dials.distance) = (self.duration, self.speed, self.distance);
        (dials.reach, dials.max_height) = (self.reach, self.max_height);
        (dials.stop_short, dials.height, dials.radius) =
            (self.stop_short, self.height, self.radius);
        (dials.cost, dials.cooldown) = (self.cost, self.cooldown);
        (data.button, data.meter) = (owned(self.button, "button")?, owned(self.meter, "meter")?);
        data.from = choice(self.from, "from", StartsFrom::ALL)?;
        data.probe = choice(self.probe, "probe", Probe::ALL)?.unwrap_or_default();
        data.direction = choice(self.direction, "direction", Direction::ALL)?.unwrap_or_default();
        data.ends_in = owned(self.ends_in, "ends_in")?.map(Into::into).unwrap_or_default();
        let interrupts = raw::texts(self.interrupts, self.interrupt_count, "interrupts")?;
        data.interrupts = interrupts.into_iter().map(String::from).collect();
        data.path =
            raw::values(self.path, self.path_count, "path")?.iter().map(|&it| it.into()).collect();
        data.speeds = curve_of(self.speeds, self.speed_count)?;
        data.modify = modifiers_of(self.modifiers, self.modifier_count)?;
        Ok(data)
    }
}

/// Fills in a move that has no name yet, starts only when it is requested, and is over at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_move_data_defaults(data: *mut TraceurMoveData) -> TraceurStatus {
    call(|| {
        let MoveDials { reach, max_height, .. } = MoveDials::default();
        Out::sized(data, "data")?.put(TraceurMoveData { id: -1, reach, max_height, ..raw::blank() })
    })
}

/// Adds a move, in place of any of its name, and gives its `TraceurMove`, which is 20 more than its `id`. Its name and its button's last as
/// long as the process, which has room for 44 and 32.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_tuning_add_move(
    tuning: *mut TraceurTuning,
    data: *const TraceurMoveData,
    move_id: *mut u32,
) -> TraceurStatus {
    on_tuning(tuning, &|tuning| {
        let move_id = Out::value(move_id, "move_id")?;
        move_id.put(tuning.add_move(&raw::read(data, "data")?.read()?)?.number().into())
    })
}
