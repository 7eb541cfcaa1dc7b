//! Plays a maneuver: the run-up, the presses on their cues, and the steering.

use traceur::glam::DVec3;
use traceur::{Button, Event, Input, Mode, MoveId, Tuning};

use super::{Care, Gait, Hold, Maneuver, Means, Mishap, Moment, Rehearsal, Walked};

/// The longest run to a brink, and the longest flight or climb, in seconds.
const LONGEST: f64 = 40.0;
/// A body that stays within `STALL_DISTANCE` (m) for `STALL_TIME` (s) is getting nowhere.
const STALL_DISTANCE: f64 = 0.02;
const STALL_TIME: f64 = 0.2;
/// How long a maneuver that never leaves the ground or the water goes on after its brink (s).
const FOLLOW_THROUGH: f64 = 0.4;
/// A run that keeps less than this share of its speed has met something.
const CHECKED: f64 = 0.9;
/// Slower than this along its way (m/s), a body in the air is against a wall.
const AGAINST_WALL: f64 = 1.0;
/// Rising faster than this (m/s), a body that made for a rim would go under it.
const NEAR_TOP: f64 = 2.0;
/// How much of the stick leans toward a wall that is to be run.
const LEAN: f64 = 0.3;
/// The share of the air's braking that an aimed landing counts on.
const BRAKES: f64 = 0.8;

impl Rehearsal<'_> {
    /// Plays a maneuver until it stands or swims again. `watch` sees each tick after the brink.
    pub(crate) fn perform(
        &mut self,
        now: &mut Moment,
        maneuver: &Maneuver,
        mut watch: impl FnMut(&Moment),
    ) -> Result<(), Mishap> {
        self.idle(now, maneuver.wait)?;
        let mut flight = Flight::new(maneuver, self.line_up(now, maneuver)?, self);
        let (tuning, mut mark) = (self.controller.tuning(), (now.at(), now.tick));
        for _ in 0..self.ticks(LONGEST) {
            let (input, before) = (flight.input(now, self), *now);
            self.play(now, input)?;
            flight.observe(&before, now, self, tuning);
            let Some(launch) = flight.launched else { continue };
            watch(now);
            let lasted = (now.tick - launch) as f64 * self.dt;
            let diving = maneuver.technique.release.filter(|_| flight.hold() == Hold::Dive);
            match now.state.mode() {
                Mode::Ground if flight.has_flown || lasted > FOLLOW_THROUGH => return Ok(()),
                Mode::Swim if lasted > diving.unwrap_or(FOLLOW_THROUGH) => return Ok(()),
                Mode::Ground | Mode::Swim => {}
                _ => flight.has_flown = true,
            }
            if now.at().distance(mark.0) > STALL_DISTANCE || now.state.mode() == Mode::Swing {
                mark = (now.at(), now.tick);
            } else if now.tick - mark.1 > self.ticks(STALL_TIME + tuning.hang.settle_time) {
                break;
            }
        }
        Err(Mishap::Lost)
    }

    /// Backs away as far as the technique needs and the ground allows. Gives the brink's tick.
    fn line_up(&mut self, now: &mut Moment, maneuver: &Maneuver) -> Result<u64, Mishap> {
        if maneuver.technique.gait == Gait::Stand || now.state.mode() != Mode::Ground {
            return Ok(now.tick);
        }
        let (tuning, start) = (self.controller.tuning(), *now);
        let end = start.at() + maneuver.heading * maneuver.range;
        let brink = self.run_to_brink(start, maneuver, end)?;
        let room = (brink.at() - start.at()).dot(maneuver.heading);
        let mut back = maneuver.technique.run_up(tuning) + maneuver.stagger - room;
        for _ in 0..2 {
            if back <= 0.0 {
                break;
            }
            let to = start.at() - maneuver.heading * back;
            if self.walk_to(now, to, Care::Careful)? != Walked::LeftGround {
                return Ok(self.run_to_brink(*now, maneuver, end)?.tick);
            }
            back = now.at().distance(start.at()) - tuning.body.radius;
            *now = start;
        }
        Ok(brink.tick)
    }

    fn run_to_brink(
        &mut self,
        mut now: Moment,
        maneuver: &Maneuver,
        end: DVec3,
    ) -> Result<Moment, Mishap> {
        for _ in 0..self.ticks(LONGEST) {
            let before = now;
            self.play(&mut now, running(maneuver, maneuver.heading))?;
            let is_past = (end - now.at()).dot(maneuver.heading) <= 0.0;
            let is_going = now.state.velocity().dot(maneuver.heading) > 0.0;
            if is_past && is_going || self.is_brink(&before, &now, maneuver.heading) {
                return Ok(now);
            }
        }
        Err(Mishap::Lost)
    }

    fn is_brink(&self, before: &Moment, now: &Moment, heading: DVec3) -> bool {
        let [was, is] = [before, now].map(|it| it.state.relative_velocity().dot(heading));
        let steepest = libm::cos(self.controller.tuning().walk.max_slope.to_radians());
        let mut normals = self.report().contacts().iter().map(|contact| contact.normal);
        !matches!(now.state.mode(), Mode::Ground | Mode::Slide)
            || (is < CHECKED * was || is.abs() < STALL_DISTANCE)
                && normals.any(|it| it.dot(now.state.up()) < steepest && it.dot(heading) < 0.0)
    }
}

