//! The stages of a whole tick, in order.

use glam::DVec3;
use traceur_names::{Button, Buttons, Event, Reason};

use super::{Neighbours, Tick};
use crate::math::flatten;
use crate::motor::{Motor, Stance};
use crate::state::Brief;
use crate::sweep::{Build, SKIN, Volume, rod};
use crate::world::{Aabb, Marks};

/// A body placed up to this far above a floor, in metres, stands on it.
const PLACED_ON_FLOOR: f64 = 4.0 * SKIN;

/// So does one that another machine has put this far above it: less than a jump's first tick at 60 Hz.
const MIRRORED_ON_FLOOR: f64 = 0.05;

/// The gather reaches ahead by this many seconds of travel, but no further than `MAX_LEAD` metres.
const LEAD_TIME: f64 = 0.15;
const MAX_LEAD: f64 = 0.6;

impl Tick<'_> {
    #[inline(always)]
    pub(super) fn advance(
        &self,
        motor: &mut Motor<'_>,
        neighbours: Option<&Neighbours<'_>>,
        held: Buttons,
        before: &Brief,
    ) {
        let were_held = std::mem::replace(&mut motor.state.held, held);
        let travel = self.gather(motor);
        if self.waits(motor, travel) {
            return;
        }
        let gathers = motor.space.near.gathers;
        if let Some(neighbours) = neighbours {
            motor.space.near.set_characters(
                neighbours.met.iter().filter_map(|(id, meeting)| Some((*id, meeting.obstacle()?))),
            );
        }
        let (start, placed_as) =
            (before.position, motor.state.placed.then(|| Stance::of(&Brief::of(motor.state))));
        motor.last_ramp = motor.state.fade_offset(motor.tuning, self.dt);
        if motor.state.teleported | motor.state.knocked {
            take_game_actions(motor);
        }
        if motor.state.extras.is_some() {
            motor.note_haste();
            // Before the rules, so that what one starts in this tick has all its time ahead of it.
            motor.state.count_down(self.dt);
            if motor.is_stunned {
                motor.be_stunned(held.not_in(were_held));
            }
        }
        motor.check_anchor();
        motor.state.load = Default::default();
        let placed = std::mem::take(&mut motor.state.placed);
        if motor.is_confined {
            motor.confine_velocity();
        }
        let free = if placed {
            // It may start a little inside a back wall, and its plane is where it comes out.
            let is_confined = std::mem::take(&mut motor.is_confined);
            let free = arrive(motor);
            motor.is_confined = is_confined;
            free
        } else {
            let ridden = motor.ride();
            if let Some(neighbours) = neighbours {
                if neighbours.carried != DVec3::ZERO {
                    motor.be_carried(neighbours.carried);
                }
                if neighbours.lift > 0.0 {
                    motor.be_lifted(neighbours.lift);
                }
            }
            motor.yield_to_movers(start, ridden);
            motor.watch_drop();
            motor.turn_to_gravity();
            motor.push_out()
        };
        motor.note_jump();
        if self.rules.has_game {
            motor.rules_before();
        }
        let mut drift = None;
        if !motor.state.sides().is_empty() {
            motor.run_sides(|code, motor| code.lead(motor));
        }
        if free {
            if motor.space.near.has(Marks::DYNAMIC) {
                motor.keep_out_of_light_bodies();
            }
            if let Some(neighbours) = neighbours
                && neighbours.shove != DVec3::ZERO
            {
                motor.be_shoved(neighbours.shove);
            }
            if motor.state.has_layers() {
                drift = Some(motor.play_layers());
            }
            let velocity = motor.state.velocity;
            motor.act();
            for (id, meeting) in neighbours.map_or(&[][..], |it| it.met) {
                motor.keep_pace(*id, meeting.velocity, velocity);
            }
            if motor.limits.outline.is_long() {
                motor.keep_balance();
            }
        }
        if !motor.state.sides().is_empty() {
            motor.run_sides(|code, motor| code.follow(motor));
        }
        if motor.state.crusher.is_some() {
            motor.name_crushers();
        }
        motor.expire_jump();
        motor.state.cooldowns.tick(self.dt);
        motor.turn();
        motor.sense(placed_as.as_ref(), gathers);
        if motor.state.extras.is_some() && free {
            motor.drop_request();
        }
        report_mode(motor);
        if self.rules.has_game {
            motor.rules_after();
            report_mode(motor);
        }
        if self.rules.resizes && motor.may_resize() {
            motor.change_size(self.rules.wanted_size);
        }
        if motor.space.near.has(Marks::MODIFIERS) || motor.state.is_modified() {
            motor.take_surface_modifiers();
        }
        if motor.is_confined {
            motor.confine_velocity();
        }
        motor.note_anchor();
        if let Some(drift) = drift {
            motor.state.drift += drift;
        }
    }

    /// Gathers, and stands a body that has only been placed where its first tick would.
    pub(super) fn prepare_probe(&self, motor: &mut Motor<'_>) {
        self.gather(motor);
        if motor.state.placed
            && motor.overlap_at(motor.state.position, -SKIN).is_none()
            && motor.push_out()
        {
            motor.stand(PLACED_ON_FLOOR);
        }
    }

    /// Stands a mirrored body on what is under it. One that `was_grounded` keeps to the ground down a step.
    pub(super) fn find_mirrored_ground(&self, motor: &mut Motor<'_>, was_grounded: bool) {
        self.gather(motor);
        let sinks = was_grounded && motor.state.velocity.dot(motor.state.up) <= 0.0;
        if motor.push_out() {
            motor.stand(MIRRORED_ON_FLOOR + if sinks { motor.tuning.step.max_height } else { 0.0 });
        }
    }

    /// The body, and the ground that it may step down to.
    fn surroundings(&self, motor: &Motor<'_>, body: Volume) -> Aabb {
        body.bounds().swept(motor.state.up * -self.rules.limits.below).grown(2.0 * SKIN)
    }

    /// Gives how far the tick is expected to take the body, unless all that way is known to be loaded.
    #[inline(always)]
    fn gather(&self, motor: &mut Motor<'_>) -> Option<DVec3> {
        if motor.state.placed {
            motor.take_shape(motor.memo.gravity);
        }
        let (state, near) = (&*motor.state, &mut *motor.space.near);
        let mut travel = (state.velocity + state.carry) * self.dt;
        if self.input.root_motion.is_some() | state.extras.is_some() {
            travel = travel
                + self.input.root_motion.unwrap_or(DVec3::ZERO)
                + state.layered_motion(self.dt);
        }
        let build = Build { up: state.up, height: state.height, rules: self.rules.stamp };
        if near.is_home(state.position + travel)
            && near.is_home(state.position)
            && near.is_home_to(&build)
        {
            near.resume(self.world, state.position);
            return (!self.world.is_loaded(&near.region)).then_some(travel);
        }
        self.move_home(motor, travel, build);
        Some(travel)
    }

    #[inline(never)]
    fn move_home(&self, motor: &mut Motor<'_>, travel: DVec3, build: Build) {
        let limited = |way: DVec3| way.clamp(DVec3::splat(-MAX_LEAD), DVec3::splat(MAX_LEAD));
        let (outline, body) = (&self.rules.limits.outline, motor.body_at(DVec3::ZERO));
        // Whichever way it turns.
        let body = if outline.turns() {
            rod(DVec3::ZERO, build.up * build.height, outline.span())
        } else {
            body
        };
        let (around, state, near) =
            (self.surroundings(motor, body), &*motor.state, &mut *motor.space.near);
        let around = near.with_strays(around, state.ground.is_some());
        let (layers, lead) =
            (self.rules.tuning.body.collides_with, limited(state.velocity * LEAD_TIME));
        let at_hand =
            near.begin(self.world, layers, state.position, around.swept(limited(travel)), lead);
        near.settle(Aabb { min: at_hand.min - around.min, max: at_hand.max - around.max }, build);
    }

    /// Whether the level is not loaded where the tick could take the body.
    #[inline(always)]
    fn waits(&self, motor: &mut Motor<'_>, travel: Option<DVec3>) -> bool {
        let waits = travel.is_some_and(|travel| {
            !self.world.is_loaded(
                &self.surroundings(motor, motor.body_at(motor.state.position)).swept(travel),
            )
        });
        if waits && !motor.state.waiting {
            motor.emit(Event::Waiting);
        }
        if waits && motor.pressed(Button::Jump) {
            motor.emit(Event::input_dropped(Button::Jump, Reason::NotLoaded));
        }
        motor.state.waiting = waits;
        waits
    }
}

