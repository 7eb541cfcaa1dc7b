//! A foot on its way from one hold to the next.
//!
//! Each frame starts from where the foot is, so a change of mind bends its path and never breaks it.

use traceur::glam::DVec3;
use traceur::math::flatten;
use traceur::{Pose, World};

use super::Frame;
use super::foot::{Wish, turn_sole};
use super::ground::{Ground, Hold};
use super::leg::Sole;

/// How long a step takes with no stride to follow, and a foot to come down after a fall, in seconds.
const OWN_STEP: f64 = 0.24;
const ALIGHT: f64 = 0.08;
/// The shortest swing, in seconds, however late in the stride the foot had to lift.
const QUICKEST: f64 = 0.12;
/// As shares of the swing: how far ahead the ground is read, and what is left when a hold is chosen.
const LOOK: f64 = 0.27;
const CHOOSE: f64 = 0.5;
/// The least and the most that a foot is lifted over the ground, in leg lengths.
const LIFTS: [f64; 2] = [0.09, 0.5];
/// The share of the least that a foot which rolls needs: its raised heel already clears the ground.
const SKIM: f64 = 0.4;
/// The highest that a foot climbs over something, as a share of the highest that it may stand.
const HIGHEST: f64 = 1.5;
/// How far a foot keeps to its own side of the other, in leg lengths.
const APART: f64 = 0.11;
/// How far a foot stays off the ground that it passes over, in leg lengths.
const CUSHION: f64 = 0.02;
/// A hold is chosen anew when the place wanted has moved this far, in leg lengths.
const RETHINK: f64 = 0.12;
/// A foot that is this late for its hold gives it up, in seconds.
const PATIENCE: f64 = 0.25;
/// How long a foot takes to gain or lose its full speed, in seconds.
const TAKE_OFF: f64 = 0.03;
/// The cosine of the most that a foot may still have to turn as it lands (10°).
const ALIGNED: f64 = 0.985;

#[derive(Clone, Copy, Debug)]
pub(super) struct Swing {
    pub hold: Option<Hold>,
    /// The time until it should land.
    pub left: f64,
    /// How far its hold is beyond where the stride would put it, along the way.
    pub excess: f64,
    elapsed: f64,
    late: f64,
    /// The stride's phase, for as long as the swing keeps time with it.
    phase: Option<f64>,
    /// Level.
    velocity: DVec3,
}

impl Swing {
    pub(crate) fn lift(side: usize, frame: &Frame) -> Self {
        let phase = frame.stride.map(|stride| stride.phases[side]);
        Self {
            hold: None,
            left: OWN_STEP,
            excess: 0.0,
            elapsed: 0.0,
            late: 0.0,
            phase,
            velocity: DVec3::ZERO,
        }
    }

    /// Comes down from the air: at once, unless the stride has this foot up.
    pub(crate) fn alight(side: usize, frame: &Frame) -> Self {
        let swing = Self::lift(side, frame);
        let phase = swing
            .phase
            .filter(|&phase| frame.stride.is_some_and(|stride| phase > 0.5 * stride.stance));
        Self { left: ALIGHT, elapsed: OWN_STEP, phase, velocity: frame.travel, ..swing }
    }

    /// Begins a new step from where the foot is, at the speed that it has.
    fn start_over(&mut self, side: usize, frame: &Frame) {
        let (velocity, elapsed) = (self.velocity, self.elapsed.min(ALIGHT));
        *self = Self { velocity, elapsed, ..Self::lift(side, frame) };
    }

    pub(crate) fn ride(&mut self, world: &dyn World, shift: &Pose, dt: f64) {
        self.velocity = shift.rotation * self.velocity;
        self.hold.take_if(|hold| !hold.follow(world, shift, dt));
    }

