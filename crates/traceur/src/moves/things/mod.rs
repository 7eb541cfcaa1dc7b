//! The things that a character uses: doors, loads and seats.

mod carry;
mod door;
mod grip;
mod seat;
mod sit;

use traceur_kernel::math::{flatten, heading};
use traceur_kernel::{
    Button, Event, Filter, Motor, MoveId, Reason, Refusal, Role, Target, Thing, ball,
};

pub(crate) use self::carry::Carry;
pub use self::carry::CarryTuning;
pub(crate) use self::door::Door;
pub use self::door::DoorTuning;
pub(crate) use self::sit::Sit;
pub use self::sit::SitTuning;

/// The chest is at this share of the body's height.
const CHEST: f64 = 0.6;
/// A thing that is straight behind counts as this much further than one that is ahead, in metres.
const BEHIND: f64 = 0.6;
/// A load counts as this much nearer for each metre that it is higher, so that a pile is taken from the top.
const HIGHER: f64 = 0.3;
/// What is met this near a thing, in metres, does not hide it: a floor or a frame, and the back of a seat.
const BESIDE: f64 = 0.15;
const SEAT_BACK: f64 = 0.45;

fn move_of(role: Role) -> MoveId {
    match role {
        Role::Door { .. } => MoveId::DOOR,
        Role::Load => MoveId::CARRY,
        _ => MoveId::SIT,
    }
}

/// The one thing that `use` is for: the nearest within reach, and rather one that is ahead.
fn chosen(motor: &mut Motor<'_>) -> Option<Thing> {
    let reaches = [
        (MoveId::DOOR, motor.dials::<DoorTuning>().use_reach),
        (MoveId::CARRY, motor.dials::<CarryTuning>().reach),
        (MoveId::SIT, motor.dials::<SitTuning>().reach),
    ]
    .map(|(id, reach)| (id, if motor.is_tuned_on(id) { reach } else { f64::NEG_INFINITY }));
    let has_hinges = motor.has_hinged_doors();
    let (feet, up, forward, base) =
        (motor.position(), motor.up(), motor.forward(), motor.state().base());
    let (body, furthest) =
        (motor.body_at(feet), reaches.iter().fold(0.0, |most, it| it.1.max(most)));
    motor.find_thing(body.bounds().grown(furthest), |thing| {
        let (_, reach) = reaches.into_iter().find(|it| it.0 == move_of(thing.role))?;
        let gap = thing.block.gap_to(&body);
        let ahead =
            heading(thing.block.nearest(feet) - feet, up).map_or(1.0, |way| way.dot(forward));
        let on_top = if thing.role == Role::Load {
            HIGHER * (thing.block.pose.position - feet).dot(up)
        } else {
            0.0
        };
        let is_underfoot = base == Some(thing.body) && move_of(thing.role) != MoveId::SIT;
        let is_engines = has_hinges && thing.mass > 0.0 && move_of(thing.role) == MoveId::DOOR;
        (gap <= reach && !is_underfoot && !is_engines)
            .then_some(gap + 0.5 * BEHIND * (1.0 - ahead) - on_top)
    })
}

/// That thing, if it is this move's and can be had.
fn find(motor: &mut Motor<'_>, id: MoveId) -> Result<Thing, Refusal> {
    let thing = chosen(motor).filter(|it| move_of(it.role) == id).ok_or(Reason::NothingAhead)?;
    motor.available(id)?;
    thing.surface.permit(id)?;
    let chest = motor.position() + motor.up() * (CHEST * motor.height());
    let near = thing.block.nearest(chest);
    let hit = motor.space().sweep_only(Filter::Solid, ball(chest, 0.0), near - chest);
    let beside = if id == MoveId::SIT { SEAT_BACK } else { BESIDE };
    if hit.is_some_and(|hit| hit.body != thing.body && hit.point.distance(near) > beside) {
        return Err(Reason::Blocked.into());
    }
    Ok(thing)
}

fn target(motor: &Motor<'_>, thing: &Thing) -> Target {
    let point = thing.block.nearest(motor.position() + motor.up() * (CHEST * motor.height()));
    Target::new(
        motor,
        point,
        flatten(motor.position() - point, motor.up()).normalize_or(motor.up()),
    )
}

/// On a press of `use`, starts a move on its thing, or says why not.
fn on_use(
    motor: &mut Motor<'_>,
    id: MoveId,
    start: fn(&mut Motor<'_>, &Thing) -> Result<(), Refusal>,
) {
    if !motor.pressed(Button::Use)
        || motor.state().in_hands().is_some()
        || motor.state().active_move().is_some()
    {
        return;
    }
    match find(motor, id).and_then(|thing| start(motor, &thing)) {
        Err(refusal) if refusal.reason != Reason::NothingAhead => motor.refuse(id, refusal),
        Err(_) if chosen(motor).is_none() => {
            let dropped = Event::input_dropped(Button::Use, Reason::NothingAhead);
            if !motor.events().contains(&dropped) {
                motor.emit(dropped);
            }
        }
        _ => {}
    }
}
