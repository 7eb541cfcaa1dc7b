//! The mannequin from the side, at even spaces along its way, with each plant marked.

use traceur::glam::{DVec2, DVec3, dvec2};
use traceur_pose::Figure;

use super::canvas::{Canvas, Colour, INK, PAPER, blend};
use super::cut::colour_at;
use super::{CAPTION_HEIGHT, MARGIN, PANEL_WIDTH, Sample, TITLE_HEIGHT, WIDTH, caption};
use crate::Error;
use crate::geometry::level_axes;
use crate::run::Set;

const SIDES: [(&str, Colour); 2] = [("left", [224, 110, 20]), ("right", [0, 114, 200])];
const TRUNK: Colour = [92, 100, 116];
/// In body heights: the space between figures, the border round them, and the most that a row spans.
const SPACING: f64 = 0.62;
const BORDER: f64 = 0.3;
const ROW_SPAN: DVec2 = dvec2(9.0, 4.0);
/// The most rows drawn, and the most pixels to a body height.
const ROWS: usize = 4;
const LARGEST: f64 = 260.0;

type Posed = (Sample, Figure);

/// A stretch of the run that goes one way, seen from its right.
struct Row<'a> {
    frames: &'a [Posed],
    axes: [DVec3; 2],
    low: DVec2,
    high: DVec2,
}

impl<'a> Row<'a> {
    /// As many of the frames, of which there are some, as one row holds.
    fn take(frames: &'a [Posed], size: f64) -> Self {
        let start = frames[0].0.stance;
        let mut ways = frames
            .iter()
            .map(|frame| (frame.0.stance.feet - start.feet).reject_from_normalized(start.up));
        let way = ways
            .find(|way| way.length() > BORDER * size)
            .map_or(level_axes(start.up)[0], DVec3::normalize);
        let mut row = Self { frames, axes: [way, start.up], low: DVec2::MAX, high: DVec2::MIN };
        for (index, (sample, figure)) in frames.iter().enumerate() {
            let [feet, head] = [sample.stance.feet, figure.head].map(|point| row.flat(point));
            let (low, high) = (row.low.min(feet).min(head), row.high.max(feet).max(head));
            let aside = (sample.stance.feet - start.feet).dot(way.cross(start.up)).abs();
            let strays = high.x - feet.x > SPACING * size || aside > 2.0 * size;
            if index > 0 && (sample.placed || strays || (high - low).cmpgt(ROW_SPAN * size).any()) {
                row.frames = &frames[..index];
                break;
            }
            (row.low, row.high) = (low, high);
        }
        Self {
            low: row.low - dvec2(1.5, 1.0) * BORDER * size,
            high: row.high + dvec2(1.5, 0.6) * BORDER * size,
            ..row
        }
    }

    fn flat(&self, point: DVec3) -> DVec2 {
        DVec2::from_array(self.axes.map(|axis| (point - self.frames[0].0.stance.feet).dot(axis)))
    }

    fn height(&self, scale: f64) -> usize {
        ((self.high.y - self.low.y) * scale).ceil() as usize
    }

