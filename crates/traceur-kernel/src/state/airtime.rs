//! What moves remember until the character next stands on or holds something.

use traceur_names::MoveId;

/// In bytes, with two for each record's move and length.
pub(crate) const AIRTIME_ROOM: usize = 159;
pub(crate) const RECORD_HEAD: usize = 2;

/// A record for each move whose memory is not all zero, in the order of their numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Airtime {
    used: u8,
    bytes: [u8; AIRTIME_ROOM],
}

impl Default for Airtime {
    fn default() -> Self {
        Self { used: 0, bytes: [0; AIRTIME_ROOM] }
    }
}

impl PartialEq for Airtime {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.used == other.used && (self.is_empty() || self.as_bytes() == other.as_bytes())
    }
}

impl Airtime {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.used == 0
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.used = 0;
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.bytes[..usize::from(self.used)]
    }

    pub(crate) fn records(&self) -> impl Iterator<Item = (MoveId, &[u8])> {
        let mut left = self.as_bytes();
        std::iter::from_fn(move || {
            let &[number, length] = left.split_off(..RECORD_HEAD)? else { return None };
            Some((MoveId::from_number(number)?, left.split_off(..usize::from(length))?))
        })
    }

    /// Replaces a move's record, unless there is no room.
    pub(crate) fn with(&self, id: MoveId, record: &[u8]) -> Option<Self> {
        let own = record.iter().any(|&byte| byte != 0).then_some((id, record));
        let [before, after] = [true, false]
            .map(|before| self.records().filter(move |it| it.0 != id && (it.0 < id) == before));
        let mut next = Self::default();
        for (id, record) in before.chain(own).chain(after) {
            let room =
                next.bytes[usize::from(next.used)..].get_mut(..RECORD_HEAD + record.len())?;
            room[..RECORD_HEAD].copy_from_slice(&[id.number(), record.len() as u8]);
            room[RECORD_HEAD..].copy_from_slice(record);
            next.used += room.len() as u8;
        }
        Some(next)
    }
}
