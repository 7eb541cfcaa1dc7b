//! The part of a version 1 saved state that names moves.

use crate::body_id::BodyId;
use crate::move_id::MoveId;

/// What version 1 kept, in one record, of what had been used up since the character left the ground.
#[derive(Clone, Copy, Debug, Default, serde::Deserialize)]
pub struct Airtime {
    spun: bool,
    reaching: bool,
    wall_refreshes: u8,
    touched: [f32; 3],
    ran: [f32; 3],
    above_run: f32,
    ropes: [Option<BodyId>; 2],
    rope_wait: f32,
}

impl Airtime {
    /// Each move's share, as the bytes of its airtime memory; `None` if a number is damaged.
    /// `stalled` is how long the character had been wedged.
    pub fn by_move(self, stalled: f32) -> Option<[(MoveId, Vec<u8>); 5]> {
        let floats = |values: &[f32]| {
            let is_sound = values.iter().all(|value| value.is_finite());
            is_sound.then(|| values.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<u8>>())
        };
        let ropes = self.ropes.map(|id| {
            [&[u8::from(id.is_some())][..], &id.unwrap_or_default().0.to_le_bytes()].concat()
        });
        // It was counted with no wall run too, when it meant nothing.
        let risen = if self.ran == [0.0; 3] { 0.0 } else { self.above_run };
        let fall = [vec![self.wall_refreshes], floats(&self.touched)?, floats(&[stalled])?];
        Some([
            (MoveId::SPIN, vec![self.spun.into()]),
            (MoveId::HANG, vec![self.reaching.into()]),
            (MoveId::FALL, fall.concat()),
            (MoveId::WALL_RUN, [floats(&self.ran)?, floats(&[risen])?].concat()),
            (MoveId::SWING, [ropes.concat(), floats(&[self.rope_wait])?].concat()),
        ])
    }
}
