//! The ladder that the body is in front of.

use glam::DVec3;
use traceur_names::{BodyId, Reason, Refusal};

use crate::motor::Motor;
use crate::world::{Aabb, Marks, Part, Role, Surface};

/// Two ladders are one if their ends are no further apart than this, in metres: a rung's spacing.
const JOINT: f64 = 0.35;

/// And if they face and rise the same way within this: the cosine of 30°.
const IN_LINE: f64 = 0.866;

crate::memory! {
    /// A ladder's middle line, on the side that is climbed. See [`Motor::find_rails`].
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    #[expect(clippy::exhaustive_structs, reason = "saved states hold these fields")]
    pub struct Rails {
        /// Its lowest point.
        pub foot: DVec3,
        /// From there to the top.
        pub rise: DVec3,
        /// The unit direction out of the side that is climbed.
        pub front: DVec3,
    }
}

impl Rails {
    /// How far up the ladder a point is.
    pub fn progress(&self, point: DVec3) -> f64 {
        (point - self.foot).dot(self.rise.normalize())
    }

    /// The point that far up.
    pub fn at(&self, progress: f64) -> DVec3 {
        self.foot + self.rise.normalize() * progress
    }
}

/// A ladder, with those that it is laid end to end with.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ladder {
    /// The body of the piece that the climber is at.
    pub body: BodyId,
    /// Its surface.
    pub surface: Surface,
    /// Its middle line.
    pub rails: Rails,
    /// The [progress](Rails::progress) at which the whole begins and ends, as far as the climber could get to.
    pub ends: [f64; 2],
}

/// A part as a ladder, with its bounds in its own space.
#[inline(always)]
fn ladder_of(part: &Part, up: DVec3) -> Option<(Ladder, Aabb)> {
    let (shape, pose) = ((part.body.role == Role::Ladder).then(|| part.polyhedron())??, &part.pose);
    let bounds = shape.bounds();
    let (foot, length) =
        (DVec3::new(bounds.center().x, bounds.min.y, bounds.max.z), bounds.max.y - bounds.min.y);
    let (rise, front) = (pose.rotation * DVec3::Y * length, pose.rotation * DVec3::Z);
    let rails = Rails { foot: pose.to_world(foot), rise, front };
    let ladder = Ladder { body: part.id, surface: part.body.surface, rails, ends: [0.0, length] };
    (rise.dot(up) > 0.0).then_some((ladder, bounds))
}

impl Motor<'_> {
    /// The nearest ladder that the body is within `reach` in front of, and whose foot is no more than
    /// `overhead` above the feet.
    #[inline(always)]
    pub fn find_rails(&mut self, reach: f64, overhead: f64) -> Result<Ladder, Refusal> {
        let (feet, up, radius) = (self.state.position, self.state.up, self.tuning.body.radius);
        let (head, around) =
            (feet + up * self.state.height, self.limits.outline.span() + reach.max(radius));
        self.space.cover(Aabb::new(feet, head).grown(around));
        if self.space.near.has(Marks::LADDER) {
            self.nearest_rails(reach, overhead)
        } else {
            Err(Reason::NothingAhead.into())
        }
    }

    #[inline(never)]
    fn nearest_rails(&mut self, reach: f64, overhead: f64) -> Result<Ladder, Refusal> {
        let (feet, up, radius) = (self.state.position, self.state.up, self.tuning.body.radius);
        let within_reach = self.space.near.parts().iter().filter_map(|part| {
            let (ladder, bounds) = ladder_of(part, up)?;
            let at = part.pose.to_local(feet);
            let distance = at.z - bounds.max.z;
            // A ladder often stops a little short of its deck.
            let beside = (bounds.min.x..=bounds.max.x).contains(&at.x)
                && (bounds.min.y - overhead..=bounds.max.y + radius).contains(&at.y)
                && (-radius..=radius + reach).contains(&distance);
            beside.then_some(((distance.abs(), part.id, part.index), ladder))
        });
        let nearest =
            within_reach.reduce(|best, other| if other.0 < best.0 { other } else { best });
        let (_, ladder) = nearest.ok_or(Reason::NothingAhead)?;
        Ok(self.follow_rails(ladder.rails, 0.0).unwrap_or(ladder))
    }

    /// The piece that is at the climber's chest, of the ladders that are in line with these rails and
    /// joined to them. Its ends are true within `travel` of the body.
    pub fn follow_rails(&mut self, rails: Rails, travel: f64) -> Option<Ladder> {
        let (feet, up, height) = (self.state.position, self.state.up, self.state.height);
        let (axis, reach) = (rails.rise.normalize(), self.tuning.body.radius);
        let (chest, span) = (rails.progress(feet + up * (0.5 * height)), height + travel + JOINT);
        self.space
            .cover(Aabb::around([rails.at(chest - span), rails.at(chest + span)]).grown(reach));
        let in_line = |part: &Part| {
            let (ladder, _) = ladder_of(part, up)?;
            let other = ladder.rails;
            let ends = [other.foot, other.foot + other.rise].map(|end| rails.progress(end));
            let nearest = chest.max(ends[0]).min(ends[1]);
            let at = rails.at(nearest);
            let joins = (nearest - chest).abs() <= span
                && other.front.dot(rails.front) > IN_LINE
                && other.rise.dot(axis) > IN_LINE * other.rise.length()
                && other.at(other.progress(at)).distance(at) <= reach;
            joins.then_some((
                ((nearest - chest).abs(), part.id, part.index),
                Ladder { ends, ..ladder },
            ))
        };
        let pieces = || self.space.near.parts().iter().filter_map(in_line);
        let mut ends = [0.0, rails.rise.length()];
        let touches = |ends: [f64; 2], piece: &Ladder| {
            piece.ends[0] <= ends[1] + JOINT && piece.ends[1] >= ends[0] - JOINT
        };
        let mut grows = true;
        while grows {
            let joined = pieces().filter(|(_, piece)| touches(ends, piece));
            let whole =
                joined.fold(ends, |all, (_, it)| [all[0].min(it.ends[0]), all[1].max(it.ends[1])]);
            (grows, ends) = (whole[0] < ends[0] || whole[1] > ends[1], whole);
        }
        let joined = pieces().filter(|(_, piece)| touches(ends, piece));
        let (_, held) = joined.reduce(|best, other| if other.0 < best.0 { other } else { best })?;
        Some(Ladder { ends: ends.map(|end| held.rails.progress(rails.at(end))), ..held })
    }
}
