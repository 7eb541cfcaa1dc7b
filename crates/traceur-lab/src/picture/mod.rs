//! Draws a run: the level from above, and a section along each path.

mod canvas;
mod cut;
mod figures;
mod plan;
mod section;

use traceur::glam::{DVec2, dvec2};
use traceur_level::Scene;

use self::canvas::{Canvas, Colour, FAINT_INK, INK, PAPER};
use self::plan::Plan;
use self::section::Section;
use crate::Error;
use crate::geometry::Piece;
use crate::run::{Sample, Set, Tracks};

/// The width of the picture, and of its margins, in pixels.
const WIDTH: usize = 1500;
const MARGIN: usize = 24;
const PANEL_WIDTH: usize = WIDTH - 2 * MARGIN;
/// The height of the title's line and of each caption's, in pixels.
const TITLE_HEIGHT: usize = 52;
const CAPTION_HEIGHT: usize = 36;
const TEXT_SIZE: f64 = 15.0;
/// The most characters that get a section.
const SECTIONS: usize = 3;

impl Tracks {
    /// Draws the paths through the scene that they were played in, as a PNG file's bytes. Of a posed
    /// run it draws the first character's figure and footfalls.
    pub fn draw(&self, scene: &Scene, title: &str) -> Result<Vec<u8>, Error> {
        let mut set = Set::replaying(scene, &self.boxes)?;
        if !self.figures.is_empty() {
            return figures::draw(&self.figures, set, scene.tuning.body.height, title);
        }
        let tracks: Vec<&[Sample]> =
            self.paths.iter().map(Vec::as_slice).filter(|track| !track.is_empty()).collect();
        // One tick shows which bodies move.
        set.go_to(1)?;
        let plan = Plan::new(&tracks, &set.geometry);
        let shown = tracks.len().min(SECTIONS);
        let sections: Vec<Section> =
            tracks[..shown].iter().map(|track| Section::new(track, shown, &set.geometry)).collect();

        let panels = sections.iter().map(Section::height).chain([plan.height()]);
        let height =
            TITLE_HEIGHT + panels.map(|panel| panel + CAPTION_HEIGHT).sum::<usize>() + MARGIN;
        let mut canvas = Canvas::new(WIDTH, height);
        let legend_start = legend(&mut canvas, &tracks);
        let mut title = title.to_owned();
        while canvas.text_width(&title, 22.0) > legend_start - 2.0 * MARGIN as f64
            && !title.is_empty()
        {
            title.remove(0);
        }
        canvas.text(&title, dvec2(MARGIN as f64, 40.0), 22.0, INK);

        let mut top = TITLE_HEIGHT + CAPTION_HEIGHT;
        caption(&mut canvas, "From above", top, plan.scale);
        plan.draw(&mut canvas, top, &tracks, &set.geometry, &scene.stations);
        top += plan.height();
        for (character, section) in sections.iter().enumerate() {
            top += CAPTION_HEIGHT;
            let whose =
                if tracks.len() > 1 { format!("character {character}'s") } else { "the".into() };
            let text = format!("From the side, cut along {whose} path");
            caption(&mut canvas, &text, top, section.scale);
            section.draw(&mut canvas, top, scene, &mut set)?;
            top += section.height();
        }
        Ok(canvas.png())
    }
}

fn colour_of(mode: &str) -> Colour {
    match mode {
        "ground" => [0, 114, 200],
        "air" => [240, 150, 0],
        "vault" => [0, 160, 100],
        "mantle" => [214, 40, 70],
        "slide" => [0, 95, 95],
        "hang" => [160, 70, 200],
        "spin" => [235, 0, 200],
        "wall_run" => [245, 130, 170],
        "ladder" => [140, 150, 20],
        "swing" => [130, 85, 35],
        "grapple" => [25, 25, 30],
        "swim" => [0, 200, 225],
        "grips" => [90, 205, 40],
        "climb" => [65, 40, 150],
        _ => [110, 110, 110],
    }
}

/// The tint of a piece that is more than plain ground.
fn tint_of(piece: &Piece) -> Option<Colour> {
    let surface = piece.body.surface;
    if piece.has_moved || piece.body.mass.is_some() {
        Some([236, 204, 140])
    } else if surface.conveyor.length_squared() > 0.0 {
        Some([204, 186, 226])
    } else {
        (surface.friction < 0.5).then_some([186, 228, 244])
    }
}

const WATER: Colour = [110, 170, 230];

/// Lists the modes at the top right, and returns where the list starts.
fn legend(canvas: &mut Canvas, tracks: &[&[Sample]]) -> f64 {
    let mut modes: Vec<&str> = Vec::new();
    for sample in tracks.iter().copied().flatten() {
        if !modes.contains(&sample.mode) {
            modes.push(sample.mode);
        }
    }
    let mut x = (WIDTH - MARGIN) as f64;
    for &mode in modes.iter().rev() {
        x -= canvas.text_width(mode, TEXT_SIZE);
        canvas.text(mode, dvec2(x, 39.0), TEXT_SIZE, INK);
        canvas.line(&[dvec2(x - 22.0, 34.0), dvec2(x - 8.0, 34.0)], 6.0, colour_of(mode));
        x -= 38.0;
    }
    x
}

/// Writes a panel's caption and scale bar above it.
fn caption(canvas: &mut Canvas, text: &str, panel_top: usize, pixels_per_metre: f64) {
    let baseline = panel_top as f64 - 9.0;
    canvas.text(text, dvec2(MARGIN as f64, baseline), TEXT_SIZE, FAINT_INK);
    let lengths = (0..12).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    let metres =
        lengths.take_while(|metres| metres * pixels_per_metre <= 200.0).last().unwrap_or(1.0);
    let right = (WIDTH - MARGIN) as f64 - 1.0;
    let left = right - metres * pixels_per_metre;
    let bar = [(left, -7.0), (left, 0.0), (right, 0.0), (right, -7.0)];
    canvas.line(&bar.map(|(x, rise)| dvec2(x, baseline + rise)), 1.5, INK);
    let label = format!("{metres} m");
    let start = dvec2(left - 8.0 - canvas.text_width(&label, TEXT_SIZE), baseline + 1.0);
    canvas.text(&label, start, TEXT_SIZE, INK);
}

/// Draws a path in the colours of its modes, on a white casing.
fn draw_path(canvas: &mut Canvas, points: &[(DVec2, &Sample)]) {
    let unbroken = || points.chunk_by(|_, (_, next)| !next.placed);
    for part in unbroken() {
        canvas.line(&part.iter().map(|&(point, _)| point).collect::<Vec<_>>(), 5.5, PAPER);
    }
    for part in unbroken() {
        let mut line = vec![part[0].0];
        for run in part.chunk_by(|(_, a), (_, b)| a.mode == b.mode) {
            line.drain(..line.len() - 1);
            line.extend(run.iter().map(|&(point, _)| point));
            canvas.line(&line, 3.2, colour_of(run[0].1.mode));
        }
    }
}
