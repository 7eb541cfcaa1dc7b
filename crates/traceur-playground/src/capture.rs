//! Saves frames at given ticks, however slowly they are drawn, and then exits.

use std::collections::VecDeque;
use std::io::Cursor;
use std::path::PathBuf;

use anyhow::{Context, Result};
use bevy::image::ImageFormat;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use traceur::Input;
use traceur_lab::session::Highlight;
use traceur_lab::shell::{Files, Output, print, remark};

use crate::Phase;
use crate::arguments::Arguments;
use crate::calm::{Calm, WARM};
use crate::camera::Lens;
use crate::game::Game;
use crate::launch::{BAD_INPUT, FAILED};
use crate::rig::Dressing;

/// A frame is taken after this many with no shader still being built: the panels need one to find
/// their sizes, and the renderer is one behind.
const CALM_FRAMES: u32 = 2;

#[derive(Resource)]
pub(crate) struct Shots {
    /// Each one's tick and file.
    wanted: VecDeque<(u64, Output)>,
    /// Whether this run is for pictures alone.
    pub is_shooting: bool,
    stage: Stage,
    wait: u32,
    /// Online, the tick of joining, which times count from.
    joined: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Travelling,
    Settling,
    Exposing,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (announce, shoot).after(Phase::Listen).before(Phase::Play));
}

impl Shots {
    pub(crate) fn plan(
        arguments: &Arguments,
        game: &Game,
        highlights: &[Highlight],
        files: &mut Files,
    ) -> Result<Self> {
        let tick = (arguments.at.unwrap_or(0.0) / game.dt()).round() as u64;
        let mut planned = Vec::from_iter(arguments.screenshot.clone().map(|path| (tick, path)));
        if let Some(folder) = &arguments.screenshots {
            files.make_folder(folder)?;
            planned.extend(highlights.iter().zip(1..).map(|(highlight, number)| {
                // A level's names are not to choose where a file goes.
                let name = highlight.station.replace(|it: char| !it.is_alphanumeric(), "-");
                (highlight.tick, folder.join(format!("{number:02}-{name}.png")))
            }));
        }
        let open = |(tick, path): (u64, PathBuf)| files.create(&path).map(|file| (tick, file));
        Ok(Self {
            wanted: planned.into_iter().map(open).collect::<Result<_, _>>()?,
            is_shooting: arguments.screenshot.is_some() || arguments.screenshots.is_some(),
            stage: Stage::Travelling,
            wait: WARM,
            joined: None,
        })
    }

    pub(crate) fn left(&self) -> usize {
        self.wanted.len()
    }
}

/// The first frames are blank while shaders are built, so a script waits for this line.
fn announce(calm: Res<Calm>, shots: Res<Shots>, mut has_announced: Local<bool>) {
    if !*has_announced && !shots.is_shooting && calm.frames() >= WARM {
        *has_announced = true;
        _ = print("ready\n");
    }
}

fn shoot(
    mut commands: Commands,
    mut shots: ResMut<Shots>,
    mut game: ResMut<Game>,
    mut lens: ResMut<Lens>,
    (calm, dressing): (Res<Calm>, Option<Res<Dressing>>),
    mut exit: MessageWriter<AppExit>,
) {
    if !shots.is_shooting {
        return;
    }
    game.paused = game.session().is_some();
    let Some(&(tick, ..)) = shots.wanted.front().filter(|_| game.lost().is_none()) else {
        let passed = game.lost().is_none() && game.tour.as_ref().is_none_or(|tour| tour.passed);
        exit.write(AppExit::from_code(if passed { 0 } else { FAILED }));
        return;
    };
    match shots.stage {
        Stage::Travelling if dressing.is_some() || game.player().is_none() => {}
        Stage::Travelling => {
            let is_local = game.session().is_some();
            let tick = if is_local { tick } else { tick + *shots.joined.get_or_insert(game.now()) };
            while is_local && game.now() < tick {
                if let Err(cause) = lens.watch_tick(&mut game, &Input::default()) {
                    remark(format_args!("error: {cause}"));
                    exit.write(AppExit::from_code(BAD_INPUT));
                    return;
                }
            }
            if game.now() >= tick {
                calm.restart();
                shots.stage = Stage::Settling;
            }
        }
        Stage::Settling if calm.frames() >= shots.wait => {
            commands.spawn(Screenshot::primary_window()).observe(save);
            (shots.stage, shots.wait) = (Stage::Exposing, CALM_FRAMES);
        }
        Stage::Settling | Stage::Exposing => {}
    }
}

fn save(frame: On<ScreenshotCaptured>, mut shots: ResMut<Shots>, mut exit: MessageWriter<AppExit>) {
    let Some((_, file)) = shots.wanted.pop_front() else { return };
    let write = || -> Result<PathBuf> {
        let format = ImageFormat::Png.as_image_crate_format().context("PNG is not built in")?;
        let mut bytes = Cursor::new(Vec::new());
        frame.image.clone().try_into_dynamic()?.to_rgb8().write_to(&mut bytes, format)?;
        Ok(file.finish(bytes.get_ref())?)
    };
    match write() {
        Ok(path) => _ = print(format_args!("saved {}\n", path.display())),
        Err(cause) => {
            remark(format_args!("error: {cause:#}"));
            exit.write(AppExit::from_code(BAD_INPUT));
        }
    }
    shots.stage = Stage::Travelling;
}
