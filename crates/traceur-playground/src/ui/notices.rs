//! The latest notice, and any trouble that lasts.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align2, Color32, RichText};

use super::{BAD, TEXT, card};
use crate::files::Files;
use crate::game::Game;
use crate::notices::Notices;

/// The share of the window's width that it may take.
const WIDTH: f32 = 0.28;

pub(crate) fn show(
    mut contexts: EguiContexts,
    mut notices: ResMut<Notices>,
    (files, game, time): (Res<Files>, Res<Game>, Res<Time>),
) -> Result {
    let broken = files.broken.as_ref().map(|cause| format!("{cause}\nThe level stays as it was."));
    let lasting = broken.into_iter().chain(game.lost().map(String::from)).map(|text| (text, BAD));
    let passing = notices.after(time.delta_secs_f64());
    let passing = passing.map(|it| (it.text.clone(), if it.is_failure { BAD } else { TEXT }));
    let lines: Vec<(String, Color32)> = lasting.chain(passing).collect();
    if !lines.is_empty() {
        let context = contexts.ctx_mut()?;
        card(context, Align2::RIGHT_BOTTOM, |ui| {
            ui.set_max_width(WIDTH * context.content_rect().width());
            for (text, color) in lines {
                ui.add(egui::Label::new(RichText::new(text).color(color).size(14.0)).wrap());
            }
        });
    }
    Ok(())
}
