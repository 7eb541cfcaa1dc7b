//! Which move has the character: starting, ending, interrupting and handing over.

use traceur_names::{Event, MoveId, MoveSet, Reason, Refusal};

use super::rules::Starter;
use super::storage::to_words;
use super::when::Conditions;
use super::{Activity, Interruption, Move, Verdict};
use crate::error::Error;
use crate::math::{LEFTOVER, flatten};
use crate::memory::Memory;
use crate::motor::Motor;
use crate::probes::Window;
use crate::state::MEMORY_WORDS;
use crate::world::Aabb;

/// The most moves that can hand one tick on to another without moving the body.
const MAX_HANDOVERS: usize = 3;

/// Whose code is running.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Caller {
    /// None, for the kernel or a game's probe.
    pub id: Option<MoveId>,
    /// The move that is handing over to it.
    giver: Option<MoveId>,
    /// Whether the move under way is being told that it ends.
    is_ending: bool,
}

impl Motor<'_> {
    /// Whether a move may start: it is on, not cooling down, and the game's rules allow it.
    #[inline]
    pub fn available(&self, id: MoveId) -> Result<(), Refusal> {
        if !self.is_on(id) {
            return Err(self.why_off(id).into());
        }
        if let Some(left) = self.state.cooldowns.left(id) {
            return Err(Refusal::new(Reason::Cooldown, f64::from(left), 0.0));
        }
        if self.rules.has_game { self.rules_permit(id) } else { Ok(()) }
    }

    fn why_off(&self, id: MoveId) -> Reason {
        if self.is_stunned {
            Reason::Stunned
        } else if self.rules.barred.contains(id) && self.is_tuned_on(id) {
            Reason::TooLong
        } else if self.state.in_hands().is_some()
            && self.rules.need_hands.contains(id)
            && self.is_tuned_on(id)
        {
            Reason::HandsFull
        } else {
            Reason::Disabled
        }
    }

    /// Whether the tuning has the move on, and the game has not disabled it.
    #[inline]
    pub fn is_on(&self, id: MoveId) -> bool {
        (self.is_tuned_on(id) || self.is_way_out(id))
            && !self.input.disabled.union(self.rules.barred).contains(id)
    }

    /// Whether the tuning has the move on, so that it is asked to start.
    #[inline]
    pub fn is_tuned_on(&self, id: MoveId) -> bool {
        self.rules.on.contains(id)
    }

    fn is_way_out(&self, id: MoveId) -> bool {
        let is_offered = self.caller.id == Some(id) && self.caller.giver.is_some();
        self.state.way_out && self.state.active == Some(id)
            || is_offered && self.rules.entry(id).is_some_and(|entry| entry.spec.is_way_out)
    }

    /// Starts a move, in place of any that is under way, if it is [available](Self::available).
    /// Its [`Memory`] is at most 112 bytes.
    pub fn begin<T: Memory>(&mut self, id: MoveId, memory: &T) -> Result<(), Refusal> {
        self.available(id)?;
        if self.rules.entry(id).is_none() || !self.is_memory_of::<T>(id) {
            return Err(Reason::Disabled.into());
        }
        let way_out = self.is_way_out(id);
        self.end_for(id);
        self.emit(Event::move_started(id, self.state.velocity().length()));
        (self.state.active, self.state.way_out) = (Some(id), way_out);
        (self.state.jump.cuttable, self.state.jump.coyote) = (false, None);
        self.state.memory = to_words(memory);
        Ok(())
    }

    /// Has another move take over, on what it finds within the window, such as a top to get onto. If it
    /// refuses, the move under way goes on.
    pub fn hand_over(&mut self, to: MoveId, window: Window) -> Result<(), Refusal> {
        let entry = self.rules.entry(to).ok_or(Reason::Disabled)?;
        if self.caller.giver.is_some() {
            return Err(Reason::Busy.into());
        }
        let caller = Caller { id: Some(to), giver: self.caller.id.or(Some(to)), ..self.caller };
        self.call(caller, |motor| entry.code.take_over(motor, window))
    }

    /// Ends the move that is under way, and lets go of any body held. If the move has not moved the
    /// body in this tick, the character walks or falls for it.
    pub fn end(&mut self) {
        match self.caller.id {
            Some(id) => self.end_for(id),
            None => self.close(),
        }
    }

    fn end_for(&mut self, next: MoveId) {
        if ![self.caller.id, self.caller.giver].contains(&self.state.active) {
            self.tell(Interruption::By(next));
        }
        self.close();
    }

    /// Ends the move that is under way with an `interrupted` event.
    pub fn interrupt(&mut self, reason: Reason) {
        if let Some(id) = self.state.active {
            self.emit(Event::interrupted(id, reason));
            self.tell(Interruption::Because(reason));
            self.close();
        }
    }

    fn tell(&mut self, why: Interruption) {
        let active = self.state.active.filter(|_| !self.caller.is_ending);
        if let Some(entry) = active.and_then(|id| self.rules.entry(id)) {
            let caller = Caller { id: active, giver: None, is_ending: true };
            self.call(caller, |motor| entry.code.interrupted(motor, why));
        }
    }

    fn close(&mut self) {
        if let Some(id) = self.state.active.take() {
            self.emit(Event::move_ended(id));
        }
        (self.state.elapsed, self.state.rope, self.state.way_out) = (0.0, None, false);
        self.state.memory = [0; MEMORY_WORDS];
        if self.state.ground.is_none() {
            self.let_go();
        }
    }

    /// How long the move under way had lasted when this tick began, in seconds.
    pub fn elapsed(&self) -> f64 {
        self.state.elapsed
    }

    /// Whether this tick completes that many seconds of the move under way.
    pub fn completes(&self, seconds: f64) -> bool {
        self.state.elapsed + self.dt * (1.0 + LEFTOVER) >= seconds
    }

    /// Keeps moves from starting for a time.
    pub fn cool_down(&mut self, moves: impl Into<MoveSet>, seconds: f64) {
        self.state.cooldowns.start(moves.into(), seconds as f32);
    }

    /// Whether a move could start now if it were asked for, by its [probe](Move::probe).
    pub fn verdict(&mut self, id: MoveId) -> Result<Verdict, Error> {
        let code = &self.rules.entry(id).ok_or(Error::UnknownMove(id))?.code;
        let ready =
            if self.rules.fallbacks.contains(&Some(id)) { Ok(()) } else { self.available(id) };
        Ok(Verdict { id, result: ready.and_then(|()| self.ask(id, |motor| code.probe(motor))) })
    }

    /// What the move under way [says of itself](Move::activity).
    pub fn activity(&mut self) -> Option<Activity> {
        let entry = self.rules.entry(self.state.active?)?;
        Some(self.ask(entry.id, |motor| entry.code.activity(motor)))
    }

    #[inline(always)]
    fn call<T>(&mut self, caller: Caller, code: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.caller, caller);
        let answer = code(self);
        self.caller = outer;
        answer
    }

    #[inline(always)]
    pub(super) fn ask<T>(&mut self, id: MoveId, code: impl FnOnce(&mut Self) -> T) -> T {
        self.call(Caller { id: Some(id), ..Caller::default() }, code)
    }

    #[inline(always)]
    fn run(&mut self, id: MoveId, code: impl FnOnce(&dyn Move, &mut Self)) {
        if let Some(entry) = self.rules.entry(id) {
            self.ask(id, |motor| code(&*entry.code, motor));
        }
    }

    /// Whether the body may change its size now.
    pub(crate) fn may_resize(&self) -> bool {
        self.state.active.and_then(|id| self.rules.entry(id)).is_none_or(|it| it.spec.resizes)
    }

    /// Lets a move start, and runs the one under way or else the fallback.
    #[inline(always)]
    pub(crate) fn act(&mut self) {
        // The controller may have been swapped for one that lacks the move.
        if let Some(id) = self.state.active.filter(|&id| !self.is_on(id) || !self.rules.has(id)) {
            self.interrupt(self.why_off(id));
        }
        if self.state.thrown {
            self.recover();
        }
        if !self.state.airtime.is_empty() {
            let remembering: MoveSet = self.state.airtime.records().map(|it| it.0).collect();
            remembering.iter().for_each(|id| self.run(id, |code, motor| code.age(motor)));
        }
        if !self.rules.starters.is_empty() {
            self.start_one();
        }
        let corners = self.report.path.len();
        for _ in 0..MAX_HANDOVERS {
            let active = self.state.active;
            let fallback = self.rules.fallbacks[usize::from(self.state.ground.is_some())];
            let Some(id) = active.or(fallback) else { return };
            if let Some(entry) = self.rules.entry(id) {
                // No other code is running, so there is no caller to put back.
                self.caller.id = Some(id);
                entry.code.tick(self);
                self.caller.id = None;
            }
            if self.state.active == active {
                self.state.elapsed += if active.is_some() { self.dt } else { 0.0 };
                return;
            }
            if self.report.path.len() > corners {
                return;
            }
        }
    }

    #[inline(always)]
    fn start_one(&mut self) {
        let (rules, state) = (self.rules, &*self.state);
        let head = state.position + state.up * state.height.max(self.tuning.body.height);
        let now = Conditions::now(
            self.input.buttons,
            self.pressed,
            self.wants_jump(),
            self.state.ground.is_none(),
            self.space.near.marks_within(&Aabb::new(state.position, head).grown(rules.watched)),
            self.moves_things() || self.has_hinged_doors(),
        );
        let starters = if now.is_quiet() { &rules.always_asked } else { &rules.starters };
        if !starters.is_empty() {
            self.start_among(starters, now);
        }
    }

    #[inline(never)]
    fn start_among(&mut self, starters: &[Starter], now: Conditions) {
        let before = self.state.active;
        let active = before.and_then(|id| self.rules.entry(id));
        for Starter { id, code, when } in starters {
            let gives_way = |active: &super::Entry| {
                active.id != *id
                    && active.code.yields_to(*id).unwrap_or_else(|| code.can_interrupt(active.id))
            };
            if when.meets(now) && active.is_none_or(gives_way) {
                self.caller.id = Some(*id);
                code.try_start(self);
                if self.state.active != before {
                    break;
                }
            }
        }
        self.caller.id = None;
    }

    /// Ends a throw once the character's speed is its own again.
    #[cold]
    fn recover(&mut self) {
        let level = flatten(self.state.velocity, self.state.up);
        let in_control = self.state.ground.is_some()
            || level == glam::DVec3::ZERO
            || self.wish().dot(self.state.velocity) > 0.0;
        let active = self.state.active.and_then(|id| self.rules.entry(id));
        if active.is_some_and(|entry| !entry.spec.keeps_throw)
            || in_control && level.length() <= self.tuning.running_speed
        {
            self.state.thrown = false;
        }
    }
}
