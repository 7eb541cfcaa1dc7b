//! The level that is watched for changes, and what is saved.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use traceur::Tuning;
use traceur_lab::shell::remark;
use traceur_level::{LevelOptions, Scene};

use crate::Phase;
use crate::arguments::Arguments;
use crate::game::Game;
use crate::notices::Notices;
use crate::source::Source;

const WATCH_EVERY: Duration = Duration::from_millis(200);

#[derive(Resource)]
pub(crate) struct Files {
    source: Source,
    /// The dials as the files last gave them.
    tuning: Tuning,
    /// Every file that has been read or started.
    pub all: traceur_lab::shell::Files,
    folder: PathBuf,
    /// Why the files as they are now cannot be used.
    pub broken: Option<String>,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, reload.run_if(on_real_timer(WATCH_EVERY)).in_set(Phase::Listen));
}

fn reload(mut files: ResMut<Files>, mut game: ResMut<Game>, mut notices: ResMut<Notices>) {
    let files = &mut *files;
    let Some(session) = game.session().filter(|_| files.source.has_changed()) else { return };
    let reloaded = files.source.read(&mut files.all).and_then(|mut scene| {
        let read = scene.tuning;
        // Dials turned in the panel outlast a change to the level alone.
        if read == files.tuning {
            scene.tuning = session.scene.tuning;
        }
        session.reload(scene).map(|()| files.tuning = read)
    });
    files.broken = reloaded.err().map(|cause| cause.to_string());
    match &files.broken {
        Some(cause) => remark(format_args!("error: {cause}; keeping the level as it was")),
        None => {
            game.edition += 1;
            notices.tell("reloaded the level".into());
        }
    }
}

impl Files {
    pub(crate) fn open(arguments: &Arguments) -> Result<(Self, Scene)> {
        let (level, tuning) = (arguments.level_file(), arguments.tuning.as_ref());
        let options = LevelOptions::default().with_scale(arguments.scale).with_up(arguments.up);
        let mut source = Source::new(level.cloned(), options, tuning.cloned());
        let mut all = Default::default();
        let scene = source.read(&mut all)?;
        scene.summary().hints.iter().for_each(|hint| remark(format_args!("hint: {hint}")));
        let folder = arguments.out.clone();
        ensure!(!folder.is_file(), "cannot write {}: it is a file, not a folder", folder.display());
        Ok((Self { source, tuning: scene.tuning, all, folder, broken: None }, scene))
    }

    /// These give what to tell the user.
    pub(crate) fn save_scene(&mut self, scene: &Scene) -> Result<String> {
        let path = self.unused("moment")?;
        scene.save(&path)?;
        let seconds = scene.ticks() as f64 / scene.tick_rate;
        Ok(format!(
            "saved the last {seconds:.1} s; to reproduce them: traceur run {}",
            path.display()
        ))
    }

    pub(crate) fn save_tuning(&mut self, tuning: &Tuning) -> Result<String> {
        let path = self.unused("tuning")?;
        traceur_level::save_tuning(&path, tuning)?;
        Ok(format!("saved the dials; to use them: --tuning {}", path.display()))
    }

    /// A numbered name, so that nothing is ever overwritten.
    fn unused(&mut self, stem: &str) -> Result<PathBuf> {
        self.all.make_folder(&self.folder)?;
        let mut paths = (1..).map(|number: u32| self.folder.join(format!("{stem}-{number}.toml")));
        paths.find(|path| fs::symlink_metadata(path).is_err()).context("no name is free")
    }
}
