//! A chase camera, or a first-person eye, on a character.

use bevy::prelude::*;
use bevy::transform::TransformSystems;
use traceur::glam::DVec2;
use traceur_pose::{ChaseCamera, Orbit};

use crate::character::Character;
use crate::convert::{tick_length, to_bevy, to_traceur};
use crate::fault::Faults;
use crate::level::store::TraceurWorld;
use crate::sets::TraceurSystems;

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
    orbit: Orbit,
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
            orbit: Orbit::default(),
            faulty: false,
        }
    }

    /// Turns the view to the right and then up, in radians, short of straight up or down.
    pub fn turn(&mut self, right: f32, up: f32) {
        self.look = to_bevy(self.orbit.turned(to_traceur(self.look), right.into(), up.into()));
    }

    /// The movement in the world for a stick whose +Y is ahead and whose +X is to the right.
    pub fn movement(&self, stick: Vec2) -> Vec3 {
        to_bevy(
            self.orbit.movement(to_traceur(self.look), DVec2::new(stick.x.into(), stick.y.into())),
        )
    }
}

fn note_start(
    mut cameras: Query<&mut CharacterCamera>,
    characters: Query<&Character>,
    level: Res<TraceurWorld>,
) {
    for mut camera in &mut cameras {
        let CharacterCamera { target, look, first_person, chase, orbit, .. } = &mut *camera;
        if let Ok(character) = characters.get(*target) {
            orbit.before_tick(
                character,
                to_traceur(*look),
                (!*first_person).then_some(chase),
                &*level,
            );
        }
    }
}

fn advance(
    mut cameras: Query<&mut CharacterCamera>,
    characters: Query<&Character>,
    level: Res<TraceurWorld>,
    time: Res<Time<Fixed>>,
) {
    for mut camera in &mut cameras {
        let CharacterCamera { target, look, first_person, chase, orbit, .. } = &mut *camera;
        if let Some(character) = characters.get(*target).ok().filter(|it| it.is_current(&time)) {
            let chase = (!*first_person).then_some(chase);
            *look = to_bevy(orbit.after_tick(
                character,
                to_traceur(*look),
                chase,
                &*level,
                tick_length(&time),
            ));
        }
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
        let CharacterCamera { target, look, first_person, chase, orbit, faulty } = &mut *camera;
        let Ok(character) = characters.get(*target) else { continue };
        let chase = (!*first_person).then_some(chase);
        let view = orbit.view(character, to_traceur(*look), chase, &*level, character.blend(&time));
        match &view {
            Ok(view) => {
                transform.translation = to_bevy(view.position);
                transform.look_to(to_bevy(view.forward), to_bevy(view.up));
            }
            Err(error) if !*faulty => faults.report(entity, format!("it stays put: {error}")),
            Err(_) => {}
        }
        *faulty = view.is_err();
    }
}
