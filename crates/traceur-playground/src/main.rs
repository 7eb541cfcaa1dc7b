//! Play Traceur in a window, on the built-in course or any level that the command line reads.

mod advance;
mod arguments;
mod calm;
mod camera;
mod capture;
mod controls;
mod files;
mod game;
mod guest;
mod launch;
mod link;
mod notices;
mod quality;
mod rig;
#[cfg(test)]
mod rig_tests;
mod shown;
mod source;
mod ui;
mod view;

use std::process::ExitCode;

use bevy::prelude::*;
use clap::Parser;
use traceur_lab::shell::remark;

use crate::arguments::Arguments;

/// The order of a frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    Listen,
    Play,
    Show,
}

fn main() -> ExitCode {
    match play(&Arguments::parse()) {
        Ok(AppExit::Success) => ExitCode::SUCCESS,
        Ok(AppExit::Error(code)) => code.get().into(),
        Err(error) => {
            remark(format_args!("error: {error:#}"));
            launch::BAD_INPUT.into()
        }
    }
}

fn play(arguments: &Arguments) -> anyhow::Result<AppExit> {
    // All that can be wrong with the arguments is found before a window opens.
    let (mut files, scene) = files::Files::open(arguments)?;
    let (game, highlights) = game::Game::start(arguments, scene, &mut files.all)?;
    let shots = capture::Shots::plan(arguments, &game, &highlights, &mut files.all)?;
    let rig = arguments.rig.as_deref().map(rig::RigFile::find).transpose()?;

    let mut app = launch::windowed_app(arguments)?;
    app.configure_sets(Update, (Phase::Listen, Phase::Play, Phase::Show).chain())
        .insert_resource(files)
        .insert_resource(game)
        .insert_resource(shots)
        .init_resource::<notices::Notices>()
        .insert_resource(shown::Shown { help: true, gizmos: arguments.gizmos, ..default() })
        .insert_resource(camera::Lens::new(arguments.first_person));
    if let Some(rig) = rig {
        app.insert_resource(rig);
    }
    app.add_plugins((controls::plugin, advance::plugin, files::plugin, camera::plugin))
        .add_plugins((view::plugin, rig::plugin, ui::plugin, calm::plugin, capture::plugin));
    Ok(app.run())
}
