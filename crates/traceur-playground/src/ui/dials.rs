//! A panel with every dial, built from the tuning's own description.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align2, RichText};
use traceur::tuning::{Dial, DialKind};
use traceur::{Error, MoveId, Tuning};

use super::{DIM, MARGIN, REFUSED, TEXT, card};
use crate::controls::Shortcut;
use crate::game::Game;
use crate::notices::Notices;
use crate::shown::Shown;

/// The panel's width, and the height of all but its list, in points.
const WIDTH: f32 = 310.0;
const HEADER: f32 = 130.0;
/// A drag of one point changes a dial by this share of its default, or of `LEAST_SCALE`.
const DRAG: f64 = 0.005;
const LEAST_SCALE: f64 = 0.2;

pub(crate) fn show(
    mut contexts: EguiContexts,
    mut game: ResMut<Game>,
    mut shown: ResMut<Shown>,
    mut notices: ResMut<Notices>,
    mut shortcuts: MessageWriter<Shortcut>,
    mut sought: Local<String>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let Some(session) = game.session().filter(|_| shown.dials) else {
        // A field that was being typed in would keep the keys.
        context.memory_mut(|memory| memory.stop_text_input());
        return Ok(());
    };
    let (mut tuning, mut outcome) = (session.scene.tuning, Ok(()));
    card(context, Align2::RIGHT_TOP, |ui| {
        ui.set_width(WIDTH);
        ui.horizontal(|ui| {
            if ui.button("Save tuning").clicked() {
                shortcuts.write(Shortcut::SaveTuning);
            }
            if ui.button("Defaults").clicked() {
                tuning = Tuning::default();
            }
            ui.add(egui::TextEdit::singleline(&mut *sought).hint_text("find a dial"));
        });
        ui.colored_label(DIM, "Drag a number, or click it to type.");
        let height = context.content_rect().height() - 2.0 * MARGIN - HEADER;
        egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(
            ui,
            |ui| {
                ui.set_width(WIDTH);
                outcome = groups(ui, &mut tuning, sought.trim());
                ui.collapsing("moves", |ui| moves(ui, &mut tuning));
                ui.collapsing("gizmos", |ui| gizmos(ui, &mut shown));
            },
        );
    });
    if let Err(cause) = outcome {
        notices.fail(cause.to_string());
    } else if tuning != session.scene.tuning
        && let Err(cause) = session.set_tuning(tuning)
    {
        notices.fail(cause.to_string());
    }
    Ok(())
}

fn groups(ui: &mut egui::Ui, tuning: &mut Tuning, sought: &str) -> Result<(), Error> {
    let both = tuning.dials().into_iter().zip(Tuning::default().dials());
    let dials: Vec<(Dial, Dial)> = both.filter(|(dial, _)| dial.name.contains(sought)).collect();
    let split = |dial: &Dial| dial.name.split_once('.').unwrap_or(("", dial.name));
    let mut changes = Vec::new();
    for group in dials.chunk_by(|a, b| split(&a.0).0 == split(&b.0).0) {
        let title = split(&group[0].0).0;
        let is_changed = group.iter().any(|(dial, default)| dial.value != default.value);
        let header = RichText::new(title).color(if is_changed { REFUSED } else { TEXT });
        let header = egui::CollapsingHeader::new(header).default_open(title == "walk");
        header.open((!sought.is_empty()).then_some(true)).show(ui, |ui| {
            egui::Grid::new(title).min_col_width(140.0).show(ui, |ui| {
                for (dial, default) in group {
                    let color = if dial.value == default.value { TEXT } else { REFUSED };
                    let Dial { doc, min, max, .. } = dial;
                    let about =
                        format!("{doc}\nFrom {min} to {max}; {} by default.", default.value);
                    ui.colored_label(color, split(dial).1).on_hover_text(about);
                    changes.extend(edit(ui, dial, default.value).map(|value| (dial.name, value)));
                    ui.end_row();
                }
            });
        });
    }
    changes.into_iter().try_for_each(|(name, value)| tuning.set(name, value))
}

/// The dial's new value, if the user has changed it.
fn edit(ui: &mut egui::Ui, dial: &Dial, default: f64) -> Option<f64> {
    let mut value = dial.value;
    if dial.kind == DialKind::Switch {
        let mut is_on = value != 0.0;
        return ui.checkbox(&mut is_on, "").changed().then_some(f64::from(is_on));
    }
    if let Some(shown) = dial.choice(value) {
        egui::ComboBox::from_id_salt(dial.name).selected_text(shown).show_ui(ui, |ui| {
            for (&name, at) in dial.choices.iter().zip(0..) {
                ui.selectable_value(&mut value, f64::from(at), name);
            }
        });
        return (value != dial.value).then_some(value);
    }
    let drag =
        egui::DragValue::new(&mut value).range(dial.min..=dial.max).update_while_editing(false);
    let drag = match dial.kind {
        DialKind::Mask => drag.speed(0.05).max_decimals(0).hexadecimal(8, false, true).prefix("0x"),
        DialKind::Count => drag.speed(0.05).max_decimals(0),
        _ => drag.speed(DRAG * default.abs().max(LEAST_SCALE)).suffix(format!(" {}", dial.unit)),
    };
    let changed = ui.add(drag).changed();
    changed.then_some(if dial.kind == DialKind::Number { value } else { value.round() })
}

fn moves(ui: &mut egui::Ui, tuning: &mut Tuning) {
    for id in MoveId::built_in() {
        let mut is_on = tuning.moves.contains(id);
        ui.checkbox(&mut is_on, id.name());
        tuning.moves = if is_on { tuning.moves.with(id) } else { tuning.moves.without(id) };
    }
}

fn gizmos(ui: &mut egui::Ui, shown: &mut Shown) {
    ui.checkbox(&mut shown.gizmos, "on");
    let parts = &mut shown.parts;
    ui.checkbox(&mut parts.body, "body (white)");
    ui.checkbox(&mut parts.sweeps, "sweeps (blue; orange where stopped)");
    ui.checkbox(&mut parts.contacts, "contacts (red)");
    ui.checkbox(&mut parts.plans, "planned paths and holds (yellow)");
    ui.checkbox(&mut parts.grips, "grips (green)");
}
