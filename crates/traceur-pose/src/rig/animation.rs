//! A clip's frames, and what is measured from them.

use traceur::glam::{DQuat, DVec3};

use super::checks::{check_key, check_loop, check_marks};
use super::placement::Placement;
use super::posed::Posed;
use super::skeleton::Skeleton;
use crate::clip::{Clip, Part};
use crate::cue::is_gait;
use crate::error::Error;
use crate::stride::Cycle;

/// Frames kept of each second, as clips are usually keyed, and the fewest kept of a short clip.
const FRAME_RATE: f64 = 30.0;
const FEWEST_FRAMES: usize = 48;

#[derive(Debug)]
pub(super) struct Animation {
    pub clip: Clip,
    /// At even times, from the start to the very end.
    frames: Vec<Posed>,
    /// For each frame, the point under the hips that is as high as the lower sole.
    path: Vec<DVec3>,
    /// Where the hips are on average.
    pub hips: DVec3,
}

impl Animation {
    pub(super) fn new(
        skeleton: &Skeleton,
        key: &str,
        mut clip: Clip,
        mut sample: impl FnMut(f64, &mut [Placement]),
    ) -> Result<Self, Error> {
        check_key(key)?;
        clip.check()?;
        check_marks(&clip, skeleton.leg_length())?;
        let (rig, rest) = (&skeleton.0, Posed::at_rest(skeleton));
        if Part::ALL
            .iter()
            .any(|&it| clip.contacts[it as usize].is_some() && rig.chain(it).is_none())
        {
            return Err(Error::Unplayable(
                "it has a hand's contact, but no arms were found".into(),
            ));
        }
        let steps = ((clip.duration * FRAME_RATE).ceil() as usize).max(FEWEST_FRAMES);
        let frame = |step: usize| {
            let mut bones = rest.bones.clone();
            sample(clip.duration * step as f64 / steps as f64, &mut bones);
            Posed::from_bones(skeleton, &bones)
        };
        let mut frames = (0..=steps).map(frame).collect::<Result<Vec<_>, _>>()?;
        if is_gait(key) {
            // The character does the travelling.
            let travel = (frames[steps].hips() - frames[0].hips()).with_y(0.0);
            for (step, frame) in frames.iter_mut().enumerate() {
                frame.move_body(DQuat::IDENTITY, travel * -(step as f64 / steps as f64));
            }
            let ankles = |frame: &Posed| rig.legs.each_ref().map(|leg| frame.at(leg.bones[2]));
            let mut ankles = Vec::from_iter(frames.iter().map(ankles));
            let last = ankles.pop().unwrap_or_default();
            let cycle = clip
                .cycle
                .map_or_else(|| Cycle::measure(&ankles, clip.duration, DVec3::Y, DVec3::Z), Ok)?;
            if clip.cycle.is_none() {
                check_loop(&ankles, last, &cycle, skeleton.leg_length())?;
            }
            let speed = if clip.speed > 0.0 { clip.speed } else { cycle.speed() };
            clip = clip.with_cycle(cycle).at_speed(speed);
            // Many exporters leave out the frame that closes a loop.
            frames[steps] = frames[0].clone();
        }
        let path = frames.iter().map(|frame| {
            let [left, right] = rig.legs.each_ref().map(|leg| frame.pad(leg).position.y);
            (frame.hips() - rest.hips()).with_y(left.min(right))
        });
        let hips = frames.iter().map(Posed::hips).sum::<DVec3>() / frames.len() as f64;
        Ok(Self { clip, path: path.collect(), frames, hips })
    }

    /// The frame before a phase, and how far that is toward the next.
    fn seek(&self, phase: f64) -> (usize, f64) {
        let steps = self.frames.len() - 1;
        let at = phase.clamp(0.0, 1.0) * steps as f64;
        let frame = (at as usize).min(steps - 1);
        (frame, at - frame as f64)
    }

    pub(super) fn pose(&self, phase: f64) -> Posed {
        let (frame, share) = self.seek(phase);
        let mut pose = self.frames[frame].clone();
        pose.mix(&self.frames[frame + 1].bones, share);
        pose
    }

    /// Where a character's lowest point would be, for it to go along with the clip.
    pub(super) fn root(&self, phase: f64) -> DVec3 {
        let (frame, share) = self.seek(phase);
        self.path[frame].lerp(self.path[frame + 1], share)
    }

    /// The first phase at which a measure of the root has reached a value, or 1 if it never does.
    pub(super) fn phase_at(&self, value: f64, measure: impl Fn(DVec3) -> f64) -> f64 {
        match self.path.iter().position(|&root| measure(root) >= value) {
            None => 1.0,
            Some(0) => 0.0,
            Some(next) => {
                let [from, to] = [next - 1, next].map(|frame| measure(self.path[frame]));
                (next as f64 - (to - value) / (to - from)) / (self.path.len() - 1) as f64
            }
        }
    }

    /// Whether a bone ever leaves its rest.
    pub(super) fn moves(&self, bone: usize) -> bool {
        self.frames.iter().any(|frame| frame.bones[bone] != frame.skeleton.bones()[bone].rest)
    }
}
