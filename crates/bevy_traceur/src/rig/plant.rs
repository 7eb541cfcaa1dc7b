//! Plants an animated model's feet. The planter runs on ticks, as the character does: each takes the
//! legs as the latest frame animated them, and each frame blends the last two results.

use bevy::prelude::*;
use traceur::glam::{DAffine3, DVec3};
use traceur::{Drawn, Event};
use traceur_pose::{Error, FootPlanter, Limb, Planted, Stride};

use super::bones::{Bones, stance};
use super::skeleton::Skeleton;
use crate::character::Character;
use crate::level::store::TraceurWorld;

/// How long a foot takes to lie flat, or to go back to its animated angle, in seconds.
const ROLL: f64 = 0.08;

#[derive(Clone, Debug, Default)]
pub(super) struct Feet {
    planter: Option<FootPlanter>,
    /// In the character's own space.
    animated: Option<[Limb; 2]>,
    /// After the last two ticks: the legs, and how flat each foot lies, from 0 to 1.
    results: Option<[(Planted, [f64; 2]); 2]>,
    pub faulty: bool,
}

fn frame(position: DVec3, up: DVec3, facing: DVec3) -> DAffine3 {
    DAffine3::from_cols(up.cross(facing), up, facing, position)
}

fn moved(limb: Limb, by: DAffine3) -> Limb {
    let [root, middle, end] = [limb.root, limb.middle, limb.end].map(|it| by.transform_point3(it));
    Limb { root, middle, end }
}

impl Feet {
    pub(crate) fn step(
        &mut self,
        of: &Character,
        skeleton: &Skeleton,
        stride: Option<Stride>,
        level: &TraceurWorld,
        dt: f64,
    ) -> Result<(), Error> {
        let Some(animated) = self.animated else { return Ok(()) };
        let planter = self.planter.get_or_insert_with(|| FootPlanter::new(skeleton.measures));
        let mut results = self.results.take();
        if of.report().events().contains(&Event::Teleported) {
            planter.reset();
            results = None;
        }
        let placed = frame(of.state.position(), of.state.up(), of.state.facing());
        let planted =
            planter.update(&**of, &animated.map(|leg| moved(leg, placed)), stride, level, dt)?;
        let goal = planted.legs.map(|leg| f64::from(leg.planted));
        let last = results.map_or((planted, goal), |[_, last]| last);
        let rolled =
            |side: usize| last.1[side] + (goal[side] - last.1[side]).clamp(-dt / ROLL, dt / ROLL);
        self.results = Some([last, (planted, [0, 1].map(rolled))]);
        Ok(())
    }

    pub(crate) fn shift_origin(&mut self, by: DVec3) {
        for leg in self.results.iter_mut().flatten().flat_map(|(planted, _)| &mut planted.legs) {
            leg.joints = moved(leg.joints, DAffine3::from_translation(-by));
        }
    }

    pub(crate) fn pose(
        &mut self,
        of: &Character,
        time: &Time<Fixed>,
        skeleton: &Skeleton,
        bones: &mut Bones,
    ) {
        let Drawn { position, up, facing, .. } = of.drawn(time);
        let animated = skeleton.legs.map(|leg| bones.limb(leg));
        self.animated = Some(animated.map(|leg| moved(leg, frame(position, up, facing).inverse())));
        let Some([(from, were_flat), (to, are_flat)]) = self.results else { return };

        let alpha = of.blend(time);
        let joints = [0, 1].map(|side| {
            let (from, to) = (from.legs[side].joints, to.legs[side].joints);
            let (root, middle) =
                (from.root.lerp(to.root, alpha), from.middle.lerp(to.middle, alpha));
            Limb { root, middle, end: from.end.lerp(to.end, alpha) }
        });
        let hips = |legs: [Limb; 2]| legs[0].root.midpoint(legs[1].root);
        bones.shift(skeleton.pelvis, hips(joints) - hips(animated));
        for (side, chain) in skeleton.legs.into_iter().enumerate() {
            let (leg, turned) = (&to.legs[side], bones.world(chain[2]).rotation());
            bones.reach(chain, joints[side].end, &joints[side]);
            let flat = stance(leg.normal, leg.toe - leg.heel) * skeleton.flat_feet[side];
            let flatness = were_flat[side] + (are_flat[side] - were_flat[side]) * alpha;
            bones.set_rotation(chain[2], turned.slerp(flat, flatness as f32));
        }
    }
}