fn running(maneuver: &Maneuver, way: DVec3) -> Input {
    let (mut input, technique) = (Input::toward(way), &maneuver.technique);
    input.buttons.set(Button::Sprint, technique.gait == Gait::Sprint);
    input.buttons.set(Button::Crouch, technique.gait == Gait::Crouch);
    input.buttons.set(Button::Climb, technique.hold == Hold::Climb && technique.jump.is_none());
    input
}

struct Flight<'a> {
    maneuver: &'a Maneuver,
    /// The ticks of the brink: as rehearsed, and as it came.
    brink: u64,
    passed: Option<u64>,
    /// The tick on which the approach ended.
    launched: Option<u64>,
    has_flown: bool,
    air_jumps: u8,
    has_spun: bool,
    /// The tick on which it last took hold of something.
    held_since: Option<u64>,
    holds_jump: bool,
    course: DVec3,
}

impl<'a> Flight<'a> {
    fn new(maneuver: &'a Maneuver, brink: u64, rehearsal: &Rehearsal<'_>) -> Self {
        let air_jumps = rehearsal.controller.tuning().jump.air_jumps;
        Self {
            maneuver,
            brink,
            passed: (maneuver.technique.gait == Gait::Stand).then_some(brink),
            launched: None,
            has_flown: false,
            air_jumps: maneuver.technique.air_jump.map_or(0, |_| air_jumps),
            has_spun: false,
            held_since: None,
            holds_jump: false,
            course: maneuver.heading,
        }
    }

    fn hold(&self) -> Hold {
        self.maneuver.technique.hold
    }

    fn input(&mut self, now: &Moment, rehearsal: &Rehearsal<'_>) -> Input {
        let (technique, dt) = (&self.maneuver.technique, rehearsal.dt);
        let since = |tick: u64| (now.tick as f64 - tick as f64 + 0.5) * dt;
        if self.launched.is_none() {
            let way = if technique.gait == Gait::Stand { DVec3::ZERO } else { self.course };
            let (mut input, lead) = (running(self.maneuver, way), technique.jump.unwrap_or(0.0));
            let cue = if lead < 0.0 { Some(self.brink) } else { self.passed };
            let is_due = cue.is_some_and(|cue| since(cue) > lead);
            // The brink's own tick is already off the ground.
            if technique.slide.is_some_and(|it| since(self.brink) + dt > lead.min(0.0) - it) {
                input.buttons.set(Button::Crouch, true);
            }
            let is_free = matches!(now.state.mode(), Mode::Ground | Mode::Air | Mode::Slide);
            self.holds_jump = is_due && is_free && technique.jump.is_some();
            input.buttons.set(Button::Jump, self.holds_jump);
            self.launched = (is_due || !is_free).then_some(now.tick);
            return input;
        }
        let (state, tuning) = (&now.state, rehearsal.controller.tuning());
        let (rise, gravity) = (state.velocity().dot(state.up()), rehearsal.gravity(now));
        let is_past_top = |seconds: f64| rise <= -gravity * seconds;
        let is_free = state.mode() == Mode::Air && state.active_move().is_none();
        let wants_more = is_free && !self.will_arrive(now, rise, gravity);
        let is_blocked = state.velocity().dot(self.course) < AGAINST_WALL;
        let spin = technique.spin.filter(|_| !self.has_spun);
        let spin = spin.filter(|_| technique.spins_first || self.air_jumps == 0);
        let air_jump = technique.air_jump.filter(|_| self.air_jumps > 0);
        let air_jump = match is_blocked {
            true => air_jump.map(|_| technique.rebound),
            false => air_jump.filter(|_| spin.is_none()),
        };
        let is_holding = matches!(state.mode(), Mode::Swing | Mode::WallRun);
        let lets_go = is_holding
            && (state.mode() == Mode::Swing || matches!(self.hold(), Hold::Wall | Hold::Walls))
            && self.held_since.zip(technique.release).is_some_and(|(at, time)| since(at) > time);
        // So near the aim's floor, a press would wait for it and hop.
        let is_landing = || {
            let depth = (-rise + gravity * tuning.jump.buffer_time) * tuning.jump.buffer_time;
            let ahead = now.level(state.velocity()) * tuning.jump.buffer_time;
            self.maneuver.aim.is_some()
                && rehearsal.floor(now.at() + ahead, state.up(), depth.max(dt)).is_some()
        };
        let jumps_again = wants_more && air_jump.is_some_and(is_past_top) && !is_landing();
        self.holds_jump = match lets_go || jumps_again {
            true => !self.holds_jump,
            false => self.holds_jump && rise > gravity * dt,
        };

        let mut input = running(self.maneuver, self.steer(now, tuning));
        let mut hold = |button, held| input.buttons.set(button, held);
        hold(Button::Jump, self.holds_jump);
        hold(Button::Spin, wants_more && !is_blocked && spin.is_some_and(is_past_top));
        hold(Button::Grab, self.hold() == Hold::Rope);
        hold(Button::Climb, self.hold() == Hold::Climb || technique.reels && is_holding);
        let slides = technique.slide.is_some() && technique.jump.is_none();
        if self.hold() == Hold::Dive || slides && since(self.brink) < FOLLOW_THROUGH {
            hold(Button::Crouch, true);
        }
        let shoots = is_free && is_past_top(0.0) && !now.used.has(Means::Grapple);
        if self.hold() == Hold::Grapple && (shoots || state.mode() == Mode::Swing) {
            hold(Button::Grapple, true);
            let eye = now.at() + state.up() * (state.height() - tuning.body.radius);
            input.look = self.maneuver.fixture - eye;
        }
        input
    }