    /// Moves the sole through one frame, and gives the hold if it lands.
    pub(crate) fn advance(
        &mut self,
        sole: &mut Sole,
        wish: &Wish,
        frame: &Frame,
        ground: &mut Ground<'_>,
    ) -> Option<Hold> {
        let (up, dt) = (frame.up, frame.dt);
        self.keep_time(wish.side, frame);
        frame.roll_swinging(sole, self.elapsed / (self.elapsed + self.left));
        self.hold.take_if(|hold| ground.has_lost(hold));
        let wanted = self.aim(wish, frame, ground);
        if let Some(hold) = self.hold
            && self.left == 0.0
            && hold.sole.position.distance(sole.position) <= frame.gentle_speed() * dt
            && hold.sole.forward.dot(sole.forward) >= ALIGNED
            && frame.shortfall(wish.hip, &Sole { pitch: sole.pitch, ..hold.sole }) == DVec3::ZERO
            && wish.hip.distance(frame.legs.ankle(&Sole { pitch: sole.pitch, ..hold.sole }))
                <= frame.spans_after(wish.span)[1]
        {
            return Some(hold);
        }

        let (gap, time) = (flatten(wanted - sole.position, up), self.left + dt);
        // Any faster, and the curve would overshoot.
        let launch = (self.velocity * time).clamp_length_max(3.0 * gap.length());
        let curve = |t: f64| gap * (t * t * (3.0 - 2.0 * t)) + launch * (t * (1.0 - t) * (1.0 - t));
        let t = dt / time;
        self.velocity =
            (gap * (6.0 * t * (1.0 - t)) + launch * ((1.0 - t) * (1.0 - 3.0 * t))) / time;

        let look = (LOOK * (self.elapsed + self.left)).max(dt);
        let (rise, normal) = match self.hold {
            Some(hold) if self.left < look => {
                // It comes in from above, so as to pass over the last nose.
                let hover = |left: f64| 0.7 * least_lift(frame) * left / look;
                let above = (sole.position - hold.sole.position).dot(up);
                let next = (above - hover(time)) * (1.0 - t) * (1.0 - t) + hover(self.left);
                (next - above, hold.sole.normal)
            }
            _ => {
                let ahead =
                    Sole { position: sole.position + curve((look / time).min(1.0)), ..*sole };
                let (rise, normal) = self.clearance(&ahead, wish, look, frame, ground);
                (rise * dt / look, normal)
            }
        };
        let soon = curve((look / time).min(1.0));
        // What stands higher than a step over the body's own path is gone round, not over.
        let over_path = (sole.position - frame.level).dot(up)
            - frame.grade * (sole.position + soon - frame.level).dot(frame.way);
        let riser = ground.riser(sole, soon, 1.5 * frame.step_range());
        let rise = riser
            .filter(|(_, height)| over_path + height < HIGHEST * frame.step_range())
            .map_or(rise, |(distance, height)| {
                let speed = (soon.length() / look.min(time)).max(curve(t).length() / dt);
                let ticks = (distance / (speed * dt)).floor().max(1.0);
                rise.max((height + CUSHION * frame.legs.length()) / ticks)
            });
        turn_sole(sole, normal, self.hold.map_or(frame.facing, |hold| hold.sole.forward), frame);

        let climb = frame.gentle_speed() * dt * (1.0 + self.elapsed.min(self.left) / look).min(2.0);
        let rise = rise.clamp(-climb, climb * (self.elapsed / TAKE_OFF).min(1.0));

        let freedom = ((self.elapsed - dt).min(self.left) / TAKE_OFF).clamp(0.0, 1.0);
        let fastest = frame.gentle_speed() + (frame.top_speed() - frame.gentle_speed()) * freedom;
        // It goes round the other foot, and never through that leg.
        let outward = frame.outward(wish.side);
        let room =
            (sole.position + curve(t) - wish.beside).dot(outward) - APART * frame.legs.length();
        let room = if is_crossed(wish, frame) { 0.0 } else { room };
        let aside = outward
            * (-room).clamp(0.0, (frame.gentle_speed() * dt - curve(t).dot(outward)).max(0.0));
        let (from, motion) =
            (sole.position, (curve(t) + aside + up * rise).clamp_length_max(fastest * dt));
        travel(sole, motion, wish.hip, frame, ground);
        let remaining = if self.hold.is_some() {
            flatten(wanted - sole.position, up).length()
        } else {
            f64::MAX
        };
        let cushion = (CUSHION * frame.legs.length()).min(0.5 * self.elapsed).min(0.5 * remaining);
        ground.hover(sole, cushion, 0.5 * frame.gentle_speed() * dt);
        let (leg, [least, most]) =
            (frame.legs.ankle(sole) - wish.hip, frame.spans_after(wish.span));
        let most = most.min(frame.swing_reach()).max(least);
        if !(least..=most).contains(&leg.length()) {
            let eased =
                leg.clamp_length(least.min(frame.legs.reach()), most.max(frame.folded())) - leg;
            // It never goes back down, or it would land again.
            let down = (eased.dot(up) + 0.5 * (sole.position - from).dot(up).max(0.0)).min(0.0);
            ground.slide(sole, (eased - up * down).clamp_length_max(frame.gentle_speed() * dt));
        }
        let made = flatten(sole.position - from, up);
        self.velocity =
            (self.velocity + (made - curve(t)) / dt).clamp_length_max(frame.top_speed());
        None
    }

