//! The bodies that the server decides, as a client keeps and draws them.
//!
//! One that the player has touched of late, or that carries, is drawn as it is predicted. The rest are drawn in the past, with the
//! other characters who move them. All appear and go on that past timeline, by which the server judges shots.

use std::collections::BTreeMap;

use traceur::{Body, BodyId, Pose, Shape, World};

use super::lives::Lives;
use super::predictor::{MAX_EASED, Predictor};
use super::track::Track;
use crate::between::during;
use crate::props::between;
use crate::roster::Roster;
use crate::{Error, PlayerId};

/// A body that the server decides, as it should be drawn now.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RemoteBody<'a> {
    /// Its id.
    pub id: BodyId,
    /// Its shape.
    pub shape: &'a Shape,
    /// Its pose, its role, and in its surface the game's tag.
    pub body: Body,
}

/// What is added to a pose, so that a jump in it is eased over.
#[derive(Clone, Copy, Debug, Default)]
struct Offset(Pose);

impl Offset {
    fn between(from: &Pose, to: &Pose) -> Self {
        let offset = Pose {
            position: to.position - from.position,
            rotation: (to.rotation * from.rotation.conjugate()).normalize(),
        };
        if offset.position.length() <= MAX_EASED { Self(offset) } else { Self::default() }
    }

    fn on(&self, pose: &Pose) -> Pose {
        Pose {
            position: pose.position + self.0.position,
            rotation: self.0.rotation * pose.rotation,
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Shown {
    /// The first tick of its life.
    born: u64,
    pose: Pose,
    offset: Offset,
    is_present: bool,
}

#[derive(Debug, Default)]
pub(super) struct Bodies {
    shown: BTreeMap<BodyId, Shown>,
    pub lives: Lives,
}

/// The level, `alpha` of the way through its tick.
#[derive(Clone, Copy)]
pub(super) struct Backdrop<'a> {
    pub level: &'a dyn World,
    pub alpha: f64,
}

impl Backdrop<'_> {
    fn pose(&self, id: BodyId) -> Option<Pose> {
        Some(during(&self.level.body(id)?, self.alpha))
    }
}

impl Bodies {
    /// A body's pose as it is drawn, whoever's it is.
    pub(crate) fn frame(&self, id: BodyId, backdrop: Backdrop<'_>) -> Option<Pose> {
        self.pose(id).or_else(|| backdrop.pose(id))
    }

    fn pose(&self, id: BodyId) -> Option<Pose> {
        Some(self.shown.get(&id)?.pose)
    }

    pub(crate) fn get<'a>(&'a self, id: BodyId, roster: &'a Roster) -> Option<RemoteBody<'a>> {
        let &Shown { born, pose, .. } = self.shown.get(&id)?;
        let (shape, &(mut body)) = self.lives.get(id, born, roster)?;
        (body.previous_pose, body.pose) = (pose, pose);
        Some(RemoteBody { id, shape, body })
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = BodyId> {
        self.shown.keys().copied()
    }

    /// Has those that are drawn as predicted go on from `before`, where a correction has moved them.
    pub(crate) fn absorb(&mut self, before: &[(BodyId, Pose)], predictor: &Predictor, alpha: f64) {
        for (id, old) in before {
            if let Some((shown, new)) = self
                .shown
                .get_mut(id)
                .filter(|it| it.is_present)
                .zip(predictor.body_pose(*id, alpha))
            {
                shown.offset = Offset::between(&new, &shown.offset.on(old));
            }
        }
    }

    /// Works out where each is drawn. `left` is the share of each offset that this frame leaves.
    pub(crate) fn draw(
        &mut self,
        predictor: &Predictor,
        tracks: &BTreeMap<BodyId, Track>,
        backdrop: Backdrop<'_>,
        time: f64,
        left: f64,
    ) {
        let (roster, last) = (&predictor.roster, std::mem::take(&mut self.shown));
        // Those that bear others first. They have no frames themselves.
        for is_first in [true, false] {
            let bodies = tracks.range(..PlayerId(0).key());
            for (&id, track) in bodies.filter(|it| it.1.newest().frame().is_none() == is_first) {
                let is_known = |&born: &u64| self.lives.get(id, born, roster).is_some();
                let Some(born) = track.life_at(time).filter(is_known) else { continue };
                let old = last.get(&id).filter(|old| old.born == born);
                let is_removed = track.end().is_some() || !self.lives.is_current(id, born);
                // It would otherwise slip back into the past for its last moments.
                if let Some(&old) = old.filter(|old| is_removed && old.is_present) {
                    self.shown.insert(id, old);
                    continue;
                }
                let is_present = !is_removed && roster.props.is_present_to(id, predictor.player);
                let present = predictor.body_pose(id, backdrop.alpha).filter(|_| is_present);
                let frame = |frame| {
                    if frame == id { backdrop.pose(id) } else { self.frame(frame, backdrop) }
                };
                let Some(pose) = present.or_else(|| Some(track.between(time, frame)?.pose()))
                else {
                    continue;
                };
                let Offset(offset) = match old {
                    Some(old) if old.is_present == present.is_some() => old.offset,
                    Some(old) => Offset::between(&pose, &old.pose),
                    None => Offset::default(),
                };
                let offset = Offset(between(&Pose::IDENTITY, &offset, left));
                self.shown.insert(
                    id,
                    Shown { born, pose: offset.on(&pose), offset, is_present: present.is_some() },
                );
            }
        }
    }
}

/// Leaves each body that is not predicted where the server last had it, for the game's probes and to bear those that are.
pub(super) fn park(
    predictor: &mut Predictor,
    tracks: &BTreeMap<BodyId, Track>,
    near: &[BodyId],
    level: &dyn World,
) -> Result<(), Error> {
    let roster = &mut predictor.roster;
    let others =
        Vec::from_iter(roster.props.iter().map(|(id, _)| id).filter(|id| !near.contains(id)));
    for id in others {
        let track = tracks.get(&id).filter(|it| !it.is_gone && it.newest().end().is_none());
        let pose = track.and_then(|track| {
            let (view, own) =
                (track.newest(), |frame| roster.host.world.body(frame).filter(|_| frame != id));
            let frame = view.frame().map_or(Some(Pose::IDENTITY), |frame| {
                Some(own(frame).or_else(|| level.body(frame))?.pose)
            })?;
            Some(frame.then(&view.pose())).filter(|&pose| Body::new(pose).validate().is_ok())
        });
        roster.props.park(&mut roster.host, id, pose)?;
    }
    Ok(())
}
