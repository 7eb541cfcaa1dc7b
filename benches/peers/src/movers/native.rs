//! The C++ peers, through the interface of `shims/peer.h`.

use std::ffi::c_void;

use anyhow::{Result, ensure};
use traceur::glam::{DVec3, Vec3};
// The shims call into these crates' libraries, which are linked only if the crates are named.
#[cfg(feature = "jolt")]
use oxijolt_sys as _;
#[cfg(feature = "physx")]
use physx_sys as _;

use super::{GRAVITY, HEIGHT, MAX_SLOPE, Mover, Outcome, RADIUS, STEP};
use crate::level::Level;

#[repr(C)]
struct Block {
    center: [f32; 3],
    half: [f32; 3],
    yaw: f32,
}

#[repr(C)]
struct Setup {
    blocks: *const Block,
    block_count: usize,
    vertices: *const [f32; 3],
    vertex_count: usize,
    triangles: *const [u32; 3],
    triangle_count: usize,
    characters: usize,
    radius: f32,
    height: f32,
    step: f32,
    max_slope_radians: f32,
    gravity: f32,
}

#[repr(C)]
#[derive(Clone, Default)]
struct Moved {
    feet: [f32; 3],
    grounded: bool,
}

#[repr(C)]
pub struct Peer {
    create: unsafe extern "C" fn(&Setup) -> *mut c_void,
    destroy: unsafe extern "C" fn(*mut c_void),
    place: unsafe extern "C" fn(*mut c_void, usize, &[f32; 3]),
    tick: unsafe extern "C" fn(*mut c_void, *const [f32; 3], f32, *mut Moved),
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
    velocities: Vec<[f32; 3]>,
    moved: Vec<Moved>,
}

fn narrow(vector: DVec3) -> [f32; 3] {
    vector.as_vec3().to_array()
}

impl Native {
    pub fn new(peer: &'static Peer, level: &Level, count: usize) -> Result<Self> {
        let blocks = level.blocks.iter().map(|block| Block {
            center: narrow(block.center),
            half: narrow(block.size * 0.5),
            yaw: block.yaw as f32,
        });
        let blocks: Vec<_> = blocks.collect();
        let vertices: Vec<_> = level.vertices.iter().copied().map(narrow).collect();
        let setup = Setup {
            blocks: blocks.as_ptr(),
            block_count: blocks.len(),
            vertices: vertices.as_ptr(),
            vertex_count: vertices.len(),
            triangles: level.triangles.as_ptr(),
            triangle_count: level.triangles.len(),
            characters: count,
            radius: RADIUS as f32,
            height: HEIGHT as f32,
            step: STEP as f32,
            max_slope_radians: MAX_SLOPE.to_radians() as f32,
            gravity: GRAVITY as f32,
        };
        // SAFETY: the arrays outlive the call, and the shim copies what it keeps.
        let world = unsafe { (peer.create)(&setup) };
        ensure!(!world.is_null(), "a peer could not build `{}`", level.name);
        let (velocities, moved) = (vec![[0.0; 3]; count], vec![Moved::default(); count]);
        Ok(Self { peer, world, velocities, moved })
    }
}

impl Mover for Native {
    fn place(&mut self, index: usize, feet: DVec3) {
        assert!(index < self.moved.len());
        // SAFETY: the world is alive and has this character.
        unsafe { (self.peer.place)(self.world, index, &narrow(feet)) }
    }

    fn tick(&mut self, velocities: &[DVec3], dt: f64, outcomes: &mut [Outcome]) {
        for (narrowed, &velocity) in self.velocities.iter_mut().zip(velocities) {
            *narrowed = narrow(velocity);
        }
        let (velocities, moved) = (self.velocities.as_ptr(), self.moved.as_mut_ptr());
        // SAFETY: the world is alive, and both arrays have an entry for each of its characters.
        unsafe { (self.peer.tick)(self.world, velocities, dt as f32, moved) };
        for (outcome, &Moved { feet, grounded }) in outcomes.iter_mut().zip(&self.moved) {
            *outcome = Outcome { feet: Vec3::from(feet).as_dvec3(), grounded };
        }
    }
}

impl Drop for Native {
    fn drop(&mut self) {
        // SAFETY: the world came from this peer's `create`, and is not used again.
        unsafe { (self.peer.destroy)(self.world) }
    }
}
