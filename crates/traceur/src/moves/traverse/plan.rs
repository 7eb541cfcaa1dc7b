//! Choosing between a vault and a mantle, and finding a path that is free.

use glam::DVec3;

use super::obstacle::{Ledge, check_face, cross};
use super::path::{Curve, Path, Style};
use crate::math::flatten;
use crate::motor::HEIGHT_TOLERANCE;
use crate::moves::ledge::check_approach;
use crate::{BodyId, Capsule, Hit, Motor, MoveId, Reason, Refusal, SKIN, Traversal};

/// The gap that a path leaves beyond the skin, in metres.
const CLEARANCE: f64 = 0.005;

/// How far past its own radius a mantle takes the body onto the top, in metres.
const ONTO: f64 = 0.05;

/// A second try keeps this much further from the face, in metres, for what sticks out beside the probe.
const WIDE_BERTH: f64 = 0.12;

/// The share of the run-up's speed with which a vault carries on down the far side.
const CARRY_ON: f64 = 0.25;

/// The least and the most that a vault carries on, where there is room, in metres.
const RUN_OUT: [f64; 2] = [0.15, 1.0];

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
    pub fn path(&self, world: &dyn crate::World) -> Vec<DVec3> {
        world.body(self.body).map_or(Vec::new(), |body| self.path.points(&body.pose))
    }

    pub(super) fn lasting(mut self, duration: f64) -> Self {
        (self.duration, self.path.duration) = (duration, duration);
        self
    }
}

pub(super) fn plan(
    motor: &mut Motor<'_>,
    ledge: &Ledge,
    forward: DVec3,
) -> Result<VaultPlan, Refusal> {
    check_face(motor, ledge)?;
    check_approach(motor, ledge, forward)?;
    let mantle = |motor: &mut Motor<'_>| match motor.tuning.mantle.max_height {
        highest if ledge.height > highest + HEIGHT_TOLERANCE => {
            Err(Refusal::new(Reason::TooTall, ledge.height, highest))
        }
        _ => plan_mantle(motor, ledge),
    };
    if ledge.height > motor.tuning.vault.max_height + HEIGHT_TOLERANCE {
        return mantle(motor);
    }
    // Halfway to square on, or a slanting vault would have to be very long and very fast.
    let slanting = (forward + ledge.inward).normalize();
    let vault = permitted(motor, ledge, MoveId::VAULT).and_then(|()| {
        plan_vault(motor, ledge, slanting, forward)
            .or_else(|_| plan_vault(motor, ledge, ledge.inward, forward))
    });
    vault.or_else(|vault| {
        let mantle_says_more = matches!(vault.reason, Reason::TooDeep | Reason::Disabled)
            && motor.is_on(MoveId::MANTLE);
        mantle(motor).map_err(|mantle| if mantle_says_more { mantle } else { vault })
    })
}

fn permitted(motor: &Motor<'_>, ledge: &Ledge, id: MoveId) -> Result<(), Refusal> {
    motor.available(id)?;
    if ledge.top.surface.forbid.contains(id) { Err(Reason::Forbidden.into()) } else { Ok(()) }
}

