//! The camera: behind the player, or in its eyes.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_traceur::to_bevy;
use traceur::glam::{DQuat, DVec2, DVec3};
use traceur::{Cache, Event, Input};
use traceur_lab::Error;
use traceur_pose::{ChaseCamera, Eye, Subject, View};

use crate::Phase;
use crate::game::Game;
use crate::notices::Notices;
use crate::quality::{Quality, SKY};
use crate::session::Performer;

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

#[derive(Resource)]
pub(crate) struct Lens {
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

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, place.after(Phase::Play).before(Phase::Show));
}

fn spawn(mut commands: Commands, quality: Res<Quality>) {
    let lens = PerspectiveProjection { fov: 1.05, near: 0.05, far: 5000.0, ..default() };
    commands.spawn((
        Camera3d::default(),
        Projection::Perspective(lens),
        Tonemapping::None,
        if *quality == Quality::Fine { Msaa::Sample4 } else { Msaa::Off },
        DistanceFog {
            color: SKY,
            falloff: FogFalloff::Linear { start: 30.0, end: 400.0 },
            ..default()
        },
    ));
}

fn place(
    game: Res<Game>,
    time: Res<Time>,
    mut lens: ResMut<Lens>,
    mut notices: ResMut<Notices>,
    mut camera: Single<&mut Transform, With<Camera3d>>,
) {
    let Some(player) = game.player() else { return };
    // While paused no tick lets the view settle, so the frames do.
    let dt = if game.paused { time.delta_secs_f64().clamp(INSTANT, 1.0) } else { INSTANT };
    match lens.view(player, &game, dt) {
        Ok(view) => {
            let position = view.position + lens.behind * (1.0 - game.alpha()) + game.easing();
            **camera = Transform::from_translation(to_bevy(position))
                .looking_to(to_bevy(lens.aim()), to_bevy(view.up));
        }
        Err(cause) => notices.fail(cause.to_string()),
    }
}

impl Lens {
    pub(crate) fn new(first_person: bool) -> Self {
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
    pub(crate) fn turn(&mut self, by: DVec2) {
        self.heading = DQuat::from_axis_angle(self.up, -by.x) * self.heading;
        self.pitch = (self.pitch + by.y).clamp(-STEEPEST, STEEPEST);
        self.is_steered |= by != DVec2::ZERO;
    }

    /// The direction in the world of a stick held right and forward.
    pub(crate) fn steer(&self, stick: DVec2) -> DVec3 {
        self.heading.cross(self.up) * stick.x + self.heading * stick.y
    }

    pub(crate) fn aim(&self) -> DVec3 {
        self.tilted(self.pitch)
    }

    fn tilted(&self, pitch: f64) -> DVec3 {
        self.heading * pitch.cos() + self.up * pitch.sin()
    }

    /// Plays one tick of a local game, and goes along with it.
    pub(crate) fn watch_tick(&mut self, game: &mut Game, input: &Input) -> Result<(), Error> {
        game.session().map_or(Ok(()), |session| session.tick(input))?;
        self.follow(game, 1)
    }

    /// Goes along with the ticks that have just been played.
    pub(crate) fn follow(&mut self, game: &Game, ticks: u64) -> Result<(), Error> {
        let Some(player) = game.player().filter(|_| ticks > 0) else { return Ok(()) };
        let (state, dt) = (&player.state, (ticks as f64 * game.dt()).clamp(INSTANT, 1.0));
        let before = self.last;
        if player.report.events().contains(&Event::Teleported) {
            (self.heading, self.last) = (DVec3::ZERO, None);
        }
        self.is_steered &= game.is_scripted();
        self.heading =
            DQuat::from_axis_angle(state.up(), player.report.turn().to_radians()) * self.heading;
        if game.is_scripted() && !self.is_steered {
            let round = self.vantage(player, game);
            self.heading = round.lerp(self.heading, (-dt / TRAILING).exp());
        }
        let was_there = self.last.is_some();
        let now = self.view(player, game, dt)?.position;
        self.behind =
            before.filter(|_| was_there).map_or(DVec3::ZERO, |it| (it - now) / ticks as f64);
        Ok(())
    }

    /// The way to watch a scripted character: from the side if there is room, or else from behind.
    fn vantage(&mut self, player: &Performer, game: &Game) -> DVec3 {
        let state = &player.state;
        let head = state.position() + state.up() * (0.9 * state.height());
        let mut space =
            self.cache.space(game.world(), player.controller.tuning().body.collides_with);
        let ways =
            [ASIDE, -ASIDE].map(|turn| DQuat::from_axis_angle(state.up(), turn) * state.facing());
        let has_room = |way: &DVec3| space.ray(head, -way * self.chase.distance).is_none();
        ways.into_iter().filter(|_| !self.first_person).find(has_room).unwrap_or(state.facing())
    }

    fn view(&mut self, player: &Performer, game: &Game, dt: f64) -> Result<View, Error> {
        self.up = player.state.up();
        self.heading =
            self.heading.reject_from_normalized(self.up).normalize_or(player.state.facing());
        let subject = Subject::new(&player.controller, &player.state);
        // Both follow all the time, so that a change of view does not lurch.
        let eye = self.eye.update(subject, self.aim(), game.world(), dt)?;
        let boom = self.tilted((self.pitch - BOOM_DIP).max(-STEEPEST));
        let chase = self.chase.update(subject, boom, game.world(), dt)?;
        let view = if self.first_person { eye } else { chase };
        self.is_inside = view.position.distance(eye.position) < TOO_NEAR * player.state.height();
        self.last = Some(view.position);
        Ok(view)
    }
}
