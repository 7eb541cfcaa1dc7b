//! The law of flow: velocity changes no faster than a stated acceleration allows, unless a press or a
//! collision causes it. The body also goes where its velocity says, so the law holds of its path too.

use traceur::glam::DVec3;
use traceur::{Button, Event, Mode, MoveId, SKIN};

use super::speed::moves_of;
use super::{Fault, Tick};

/// The most acceleration under the default dials, in m/s².
const LIMIT: f64 = 60.0;
/// A move may have this many times its acceleration dial, for gravity and steering act across that.
const DIAL_SHARE: f64 = 1.5;
/// The gravity that `LIMIT` has room for, in m/s².
const EARTH_GRAVITY: f64 = 9.81;
/// Speeds are compared to within this, in m/s.
const ROUNDING: f64 = 0.01;
/// A body may be put this far from where its velocity leads, in metres, to keep its gap from a surface.
const SETTLING: f64 = 2.0 * SKIN;
/// Contacts within 8° are reported as one, so this share (the sine) of a push may go another way.
const BLUR: f64 = 0.14;
/// Enough rounds to share a change out among the faces of a sharp corner.
const ROUNDS: usize = 64;

/// A catch at more than this (m/s) may be stopped dead, within `CATCHING` seconds.
const HARD_CATCH: f64 = 7.0;
const CATCHING: f64 = 0.4;

/// Follows one character's flow.
#[derive(Clone, Debug)]
pub(crate) struct FlowWatch {
    /// Whether it jumped in the last tick, perhaps on a press that is over by now.
    has_jumped: bool,
    /// For how much longer a hard catch may stop it, in seconds.
    catching: f64,
}

impl Default for FlowWatch {
    fn default() -> Self {
        // The tick before the first that is checked may have held anything.
        Self { has_jumped: true, catching: 0.0 }
    }
}

impl FlowWatch {
    /// `line` is the radius of the swing under way.
    pub(crate) fn check(&mut self, tick: &Tick<'_>, line: Option<f64>) -> Result<(), Fault> {
        let Tick { before, after, events, .. } = tick;
        let jumps = events.iter().any(|event| matches!(event, Event::Jumped { .. }));
        let [was_held, is_held] = [before, after].map(|it| it.input.buttons.contains(Button::Jump));
        let cuts = (std::mem::replace(&mut self.has_jumped, jumps) || was_held)
            && !is_held
            && before.mode == Mode::Air
            && before.own.dot(before.stance.up) > 0.0;
        let pushes_off = events.iter().any(|event| match event {
            Event::MoveStarted { id, .. } => {
                [MoveId::SPIN, MoveId::SLIDE].contains(id) || id.is_own()
            }
            Event::Traversed { .. } => before.is_grounded,
            _ => false,
        });
        let catches = events.iter().any(|event| {
            use MoveId as Id;
            matches!(
                event,
                Event::MoveStarted { id: Id::HANG | Id::LADDER | Id::GRIPS | Id::CLIMB, .. }
            )
        });
        let is_hard = catches && before.own.length() > HARD_CATCH;
        self.catching = if is_hard { CATCHING } else { self.catching - tick.dt };
        let is_barred =
            events.iter().any(|it| matches!(it, Event::Refused { id: MoveId::CLIMB, .. }));
        let is_caught =
            (self.catching > 0.0 || is_barred) && after.own.length() < before.own.length();
        let is_moved = tick.is_pushed() || before.stance.up != after.stance.up || is_struck(tick);
        if jumps || cuts || pushes_off || is_caught || is_moved {
            return Ok(());
        }
        let ((change, gain), stray) = (change(tick), stray(tick));
        if change.max(gain).max(2.0 * stray) <= LIMIT * tick.dt {
            return Ok(());
        }
        let (from, to, straight) = (tick.before.mode, tick.after.mode, limit(tick));
        // Going round a pivot or a corner turns the velocity, and adds nothing to it.
        let speed = tick.before.own.length().max(tick.after.own.length());
        let corner = (after.mode == Mode::Climb).then_some(tick.tuning.body.radius);
        let bent = straight + line.or(corner).map_or(0.0, |radius| speed * speed / radius);
        // A wall and a taut line together stop the body in every direction.
        let (change, stray) =
            if line.is_some() && !tick.contacts.is_empty() { (0.0, 0.0) } else { (change, stray) };
        for (change, most) in [(change, bent), (gain, straight)] {
            if change > most * tick.dt + ROUNDING {
                return Err(Fault::Jolt { from, to, acceleration: change / tick.dt, most });
            }
        }
        if stray > 0.5 * bent * tick.dt + ROUNDING {
            return Err(Fault::Lurch { from, to, distance: stray * tick.dt + SETTLING });
        }
        Ok(())
    }
}

/// Whether it met something that moves, other than what it rides throughout.
fn is_struck(tick: &Tick<'_>) -> bool {
    let is_ridden = |id| [tick.before.base, tick.after.base] == [Some(id); 2];
    let moves = |id| {
        tick.piece(id).is_some_and(|it| it.body.moved() || it.body.surface.conveyor != DVec3::ZERO)
    };
    tick.contacts.iter().any(|it| it.is_character || moves(it.body) && !is_ridden(it.body))
}