    fn keep_time(&mut self, side: usize, frame: &Frame) {
        if self.late > PATIENCE {
            *self = Self::lift(side, frame);
        }
        self.elapsed += frame.dt;
        self.late += (frame.dt - self.left).max(0.0);
        self.left = (self.left - frame.dt).max(0.0);
        match (self.phase, frame.stride) {
            (Some(before), Some(stride)) if stride.phases[side] > before - 0.5 => {
                self.phase = Some(stride.phases[side]);
                // A clip slows to nothing as the body stops, and must not leave a foot waiting in the air.
                let most = if frame.stopping.is_finite() {
                    self.left.max(OWN_STEP - self.elapsed)
                } else {
                    f64::MAX
                };
                self.left = ((1.0 - stride.phases[side]) * stride.period)
                    .min(most)
                    .max(QUICKEST - self.elapsed);
            }
            (Some(_), None) if self.left > ALIGHT => self.start_over(side, frame),
            _ => (self.phase, self.left) = (None, self.left.min(OWN_STEP)),
        }
    }

    /// Where to head for. Late in the swing that is a real foothold.
    fn aim(&mut self, wish: &Wish, frame: &Frame, ground: &mut Ground<'_>) -> DVec3 {
        let (up, length) = (frame.up, frame.legs.length());
        let (home, stance) = match frame.stride {
            Some(stride) => (
                wish.hip + frame.facing * (0.25 * frame.legs.foot_length),
                stride.stance * stride.period,
            ),
            None => (wish.sole, OWN_STEP),
        };
        let span = (frame.speed * stance).min(frame.longest_stance());
        // More of a stance is behind the body than before it, if it ends on the toe.
        let lead = (0.5 - 0.17 * frame.roll) * span * (1.0 + 0.3 * frame.grade);
        let forward = frame.way * (frame.speed * self.left + lead).min(frame.stopping);
        let outward = frame.outward(wish.side);
        let mut wanted = frame.on_level(home + forward + outward * (0.6 * frame.sideways * span));
        self.excess = self.hold.map_or(0.0, |hold| (hold.sole.position - wanted).dot(frame.way));
        if let Some(other) = wish.other {
            wanted += frame.way * whole_treads((wanted - other).dot(frame.way), frame);
            let room =
                if is_crossed(wish, frame) { f64::MAX } else { (wanted - other).dot(outward) };
            wanted += outward * (1.2 * APART * length - room).max(0.0);
        }
        let duration = self.elapsed + self.left;
        if let Some(hold) = self.hold {
            let drift = flatten(hold.sole.position - hold.nudge - wanted, up).length();
            // At the last moment any hold within reach is better than a lunge for another.
            let allowed = if self.left > LOOK * duration {
                RETHINK
            } else {
                (0.3 + 0.2 * frame.speed).min(0.75)
            };
            if drift <= allowed * length {
                return hold.sole.position;
            }
            if self.left <= LOOK * duration {
                self.start_over(wish.side, frame);
                return hold.sole.position;
            }
        } else if self.left > CHOOSE * duration {
            return wanted;
        }
        let on_path = frame.level + forward + up * (frame.grade * forward.length());
        let range = (frame.step_range() + forward.length()).min(frame.headroom);
        let rise = ground.track(on_path, frame.across, range).unwrap_or(0.0);
        let wanted = wanted + up * ((on_path - wanted).dot(up) + rise);
        // To stand still, both legs must reach at once.
        let beside = wish.other.filter(|_| frame.speed == 0.0).and_then(|other| {
            let apart = flatten(wanted - other, up);
            let mut holds = [apart, flatten(apart, frame.facing)].into_iter().map(|offset| {
                let hold =
                    ground.foothold(other + offset, frame.facing, frame.way, frame.straddle());
                Hold { nudge: hold.nudge + offset - apart, ..hold }
            });
            holds.find(|hold| hold.anchor.is_some())
        });
        let hold = beside.unwrap_or_else(|| {
            ground.foothold(wanted, frame.facing, frame.way, frame.step_range())
        });
        self.hold = Some(hold);
        hold.sole.position
    }

