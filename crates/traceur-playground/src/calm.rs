//! Tells when the renderer has built its shaders, until which frames are slow or blank.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use bevy::prelude::*;
use bevy::render::render_resource::PipelineCache;
use bevy::render::{Render, RenderApp, RenderSystems};

/// After this many calm frames, what has just been spawned is on screen.
pub(crate) const WARM: u32 = 4;

/// How many frames in a row were drawn with every shader ready.
#[derive(Resource, Clone, Default)]
pub(crate) struct Calm(Arc<AtomicU32>);

impl Calm {
    pub(crate) fn frames(&self) -> u32 {
        self.0.load(Ordering::Relaxed)
    }

    pub(crate) fn restart(&self) {
        self.0.store(0, Ordering::Relaxed);
    }
}

pub(crate) fn plugin(app: &mut App) {
    let calm = Calm::default();
    app.insert_resource(calm.clone());
    let count = move |pipelines: Res<PipelineCache>| match pipelines.waiting_pipelines().next() {
        Some(_) => calm.restart(),
        None => _ = calm.0.fetch_add(1, Ordering::Relaxed),
    };
    app.sub_app_mut(RenderApp).add_systems(Render, count.in_set(RenderSystems::Cleanup));
}
