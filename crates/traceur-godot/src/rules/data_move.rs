//! The resource for a move that is data.

use godot::prelude::*;
use traceur::glam::DVec3;
use traceur::{Direction, Modifier, MoveData, MoveDials, Probe, StartsFrom};

use super::List;
use super::layer::curve;
use super::modifier::{TraceurModifier, describe_all};
use crate::convert::to_traceur;
use crate::names::{move_list_hint, own_number, reserve};

/// A move that needs no code: a dash, a roll, a jump pad, a squeeze through a gap.
///
/// Add it to a `TraceurCharacter`'s `data_moves`. Its numbers are dials, such as `dash.distance`, which modifiers change.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct TraceurMove {
    /// The number that saved states hold it by, from 0 to 43. With -1 that follows from its name, and may change
    /// when a game gains a move. A script sets it before the name.
    #[export(range = (-1.0, 43.0))]
    #[init(val = -1)]
    id: i64,
    /// Its mode, its clip and its name in signals: `a` to `z`, `0` to `9` and `_`.
    #[export]
    #[var(set)]
    move_name: GString,

    /// A press of the button of this name starts it. A new name makes a new button, for `tap` and `set_button`.
    #[export_group(name = "Start")]
    #[export]
    button: GString,
    /// Standing on a surface with this tag starts it, or being in such a sensor. -1 is none.
    #[export]
    #[init(val = -1)]
    touch: i64,
    /// Whether it starts whenever a direction is held and its probe finds something.
    #[export]
    auto: bool,
    /// Where it can start. By default on the ground, or anywhere if a touch starts it.
    #[export]
    #[var(hint = ENUM, hint_string = &format!("{DEFAULT},{}", choices(StartsFrom::ALL)))]
    #[init(val = DEFAULT.into())]
    from: GString,
    /// The moves that it may cut short.
    #[export]
    #[var(hint = TYPE_STRING, hint_string = &move_list_hint())]
    interrupts: PackedStringArray,
    /// Whether it starts and goes on during a stun.
    #[export]
    while_stunned: bool,
    /// What it takes off its meter when it starts. With less than that left, it is refused.
    #[export]
    cost: f64,
    /// That meter. By default, the character's first.
    #[export]
    meter: GString,
    /// The pause after it before it can start again, in seconds.
    #[export]
    cooldown: f64,

    /// What it looks for and fits its way to: a `gap`, a `ledge`, a `wall`, a `body` with its `tag`, or the `target` that it is requested with.
    #[export_group(name = "Probe")]
    #[export]
    #[var(hint = ENUM, hint_string = &choices(Probe::ALL))]
    #[init(val = Probe::ALL[0].0.into())]
    probe: GString,
    /// How far from the body's surface that is found, in metres.
    #[export]
    #[init(val = MoveDials::default().reach)]
    reach: f64,
    /// The highest ledge that is found, in metres.
    #[export]
    #[init(val = MoveDials::default().max_height)]
    max_height: f64,
    /// The tag of the body that is looked for. -1 is none.
    #[export]
    #[init(val = -1)]
    tag: i64,
    /// Where it ends, in the axes of that body or target.
    #[export]
    spot: Vector3,
    /// How far short of that it stops, in metres.
    #[export]
    stop_short: f64,

    /// Which way is ahead.
    #[export_group(name = "Way")]
    #[export]
    #[var(hint = ENUM, hint_string = &choices(Direction::ALL))]
    #[init(val = Direction::ALL[0].0.into())]
    direction: GString,
    /// How far it goes with no probe, in metres, where 0 is as far as its path. For a gap, the longest.
    #[export]
    distance: f64,
    /// How long it lasts, in seconds, unless it has a `speed`.
    #[export]
    duration: f64,
    /// Its mean speed in m/s, from which its duration follows.
    #[export]
    speed: f64,
    /// Points to pass at even times after the start, each as metres to the right, up and ahead.
    #[export]
    path: PackedVector3Array,
    /// Its speeds at even times, in any unit. With none it is even.
    #[export]
    speeds: PackedFloat32Array,
    /// Whether gravity leaves it alone.
    #[export]
    floats: bool,
    /// The body's height meanwhile, in metres. 0 leaves it as it is.
    #[export]
    height: f64,
    /// The body's radius meanwhile, likewise.
    #[export]
    radius: f64,
    /// What is in force while it lasts.
    #[export]
    modifiers: List<TraceurModifier>,

    /// A velocity that it ends with, in the axes of what it touched, or else as right, up and ahead. Zero is none.
    #[export_group(name = "End")]
    #[export]
    launch: Vector3,
    /// `run`, `stop`, `flight`, or the name of a move that takes over.
    #[export]
    #[var(hint = ENUM_SUGGESTION, hint_string = "run,stop,flight")]
    #[init(val = "run".into())]
    ends_in: GString,
}

