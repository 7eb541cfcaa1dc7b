//! The character's readout, the clock or the link, and the controls.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align2, Color32, RichText};
use traceur::Cache;
use traceur_lab::session::{Session, Tone};

use super::{BAD, DIM, GOOD, REFUSED, TEXT, card};
use crate::capture::Shots;
use crate::controls::HELP;
use crate::game::{Game, Venue};
use crate::guest::Guest;
use crate::shown::Shown;

/// The most lines of the log that are shown, and for how long each is, in seconds.
const LOG_LINES: usize = 6;
const LOG_AGE: f64 = 20.0;

pub(crate) fn readout(
    mut contexts: EguiContexts,
    game: Res<Game>,
    mut cache: Local<Cache>,
) -> Result {
    let Some(player) = game.player() else { return Ok(()) };
    card(contexts.ctx_mut()?, Align2::LEFT_TOP, |ui| {
        let (state, velocity) = (&player.state, player.state.relative_velocity());
        let speed = velocity.reject_from_normalized(state.up()).length();
        ui.label(RichText::new(format!("{}  {speed:.1} m/s", state.mode().name())).size(20.0));
        let rise = velocity.dot(state.up());
        let place = format!("{rise:+.1} m/s up, at {:.2}", state.position());
        ui.label(RichText::new(place).monospace().color(DIM));
        ui.add_space(4.0);
        let verdicts: Vec<(String, Color32)> = match player.verdicts(game.world(), &mut cache) {
            Ok(lines) => lines.into_iter().map(|(text, tone)| (text, color_of(tone))).collect(),
            Err(cause) => vec![(cause.to_string(), BAD)],
        };
        for (text, color) in verdicts {
            ui.label(RichText::new(text).monospace().color(color));
        }
        let log = game.journal().until(game.now()).take(LOG_LINES);
        for (index, entry) in log.enumerate() {
            let age = (game.now() - entry.tick) as f64 * game.dt();
            if age <= LOG_AGE {
                ui.add_space(if index == 0 { 4.0 } else { 0.0 });
                let text = RichText::new(format!("{age:4.1} s ago  {}", entry.text)).monospace();
                ui.label(text.color(if age < 2.0 { TEXT } else { DIM }));
            }
        }
    });
    Ok(())
}

fn color_of(tone: Tone) -> Color32 {
    match tone {
        Tone::Good => GOOD,
        Tone::Refused => REFUSED,
        _ => DIM,
    }
}

pub(crate) fn race(mut contexts: EguiContexts, game: Res<Game>, shown: Res<Shown>) -> Result {
    let context = contexts.ctx_mut()?;
    match &game.venue {
        Venue::Local(_) if shown.dials => {}
        Venue::Local(session) if session.scene.stations.len() < 2 => {}
        Venue::Local(session) => card(context, Align2::RIGHT_TOP, |ui| clock(ui, session)),
        Venue::Online(guest, _) => card(context, Align2::RIGHT_TOP, |ui| link(ui, guest, &game)),
    }
    Ok(())
}

fn clock(ui: &mut egui::Ui, session: &Session) {
    let (lap, stations) = (session.lap(), &session.scene.stations);
    let time = |seconds: f64| {
        let hundredths = (seconds * 100.0).round() as u64;
        format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
    };
    let next = stations.get(lap.station() + 1);
    let shown = RichText::new(lap.seconds().map_or("practice".into(), time)).size(20.0).monospace();
    ui.label(shown.color(if next.is_some() { TEXT } else { GOOD }));
    let here = stations.get(lap.station()).map_or("", |station| &station.name);
    ui.label(format!("{} of {}: {here}", lap.station() + 1, stations.len()));
    let next = next.map(|next| format!("next: {}", next.name));
    let best = session.best.map(|best| format!("best: {}", time(best)));
    let pilot = session.is_scripted().then(|| "scripted; move to take over".into());
    for line in [next, best, pilot].into_iter().flatten() {
        ui.colored_label(DIM, line);
    }
}

fn link(ui: &mut egui::Ui, guest: &Guest, game: &Game) {
    if game.lost().is_some() || guest.performer.is_none() {
        let state = if game.lost().is_some() { "offline" } else { "connecting" };
        ui.label(RichText::new(state).size(20.0));
        return;
    }
    let stats = guest.client.stats();
    ui.label(RichText::new(format!("{:.0} ms round trip", 1e3 * stats.round_trip)).size(20.0));
    ui.monospace(format!(
        "{} corrections, largest {:.3} m",
        stats.corrections, stats.largest_correction
    ));
    ui.monospace(format!("{:.0}% lost", 1e2 * stats.loss));
    ui.monospace(format!("inputs {:.0} ms early", 1e3 * stats.input_buffer));
    ui.monospace(format!("others {:.0} ms behind", 1e3 * stats.view_delay));
}

pub(crate) fn help(
    mut contexts: EguiContexts,
    game: Res<Game>,
    shown: Res<Shown>,
    shots: Res<Shots>,
) -> Result {
    if shots.is_shooting {
        return Ok(());
    }
    card(contexts.ctx_mut()?, Align2::LEFT_BOTTOM, |ui| {
        if !shown.help {
            ui.colored_label(DIM, "H: controls");
            return;
        }
        let groups = if matches!(game.venue, Venue::Local(_)) { &HELP[..] } else { &HELP[..2] };
        ui.spacing_mut().interact_size.y = 0.0;
        egui::Grid::new("help").spacing([10.0, 1.0]).show(ui, |ui| {
            for &(keys, deed) in groups.iter().copied().flatten() {
                ui.label(keys);
                ui.colored_label(DIM, deed);
                ui.end_row();
            }
        });
    });
    Ok(())
}
