//! A character or a body between two views of it. A client draws by this, and a server finds what was drawn.

use traceur::glam::DVec3;
use traceur::{Body, BodyId, Pose};

use crate::props::between;
use crate::view::{FINE, UNIT, View, field};

pub(crate) struct Between<'a> {
    /// Each view, with the pose of its frame.
    pub ends: [(&'a View, Pose); 2],
    pub share: f64,
}

/// Where a character's body is.
pub(crate) struct Stance {
    pub position: DVec3,
    pub up: DVec3,
    pub facing: DVec3,
    pub height: f64,
}

impl<'a> Between<'a> {
    /// At `time`, from two views with their ticks. `frame` gives the pose of a body as it is drawn.
    pub(crate) fn new(
        (from, old): (u64, &'a View),
        next: Option<(u64, &'a View)>,
        time: f64,
        frame: impl Fn(BodyId) -> Option<Pose>,
    ) -> Option<Self> {
        let (to, new) = next.filter(|next| old.leads_to(next.1)).unwrap_or((from, old));
        let share = ((time - from as f64) / to.saturating_sub(from).max(1) as f64).clamp(0.0, 1.0);
        // A view on a body that has gone cannot be placed, so the other one serves alone.
        let placed =
            |view: &'a View| Some((view, view.frame().map_or(Some(Pose::IDENTITY), &frame)?));
        let (a, b) = (placed(old), placed(new));
        Some(Self { ends: [a.or(b)?, b.or(a)?], share })
    }

    pub(crate) fn blend(&self, [a, b]: [DVec3; 2]) -> DVec3 {
        a.lerp(b, self.share)
    }

    pub(crate) fn directions(&self, fields: [usize; 3], steps: f64) -> [DVec3; 2] {
        self.ends.map(|(view, pose)| pose.rotation * view.vector(fields, steps))
    }

    pub(crate) fn points(&self, fields: [usize; 3]) -> [DVec3; 2] {
        self.ends.map(|(view, pose)| pose.to_world(view.vector(fields, FINE)))
    }

    /// Of a character.
    pub(crate) fn stance(&self) -> Stance {
        let up = self.blend(self.directions(field::UP, FINE)).normalize_or(DVec3::Y);
        let facing = self.blend(self.directions(field::FACING, UNIT)).reject_from_normalized(up);
        let [low, high] = self.ends.map(|(view, _)| view.get(field::HEIGHT, FINE));
        Stance {
            position: self.blend(self.points(field::POSITION)),
            up,
            facing: facing.normalize_or(up.any_orthonormal_vector()),
            height: low + (high - low) * self.share,
        }
    }

    /// Of a body.
    pub(crate) fn pose(&self) -> Pose {
        let [from, to] = self.ends.map(|(view, frame)| frame.then(&view.pose()));
        between(&from, &to, self.share)
    }
}

/// A body's pose `alpha` of the way through its tick.
pub(crate) fn during(body: &Body, alpha: f64) -> Pose {
    between(&body.previous_pose, &body.pose, alpha)
}
