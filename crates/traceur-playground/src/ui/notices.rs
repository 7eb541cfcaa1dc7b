//! What was saved, and what went wrong.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align2, Color32, RichText};
use traceur_lab::internal::{print, remark};

use super::{BAD, TEXT, card};
use crate::files::Files;
use crate::game::Game;

/// How long a notice stays, in seconds.
const LIFETIME: f64 = 6.0;
/// The share of the window's width that it may take.
const WIDTH: f32 = 0.28;

/// The latest notice, with its age. Each goes to the terminal too.
#[derive(Resource, Default)]
pub(crate) struct Notices(Option<(String, Color32, f64)>);

impl Notices {
    pub(crate) fn tell(&mut self, news: String) {
        _ = print(format_args!("{news}\n"));
        self.0 = Some((news, TEXT, 0.0));
    }

    pub(crate) fn fail(&mut self, cause: String) {
        if self.0.as_ref().is_none_or(|(last, ..)| *last != cause) {
            remark(format_args!("error: {cause}"));
        }
        self.0 = Some((cause, BAD, 0.0));
    }
}

pub(crate) fn show(
    mut contexts: EguiContexts,
    mut notices: ResMut<Notices>,
    (files, game, time): (Res<Files>, Res<Game>, Res<Time>),
) -> Result {
    notices.0.take_if(|(.., age)| {
        *age += time.delta_secs_f64();
        *age > LIFETIME
    });
    let broken = files.broken.as_ref().map(|cause| format!("{cause}\nThe level stays as it was."));
    let lasting = broken.into_iter().chain(game.lost().map(String::from)).map(|text| (text, BAD));
    let passing = notices.0.iter().map(|(text, color, _)| (text.clone(), *color));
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
