//! What the moves that hold on to something share.

use glam::{DVec2, DVec3, Vec2, Vec3};
use traceur_kernel::math::{direction, flatten, heading, pieces};
use traceur_kernel::{
    BodyId, Button, Motor, MoveId, MoveSet, Reason, Refusal, SKIN, Window, memory,
};

use super::jump::{jump_off, launch_speed};
use super::shared_dials::ClimbTuning;

/// A held direction counts as the same while it stays within 5° (the cosine).
const SAME_WAY: f64 = 0.996;

/// A part of the held direction smaller than this (the sine of 14°) is a slip of the thumb, or a
/// flaw in the wall.
const DEAD_ZONE: f64 = 0.24;

/// For this many seconds the first touch of a wall may still prove to have been with a flaw, which has
/// turned the held direction by less than `NEARLY` (the cosine of 66°).
const FEELING: f64 = 0.3;
const NEARLY: f32 = 0.4;

/// A direction is held toward, away from or along something if it has this share (the cosine of 60°).
pub(super) const MOSTLY: f64 = 0.5;

/// A wall or an edge that turns by less than this (the cosine of 25°) goes straight on, however rough it is.
pub(super) const STRAIGHT_ON: f64 = 0.9;

/// The gap that a held place leaves beyond the skin, in metres, so that it is reached without a contact.
pub(super) const GAP: f64 = 0.001;

/// The hands hold on at this share of the body's height.
pub(super) const HANDS: f64 = 0.8;

/// A way along a wall goes in pieces no longer than this share of the radius, so that it rounds any
/// corner; and in no more than this many a tick.
const CORNERING_PIECE: f64 = 0.3;
const MAX_PIECES: u32 = 32;

/// A body dithers once it has turned back about this often. So many are forgotten each second, and
/// slower than `STILL` (m/s) none counts.
const DITHERING: f32 = 3.0;
const FORGETTING: f32 = 4.0;
const STILL: f64 = 1e-3;

/// The moves that a jump from a wall must get clear of.
const WALL_HOLDS: [MoveId; 4] = [MoveId::CLIMB, MoveId::GRIPS, MoveId::LADDER, MoveId::HANG];

memory! {
    /// Turns a direction in the world into one on a wall: toward it is up. While the same direction is
    /// held it keeps its meaning, so that corners and edges never turn it round.
    #[derive(Clone, Copy, Debug, Default)]
    pub(super) struct Steering {
        held: Vec3,
        meaning: Vec2,
        /// About how many times the body has turned back of late.
        reversals: f32,
    }
}

impl Steering {
    /// The direction held: `x` to the right, and `y` up.
    pub(crate) fn read(&mut self, motor: &Motor<'_>, normal: DVec3) -> DVec2 {
        let (wish, up) = (motor.wish(), motor.up());
        let Some(way) = direction(wish) else {
            *self = Self::default();
            return DVec2::ZERO;
        };
        let inward = heading(-normal, up).unwrap_or(motor.state().heading());
        let live = |part: f64| if part.abs() < DEAD_ZONE { 0.0 } else { part };
        let meaning = DVec2::new(live(way.dot(inward.cross(up))), live(way.dot(inward)));
        let meaning = meaning.normalize_or_zero().as_vec2();
        let is_straighter = meaning.x * meaning.y == 0.0 && meaning.dot(self.meaning) > NEARLY;
        if way.dot(self.held.as_dvec3()) < SAME_WAY {
            *self = Self { held: way.as_vec3(), meaning, reversals: 0.0 };
        } else if is_straighter && motor.elapsed() < FEELING {
            self.meaning = meaning;
        }
        if self.reversals >= DITHERING {
            DVec2::ZERO
        } else {
            self.meaning.as_dvec2() * wish.length()
        }
    }

    /// Takes note of the velocity that a tick ends with. Where one held direction leads to and fro,
    /// as between two walls, it leads nowhere until it changes.
    pub(crate) fn watch(&mut self, motor: &Motor<'_>) {
        if self.reversals < DITHERING {
            let reverses = motor.velocity().dot(motor.last_own_velocity()) < -STILL * STILL;
            let forgotten = (FORGETTING * motor.dt() as f32).min(0.25);
            self.reversals = (self.reversals - forgotten).max(0.0) + f32::from(reverses);
        }
    }
}

/// Whether a direction on a wall is mostly up it.
pub(super) fn is_upward(steer: DVec2) -> bool {
    steer.y > MOSTLY * steer.length()
}

/// The unit directions to the right and up, along a surface.
pub(super) fn axes(motor: &Motor<'_>, normal: DVec3) -> (DVec3, DVec3) {
    let up = motor.up();
    let right = direction(up.cross(normal)).unwrap_or(motor.state().heading().cross(up));
    (right, normal.cross(right))
}

