//! The nearest body that has a tag.

use traceur_names::BodyId;

use crate::motor::Motor;
use crate::sweep::Filter;

impl Motor<'_> {
    /// The nearest body of any role whose surface has this tag, within `reach` of the character's own surface.
    pub fn find_tagged(&mut self, tag: u64, reach: f64) -> Option<BodyId> {
        let around = self.body_at(self.state.position).grown(reach);
        self.space.cover(around.bounds());
        self.space
            .near
            .list_bodies(self.bodies, |it| !it.is_character() && it.body.surface.tag == tag);
        let mut nearest = None;
        for &id in self.bodies.iter() {
            let depth = self.space.deepest(around, Filter::Only(id)).map(|overlap| overlap.depth);
            if depth > nearest.map(|(depth, _)| depth) {
                nearest = depth.map(|depth| (depth, id));
            }
        }
        nearest.map(|(_, id)| id)
    }
}
