//! What happened to a character during a step.

use std::ffi::c_char;

use traceur::{BodyId, Button, Event, MoveId, Reason, Refusal};

use crate::call::{Result, TraceurStatus, call, lend};
use crate::names::{NONE, TRAVERSALS, bit_of, mode_of, move_of, traversal_number, unnumbered};
use crate::raw::{self, Out, Struct};

/// What happened. Each says which of an event's fields count. Later releases may add more.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceurEventKind {
    /// It jumped from the mode `from`.
    Jumped = 0,
    /// It came down at `speed`, from `height` above.
    Landed = 1,
    /// It stepped up by `height`.
    Stepped = 2,
    /// The `traversal` of an obstacle of `height` began. `code` counts this character's.
    Traversed = 3,
    /// `move_id` started, at `speed`.
    MoveStarted = 4,
    /// `move_id` ended, for whatever reason.
    MoveEnded = 5,
    /// A wall, a rope or the grapple gave back air jumps.
    AirJumpsRefreshed = 6,
    /// Its mode went `from` one `to` another.
    ModeChanged = 7,
    /// `move_id` was refused for `reason`, because of what was `measured` against a `limit`.
    Refused = 8,
    /// `move_id` was cut short for `reason`.
    Interrupted = 9,
    /// A press of `button` did nothing, for `reason`.
    InputDropped = 10,
    /// It has become stuck, for `reason`.
    Stuck = 11,
    /// The moving `body` is `value` metres inside it, and it has nowhere to go.
    Crushed = 12,
    /// The game put it somewhere else.
    Teleported = 13,
    /// The game knocked it back or launched it.
    Knocked = 14,
    /// It began to wait for the level to load.
    Waiting = 15,
    /// It entered the sensor or water `body`, which has `tag`.
    SensorEntered = 16,
    /// It left `body`, which has `tag`.
    SensorLeft = 17,
    /// `move_id` sent `code` and `value`.
    Custom = 18,
}

pub(crate) const EVENT_NAMES: [&str; 19] = [
    "jumped",
    "landed",
    "stepped",
    "traversed",
    "move_started",
    "move_ended",
    "air_jumps_refreshed",
    "mode_changed",
    "refused",
    "interrupted",
    "input_dropped",
    "stuck",
    "crushed",
    "teleported",
    "knocked",
    "waiting",
    "sensor_entered",
    "sensor_left",
    "custom",
];

/// Something that happened to a character. A move, reason or traversal that does not count is none, and any other such field is 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TraceurEvent {
    /// The size of this struct.
    pub size: u32,
    /// A `TraceurEventKind`.
    pub kind: u32,
    /// The character's key.
    pub character: u64,
    /// A `TraceurMove`.
    pub move_id: u32,
    /// A `TraceurReason`.
    pub reason: u32,
    /// The `TraceurMode` before.
    pub from: u32,
    /// The `TraceurMode` after.
    pub to: u32,
    /// A `TraceurTraversal`.
    pub traversal: u32,
    /// A count, or a move's own code.
    pub code: u32,
    /// A button's bit.
    pub button: u64,
    /// A body's key.
    pub body: u64,
    /// That body's tag.
    pub tag: u64,
    /// In metres a second.
    pub speed: f64,
    /// In metres.
    pub height: f64,
    /// What was found, in metres, seconds or degrees.
    pub measured: f64,
    /// What was allowed or needed.
    pub limit: f64,
    /// A depth, or a move's own value.
    pub value: f64,
}

impl Struct for TraceurEvent {}

