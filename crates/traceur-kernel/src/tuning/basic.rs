//! The dials of what every character does.

use super::dial::{Dial, Dials};
use super::group::changed;
use super::shape::BodyShape;
use crate::dials;
use crate::error::{Error, check};

const ANY_MASK: std::ops::RangeInclusive<f64> = 0.0..=u32::MAX as f64;

/// The dials that every character has, whatever its moves. A move reads them with
/// [`Motor::tuning`](crate::Motor::tuning).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BasicTuning {
    /// Size, mass and layers.
    pub body: BodyTuning,
    /// Walking, sprinting and crouching.
    pub walk: WalkTuning,
    /// Facing.
    pub turn: TurnTuning,
    /// Steps and stairs.
    pub step: StepTuning,
    /// Jumping and falling.
    pub jump: JumpTuning,
    /// Riding moving bodies.
    pub platform: PlatformTuning,
    /// Meeting other characters.
    pub crowd: CrowdTuning,
    /// The most level speed that a character gives itself on the flat (m/s). It follows from other dials.
    pub running_speed: f64,
}

impl BasicTuning {
    fn list(&self) -> Vec<Dial> {
        let Self { body, walk, turn, step, jump, platform, crowd, running_speed: _ } = self;
        [
            body.list(),
            walk.list(),
            turn.list(),
            step.list(),
            jump.list(),
            platform.list(),
            crowd.list(),
        ]
        .concat()
    }

    /// These dials, each with the value that `change` gives it.
    pub(crate) fn changed(&self, change: &dyn Fn(&Dial) -> f64) -> Self {
        Self {
            body: changed(&self.body, change),
            walk: changed(&self.walk, change),
            turn: changed(&self.turn, change),
            step: changed(&self.step, change),
            jump: changed(&self.jump, change),
            platform: changed(&self.platform, change),
            crowd: changed(&self.crowd, change),
            running_speed: self.running_speed,
        }
    }

    /// Checks every dial against its range, and the body's sizes against each other.
    pub fn validate(&self) -> Result<(), Error> {
        self.list().iter().try_for_each(|dial| dial.accept(dial.value))?;
        let body = &self.body;
        check("body.height", body.height, 2.0 * body.radius, BodyTuning::MAX_HEIGHT)?;
        if body.length != 0.0 {
            let is_round = body.shape == BodyShape::Cylinder;
            let (name, longest) = match is_round {
                true => ("body.length of a cylinder", 2.0 * body.radius),
                false => ("body.length", BodyTuning::MAX_LENGTH),
            };
            check(name, body.length, 2.0 * body.radius, longest)?;
        }
        if body.crouch_height != BodyTuning::DEFAULT.crouch_height {
            check("body.crouch_height", body.crouch_height, 2.0 * body.radius, body.height)?;
        }
        Ok(())
    }
}

dials! {
    /// Size, mass and layers.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
    pub struct BodyTuning in "body" {
        /// Its shape. A box turns with its facing, as far as there is room.
        shape: BodyShape = BodyShape::Capsule, 0.0..=2.0, "";
        /// Half of its width.
        radius: f64 = 0.3, 0.05..=5.0, "m";
        /// A box's or capsule's size from front to back: at least twice the radius, which 0 stands for. A longer one turns with its facing, as far as there is room.
        length: f64 = 0.0, 0.0..=BodyTuning::MAX_LENGTH, "m";
        /// Its height when standing; at least twice the radius.
        height: f64 = 1.8, 0.1..=BodyTuning::MAX_HEIGHT, "m";
        /// Its height when crouched, from twice the radius to `height`. The default is held to that range.
        crouch_height: f64 = 1.2, 0.1..=BodyTuning::MAX_HEIGHT, "m";
        /// How many times as strongly gravity pulls it. Jumps keep their height, and take less time.
        gravity_scale: f64 = 1.0, 0.1..=10.0, "";
        /// What it weighs on dynamic bodies, and how hard it hits them. It shoves lighter characters aside.
        mass: f64 = 80.0, 0.0..=1e6, "kg";
        /// The most force with which it pushes a dynamic body. One that weighs less cannot crush it.
        strength: f64 = 600.0, 0.0..=1e8, "N";
        /// The layers of the bodies that it meets, as a bit mask.
        collides_with: u32 = u32::MAX, ANY_MASK, "";
        /// X of the normal of a plane that it never leaves, as in a side-scroller. With all three at 0 there is none.
        plane_x: f64 = 0.0, -1.0..=1.0, "";
        /// Y of that normal.
        plane_y: f64 = 0.0, -1.0..=1.0, "";
        /// Z of that normal: 1 keeps it at its Z.
        plane_z: f64 = 0.0, -1.0..=1.0, "";
    }
}

