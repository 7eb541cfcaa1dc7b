//! All that the page asks for now and then. `web/page/src/core/protocol.ts` has the same shapes.

use serde::Deserialize;
use serde_json::{Value, json};
use traceur::Tuning;
use traceur_level::{Bundle, tuning_to_toml};

use crate::game::Game;
use crate::level::Level;
use crate::numbers::Numbers;
use crate::{Result, dials, frame, planning, scenery, status};

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
pub(crate) enum Request {
    Open { level: Level },
    Status,
    Dials,
    Tuning,
    Moment,
    Plan,
    Do { command: Command },
}

/// A request that has no reply.
#[derive(Deserialize)]
#[serde(tag = "to", rename_all = "snake_case")]
pub(crate) enum Command {
    Station { by: isize },
    Restart,
    Pause,
    Step,
    Seek { tick: u64 },
    Back { ticks: i64 },
    View,
    Gizmos,
    TakeOver,
    SetDial { name: String, value: f64 },
    SetMove { name: String, on: bool },
    ResetDials,
    Follow { script: String },
}

#[derive(Default)]
pub(crate) struct Page {
    pub files: Bundle,
    pub numbers: Numbers,
    game: Option<Game>,
}

const NO_LEVEL: &str = "no level is open";

impl Page {
    pub(crate) fn game(&mut self) -> Result<&mut Game> {
        Ok(self.game.as_mut().ok_or(NO_LEVEL)?)
    }

    pub(crate) fn frame(&mut self, seconds: f64) -> Result<()> {
        let game = self.game.as_mut().ok_or(NO_LEVEL)?;
        game.advance(seconds)?;
        frame::write(game, seconds, &mut self.numbers)
    }

    pub(crate) fn answer(&mut self, request: Request) -> Result<String> {
        let reply = match request {
            Request::Open { level } => self.open(&level)?,
            Request::Status => status::of(self.game()?)?,
            Request::Dials => dials::of(&self.game()?.session.scene.tuning),
            Request::Tuning => tuning_to_toml(&self.game()?.session.scene.tuning)?.into(),
            Request::Moment => {
                let scene = self.game()?.session.moment();
                json!({ "text": scene.to_toml(".")?, "seconds": scene.ticks() as f64 / scene.tick_rate })
            }
            Request::Plan => planning::plan(self.game()?)?,
            Request::Do { command } => {
                obey(self.game()?, command)?;
                Value::Null
            }
        };
        Ok(reply.to_string())
    }

    fn open(&mut self, level: &Level) -> Result<Value> {
        let session = level.open(&std::mem::take(&mut self.files))?;
        let game = self.game.insert(Game::new(session, level.file.is_none()));
        Ok(scenery::of(&game.session, &mut self.numbers))
    }
}

fn obey(game: &mut Game, command: Command) -> Result<()> {
    let mut tuning = game.session.scene.tuning;
    match command {
        Command::Station { by } => game.go_by_stations(by)?,
        Command::Restart => game.restart()?,
        Command::Pause => game.paused ^= true,
        Command::Step => game.step()?,
        Command::Seek { tick } => game.seek(tick)?,
        Command::Back { ticks } => game.seek(game.session.now().saturating_add_signed(-ticks))?,
        Command::View => game.lens.first_person ^= true,
        Command::Gizmos => game.shows_gizmos ^= true,
        Command::TakeOver => game.session.take_over(),
        Command::SetDial { name, value } => tuning.set(&name, value)?,
        Command::SetMove { name, on } => dials::switch(&mut tuning, &name, on)?,
        Command::ResetDials => tuning = Tuning::default(),
        Command::Follow { script } => planning::follow(game, &script)?,
    }
    if tuning != game.session.scene.tuning {
        game.session.set_tuning(tuning)?;
    }
    Ok(())
}
