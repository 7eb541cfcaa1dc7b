//! One character, and its saves.

use std::process::Command;
use std::{env, fs};

use traceur::{Character, Controller, Event, MoveId, State};
use traceur_level::Stage;

use crate::pound::IMPACT;
use crate::{DT, Result, TICKS, bot};

/// How far into a move it is saved: by then the vault is over the fence, and the pound is plunging.
const TICKS_BEFORE_SAVE: u32 = 12;
/// Enough for either move to end. A longer run could hide a difference by coming to rest.
const TICKS_AFTER_SAVE: u32 = 40;

fn spawn(controller: &Controller, stage: &Stage) -> Result<Character> {
    Ok(Character::new(controller, stage.start().ok_or("the level has no node named `start`")?))
}

fn play(hero: &mut Character, stage: &Stage, ticks: u32) -> Result<Vec<Event>> {
    let mut events = Vec::new();
    for _ in 0..ticks {
        hero.input = bot::steer(&hero.controller, &hero.state, stage);
        events.extend(hero.tick(stage, DT)?.events());
    }
    Ok(events)
}

/// Plays the level from its start to its goal.
pub fn run(controller: &Controller, stage: &Stage) -> Result {
    let mut hero = spawn(controller, stage)?;
    let events = play(&mut hero, stage, TICKS)?;
    bot::assert_whole_run(&events, &hero.state);

    let mut falls = events.iter().filter_map(|event| match *event {
        Event::Custom { code: IMPACT, value: height, .. } | Event::Landed { height, .. } => {
            Some(height)
        }
        _ => None,
    });
    // The plunge sends both events, and the bounce ends in the next landing.
    let (plunge, bounce) = falls.nth(1).zip(falls.next()).ok_or("the pound did not bounce")?;
    assert!(bounce > plunge);
    println!("alone: took the stairs, plunged {plunge:.2} m, bounced {bounce:.2} m and vaulted");
    Ok(())
}

/// Saves in the middle of a move, and has a second process go on from the file.
pub fn save_during(id: MoveId, file: &str, controller: &Controller, stage: &Stage) -> Result {
    let mut hero = spawn(controller, stage)?;
    for _ in 0..TICKS {
        if hero.state.active_move() == Some(id) {
            break;
        }
        play(&mut hero, stage, 1)?;
    }
    play(&mut hero, stage, TICKS_BEFORE_SAVE)?;
    assert_eq!(hero.state.active_move(), Some(id));
    fs::write(file, hero.state.to_bytes())?;

    play(&mut hero, stage, TICKS_AFTER_SAVE)?;
    assert!(Command::new(env::current_exe()?).args(["resume", file]).status()?.success());
    assert_eq!(fs::read(file)?, hero.state.to_bytes());
    println!("{file}: a second process went on to the same bits");
    Ok(fs::remove_file(file)?)
}

/// The second process: loads a save, plays on and saves again.
pub fn resume(controller: &Controller, stage: &Stage, file: &str) -> Result {
    let mut hero = Character::from_state(controller, State::from_bytes(&fs::read(file)?)?);
    play(&mut hero, stage, TICKS_AFTER_SAVE)?;
    Ok(fs::write(file, hero.state.to_bytes())?)
}
