//! The ladder that the body is in front of.

use glam::DVec3;
use traceur_names::{BodyId, Reason, Refusal};

use crate::motor::Motor;
use crate::sweep::SKIN;
use crate::world::{Role, Surface};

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

impl Motor<'_> {
    /// The nearest ladder that the body is within `reach` in front of, and whose foot is no more than
    /// `overhead` above the feet.
    pub fn find_rails(
        &mut self,
        reach: f64,
        overhead: f64,
    ) -> Result<(BodyId, Surface, Rails), Refusal> {
        let (feet, up, radius) = (self.state.position, self.state.up, self.tuning.body.radius);
        self.space.cover(self.body_at(feet).bounds().grown(reach));
        if !self.space.near.has_volumes {
            return Err(Reason::NothingAhead.into());
        }
        let ladders = self.space.near.parts().iter().filter(|part| part.body.role == Role::Ladder);
        let within_reach = ladders.filter_map(|part| {
            let (shape, pose, _) = part.polyhedron.as_ref()?;
            let (bounds, at) = (shape.bounds(), pose.to_local(feet));
            let distance = at.z - bounds.max.z;
            let beside = (bounds.min.x..=bounds.max.x).contains(&at.x)
                && (bounds.min.y - overhead..=bounds.max.y + 2.0 * SKIN).contains(&at.y)
                && (-radius..=radius + reach).contains(&distance);
            let foot = DVec3::new(bounds.center().x, bounds.min.y, bounds.max.z);
            let rise = pose.rotation * DVec3::Y * (bounds.max.y - bounds.min.y);
            let rails = Rails { foot: pose.to_world(foot), rise, front: pose.rotation * DVec3::Z };
            (beside && rise.dot(up) > 0.0).then_some((distance.abs(), part, rails))
        });
        let (_, part, rails) = within_reach
            .min_by(|a, b| a.0.total_cmp(&b.0).then((a.1.id, a.1.index).cmp(&(b.1.id, b.1.index))))
            .ok_or(Reason::NothingAhead)?;
        Ok((part.id, part.body.surface, rails))
    }
}
