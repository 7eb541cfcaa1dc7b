//! The level from above, with what is over the characters' heads cut away.

use rayon::prelude::*;
use traceur::Role;
use traceur::glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};
use traceur_level::Station;

use super::canvas::{Canvas, Colour, INK, PAPER, blend};
use super::{MARGIN, PANEL_WIDTH, Sample, TEXT_SIZE, WATER, draw_path, tint_of};
use crate::geometry::{Geometry, level_axes};

/// The least and the most height of the panel, in pixels.
const HEIGHTS: [f64; 2] = [280.0, 820.0];
/// The level shown round the paths, in metres.
const SURROUND: f64 = 5.0;
/// How far above and below a character the level is searched, in metres.
const DEPTH: f64 = 200.0;
/// How many of the paths' samples decide the height of the cut.
const CUT_SAMPLES: usize = 160;
/// The share of a path that must be under a roof for the cut to follow its height.
const INDOOR_SHARE: f64 = 0.2;

const VOID: Colour = [252, 252, 253];
const LOW: Colour = [200, 206, 214];
const HIGH: Colour = [234, 237, 241];
const CUT: Colour = [84, 92, 106];

/// What one pixel shows.
#[derive(Clone, Copy)]
struct Spot {
    height: f64,
    /// How much the surface faces the light, less what level ground does.
    light: f64,
    /// Rise over run.
    slope: f64,
    tint: Option<Colour>,
    is_cut: bool,
}

pub(super) struct Plan {
    /// The directions in the world that are right, down and out of the picture.
    axes: [DVec3; 3],
    /// The top left corner, along the first two axes.
    corner: DVec2,
    size: DVec2,
    /// Pixels per metre.
    pub scale: f64,
}

