//! Hands a tick's results to the node. This runs the game's code, so nothing may be borrowed.

use std::fmt::Display;

use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{PhysicsBody3D, PhysicsServer3D};
use godot::prelude::*;
use traceur::Event;

use super::node::TraceurCharacter;
use crate::convert::snake_name;
use crate::stage::Stage;
use crate::verdict::TraceurVerdict;

/// A signal's name and arguments.
type Emission = (&'static str, Vec<Variant>);

pub struct Outcome {
    pub transform: Transform3D,
    /// Whether it got there without travelling.
    pub jumped: bool,
    pub signals: Vec<Emission>,
}

impl Outcome {
    pub fn place(&self, node: &Gd<TraceurCharacter>) {
        if !is_present(node) {
            return;
        }
        let mut node = node.clone();
        node.set_global_transform(self.transform);
        let placed = node.get_transform();
        node.bind_mut().placed = Some(placed);
        if self.jumped {
            jump(node.clone().upcast());
            node.reset_physics_interpolation();
        }
    }

    pub fn emit_signals(self, mut node: Gd<TraceurCharacter>, ticked: &StringName, dt: f64) {
        // Any handler may free the node.
        for (name, arguments) in self.signals {
            if node.is_instance_valid() {
                node.emit_signal(name, &arguments);
            }
        }
        if is_present(&node) {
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

fn is_present(node: &Gd<TraceurCharacter>) -> bool {
    node.is_instance_valid() && node.is_inside_tree()
}

fn word(name: impl Display) -> Variant {
    StringName::from(&name.to_string()).to_variant()
}

/// `None` for the events of a game's own moves and of streaming, which cannot happen here.
pub fn signal(event: Event, stage: &Stage) -> Option<Emission> {
    let node = |id| stage.node(id).to_variant();
    let why = |reason| snake_name(reason).to_variant();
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
            ("input_dropped", vec![snake_name(button).to_variant(), why(reason)])
        }
        Event::Stuck { reason, .. } => ("stuck", vec![why(reason)]),
        Event::Crushed { body, .. } => ("crushed", vec![node(body)]),
        Event::Teleported => ("teleported", vec![]),
        Event::Knocked => ("knocked", vec![]),
        Event::SensorEntered { body, .. } => ("sensor_entered", vec![node(body)]),
        Event::SensorLeft { body, .. } => ("sensor_left", vec![node(body)]),
        _ => return None,
    })
}
