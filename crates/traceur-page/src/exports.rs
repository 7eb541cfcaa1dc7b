//! What the page calls. Text goes both ways as JSON, and numbers come back as an array of `f32`.
//!
//! A call that can fail returns whether it succeeded, and leaves the cause as the reply if not. No
//! pointer comes in: the page writes and reads buffers that are kept here, between calls.

#![expect(unsafe_code, reason = "exports must keep their names")]

use std::cell::RefCell;

use traceur::glam::DVec2;

use crate::Result;
use crate::game::Controls;
use crate::request::Page;

thread_local! {
    static PAGE: RefCell<Page> = RefCell::default();
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
    static REPLY: RefCell<String> = RefCell::default();
}

fn answer(work: impl FnOnce(&mut Page) -> Result<String>) -> bool {
    let outcome = PAGE.with_borrow_mut(work);
    let succeeded = outcome.is_ok();
    REPLY.set(outcome.unwrap_or_else(|cause| cause.to_string()));
    succeeded
}

/// Has a panic leave its message as the reply, for the page to read after the trap.
#[unsafe(no_mangle)]
extern "C" fn start() {
    std::panic::set_hook(Box::new(|panic| REPLY.set(panic.to_string())));
}

/// Makes room for the bytes of the next call, and says where to write them.
#[unsafe(no_mangle)]
extern "C" fn inbox(length: usize) -> *mut u8 {
    REPLY.take();
    INBOX.set(vec![0; length]);
    INBOX.with_borrow_mut(|bytes| bytes.as_mut_ptr())
}

/// Keeps a file of the level. The inbox has its contents, and then its name.
#[unsafe(no_mangle)]
extern "C" fn add_file(length: usize) -> bool {
    answer(|page| {
        let mut bytes = INBOX.take();
        let name = String::from_utf8(bytes.split_off(length.min(bytes.len())))?;
        page.files.insert(name, bytes);
        Ok(String::new())
    })
}

/// Answers the request that is in the inbox.
#[unsafe(no_mangle)]
extern "C" fn request() -> bool {
    answer(|page| page.answer(serde_json::from_slice(&INBOX.take())?))
}

/// Says what the user holds. The masks have a bit for each built-in button, and the turn is in radians.
#[unsafe(no_mangle)]
extern "C" fn control(
    right: f64,
    forward: f64,
    yaw: f64,
    pitch: f64,
    held: u32,
    pressed: u32,
) -> bool {
    let (stick, turn) = (DVec2::new(right, forward), DVec2::new(yaw, pitch));
    answer(|page| {
        page.game()?.control(Controls { stick, turn, held, pressed });
        Ok(String::new())
    })
}

/// Lets time pass, and leaves what is to be drawn in the numbers.
#[unsafe(no_mangle)]
extern "C" fn frame(seconds: f64) -> bool {
    answer(|page| page.frame(seconds).map(|()| String::new()))
}

#[unsafe(no_mangle)]
extern "C" fn reply_at() -> *const u8 {
    REPLY.with_borrow(|text| text.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn reply_length() -> usize {
    REPLY.with_borrow(String::len)
}

#[unsafe(no_mangle)]
extern "C" fn numbers_at() -> *const f32 {
    PAGE.with_borrow(|page| page.numbers.0.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn numbers_length() -> usize {
    PAGE.with_borrow(|page| page.numbers.0.len())
}
