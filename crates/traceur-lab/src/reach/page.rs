//! The report as one HTML page.

use serde_json::json;
use traceur::glam::DVec3;

use super::explored::Reach;
use super::grid::{CELL, middle_of};
use super::overlay::colour_of;
use super::report::ReachReport;
use crate::maneuver::Means;

/// How much of the level is drawn round the places, in metres.
const SURROUND: f64 = 25.0;
/// The most triangles on a page, which a browser must draw. The smallest are left out.
const TRIANGLES: usize = 400_000;

/// Keeps rounding from moving a place into the next cell, which would leave a hole in the map.
fn inside_cell(point: DVec3) -> DVec3 {
    let (middle, most) = (middle_of(point), 0.48 * CELL);
    point.clamp(middle - most, middle + most)
}

/// A page with a map of the report, which needs no other file.
pub fn reach_page(reach: &Reach, report: &ReachReport, title: &str) -> String {
    let centimetres = |point: DVec3| (point * 100.0).round().as_i64vec3().to_array();
    let positions = report.places.iter().map(|place| place.position);
    let low = positions.clone().fold(DVec3::MAX, DVec3::min) - SURROUND;
    let high = positions.fold(DVec3::MIN, DVec3::max) + SURROUND;
    let mut near = Vec::new();
    for piece in reach.venue.set.geometry.pieces().iter().filter(|it| it.is_solid_to(u32::MAX)) {
        for triangle in piece.form.surface().iter() {
            let [a, b, c] = triangle.map(|corner| piece.body.pose.to_world(corner));
            if a.min(b).min(c).cmple(high).all() && a.max(b).max(c).cmpge(low).all() {
                near.push([a, b, c]);
            }
            if near.len() > TRIANGLES {
                let smallness = |&[a, b, c]: &[DVec3; 3]| -(b - a).cross(c - a).length_squared();
                near.select_nth_unstable_by(TRIANGLES / 2, |a, b| {
                    smallness(a).total_cmp(&smallness(b))
                });
                near.truncate(TRIANGLES / 2);
            }
        }
    }
    let level: Vec<i64> = near.into_iter().flatten().flat_map(centimetres).collect();
    let places = report.places.iter().flat_map(|place| {
        centimetres(inside_cell(place.position))
            .into_iter()
            .chain([place.means.rank() as i64, place.trapped.into()])
    });
    let used =
        report.places.iter().map(|it| it.means).chain(report.links.iter().map(|it| it.means));
    let listed = used.map(|means| means.rank() + 1).fold(Means::ALL.len(), usize::max);
    let moves =
        Means::every().take(listed).map(|it| json!({ "name": it, "colour": colour_of(it) }));
    let data = json!({
        "title": title, "cell": report.resolution.cell, "limits": report.resolution.to_string(),
        "moves": Vec::from_iter(moves), "places": Vec::from_iter(places), "level": level,
        "findings": report.findings, "links": report.links, "comparison": report.comparison,
        "from": reach.venue.start.at(),
    });
    // With no `<` in it, nothing from a level file can end the element that holds it.
    let data = data.to_string().replace('<', "\\u003c");
    (include_str!("page.html").replace("/*SCRIPT*/", include_str!("page.js")))
        .replace("/*DATA*/", &data)
}
