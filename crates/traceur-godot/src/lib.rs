//! The Traceur character controller as a Godot 4 add-on. Its interface is its Godot classes, which
//! `docs/godot.md` and the editor's help describe.
//!
//! A `Stage` for each 3D world reads the scene into a `traceur::Host`, which ticks that world's
//! characters, and hands the results back to their nodes.

// No Rust code links to this crate, and the engine's macros write `pub` accessors.
#![allow(unreachable_pub)]

mod actor;
mod camera;
mod character;
#[cfg(debug_assertions)]
mod conformance;
mod convert;
mod cue;
mod figure;
mod gizmos;
mod names;
mod origin;
mod own_shape;
mod rig;
mod rules;
mod scene;
mod stage;
mod surface;
mod tuning;
mod verdict;
mod volumes;

#[allow(unsafe_code, reason = "the library's entry point is FFI")]
mod entry {
    use godot::prelude::*;

    struct AddOn;

    // SAFETY: the engine is only called while it runs, and from its main thread but to make or set
    // up an object that is not in the tree yet. A handle that is kept is used only while its object is alive.
    #[gdextension(entry_symbol = traceur_init)]
    unsafe impl ExtensionLibrary for AddOn {
        fn on_stage_init(stage: InitStage) {
            match stage {
                InitStage::Scene => crate::tuning::register_dials(),
                InitStage::Editor => crate::tuning::register_help(),
                _ => {}
            }
        }
    }
}
