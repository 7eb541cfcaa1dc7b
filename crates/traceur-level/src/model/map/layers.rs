//! TrenchBroom's layers that are marked to be left out of an export.

use std::collections::HashMap;

use super::entity::Entity;

/// Groups that are nested deeper than this hold each other.
const DEEPEST: usize = 64;

/// For each entity, whether it is such a layer or is in one. The world is the default layer.
pub(super) fn omitted(entities: &[Entity]) -> Vec<bool> {
    let by_id = entities.iter().filter_map(|entity| Some((entity.text("_tb_id")?, entity)));
    let by_id = HashMap::<_, _>::from_iter(by_id);
    let world = entities.iter().find(|entity| entity.class == "worldspawn");
    let parent = |entity: &&Entity| {
        let is_layer = entity.class == "worldspawn" || entity.text("_tb_type") == Some("_tb_layer");
        let id = entity.text("_tb_group").or(entity.text("_tb_layer"));
        id.and_then(|id| by_id.get(id).copied()).or(world).filter(|_| !is_layer)
    };
    let is_omitted = |entity| {
        let mut chain = std::iter::successors(Some(entity), parent).take(DEEPEST);
        chain.any(|it| it.number("_tb_layer_omit_from_export").is_some())
    };
    entities.iter().map(is_omitted).collect()
}