    /// Whether the present arc comes down at the aim or beyond it.
    fn will_arrive(&self, now: &Moment, rise: f64, gravity: f64) -> bool {
        self.maneuver.aim.is_some_and(|aim| {
            let above = (now.at() - aim).dot(now.state.up());
            let time = (rise + (rise * rise + 2.0 * gravity * above).sqrt()) / gravity;
            let speed = now.level(now.state.velocity()).length().max(AGAINST_WALL);
            above > 0.0 && speed * time >= now.level(aim - now.at()).length()
        })
    }

    fn steer(&self, now: &Moment, tuning: &Tuning) -> DVec3 {
        let (maneuver, mode) = (self.maneuver, now.state.mode());
        if maneuver.technique.gait == Gait::Stand && mode == Mode::Air {
            let has_arc_left = self.air_jumps > 0 && !now.used.has(Means::DoubleJump);
            if has_arc_left || now.state.velocity().dot(now.state.up()) > NEAR_TOP {
                return DVec3::ZERO;
            }
        }
        if matches!(self.hold(), Hold::Wall | Hold::Walls) && !now.used.has(Means::WallJump) {
            return (self.course + maneuver.fixture * LEAN).normalize();
        }
        let aim = maneuver.aim.filter(|aim| (now.at() - *aim).dot(now.state.up()) > 0.0);
        let Some(aim) = aim.filter(|_| mode == Mode::Air) else { return self.course };
        let (offset, velocity) = (now.level(aim - now.at()), now.level(now.state.velocity()));
        let stops_in = 2.0 * BRAKES * tuning.jump.air_acceleration * offset.length();
        match offset.normalize_or_zero() {
            _ if velocity.length_squared() > stops_in => -velocity.normalize(),
            _ if self.hold() == Hold::Walls => self.course,
            way => way,
        }
    }

    fn observe(&mut self, before: &Moment, now: &mut Moment, seen: &Rehearsal, tuning: &Tuning) {
        if self.passed.is_none()
            && (now.tick > self.brink || seen.is_brink(before, now, self.course))
        {
            self.passed = Some(now.tick);
        }
        let technique = &self.maneuver.technique;
        for event in seen.report().events() {
            match *event {
                Event::Jumped { from: Mode::Air, .. } => {
                    self.air_jumps = self.air_jumps.saturating_sub(1);
                }
                Event::Jumped { from: Mode::WallRun, .. } if self.hold() == Hold::Walls => {
                    self.course = now.level(now.state.velocity()).normalize_or(self.course);
                }
                Event::Jumped { .. } if technique.gait == Gait::Sprint => {
                    now.used.add(Means::SprintJump);
                }
                Event::AirJumpsRefreshed if technique.air_jump.is_some() => {
                    self.air_jumps = tuning.jump.air_jumps;
                }
                Event::MoveStarted { id: MoveId::SPIN, .. } => self.has_spun = true,
                Event::MoveStarted { .. } => self.held_since = Some(now.tick),
                _ => {}
            }
        }
    }
}
