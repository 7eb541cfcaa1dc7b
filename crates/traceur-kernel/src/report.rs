//! What a tick gives back besides the next state.

use glam::DVec3;
use traceur_names::{BodyId, Event};

use crate::fetch::fetch_at;
use crate::world::{Aabb, Pose};

/// Something that the character touched during a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// Where.
    pub point: DVec3,
    /// The unit direction from there toward the character.
    pub normal: DVec3,
    /// The body, or the other character.
    pub body: BodyId,
    /// The tag of its surface.
    pub tag: u64,
    /// Whether it is another character.
    pub is_character: bool,
}

/// A push on a dynamic body, for the host to apply.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impulse {
    /// The body.
    pub body: BodyId,
    /// Where, in the world.
    pub point: DVec3,
    /// In N·s.
    pub impulse: DVec3,
    /// How much this is of what would bring the body to the speed of the contact.
    pub(crate) share: f64,
}

/// What a character does to a door or a load, for the host to carry out after the tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::exhaustive_enums, reason = "a host has to carry out every kind")]
pub enum Handling {
    /// Turn a door about its hinge, as far as there is room.
    Swing {
        /// The door.
        body: BodyId,
        /// Its leaf, in its own space. The hinge is the middle of the -X side.
        leaf: Aabb,
        /// How far, anticlockwise about its own Y.
        degrees: f64,
    },
    /// Put a load where the hands have taken it. Once nobody [has it](crate::State::in_hands), it goes on at the last velocity.
    Hold {
        /// The load.
        body: BodyId,
        /// Its pose, which is clear of the level.
        pose: Pose,
        /// In m/s.
        velocity: DVec3,
    },
}

/// What happened during a tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub(crate) events: Vec<Event>,
    pub(crate) path: Vec<DVec3>,
    pub(crate) contacts: Vec<Contact>,
    pub(crate) impulses: Vec<Impulse>,
    pub(crate) handling: Vec<Handling>,
    pub(crate) turn: f64,
}

impl Default for Report {
    fn default() -> Self {
        // Enough for an ordinary tick.
        Self {
            events: Vec::with_capacity(4),
            path: Vec::with_capacity(8),
            contacts: Vec::with_capacity(4),
            impulses: Vec::new(),
            handling: Vec::new(),
            turn: 0.0,
        }
    }
}

impl Report {
    /// The events, in the order in which they happened.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The corners of the path of the body's lowest point, from where it began the tick to where it
    /// ended. A ride on a moving body is the first leg.
    pub fn path(&self) -> &[DVec3] {
        &self.path
    }

    /// What the character touched, the ground included.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    /// The pushes on dynamic bodies.
    pub fn impulses(&self) -> &[Impulse] {
        &self.impulses
    }

    /// What it does to doors and loads.
    pub fn handling(&self) -> &[Handling] {
        &self.handling
    }

    /// How far a platform turned the character, in degrees anticlockwise about up. A camera that
    /// should turn with it adds this to its yaw.
    pub fn turn(&self) -> f64 {
        self.turn
    }

    /// Starts to fetch the lists that every tick writes to.
    #[inline(always)]
    pub(crate) fn fetch(&self) {
        fetch_at(self.path.as_ptr());
        fetch_at(self.contacts.as_ptr());
    }

    #[inline(always)]
    pub(crate) fn restart(&mut self, position: DVec3) {
        self.events.clear();
        self.path.clear();
        self.path.push(position);
        self.contacts.clear();
        self.impulses.clear();
        self.handling.clear();
        self.turn = 0.0;
    }
}
