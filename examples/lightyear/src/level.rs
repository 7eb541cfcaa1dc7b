//! The course, which runs along +X: a low wall on a terrace, and a rope beyond its edge.

use bevy::prelude::*;
use bevy_traceur::traceur::{Role, Shape};
use bevy_traceur::{BodyKey, BodyProperties, Solid};

/// Places along X, in metres.
pub const WALL: f32 = 6.0;
pub const EDGE: f32 = 16.0;
pub const ROPE: f32 = 19.0;

/// A state names what it stands on or holds, so each body has a key that is the same on every machine.
pub fn spawn(mut commands: Commands) -> Result {
    let mut block = |name, size: [f64; 3], x, y| -> Result<Entity> {
        let solid = Solid::Shape(Shape::cuboid(size)?);
        Ok(commands.spawn((BodyKey::new(name), solid, Transform::from_xyz(x, y, 0.0))).id())
    };
    block("ground", [100.0, 1.0, 40.0], 20.0, -2.5)?;
    block("terrace", [24.0, 2.0, 12.0], EDGE - 12.0, -1.0)?;
    block("wall", [0.4, 0.9, 12.0], WALL, 0.45)?;
    let rope = block("rope", [0.05, 5.0, 0.05], ROPE, 3.5)?;
    commands.entity(rope).insert(BodyProperties::from(Role::Rope { capacity: 1 }));
    Ok(())
}
