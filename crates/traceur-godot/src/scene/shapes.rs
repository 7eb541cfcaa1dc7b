//! Converts each shape resource once, for every body and character that meets it.

use std::collections::HashMap;

use godot::classes::Shape3D;
use godot::prelude::*;
use traceur::Shape;
use traceur::glam::DMat3;

use super::changes::ChangeQueue;
use super::geometry::convert;
use crate::convert::same_stretch;

/// How many scales of one resource are kept. A scale that is animated would add one on every tick.
const MOST_SCALES: usize = 32;

type Converted = Result<Option<Shape>, String>;

pub struct Shapes {
    changes: Gd<ChangeQueue>,
    /// Every resource that is listened to, with what it has been turned into.
    watched: HashMap<InstanceId, Vec<(DMat3, Converted)>>,
}

impl Shapes {
    pub fn new(changes: Gd<ChangeQueue>) -> Self {
        Self { changes, watched: HashMap::new() }
    }

    /// Listens for changes of the resource.
    pub fn watch(&mut self, mut resource: Gd<Resource>) -> &mut Vec<(DMat3, Converted)> {
        let id = resource.instance_id();
        self.watched.entry(id).or_insert_with(|| {
            let note = self.changes.callable("note_resource").bindv(&varray![id.to_i64()]);
            resource.connect("changed", &note);
            Vec::new()
        })
    }

    pub fn get(&mut self, shape: &Gd<Shape3D>, stretch: DMat3) -> Converted {
        let scales = self.watch(shape.clone().upcast());
        if let Some((_, known)) = scales.iter().find(|(known, _)| same_stretch(known, &stretch)) {
            return known.clone();
        }
        if scales.len() == MOST_SCALES {
            scales.clear();
        }
        let converted = convert(shape, stretch);
        scales.push((stretch, converted.clone()));
        converted
    }

    /// Forgets what a resource was turned into.
    pub fn expire(&mut self, resource: InstanceId) {
        self.watched.entry(resource).and_modify(Vec::clear);
    }

    /// Lets go of the shapes of resources that are gone.
    pub fn prune(&mut self) {
        self.watched.retain(|id, _| id.lookup_validity());
    }
}
