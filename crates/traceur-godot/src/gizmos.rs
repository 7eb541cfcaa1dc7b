//! What the editor draws of ropes, ladders and characters.

use godot::classes::{
    EditorNode3DGizmo, EditorNode3DGizmoPlugin, EditorPlugin, IEditorNode3DGizmoPlugin,
    IEditorPlugin,
};
use godot::prelude::*;
use traceur::Outline;

use crate::character::node::TraceurCharacter;
use crate::convert::to_godot;
use crate::volumes::{TraceurLadder, TraceurRope};

const MATERIAL: &str = "lines";
const COLOR: Color = Color::from_rgb(1.0, 0.55, 0.1);

/// In metres: the size of a mark, the way from one rung or knot to the next, and an arrow's length.
const MARK: f32 = 0.1;
const RUNG: f32 = 0.3;
const ARROW: f32 = 0.6;

type Lines = Vec<[Vector3; 2]>;

fn closed(corners: &[Vector3]) -> Lines {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]).collect()
}

/// A level arrow.
fn arrow(from: Vector3, way: Vector3) -> Lines {
    let (tip, aside) = (from + way * ARROW, way.cross(Vector3::UP));
    vec![[from, tip], [tip, tip + (aside - way) * MARK], [tip, tip - (aside + way) * MARK]]
}

/// A small square round the Y axis.
fn collar(height: f32, size: f32) -> Lines {
    closed(
        &[Vector3::RIGHT, Vector3::BACK, Vector3::LEFT, Vector3::FORWARD]
            .map(|out| Vector3::UP * height + out * size),
    )
}

/// A rope has a knot at each rung's length and a cone at its pivot, and a bar a collar at each end.
fn rope(rope: &TraceurRope) -> Lines {
    let mut lines = vec![[Vector3::ZERO, Vector3::DOWN * rope.length]];
    if rope.bar {
        lines.extend([0.0, -rope.length].into_iter().flat_map(|at| collar(at, 2.0 * MARK)));
    } else {
        let top = collar(2.0 * MARK, 2.0 * MARK);
        lines.extend(top.iter().flat_map(|&side| [side, [side[0], Vector3::ZERO]]));
        lines.extend(
            (0..(rope.length / RUNG) as u32)
                .flat_map(|knot| collar(knot as f32 * RUNG - rope.length, 0.4 * MARK)),
        );
    }
    lines
}

/// Its rails and rungs, and an arrow from the side that it is climbed on.
fn ladder(size: Vector3) -> Lines {
    let across =
        |height: f32| [-0.5, 0.5].map(|side| Vector3::new(side * size.x, height, 0.5 * size.z));
    let ([left, right], [top_left, top_right]) = (across(0.0), across(size.y));
    let rungs = (1..=(size.y / RUNG) as u32).map(|rung| across(rung as f32 * RUNG));
    let start = Vector3::new(0.0, size.y.min(1.0), 0.5 * size.z + ARROW + MARK);
    rungs
        .chain([[left, top_left], [right, top_right]])
        .chain(arrow(start, Vector3::FORWARD))
        .collect()
}

/// Its body, a ring at the heights of a step and a crouch, and an arrow the way that it faces.
fn character(character: &TraceurCharacter) -> Lines {
    let tuning = *character.actor.borrow().core.controller.tuning();
    let rings = Outline::of(&tuning.body).rings(tuning.body.height);
    let rings = Vec::from_iter(
        rings.into_iter().map(|ring| Vec::from_iter(ring.into_iter().map(to_godot))),
    );
    let (widest, count) = (&rings[rings.len() / 2], rings[0].len());
    let heights = [0.0, tuning.step.max_height, tuning.body.crouched()].map(|it| it as f32);
    let round = heights
        .into_iter()
        .flat_map(|y| closed(&Vec::from_iter(widest.iter().map(|&at| Vector3 { y, ..at }))));
    let upright = rings
        .windows(2)
        .flat_map(|pair| (0..count).step_by(count / 4).map(|at| [pair[0][at], pair[1][at]]));
    let front = Vector3::FORWARD * (tuning.body.radius + tuning.body.stretch()) as f32;
    round.chain(upright).chain(arrow(front, Vector3::FORWARD)).collect()
}

fn lines_of(node: Gd<Node3D>) -> Option<Lines> {
    match_class! { node,
        it @ TraceurRope => Some(rope(&it.bind())),
        it @ TraceurLadder => Some(ladder(it.bind().size)),
        it @ TraceurCharacter => Some(character(&it.bind())),
        _ => None,
    }
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorNode3DGizmoPlugin, rename = TraceurGizmos)]
struct Gizmos {
    base: Base<EditorNode3DGizmoPlugin>,
}

#[godot_api]
impl IEditorNode3DGizmoPlugin for Gizmos {
    fn get_gizmo_name(&self) -> GString {
        "Traceur".into()
    }

    fn has_gizmo(&self, node: Option<Gd<Node3D>>) -> bool {
        node.is_some_and(|node| {
            ["TraceurRope", "TraceurLadder", "TraceurCharacter"]
                .into_iter()
                .any(|class| node.is_class(class))
        })
    }

    fn redraw(&mut self, gizmo: Option<Gd<EditorNode3DGizmo>>) {
        let Some(mut gizmo) = gizmo else { return };
        gizmo.clear();
        let ends = PackedVector3Array::from(
            gizmo.get_node_3d().and_then(lines_of).unwrap_or_default().as_flattened(),
        );
        if let Some(material) = self.base_mut().get_material_ex(MATERIAL).gizmo(&gizmo).done() {
            gizmo.add_lines(&ends, &material);
        }
        // So that a click on them selects the node.
        gizmo.add_collision_segments(&ends);
    }
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin, rename = TraceurEditorPlugin)]
struct Plugin {
    gizmos: Option<Gd<Gizmos>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for Plugin {
    fn enter_tree(&mut self) {
        let mut gizmos = Gizmos::new_gd();
        gizmos.create_material(MATERIAL, COLOR);
        self.base_mut().add_node_3d_gizmo_plugin(&gizmos);
        self.gizmos = Some(gizmos);
    }

    fn exit_tree(&mut self) {
        if let Some(gizmos) = self.gizmos.take() {
            self.base_mut().remove_node_3d_gizmo_plugin(&gizmos);
        }
    }
}
