//! Brings the level up to date with the entities that have changed.

use std::sync::Arc;
use std::time::Duration;

use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::components::Teleported;
use super::describe::Sources;
use super::ids::{Keys, id_of};
use super::meshes::Versions;
use super::parts::{Described, Parts, PartsCache};
use super::stale::Stale;
use super::store::TraceurWorld;
use crate::convert::tick_length;
use crate::fault::Faults;

/// After this long, characters that still wait for something are more likely a mistake than a load.
const LOAD_TIMEOUT: Duration = Duration::from_secs(10);

/// Reports each entity's fault when it begins, and not again while it lasts.
#[derive(SystemParam)]
pub(super) struct LevelFaults<'w, 's> {
    faults: Faults<'w, 's>,
    reported: Local<'s, EntityHashSet>,
    loading_since: Local<'s, EntityHashMap<Duration>>,
    time: Res<'w, Time<Fixed>>,
}

impl LevelFaults<'_, '_> {
    fn report(&mut self, entity: Entity, fault: Option<String>) {
        match fault {
            Some(fault) if self.reported.insert(entity) => {
                self.faults.report(entity, fault);
            }
            Some(_) => {}
            None => {
                self.reported.remove(&entity);
            }
        }
    }

    fn report_loading(&mut self, entity: Entity) {
        let now = self.time.elapsed();
        let waited = now.saturating_sub(*self.loading_since.entry(entity).or_insert(now));
        let fault =
            || format!("characters have waited {LOAD_TIMEOUT:?} for it to load, and wait on");
        self.report(entity, (waited >= LOAD_TIMEOUT).then(fault));
    }
}

pub(super) fn sync(
    (mut level, mut stale, mut versions): (ResMut<TraceurWorld>, ResMut<Stale>, ResMut<Versions>),
    mut cache: Local<PartsCache>,
    (sources, keys): (Sources, Keys),
    teleported: Query<Entity, With<Teleported>>,
    mut faults: LevelFaults,
    mut commands: Commands,
) {
    let entities = sources.with_wholes(stale.take(&sources.children));
    let is_rewound = level.is_rewound;
    level.bypass_change_detection().ticks += u64::from(!is_rewound);
    let describe =
        |entity| (entity, sources.describe(entity, &mut stale.watched, &mut cache, &mut versions));
    let mut found: Vec<(Entity, Described)> = entities.into_iter().map(describe).collect();
    // What has gone goes first, so that what replaces it can take its key.
    found.sort_by_key(|(_, found)| matches!(found, Described::Body(..) | Described::Exact(..)));

    if !found.is_empty() {
        level.prune();
    }
    let mut known_keys = EntityHashMap::default();
    let mut put = |level: &mut TraceurWorld, entity, body, parts: Arc<Parts>| {
        let mut fault =
            parts.fault.as_ref().map(|why| format!("characters pass through it: {why}"));
        let mut id = level.id(entity);
        if id.is_none()
            && let Some((key, _)) = keys.find(entity, &mut known_keys)
        {
            match level.entity(key).filter(|&other| level.id(other) == Some(key)) {
                Some(other) => {
                    fault = Some(format!(
                        "its `BodyKey` or `PersistentId` is ignored, as entity {other} has the same"
                    ))
                }
                None => id = Some(key),
            }
        }
        if let Err(error) = level.put(entity, id.unwrap_or(id_of(entity)), body, parts) {
            level.remove(entity);
            return Some(format!("characters pass through it: {error}"));
        }
        fault
    };

    for (entity, found) in found {
        if !matches!(found, Described::Loading) {
            level.loading.remove(&entity);
            faults.loading_since.remove(&entity);
        }
        let fault = match found {
            Described::Nothing => {
                level.remove(entity);
                None
            }
            Described::Broken(fault) => {
                level.remove(entity);
                // It may yet be mended and load.
                stale.touch(entity);
                Some(format!("characters pass through it: {fault}"))
            }
            Described::Loading => {
                level.loading.insert(entity, sources.waiting_region(entity));
                stale.touch(entity);
                faults.report_loading(entity);
                continue;
            }
            Described::Body(mut body, parts) => {
                let is_put = level.is_rewound || sources.is_teleported(entity);
                let speed = (!is_put).then(|| sources.speed(entity));
                [body.previous_pose, body.pose] =
                    level.follow(entity, body.pose, speed, tick_length(&faults.time));
                if body.moved() {
                    // If nothing moves it again, it comes to rest.
                    stale.touch(entity);
                }
                put(&mut level, entity, body, parts)
            }
            Described::Exact(body, parts) => put(&mut level, entity, body, parts),
        };
        faults.report(entity, fault);
    }
    for entity in &teleported {
        commands.entity(entity).try_remove::<Teleported>();
    }
}