impl BodyTuning {
    const MAX_HEIGHT: f64 = 20.0;
    const MAX_LENGTH: f64 = 20.0;

    /// How much further it reaches ahead, and behind, than to the side.
    pub fn stretch(&self) -> f64 {
        match self.shape {
            BodyShape::Cylinder => 0.0,
            _ => (0.5 * self.length - self.radius).max(0.0),
        }
    }

    /// The height of a crouch, held to its range.
    pub fn crouched(&self) -> f64 {
        self.crouch_height.min(self.height).max(2.0 * self.radius)
    }
}

dials! {
    /// Walking, sprinting and crouching. Speeds are as seen from above.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
    pub struct WalkTuning in "walk" {
        /// The top speed of a walk.
        speed: f64 = 4.0, 0.0..=1000.0, "m/s";
        /// The top speed with sprint held. Never less than a walk.
        sprint_speed: f64 = 7.0, 0.0..=1000.0, "m/s";
        /// The top speed when crouched. Never more than a walk. With no room to stand up, at least 0.3 m/s.
        crouch_speed: f64 = 2.0, 0.0..=1000.0, "m/s";
        /// How fast it gains speed, turns and brakes on ordinary ground.
        acceleration: f64 = 40.0, 0.0..=1e6, "m/s²";
        /// The steepest ground that can be walked.
        max_slope: f64 = 45.0, 0.0..=89.0, "°";
        /// The share of its speed that it has going sideways to its facing.
        side_share: f64 = 1.0, 0.1..=1.0, "";
        /// The share going backward.
        back_share: f64 = 1.0, 0.1..=1.0, "";
        /// The share going straight up the steepest slope. On a gentler one it is nearer to 1.
        uphill_share: f64 = 1.0, 0.1..=2.0, "";
        /// The share going straight down it.
        downhill_share: f64 = 1.0, 0.1..=2.0, "";
        /// The share going up steps and stairs.
        upstairs_share: f64 = 1.0, 0.1..=2.0, "";
        /// The share going down them.
        downstairs_share: f64 = 1.0, 0.1..=2.0, "";
    }
}

impl WalkTuning {
    /// The top speed of one who stands upright.
    #[inline]
    pub fn top_speed(&self, sprints: bool) -> f64 {
        if sprints { self.sprint_speed.max(self.speed) } else { self.speed }
    }
}

dials! {
    /// Facing.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
    pub struct TurnTuning in "turn" {
        /// How fast the facing turns. Where the character goes does not wait for it.
        speed: f64 = 720.0, 0.0..=1e7, "°/s";
        /// Whether it faces its look, when it has one. If not, it faces its movement. A target goes before both.
        to_look: bool = true, 0.0..=1.0, "";
    }
}

dials! {
    /// Steps and stairs.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
    pub struct StepTuning in "step" {
        /// The highest step taken up or down without leaving the ground.
        max_height: f64 = 0.5, 0.0..=10.0, "m";
        /// The least depth of a tread. Shallower ones count as part of the riser.
        min_depth: f64 = 0.1, 0.01..=2.0, "m";
        /// How fast the body is lowered onto a step below. A fast walk raises it as needed.
        snap_speed: f64 = 12.0, 0.1..=1e4, "m/s";
        /// The time in which the drawn body makes up about two thirds of a step. 0 turns easing off.
        ease_time: f64 = 0.07, 0.0..=2.0, "s";
    }
}

