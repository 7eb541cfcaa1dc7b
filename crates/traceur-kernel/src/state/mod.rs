//! Everything about a character that changes.

mod actions;
mod airtime;
mod compare;
mod drawn;
mod extras;
mod layers;
mod meters;
mod modifiers;
#[cfg(feature = "serde")]
mod save;
mod side;
mod size;
#[cfg(feature = "serde")]
mod stored;
mod timers;
mod undo;

use glam::DVec3;
use traceur_names::{BodyId, Buttons, Mode, MoveId};

pub(crate) use self::airtime::{AIRTIME_ROOM, Airtime, RECORD_HEAD};
pub use self::compare::Divergence;
pub use self::drawn::Drawn;
pub use self::extras::Request;
pub(crate) use self::extras::{Extras, game_bytes};
pub(crate) use self::meters::{FULLEST, Level, MOST_METERS};
pub(crate) use self::modifiers::MOST_MODIFIERS;
pub(crate) use self::side::{MOST_SIDE_MOVES, SideMove};
pub use self::size::Size;
pub(crate) use self::size::{front_of, twist_between};
pub(crate) use self::timers::Timers;
pub(crate) use self::undo::{Brief, Kept, Saved};
use crate::error::{Error, MAX_COORDINATE, check, check_vector};

/// The greatest speed accepted, in m/s.
pub(crate) const MAX_SPEED: f64 = 1e5;

/// How far the squared length of a unit vector may be from 1.
const UNIT: f64 = 1e-6;

/// The size of a move's memory, in 8-byte words.
pub(crate) const MEMORY_WORDS: usize = 14;

/// How many sensors a character can be inside at once. Any more are entered and left in one tick.
pub(crate) const REMEMBERED_SENSORS: usize = 8;

/// What the body stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Ground {
    /// The normal of the plane that the body travels along: up, on a lip.
    pub normal: DVec3,
    /// How far the body still has to sink to rest on it.
    pub hover: f64,
    pub friction: f32,
    pub conveys: bool,
    /// Whether the body has been lifted for a step that is not under it yet.
    pub mounting: bool,
}

/// The jump press that waits, and the jumps that are left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Jump {
    /// How long ago an unspent press was made.
    pub buffer: Option<f32>,
    /// How long ago the ground was left, while a ground jump may still be made.
    pub coyote: Option<f32>,
    /// How many jumps have been made in the air.
    pub air_jumps_used: u8,
    /// Whether letting go of the button would cut this rise short.
    pub cuttable: bool,
}

/// What the body does to a dynamic floor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Load {
    /// How much of its weight the floor bore during the last tick, in newtons.
    pub force: f32,
    /// The falling speed with which it landed in that tick, and at which it may follow the floor down.
    pub sinking: f32,
}

