//! A level's collision shapes, for the page to draw, so that what is seen is what collides.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use traceur::glam::DVec3;
use traceur::{Pose, Role, Shape, ShapeKind, World};
use traceur_lab::session::{Look, Session};
use traceur_level::{Piece, Scene};

use crate::numbers::Numbers;

/// Pieces that are drawn as one mesh.
#[derive(Default)]
struct Batch {
    shapes: Vec<Value>,
    corners: Numbers,
}

/// Whether a piece is drawn on its own, at the pose that each frame gives.
pub(crate) fn may_change(piece: &Piece, scene: &Scene) -> bool {
    let solid = piece.solid.map(|index| &scene.solids[index]);
    solid.is_some_and(|solid| solid.changes())
        || piece.is_moved_by_characters()
        || piece.body.surface.conveyor != DVec3::ZERO
}

/// The batches' triangles go into `corners`. Those of pieces that may change come in the pieces' order.
pub(crate) fn of(session: &Session, corners: &mut Numbers) -> Value {
    let (scene, stage) = (&session.scene, session.arena.stage());
    // All that stands still and looks alike is one mesh, however many brushes a map has.
    let mut batches: BTreeMap<(Option<usize>, Look), Batch> = BTreeMap::new();
    for (index, piece) in stage.pieces().iter().enumerate() {
        let apart = may_change(piece, scene).then_some(index);
        let place = if apart.is_some() { Pose::IDENTITY } else { piece.body.pose };
        batches.entry((apart, Look::of(piece, scene))).or_default().add(piece, place);
    }
    corners.0.clear();
    let batches = Vec::from_iter(batches.into_iter().map(|((apart, look), batch)| {
        let first = corners.0.len();
        corners.0.extend(batch.corners.0);
        json!({
            "look": look,
            "color": look.color(),
            "follows": apart.is_some(),
            "conveyor": apart.map_or(DVec3::ZERO, |index| stage.pieces()[index].body.surface.conveyor),
            "shapes": batch.shapes,
            "corners": [first, corners.0.len()],
        })
    }));
    let stations = Vec::from_iter(scene.stations.iter().map(|station| {
        let up = (-stage.world().gravity(station.position)).normalize_or(DVec3::Y);
        json!({ "name": station.name, "position": station.position, "up": up })
    }));
    let summary = scene.summary();
    json!({
        "batches": batches,
        "stations": stations,
        "start": scene.characters[0].position,
        "bounds": summary.bounds,
        "hints": summary.hints,
        "tickRate": scene.tick_rate,
    })
}

impl Batch {
    fn add(&mut self, piece: &Piece, place: Pose) {
        let kind = match piece.shape.kind() {
            _ if piece.body.role == Role::Ladder => "ladder",
            ShapeKind::Sphere { .. } => "sphere",
            ShapeKind::Capsule { .. } => "capsule",
            ShapeKind::Cylinder { .. } => "cylinder",
            ShapeKind::Hull { .. } | ShapeKind::Mesh { .. } | ShapeKind::Heightfield { .. } => {
                return self.add_triangles(&piece.shape, place);
            }
            _ => "box",
        };
        let bounds = piece.shape.bounds();
        self.shapes.push(json!({
            "kind": kind,
            "size": bounds.max - bounds.min,
            "position": place.to_world(bounds.center()),
            "rotation": place.rotation.to_array(),
        }));
    }

    fn add_triangles(&mut self, shape: &Shape, place: Pose) {
        let mut add =
            |corners: [DVec3; 3]| self.corners.points(corners.map(|it| place.to_world(it)));
        match shape.kind() {
            ShapeKind::Hull { vertices, triangles, .. }
            | ShapeKind::Mesh { vertices, triangles, .. } => {
                triangles.iter().for_each(|it| add(it.map(|index| vertices[index as usize])));
            }
            ShapeKind::Heightfield { columns, cell, heights, .. } => {
                let corner = shape.bounds().min.with_y(0.0);
                let point = |at: usize| {
                    let (x, z) = ((at % columns) as f64, (at / columns) as f64);
                    corner + DVec3::new(x * cell[0], heights[at], z * cell[1])
                };
                for at in (0..heights.len() - columns).filter(|at| (at + 1) % columns != 0) {
                    add([at, at + columns, at + 1].map(point));
                    add([at + 1, at + columns, at + columns + 1].map(point));
                }
            }
            _ => {}
        }
    }
}
