//! The other characters, as parts of a neighbourhood.

use glam::DMat3;
use traceur_names::BodyId;

use super::{Neighbourhood, Volume};
use crate::world::{Body, Kinds, Marks, Part, Pose, Traits};

impl Neighbourhood {
    /// Sets the other characters that block this one, until the next [`Self::begin`].
    pub(crate) fn set_characters(&mut self, characters: impl Iterator<Item = (BodyId, Volume)>) {
        self.found.parts.truncate(self.found.parts.len() - self.characters.len());
        self.characters.clear();
        self.characters.extend(characters);
        self.has_bystanders = self.characters.iter().any(|it| it.1.form.is_some());
        self.kinds = self.kinds.without(Kinds::CHARACTER);
        self.add_characters(usize::MAX);
    }

    /// The parts before `first` are packed already.
    pub(super) fn add_characters(&mut self, first: usize) {
        let first = first.min(self.found.parts.len());
        for (&(id, ref volume), at) in self.characters.iter().zip(0..) {
            self.kinds = self.kinds | Kinds::CHARACTER;
            self.found.parts.push(Part {
                bounds: volume.bounds(),
                kind: Kinds::CHARACTER,
                marks: Marks::default(),
                // The last index keeps it apart from a body of the world that has the same id.
                index: u32::MAX,
                id,
                body: Traits::of(&Body::default()),
                rounding: volume.radius,
                motion: [0.0; 2],
                run: [at; 2],
                shape: None,
                pose: Pose::IDENTITY,
                axes: DMat3::IDENTITY,
            });
        }
        self.frames.pack(&self.found.parts, self.kinds, first);
    }
}
