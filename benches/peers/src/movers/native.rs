//! The C++ peers, through the interface of `shims/peer.h`.

use std::ffi::c_void;

use anyhow::{Result, ensure};
use traceur::glam::{DVec3, Vec3};

use super::{GRAVITY, HEIGHT, Kind, MAX_SLOPE, Mover, Outcome, RADIUS, STEP, jump_speed};
use crate::level::{Block, Level};
use crate::orders::Order;

#[repr(C)]
struct CBlock {
    center: [f32; 3],
    half: [f32; 3],
    yaw: f32,
}

impl CBlock {
    fn of(block: &Block) -> Self {
        Self { center: narrow(block.center), half: narrow(block.size * 0.5), yaw: block.yaw as f32 }
    }
}

#[repr(C)]
#[derive(Clone, Default)]
struct COrder {
    velocity: [f32; 3],
    jump: bool,
}

#[repr(C)]
struct Setup {
    blocks: *const CBlock,
    block_count: usize,
    vertices: *const [f32; 3],
    vertex_count: usize,
    triangles: *const [u32; 3],
    triangle_count: usize,
    props: *const CBlock,
    prop_count: usize,
    volumes: *const CBlock,
    volume_count: usize,
    characters: usize,
    radius: f32,
    height: f32,
    step: f32,
    max_slope_radians: f32,
    gravity: f32,
    jump_speed: f32,
    meet: bool,
    listener: bool,
    inner_bodies: bool,
}

#[repr(C)]
#[derive(Clone, Default)]
struct Moved {
    feet: [f32; 3],
    grounded: bool,
    sensed: bool,
}

#[repr(C)]
pub struct Peer {
    create: unsafe extern "C" fn(&Setup) -> *mut c_void,
    destroy: unsafe extern "C" fn(*mut c_void),
    place: unsafe extern "C" fn(*mut c_void, usize, &[f32; 3]),
    tick: unsafe extern "C" fn(*mut c_void, *const COrder, *const CBlock, f32, *mut Moved),
}

unsafe extern "C" {
    #[cfg(feature = "jolt")]
    #[link_name = "jolt_peer"]
    pub safe fn jolt() -> &'static Peer;
    #[cfg(feature = "physx")]
    #[link_name = "physx_peer"]
    pub safe fn physx() -> &'static Peer;
}

pub struct Native {
    peer: &'static Peer,
    world: *mut c_void,
    /// One of each for every character.
    orders: Vec<COrder>,
    moved: Vec<Moved>,
    /// One for every prop.
    props: Vec<CBlock>,
}

fn narrow(vector: DVec3) -> [f32; 3] {
    vector.as_vec3().to_array()
}

impl Native {
    pub fn new(peer: &'static Peer, kind: Kind, level: &Level, count: usize) -> Result<Self> {
        let blocks: Vec<_> = level.blocks.iter().map(CBlock::of).collect();
        let volumes: Vec<_> = level.game.volumes().map(CBlock::of).collect();
        let props: Vec<_> = level.game.props_at(0.0).map(|it| CBlock::of(&it)).collect();
        let vertices: Vec<_> = level.vertices.iter().copied().map(narrow).collect();
        let setup = Setup {
            blocks: blocks.as_ptr(),
            block_count: blocks.len(),
            vertices: vertices.as_ptr(),
            vertex_count: vertices.len(),
            triangles: level.triangles.as_ptr(),
            triangle_count: level.triangles.len(),
            props: props.as_ptr(),
            prop_count: props.len(),
            volumes: volumes.as_ptr(),
            volume_count: volumes.len(),
            characters: count,
            radius: RADIUS as f32,
            height: HEIGHT as f32,
            step: STEP as f32,
            max_slope_radians: MAX_SLOPE.to_radians() as f32,
            gravity: GRAVITY as f32,
            jump_speed: jump_speed() as f32,
            meet: level.game.is_on(),
            listener: kind.name() == "jolt_listener",
            inner_bodies: kind.name() == "jolt_inner",
        };
        // SAFETY: the arrays outlive the call, and the shim copies what it keeps.
        let world = unsafe { (peer.create)(&setup) };
        ensure!(!world.is_null(), "a peer could not build `{}`", level.name);
        let (orders, moved) = (vec![COrder::default(); count], vec![Moved::default(); count]);
        Ok(Self { peer, world, orders, moved, props })
    }
}

impl Mover for Native {
    fn place(&mut self, index: usize, feet: DVec3) {
        assert!(index < self.moved.len());
        // SAFETY: the world is alive and has this character.
        unsafe { (self.peer.place)(self.world, index, &narrow(feet)) }
    }

    fn tick(&mut self, orders: &[Order], props: &[Block], dt: f64, outcomes: &mut [Outcome]) {
        for (narrowed, order) in self.orders.iter_mut().zip(orders) {
            *narrowed = COrder { velocity: narrow(order.velocity), jump: order.jump };
        }
        self.props.iter_mut().zip(props).for_each(|(narrowed, prop)| *narrowed = CBlock::of(prop));
        let (orders, props, moved) =
            (self.orders.as_ptr(), self.props.as_ptr(), self.moved.as_mut_ptr());
        // SAFETY: the world is alive, and the arrays have an entry for each of its characters or props.
        unsafe { (self.peer.tick)(self.world, orders, props, dt as f32, moved) };
        for (outcome, &Moved { feet, grounded, sensed }) in outcomes.iter_mut().zip(&self.moved) {
            *outcome = Outcome { feet: Vec3::from(feet).as_dvec3(), grounded, sensed };
        }
    }
}

impl Drop for Native {
    fn drop(&mut self) {
        // SAFETY: the world came from this peer's `create`, and is not used again.
        unsafe { (self.peer.destroy)(self.world) }
    }
}
