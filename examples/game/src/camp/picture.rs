//! What a client knows, drawn from above.

use tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, Stroke, Transform};
use traceur::glam::{DVec3, dvec3};
use traceur::{Body, Role, Shape};
use traceur_net::{Client, SceneLevel};

use crate::Result;

/// In pixels.
pub const SIZE: [u32; 2] = [936, 576];
const METRE: f32 = 36.0;

type Rgb = [u8; 3];
const OWN: Rgb = [70, 150, 255];
const PARTNER: Rgb = [90, 220, 220];
const RAIDER: Rgb = [225, 70, 60];
const STUNNED: Rgb = [255, 235, 150];
const WHITE: Rgb = [255; 3];

/// The place on the ground under a pixel.
pub fn ground_at((x, y): (f32, f32)) -> DVec3 {
    let metres = |pixel: f32, size: u32| f64::from((pixel - 0.5 * size as f32) / METRE);
    dvec3(metres(x, SIZE[0]), 0.0, metres(y, SIZE[1]))
}

pub fn draw(
    client: &Client,
    level: &mut SceneLevel,
    aim: DVec3,
    shots: &[[DVec3; 2]],
) -> Result<Pixmap> {
    let mut sheet = Sheet(Pixmap::new(SIZE[0], SIZE[1]).ok_or("the picture has no size")?);
    for piece in level.stage().pieces().iter().filter(|it| !client.is_taken_over(it.id)) {
        sheet.body(&piece.shape, &piece.body);
    }
    client.bodies().for_each(|it| sheet.body(it.shape, &it.body));
    for other in client.remotes(level)? {
        let side = if other.player.is_driven() { RAIDER } else { PARTNER };
        sheet.character(
            other.position,
            other.facing,
            if other.is_stunned { STUNNED } else { side },
        );
    }
    if let Some((drawn, state)) = client.drawn().zip(client.state()) {
        sheet.character(drawn.position, aim, if state.is_stunned() { STUNNED } else { OWN });
    }
    shots.iter().for_each(|&ends| sheet.line(ends, 0.06, STUNNED));
    Ok(sheet.0)
}

struct Sheet(Pixmap);

impl Sheet {
    fn body(&mut self, shape: &Shape, body: &Body) {
        let (bounds, mut path) = (shape.bounds(), PathBuilder::new());
        let (low, high) = (bounds.min, bounds.max);
        for (x, z) in [(low.x, low.z), (high.x, low.z), (high.x, high.z), (low.x, high.z)] {
            let corner = body.pose.to_world(dvec3(x, 0.0, z));
            let add = if path.is_empty() { PathBuilder::move_to } else { PathBuilder::line_to };
            add(&mut path, corner.x as f32, corner.z as f32);
        }
        let colour = match (body.role, body.pose.position.y + high.y) {
            (Role::Door { .. }, _) => [240, 170, 60],
            (Role::Load, _) => [190, 135, 80],
            (_, ..0.1) => [58, 82, 58],
            (_, ..1.5) => [165, 165, 150],
            _ => [36, 34, 38],
        };
        self.fill(path, colour);
    }

    /// A disc that grows as it rises.
    fn character(&mut self, feet: DVec3, facing: DVec3, colour: Rgb) {
        let (radius, mut path) = (0.32 + 0.12 * feet.y.clamp(0.0, 2.0), PathBuilder::new());
        path.push_circle(feet.x as f32, feet.z as f32, radius as f32);
        self.fill(path, colour);
        self.line([feet, feet + facing * (radius + 0.15)], 0.09, WHITE);
    }

    fn fill(&mut self, path: PathBuilder, colour: Rgb) {
        let Some(path) = path.finish() else { return };
        self.0.fill_path(&path, &paint(colour), FillRule::Winding, view(), None);
    }

    fn line(&mut self, [from, to]: [DVec3; 2], width: f32, colour: Rgb) {
        let mut path = PathBuilder::new();
        path.move_to(from.x as f32, from.z as f32);
        path.line_to(to.x as f32, to.z as f32);
        let Some(path) = path.finish() else { return };
        self.0.stroke_path(
            &path,
            &paint(colour),
            &Stroke { width, ..Stroke::default() },
            view(),
            None,
        );
    }
}

fn view() -> Transform {
    Transform::from_scale(METRE, METRE).post_translate(0.5 * SIZE[0] as f32, 0.5 * SIZE[1] as f32)
}

fn paint([red, green, blue]: Rgb) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(Color::from_rgba8(red, green, blue, 255));
    paint
}
