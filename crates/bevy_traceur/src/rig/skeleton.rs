//! Finds a humanoid's limbs by the names of its bones.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use traceur_pose::Legs;

use super::bones::{Bones, Chain, lengths};
use crate::convert::to_traceur;
use crate::scenes::Scenes;

/// For each joint of a limb, the words of which its bone's name holds one.
type Words = [&'static [&'static str]; 3];
const LEG: Words =
    [&["thigh", "upleg", "upperleg"], &["shin", "calf", "knee", "leg"], &["foot", "ankle"]];
const ARM: Words = [&["arm"], &["forearm", "lowerarm", "elbow"], &["hand", "wrist"]];

/// A foot's length as a share of the leg's, which no bone tells.
const FOOT: f64 = 0.28;

/// A model's limbs, each pair left and then right, with what they are like at rest.
#[derive(Clone, Debug)]
pub(super) struct Skeleton {
    pub pelvis: Entity,
    pub legs: [Chain; 2],
    pub arms: Option<[Chain; 2]>,
    pub measures: Legs,
    pub leg_length: f64,
    pub ankle_height: f64,
    /// How each foot is turned in the model's space when it stands flat.
    pub flat_feet: [Quat; 2],
}

#[derive(SystemParam)]
pub(super) struct Names<'w, 's> {
    names: Query<'w, 's, &'static Name>,
    children: Query<'w, 's, &'static Children>,
    scenes: Scenes<'w, 's>,
}

impl Names<'_, '_> {
    /// Whether there is anything below the model that could be a bone.
    pub(crate) fn is_there(&self, model: Entity) -> bool {
        self.children.iter_descendants(model).any(|bone| self.names.contains(bone))
    }

    /// Whether more bones may come. A sword or a light may be there before the model's own scene.
    pub(super) fn is_loading(&self, model: Entity) -> bool {
        let mut all = self.children.iter_descendants(model).chain([model]);
        all.any(|entity| self.scenes.pending(entity).is_some())
    }

    fn exactly(&self, model: Entity, name: &str) -> Result<Entity, String> {
        let is_it = |bone: &Entity| self.names.get(*bone).is_ok_and(|it| it.as_str() == name);
        let found = self.children.iter_descendants(model).find(is_it);
        found.ok_or_else(|| format!("it has no bone `{name}`"))
    }

    fn has(&self, bone: Entity, words: &[&str]) -> bool {
        let name = self.names.get(bone).map_or("", Name::as_str).to_lowercase();
        let letters: String = name.chars().filter(char::is_ascii_alphabetic).collect();
        // Blender calls the whole skeleton that.
        words.iter().any(|word| letters.replace("armature", "").contains(word))
    }

    fn chains(&self, model: Entity, [upper, lower, end]: Words) -> Vec<Chain> {
        let below = |bone: Entity| self.children.iter_descendants(bone);
        let mut chains: Vec<Chain> = Vec::new();
        for root in below(model).filter(|&bone| self.has(bone, upper)) {
            // A twist bone has its limb's name too, and an upper leg is a leg.
            let is_middle = |&bone: &Entity| {
                self.has(bone, lower) && (upper == ARM[0] || !self.has(bone, upper))
            };
            let Some(middle) = below(root).find(is_middle) else { continue };
            let Some(end) = below(middle).find(|&bone| self.has(bone, end)) else { continue };
            if chains.iter().all(|known| known[2] != end) {
                chains.push([root, middle, end]);
            }
        }
        chains
    }
}

impl Skeleton {
    /// The model must be at rest, and stand on its own origin.
    pub(crate) fn find(
        model: Entity,
        named: Option<&[[String; 3]; 2]>,
        names: &Names,
        bones: &Bones,
    ) -> Result<Self, String> {
        let frame = bones.world(model);
        let in_order = |chains: Vec<Chain>| {
            let mut pair: [Chain; 2] = chains.try_into().ok()?;
            let leftward = |chain: &Chain| bones.world(chain[1]).translation().dot(*frame.right());
            pair.sort_by(|a, b| leftward(b).total_cmp(&leftward(a)));
            Some(pair)
        };
        let legs = match named {
            Some(named) => {
                let chain = |[hip, knee, ankle]: &[String; 3]| {
                    let bone = |name: &str| names.exactly(model, name);
                    Ok::<Chain, String>([bone(hip)?, bone(knee)?, bone(ankle)?])
                };
                [chain(&named[0])?, chain(&named[1])?]
            }
            None => in_order(names.chains(model, LEG))
                .ok_or("it does not have two legs with bones named like thigh, shin and foot")?,
        };
        let holds_both =
            |&bone: &Entity| bones.parents.iter_ancestors(legs[1][0]).any(|it| it == bone);
        let pelvis = bones.parents.iter_ancestors(legs[0][0]).find(holds_both);
        let left = bones.limb(legs[0]);
        let ankle_height =
            (left.end - to_traceur(frame.translation())).dot(to_traceur(*frame.up()));
        let [thigh, shin] = lengths(&left);
        Ok(Self {
            pelvis: pelvis.unwrap_or(model),
            legs,
            arms: in_order(names.chains(model, ARM)),
            measures: Legs::new(thigh, shin, ankle_height, FOOT * (thigh + shin))
                .map_err(|cause| format!("its legs cannot be used: {cause}"))?,
            leg_length: thigh + shin,
            ankle_height,
            flat_feet: legs.map(|leg| frame.rotation().inverse() * bones.world(leg[2]).rotation()),
        })
    }

    /// Every bone that is ever changed.
    pub(crate) fn bones(&self) -> impl Iterator<Item = Entity> {
        let limbs = self.legs.into_iter().chain(self.arms.into_iter().flatten());
        limbs.flatten().chain([self.pelvis])
    }
}
