//! The line that a character hangs from.

use traceur::glam::DVec3;
use traceur::{Cache, Role};
use traceur_level::Stage;
use traceur_pose::Figure;

use super::Performer;

impl Performer {
    /// The points of its rope or its grapple's line, from the top down, if it hangs from one. A bar is part of the level.
    pub fn rope(&self, figure: &Figure, stage: &Stage, cache: &mut Cache) -> Vec<DVec3> {
        let activity = self.controller.activity(&self.state, stage.world(), cache).ok().flatten();
        let Some((pivot, mount)) = activity.and_then(|it| it.pivot.zip(it.mount)) else {
            return Vec::new();
        };
        let hands = figure.arms[0].end.midpoint(figure.arms[1].end);
        // What is left of a rope hangs from the hands.
        let rope = self.state.rope().and_then(|id| stage.piece(id));
        let rope = rope.filter(|piece| matches!(piece.body.role, Role::Rope { .. }));
        let length = rope.map_or(0.0, |piece| 2.0 * piece.shape.bounds().max.y);
        let bends = activity.iter().flat_map(|it| it.bends).flatten();
        let mut points = Vec::from_iter([mount].into_iter().chain(bends).chain([pivot, hands]));
        let top =
            rope.map_or(mount, |piece| piece.body.pose.position + self.state.up() * (0.5 * length));
        let used: f64 = points[1..]
            .iter()
            .scan(top, |last, &next| Some(std::mem::replace(last, next).distance(next)))
            .sum();
        points.push(hands - self.state.up() * (length - used).max(0.0));
        points.dedup();
        points
    }
}
