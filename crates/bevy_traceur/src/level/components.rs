//! The components that say what an entity is to a character.

use bevy::prelude::*;
use traceur::{Body, BodyId, MoveSet, Role, Shape, Surface, SurfaceModifiers};

use crate::convert::to_traceur;

/// Makes an entity part of the [`TraceurWorld`](crate::TraceurWorld) with no physics engine. Moving its
/// `Transform`, or an ancestor's, carries its riders and pushes what is in its way.
///
/// Each variant but `Shape` holds for its descendants too, such as those of a glTF scene, down to
/// the next `Solid`.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(opaque)]
#[reflect(Component, Default, Clone, no_auto_register)]
#[type_path = "bevy_traceur"]
#[require(Transform)]
#[non_exhaustive]
pub enum Solid {
    /// The triangles of each `Mesh3d`: a two-sided sheet with no inside.
    #[default]
    Mesh,
    /// The convex hull of each `Mesh3d`, which has an inside.
    Hull,
    /// This shape, with no need of a mesh. Its size is its own, whatever the `Transform`'s scale.
    Shape(Shape),
    /// Nothing: these meshes, and these colliders of Avian's, are walked through.
    None,
}

/// The role and surface of a solid or collider, and of those below it down to the next.
///
/// A role takes the form that it needs from any shape: a rope or bar runs along the longest side of
/// the shape's box, a ladder is that box, and water, a door, a load or a seat in a mesh is its convex hull.
///
/// ```
/// use bevy_traceur::BodyProperties;
/// use bevy_traceur::traceur::Role;
///
/// let pool = BodyProperties::from(Role::Water);
/// let ice = BodyProperties::default().with_friction(0.05).with_tag(7);
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(opaque)]
#[reflect(Component, Default, Clone, no_auto_register)]
#[type_path = "bevy_traceur"]
#[non_exhaustive]
pub struct BodyProperties {
    /// Solid, sensor, water, rope, bar, ladder, door, load or seat. An Avian `Sensor` is never solid.
    pub role: Role,
    /// Friction, grips and the like.
    pub surface: Surface,
    /// The layers that it is on, in place of the first or of Avian's memberships.
    pub layers: Option<u32>,
    /// How fast it carries what stands on it round its origin, about its own axes (°/s).
    pub spin: Vec3,
}

impl From<Role> for BodyProperties {
    fn from(role: Role) -> Self {
        Self { role, ..Self::default() }
    }
}

impl BodyProperties {
    /// Scales acceleration and braking on it: 1 is ordinary ground, 0.05 is ice.
    #[must_use]
    pub fn with_friction(mut self, friction: f64) -> Self {
        self.surface.friction = friction;
        self
    }

    /// Carries what stands on it, or swims in it, at this velocity in its own axes.
    #[must_use]
    pub fn with_conveyor(mut self, velocity: Vec3) -> Self {
        self.surface.conveyor = to_traceur(velocity);
        self
    }

    /// Carries what stands on it round its origin, at so many degrees a second about its own axes. It does not turn.
    #[must_use]
    pub fn with_spin(mut self, spin: Vec3) -> Self {
        self.spin = spin;
        self
    }

    /// Only stops a character that comes down on it.
    #[must_use]
    pub fn with_one_way(mut self) -> Self {
        self.surface.one_way = true;
        self
    }

    /// Gives it a field of grips to climb.
    #[must_use]
    pub fn with_grips(mut self) -> Self {
        self.surface.grips = true;
        self
    }

    /// Names the moves that may not use it.
    #[must_use]
    pub fn with_forbid(mut self, moves: impl Into<MoveSet>) -> Self {
        self.surface.forbid = moves.into();
        self
    }

    /// Changes the dials and moves of whoever stands on it, holds it or is inside it.
    #[must_use]
    pub fn with_modifiers(mut self, modifiers: SurfaceModifiers) -> Self {
        self.surface.modifiers = modifiers;
        self
    }

    /// Gives it a number that is reported with its contacts and sensor events.
    #[must_use]
    pub fn with_tag(mut self, tag: u64) -> Self {
        self.surface.tag = tag;
        self
    }

    /// Puts it on these layers, as a bit mask.
    #[must_use]
    pub fn with_layers(mut self, layers: u32) -> Self {
        self.layers = Some(layers);
        self
    }

    pub(crate) fn on(&self, mut body: Body) -> Body {
        (body.role, body.surface) = (self.role, self.surface);
        body.layers = self.layers.unwrap_or(body.layers);
        body.spin = self.spin.to_array().into();
        body
    }
}

/// A solid's whole body in Traceur's own terms, in place of its `Transform`'s position and rotation
/// and its [`BodyProperties`]: for `f64` poses, and for a mass from another physics engine. It is
/// used as it is, so the game keeps `previous_pose` too.
#[derive(Component, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[expect(clippy::exhaustive_structs, reason = "it only wraps a body")]
pub struct ExactBody(pub Body);

/// Gives a body the same id on every run and machine, which a saved or sent state needs in order to
/// find what it stood on or held. Bodies below it get ids from it and the `Name`s on the way down;
/// siblings with one name, or none, are told apart by their order.
///
/// It is read when the body enters the level, so spawn it with the body.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(opaque)]
#[reflect(Component, Clone, no_auto_register)]
#[type_path = "bevy_traceur"]
#[expect(clippy::exhaustive_structs, reason = "it is only an id")]
pub struct BodyKey(pub BodyId);

impl BodyKey {
    /// The id that [`traceur::key`] gives this name, as on a server.
    pub const fn new(name: &str) -> Self {
        Self(traceur::key(name))
    }
}

/// As a [`BodyKey`], but the ids of the bodies below it follow from their order alone.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, no_auto_register)]
#[type_path = "bevy_traceur"]
#[expect(clippy::exhaustive_structs, reason = "it is only a number")]
pub struct PersistentId(pub u32);

/// Says that the bodies at and below this entity have been put somewhere else at once, and so carry
/// and push nothing. The next tick removes it. A jump that no motion could explain needs none: see [`traceur::Track`].
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default, Clone, no_auto_register)]
#[type_path = "bevy_traceur"]
#[expect(clippy::exhaustive_structs, reason = "it is a marker")]
pub struct Teleported;

/// Says that every change of place of the bodies at and below this entity carries and pushes, however far: for a
/// piston that starts at over 40 m/s.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default, Clone, no_auto_register)]
#[type_path = "bevy_traceur"]
#[expect(clippy::exhaustive_structs, reason = "it is a marker")]
pub struct NeverTeleports;

/// While a scene, mesh or collider at or below this entity is loading, only characters this near to
/// its origin along each axis wait for it, in metres. Without this, they all do.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, no_auto_register)]
#[type_path = "bevy_traceur"]
#[expect(clippy::exhaustive_structs, reason = "it is only a distance")]
pub struct WaitWithin(pub f32);
