//! A store of bodies laid over a level that lives elsewhere.

use std::fmt;

use glam::DVec3;
use traceur_kernel::{Aabb, Body, BodyId, Gather, Role, World};

use super::SimpleWorld;

/// A level, and over it the bodies of a [`SimpleWorld`]. See [`SimpleWorld::over`].
#[derive(Clone, Copy)]
pub struct Overlay<'a> {
    own: &'a SimpleWorld,
    level: Beneath<'a>,
}

/// The level under a host's own bodies, if there is one.
pub(in crate::host) type Beneath<'a> = Option<&'a (dyn World + Sync)>;

impl SimpleWorld {
    /// These bodies and those of a level, as one world. One that has the id of a level's body stands in for
    /// that, and hides it even while switched off. Gravity and what is loaded are the level's.
    pub fn over<'a>(&'a self, level: &'a (dyn World + Sync)) -> Overlay<'a> {
        self.on(Some(level))
    }

    pub(in crate::host) fn on<'a>(&'a self, level: Beneath<'a>) -> Overlay<'a> {
        Overlay { own: self, level }
    }
}

impl World for Overlay<'_> {
    fn gather(&self, near: &mut Gather<'_>) {
        let (own, Some(level)) = (self.own, self.level) else { return self.own.gather(near) };
        near.add_beneath(level, own.members, &|id| own.contains(id));
        for tree in [&own.fixed, &own.stamped, &own.movers] {
            own.hand_over(tree, near);
        }
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        let Some(level) = self.level.filter(|_| !self.own.contains(id)) else {
            return self.own.body(id);
        };
        let mut body = level.body(id)?;
        if body.role.is_movable() {
            body.role = Role::Solid;
        }
        Some(body)
    }

    fn revision(&self, bounds: &Aabb) -> Option<u64> {
        let own = self.own.revision(bounds)?;
        let Some(level) = self.level else { return Some(own) };
        Some(level.revision(bounds)?.wrapping_add(own).wrapping_add(self.own.members))
    }

    fn gravity(&self, at: DVec3) -> DVec3 {
        self.level.unwrap_or(self.own).gravity(at)
    }

    fn is_loaded(&self, bounds: &Aabb) -> bool {
        self.level.unwrap_or(self.own).is_loaded(bounds)
    }

    #[inline]
    fn moves_things(&self) -> bool {
        self.own.moves_things()
    }

    fn has_hinged_doors(&self) -> bool {
        self.own.has_hinged_doors()
    }
}

impl fmt::Debug for Overlay<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Overlay").field("own", self.own).finish_non_exhaustive()
    }
}
