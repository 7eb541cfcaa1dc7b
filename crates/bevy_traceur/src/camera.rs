//! A chase camera, or a first-person eye, on a character.

use bevy::prelude::*;
use bevy::transform::TransformSystems;
use traceur::Event;
use traceur::glam::DVec3;
use traceur_pose::{ChaseCamera, Error, Eye, View};

use crate::character::Character;
use crate::convert::{tick_length, to_bevy, to_traceur};
use crate::fault::Faults;
use crate::level::store::TraceurWorld;
use crate::sets::TraceurSystems;

/// The shortest time that a camera can be advanced by, in seconds: a look with next to no easing.
const INSTANT: f64 = 1e-4;

/// How near to straight up or down the view may turn, in radians.
const POLE: f32 = 0.05;

/// How fast the view follows a new up, in radians a second: a sudden one takes a few frames.
const RIGHTING: f32 = 10.0;

/// Places every [`CharacterCamera`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CharacterCameraPlugin {}

impl Plugin for CharacterCameraPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(
            FixedPostUpdate,
            (note_start.before(TraceurSystems::World), advance.after(TraceurSystems::Tick)),
        )
        .configure_sets(PostUpdate, TraceurSystems::Camera.before(TransformSystems::Propagate))
        .add_systems(PostUpdate, place.in_set(TraceurSystems::Camera));
    }
}

/// Keeps this entity, which has no parent, behind a character or at its eyes. The view glides over
/// stairs, stays out of walls and turns with a platform or round a planet. It needs
/// the [`CharacterCameraPlugin`].
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct CharacterCamera {
    /// The character.
    #[entities]
    pub target: Entity,
    /// The direction that it looks in, in the world. A change shows in the same frame.
    pub look: Vec3,
    /// Whether it is at the eyes.
    pub first_person: bool,
    /// The boom's length and other settings.
    pub chase: ChaseCamera,
    eye: Eye,
    /// The up that `look` has been turned with, from the first tick on.
    up: Option<Vec3>,
    /// Where it was before this tick.
    start: Option<DVec3>,
    /// How far it moved during the last tick, and how a platform or a new up turned it.
    travel: DVec3,
    turn: Quat,
    faulty: bool,
}

impl CharacterCamera {
    /// A chase camera that looks along -Z and a little down.
    pub fn new(target: Entity) -> Self {
        Self {
            target,
            look: Vec3::new(0.0, -0.35, -1.0).normalize(),
            first_person: false,
            chase: ChaseCamera::default(),
            eye: Eye::new(),
            up: None,
            start: None,
            travel: DVec3::ZERO,
            turn: Quat::IDENTITY,
            faulty: false,
        }
    }

    /// Turns the view to the right and then up, in radians, short of straight up or down.
    pub fn turn(&mut self, right: f32, up: f32) {
        let tilt = self.look.normalize_or(self.ahead()).angle_between(self.up()) - up;
        let (level, rise) = tilt.clamp(POLE, std::f32::consts::PI - POLE).sin_cos();
        self.look =
            Quat::from_axis_angle(self.up(), -right) * self.ahead() * level + self.up() * rise;
    }

    /// The movement in the world for a stick whose +Y is ahead and whose +X is to the right.
    pub fn movement(&self, stick: Vec2) -> Vec3 {
        self.ahead() * stick.y + self.ahead().cross(self.up()) * stick.x
    }

    fn up(&self) -> Vec3 {
        self.up.unwrap_or(Vec3::Y)
    }

    /// Turns the look toward a new up, and then about it by `yaw` radians.
    fn carry(&mut self, up: Vec3, yaw: f32, dt: f32) {
        let before = self.up.unwrap_or(up);
        let axis = before.cross(up);
        let angle = axis.length().atan2(before.dot(up)).min(RIGHTING * dt);
        let tilt = Quat::from_axis_angle(axis.normalize_or(self.ahead()), angle);
        self.up = Some((tilt * before).normalize());
        self.turn = Quat::from_axis_angle(self.up(), yaw) * tilt;
        self.look = self.turn * self.look;
    }

    fn ahead(&self) -> Vec3 {
        self.look.reject_from_normalized(self.up()).normalize_or(self.up().any_orthonormal_vector())
    }

    fn view(
        &mut self,
        of: &Character,
        look: Vec3,
        level: &TraceurWorld,
        dt: f64,
    ) -> Result<View, Error> {
        if self.first_person {
            self.eye.update(&**of, to_traceur(look), level, dt)
        } else {
            self.chase.update(&**of, to_traceur(look), level, dt)
        }
    }
}

// The easing runs on ticks, as the character does. Each frame then takes the view along the latest
// look, and draws it back by the part of the tick's travel that is still to be shown.

fn note_start(
    mut cameras: Query<&mut CharacterCamera>,
    all: Query<&Character>,
    level: Res<TraceurWorld>,
) {
    for mut camera in &mut cameras {
        let (character, look) = (all.get(camera.target).ok(), camera.look);
        let view = character.and_then(|of| camera.view(of, look, &level, INSTANT).ok());
        camera.start = view.map(|view| view.position);
    }
}

fn advance(
    mut cameras: Query<&mut CharacterCamera>,
    characters: Query<&Character>,
    level: Res<TraceurWorld>,
    time: Res<Time<Fixed>>,
) {
    for mut camera in &mut cameras {
        let character = characters.get(camera.target).ok().filter(|it| it.is_current(&time));
        let (Some(character), look) = (character, camera.look) else { continue };
        if character.report().events().contains(&Event::Teleported) {
            camera.start = None;
        }
        let end = camera.view(character, look, &level, tick_length(&time)).ok();
        camera.travel = end.zip(camera.start).map_or(DVec3::ZERO, |(end, at)| end.position - at);
        let yaw = character.report().turn().to_radians() as f32;
        camera.carry(to_bevy(character.state.up()), yaw, time.timestep().as_secs_f32());
    }
}

fn place(
    mut cameras: Query<(Entity, &mut CharacterCamera, &mut Transform)>,
    characters: Query<&Character>,
    level: Res<TraceurWorld>,
    time: Res<Time<Fixed>>,
    mut faults: Faults,
) {
    for (entity, mut camera, mut transform) in &mut cameras {
        let Ok(character) = characters.get(camera.target) else { continue };
        let unshown = 1.0 - character.blend(&time);
        let look =
            Quat::from_scaled_axis(camera.turn.to_scaled_axis() * -unshown as f32) * camera.look;
        let view = camera.view(character, look, &level, INSTANT);
        match &view {
            Ok(view) => {
                transform.translation = to_bevy(view.position - camera.travel * unshown);
                transform.look_to(to_bevy(view.forward), to_bevy(view.up));
            }
            Err(error) if !camera.faulty => faults.report(entity, format!("it stays put: {error}")),
            Err(_) => {}
        }
        camera.faulty = view.is_err();
    }
}
