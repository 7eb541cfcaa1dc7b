//! The one list of the built-in moves, from which a tuning's fields follow.

use std::sync::Arc;

use traceur_kernel::tuning::{
    BodyTuning, CrowdTuning, Dial, Dials, JumpTuning, PlatformTuning, StepTuning, TurnTuning,
    WalkTuning,
};
use traceur_kernel::{Move, MoveSet};

use super::data::Data;
use super::own::OwnDials;
use crate::moves::{
    climb, fall, grips, hang, ladder, shared_dials, slide, spin, swim, swing, things, traverse,
    walk, wall_run,
};

macro_rules! built_in {
    ($($name:ident: $group:ty $(=> $code:expr)?,)+) => {
        /// How a character moves. Start from the default and set the dials that should differ.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
        #[non_exhaustive]
        pub struct Tuning {
            // First, so that its names are known when the rest is read.
            pub(super) data: Data,
            /// The moves that are on. With none, a character still walks, steps, crouches and jumps.
            /// A set that has none of a game's own moves leaves all of those on.
            pub moves: MoveSet,
            /// Moves that are off, whatever `moves` says.
            pub off: MoveSet,
            $(#[doc = concat!("The `", stringify!($name), ".*` dials.")] pub $name: $group,)+
            pub(super) own: OwnDials,
        }

        impl Default for Tuning {
            fn default() -> Self {
                let (moves, off, own) = (MoveSet::ALL, MoveSet::NONE, OwnDials::default());
                Self { data: Data::default(), moves, off, $($name: Default::default(),)+ own }
            }
        }

        impl Tuning {
            /// Every built-in dial with its value, range, unit and description. For those of a game's
            /// own moves too, see [`Controller::dials`](crate::Controller::dials).
            pub fn dials(&self) -> Vec<Dial> {
                [$(self.$name.list()),+].concat()
            }

            pub(super) fn assign(&mut self, value_of: &dyn Fn(&str) -> Option<f64>) {
                $(self.$name = self.$name.with(value_of);)+
            }
        }

        pub(crate) fn built_in_moves() -> Vec<Arc<dyn Move>> {
            vec![$($(Arc::new($code),)?)+]
        }
    };
}

// Where several moves could start, the first does.
built_in! {
    body: BodyTuning,
    walk: WalkTuning => walk::Walk,
    turn: TurnTuning,
    step: StepTuning,
    jump: JumpTuning => fall::Fall,
    platform: PlatformTuning,
    crowd: CrowdTuning,
    grapple: swing::GrappleTuning => swing::Grapple,
    swing: swing::SwingTuning => swing::Swing,
    ladder: ladder::LadderTuning => ladder::Ladder,
    swim: swim::SwimTuning => swim::Swim,
    vault: shared_dials::VaultTuning => traverse::Vault,
    mantle: shared_dials::MantleTuning => traverse::Mantle,
    wall_run: wall_run::WallRunTuning => wall_run::WallRun,
    grips: grips::GripsTuning => grips::Grips,
    climb: shared_dials::ClimbTuning => climb::Climb,
    hang: hang::HangTuning => hang::Hang,
    slide: slide::SlideTuning => slide::Slide,
    spin: spin::SpinTuning => spin::Spin,
    door: things::DoorTuning => things::Door,
    carry: things::CarryTuning => things::Carry,
    sit: things::SitTuning => things::Sit,
}
