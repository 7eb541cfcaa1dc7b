//! One shape of one body, as a character keeps it.

use std::ops::BitOr;

use glam::{DMat3, DVec3};
use traceur_names::BodyId;

use super::{Aabb, Body, Pieces, Pose, Role, Shape, Surface};
use crate::effects::SurfaceModifiers;

/// Widens bounds, in metres, so that rounding in a change of space never loses a triangle that just touches them.
pub(super) const ROUNDING_MARGIN: f64 = 1e-5;

/// A set of the kinds of part that queries tell apart.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Kinds(u8);

impl Kinds {
    /// Solids that did not move in this tick, and are no boxes.
    pub(crate) const PLAIN: Self = Self(1);
    pub(crate) const ONE_WAY: Self = Self(2);
    /// Those that are boxes.
    pub(crate) const PLAIN_BOX: Self = Self(4);
    pub(crate) const ONE_WAY_BOX: Self = Self(8);
    /// Those that did move.
    pub(crate) const MOVER: Self = Self(16);
    pub(crate) const ONE_WAY_MOVER: Self = Self(32);
    pub(crate) const CHARACTER: Self = Self(64);
    /// All that is no solid.
    pub(crate) const VOLUME: Self = Self(128);
    /// What a patch holds the triangles of.
    pub(crate) const PATCHED: Self = Self(3);
    /// All else that blocks: movers and characters.
    pub(crate) const MOVING: Self = Self(112);
    /// Every still solid.
    pub(crate) const LEVEL: Self = Self(15);

