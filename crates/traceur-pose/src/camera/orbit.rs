//! A player's view of a character, between ticks too: all that an engine's camera does but draw.

use std::f64::consts::PI;

use traceur::glam::{DQuat, DVec2, DVec3};
use traceur::{Character, Event, World};

use super::{ChaseCamera, Eye, View};
use crate::Subject;
use crate::error::Error;

/// The shortest time that a camera can be advanced by, in seconds: a look with next to no easing.
const INSTANT: f64 = 1e-4;

/// How near to straight up or down the view may turn, in radians.
const POLE: f64 = 0.05;

/// How fast the view follows a new up, in radians a second: a sudden one takes a few frames.
const RIGHTING: f64 = 10.0;

/// Keeps a view on a character: it turns with a platform or round a planet, and is blended between ticks.
///
/// The easing runs on ticks, as the character does. Each frame then takes the view along the latest look, and draws
/// it back by the part of the tick's travel that is still to be shown. With no `chase`, the view is from the eyes.
#[derive(Clone, Debug, Default)]
pub struct Orbit {
    eye: Eye,
    /// The up that the look has been turned with, from the first tick on.
    up: Option<DVec3>,
    /// Where it was before this tick.
    start: Option<DVec3>,
    /// How far it moved during the last tick, and how a platform or a new up turned it.
    travel: DVec3,
    turn: DQuat,
}

impl Orbit {
    /// A look that has been turned to the right and then up, in radians, short of straight up or down.
    pub fn turned(&self, look: DVec3, right: f64, up: f64) -> DVec3 {
        let (ahead, axis) = (self.ahead(look), self.up());
        let tilt = look.normalize_or(ahead).angle_between(axis) - up;
        let (level, rise) = tilt.clamp(POLE, PI - POLE).sin_cos();
        DQuat::from_axis_angle(axis, -right) * ahead * level + axis * rise
    }

    /// The movement in the world for a stick whose +Y is ahead and whose +X is to the right.
    pub fn movement(&self, look: DVec3, stick: DVec2) -> DVec3 {
        let ahead = self.ahead(look);
        ahead * stick.y + ahead.cross(self.up()) * stick.x
    }

    /// Notes where the view is before a tick, and before the bodies have moved.
    pub fn before_tick(
        &mut self,
        character: &Character,
        look: DVec3,
        chase: Option<&mut ChaseCamera>,
        world: &dyn World,
    ) {
        self.start = self
            .look_at(character.into(), look, chase, world, INSTANT)
            .ok()
            .map(|view| view.position);
    }

    /// Follows the character through its tick, and gives the look as that has turned it.
    pub fn after_tick(
        &mut self,
        character: &Character,
        look: DVec3,
        chase: Option<&mut ChaseCamera>,
        world: &dyn World,
        dt: f64,
    ) -> DVec3 {
        let start =
            self.start.take().filter(|_| !character.report().events().contains(&Event::Teleported));
        let end = self.look_at(character.into(), look, chase, world, dt).ok();
        self.travel = end.zip(start).map_or(DVec3::ZERO, |(end, start)| end.position - start);

        let up = character.state.up();
        let before = self.up.unwrap_or(up);
        let axis = before.cross(up);
        let angle = axis.length().atan2(before.dot(up)).min(RIGHTING * dt);
        let tilt = DQuat::from_axis_angle(axis.normalize_or(self.ahead(look)), angle);
        self.up = Some((tilt * before).normalize());
        self.turn =
            DQuat::from_axis_angle(self.up(), character.report().turn().to_radians()) * tilt;
        self.turn * look
    }

    /// The view for a frame that is `alpha` of the way (0 to 1) through the last tick.
    pub fn view(
        &mut self,
        character: &Character,
        look: DVec3,
        chase: Option<&mut ChaseCamera>,
        world: &dyn World,
        alpha: f64,
    ) -> Result<View, Error> {
        let unshown = 1.0 - alpha;
        let look = DQuat::from_scaled_axis(self.turn.to_scaled_axis() * -unshown) * look;
        let view = self.look_at(character.into(), look, chase, world, INSTANT)?;
        Ok(View { position: view.position - self.travel * unshown, ..view })
    }

    fn up(&self) -> DVec3 {
        self.up.unwrap_or(DVec3::Y)
    }

    fn ahead(&self, look: DVec3) -> DVec3 {
        look.reject_from_normalized(self.up()).normalize_or(self.up().any_orthonormal_vector())
    }

    fn look_at(
        &mut self,
        subject: Subject<'_>,
        look: DVec3,
        chase: Option<&mut ChaseCamera>,
        world: &dyn World,
        dt: f64,
    ) -> Result<View, Error> {
        match chase {
            Some(chase) => chase.update(subject, look, world, dt),
            None => self.eye.update(subject, look, world, dt),
        }
    }
}
