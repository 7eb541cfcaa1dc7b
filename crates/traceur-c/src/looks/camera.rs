//! A camera that follows a character, and never enters a wall.

use traceur::glam::{DVec2, DVec3};
use traceur::{Character, Error, Host, SimpleWorld};
use traceur_pose::{ChaseCamera, Orbit};

use super::slot::Look;
use super::{lacks, on_looks};
use crate::call::{Result, TraceurStatus, call};
use crate::host::TraceurHost;
use crate::math::{TraceurBool, TraceurVec3, check_alpha};
use crate::raw::{self, Out, Struct};

/// The most that a camera is turned by in one call, in degrees. Beyond it, an angle has lost its fractions.
const MOST_TURN: f64 = 1e9;

/// How a camera follows its character. Start from `traceur_camera_defaults`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TraceurCamera {
    /// The size of this struct.
    pub size: u32,
    /// Whether it sees from the eyes. Then the rest does not count.
    pub first_person: TraceurBool,
    /// The boom's full length.
    pub distance: f64,
    /// The space that is kept clear round the camera.
    pub radius: f64,
    /// Poles and rails up to this wide are looked past.
    pub sliver: f64,
    /// The time constant of easing back out, in seconds.
    pub ease_time: f64,
    /// How many seconds ahead it looks, to ease in.
    pub look_ahead: f64,
}

impl Struct for TraceurCamera {}

/// What a camera sees, and the directions to steer by.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TraceurView {
    /// The size of this struct.
    pub size: u32,
    /// Where the camera is.
    pub position: TraceurVec3,
    /// The unit direction that it points in. Where there is little room, this is not `look`.
    pub forward: TraceurVec3,
    /// The top of the picture.
    pub up: TraceurVec3,
    /// Where the player aims, for an input's `look`.
    pub look: TraceurVec3,
    /// The movement for a stick that is pushed forward.
    pub ahead: TraceurVec3,
    /// The movement for one that is pushed to the right.
    pub right: TraceurVec3,
}

impl Struct for TraceurView {}

#[derive(Clone)]
pub(super) struct Camera {
    orbit: Orbit,
    chase: Option<ChaseCamera>,
    look: DVec3,
    /// Whether the orbit has noted where it is, and the tick has not come yet.
    is_noted: bool,
}

impl Look for Camera {
    fn before_tick(&mut self, character: &Character, world: &SimpleWorld) {
        self.orbit.before_tick(character, self.look, self.chase.as_mut(), world);
        self.is_noted = true;
    }

    fn after_tick(&mut self, character: &Character, world: &SimpleWorld, dt: f64) {
        self.look = self.orbit.after_tick(character, self.look, self.chase.as_mut(), world, dt);
        self.is_noted = false;
    }
}

impl Camera {
    /// A turn is no part of the tick's travel, so a note from before it is taken again.
    fn aim(&mut self, look: DVec3, character: &Character, host: &Host) {
        self.look = look;
        if self.is_noted {
            self.before_tick(character, &host.world);
        }
    }
}

fn on_camera(
    host: *const TraceurHost,
    key: u64,
    work: &dyn Fn(&mut Camera, &Character, &Host) -> Result,
) -> TraceurStatus {
    on_looks(host, key, &|looks, character, host| {
        work(looks.camera.get_mut().ok_or_else(|| lacks("a camera", key))?, character, host)
    })
}

/// Fills in a chase camera on a boom of 4 m.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_camera_defaults(camera: *mut TraceurCamera) -> TraceurStatus {
    call(|| {
        let ChaseCamera { distance, radius, sliver, ease_time, look_ahead, .. } =
            ChaseCamera::default();
        Out::sized(camera, "camera")?.put(TraceurCamera {
            distance,
            radius,
            sliver,
            ease_time,
            look_ahead,
            ..raw::blank()
        })
    })
}

/// Gives a character a camera, or changes the one that it has, or with null takes it away. A new one looks the way that it faces.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_camera_set(
    host: *mut TraceurHost,
    key: u64,
    camera: *const TraceurCamera,
) -> TraceurStatus {
    on_looks(host, key, &|looks, character, host| {
        let Some(given) = raw::read_optional(camera, "camera")? else {
            looks.camera.set(None);
            return Ok(());
        };
        let new = || Camera {
            orbit: Orbit::default(),
            chase: None,
            look: character.state.facing(),
            is_noted: false,
        };
        let mut camera = looks.camera.get().cloned().unwrap_or_else(new);
        let mut chase = camera.chase.take().unwrap_or_default();
        (chase.distance, chase.radius, chase.sliver) = (given.distance, given.radius, given.sliver);
        (chase.ease_time, chase.look_ahead) = (given.ease_time, given.look_ahead);
        camera.chase = (given.first_person == 0).then_some(chase);
        // Taking a view checks the values.
        camera.orbit.view(character, camera.look, camera.chase.as_mut(), &host.world, 1.0)?;
        looks.camera.set(Some(camera));
        Ok(())
    })
}

/// Turns a character's camera to the right and then up, in degrees, short of straight up or down.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_camera_turn(
    host: *mut TraceurHost,
    key: u64,
    right: f64,
    up: f64,
) -> TraceurStatus {
    on_camera(host, key, &|camera, character, host| {
        Error::check("right", right, -MOST_TURN, MOST_TURN)?;
        Error::check("up", up, -MOST_TURN, MOST_TURN)?;
        camera.aim(
            camera.orbit.turned(camera.look, right.to_radians(), up.to_radians()),
            character,
            host,
        );
        Ok(())
    })
}

/// Has a character's camera look along a direction.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_camera_look(
    host: *mut TraceurHost,
    key: u64,
    direction: TraceurVec3,
) -> TraceurStatus {
    on_camera(host, key, &|camera, character, host| {
        let look = direction.checked("direction")?.try_normalize();
        let look = look.ok_or_else(|| TraceurStatus::OutOfRange.because("`direction` is zero"))?;
        camera.aim(camera.orbit.turned(look, 0.0, 0.0), character, host);
        Ok(())
    })
}

/// Gives the view of a character's camera, `alpha` of the way (0 to 1) through the last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_camera_view(
    host: *const TraceurHost,
    key: u64,
    alpha: f64,
    view: *mut TraceurView,
) -> TraceurStatus {
    on_camera(host, key, &|Camera { orbit, chase, look, .. }, character, host| {
        check_alpha(alpha)?;
        let view = Out::sized(view, "view")?;
        let seen = orbit.view(character, *look, chase.as_mut(), &host.world, alpha)?;
        let [ahead, right] = [DVec2::Y, DVec2::X].map(|stick| orbit.movement(*look, stick).into());
        let [position, forward, up, look] =
            [seen.position, seen.forward, seen.up, *look].map(Into::into);
        view.put(TraceurView { size: TraceurView::SIZE, position, forward, up, look, ahead, right })
    })
}
