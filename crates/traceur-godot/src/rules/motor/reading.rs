//! What a script's move reads and probes.

use godot::prelude::*;
use traceur::glam::DVec3;
use traceur::math::heading;
use traceur::{BodyId, Motor, Window};

use super::{LONGEST, TraceurMotor, checked, described};
use crate::convert::{FURTHEST, in_range, to_godot, transform_of};
use crate::names::button_named;

/// The furthest that an edge or a wall is looked for, in metres.
const FURTHEST_PROBE: f64 = 50.0;

pub(super) fn window(
    motor: &Motor<'_>,
    way: Vector3,
    reach: f64,
    highest: f64,
) -> Result<Window, String> {
    in_range("reach", reach, 0.0, FURTHEST_PROBE).and(in_range(
        "highest",
        highest,
        0.0,
        FURTHEST_PROBE,
    ))?;
    let forward =
        heading(checked("direction", way, LONGEST)?, motor.up()).unwrap_or(motor.forward());
    Ok(Window { forward, reach, lowest: 0.0, highest })
}

#[godot_api(secondary)]
impl TraceurMotor {
    /// The length of the tick.
    #[func]
    fn get_delta(&self) -> f64 {
        self.with(|motor, _| Ok(motor.dt()))
    }

    /// How long the move had lasted when this tick began.
    #[func]
    fn get_elapsed(&self) -> f64 {
        self.with(|motor, _| Ok(motor.elapsed()))
    }

    /// Whether this tick completes that many seconds of the move.
    #[func]
    fn completes(&self, seconds: f64) -> bool {
        self.with(|motor, _| Ok(motor.completes(seconds)))
    }

    /// Where the feet are.
    #[func]
    fn get_position(&self) -> Vector3 {
        self.vector(|motor| motor.position())
    }

    /// The velocity, relative to what it rides.
    #[func]
    fn get_velocity(&self) -> Vector3 {
        self.vector(|motor| motor.velocity())
    }

    /// The direction of the body's axis.
    #[func]
    fn get_up(&self) -> Vector3 {
        self.vector(|motor| motor.up())
    }

    /// The gravity that it feels. A move applies that itself.
    #[func]
    fn get_gravity(&self) -> Vector3 {
        self.vector(|motor| motor.up() * -motor.gravity())
    }

    /// The character's `movement` as seen from above, no longer than 1.
    #[func]
    fn get_movement(&self) -> Vector3 {
        self.vector(|motor| motor.wish())
    }

    /// The direction of that, or else the one that it faces.
    #[func]
    fn get_forward(&self) -> Vector3 {
        self.vector(|motor| motor.forward())
    }

    /// The character's `look`, or else its `movement`.
    #[func]
    fn get_look(&self) -> Vector3 {
        self.vector(|motor| traceur::moves::look(motor.input()))
    }

    /// Whether it stands on the ground.
    #[func]
    fn is_on_floor(&self) -> bool {
        self.with(|motor, _| Ok(motor.is_grounded()))
    }

    /// Whether a button went down on this tick.
    #[func]
    fn is_pressed(&self, button: StringName) -> bool {
        self.with(|motor, _| Ok(motor.pressed(button_named(&button)?)))
    }

    /// Whether it is down.
    #[func]
    fn is_held(&self, button: StringName) -> bool {
        self.with(|motor, _| Ok(motor.holds(button_named(&button)?)))
    }

    /// What is left of a meter.
    #[func]
    fn get_meter(&self, name: GString) -> f64 {
        self.with(|motor, _| {
            motor
                .state()
                .meter(&name.to_string())
                .ok_or_else(|| format!("there is no meter `{name}`"))
        })
    }

    /// What the body would meet on that way from where it is: a `position`, a `normal`, a `tag`, the `fraction` of the
    /// way that is free and the number of a `body`; or nothing. It does not move.
    #[func]
    fn sweep(&self, motion: Vector3) -> VarDictionary {
        self.with(|motor, _| {
            Ok(described(motor.sweep(motor.position(), checked("motion", motion, LONGEST)?)))
        })
    }

    /// The same for a ray.
    #[func]
    fn cast_ray(&self, from: Vector3, motion: Vector3) -> VarDictionary {
        self.with(|motor, _| {
            Ok(described(
                motor.ray(checked("from", from, FURTHEST)?, checked("motion", motion, LONGEST)?),
            ))
        })
    }

    /// The same for a wall on that way, with the `normal` of the wall as a whole.
    #[func]
    fn find_wall(&self, motion: Vector3) -> VarDictionary {
        self.with(|motor, _| {
            let wall = motor.find_wall(checked("motion", motion, FURTHEST_PROBE)?, 0.0).ok();
            Ok(described(wall.map(|mut wall| {
                wall.touch.normal = wall.normal;
                wall.touch
            })))
        })
    }

    /// The same for the highest edge in a direction that has a top to stand on. Its `position` is where the top begins.
    #[func]
    fn find_ledge(&self, direction: Vector3, reach: f64, highest: f64) -> VarDictionary {
        self.with(|motor, _| {
            let ledge = motor.find_ledge(window(motor, direction, reach, highest)?).ok();
            Ok(described(ledge.map(|mut ledge| {
                (ledge.top.point, ledge.top.normal) = (ledge.lip, -ledge.inward);
                ledge.top
            })))
        })
    }

    /// Whether the body fits with its feet there.
    #[func]
    fn fits(&self, feet: Vector3) -> bool {
        self.with(|motor, _| Ok(motor.fits(checked("feet", feet, FURTHEST)?)))
    }

    /// Where a `body` is, without its scale. Remember places in its space, and the move works on platforms. It is not finite once that is gone.
    #[func]
    fn get_body_transform(&self, body: i64) -> Transform3D {
        let gone = Transform3D::IDENTITY.translated(Vector3::INF);
        self.with(|motor, _| {
            Ok(motor
                .space()
                .body(BodyId(body.cast_unsigned()))
                .map_or(gone, |body| transform_of(body.pose)))
        })
    }
}

impl TraceurMotor {
    fn vector(&self, read: impl FnOnce(&Motor<'_>) -> DVec3) -> Vector3 {
        self.with(|motor, _| Ok(to_godot(read(motor))))
    }
}