/// A character's whole state: copy it to save, restore, roll back or send a character, in the
/// middle of a move too. With serde it is written as the bytes of `to_bytes`.
#[derive(Clone, Copy, Debug, PartialEq)]
// In this order, so that what every tick reads lies together.
#[repr(C)]
pub struct State {
    pub(crate) position: DVec3,
    /// Relative to `carry`.
    pub(crate) velocity: DVec3,
    /// The velocity of what the body rides, or what it kept of that in the air.
    pub(crate) carry: DVec3,
    pub(crate) up: DVec3,
    pub(crate) facing: DVec3,
    /// The way that it is turning to face, which is what moves go by.
    pub(crate) heading: DVec3,
    /// The tangent of the angle from the facing to a square box's front, which lags where it has no room to turn.
    pub(crate) twist: f64,
    /// The velocity that layers gave it during the last tick.
    pub(crate) drift: DVec3,
    /// All zero until a tick has given it one.
    pub(crate) size: Size,
    pub(crate) height: f64,
    pub(crate) visual_offset: f64,
    /// How long the active move had lasted when this tick began.
    pub(crate) elapsed: f64,
    pub(crate) ground: Option<Ground>,
    /// The body stood on, or held by the active move.
    pub(crate) base: Option<BodyId>,
    /// The rope or bar on which it has a place.
    pub(crate) rope: Option<BodyId>,
    /// What crushed it, until it is clear of everything.
    pub(crate) crusher: Option<BodyId>,
    /// Where the last tick left it, in the space of the body that it holds.
    pub(crate) anchor: Option<DVec3>,
    pub(crate) held: Buttons,
    /// The normal of the steep slope slid on during the last tick, or zero.
    pub(crate) steep: [f32; 3],
    /// How far the body is below the highest point of its flight.
    pub(crate) fallen: f32,
    /// On stairs, the distance over which that is still to be made up.
    pub(crate) ramp: f32,
    pub(crate) jump: Jump,
    pub(crate) load: Load,
    pub(crate) traversals: u32,
    pub(crate) active: Option<MoveId>,
    /// The mode at the end of the last tick.
    pub(crate) reported_mode: Option<Mode>,
    pub(crate) teleports: u8,
    /// Whether the move under way is another's way out, and so need not be on in the tuning.
    pub(crate) way_out: bool,
    /// What the game has done since the last tick.
    pub(crate) placed: bool,
    pub(crate) teleported: bool,
    pub(crate) knocked: bool,
    /// Whether it is falling through a one-way platform.
    pub(crate) dropping: bool,
    pub(crate) embedded: bool,
    pub(crate) waiting: bool,
    /// Whether its level speed is a blow's or a launch's, and not yet its own again.
    pub(crate) thrown: bool,
    pub(crate) sensors: Sensors,
    pub(crate) cooldowns: Timers,
    pub(crate) airtime: Airtime,
    pub(crate) memory: [u64; MEMORY_WORDS],
    pub(crate) extras: Option<Extras>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Sensors {
    pub ids: [BodyId; REMEMBERED_SENSORS],
    pub count: u8,
}

impl Sensors {
    #[inline]
    pub(crate) fn remembered(&self) -> &[BodyId] {
        &self.ids[..usize::from(self.count).min(REMEMBERED_SENSORS)]
    }
}

impl State {
    /// A character at rest with its lowest point at `position`. Its first tick gives it its height
    /// and its up, and stands it on the floor if it was placed on one.
    pub fn new(position: impl Into<DVec3>) -> Self {
        Self {
            position: position.into(),
            velocity: DVec3::ZERO,
            carry: DVec3::ZERO,
            up: DVec3::Y,
            facing: DVec3::NEG_Z,
            heading: DVec3::NEG_Z,
            twist: 0.0,
            drift: DVec3::ZERO,
            size: Size::default(),
            height: 0.0,
            visual_offset: 0.0,
            ramp: 0.0,
            base: None,
            ground: None,
            steep: [0.0; 3],
            fallen: 0.0,
            jump: Jump::default(),
            held: Buttons::NONE,
            airtime: Airtime::default(),
            active: None,
            elapsed: 0.0,
            rope: None,
            way_out: false,
            memory: [0; MEMORY_WORDS],
            cooldowns: Timers::default(),
            extras: None,
            sensors: Sensors::default(),
            traversals: 0,
            teleports: 0,
            reported_mode: None,
            placed: true,
            teleported: false,
            knocked: false,
            dropping: false,
            embedded: false,
            crusher: None,
            waiting: false,
            thrown: false,
            anchor: None,
            load: Load::default(),
        }
    }

    /// The body's lowest point.
    #[inline]
    pub fn position(&self) -> DVec3 {
        self.position
    }

    /// The true velocity in the world, with that of any platform, conveyor or layer. Steps are not in it.
    #[inline]
    pub fn velocity(&self) -> DVec3 {
        if self.waiting { DVec3::ZERO } else { self.velocity + self.carry + self.drift }
    }

    /// The velocity relative to what the character rides, which is what its legs show.
    #[inline]
    pub fn relative_velocity(&self) -> DVec3 {
        if self.waiting { DVec3::ZERO } else { self.velocity + self.drift }
    }

    /// The part of that which is the character's own, without any layer's.
    #[inline]
    pub fn own_velocity(&self) -> DVec3 {
        self.velocity
    }

    /// The unit direction of the body's axis.
    #[inline]
    pub fn up(&self) -> DVec3 {
        self.up
    }

    /// The unit direction that the body faces, at right angles to up.
    #[inline]
    pub fn facing(&self) -> DVec3 {
        self.facing
    }

    /// The unit direction that it is turning to face, at `turn.speed`.
    #[inline]
    pub fn heading(&self) -> DVec3 {
        self.heading
    }

    /// The sensors and the water that it is inside.
    #[inline]
    pub fn sensors(&self) -> &[BodyId] {
        self.sensors.remembered()
    }

