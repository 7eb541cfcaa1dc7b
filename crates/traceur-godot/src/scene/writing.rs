//! Hands Godot what characters have done to its bodies.

use traceur::Impulse;

use super::kind::Kind;
use super::{Scene, pushes};

impl Scene {
    /// Gives rigid bodies all the pushes of one tick.
    pub fn push(&self, pushes: &[Impulse]) {
        let taken = pushes.iter().filter_map(|push| match &self.bodies.get(&push.body)?.kind {
            Kind::Rigid(body) if !body.is_instance_valid() || pushes::awaits_step(body) => None,
            kind => Some((kind, push)),
        });
        // Collected first, since one push leaves a body awaiting a step.
        for (kind, push) in taken.collect::<Vec<_>>() {
            match kind {
                Kind::Rigid(body) => pushes::apply(&mut body.clone(), push),
                &Kind::Server(body, _) => pushes::apply_on_server(body, push),
                _ => {}
            }
        }
    }

    /// Moves the nodes of the doors and loads that the host has moved.
    pub fn show_things(&mut self) {
        for moved in self.reading.host.moved_things() {
            self.bodies.entry(moved.body).and_modify(|body| body.show(&moved, &mut self.reading));
            // It has to come to rest again, even if it is static.
            self.movers.insert(moved.body);
        }
    }
}
