//! Converts each shape resource once, for every body and character that meets it.

use std::collections::HashMap;

use godot::classes::{PhysicsServer3D, Shape3D};
use godot::prelude::*;
use traceur::Shape;
use traceur::glam::DMat3;

use super::changes::ChangeQueue;
use super::geometry::Form;
use crate::convert::same_stretch;

/// How many scales of one resource are kept. A scale that is animated would add one on every tick.
const MOST_SCALES: usize = 32;

pub type Converted = Result<Option<Shape>, String>;

pub struct Shapes {
    changes: Gd<ChangeQueue>,
    /// Every resource that is listened to, with what it has been turned into.
    watched: HashMap<InstanceId, Vec<(DMat3, Converted)>>,
    /// The last that each of the server's own shapes was turned into, by the hash of its data.
    unlisted: HashMap<(Rid, u32), (DMat3, Converted)>,
}

impl Shapes {
    pub fn new(changes: Gd<ChangeQueue>) -> Self {
        Self { changes, watched: HashMap::new(), unlisted: HashMap::new() }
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
        let converted = Form::of_resource(shape).and_then(|form| form.convert(stretch));
        scales.push((stretch, converted.clone()));
        converted
    }

    /// The same for a shape that only the physics server has.
    pub fn get_unlisted(&mut self, shape: Rid, hash: u32, stretch: DMat3) -> Converted {
        let known =
            self.unlisted.get(&(shape, hash)).filter(|(known, _)| same_stretch(known, &stretch));
        if let Some((_, known)) = known {
            return known.clone();
        }
        let data = PhysicsServer3D::singleton().shape_get_data(shape);
        let converted = Form::of_server(shape, &data).and_then(|form| form.convert(stretch));
        self.unlisted.insert((shape, hash), (stretch, converted.clone()));
        converted
    }

    /// Forgets what a resource was turned into.
    pub fn expire(&mut self, resource: InstanceId) {
        self.watched.entry(resource).and_modify(Vec::clear);
    }

    /// Lets go of the shapes of resources that are gone.
    pub fn prune(&mut self) {
        self.watched.retain(|id, _| id.lookup_validity());
        self.unlisted.clear();
    }
}
