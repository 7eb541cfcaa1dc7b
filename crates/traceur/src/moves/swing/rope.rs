//! Ropes and bars: choosing one, grabbing it and letting go.

use traceur_kernel::math::direction;
use traceur_kernel::{
    Activity, BodyId, Button, Line, Motor, Move, MoveId, Reason, Refusal, Spec, Target, When,
    memory,
};

use super::pendulum::{Pendulum, SwingTuning, hands, release};
use crate::moves::holding::refuse_long;

/// After a full rope has refused it, a character asks again this much later, in seconds.
const ASK_AGAIN: f64 = 0.25;

/// A rope hangs still if it is within 5° of straight down: the cosine.
const HANGING: f64 = 0.996;

memory! {
    /// The ropes last released, the latest first, and how long the latest cannot be grabbed.
    struct Released {
        ropes: [Option<BodyId>; 2],
        wait: f32,
    }
}

pub(crate) struct Swing;

/// Of several within reach: one that can be had, then one not used of late, then the nearest.
fn find(motor: &mut Motor<'_>) -> Result<Line, Refusal> {
    let used: Released = motor.airtime();
    // A rope that is jumped from flies along, and would be caught again on the way to the next.
    let (up, is_meant) = (motor.up(), motor.pressed(Button::Grab));
    let is_flung = |line: &Line| {
        !line.is_bar
            && !is_meant
            && direction(line.ends[0] - line.ends[1]).is_some_and(|way| way.dot(up) < HANGING)
    };
    let check = |line: &Line| {
        line.surface.permit(MoveId::SWING)?;
        if used.ropes[0] == Some(line.body) && (used.wait > 0.0 || is_flung(line)) {
            return Err(Reason::Cooldown.into());
        }
        if line.has_room { Ok(*line) } else { Err(Reason::Occupied.into()) }
    };
    let recency = |line: &Line| used.ropes.iter().rev().position(|&id| id == Some(line.body));
    let reach = motor.dials::<SwingTuning>().reach;
    check(&motor.find_line(reach, |line| Some((check(line).is_err(), recency(line))))?)
}

fn grab(motor: &mut Motor<'_>, rope: Line) -> Result<(), Refusal> {
    let Line { body: id, ends: [top, end], is_bar, .. } = rope;
    let (body, dials) =
        (motor.space().body(id).ok_or(Reason::BodyGone)?, motor.dials::<SwingTuning>());
    let line = match is_bar {
        true => Pendulum::bar(motor, id, &body, [top, end]),
        false => Pendulum::line(motor, id, &body, top, top.distance(end)),
    };
    line.check_grip(motor, &body).or(Err(Reason::TooFar))?;
    motor.begin(MoveId::SWING, &line)?;
    motor.occupy(id);
    if dials.refreshes_air_jumps {
        motor.refresh_air_jumps();
    }
    Ok(())
}

impl Move for Swing {
    fn id(&self) -> MoveId {
        MoveId::SWING
    }

    fn spec(&self) -> Spec {
        Spec::default()
            .last()
            .asked_when([When::Held(Button::Grab)])
            .needs_hands()
            .dials::<SwingTuning>()
            .memory::<Pendulum>()
            .airtime::<Released>()
    }

    fn age(&self, motor: &mut Motor<'_>) {
        let dt = motor.dt() as f32;
        motor.change_airtime(|used: &mut Released| used.wait = (used.wait - dt).max(0.0));
    }

    fn can_interrupt(&self, active: MoveId) -> bool {
        matches!(active, MoveId::SWIM | MoveId::WALL_RUN)
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        let Line { point, ends: [top, _], .. } = find(motor)?;
        Ok(Target::new(motor, point, direction(hands(motor) - top).unwrap_or(-motor.up())))
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if !motor.holds(Button::Grab) {
            return;
        }
        if motor.available(MoveId::SWING).is_err() {
            return if motor.pressed(Button::Grab) {
                refuse_long(motor, MoveId::SWING)
            };
        }
        match find(motor).and_then(|rope| grab(motor, rope)) {
            Err(refusal) if refusal.reason == Reason::Occupied => {
                motor.refuse(MoveId::SWING, refusal);
                motor.cool_down(MoveId::SWING, ASK_AGAIN);
            }
            Err(refusal)
                if motor.pressed(Button::Grab) && refusal.reason != Reason::NothingAhead =>
            {
                motor.refuse(MoveId::SWING, refusal);
            }
            _ => {}
        }
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        let (mut line, dials) = (motor.memory::<Pendulum>(), motor.dials::<SwingTuning>());
        if !release(motor, Button::Grab)
            && let Err(refusal) = line.swing(motor, dials.climb_speed)
        {
            motor.interrupt(refusal.reason);
        }
        // Noted on every tick, so that it holds however the swing ends.
        motor.change_airtime(|used: &mut Released| {
            if used.ropes[0] != Some(line.anchor) {
                used.ropes = [Some(line.anchor), used.ropes[0]];
            }
            used.wait = dials.regrab_time as f32;
        });
    }

    fn activity(&self, motor: &mut Motor<'_>) -> Activity {
        let mut activity = motor.memory::<Pendulum>().activity(motor, "swing");
        if activity.clip == "swing" {
            let up = motor.up();
            activity.mount = activity.mount.map(|top| motor.space().rope_mount(top, up));
        }
        activity
    }
}
