//! The rope or bar within reach.

use glam::DVec3;
use traceur_names::{BodyId, Reason, Refusal};

use crate::math::nearest_on_segment;
use crate::motor::Motor;
use crate::world::{Aabb, Role, Surface};

/// A rope or bar. See [`Motor::find_line`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// Its body.
    pub body: BodyId,
    /// Its surface.
    pub surface: Surface,
    /// Whether it is a bar, which is fixed at both ends.
    pub is_bar: bool,
    /// Its ends, the upper one first.
    pub ends: [DVec3; 2],
    /// Where it would be grabbed.
    pub point: DVec3,
    /// Whether it holds fewer characters than it can. See [`Motor::occupy`].
    pub has_room: bool,
}

impl Motor<'_> {
    /// The rope or bar within `reach` of the upper half of the body, and in sight of it. Of several,
    /// it is the one that `rank` puts lowest, and then the nearest. One with no rank is passed over.
    pub fn find_line<R: PartialOrd>(
        &mut self,
        reach: f64,
        rank: impl Fn(&Line) -> Option<R>,
    ) -> Result<Line, Refusal> {
        let (state, up) = (&*self.state, self.state.up);
        let arms = up * (0.5 * state.height);
        let chest = state.position + arms;
        let reach = self.tuning.body.radius + reach + 0.5 * state.velocity.length() * self.dt;
        self.space.cover(Aabb::new(chest, chest + arms).grown(reach));
        let within_reach = self.space.near.round_parts().filter_map(|(part, [a, b])| {
            let (Role::Rope { capacity } | Role::Bar { capacity }) = part.body.role else {
                return None;
            };
            // Who else is on it is no part of the world.
            self.space.strayed.set(true);
            let line = Line {
                body: part.id,
                surface: part.body.surface,
                is_bar: matches!(part.body.role, Role::Bar { .. }),
                ends: if (a - b).dot(up) >= 0.0 { [a, b] } else { [b, a] },
                point: nearest_on_segment(a, b - a, chest + arms),
                has_room: self.ropes.have_room(part.id, capacity),
            };
            let distance = line.point.distance(nearest_on_segment(chest, arms, line.point));
            let rank = rank(&line).filter(|_| distance <= reach)?;
            Some(((rank, distance, part.id, part.index), line))
        });
        let (_, best) = within_reach
            .reduce(|best, other| if other.0 < best.0 { other } else { best })
            .ok_or(Reason::NothingAhead)?;
        match self.space.ray(chest, best.point - chest) {
            Some(hit) if !hit.is_character => Err(Reason::Blocked.into()),
            _ => Ok(best),
        }
    }
}