impl Plan {
    pub(crate) fn new(tracks: &[&[Sample]], geometry: &Geometry) -> Self {
        let up = tracks.first().map_or(DVec3::Y, |track| track[0].stance.up);
        let [east, south] = level_axes(up);
        let flat = |point: DVec3| dvec2(point.dot(east), point.dot(south));
        let span = |points: &mut dyn Iterator<Item = DVec3>| {
            points.map(|point| [flat(point); 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
        };
        let level = span(&mut geometry.bounds().into_iter().flat_map(|bounds| bounds.vertices()));
        let paths = span(&mut tracks.iter().copied().flatten().map(|sample| sample.stance.feet));
        let [low, high] = paths.or(level).unwrap_or_default();
        let [mut low, mut high] = [low - SURROUND, high + SURROUND];
        // A level little larger than the run is shown whole.
        if let (Some([min, max]), Some([from, to])) = (level, paths)
            && (max - min).cmplt((high - low) * 1.5).all()
        {
            [low, high] = [min.min(from) - 1.0, max.max(to) + 1.0];
        }
        let scale = (dvec2(PANEL_WIDTH as f64, HEIGHTS[1]) / (high - low)).min_element().min(60.0);
        let size = dvec2(PANEL_WIDTH as f64, ((high - low).y * scale).max(HEIGHTS[0]).round());
        Self { axes: [east, south, up], corner: (low + high - size / scale) / 2.0, size, scale }
    }

    pub(crate) fn height(&self) -> usize {
        self.size.y as usize
    }

    fn view(&self, point: DVec3) -> DVec3 {
        DVec3::from_array(self.axes.map(|axis| axis.dot(point)))
    }

    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        top: usize,
        tracks: &[&[Sample]],
        geometry: &Geometry,
        stations: &[Station],
    ) {
        let heads = self.cut_heights(tracks, geometry);
        let spots: Vec<Option<Spot>> = (0..PANEL_WIDTH * self.height())
            .into_par_iter()
            .map(|index| {
                let pixel = dvec2((index % PANEL_WIDTH) as f64, (index / PANEL_WIDTH) as f64);
                self.look_down(self.corner + (pixel + 0.5) / self.scale, &heads, geometry)
            })
            .collect();
        self.shade(canvas, top, &spots);

        let origin = dvec2(MARGIN as f64, top as f64);
        let place = |point| origin + (self.view(point).xy() - self.corner) * self.scale;
        for track in tracks {
            let points: Vec<_> =
                track.iter().map(|sample| (place(sample.stance.feet), sample)).collect();
            draw_path(canvas, &points);
            for Sample { stance, build, .. } in [track[0], track[track.len() - 1]] {
                let (outline, front) = (build.outline(), build.front.as_dvec3());
                if outline.is_capsule() {
                    continue;
                }
                let rings = outline.rings(stance.height);
                let ring = &rings[rings.len() / 2];
                let round = ring
                    .iter()
                    .chain(&ring[..1])
                    .map(|it| place(stance.feet + stance.up.cross(front) * it.x + front * it.z));
                canvas.line(&Vec::from_iter(round), 1.2, INK);
            }
            canvas.disc(points[0].0, 6.5, INK);
            canvas.disc(points[0].0, 4.5, PAPER);
            canvas.disc(points[points.len() - 1].0, 5.0, INK);
        }
        let marks = stations.iter().map(|station| (station.name.as_str(), place(station.position)));
        label(canvas, marks, [origin, origin + self.size]);
    }

    /// Points, in view, that the cut goes through: one above all heads, or many when indoors.
    fn cut_heights(&self, tracks: &[&[Sample]], geometry: &Geometry) -> Vec<DVec3> {
        let samples = || tracks.iter().copied().flatten().map(|sample| sample.stance);
        let heads: Vec<DVec3> = (samples().step_by(samples().count() / CUT_SAMPLES + 1))
            .map(|stance| stance.feet + stance.up * stance.height * 0.9)
            .collect();
        let is_roofed = |head: &&DVec3| {
            geometry.first_hit([**head, **head + self.axes[2] * DEPTH], u32::MAX).is_some()
        };
        if heads.iter().filter(is_roofed).count() as f64 > heads.len() as f64 * INDOOR_SHARE {
            return heads.into_iter().map(|head| self.view(head)).collect();
        }
        let highest = heads.into_iter().map(|head| self.view(head).z).reduce(f64::max);
        let level_top = || geometry.bounds().map_or(0.0, |bounds| self.view(bounds.maxs).z);
        vec![DVec3::Z * (highest.unwrap_or_else(level_top) + DEPTH / 4.0)]
    }

    fn look_down(&self, at: DVec2, heads: &[DVec3], geometry: &Geometry) -> Option<Spot> {
        // The nearest heads count for nearly everything, yet the cut has no steps in it.
        let weighted = heads.iter().map(|head| {
            let nearness = 1.0 / (head.xy().distance_squared(at) + 0.25);
            dvec2(head.z, 1.0) * nearness * nearness * nearness
        });
        let sum: DVec2 = weighted.sum();
        let cut = sum.x / sum.y;
        let [east, south, up] = self.axes;
        let eye = east * at.x + south * at.y + up * cut;
        let line = [eye, eye - up * DEPTH];
        let pixel = 1.0 / self.scale;
        if geometry.clearance([eye; 2], u32::MAX, pixel) < pixel {
            return Some(Spot { height: cut, light: 0.0, slope: 0.0, tint: None, is_cut: true });
        }
        let (span, piece) = geometry.first_hit(line, u32::MAX)?;
        let mut tint = tint_of(piece);
        for water in geometry.along(line).filter(|piece| piece.body.role == Role::Water) {
            water.spans(line, |wet| {
                if wet.enter < span.enter && wet.leave > 0.0 {
                    tint = Some(WATER);
                }
            });
        }
        let normal = self.view(span.normal);
        let sun = dvec3(-0.45, -0.45, 0.77);
        Some(Spot {
            height: cut - span.enter * DEPTH,
            light: normal.dot(sun) - sun.z,
            slope: normal.xy().length() / normal.z.max(0.2),
            tint,
            is_cut: false,
        })
    }

    /// Paints the spots: lighter as they rise, with edges, and shadows from the top left.
    fn shade(&self, canvas: &mut Canvas, top: usize, spots: &[Option<Spot>]) {
        let mut floors: Vec<f64> = (spots.iter().step_by(97).flatten())
            .filter_map(|spot| (!spot.is_cut).then_some(spot.height))
            .collect();
        floors.sort_by(f64::total_cmp);
        let rank =
            |share: f64| floors.get((floors.len() as f64 * share) as usize).copied().unwrap_or(0.0);
        let (low, range) = (rank(0.03), (rank(0.99) - rank(0.03)).max(2.0));
        let pixel = 1.0 / self.scale;
        let mut shadow_line = vec![f64::MIN; spots.len()];
        for (index, spot) in spots.iter().enumerate() {
            let (x, y) = (index % PANEL_WIDTH, index / PANEL_WIDTH);
            let Some(spot) = spot else {
                canvas.pixel(MARGIN + x, top + y, VOID);
                continue;
            };
            let sunward = (x > 0 && y > 0).then(|| shadow_line[index - PANEL_WIDTH - 1]);
            let cast = sunward.map_or(f64::MIN, |line| line - 4.0 * pixel);
            shadow_line[index] = cast.max(spot.height);
            let around = [
                (x > 0).then(|| index - 1),
                (x + 1 < PANEL_WIDTH).then_some(index + 1),
                index.checked_sub(PANEL_WIDTH),
                Some(index + PANEL_WIDTH),
            ];
            let is_edge =
                around.into_iter().flatten().filter_map(|next| spots.get(next)).any(|next| {
                    next.is_none_or(|next| {
                        spot.height - next.height > 0.03 + 1.5 * pixel * spot.slope.max(next.slope)
                    })
                });
            let mut colour = blend(LOW, HIGH, (spot.height - low) / range);
            colour = spot.tint.map_or(colour, |tint| blend(colour, tint, 0.8));
            colour = blend(blend(colour, PAPER, spot.light * 1.5), CUT, -spot.light * 0.6);
            colour = blend(colour, CUT, if cast > spot.height { 0.2 } else { 0.0 });
            colour = blend(colour, CUT, if is_edge { 0.65 } else { 0.0 });
            canvas.pixel(MARGIN + x, top + y, if spot.is_cut { CUT } else { colour });
        }
    }
}

/// Writes each name near its point, where it hides no other name and stays in the panel.
fn label<'a>(
    canvas: &mut Canvas,
    marks: impl Iterator<Item = (&'a str, DVec2)>,
    [min, max]: [DVec2; 2],
) {
    let mut taken: Vec<[DVec2; 2]> = Vec::new();
    for (name, point) in marks.filter(|(_, point)| point.cmpge(min).all() && point.cmple(max).all())
    {
        let size = dvec2(canvas.text_width(name, TEXT_SIZE), TEXT_SIZE + 3.0);
        let left = (point.x - size.x / 2.0).min(max.x - size.x).max(min.x);
        let mut places =
            [-30.0, 12.0, -48.0, 30.0].map(|drop| dvec2(left, point.y + drop)).into_iter();
        let free = places.find(|&corner| {
            let apart = |[low, high]: &[DVec2; 2]| {
                corner.cmpgt(*high).any() || (corner + size).cmplt(*low).any()
            };
            corner.y >= min.y && corner.y + size.y <= max.y && taken.iter().all(apart)
        });
        canvas.disc(point, 3.5, INK);
        if let Some(corner) = free {
            canvas.text(name, corner + DVec2::Y * (TEXT_SIZE - 1.0), TEXT_SIZE, INK);
            taken.push([corner - DVec2::X * 6.0, corner + size + DVec2::X * 6.0 - DVec2::Y]);
        }
    }
}