    /// Paints each column with the level as it was when the character passed.
    fn paint_level(
        &self,
        canvas: &mut Canvas,
        top: usize,
        scale: f64,
        set: &mut Set,
    ) -> Result<(), Error> {
        let aside = self.axes[0].cross(self.axes[1]);
        for x in 0..PANEL_WIDTH {
            let along = self.low.x + (x as f64 + 0.5) / scale;
            let gap = |frame: &Posed| (self.flat(frame.0.stance.feet).x - along).abs();
            let nearest = self.frames.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
            let sample = nearest.unwrap_or(&self.frames[0]).0;
            set.go_to(sample.tick)?;
            for y in 0..self.height(scale) {
                let offset = dvec2(along, self.high.y - (y as f64 + 0.5) / scale)
                    - self.flat(sample.stance.feet);
                let point = sample.stance.feet + self.axes[0] * offset.x + self.axes[1] * offset.y;
                let colour = colour_at(&set.geometry, point, aside, 1.0 / scale);
                canvas.pixel(MARGIN + x, top + y, colour);
            }
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, top: usize, scale: f64, size: f64) {
        let corner = dvec2(self.low.x, self.high.y);
        let place = |point| {
            dvec2(MARGIN as f64, top as f64) + (self.flat(point) - corner) * dvec2(scale, -scale)
        };
        for (side, (_, colour)) in SIDES.into_iter().enumerate() {
            let path: Vec<_> =
                self.frames.iter().map(|frame| place(frame.1.legs[side].sole)).collect();
            canvas.line(&path, 1.2, blend(colour, PAPER, 0.35));
        }
        let mut last: Option<&Posed> = None;
        for frame in self.frames {
            let apart = |last: &Posed| {
                let share =
                    if last.0.mode == frame.0.mode && frame.0.mode != "vault" { 1.0 } else { 0.6 };
                self.flat(last.1.pelvis).distance(self.flat(frame.1.pelvis))
                    >= share * SPACING * size
            };
            if last.is_none_or(apart) {
                last = Some(frame);
                let capsules = frame.1.capsules();
                let far = blend(SIDES[0].1, PAPER, 0.25);
                for (part, colour) in
                    [(0..5, far), (10..capsules.len(), TRUNK), (5..10, SIDES[1].1)]
                {
                    for &(ends, radius) in &capsules[part] {
                        canvas.line(&ends.map(place), 1.7 * radius * scale, colour);
                        canvas.disc(place(ends[0]), 0.85 * radius * scale, colour);
                    }
                }
            }
        }
        for (side, (_, colour)) in SIDES.into_iter().enumerate() {
            let spells =
                self.frames.chunk_by(|a, b| a.1.legs[side].planted == b.1.legs[side].planted);
            for leg in spells.map(|spell| spell[0].1.legs[side]).filter(|leg| leg.planted) {
                let under = DVec2::Y * 3.0;
                canvas.line(&[place(leg.heel) + under, place(leg.toe) + under], 4.0, colour);
                canvas.disc(place(leg.sole) + under * (4.0 + 3.0 * side as f64), 4.5, colour);
            }
        }
    }
}

/// Draws frames, of which there are some, as a PNG file's bytes.
pub(super) fn draw(
    frames: &[Posed],
    mut set: Set,
    size: f64,
    title: &str,
) -> Result<Vec<u8>, Error> {
    let (mut rows, mut rest) = (Vec::new(), frames);
    while !rest.is_empty() && rows.len() < ROWS {
        let row = Row::take(rest, size);
        rest = &rest[row.frames.len()..];
        rows.push(row);
    }
    let scale = rows
        .iter()
        .map(|row| PANEL_WIDTH as f64 / (row.high.x - row.low.x))
        .fold(LARGEST / size, f64::min);
    let panels: usize = rows.iter().map(|row| row.height(scale) + CAPTION_HEIGHT).sum();
    let mut canvas = Canvas::new(WIDTH, TITLE_HEIGHT + panels + MARGIN);
    canvas.text(title, dvec2(MARGIN as f64, 40.0), 22.0, INK);
    for ((name, colour), x) in SIDES.into_iter().zip([WIDTH - 360, WIDTH - 185]) {
        canvas.disc(dvec2(x as f64, 33.0), 5.5, colour);
        canvas.text(&format!("{name} foot planted"), dvec2(x as f64 + 12.0, 39.0), 17.0, INK);
    }
    let mut top = TITLE_HEIGHT;
    for row in &rows {
        top += CAPTION_HEIGHT;
        let [from, to, end] = [row.frames.first(), row.frames.last(), frames.last()]
            .map(|frame| frame.map_or(0, |frame| frame.0.tick));
        caption(&mut canvas, &format!("From the side, ticks {from} to {to} of {end}"), top, scale);
        row.paint_level(&mut canvas, top, scale, &mut set)?;
        row.draw(&mut canvas, top, scale, size);
        top += row.height(scale);
    }
    Ok(canvas.png())
}
