//! The autopilot's tour. A worker's instance plans it, and the page's follows it.

use std::io::{self, Write};

use serde::Deserialize;
use serde_json::{Value, json};
use traceur::glam::DVec3;
use traceur_lab::{Recorders, Route, StationVerdict, tour};
use traceur_level::{Scene, Station};

use crate::game::Game;
use crate::{Result, imports};

/// The reply has the tour as the text of a scene, and what went wrong on it.
pub(crate) fn plan(game: &Game) -> Result<Value> {
    let scene = &game.session.scene;
    let route = if game.is_course { Route::course() } else { Route::through(scene) };
    let mut progress = Progress { stations: &scene.stations, line: Vec::new(), reached: 0 };
    let report = tour(scene, &route, Recorders::default().with_trace(&mut progress))?;
    let missed = report.stations.iter().filter(|it| it.verdict != StationVerdict::Passed);
    let missed = Vec::from_iter(missed.map(|it| &it.name));
    let mut script = Scene::default();
    script.characters = vec![report.character.clone()];
    Ok(json!({ "script": script.to_toml(".")?, "missed": missed }))
}

pub(crate) fn follow(game: &mut Game, script: &str) -> Result<()> {
    let tourist = Scene::from_toml(script, ".")?.characters.pop().ok_or("the tour is empty")?;
    game.session = game.session.following(tourist)?;
    game.paused = false;
    Ok(())
}

/// Reads the tour's trace as it is written, and tells the page of each station that it comes to.
struct Progress<'a> {
    stations: &'a [Station],
    line: Vec<u8>,
    reached: usize,
}

impl Write for Progress<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        #[derive(Deserialize)]
        struct Line {
            position: DVec3,
        }
        self.line.extend(bytes);
        if self.line.ends_with(b"\n") {
            let Line { position } = serde_json::from_slice(&std::mem::take(&mut self.line))?;
            let away =
                |index: usize| self.stations.get(index).map(|it| it.position.distance(position));
            if away(self.reached + 1).is_some_and(|next| Some(next) < away(self.reached)) {
                self.reached += 1;
                imports::progress(self.reached as f64 / self.stations.len() as f64);
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
