//! One tick of one character, as the checks see it.

use parry3d_f64::bounding_volume::{Aabb, BoundingVolume};
use traceur::glam::DVec3;
use traceur::{BodyId, Contact, Event, Impulse, Input, Mode, State, Tuning};

use crate::geometry::{Geometry, Piece, Segment, around};

/// Where a body is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stance {
    /// Its lowest point.
    pub feet: DVec3,
    /// The unit direction from its feet to its head.
    pub up: DVec3,
    /// Its height.
    pub height: f64,
}

impl Stance {
    pub(crate) fn of(state: &State) -> Self {
        Self { feet: state.position(), up: state.up(), height: state.height() }
    }

    /// The segment that the capsule surrounds.
    pub(crate) fn axis(&self, radius: f64) -> Segment {
        [radius, self.height - radius].map(|rise| self.feet + self.up * rise)
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.feet.is_finite() && self.up.is_finite() && self.height.is_finite()
    }
}

/// A character at the end of a tick, and what it was asked during it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub stance: Stance,
    /// Its velocity is the sum of these: that of its legs, and that of what it rides or has left.
    pub own: DVec3,
    pub carry: DVec3,
    pub mode: Mode,
    pub is_grounded: bool,
    pub base: Option<BodyId>,
    pub input: Input,
    /// How far from the feet it is drawn, as after a step.
    pub easing: f64,
    pub is_layered: bool,
}

impl Sample {
    pub(crate) fn of(state: &State, input: Input) -> Self {
        Self {
            stance: Stance::of(state),
            own: state.relative_velocity(),
            carry: state.velocity() - state.relative_velocity(),
            mode: state.mode(),
            is_grounded: state.is_grounded(),
            base: state.base(),
            input,
            easing: state.drawn(state, 1.0).position.distance(state.position()),
            is_layered: state.layered_velocity() != DVec3::ZERO,
        }
    }

    pub(super) fn velocity(&self) -> DVec3 {
        self.own + self.carry
    }
}

pub(crate) struct Tick<'a> {
    pub before: Sample,
    pub after: Sample,
    pub dt: f64,
    /// The strength of gravity.
    pub gravity: f64,
    pub tuning: &'a Tuning,
    pub events: &'a [Event],
    pub contacts: &'a [Contact],
    pub impulses: &'a [Impulse],
    pub geometry: &'a Geometry,
    /// Whether a modifier began or ended, or a layer played.
    pub is_altered: bool,
}

impl Tick<'_> {
    pub(super) fn piece(&self, id: BodyId) -> Option<&Piece> {
        self.geometry.piece(id)
    }

    /// The strength of gravity in a fall.
    pub(super) fn falling(&self) -> f64 {
        self.gravity * self.tuning.jump.fall_gravity
    }

    /// The box round the body at both ends of the tick.
    pub(super) fn bounds(&self) -> Aabb {
        let radius = self.tuning.body.radius;
        let [from, to] = [self.before, self.after].map(|it| around(it.stance.axis(radius), radius));
        from.merged(&to)
    }

    /// Whether the game, and not the library, decided the motion.
    pub(super) fn is_driven(&self) -> bool {
        let by_event = self.events.iter().any(|event| match *event {
            Event::MoveStarted { id, .. } | Event::MoveEnded { id, .. } => id.is_own(),
            _ => false,
        });
        by_event || self.after.mode.is_own() || self.is_pushed()
    }

    /// Whether the game itself moved the body.
    pub(super) fn is_pushed(&self) -> bool {
        let by_event =
            self.events.iter().any(|it| matches!(it, Event::Knocked | Event::Teleported));
        let is_layered = self.before.is_layered || self.after.is_layered;
        by_event || self.after.input.root_motion.is_some() || self.is_altered || is_layered
    }
}
