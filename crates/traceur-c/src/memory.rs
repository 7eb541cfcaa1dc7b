//! Memory for a WebAssembly module's caller, who has no other way to pass a pointer.

use std::alloc::{Layout, alloc_zeroed, dealloc};

fn layout(bytes: usize) -> Option<Layout> {
    Layout::from_size_align(bytes.max(1), align_of::<f64>()).ok()
}

/// Zeroed bytes that are aligned for any struct, or null.
#[unsafe(no_mangle)]
unsafe extern "C" fn traceur_alloc(bytes: usize) -> *mut u8 {
    layout(bytes).map_or(std::ptr::null_mut(), |layout| alloc_zeroed(layout))
}

/// Gives back what `traceur_alloc` gave for that many bytes.
#[unsafe(no_mangle)]
unsafe extern "C" fn traceur_dealloc(first: *mut u8, bytes: usize) {
    if let Some(layout) = layout(bytes) {
        dealloc(first, layout);
    }
}