const DEFAULT: &str = "default";

fn choices<T>(all: &[(&str, T)]) -> String {
    Vec::from_iter(all.iter().map(|it| it.0)).join(",")
}

fn chosen<T: Copy>(field: &str, name: &GString, all: &[(&str, T)]) -> Result<T, String> {
    let found = all.iter().find(|it| *name == it.0).map(|it| it.1);
    found.ok_or_else(|| {
        format!("`{field}` is `{name}`, but must be one of {}", choices(all).replace(',', ", "))
    })
}

#[godot_api]
impl TraceurMove {
    #[func]
    fn set_move_name(&mut self, name: GString) {
        reserve(&name, self.id);
        self.move_name = name;
    }
}

impl TraceurMove {
    pub fn describe(&self) -> Result<MoveData, String> {
        self.checked(describe_all(&self.modifiers))
    }

    pub fn fault(&self) -> Option<String> {
        let nameless = self.move_name.is_empty().then(|| "A data move has no `move_name`.".into());
        nameless.or_else(|| self.checked(Ok(Vec::new())).err())
    }

    fn checked(&self, modifiers: Result<Vec<Modifier>, String>) -> Result<MoveData, String> {
        let data = self
            .read()
            .and_then(|mut data| modifiers.map(|modifiers| data.modify = modifiers).map(|()| data));
        let data = data.map_err(|fault| format!("the move `{}`: {fault}", self.move_name))?;
        data.validate().map(|()| data).map_err(|error| error.to_string())
    }

    fn read(&self) -> Result<MoveData, String> {
        let filled = |text: &GString| Some(text.to_string()).filter(|text| !text.is_empty());
        let mut it = MoveData::new(self.move_name.to_string());
        it.id = own_number(self.id)?;
        (it.button, it.meter) = (filled(&self.button), filled(&self.meter));
        [it.touch, it.tag] =
            [self.touch, self.tag].map(|tag| (tag != -1).then_some(tag.cast_unsigned()));
        (it.auto, it.while_stunned, it.floats) = (self.auto, self.while_stunned, self.floats);
        it.from = (self.from != DEFAULT)
            .then(|| chosen("from", &self.from, StartsFrom::ALL))
            .transpose()?;
        it.probe = chosen("probe", &self.probe, Probe::ALL)?;
        it.direction = chosen("direction", &self.direction, Direction::ALL)?;
        it.interrupts = self.interrupts.as_slice().iter().filter_map(filled).collect();
        it.path = self.path.as_slice().iter().copied().map(to_traceur).collect();
        it.speeds = curve(&self.speeds).map_err(|error| error.to_string())?;

        (it.spot, it.launch) =
            (to_traceur(self.spot), Some(to_traceur(self.launch)).filter(|&it| it != DVec3::ZERO));
        it.ends_in = self.ends_in.to_string().into();
        let dials = &mut it.dials;
        (dials.duration, dials.speed, dials.distance) = (self.duration, self.speed, self.distance);
        (dials.reach, dials.max_height, dials.stop_short) =
            (self.reach, self.max_height, self.stop_short);
        (dials.height, dials.radius, dials.cost, dials.cooldown) =
            (self.height, self.radius, self.cost, self.cooldown);
        Ok(it)
    }
}
