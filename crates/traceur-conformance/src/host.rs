//! What the suite asks of the engine under test.

use traceur::glam::DVec3;
use traceur::{Body, BodyId, Impulse, Pose, Shape, World};

/// Something for a [`Host`] to add to its level.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Prop {
    /// Its shape, to be built from [`Shape::kind`] in the engine's own terms. The cells of a
    /// heightfield are flat, so either diagonal will do.
    pub shape: Shape,
    /// Its pose, layers, role, surface and mass. It starts at rest. One with a mass is dynamic, and
    /// is put on a floor.
    pub body: Body,
    /// Whether it will be moved, so that an engine can make it kinematic.
    pub moves: bool,
}

/// A host's answer to what its engine has no means to do. The check is then skipped, never passed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the host has no {0}")]
pub struct Unsupported(String);

impl Unsupported {
    /// `what` names the thing that is missing, such as "heightfields".
    pub fn new(what: impl Into<String>) -> Self {
        Self(what.into())
    }
}

/// An engine with its [`World`], as the suite drives it.
///
/// The suite makes some changes, calls [`Self::step`], and only then looks at the world. Every call
/// is made on the caller's thread and is done when it returns. Poses and sizes may be kept as `f32`.
pub trait Host {
    /// Empties the level, and sets gravity to 9.81 m/s² along -Y if it can be set.
    fn clear(&mut self);

    /// Adds a body, and gives the id by which the world will know it.
    fn add(&mut self, prop: &Prop) -> Result<BodyId, Unsupported>;

    /// Moves a body during the coming step, so that it carries and pushes. It was added with
    /// [`Prop::moves`], at least one step ago.
    fn move_to(&mut self, id: BodyId, pose: Pose);

    /// Removes a body.
    fn remove(&mut self, id: BodyId);

    /// Plays one tick of `dt` seconds, up to where a game would tick its characters. The world then
    /// shows every change since the last step, and a body that was not moved since is at rest.
    fn step(&mut self, dt: f64);

    /// Calls `borrower` once, with the world as the last step left it.
    fn lend(&mut self, borrower: &mut dyn FnMut(&dyn World));

    /// Adds one body with several shapes, each at an offset in the body's space. It is never moved.
    fn add_compound(
        &mut self,
        _parts: &[(Pose, Shape)],
        _body: &Body,
    ) -> Result<BodyId, Unsupported> {
        Err(Unsupported::new("bodies of several shapes"))
    }

    /// Gives a body another shape of the same kind. It keeps its id.
    fn set_shape(&mut self, _id: BodyId, _shape: &Shape) -> Result<(), Unsupported> {
        Err(Unsupported::new("way to change a shape"))
    }

    /// Puts a body on other layers.
    fn set_layers(&mut self, _id: BodyId, _layers: u32) -> Result<(), Unsupported> {
        Err(Unsupported::new("way to change layers"))
    }

    /// Sets the same gravity everywhere (m/s²).
    fn set_gravity(&mut self, _gravity: DVec3) -> Result<(), Unsupported> {
        Err(Unsupported::new("way to set gravity"))
    }

    /// Applies a character's push to a dynamic body, which the coming steps then move.
    fn apply_impulse(&mut self, _impulse: &Impulse) -> Result<(), Unsupported> {
        Err(Unsupported::new("simulation of dynamic bodies"))
    }
}