    /// The body's height, which is less when it crouches; 0 before the first tick.
    #[inline]
    pub fn height(&self) -> f64 {
        self.height
    }

    /// What the character is doing.
    #[inline]
    pub fn mode(&self) -> Mode {
        match self.active {
            Some(id) => Mode::of(id),
            None if self.ground.is_some() => Mode::Ground,
            None => Mode::Air,
        }
    }

    /// The move that is under way, if any.
    #[inline]
    pub fn active_move(&self) -> Option<MoveId> {
        self.active
    }

    /// Whether it stands on the ground, which it may do during a move too.
    #[inline]
    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }

    /// The normal of the ground, if the character stands on any.
    #[inline]
    pub fn ground_normal(&self) -> Option<DVec3> {
        self.ground.map(|ground| ground.normal)
    }

    /// The friction of that ground.
    #[inline]
    pub fn ground_friction(&self) -> Option<f64> {
        self.ground.map(|ground| ground.friction.into())
    }

    /// The normal of the slope, too steep to stand on, that its last flight slid down; or zero.
    pub fn steep_slope(&self) -> DVec3 {
        glam::Vec3::from(self.steep).as_dvec3()
    }

    /// The jump press that waits, and the jumps that are left.
    #[inline]
    pub fn jump(&self) -> &Jump {
        &self.jump
    }

    /// Whether its level speed is a knock's or a launch's, and not yet its own again.
    #[inline]
    pub fn is_thrown(&self) -> bool {
        self.thrown
    }

    /// The body that carries the character: the one it stands on, or the one that its move holds.
    #[inline]
    pub fn base(&self) -> Option<BodyId> {
        self.base
    }

    /// The rope or bar that it hangs from.
    pub fn rope(&self) -> Option<BodyId> {
        self.rope
    }

    /// How many times it has set off over or onto an obstacle.
    pub fn traversals(&self) -> u32 {
        self.traversals
    }

    /// Whether it is waiting for the level to load.
    pub fn is_waiting(&self) -> bool {
        self.waiting
    }

    /// Guards against a bad starting place and a damaged save.
    #[inline]
    pub(crate) fn validate(&self) -> Result<(), Error> {
        // The usual answer takes one branch.
        let sizes = self.position.abs() + self.velocity.abs() + self.carry.abs();
        let off_unit = |unit: DVec3| (unit.length_squared() - 1.0).abs();
        let is_sound =
            |it: Ground| (it.normal.length_squared() <= 1.0 + UNIT) & (it.hover.abs() <= 1e3);
        let is_usual = (sizes.element_sum() <= MAX_COORDINATE)
            & (off_unit(self.up) + off_unit(self.facing) < UNIT)
            & (0.0..=100.0).contains(&self.height)
            & (0.0..=f64::MAX).contains(&self.elapsed)
            & self.ground.is_none_or(is_sound);
        if is_usual { Ok(()) } else { self.validate_each() }
    }

    /// Guards against a move's mistake. A move can set no more than this: the motor works out the rest.
    #[inline(always)]
    pub(crate) fn validate_motion(&self) -> Result<(), Error> {
        let sizes = self.position.abs() + self.velocity.abs() + self.carry.abs();
        // A facing that is lost is lost in every part.
        let is_usual =
            sizes.element_sum() + self.facing.x <= MAX_COORDINATE && self.height <= 100.0;
        debug_assert!(!is_usual || self.validate().is_ok(), "{:?}", self.validate());
        if is_usual { Ok(()) } else { self.validate_each() }
    }

    #[cold]
    fn validate_each(&self) -> Result<(), Error> {
        check_vector("state.position", self.position, 2.0 * MAX_COORDINATE)?;
        check_vector("state.velocity", self.velocity, MAX_COORDINATE)?;
        check_vector("state.carry", self.carry, MAX_COORDINATE)?;
        check("length of state.up", self.up.length_squared(), 1.0 - UNIT, 1.0 + UNIT)?;
        check("length of state.facing", self.facing.length_squared(), 1.0 - UNIT, 1.0 + UNIT)?;

        check("state.height", self.height, 0.0, 100.0)?;
        check("state.elapsed", self.elapsed, 0.0, f64::MAX)?;
        self.ground.map_or(Ok(()), |ground| {
            check_vector("state.ground.normal", ground.normal, 1.0 + UNIT)?;
            check("state.ground.hover", ground.hover, -1e3, 1e3)
        })
    }
}
