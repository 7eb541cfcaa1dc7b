//! What a query passes over: what the motor has set aside.

use traceur_names::BodyId;

use super::Neighbourhood;
use crate::world::Part;

/// Names a primitive whatever the order of the gather: body, part and index.
pub(crate) type Key = (BodyId, u32, u32);

/// The index in a [`Key`] that stands for a whole part.
pub(super) const WHOLE_PART: u32 = u32::MAX;

/// The key that stands for every part of a body.
pub(crate) fn whole_body(id: BodyId) -> Key {
    (id, u32::MAX, WHOLE_PART)
}

impl Neighbourhood {
    #[inline(always)]
    pub(super) fn is_part_ignored(&self, part: &Part) -> bool {
        !self.ignored.is_empty() && is_ignored(&self.ignored, part, WHOLE_PART)
    }

    /// Ignores a body until the next [`Self::begin`].
    pub(crate) fn hold_off(&mut self, id: BodyId) {
        self.held_off.push(whole_body(id));
        self.ignore([whole_body(id)]);
    }

    /// Lets a body that was held off stop sweeps again.
    pub(crate) fn stop_holding_off(&mut self, id: BodyId) {
        for keys in [&mut self.held_off, &mut self.ignored] {
            keys.retain(|&key| key != whole_body(id));
        }
    }

    pub(crate) fn list_held_off(&self, ids: &mut Vec<BodyId>) {
        ids.clear();
        ids.extend(self.held_off.iter().map(|key| key.0));
    }

    pub(crate) fn is_held_off(&self, id: BodyId) -> bool {
        self.held_off.contains(&whole_body(id))
    }

    pub(crate) fn ignore(&mut self, keys: impl IntoIterator<Item = Key>) {
        self.ignored.extend(keys);
        self.ignored.sort_unstable();
    }

    /// Stops ignoring all but what is held off.
    pub(crate) fn stop_ignoring(&mut self) {
        self.ignored.clone_from(&self.held_off);
        self.ignored.sort_unstable();
    }
}

/// `ignored` is sorted.
pub(super) fn is_ignored(ignored: &[Key], part: &Part, index: u32) -> bool {
    [index, WHOLE_PART]
        .into_iter()
        .any(|index| ignored.binary_search(&(part.id, part.index, index)).is_ok())
        || !part.is_character() && ignored.binary_search(&whole_body(part.id)).is_ok()
}
