//! All that the server decides: the raiders, their blows and the players' shots.

use std::collections::BTreeMap;

use traceur::glam::DVec3;
use traceur::{Button, Input, Modifier, QueryFilter};
use traceur_net::{Change, Level, PlayerId, Server};

use super::news::News;
use super::{FIRE, GUN};
use crate::Result;

const MOST_RAIDERS: usize = 5;
/// In ticks: from one raider to the next, and from one of a raider's blows to the next.
const RAID_EVERY: u64 = 120;
const BLOW_EVERY: u64 = 90;
/// In metres: how far a raider's arm and a shot reach.
const ARM: f64 = 0.9;
const RANGE: f64 = 30.0;
/// The shots that fell a raider.
const TOUGHNESS: u8 = 2;

#[derive(Default)]
struct Raider {
    wounds: u8,
    strikes_at: u64,
}

#[derive(Default)]
pub struct Referee {
    raiders: BTreeMap<PlayerId, Raider>,
    fallen: u32,
    blows: u32,
}

impl Referee {
    /// Judges the last tick, and prepares the next.
    pub fn rule(&mut self, server: &mut Server, level: &mut dyn Level) -> Result {
        let before = (self.fallen, self.blows);
        self.judge_shots(server, level)?;
        self.send_raider(server)?;
        self.drive_raiders(server)?;
        let has_newcomer = server.changes().iter().any(|it| matches!(it, Change::Joined { .. }));
        if has_newcomer || before != (self.fallen, self.blows) {
            News::Score { fallen: self.fallen, blows: self.blows }.tell(server)?;
        }
        Ok(())
    }

    fn judge_shots(&mut self, server: &mut Server, level: &mut dyn Level) -> Result {
        let shots = server.played().iter().filter(|it| it.pressed(FIRE));
        let shots = Vec::from_iter(
            shots.map(|it| (it.sight(), it.state.position() + GUN, it.input().look)),
        );
        for (sight, from, aim) in shots {
            let hit = server.ray_as_seen(sight, from, aim * RANGE, QueryFilter::ALL, level)?;
            let to = hit.map_or(from + aim * RANGE, |hit| hit.point);
            News::Shot { from: from.into(), to: to.into() }.tell(server)?;

            let Some(id) = hit.and_then(|hit| PlayerId::of_key(hit.body)) else { continue };
            // It may be a player, or have fallen since the shooter saw it.
            let Some((raider, state)) = self.raiders.get_mut(&id).zip(server.state_mut(id)) else {
                continue;
            };
            state.knock_back(aim * 4.0 + DVec3::Y * 2.0)?;
            state.stun(0.4)?;
            raider.wounds += 1;
            if raider.wounds == TOUGHNESS {
                server.remove_driven(id)?;
                self.raiders.remove(&id);
                self.fallen += 1;
            }
        }
        Ok(())
    }

    fn send_raider(&mut self, server: &mut Server) -> Result {
        let (tick, has_room) = (server.last_tick(), self.raiders.len() < MOST_RAIDERS);
        if has_room && server.players().len() > 0 && tick.is_multiple_of(RAID_EVERY) {
            let lane = (tick / RAID_EVERY * 3 % 7) as f64 - 3.0;
            let id = server.add_driven([11.5, 0.0, 2.0 * lane])?;
            server
                .state_mut(id)
                .ok_or("it was just added")?
                .modify("slow", Modifier::pace(0.55))?;
            self.raiders.insert(id, Raider::default());
        }
        Ok(())
    }

    fn drive_raiders(&mut self, server: &mut Server) -> Result {
        let players =
            server.players().filter_map(|(id, _)| Some((id, server.state(id)?.position())));
        let (players, tick) = (Vec::from_iter(players), server.last_tick());
        for (&id, raider) in &mut self.raiders {
            let state = *server.state(id).ok_or("the server lost a raider")?;
            let ways = players.iter().map(|&(player, at)| (player, at - state.position()));
            let Some((player, way)) = ways.min_by(|a, b| a.1.length().total_cmp(&b.1.length()))
            else {
                server.drive(id, &Input::default())?;
                continue;
            };
            let toward = way.with_y(0.0).normalize_or_zero();
            let mut input = Input::toward(toward);
            // Held up, it tries a jump, which at the fence is a vault.
            input.buttons.set(
                Button::Jump,
                state.velocity().dot(toward) < 1.0 && way.length() > 2.0 * ARM && tick % 30 == 0,
            );
            server.drive(id, &input)?;

            if way.length() < ARM && !state.is_stunned() && tick >= raider.strikes_at {
                let victim = server.state_mut(player).ok_or("the server lost a player")?;
                victim.knock_back(toward * 5.0 + DVec3::Y * 2.5)?;
                victim.stun(0.5)?;
                raider.strikes_at = tick + BLOW_EVERY;
                self.blows += 1;
            }
        }
        Ok(())
    }
}
