//! Every dial, grouped by move.

mod basic;
mod climbing;
mod dial;
mod parkour;
mod traverse;

pub use self::basic::{
    BodyTuning, CrowdTuning, JumpTuning, PlatformTuning, StepTuning, WalkTuning,
};
pub use self::climbing::{ClimbTuning, GrappleTuning, GripsTuning, LadderTuning, SwingTuning};
use self::dial::dials;
pub use self::dial::{Dial, DialKind};
pub use self::parkour::{HangTuning, SlideTuning, SpinTuning, SwimTuning, WallRunTuning};
pub use self::traverse::{MantleTuning, VaultTuning};
use crate::MoveSet;
use crate::error::{Error, check};

macro_rules! tuning {
    ($($(#[$meta:meta])* $name:ident: $group:ty,)+) => {
        /// How a character moves. Start from the default and set the dials that should differ.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
        #[non_exhaustive]
        pub struct Tuning {
            /// The moves that are on. With none, a character still walks, steps, crouches and jumps.
            pub moves: MoveSet,
            $($(#[$meta])* pub $name: $group,)+
        }

        impl Default for Tuning {
            fn default() -> Self {
                Self { moves: MoveSet::ALL, $($name: Default::default(),)+ }
            }
        }

        impl Tuning {
            /// Every dial with its value, range, unit and description.
            pub fn dials(&self) -> Vec<Dial> {
                let mut dials = Vec::new();
                $(self.$name.describe(&mut dials);)+
                dials
            }

            fn assign(&mut self, name: &str, value: f64) {
                $(self.$name.assign(name, value);)+
            }
        }
    };
}

tuning! {
    /// Size, mass and layers.
    body: BodyTuning,
    /// Walking, sprinting and crouching.
    walk: WalkTuning,
    /// Steps and stairs.
    step: StepTuning,
    /// Jumping and falling.
    jump: JumpTuning,
    /// Riding moving bodies.
    platform: PlatformTuning,
    /// Meeting other characters.
    crowd: CrowdTuning,
    /// Vaulting, and the probe that mantles share.
    vault: VaultTuning,
    /// Mantling.
    mantle: MantleTuning,
    /// The spin.
    spin: SpinTuning,
    /// Hanging from ledges.
    hang: HangTuning,
    /// Sliding.
    slide: SlideTuning,
    /// Running along and up walls.
    wall_run: WallRunTuning,
    /// Wading and swimming.
    swim: SwimTuning,
    /// Free climbing.
    climb: ClimbTuning,
    /// Grip fields.
    grips: GripsTuning,
    /// Ladders.
    ladder: LadderTuning,
    /// Ropes and bars.
    swing: SwingTuning,
    /// The grapple.
    grapple: GrappleTuning,
}

impl Tuning {
    /// The dial with this name, such as `walk.speed`.
    pub fn dial(&self, name: &str) -> Result<Dial, Error> {
        let found = self.dials().into_iter().find(|dial| dial.name == name);
        found.ok_or_else(|| Error::UnknownDial(name.into()))
    }

    /// Sets a dial by its name, for panels and inspectors. The value is checked against that dial's
    /// range alone; [`Self::validate`] checks the dials against each other.
    ///
    /// ```
    /// let mut tuning = traceur::Tuning::default();
    /// tuning.set("jump.air_jumps", 2.0)?;
    /// assert_eq!(tuning.jump.air_jumps, 2);
    /// # Ok::<(), traceur::Error>(())
    /// ```
    pub fn set(&mut self, name: &str, value: f64) -> Result<(), Error> {
        let dial = self.dial(name)?;
        check(dial.name, value, dial.min, dial.max)?;
        if dial.kind != DialKind::Number && value.fract() != 0.0 {
            return Err(Error::NotWhole { field: dial.name, value });
        }
        self.assign(name, value);
        Ok(())
    }

    /// Checks every dial against its range, and the body's sizes against each other.
    pub fn validate(&self) -> Result<(), Error> {
        self.dials()
            .into_iter()
            .try_for_each(|dial| check(dial.name, dial.value, dial.min, dial.max))?;
        let BodyTuning { radius, height, crouch_height, .. } = self.body;
        check("body.height", height, 2.0 * radius, BodyTuning::MAX_HEIGHT)?;
        if crouch_height != BodyTuning::default().crouch_height {
            check("body.crouch_height", crouch_height, 2.0 * radius, height)?;
        }
        Ok(())
    }
}