dials! {
    /// Jumping and falling.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
    pub struct JumpTuning in "jump" {
        /// The apex of a jump with the button held.
        height: f64 = 1.1, 0.0..=1000.0, "m";
        /// The share of the rising speed that is kept when the button is let go early.
        release_keep: f64 = 0.6, 0.0..=1.0, "";
        /// How long after leaving the ground a press is still a ground jump.
        coyote_time: f64 = 0.15, 0.0..=5.0, "s";
        /// How long a press waits for the ground.
        buffer_time: f64 = 0.15, 0.0..=5.0, "s";
        /// How many jumps can be made in the air.
        air_jumps: u8 = 1, 0.0..=100.0, "";
        /// The apex of a held air jump, above where it starts.
        air_height: f64 = 0.9, 0.0..=1000.0, "m";
        /// How far an air jump turns the velocity toward the held direction: 0 not at all, 1 fully.
        air_steer: f64 = 1.0, 0.0..=1.0, "";
        /// How often in one airtime touching a wall gives the air jumps back; never twice running for one wall.
        wall_refreshes: u8 = 2, 0.0..=100.0, "";
        /// How fast the held direction changes the velocity in the air.
        air_acceleration: f64 = 12.0, 0.0..=1e6, "m/s²";
        /// The speed beyond which gravity adds no more.
        max_fall_speed: f64 = 55.0, 0.1..=1e4, "m/s";
        /// How many times as strong gravity is in a free fall as in a rise. Jumps keep their height.
        fall_gravity: f64 = 1.0, 1.0..=10.0, "";
    }
}

impl JumpTuning {
    /// The rising speed after `seconds` of free flight from `rise`, and the height gained meanwhile.
    /// Both are exact, so that no arc depends on the tick rate.
    #[inline]
    pub fn flight(&self, rise: f64, gravity: f64, seconds: f64) -> (f64, f64) {
        let (mut rise, mut left, mut height) = (rise, seconds, 0.0);
        for (pull, until) in [(gravity, 0.0), (gravity * self.fall_gravity, -self.max_fall_speed)] {
            if rise > until {
                let next = rise - pull * left;
                if next >= until {
                    return (next, height + 0.5 * (rise + next) * left);
                }
                let time = (rise - until) / pull;
                (rise, left, height) = (until, left - time, height + 0.5 * (rise + until) * time);
            }
        }
        (rise, height + rise * left)
    }
}

dials! {
    /// Riding moving bodies.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
    pub struct PlatformTuning in "platform" {
        /// The share of a platform's level velocity that is kept on leaving it. A walk off its front edge keeps all.
        keep_horizontal: f64 = 1.0, 0.0..=1.0, "";
        /// The share of a rising platform's speed that is kept on leaving it.
        keep_rising: f64 = 1.0, 0.0..=1.0, "";
        /// The share of a sinking platform's speed that is kept on leaving it.
        keep_sinking: f64 = 0.0, 0.0..=1.0, "";
    }
}

dials! {
    /// Meeting other characters.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
    pub struct CrowdTuning in "crowd" {
        /// The layers that this character is on, as a bit mask.
        layers: u32 = 1, ANY_MASK, "";
        /// The layers of the characters that block it.
        blocked_by: u32 = u32::MAX, ANY_MASK, "";
        /// The layers of the characters that it can walk into, and that softly push it away.
        pushed_by: u32 = 0, ANY_MASK, "";
        /// How fast it is pushed away from a character that it wholly overlaps.
        push_speed: f64 = 6.0, 0.0..=100.0, "m/s";
    }
}
