//! Lines, discs and text on a bitmap, in pixels from the top left.

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};
use traceur::glam::DVec2;
use ttf_parser::{Face, OutlineBuilder};

/// Red, green and blue.
pub(super) type Colour = [u8; 3];

pub(super) const PAPER: Colour = [255, 255, 255];
pub(super) const INK: Colour = [33, 37, 46];
pub(super) const FAINT_INK: Colour = [104, 112, 125];

/// The colour a share of the way from one to another.
pub(super) fn blend(from: Colour, to: Colour, share: f64) -> Colour {
    let share = share.clamp(0.0, 1.0);
    [0, 1, 2].map(|i| (f64::from(from[i]) * (1.0 - share) + f64::from(to[i]) * share).round() as u8)
}

pub(super) struct Canvas {
    pixmap: Pixmap,
    font: Face<'static>,
}

impl Canvas {
    pub(crate) fn new(width: usize, height: usize) -> Self {
        let mut pixmap =
            Pixmap::new(width as u32, height as u32).expect("the layout bounds both sides");
        pixmap.fill(tiny_skia::Color::WHITE);
        let font = Face::parse(dejavu::sans::regular(), 0).expect("the embedded font is whole");
        Self { pixmap, font }
    }

    pub(crate) fn png(&self) -> Vec<u8> {
        self.pixmap.encode_png().expect("writing to memory cannot fail")
    }

    pub(crate) fn pixel(&mut self, x: usize, y: usize, colour: Colour) {
        let start = (y * self.pixmap.width() as usize + x) * 4;
        self.pixmap.data_mut()[start..start + 3].copy_from_slice(&colour);
    }

    pub(crate) fn line(&mut self, points: &[DVec2], width: f64, colour: Colour) {
        let mut builder = PathBuilder::new();
        for point in points.iter().map(|point| point.as_vec2()) {
            let reach =
                if builder.is_empty() { PathBuilder::move_to } else { PathBuilder::line_to };
            reach(&mut builder, point.x, point.y);
        }
        self.stroke(builder.finish(), width, colour);
    }

    pub(crate) fn disc(&mut self, centre: DVec2, radius: f64, colour: Colour) {
        let centre = centre.as_vec2();
        self.fill(PathBuilder::from_circle(centre.x, centre.y, radius as f32), colour);
    }

    /// Writes text from the left end of its baseline, on a halo that keeps it legible anywhere.
    pub(crate) fn text(&mut self, text: &str, start: DVec2, size: f64, colour: Colour) {
        let path = self.outline(text, start, size).0;
        self.stroke(path.clone(), 3.5, PAPER);
        self.fill(path, colour);
    }

    pub(crate) fn text_width(&self, text: &str, size: f64) -> f64 {
        f64::from(self.outline(text, DVec2::ZERO, size).1)
    }

    /// The path of a text, and the x at which it ends.
    fn outline(&self, text: &str, start: DVec2, size: f64) -> (Option<Path>, f32) {
        let scale = size as f32 / f32::from(self.font.units_per_em());
        let (mut whole, mut at) = (PathBuilder::new(), start.as_vec2());
        for glyph in text.chars().map(|letter| self.font.glyph_index(letter).unwrap_or_default()) {
            let mut pen = Pen(PathBuilder::new());
            self.font.outline_glyph(glyph, &mut pen);
            // A glyph's y points up.
            let place = Transform::from_row(scale, 0.0, 0.0, -scale, at.x, at.y);
            if let Some(path) = pen.0.finish().and_then(|path| path.transform(place)) {
                whole.push_path(&path);
            }
            at.x += f32::from(self.font.glyph_hor_advance(glyph).unwrap_or(0)) * scale;
        }
        (whole.finish(), at.x)
    }

    fn fill(&mut self, path: Option<Path>, colour: Colour) {
        let Some(path) = path else { return };
        let paint = paint(colour);
        self.pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
    }

    fn stroke(&mut self, path: Option<Path>, width: f64, colour: Colour) {
        let Some(path) = path else { return };
        let stroke = Stroke {
            width: width as f32,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        self.pixmap.stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
    }
}

fn paint([red, green, blue]: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

/// Turns a glyph's outline into a path.
struct Pen(PathBuilder);

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
