//! What every call does: it catches panics, and turns an error into a code and a message.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use traceur::Error;

/// How a call went. Unless it is `OK` or `FAULT`, the call has changed nothing.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceurStatus {
    /// It was done.
    Ok = 0,
    /// A pointer or a handle is null.
    Null = 1,
    /// A handle has been freed, is of another kind, or never was one.
    BadHandle = 2,
    /// A struct's `size` is not one that this library knows.
    BadSize = 3,
    /// A number is NaN, infinite or outside its range.
    OutOfRange = 4,
    /// No dial, move, button or meter has that name.
    UnknownName = 5,
    /// The host has no body or character with that key.
    NotFound = 6,
    /// The key is taken.
    Duplicate = 7,
    /// There is no room for one more modifier, layer, meter or move.
    Full = 8,
    /// An array is too short. Only the counts have been written, and say what is needed.
    TooSmall = 9,
    /// The values do not make sense together.
    Invalid = 10,
    /// A level or tuning file cannot be read.
    BadFile = 11,
    /// Saved bytes are damaged, or are from a later release.
    BadSave = 12,
    /// What is asked for has not been set up, or has had no step yet.
    NotReady = 13,
    /// A step was made, but left a character, its pose or a thing as it was. All else has moved.
    Fault = 14,
    /// Traceur has a bug. The object that the call was on can now only be freed.
    Panic = 15,
}

pub(crate) struct Failure(pub TraceurStatus, pub String);

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

impl TraceurStatus {
    #[cold]
    pub(crate) fn because(self, cause: impl Display) -> Failure {
        Failure(self, cause.to_string())
    }
}

impl Failure {
    /// Says what the failure is of, such as one element of an array.
    #[cold]
    pub(crate) fn within(self, what: impl Display) -> Self {
        Self(self.0, format!("{what}: {}", self.1))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        use TraceurStatus::*;
        let status = match error {
            Error::OutOfRange { .. } | Error::NotWhole { .. } | Error::BadIndex { .. } => {
                OutOfRange
            }
            Error::UnknownDial(_) | Error::UnknownMove(_) | Error::UnknownMeter(_) => UnknownName,
            Error::DamagedSave | Error::NewerSave { .. } => BadSave,
            Error::NoSuchBody(_) | Error::NoSuchCharacter(_) => NotFound,
            Error::DuplicateBody(_) | Error::DuplicateCharacter(_) | Error::DuplicateMove(_) => {
                Duplicate
            }
            Error::Full { .. } => Full,
            _ => Invalid,
        };
        status.because(error)
    }
}

impl From<traceur_pose::Error> for Failure {
    fn from(error: traceur_pose::Error) -> Self {
        match error {
            traceur_pose::Error::Traceur(error) => error.into(),
            error => TraceurStatus::Invalid.because(error),
        }
    }
}

impl From<traceur_level::Error> for Failure {
    fn from(error: traceur_level::Error) -> Self {
        TraceurStatus::BadFile.because(error)
    }
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
    static TEXT: RefCell<CString> = RefCell::default();
}

pub(crate) fn call(work: impl FnOnce() -> Result) -> TraceurStatus {
    // A panic poisons the lock of the object that was being changed, so nothing broken is seen again.
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => TraceurStatus::Ok,
        Ok(Err(failure)) => keep(failure),
        Err(panic) => {
            let words = panic.downcast_ref::<String>().map(String::as_str);
            let words = words.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
            keep(Failure(TraceurStatus::Panic, format!("a bug in Traceur: {words}")))
        }
    }
}

#[cold]
fn keep(Failure(status, message): Failure) -> TraceurStatus {
    // A call from a thread's own destructors may find the message gone.
    _ = MESSAGE.try_with(|kept| kept.replace(c_text(&message)));
    status
}

pub(crate) fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

/// Keeps text until this thread next asks for any.
pub(crate) fn lend(text: &str) -> *const c_char {
    TEXT.with_borrow_mut(|kept| {
        *kept = c_text(text);
        kept.as_ptr()
    })
}

/// Why this thread's last failed call failed, in UTF-8. It lasts until the next one fails, and is never null.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_error_message() -> *const c_char {
    MESSAGE.try_with(|kept| kept.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The library's release, such as `0.1.1`.
#[unsafe(no_mangle)]
pub extern "C" fn traceur_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
