//! The only code that follows C's pointers. Each function is sound under the crate's contract.

use std::any::type_name;

use std::ffi::{CStr, CString, c_char};
use std::sync::{Mutex, PoisonError};

use crate::call::{Result, TraceurStatus, c_text};

/// A struct whose first field is `size: u32`, and for which any bytes are a value.
pub(crate) trait Struct: Copy {
    const SIZE: u32 = size_of::<Self>() as u32;
}

/// One that is all zeros but for its size.
#[inline]
pub(crate) fn blank<T: Struct>() -> T {
    let mut blank = std::mem::MaybeUninit::<T>::zeroed();
    // SAFETY: that is what `Struct` promises.
    unsafe {
        blank.as_mut_ptr().cast::<u32>().write(T::SIZE);
        blank.assume_init()
    }
}

fn check_pointer<T>(pointer: *const T, name: &str) -> Result {
    if pointer.is_null() {
        return Err(TraceurStatus::Null.because(format_args!("`{name}` is null")));
    }
    if !pointer.is_aligned() {
        return Err(TraceurStatus::Invalid.because(format_args!("`{name}` is not aligned")));
    }
    Ok(())
}

/// Only the `size` is read, since a struct of another size may end sooner.
unsafe fn check_size<T: Struct>(pointer: *const T, name: &str) -> Result {
    check_pointer(pointer, name)?;
    let size = pointer.cast::<u32>().read();
    if size == T::SIZE {
        return Ok(());
    }
    let kind = type_name::<T>().rsplit(':').next().unwrap_or_default();
    Err(TraceurStatus::BadSize.because(format_args!(
        "the `size` of `{name}` is {size}, but this library's {kind} has {} bytes",
        T::SIZE
    )))
}

pub(crate) unsafe fn read<T: Struct>(pointer: *const T, name: &str) -> Result<T> {
    check_size(pointer, name).map(|()| pointer.read())
}

pub(crate) unsafe fn read_optional<T: Struct>(pointer: *const T, name: &str) -> Result<Option<T>> {
    (!pointer.is_null()).then(|| read(pointer, name)).transpose()
}

/// An array of values for which any bytes will do.
pub(crate) unsafe fn values<'a, T: Copy>(
    first: *const T,
    count: usize,
    name: &str,
) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_pointer(first, name)?;
    // Such as a count of -1.
    if count > isize::MAX as usize / size_of::<T>() {
        let cause = format_args!("`{name}` cannot have {count} elements");
        return Err(TraceurStatus::OutOfRange.because(cause));
    }
    Ok(std::slice::from_raw_parts(first, count))
}

/// An array of structs, in which the first one's `size` stands for all.
pub(crate) unsafe fn structs<'a, T: Struct>(
    first: *const T,
    count: usize,
    name: &str,
) -> Result<&'a [T]> {
    if count > 0 {
        check_size(first, name)?;
    }
    values(first, count, name)
}

/// Converts each struct of an array, and says which one is at fault.
pub(crate) unsafe fn each<T: Struct, U>(
    first: *const T,
    count: usize,
    name: &str,
    mut convert: impl FnMut(&T) -> Result<U>,
) -> Result<Vec<U>> {
    let all = structs(first, count, name)?.iter().enumerate();
    all.map(|(at, it)| convert(it).map_err(|cause| cause.within(format_args!("`{name}[{at}]`"))))
        .collect()
}

pub(crate) unsafe fn text<'a>(first: *const c_char, name: &str) -> Result<&'a str> {
    check_pointer(first, name)?;
    let text = CStr::from_ptr(first).to_str();
    text.map_err(|_| TraceurStatus::Invalid.because(format_args!("`{name}` is not UTF-8")))
}

pub(crate) unsafe fn optional_text<'a>(
    first: *const c_char,
    name: &str,
) -> Result<Option<&'a str>> {
    (!first.is_null()).then(|| text(first, name)).transpose()
}

pub(crate) unsafe fn texts<'a>(
    first: *const *const c_char,
    count: usize,
    name: &str,
) -> Result<Vec<&'a str>> {
    values(first, count, name)?.iter().map(|&it| text(it, name)).collect()
}

/// Where an answer goes. It is checked before the work, so that a bad one changes nothing.
pub(crate) struct Out<T>(*mut T);

impl<T> Out<T> {
    pub(crate) unsafe fn value(pointer: *mut T, name: &str) -> Result<Self> {
        check_pointer(pointer, name).map(|()| Self(pointer))
    }

    pub(crate) unsafe fn sized(pointer: *mut T, name: &str) -> Result<Self>
    where
        T: Struct,
    {
        check_size(pointer, name).map(|()| Self(pointer))
    }

    pub(crate) fn put(self, value: T) -> Result {
        // SAFETY: whoever made this vouched for the pointer.
        unsafe { self.0.write(value) };
        Ok(())
    }
}

/// Where a list of answers goes. A null one with no capacity is not wanted.
pub(crate) struct List<T> {
    first: *mut T,
    capacity: usize,
    name: &'static str,
}

impl<T> List<T> {
    pub(crate) unsafe fn of_values(
        first: *mut T,
        capacity: usize,
        name: &'static str,
    ) -> Result<Self> {
        if capacity > 0 {
            check_pointer(first, name)?;
        }
        Ok(Self { first, capacity, name })
    }

    pub(crate) unsafe fn of_structs(
        first: *mut T,
        capacity: usize,
        name: &'static str,
    ) -> Result<Self>
    where
        T: Struct,
    {
        if capacity > 0 {
            check_size(first, name)?;
        }
        Ok(Self { first, capacity, name })
    }

    pub(crate) fn check_room(&self, count: usize) -> Result {
        let Self { capacity, name, .. } = self;
        if count <= *capacity || self.first.is_null() {
            return Ok(());
        }
        let cause = format_args!("`{name}` has room for {capacity}, but there are {count}");
        Err(TraceurStatus::TooSmall.because(cause))
    }

    #[inline]
    pub(crate) fn fill(&self, values: impl IntoIterator<Item = T>) {
        for (at, value) in (0..self.capacity).zip(values) {
            // SAFETY: whoever made this vouched for the pointer and the capacity.
            unsafe { self.first.add(at).write(value) };
        }
    }

    /// Gives the count, and the values too if there is room.
    pub(crate) unsafe fn put(
        self,
        values: impl ExactSizeIterator<Item = T>,
        count: *mut usize,
    ) -> Result {
        Out::value(count, "count")?.put(values.len())?;
        self.check_room(values.len()).map(|()| self.fill(values))
    }
}

/// One of Traceur's names, which are few and last as long as the process.
pub(crate) fn lasting(name: &str) -> *const c_char {
    static KEPT: Mutex<Vec<(String, CString)>> = Mutex::new(Vec::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let at = kept.binary_search_by_key(&name, |it| &it.0).unwrap_or_else(|at| {
        kept.insert(at, (name.into(), c_text(name)));
        at
    });
    kept[at].1.as_ptr()
}

/// The choice that has a number.
pub(crate) fn choose<T: Copy>(number: u32, name: &str, choices: &[T]) -> Result<T> {
    choices.get(number as usize).copied().ok_or_else(|| {
        let last = choices.len() - 1;
        TraceurStatus::OutOfRange
            .because(format_args!("`{name}` is {number}, but must be between 0 and {last}"))
    })
}
