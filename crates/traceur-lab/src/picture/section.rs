//! The level cut along one character's path and laid out flat, in rows like text.

use traceur::glam::{DVec2, DVec3, dvec2};
use traceur_level::Scene;

use super::canvas::{Canvas, FAINT_INK, INK, blend};
use super::cut::{SKY, colour_at};
use super::{MARGIN, PANEL_WIDTH, Sample, TEXT_SIZE, draw_path};
use crate::Error;
use crate::audit::Stance;
use crate::geometry::{Geometry, level_axes};
use crate::run::Set;

/// The level shown before the start and after the end, in metres.
const LEAD: f64 = 2.0;
/// The level shown under the feet and over the head, in metres.
const BELOW: f64 = 0.9;
const ABOVE: f64 = 0.5;
/// The deepest floor under the feet that is shown, such as a pit's, in metres.
const DEEPEST_FLOOR: f64 = 8.0;
/// Pixels per metre: enough to make out a stair, and the most worth having.
const SCALES: [f64; 2] = [24.0, 60.0];
/// The most rows of all sections together, and the most pixels that a path may rise in one.
const ROWS: usize = 4;
const TALLEST: f64 = 480.0;
/// The space between rows, in pixels.
const GUTTER: usize = 10;
/// How near, in metres, a path must pass a station for it to be named.
const STATION_REACH: f64 = 1.5;

/// A sample with its place in the section: the distance travelled on the level, and the rise.
#[derive(Clone, Copy)]
struct Unrolled {
    at: DVec2,
    sample: Sample,
    /// How far under the feet the floor is, if there is one to show.
    drop: f64,
}

struct Row {
    /// The top left corner, in the section's metres.
    corner: DVec2,
    height: usize,
}

pub(super) struct Section {
    /// The path, with one made-up point before it and one after.
    points: Vec<Unrolled>,
    rows: Vec<Row>,
    /// Pixels per metre.
    pub scale: f64,
}

impl Section {
    /// Lays out a track, which is not empty, as one of `sections` that share the picture.
    pub(crate) fn new(track: &[Sample], sections: usize, geometry: &Geometry) -> Self {
        let mut points = unroll(track);
        for point in &mut points {
            let Stance { feet, up, .. } = point.sample.stance;
            let floor = geometry.first_hit([feet, feet - up * DEEPEST_FLOOR], u32::MAX);
            point.drop = floor.map_or(0.0, |(span, _)| span.enter * DEEPEST_FLOOR);
        }
        let length = points[points.len() - 1].at.x;
        let [low, high] = rise_of(&points);
        let width = PANEL_WIDTH as f64;
        let rows = (length * SCALES[0] / width).ceil().min((ROWS / sections) as f64);
        let scale = (rows * width / length).min(SCALES[1]).min(TALLEST / (high - low));
        let starts = (0..rows as usize).map(|row| row as f64 * width / scale);
        let rows = starts.take_while(|&start| start < length).map(|start| {
            let first = points.partition_point(|point| point.at.x < start).saturating_sub(1);
            let last = points.partition_point(|point| point.at.x <= start + width / scale);
            let [low, high] = rise_of(&points[first..points.len().min(last + 1)]);
            let top = high + (TEXT_SIZE + 6.0) / scale;
            Row { corner: dvec2(start, top), height: ((top - low) * scale).ceil() as usize }
        });
        Self { rows: rows.collect(), points, scale }
    }

