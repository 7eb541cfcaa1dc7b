//! A moving body, worked out once for all the characters near it.

use traceur_names::BodyId;

use super::{Body, Part, Shape};

/// A body that moved in this tick, checked and ready for [`Gather::add_mover`](super::Gather::add_mover). A world that makes
/// one as the body moves spares each character near it that work.
#[derive(Clone, Debug)]
pub struct Mover {
    pub(super) part: Part,
    pub(super) layers: u32,
}

impl Mover {
    /// `None` for a body that has to go through [`Gather::add`](super::Gather::add): one that did not move or has a value out of
    /// range, a shape other than a box, a ball or a capsule, and a door, a load or a body with a mass or grips.
    #[inline]
    pub fn new(id: BodyId, body: &Body, shape: &Shape) -> Option<Self> {
        let is_plain = shape.is_plain()
            && !(body.role.is_movable() || body.surface.grips || body.mass.is_some());
        (is_plain && body.moved() && body.validate().is_ok()).then(|| Self {
            part: Part::new(id, body, 0, &body.pose, Some(shape)),
            layers: body.layers,
        })
    }
}