    /// How far the sole must rise to clear the ground where it will soon be, and that ground's normal.
    fn clearance(
        &self,
        ahead: &Sole,
        wish: &Wish,
        look: f64,
        frame: &Frame,
        ground: &mut Ground<'_>,
    ) -> (f64, DVec3) {
        let (up, length) = (frame.up, frame.legs.length());
        let along = (ahead.position - frame.level).dot(frame.way);
        let expected = (frame.level - ahead.position).dot(up) + frame.grade * along;
        let probe = Sole { position: ahead.position + up * expected, ..*ahead };
        let range = (frame.step_range() + 0.5 * along.abs()).min(frame.headroom);
        let found = ground.rest(&probe, range).filter(|(rise, _)| *rise > -frame.step_range());
        let face = found.filter(|(_, hit)| ground.is_walkable(hit) && !hit.on_edge);
        let style = (self.left / look - 1.0).clamp(0.0, 1.0) / (1.0 + frame.grade.abs());
        let lift = (wish.lift * style).clamp(least_lift(frame), LIFTS[1] * length);
        (
            expected + found.map_or(0.0, |(rise, _)| rise) + lift,
            face.map_or(up, |(_, hit)| hit.normal),
        )
    }
}

/// Whether a stop has left the other foot beyond this one's hip. It will step back, so this one need not go round it.
fn is_crossed(wish: &Wish, frame: &Frame) -> bool {
    frame.stride.is_none() && (wish.beside - wish.hip).dot(frame.outward(wish.side)) > 0.0
}

fn least_lift(frame: &Frame) -> f64 {
    let skims = if frame.tread.is_some() { 0.0 } else { frame.roll };
    LIFTS[0] * frame.legs.length() * (1.0 - (1.0 - SKIM) * skims)
}

/// What to add to a step on stairs, for it to span a whole number of treads, if the stride is paced for that.
fn whole_treads(step: f64, frame: &Frame) -> f64 {
    /// How many treads a step may be stretched or shortened by, to keep to that number.
    const LEEWAY: f64 = 0.8;
    let Some((tread, stride)) = frame
        .tread
        .zip(frame.stride)
        .filter(|_| frame.sideways < 0.5 && frame.stopping.is_infinite())
    else {
        return 0.0;
    };
    let (treads, paced) = (step / tread, 0.5 * frame.speed * stride.period / tread);
    let usual = paced.round();
    if usual > 0.0 && (paced - usual).abs() < 0.35 && (treads - usual).abs() < LEEWAY {
        (usual - treads) * tread
    } else {
        0.0
    }
}

/// Moves a sole as far as the leg and the level allow.
fn travel(sole: &mut Sole, motion: DVec3, hip: DVec3, frame: &Frame, ground: &mut Ground<'_>) {
    let pull = frame.shortfall(hip, &Sole { position: sole.position + motion, ..*sole });
    ground.slide(sole, motion + pull);
    // A foot that a riser holds back is drawn up along it.
    let leg = hip - frame.legs.ankle(sole);
    let height = frame.legs.reach().powi(2) - flatten(leg, frame.up).length_squared();
    let raise = leg.dot(frame.up) - height.max(0.0).sqrt();
    sole.position += frame.up * raise.clamp(0.0, frame.gentle_speed() * frame.dt);
    sole.position += frame.shortfall(hip, sole);
    ground.push_out(sole);
    // Where the ground keeps a foot too near its hip, it gives way on the level instead.
    let leg = frame.legs.ankle(sole) - hip;
    if leg.length() < frame.folded() {
        let (out, apart) = flatten(leg, frame.up).normalize_and_length();
        let needed = (frame.folded().powi(2) - leg.dot(frame.up).powi(2)).max(0.0).sqrt();
        ground.slide(sole, out * (needed - apart));
    }
}
