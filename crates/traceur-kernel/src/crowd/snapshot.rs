//! A character as the others see it: as it was when the tick began.

use glam::{DVec3, Vec3};
use traceur_names::BodyId;

use super::Lent;
use super::post::Post;
use crate::effects::Effect;
use crate::input::Input;
use crate::math::{direction, flatten, heading};
use crate::motor::MAKING_ROOM;
use crate::state::State;
use crate::sweep::{Outline, SKIN, Volume};
use crate::tick::Tick;
use crate::world::{Body, World};

/// Beyond this distance in one tick, in metres, a character may pass through another.
const MAX_TRAVEL: f64 = 2.0;

/// The speed that a jump or a move may give within a tick, unforeseen (m/s).
const SUDDEN_SPEED: f64 = 10.0;

/// One who walks at less than this share of the speed asked for is being held up.
const HINDERED: f64 = 0.5;

/// Two are tangled if they overlap by more than this share of their radii together.
const TANGLED: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Snapshot {
    /// The rope, bar, seat or load that it has.
    pub claim: Option<BodyId>,
    /// Whether it has asked to pass through any other.
    pub ignores: bool,
    pub id: BodyId,
    pub volume: Volume,
    /// How far what it rides takes it. The volume is there already.
    pub carried: DVec3,
    /// Whether it stands on another character.
    pub on_head: bool,
    /// The furthest that it is expected to go by itself.
    pub travel: f64,
    /// How much further it would reach if it stood up, turned and grew as its dials ask, and with its load or seat.
    pub growth: f64,
    /// How far from its centre it can touch something, whatever it starts to do.
    pub reach: f64,
    pub velocity: DVec3,
    /// The level direction in which it is trying to walk, or zero.
    pub wish: DVec3,
    pub is_hindered: bool,
    pub up: DVec3,
    pub post: Post,
    /// How far beyond that it can touch something, whatever it starts to do.
    play: f64,
    pub mass: f64,
    pub push_speed: f64,
    pub layers: u32,
    pub blocked_by: u32,
    /// The layers of those that block or push it.
    pub meets: u32,
}

impl Snapshot {
    /// Becomes that of a character.
    #[inline(always)]
    pub(crate) fn take(&mut self, character: Lent<'_>, world: &dyn World, dt: f64) {
        let Lent { id, rules, input, state, cache } = character;
        let tick = Tick { rules, input, world, dt };
        match (tick.validate(state), rules.is_plain_for(state)) {
            (Ok(gravity), true) => self.set(id, &tick, state, gravity),
            (Ok(gravity), false) => {
                self.set(id, &tick.in_force(state, cache).tick(), state, gravity)
            }
            (Err(_), _) => self.set_faulty(id, &tick.in_force(state, cache).tick(), state),
        }
    }

    #[inline(never)]
    fn set(&mut self, id: BodyId, tick: &Tick<'_>, state: &State, gravity: DVec3) {
        let (&Tick { input, world, dt, .. }, tuning) = (tick, &tick.rules.tuning);
        let (up, height) = match state.placed {
            true => (
                direction(-input.gravity.unwrap_or_else(|| world.gravity(state.position)))
                    .unwrap_or(state.up),
                tuning.body.height,
            ),
            false => (state.up, state.height),
        };
        let base = state.base.and_then(|id| world.body(id));
        let is_plain = |base: &Body| {
            !base.moved() && base.surface.conveyor == DVec3::ZERO && base.spin == Vec3::ZERO
        };
        let ride = base.as_ref().and_then(|base| match is_plain(base) {
            true => Some((DVec3::ZERO, 0.0)),
            false => base.validate().is_ok().then(|| {
                (
                    base.carry(state.position) - state.position,
                    base.conveyor_at(state.position, dt).length(),
                )
            }),
        });
        let on_head = state.ground.is_some() && state.base.is_none();
        let coasted = if on_head { DVec3::ZERO } else { state.carry * dt };
        let (carried, belt) = ride.unwrap_or((coasted, 0.0));
        let (speed, asked) = (state.velocity.length(), input.movement.length().min(1.0));
        // One that is asked to stand may still be pushed.
        let fastest = (asked * tuning.walk.top_speed(true)).max(tuning.crowd.push_speed);
        let legs = (tuning.walk.acceleration * dt).min(fastest - speed);
        let own = input.root_motion.map_or((speed + legs.max(0.0)) * dt, DVec3::length)
            + belt * dt
            + state.layered_motion(dt).length();
        let (size, wanted) = (tick.rules.size, tick.rules.wanted_size);
        let outline = &tick.rules.limits.outline;
        let grown = if wanted == size {
            0.0
        } else {
            outline.growth_to(&Outline::of(&wanted.over(&tuning.body)))
        };
        let overhang = outline.span() - size.radius;
        let widening = (1.0 + MAKING_ROOM) * grown + overhang;
        let facing = if state.placed {
            heading(state.facing, up).unwrap_or_else(|| up.any_orthonormal_vector())
        } else {
            state.front()
        };
        // A flat rim is further from the centre than the top is.
        let rim = if outline.is_flat() { size.radius } else { 0.0 };
        let growth = (size.height.max(wanted.height) - height).max(0.0) + widening;
        // A load's far side, or the middle of a seat, is within this.
        let claim = state.claim();
        let claimed = claim.and_then(|id| world.body(id)).filter(|it| it.role.is_solid());
        let growth = growth
            + claimed.map_or(0.0, |it| {
                (2.0 * it.pose.position.distance(state.position)).min(MAX_TRAVEL + height)
            });
        let furthest = (own + SUDDEN_SPEED * dt).min(MAX_TRAVEL) + 0.5 * tuning.step.max_height;
        let may_lean = gravity.cross(up) != DVec3::ZERO || gravity.dot(up) > 0.0;
        let walks = state.ground.is_some() && state.active.is_none();
        let wish =
            if walks { flatten(input.movement, up).clamp_length_max(1.0) } else { DVec3::ZERO };
        *self = Self {
            id,
            claim,
            ignores: state.effects().any(|it| matches!(it, Effect::IgnoreCharacter(_))),
            volume: outline.standing(state.position + carried, up, facing, height),
            carried,
            on_head,
            travel: own.min(MAX_TRAVEL),
            growth,
            reach: (0.5 * height).max(tuning.body.radius) + rim + growth + furthest + SKIN,
            velocity: state.velocity,
            wish,
            is_hindered: state.velocity.dot(wish)
                < HINDERED * tuning.walk.speed * wish.length_squared(),
            up,
            post: Post::new(state.position + carried, up, outline.span()),
            play: if may_lean { f64::INFINITY } else { rim + growth + furthest + SKIN },
            mass: tuning.body.mass,
            push_speed: tuning.crowd.push_speed,
            layers: tuning.crowd.layers,
            blocked_by: tuning.crowd.blocked_by,
            meets: tuning.crowd.blocked_by | tuning.crowd.pushed_by,
        };
    }

