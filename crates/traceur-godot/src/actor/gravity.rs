//! The gravity that a character feels, and which way is up to it.

use godot::classes::Area3D;
use godot::classes::area_3d::SpaceOverride;
use godot::prelude::*;
use traceur::glam::DVec3;
use traceur::math::{direction, flatten};
use traceur::{Input, World};

use super::Actor;
use crate::convert::{ErrorLatch, to_traceur};
use crate::scene::Scene;

/// Godot works out a body's gravity during its step, so a new one has none for this many ticks.
const WEIGHTLESS_TICKS: u64 = 2;

/// Two gravities pull the same way if the cosine between them is more than this, which allows for `f32`.
const SAME_WAY: f64 = 1.0 - 1e-9;
/// An area whose gravity is further than this from the world's (the cosine of 120°) is an updraft.
const OPPOSED: f64 = -0.5;
/// A gravity that says which way is up, and moves nothing to speak of, in m/s².
const FAINT: f64 = 1e-3;

pub struct Weight {
    pub scale: f64,
    /// Zero leaves it to gravity.
    pub up: Vector3,
    felt: Option<Vector3>,
    errors: ErrorLatch,
}

impl Default for Weight {
    fn default() -> Self {
        Self { scale: 1.0, up: Vector3::ZERO, felt: None, errors: ErrorLatch::default() }
    }
}

impl Actor {
    /// Gives the coming tick its gravity. What does not pull against up is a wind, which is added to the velocity.
    pub(super) fn feel_gravity(&mut self, scene: &mut Scene, dt: f64) {
        let felt = (self.age > WEIGHTLESS_TICKS).then(|| self.node.get_gravity());
        if felt.is_none() || std::mem::replace(&mut self.weight.felt, felt) != felt {
            scene.read_gravity();
        }
        let usual = scene.world().gravity(DVec3::ZERO);
        let felt = felt.map_or(usual, to_traceur);
        let (mut input, pull) = (Input::default(), felt * self.weight.scale);
        input.gravity = Some(pull);
        if self.weight.errors.accept(&self.node, input.validate()).is_none() {
            self.core.input.gravity.get_or_insert_default();
            return;
        }
        let Some(up) =
            direction(to_traceur(self.weight.up)).or_else(|| self.up_in_wind(scene, usual, felt))
        else {
            return self.core.input.gravity = input.gravity;
        };
        let (state, weight) = (&mut self.core.state, -pull.dot(up));
        let least = if state.up().dot(up) < SAME_WAY { FAINT } else { 0.0 };
        self.core.input.gravity = Some(up * -weight.max(least));
        // Feet hold against a wind from the side.
        let aside = if state.is_grounded() { DVec3::ZERO } else { flatten(pull, up) };
        let wind = aside + up * (-weight).max(0.0);
        if wind != DVec3::ZERO {
            state.set_velocity(state.own_velocity() + wind * dt).ok();
        }
    }

    /// The world's own up, if areas pull another way and none of them is there to be walked round.
    fn up_in_wind(&self, scene: &Scene, usual: DVec3, felt: DVec3) -> Option<DVec3> {
        let down = direction(usual).filter(|_| felt != usual && self.weight.scale != 0.0)?;
        direction(felt).filter(|way| way.dot(down) < SAME_WAY)?;
        let turns = |area: &Gd<Area3D>| {
            let is_level = || {
                to_traceur(area.get_gravity_direction() * area.get_gravity())
                    .normalize_or_zero()
                    .dot(down)
                    > OPPOSED
            };
            let turns = match area.get_gravity_space_override_mode() {
                SpaceOverride::DISABLED => false,
                SpaceOverride::REPLACE | SpaceOverride::REPLACE_COMBINE => {
                    area.is_gravity_a_point() || is_level()
                }
                _ => area.is_gravity_a_point(),
            };
            // One that does not monitor keeps no list.
            turns && (!area.is_monitoring() || area.overlaps_body(&self.node))
        };
        (!scene.areas().any(turns)).then(|| down * -self.weight.scale.signum())
    }
}