    #[inline]
    pub(crate) fn of(body: &Body, shape: Option<&Shape>) -> Self {
        let is_box = shape.is_some_and(|shape| matches!(shape.pieces(), Pieces::Cuboid(_)));
        let [two_way, one_way] = match (body.moved(), is_box) {
            _ if !body.role.is_solid() => return Self::VOLUME,
            (true, _) => [Self::MOVER, Self::ONE_WAY_MOVER],
            (false, true) => [Self::PLAIN_BOX, Self::ONE_WAY_BOX],
            (false, false) => [Self::PLAIN, Self::ONE_WAY],
        };
        if body.surface.one_way { one_way } else { two_way }
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u32 {
        self.0.into()
    }

    #[inline(always)]
    pub(crate) fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Kinds {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What few parts have, and a tick looks for only if one nearby does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Marks(u8);

impl Marks {
    pub(crate) const MOVED: Self = Self(1);
    pub(crate) const DYNAMIC: Self = Self(2);
    /// It moved, and is no solid.
    pub(crate) const MOVING_VOLUME: Self = Self(4);
    pub(crate) const MODIFIERS: Self = Self(8);
    pub(crate) const WATER: Self = Self(16);
    pub(crate) const LADDER: Self = Self(32);
    pub(crate) const ALL: Self = Self(u8::MAX);

    #[inline(always)]
    fn of(body: &Body) -> Self {
        let mark = |mark: Self, has: bool| Self(mark.0 * u8::from(has));
        mark(Self::MOVED, body.moved())
            | mark(Self::DYNAMIC, body.mass.is_some())
            | mark(Self::MOVING_VOLUME, body.moved() && !body.role.is_solid())
            | mark(Self::MODIFIERS, body.surface.modifiers != SurfaceModifiers::NONE)
            | mark(Self::WATER, body.role == Role::Water)
            | mark(Self::LADDER, body.role == Role::Ladder)
    }

    #[inline(always)]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Marks {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What the sweeps need to know of a body. It is under half the size, and every cache holds several.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Traits {
    pub role: Role,
    pub surface: Surface,
    /// Zero for a body that is not dynamic.
    pub mass: f64,
    /// Whether its surface carries what stands on it.
    pub conveys: bool,
    moved: bool,
}

impl Traits {
    #[inline(always)]
    pub(crate) fn of(body: &Body) -> Self {
        Self {
            role: body.role,
            surface: body.surface,
            mass: body.mass.unwrap_or(0.0),
            conveys: (body.surface.conveyor != DVec3::ZERO) | (body.spin != glam::Vec3::ZERO),
            moved: body.moved(),
        }
    }

    #[inline]
    pub(crate) fn moved(&self) -> bool {
        self.moved
    }

    #[inline]
    pub(crate) fn is_dynamic(&self) -> bool {
        self.mass > 0.0
    }
}

#[derive(Clone, Debug)]
// In this order, so that passing one over reads little of it.
#[repr(C)]
pub(crate) struct Part {
    /// In the world.
    pub bounds: Aabb,
    pub kind: Kinds,
    pub marks: Marks,
    pub index: u32,
    pub id: BodyId,
    pub body: Traits,
    /// How far the surface lies outside the part's pieces.
    pub rounding: f64,
    /// No point of the body has moved in this tick by more than the first of these, plus the second for each metre that
    /// it is from this part's origin.
    pub motion: [f32; 2],
    /// Where its leaves start and end among those gathered, or its copied clusters among those. For a character, its
    /// place among the characters.
    pub run: [u32; 2],
    /// None for a character, and for triangles that a host handed over.
    pub shape: Option<Shape>,
    pub pose: Pose,
    /// Those of its pose, in the world.
    pub axes: DMat3,
}

impl Part {
    /// One with no run. The body's values are in range.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn new(
        id: BodyId,
        body: &Body,
        index: u32,
        pose: &Pose,
        shape: Option<&Shape>,
    ) -> Self {
        let axes = pose.axes().unwrap_or_default();
        let bounds =
            |shape: &Shape| shape.bounds().placed(&axes, pose.position).grown(ROUNDING_MARGIN);
        Self {
            bounds: shape.map_or(Aabb::EMPTY, bounds),
            kind: Kinds::of(body, shape),
            marks: Marks::of(body),
            index,
            id,
            body: Traits::of(body),
            rounding: shape.map_or(0.0, Shape::rounding),
            motion: Self::motion_of(body, pose.position),
            run: [0; 2],
            shape: shape.cloned(),
            pose: *pose,
            axes,
        }
    }

    /// Whether it is a box, a ball or a capsule that moved. Another can take its place among those gathered.
    #[inline(always)]
    pub(super) fn is_plain_mover(&self) -> bool {
        self.marks.meets(Marks::MOVED) && self.shape.as_ref().is_some_and(Shape::is_plain)
    }

    /// See [`Self::motion`].
    #[inline(always)]
    fn motion_of(body: &Body, origin: DVec3) -> [f32; 2] {
        if !body.moved() {
            return [0.0; 2];
        }
        let [now, before] = [body.pose, body.previous_pose];
        let unevenness = (now.rotation.length_squared() - 1.0).abs()
            + (before.rotation.length_squared() - 1.0).abs();
        let turn = 2.0 * ((now.rotation - before.rotation).length() + unevenness);
        let shift = (now.position - before.position).abs().element_sum();
        [(shift + turn * (shift + (origin - now.position).abs().element_sum())) as f32, turn as f32]
    }

    #[inline]
    pub(crate) fn is_character(&self) -> bool {
        self.kind == Kinds::CHARACTER
    }

    /// Its shape, if that has an inside which its triangles do not show.
    #[inline]
    pub(crate) fn polyhedron(&self) -> Option<&Shape> {
        self.shape.as_ref().filter(|shape| shape.is_polyhedron())
    }

    /// Half of its size, if it is a box.
    #[inline(always)]
    pub(crate) fn half(&self) -> Option<DVec3> {
        if let Pieces::Cuboid(half) = self.shape.as_ref()?.pieces() { Some(half) } else { None }
    }

    /// A direction of the world, in its own space.
    #[inline(always)]
    pub(crate) fn own(&self, direction: DVec3) -> DVec3 {
        self.axes.transpose() * direction
    }

    /// The ends of its axis, if it is a ball or a capsule.
    #[inline]
    pub(crate) fn ends(&self) -> Option<[DVec3; 2]> {
        let Pieces::Round(half) = self.shape.as_ref()?.pieces() else { return None };
        let end = self.axes.y_axis * half;
        Some([self.pose.position - end, self.pose.position + end])
    }
}
