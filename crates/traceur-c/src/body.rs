//! The bodies of a host's level.

use traceur::{Body, BodyId, Error, Role, Shape, ShapeKind, SimpleWorld, SurfaceModifiers, World};

use crate::call::{Result, TraceurStatus, call};
use crate::effects::{TraceurModifier, modifiers_of};
use crate::handle;
use crate::host::{TraceurHost, on_host};
use crate::math::{TraceurBool, TraceurPose, TraceurVec3};
use crate::names::moves_of;
use crate::raw::{self, List, Out, Struct};
use crate::shape::{Form, TraceurShape};

/// What a body is to a character.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceurRole {
    /// It blocks and supports.
    Solid = 0,
    /// It blocks nothing, and is reported when it is entered and left.
    Sensor = 1,
    /// A sensor to swim in. Its shape needs an inside, so it is no mesh.
    Water = 2,
    /// A thin capsule whose upper end is the pivot.
    Rope = 3,
    /// A thin capsule, laid level, to swing from.
    Bar = 4,
    /// A box that runs along its own Y, and is climbed on its own +Z side. It blocks nothing.
    Ladder = 5,
    /// A solid box that is hinged on its own -X edge.
    Door = 6,
    /// A solid box that is picked up and put down.
    Load = 7,
    /// A solid box whose top is sat on, facing its own +Z.
    Seat = 8,
}

/// All about a body but its shape. Start from `traceur_body_defaults`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TraceurBody {
    /// The size of this struct.
    pub size: u32,
    /// A `TraceurRole`.
    pub role: u32,
    /// Where it is.
    pub pose: TraceurPose,
    /// The layers that it is on. A character meets it if its `body.collides_with` dial shares one. The default is 1.
    pub layers: u32,
    /// How many characters a rope, a bar or a seat holds. The default is 1.
    pub capacity: u32,
    /// Whether it stops only those who come down on it.
    pub one_way: TraceurBool,
    /// Whether it is climbed from grip to grip.
    pub grips: TraceurBool,
    /// Whether a door stays shut.
    pub locked: TraceurBool,
    /// Whether it is in play, as it is by default. To characters, one that is not is as if removed.
    pub enabled: TraceurBool,
    /// Scales acceleration and braking on it: 1 is ordinary ground, and 0.05 is ice.
    pub friction: f64,
    /// The mass of a dynamic body in kilograms, or 0. Only those are given impulses.
    pub mass: f64,
    /// The velocity at which its surface carries what stands on it, in its own space.
    pub conveyor: TraceurVec3,
    /// How fast its surface carries what stands on it round its own axes, in degrees a second.
    pub spin: TraceurVec3,
    /// The set of moves that may not use it.
    pub forbid: u64,
    /// The game's own number, which comes with each contact and hit.
    pub tag: u64,
}

impl Struct for TraceurBody {}

impl TraceurBody {
    fn of(body: &Body, enabled: bool) -> Self {
        let (role, capacity) = match body.role {
            Role::Sensor => (TraceurRole::Sensor, 1),
            Role::Water => (TraceurRole::Water, 1),
            Role::Rope { capacity } => (TraceurRole::Rope, capacity),
            Role::Bar { capacity } => (TraceurRole::Bar, capacity),
            Role::Ladder => (TraceurRole::Ladder, 1),
            Role::Door { .. } => (TraceurRole::Door, 1),
            Role::Load => (TraceurRole::Load, 1),
            Role::Seat { capacity } => (TraceurRole::Seat, capacity),
            _ => (TraceurRole::Solid, 1),
        };
        Self {
            size: Self::SIZE,
            role: role as u32,
            pose: body.pose.into(),
            layers: body.layers,
            capacity: capacity.into(),
            one_way: body.surface.one_way.into(),
            grips: body.surface.grips.into(),
            locked: (body.role == Role::Door { locked: true }).into(),
            enabled: enabled.into(),
            friction: body.surface.friction,
            mass: body.mass.unwrap_or(0.0),
            conveyor: body.surface.conveyor.into(),
            spin: body.spin.as_dvec3().into(),
            forbid: body.surface.forbid.bits(),
            tag: body.surface.tag,
        }
    }

