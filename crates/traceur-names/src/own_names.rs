//! The names that a game has given its moves and buttons.
//!
//! They hold for the whole process, so that an id prints, and is read from a file, with no controller
//! at hand. No tick depends on them, and saves and packets hold numbers.

use std::sync::{Mutex, OnceLock, PoisonError};

/// In bytes.
const LONGEST: usize = 32;
/// The numbers below this are left to a game's code for as long as there are others.
const FIRST_CLAIMED: u8 = 16;

/// `custom_0` and so on, for each digit after each of these.
macro_rules! numbered {
    ($($tens:literal)+) => {
        [$(concat!("custom_", $tens, 0), concat!("custom_", $tens, 1), concat!("custom_", $tens, 2),
           concat!("custom_", $tens, 3), concat!("custom_", $tens, 4), concat!("custom_", $tens, 5),
           concat!("custom_", $tens, 6), concat!("custom_", $tens, 7), concat!("custom_", $tens, 8),
           concat!("custom_", $tens, 9)),+]
    };
}

/// What each is called until it is named, and by which it is always found.
const NUMBERED: [&str; 50] = numbered!("" "1" "2" "3" "4");

pub(crate) struct OwnNames<const N: usize> {
    names: [OnceLock<&'static str>; N],
    naming: Mutex<()>,
}

impl<const N: usize> OwnNames<N> {
    pub(crate) const fn new() -> Self {
        Self { names: [const { OnceLock::new() }; N], naming: Mutex::new(()) }
    }

    pub(crate) fn given(&self, number: u8) -> Option<&'static str> {
        self.names.get(usize::from(number))?.get().copied()
    }

    pub(crate) fn name(&self, number: u8) -> &'static str {
        self.given(number).or(NUMBERED.get(usize::from(number)).copied()).unwrap_or("custom")
    }

    pub(crate) fn find(&self, name: &str) -> Option<u8> {
        (0..N as u8).find(|&at| self.given(at) == Some(name) || NUMBERED[usize::from(at)] == name)
    }

    /// `is_taken` says whether something else has the name.
    pub(crate) fn give(&self, number: u8, name: &str, is_taken: bool) -> Result<(), String> {
        let _naming = self.naming.lock().unwrap_or_else(PoisonError::into_inner);
        self.put(number, name, is_taken)
    }

    /// The number that has this name. A new name gets one that follows from its letters, so that it
    /// seldom depends on what else has been named.
    pub(crate) fn claim(&self, name: &str, is_taken: bool) -> Result<u8, String> {
        let _naming = self.naming.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(number) = self.find(name) {
            return Ok(number);
        }
        let (all, home) = (
            N as u8,
            FIRST_CLAIMED + (hash(name) as usize % (N - usize::from(FIRST_CLAIMED))) as u8,
        );
        let mut order = (home..all).chain((0..home).rev());
        let free = order.find(|&number| self.given(number).is_none());
        let number = free.ok_or_else(|| {
            format!("there is no room for the name `{name}`: a process has {N} of its kind")
        })?;
        self.put(number, name, is_taken).map(|()| number)
    }

    fn put(&self, number: u8, name: &str, is_taken: bool) -> Result<(), String> {
        let is_plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_');
        let Some(slot) = self.names.get(usize::from(number)) else {
            return Err(format!("`{name}` has the number {number}, but the last is {}", N - 1));
        };
        if !(1..=LONGEST).contains(&name.len()) || !name.bytes().all(is_plain) {
            return Err(format!("{name:?} is not 1 to {LONGEST} of a to z, 0 to 9 and _"));
        }
        if is_taken || name == "custom" || self.find(name).is_some_and(|at| at != number) {
            return Err(format!("the name `{name}` is taken"));
        }
        match *slot.get_or_init(|| String::from(name).leak()) {
            held if held == name => Ok(()),
            held => Err(format!(
                "`{name}` has the number {number}, which is `{held}`'s for as long as the process runs"
            )),
        }
    }
}

/// A number for a name: its 32-bit FNV-1a hash. Saved states hold such numbers, so it never changes.
pub const fn hash(name: &str) -> u32 {
    let (mut hash, mut bytes) = (0x811C_9DC5_u32, name.as_bytes());
    while let [byte, rest @ ..] = bytes {
        hash = (hash ^ *byte as u32).wrapping_mul(0x0100_0193);
        bytes = rest;
    }
    hash
}

/// Prints a type by its `name`, and has serde write and read it so.
macro_rules! by_name {
    ($type:ty, $what:literal, |$name:ident| $find:expr) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        #[cfg(feature = "serde")]
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let $name = &String::deserialize(deserializer)?;
                let unknown = || format!("there is no {} {:?}", $what, $name);
                $find.ok_or_else(|| serde::de::Error::custom(unknown()))
            }
        }
    };
}

pub(crate) use by_name;