fn plan_vault(
    motor: &mut Motor<'_>,
    ledge: &Ledge,
    direction: DVec3,
    forward: DVec3,
) -> Result<VaultPlan, Refusal> {
    let (feet, up, dials) = (motor.state.position, motor.state.up, &motor.tuning.vault);
    let (squareness, berth) = (direction.dot(ledge.inward), motor.limits.reach + CLEARANCE);
    // Where the body's own line meets the face, which a slanting approach puts to one side of the lip.
    let to_lip = (ledge.lip - feet).dot(ledge.inward) / squareness;
    let lip = if squareness < 1.0 {
        feet + direction * to_lip + up * motor.height_of(ledge.lip)
    } else {
        ledge.lip
    };
    let looked = 2.0 * dials.distance + motor.limits.reach;
    let crossing = cross(motor, &Ledge { lip, ..*ledge }, direction, looked / squareness);
    let depth = crossing.map_or(looked, |(far, _)| far * squareness);
    let (far, peak) = crossing
        .filter(|_| depth <= dials.distance + HEIGHT_TOLERANCE)
        .ok_or(Refusal::new(Reason::TooDeep, depth, dials.distance))?;
    if ledge.height + peak > dials.max_height + HEIGHT_TOLERANCE {
        return Err(Refusal::new(Reason::TooTall, ledge.height + peak, dials.max_height));
    }
    let speed = flatten(motor.state.velocity, up).length();
    let mut curve = Curve {
        face: (ledge.front - berth) / squareness,
        top: motor.height_of(lip) + peak + SKIN + CLEARANCE,
        far: to_lip + far + berth / squareness,
        ..Curve::default()
    };
    let mut refusal = Reason::NoLanding.into();
    for run_out in [(CARRY_ON * speed * dials.duration).clamp(RUN_OUT[0], RUN_OUT[1]), CLEARANCE] {
        curve.end = curve.far + run_out;
        let beyond = feet + direction * curve.end + up * curve.top;
        let Some(ground) = motor.footing_below(beyond, ledge.height + dials.max_drop, 0.0) else {
            continue;
        };
        // Where the ground is more than a step lower than at the start, the rest is a fall.
        curve.end_height = curve.top - ground.drop;
        if curve.end_height < -motor.tuning.step.max_height {
            curve.end_height = 0.0;
        }
        for arc in [dials.arc, 0.0] {
            match finish(
                motor,
                ledge,
                Traversal::Vault,
                direction,
                Curve { arc, ..curve },
                Style::Vault,
                forward * speed,
            ) {
                Ok(plan) => return Ok(plan),
                Err(blocked) => refusal = blocked,
            }
        }
    }
    Err(refusal)
}

/// Plans a climb onto a ledge from where the body is, on the ground or not.
pub(super) fn plan_mantle(motor: &mut Motor<'_>, ledge: &Ledge) -> Result<VaultPlan, Refusal> {
    permitted(motor, ledge, MoveId::MANTLE)?;
    let (feet, up, inward, dials) =
        (motor.state.position, motor.state.up, ledge.inward, &motor.tuning.mantle);
    let (end, end_height) = place_on_top(motor, ledge)?;
    let touch = motor
        .sweep(feet, inward * ledge.front.max(0.0))
        .filter(|hit| !motor.is_walkable(hit.normal));
    let face = (ledge.front - motor.limits.reach)
        .min(touch.map_or(f64::INFINITY, |hit| hit.fraction * ledge.front));
    let top = (motor.height_of(ledge.lip) + SKIN).max(end_height) + CLEARANCE;
    let traversal = if ledge.height > dials.low_height + HEIGHT_TOLERANCE {
        Traversal::Climb2m
    } else {
        Traversal::Climb1m
    };
    let exit =
        inward * flatten(motor.state.velocity, up).dot(inward).clamp(0.0, motor.tuning.walk.speed);
    let mut refusal = None;
    for (style, berth) in [
        (Style::Leap, CLEARANCE),
        (Style::CloseIn, CLEARANCE),
        (Style::RiseFirst, CLEARANCE),
        (Style::CloseIn, WIDE_BERTH),
    ] {
        let curve = Curve { face: face - berth, top, end, end_height, ..Curve::default() };
        match finish(motor, ledge, traversal, inward, curve, style, exit) {
            Ok(plan) => return Ok(plan),
            Err(blocked) => refusal = refusal.or(Some(blocked)),
        }
    }
    Err(gap_to_rise_through(motor, ledge).or(refusal).unwrap_or(Reason::Blocked.into()))
}

