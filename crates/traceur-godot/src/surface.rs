//! The node that says how a body feels to characters, and what they do with it.

use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use traceur::{Body, Modifier, Role, SurfaceModifiers};

use crate::convert::{ErrorLatch, accept, in_range, warnings};
use crate::names::{MoveNames, move_list_hint};
use crate::rules::List;
use crate::rules::modifier::{TraceurModifier, describe_all};

/// The most friction, and the fastest conveyor or current in m/s, that Traceur takes.
const MOST_FRICTION: f64 = 100.0;
pub const FASTEST_CONVEYOR: f64 = 1e3;

const NO_BODY: &str = "it does nothing, since its parent is no body, area, CSG shape or GridMap";

#[derive(GodotConvert, Var, Export, Clone, Copy, Debug, Default, PartialEq)]
#[godot(via = i64)]
pub enum Thing {
    #[default]
    Plain,
    Door,
    Load,
    Seat,
}

/// Says how its parent feels to a `TraceurCharacter`, and whether it is a door, a load or a seat.
///
/// Add it as a child of a physics body, a root CSG shape, a `GridMap`, a rope, a ladder, water or a sensor.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct TraceurSurface {
    /// Scales acceleration and braking on it: 1 is ordinary ground, 0.05 is ice.
    #[export(range = (0.0, MOST_FRICTION, 0.001))]
    #[var(set)]
    #[init(val = 1.0)]
    friction: f64,
    /// Whether it only stops a character that comes down on it from above.
    #[export]
    one_way: bool,
    /// Whether its shapes have grip fields, which are climbed from node to node.
    #[export]
    grips: bool,
    /// The moves that may not use it.
    #[export]
    #[var(get, set, hint = TYPE_STRING, hint_string = &move_list_hint())]
    forbid: PhantomVar<PackedStringArray>,
    /// The game's own number, which comes back with every contact.
    #[export]
    tag: i64,
    /// Whether every change of its parent's place carries and pushes, however far: for a piston that starts at over 40 m/s.
    #[export]
    pub never_teleports: bool,
    /// What is in force on whoever stands on it, holds it or is inside it: mud, or low gravity.
    #[export]
    modifiers: List<TraceurModifier>,
    /// What it is used as. A door is hinged on its own -X side. A load is picked up, and weighs what a `RigidBody3D`
    /// does, or else nothing. A seat is sat on, facing its own +Z.
    #[export]
    #[var(set)]
    role: Thing,
    /// Whether a door stays as it is.
    #[export]
    locked: bool,
    /// How many characters a seat holds.
    #[export]
    #[init(val = 1)]
    capacity: u8,
    forbidden: MoveNames,
    /// The modifiers as they were last read. Each list is kept for the whole process, and looked for under a lock.
    known: (Vec<Modifier>, SurfaceModifiers),
    errors: ErrorLatch,
    base: Base<Node>,
}

#[godot_api]
impl TraceurSurface {
    /// The `role` of a body that is only walked on.
    #[constant]
    const ROLE_PLAIN: i32 = Thing::Plain as i32;
    /// That of one that swings away from whoever walks into it.
    #[constant]
    const ROLE_DOOR: i32 = Thing::Door as i32;
    /// That of one that `use` picks up and puts down.
    #[constant]
    const ROLE_LOAD: i32 = Thing::Load as i32;
    /// That of one that `use` sits on.
    #[constant]
    const ROLE_SEAT: i32 = Thing::Seat as i32;

    #[func]
    fn set_friction(&mut self, friction: f64) {
        if accept(&self.base(), in_range("friction", friction, 0.0, MOST_FRICTION)).is_some() {
            self.friction = friction;
        }
    }

    #[func]
    fn get_forbid(&self) -> PackedStringArray {
        self.forbidden.names()
    }

    #[func]
    fn set_forbid(&mut self, names: PackedStringArray) {
        let node = self.to_gd();
        accept(&node, self.forbidden.assign(names, &node));
    }

    #[func]
    fn set_role(&mut self, role: Thing) {
        self.role = role;
        self.base_mut().update_configuration_warnings();
    }

    /// What is wrong with how it is set up, as the editor shows it.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        let parent = self.base().get_parent();
        let is = |class: &str| parent.as_ref().is_some_and(|parent| parent.is_class(class));
        let is_inner_csg = is("CSGShape3D")
            && parent
                .as_ref()
                .and_then(|it| it.get_parent())
                .is_some_and(|it| it.is_class("CSGShape3D"));
        let shapes = parent
            .iter()
            .flat_map(|it| it.get_children().iter_shared().collect::<Vec<_>>())
            .filter(|it| it.is_class("CollisionShape3D"));
        warnings([
            (
                !self.has_body(),
                "Its parent must be a physics body, an area, a CSG shape or a GridMap.",
            ),
            (is_inner_csg, "Only the topmost CSG shape collides. Put it under that."),
            (
                self.role != Thing::Plain && (is("Area3D") || is("GridMap")),
                "Only a physics body or a CSG shape can be a door, a load or a seat.",
            ),
            (
                self.role == Thing::Door && shapes.count() > 1,
                "Each shape of a door has a hinge of its own. Give it one box.",
            ),
        ])
    }

    pub fn describe(&mut self, body: &mut Body) {
        let (node, surface) = (self.to_gd(), &mut body.surface);
        (surface.friction, surface.forbid) = (self.friction, self.forbidden.set(&node));
        (surface.one_way, surface.grips, surface.tag) =
            (self.one_way, self.grips, self.tag.cast_unsigned());
        let read = describe_all(&self.modifiers).and_then(|list| {
            if list != self.known.0 {
                self.known =
                    (list.clone(), SurfaceModifiers::new(list).map_err(|error| error.to_string())?);
            }
            Ok(self.known.1)
        });
        surface.modifiers = self.errors.accept(&node, read).unwrap_or(SurfaceModifiers::NONE);
        body.role = match self.role {
            _ if !body.role.is_solid() => body.role,
            Thing::Plain => body.role,
            Thing::Door => Role::Door { locked: self.locked },
            Thing::Load => Role::Load,
            Thing::Seat => Role::Seat { capacity: self.capacity },
        };
    }

    fn has_body(&self) -> bool {
        let is_body = |parent: Gd<Node>| {
            ["CollisionObject3D", "CSGShape3D", "GridMap"].iter().any(|&it| parent.is_class(it))
        };
        self.base().get_parent().is_some_and(is_body)
    }
}

#[godot_api]
impl INode for TraceurSurface {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::ENTER_TREE && !Engine::singleton().is_editor_hint() {
            accept(&self.base(), self.has_body().then_some(()).ok_or(NO_BODY));
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}
