//! Takes a model's entities as a skeleton.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use traceur_pose::{Animator, Bone, Error, Placement, Skeleton};

use super::bones::{Bones, placement};
use crate::scenes::Scenes;

/// The names of the left and the right limb's three bones.
pub(super) type Limbs = [[String; 3]; 2];

/// A model that can be posed.
#[derive(Clone, Debug)]
pub(super) struct Found {
    /// For each bone. The first is the model itself.
    pub entities: Vec<Entity>,
    pub animator: Animator,
    /// Whether its clips have been taken in, if it is to play any.
    pub has_clips: Option<bool>,
    /// Whether a fault has been reported since its last good tick, and frame.
    pub faulty: [bool; 2],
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
}

impl Found {
    /// The model must be at rest, and stand on its own origin.
    pub(crate) fn new(
        model: Entity,
        named: &[Option<Limbs>; 2],
        names: &Names,
        bones: &Bones,
    ) -> Result<Self, Error> {
        let root = Placement { scale: bones.world(model).scale, ..Placement::IDENTITY };
        let (mut entities, mut all) = (vec![model], vec![Bone::new("model", None, root)]);
        for entity in names.children.iter_descendants(model) {
            let above = bones.parents.get(entity).map(ChildOf::parent).ok();
            let parent = entities.iter().position(|&it| Some(it) == above);
            let name = names.names.get(entity).map_or("", Name::as_str);
            all.push(Bone::new(name, parent, placement(bones.local(entity))));
            entities.push(entity);
        }
        let [legs, arms] = named.each_ref().map(|limbs| {
            Some(limbs.as_ref()?.each_ref().map(|limb| limb.each_ref().map(String::as_str)))
        });
        let animator = Animator::new(&Skeleton::with_names(all, legs, arms)?)?;
        Ok(Self { entities, animator, has_clips: None, faulty: [false; 2] })
    }
}
