//! Goals, forbidden zones, teleporters and launchers, and the leaps that are aimed at those which no walk touches.

use traceur::glam::DVec3;
use traceur::{Aabb, BodyId, Mode};
use traceur_level::{Scene, Solid};

use super::explored::Reach;
use super::grid::{CELL, sector_of};
use super::hash::HashMap;
use super::job::{Job, Site, Target};
use crate::error::Error;
use crate::geometry::{Geometry, level_axes};
use crate::maneuver::{Gait, Hold, Means, Venue};
use crate::repertoire::{Obstacle, Skill};

/// How far away on the level a zone is aimed at: from a wall, open floor or water, and an edge (m).
const WALL_RANGE: f64 = 1.5;
const FLOOR_RANGE: f64 = 10.0;
const EDGE_RANGE: f64 = 45.0;
/// The directions round a zone that each get their own tries.
const SECTORS: f64 = 8.0;
/// A try is repeated only from a place that is this much nearer the zone's height, in metres.
const BETTER: f64 = 0.05;
/// The step by which the way to a zone's surface is found, in metres.
const NUDGE: f64 = 1e-3;

/// Whether a scene has a sensor whose name starts with `goal`, as a map's exit does.
pub fn has_goal(scene: &Scene) -> bool {
    scene.solids.iter().any(|solid| is_forbidden(solid) == Some(false))
}

/// Gives none for a solid that is no zone.
pub(super) fn is_forbidden(solid: &Solid) -> Option<bool> {
    is_named_forbidden(solid.name.as_ref()?).filter(|_| solid.sensor)
}

/// Gives none for a name that is no zone's.
pub(super) fn is_named_forbidden(name: &str) -> Option<bool> {
    let name = name.trim_start().to_lowercase();
    (name.starts_with("goal") || name.starts_with("forbidden")).then(|| !name.starts_with("goal"))
}

/// Whether it teleports or launches whoever is in it.
pub(super) fn sends(solid: &Solid) -> bool {
    solid.trigger.teleport.or(solid.trigger.launch).is_some() && !solid.trigger.deadly
}

/// A sensor that is worth touching: one that sends, or whose name starts with `goal` or `forbidden`.
pub(super) struct Zone {
    pub name: String,
    pub center: DVec3,
    pub bounds: Aabb,
    pub is_forbidden: bool,
    pub bodies: Vec<BodyId>,
}

impl Zone {
    /// Finds a scene's zones, and has the venue watch them.
    pub(super) fn mark(scene: &Scene, venue: &mut Venue) -> Result<Vec<Self>, Error> {
        let mut zones = Vec::new();
        for (index, solid) in scene.solids.iter().enumerate() {
            let Some(is_forbidden) = is_forbidden(solid) else { continue };
            let zone = Self { is_forbidden, ..Self::of(index, solid, venue) };
            if zones.len() == u64::BITS as usize || zone.bodies.is_empty() {
                return Err(Error::invalid(format!(
                    "zone `{}`: a level may have 64 zones, all there from the start",
                    zone.name
                )));
            }
            venue.zones.extend(zone.bodies.iter().map(|&id| (id, 1 << zones.len())));
            zones.push(zone);
        }
        Ok(zones)
    }

    pub(super) fn senders(scene: &Scene, venue: &Venue) -> Vec<Self> {
        let solids = scene.solids.iter().enumerate().filter(|it| sends(it.1));
        solids.map(|(index, solid)| Self::of(index, solid, venue)).collect()
    }

    fn of(index: usize, solid: &Solid, venue: &Venue) -> Self {
        let pieces = venue.set.stage.pieces().iter().filter(|it| it.solid == Some(index));
        let bodies = Vec::from_iter(pieces.clone().map(|piece| piece.id));
        let boxes = pieces.map(|piece| piece.shape.bounds().transformed(&piece.body.pose));
        let (name, bounds) =
            (solid.name.clone().unwrap_or_default(), boxes.fold(Aabb::EMPTY, Aabb::union));
        Self { name, center: bounds.center(), bounds, is_forbidden: false, bodies }
    }