#[inline(always)]
fn report_mode(motor: &mut Motor<'_>) {
    let to = motor.state.mode();
    if let Some(from) = motor.state.reported_mode.replace(to).filter(|&from| from != to) {
        motor.emit(Event::mode_changed(from, to));
    }
}

#[cold]
fn take_game_actions(motor: &mut Motor<'_>) {
    if std::mem::take(&mut motor.state.teleported) {
        motor.emit(Event::Teleported);
        motor.interrupt(Reason::Teleported);
        motor.state.airtime.clear();
    }
    if std::mem::take(&mut motor.state.knocked) {
        motor.emit(Event::Knocked);
        // The game has set the whole velocity, so the platform dials have no say.
        let carry = motor.state.carry;
        motor.interrupt(Reason::Knocked);
        motor.lift_off();
        motor.state.velocity += carry - motor.state.carry;
        motor.state.jump.cuttable = false;
    }
}

/// Frees a body that has just been placed, and stands it on the floor if it is on one.
#[cold]
fn arrive(motor: &mut Motor<'_>) -> bool {
    let (start, velocity) = (motor.state.position, motor.state.velocity);
    motor.turn_to_fit();
    // The place was chosen in the world as it stood before this tick moved it.
    let floor = motor.floor_before_the_tick(PLACED_ON_FLOOR).filter(|_| !motor.is_lifting_off());
    if let Some(floor) = floor {
        motor.state.base = Some(floor);
        motor.ride();
    }
    let lifting_off = motor.is_lifting_off();
    if let Some(floor) = motor.rise_out_of_floor(floor).filter(|_| !lifting_off) {
        motor.set_ground(&floor, floor.normal, 0.0);
    }
    motor.yield_to_movers(start, None);
    let free = motor.push_out();
    let carry = motor.state.carry;
    if free && !motor.is_lifting_off() && motor.stand(PLACED_ON_FLOOR) {
        // Placed on a platform or a conveyor, it is at rest on that.
        motor.state.velocity = motor.along_ground(flatten(velocity, motor.state.up));
        motor.state.carry = carry;
    } else if motor.state.ground.is_none() {
        motor.let_go();
    }
    (motor.state.visual_offset, motor.last_ramp) = (0.0, 0.0);
    free
}
