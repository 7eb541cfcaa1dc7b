//! The doors, loads and seats that are near.

use traceur_names::BodyId;

use crate::motor::Motor;
use crate::sweep::Block;
use crate::world::{Aabb, Role, Surface};

/// A door, a load or a seat. See [`Motor::find_thing`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Thing {
    /// Its body.
    pub body: BodyId,
    /// Which it is.
    pub role: Role,
    /// Its surface.
    pub surface: Surface,
    /// Its mass in kilograms, or 0 if it has none.
    pub mass: f64,
    /// The box round its shape, which has the body's axes.
    pub block: Block,
    /// The same, in the body's own space.
    pub bounds: Aabb,
    /// Whether fewer characters have it than can.
    pub has_room: bool,
}

impl Motor<'_> {
    /// Of the things that touch `near`, the one that `rank` puts lowest. One with no rank is passed over, and
    /// so are the doors and loads of a world that [does not move them](crate::World::moves_things), but for hinged doors.
    pub fn find_thing<R: PartialOrd>(
        &mut self,
        near: Aabb,
        rank: impl Fn(&Thing) -> Option<R>,
    ) -> Option<Thing> {
        self.space.cover(near);
        let (moves_things, is_hinged) = (self.moves_things(), self.has_hinged_doors());
        let found = self.space.near.parts().iter().filter_map(|part| {
            let (role, shape, at) = (part.body.role, part.shape.as_ref()?, &part.pose);
            let is_thing = matches!(role, Role::Seat { .. })
                || moves_things && role.is_movable()
                || is_hinged && matches!(role, Role::Door { .. }) && part.body.is_dynamic();
            (is_thing && part.bounds.intersects(&near)).then_some(())?;
            // Who else has it is no part of the world.
            self.space.strayed.set(true);
            let pose = self.space.body(part.id)?.pose;
            let bounds = if pose == *at {
                shape.bounds()
            } else {
                shape.bounds().transformed(&pose.inverse().then(at))
            };
            let thing = Thing {
                body: part.id,
                role,
                surface: part.body.surface,
                mass: part.body.mass,
                block: Block::of(&pose, bounds),
                bounds,
                has_room: self.ropes.have_room(part.id, role.capacity()),
            };
            Some(((rank(&thing)?, part.id, part.index), thing))
        });
        found
            .reduce(|best, other| if other.0 < best.0 { other } else { best })
            .map(|(_, thing)| thing)
    }

    /// See [`World::moves_things`](crate::World::moves_things).
    #[inline]
    pub fn moves_things(&self) -> bool {
        self.space.world.moves_things()
    }

    /// Whether the world [has doors that an engine swings](crate::World::has_hinged_doors).
    #[inline]
    pub fn has_hinged_doors(&self) -> bool {
        self.space.world.has_hinged_doors()
    }
}
