//! Cross-fades the clips that are playing.

use std::sync::Arc;

use super::animation::Animation;
use super::placement::Placement;
use super::posed::Posed;
use crate::cue::Cue;
use crate::math::{smoothstep, toward};

/// How long one clip takes to give way to the next, in seconds.
pub(super) const FADE: f64 = 0.18;
/// How long an accent takes to come in, in seconds: a landing cannot wait.
const STRIKE: f64 = 0.09;
/// The last share of an accent's clip, over which it gives way.
const TAIL: f64 = 0.4;
/// A landing is played this many times as fast on the move, to give the gait its legs back.
const HURRY: f64 = 2.5;

#[derive(Clone, Debug)]
pub(super) struct Layer {
    key: &'static str,
    /// With none, it is the game's own pose.
    pub animation: Option<Arc<Animation>>,
    pub phase: f64,
    /// In phases a second, for as long as it fades out.
    speed: f64,
    /// Where its origin is in the model's space.
    pub origin: Placement,
    pub weight: f64,
    fade: f64,
}

/// Each layer fades in over those before it, which go once it hides them.
#[derive(Clone, Debug, Default)]
pub(super) struct Mixer {
    layers: Vec<Layer>,
    accents: Vec<Layer>,
}

impl Layer {
    fn new(key: &'static str, animation: Option<Arc<Animation>>, fade: f64) -> Self {
        let origin = Placement::IDENTITY;
        Self { key, animation, phase: 0.0, speed: 0.0, origin, weight: 0.0, fade }
    }

    fn pose(&self, own: &Posed) -> Posed {
        let mut pose =
            self.animation.as_ref().map_or_else(|| own.clone(), |it| it.pose(self.phase));
        let pelvis = pose.skeleton.0.pelvis;
        pose.set_world(pelvis, self.origin * pose.world(pelvis));
        pose
    }
}

impl Mixer {
    /// Lets time pass for all that plays.
    pub(super) fn advance(&mut self, cue: &Cue, dt: f64) {
        for layer in &mut self.layers {
            layer.weight = toward(layer.weight, 1.0, dt / layer.fade);
            let cycle = layer.animation.as_ref().and_then(|it| it.clip.cycle);
            layer.phase = match (cycle, cue.stride) {
                // Gaits that are mixed must be on the same foot.
                (Some(_), Some(stride)) => layer.phase + (dt / stride.period).copysign(cue.rate),
                _ => layer.phase + layer.speed * dt,
            };
            if layer.speed != 0.0 {
                layer.phase = layer.phase.rem_euclid(1.0);
            }
        }
        let hidden = self.layers.iter().rposition(|layer| layer.weight == 1.0);
        self.layers.drain(..hidden.unwrap_or(0));
    }

    /// The layer for a cue, which is begun unless it is playing.
    pub(super) fn play(
        &mut self,
        cue: &Cue,
        animation: Option<&Arc<Animation>>,
        (fade, anew): (f64, bool),
    ) -> &mut Layer {
        let is_other =
            |top: &Layer| top.animation.as_ref().map(Arc::as_ptr) != animation.map(Arc::as_ptr);
        if anew && animation.is_some() || self.layers.last().is_none_or(is_other) {
            let weight = f64::from(self.layers.is_empty());
            self.layers.push(Layer { weight, ..Layer::new(cue.clip, animation.cloned(), fade) });
        }
        let top = self.layers.len() - 1;
        let layer = &mut self.layers[top];
        layer.phase = cue.phase;
        layer.speed =
            animation.filter(|_| cue.looped).map_or(0.0, |it| cue.rate / it.clip.duration);
        layer
    }

    /// Plays the cue's accent over the rest, if there is a clip for it.
    pub(super) fn accent(&mut self, cue: &Cue, animation: Option<&Arc<Animation>>, dt: f64) {
        let accent = cue.accent.zip(animation);
        if let Some((accent, animation)) = accent.filter(|it| it.0.time == 0.0) {
            self.accents.push(Layer::new(accent.clip, Some(animation.clone()), STRIKE));
        }
        let newest = self.accents.len().wrapping_sub(1);
        for (index, layer) in self.accents.iter_mut().enumerate() {
            let duration = layer.animation.as_ref().map_or(1.0, |it| it.clip.duration);
            let hurries = layer.key == "land" && cue.stride.is_some();
            layer.phase =
                (layer.phase + if hurries { HURRY } else { 1.0 } * dt / duration).min(1.0);
            let goal = accent.filter(|it| index == newest && it.0.clip == layer.key);
            let goal = goal.map_or(0.0, |it| it.0.weight * ((1.0 - layer.phase) / TAIL).min(1.0));
            let time = if goal > layer.weight { STRIKE } else { FADE };
            layer.weight = toward(layer.weight, goal, dt / time);
        }
        self.accents.retain(|layer| layer.weight > 0.0);
    }

    /// How much of the mix is the game's own pose.
    pub(super) fn own_share(&self) -> f64 {
        self.layers.iter().fold(0.0, |share, layer| {
            share + (f64::from(layer.animation.is_none()) - share) * smoothstep(layer.weight)
        })
    }

    /// The mix, in the model's space, unless nothing plays.
    pub(super) fn pose(&self, own: &Posed) -> Option<Posed> {
        let (first, others) = self.layers.split_first()?;
        let mut pose = first.pose(own);
        for layer in others.iter().chain(&self.accents) {
            pose.mix(&layer.pose(own).bones, smoothstep(layer.weight));
        }
        Some(pose)
    }
}
