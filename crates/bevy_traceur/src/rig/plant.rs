//! Plants an animated model's feet. The planter runs on ticks, as the character does: each takes the
//! legs as the latest frame animated them, and each frame blends the last two results.

use bevy::prelude::*;
use traceur::glam::{DAffine3, DVec3};
use traceur::{Drawn, Event};
use traceur_pose::{FootPlanter, Limb, Planted};

use super::Rig;
use super::bones::{Bones, stance};
use super::skeleton::Skeleton;
use crate::fault::Faults;
use crate::{Character, TraceurWorld, tick_length};

/// How long a foot takes to lie flat, or to go back to its animated angle, in seconds.
const ROLL: f64 = 0.08;

#[derive(Clone, Debug, Default)]
pub(super) struct Feet {
    planter: Option<FootPlanter>,
    /// In the character's own space.
    animated: Option<[Limb; 2]>,
    /// After the last two ticks: the legs, and how flat each foot lies, from 0 to 1.
    results: Option<[(Planted, [f64; 2]); 2]>,
    faulty: bool,
}

fn frame(position: DVec3, up: DVec3, facing: DVec3) -> DAffine3 {
    DAffine3::from_cols(up.cross(facing), up, facing, position)
}

fn moved(limb: Limb, by: DAffine3) -> Limb {
    let [root, middle, end] = [limb.root, limb.middle, limb.end].map(|it| by.transform_point3(it));
    Limb { root, middle, end }
}

pub(super) fn step(
    mut rigs: Query<(Entity, &mut Rig)>,
    (parents, characters): (Query<&ChildOf>, Query<&Character>),
    (level, time): (Res<TraceurWorld>, Res<Time<Fixed>>),
    mut faults: Faults,
) {
    let dt = tick_length(&time);
    for (model, mut rig) in &mut rigs {
        let wearer = parents.iter_ancestors(model).find_map(|it| characters.get(it).ok());
        let wearer = wearer.filter(|it| it.is_current(&time));
        let Rig { stride, figure: None, skeleton: Some(Ok(skeleton)), feet, .. } = &mut *rig else {
            continue;
        };
        let Some((character, animated)) = wearer.zip(feet.animated) else { continue };
        let planter = feet.planter.get_or_insert_with(|| FootPlanter::new(skeleton.measures));
        if character.report().events().contains(&Event::Teleported) {
            planter.reset();
            feet.results = None;
        }
        let state = &character.state;
        let animated =
            animated.map(|leg| moved(leg, frame(state.position(), state.up(), state.facing())));
        let planted = planter.update(&**character, &animated, *stride, &*level, dt);
        if let Some(cause) = planted.as_ref().err().filter(|_| !feet.faulty) {
            faults.report(model, format!("its feet are not planted: {cause}"));
        }
        feet.faulty = planted.is_err();
        feet.results = planted.ok().map(|planted| {
            let goal = planted.legs.map(|leg| f64::from(leg.planted));
            let last = feet.results.map_or((planted, goal), |[_, last]| last);
            let rolled = |side: usize| {
                last.1[side] + (goal[side] - last.1[side]).clamp(-dt / ROLL, dt / ROLL)
            };
            [last, (planted, [0, 1].map(rolled))]
        });
    }
}

impl Feet {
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