    /// Its point that is nearest to another, if that is within a range.
    pub(super) fn nearest(&self, to: DVec3, range: f64, geometry: &Geometry) -> Option<DVec3> {
        let pieces = self.bodies.iter().filter_map(|&id| geometry.piece(id));
        let near =
            pieces.filter(|it| to.clamp(it.bounds.mins, it.bounds.maxs).distance(to) < range);
        let points = near.map(|piece| {
            let far = |at: DVec3| piece.distance([at, at], 2.0 * range);
            let here = far(to);
            let slope = DVec3::from_array(DVec3::AXES.map(|axis| far(to + axis * NUDGE) - here));
            to - slope.normalize_or_zero() * here
        });
        points.min_by(|a, b| a.distance(to).total_cmp(&b.distance(to)))
    }
}

/// The least difference in height that each skill has been tried over: by target, skill, kind of
/// take-off, band of distances and direction.
#[derive(Default)]
pub(super) struct ZoneTries(HashMap<(Target, usize, bool, u32, u8), f64>);

impl ZoneTries {
    /// The leaps at untouched zones from a place, or from one of its sites, each with its tier.
    pub(super) fn jobs(
        &mut self,
        map: &Reach,
        place: usize,
        site: Option<&Site>,
    ) -> Vec<(Means, Job)> {
        let (node, mut jobs) = (&map.found.nodes[place], Vec::new());
        let (start, body) = (&node.moment, map.venue.controller.tuning().body);
        let (up, geometry) = (start.state.up(), &map.venue.set.geometry);
        let (middle, obstacle) =
            (start.at() + up * (body.height / 2.0), site.map(|it| it.obstacle));
        let range = match obstacle {
            None => FLOOR_RANGE,
            Some(Obstacle::Edge) => EDGE_RANGE,
            Some(_) => WALL_RANGE,
        };
        let swims = start.state.mode() == Mode::Swim;
        let suits = |skill: &Skill| match obstacle {
            Some(obstacle) => skill.obstacle == obstacle,
            None if swims => skill.obstacle == Obstacle::Water,
            None => {
                let is_plain = skill.technique.hold == Hold::Nothing;
                is_plain && skill.technique.jump.is_some() && skill.obstacle != Obstacle::Wall
            }
        };
        let zones = (0..).map(Target::Zone).zip(&map.zones);
        let near = Aabb::new(middle, middle).grown(range + body.height);
        let senders = (0..).map(Target::Sender).zip(&map.senders);
        for (target, it) in zones.chain(senders.filter(|it| it.1.bounds.intersects(&near))) {
            let point = (!map.has_met(target)).then(|| it.nearest(middle, EDGE_RANGE, geometry));
            let Some(point) = point.flatten() else { continue };
            // Of a zone under an edge, the nearest point is under the floor too.
            let is_below = obstacle == Some(Obstacle::Edge) && (point - start.at()).dot(up) < 0.0;
            let point = if is_below && !map.has_open_way(start, point) { it.center } else { point };
            let (way, rise) = (start.level(point - middle), (point - start.at()).dot(up));
            let (far, faces) = (way.length(), |site: &Site| way.dot(site.heading) >= 0.0);
            if far > range || far > CELL && !site.is_none_or(faces) {
                continue;
            }
            let heading = match site {
                Some(site) if far < CELL => site.heading,
                _ => way.try_normalize().unwrap_or(level_axes(up)[0]),
            };
            let mut is_open = None;
            for (skill, it) in map.skills.iter().enumerate().filter(|it| suits(it.1)) {
                let band = (far / if far < FLOOR_RANGE { CELL } else { 4.0 * CELL }) as u32;
                let key = (target, skill, site.is_some(), band, sector_of(heading, up, SECTORS));
                let is_better = self.0.get(&key).is_none_or(|&best| rise.abs() < best - BETTER);
                if is_better
                    && (it.technique.gait != Gait::Stand || far < WALL_RANGE)
                    && map.might_span(skill, far, rise - body.height)
                    && *is_open.get_or_insert_with(|| map.has_open_way(start, point))
                {
                    self.0.insert(key, rise.abs());
                    let job = Job::Aim { place, skill, heading, point, target };
                    jobs.push((it.means.max(node.means), job));
                }
            }
        }
        jobs
    }
}
