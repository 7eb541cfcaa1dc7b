//! The inputs of a maneuver: the presses on their cues, and the steering.

use traceur::glam::DVec3;
use traceur::{Button, Event, Input, Mode, MoveId, Tuning};

use super::{Gait, Hold, Maneuver, Means, Moment, Rehearsal, is_floor};

/// How long a maneuver that never leaves the ground or the water goes on after its brink (s).
pub(super) const FOLLOW_THROUGH: f64 = 0.4;
/// A run that keeps less than this share of its speed has met something.
const CHECKED: f64 = 0.9;
/// So has one that is slower than this, in m/s.
const STOPPED: f64 = 0.02;
/// Slower than this along its way (m/s), a body in the air is against a wall.
const AGAINST_WALL: f64 = 1.0;
/// Rising faster than this (m/s), a body that made for a rim would go under it.
const NEAR_TOP: f64 = 2.0;
/// How much of the stick leans toward a wall that is to be run.
const LEAN: f64 = 0.3;
/// How far above its take-off a flight that stays high turns up again, in metres: over a trigger that lies on the floor.
const SKIM: f64 = 0.1;
/// The share of the air's braking that an aimed landing counts on.
const BRAKES: f64 = 0.8;

/// Whether a run has just left the ground, or met a wall.
pub(super) fn is_brink(
    seen: &Rehearsal<'_>,
    before: &Moment,
    now: &Moment,
    heading: DVec3,
) -> bool {
    let [was, is] = [before, now].map(|it| it.state.relative_velocity().dot(heading));
    let tuning = seen.controller.tuning();
    let mut normals = seen.report().contacts().iter().map(|contact| contact.normal);
    !matches!(now.state.mode(), Mode::Ground | Mode::Slide)
        || (is < CHECKED * was || is.abs() < STOPPED)
            && normals.any(|it| !is_floor(it, now.state.up(), tuning) && it.dot(heading) < 0.0)
}

pub(super) fn running(maneuver: &Maneuver, way: DVec3) -> Input {
    let (mut input, technique) = (Input::toward(way), &maneuver.technique);
    input.buttons.set(Button::Sprint, technique.gait == Gait::Sprint);
    input.buttons.set(Button::Crouch, technique.gait == Gait::Crouch);
    input.buttons.set(Button::Climb, technique.hold == Hold::Climb && technique.jump.is_none());
    input
}

pub(super) struct Flight<'a> {
    maneuver: &'a Maneuver,
    /// The ticks of the brink: as rehearsed, and as it came.
    brink: u64,
    passed: Option<u64>,
    /// The tick on which the approach ended.
    pub(super) launched: Option<u64>,
    pub(super) has_flown: bool,
    air_jumps: u8,
    has_spun: bool,
    /// The tick on which it last took hold of something.
    held_since: Option<u64>,
    /// The tick from which the buttons of a game's own move are held.
    own_since: Option<u64>,
    holds_jump: bool,
    /// Where the approach ended.
    take_off: DVec3,
    course: DVec3,
}

impl<'a> Flight<'a> {
    pub(super) fn new(maneuver: &'a Maneuver, brink: u64, rehearsal: &Rehearsal<'_>) -> Self {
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
            own_since: None,
            holds_jump: false,
            take_off: DVec3::ZERO,
            course: maneuver.heading,
        }
    }

    pub(super) fn hold(&self) -> Hold {
        self.maneuver.technique.hold
    }

    pub(super) fn input(&mut self, now: &Moment, rehearsal: &Rehearsal<'_>) -> Input {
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
            self.take_off = now.at();
            return input;
        }
        let (state, tuning) = (&now.state, rehearsal.controller.tuning());
        let (rise, gravity) = (state.velocity().dot(state.up()), rehearsal.gravity(now));
        let falling = gravity * tuning.jump.fall_gravity;
        let is_past_top =
            |seconds: f64| rise <= -seconds * if seconds > 0.0 { falling } else { gravity };
        // A press may take two ticks, one to let go.
        let height = (now.at() - self.take_off).dot(state.up()) + 2.0 * rise * dt;
        let is_low = self.maneuver.stays_high && rise < 0.0 && height < SKIM;

        let is_free = state.mode() == Mode::Air && state.active_move().is_none();
        let wants_more = is_free && !self.will_arrive(now, rise, [gravity, falling]);
        let is_blocked = state.velocity().dot(self.course) < AGAINST_WALL;
        let spin = technique.spin.filter(|_| !self.has_spun);
        // A spin sinks as it goes, so it needs all the height.
        let spin = spin.map(|seconds| if self.maneuver.stays_high { 0.0 } else { seconds });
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
            let depth = (-rise + falling * tuning.jump.buffer_time) * tuning.jump.buffer_time;
            let ahead = now.level(state.velocity()) * tuning.jump.buffer_time;
            self.maneuver.aim.is_some()
                && rehearsal.floor(now.at() + ahead, state.up(), depth.max(dt)).is_some()
        };
        let is_due = match is_low {
            true => wants_more || state.active_move() == Some(MoveId::SPIN),
            false => wants_more && air_jump.is_some_and(is_past_top),
        };
        let jumps_again = is_due && air_jump.is_some() && !is_landing();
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
        self.own_since = self.own_since.or(is_past_top(0.0).then_some(now.tick));
        if self.own_since.is_some_and(|at| technique.release.is_none_or(|time| since(at) <= time)) {
            technique.own.iter().for_each(|button| input.buttons.set(button, true));
        }
        input
    }

    /// Whether the present arc comes down at the aim or beyond it.
    fn will_arrive(&self, now: &Moment, rise: f64, [rising, falling]: [f64; 2]) -> bool {
        self.maneuver.aim.is_some_and(|aim| {
            let above = (now.at() - aim).dot(now.state.up());
            let (up, down) = (rise.max(0.0), (-rise).max(0.0));
            let drop = above + 0.5 * up * up / rising;
            let time = up / rising + ((down * down + 2.0 * falling * drop).sqrt() - down) / falling;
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

    pub(super) fn observe(&mut self, before: &Moment, now: &mut Moment, seen: &Rehearsal<'_>) {
        if self.passed.is_none()
            && (now.tick > self.brink || is_brink(seen, before, now, self.course))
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
                    self.air_jumps = seen.controller.tuning().jump.air_jumps;
                }
                Event::MoveStarted { id: MoveId::SPIN, .. } => self.has_spun = true,
                Event::MoveStarted { .. } => self.held_since = Some(now.tick),
                _ => {}
            }
        }
    }
}
