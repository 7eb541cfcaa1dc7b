//! What is drawn over the world.

mod dials;
mod hud;
mod labels;
mod notices;
mod timeline;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass};

const TEXT: Color32 = Color32::from_gray(240);
const DIM: Color32 = Color32::from_gray(190);
const GOOD: Color32 = Color32::from_rgb(130, 235, 140);
const REFUSED: Color32 = Color32::from_rgb(255, 190, 100);
const BAD: Color32 = Color32::from_rgb(255, 130, 125);

/// From a card to the window's edge, in points.
const MARGIN: f32 = 10.0;
/// The smallest window that has room for the panels at full size, in points.
const ROOMY: Vec2 = Vec2::new(1100.0, 620.0);

pub(crate) fn plugin(app: &mut App) {
    let cards = (hud::readout, hud::race, hud::help, timeline::show, dials::show, notices::show);
    app.add_plugins(EguiPlugin::default())
        .add_systems(EguiPrimaryContextPass, (fit, labels::show, cards.chain()).chain());
}

/// Shrinks the panels in a small window, so that they leave room for the game.
fn fit(mut contexts: EguiContexts, window: Single<&Window>) -> Result {
    let context = contexts.ctx_mut()?;
    // Tab and the arrows are the playground's. A widget that they had focused would take all keys.
    context.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    let share = (window.size() / ROOMY).min_element();
    // In steps, since each size has its own glyphs.
    context.set_zoom_factor(((share * 10.0).round() / 10.0).clamp(0.6, 1.0));
    Ok(())
}

/// A dark panel at a corner or an edge of the window.
fn card(context: &egui::Context, anchor: Align2, contents: impl FnOnce(&mut egui::Ui)) {
    let offset = anchor.to_sign() * -MARGIN;
    let frame =
        egui::Frame::new().fill(Color32::from_black_alpha(232)).corner_radius(6).inner_margin(8);
    let area = egui::Area::new(egui::Id::new(anchor)).anchor(anchor, offset).fade_in(false);
    area.movable(false).show(context, |ui| {
        let style = ui.style_mut();
        style.visuals = egui::Visuals::dark();
        style.visuals.widgets.noninteractive.fg_stroke.color = TEXT;
        style.visuals.widgets.inactive.fg_stroke.color = TEXT;
        style.wrap_mode = Some(egui::TextWrapMode::Extend);
        style.interaction.selectable_labels = false;
        frame.show(ui, contents);
    });
}