/// How far ahead, and how high, the body stands on the top.
fn place_on_top(motor: &mut Motor<'_>, ledge: &Ledge) -> Result<(f64, f64), Refusal> {
    let (feet, up, inward, radius) =
        (motor.state.position, motor.state.up, ledge.inward, motor.tuning.body.radius);
    let to_lip = (ledge.lip - feet).dot(inward);
    let lip = feet + inward * to_lip + up * motor.height_of(ledge.lip);
    let lift = SKIN + CLEARANCE;
    // In the middle of a thin top.
    let mut onto = cross(motor, ledge, inward, 2.0 * (radius + ONTO))
        .map_or(f64::INFINITY, |(far, _)| 0.5 * far)
        .min(radius + ONTO);
    let bottom = Capsule::sphere(lip - inward * radius + up * (radius + lift), motor.limits.reach);
    let wall = motor
        .space
        .sweep(bottom, inward * (radius + onto + CLEARANCE))
        .filter(|hit| !motor.is_walkable(hit.normal));
    if let Some(wall) = wall {
        onto = wall.fraction * (radius + onto + CLEARANCE) - radius - CLEARANCE;
        if onto < -2.0 * lift {
            return Err(cramped(motor, ledge, &wall));
        }
    }
    let rise = lift + (onto.max(0.0) + radius) * motor.limits.tan_slope.min(1.0);
    let above = lip + inward * onto + up * rise;
    let footing = motor
        .footing_below(above, rise + motor.tuning.step.max_height, 0.0)
        .ok_or(Reason::NoLanding)?;
    let end = above - up * footing.drop;
    if !motor.fits(end) {
        let head =
            motor.space.sweep(Capsule::sphere(end + up * radius, radius), up * motor.state.height);
        let room = head.map_or(0.0, |head| 2.0 * radius + head.fraction * motor.state.height);
        return Err(Refusal::new(Reason::NoRoom, room.min(motor.state.height), motor.state.height));
    }
    Ok((to_lip + onto, motor.height_of(end)))
}

/// Why the body's round bottom cannot get onto a top.
fn cramped(motor: &Motor<'_>, ledge: &Ledge, wall: &Hit) -> Refusal {
    let offset = wall.point - ledge.lip;
    if offset.dot(motor.state.up) > motor.tuning.body.radius + 2.0 * (SKIN + CLEARANCE)
        || offset.dot(ledge.inward) < motor.limits.toe
    {
        Refusal::new(Reason::NoRoom, offset.dot(motor.state.up), motor.state.height)
    } else {
        Refusal::new(Reason::TooNarrow, offset.dot(ledge.inward), motor.tuning.body.radius)
    }
}

/// The refusal for a slot in front of the lip that is narrower than the body.
fn gap_to_rise_through(motor: &mut Motor<'_>, ledge: &Ledge) -> Option<Refusal> {
    let (needed, toe) = (2.0 * (motor.limits.reach + CLEARANCE), motor.limits.toe);
    let probe = Capsule {
        start: ledge.lip - ledge.inward * (toe + SKIN),
        axis: motor.state.up * motor.state.height,
        radius: toe,
    };
    let behind = motor.space.sweep(probe, ledge.inward * -(needed - 2.0 * toe))?;
    Some(Refusal::new(Reason::NoRoom, (ledge.lip - behind.point).dot(ledge.inward), needed))
}

fn finish(
    motor: &mut Motor<'_>,
    ledge: &Ledge,
    traversal: Traversal,
    direction: DVec3,
    curve: Curve,
    style: Style,
    exit: DVec3,
) -> Result<VaultPlan, Refusal> {
    let duration = match traversal {
        Traversal::Vault => motor.tuning.vault.duration,
        Traversal::Climb1m => motor.tuning.mantle.low_duration,
        Traversal::Climb2m => motor.tuning.mantle.high_duration,
    };
    let body = ledge.top.body;
    let pose = motor.space.body(body).ok_or(Reason::BodyGone)?.pose;
    let path = Path::new(motor.state, &pose, direction, curve, style, duration, exit)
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
