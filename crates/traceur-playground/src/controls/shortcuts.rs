//! What the user asks of the playground, rather than of the character.

use anyhow::{Context, Result};
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use bevy_egui::input::EguiWantsInput;

use super::Controls;
use super::bindings::{SCRUB, SHORTCUTS};
use crate::camera::Lens;
use crate::files::Files;
use crate::game::Game;
use crate::notices::Notices;
use crate::shown::Shown;

/// From a key, a gamepad or a button on screen.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shortcut {
    /// To the station this many after the last one reached.
    Station(isize),
    Restart,
    Autopilot,
    Pause,
    /// One tick on: the next that is remembered, or else a new one.
    Step,
    /// This many remembered ticks back, or forward if negative.
    Back(i64),
    SaveMoment,
    SaveTuning,
    View,
    Gizmos,
    Help,
    Dials,
    FreeMouse,
}

pub(crate) fn listen(
    mut strokes: MessageReader<KeyboardInput>,
    (keys, pads): (Res<ButtonInput<KeyCode>>, Query<&Gamepad>),
    egui: Res<EguiWantsInput>,
    (game, time): (Res<Game>, Res<Time>),
    mut scrubbed: Local<f64>,
    mut shortcuts: MessageWriter<Shortcut>,
) {
    // Strokes, not the keys' state, so that two in one slow frame both count.
    for stroke in strokes.read().filter(|stroke| stroke.state.is_pressed()) {
        let bound = SHORTCUTS.iter().find(|(key, ..)| *key == stroke.key_code);
        let Some(&(.., shortcut)) = bound else { continue };
        let repeats = matches!(shortcut, Shortcut::Step | Shortcut::Back(_));
        let is_typed = egui.wants_keyboard_input() && shortcut != Shortcut::Dials;
        if !is_typed && (repeats || !stroke.repeat) {
            shortcuts.write(shortcut);
        }
    }
    for &(_, button, shortcut) in &SHORTCUTS {
        if button.is_some_and(|button| pads.iter().any(|pad| pad.just_pressed(button))) {
            shortcuts.write(shortcut);
        }
    }
    let [back, forward] = SCRUB.map(|key| f64::from(keys.pressed(key)));
    if back != forward && !egui.wants_keyboard_input() {
        *scrubbed += (back - forward) * time.delta_secs_f64() / game.dt();
        shortcuts.write(Shortcut::Back(*scrubbed as i64));
        *scrubbed = scrubbed.fract();
    }
}

pub(crate) fn obey(
    mut shortcuts: MessageReader<Shortcut>,
    mut game: ResMut<Game>,
    mut controls: ResMut<Controls>,
    mut lens: ResMut<Lens>,
    mut shown: ResMut<Shown>,
    mut files: ResMut<Files>,
    mut notices: ResMut<Notices>,
) {
    for &shortcut in shortcuts.read() {
        match shortcut {
            Shortcut::View => lens.first_person ^= true,
            Shortcut::Gizmos => shown.gizmos ^= true,
            Shortcut::Help => shown.help ^= true,
            Shortcut::FreeMouse => controls.has_mouse = false,
            Shortcut::Dials if game.session().is_some() => {
                shown.dials ^= true;
                controls.has_mouse = false;
            }
            _ => match direct(shortcut, &mut game, &mut controls, &mut lens, &mut files) {
                Ok(news) => news.into_iter().for_each(|news| notices.tell(news)),
                Err(cause) => notices.fail(format!("{cause:#}")),
            },
        }
    }
}

/// Does what only a local game allows, and gives what the user should be told.
fn direct(
    shortcut: Shortcut,
    game: &mut Game,
    controls: &mut Controls,
    lens: &mut Lens,
    files: &mut Files,
) -> Result<Option<String>> {
    let session = game.session().context("online, the server decides that")?;
    match shortcut {
        Shortcut::Station(_) | Shortcut::Restart => {
            let (count, reached) = (session.scene.stations.len().max(1), session.lap().station());
            match shortcut {
                Shortcut::Station(0) if reached > 0 => session.respawn(),
                Shortcut::Station(on) => session
                    .go_to_station((reached as isize + on).rem_euclid(count as isize) as usize),
                _ => session.go_to_station(0),
            }
            // At once, so that it shows while paused and the next stroke goes on from there.
            lens.watch_tick(game, &traceur::Input::default())?;
        }
        Shortcut::Autopilot if session.is_scripted() => session.take_over(),
        Shortcut::Autopilot => {
            game.follow_autopilot()?;
            game.paused = false;
        }
        Shortcut::Pause => game.paused ^= true,
        Shortcut::Step if session.now() == *session.remembered().end() => {
            game.paused = true;
            lens.watch_tick(game, &controls.next_input(lens))?;
        }
        Shortcut::Step => return direct(Shortcut::Back(-1), game, controls, lens, files),
        Shortcut::Back(ticks) => {
            session.seek(session.now().saturating_add_signed(-ticks))?;
            game.paused = true;
        }
        Shortcut::SaveMoment => return files.save_scene(&session.moment()).map(Some),
        Shortcut::SaveTuning => return files.save_tuning(&session.scene.tuning).map(Some),
        _ => {}
    }
    Ok(None)
}
