//! The way back from a tick that fails. Most of a state's bytes are nearly always idle, and copying
//! those would be a tenth of a walk's cost.

use glam::DVec3;
use traceur_names::{BodyId, Buttons, Mode, MoveId};

use super::{Ground, Jump, Load, Size, State};

/// Declares a run of a state's fields, which can be taken from one and put over another.
macro_rules! fields {
    ($(#[$meta:meta])* $name:ident { $($field:ident: $kind:ty),+ }) => {
        $(#[$meta])*
        pub(crate) struct $name {
            $(pub(crate) $field: $kind,)+
        }

        impl $name {
            #[inline(always)]
            pub(crate) fn of(state: &State) -> Self {
                Self { $($field: state.$field,)+ }
            }

            #[inline(always)]
            pub(crate) fn put(&self, state: &mut State) {
                $(state.$field = self.$field;)+
            }
        }
    };
}

#[cfg(feature = "serde")]
pub(super) use fields;

fields!(
    /// All that tells an [idle](State::is_idle) state from a new one.
    #[derive(Clone, Debug, PartialEq)]
    Brief {
        position: DVec3, velocity: DVec3, carry: DVec3, up: DVec3, facing: DVec3, height: f64,
        visual_offset: f64, base: Option<BodyId>, ground: Option<Ground>, steep: [f32; 3], fallen: f32,
        jump: Jump, held: Buttons, active: Option<MoveId>, rope: Option<BodyId>, traversals: u32,
        teleports: u8, reported_mode: Option<Mode>, placed: bool, teleported: bool, knocked: bool,
        dropping: bool, embedded: bool, crusher: Option<BodyId>, waiting: bool, thrown: bool,
        anchor: Option<DVec3>, load: Load, ramp: f32, heading: DVec3, twist: f64, drift: DVec3, size: Size
    }
);

impl State {
    /// Whether no move is under way, and nothing is remembered, sensed or waited for.
    #[inline(always)]
    pub(crate) fn is_idle(&self) -> bool {
        self.active.is_none()
            && self.airtime.is_empty()
            && self.sensors.count == 0
            && self.cooldowns.is_idle()
            && self.extras.is_none()
    }

    /// Becomes a copy of another. It is quicker than `=` where neither is doing more than walk.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        if self.is_idle() && other.is_idle() {
            Brief::of(other).put(self);
        } else {
            *self = *other;
        }
    }
}

impl Brief {
    /// The idle state that it was taken from.
    pub(crate) fn state(&self) -> State {
        let mut state = State::new(self.position);
        self.put(&mut state);
        state
    }
}
