//! The camera: behind the player, or in its eyes.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_traceur::to_bevy;
use traceur::Input;
use traceur_lab::{Error, session};

use crate::Phase;
use crate::game::Game;
use crate::notices::Notices;
use crate::quality::{Quality, SKY};

#[derive(Resource, Deref, DerefMut)]
pub(crate) struct Lens(session::Lens);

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
    let waited = if game.paused { time.delta_secs_f64() } else { 0.0 };
    match lens.between_ticks(player, game.world(), game.alpha(), waited) {
        Ok(view) => {
            let position = view.position + game.easing();
            **camera = Transform::from_translation(to_bevy(position))
                .looking_to(to_bevy(lens.aim()), to_bevy(view.up));
        }
        Err(cause) => notices.fail(cause.to_string()),
    }
}

impl Lens {
    pub(crate) fn new(first_person: bool) -> Self {
        Self(session::Lens::new(first_person))
    }

    /// Plays one tick of a local game, and goes along with it.
    pub(crate) fn watch_tick(&mut self, game: &mut Game, input: &Input) -> Result<(), Error> {
        game.session().map_or(Ok(()), |session| session.tick(input))?;
        self.follow(game, 1)
    }

    /// Goes along with the ticks that have just been played.
    pub(crate) fn follow(&mut self, game: &Game, ticks: u64) -> Result<(), Error> {
        let Some(player) = game.player() else { return Ok(()) };
        self.0.follow(player, game.world(), game.is_scripted(), ticks, game.dt())
    }
}