    /// `body` with all of this but the pose.
    fn over(&self, mut body: Body) -> Result<Body> {
        let (capacity, locked) = (places(self.capacity)?, self.locked != 0);
        let roles = [
            Role::Solid,
            Role::Sensor,
            Role::Water,
            Role::Rope { capacity },
            Role::Bar { capacity },
            Role::Ladder,
            Role::Door { locked },
            Role::Load,
            Role::Seat { capacity },
        ];
        (body.role, body.layers) = (raw::choose(self.role, "role", &roles)?, self.layers);
        body.mass = Some(self.mass).filter(|&mass| mass != 0.0);
        body.spin = self.spin.checked("spin")?.as_vec3();
        let surface = &mut body.surface;
        (surface.one_way, surface.grips) = (self.one_way != 0, self.grips != 0);
        (surface.friction, surface.conveyor) = (self.friction, self.conveyor.into());
        (surface.forbid, surface.tag) = (moves_of(self.forbid, "forbid")?, self.tag);
        Ok(body)
    }
}

fn places(capacity: u32) -> Result<u8> {
    Error::check("capacity", capacity.into(), 0.0, u8::MAX.into())?;
    Ok(capacity as u8)
}

fn check_inside(role: Role, form: &Form) -> Result {
    let is_sheet =
        |it: &Shape| matches!(it.kind(), ShapeKind::Mesh { .. } | ShapeKind::Heightfield { .. });
    let has_sheet = || match form {
        Form::One(shape) => is_sheet(shape),
        Form::Many(compound) => compound.parts().any(|part| is_sheet(&part.shape)),
    };
    if role == Role::Water && has_sheet() {
        let cause =
            "water needs an inside, which a mesh or a heightfield lacks; give it a box or a hull";
        return Err(TraceurStatus::Invalid.because(cause));
    }
    Ok(())
}

fn form_of(world: &SimpleWorld, key: u64) -> Result<Form> {
    let one = world.shape(BodyId(key)).cloned().map(Form::One);
    let form = one.or_else(|| world.compound(BodyId(key)).cloned().map(Form::Many));
    Ok(form.ok_or(Error::NoSuchBody(BodyId(key)))?)
}

fn body_of(world: &SimpleWorld, key: u64) -> Result<Body> {
    Ok(*world.get(BodyId(key)).ok_or(Error::NoSuchBody(BodyId(key)))?)
}

/// A whole call that changes a body.
fn change(
    host: *mut TraceurHost,
    key: u64,
    work: &dyn Fn(&mut TraceurHost, Body) -> Result,
) -> TraceurStatus {
    on_host(host, |host| {
        let body = body_of(&host.home.world, key)?;
        if host.home.drives(BodyId(key)) {
            let cause = format_args!(
                "body {key} moves, comes or goes as its level says, so it cannot be changed"
            );
            return Err(TraceurStatus::Invalid.because(cause));
        }
        host.cast.before_tick(&host.home);
        work(host, body)
    })
}

fn add_line(
    host: *mut TraceurHost,
    key: u64,
    line: &dyn Fn(&SimpleWorld) -> Result<(Shape, Body)>,
) -> TraceurStatus {
    on_host(host, |host| {
        let (shape, body) = line(&host.home.world)?;
        Ok(host.home.world.insert(BodyId(key), shape, body)?)
    })
}

/// Fills in an ordinary solid at the origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_body_defaults(body: *mut TraceurBody) -> TraceurStatus {
    call(|| Out::sized(body, "body")?.put(TraceurBody::of(&Body::default(), true)))
}

/// Adds a body under a key that no other body has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_body_add(
    host: *mut TraceurHost,
    key: u64,
    shape: *const TraceurShape,
    body: *const TraceurBody,
) -> TraceurStatus {
    on_host(host, |host| {
        let (given, world) = (raw::read(body, "body")?, &mut host.home.world);
        if given.pose.rotation == Default::default() {
            let cause = "`rotation` is all zeros, which is no rotation; a body's defaults have one, and put it in play";
            return Err(TraceurStatus::OutOfRange.because(cause));
        }
        let (body, form) = (given.over(Body::new(given.pose.checked()?))?, handle::copy(shape)?.0);
        check_inside(body.role, &form)?;
        match form {
            Form::One(shape) => world.insert(BodyId(key), shape, body)?,
            Form::Many(parts) => world.insert_compound(BodyId(key), parts, body)?,
        }
        Ok(world.set_enabled(BodyId(key), given.enabled != 0)?)
    })
}

