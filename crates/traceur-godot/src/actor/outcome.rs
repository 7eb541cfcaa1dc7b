//! Hands a tick's results to the node. This runs the game's code, so nothing may be borrowed.

use std::fmt::Display;

use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{PhysicsBody3D, PhysicsServer3D};
use godot::prelude::*;
use traceur::{BodyId, Event};

use super::SharedActor;

use crate::verdict::TraceurVerdict;

/// A signal's name and arguments.
type Emission = (&'static str, Vec<Variant>);

pub struct Outcome {
    /// `None` if it is the game that places the node.
    pub transform: Option<Transform3D>,
    /// Whether it got there without travelling.
    pub jumped: bool,
    pub signals: Vec<Emission>,
}

impl Outcome {
    pub fn place(&self, actor: &SharedActor) {
        let Some(mut node) = node_of(actor) else { return };
        if let Some(transform) = self.transform {
            node.set_global_transform(transform);
            actor.borrow_mut().placed = Some(node.get_transform());
        }
        if self.jumped {
            jump(node.clone());
            node.reset_physics_interpolation();
        }
    }

    pub fn emit_signals(self, actor: &SharedActor, ticked: &StringName, dt: f64) {
        // Any handler may free the node.
        for (name, arguments) in self.signals {
            let mut node =
                Some(&actor.borrow().node).filter(|node| node.is_instance_valid()).cloned();
            node.iter_mut().for_each(|node| _ = node.emit_signal(name, &arguments));
        }
        if let Some(mut node) = node_of(actor).filter(|node| node.has_connections(ticked)) {
            node.emit_signal(ticked, vslice![dt]);
        }
    }
}

/// Tells physics where a body's node is. Godot would give a kinematic body the velocity of that move,
/// and fling what it touches.
pub fn jump(mut node: Gd<PhysicsBody3D>) {
    let (mut server, body) = (PhysicsServer3D::singleton(), node.get_rid());
    if server.body_get_mode(body) == BodyMode::KINEMATIC {
        server.body_set_mode(body, BodyMode::STATIC);
        node.force_update_transform();
        server.body_set_mode(body, BodyMode::KINEMATIC);
    }
}

/// Its node, while that is in the tree.
fn node_of(actor: &SharedActor) -> Option<Gd<PhysicsBody3D>> {
    let actor = actor.borrow();
    actor.is_staged.then(|| actor.node.clone())
}

fn word(name: impl Display) -> Variant {
    StringName::from(&name.to_string()).to_variant()
}

/// `None` for the event of a region that is not loaded, which cannot happen here.
pub fn signal(event: Event, node_of: &dyn Fn(BodyId) -> Option<Gd<Node3D>>) -> Option<Emission> {
    let node = |id| node_of(id).to_variant();
    let why = |reason: traceur::Reason| StringName::from(reason.name()).to_variant();
    Some(match event {
        Event::Jumped { from, .. } => ("jumped", vec![word(from)]),
        Event::Landed { speed, height, .. } => {
            ("landed", vec![speed.to_variant(), height.to_variant()])
        }
        Event::Stepped { height, .. } => ("stepped", vec![height.to_variant()]),
        Event::Traversed { traversal, height, .. } => {
            ("traversed", vec![word(traversal), height.to_variant()])
        }
        Event::MoveStarted { id, speed, .. } => {
            ("move_started", vec![word(id), speed.to_variant()])
        }
        Event::MoveEnded { id, .. } => ("move_ended", vec![word(id)]),
        Event::AirJumpsRefreshed => ("air_jumps_refreshed", vec![]),
        Event::ModeChanged { from, to, .. } => ("mode_changed", vec![word(from), word(to)]),
        Event::Refused { id, refusal, .. } => {
            ("refused", vec![word(id), TraceurVerdict::of_refusal(refusal).to_variant()])
        }
        Event::Interrupted { id, reason, .. } => ("interrupted", vec![word(id), why(reason)]),
        Event::InputDropped { button, reason, .. } => {
            ("input_dropped", vec![word(button), why(reason)])
        }
        Event::Stuck { reason, .. } => ("stuck", vec![why(reason)]),
        Event::Crushed { body, .. } => ("crushed", vec![node(body)]),
        Event::Teleported => ("teleported", vec![]),
        Event::Knocked => ("knocked", vec![]),
        Event::SensorEntered { body, .. } => ("sensor_entered", vec![node(body)]),
        Event::SensorLeft { body, .. } => ("sensor_left", vec![node(body)]),
        Event::Custom { id, code, value, .. } => {
            ("move_signalled", vec![word(id), code.to_variant(), value.to_variant()])
        }
        _ => return None,
    })
}
