//! A planned vault or mantle, and what the planning of both shares.

use glam::DVec3;
use traceur_kernel::{BodyId, Ledge, Motor, MoveId, Reason, Refusal, Traversal, World};

use super::path::{Curve, Path, Style};
use crate::moves::shared_dials::{MantleTuning, VaultTuning};

/// The gap that a path leaves beyond the skin, in metres.
pub(super) const CLEARANCE: f64 = 0.005;

/// A vault or mantle whose whole path has been swept.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct VaultPlan {
    /// Which it is.
    pub traversal: Traversal,
    /// The obstacle's height, in metres.
    pub height: f64,
    /// Where the obstacle's top begins.
    pub lip: DVec3,
    /// The level direction of travel.
    pub direction: DVec3,
    /// Where the body's lowest point ends.
    pub end: DVec3,
    /// How long it lasts, in seconds.
    pub duration: f64,
    /// The obstacle.
    pub body: BodyId,
    pub(super) path: Path,
}

impl VaultPlan {
    /// The corners of the path of the body's lowest point, with the obstacle where it is now. There
    /// are none if it is gone.
    pub fn path(&self, world: &dyn World) -> Vec<DVec3> {
        world.body(self.body).map_or(Vec::new(), |body| self.path.points(&body.pose))
    }

    pub(super) fn lasting(mut self, duration: f64) -> Self {
        (self.duration, self.path.duration) = (duration, duration);
        self
    }
}

pub(super) fn permitted(motor: &Motor<'_>, ledge: &Ledge, id: MoveId) -> Result<(), Refusal> {
    motor.available(id)?;
    ledge.top.surface.permit(id)
}

/// Makes a curve into a plan, if the body can be swept along it.
pub(super) fn finish(
    motor: &mut Motor<'_>,
    ledge: &Ledge,
    traversal: Traversal,
    direction: DVec3,
    curve: Curve,
    style: Style,
    exit: DVec3,
) -> Result<VaultPlan, Refusal> {
    let duration = match traversal {
        Traversal::Vault => motor.dials::<VaultTuning>().duration,
        Traversal::Climb1m => motor.dials::<MantleTuning>().low_duration,
        _ => motor.dials::<MantleTuning>().high_duration,
    };
    let body = ledge.top.body;
    let pose = motor.space().body(body).ok_or(Reason::BodyGone)?.pose;
    let path = Path::new(motor.state(), &pose, direction, curve, style, duration, exit)
        .over(motor, ledge, direction, traversal);
    let end = path.check(motor, &pose)?;
    Ok(VaultPlan {
        traversal,
        height: ledge.height,
        lip: ledge.lip,
        direction,
        end,
        duration,
        body,
        path,
    })
}