impl TraceurEvent {
    pub(crate) fn of(character: BodyId, event: &Event) -> Self {
        use TraceurEventKind::*;
        let blank = Self {
            character: character.0,
            move_id: NONE,
            reason: NONE,
            traversal: NONE,
            ..raw::blank()
        };
        let of = |kind: TraceurEventKind| Self { kind: kind as u32, ..blank };
        let by = |kind, id: MoveId| Self { move_id: id.number().into(), ..of(kind) };
        match *event {
            Event::Jumped { from, .. } => Self { from: from.number().into(), ..of(Jumped) },
            Event::Landed { speed, height, .. } => Self { speed, height, ..of(Landed) },
            Event::Stepped { height, .. } => Self { height, ..of(Stepped) },
            Event::Traversed { traversal, height, count, .. } => Self {
                traversal: traversal_number(traversal),
                height,
                code: count,
                ..of(Traversed)
            },
            Event::MoveStarted { id, speed, .. } => Self { speed, ..by(MoveStarted, id) },
            Event::MoveEnded { id, .. } => by(MoveEnded, id),
            Event::AirJumpsRefreshed => of(AirJumpsRefreshed),
            Event::ModeChanged { from, to, .. } => {
                Self { from: from.number().into(), to: to.number().into(), ..of(ModeChanged) }
            }
            Event::Refused { id, refusal: Refusal { reason, measured, limit, .. }, .. } => {
                Self { reason: reason as u32, measured, limit, ..by(Refused, id) }
            }
            Event::Interrupted { id, reason, .. } => {
                Self { reason: reason as u32, ..by(Interrupted, id) }
            }
            Event::InputDropped { button, reason, .. } => {
                Self { button: bit_of(button), reason: reason as u32, ..of(InputDropped) }
            }
            Event::Stuck { reason, .. } => Self { reason: reason as u32, ..of(Stuck) },
            Event::Crushed { body, depth, .. } => {
                Self { body: body.0, value: depth, ..of(Crushed) }
            }
            Event::Teleported => of(Teleported),
            Event::Knocked => of(Knocked),
            Event::Waiting => of(Waiting),
            Event::SensorEntered { body, tag, .. } => {
                Self { body: body.0, tag, ..of(SensorEntered) }
            }
            Event::SensorLeft { body, tag, .. } => Self { body: body.0, tag, ..of(SensorLeft) },
            Event::Custom { id, code, value, .. } => Self { code, value, ..by(Custom, id) },
            _ => unreachable!("the event `{event}` has no number"),
        }
    }

    fn read(&self) -> Result<Event> {
        let (id, body) = (|| move_of(self.move_id), BodyId(self.body));
        let reason = || raw::choose(self.reason, "reason", Reason::ALL).map(|it| it.0);
        Ok(match raw::choose(self.kind, "kind", &EVENT_NAMES)? {
            "jumped" => Event::jumped(mode_of(self.from)?),
            "landed" => Event::landed(self.speed, self.height),
            "stepped" => Event::stepped(self.height),
            "traversed" => Event::traversed(
                raw::choose(self.traversal, "traversal", &TRAVERSALS)?.0,
                self.height,
                self.code,
            ),
            "move_started" => Event::move_started(id()?, self.speed),
            "move_ended" => Event::move_ended(id()?),
            "air_jumps_refreshed" => Event::AirJumpsRefreshed,
            "mode_changed" => Event::mode_changed(mode_of(self.from)?, mode_of(self.to)?),
            "refused" => Event::refused(id()?, Refusal::new(reason()?, self.measured, self.limit)),
            "interrupted" => Event::interrupted(id()?, reason()?),
            "input_dropped" => {
                let button = Button::all().find(|&it| bit_of(it) == self.button);
                Event::input_dropped(
                    button.ok_or_else(|| unnumbered("button", self.button))?,
                    reason()?,
                )
            }
            "stuck" => Event::stuck(reason()?),
            "crushed" => Event::crushed(body, self.value),
            "teleported" => Event::Teleported,
            "knocked" => Event::Knocked,
            "waiting" => Event::Waiting,
            "sensor_entered" => Event::sensor_entered(body, self.tag),
            "sensor_left" => Event::sensor_left(body, self.tag),
            _ => Event::custom(id()?, self.code, self.value),
        })
    }
}

/// Gives an event in words, such as `landed at 6.2 m/s from 2.00 m`. The wording may change. It lasts until this thread next asks for a text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_event_text(
    event: *const TraceurEvent,
    text: *mut *const c_char,
) -> TraceurStatus {
    call(|| Out::value(text, "text")?.put(lend(&raw::read(event, "event")?.read()?.to_string())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_event_comes_back_whole_and_has_its_name_in_a_trace() {
        let full = TraceurEvent {
            move_id: 2,
            reason: 3,
            from: 1,
            to: 5,
            traversal: 2,
            code: 7,
            button: 4,
            body: 8,
            tag: 9,
            speed: 1.5,
            height: 2.5,
            measured: 3.5,
            limit: 4.5,
            value: 5.5,
            ..raw::blank()
        };
        for (kind, name) in (0..).zip(EVENT_NAMES) {
            let event = TraceurEvent { kind, ..full }.read().ok().unwrap();
            assert_eq!(serde_json::to_value(event).unwrap()["kind"], name);
            let given = TraceurEvent::of(BodyId(1), &event);
            assert_eq!((given.kind, given.read().ok()), (kind, Some(event)));
        }
    }
}
