//! Running a move's probe, and laying its way to what that finds.

use glam::DVec3;
use traceur_kernel::math::{direction, flatten, heading};
use traceur_kernel::{BodyId, Motor, Reason, Refusal, SKIN, Spot, Window};

use super::description::{Direction, MoveDials, Probe};
use super::way::Way;
use super::{DataMove, gap};
use crate::moves::steering::look;

/// Where a probe says that the move must end. All is in the world.
struct Goal {
    body: Option<BodyId>,
    feet: DVec3,
    corner: Option<DVec3>,
    facing: DVec3,
}

impl DataMove {
    pub(super) fn plan(
        &self,
        motor: &mut Motor<'_>,
        dials: &MoveDials,
        spot: Option<Spot>,
    ) -> Result<Way, Refusal> {
        let (feet, up, ahead) = (motor.position(), motor.up(), self.ahead(motor));
        let goal = self.find(motor, dials, ahead, spot)?;
        let frame = goal.as_ref().and_then(|goal| goal.body).or(motor.state().base());
        let body = frame.and_then(|id| motor.space().body(id));
        if let Some(body) = &body {
            body.surface.permit(self.id)?;
        }
        let pose = body.unwrap_or_default().pose;
        let local = |way: DVec3| pose.direction_to_local(way).as_vec3();
        let ahead = goal.as_ref().and_then(|goal| heading(goal.feet - feet, up)).unwrap_or(ahead);
        let mut way = Way { ahead: local(ahead), ..Way::default() };
        if body.is_some() {
            (way.frame, way.start) = (frame, pose.to_local(feet));
        }
        let axes = way.axes(motor, &pose);
        let seen = |place: DVec3| DVec3::from_array(axes.map(|axis| (place - feet).dot(axis)));
        match goal {
            Some(goal) => {
                (way.span, way.facing) = (seen(goal.feet), local(goal.facing));
                way.corner = goal.corner.map_or(DVec3::ZERO, seen).as_vec3();
                way.has_goal = way.frame.is_some();
            }
            None => {
                way.span = self.path().last().copied().unwrap_or_default();
                way.span.z = if dials.distance > 0.0 { dials.distance } else { way.span.z };
            }
        }
        if !self.flies() {
            (way.span.y, way.corner.y) = (0.0, 0.0);
        }
        let length = way.length(self.path());
        way.seconds = if dials.speed > 0.0 { length / dials.speed } else { dials.duration };
        Ok(way)
    }

    fn ahead(&self, motor: &Motor<'_>) -> DVec3 {
        let (faced, looked) = (motor.state().heading(), look(motor.input()));
        match self.data.direction {
            Direction::Move => motor.forward(),
            Direction::Facing => faced,
            Direction::Back => -faced,
            Direction::Look if self.data.floats && self.data.probe == Probe::None => {
                direction(looked).unwrap_or(faced)
            }
            Direction::Look => heading(looked, motor.up()).unwrap_or(faced),
        }
    }

    fn find(
        &self,
        motor: &mut Motor<'_>,
        dials: &MoveDials,
        ahead: DVec3,
        spot: Option<Spot>,
    ) -> Result<Option<Goal>, Refusal> {
        Ok(Some(match self.data.probe {
            Probe::None => return Ok(None),
            Probe::Gap => {
                let gap = gap::find(motor, dials, ahead)?;
                Goal {
                    body: Some(gap.body),
                    feet: gap.exit,
                    corner: Some(gap.mouth),
                    facing: DVec3::ZERO,
                }
            }
            Probe::Ledge => ledge(motor, dials, ahead)?,
            Probe::Wall => wall(motor, dials, ahead)?,
            Probe::Body => {
                let nearest = || motor.find_tagged(self.data.tag?, dials.reach);
                let body = spot.and_then(|spot| spot.body).or_else(nearest);
                self.near(motor, dials, Spot::on(body.ok_or(Reason::NothingAhead)?, DVec3::ZERO))?
            }
            Probe::Target => {
                let target = spot.or(motor.state().target()).ok_or(Reason::NothingAhead)?;
                let goal = self.near(motor, dials, target)?;
                // The game has chosen a spot that it requests, however far.
                let range = goal.feet.distance(motor.position()) - motor.tuning().body.radius;
                if spot.is_none() && range > dials.reach {
                    return Err(Refusal::new(Reason::TooFar, range, dials.reach));
                }
                goal
            }
        }))
    }

    /// The move's own spot beside a target. It faces the target from there, or else the target's body.
    fn near(
        &self,
        motor: &mut Motor<'_>,
        dials: &MoveDials,
        target: Spot,
    ) -> Result<Goal, Refusal> {
        let (mut beside, mut origin, up) = (target, target, motor.up());
        beside.point += self.data.spot;
        origin.point = if target.body.is_some() { DVec3::ZERO } else { target.point };
        let [feet, target_place, origin] =
            [beside, target, origin].map(|spot| motor.place_of(spot).ok_or(Reason::BodyGone));
        let (feet, target_place, origin) = (feet?, target_place?, origin?);
        let short = flatten(feet - motor.position(), up).clamp_length_max(dials.stop_short);
        let feet = feet - short;
        let facing = heading(target_place - feet, up).or(heading(origin - feet, up));
        Ok(Goal { body: target.body, feet, corner: None, facing: facing.unwrap_or_default() })
    }
}

fn ledge(motor: &mut Motor<'_>, dials: &MoveDials, forward: DVec3) -> Result<Goal, Refusal> {
    let (lowest, up) = (motor.tuning().step.max_height.min(dials.max_height), motor.up());
    let ledge = motor.find_ledge(Window {
        forward,
        reach: dials.reach,
        lowest,
        highest: dials.max_height,
    })?;
    let reach = motor.limits().reach;
    let over = ledge.lip + ledge.inward * motor.reach_toward(ledge.inward) + up * reach;
    let drop = motor.drop_to_stand(over, 2.0 * reach).ok_or(Reason::NoLanding)?;
    let feet = over - up * drop;
    if !motor.fits(feet) {
        return Err(Reason::NoRoom.into());
    }
    Ok(Goal { body: Some(ledge.top.body), feet, corner: None, facing: DVec3::ZERO })
}

fn wall(motor: &mut Motor<'_>, dials: &MoveDials, ahead: DVec3) -> Result<Goal, Refusal> {
    // From above any step, which is no wall.
    let lift = motor.tuning().step.max_height.min(0.5 * motor.height()) + SKIN;
    let (feet, up) = (motor.position(), motor.up());
    let body = motor.body_of_height(feet + up * lift, motor.height() - lift);
    let hit = motor.space().sweep(body.grown(SKIN), ahead * dials.reach);
    let hit = hit.filter(|hit| !hit.is_character && !motor.is_walkable(hit.normal));
    let hit = hit.ok_or(Reason::NothingAhead)?;
    let feet = feet + ahead * (dials.reach * hit.fraction);
    Ok(Goal { body: Some(hit.body), feet, corner: None, facing: -hit.normal })
}