/// The most acceleration that the dials, gravity and water explain.
fn limit(tick: &Tick<'_>) -> f64 {
    let Tick { tuning, before, after, .. } = tick;
    let owns = |section: &str| {
        let shared = |id| if id == MoveId::GRAPPLE { MoveId::SWING } else { id };
        matches!(section, "walk" | "jump") || moves_of(tick).any(|id| shared(id).name() == section)
    };
    let dials = tuning.dials().into_iter().filter(|dial| dial.unit == "m/s²");
    let asked = dials.filter(|dial| dial.name.split('.').next().is_some_and(owns));
    let asked = asked.map(|dial| dial.value).fold(0.0, f64::max);
    let grip = before.base.and_then(|id| tick.piece(id)).map_or(1.0, |it| it.body.surface.friction);
    let speed = before.own.length().max(after.own.length());
    let swims = moves_of(tick).any(|id| id == MoveId::SWIM);
    let drag = if swims { (speed + current(tick)) * tuning.swim.drag } else { 0.0 };
    LIMIT.max(DIAL_SHARE * asked * grip.max(1.0)) + (tick.falling() - EARTH_GRAVITY).max(0.0) + drag
}

fn current(tick: &Tick<'_>) -> f64 {
    tick.after
        .base
        .and_then(|id| tick.piece(id))
        .map_or(0.0, |it| it.body.surface.conveyor.length())
}

/// On the ground speeds are as seen from above, and steps and slopes set the rise.
fn seen(tick: &Tick<'_>, velocity: DVec3) -> DVec3 {
    let meets_ground =
        |event: &Event| matches!(event, Event::Landed { .. } | Event::Stepped { .. });
    let walks = |sample: &super::Sample| sample.is_grounded;
    let is_level = walks(&tick.after)
        || walks(&tick.before) && matches!(tick.after.mode, Mode::Air | Mode::Swing)
        || tick.events.iter().any(meets_ground);
    if is_level { velocity.reject_from_normalized(tick.after.stance.up) } else { velocity }
}

/// What is left of a change once the surfaces touched have pushed as much of it as they can.
fn unexplained(tick: &Tick<'_>, change: DVec3) -> f64 {
    let mut left = seen(tick, change);
    if left.length() <= 0.5 * LIMIT * tick.dt {
        return left.length();
    }
    // A slope too steep to climb also stops a body as a wall does.
    let level = |normal: DVec3| normal.reject_from_normalized(tick.after.stance.up);
    let normals = tick.contacts.iter().flat_map(|it| {
        let is_floor = crate::maneuver::is_floor(it.normal, tick.after.stance.up, tick.tuning);
        let wall = level(it.normal);
        if is_floor && seen(tick, it.normal) != it.normal {
            [DVec3::ZERO; 2]
        } else {
            [seen(tick, it.normal), wall]
        }
    });
    let mut pushes: Vec<_> = normals.filter_map(DVec3::try_normalize).map(|it| (it, 0.0)).collect();
    for _ in 0..ROUNDS {
        for (normal, push) in &mut pushes {
            let more = left.dot(*normal).max(-*push);
            (*push, left) = (*push + more, left - *normal * more);
        }
    }
    (left.length() - BLUR * pushes.iter().map(|(_, push)| push).sum::<f64>()).max(0.0)
}

/// The change of velocity that no collision explains, and the speed gained, which a still surface never
/// gives. Each is the less of that in the world and that seen from what the body rides.
fn change(tick: &Tick<'_>) -> (f64, f64) {
    let Tick { before, after, .. } = tick;
    let between = |from: DVec3, to: DVec3| {
        (unexplained(tick, to - from), seen(tick, to).length() - from.length())
    };
    let in_world = between(before.velocity(), after.velocity());
    let Some(base) = before.base.and_then(|id| tick.piece(id)) else { return in_world };
    let turn = base.body.pose.rotation * base.body.previous_pose.rotation.conjugate();
    let ridden = between(turn * before.own, after.own);
    (in_world.0.min(ridden.0), in_world.1.min(ridden.1))
}

/// The speed of the tick's motion that its velocities, before and after, do not explain.
fn stray(tick: &Tick<'_>) -> f64 {
    let Tick { before, after, dt, .. } = tick;
    // A body that tucks goes by its middle. Any other change of height may move the feet, as a step does.
    let growth = after.stance.height - before.stance.height;
    let steps = after.easing > before.easing + SKIN;
    if steps || growth != 0.0 && !matches!(after.mode, Mode::Vault | Mode::Mantle) {
        return 0.0;
    }
    let moved = (after.stance.feet - before.stance.feet + after.stance.up * (0.5 * growth)) / *dt;
    let off = |from: DVec3, to: DVec3| {
        let span = seen(tick, to - from);
        let share = (moved - from).dot(span) / span.length_squared().max(f64::MIN_POSITIVE);
        unexplained(tick, moved - from.lerp(to, share.clamp(0.0, 1.0)))
    };
    let ridden = off(before.own + after.carry, after.velocity());
    let mut least = ridden.min(off(before.velocity(), after.velocity()));
    if before.mode != after.mode {
        // A move may end part of the way through a tick, and what it takes hold of carries from the next.
        least = least.min(off(after.carry, before.velocity()));
        let own = before.velocity() - after.carry;
        least = least.min(off(own + before.carry, after.own + before.carry));
    }
    least - SETTLING / dt
}
