//! The ticks on which a move is asked to start.

use traceur_names::{Button, Buttons};

use crate::world::Marks;

/// Something without which a move never starts. See [`Spec::asked_when`](crate::Spec::asked_when).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum When {
    /// Any button goes down.
    Pressed,
    /// This button is down.
    Held(Button),
    /// A jump press is [waiting to be spent](crate::Motor::wants_jump).
    JumpWaits,
    /// The body is off the ground.
    Airborne,
    /// This dial is not zero. It is the move's own, or one of a move that was added earlier.
    Dial(&'static str),
    /// There may be [water](crate::Motor::water) round the body.
    NearWater,
    /// There may be a [ladder](crate::Motor::find_rails) within as many metres as this dial has.
    NearLadder(&'static str),
    /// The world [moves doors and loads](crate::World::moves_things), or [has hinged doors](crate::World::has_hinged_doors).
    HasThings,
}

impl When {
    pub(super) fn dial(self) -> Option<&'static str> {
        if let Self::Dial(name) | Self::NearLadder(name) = self { Some(name) } else { None }
    }
}

/// A set of those, or what holds of them in a tick: a bit for each button that is held, and one for each of the rest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conditions(u128);

impl Conditions {
    const ALWAYS: u128 = 1 << 73;
    const PRESSED: u128 = 1 << 72;
    const JUMP_WAITS: u128 = 1 << 71;
    const AIRBORNE: u128 = 1 << 70;
    const WATER: u128 = 1 << 69;
    const LADDER: u128 = 1 << 68;
    const THINGS: u128 = 1 << 67;

    /// With none listed, it always holds.
    pub(super) fn any_of(list: &[When], is_set: impl Fn(&str) -> bool) -> Self {
        let bit = |when: &When| match *when {
            When::Pressed => Self::PRESSED,
            When::Held(button) => Buttons::from_iter([button]).bits().into(),
            When::JumpWaits => Self::JUMP_WAITS,
            When::Airborne => Self::AIRBORNE,
            When::Dial(name) => u128::from(is_set(name)) * Self::ALWAYS,
            When::NearWater => Self::WATER,
            When::NearLadder(_) => Self::LADDER,
            When::HasThings => Self::THINGS,
        };
        Self(list.iter().map(bit).reduce(|all, bit| all | bit).unwrap_or(Self::ALWAYS))
    }

    #[inline(always)]
    pub(super) fn now(
        held: Buttons,
        pressed: Buttons,
        jump_waits: bool,
        is_airborne: bool,
        near: Marks,
        has_things: bool,
    ) -> Self {
        let flags = (u128::from(pressed != Buttons::NONE) * Self::PRESSED)
            | (u128::from(jump_waits) * Self::JUMP_WAITS)
            | (u128::from(is_airborne) * Self::AIRBORNE)
            | (u128::from(near.meets(Marks::WATER)) * Self::WATER)
            | (u128::from(near.meets(Marks::LADDER)) * Self::LADDER)
            | (u128::from(has_things) * Self::THINGS);
        Self(Self::ALWAYS | flags | u128::from(held.bits()))
    }

    #[inline(always)]
    pub(super) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether it is a tick on the ground with no button down or waiting, no water or ladder near, and no things.
    #[inline(always)]
    pub(super) fn is_quiet(self) -> bool {
        self.0 == Self::ALWAYS
    }

    pub(super) fn is_always(self) -> bool {
        self.0 & Self::ALWAYS != 0
    }
}
