//! Passing through the bodies that Godot's collision exceptions name.

use godot::prelude::*;
use traceur::{Aabb, BodyId, Modifier};

use super::Actor;
use crate::scene::Scene;

const KEY: &str = "traceur.exceptions";
/// So that the game has room for its own modifiers.
const MOST: usize = 6;

impl Actor {
    /// Has it ignore what it has an exception with, whichever of the two has that. Those near `watched` for which it
    /// has no room are added to the ones that are `hidden` from everybody, as a ragdoll's bones may be.
    pub fn follow_exceptions(
        &mut self,
        scene: &Scene,
        watched: &Aabb,
        character: impl Fn(InstanceId) -> Option<BodyId>,
        hidden: &mut Vec<BodyId>,
    ) {
        self.exceptions.read(&mut self.node, scene.departed());
        let own = self.node.instance_id_unchecked();
        let theirs = scene.exceptions().filter(|&(_, node)| node == own).map(|(body, _)| body);
        let mut bodies = Vec::from_iter(
            self.exceptions.nodes().filter_map(|node| scene.id_of(node)).chain(theirs),
        );
        let mut all = Vec::from_iter(
            self.exceptions.nodes().filter_map(character).map(Modifier::ignore_character),
        );
        if bodies.is_empty() && all.is_empty() {
            return self.core.state.remove(KEY);
        }
        bodies.sort_unstable();
        bodies.dedup();
        if bodies.len() + all.len() > MOST {
            let mut near = Vec::new();
            scene.world().groups_near(watched, |body, _| near.push(body));
            bodies.retain(|body| near.contains(body));
        }
        hidden.extend(bodies.drain(MOST.saturating_sub(all.len()).min(bodies.len())..));
        all.extend(bodies.iter().copied().map(Modifier::ignore));
        let modified = self.core.state.modify(KEY, all);
        if self
            .exception_errors
            .accept(
                &self.node,
                modified.map_err(|error| format!("it has too many collision exceptions: {error}")),
            )
            .is_none()
        {
            hidden.extend(bodies);
        }
    }
}
