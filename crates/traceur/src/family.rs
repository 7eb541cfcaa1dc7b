//! The controllers that have the same code, and so can share their memory wherever their dials are equal.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use traceur_kernel::{Error, Game, Move, MoveId, Rules};

use crate::tuning::Tuning;

/// What a controller is.
pub(crate) struct Kind {
    pub rules: Rules,
    pub tuning: Tuning,
    pub family: Arc<Family>,
}

pub(crate) struct Family {
    /// In the order in which they were added.
    pub moves: Vec<Arc<dyn Move>>,
    pub game: Game,
    /// By a hash of their dials.
    kinds: Mutex<HashMap<u64, Vec<Weak<Kind>>>>,
}

impl Family {
    pub(crate) fn new(moves: Vec<Arc<dyn Move>>, game: Game) -> Arc<Self> {
        Arc::new(Self { moves, game, kinds: Mutex::default() })
    }

    /// The one that has this tuning, which is made if none is in use.
    pub(crate) fn kind(self: &Arc<Self>, tuning: &Tuning) -> Result<Arc<Kind>, Error> {
        let mut dials = tuning.dials();
        let mut hasher = DefaultHasher::new();
        dials.iter().for_each(|dial| (dial.value + 0.0).to_bits().hash(&mut hasher));
        let hash = hasher.finish();
        let kinds = || self.kinds.lock().unwrap_or_else(PoisonError::into_inner);
        let alike: Vec<_> =
            kinds().get(&hash).into_iter().flatten().filter_map(Weak::upgrade).collect();
        if let Some(known) = alike.into_iter().find(|kind| kind.tuning == *tuning) {
            return Ok(known);
        }
        tuning.validate()?;
        dials.extend(tuning.own_dials());
        let values: HashMap<_, _> = dials.iter().map(|dial| (dial.name, dial.value)).collect();
        let on = MoveId::all().filter(|&id| tuning.is_on(id)).collect();
        let moves = [self.moves.clone(), tuning.data_code()?].concat();
        let rules = Rules::new(tuning.basics(), on, &moves, &|name| values.get(name).copied())?;
        let rules = rules.with_game(&self.game, &tuning.meters())?;
        let kind = Arc::new(Kind { rules, tuning: *tuning, family: self.clone() });
        let mut kinds = kinds();
        // Just before the table would grow, so that each sweep is paid for by as many new kinds.
        if kinds.len() == kinds.capacity() {
            kinds.retain(|_, alike| alike.iter().any(|kind| kind.strong_count() > 0));
        }
        let alike = kinds.entry(hash).or_default();
        alike.retain(|kind| kind.strong_count() > 0);
        alike.push(Arc::downgrade(&kind));
        Ok(kind)
    }
}
