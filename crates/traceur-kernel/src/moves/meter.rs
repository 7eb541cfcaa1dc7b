//! Meters, such as stamina: the one rule of a game's that can be data.

use std::collections::BTreeMap;
use std::sync::Arc;

use traceur_names::{Button, MoveId, Reason, Refusal, hash};

use crate::effects::LONGEST;
use crate::error::{Error, check};
use crate::math::LEFTOVER;
use crate::motor::Motor;
use crate::state::{FULLEST, Level, MOST_METERS, State};

/// What stands for sprinting among the moves that drain a meter.
const SPRINT: &str = "sprint";
/// Slower than this the way that is held (m/s), a sprint is getting nowhere and costs nothing.
const UNDER_WAY: f64 = 0.1;

/// An amount that each character has, such as stamina. Moves spend it, and it comes back by itself.
/// See `Tuning::add_meter`, [`State::meter`](crate::State::meter) and [`State::spend`](crate::State::spend).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Meter {
    /// Its name.
    pub name: String,
    /// How much it holds, and starts with.
    pub max: f64,
    /// How much comes back each second.
    pub regain: f64,
    /// For how many seconds none comes back after some is spent.
    pub delay: f64,
    /// Once it has run out, the share of `max` that must come back before it can be drained again.
    pub recover: f64,
    /// How much a move takes each second, by the move's name or `sprint`. When the meter runs out, that
    /// move ends and is refused, and a sprint is a walk.
    pub drain: BTreeMap<String, f64>,
}

impl Meter {
    /// A meter of 100 that nothing drains. After 1 s it regains 25 a second, and it recovers at a quarter.
    pub fn new(name: impl Into<String>) -> Self {
        let (name, drain) = (name.into(), BTreeMap::new());
        Self { name, max: 100.0, regain: 25.0, delay: 1.0, recover: 0.25, drain }
    }

    /// This meter, with a move or `sprint` taking so much each second.
    #[must_use]
    pub fn drained_by(mut self, name: impl Into<String>, rate: f64) -> Self {
        self.drain.insert(name.into(), rate);
        self
    }

    /// Checks every value against its range, and that what drains it is known.
    pub fn validate(&self) -> Result<(), Error> {
        Metered::of(self).map(drop)
    }
}

/// A meter with its names looked up.
pub(crate) struct Metered {
    key: u32,
    meter: Meter,
    sprint: Option<f64>,
    moves: Vec<(MoveId, f64)>,
}

impl Metered {
    pub(super) fn all(meters: &[&Meter]) -> Result<Arc<[Self]>, Error> {
        Error::check_room("meters", meters.len(), MOST_METERS)?;
        meters.iter().map(|meter| Self::of(meter)).collect()
    }

    fn of(meter: &Meter) -> Result<Self, Error> {
        check("max", meter.max, 0.0, FULLEST)?;
        check("regain", meter.regain, 0.0, FULLEST)?;
        check("delay", meter.delay, 0.0, LONGEST)?;
        check("recover", meter.recover, 0.0, 1.0)?;
        meter.drain.values().try_for_each(|&rate| check("drain", rate, 0.0, FULLEST))?;
        let drains = || meter.drain.iter().filter(|(_, rate)| **rate > 0.0);
        let moves = drains().filter(|(name, _)| *name != SPRINT).map(|(name, &rate)| {
            let why =
                || format!("the meter `{}` is drained by `{name}`, which is no move", meter.name);
            MoveId::from_name(name).map(|id| (id, rate)).ok_or_else(|| Error::Invalid(why().into()))
        });
        Ok(Self {
            key: hash(&meter.name),
            meter: meter.clone(),
            sprint: drains().find(|(name, _)| *name == SPRINT).map(|(_, &rate)| rate),
            moves: moves.collect::<Result<_, _>>()?,
        })
    }

    /// Whether it has run out, and so rules out a sprint.
    pub(super) fn bars_sprint(&self, state: &State) -> bool {
        self.sprint.is_some() && state.level(self.key).is_some_and(|level| level.is_exhausted)
    }

    fn rate_of(&self, id: MoveId) -> Option<f64> {
        self.moves.iter().find(|drain| drain.0 == id).map(|drain| drain.1)
    }

    fn regain(&self, level: &mut Level, dt: f64) {
        let Meter { regain, delay, recover, .. } = self.meter;
        if f64::from(level.rested) + LEFTOVER * dt < delay {
            level.rested += dt as f32;
        } else {
            level.spend(-regain * dt);
        }
        level.is_exhausted &= level.left == 0.0 || level.left < recover * level.max;
    }
}

impl Motor<'_> {
    fn is_exhausted(&self, meter: &Metered) -> bool {
        self.state.level(meter.key).is_some_and(|level| level.is_exhausted)
    }

    /// In the air too, or hopping would be free; and in water.
    fn sprints(&self) -> bool {
        let is_free = self.state.active.is_none_or(|id| !self.rules.strenuous.contains(id));
        self.holds(Button::Sprint)
            && is_free
            && self.state.height >= self.tuning.body.height
            && self.wish().dot(self.state.velocity) > UNDER_WAY
    }

    /// Gives the state the meters that the rules have.
    pub(super) fn open_meters(&mut self) {
        let meters = &self.rules.meters;
        if meters.is_empty() {
            return;
        }
        let levels = meters.iter().map(|&Metered { key, meter: Meter { max, .. }, .. }| {
            let full = Level { key, left: max, ..Level::default() };
            let had = self.state.level(key).unwrap_or(&full);
            Level { max, left: had.left.min(max), ..*had }
        });
        let levels = levels.collect();
        self.state.change_extras(|extras| extras.meters = levels);
    }

    pub(super) fn run_meters(&mut self) {
        let (active, dt) = (self.state.active, self.dt);
        let sprints = self.sprints();
        for (at, meter) in self.rules.meters.iter().enumerate() {
            let by_move = active.and_then(|id| meter.rate_of(id));
            let by_sprint = meter.sprint.filter(|_| sprints && !self.is_exhausted(meter));
            self.state.change_extras(|extras| match by_move.or(by_sprint) {
                Some(rate) => extras.meters[at].spend(rate * dt),
                None => meter.regain(&mut extras.meters[at], dt),
            });
            if by_move.is_some() && self.is_exhausted(meter) {
                self.interrupt(Reason::Exhausted);
            }
        }
    }

    pub(super) fn meters_permit(&self, id: MoveId) -> Result<(), Refusal> {
        for meter in self.rules.meters.iter().filter(|meter| meter.rate_of(id).is_some()) {
            if let Some(level) = self.state.level(meter.key).filter(|level| level.is_exhausted) {
                return Err(Refusal::new(
                    Reason::Exhausted,
                    level.left,
                    meter.meter.recover * level.max,
                ));
            }
        }
        Ok(())
    }
}
