//! The pushes that a server hands to the game's physics.

use traceur::{BodyId, Impulse};

use crate::PlayerId;

#[derive(Debug, Default)]
pub(crate) struct Impulses {
    pub all: Vec<Impulse>,
    /// Who gave each.
    givers: Vec<PlayerId>,
}

fn strength<'a>(body: BodyId, impulses: impl Iterator<Item = &'a Impulse>) -> f64 {
    impulses.filter(|it| it.body == body).map(|it| it.impulse.length()).sum()
}

impl Impulses {
    pub(crate) fn clear(&mut self) {
        self.all.clear();
        self.givers.clear();
    }

    /// Adds those of one tick of a character. A player who makes up several ticks in one meets a body that has not answered
    /// the earlier ones, and would push it as often. So only the strongest tick on each body counts.
    pub(crate) fn add(&mut self, player: PlayerId, new: &[Impulse]) {
        for (at, body) in new.iter().map(|it| it.body).enumerate() {
            let old = self.all.iter().zip(&self.givers).filter(|it| *it.1 == player).map(|it| it.0);
            if new[..at].iter().any(|it| it.body == body)
                || strength(body, new.iter()) < strength(body, old)
            {
                continue;
            }
            while let Some(at) = self
                .all
                .iter()
                .zip(&self.givers)
                .position(|(it, &giver)| (it.body, giver) == (body, player))
            {
                (_, _) = (self.all.remove(at), self.givers.remove(at));
            }
            self.all.extend(new.iter().filter(|it| it.body == body));
            self.givers.resize(self.all.len(), player);
        }
    }
}
