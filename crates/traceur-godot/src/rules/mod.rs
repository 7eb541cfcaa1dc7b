//! A game's own rules as resources: modifiers, layers, meters and moves.

mod data_move;
pub mod layer;
pub mod lists;
mod memory;
mod meter;
pub mod modifier;
mod motor;
mod script_move;

use godot::prelude::*;
use traceur::{Controller, Meter, MoveData, Tuning};

pub use self::data_move::TraceurMove;
pub use self::lists::List;
pub use self::meter::TraceurMeter;
use self::script_move::ScriptMove;
pub use self::script_move::TraceurScriptMove;
use crate::convert::accept;

/// What a character has been given.
#[derive(Default)]
pub struct OwnRules {
    pub data_moves: List<TraceurMove>,
    pub script_moves: List<TraceurScriptMove>,
    pub meters: List<TraceurMeter>,
}

/// What those resources said when they were last read.
#[derive(PartialEq)]
pub struct Described {
    data_moves: Vec<Result<MoveData, String>>,
    script_moves: Vec<Result<ScriptMove, String>>,
    meters: Vec<Meter>,
}

impl OwnRules {
    /// Each thing that is wrong with a data move or a meter. No name is looked up, since the editor knows none of the game's.
    pub fn faults(&self) -> Vec<String> {
        let data = self.data_moves.iter_shared().flatten().filter_map(|it| it.bind().fault());
        data.chain(
            self.meters
                .iter_shared()
                .flatten()
                .filter_map(|it| Some(it.bind().describe().validate().err()?.to_string())),
        )
        .collect()
    }

    pub fn describe(&self) -> Described {
        Described {
            data_moves: self
                .data_moves
                .iter_shared()
                .flatten()
                .map(|it| it.bind().describe())
                .collect(),
            script_moves: self
                .script_moves
                .iter_shared()
                .flatten()
                .map(|it| it.bind().describe())
                .collect(),
            meters: self.meters.iter_shared().flatten().map(|it| it.bind().describe()).collect(),
        }
    }
}

impl Described {
    /// A controller with all of them but those that are faulty, which are logged.
    pub fn controller(&self, mut dials: Tuning, node: &Node) -> Option<Controller> {
        let text = |error: traceur::Error| error.to_string();
        let mut controller = Controller::default();
        // Each goes before those that it has.
        for code in self.script_moves.iter().rev() {
            let with_it = code.clone().and_then(|code| controller.with_move(code).map_err(text));
            controller = accept(node, with_it).unwrap_or(controller);
        }
        for meter in &self.meters {
            accept(node, dials.add_meter(meter));
        }
        for data in &self.data_moves {
            accept(node, data.clone().and_then(|data| dials.add_move(&data).map_err(text)));
        }
        accept(node, controller.with_tuning(dials))
    }
}
