//! Finding an opening that only a smaller body fits through.

use glam::DVec3;
use traceur_kernel::math::{flatten, heading};
use traceur_kernel::{BodyId, Motor, Reason, Refusal, SKIN};

use super::description::MoveDials;

/// The longest gap of a move that gives no `distance`, in metres.
const USUAL_LENGTH: f64 = 3.0;
/// The trial walks in strides of this share of the full radius.
const STRIDE: f64 = 0.33;
/// A stride that gets less than this share of its way has met a dead end.
const DEAD_END: f64 = 0.3;
/// Where the trial sets out from, in full radii to the side: a player need not aim at the very middle.
const ASIDE: [f64; 5] = [0.0, 0.5, -0.5, 1.0, -1.0];

/// A way through a gap.
pub(super) struct Gap {
    /// What stops the full body.
    pub body: BodyId,
    /// Where the feet are at its mouth, and where the full body first fits beyond it.
    pub mouth: DVec3,
    pub exit: DVec3,
}

pub(super) fn find(motor: &mut Motor<'_>, dials: &MoveDials, ahead: DVec3) -> Result<Gap, Refusal> {
    let (feet, full, up) = (motor.position(), motor.tuning().body, motor.up());
    let met = motor.sweep(feet, ahead * dials.reach);
    let met = met.filter(|it| !it.is_character && !motor.is_walkable(it.normal));
    let body = met.ok_or(Reason::NothingAhead)?.body;
    let radius = if dials.radius > 0.0 { dials.radius.max(LEAST_RADIUS) } else { full.radius };
    let height = if dials.height > 0.0 { dials.height.min(motor.height()) } else { motor.height() };
    let longest = if dials.distance > 0.0 { dials.distance } else { USUAL_LENGTH };
    let (outline, tall, stride) = (motor.limits().outline, motor.height(), STRIDE * full.radius);
    let trial = |slim: &mut Motor<'_>, aside: f64| {
        slim.walk(ahead.cross(up) * (aside * full.radius));
        let mut mouth = None;
        for _ in 0..((dials.reach + longest + 4.0 * full.radius) / stride) as usize {
            let from = slim.position();
            slim.walk(ahead * stride);
            let (at, moved) = (slim.position(), flatten(slim.position() - from, up));
            let whole = outline.standing(at, up, slim.state().front(), tall).grown(0.5 * SKIN);
            let fits = slim.space().overlap(whole).is_none();
            let is_stopped = moved.length() < DEAD_END * stride;
            match mouth {
                Some(_) if !slim.is_grounded() => return Err(Reason::NoLanding.into()),
                Some(mouth) if fits => return Ok(Gap { body, mouth, exit: at }),
                Some(_) if is_stopped => return Err(Reason::Blocked.into()),
                Some(_) => {}
                None if is_stopped || at.distance(feet) > dials.reach + 3.0 * full.radius => break,
                None => {
                    let across = heading(moved, up).unwrap_or(ahead).cross(up);
                    let spare = 2.0 * (full.radius - radius);
                    mouth = (!fits && is_tight(slim, across * spare, tall)).then_some(at);
                }
            }
        }
        Err(Refusal::from(if mouth.is_some() { Reason::TooDeep } else { Reason::NothingAhead }))
    };
    let mut refusal = Refusal::from(Reason::NothingAhead);
    for aside in ASIDE {
        match motor.rehearse_as(radius, height, |slim| trial(slim, aside)) {
            Ok(gap) => return Ok(gap),
            Err(why) if refusal.reason == Reason::NothingAhead => refusal = why,
            Err(_) => {}
        }
    }
    Err(refusal)
}

/// The least that `body.radius` may be, in metres.
pub(super) const LEAST_RADIUS: f64 = 0.05;

/// Whether the body has less room than `across` from side to side, or less than `tall` overhead. One
/// that only passes along a wall has more.
fn is_tight(slim: &mut Motor<'_>, across: DVec3, tall: f64) -> bool {
    let (feet, overhead) = (slim.position(), slim.up() * (tall - slim.height()));
    let mut free = |way: DVec3| {
        let hit = slim.sweep(feet, way);
        hit.filter(|hit| !slim.is_walkable(hit.normal)).map_or(1.0, |hit| hit.fraction)
    };
    free(across) + free(-across) < 1.0 || free(overhead) < 1.0
}