/// Adds a rope that hangs from `anchor` under the present gravity, and holds `capacity` characters.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_body_add_rope(
    host: *mut TraceurHost,
    key: u64,
    anchor: TraceurVec3,
    length: f64,
    capacity: u32,
) -> TraceurStatus {
    add_line(host, key, &|world| Ok(world.rope(anchor, length, places(capacity)?)?))
}

/// Adds a bar between two points, which holds `capacity` characters.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_body_add_bar(
    host: *mut TraceurHost,
    key: u64,
    from: TraceurVec3,
    to: TraceurVec3,
    capacity: u32,
) -> TraceurStatus {
    add_line(host, key, &|_| Ok(SimpleWorld::bar(from, to, places(capacity)?)?))
}

/// Removes a body.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_body_remove(host: *mut TraceurHost, key: u64) -> TraceurStatus {
    change(host, key, &|host, _| {
        host.moved.forget(BodyId(key));
        Ok(host.home.world.remove(BodyId(key))?)
    })
}

/// Moves a body during the coming step, in which it carries its riders and pushes what is in its way. Of several calls, the last counts.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_body_move(
    host: *mut TraceurHost,
    key: u64,
    pose: TraceurPose,
) -> TraceurStatus {
    change(host, key, &|host, mut body| {
        body.pose = pose.checked()?;
        host.home.world.set_body(BodyId(key), body)?;
        host.moved.note_by_game(BodyId(key));
        Ok(())
    })
}

/// Puts a body somewhere else at once. It carries and pushes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_body_teleport(
    host: *mut TraceurHost,
    key: u64,
    pose: TraceurPose,
) -> TraceurStatus {
    change(host, key, &|host, _| {
        host.home.world.teleport(BodyId(key), pose.checked()?)?;
        host.moved.forget(BodyId(key));
        Ok(())
    })
}

/// Gives all about a body but its shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_body_get(
    host: *const TraceurHost,
    key: u64,
    body: *mut TraceurBody,
) -> TraceurStatus {
    on_host(host, |host| {
        let world = &host.home.world;
        let enabled = world.body(BodyId(key)).is_some();
        Out::sized(body, "body")?.put(TraceurBody::of(&body_of(world, key)?, enabled))
    })
}

/// Changes all about a body but its shape, its pose and its modifiers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_body_set(
    host: *mut TraceurHost,
    key: u64,
    body: *const TraceurBody,
) -> TraceurStatus {
    change(host, key, &|host, old| {
        let given = raw::read(body, "body")?;
        let body = given.over(old)?;
        check_inside(body.role, &form_of(&host.home.world, key)?)?;
        host.home.world.set_body(BodyId(key), body)?;
        Ok(host.home.world.set_enabled(BodyId(key), given.enabled != 0)?)
    })
}

/// Sets what a body does to whoever stands on it, holds it or is inside it. A modifier's `seconds` are how long it outlasts that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_body_set_modifiers(
    host: *mut TraceurHost,
    key: u64,
    modifiers: *const TraceurModifier,
    count: usize,
) -> TraceurStatus {
    change(host, key, &|host, mut body| {
        body.surface.modifiers = SurfaceModifiers::new(modifiers_of(modifiers, count)?)?;
        Ok(host.home.world.set_body(BodyId(key), body)?)
    })
}

/// Gives a body another shape.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_body_set_shape(
    host: *mut TraceurHost,
    key: u64,
    shape: *const TraceurShape,
) -> TraceurStatus {
    change(host, key, &|host, body| {
        let form = handle::copy(shape)?.0;
        check_inside(body.role, &form)?;
        match form {
            Form::One(shape) => Ok(host.home.world.set_shape(BodyId(key), shape)?),
            Form::Many(parts) => Ok(host.home.world.set_compound(BodyId(key), &parts)?),
        }
    })
}

/// Gives a body's shape, for the caller to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_body_shape(
    host: *const TraceurHost,
    key: u64,
    shape: *mut *mut TraceurShape,
) -> TraceurStatus {
    on_host(host, |host| {
        Out::value(shape, "shape")?.put(handle::new(TraceurShape(form_of(&host.home.world, key)?)))
    })
}

/// Lists the keys of the bodies that are in play.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn traceur_host_bodies(
    host: *const TraceurHost,
    keys: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> TraceurStatus {
    on_host(host, |host| {
        let all = Vec::from_iter(host.home.world.iter().map(|(id, _)| id.0));
        List::of_values(keys, capacity, "keys")?.put(all.into_iter(), count)
    })
}
