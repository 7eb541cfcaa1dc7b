//! The report as one HTML page.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;
use traceur::Mode;
use traceur::glam::DVec3;

use super::explored::Reach;
use super::found::Node;
use super::grid::{CELL, middle_of};
use super::job::Act;
use super::movers::is_door;
use super::overlay::colour_of;
use super::report::{OffMeshLink, ReachReport};
use crate::geometry::Piece;
use crate::maneuver::Means;

/// How much of the level is drawn round the places, in metres.
const SURROUND: f64 = 25.0;
/// The most triangles on a page, which a browser must draw. The smallest are left out.
const TRIANGLES: usize = 400_000;
/// How far apart the points of a flight are, in metres.
const FLIGHT_STEP: f64 = 0.4;

/// Keeps rounding from moving a place into the next cell, which would leave a hole in the map.
fn inside_cell(point: DVec3) -> DVec3 {
    let (middle, most) = (middle_of(point), 0.48 * CELL);
    point.clamp(middle - most, middle + most)
}

fn centimetres(point: DVec3) -> [i64; 3] {
    (point * 100.0).round().as_i64vec3().to_array()
}

/// What the page's script reads. Its long lists would be slow to make JSON values of.
#[derive(Serialize)]
struct Data<'a> {
    places: Vec<i64>,
    level: Vec<i64>,
    flights: BTreeMap<usize, Vec<i64>>,
    links: &'a [OffMeshLink],
    #[serde(flatten)]
    rest: serde_json::Value,
}

/// What is drawn in a colour of its own.
#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Level,
    Door,
    Deadly,
}

impl Reach {
    fn layer_of(&self, piece: &Piece) -> Option<Layer> {
        match self.solid_of(piece.id) {
            Some(solid) if solid.trigger.deadly => Some(Layer::Deadly),
            Some(solid) if is_door(solid) && !solid.sensor => Some(Layer::Door),
            _ => piece.is_solid_to(u32::MAX).then_some(Layer::Level),
        }
    }

    /// The points on the way to a node from the place before, unless that is one plain step.
    fn flight(&self, node: &Node) -> Option<Vec<i64>> {
        let (from, act) = &node.origin;
        if matches!(act, Act::Walk(..)) && self.at(*from).distance(node.moment.at()) < 3.0 * CELL {
            return None;
        }
        let (mut rehearsal, mut now) = (self.venue.rehearsal(), self.start_at(*from));
        let mut points = vec![now.at()];
        for (_, at) in rehearsal.track(&mut now, |it, now| _ = act.play(it, now)) {
            points.extend((at.distance(points[points.len() - 1]) > FLIGHT_STEP).then_some(at));
        }
        self.venue.end(rehearsal);
        Some(points.into_iter().chain([now.at()]).flat_map(centimetres).collect())
    }
}

/// A page that shows the level and the report, and needs no other file. Its commands call the level `title`.
pub fn reach_page(reach: &Reach, report: &ReachReport, title: &str) -> String {
    reach_page_with(reach, report, title, &["traceur", "reach", title])
}

/// As [`reach_page`], with the words of the command that reads this level with these dials, short of `--from`.
pub fn reach_page_with(
    reach: &Reach,
    report: &ReachReport,
    title: &str,
    command: &[impl AsRef<str>],
) -> String {
    let nodes = &reach.found.nodes;
    let flights = nodes
        .par_iter()
        .enumerate()
        .skip(1)
        .filter_map(|(place, it)| Some((place, reach.flight(it)?)));
    let zones =
        reach.found.zones.iter().map(|(&zone, node)| (Some(&reach.zones[zone as usize]), node));
    let ends = zones.chain(reach.found.goal.iter().map(|node| (None, node))).map(|(zone, node)| {
        json!({
            "zone": zone.map(|it| &it.name), "position": zone.map(|it| it.center).or(reach.goal),
            "forbidden": zone.is_some_and(|it| it.is_forbidden), "place": node.origin.0,
            "flight": reach.flight(node).unwrap_or(centimetres(node.moment.at()).into()),
        })
    });
    let positions = report.places.iter().map(|place| place.position);
    let low = positions.clone().fold(DVec3::MAX, DVec3::min) - SURROUND;
    let high = positions.fold(DVec3::MIN, DVec3::max) + SURROUND;
    let mut near = Vec::new();
    for piece in reach.venue.set.geometry.pieces() {
        let Some(layer) = reach.layer_of(piece) else { continue };
        for triangle in piece.form.surface().iter() {
            let [a, b, c] = triangle.map(|corner| piece.body.pose.to_world(corner));
            if a.min(b).min(c).cmple(high).all() && a.max(b).max(c).cmpge(low).all() {
                near.push((layer, [a, b, c]));
            }
            if near.len() > TRIANGLES {
                let smallness =
                    |&(_, [a, b, c]): &(_, [DVec3; 3])| -(b - a).cross(c - a).length_squared();
                near.select_nth_unstable_by(TRIANGLES / 2, |a, b| {
                    smallness(a).total_cmp(&smallness(b))
                });
                near.truncate(TRIANGLES / 2);
            }
        }
    }
    let [level, doors, deadly] = [Layer::Level, Layer::Door, Layer::Deadly].map(|layer| {
        let triangles = near.iter().filter(|it| it.0 == layer);
        Vec::from_iter(triangles.flat_map(|it| it.1).flat_map(centimetres))
    });
    let places = report.places.iter().zip(nodes).flat_map(|(place, node)| {
        let (swims, before) = (node.moment.state.mode() == Mode::Swim, node.origin.0 as i64);
        let rest = [
            place.means.rank() as i64,
            place.trapped.into(),
            swims.into(),
            place.repeat.into(),
            before,
        ];
        centimetres(inside_cell(place.position)).into_iter().chain(rest)
    });
    let used =
        report.places.iter().map(|it| it.means).chain(report.links.iter().map(|it| it.means));
    let listed = used.map(|means| means.rank() + 1).fold(Means::ALL.len(), usize::max);
    let moves =
        Means::every().take(listed).map(|it| json!({ "name": it, "colour": colour_of(it) }));
    let notes = report.notes.iter().map(|note| format!("Note: {note}. "));
    let limits = String::from_iter(notes.chain([report.resolution.to_string()]));
    let rest = json!({
        "title": title, "cell": report.resolution.cell, "limits": limits,
        "moves": Vec::from_iter(moves),
        "doors": doors, "deadly": deadly,
        "findings": report.findings, "comparison": report.comparison,
        "from": reach.venue.start.at(), "ends": Vec::from_iter(ends),
        "command": Vec::from_iter(command.iter().map(AsRef::as_ref)),
    });
    let (places, flights) = (places.collect(), flights.collect());
    let data = Data { places, level, flights, links: &report.links, rest };
    // With no `<` in it, nothing from a level file can end the element that holds it.
    let data = serde_json::to_string(&data).unwrap_or_default().replace('<', "\\u003c");
    (include_str!("page.html")
        .replace("/*SCRIPT*/", &[include_str!("view.js"), include_str!("page.js")].concat()))
    .replace("/*DATA*/", &data)
}
