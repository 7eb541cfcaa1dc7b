//! Making a character's controller from its resources and its node.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::physics_server_3d::BodyAxis;
use godot::classes::{Engine, PhysicsServer3D};
use godot::prelude::*;
use traceur::{Controller, MoveSet, Probe, State, Tuning};

use super::Actor;
use crate::convert::accept;
use crate::rules::{Described, OwnRules};
use crate::tuning::TraceurTuning;

const LINEAR: [BodyAxis; 3] = [BodyAxis::LINEAR_X, BodyAxis::LINEAR_Y, BodyAxis::LINEAR_Z];
const ANGULAR: [BodyAxis; 3] = [BodyAxis::ANGULAR_X, BodyAxis::ANGULAR_Y, BodyAxis::ANGULAR_Z];

/// What is read on every tick, to tell whether the controller must be made again.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    edits: u64,
    layer: u32,
    mask: u32,
    locks: [bool; 3],
}

/// All that a controller is made from.
#[derive(Default)]
pub struct Makeup {
    /// With its count of edits.
    tuning: Option<(Gd<TraceurTuning>, Rc<Cell<u64>>)>,
    pub own: OwnRules,
    described: Option<Described>,
    stamp: Option<Stamp>,
    /// The furthest that a move which is data looks, in metres.
    pub reach: f64,
    /// A move that is under way and has been taken off the character. It is ended before the controller is changed.
    pub retiring: MoveSet,
}

impl Makeup {
    pub fn tuning(&self) -> Option<Gd<TraceurTuning>> {
        self.tuning.as_ref().map(|(tuning, _)| tuning.clone())
    }

    pub fn set_tuning(&mut self, tuning: Option<Gd<TraceurTuning>>) {
        self.tuning = tuning.map(|tuning| (tuning.clone(), tuning.bind().edits.clone()));
        self.stamp = None;
    }

    pub fn dials(&self) -> Tuning {
        self.tuning.as_ref().map(|(tuning, _)| tuning.bind().dials).unwrap_or_default()
    }

    pub fn locks_both(&self) -> bool {
        self.stamp.is_some_and(|stamp| stamp.locks[0] && stamp.locks[2])
    }
}

impl Actor {
    /// Makes a new controller if the dials or the node's layers or locks have changed, or if it is to look `closely`, its own moves.
    pub fn follow_makeup(&mut self, closely: bool) {
        if self.is_lent || !(self.is_staged || self.node.is_inside_tree()) {
            return;
        }
        let Self { node, makeup, .. } = self;
        let stamp = Stamp {
            edits: makeup.tuning.as_ref().map_or(0, |(_, edits)| edits.get()),
            layer: node.get_collision_layer(),
            mask: node.get_collision_mask(),
            locks: LINEAR.map(|axis| node.get_axis_lock(axis)),
        };
        let mut is_stale = makeup.stamp != Some(stamp) || makeup.retiring != MoveSet::NONE;
        if closely || is_stale {
            // They would hold the hit box back from the character.
            for axis in LINEAR.into_iter().chain(ANGULAR).filter(|&axis| node.get_axis_lock(axis)) {
                PhysicsServer3D::singleton().body_set_axis_lock(node.get_rid(), axis, false);
            }
            // Each name that is typed in the editor would be kept for good.
            let described = (!Engine::singleton().is_editor_hint()).then(|| makeup.own.describe());
            is_stale |= makeup.described != described;
            makeup.described = described;
        }
        if is_stale {
            makeup.stamp = Some(stamp);
            self.make_controller(stamp);
        }
    }

    /// Refuses a state that is in the middle of a move which the character has not been given.
    pub fn check_move(&mut self, state: &State) -> Result<(), String> {
        let lacking =
            |actor: &Self| state.active_move().filter(|&id| !actor.core.controller.rules().has(id));
        if lacking(self).is_some() {
            // It may only just have been added.
            self.follow_makeup(true);
        }
        lacking(self).map_or(Ok(()), |id| Err(format!("the state was saved during a move that it lacks, `{}`: add that to its `data_moves` or `script_moves` first", id.name())))
    }

    fn make_controller(&mut self, Stamp { layer, mask, locks, .. }: Stamp) {
        let (mut dials, is_quiet) = (self.makeup.dials(), Engine::singleton().is_editor_hint());
        if let Err(fault) = dials.validate() {
            // The editor has it among the node's warnings.
            accept(&self.node, if is_quiet { Ok(()) } else { Err(fault) });
            // The sizes contradict each other, so the body keeps those that it has.
            dials.body = self.core.controller.tuning().body;
        }
        (dials.body.collides_with, dials.crowd.layers) = (mask, layer);
        dials.crowd.blocked_by &= mask;
        dials.crowd.pushed_by &= mask;
        if let Some(axis) = [2, 0].into_iter().find(|&axis| locks[axis]) {
            [dials.body.plane_x, dials.body.plane_y, dials.body.plane_z] =
                [0, 1, 2].map(|it| f64::from(it == axis));
        }
        let with_own =
            self.makeup.described.as_ref().and_then(|own| own.controller(dials, &self.node));
        let Some(controller) = with_own.or_else(|| accept(&self.node, Controller::new(dials)))
        else {
            return;
        };
        self.makeup.retiring = self
            .core
            .state
            .active_move()
            .filter(|&id| !controller.rules().has(id))
            .into_iter()
            .collect();
        if self.makeup.retiring == MoveSet::NONE
            || !self.core.controller.rules().moves().any(|id| self.makeup.retiring.contains(id))
        {
            let moves =
                controller.tuning().data_moves().into_iter().filter(|it| it.probe != Probe::None);
            self.makeup.reach = moves.fold(0.0, |most, it| it.dials.reach.max(most));
            (self.core.controller, self.makeup.retiring) = (controller, MoveSet::NONE);
            self.fit_hitbox(self.hitbox.is_raised);
        }
    }
}