    pub(crate) fn height(&self) -> usize {
        self.rows.iter().map(|row| row.height + GUTTER).sum::<usize>() - GUTTER
    }

    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        mut top: usize,
        scene: &Scene,
        set: &mut Set,
    ) -> Result<(), Error> {
        let path = &self.points[1..self.points.len() - 1];
        let nearest = |to: DVec3| {
            let distance = |point: &Unrolled| point.sample.stance.feet.distance(to);
            path.iter()
                .filter(|point| distance(point) < STATION_REACH)
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        };
        let mut marks: Vec<(&str, &Unrolled)> = (scene.stations.iter())
            .filter_map(|station| Some((station.name.as_str(), nearest(station.position)?)))
            .collect();
        marks.sort_by(|a, b| a.1.at.x.total_cmp(&b.1.at.x));
        if marks.is_empty() {
            marks.push(("", &path[0]));
        }
        for row in &self.rows {
            self.paint_level(canvas, top, row, set)?;
            let origin = dvec2(MARGIN as f64, top as f64);
            let place = |at: DVec2| origin + (at - row.corner) * dvec2(self.scale, -self.scale);
            let is_in_row = |point: &&Unrolled| {
                (0.0..=PANEL_WIDTH as f64).contains(&(place(point.at).x - origin.x))
            };
            let (mut written, mut names) = (0.0, Vec::new());
            for &(name, point) in marks.iter().filter(|(_, point)| is_in_row(point)) {
                let feet = place(point.at);
                let (outline, height) = (point.sample.build.outline(), point.sample.stance.height);
                let side = outline
                    .rings(height)
                    .into_iter()
                    .map(|ring| dvec2(ring[0].z, -ring[0].y) * self.scale);
                let round = side
                    .clone()
                    .chain(side.clone().rev().map(|it| it.with_x(-it.x)))
                    .chain(side.take(1));
                canvas.line(
                    &Vec::from_iter(round.map(|it| feet + it)),
                    1.2,
                    blend(SKY, FAINT_INK, 0.55),
                );
                let width = canvas.text_width(name, TEXT_SIZE);
                let left = (feet.x - width / 2.0)
                    .max(origin.x)
                    .max(written)
                    .min(origin.x + PANEL_WIDTH as f64 - width);
                names.push((name, dvec2(left, feet.y - height * self.scale - 8.0)));
                written = left + width + 10.0;
            }
            let shown: Vec<_> = path
                .iter()
                .filter(is_in_row)
                .map(|point| (place(point.at), &point.sample))
                .collect();
            draw_path(canvas, &shown);
            names.into_iter().for_each(|(name, at)| canvas.text(name, at, TEXT_SIZE, INK));
            top += row.height + GUTTER;
        }
        Ok(())
    }

    /// Paints each column with the level as it was when the character passed.
    fn paint_level(
        &self,
        canvas: &mut Canvas,
        top: usize,
        row: &Row,
        set: &mut Set,
    ) -> Result<(), Error> {
        for x in 0..PANEL_WIDTH {
            let travelled = row.corner.x + (x as f64 + 0.5) / self.scale;
            let next = self.points.partition_point(|point| point.at.x < travelled).max(1);
            let Some(&[from, to]) = self.points.get(next - 1..=next) else { break };
            let share = if to.sample.placed {
                0.0
            } else {
                (travelled - from.at.x) / (to.at.x - from.at.x)
            };
            let feet = from.sample.stance.feet.lerp(to.sample.stance.feet, share);
            let rise = from.at.lerp(to.at, share).y;
            let ahead = to.sample.stance.feet - from.sample.stance.feet;
            let aside = ahead.cross(to.sample.stance.up).normalize_or_zero();
            set.go_to(to.sample.tick)?;
            for y in 0..row.height {
                let above = row.corner.y - (y as f64 + 0.5) / self.scale - rise;
                let point = feet + to.sample.stance.up * above;
                let colour = colour_at(&set.geometry, point, aside, 1.0 / self.scale);
                canvas.pixel(MARGIN + x, top + y, colour);
            }
        }
        Ok(())
    }
}

/// The lowest and highest rise to show for some points.
fn rise_of(points: &[Unrolled]) -> [f64; 2] {
    let lows = points.iter().map(|point| point.at.y - point.drop - BELOW);
    let highs = points.iter().map(|point| point.at.y + point.sample.stance.height + ABOVE);
    [lows.fold(f64::MAX, f64::min), highs.fold(f64::MIN, f64::max)]
}

fn unroll(track: &[Sample]) -> Vec<Unrolled> {
    let level_step = |pair: &[Sample]| match pair[1].placed {
        true => DVec3::ZERO,
        false => {
            (pair[1].stance.feet - pair[0].stance.feet).reject_from_normalized(pair[1].stance.up)
        }
    };
    let mut headings =
        track.windows(2).map(level_step).filter(|step| step.length() > 1e-4).map(DVec3::normalize);
    let first_heading = headings.next().unwrap_or(level_axes(track[0].stance.up)[0]);
    let last_heading = headings.next_back().unwrap_or(first_heading);
    let shifted = |mut sample: Sample, by: DVec3| {
        sample.stance.feet += by;
        Sample { placed: false, ..sample }
    };
    let mut at = dvec2(LEAD, 0.0);
    let unrolled = |at, sample| Unrolled { at, sample, drop: 0.0 };
    let mut points = vec![
        unrolled(DVec2::ZERO, shifted(track[0], -first_heading * LEAD)),
        unrolled(at, shifted(track[0], DVec3::ZERO)),
    ];
    for pair in track.windows(2) {
        at += dvec2(
            level_step(pair).length(),
            (pair[1].stance.feet - pair[0].stance.feet).dot(pair[1].stance.up),
        );
        points.push(unrolled(at, pair[1]));
    }
    points
        .push(unrolled(at + DVec2::X * LEAD, shifted(track[track.len() - 1], last_heading * LEAD)));
    points
}
