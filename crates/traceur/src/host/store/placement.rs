//! Where the bodies are: saving that, restoring it, and shifting it all at once.

use glam::DVec3;
use traceur_kernel::{Aabb, Body, BodyId, Error, Gravity, MAX_COORDINATE, Pose, fresh_revision};

use super::tree::Tree;
use super::{Entry, SimpleWorld, posed};

/// What a save holds of a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::host) struct Placement {
    pub id: BodyId,
    /// A tick ago, and now.
    pub poses: [Pose; 2],
    pub enabled: bool,
}

impl Placement {
    pub(super) fn of(entry: &Entry) -> Self {
        let poses = [entry.body.previous_pose, entry.body.pose];
        Self { id: entry.id, poses, enabled: entry.enabled }
    }

    pub(in crate::host) fn shifted(mut self, by: DVec3) -> Self {
        self.poses.iter_mut().for_each(|pose| pose.position -= by);
        self
    }

    pub(in crate::host) fn validate(&self) -> Result<(), Error> {
        posed(Body::default(), self.poses[0], self.poses[1]).validate()
    }
}

pub(in crate::host) fn shifted_gravity(mut gravity: Gravity, by: DVec3) -> Result<Gravity, Error> {
    if let Gravity::Toward { point, .. } = &mut gravity {
        *point -= by;
    }
    gravity.validate().map(|()| gravity)
}

impl SimpleWorld {
    /// Gravity, and by id the bodies that have been moved or switched off since they were added.
    pub(in crate::host) fn placements(&self) -> (Gravity, Vec<Placement>) {
        let present = self.displaced.keys().filter_map(|&id| self.find(id)).map(Placement::of);
        let mut all: Vec<_> = present.chain(self.expected.values().copied()).collect();
        all.sort_unstable_by_key(|placement| placement.id);
        (self.gravity, all)
    }

    /// Takes what [`Self::placements`] gave. Any other body goes back to where it was added.
    pub(in crate::host) fn set_placements(&mut self, gravity: Gravity, saved: &[Placement]) {
        let is_saved = |id| saved.binary_search_by_key(&id, |placement| placement.id).is_ok();
        let others: Vec<_> =
            self.displaced.values().filter(|it| !is_saved(it.id)).copied().collect();
        others.iter().chain(saved).for_each(|placement| self.place(placement));
        self.gravity = gravity;
    }

    /// Keeps the placements of the bodies that are not here, until they are added.
    pub(in crate::host) fn expect(&mut self, saved: &[Placement]) {
        let absent = saved.iter().filter(|placement| !self.contains(placement.id));
        self.expected = absent.map(|placement| (placement.id, *placement)).collect();
    }

    pub(super) fn place(&mut self, placement: &Placement) {
        let &Placement { id, poses: [from, to], enabled } = placement;
        if self.find(id).is_some_and(|entry| Placement::of(entry) != *placement) {
            _ = self.change(id, |it| (it.body, it.enabled) = (posed(it.body, from, to), enabled));
        }
    }

    /// Moves the origin to `by`, which is taken off every body, the centre of gravity and the
    /// unloaded regions. What was moving still is.
    pub fn shift_origin(&mut self, by: impl Into<DVec3>) -> Result<(), Error> {
        let by = by.into();
        Error::check_vector("shift", by, MAX_COORDINATE)?;
        let present = self.entries.iter().flatten().map(Placement::of);
        let kept = self.displaced.values().chain(self.expected.values()).copied();
        present.chain(kept).try_for_each(|placement| placement.shifted(by).validate())?;
        self.gravity = shifted_gravity(self.gravity, by)?;

        for placement in self.displaced.values_mut().chain(self.expected.values_mut()) {
            *placement = placement.shifted(by);
        }
        for region in &mut self.unloaded {
            *region = Aabb { min: region.min - by, max: region.max - by };
        }
        [self.fixed, self.stamped, self.movers] = <[Tree; 3]>::default();
        self.fixed_stamp = fresh_revision();
        for slot in 0..self.entries.len() {
            let Some(entry) = &mut self.entries[slot] else { continue };
            entry.body.pose.position -= by;
            entry.body.previous_pose.position -= by;
            self.file(slot as u32);
        }
        Ok(())
    }
}
