//! The camera: behind the player, or in its eyes.

use traceur::glam::{DQuat, DVec2, DVec3};
use traceur::{Button, Buttons, Cache, Event, Input, MoveId, World};
use traceur_pose::{ChaseCamera, Eye, Subject, View};

use super::Performer;
use crate::Error;

/// Angles are in radians. The aim starts a little below level, and goes no further than this from it.
const START_PITCH: f64 = -0.2;
const STEEPEST: f64 = 1.5;
/// The chase camera's boom is this much steeper than the aim, so that the head does not hide the aim.
const BOOM_DIP: f64 = 0.1;
/// A scripted character is watched from this far round, where a move shows better than from behind.
const ASIDE: f64 = 0.75;
/// How long the camera takes to come round after a scripted character, in seconds.
const TRAILING: f64 = 0.5;
/// Nearer to the eyes than this share of the body's height, the head is not drawn.
const TOO_NEAR: f64 = 0.5;
/// The shortest time that a view can be asked for, in seconds: for aiming between ticks.
const INSTANT: f64 = 1e-4;

/// The camera that a player turns and steers by: behind the character, or in its eyes.
pub struct Lens {
    /// Whether it is in the eyes.
    pub first_person: bool,
    /// Level, and zero until there is a player.
    heading: DVec3,
    pitch: f64,
    up: DVec3,
    /// Whether the user has turned the camera away from a scripted character.
    is_steered: bool,
    chase: ChaseCamera,
    eye: Eye,
    cache: Cache,
    /// Whether the camera is in the player's head, or pressed so near that it would fill the view.
    pub is_inside: bool,
    /// Where the camera was a tick before, from where it is at this one.
    behind: DVec3,
    last: Option<DVec3>,
}

impl Lens {
    /// One that starts behind the player, or in its eyes.
    pub fn new(first_person: bool) -> Self {
        let mut chase = ChaseCamera::default();
        chase.distance = 4.5;
        Self {
            first_person,
            heading: DVec3::ZERO,
            pitch: START_PITCH,
            up: DVec3::Y,
            is_steered: false,
            chase,
            eye: Eye::new(),
            cache: Cache::new(),
            is_inside: first_person,
            behind: DVec3::ZERO,
            last: None,
        }
    }

    /// Turns right and up, by radians.
    pub fn turn(&mut self, by: DVec2) {
        self.heading = DQuat::from_axis_angle(self.up, -by.x) * self.heading;
        self.pitch = (self.pitch + by.y).clamp(-STEEPEST, STEEPEST);
        self.is_steered |= by != DVec2::ZERO;
    }

    /// The direction in the world of a stick held right and forward.
    fn steer(&self, stick: DVec2) -> DVec3 {
        self.heading.cross(self.up) * stick.x + self.heading * stick.y
    }

    /// The unit direction that it looks in.
    pub fn aim(&self) -> DVec3 {
        self.tilted(self.pitch)
    }

    fn tilted(&self, pitch: f64) -> DVec3 {
        self.heading * pitch.cos() + self.up * pitch.sin()
    }

    /// The input that a stick and these buttons ask for, as seen through this lens.
    pub fn input(&self, stick: DVec2, buttons: Buttons) -> Input {
        let mut input = Input::toward(self.steer(stick));
        input.buttons = buttons;
        // In third person the body faces the way that it goes, unless it has to aim.
        let aims = self.first_person || buttons.contains(Button::Grapple);
        input.look = if aims { self.aim() } else { DVec3::ZERO };
        input
    }

    /// Where the grapple would catch, if that is something to swing from.
    pub fn anchor(
        &self,
        player: &Performer,
        world: &dyn World,
        cache: &mut Cache,
    ) -> Option<DVec3> {
        let (state, mut aiming) = (&player.state, Input::default());
        aiming.look = self.aim();
        let verdict = player.controller.probe_move(MoveId::GRAPPLE, state, &aiming, world, cache);
        verdict.ok()?.result.ok().filter(|it| it.height > state.height()).map(|it| it.point)
    }

    /// Where the camera is, `alpha` of the way (0 to 1) through the tick. It looks along [`Self::aim`].
    /// While paused no tick lets the view settle, so give it the seconds `waited` since the last frame.
    pub fn between_ticks(
        &mut self,
        player: &Performer,
        world: &dyn World,
        alpha: f64,
        waited: f64,
    ) -> Result<View, Error> {
        let mut view = self.view(player, world, waited.clamp(INSTANT, 1.0))?;
        view.position += self.behind * (1.0 - alpha);
        Ok(view)
    }

    /// Goes along with the ticks that have just been played, each `dt` seconds long.
    pub fn follow(
        &mut self,
        player: &Performer,
        world: &dyn World,
        is_scripted: bool,
        ticks: u64,
        dt: f64,
    ) -> Result<(), Error> {
        if ticks == 0 {
            return Ok(());
        }
        let (state, dt) = (&player.state, (ticks as f64 * dt).clamp(INSTANT, 1.0));
        let before = self.last;
        if player.report.events().contains(&Event::Teleported) {
            // The body takes some ticks to turn to a station's facing, and the camera must not wait.
            (self.heading, self.last) = (player.input.look, None);
        }
        self.is_steered &= is_scripted;
        self.heading =
            DQuat::from_axis_angle(state.up(), player.report.turn().to_radians()) * self.heading;
        if is_scripted && !self.is_steered {
            let round = self.vantage(player, world);
            self.heading = round.lerp(self.heading, (-dt / TRAILING).exp());
        }
        let was_there = self.last.is_some();
        let now = self.view(player, world, dt)?.position;
        self.behind =
            before.filter(|_| was_there).map_or(DVec3::ZERO, |it| (it - now) / ticks as f64);
        Ok(())
    }

    /// The way to watch a scripted character: from the side if there is room, or else from behind.
    fn vantage(&mut self, player: &Performer, world: &dyn World) -> DVec3 {
        let state = &player.state;
        let head = state.position() + state.up() * (0.9 * state.height());
        let mut space = self.cache.space(world, player.controller.tuning().body.collides_with);
        let ways =
            [ASIDE, -ASIDE].map(|turn| DQuat::from_axis_angle(state.up(), turn) * state.facing());
        let has_room = |way: &DVec3| space.ray(head, -way * self.chase.distance).is_none();
        ways.into_iter().filter(|_| !self.first_person).find(has_room).unwrap_or(state.facing())
    }

    fn view(&mut self, player: &Performer, world: &dyn World, dt: f64) -> Result<View, Error> {
        self.up = player.state.up();
        self.heading =
            self.heading.reject_from_normalized(self.up).normalize_or(player.state.facing());
        let subject = Subject::new(&player.controller, &player.state);
        // Both follow all the time, so that a change of view does not lurch.
        let eye = self.eye.update(subject, self.aim(), world, dt)?;
        let boom = self.tilted((self.pitch - BOOM_DIP).max(-STEEPEST));
        let chase = self.chase.update(subject, boom, world, dt)?;
        let view = if self.first_person { eye } else { chase };
        self.is_inside = view.position.distance(eye.position) < TOO_NEAR * player.state.height();
        self.last = Some(view.position);
        Ok(view)
    }
}
