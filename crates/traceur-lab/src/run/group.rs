//! Ticks characters together, and audits how they meet.

use std::collections::BTreeMap;

use traceur::Crowd;

use super::{Puppet, Set};
use crate::audit::MeetingWatch;
use crate::{Error, Fault};

#[derive(Default)]
pub(crate) struct Group {
    crowd: Crowd,
    meetings: MeetingWatch,
}

impl Group {
    /// Plays the tick that the set is ready for, and gives the faults between characters, each by
    /// the place of the one that has it.
    pub(crate) fn tick(
        &mut self,
        puppets: &mut [Puppet],
        set: &mut Set,
    ) -> Result<BTreeMap<usize, Fault>, Error> {
        self.crowd.tick(puppets, set.world(), set.dt)?;
        set.apply_impulses(puppets);
        Ok(self.meetings.check(puppets, &set.geometry, set.dt))
    }
}
