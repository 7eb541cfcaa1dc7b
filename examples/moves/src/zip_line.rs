//! A zip line: any bar that slopes. It ends in a mantle if there is a top ahead, or else in a fall.

use traceur::glam::DVec3;
use traceur::math::heading;
use traceur::moves::{draw_toward, jump_off, take_hold, top_out};
use traceur::{Activity, Button, Line, Motor, Move, MoveId, Reason, Refusal, Spec, Target};

use crate::glider::GLIDE;

pub const ZIP: MoveId = MoveId::custom::<1>();

/// A bar that falls by less than this for each metre is one to swing from.
const LEAST_SLOPE: f64 = 0.05;
/// With less than this left to ride, in metres, a line is not caught.
const SHORTEST: f64 = 2.0;
/// How fast the hands are drawn onto the line, in m/s.
const SETTLING: f64 = 3.0;
/// A rider who makes less than this share of the way is blocked.
const BLOCKED: f64 = 0.5;

traceur::dials! {
    /// Zip lines.
    pub struct ZipDials in "zip" for ZIP {
        /// How far from the body a line is caught, and a top at its end.
        reach: f64 = 0.5, 0.0..=5.0, "m";
        /// The speed at which it sets off.
        push: f64 = 3.0, 0.1..=50.0, "m/s";
        /// The most speed that the slope can give.
        max_speed: f64 = 12.0, 0.1..=50.0, "m/s";
        /// The pause before a line can be caught again.
        cooldown: f64 = 0.6, 0.0..=30.0, "s";
    }
}

traceur::memory! {
    struct Ride {
        /// In the line's own space, so that it can move.
        ends: [DVec3; 2],
        speed: f64,
    }
}

pub struct ZipLine;

fn find(motor: &mut Motor<'_>) -> Result<Line, Refusal> {
    let up = motor.up();
    let rank = |line: &Line| {
        let left = line.point - line.ends[1];
        let slopes = left.length() > SHORTEST && left.dot(up) > LEAST_SLOPE * left.length();
        (line.is_bar && slopes).then_some(!line.has_room)
    };
    let line = motor.find_line(motor.dials::<ZipDials>().reach, rank)?;
    line.surface.permit(ZIP)?;
    if line.has_room { Ok(line) } else { Err(Reason::Occupied.into()) }
}

impl Move for ZipLine {
    fn id(&self) -> MoveId {
        ZIP
    }

    fn spec(&self) -> Spec {
        let spec = Spec::named("zip").button(Button::Grab, "grab").dials::<ZipDials>();
        spec.memory::<Ride>().before(MoveId::SWING)
    }

    fn can_interrupt(&self, active: MoveId) -> bool {
        active == GLIDE
    }

    fn probe(&self, motor: &mut Motor<'_>) -> Result<Target, Refusal> {
        find(motor).map(|line| Target::new(motor, line.point, -motor.up()))
    }

    fn try_start(&self, motor: &mut Motor<'_>) {
        if motor.holds(Button::Grab)
            && let Ok(line) = find(motor)
            && let Some(body) = motor.space().body(line.body)
        {
            let ends = line.ends.map(|end| body.pose.to_local(end));
            if motor.begin(ZIP, &Ride { ends, speed: motor.dials::<ZipDials>().push }).is_ok() {
                take_hold(motor, line.body, line.ends[0] - line.ends[1]);
                motor.occupy(line.body);
            }
        }
    }

    fn tick(&self, motor: &mut Motor<'_>) {
        let Some(pose) = motor.held_pose() else { return };
        let (dials, up, dt) = (motor.dials::<ZipDials>(), motor.up(), motor.dt());
        let mut ride: Ride = motor.memory();
        let [top, end] = ride.ends.map(|end| pose.to_world(end) - up * motor.height());
        let (start, way) = (motor.position(), (end - top).normalize_or_zero());
        ride.speed = (ride.speed - motor.gravity() * way.dot(up) * dt).min(dials.max_speed);
        motor.remember(&ride);

        let (left, step) = ((end - start).dot(way), ride.speed * dt);
        let ahead = heading(way, up).unwrap_or(motor.forward());
        if motor.wants_jump() {
            jump_off(motor, way * ride.speed);
        } else if top_out(motor, ahead, dials.reach + step, motor.height()).is_err() {
            draw_toward(motor, end - way * left, SETTLING * dt);
            motor.slide(way * step.min(left));
            let made = (motor.position() - start).dot(way);
            motor.set_velocity(way * (made / dt).clamp(0.0, dials.max_speed));
            if made < BLOCKED * step || !motor.holds(Button::Grab) {
                motor.end();
            }
        }
        // It has to be off the line before either move may catch that again.
        motor.cool_down([ZIP, MoveId::SWING], dials.cooldown);
    }

    fn activity(&self, motor: &mut Motor<'_>) -> Activity {
        let hands = motor.position() + motor.up() * motor.height();
        Activity::on("zip", motor, hands, -motor.up())
    }
}
