//! Opens the course, or the files that the user has given.

use serde::Deserialize;
use traceur::Tuning;
use traceur::glam::DVec3;
use traceur_lab::session::Session;
use traceur_level::{Bundle, LevelOptions, Scene, tuning_from_toml};

use crate::Result;

/// What is left out is as the file has it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Level {
    /// With none, it is the course.
    pub file: Option<String>,
    scale: Option<f64>,
    up: Option<String>,
    start: Option<DVec3>,
    /// The text of a tuning file, in place of the scene's dials.
    tuning: Option<String>,
}

impl Level {
    /// A scene's scripts are played, unless another start is asked for.
    pub(crate) fn open(&self, files: &Bundle) -> Result<Session> {
        let up = self.up.as_deref().map(str::parse).transpose()?;
        let options = LevelOptions::default().with_scale(self.scale).with_up(up);
        let mut scene = match &self.file {
            Some(name) => Scene::open_in(files, name, &options)?,
            None => Scene::course(),
        };
        if let Some(text) = &self.tuning {
            scene.tuning = tuning_from_toml(text, &Tuning::default())?;
        }
        if self.start.is_none() && scene.ticks() > 0 {
            return Ok(Session::playing(scene)?);
        }
        scene.start = self.start.or(scene.start);
        Ok(Session::new(scene)?)
    }
}
