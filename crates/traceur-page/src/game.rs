//! A session with its camera, its controls and its clock.

use traceur::glam::DVec2;
use traceur::{Button, ButtonLatch, Cache, Input};
use traceur_lab::session::{Lens, Session};

use crate::{Result, scenery};

/// A frame that took longer than this, in seconds, is played as if it had not, so that the game never races.
const LONGEST_FRAME: f64 = 0.25;

/// What the user has done since the last frame.
pub(crate) struct Controls {
    /// Right and forward.
    pub stick: DVec2,
    /// Right and up.
    pub turn: DVec2,
    pub held: u32,
    pub pressed: u32,
}

pub(crate) struct Game {
    pub session: Session,
    pub lens: Lens,
    pub is_course: bool,
    pub paused: bool,
    pub shows_gizmos: bool,
    /// For the probes that are only shown.
    pub cache: Cache,
    /// The indices of the pieces whose poses each frame has.
    pub followed: Vec<usize>,
    stick: DVec2,
    buttons: ButtonLatch,
    /// The share of a tick that has passed and is not yet played.
    owed: f64,
}

impl Game {
    pub(crate) fn new(session: Session, is_course: bool) -> Self {
        let pieces = session.arena.stage().pieces().iter().enumerate();
        let followed = pieces.filter(|(_, piece)| scenery::may_change(piece, &session.scene));
        Self {
            followed: followed.map(|(index, _)| index).collect(),
            session,
            lens: Lens::new(false),
            is_course,
            paused: false,
            shows_gizmos: false,
            cache: Cache::new(),
            stick: DVec2::ZERO,
            buttons: ButtonLatch::default(),
            owed: 0.0,
        }
    }

    pub(crate) fn dt(&self) -> f64 {
        1.0 / self.session.scene.tick_rate
    }

    /// How far through the tick the frame is.
    pub(crate) fn alpha(&self) -> f64 {
        if self.paused { 1.0 } else { self.owed }
    }

    pub(crate) fn control(&mut self, Controls { stick, turn, held, pressed }: Controls) {
        for (bit, &button) in Button::BUILT_IN.iter().enumerate() {
            if pressed >> bit & 1 == 1 {
                // It may have come and gone within the frame, or gone and come.
                self.buttons.set(button, false);
                self.buttons.set(button, true);
            }
            self.buttons.set(button, held >> bit & 1 == 1);
        }
        self.stick = stick.clamp_length_max(1.0);
        self.lens.turn(turn);
        if (pressed != 0 || stick != DVec2::ZERO) && self.session.is_scripted() {
            self.session.take_over();
        }
    }

    /// Plays the ticks that are due. One that fails pauses the game.
    pub(crate) fn advance(&mut self, seconds: f64) -> Result<()> {
        if self.paused {
            // Taps made while no tick runs must not all come later.
            self.buttons.forget_taps();
            return Ok(());
        }
        self.owed += seconds.clamp(0.0, LONGEST_FRAME) / self.dt();
        let due = self.owed as u64;
        self.owed = self.owed.fract();
        (0..due).try_for_each(|_| self.play_controls()).inspect_err(|_| self.paused = true)
    }

    fn play_controls(&mut self) -> Result<()> {
        let input = self.lens.input(self.stick, self.buttons.next_tick());
        self.play(&input)
    }

    fn play(&mut self, input: &Input) -> Result<()> {
        self.session.tick(input)?;
        let (dt, session) = (self.dt(), &self.session);
        let (player, world) = (&session.performers()[0], session.arena.stage().world());
        Ok(self.lens.follow(player, world, session.is_scripted(), 1, dt)?)
    }

    /// One tick on: the next that is remembered, or else a new one.
    pub(crate) fn step(&mut self) -> Result<()> {
        self.paused = true;
        match self.session.now() {
            now if now == *self.session.remembered().end() => self.play_controls(),
            now => self.seek(now + 1),
        }
    }

    pub(crate) fn seek(&mut self, tick: u64) -> Result<()> {
        self.paused = true;
        Ok(self.session.seek(tick)?)
    }

    /// To the station this many after the last one reached.
    pub(crate) fn go_by_stations(&mut self, by: isize) -> Result<()> {
        let session = &mut self.session;
        let (count, reached) = (session.scene.stations.len().max(1), session.lap().station());
        match by {
            0 if reached > 0 => session.respawn(),
            _ => session.go_to_station((reached as isize + by).rem_euclid(count as isize) as usize),
        }
        // At once, so that it shows while paused and the next stroke goes on from there.
        self.play(&Input::default())
    }

    pub(crate) fn restart(&mut self) -> Result<()> {
        self.session.go_to_station(0);
        self.play(&Input::default())
    }
}
