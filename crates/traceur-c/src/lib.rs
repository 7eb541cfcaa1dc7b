//! Traceur's C library: the [host](traceur::Host) behind checked handles. `docs/c.md` is its manual.
//! The C header and the low layers of the C# and JavaScript packages are generated from this crate.
//!
//! # Safety
//!
//! Every function has the same contract. A pointer that is not null leads to as many values as its
//! count says, or to one; a struct has as many bytes as its `size` says; text ends in a zero byte;
//! and no other thread writes any of those during the call. Handles are numbers, and are never followed.

#![expect(
    unsafe_code,
    unsafe_op_in_unsafe_fn,
    clippy::missing_safety_doc,
    reason = "each function takes C's pointers under the contract above, and follows them only through `raw`"
)]
#![expect(
    clippy::exhaustive_structs,
    clippy::exhaustive_enums,
    reason = "a C struct grows by its `size`"
)]

pub mod actions;
pub mod body;
pub mod call;
pub mod character;
pub mod effects;
pub mod event;
pub mod frame;
pub mod handle;
mod home;
pub mod host;
pub mod level;
pub mod looks;
pub mod math;
#[cfg(target_family = "wasm")]
mod memory;
pub mod move_data;
mod moved;
pub mod names;
pub mod numbers;
#[cfg(target_family = "wasm")]
mod panic;
pub mod probe;
pub mod query;
mod raw;
pub mod save;
pub mod shape;
pub mod step;
pub mod tuning;