/// Where the hands hold on, on the body's axis.
pub(super) fn hands(motor: &Motor<'_>) -> DVec3 {
    motor.position() + motor.up() * (HANDS * motor.height())
}

/// How many pieces a way along a wall is cut into.
pub(super) fn pieces_along(motor: &Motor<'_>, length: f64) -> u32 {
    pieces(length, CORNERING_PIECE * motor.tuning().body.radius, MAX_PIECES)
}

/// Reports a refusal unless it has been `said`, so that leaning on a limit is one event.
pub(super) fn refuse_once(motor: &mut Motor<'_>, said: &mut bool, id: MoveId, refusal: Refusal) {
    if !std::mem::replace(said, true) {
        motor.refuse(id, refusal);
    }
}

/// Tells a long body why its press does nothing.
pub(super) fn refuse_long(motor: &mut Motor<'_>, id: MoveId) {
    if let Some(refusal) = motor.available(id).err().filter(|it| it.reason == Reason::TooLong) {
        motor.refuse(id, refusal);
    }
}

/// Takes hold of a body, and keeps the velocity, which is now relative to that. Like landing, this
/// ends the airtime.
pub fn take_hold(motor: &mut Motor<'_>, body: BodyId, normal: DVec3) {
    let velocity = motor.state().velocity();
    motor.hold(body);
    motor.set_velocity(velocity - motor.carry());
    motor.face(-normal);
    motor.end_airtime();
}

/// Ends the move under way in a mantle, if there is a top within `reach` and no higher than `highest`.
pub fn top_out(
    motor: &mut Motor<'_>,
    forward: DVec3,
    reach: f64,
    highest: f64,
) -> Result<(), Refusal> {
    motor.hand_over(MoveId::MANTLE, Window { forward, reach, lowest: 0.0, highest })
}

/// Whether the climb button is held, or need not be.
pub(super) fn wants_to_climb(motor: &Motor<'_>) -> bool {
    motor.holds(Button::Climb)
        || motor.dials::<ClimbTuning>().always && !motor.holds(Button::Crouch)
}

/// Ends a hold on a wall if a jump is waiting, and gives whether it did. The jump keeps the sideways
/// part of `velocity`.
pub(super) fn jump_from_wall(motor: &mut Motor<'_>, normal: DVec3, velocity: DVec3) -> bool {
    if !motor.wants_jump() {
        return false;
    }
    let (dials, up) = (motor.dials::<ClimbTuning>(), motor.up());
    let outward = heading(normal, up).unwrap_or(-motor.state().heading());
    let aside = flatten(velocity, up).reject_from_normalized(outward);
    jump_off(motor, aside + outward * dials.jump_out + up * launch_speed(motor, dials.jump_height));
    motor.cool_down(MoveSet::from(WALL_HOLDS), dials.cooldown);
    true
}

/// Ends a hold on a wall, and keeps it from being taken again at once.
pub(super) fn drop_from_wall(motor: &mut Motor<'_>) {
    motor.end();
    motor.cool_down(MoveSet::from(WALL_HOLDS), motor.dials::<ClimbTuning>().cooldown);
}

/// The free place for the feet that is nearest to `feet`, no more than `most` along `outward`, once
/// the body has turned square to that.
pub fn stand_off(motor: &mut Motor<'_>, feet: DVec3, outward: DVec3, most: f64) -> Option<DVec3> {
    let inward = heading(-outward, motor.up()).unwrap_or(motor.state().front());
    motor.as_if_facing(inward, |motor| nearest_free(motor, feet, outward, most))
}

fn nearest_free(motor: &mut Motor<'_>, feet: DVec3, outward: DVec3, most: f64) -> Option<DVec3> {
    if motor.overlap_at(feet, SKIN - GAP).is_none() {
        return Some(feet);
    }
    // There may be another wall behind.
    let mut places =
        [0.125, 0.25, 0.5, 1.0].into_iter().map(|share| feet + outward * (most * share));
    let far = places.find(|&far| motor.overlap_at(far, SKIN - GAP).is_none())?;
    let free = motor.sweep(far, feet - far).map_or(1.0, |hit| hit.fraction);
    Some(far.lerp(feet, free))
}

/// Slides the body toward a place by no more than `most`, and gives how far it went.
pub fn draw_toward(motor: &mut Motor<'_>, place: DVec3, most: f64) -> f64 {
    let start = motor.position();
    motor.slide((place - start).clamp_length_max(most));
    motor.position().distance(start)
}
