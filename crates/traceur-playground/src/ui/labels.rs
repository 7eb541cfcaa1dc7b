//! The stations' names over their places, and the aim.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align2, Color32, FontId};
use bevy_traceur::{to_bevy, to_traceur};
use traceur::Cache;
use traceur::glam::DVec3;

use super::{GOOD, TEXT};
use crate::camera::Lens;
use crate::controls::Controls;
use crate::game::{Game, Venue};

/// In metres: how high above its station a name floats, and from how near and far it is seen.
const LABEL_HEIGHT: f64 = 2.2;
const LABEL_RANGE: [f64; 2] = [3.0, 22.0];
const NEXT: Color32 = Color32::from_rgb(200, 80, 0);

pub(crate) fn show(
    mut contexts: EguiContexts,
    (game, lens, controls): (Res<Game>, Res<Lens>, Res<Controls>),
    camera: Single<(&Camera, &Transform)>,
    mut cache: Local<Cache>,
) -> Result {
    let Some(player) = game.player() else { return Ok(()) };
    let context = contexts.ctx_mut()?;
    let painter = context.layer_painter(egui::LayerId::background());
    let eye = to_traceur(camera.1.translation);
    let on_screen = |point: DVec3| {
        let at = camera.0.world_to_viewport(&(*camera.1).into(), to_bevy(point)).ok()?;
        Some(egui::pos2(at.x, at.y) / context.zoom_factor())
    };
    let next = match &game.venue {
        Venue::Local(session) => Some(session.lap().station() + 1),
        Venue::Online(..) => None,
    };
    let mut labels = Vec::new();
    for (index, station) in game.scene().stations.iter().enumerate() {
        let point = station.position + player.state.up() * LABEL_HEIGHT;
        let (distance, is_next) = (point.distance(eye), next == Some(index));
        let mut is_hidden = || cache.space(game.world(), u32::MAX).ray(eye, point - eye).is_some();
        // The way on shows through walls.
        if is_next || (LABEL_RANGE[0]..LABEL_RANGE[1]).contains(&distance) && !is_hidden() {
            labels.extend(on_screen(point).map(|at| (distance, at, index, is_next)));
        }
    }
    labels.sort_by(|a, b| a.3.cmp(&b.3).then(b.0.total_cmp(&a.0)));
    for (distance, at, index, is_next) in labels {
        let text = format!("{} {}", index + 1, game.scene().stations[index].name);
        // Few sizes, since each has its own glyphs.
        let size = if distance < 0.4 * LABEL_RANGE[1] { 17.0 } else { 13.0 };
        let galley = painter.layout_no_wrap(text, FontId::proportional(size), TEXT);
        let bounds = Align2::CENTER_BOTTOM.anchor_size(at, galley.size());
        let fill = if is_next { NEXT } else { Color32::from_black_alpha(170) };
        painter.rect_filled(bounds.expand2(egui::vec2(6.0, 2.0)), 4, fill);
        painter.galley(bounds.min, galley, TEXT);
    }

    if controls.has_mouse {
        painter.circle(context.content_rect().center(), 2.0, TEXT, (1.0, Color32::BLACK));
        if let Some(at) = lens.anchor(player, game.world(), &mut cache).and_then(on_screen) {
            painter.circle_stroke(at, 7.0, (2.0, GOOD));
        }
    }
    Ok(())
}
