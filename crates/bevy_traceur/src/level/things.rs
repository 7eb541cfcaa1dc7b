//! Moves the entities of the doors and loads that the host has moved.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use traceur::{MovedThing, Pose, World as _};

use super::components::ExactBody;
use super::hierarchy::Hierarchy;
use super::stale::Stale;
use super::store::TraceurWorld;
use crate::convert::to_bevy;

#[derive(SystemParam)]
pub(crate) struct Things<'w, 's> {
    hierarchy: Hierarchy<'w, 's>,
    nodes: Query<'w, 's, (Option<&'static ChildOf>, Has<ExactBody>)>,
    stale: ResMut<'w, Stale>,
    commands: Commands<'w, 's>,
    #[cfg(feature = "avian")]
    owners: crate::avian::things::Owners<'w, 's>,
}

impl Things<'_, '_> {
    pub(crate) fn show(&mut self, level: &mut TraceurWorld) {
        for (entity, thing) in level.moved_things() {
            // It has to come to rest again.
            self.stale.touch(entity);
            match (self.nodes.get(entity), level.body(thing.body)) {
                (Ok((_, true)), Some(mut body)) => {
                    body.previous_pose = body.pose;
                    self.commands.entity(entity).try_insert(ExactBody(body));
                }
                _ => self.put(entity, &thing),
            }
        }
    }

    fn put(&mut self, entity: Entity, thing: &MovedThing) {
        let pose = thing.pose;
        #[cfg(feature = "avian")]
        let (entity, pose) = self.owners.put(entity, pose, thing.velocity, &mut self.commands);
        let Ok((parent, _)) = self.nodes.get(entity) else { return };
        let frame = self.hierarchy.place(parent, &Transform::IDENTITY);
        let (translation, rotation) =
            (to_bevy(frame.to_local(pose.position)), rotation_of(frame.pose.inverse().then(&pose)));
        self.commands
            .entity(entity)
            .entry::<Transform>()
            .and_modify(move |mut it| (it.translation, it.rotation) = (translation, rotation));
    }
}

pub(crate) fn rotation_of(pose: Pose) -> Quat {
    Quat::from_array(pose.rotation.as_quat().to_array())
}
