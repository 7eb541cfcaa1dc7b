//! A panic's words for a WebAssembly module's caller, who otherwise sees only a trap.

use std::ffi::c_char;
use std::sync::atomic::{AtomicPtr, Ordering};

use crate::call::c_text;

static WORDS: AtomicPtr<c_char> = AtomicPtr::new(std::ptr::null_mut());

/// Has a panic keep its words. Call it first.
#[unsafe(no_mangle)]
extern "C" fn traceur_start() {
    std::panic::set_hook(Box::new(|panic| {
        WORDS.store(c_text(&panic.to_string().replace('\n', " ")).into_raw(), Ordering::Relaxed);
    }));
}

/// Where and why it has panicked, or null. It takes no stack or lock, so it is sound after a trap.
#[unsafe(no_mangle)]
extern "C" fn traceur_panic_message() -> *const c_char {
    WORDS.load(Ordering::Relaxed)
}
