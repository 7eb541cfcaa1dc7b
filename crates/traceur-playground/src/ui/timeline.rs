//! The last 30 s, to scrub through while paused.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align2};

use super::{DIM, card};
use crate::capture::Shots;
use crate::controls::Shortcut;
use crate::game::{Game, Venue};

/// The share of the window's width that the slider takes.
const WIDTH: f32 = 0.35;

pub(crate) fn show(
    mut contexts: EguiContexts,
    (game, shots): (Res<Game>, Res<Shots>),
    mut shortcuts: MessageWriter<Shortcut>,
) -> Result {
    let Venue::Local(session) = &game.venue else { return Ok(()) };
    if !game.paused || shots.is_shooting {
        return Ok(());
    }
    let context = contexts.ctx_mut()?;
    card(context, Align2::CENTER_BOTTOM, |ui| {
        let (mut tick, remembered) = (session.now(), session.remembered());
        let ago = (remembered.end() - tick) as f64 * game.dt();
        ui.horizontal(|ui| {
            let buttons = [
                ("Play from here", Shortcut::Pause),
                ("<", Shortcut::Back(1)),
                (">", Shortcut::Step),
                ("Save as a scene", Shortcut::SaveMoment),
            ];
            for (label, shortcut) in buttons {
                if ui.button(label).clicked() {
                    shortcuts.write(shortcut);
                }
            }
            ui.colored_label(DIM, format!("tick {tick}, {ago:.2} s ago"));
        });
        ui.visuals_mut().widgets.inactive.bg_fill = DIM;
        ui.spacing_mut().slider_width = WIDTH * context.content_rect().width();
        if ui.add(egui::Slider::new(&mut tick, remembered).show_value(false)).changed() {
            shortcuts.write(Shortcut::Back(session.now() as i64 - tick as i64));
        }
    });
    Ok(())
}
