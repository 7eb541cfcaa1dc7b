//! One call that reads all that a step has done.

use traceur::{Character, Pose};

use crate::call::TraceurStatus;
use crate::character::TraceurCharacter;
use crate::event::TraceurEvent;
use crate::host::{TraceurHost, on_host};
use crate::math::{TraceurBool, TraceurPose, TraceurVec3, check_alpha};
use crate::raw::{self, List, Out, Struct};

/// Something that a character touched in the last step, the ground included.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TraceurContact {
    /// The size of this struct.
    pub size: u32,
    /// Whether `body` is another character.
    pub is_character: TraceurBool,
    /// The key of the character who touched it.
    pub character: u64,
    /// The key of what was touched.
    pub body: u64,
    /// Its tag.
    pub tag: u64,
    /// Where.
    pub point: TraceurVec3,
    /// The unit direction from there toward the character.
    pub normal: TraceurVec3,
}

impl Struct for TraceurContact {}

/// A push on a body that has a mass, for a physics engine to apply.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TraceurImpulse {
    /// The size of this struct.
    pub size: u32,
    /// The key of the character who pushes.
    pub character: u64,
    /// The body's key.
    pub body: u64,
    /// Where, in the world.
    pub point: TraceurVec3,
    /// In newton-seconds.
    pub impulse: TraceurVec3,
}

impl Struct for TraceurImpulse {}

/// A door, load, rope or level's platform that Traceur has moved. It stays listed for a second after it has stopped
/// or been rolled back, unless the game moves it.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TraceurMotion {
    /// The size of this struct.
    pub size: u32,
    /// The body's key.
    pub body: u64,
    /// Its pose at the frame's `alpha`.
    pub pose: TraceurPose,
    /// The velocity to give it, if a physics engine has it too.
    pub velocity: TraceurVec3,
}

impl Struct for TraceurMotion {}

/// The caller's arrays for the results of a step. One that is null is not wanted, and only its count is given.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TraceurFrame {
    /// The size of this struct.
    pub size: u32,
    /// Every character, in the order in which they were added but for removals.
    pub characters: *mut TraceurCharacter,
    /// How many there is room for.
    pub character_capacity: usize,
    /// How many there are.
    pub character_count: usize,
    /// The last step's events: character by character, and each one's in order.
    pub events: *mut TraceurEvent,
    /// How many there is room for.
    pub event_capacity: usize,
    /// How many there are.
    pub event_count: usize,
    /// Its contacts, character by character.
    pub contacts: *mut TraceurContact,
    /// How many there is room for.
    pub contact_capacity: usize,
    /// How many there are.
    pub contact_count: usize,
    /// Its impulses, character by character.
    pub impulses: *mut TraceurImpulse,
    /// How many there is room for.
    pub impulse_capacity: usize,
    /// How many there are.
    pub impulse_count: usize,
    /// The bodies that it moved, in order of key.
    pub motions: *mut TraceurMotion,
    /// How many there is room for.
    pub motion_capacity: usize,
    /// How many there are.
    pub motion_count: usize,
}

impl Struct for TraceurFrame {}

fn events_of(character: &Character) -> impl Iterator<Item = TraceurEvent> {
    character.report().events().iter().map(|event| TraceurEvent::of(character.id, event))
}

fn contacts_of(character: &Character) -> impl Iterator<Item = TraceurContact> {
    character.report().contacts().iter().map(|it| TraceurContact {
        size: TraceurContact::SIZE,
        is_character: it.is_character.into(),
        character: character.id.0,
        body: it.body.0,
        tag: it.tag,
        point: it.point.into(),
        normal: it.normal.into(),
    })
}

fn impulses_of(character: &Character) -> impl Iterator<Item = TraceurImpulse> {
    character.report().impulses().iter().map(|it| TraceurImpulse {
        size: TraceurImpulse::SIZE,
        character: character.id.0,
        body: it.body.0,
        point: it.point.into(),
        impulse: it.impulse.into(),
    })
}

fn between(from: Pose, to: Pose, alpha: f64) -> Pose {
    if alpha == 1.0 || from == to {
        return to;
    }
    Pose {
        position: from.position.lerp(to.position, alpha),
        rotation: from.rotation.lerp(to.rotation, alpha),
    }
}

/// Reads the results of the last step, drawn `alpha` of the way (0 to 1) through it. It can be called any number of times.
/// If an array is too short, only the counts are written: make room, and call again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_host_read(
    host: *const TraceurHost,
    alpha: f64,
    frame: *mut TraceurFrame,
) -> TraceurStatus {
    on_host(host, |host| {
        check_alpha(alpha)?;
        let mut it = raw::read(frame, "frame")?;
        let characters = List::of_structs(it.characters, it.character_capacity, "characters")?;
        let events = List::of_structs(it.events, it.event_capacity, "events")?;
        let contacts = List::of_structs(it.contacts, it.contact_capacity, "contacts")?;
        let impulses = List::of_structs(it.impulses, it.impulse_capacity, "impulses")?;
        let motions = List::of_structs(it.motions, it.motion_capacity, "motions")?;

        let (home, all) = (&host.home, host.home.characters.as_slice());
        (it.character_count, it.motion_count) = (all.len(), host.moved.motions.len());
        (it.event_count, it.contact_count, it.impulse_count) = (0, 0, 0);
        for report in all.iter().map(Character::report) {
            it.event_count += report.events().len();
            it.contact_count += report.contacts().len();
            it.impulse_count += report.impulses().len();
        }
        Out::sized(frame, "frame")?.put(it)?;
        characters.check_room(it.character_count)?;
        events.check_room(it.event_count)?;
        contacts.check_room(it.contact_count)?;
        impulses.check_room(it.impulse_count)?;
        motions.check_room(it.motion_count)?;

        let drawn = home.characters.all_drawn(alpha);
        characters
            .fill(drawn.map(|(character, drawn)| TraceurCharacter::of(character, drawn, home)));
        // The counts end each search at its last find.
        events.fill(all.iter().flat_map(events_of).take(it.event_count));
        contacts.fill(all.iter().flat_map(contacts_of).take(it.contact_count));
        impulses.fill(all.iter().flat_map(impulses_of).take(it.impulse_count));
        motions.fill(host.moved.motions.iter().map(|it| TraceurMotion {
            size: TraceurMotion::SIZE,
            body: it.body.0,
            pose: between(it.from, it.to, alpha).into(),
            velocity: it.velocity.into(),
        }));
        Ok(())
    })
}