    /// One that cannot be ticked meets nobody. It still blocks the others, if its state is sound.
    #[cold]
    fn set_faulty(&mut self, id: BodyId, tick: &Tick<'_>, state: &State) {
        /// Any length of tick would do, in seconds.
        const TICK: f64 = 1e-3;
        let (is_sound, claim, ignores) =
            (state.validate().is_ok(), state.claim(), state.is_modified());
        let mut state = if is_sound { *state } else { State::new(DVec3::ZERO) };
        (state.velocity, state.carry, state.base) = (DVec3::ZERO, DVec3::ZERO, None);
        let input = &Input { gravity: Some(-state.up), ..Input::default() };
        self.set(id, &Tick { input, dt: TICK, ..*tick }, &state, -state.up);
        let layers = if is_sound { self.layers } else { 0 };
        *self = Self { claim, ignores, on_head: false, layers, blocked_by: 0, meets: 0, ..*self };
    }

    /// Whether this one stood on the other when the tick began.
    pub(crate) fn stands_on(&self, other: &Self) -> bool {
        let apart = self.volume.apart_from(&other.at_start());
        !other.on_head
            && apart.dot(self.up) > SKIN
            && apart.length() < self.volume.radius + other.volume.radius + other.travel + 4.0 * SKIN
    }

    /// Moves it by what carries the one that it stands on.
    pub(crate) fn carry(&mut self, carried: DVec3) {
        (self.carried, self.volume.start) = (carried, self.volume.start + carried);
        self.post = self.post.moved(carried);
    }

    /// Its body before anything carried it.
    pub(crate) fn at_start(&self) -> Volume {
        self.volume.moved(-self.carried)
    }

    /// How far it must rise to stand on a head that has come in under it.
    pub(crate) fn lift_over(&self, other: &Volume) -> f64 {
        let (apart, clear) =
            (self.volume.apart_from(other), self.volume.radius + other.radius + SKIN);
        let (rise, aside) = (apart.dot(self.up), flatten(apart, self.up).length_squared());
        let is_over = self.on_head && rise > 0.0 && aside < clear * clear;
        if is_over { (clear * clear - aside).sqrt() - rise } else { 0.0 }
    }

    pub(crate) fn center(&self) -> DVec3 {
        self.volume.start + self.volume.axis * 0.5
    }

    pub(crate) fn is_blocked_by(&self, other: &Self) -> bool {
        self.blocked_by & other.layers != 0
    }

    /// Whether the two began so far inside each other that they only push each other apart. If they
    /// blocked, a knot of several would hold itself together.
    pub(crate) fn is_tangled_with(&self, other: &Self) -> bool {
        self.is_deeper_in(other, TANGLED * (self.volume.radius + other.volume.radius))
    }

    /// Whether the two began more than `depth` inside each other.
    #[inline]
    pub(crate) fn is_deeper_in(&self, other: &Self, depth: f64) -> bool {
        let carried = (self.carried - other.carried).abs().element_sum();
        !self.post.is_clear_of(&other.post, carried - depth)
            && -self.at_start().gap_to(&other.at_start()) > depth
    }

    /// How far from its axis it can touch something, whatever it starts to do.
    pub(crate) fn level_reach(&self) -> f64 {
        self.post.radius + self.play
    }

    /// Whether the two could touch during the tick.
    #[inline(always)]
    pub(crate) fn is_near(&self, other: &Self) -> bool {
        let reach = self.reach + other.reach;
        !self.post.is_clear_of(&other.post, self.play + other.play)
            && self.center().distance_squared(other.center()) <= reach * reach
    }
}
