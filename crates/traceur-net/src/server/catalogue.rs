//! Which bodies have come, changed or gone, in order, so that each client can be told at its own pace.

use std::collections::BTreeMap;

use traceur::{BodyId, World};

use crate::edit::Edit;
use crate::roster::Roster;

#[derive(Debug, Default)]
pub(super) struct Catalogue {
    /// Each body once, under the number of its last change.
    entries: BTreeMap<u64, BodyId>,
    numbers: BTreeMap<BodyId, u64>,
    last: u64,
    /// All up to this number have been looked at by `forget_up_to`.
    swept: u64,
}

impl Catalogue {
    pub(crate) fn note(&mut self, id: BodyId) {
        self.last += 1;
        if let Some(old) = self.numbers.insert(id, self.last) {
            self.entries.remove(&old);
        }
        self.entries.insert(self.last, id);
    }

    /// The entry after this number: its own number, and what to tell a client.
    pub(crate) fn after(&self, number: u64, roster: &Roster) -> Option<(u64, Edit)> {
        let (&number, &id) = self.entries.range(number + 1..).next()?;
        let Some(prop) = roster.props.get(id) else { return Some((number, Edit::Remove(id))) };
        let mut form = prop.form.clone();
        form.pose = roster.host.world.body(id).map_or(form.pose, |body| body.pose);
        Some((number, Edit::Define(id, form.into())))
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Drops the removals that every client has been sent. One that hides a body of the level stays, for those who join.
    pub(crate) fn forget_up_to(&mut self, number: Option<u64>, roster: &Roster) {
        let number = number.unwrap_or(self.last);
        if number > self.swept {
            let is_gone = |_: &u64, id: &mut BodyId| !roster.host.world.contains(*id);
            for (_, id) in self.entries.extract_if(self.swept + 1..=number, is_gone) {
                self.numbers.remove(&id);
            }
            self.swept = number;
        }
    }
}
